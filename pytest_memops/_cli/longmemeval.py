"""What the stand-ins for LongMemEval's two scripts share."""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from pytest_memops._core.model import Question
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.formats.longmemeval import TYPES
from pytest_memops._datasets.hypotheses import Row, check_ids
from pytest_memops._util.environment import cache_folder, read_environment

# The official script's short names stand for pinned versions.
_PINNED = {
    "gpt-4o": "gpt-4o-2024-08-06",
    "gpt-4o-mini": "gpt-4o-mini-2024-07-18",
    "llama-3.1-70b-instruct": "meta-llama/Meta-Llama-3.1-70B-Instruct",
}


def declare_reference(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", type=Path, metavar="REFERENCE")
    parser.add_argument("--partial", action="store_true", help="allow questions with no answer")


def pinned(judge: str) -> str:
    rules, plus, model = judge.rpartition("+")
    return rules + plus + _PINNED.get(model, model)


def questions_for(
    rows: Sequence[Row], path: Path, options: argparse.Namespace
) -> dict[str, Question]:
    cache = cache_folder(read_environment(Path.cwd()))
    suite = load_suite(options.reference.name, options.reference, cache)
    questions = {question.id: question for _, question in suite.questions()}
    check_ids(path, rows, questions, whole=not options.partial)
    if len(rows) < len(questions):
        print(f"Partial: these figures cover {len(rows)} of {len(questions)} questions.")
    return questions


def print_types(labels: Mapping[Question, bool]) -> list[list[bool]]:
    by_type: dict[str, list[bool]] = {name: [] for name in TYPES}
    for question, label in labels.items():
        by_type.setdefault(question.category, []).append(label)
    present = {name: own for name, own in by_type.items() if own}
    for name, own in present.items():
        print(f"\t{name}: {mean(own)} ({len(own)})")
    return list(present.values())


def mean(values: Sequence[float]) -> float:
    return round(fmean(values), 4)
