"""Sets up the `memory` and `memory_judge` fixtures of an ordinary test, sync or async."""

import asyncio
import inspect
import threading
from collections.abc import Coroutine, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any

import pytest

from pytest_memops._engine.memory import Memory, MemoryJudge, Returned, Users
from pytest_memops._llm.endpoint import require_endpoint
from pytest_memops._plugin.config import run_config
from pytest_memops._plugin.items import (
    factory_of,
    is_fixture,
    scorer_names,
    scorer_of,
    session_runner,
)
from pytest_memops._plugin.scrubbing import start_scrubbing
from pytest_memops._systems.http.wire import METHODS

#: How long the session's loop runs before the test's own has a turn.
_SLICE_SECONDS = 0.002


def open_memory(request: pytest.FixtureRequest) -> Iterator[Memory]:
    config = run_config(request.config)
    if config.answers:
        pytest.skip("needs --memory-system")
    system = getattr(request, "param", config.systems[0])
    spec = config.system_spec(system, system, factory_of(system, request))
    loop, scorer = SessionLoop(request), config.scorer(concurrency=1)
    with ExitStack() as cleanup:
        cleanup.callback(lambda: loop.run(scorer.close()))
        memory = Users(spec, scorer, loop, cleanup, pytest.skip).named(None)
        methods = (getattr(memory.system, name, None) for name in METHODS)
        loop.is_needed = any(map(_is_async, [spec.factory, *methods]))
        yield memory


def open_judge(request: pytest.FixtureRequest) -> Iterator[MemoryJudge]:
    start_scrubbing(request.config)
    config = run_config(request.config)
    loop, scorer = SessionLoop(request), scorer_of(request, concurrency=1)
    if (model := scorer.settings.judge_model) and not config.endpoint:
        require_endpoint(config.environment, config.root, model)
    name = scorer_names(config).get("judge", "")
    loop.is_needed = is_fixture(name, request.node) and _is_async(request.getfixturevalue(name))
    yield MemoryJudge(loop, scorer)
    loop.run(scorer.close())


class SessionLoop:
    """Runs a fixture's calls on the session's loop, which stands still unless a test is on it.

    It runs on the caller's own thread, since an async system may be tied to that, as by SQLite.
    """

    def __init__(self, request: pytest.FixtureRequest) -> None:
        self._loop = session_runner(request).get_loop()
        self._driving = threading.Lock()
        self._calls_awaited = 0
        #: Whether the calls reach async code of the user's, which may be bound to this loop.
        self.is_needed = True

    @property
    def can_block(self) -> bool:
        return _running_loop() is not self._loop or not (self.is_needed or self._calls_awaited)

    def run(self, work: Coroutine[Any, Any, Returned]) -> Returned:
        __tracebackhide__ = True
        if not self.can_block:
            work.close()
            pytest.fail(
                "this call would block the session's loop, which the test shares with an async "
                "system or judge. Await its twin, as in `await memory.tell_async(...)`."
            )
        is_taken = _running_loop() is self._loop
        with _outside_any_loop():
            if is_taken:
                with asyncio.Runner(loop_factory=asyncio.new_event_loop) as spare:
                    return spare.run(work)
            with self._driving:
                if not self._loop.is_running():
                    return self._loop.run_until_complete(work)
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()  # from a test's thread

    async def wait(self, work: Coroutine[Any, Any, Returned]) -> Returned:
        __tracebackhide__ = True
        here = _running_loop()
        if here is None:  # as under trio, which marks its thread as its own
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(self.run, work).result()
        self._calls_awaited += 1
        try:
            if here is self._loop:
                return await work
            outcome = asyncio.run_coroutine_threadsafe(work, self._loop)
            here.call_soon(self._take_turns, here, outcome)
            return await asyncio.wrap_future(outcome)
        finally:
            self._calls_awaited -= 1

    def _take_turns(self, here: asyncio.AbstractEventLoop, outcome: Future[Any]) -> None:
        """Run the session's loop in slices between the test's, until the outcome is known."""
        if not outcome.done():
            here.call_soon(self._take_turns, here, outcome)
            self.run(asyncio.sleep(_SLICE_SECONDS))


def _running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


@contextmanager
def _outside_any_loop() -> Iterator[None]:
    """Let another loop run on this thread, through the hooks that asyncio has for other loops."""
    with ExitStack() as back:
        if loop := _running_loop():
            if task := asyncio.current_task():
                asyncio._leave_task(loop, task)
                back.callback(asyncio._enter_task, loop, task)
            asyncio._set_running_loop(None)
            back.callback(asyncio._set_running_loop, loop)
        yield


def _is_async(function: object) -> bool:
    candidates = function, type(function).__call__
    return any(inspect.iscoroutinefunction(f) or inspect.isasyncgenfunction(f) for f in candidates)
