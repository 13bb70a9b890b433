"""Once pytest has settled what runs: orders it, shares it out, and says what to expect."""

from collections import Counter, defaultdict
from collections.abc import Generator, Hashable, Sequence
from itertools import chain

import pytest

from pytest_memops._core.settings import GATES
from pytest_memops._datasets.sampling import spread
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.manifest import Manifest, NamedSystem, make_manifest
from pytest_memops._engine.scheduler import Ask, in_asking_order
from pytest_memops._gates.decision import GatePlan
from pytest_memops._gates.repeats import RepeatPlan
from pytest_memops._plugin import outcomes
from pytest_memops._plugin.collection import Collection
from pytest_memops._plugin.config import refuse_selection_in_file
from pytest_memops._plugin.items import ASSIGNMENT
from pytest_memops._plugin.runner import Batch, Runner, WorkerGroup
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import path_from


def in_running_order(items: Sequence[pytest.Item]) -> list[pytest.Item]:
    """Return the items with what is free or can be refused first: ordinary tests, then fixtures."""
    ordered = [item for item in items if ASSIGNMENT not in item.stash]
    questions = [item for item in items if ASSIGNMENT in item.stash]
    by_fixtures = defaultdict[Hashable, dict[Ask, list[pytest.Item]]](dict)
    for item in sorted(questions, key=lambda item: not item.stash[ASSIGNMENT].system.is_own):
        assignment = item.stash[ASSIGNMENT]
        by_fixtures[assignment.fixtures_identity].setdefault(assignment.ask, []).append(item)
    for group in by_fixtures.values():
        ordered += (item for ask in in_asking_order(group) for item in group[ask])
    return ordered


def make_batches(questions: Sequence[pytest.Item], workers: int, concurrency: int) -> list[Batch]:
    """Return the batches, with each system's histories spread so that no worker is left idle."""
    sizes = defaultdict[Hashable, Counter[Hashable]](Counter)
    for assignment in (item.stash[ASSIGNMENT] for item in questions):
        sizes[assignment.fixtures_identity][assignment.asked.case] += 1
    count = min(workers, concurrency, sum(map(len, sizes.values())))
    groups = [
        WorkerGroup(f"memops{n}", concurrency // count + (n < concurrency % count))
        for n in range(count)
    ]

    group_of = {}
    for fixtures, histories in sizes.items():
        emptiest_first = sorted(groups, key=lambda group: group.questions)
        for case, index in spread(histories, count).items():
            group_of[fixtures, case] = emptiest_first[index]
            emptiest_first[index].questions += histories[case]

    batches: dict[Hashable, Batch] = {}
    for item in questions:
        assignment = item.stash[ASSIGNMENT]
        group = group_of[assignment.fixtures_identity, assignment.asked.case]
        batches.setdefault((assignment.fixtures_identity, group), Batch(group)).items.append(item)
    return list(batches.values())


def is_marked_to_skip(item: pytest.Item) -> bool:
    """Return whether it is sure to be skipped. A condition in a string is left to pytest."""
    conditions = (
        condition
        for mark in item.iter_markers("skipif")
        for condition in mark.args or [mark.kwargs.get("condition", True)]
    )
    certain = any(condition and not isinstance(condition, str) for condition in conditions)
    return certain or item.get_closest_marker("skip") is not None


class ItemManifest(Manifest):
    marked_to_skip: frozenset[str] = frozenset()


class Selection:
    """Orders the selected questions, gives them to the runner, and makes the manifest."""

    def __init__(self, run: RunConfig, collection: Collection, runner: Runner) -> None:
        self._run = run
        self._collection = collection
        self._runner = runner
        self._is_announced = False
        self.manifest: ItemManifest | None = None

    # Not in modifyitems, where --lf and plugins that shuffle could still act after us.
    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not self._collection.is_complete:
            return
        session.items[:] = in_running_order(session.items)
        selected = [item for item in session.items if ASSIGNMENT in item.stash]
        repeats = RepeatPlan()
        try:
            manifest = self._manifest_of(session.config, selected)
            if selected:
                gates = manifest.gates(self._run)
                self._check_left_out(session.config, gates, len(selected))
                repeats = gates.repeats()
            elif not self._run.policy.shard and (session.items or not session.testsfailed):
                self._check_empty_selection(session)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        self.manifest = manifest
        running = [item for item in selected if item.nodeid not in manifest.marked_to_skip]
        batches = make_batches(running, self._run.workers, self._run.settings.concurrency)
        self._runner.follow(batches, self._collection.suites, manifest, repeats)
        if hasattr(session.config, "workerinput"):
            for batch in batches:
                for item in batch.items:
                    item.add_marker(pytest.mark.xdist_group(batch.group.name))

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

    def _manifest_of(self, config: pytest.Config, selected: list[pytest.Item]) -> ItemManifest:
        systems = [*dict.fromkeys(i.stash[ASSIGNMENT].system for i in self._collection.questions)]
        # An empty shard, or --lf, can leave a system with no item at all.
        itemless = set(self._run.systems) - {system.name for system in systems}
        systems += [NamedSystem(name, name, is_own=False) for name in sorted(itemless)]
        assignments = {item.nodeid: item.stash[ASSIGNMENT] for item in selected}
        questions = {nodeid: (each.system, each.ask) for nodeid, each in assignments.items()}
        manifest = make_manifest(self._run, self._collection.suites, systems, questions)
        for run in chain(manifest.runs, *manifest.without_search.values()):
            run.rerun += _own_options_of_pytest(config)
        marked = {item.nodeid for item in selected if is_marked_to_skip(item)}
        return ItemManifest(**dict(manifest), marked_to_skip=frozenset(marked))

    def _check_left_out(self, config: pytest.Config, gates: GatePlan, selected: int) -> None:
        collected = len(self._collection.questions)
        if left_out := gates.left_out():
            what = f"the {left_out[0]} gate"
            refuse_selection_in_file(config, what, collected=collected, selected=selected)
        is_asked_for = any(map(self._run.sources.is_typed, ("baseline", "max-drop")))
        if is_asked_for and gates.leaves_baseline_unused():
            raise InputError("the baseline gates none of the selected questions. Select more.")

    def _check_empty_selection(self, session: pytest.Session) -> None:
        """With no question selected, refuse to let ordinary tests pass for the gates."""
        policy, is_typed = self._run.policy, self._run.sources.is_typed
        if is_typed("update-baseline"):
            raise InputError("the baseline cannot be updated: no memory question is selected.")
        if not policy.has_gates:
            return
        collected = len(self._collection.questions)
        refuse_selection_in_file(session.config, "the gates", collected=collected, selected=0)
        uses_system = any("memory" in getattr(item, "fixturenames", ()) for item in session.items)
        is_asked_for = any(is_typed(option.name) for option in GATES)
        if is_asked_for or (is_typed("system") and session.items and not uses_system):
            raise InputError("gates are set, but no memory question is selected.")
        cache = getattr(session.config, "cache", None)
        failed = cache.get("cache/lastfailed", {}) if cache and is_rerun(session.config) else {}
        if any(nodeid.startswith(f"{outcomes.GATES}::") for nodeid in failed):
            raise InputError("a gate failed last time, and only a whole run can clear it.")


def _own_options_of_pytest(config: pytest.Config) -> list[str]:
    """Return those of pytest's own options that a rerun needs."""
    options = []
    if config.getoption("inifilename") and config.inipath:
        options.append(f"--config-file={path_from(config.rootpath, config.inipath)}")
    if config.getoption("inifilename") or config.getoption("rootdir"):
        options.append("--rootdir=.")
    return options + [f"-p{plugin}" for plugin in config.getoption("plugins")]


def is_rerun(config: pytest.Config) -> bool:
    """Return whether pytest, and not the user, has chosen what runs."""
    return any(config.getoption(option, False) for option in ("lf", "stepwise"))
