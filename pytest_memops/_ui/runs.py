"""Runs a suite in a pytest of its own, one at a time."""

import os
import re
import signal
import subprocess
import sys
import threading
from collections import deque
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from pytest_memops._datasets import STARTER
from pytest_memops._systems.registry import installed
from pytest_memops._ui.reports import summary
from pytest_memops._ui.root import Root
from pytest_memops._ui.suites import Suites
from pytest_memops._util.errors import InputError
from pytest_memops._util.text import printable

#: A system is a name, and never a URL, to which a token would be sent.
_ALLOWED = {
    "system": (r"\w[\w, -]*", "the name of a fixture or of an installed system"),
    "reader": (r"\w[\w.:/@+-]*", "a model, system, extractive or none"),
    "sample": (r"\d+", "a whole number"),
}
_FIXED = (
    "--memory-no-gates",  # they were set for the project's whole suite
    "--ignore-glob=*.py",  # the project's ordinary tests
    "--verbosity=1",
    "--color=no",
    "--override-ini=console_output_style=count",
    "-pno:cacheprovider",
)
_PROGRESS = re.compile(r".*\[ *(\d+)/(\d+)\]")
_LINES_KEPT = 30
_SECONDS_TO_CLOSE = 15


class Order(BaseModel):
    path: str
    #: Where one of these is empty, the project's ini decides.
    system: str = ""
    reader: str = ""
    sample: str = ""


class Runs:
    def __init__(self, root: Root, suites: Suites) -> None:
        self._root = root
        self._suites = suites
        self._lock = threading.Lock()
        self._latest: _Run | None = None

    def start(self, order: Order) -> dict[str, object]:
        path = self._suites.locate(order.path)
        options = [f"--memory-suite={STARTER if order.path == STARTER else path}"]
        for name, (pattern, expected) in _ALLOWED.items():
            if value := getattr(order, name).strip():
                if not re.fullmatch(pattern, value):
                    raise InputError(f"The {name} should be {expected}.")
                options.append(f"--memory-{name}={value}")
        with self._lock:
            if self._latest and self._latest.is_alive():
                raise InputError(f"{self._latest.suite} is still running. Stop it first.")
            folder = self._root.locate(f"reports/ui-{datetime.now():%Y%m%d-%H%M%S-%f}"[:-3])
            self._latest = _Run(self._root, order.path, options, folder)
        return self.state()

    def state(self) -> dict[str, object]:
        return {"systems": sorted(installed()), "run": self._latest and self._latest.state()}

    def stop(self) -> None:
        if self._latest:
            self._latest.stop()


class _Run(threading.Thread):
    def __init__(self, root: Root, suite: str, options: list[str], folder: Path) -> None:
        super().__init__(daemon=True)
        self.suite, self._root, self._folder = suite, root, folder
        self._progress = 0, 0
        self._output = deque[str](maxlen=_LINES_KEPT)
        self._was_stopped = False
        self._process = subprocess.Popen(
            [sys.executable, "-m", "pytest", *options, f"--memory-report={folder}", *_FIXED],
            cwd=root.path,
            env=os.environ | {"PYTHONUNBUFFERED": "1", "PYTHONIOENCODING": "utf-8"},
            start_new_session=True,  # or Ctrl+C would interrupt it twice
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
        )
        self.start()

    def run(self) -> None:
        with self._process:
            for line in self._process.stdout or ():
                self._output.append(printable(line.rstrip()))
                if match := _PROGRESS.match(line):
                    self._progress = int(match[1]), int(match[2])

    def stop(self) -> None:
        self._was_stopped = True
        # Interrupted, pytest still tears down the fixtures, which may have started servers.
        self._process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        self.join(_SECONDS_TO_CLOSE)
        self._process.kill()

    def state(self) -> dict[str, object]:
        running = self.is_alive()
        has_report = not running and (self._folder / "report.json").exists()
        return {
            "path": self.suite,
            "running": running,
            "stopped": self._was_stopped,
            "progress": self._progress,
            "report": summary(self._root, self._folder) if has_report else None,
            "output": "" if running else "\n".join(self._output).strip(),
        }
