"""`rag`: BM25 over stemmed turns and their dates. It needs no model and no download."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pytest_memops._core.protocol import Query, Recall, Scope, Session, Turn
from pytest_memops._systems.builtin.transcript import as_recall, line
from pytest_memops._systems.capabilities import declares
from pytest_memops._util.term_index import PackedTerms, TermIndex, TermMemo, terms_of
from pytest_memops._util.text import CHARS_PER_TOKEN, MONTHS

# Facts about the user are mostly in the user's own turns; an assistant's are long and general.
_ASSISTANT_WEIGHT = 0.6
# A reply often holds the answer in none of the words of the turn that prompted it.
_NEIGHBOUR_WEIGHT = 0.3

_memo = TermMemo()


class _Entry(NamedTuple):
    session: Session
    turn: Turn
    terms: PackedTerms


@declares(only_computes=True)
class Rag:
    def __init__(self, scope: Scope) -> None:
        self._entries: list[_Entry] = []
        self._index: TermIndex | None = None

    def add(self, session: Session) -> None:
        at = session.at
        date = terms_of(f"{at.day} {MONTHS[at.month - 1]} {at.year}" if at else "")
        self._entries += [
            _Entry(session, turn, _memo.terms_of(line(turn)) + date)
            for turn in session.turns
            if turn.content.strip()
        ]
        self._index = None

    def search(self, query: Query) -> list[Recall]:
        if not any(entry.terms for entry in self._entries):
            return []
        scores = self._scores(query)
        # Newest first among equals, since a later statement may replace an earlier one.
        ranking = np.argsort(scores, kind="stable")[::-1].tolist()
        share = query.budget * CHARS_PER_TOKEN // query.k
        taken: set[int] = set()
        recalls: list[Recall] = []
        for best in ranking:
            if len(recalls) == query.k:
                break
            if best not in taken:
                span = self._with_neighbours(best, share, taken)
                taken.update(span)
                turns = [self._entries[position].turn for position in span]
                recalls.append(as_recall(self._entries[best].session, turns, float(scores[best])))
        return recalls

    def dump(self) -> list[Recall]:
        return [as_recall(entry.session, [entry.turn]) for entry in self._entries]

    def erase(self) -> None:
        self._entries, self._index = [], None

    def _scores(self, query: Query) -> NDArray[np.float64]:
        if self._index is None:
            self._index = TermIndex([entry.terms for entry in self._entries])
        own = self._index.scores(terms_of(query.text))
        padded = np.pad(own, 1)
        weights = [1 if entry.turn.role == "user" else _ASSISTANT_WEIGHT for entry in self._entries]
        return np.asarray((own + _NEIGHBOUR_WEIGHT * np.maximum(padded[:-2], padded[2:])) * weights)

    def _with_neighbours(self, centre: int, room: int, taken: set[int]) -> list[int]:
        """Return the turn's position, with those of the turns around it that fit in `room`."""
        span = [centre]
        room -= self._length(centre)
        for step in (1, -1, 2, -2):
            position = centre + step
            adjacent = position - 1 in span or position + 1 in span
            if (
                adjacent
                and position not in taken
                and 0 <= position < len(self._entries)
                and self._entries[position].session is self._entries[centre].session
                and self._length(position) <= room
            ):
                span.append(position)
                room -= self._length(position)
        return sorted(span)

    def _length(self, position: int) -> int:
        return len(line(self._entries[position].turn)) + 1
