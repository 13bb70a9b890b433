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
    """Ordinary tests keep their order. Questions gather by factory, history and point in time."""
    by_factory = defaultdict[Hashable, dict[Hashable, list[pytest.Item]]](dict)
    slots: list[pytest.Item | dict[Hashable, list[pytest.Item]]] = []
    for item in items:
        if (assignment := item.stash.get(ASSIGNMENT, None)) is None:
            slots.append(item)
            continue
        histories = by_factory[assignment.factory_identity]
        slots += [] if histories else [histories]
        histories.setdefault(assignment.ask.case, []).append(item)
    ordered = []
    for slot in slots:
        for group in slot.values() if isinstance(slot, dict) else ():
            ordered += sorted(group, key=_point_in_stream)
        ordered += [] if isinstance(slot, dict) else [slot]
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
