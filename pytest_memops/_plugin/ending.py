"""The end of the terminal's output: each cause of an error once, and last of all the verdict."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager

import pytest
from _pytest.terminal import TerminalReporter  # public only from pytest 8.4

from pytest_memops._plugin import outcomes
from pytest_memops._report.model import EXIT_CODES, Status
from pytest_memops._util.text import counted, one_line

_FAILURES = ("failed", "error")


class Ending:
    """Prints one verdict on the gates, the checks and any other tests, below pytest's summary."""

    def __init__(self) -> None:
        #: The report's, which rests on the questions alone.
        self.status: Status = "passed"
        #: The clauses of the verdict, and the sentences that go before it.
        self.findings: list[str] = []
        self.remarks: list[str] = []
        self._session: pytest.Session | None = None

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        self._session = session

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_terminal_summary(self, terminalreporter: TerminalReporter) -> Generator[None]:
        terminal = terminalreporter
        with _each_cause_once(terminal):
            yield
        if not self.findings:
            return
        word, findings = self._word(), self.findings
        if word == "FAILED" and (failed := _failed_tests(terminal)):
            findings = [*findings, f"{counted(failed, 'test')} failed"]
        terminal.section("memory: verdict")
        for remark in self.remarks:
            terminal.line(one_line(remark, 2000))
        passed = word == "PASSED"
        terminal.line(f"{word}: {'; '.join(findings)}.", bold=True, green=passed, red=not passed)

    def _word(self) -> str:
        assert self._session is not None
        if self._session.exitstatus == EXIT_CODES["invalid"]:
            return "INVALID"
        if self.status != "passed":
            return self.status.upper()
        if self._session.exitstatus == pytest.ExitCode.INTERRUPTED:
            return "INTERRUPTED"
        return "PASSED" if self._session.exitstatus == pytest.ExitCode.OK else "FAILED"


def _failed_tests(terminal: TerminalReporter) -> int:
    ids = {report.nodeid for kind in _FAILURES for report in terminal.stats.get(kind, ())}
    return sum(not each.startswith(f"{outcomes.CONFORMANCE}::") for each in ids)


@contextmanager
def _each_cause_once(terminal: TerminalReporter) -> Iterator[None]:
    """Keep from pytest's summary the errors that repeat an earlier one. They still count."""
    whole = {kind: terminal.stats[kind] for kind in _FAILURES if kind in terminal.stats}
    for kind, reports in whole.items():
        firsts: dict[object, object] = {}
        for report in reports:
            firsts.setdefault(getattr(report, outcomes.CAUSE, id(report)), report)
        terminal.stats[kind] = list(firsts.values())
    try:
        yield
    finally:
        terminal.stats.update(whole)
