"""Starts pytest in a process of its own, for front ends that need the project's fixtures."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from pytest_memops._util.text import printable

_LOG_LINES_KEPT = 30
_SECONDS_TO_CLOSE = 15


class Progress(BaseModel):
    """What the plugin tells the process that started pytest."""

    done: int = 0
    total: int = 0
    #: True until pytest winds up, so it stays true if the process is killed.
    unfinished: bool = False
    usage_error: str | None = None
    report_stored: bool = False


def run_pytest(arguments: Sequence[str]) -> tuple[int, Progress]:
    """Run pytest on this terminal, and return its exit status and last progress."""
    with TemporaryDirectory(prefix="memops-") as folder:
        file = Path(folder, "progress.json")
        return subprocess.call(_command(arguments, file)), _read(file) or Progress()


class BackgroundPytest(threading.Thread):
    """A pytest that starts at once, and is followed by this thread until it ends."""

    def __init__(self, arguments: Sequence[str], cwd: Path) -> None:
        super().__init__(daemon=True)
        #: The end of its output, which is only for people to read.
        self.log = deque[str](maxlen=_LOG_LINES_KEPT)
        self.was_stopped = False
        self._folder = TemporaryDirectory(prefix="memops-")
        self._file = Path(self._folder.name, "progress.json")
        self._last_progress = Progress()
        self._process = subprocess.Popen(
            _command(["--color=no", *arguments], self._file),
            cwd=cwd,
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
        with self._folder:
            with self._process:
                self.log.extend(printable(line.rstrip()) for line in self._process.stdout or ())
            self._last_progress = self.progress()

    def progress(self) -> Progress:
        return _read(self._file) or self._last_progress

    def stop(self) -> None:
        self.was_stopped = True
        # Interrupted, pytest still tears down the fixtures, which may have started servers.
        self._process.send_signal(signal.SIGINT if os.name == "posix" else signal.SIGTERM)
        self.join(_SECONDS_TO_CLOSE)
        self._process.kill()


def _command(arguments: Sequence[str], progress_file: Path) -> list[str]:
    return [sys.executable, "-m", "pytest", f"--memops-progress={progress_file}", *arguments]


def _read(progress_file: Path) -> Progress | None:
    try:
        return Progress.model_validate_json(progress_file.read_bytes())
    except OSError:  # pytest has not got as far as configuring its plugins
        return None
