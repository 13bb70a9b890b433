"""How a question's result, and a gate, appear as pytest reports."""

from collections.abc import Iterator
from typing import Any, Literal

import pytest

from pytest_memops._core.results import Result
from pytest_memops._report import wording
from pytest_memops._report.model import Report
from pytest_memops._report.terminal import render_explanation
from pytest_memops._util.text import one_line

#: Attributes of a test report. Unlike `workeroutput`, they outlive a worker's crash.
RESULT, MANIFEST, HALT, LABEL = "memops_result", "memops_manifest", "memops_halt", "memops_label"
#: And why it has no result. The terminal shows each cause once.
CAUSE = "memops_cause"

#: Where a file's name stands in the id of a gate, and in that of a check.
GATES, CONFORMANCE = "gates", "conformance"

STATUSES: dict[str, tuple[str, str, Any]] = {
    "wrong": ("wrong", "w", ("WRONG", {"yellow": True})),
    "error": ("error", "E", "ERROR"),
    "held": ("held", "+", ("HELD", {"green": True})),
    "not-run": ("", "", "NOT RUN"),
}


def show_result(report: pytest.TestReport, result: Result, *, strict: bool) -> None:
    vars(report)[RESULT] = result.model_dump(mode="json", exclude_defaults=True)
    reason = one_line(result.reason, 2000)
    if result.outcome == "skipped":
        report.outcome, report.longrepr = "skipped", (report.fspath, 1, reason)
    elif result.outcome == "error":
        report.outcome, report.longrepr = "failed", f"{reason}\n\n{result.traceback or ''}".strip()
        vars(report).update({LABEL: "error", CAUSE: reason})
    elif result.outcome == "wrong" and strict:
        # pytest's summary shows the first line.
        report.outcome, report.longrepr = "failed", f"{reason}\n\n{render_explanation(result)}"
    elif result.outcome == "wrong":
        # To JUnit and to other plugins, an expected failure: it has a reason and fails no run.
        report.outcome, report.longrepr = "skipped", (report.fspath, 1, reason)
        report.wasxfail = reason
        vars(report)[LABEL] = "wrong"


def gate_reports(report: Report, *, shows_failure: bool) -> Iterator[pytest.TestReport]:
    """Yield a test report for each gate. As an item, under xdist, it would not see all results."""
    for gate in report.gates:
        name = f"{gate.system}[{gate.suite}-{gate.name}-{gate.kind}]"
        finding = wording.gate_line(gate)
        if gate.status == "not-run":
            yield _case(name, "skipped", (GATES, 1, finding), gate.status)
        elif gate.status == "held":
            yield _case(name, "passed", None, gate.status)
        else:
            yield _case(name, "failed", finding, gate.status)
    if report.status == "invalid" and not shows_failure:
        yield _case("valid", "failed", "\n".join(report.problems), "error")


def _case(
    name: str,
    outcome: Literal["passed", "failed", "skipped"],
    longrepr: str | tuple[str, int, str] | None,
    label: str,
) -> pytest.TestReport:
    location = (GATES, None, f"gate {name}")
    report = pytest.TestReport(f"{GATES}::{name}", location, {}, outcome, longrepr, "call")
    vars(report)[LABEL] = label
    return report
