"""Works on the next questions while pytest, which runs one item at a time, waits for this one."""

import asyncio
import traceback
from collections.abc import Coroutine, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby

from pytest_memops._core.model import SuiteQuestion
from pytest_memops._core.results import Answer, Result
from pytest_memops._engine.replay import Observation, Replay
from pytest_memops._engine.scoring import score
from pytest_memops._scoring.readers import read_answer
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.text import encodable, printable

ANSWERS = "answers"

# A window no wider than the concurrency idles behind every slow call.
_LOOK_AHEAD = 4
_GRACE_SECONDS = 5


class _Job:
    def __init__(self, system: str, ask: SuiteQuestion) -> None:
        self.ask = ask
        self.result = Result.pending(system, ask)
        self.in_window = asyncio.Event()
        self.done = asyncio.Event()


class Scheduler:
    """The asks must be grouped by history, and within it be in the order that they are put.

    With `on_demand`, a history's whole work on the system is done while the first result of it is
    awaited, and none at any other time. Readers and judges still work ahead.
    """

    def __init__(
        self,
        source: SystemSpec | Mapping[str, Answer],
        asks: Sequence[SuiteQuestion],
        scorer: Scorer,
        *,
        on_demand: bool = False,
    ) -> None:
        name = source.name if isinstance(source, SystemSpec) else ANSWERS
        self._source = source
        self._scorer = scorer
        self._settings = scorer.settings
        self._jobs = [_Job(name, ask) for ask in asks]
        self._position = {ask: index for index, ask in enumerate(asks)}
        self._by_history = {
            case: list(jobs) for case, jobs in groupby(self._jobs, key=lambda job: job.ask.case)
        }
        self._on_demand = on_demand
        self._window_end = 0
        self._room_for_history = asyncio.Semaphore(self._settings.concurrency)
        self._interviews: set[Replay] = set()
        self._tasks: set[asyncio.Task[None]] = set()
        self._histories: set[asyncio.Task[None]] = set()
        self._is_closing = False
        self.halted: str | None = None

    async def result(self, ask: SuiteQuestion, patience: float | None = None) -> Result | None:
        """The question's result, or None if it takes longer than `patience`."""
        if self._on_demand:
            if jobs := self._by_history.pop(ask.case, None):
                await self._start_history(jobs)
        elif self._window_end == 0:
            _spawn(self._start_all(), self._tasks)
        position = self._position[ask]
        end = max(self._window_end, position + _LOOK_AHEAD * self._settings.concurrency)
        for job in self._jobs[self._window_end : end]:
            job.in_window.set()
        self._window_end = end
        job = self._jobs[position]
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                await job.done.wait()
                if self._on_demand and self._histories:
                    await asyncio.wait(self._histories)
                return job.result
        return None

    def ingestion(self) -> tuple[int, int]:
        """Sessions added and sessions in all, over the histories that are open."""
        return (
            sum(interview.sessions_added for interview in self._interviews),
            sum(interview.sessions for interview in self._interviews),
        )

    async def close(self) -> None:
        """Abandons what was started ahead. A system gets a moment to end its call and close."""
        self._is_closing = True
        for interview in self._interviews:
            interview.abandon()
        for job in self._jobs:
            job.in_window.set()
        for task in self._tasks:
            task.cancel()
        if self._histories:
            await asyncio.wait(self._histories, timeout=_GRACE_SECONDS)
        for task in self._histories:
            task.cancel()
        await asyncio.gather(*self._tasks, *self._histories, return_exceptions=True)

    async def _start_all(self) -> None:
        if not isinstance(self._source, SystemSpec):
            for job in self._jobs:
                await job.in_window.wait()
                _spawn(self._grade_given(job, self._source.get(job.ask.question.id)), self._tasks)
            return
        for jobs in self._by_history.values():
            if self._source.is_threadless:  # ingesting further ahead would only hold memory
                await jobs[0].in_window.wait()
            await self._start_history(jobs)
            await asyncio.sleep(0)  # the calls of earlier questions go out meanwhile

    async def _start_history(self, jobs: list[_Job]) -> None:
        assert isinstance(self._source, SystemSpec)
        await self._room_for_history.acquire()
        _spawn(self._run_history(self._source, jobs), self._histories)

    async def _run_history(self, spec: SystemSpec, jobs: list[_Job]) -> None:
        try:
            load = jobs[0].ask.case.load
            assert load is not None
            interview = Replay(load(), [job.ask.question for job in jobs], spec, self._scorer)
        except Exception as error:  # noqa: BLE001 - its questions must end, not wait for ever
            for job in jobs:
                job.result.settle("error", f"the history cannot be read: {error}")
                job.done.set()
        else:
            if not self._is_closing:
                await self._interview(interview, jobs)
        finally:
            self._room_for_history.release()

    async def _interview(self, interview: Replay, jobs: list[_Job]) -> None:
        self._interviews.add(interview)
        try:
            for job in jobs:
                observation = await self._put(interview, job)
                if job is jobs[-1]:
                    # Before the last result is out, or pytest could end the run first.
                    await _close(interview, job.result)
                if self._is_closing:
                    break
                _spawn(self._conclude(job, self._vetted(interview, job, observation)), self._tasks)
                await asyncio.sleep(0)  # a threadless system would hold up the others, and Ctrl-C
        finally:
            self._interviews.discard(interview)
            with suppress(QuestionError):
                await interview.close()

    async def _put(self, interview: Replay, job: _Job) -> Observation | None:
        question = job.ask.question
        with self._errors_recorded_in(job.result):
            if reason := interview.stream.reason_to_skip(question):
                job.result.settle("skipped", reason)
                return None
            if self.halted:
                raise RunHalted(self.halted)
            await interview.catch_up(question, job.result.calls)
            if not self._on_demand:
                await job.in_window.wait()
            if not self._is_closing:
                return await interview.put(question, job.result)
        return None

    def _vetted(self, interview: Replay, job: _Job, seen: Observation | None) -> Observation | None:
        """What was seen, unless one of the system's own calls has failed meanwhile."""
        with self._errors_recorded_in(job.result) if seen else suppress(QuestionError):
            interview.account(job.result)
            return seen
        return None

    async def _conclude(self, job: _Job, observation: Observation | None) -> None:
        if observation:
            await job.in_window.wait()
            with self._errors_recorded_in(job.result):
                await score(self._scorer, job.ask.question, observation, job.result)
        self._finish(job)

    async def _grade_given(self, job: _Job, answer: Answer | None) -> None:
        with self._errors_recorded_in(job.result):
            if answer is None:
                job.result.missing = True
                raise QuestionError("the answers file has no line for it.")
            if answer.predicted_operations is None and answer.provenance is None:
                answer = read_answer(job.ask.question, answer.text)
            await self._scorer.grade(job.ask.question, answer, job.result)
        self._finish(job)

    def _finish(self, job: _Job) -> None:
        job.result = Result.model_validate(job.result.model_dump())  # which scrubs its text
        job.done.set()

    @contextmanager
    def _errors_recorded_in(self, result: Result) -> Iterator[None]:
        try:
            yield
        except RunHalted as halt:
            self.halted = self.halted or str(halt)
            result.missing = True
            result.settle("error", str(halt))
        except QuestionError as error:
            result.settle("error", str(error))
            if error.__cause__:
                lines = "".join(traceback.format_exception(error.__cause__)).splitlines()
                result.traceback = encodable("\n".join(map(printable, lines)))
        except Exception as error:  # noqa: BLE001 - even a fault of ours must not hang the run
            result.settle("error", f"unexpected {type(error).__name__}: {error}")


def _spawn(work: Coroutine[None, None, None], running: set[asyncio.Task[None]]) -> None:
    task = asyncio.create_task(work)
    running.add(task)
    task.add_done_callback(running.discard)


async def _close(interview: Replay, result: Result) -> None:
    try:
        await interview.close()
    except QuestionError as error:
        result.notes.append(f"After its last question, {error}")
