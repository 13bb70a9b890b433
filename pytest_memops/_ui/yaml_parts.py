"""Where things stand in a YAML text: its entries, its items and its comments."""

import re
from typing import NamedTuple

import yaml

from pytest_memops._datasets.casefile.yaml_quoting import LOADER, with_quotes

#: With its end. YAML counts three more characters as one.
_LINE = re.compile(r"[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]|.+")


class Part(NamedTuple):
    """An entry of a mapping or an item of a list, with the comments above it."""

    #: None in a list.
    key: str | None
    lines: list[str]
    node: yaml.Node
    #: Where the node starts among those lines.
    offset: int


def lines_of(text: str) -> list[str]:
    return _LINE.findall(text)


def parse(text: str) -> yaml.Node:
    return yaml.compose(text, LOADER) or yaml.ScalarNode("", "")


def value_of(node: yaml.Node) -> object:
    """As the case reader sees it."""
    if isinstance(node, yaml.MappingNode):
        return {key.value.lower(): value_of(value) for key, value in node.value}
    return [*map(value_of, node.value)] if isinstance(node, yaml.SequenceNode) else node.value


def is_block(node: yaml.Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def split(lines: list[str], block: yaml.Node) -> tuple[list[Part], list[str]]:
    """The parts of the block that these lines hold, and the lines after the last."""
    parts, start = [], 0
    for key, node in _children(block):
        end = _end(node)
        name = key.value.lower() if key else None
        parts.append(Part(name, lines[start:end], node, node.start_mark.line - start))
        start = end
    return parts, lines[start:]


def comments_in(text: str) -> list[str]:
    """A comment is whatever starts with `#` outside every value."""
    rows = [list(line) for line in lines_of(text)]
    for token in yaml.scan(text, LOADER):
        if isinstance(token, yaml.ScalarToken):
            start, end = token.start_mark, token.end_mark
            # The line that opens a block of text may end in a comment.
            for number in range(start.line + (token.style in ("|", ">")), end.line + 1):
                row = rows[number] if number < len(rows) else []
                first = start.column if number == start.line else 0
                last = end.column if number == end.line else len(row)
                row[first:last] = " " * (last - first)
    return [found[0].rstrip() for row in rows if (found := re.search("#.*", "".join(row)))]


def place_of(text: str, line: int) -> list[str | int]:
    """The keys and indices that lead to a line, counted from 1."""
    place: list[str | int] = []
    node = parse(with_quotes(text))
    while is_block(node):
        begun = [
            (key.value.lower() if key else index, child)
            for index, (key, child) in enumerate(_children(node))
            if (key or child).start_mark.line < line
        ]
        if not begun:
            break
        step, node = begun[-1]
        place.append(step)
    return place


def _children(block: yaml.Node) -> list[tuple[yaml.Node | None, yaml.Node]]:
    is_mapping = isinstance(block, yaml.MappingNode)
    return list(block.value) if is_mapping else [(None, item) for item in block.value]


def _end(node: yaml.Node) -> int:
    """The line after its last. A block's own mark lies past the comments that follow it."""
    if is_block(node):
        return _end(_children(node)[-1][1])
    return node.end_mark.line + (node.end_mark.column > 0)
