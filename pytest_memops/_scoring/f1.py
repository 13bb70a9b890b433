"""LoCoMo's word-overlap score."""

import string
from collections import Counter
from statistics import fmean

import Stemmer

from pytest_memops._core.model import Overlap

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)
_DROPPED = {"a", "an", "the", "and"}
_REFUSALS = ("no information available", "not mentioned")


def f1_score(answer: str, gold: str, overlap: Overlap) -> float:
    match overlap:
        case Overlap.REFUSAL:
            return float(any(phrase in answer.lower() for phrase in _REFUSALS))
        case Overlap.LIST:
            parts = [_stems(part) for part in set(answer.split(","))]
            items = map(_stems, gold.split(","))
            return fmean(max(_f1(part, item) for part in parts) for item in items)
        case Overlap.FIRST_CLAUSE:
            return _f1(_stems(answer), _stems(gold.partition(";")[0]))
        case Overlap.WHOLE:
            return _f1(_stems(answer), _stems(gold))


def _stems(text: str) -> Counter[str]:
    words = [w for w in text.lower().translate(_NO_PUNCTUATION).split() if w not in _DROPPED]
    return Counter(Stemmer.Stemmer("porter").stemWords(words))


def _f1(answer: Counter[str], gold: Counter[str]) -> float:
    shared = (answer & gold).total()
    return 2 * shared / (answer.total() + gold.total()) if shared else 0.0
