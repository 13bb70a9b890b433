"""Two reports, question by question."""

from pathlib import Path
from typing import NamedTuple

from pytest_memops._core.model import Ability
from pytest_memops._core.run import OVERALL, Run
from pytest_memops._gates.checks import Flips
from pytest_memops._report.contents import read_report
from pytest_memops._report.tables import Table
from pytest_memops._report.wording import describe_mode
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.text import counted, one_line


class Comparison(NamedTuple):
    """A run set against its counterpart in another report."""

    after: Run
    title: str
    remarks: list[str]
    table: Table
    flips: Flips


def compare(first: Path, second: Path) -> tuple[list[Comparison], list[str]]:
    """Return a comparison for each pair of runs, and a sentence for each run left unpaired."""
    before, after = _runs_in(first), _runs_in(second)
    pairs = [(a, b) for a in before for b in after if a.label == b.label]
    if len(before) == len(after) == 1:
        pairs = [(before[0], after[0])]
    if not pairs:
        raise InputError("the two reports have no system and suite in common.")
    return [_compared(*pair) for pair in pairs], [
        one_line(f"{each.label} is in only one of the reports.")
        for each in (*before, *after)
        if not any(each is member for pair in pairs for member in pair)
    ]


def _runs_in(path: Path) -> list[Run]:
    report, results = read_report(path)
    if report.status == "invalid":
        problem = one_line(report.problems[0])
        raise QuestionError(f"{path}: is invalid, so it has no score. {problem}")
    return [part.as_run(results) for part in report.runs]


def _compared(a: Run, b: Run) -> Comparison:
    if a.conditions.mode != b.conditions.mode:
        raise InputError("one report is of evidence mode and the other of answer mode.")
    outcomes = {result.question_id: result.outcome for result in a.results if result.scored}
    flips = {name: Flips.between(outcomes, b.outcomes(name)) for name in (*Ability, OVERALL)}
    if not flips[OVERALL].compared:
        raise InputError(f"{a.label} and {b.label} have no scored question in common.")
    remarks = [f"Differs: {each}." for each in a.conditions.differences(b.conditions)]
    scored = len(outcomes) + sum(result.scored for result in b.results)
    if apart := scored - 2 * flips[OVERALL].compared:
        remarks.append(f"Left out: {counted(apart, 'question')} scored in only one of the two.")
    rows = []
    for name, own in flips.items():
        if own.compared:
            right = sum(
                outcomes.get(r.question_id) == "correct" for r in b.within(name) if r.scored
            )
            shares = (f"{n / own.compared:.1%}" for n in (right, right - own.net_loss))
            counts = (str(len(own.lost)), str(len(own.gained)))
            rows.append([name, str(own.compared), *shares, *counts, f"{own.p_value:.2g}"])
    headers = ["ability", "questions", "A", "B", "lost", "gained", "p (B is worse)"]
    mode = describe_mode(b.conditions.mode, b.conditions.reader, b.conditions.judge)
    title = one_line(f"A: {a.label}. B: {b.label}, {mode}")
    return Comparison(b, title, remarks, Table(headers, rows), flips[OVERALL])
