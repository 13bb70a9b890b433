"""The body of every question's test: it awaits a result that the scheduler has begun early."""

import asyncio
import gc
import os
import sys
from collections.abc import Generator, Mapping, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, replace
from importlib import import_module

import pytest

from pytest_memops._core.results import Answer
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.manifest import Manifest
from pytest_memops._engine.scheduler import Scheduler
from pytest_memops._engine.suites import Suites
from pytest_memops._gates.repeats import RepeatPlan
from pytest_memops._plugin import outcomes
from pytest_memops._plugin.items import ASSIGNMENT, scorer_of, spec_of
from pytest_memops._report.spool import ResultSpool, SpooledResult
from pytest_memops._scoring.foreign import RunHistories
from pytest_memops._systems.background import ThreadWatch, install_thread_hook
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._util.errors import InputError

_PROGRESS_SECONDS = 5
#: More than most histories are made of, so that one is freed before the collector ever scans it.
_YOUNG_OBJECTS = 20_000
_RESULT = pytest.StashKey[SpooledResult]()


@dataclass(eq=False)
class WorkerGroup:
    """One `xdist_group`: a share of the histories, of the concurrency and of the cap."""

    name: str
    concurrency: int
    questions: int = 0


@dataclass(eq=False)
class Batch:
    """Items that run back to back on the same fixtures, so that later ones can be started early."""

    group: WorkerGroup
    items: list[pytest.Item] = field(default_factory=list)


class Runner:
    """Has a scheduler work on each batch, and gives each item its result."""

    def __init__(self, run: RunConfig) -> None:
        self._run = run
        self._answers: Mapping[str, Answer] = {}
        self._manifest = Manifest(runs=[], expected={})
        self._repeats = RepeatPlan()
        self._others: RunHistories | None = None
        self._batch_of: dict[pytest.Item, Batch] = {}
        self._groups: set[WorkerGroup] = set()
        self._schedulers: dict[Batch, Scheduler] = {}
        self._threads: ThreadWatch | None = None
        self._spool = ResultSpool()
        self._gc_thresholds = gc.get_threshold()
        self._halt: str | None = None
        self._refusal: InputError | None = None

    def follow(
        self, batches: Sequence[Batch], suites: Suites, manifest: Manifest, repeats: RepeatPlan
    ) -> None:
        self._manifest, self._repeats = manifest, repeats
        self._batch_of = {item: batch for batch in batches for item in batch.items}
        self._others = RunHistories(item.stash[ASSIGNMENT].asked.case for item in self._batch_of)
        if batches:
            self._answers = suites.answers

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None]:
        """Begin to watch before the system's fixture runs, which may start its threads."""
        if item in self._batch_of:
            self._threads = self._threads or ThreadWatch()
            install_thread_hook()
        return (yield)

    async def ask(self, request: pytest.FixtureRequest) -> None:
        item = request.node
        install_thread_hook()
        if _RESULT in item.stash:  # run again by a plugin: a verdict is not redrawn until it passes
            return
        batch = self._batch_of[item]
        if batch not in self._schedulers:
            await self._end(*self._schedulers)
            self._schedulers[batch] = self._begin(batch, request)
        scheduler = self._schedulers[batch]
        while _RESULT not in item.stash:
            try:
                async with asyncio.timeout(_PROGRESS_SECONDS):
                    result = await scheduler.result(item.stash[ASSIGNMENT].ask)
                    item.stash[_RESULT] = self._spool.put(result)
            except TimeoutError:
                _show_progress(request.config, *scheduler.ingestion())
        if scheduler.halted:
            self._halt = request.session.shouldfail = scheduler.halted
        if item is batch.items[-1] or self._halt:
            await self._end(batch)

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if call.when == "call" and call.excinfo is None and _RESULT in item.stash:
            strict = self._run.sources.is_set("strict")
            outcomes.show_result(report, item.stash[_RESULT].whole(), strict=strict)
            vars(report)[outcomes.HALT] = self._halt
        return report

    @pytest.hookimpl(trylast=True)
    def pytest_runtest_teardown(self, item: pytest.Item) -> None:
        """Put back the variable that pytest has just deleted, while systems work ahead.

        A thread that is going through `os.environ` would raise on finding it gone.
        """
        if self._schedulers:
            os.environ["PYTEST_CURRENT_TEST"] = f"{item.nodeid} (teardown)".replace("\0", "")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, object, object]:
        handled = yield
        if self._refusal:
            raise pytest.UsageError(str(self._refusal))
        return handled

    def pytest_sessionfinish(self) -> None:
        if self._groups:
            gc.set_threshold(*self._gc_thresholds)

    def _begin(self, batch: Batch, request: pytest.FixtureRequest) -> Scheduler:
        item = request.node
        if not self._groups:
            _freeze_heap(needs_client=bool(self._run.settings.models))
            if 0 < self._gc_thresholds[0] < _YOUNG_OBJECTS:
                gc.set_threshold(_YOUNG_OBJECTS)
        self._groups.add(batch.group)
        self._run.cap.share = sum(group.questions for group in self._groups) / len(self._batch_of)
        try:
            source = self._answers if self._run.answers else spec_of(request)
            if isinstance(source, SystemSpec):
                self._manifest.check_system(source)
            scorer = scorer_of(request, batch.group.concurrency)
        except InputError as error:
            self._refusal = error
            pytest.skip("a fixture cannot be used")
        on_demand = False
        if isinstance(source, SystemSpec):
            source = replace(source, threads=self._threads or source.threads)
            has_own_fixture = item.stash[ASSIGNMENT].has_own_fixture
            on_demand = has_own_fixture and not source.capabilities.only_computes

        # For -x and Ctrl-C. Finalizers run last in, first out, so this precedes the factory's.
        loop = asyncio.get_running_loop()
        is_one_module = all(each.parent is item.parent for each in batch.items)
        owner = item.parent if is_one_module else item.session
        owner.addfinalizer(lambda: loop.run_until_complete(self._end(batch)))
        # A worker that replaces a crashed one starts in the middle of a batch.
        rest = [each.stash[ASSIGNMENT].ask for each in batch.items[batch.items.index(item) :]]
        return Scheduler(
            source, rest, scorer, on_demand=on_demand, repeats=self._repeats, others=self._others
        )

    async def _end(self, *batches: Batch) -> None:
        for batch in batches:
            if scheduler := self._schedulers.pop(batch, None):
                self._threads = None
                await scheduler.close()


def _freeze_heap(*, needs_client: bool) -> None:
    """Keep the collector off the modules and items, which last as long as the run.

    Scanning them while replies wait costs `make bench ARGS=calls` about 5% of its time.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        if needs_client:
            import_module("pytest_memops._llm.client")
    finally:
        gc.freeze()
        if was_enabled:
            gc.enable()


def _show_progress(config: pytest.Config, added: int, sessions: int) -> None:
    if added == sessions:
        return
    # Through stderr, which is the one stream that an xdist worker shares with the terminal.
    capture = config.pluginmanager.getplugin("capturemanager")
    with capture.global_and_fixture_disabled() if capture else nullcontext():
        progress = f"{added:,} of {sessions:,} open sessions added"
        print(f"\nmemops: ingesting, {progress}", file=sys.stderr)
