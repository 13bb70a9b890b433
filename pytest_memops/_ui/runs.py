"""Runs a suite in a pytest of its own, one at a time."""

import re
import threading
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from pydantic import BaseModel

from pytest_memops._core.settings import GATES
from pytest_memops._datasets import STARTER
from pytest_memops._systems.registry import installed
from pytest_memops._tools.pytest_process import BackgroundPytest
from pytest_memops._ui.project_settings import project_sources, shown_settings
from pytest_memops._ui.reports import summary
from pytest_memops._ui.root import Root
from pytest_memops._ui.suites import Suites
from pytest_memops._util.errors import InputError

#: A system is a name, and never a URL, to which a token would be sent.
_ALLOWED = {
    "system": (r"\w[\w, -]*", "the name of a fixture or of an installed system"),
    "reader": (r"\w[\w.:/@+-]*", "a model, system, extractive or none"),
    "judge": (r"\w[\w.:/@+-]*", "a model, a fixture, rules or rules+MODEL"),
    "sample": (r"\d+", "a whole number"),
}
_FIXED = (
    "--ignore-glob=*.py",  # the project's ordinary tests
    "-pno:cacheprovider",
)


class RunRequest(BaseModel):
    """The suite to run, and how. Where a field is empty, the project's ini decides."""

    path: str
    system: str = ""
    reader: str = ""
    judge: str = ""
    sample: str = ""
    #: Off by default, since the project's gates may have been set for another suite.
    gates: bool = False


class _Run(NamedTuple):
    suite: str
    report_folder: Path
    process: BackgroundPytest


class Runs:
    def __init__(self, root: Root, suites: Suites) -> None:
        self._root = root
        self._suites = suites
        self._lock = threading.Lock()
        self._latest: _Run | None = None

    def start(self, request: RunRequest) -> dict[str, object]:
        path = self._suites.locate(request.path)
        options = [f"--memory-suite={STARTER if request.path == STARTER else path}"]
        for name, (pattern, expected) in _ALLOWED.items():
            if value := getattr(request, name).strip():
                if not re.fullmatch(pattern, value):
                    raise InputError(f"The {name} should be {expected}.")
                options.append(f"--memory-{name}={value}")
        if not request.gates:
            options.append("--memory-no-gates")
        with self._lock:
            if self._latest and self._latest.process.is_alive():
                raise InputError(f"{self._latest.suite} is still running. Stop it first.")
            folder = self._root.locate(f"reports/ui-{datetime.now():%Y%m%d-%H%M%S-%f}"[:-3])
            arguments = [*options, f"--memory-report={folder}", *_FIXED]
            self._latest = _Run(request.path, folder, BackgroundPytest(arguments, self._root.path))
        return self.state()

    def settings(self, path: str) -> dict[str, object]:
        """Return the project's settings, and whether its gates were set for this suite."""
        sources = project_sources(self._root.path)
        suites = {
            e if e == STARTER else sources.locate("suite", e) for e in sources.entries("suite")
        }
        return {
            "root": str(self._root.path),
            "systems": sorted(installed()),
            "settings": shown_settings(sources),
            "gates": [option.name for option in GATES],
            "is_own_suite": suites == {path if path == STARTER else self._root.locate(path)},
        }

    def state(self) -> dict[str, object]:
        return {"run": self._state_of(self._latest) if self._latest else None}

    def stop(self) -> None:
        if self._latest:
            self._latest.process.stop()

    def _state_of(self, run: _Run) -> dict[str, object]:
        running = run.process.is_alive()  # asked first, so that an ended run's progress is final
        progress = run.process.progress()
        report, log = None, ""
        if not running:
            log = "\n".join(run.process.log).strip()
            if progress.report_stored:
                with suppress(InputError):  # the user may have deleted it since
                    report = summary(self._root, run.report_folder)
        return {
            "path": run.suite,
            "running": running,
            "stopped": run.process.was_stopped,
            "progress": (progress.done, progress.total),
            "error": progress.usage_error,
            "report": report,
            "log": log,
        }
