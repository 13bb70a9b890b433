"""Asks many questions at once, and gives their results one at a time, in order."""

import asyncio
import math
import traceback
from collections.abc import Coroutine, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from pytest_memops._core.model import Case, SuiteQuestion
from pytest_memops._core.results import Answer, Call, Result, Step, Unscored
from pytest_memops._core.settings import ContextSize
from pytest_memops._engine.config import ANSWERS
from pytest_memops._engine.replay import Replay
from pytest_memops._gates.repeats import RepeatPlan
from pytest_memops._scoring.foreign import RunHistories
from pytest_memops._scoring.readers import read_answer
from pytest_memops._scoring.scorer import Observation, Scorer
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.text import encodable, one_line, printable

# A window no wider than the concurrency idles behind every slow call.
_LOOK_AHEAD = 4
_GRACE_SECONDS = 5


class Ask(NamedTuple):
    """One question, at one size of context."""

    asked: SuiteQuestion
    size: ContextSize


@dataclass(slots=True)
class _Flag:
    """An `asyncio.Event` that takes its kilobyte only while it is waited for."""

    _is_set: bool = False
    _event: asyncio.Event | None = None

    def set(self) -> None:
        if self._event:
            self._event.set()
        self._is_set, self._event = True, None

    async def wait(self) -> None:
        if not self._is_set:
            self._event = self._event or asyncio.Event()
            await self._event.wait()


@dataclass(eq=False, slots=True)
class _Job:
    asked: SuiteQuestion
    size: ContextSize
    steps: list[Step] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    in_window: _Flag = field(default_factory=_Flag)
    done: _Flag = field(default_factory=_Flag)
    #: Where its history may be repeated, what is set once that is over.
    repeated: asyncio.Event | None = None


@dataclass(frozen=True, kw_only=True)
class _Attempts(Step):
    """Whether a question was right each time that it was asked, and any leak on the way."""

    attempts: list[bool]
    foreign: list[str]


def in_asking_order(asks: Iterable[Ask]) -> list[Ask]:
    """Return them grouped by history, and within each in the order that they come up.

    Ties keep the order of the file, however tests are shuffled: an agent remembers being asked.
    """
    by_history: dict[Case, list[Ask]] = {}
    for ask in asks:
        by_history.setdefault(ask.asked.case, []).append(ask)
    ordered = []
    for case, own in by_history.items():
        places = {q.id: (q.after or math.inf, n) for n, q in enumerate(case.questions)}
        ordered += sorted(own, key=lambda ask: (places[ask.asked.question.id], ask.size))
    return ordered


class Scheduler:
    """Works ahead on questions, which are `in_asking_order`, while one result is awaited.

    With `on_demand`, a history's whole work on the system is done while its first result is
    awaited, and none at any other time. Readers and judges still work ahead.

    A history is replayed, into a new instance, as often as the settings or `repeats` ask for. Its
    results are those of the first time, and come out after the last.
    """

    def __init__(
        self,
        source: SystemSpec | Mapping[str, Answer],
        asks: Sequence[Ask],
        scorer: Scorer,
        *,
        on_demand: bool = False,
        repeats: RepeatPlan | None = None,
        others: RunHistories | None = None,
    ) -> None:
        self._source = source
        self._scorer = scorer
        self._on_demand = on_demand
        self._repeats = repeats or RepeatPlan()
        self._others = others
        self._concurrency = scorer.settings.concurrency
        self._jobs = [_Job(*ask) for ask in asks]
        self._position = {ask: index for index, ask in enumerate(asks)}
        self._by_history = {
            case: list(jobs) for case, jobs in groupby(self._jobs, key=lambda job: job.asked.case)
        }
        self._window_end = 0
        self._room_for_history = asyncio.Semaphore(self._concurrency)
        self._replays: set[Replay] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._histories: set[asyncio.Task[None]] = set()
        self._is_closing = False
        self._halt: str | None = None
        #: Why no further result can be had, once a result that was asked for shows it.
        self.halted: str | None = None

    async def result(self, ask: Ask) -> Result:
        """Return the question's result, which can be had once. A cancelled wait loses nothing."""
        asked = ask.asked
        if self._on_demand:
            if asked.case in self._by_history:
                await self._start_history(self._by_history[asked.case])
                del self._by_history[asked.case]
        elif self._window_end == 0:
            _spawn(self._start_all(), self._tasks)
        position = self._position[ask]
        end = max(self._window_end, position + _LOOK_AHEAD * self._concurrency)
        for job in self._jobs[self._window_end : end]:
            job.in_window.set()
        self._window_end = end

        job = self._jobs[position]
        await job.done.wait()
        if job.repeated:
            await job.repeated.wait()
        if self._on_demand and self._histories:
            await asyncio.wait(self._histories)
        result = self._result_of(job)
        if result.missing and self._halt:
            await self._scorer.finish_calls_in_flight()
            self.halted = self._halt
        job.steps, job.calls = [], []
        return result

    def ingestion(self) -> tuple[int, int]:
        """Return the sessions added and the sessions in all, over the histories that are open."""
        return (
            sum(replay.sessions_added for replay in self._replays),
            sum(replay.sessions for replay in self._replays),
        )

    async def close(self) -> None:
        """Abandon what was started ahead. A system gets a moment to end its call and close."""
        self._is_closing = True
        for replay in self._replays:
            replay.abandon()
        for job in self._jobs:
            job.in_window.set()
        for task in self._tasks:
            task.cancel()
        if self._histories:
            await asyncio.wait(self._histories, timeout=_GRACE_SECONDS)
        for task in self._histories:
            task.cancel()
        await asyncio.gather(*self._tasks, *self._histories, return_exceptions=True)
        await self._scorer.close()

    def _label(self, job: _Job) -> str:
        source = self._source
        return job.size.label(source.name if isinstance(source, SystemSpec) else ANSWERS)

    def _result_of(self, job: _Job) -> Result:
        return Result.of(self._label(job), job.asked, job.steps, job.calls)

    async def _start_all(self) -> None:
        if not isinstance(self._source, SystemSpec):
            for job in self._jobs:
                await job.in_window.wait()
                _spawn(self._score_given(job, self._source.get(job.asked.question.id)), self._tasks)
            return
        for jobs in self._by_history.values():
            if self._source.capabilities.only_computes:  # going further would only hold memory
                await jobs[0].in_window.wait()
            await self._start_history(jobs)
            await asyncio.sleep(0)  # the calls of earlier questions go out meanwhile

    async def _start_history(self, jobs: list[_Job]) -> None:
        assert isinstance(self._source, SystemSpec)
        await self._room_for_history.acquire()
        _spawn(self._run_history(self._source, jobs), self._histories)

    async def _run_history(self, spec: SystemSpec, jobs: list[_Job]) -> None:
        repeated = asyncio.Event()
        try:
            if not self._may_repeat(spec, jobs):
                await self._attempt(spec, jobs, self._scorer)
                return
            for job in jobs:
                job.repeated = repeated
            await self._run_repeatedly(spec, jobs)
        finally:
            repeated.set()
            self._room_for_history.release()

    def _may_repeat(self, spec: SystemSpec, jobs: list[_Job]) -> bool:
        if (times := self._scorer.settings.repeats) is not None:
            return times > 1
        runs = {(self._label(job), job.asked.suite) for job in jobs}
        return not spec.capabilities.only_computes and self._repeats.covers(runs)

    async def _run_repeatedly(self, spec: SystemSpec, jobs: list[_Job]) -> None:
        times = self._scorer.settings.repeats
        # No result comes out until all are in, so all must enter the window together.
        for job in jobs:
            job.in_window = jobs[0].in_window
        attempts = [await self._results_of_attempt(spec, jobs, self._scorer)]
        afresh = copy(self._scorer)  # so that no kept store stands in for ingesting
        afresh.settings = replace(afresh.settings, use_cache=False)
        while not self._is_closing and self._repeats.needs_another(attempts, times):
            again = [_Job(job.asked, job.size, in_window=job.in_window) for job in jobs]
            attempts.append(await self._results_of_attempt(spec, again, afresh))
            for job, repeat in zip(jobs, again, strict=True):
                job.calls += repeat.calls
        if len(attempts) > 1 and not self._is_closing:
            for job, results in zip(jobs, zip(*attempts, strict=True), strict=True):
                job.steps += _steps_of_repeats(results, were_asked_for=times is not None)

    async def _results_of_attempt(
        self, spec: SystemSpec, jobs: list[_Job], scorer: Scorer
    ) -> list[Result]:
        await self._attempt(spec, jobs, scorer)
        if not self._is_closing:
            await asyncio.wait([_spawn(_all_done(jobs), self._tasks)])  # which closing cancels
        return [*map(self._result_of, jobs)]

    async def _attempt(self, spec: SystemSpec, jobs: list[_Job], scorer: Scorer) -> None:
        try:
            load = jobs[0].asked.case.load
            assert load is not None
            questions = [job.asked.question for job in jobs]
            sizes = list(dict.fromkeys(job.size for job in jobs))
            replay = Replay(load(), questions, sizes, spec, scorer, self._others)
        except Exception as error:  # noqa: BLE001 - its questions must end, not wait for ever
            for job in jobs:
                job.steps.append(Unscored(reason=f"the history cannot be read: {error}"))
                job.done.set()
        else:
            await self._replay(replay, jobs)

    async def _replay(self, replay: Replay, jobs: list[_Job]) -> None:
        self._replays.add(replay)
        try:
            for job in jobs:
                seen = None if self._is_closing else await self._ask(replay, job)
                if job is jobs[-1]:  # before the last result is out, or the run could end first
                    await _close(replay, job)
                if self._is_closing:
                    break
                job.steps.append(replay.take_model_use(job.calls))
                if seen and self._is_sound(replay, job):
                    _spawn(self._score(job, seen), self._tasks)
                else:
                    job.done.set()
                await asyncio.sleep(0)  # a system with no thread would hold up others, and Ctrl-C
        finally:
            self._replays.discard(replay)
            with suppress(QuestionError):
                await replay.close()

    async def _ask(self, replay: Replay, job: _Job) -> Observation | None:
        question = job.asked.question
        with self._errors_recorded(job):
            if self._halt:
                raise RunHalted(self._halt)
            if reason := await replay.reason_to_skip(question):
                job.steps.append(Unscored(outcome="skipped", reason=reason))
                return None
            await replay.catch_up(question, job.calls)
            if not self._on_demand:
                await job.in_window.wait()
            if not self._is_closing:
                seen, retrieval = await replay.ask(question, job.size, job.calls)
                job.steps.append(retrieval)
                return seen
        return None

    def _is_sound(self, replay: Replay, job: _Job) -> bool:
        with self._errors_recorded(job):
            replay.check_background()
            return True
        return False

    async def _score(self, job: _Job, seen: Observation) -> None:
        await job.in_window.wait()
        with self._errors_recorded(job):
            async for step in self._scorer.score(job.asked.question, seen, job.calls):
                job.steps.append(step)
        job.done.set()

    async def _score_given(self, job: _Job, answer: Answer | None) -> None:
        question = job.asked.question
        with self._errors_recorded(job):
            if answer is None:
                reason = "the answers file has no line for it."
                job.steps.append(Unscored(reason=reason, missing=True))
            else:
                if answer.predicted_operations is None and answer.provenance is None:
                    answer = read_answer(question, answer.text)
                async for step in self._scorer.score_answer(question, answer, job.calls):
                    job.steps.append(step)
        job.done.set()

    @contextmanager
    def _errors_recorded(self, job: _Job) -> Iterator[None]:
        try:
            yield
        except RunHalted as halt:
            self._halt = self._halt or str(halt)
            job.steps.append(Unscored(reason=str(halt), missing=True))
        except QuestionError as error:
            job.steps.append(Unscored(reason=str(error), traceback=_traceback(error.__cause__)))
        except Exception as error:  # noqa: BLE001 - even a fault of ours must not hang the run
            job.steps.append(Unscored(reason=f"unexpected {type(error).__name__}: {error}"))


def _spawn(
    work: Coroutine[None, None, None], running: set[asyncio.Task[None]]
) -> asyncio.Task[None]:
    task = asyncio.create_task(work)
    running.add(task)
    task.add_done_callback(running.discard)
    return task


async def _all_done(jobs: Sequence[_Job]) -> None:
    for job in jobs:
        await job.done.wait()


def _steps_of_repeats(results: Sequence[Result], *, were_asked_for: bool) -> Iterator[Step]:
    """Yield what a question's later attempts add to its first."""
    if not results[0].scored:
        return
    failed = next((result for result in results if result.outcome == "error"), None)
    if failed and were_asked_for:
        reason = f"when it was asked again, {failed.reason}"
        yield Unscored(reason=reason, missing=failed.missing, traceback=failed.traceback)
        return
    if failed:
        yield Step(notes=[f"A repeat, to measure noise, failed: {one_line(failed.reason)}"])
    if len(scored := [result for result in results if result.scored]) > 1:
        yield _Attempts(
            attempts=[result.outcome == "correct" for result in scored],
            foreign=next((result.foreign for result in scored if result.foreign), []),
        )


async def _close(replay: Replay, job: _Job) -> None:
    try:
        await replay.close()
    except QuestionError as error:
        job.steps.append(Step(notes=[f"After its last question, {error}"]))


def _traceback(error: BaseException | None) -> str | None:
    if error is None:
        return None
    lines = "".join(traceback.format_exception(error)).splitlines()
    return encodable("\n".join(map(printable, lines)))
