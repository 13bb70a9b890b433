"""`memops score`, `metrics` and `audit-judge`, which judge answers with no pytest.

The first two stand in for LongMemEval's `evaluate_qa.py` and `print_qa_metrics.py`.
"""

import argparse
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import fmean

from pydantic import BaseModel

from pytest_memops._core import parsing
from pytest_memops._core.model import Ability, Question
from pytest_memops._core.settings import Settings
from pytest_memops._datasets import hypotheses, load_suite
from pytest_memops._datasets.formats.longmemeval import TYPES
from pytest_memops._llm.endpoint import Endpoint, openai_endpoint, require_endpoint
from pytest_memops._metrics.statistics import kappa
from pytest_memops._report.tables import Table
from pytest_memops._report.terminal import render_table
from pytest_memops._scoring.judge_prompts import load_prompts
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._tools.judging import answers_logged, judge_all, write_log
from pytest_memops._util.environment import cache_folder, read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.text import counted, one_line, some_of

_OPENAI = "https://api.openai.com/v1"
_MISTAKES_SHOWN = 10
# The official script's short names stand for pinned versions.
_PINNED = {
    "gpt-4o": "gpt-4o-2024-08-06",
    "gpt-4o-mini": "gpt-4o-mini-2024-07-18",
    "llama-3.1-70b-instruct": "meta-llama/Meta-Llama-3.1-70B-Instruct",
}


class _Label(BaseModel):
    model: str
    label: bool


class _Judged(hypotheses.Row):
    autoeval_label: _Label


def declare_score(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model, rules or rules+MODEL")
    parser.add_argument("hypotheses", type=Path, metavar="HYPOTHESES")
    _declare_reference(parser)
    _declare_judge_options(parser)


def run_score(options: argparse.Namespace) -> int:
    environment = read_environment(Path.cwd())
    endpoint = None
    if "OPENAI_API_KEY" in environment and not {"LLM_BASE_URL", "OPENAI_BASE_URL"} & {*environment}:
        endpoint = openai_endpoint(environment, Path.cwd(), _OPENAI)
    rows = hypotheses.read_rows(options.hypotheses, hypotheses.Hypothesis)
    questions = _questions_for(rows, options.hypotheses, options)
    judge = _pinned(options.model)
    answers = [(questions[row.question_id], row.hypothesis) for row in rows]
    in_file_name = re.sub(r"[^\w.+-]", "_", options.model)
    log = Path(f"{options.hypotheses}.eval-results-{in_file_name}")
    answers_logged(log)  # to refuse a file that is no log before any verdict is paid for
    verdicts = judge_all(_scorer(judge, options, environment, endpoint), answers)
    if kept := write_log(log, judge, rows, verdicts):
        print("The earlier log has other answers, and is kept as", kept)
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


def declare_metrics(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "model", nargs="?", metavar="MODEL", help="the judge that the log must name"
    )
    parser.add_argument("log", type=Path, metavar="LOG")
    _declare_reference(parser)


def run_metrics(options: argparse.Namespace) -> int:
    rows = hypotheses.read_rows(options.log, _Judged)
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


def declare_audit_judge(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("judge", metavar="JUDGE", help="a model, rules or rules+MODEL")
    parser.add_argument("file", nargs="?", type=Path, metavar="FILE", help="your labelled answers")
    parser.add_argument("--max-false-accepts", default="0.1", metavar="SHARE", help="default: 0.1")
    parser.add_argument("--max-false-rejects", default="0.2", metavar="SHARE", help="default: 0.2")
    _declare_judge_options(parser)


def run_audit_judge(options: argparse.Namespace) -> int:
    limits = {
        False: parsing.share("--max-false-accepts", options.max_false_accepts),
        True: parsing.share("--max-false-rejects", options.max_false_rejects),
    }
    known = (
        hypotheses.read_labelled(options.file) if options.file else hypotheses.bundled_labelled()
    )
    answers = [(each.question, each.answer) for each in known]
    verdicts = judge_all(_scorer(options.judge, options, read_environment(Path.cwd())), answers)
    judged = list(zip(known, map(bool, verdicts), strict=True))
    mistakes = [each for each, verdict in judged if verdict != each.is_right]

    # Each kind has its own limit, or the easy specific answers would hide the vague ones.
    rows, failed = [], False
    for kind, is_right in sorted({(each.kind, each.is_right) for each in known}):
        total, missed = (sum(each.kind == kind for each in group) for group in (known, mistakes))
        over = missed / total > limits[is_right]
        failed |= over
        fault = "false rejects" if is_right else "false accepts"
        figures = f"{missed}/{total}", f"{missed / total:.1%}", f"{limits[is_right]:.1%}"
        rows.append([kind, fault, *figures, "OVER" if over else "ok"])
    print(render_table(Table(["answers", "fault", "count", "rate", "limit", ""], rows)), "\n")
    for each in mistakes[:_MISTAKES_SHOWN]:
        verb = "Rejected" if each.is_right else "Accepted"
        print(f'{verb} "{one_line(each.answer, 100)}" for "{one_line(each.question.gold, 100)}"')
    agreement = kappa([(each.is_right, verdict) for each, verdict in judged])
    print(f"Agreement: {1 - len(mistakes) / len(known):.1%}")
    print("Cohen's kappa:", "undefined" if agreement is None else f"{agreement:.3f}")
    print("FAILED: the judge is past a limit." if failed else "PASSED")
    return int(failed)


def _declare_judge_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--concurrency", default="16", metavar="N", help="calls in flight (16)")
    parser.add_argument("--votes", default="1", metavar="N", help="take a majority of N verdicts")
    parser.add_argument("--judge-prompt", action="append", default=[], metavar="[RUBRIC=]FILE")
    parser.add_argument("--no-cache", action="store_true", help="draw every verdict afresh")


def _scorer(
    judge: str,
    options: argparse.Namespace,
    environment: Mapping[str, str],
    endpoint: Endpoint | None = None,
) -> Scorer:
    settings = Settings(
        cache_folder=cache_folder(environment),
        judge=parsing.judge("MODEL", judge),
        concurrency=parsing.whole_number("--concurrency", options.concurrency),
        votes=parsing.votes("--votes", options.votes),
        use_cache=not options.no_cache,
    )
    prompts = load_prompts(parsing.judge_prompts(options.judge_prompt, Path))
    model = settings.judge_model
    if model and not endpoint:
        endpoint = require_endpoint(environment, Path.cwd(), model)
    return Scorer(settings, prompts, endpoint)


def _declare_reference(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("reference", type=Path, metavar="REFERENCE")
    parser.add_argument("--partial", action="store_true", help="allow questions with no answer")


def _pinned(judge: str) -> str:
    rules, plus, model = judge.rpartition("+")
    return rules + plus + _PINNED.get(model, model)


def _questions_for(
    rows: Sequence[hypotheses.Row], path: Path, options: argparse.Namespace
) -> dict[str, Question]:
    cache = cache_folder(read_environment(Path.cwd()))
    suite = load_suite(options.reference.name, options.reference, cache)
    questions = {question.id: question for _, question in suite.questions()}
    hypotheses.check_ids(path, rows, questions, whole=not options.partial)
    if len(rows) < len(questions):
        print(f"Partial: these figures cover {len(rows)} of {len(questions)} questions.")
    return questions


def _print_types(labels: Mapping[Question, bool]) -> list[list[bool]]:
    """Print the accuracy of each type of question, and return the labels of each."""
    by_type: dict[str, list[bool]] = {name: [] for name in TYPES}
    for question, label in labels.items():
        by_type.setdefault(question.category, []).append(label)
    present = {name: own for name, own in by_type.items() if own}
    for name, own in present.items():
        print(f"\t{name}: {_mean(own)} ({len(own)})")
    return list(present.values())


def _mean(values: Sequence[float]) -> float:
    return round(fmean(values), 4)
