"""Makes a YAML text say a new value, and rewrites only the lines of what has changed.

ruamel.yaml would not do: it re-indents and re-wraps untouched lines, drops comments with a removed
neighbour, and reads `Order #4411` as `Order`.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

import yaml

from pytest_memops._datasets.casefile.yaml_quoting import UnclearTextError, with_quotes
from pytest_memops._ui.yaml_lines import (
    Part,
    comments_in,
    dumped,
    is_block,
    lines_of,
    parse,
    split,
    value_of,
)
from pytest_memops._util.text import words

_NO_VALUE = re.compile(r"\s*(#|$)")


def rewritten(text: str, new: dict[str, Any]) -> str:
    """Return the text changed to say `new`, with every comment, even that of something removed."""
    quoted = with_quotes(text)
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
