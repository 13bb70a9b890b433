"""Cuts a session to sizes that a context, or a prompt, can hold."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from typing import TypeVar

from pytest_memops._core.protocol import Turn
from pytest_memops._systems.builtin.transcript import line
from pytest_memops._util.text import sentences

Part = TypeVar("Part", Turn, str)

_LONGEST_TURN = 4000
_BATCH_PARTS, _BATCH_CHARACTERS = 50, 20_000


def split_long_turns(turns: Iterable[Turn]) -> list[Turn]:
    """Return the turns that have text, with each long one cut into pieces that keep its id."""
    return [
        replace(turn, content=piece)
        for turn in turns
        for piece in _wrapped(turn.content)
        if piece.strip()
    ]


def first_batch(parts: Sequence[Part]) -> Sequence[Part]:
    """Return as many of the first parts as a model is shown at once."""
    sizes = accumulate(len(p if isinstance(p, str) else p.content) for p in parts[:_BATCH_PARTS])
    return parts[: max(1, sum(size <= _BATCH_CHARACTERS for size in sizes))]


def batches(parts: Sequence[Part]) -> Iterator[Sequence[Part]]:
    while batch := first_batch(parts):
        yield batch
        parts = parts[len(batch) :]


def by_sentence(turns: Iterable[Turn]) -> list[Turn]:
    return [replace(turn, content=each) for turn in turns for each in sentences(turn.content)]


def transcript(turns: Iterable[Turn]) -> str:
    return "\n".join(map(line, turns))


def _wrapped(text: str) -> list[str]:
    if len(text) <= _LONGEST_TURN:
        return [text]
    return textwrap.wrap(text, _LONGEST_TURN, expand_tabs=False, replace_whitespace=False)
