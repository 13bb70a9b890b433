"""Orders the selected questions, and deals their histories into lanes, one for each worker."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import pytest

from pytest_memops._datasets.parts import spread
from pytest_memops._plugin.items import ASSIGNMENT


@dataclass(eq=False)
class Lane:
    """A share of the histories, and with it a share of the concurrency and of the cap."""

    name: str
    concurrency: int
    questions: int = 0


@dataclass(eq=False)
class Plan:
    """Items that run back to back on one factory, so that later ones can be started early."""

    lane: Lane
    items: list[pytest.Item] = field(default_factory=list)


def in_running_order(items: Sequence[pytest.Item]) -> list[pytest.Item]:
    """What is free or can be refused comes first: ordinary tests, then the user's fixtures.

    Questions are gathered by factory and by history, and there put in the order of the stream.
    """
    ordered = [item for item in items if ASSIGNMENT not in item.stash]
    questions = [item for item in items if ASSIGNMENT in item.stash]
    by_factory = defaultdict[Hashable, dict[Hashable, list[pytest.Item]]](dict)
    for item in sorted(questions, key=lambda item: not item.stash[ASSIGNMENT].is_fixture):
        assignment = item.stash[ASSIGNMENT]
        by_factory[assignment.factory_identity].setdefault(assignment.ask.case, []).append(item)
    for histories in by_factory.values():
        for history in histories.values():
            ordered += sorted(history, key=_point_in_stream)
    return ordered


def _point_in_stream(item: pytest.Item) -> float:
    return item.stash[ASSIGNMENT].ask.question.after or float("inf")


def make_plans(questions: Sequence[pytest.Item], workers: int, concurrency: int) -> list[Plan]:
    """Each factory's histories are spread over all the lanes, so no lane waits for a slow one."""
    sizes = defaultdict[Hashable, Counter[Hashable]](Counter)
    for assignment in (item.stash[ASSIGNMENT] for item in questions):
        sizes[assignment.factory_identity][assignment.ask.case] += 1
    count = min(workers, concurrency, sum(map(len, sizes.values())))
    lanes = [
        Lane(f"memops{n}", concurrency // count + (n < concurrency % count)) for n in range(count)
    ]

    lane_of = {}
    for factory, histories in sizes.items():
        emptiest_first = sorted(lanes, key=lambda lane: lane.questions)
        for case, index in spread(histories, count).items():
            lane_of[factory, case] = emptiest_first[index]
            emptiest_first[index].questions += histories[case]

    plans: dict[Hashable, Plan] = {}
    for item in questions:
        assignment = item.stash[ASSIGNMENT]
        lane = lane_of[assignment.factory_identity, assignment.ask.case]
        plans.setdefault((assignment.factory_identity, lane), Plan(lane)).items.append(item)
    return list(plans.values())


def is_marked_to_skip(item: pytest.Item) -> bool:
    """A condition given as a string is left for pytest to evaluate."""
    conditions = (
        condition
        for mark in item.iter_markers("skipif")
        for condition in mark.args or [mark.kwargs.get("condition", True)]
    )
    certain = any(condition and not isinstance(condition, str) for condition in conditions)
    return certain or item.get_closest_marker("skip") is not None
