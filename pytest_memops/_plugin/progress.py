"""Writes the run's progress as JSON to the file that `--memops-progress` names."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import pytest

from pytest_memops._tools.pytest_process import Progress
from pytest_memops._util.files import write_atomically
from pytest_memops._util.secrets import scrub
from pytest_memops._util.text import encodable

REPORT_STORED = pytest.StashKey[bool]()


class ProgressWriter:
    """Keeps that file up to date. Under xdist, only the controller has one."""

    def __init__(self, config: pytest.Config) -> None:
        self._file = Path(config.getoption("memops_progress"))
        self._progress = Progress(unfinished=True)
        self._pending: set[str] = set()
        self._write()

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        self._expect(item.nodeid for item in session.items)

    @pytest.hookimpl(optionalhook=True)
    def pytest_xdist_node_collection_finished(self, ids: list[str]) -> None:
        self._expect(ids)

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        self._pending.discard(nodeid)
        self._progress.done = self._progress.total - len(self._pending)
        self._write()

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        # A hung system ends the process after this hook, and before the next.
        self._progress.report_stored = session.config.stash.get(REPORT_STORED, False)
        self._write()

    def pytest_unconfigure(self) -> None:
        # No hook is given a usage error, but this one is called while it propagates.
        if isinstance(error := sys.exception(), pytest.UsageError):
            self._progress.usage_error = encodable(scrub("\n".join(map(str, error.args))))
        self._progress.unfinished = False
        self._write()

    def _expect(self, nodeids: Iterable[str]) -> None:
        if not self._progress.total:  # every worker sends the same list
            self._pending = set(nodeids)
            self._progress.total = len(self._pending)
            self._write()

    def _write(self) -> None:
        with suppress(OSError):  # the run matters more than news of it
            write_atomically(self._file, self._progress.model_dump_json())
