"""Follows evidence through a system's store, to the first stage that lost it.

A system that throws away news of a change so fails at formation, though the symptom is a stale
value. What the matcher fails to recognise in the store shows as a loss at formation too.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from pytest_memops._core.model import Ability, Evidence, History, Question
from pytest_memops._core.protocol import Recall
from pytest_memops._core.results import PHASES, Blame, Diagnosis, Phase, Step, StoreSize
from pytest_memops._scoring.evidence import (
    EvidenceSearch,
    Finding,
    excerpt,
    needed_evidence,
    revealed,
)
from pytest_memops._util.text import count_tokens, one_line, plain

#: A dump after every session would cost the square of the history's length.
MOST_DUMPS = 32


@dataclass(frozen=True)
class StoreTrace:
    """One piece of evidence in the store. None where no dump fell in time to tell."""

    after_its_session: Finding | None
    when_asked: Finding | None
    #: Whether each of those two dumps was taken at just that point, and not later or earlier.
    first_is_exact: bool
    last_is_exact: bool

    @property
    def is_exact(self) -> bool:
        return self.first_is_exact and self.last_is_exact


@dataclass(frozen=True)
class StoreView:
    """What the store showed of one question."""

    traces: Sequence[StoreTrace]
    #: None where the question has no such value, or no recent dump could show it.
    forgotten_held: bool | None
    #: For each stale value, whether it is there; and the evidence that has been replaced.
    stale: Sequence[bool] = ()
    superseded: Sequence[Finding] = ()
    #: With the last question of a history.
    size: StoreSize | None = None

    @property
    def stale_held(self) -> bool | None:
        held = [*self.stale, *(finding.carried for finding in self.superseded)]
        return any(held) if held else None


def choose_checkpoints(asked_at: Collection[int], evidence_at: Collection[int]) -> list[int]:
    """Return the points at which to dump the store."""
    halfway = max(asked_at) // 2
    chosen = _evenly(asked_at, MOST_DUMPS // 2)
    others = {*asked_at, *evidence_at} - chosen
    chosen |= _evenly(others, MOST_DUMPS - len(chosen))
    # For the store's growth. With every dump in use, one of them is near enough.
    return sorted(chosen | {halfway} if halfway and len(chosen) < MOST_DUMPS else chosen)


def _evenly(points: Collection[int], most: int) -> set[int]:
    """Return up to `most` of the points, evenly spread and with the last among them."""
    ordered = sorted(set(points), reverse=True)
    count = min(most, len(ordered))
    return {ordered[n * len(ordered) // count] for n in range(count)}


class StoreWatch:
    """Looks for evidence in dumps of a store, at chosen points of the history."""

    def __init__(
        self, history: History, search: EvidenceSearch, asked_at: Mapping[Question, int]
    ) -> None:
        self._history = history
        self._search = search
        pieces = [(q, each) for q in asked_at for each in needed_evidence(history, q)]
        points = [history.point_of(evidence) for _, evidence in pieces]
        self.checkpoints = choose_checkpoints(asked_at.values(), points)
        self._due = defaultdict[int, list[tuple[Question, Evidence]]](list)
        for piece, point in zip(pieces, points, strict=True):
            self._due[self._first_checkpoint_from(point)].append(piece)
        self._formed: dict[tuple[str, str, str], Finding] = {}
        self._sizes: dict[int, int] = {}
        self._point, self._store = 0, search.prepare([])

    def observe(self, point: int, dump: Sequence[Recall]) -> None:
        self._point, self._store = point, self._search.prepare(dump)
        self._sizes[point] = sum(map(count_tokens, self._store.texts))
        for question, evidence in self._due.pop(point, ()):
            finding = self._search.find(question, evidence, self._store)
            self._formed[_key(question, evidence)] = finding

    def view(self, question: Question, asked_at: int) -> StoreView:
        traces = []
        for evidence in needed_evidence(self._history, question):
            said_at = self._history.point_of(evidence)
            formed = self._formed.get(_key(question, evidence))
            held = formed and self._search.find(question, evidence, self._store)
            first_is_exact = self._first_checkpoint_from(said_at) == said_at
            traces.append(StoreTrace(formed, held, first_is_exact, self._point == asked_at))
        if self._point != asked_at:
            return StoreView(traces, None)
        stale = [bool(revealed([value], self._store.texts)) for value in question.stale]
        superseded = [
            self._search.find(question, each, self._store)
            for each in self._history.evidence[question.id]
            if not each.needed and question.ability is not Ability.FORGETTING
        ]
        forgotten = None
        if question.forgotten:
            forgotten = bool(revealed(question.forgotten, self._store.texts))
        return StoreView(traces, forgotten, stale, superseded)

    def size(self) -> StoreSize:
        """Return the size of the store at the latest dump."""
        sessions = self._history.sessions[: self._point]
        given = [0, *accumulate(sum(count_tokens(t.content) for t in s.turns) for s in sessions)]
        sizes = {0: 0, **self._sizes}
        halfway = min(sizes, key=lambda point: abs(point - self._point // 2))
        return StoreSize(
            memories=len(self._store.texts),
            duplicates=len(self._store.texts) - len(set(map(plain, self._store.texts))),
            stored_tokens=sizes[self._point],
            given_tokens=given[self._point],
            stored_since_halfway=sizes[self._point] - sizes[halfway],
            given_since_halfway=given[self._point] - given[halfway],
        )

    def _first_checkpoint_from(self, point: int) -> int:
        return self.checkpoints[bisect_left(self.checkpoints, point)]


def _key(question: Question, evidence: Evidence) -> tuple[str, str, str]:
    return question.id, evidence.turn.id, evidence.text


# What cannot be placed may have been lost at any stage, so it outranks all but the first.
_EARLIEST_FIRST: Sequence[Blame] = (
    "formation",
    "unknown",
    "management",
    "retrieval",
    "application",
)
NEED_NO_EVIDENCE = (Ability.ABSTENTION, Ability.FORGETTING)


class _Loss(NamedTuple):
    stage: Blame
    proof: str
    approximate: bool = False


@dataclass(frozen=True, kw_only=True)
class Attribution(Step):
    """The stages that a question passed and, if it is wrong, the first that failed it."""

    diagnosis: Diagnosis
    blame: Blame | None = None


def diagnose(
    question: Question,
    in_context: Sequence[Finding],
    store: StoreView | None,
    *,
    leaked_in_context: Sequence[str],
    forbidden_in_context: Sequence[str],
    answer: str | None,
    is_right: bool,
) -> Attribution:
    """Return where a scored question failed. `store` is None for a system with no `dump()`."""
    leaked = leaked_in_context or revealed(question.forgotten, [answer or ""])
    traces = store.traces if store else [None] * len(in_context)
    # What reached the context was plainly stored, whatever a dump shows.
    losses = [
        _loss_of(f, trace) for f, trace in zip(in_context, traces, strict=True) if not f.carried
    ]
    forgotten_held = (bool(leaked_in_context) or store.forgotten_held) if store else None
    if forgotten_held or leaked_in_context:
        losses += [_Loss("management", f'"{value}" was never forgotten.') for value in leaked]
    losses += [_Loss("retrieval", f'"{value}" is forbidden.') for value in forbidden_in_context]
    checkable = (
        bool(in_context or leaked or question.forbidden) or question.ability in NEED_NO_EVIDENCE
    )

    passed = _store_stages(store, losses, forgotten_held) if store else {}
    if checkable and answer is not None and not losses and all(passed.values()):
        passed["application"] = is_right
    diagnosis = partial(
        Diagnosis,
        passed=passed,
        forgotten_held=forgotten_held,
        stale_held=store.stale_held if store else None,
        store=store.size if store else None,
    )
    if is_right:
        return Attribution(diagnosis=diagnosis())
    if checkable:
        losses.append(_Loss("application", "The context carried all that the answer needed."))
    else:
        losses.append(_Loss("unknown", "The question marks no evidence to follow."))
    first = min(losses, key=lambda loss: _EARLIEST_FIRST.index(loss.stage))
    return Attribution(
        blame=first.stage, diagnosis=diagnosis(proof=first.proof, approximate=first.approximate)
    )


def diagnose_unseen_context(
    evidence: Sequence[Finding], store: StoreView | None, *, is_right: bool
) -> Attribution:
    """Return where a question failed, for a system that does not say what it recalled."""
    diagnosis = partial(Diagnosis, passed={}, store=store.size if store else None)
    if is_right:
        return Attribution(diagnosis=diagnosis())
    losses = map(_loss_of, evidence, store.traces) if store else ()
    unknown = _Loss("unknown", "Only Reply.recalls could show what the answer rested on.")
    in_store = [loss for loss in losses if loss.stage in ("formation", "management")]
    first = min(in_store, key=lambda loss: _EARLIEST_FIRST.index(loss.stage), default=unknown)
    return Attribution(
        blame=first.stage, diagnosis=diagnosis(proof=first.proof, approximate=first.approximate)
    )


def _loss_of(in_context: Finding, trace: StoreTrace | None) -> _Loss:
    def loss(stage: Blame, what: str, shown: Finding) -> _Loss:
        verb = "Retrieved" if shown is in_context else "Stored"
        instead = f"{verb} instead: nothing."
        if shown.memory:
            instead = f'{verb} instead: "{one_line(excerpt(shown.memory, shown.evidence, 200))}"'
        if shown.shortfall != "absent":
            instead += f" ({shown.shortfall})"
        proof = f'"{one_line(in_context.evidence, 200)}" {what}. {instead}'
        return _Loss(stage, proof, approximate=trace is not None and not trace.is_exact)

    if trace is None:
        return loss("unknown", "was lost, and only dump() could show where", in_context)
    first, last = trace.after_its_session, trace.when_asked
    if first is None or last is None or (last.carried and not trace.last_is_exact):
        return loss("unknown", "was lost since the latest dump", in_context)
    if last.carried:
        return loss("retrieval", "is stored, but was not retrieved", in_context)
    if first.carried:
        return loss("management", "was stored, and later lost", last)
    if trace.first_is_exact:
        return loss("formation", "was never stored", first)
    return loss("formation", "was not there at the first dump after its session", first)


def _store_stages(
    store: StoreView, losses: Sequence[_Loss], forgotten_held: bool | None
) -> dict[Phase, bool]:
    """Return whether each stage that was reached passed. Inexact dumps would show only passes."""
    if not store.traces:
        return {} if forgotten_held is None else {"management": not forgotten_held}
    if not all(trace.is_exact for trace in store.traces):
        return {}
    failed = {loss.stage for loss in losses} | ({"management"} if forgotten_held else set())
    passed: dict[Phase, bool] = {}
    for stage in PHASES[:3]:
        passed[stage] = stage not in failed
        if not passed[stage]:
            break
    return passed
