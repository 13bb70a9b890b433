"""Finds, from another thread, a call that its time limit has failed to end.

A limit is a timer on the event loop that cancels the call. It cannot fire while an async method
blocks the loop, and a method can ignore it.
"""

import asyncio
import sys
import threading
import time
import traceback
from dataclasses import dataclass

GRACE_SECONDS = 5.0
_FRAMES_SHOWN = 6

#: Such a call may live on in a thread that the system started.
has_abandoned_a_call = threading.Event()


@dataclass(eq=False, slots=True)
class Call:
    name: str
    timeout: float
    began: float
    loop: asyncio.AbstractEventLoop
    task: object
    thread: int

    @property
    def is_overdue(self) -> bool:
        # Between pytest's items the loop stands still, through no fault of the system.
        return self.loop.is_running() and time.monotonic() - self.began > self.timeout


@dataclass(frozen=True)
class Hang:
    cause: str
    #: Where the loop is blocked, if it is.
    stack: str = ""


_under_way: set[Call] = set()


def begin(name: str, timeout: float) -> Call:
    loop, thread = asyncio.get_running_loop(), threading.get_ident()
    call = Call(name, timeout, time.monotonic(), loop, asyncio.current_task(loop), thread)
    _under_way.add(call)
    return call


def end(call: Call) -> None:
    _under_way.discard(call)


def wait_for_hang(dismissed: threading.Event) -> Hang | None:
    """Return the hang once a call is overdue at two checks in a row, or None if dismissed."""
    overdue: set[Call] = set()
    while not dismissed.wait(GRACE_SECONDS):
        before, overdue = overdue, {call for call in _under_way.copy() if call.is_overdue}
        if stuck := before & overdue:
            # The one that holds the loop, if any does, is why the others are late.
            return _explained(max(stuck, key=lambda c: asyncio.current_task(c.loop) is c.task))
    return None


def _explained(call: Call) -> Hang:
    late = f"{call.name} took over {call.timeout:g} s"
    if asyncio.current_task(call.loop) is None:
        return Hang(f"{late}, and went on when it was cancelled. Let CancelledError through.")
    stack = traceback.format_stack(sys._current_frames()[call.thread], _FRAMES_SHOWN)
    return Hang(
        f"{late}, with the event loop blocked. Make a method that blocks sync, not async.",
        "".join(stack),
    )
