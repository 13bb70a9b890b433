"""How a run of `--memory-check` begins and ends in the terminal."""

from collections import defaultdict

import pytest
from tabulate import tabulate

from pytest_memops._conformance.checks import CHECKS
from pytest_memops._plugin.configuration import Configuration
from pytest_memops._plugin.conformance import CONFORMANCE, STATUS
from pytest_memops._text import one_line


class CheckTable:
    def __init__(self, configuration: Configuration) -> None:
        self._configuration = configuration
        #: By system and check: the status, and the reason for it.
        self._cells = defaultdict[str, dict[str, tuple[str, str]]](dict)

    def pytest_report_header(self) -> str:
        return f"memops: conformance checks on {', '.join(self._configuration.systems)}"

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # From the id, which is all that is left of an item whose fixture or worker broke.
        place, _, name = report.nodeid.partition("::")
        system, _, ids = name.removesuffix("]").partition("[")
        check = next(filter(ids.endswith, CHECKS), None)
        if place != CONFORMANCE or check is None:
            return
        parameter = ids.removesuffix(check).removesuffix("-")
        label = f"{system}[{parameter}]" if parameter else system
        if ending := getattr(report, STATUS, None):
            self._cells[label][check] = ending
        elif not report.passed:
            self._cells[label][check] = "error" if report.failed else "skip", ""

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: pytest.TerminalReporter) -> None:
        terminal, order = terminalreporter, self._configuration.systems.index
        labels = sorted(self._cells, key=lambda label: (order(label.partition("[")[0]), label))
        terminal.section("memory: conformance")
        if labels:
            rows = [[c, *(self._cells[s].get(c, ["not run"])[0] for s in labels)] for c in CHECKS]
            terminal.line(tabulate(rows, ["check", *map(one_line, labels)], "github") + "\n")
        for label in labels:
            for reason, checks in self._skips(label).items():
                which = "every check" if len(checks) == len(CHECKS) else ", ".join(checks)
                terminal.line(one_line(f"{label} skips {which}: {reason}"))
        terminal.line("No question was asked, no gate was run and no report was written.")

    def _skips(self, label: str) -> dict[str, list[str]]:
        by_reason = defaultdict(list)
        for check in CHECKS:
            status, reason = self._cells[label].get(check, ("", ""))
            if status == "skip" and reason:
                by_reason[reason].append(check)
        return by_reason
