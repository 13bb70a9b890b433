"""Ranks notes by their words, their meaning and their dates, and fuses the three by rank."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.typing import NDArray

from pytest_memops._systems.reference.notes import Cue, Note
from pytest_memops._util.term_index import TermIndex

Scores = NDArray[np.float64]

SIGNALS = ("bm25", "dense", "time")
#: The constant of reciprocal rank fusion. The lower it is, the more the first ranks stand out.
_FUSION = 20
#: People tell of things a few days before or after they happen.
_DAYS_OF_SLACK = 3


class Index:
    def __init__(self, notes: Sequence[Note], signals: Collection[str] = SIGNALS) -> None:
        self.notes = notes
        self._signals = signals
        self._terms = TermIndex([note.terms for note in notes])
        self._embedded = np.array([bool(note.vectors) for note in notes], dtype=bool)
        embedded = [note for note in notes if note.vectors]
        self._gists = np.array([note.gist for note in embedded])
        self._sentences = np.array([vector for note in embedded for vector in note.vectors])
        self._first_sentences = np.cumsum([0, *(len(note.vectors) for note in embedded)])[:-1]

    def scores(self, cue: Cue) -> Scores:
        """One for each note. It is 0 where no signal speaks for the note."""
        fused = np.zeros(len(self.notes))
        if "bm25" in self._signals:
            matches = self._terms.scores(cue.terms)
            fused += by_rank(matches, among=matches > 0)
        if "dense" in self._signals and self._embedded.any():
            fused += by_rank(self._similarities(cue), among=self._embedded)
        if "time" in self._signals and cue.periods:
            timely = np.array([_is_timely(note, cue) for note in self.notes], dtype=bool)
            fused += by_rank(fused, among=timely)
        return fused

    def _similarities(self, cue: Cue) -> Scores:
        """Of the whole note, plus that of its best sentence."""
        best = np.maximum.reduceat(_dot(self._sentences, cue), self._first_sentences)
        similarities = np.zeros(len(self.notes))
        similarities[self._embedded] = _dot(self._gists, cue) + best
        return similarities


def by_rank(scores: Scores, among: NDArray[np.bool_]) -> Scores:
    """Reciprocal ranks, which need no common scale. Equal scores share one."""
    better = among.sum() - np.searchsorted(np.sort(scores[among]), scores, side="right")
    return np.where(among, 1 / (_FUSION + 1 + better), 0)


def best_first(scores: Scores) -> list[int]:
    """Newest first among equals, since a later statement may replace an earlier one."""
    return [int(position) for position in np.argsort(scores, kind="stable")[::-1]]


def _is_timely(note: Note, cue: Cue) -> bool:
    return any(asked.is_near(own, _DAYS_OF_SLACK) for asked in cue.periods for own in note.periods)


def _dot(vectors: NDArray[np.float32], cue: Cue) -> Scores:
    # Unlike BLAS, einsum starts no threads, and gives equal rows equal results.
    return np.asarray(np.einsum("ij,j->i", vectors, cue.vector), dtype=np.float64)
