"""`memops convert`: any dataset or chat log into case files, or a suite into LongMemEval's."""

import argparse
import json
from functools import partial
from pathlib import Path

from tqdm import tqdm

from pytest_memops._cli import copying
from pytest_memops._core.model import Suite
from pytest_memops._datasets.casefile.writer import CaseFolder, as_yaml, write_case
from pytest_memops._datasets.formats.longmemeval_writer import as_rows
from pytest_memops._datasets.logs import chat_log
from pytest_memops._util.environment import read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import require_unused
from pytest_memops._util.text import counted, some_of


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="SOURCE", help="a dataset, its name, or a chat log")
    parser.add_argument(
        "--out", type=Path, required=True, metavar="PATH", help="a new folder, or a new file"
    )
    parser.add_argument(
        "--to", choices=("memory", "longmemeval"), help="default: longmemeval if PATH is *.json"
    )
    copying.declare_sample(parser)


def run(options: argparse.Namespace) -> int:
    out: Path = options.out
    require_unused(out)
    if chat_log.is_chat_log(path := Path(options.source)):
        suite = Suite(path.name, (chat_log.read(path),))
    else:
        suite = copying.open_source(options.source, options.sample, read_environment(Path.cwd()))
    copying.print_warnings(suite)
    with copying.writing(out) as scratch:
        if options.to == "longmemeval" or (not options.to and out.suffix.lower() == ".json"):
            _write_longmemeval(suite, scratch)
        else:
            _write_cases(suite, scratch, as_one_file=out.suffix.lower() in (".yaml", ".yml"))
    questions = sum(len(case.questions) for case in suite.cases)
    print(f"Wrote {counted(questions, 'question')} to {out}")
    print("It keeps its source's licence." if questions else 'Add yours under "questions:".')
    return 0


def _write_cases(suite: Suite, path: Path, *, as_one_file: bool) -> None:
    if as_one_file and len(suite.cases) > 1:
        raise InputError(f"{suite.name} has {len(suite.cases)} histories, so --out needs a folder.")
    write = partial(write_case, path) if as_one_file else CaseFolder(path).add
    for case in tqdm(suite.cases, unit="history", disable=None, leave=False):
        write(case.id, as_yaml(case, f"Converted from {suite.name}.", exact=bool(case.questions)))


def _write_longmemeval(suite: Suite, path: Path) -> None:
    lossy: list[str] = []
    with path.open("w", encoding="utf-8", newline="\n") as file:
        rows = (row for case in suite.cases for row in as_rows(case, lossy.append))
        for number, row in enumerate(rows):
            file.write((",\n" if number else "[\n") + json.dumps(row))
        if not file.tell():
            raise InputError(f"{suite.name} has no questions, and that format holds nothing else.")
        file.write("\n]\n")
    if lossy:
        print(
            "Warning: LongMemEval's format has no place for quotes, forgotten values, checklists "
            f"or options, so {counted(len(lossy), 'question')} may be scored differently: "
            f"{some_of(lossy)}."
        )
