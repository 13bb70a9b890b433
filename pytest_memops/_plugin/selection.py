"""Once pytest has settled what runs: orders it, shares it out, and says what to expect."""

import gc
from collections import Counter, defaultdict
from collections.abc import Generator, Hashable, Sequence
from dataclasses import dataclass, field

import pytest

from pytest_memops._datasets.sampling import spread
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.manifest import Manifest, make_manifest
from pytest_memops._engine.suites import Suites
from pytest_memops._gates.decision import GatePlan
from pytest_memops._plugin import options, outcomes, standing
from pytest_memops._plugin.collection import Collection
from pytest_memops._plugin.items import ASSIGNMENT
from pytest_memops._plugin.runner import Runner
from pytest_memops._util.errors import InputError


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


class Selection:
    def __init__(
        self, configuration: RunConfig, suites: Suites, collection: Collection, runner: Runner
    ) -> None:
        self._configuration = configuration
        self._suites = suites
        self._collection = collection
        self._runner = runner
        self._is_announced = False
        self.manifest: Manifest | None = None

    # Not in modifyitems, where --lf and plugins that shuffle could still act after us.
    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not self._collection.is_complete:
            return
        session.items[:] = in_running_order(session.items)
        selected = [item for item in session.items if ASSIGNMENT in item.stash]
        try:
            self.manifest = self._checked_manifest(session, selected)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        plans = make_plans(
            [item for item in selected if not is_marked_to_skip(item)],
            self._configuration.workers,
            self._configuration.settings.concurrency,
        )
        self._runner.follow(plans)
        if plans:
            gc.freeze()  # the items last as long as the run, so the collector need not scan them
        if hasattr(session.config, "workerinput"):
            for plan in plans:
                for item in plan.items:
                    item.add_marker(pytest.mark.xdist_group(plan.lane.name))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if self.manifest and not self._is_announced and hasattr(item.config, "workerinput"):
            vars(report)[outcomes.MANIFEST] = self.manifest.model_dump_json()
            self._is_announced = True
        return report

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.manifest and not session.items and hasattr(session.config, "workeroutput"):
            session.config.workeroutput[outcomes.MANIFEST] = self.manifest.model_dump_json()

    def _checked_manifest(self, session: pytest.Session, selected: list[pytest.Item]) -> Manifest:
        policy = self._configuration.policy
        if selected:
            self._suites.check_errata()
        manifest = make_manifest(self._collection.questions, selected, self._suites, session.config)
        if selected:
            self._suites.check_answers()
            runs = manifest.as_runs(list(manifest.expected.values()))
            gate_plan = GatePlan(policy, runs, session.config.rootpath)
            self._check_left_out(session, gate_plan, len(selected))
        elif not policy.shard and (session.items or not session.testsfailed):
            self._check_nothing_is_owed(session)
        return manifest

    def _check_left_out(
        self, session: pytest.Session, gate_plan: GatePlan, selected: int
    ) -> None:
        if left_out := gate_plan.left_out():
            self._refuse_selection_in_file(session, selected, f"the {left_out[0]} gate")
        is_asked_for = any(map(self._configuration.sources.is_typed, ("baseline", "max-drop")))
        if is_asked_for and gate_plan.leaves_baseline_unused():
            raise InputError("the baseline gates none of the selected questions. Select more.")

    def _refuse_selection_in_file(self, session: pytest.Session, selected: int, gates: str) -> None:
        sources, collected = self._configuration.sources, len(self._collection.questions)
        if setting := standing.selection_in_file(
            session.config, sources, collected=collected, selected=selected
        ):
            raise standing.refusal(sources, setting, "select tests on the command line", gates)

    def _check_nothing_is_owed(self, session: pytest.Session) -> None:
        """No question is selected, and the passing of ordinary tests must not pass for a gate."""
        policy, is_typed = self._configuration.policy, self._configuration.sources.is_typed
        if is_typed("update-baseline"):
            raise InputError("the baseline cannot be updated: no memory question is selected.")
        if not policy.has_gates:
            return
        self._refuse_selection_in_file(session, 0, "the gates")
        uses_system = any("memory" in getattr(item, "fixturenames", ()) for item in session.items)
        is_asked_for = any(map(is_typed, options.GATE_OPTIONS))
        if is_asked_for or (is_typed("system") and session.items and not uses_system):
            raise InputError("gates are set, but no memory question is selected.")
        cache = getattr(session.config, "cache", None)
        failed = cache.get("cache/lastfailed", {}) if cache and is_rerun(session.config) else {}
        if any(nodeid.startswith(f"{outcomes.GATES}::") for nodeid in failed):
            raise InputError("a gate failed last time, and only a whole run can clear it.")


def is_rerun(config: pytest.Config) -> bool:
    """Whether pytest, and not the user, has chosen what runs."""
    return any(config.getoption(option, False) for option in ("lf", "stepwise"))
