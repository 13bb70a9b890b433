"""`memops score` and `memops metrics`, which stand in for LongMemEval's own two scripts."""

import argparse
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from pydantic import BaseModel

from pytest_memops._cli.judging import declare_judge_options, judge_all
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.hypotheses import Hypothesis, Row, check_ids, read_rows
from pytest_memops._datasets.longmemeval import TYPES
from pytest_memops._environment import cache_folder, read_environment
from pytest_memops._errors import InputError
from pytest_memops._files import write_atomically
from pytest_memops._model import Ability, Question
from pytest_memops._text import counted, some_of

_OPENAI = "https://api.openai.com/v1"
# The official script's short names stand for pinned versions.
_PINNED = {
    "gpt-4o": "gpt-4o-2024-08-06",
    "gpt-4o-mini": "gpt-4o-mini-2024-07-18",
    "llama-3.1-70b-instruct": "meta-llama/Meta-Llama-3.1-70B-Instruct",
}


class _Label(BaseModel):
    model: str
    label: bool


class _Judged(Row):
    autoeval_label: _Label


def declare_score(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model, rules or rules+MODEL")
    parser.add_argument("hypotheses", type=Path, metavar="HYPOTHESES")
    _declare_reference(parser)
    declare_judge_options(parser)


def declare_metrics(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", nargs="?", metavar="MODEL", help="the judge that the log must name"
    )
    parser.add_argument("log", type=Path, metavar="LOG")
    _declare_reference(parser)


def _declare_reference(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", type=Path, metavar="REFERENCE")
    parser.add_argument("--partial", action="store_true", help="allow questions with no answer")


def score(options: argparse.Namespace) -> int:
    environment = read_environment(Path.cwd())
    if "OPENAI_API_KEY" in environment and not {"LLM_BASE_URL", "OPENAI_BASE_URL"} & {*environment}:
        # Only OpenAI's own key may go to OpenAI, whichever others are set.
        environment |= {"LLM_BASE_URL": _OPENAI, "LLM_API_KEY": environment["OPENAI_API_KEY"]}
    rows = read_rows(options.hypotheses, Hypothesis)
    questions = _questions_for(rows, options.hypotheses, options)
    judge = _pinned(options.model)
    answers = [(questions[row.question_id], row.hypothesis) for row in rows]
    verdicts = judge_all(judge, answers, options, environment)

    in_file_name = re.sub(r"[^\w.+-]", "_", options.model)
    log = Path(f"{options.hypotheses}.eval-results-{in_file_name}")
    lines = [
        json.dumps({**row.model_dump(), "autoeval_label": {"model": judge, "label": bool(verdict)}})
        for row, verdict in zip(rows, verdicts, strict=True)
    ]
    try:
        write_atomically(log, "\n".join(lines) + "\n")
    except OSError as error:
        raise InputError(f"{log}: {error.strerror}. The verdicts are cached.") from None
    labels = {question: bool(v) for (question, _), v in zip(answers, verdicts, strict=True)}
    for question, hypothesis in answers:
        shown = {"question": question.text, "answer": question.gold, "hypothesis": hypothesis}
        print(json.dumps({**shown, "autoeval_label": labels[question]}, indent=4))
    print("Accuracy:", _mean(list(labels.values())))
    _print_types(labels)
    if unsure := sum(verdict.unsure for verdict in verdicts):
        print(f"The rules were unsure of {counted(unsure, 'verdict')}.")
    print("Saved to", log)
    return 0


def metrics(options: argparse.Namespace) -> int:
    rows = read_rows(options.log, _Judged)
    judges = sorted({row.autoeval_label.model for row in rows})
    if len(judges) > 1:
        raise InputError(f"{options.log}: mixes the verdicts of {some_of(judges)}.")
    if options.model and _pinned(options.model) != _pinned(judges[0]):
        raise InputError(f"{options.log}: was judged by {some_of(judges)}, not {options.model}.")
    questions = _questions_for(rows, options.log, options)
    labels = {questions[row.question_id]: row.autoeval_label.label for row in rows}
    print("\nEvaluation results by task:")
    by_type = _print_types(labels)
    print("\nTask-averaged Accuracy:", _mean([fmean(own) for own in by_type]))
    print("Overall Accuracy:", _mean(list(labels.values())))
    if own := [label for q, label in labels.items() if q.ability is Ability.ABSTENTION]:
        print("Abstention Accuracy:", _mean(own), f"({len(own)})")
    return 0


def _pinned(judge: str) -> str:
    rules, plus, model = judge.rpartition("+")
    return rules + plus + _PINNED.get(model, model)


def _questions_for(
    rows: Sequence[Row], path: Path, options: argparse.Namespace
) -> dict[str, Question]:
    cache = cache_folder(read_environment(Path.cwd()))
    suite = load_suite(options.reference.name, options.reference, cache)
    questions = {question.id: question for _, question in suite.questions()}
    check_ids(path, rows, questions, whole=not options.partial)
    if len(rows) < len(questions):
        print(f"Partial: these figures cover {len(rows)} of {len(questions)} questions.")
    return questions


def _print_types(labels: Mapping[Question, bool]) -> list[list[bool]]:
    by_type: dict[str, list[bool]] = {name: [] for name in TYPES}
    for question, label in labels.items():
        by_type.setdefault(question.category, []).append(label)
    present = {name: own for name, own in by_type.items() if own}
    for name, own in present.items():
        print(f"\t{name}: {_mean(own)} ({len(own)})")
    return list(present.values())


def _mean(values: Sequence[float]) -> float:
    return round(fmean(values), 4)
