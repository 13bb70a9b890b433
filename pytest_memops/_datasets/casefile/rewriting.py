"""Makes a YAML text say a new value, and rewrites only the lines of what has changed.

ruamel.yaml would not do: it re-indents and re-wraps untouched lines, drops comments with a removed
neighbour, and reads `Order #4411` as `Order`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import takewhile
from typing import Any, NamedTuple

import yaml

from pytest_memops._datasets.casefile.yaml_quoting import LOADER, UnclearTextError, with_quotes
from pytest_memops._util.text import words

_BOM = "\ufeff"
_LINE_END = re.compile(r"\r\n?|\n")
_NO_VALUE = re.compile(r"\s*(#|$)")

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


def rewritten_file(source: str, new: dict[str, Any]) -> str:
    """Return a file's text changed to say `new`, with its byte order mark and its line ends."""
    body = source.removeprefix(_BOM)
    text = rewritten(_LINE_END.sub("\n", body), new)
    if not body.endswith(("\r", "\n")):
        bare = text.removesuffix("\n")
        if value_of(parse(with_quotes(bare))) == new:  # the line end may be part of a last value
            text = bare
    old_ends, lines = _LINE_END.findall(body), text.split("\n")
    ends = (old_ends[:1] or ["\n"]) * (len(lines) - 1)
    if len(set(old_ends)) > 1:
        matcher = SequenceMatcher(None, _LINE_END.split(body)[:-1], lines[:-1])
        for old, kept, size in matcher.get_matching_blocks():
            ends[kept : kept + size] = old_ends[old : old + size]
    mark = source.removesuffix(body)
    return mark + "".join(line + end for line, end in zip(lines, [*ends, ""], strict=True))


def rewritten(text: str, new: dict[str, Any]) -> str:
    """Return the text changed to say `new`, with every comment, even that of something removed."""
    quoted = with_quotes(text)
    if value_of(parse(quoted)) == new:
        return text
    result = _rewritten(quoted, new)
    # Lines that were given quotes only to be read go back as they were typed.
    typed = dict(zip(lines_of(f"{quoted}\n"), lines_of(f"{text}\n"), strict=True))
    restored = "".join(typed.get(line, line) for line in lines_of(result))
    with suppress(UnclearTextError):
        if with_quotes(restored) == result:
            return restored
    return result


def _rewritten(text: str, new: dict[str, Any]) -> str:
    comments = comments_in(text)
    with suppress(yaml.YAMLError):
        lines = _block(lines_of(text.removesuffix("\n") + "\n"), new)
        result = "".join(lines or ())
        if lines and value_of(parse(result)) == new and len(comments_in(result)) == len(comments):
            return result
    # A layout too rare to follow, such as JSON.
    return "".join([f"{comment}\n" for comment in comments] + dumped(new, 0))


def _block(lines: list[str], new: object) -> list[str] | None:
    """Return the lines changed to say `new`, or None unless they hold a block of its kind."""
    block = parse("".join(lines))
    kind = dict if isinstance(block, yaml.MappingNode) else list
    if not (is_block(block) and isinstance(new, kind) and new):
        return None
    parts, rest = split(lines, block)
    column = block.start_mark.column
    if isinstance(new, dict):
        return [*_entries(parts, new, column), *rest]
    return [*_items(parts, new, column), *rest]


def _entries(parts: list[Part], new: dict[str, Any], column: int) -> Iterator[str]:
    for part in parts:
        if part.key not in new:
            yield from _comments(part, column)
        elif value_of(part.node) == new[part.key]:
            yield from part.lines
        elif is_block(part.node) and (inner := _block(part.lines[part.offset :], new[part.key])):
            yield from (*part.lines[: part.offset], *inner)
        else:
            yield from _replaced(part, {part.key: new[part.key]}, column)
    for key, value in new.items():
        if all(part.key != key for part in parts):
            yield from dumped({key: value}, column)


def _items(parts: list[Part], new: list[Any], column: int) -> Iterator[str]:
    origins = _origins([value_of(part.node) for part in parts], new)
    removed = sorted(set(range(len(parts))) - set(origins.values()))
    for index, value in enumerate(new):
        while removed and removed[0] < origins.get(index, 0):
            yield from _comments(parts[removed.pop(0)], column)
        if index in origins:
            yield from _item(parts[origins[index]], value, column)
        else:
            yield from dumped([value], column)
    for index in removed:
        yield from _comments(parts[index], column)


def _item(part: Part, new: object, column: int) -> list[str]:
    if value_of(part.node) == new:
        return part.lines
    above, own = _split_leading_comments(part.lines)
    if _NO_VALUE.match(own[0], column + 1):  # the dash has a line to itself
        if inner := _block(own[1:], new):
            return [*above, own[0], *inner]
        return _replaced(part, [new], column)
    # Without its dash, the item is a block like any other.
    inner = _block([own[0].replace("-", " ", 1), *own[1:]], new)
    if not inner:
        return _replaced(part, [new], column)
    comments, (first, *rest) = _split_leading_comments(inner)
    return [*above, *comments, f"{' ' * column}-{first[column + 1 :]}", *rest]


def _origins(old: Sequence[object], new: Sequence[object]) -> dict[int, int]:
    """Return which old item each new one was: an equal one, else that with most words in common."""
    origins, free = {}, dict(enumerate(old))
    for index, value in enumerate(new):
        if (origin := next((n for n in free if free[n] == value), None)) is not None:
            origins[index] = origin
            del free[origin]
    before = {n: set(words(str(value))) for n, value in free.items()}
    after = {n: set(words(str(value))) for n, value in enumerate(new) if n not in origins}
    similarity = {
        (a, b): len(after[a] & before[b]) / len(after[a] | before[b] | {""})
        for a in after
        for b in before
    }
    for index, origin in sorted(similarity, key=lambda pair: -similarity[pair]):
        if index not in origins and origin in free:
            origins[index] = origin
            del free[origin]
    return origins


def _replaced(part: Part, new: object, column: int) -> list[str]:
    above, own = _split_leading_comments(part.lines)
    lines, comments = dumped(new, column), comments_in("".join(own))
    if len(lines) == len(comments) == 1:
        return [*above, f"{lines[0].rstrip()}  {comments[0]}\n"]
    return [*above, *(f"{' ' * column}{comment}\n" for comment in comments), *lines]


def _comments(part: Part, column: int) -> list[str]:
    return [f"{' ' * column}{comment}\n" for comment in comments_in("".join(part.lines))]


def _split_leading_comments(lines: list[str]) -> tuple[list[str], list[str]]:
    """Return the blank lines and comments at the top, and the rest."""
    above = list(takewhile(_NO_VALUE.match, lines))
    return above, lines[len(above) :]


class _Dumper(yaml.SafeDumper):
    """Writes as a person would, to stand among lines that a person wrote."""

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)

    def represent_scalar(self, tag: str, value: str, style: str | None = None) -> yaml.ScalarNode:
        if value in ("true", "false"):  # bare, or an editor's schema would refuse it as a flag
            tag = "tag:yaml.org,2002:bool"
        elif not value.replace("\n", "").isprintable():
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
