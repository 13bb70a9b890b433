"""BM25 over the stems of texts."""

import hashlib
import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from pytest_memops._util.text import WordMemo, stem_of, words

#: The stems of a text, each as a hash of 64 bits. numpy can search these as they lie.
PackedTerms = bytes

_HASH = np.dtype(np.uint64)
_K1, _B = 1.5, 0.75


def _hashed_stem(word: str) -> PackedTerms:
    root = stem_of(word).encode()
    return root and hashlib.blake2b(root, digest_size=_HASH.itemsize).digest()


_term_of = WordMemo(_hashed_stem).__getitem__


def terms_of(text: str) -> PackedTerms:
    return b"".join(map(_term_of, words(text)))


class TermMemo:
    """The terms of the texts that were seen lately, since histories share their filler."""

    _MOST_BYTES = 64 * 2**20
    _BYTES_AN_ENTRY = 160

    def __init__(self) -> None:
        self._terms: dict[bytes, PackedTerms] = {}
        self._size = 0

    def terms_of(self, text: str) -> PackedTerms:
        # A digest keeps no text alive, and hashlib lets other threads run while it makes one.
        key = hashlib.sha256(text.encode(errors="surrogatepass")).digest()
        terms = self._terms.get(key)
        if terms is None:
            if self._size > self._MOST_BYTES:
                self._terms, self._size = {}, 0
            terms = self._terms[key] = terms_of(text)
            self._size += len(terms) + self._BYTES_AN_ENTRY
        return terms


class TermIndex:
    """Scores as rank-bm25's `BM25Plus(delta=0)` does, with an IDF that is never negative.

    That one counts every term of every document beforehand, which a history with one question
    never pays back. This one counts only those that are asked for.
    """

    def __init__(self, documents: Sequence[PackedTerms]) -> None:
        lengths = np.array([len(each) // _HASH.itemsize for each in documents], dtype=np.int64)
        self._terms = np.frombuffer(b"".join(documents), _HASH)
        self._ends = lengths.cumsum()
        mean_length = lengths.mean() if lengths.any() else 1
        self._saturation = _K1 * (1 - _B + _B * lengths / mean_length)

    def scores(self, query: PackedTerms) -> NDArray[np.float64]:
        """Return each document's score. A term that the query repeats counts once."""
        size = len(self._ends)
        scores = np.zeros(size)
        for term in dict.fromkeys(np.frombuffer(query, _HASH)):
            places = np.flatnonzero(self._terms == term)
            if places.size:
                counts = np.bincount(self._ends.searchsorted(places, side="right"), minlength=size)
                rarity = math.log((size + 1) / np.count_nonzero(counts))
                scores += rarity * (counts * (_K1 + 1) / (self._saturation + counts))
        return scores
