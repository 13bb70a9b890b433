"""The lines of a YAML text: where its entries and comments stand, and how new ones are written."""

import re
from typing import NamedTuple

import yaml

from pytest_memops._datasets.casefile.yaml_quoting import LOADER

#: With its end. YAML counts three more characters as one.
_LINE = re.compile(r"[^\n\x85\u2028\u2029]*[\n\x85\u2028\u2029]|.+")
#: The emitter breaks a line only after the word that passes this column.
_WIDTH = 88
_FOLDED_FROM = 70


class Part(NamedTuple):
    """An entry of a mapping or an item of a list, with the comments above it."""

    #: None in a list.
    key: str | None
    lines: list[str]
    node: yaml.Node
    #: Where the node starts among those lines.
    offset: int


class _Dumper(yaml.SafeDumper):
    """Writes as a person would, to stand among lines that a person wrote."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        if not value.replace("\n", "").isprintable():
            style = '"'
        elif "\n" in value:
            style = "|"
        elif len(value) >= _FOLDED_FROM:
            style = ">"
        return super().represent_scalar(tag, value, style)


def dumped(value: object, column: int) -> list[str]:
    """Return the value as lines of YAML that start at this column."""
    width = _WIDTH - column
    text = yaml.dump(value, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=width)
    return [line if line == "\n" else " " * column + line for line in lines_of(text)]


def lines_of(text: str) -> list[str]:
    return _LINE.findall(text)


def parse(text: str) -> yaml.Node:
    return yaml.compose(text, LOADER) or yaml.ScalarNode("", "")


def value_of(node: yaml.Node) -> object:
    """Return the node's value as the case reader sees it: text, under keys in lower case."""
    if isinstance(node, yaml.MappingNode):
        return {key.value.lower(): value_of(value) for key, value in node.value}
    if isinstance(node, yaml.SequenceNode):
        return [*map(value_of, node.value)]
    return node.value


def is_block(node: yaml.Node) -> bool:
    return isinstance(node, yaml.CollectionNode) and not node.flow_style


def split(lines: list[str], block: yaml.Node) -> tuple[list[Part], list[str]]:
    """Return the parts of the block that these lines hold, and the lines after the last."""
    parts, start = [], 0
    for key, node in _children(block):
        end = _end(node)
        name = key.value.lower() if key else None
        parts.append(Part(name, lines[start:end], node, node.start_mark.line - start))
        start = end
    return parts, lines[start:]


def comments_in(text: str) -> list[str]:
    """Return the comments: whatever starts with `#` outside every value."""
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


def _children(block: yaml.Node) -> list[tuple[yaml.Node | None, yaml.Node]]:
    if isinstance(block, yaml.MappingNode):
        return list(block.value)
    return [(None, item) for item in block.value]


def _end(node: yaml.Node) -> int:
    """Return the line after the node's last. A block's own mark lies past later comments."""
    if is_block(node):
        return _end(_children(node)[-1][1])
    return node.end_mark.line + (node.end_mark.column > 0)
