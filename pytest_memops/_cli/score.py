"""`memops score`, which stands in for LongMemEval's `evaluate_qa.py`."""

import argparse
import json
import os
import re
import shutil
from contextlib import suppress
from itertools import count
from pathlib import Path

from pytest_memops._cli.judging import declare_judge_options, judge_all
from pytest_memops._cli.longmemeval import (
    declare_reference,
    mean,
    pinned,
    print_types,
    questions_for,
)
from pytest_memops._datasets.hypotheses import Hypothesis, read_rows
from pytest_memops._datasets.records import read_records
from pytest_memops._llm.endpoint import openai_endpoint
from pytest_memops._util.environment import read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import creating, write_atomically
from pytest_memops._util.text import counted

_OPENAI = "https://api.openai.com/v1"


class _Logged(Hypothesis):
    autoeval_label: dict[str, object]


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="MODEL", help="a model, rules or rules+MODEL")
    parser.add_argument("hypotheses", type=Path, metavar="HYPOTHESES")
    declare_reference(parser)
    declare_judge_options(parser)


def run(options: argparse.Namespace) -> int:
    environment = read_environment(Path.cwd())
    endpoint = None
    if "OPENAI_API_KEY" in environment and not {"LLM_BASE_URL", "OPENAI_BASE_URL"} & {*environment}:
        endpoint = openai_endpoint(environment, Path.cwd(), _OPENAI)
    rows = read_rows(options.hypotheses, Hypothesis)
    questions = questions_for(rows, options.hypotheses, options)
    judge = pinned(options.model)
    answers = [(questions[row.question_id], row.hypothesis) for row in rows]
    in_file_name = re.sub(r"[^\w.+-]", "_", options.model)
    log = Path(f"{options.hypotheses}.eval-results-{in_file_name}")
    _answers_logged(log)  # to refuse a file that is no log before any verdict is paid for
    verdicts = judge_all(judge, answers, options, environment, endpoint)

    lines = [
        json.dumps({**row.model_dump(), "autoeval_label": {"model": judge, "label": bool(verdict)}})
        for row, verdict in zip(rows, verdicts, strict=True)
    ]
    try:
        if not _answers_logged(log) <= {(row.question_id, row.hypothesis) for row in rows}:
            print("The earlier log has other answers, and is kept as", _keep(log))
        write_atomically(log, "\n".join(lines) + "\n")
    except OSError as error:
        raise InputError(f"{log}: {error.strerror}. The verdicts are cached.") from None
    labels = {question: bool(v) for (question, _), v in zip(answers, verdicts, strict=True)}
    for question, hypothesis in answers:
        shown = {"question": question.text, "answer": question.gold, "hypothesis": hypothesis}
        print(json.dumps({**shown, "autoeval_label": labels[question]}, indent=4))
    print("Accuracy:", mean(list(labels.values())))
    print_types(labels)
    if unsure := sum(verdict.unsure for verdict in verdicts):
        print(f"The rules were unsure of {counted(unsure, 'verdict')}.")
    print("Saved to", log)
    return 0


def _answers_logged(log: Path) -> set[tuple[str, str]]:
    """Return the answers in an earlier log, and refuse anything else of that name."""
    if not os.path.lexists(log):
        return set()
    if not log.is_symlink():
        with suppress(InputError):
            logged = [record.parse(_Logged) for record in read_records(log)]
            return {(row.question_id, row.hypothesis) for row in logged}
    raise InputError(f"{log}: is not an earlier log, so it will not be replaced. Move it.")


def _keep(log: Path) -> Path:
    kept = next(path for n in count(1) if not os.path.lexists(path := Path(f"{log}.{n}")))
    with creating(kept) as partial:
        shutil.copy2(log, partial)
    return kept
