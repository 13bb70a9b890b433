"""Notices a system's background thread, task or job dying, lest that pass for a bad memory."""

import asyncio
import threading
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import partial
from typing import Any

_thread_watches = weakref.WeakSet["ThreadWatch"]()
_task_watch = ContextVar["TaskWatch | None"]("memops_task_watch", default=None)


class ThreadWatch:
    """The first exception that has ended any thread since this was made.

    Python does not record who started a thread, and one thread may serve many histories.
    """

    def __init__(self) -> None:
        self.failure: BaseException | None = None
        _thread_watches.add(self)
        install_thread_hook()


def install_thread_hook() -> None:
    """Put our hook in front of the present one. pytest before 8.4 replaces it for each test."""
    if not isinstance(threading.excepthook, _ThreadHook):
        threading.excepthook = _ThreadHook(threading.excepthook)


@dataclass
class _ThreadHook:
    previous: Callable[[threading.ExceptHookArgs], object]

    def __call__(self, args: threading.ExceptHookArgs) -> None:
        error = args.exc_value
        is_clean_exit = isinstance(error, SystemExit) and not error.code
        if not is_clean_exit:
            for watch in list(_thread_watches):
                watch.failure = watch.failure or error
        self.previous(args)


class _Jobs:
    """The jobs that one call of a method gave to thread pools.

    Once the system has read one's failure it knows, though `map` and the like drop the others.
    """

    def __init__(self) -> None:
        self._unfinished_or_failed: set[Future[Any]] = set()
        self._is_known = False

    @property
    def unseen_failure(self) -> BaseException | None:
        failures = map(_failure_of, self._unfinished_or_failed.copy())
        return None if self._is_known else next(filter(None, failures), None)

    def follow(self, job: Future[Any]) -> None:
        self._unfinished_or_failed.add(job)
        job.add_done_callback(self._on_done)
        # Unlike asyncio's, such a future keeps no record of having been read.
        for name in ("result", "exception"):
            setattr(job, name, partial(self._read, job, name))

    def _on_done(self, job: Future[Any]) -> None:
        if _failure_of(job) is None:
            self._unfinished_or_failed.discard(job)

    def _read(self, job: Future[Any], name: str, timeout: float | None = None) -> Any:
        try:
            return getattr(Future, name)(job, timeout)
        finally:
            self._is_known |= _failure_of(job) is not None


def _failure_of(job: Future[Any]) -> BaseException | None:
    return Future.exception(job) if job.done() and not job.cancelled() else None


class TaskWatch:
    """The asyncio tasks of one instance, and its executors' jobs, that ended in an exception."""

    def __init__(self) -> None:
        self._failed: list[asyncio.Future[Any]] = []
        self._jobs: dict[_Jobs, None] = {}
        self._failure: BaseException | None = None

    @property
    def failure(self) -> BaseException | None:
        """The exception of a task or a job that the system has not asked for."""
        while self._failed and not self._failure:
            if _is_unretrieved(task := self._failed.pop()):
                self._failure = task.exception()
        unseen = (each.unseen_failure for each in list(self._jobs))
        return self._failure or next(filter(None, unseen), None)

    def follower(self) -> Callable[[Future[Any] | asyncio.Future[Any]], None]:
        """Return what follows the jobs of one call of a method."""
        jobs = _Jobs()

        def follow(job: Future[Any] | asyncio.Future[Any]) -> None:
            if isinstance(job, asyncio.Future):
                job.add_done_callback(self.on_done)
            else:
                self._jobs[jobs] = None
                jobs.follow(job)

        return follow

    @contextmanager
    def following(self) -> Iterator[None]:
        """Follow the tasks that are started inside, and those that they start."""
        loop = asyncio.get_running_loop()
        if not isinstance(loop.get_task_factory(), _TaskFactory):
            loop.set_task_factory(_TaskFactory(loop.get_task_factory()))
        outer = _task_watch.get()
        _task_watch.set(self)
        try:
            yield
        finally:
            _task_watch.set(outer)

    def on_done(self, task: asyncio.Future[Any]) -> None:
        if _is_unretrieved(task):
            self._failed.append(task)


def _is_unretrieved(task: asyncio.Future[Any]) -> bool:
    # asyncio's own mark. Its public sign comes only once the task is garbage, which may be never.
    return task._log_traceback


@dataclass
class _TaskFactory:
    previous: Callable[..., Any] | None

    def __call__(self, loop: asyncio.AbstractEventLoop, work: Any, /, **options: Any) -> Any:
        if self.previous:
            task = self.previous(loop, work, **options)
        else:
            task = asyncio.Task(work, loop=loop, **options)
        if watch := _task_watch.get():
            task.add_done_callback(watch.on_done)
        return task
