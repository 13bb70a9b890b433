"""BEAM's two scores: credit for each point that an answer makes, and for the order of events.

BEAM takes every line of a reply for an event, whereas we leave out a list's introduction. A reply
that names no event scores 0.
"""

import math
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from statistics import fmean
from typing import Self

from pytest_memops._core.model import Question, Rubric
from pytest_memops._core.protocol import Judgement
from pytest_memops._llm.thinking import without_thinking
from pytest_memops._util.text import counted, one_line, sentences

#: Of a longer list only this many entries are read, since each can cost a call for every event.
_MOST_ENTRIES = 50

_NUMBER = r"[*#(]{0,4} ?(\d{1,2})(?:st|nd|rd|th)?[.):]\*{0,2}\s"
_NUMBERED_LINE = re.compile(rf"^ {{0,3}}{_NUMBER}", re.MULTILINE)
_NUMBERED_IN_PROSE = re.compile(rf"(?<!\S){_NUMBER}")
_BULLET = re.compile(r"^[-*+\u2022] ", re.MULTILINE)
_NEXT_IN_PROSE = re.compile(r";|\u2192|->|\b(?:then|followed by|and finally)\b")


@dataclass(frozen=True)
class Credit(Judgement):
    """A judgement with partial credit. Only an answer that lacks nothing is correct."""

    points: tuple[float, ...] = ()
    order_score: float | None = None

    @property
    def score(self) -> float:
        return fmean(self.points) if self.order_score is None else self.order_score

    @classmethod
    def for_points(cls, question: Question, earned: Sequence[float]) -> Self:
        reason = f"It earns {sum(earned):g} of {counted(len(earned), 'point')}."
        for point, credit in zip(question.points, earned, strict=True):
            if credit < 1:
                reason += f' {"Met in part" if credit else "Not met"}: "{one_line(point, 200)}".'
        return cls(min(earned) == 1, reason, points=tuple(earned))

    @classmethod
    def for_order(cls, question: Question, listed: Sequence[int | None]) -> Self:
        """`listed` has, for each entry of the answer, the index of its event, if it is one."""
        events = len(question.points)
        given = ", ".join("other" if index is None else str(index + 1) for index in listed)
        reason = f"Of the gold's {counted(events, 'event')}, it lists: {given or 'none'}."
        is_right = list(listed) == list(range(events))
        return cls(is_right, reason, order_score=order_score(events, listed))

    @classmethod
    def of(cls, question: Question, judgement: Judgement) -> "Credit":
        """Return a judgement's credit. A plain right or wrong earns all or nothing."""
        if isinstance(judgement, Credit):
            return judgement
        correct, reason, unsure = judgement.correct, judgement.reason, judgement.unsure
        if question.rubric is Rubric.ORDER:
            return cls(correct, reason, unsure, order_score=float(correct))
        if question.rubric is Rubric.POINTS:
            return cls(correct, reason, unsure, points=(float(correct),) * len(question.points))
        return cls(correct, reason, unsure)


def order_score(events: int, listed: Sequence[int | None]) -> float:
    """Return (tau-b + 1) / 2. What only one side lists ties for last place on the other."""
    if all(index is None for index in listed):
        return 0
    last = events + len(listed)
    ranks = [(last if index is None else index, place) for place, index in enumerate(listed)]
    ranks += [(index, last) for index in range(events) if index not in listed]
    if len(ranks) == 1:
        return 1
    signs = [(_sign(a[0] - b[0]), _sign(a[1] - b[1])) for a, b in combinations(ranks, 2)]
    untied = sum(abs(gold) for gold, _ in signs) * sum(abs(given) for _, given in signs)
    return (sum(gold * given for gold, given in signs) / math.sqrt(untied) + 1) / 2


def _sign(difference: int) -> int:
    return (difference > 0) - (difference < 0)


async def align(
    events: Sequence[str], answer: str, is_same: Callable[[str, str], Awaitable[bool]]
) -> list[int | None]:
    """Return, for each entry of the answer, the first event not yet taken that it describes."""
    listed: list[int | None] = []
    for entry in entries_of(answer):
        found = None
        for index, event in enumerate(events):
            if index not in listed and await is_same(event, entry):
                found = index
                break
        listed.append(found)
    return listed


def entries_of(answer: str) -> list[str]:
    """Return what an answer lists: by its numbers, its bullets, its lines or else its clauses."""
    splits = (
        [part.strip() for part in parts if any(map(str.isalnum, part))]
        for parts in _splits(without_thinking(answer))
    )
    return next((parts for parts in splits if len(parts) > 1), [answer.strip()])[:_MOST_ENTRIES]


def _splits(text: str) -> Iterator[list[str]]:
    yield _numbered(text, _NUMBERED_LINE)
    yield _BULLET.split(text)[1:]
    yield _numbered(text, _NUMBERED_IN_PROSE)
    yield [line for line in text.splitlines() if not line.rstrip("* ").endswith(":")]
    yield (clauses := [part for each in sentences(text) for part in _NEXT_IN_PROSE.split(each)])
    yield [part for clause in clauses for part in clause.split(", ")]


def _numbered(text: str, numbers: re.Pattern[str]) -> list[str]:
    """Return the text after each of the numbers that count up from 1."""
    marks: list[re.Match[str]] = []
    for mark in numbers.finditer(text):
        if int(mark[1]) == len(marks) + 1:
            marks.append(mark)
    inner = [text[mark.end() : following.start()] for mark, following in pairwise(marks)]
    return inner + [text[mark.end() :] for mark in marks[-1:]]
