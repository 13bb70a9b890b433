"""Looks into a system's store at chosen points of the stream."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import accumulate

from pytest_memops._judging.evidence import Finding, Matcher, leaked, needed_evidence
from pytest_memops._judging.haystack import Haystack
from pytest_memops._model import Ability, Evidence, History, Question
from pytest_memops._protocol import Recall
from pytest_memops._results import StoreSize
from pytest_memops._text import count_tokens, plain

#: A dump after every session would cost the square of the history's length.
MOST_DUMPS = 32


@dataclass(frozen=True)
class Trail:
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

    trails: Sequence[Trail]
    #: None where the question has no such values, or no recent dump could show them.
    forgotten_held: bool | None
    stale_held: bool | None


def choose_checkpoints(asked_at: Collection[int], evidence_at: Collection[int]) -> list[int]:
    halfway = max(asked_at) // 2
    chosen = _evenly(asked_at, MOST_DUMPS // 2)
    others = {*asked_at, *evidence_at} - chosen
    chosen |= _evenly(others, MOST_DUMPS - len(chosen))
    # For the store's growth. With every dump in use, one of them is near enough.
    return sorted(chosen | {halfway} if halfway and len(chosen) < MOST_DUMPS else chosen)


def _evenly(points: Collection[int], most: int) -> set[int]:
    """Always with the last."""
    ordered = sorted(set(points), reverse=True)
    count = min(most, len(ordered))
    return {ordered[n * len(ordered) // count] for n in range(count)}


class StoreWatch:
    def __init__(
        self, history: History, matcher: Matcher, asked_at: Mapping[Question, int]
    ) -> None:
        self._history = history
        self._matcher = matcher
        pieces = [(q, each) for q in asked_at for each in needed_evidence(history, q)]
        points = [history.point_of(evidence) for _, evidence in pieces]
        self.checkpoints = choose_checkpoints(asked_at.values(), points)
        self._due = defaultdict[int, list[tuple[Question, Evidence]]](list)
        for piece, point in zip(pieces, points, strict=True):
            self._due[self._first_checkpoint_from(point)].append(piece)
        self._formed: dict[tuple[str, str, str], Finding] = {}
        self._sizes: dict[int, int] = {}
        self._point, self._store = 0, Haystack(())

    def observe(self, point: int, dump: Sequence[Recall]) -> None:
        self._point, self._store = point, Haystack(recall.text for recall in dump)
        self._sizes[point] = sum(map(count_tokens, self._store.texts))
        for question, evidence in self._due.pop(point, ()):
            finding = self._matcher.find(question, evidence, self._store)
            self._formed[_key(question, evidence)] = finding

    def view(self, question: Question, asked_at: int) -> StoreView:
        trails = []
        for evidence in needed_evidence(self._history, question):
            said_at = self._history.point_of(evidence)
            formed = self._formed.get(_key(question, evidence))
            held = formed and self._matcher.find(question, evidence, self._store)
            first_is_exact = self._first_checkpoint_from(said_at) == said_at
            trails.append(Trail(formed, held, first_is_exact, self._point == asked_at))
        if self._point != asked_at:
            return StoreView(trails, None, None)
        superseded = [each for each in self._history.evidence[question.id] if not each.needed]
        stale = [self._store.quotes(value) for value in question.stale]
        superseded = [] if question.ability is Ability.FORGETTING else superseded
        stale += [self._matcher.find(question, each, self._store).carried for each in superseded]
        forgotten = bool(leaked(question, self._store)) if question.forgotten else None
        return StoreView(trails, forgotten, any(stale) if stale else None)

    def size(self) -> StoreSize:
        """As of the latest dump."""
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
