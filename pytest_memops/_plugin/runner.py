"""The body of every question's test: it awaits a result that the scheduler has begun early."""

import asyncio
import sys
from collections.abc import Generator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass, replace

import pytest

from pytest_memops._core.results import Result
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.scheduler import Scheduler
from pytest_memops._engine.suites import Suites
from pytest_memops._plugin import outcomes
from pytest_memops._plugin.items import ASSIGNMENT, spec_of
from pytest_memops._plugin.selection import Lane, Plan
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.background import ThreadWatch, install_thread_hook
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._util.errors import InputError

_PROGRESS_SECONDS = 5
_RESULT = pytest.StashKey[Result]()


@dataclass
class _UnderWay:
    plan: Plan
    scheduler: Scheduler
    scorer: Scorer


class Runner:
    def __init__(self, configuration: RunConfig, suites: Suites) -> None:
        self._configuration = configuration
        self._suites = suites
        self._plan_of: dict[pytest.Item, Plan] = {}
        self._scorers: dict[Lane, Scorer] = {}
        self._under_way: _UnderWay | None = None
        self._threads: ThreadWatch | None = None
        self._halt: str | None = None
        self._refusal: InputError | None = None

    def follow(self, plans: Sequence[Plan]) -> None:
        self._plan_of = {item: plan for plan in plans for item in plan.items}

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_setup(self, item: pytest.Item) -> Generator[None]:
        """Begin to watch before the system's fixture runs, which may start its threads."""
        if item in self._plan_of:
            self._threads = self._threads or ThreadWatch()
            install_thread_hook()
        return (yield)

    async def ask(self, request: pytest.FixtureRequest) -> None:
        item = request.node
        install_thread_hook()
        if _RESULT in item.stash:  # run again by a plugin: a verdict is not redrawn until it passes
            return
        plan = self._plan_of[item]
        if self._under_way is None or self._under_way.plan is not plan:
            await self._end_plan()
            self._under_way = self._begin(plan, request)
        scheduler, scorer = self._under_way.scheduler, self._under_way.scorer
        ask = item.stash[ASSIGNMENT].ask
        while (result := await scheduler.result(ask, _PROGRESS_SECONDS)) is None:
            _show_progress(request.config, *scheduler.ingestion())
        item.stash[_RESULT] = result
        if result.missing and scheduler.halted:
            self._halt = request.session.shouldfail = scheduler.halted
            await scorer.finish_calls_in_flight()
        if item is plan.items[-1] or self._halt:
            await self._end_plan()

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if call.when == "call" and call.excinfo is None and _RESULT in item.stash:
            strict = self._configuration.sources.is_set("strict")
            outcomes.show_result(report, item.stash[_RESULT], strict=strict)
            vars(report)[outcomes.HALT] = self._halt
        return report

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_protocol(self) -> Generator[None, object, object]:
        handled = yield
        if self._refusal:
            raise pytest.UsageError(str(self._refusal))
        return handled

    def _begin(self, plan: Plan, request: pytest.FixtureRequest) -> _UnderWay:
        item = request.node
        assignment = item.stash[ASSIGNMENT]
        try:
            is_file = self._configuration.answers
            source = self._suites.answers if is_file else spec_of(request, self._configuration)
        except InputError as error:
            self._refusal = error
            pytest.skip("the system cannot be used")
        on_demand = False
        if isinstance(source, SystemSpec):
            source = replace(source, threads=self._threads or source.threads)
            on_demand = assignment.has_own_fixture and not source.is_threadless
        if plan.lane not in self._scorers:
            self._scorers[plan.lane] = self._configuration.scorer(plan.lane.concurrency)
            taken_on = sum(lane.questions for lane in self._scorers)
            self._configuration.cap.share = taken_on / len(self._plan_of)
        scorer = self._scorers[plan.lane]
        # A worker that replaces a crashed one starts in the middle of a plan.
        asks = [each.stash[ASSIGNMENT].ask for each in plan.items[plan.items.index(item) :]]

        # For -x and Ctrl-C. Finalizers run last in, first out, so this precedes the factory's.
        loop = asyncio.get_running_loop()
        is_one_module = all(each.parent is item.parent for each in plan.items)
        owner = item.parent if is_one_module else item.session
        owner.addfinalizer(lambda: loop.run_until_complete(self._end_plan(only=plan)))
        return _UnderWay(plan, Scheduler(source, asks, scorer, on_demand=on_demand), scorer)

    async def _end_plan(self, only: Plan | None = None) -> None:
        under_way = self._under_way
        if under_way and only in (None, under_way.plan):
            self._under_way = self._threads = None
            await under_way.scheduler.close()
            await under_way.scorer.close()


def _show_progress(config: pytest.Config, added: int, sessions: int) -> None:
    if added == sessions:
        return
    # Through stderr, which is the one stream that an xdist worker shares with the terminal.
    capture = config.pluginmanager.getplugin("capturemanager")
    with capture.global_and_fixture_disabled() if capture else nullcontext():
        print(
            f"\nmemops: ingesting, {added:,} of {sessions:,} open sessions added", file=sys.stderr
        )
