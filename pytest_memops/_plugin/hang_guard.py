"""Ends the process when a hung system will not let pytest do so, and never as a success."""

import os
import sys
import threading
import time
from collections.abc import Callable

import pytest

from pytest_memops._plugin import outcomes
from pytest_memops._report.model import EXIT_CODES
from pytest_memops._systems import watchdog


class HangGuard:
    """Fails the current item and ends the session, once the watchdog finds a hang."""

    def __init__(self, session: pytest.Session, before_exit: Callable[[], None]) -> None:
        self._session = session
        self._before_exit = before_exit
        self._item: pytest.Item | None = None
        self._dismissed = threading.Event()

    def start(self) -> None:
        self._session.config.pluginmanager.register(self, "memops-hangguard")
        threading.Thread(target=self._watch, name="memops-watchdog", daemon=True).start()

    def pytest_runtest_setup(self, item: pytest.Item) -> None:
        self._item = item

    def pytest_enter_pdb(self) -> None:
        self._dismissed.set()  # a breakpoint blocks the loop too

    def pytest_unconfigure(self) -> None:
        self._dismissed.set()
        if watchdog.has_abandoned_a_call.is_set():
            watchdog.has_abandoned_a_call.clear()
            _exit_despite_threads(self._session.exitstatus)

    def _watch(self) -> None:
        hang = watchdog.wait_for_hang(self._dismissed)
        if hang is None or self._item is None:
            return
        try:
            if capture := self._session.config.pluginmanager.getplugin("capturemanager"):
                capture.suspend_global_capture()
            self._item.ihook.pytest_runtest_logreport(report=_failure(self._item, hang))
            self._before_exit()
        finally:
            _exit(self._session.exitstatus or pytest.ExitCode.TESTS_FAILED)


def forbid_exit_with_success(config: pytest.Config, patch: pytest.MonkeyPatch) -> None:
    """Make `os._exit(0)` in this process give the status of an invalid run, until it is undone."""
    real_exit, process = os._exit, os.getpid()

    def exit_as_invalid(status: int) -> None:
        if status != 0 or os.getpid() != process:  # a forked child ends this way by right
            real_exit(status)
        try:
            if capture := config.pluginmanager.getplugin("capturemanager"):
                capture.suspend_global_capture()
            print("\nINVALID: os._exit(0) was called in mid-run.", file=sys.stderr, flush=True)
        finally:
            real_exit(EXIT_CODES["invalid"])

    patch.setattr(os, "_exit", exit_as_invalid)


def _failure(item: pytest.Item, hang: watchdog.Hang) -> pytest.TestReport:
    sections = [("where the event loop is blocked", hang.stack)] if hang.stack else []
    report = pytest.TestReport(
        item.nodeid, item.location, {}, "failed", hang.cause, "call", sections
    )
    vars(report)[outcomes.HALT] = hang.cause
    return report


def _exit_despite_threads(status: int) -> None:
    """End the process soon after Python begins to exit, since it would wait for hung threads."""
    is_exiting = threading.Event()

    def watch() -> None:
        is_exiting.wait()
        time.sleep(watchdog.GRACE_SECONDS)
        if any(thread.is_alive() and not thread.daemon for thread in threading.enumerate()):
            _exit(status)

    threading.Thread(target=watch, name="memops-exit", daemon=True).start()
    # The public `atexit` runs only after that wait.
    threading._register_atexit(is_exiting.set)  # type: ignore[attr-defined]


def _exit(status: int) -> None:
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)
