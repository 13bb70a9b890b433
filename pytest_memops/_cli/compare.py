"""`memops compare`: two reports, question by question."""

import argparse
from collections.abc import Iterator
from pathlib import Path

from pytest_memops._errors import InputError, QuestionError
from pytest_memops._gating.regression import Flips
from pytest_memops._gating.run import OVERALL, Run
from pytest_memops._model import Ability
from pytest_memops._report.folder import read_report
from pytest_memops._report.terminal import render_table
from pytest_memops._report.wording import Table, describe_mode
from pytest_memops._text import counted, one_line, some_of


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", type=Path, metavar="A", help="a report's folder")
    parser.add_argument("after", type=Path, metavar="B", help="another")


def run(options: argparse.Namespace) -> int:
    before, after = _runs_in(options.before), _runs_in(options.after)
    pairs = [(a, b) for a in before for b in after if a.label == b.label]
    if len(before) == len(after) == 1:
        pairs = [(before[0], after[0])]
    if not pairs:
        raise InputError("the two reports have no system and suite in common.")
    print("\n".join(line for pair in pairs for line in _compared(*pair)))
    for each in (*before, *after):
        if not any(each is member for pair in pairs for member in pair):
            print(one_line(f"{each.label} is in only one of the reports."))
    return 0


def _runs_in(path: Path) -> list[Run]:
    report, results = read_report(path)
    if report.status == "invalid":
        raise QuestionError(
            f"{path}: is invalid, so it has no score. {one_line(report.problems[0])}"
        )
    return [part.as_run(results) for part in report.runs]


def _compared(a: Run, b: Run) -> Iterator[str]:
    if a.conditions.mode != b.conditions.mode:
        raise InputError("one report is of evidence mode and the other of answer mode.")
    outcomes = {result.question_id: result.outcome for result in a.results if result.scored}
    flips = {name: Flips.between(outcomes, b.outcomes(name)) for name in (*Ability, OVERALL)}
    if not flips[OVERALL].compared:
        raise InputError(f"{a.label} and {b.label} have no scored question in common.")
    mode = describe_mode(b.conditions.mode, b.conditions.reader, b.conditions.judge)
    yield one_line(f"A: {a.label}. B: {b.label}, {mode}")
    yield from (f"Differs: {each}." for each in a.conditions.differences(b.conditions))
    scored = len(outcomes) + sum(result.scored for result in b.results)
    if apart := scored - 2 * flips[OVERALL].compared:
        yield f"Left out: {counted(apart, 'question')} scored in only one of the two."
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
    yield from ("", render_table(Table(headers, rows)), "")
    for way, ids in (("Lost", flips[OVERALL].lost), ("Gained", flips[OVERALL].gained)):
        yield f"{way}: {some_of(ids, 200) or 'none'}"
