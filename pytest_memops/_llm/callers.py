"""Tells which instance of a system the running code works for, if any."""

import asyncio
import os
import threading
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import wraps
from typing import TYPE_CHECKING, Any, Literal

from pytest_memops._llm.patches import Patches

if TYPE_CHECKING:
    from pytest_memops._llm.session import RelaySession

Worker = asyncio.Task[Any] | threading.Thread
Job = Future[Any] | asyncio.Future[Any]

#: The sessions of the instances that are open in this process, oldest first.
watched: list["RelaySession"] = []
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=watched.clear)  # what a child counted would be lost

_method = ContextVar["MethodCall | Literal['outside'] | None"]("memops_method", default=None)
#: The threads that a system has started, and those of a pool while they do a job that it gave.
_background = weakref.WeakSet[threading.Thread]()
_patches = Patches()


@dataclass(eq=False)
class MethodCall:
    """One call of a system's method."""

    session: "RelaySession"
    #: Is shown each job that the method, or a task of its, gives to an executor.
    on_job: Callable[[Job], None]
    is_running: bool = True
    #: The task and the thread that run the method itself.
    workers: set[Worker] = field(default_factory=set)

    @contextmanager
    def running_here(self) -> Iterator[None]:
        """Mark the code inside, and the tasks that it starts, as the method's."""
        self.workers.add(_current_worker())
        with _marked(self):
            yield


@dataclass(frozen=True)
class Caller:
    """The code that makes a call, and the instances that it may be working for."""

    #: The likeliest of the suspects.
    session: "RelaySession"
    suspects: tuple["RelaySession", ...]
    #: None for a call that came over the network, with its session's token.
    worker: Worker | None = None
    #: The method, still running, that gave the worker this work or started it.
    method: MethodCall | None = None

    @property
    def is_certain(self) -> bool:
        """Whether the call is a method's own, and not that of work which the method started."""
        return self.worker is None or bool(self.method and self.worker in self.method.workers)

    @property
    def has_ended(self) -> bool:
        if isinstance(self.worker, threading.Thread):
            return not self.worker.is_alive()
        return bool(self.worker and self.worker.done())

    @property
    def is_traced(self) -> bool:
        """Whether the call is known to be for `session`.

        A task that lives on may be a queue's worker, which serves more than the one who started it.
        """
        if self.is_certain or len(self.suspects) == 1:
            return True
        return bool(self.method) and (isinstance(self.worker, threading.Thread) or self.has_ended)


def find_caller() -> Caller | None:
    """Return who is calling, or None for code that is no system's, such as an ordinary test."""
    method, sessions = _method.get(), tuple(watched)
    if method == "outside" or not sessions:
        return None
    worker = _current_worker()
    if method is None:
        thread = threading.current_thread()
        if worker is threading.main_thread() or thread.name.startswith("memops-"):
            return None
        if thread not in _background:
            sessions = tuple(each for each in sessions if each.is_busy or not each.is_in_a_test)
    elif method.is_running:
        suspects = (method.session,) if worker in method.workers else sessions
        return Caller(method.session, suspects, worker, method)
    elif method.session in sessions:
        return Caller(method.session, sessions, worker)
    if not sessions:
        return None
    likeliest = next((each for each in sessions if each.is_busy), sessions[-1])
    return Caller(likeliest, sessions, worker)


def start() -> None:
    """Follow work into other threads, which Python does not give their starter's context."""
    _patches.wrap(threading.Thread, "start", _following_thread)
    _patches.wrap(ThreadPoolExecutor, "submit", _following_job)
    _patches.wrap(asyncio.BaseEventLoop, "run_in_executor", _showing_job)


def stop() -> None:
    _patches.undo()


def _is_a_systems() -> bool:
    return isinstance(_method.get(), MethodCall) or threading.current_thread() in _background


def _following_thread(start: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(start)
    def followed_start(thread: threading.Thread) -> Any:
        if _is_a_systems():
            _background.add(thread)
        return start(thread)

    return followed_start


def _following_job(submit: Callable[..., Any]) -> Callable[..., Any]:
    @_showing_job
    @wraps(submit)
    def followed_submit(pool: object, job: Callable[..., Any], /, *args: Any, **named: Any) -> Any:
        # A test may share the pool, so each job says whose its thread is.
        mark = _background.add if _is_a_systems() else _background.discard

        def followed_job(*args: Any, **named: Any) -> Any:
            mark(threading.current_thread())
            return job(*args, **named)

        if type(pool).__name__ == "InterpreterPoolExecutor":  # it has to pickle the job
            return submit(pool, job, *args, **named)
        return submit(pool, followed_job, *args, **named)

    return followed_submit


def _showing_job(submit: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(submit)
    def shown_submit(*args: Any, **named: Any) -> Any:
        future = submit(*args, **named)
        if isinstance(method := _method.get(), MethodCall):
            method.on_job(future)
        return future

    return shown_submit


@contextmanager
def outside() -> Iterator[None]:
    """Mark the code inside as no system's."""
    with _marked("outside"):
        yield


@contextmanager
def _marked(method: MethodCall | Literal["outside"]) -> Iterator[None]:
    outer = _method.get()  # no token, since an abandoned coroutine is closed in another context
    _method.set(method)
    try:
        yield
    finally:
        _method.set(outer)


def _current_worker() -> Worker:
    with suppress(RuntimeError):  # no loop runs on this thread
        if task := asyncio.current_task():
            return task
    return threading.current_thread()
