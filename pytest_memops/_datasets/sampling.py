"""A declared part of a suite: a sample of its questions, or a shard of its histories."""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import TypeVar

from pytest_memops._core.model import Ability, Suite
from pytest_memops._util.files import fingerprint

Key = TypeVar("Key", bound=Hashable)


def take_sample(suite: Suite, size: int) -> Suite:
    """Return a sample that keeps each ability and its share, and holds every smaller sample."""
    strata = defaultdict[Ability, list[str]](list)
    for _, question in suite.questions():
        strata[question.ability].append(question.id)
    places = [
        (rank > 0, (rank + 0.5) / len(ids), question_id)
        for ids in strata.values()
        for rank, question_id in enumerate(sorted(ids, key=fingerprint))
    ]
    chosen = {question_id for *_, question_id in sorted(places)[:size]}
    cases = (
        replace(case, questions=tuple(q for q in case.questions if q.id in chosen))
        for case in suite.cases
    )
    return Suite(suite.name, tuple(case for case in cases if case.questions))


def take_shard(suite: Suite, number: int, count: int) -> Suite:
    sizes = dict(sorted((case.id, len(case.questions)) for case in suite.cases))
    shard_of = spread(sizes, count)
    return Suite(suite.name, tuple(c for c in suite.cases if shard_of[c.id] == number - 1))


def spread(sizes: Mapping[Key, int], count: int) -> dict[Key, int]:
    """Return a bin for each key, keeping the bins even: largest first, each to the emptiest."""
    bins = [(0, index) for index in range(min(count, len(sizes)))]
    dealt = {}
    for key in sorted(sizes, key=sizes.__getitem__, reverse=True):
        load, index = bins[0]
        dealt[key] = index
        heapq.heapreplace(bins, (load + sizes[key], index))
    return dealt
