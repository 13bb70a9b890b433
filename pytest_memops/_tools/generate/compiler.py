"""Stretches each history of a suite to one length, with filler that the histories share.

Nothing is cut, so a longer history is left alone. Filler that finds no room between sessions goes
before the first. Evidence from just before a question so stays near the end, which favours a system
that keeps only what is recent. Filler has no speakers' names, so a system can tell it apart in a
suite that has them.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, time
from itertools import groupby, islice
from pathlib import Path
from typing import Literal, NamedTuple

from tqdm import tqdm

from pytest_memops._core.model import Case, History, Question, Suite
from pytest_memops._core.protocol import Session
from pytest_memops._datasets.casefile import filler as filler_file
from pytest_memops._datasets.casefile.filler import MINUTES_A_DAY, later, minutes_between
from pytest_memops._datasets.casefile.schema import FillerEntry, RunEntry
from pytest_memops._datasets.casefile.writer import CaseFolder, as_content, dump
from pytest_memops._tools.generate.filler import FillerPool, as_conversation, tokens_in
from pytest_memops._util.errors import InputError
from pytest_memops._util.limits import FILLER_SESSIONS
from pytest_memops._util.text import count_tokens, counted, some_of

_FILLER_FILE = "filler.jsonl"
_TOKENS_IN_A_SESSION = 1000
_LEAST_MINUTES_APART = 15
#: Before the history begins there is no end of room, so sessions come at this easier pace.
_MINUTES_APART = MINUTES_A_DAY // 4


class Length(NamedTuple):
    amount: int
    unit: Literal["sessions", "tokens"]

    def __str__(self) -> str:
        return counted(self.amount, self.unit.removesuffix("s"))

    @property
    def rough_sessions(self) -> int:
        return self.amount if self.unit == "sessions" else self.amount // _TOKENS_IN_A_SESSION


@dataclass
class Compiled:
    """The size of each stretched history, and what to warn of."""

    sessions: list[int] = field(default_factory=list)
    tokens: list[int] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def compile_suite(suite: Suite, length: Length, pool: FillerPool, folder: Path) -> Compiled:
    """Write the stretched suite to a new folder. One history is in memory at a time."""
    files = CaseFolder(folder)
    compiled, too_long = Compiled(), []
    numbers: dict[int, int] = {}  # in the filler file, of each conversation that is used
    description = f"{suite.name}, stretched to {length} by memops compile with {pool.name}."
    cases = [case for case in suite.cases if case.questions]
    for case in tqdm(cases, unit="history", disable=None, leave=False):
        assert case.load is not None
        history = case.load()
        tokens = sum(count_tokens(t.content) for s in history.sessions for t in s.turns)
        lacking = length.amount - (tokens if length.unit == "tokens" else len(history.sessions))
        if lacking < 0:
            too_long.append(case.id)
        taken = _take(pool, case, history, Length(lacking, length.unit))
        compiled.sessions.append(len(history.sessions) + len(taken))
        compiled.tokens.append(tokens + sum(tokens_in(pool.conversations[n]) for n in taken))
        filed = [numbers.setdefault(each, len(numbers) + 1) for each in taken]
        files.add(case.id, _as_text(case, history, filed, description))
    filler_file.write(folder / _FILLER_FILE, (pool.conversations[each] for each in numbers))
    if too_long:
        compiled.warnings.append(
            f"nothing is cut, so these stay longer than {length}: {some_of(too_long)}."
        )
    if pool.has_repeated:
        compiled.warnings.append(
            f"the filler has too few conversations ({len(pool.conversations):,}) for a history of "
            f"{length}, so some come more than once. Name more with --filler."
        )
    return compiled


def _take(pool: FillerPool, case: Case, history: History, lacking: Length) -> list[int]:
    evidence = {q: [each.text for each in history.evidence[q.id]] for q in case.questions}
    own = (as_conversation((t.role, t.content) for t in s.turns) for s in history.sessions)
    supply, left = pool.fit_for(case.id, evidence, own), lacking.amount
    taken: list[int] = []
    while left > 0:
        if len(taken) == FILLER_SESSIONS:
            raise InputError(f"{case.id} would be over the limit of {FILLER_SESSIONS:,} sessions.")
        taken.append(next(supply))
        left -= tokens_in(pool.conversations[taken[-1]]) if lacking.unit == "tokens" else 1
    return taken


def _as_text(case: Case, history: History, filed: list[int], description: str) -> str:
    supply = iter(filed)
    runs = [
        RunEntry.model_construct(take=" ".join(_ranges([*islice(supply, share)])), **gap._asdict())
        for gap, share in _distribute(len(filed), history.sessions, case.questions)
    ]
    filler = FillerEntry(file=_FILLER_FILE, runs=runs) if runs else None
    loaded = replace(case, load=lambda: history)
    return dump(as_content(loaded, description, exact=True, filler=filler))


def _ranges(numbers: Sequence[int]) -> Iterator[str]:
    for _, run in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        first, *rest = (number for _, number in run)
        yield f"{first}-{rest[-1]}" if rest else str(first)


class _Gap(NamedTuple):
    """A place for filler, `before` the session with that id or else at the history's end."""

    before: str | None
    since: datetime | None = None
    until: datetime | None = None

    def room(self, wanted: int) -> int:
        if self.since is None or self.until is None:
            return wanted
        if (self.since.tzinfo is None) != (self.until.tzinfo is None):
            return 0
        minutes = minutes_between(self.since, self.until)
        return max(0, min(wanted, minutes // _LEAST_MINUTES_APART - 1))


def _distribute(
    count: int, sessions: Sequence[Session], questions: Sequence[Question]
) -> list[tuple[_Gap, int]]:
    """Return each gap's share of filler: equal as time allows, and the rest to the first."""
    first, *others = _gaps(sessions, questions)
    shares, left = {}, count
    for done, gap in enumerate(sorted(others, key=lambda gap: gap.room(count))):
        equal_share = math.ceil(left / (len(others) + 1 - done))
        shares[gap] = gap.room(equal_share)
        left -= shares[gap]
    if first.until:
        first = first._replace(since=later(first.until, -_MINUTES_APART * (left + 1)))
    dealt = [(first, left), *((gap, shares[gap]) for gap in others)]
    return [(gap, share) for gap, share in dealt if share]


def _gaps(sessions: Sequence[Session], questions: Sequence[Question]) -> list[_Gap]:
    """Return the gaps that come before some question is asked."""
    at_the_end = [question for question in questions if question.after is None]
    reached = sessions if at_the_end else sessions[: max(q.after or 0 for q in questions)]
    dates = [session.at for session in sessions if session.at]
    if not dates or len(dates) < len(sessions):
        return [_Gap(session.id) for session in reached] + [_Gap(None)] * bool(at_the_end)
    gaps = [_Gap(s.id, since, s.at) for s, since in zip(reached, [None, *dates], strict=False)]
    if at_the_end:
        gaps.append(_Gap(None, dates[-1], min(_asked_at(q, dates[-1]) for q in at_the_end)))
    return gaps


def _asked_at(question: Question, last: datetime) -> datetime:
    """Return when a question is asked: by default, at the end of the last session's day."""
    at = question.at or datetime.combine(last.date(), time(23, 59))
    return at if at.tzinfo and last.tzinfo else at.replace(tzinfo=last.tzinfo)
