"""What each run has lost and gained since the baseline."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from pytest_memops._core.results import Result
from pytest_memops._report.model import Report, RunReport

Flip = Literal["lost", "gained"]


class Change(NamedTuple):
    run: RunReport
    lost: list[Result]
    gained: list[Result]


def flips(report: Report) -> dict[tuple[str, str, str], Flip]:
    """By the key of a result."""
    found: dict[tuple[str, str, str], Flip] = {}
    for gate in (gate for gate in report.gates if gate.is_on_score):
        found |= {(gate.system, gate.suite, each): "lost" for each in gate.lost}
        found |= {(gate.system, gate.suite, each): "gained" for each in gate.gained}
    return found


def changes(report: Report, results: Sequence[Result]) -> list[Change]:
    """Only of the runs that a gate compared with the baseline."""
    compared = {
        (gate.system, gate.suite)
        for gate in report.gates
        if gate.is_on_score and gate.kind not in ("min", "max")
        if gate.lost or gate.gained or gate.value is not None
    }
    flipped = flips(report)

    def of(run: RunReport, flip: Flip) -> list[Result]:
        return [each for each in run.as_run(results).results if flipped.get(each.key) == flip]

    return [
        Change(run, of(run, "lost"), of(run, "gained"))
        for run in report.runs
        if (run.system, run.suite) in compared
    ]
