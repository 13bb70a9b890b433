"""The session's event loop, on which every system runs, and how a test of any kind reaches it."""

import asyncio
import threading
from collections.abc import Coroutine, Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import pytest

from pytest_memops._util.errors import InputError

Returned = TypeVar("Returned")

_OWN_RUNNER = pytest.StashKey[asyncio.Runner]()
_ON_SESSION_LOOP = pytest.StashKey[set[object]]()
#: How long the session's loop runs before the test's own has a turn.
_SLICE_SECONDS = 0.002


def session_runner(request: pytest.FixtureRequest) -> asyncio.Runner:
    """Return pytest-asyncio's runner, whose loop async fixtures are bound to, or else our own."""
    if _has_pytest_asyncio(request.config):
        # An async fixture would give the loop in a public way, but anyio's plugin may take that.
        runner: asyncio.Runner = request.getfixturevalue("_session_scoped_runner")
        return runner
    stash = request.session.stash
    if _OWN_RUNNER not in stash:
        stash[_OWN_RUNNER] = asyncio.Runner(loop_factory=asyncio.new_event_loop)
        request.config.add_cleanup(stash[_OWN_RUNNER].close)
    return stash[_OWN_RUNNER]


def claim_fixture(name: str, definition: pytest.FixtureDef[object], config: pytest.Config) -> None:
    """Have an async fixture set up on the session's loop. Refuse it if that cannot be done."""
    mend = "make it sync and do its awaiting in the factory, which may be async."
    if not _has_pytest_asyncio(config):
        raise InputError(
            f'the fixture "{name}" is async, but pytest-asyncio is off. Switch that on, or {mend}'
        )
    mode = config.getoption("asyncio_mode") or config.getini("asyncio_mode")
    if mode != "auto" and not hasattr(definition.func, "_force_asyncio_fixture"):
        raise InputError(
            f'the fixture "{name}" is async, and systems run on pytest-asyncio\'s loop. Declare it '
            f'with @pytest_asyncio.fixture(scope="session", loop_scope="session"), or {mend}'
        )
    config.stash.setdefault(_ON_SESSION_LOOP, set()).add(definition)


class AnyioGuard:
    """Keeps anyio's plugin, which takes any async fixture of its tests, from those of a system."""

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_fixture_setup(
        self, fixturedef: object, request: pytest.FixtureRequest
    ) -> Generator[None, object, object]:
        if fixturedef not in request.config.stash.get(_ON_SESSION_LOOP, ()):
            return (yield)
        # It knows its tests by this name among their fixtures.
        item, name = request._pyfuncitem, "anyio_backend"
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(item, "fixturenames", [n for n in item.fixturenames if n != name])
            patch.delitem(request._fixture_defs, name, raising=False)
            return (yield)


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


def _has_pytest_asyncio(config: pytest.Config) -> bool:
    return hasattr(config.option, "asyncio_mode")
