"""A thread that one instance of a system has to itself, as SQLite and others require."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextvars import copy_context
from queue import SimpleQueue
from typing import Any, TypeVar

_Class = TypeVar("_Class", bound=type)

#: Exact classes, since a subclass may do anything.
THREADLESS: set[type] = set()


def threadless(system: _Class) -> _Class:
    """Marks a system of ours that only computes. Passing its calls to a thread would slow them."""
    THREADLESS.add(system)
    return system


class HomeThread:
    """Unlike an executor's, the thread is a daemon: a hung system cannot keep pytest alive."""

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        run = copy_context().run  # so that it sees the context variables that fixtures have set
        threading.Thread(target=run, args=[self._work], name="memops-system", daemon=True).start()

    def submit(self, job: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        self._jobs.put((job, future))
        return future

    def stop(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:  # noqa: BLE001 - handed to whoever waits
                    future.set_exception(error)
