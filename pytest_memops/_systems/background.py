"""Notices a system's background thread or task dying, which would else pass for a bad memory."""

import asyncio
import threading
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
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


class TaskWatch:
    """The asyncio tasks of one instance that have ended in an exception."""

    def __init__(self) -> None:
        self._failed: list[asyncio.Task[Any]] = []
        self._failure: BaseException | None = None

    @property
    def failure(self) -> BaseException | None:
        """The exception of a task that the system has not asked for."""
        while self._failed and not self._failure:
            if _is_unretrieved(task := self._failed.pop()):
                self._failure = task.exception()
        return self._failure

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

    def on_done(self, task: asyncio.Task[Any]) -> None:
        if _is_unretrieved(task):
            self._failed.append(task)


def _is_unretrieved(task: asyncio.Task[Any]) -> bool:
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
