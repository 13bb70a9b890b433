"""`memops draft`: case files with questions, from a team's own chat logs."""

import argparse
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import zip_longest
from pathlib import Path

from pytest_memops._cli import log_options, model_options
from pytest_memops._core import parsing
from pytest_memops._datasets.casefile.extending import extended_text
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.casefile.writer import as_yaml
from pytest_memops._datasets.logs.chat_log import is_dataset
from pytest_memops._tools.convert import write_user_cases
from pytest_memops._tools.draft.model import ModelDrafter
from pytest_memops._tools.draft.offline import OfflineDrafter
from pytest_memops._tools.draft.pipeline import Drafter, Tally, case_files, drafted
from pytest_memops._util.environment import read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import require_unused, shown
from pytest_memops._util.text import counted


def declare_draft(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("logs", type=Path, metavar="LOGS", help="a file or a folder: chat logs, or case files")
    add("--out", type=Path, required=True, metavar="DIR", help="a new folder")
    add("--offline", action="store_true", help="write by rules of English grammar, with no model")
    add("--model", metavar="MODEL", help="the model that reads the logs and writes (LLM_MODEL)")
    log_options.declare(parser)
    add("--concurrency", default="16", metavar="N", help="calls at a time (16)")
    model_options.declare(parser)


def run_draft(options: argparse.Namespace) -> int:
    require_unused(options.out)
    files = case_files(options.logs)
    if files and options.sample is not None:
        files = files[: parsing.whole_number("--sample", options.sample)]
    if not files and is_dataset(options.logs):
        raise InputError(
            f"{shown(options.logs)}: is no chat log. Make case files of it with `memops convert`."
        )
    log = None if files else log_options.open_log(options.logs, options)
    cases = log.cases() if log else map(read_case, files)
    tally = Tally()
    with _drafter(options, tally.dropped) as (drafter, credit):
        description = f"The questions that are marked as drafts were written by {credit}."
        texts = (
            (case.id, extended_text(file, case) if file else as_yaml(case, description))
            for case, file in zip_longest(drafted(cases, drafter, tally), files)
        )
        count = write_user_cases(texts, options.out)
    read = log.summary() if log else [f"Read {counted(len(files), 'case file')}, and no log."]
    for line in (*read, *tally.summary(), drafter.shortfall()):
        if line:
            print(line)
    print(
        f"Wrote {counted(count, 'case file')} to {shown(options.out)}. The drafts are "
        "machine-made: review them with `memops ui`."
    )
    return 0


@contextmanager
def _drafter(options: argparse.Namespace, dropped: Counter[str]) -> Iterator[tuple[Drafter, str]]:
    """Yield the drafter, and its name for the files' description."""
    concurrency = parsing.whole_number("--concurrency", options.concurrency)
    if options.offline:
        model_options.refuse_offline(options)
        yield OfflineDrafter(dropped), "the offline rules of memops draft"
        return
    environment = read_environment(Path.cwd())
    if not (model := options.model or environment.get("LLM_MODEL")):
        raise InputError("draft needs a model. Set --model=MODEL or LLM_MODEL, or add --offline.")
    with model_options.calling(options, environment, [model], concurrency) as caller:
        yield ModelDrafter(caller, model, concurrency, dropped), model
