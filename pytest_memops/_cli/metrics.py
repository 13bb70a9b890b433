"""`memops metrics`, which stands in for LongMemEval's `print_qa_metrics.py`."""

import argparse
from pathlib import Path
from statistics import fmean

from pydantic import BaseModel

from pytest_memops._cli.longmemeval import (
    declare_reference,
    mean,
    pinned,
    print_types,
    questions_for,
)
from pytest_memops._core.model import Ability
from pytest_memops._datasets.hypotheses import Row, read_rows
from pytest_memops._util.errors import InputError
from pytest_memops._util.text import some_of


class _Label(BaseModel):
    model: str
    label: bool


class _Judged(Row):
    autoeval_label: _Label


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", nargs="?", metavar="MODEL", help="the judge that the log must name"
    )
    parser.add_argument("log", type=Path, metavar="LOG")
    declare_reference(parser)


def run(options: argparse.Namespace) -> int:
    rows = read_rows(options.log, _Judged)
    judges = sorted({row.autoeval_label.model for row in rows})
    if len(judges) > 1:
        raise InputError(f"{options.log}: mixes the verdicts of {some_of(judges)}.")
    if options.model and pinned(options.model) != pinned(judges[0]):
        raise InputError(f"{options.log}: was judged by {some_of(judges)}, not {options.model}.")
    questions = questions_for(rows, options.log, options)
    labels = {questions[row.question_id]: row.autoeval_label.label for row in rows}
    print("\nEvaluation results by task:")
    by_type = print_types(labels)
    print("\nTask-averaged Accuracy:", mean([fmean(own) for own in by_type]))
    print("Overall Accuracy:", mean(list(labels.values())))
    if own := [label for q, label in labels.items() if q.ability is Ability.ABSTENTION]:
        print("Abstention Accuracy:", mean(own), f"({len(own)})")
    return 0
