"""BM25 over lists of terms."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

_K1, _B = 1.5, 0.75


class TermIndex:
    """Scores as rank-bm25's `BM25Plus(delta=0)` does, with an IDF that is never negative.

    That one counts every term of every document beforehand, which a history with one question
    never pays back. This one only numbers the terms, and counts those that are asked for.
    """

    def __init__(self, documents: Sequence[Sequence[str]]) -> None:
        lengths = np.array([len(document) for document in documents], dtype=np.int64)
        self._numbers = defaultdict[str, int](count().__next__)
        numbered = map(self._numbers.__getitem__, chain.from_iterable(documents))
        self._terms = np.fromiter(numbered, np.int32, lengths.sum())
        self._ends = lengths.cumsum()
        mean_length = lengths.mean() if lengths.any() else 1
        self._saturation = _K1 * (1 - _B + _B * lengths / mean_length)

    def scores(self, query: Iterable[str]) -> NDArray[np.float64]:
        size = len(self._ends)
        scores = np.zeros(size)
        for term in filter(self._numbers.__contains__, query):
            places = np.flatnonzero(self._terms == self._numbers[term])
            counts = np.bincount(self._ends.searchsorted(places, side="right"), minlength=size)
            rarity = math.log((size + 1) / np.count_nonzero(counts))
            scores += rarity * (counts * (_K1 + 1) / (self._saturation + counts))
        return scores
