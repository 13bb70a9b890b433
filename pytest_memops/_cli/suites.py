"""`memops convert`, `compile` and `sweep`, which write a suite out again."""

import argparse
import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean
from typing import Literal

from tqdm import tqdm

from pytest_memops._cli import filler_options, log_options
from pytest_memops._core import parsing
from pytest_memops._core.model import Suite
from pytest_memops._datasets import open_suite, table
from pytest_memops._datasets.casefile.extending import extended_text
from pytest_memops._datasets.casefile.reader import is_case_file, read_case
from pytest_memops._datasets.casefile.writer import as_yaml
from pytest_memops._datasets.logs import chat_log
from pytest_memops._datasets.logs.question_sheet import QuestionSheet
from pytest_memops._datasets.sampling import take_sample
from pytest_memops._report import tables, wording
from pytest_memops._report.model import Report, RunReport
from pytest_memops._report.terminal import render_table
from pytest_memops._tools.convert import write_cases, write_longmemeval, write_user_cases, writing
from pytest_memops._tools.generate.compiler import Compiled, Length, compile_suite
from pytest_memops._tools.generate.filler import FillerPool
from pytest_memops._tools.sweep import Sweep
from pytest_memops._util.environment import read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, require_unused
from pytest_memops._util.limits import FILLER_SESSIONS
from pytest_memops._util.text import counted, one_line, some_of


def declare_convert(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "source",
        metavar="SOURCE",
        help="a dataset, its name, or a file, zip or folder of chat logs",
    )
    parser.add_argument(
        "--out", type=Path, required=True, metavar="PATH", help="a new folder, or a new file"
    )
    parser.add_argument(
        "--to", choices=("memory", "longmemeval"), help="default: longmemeval if PATH is *.json"
    )
    parser.add_argument(
        "--questions", type=Path, metavar="CSV", help="questions and answers for a log or a case"
    )
    log_options.declare(parser, "a log's users, or the questions that --memory-sample=N asks")


def run_convert(options: argparse.Namespace) -> int:
    out: Path = options.out
    require_unused(out)
    is_longmemeval = options.to == "longmemeval" or (
        not options.to and out.suffix.lower() == ".json"
    )
    if chat_log.is_chat_log(path := Path(options.source)):
        if is_longmemeval:
            raise InputError(f"--out={out}: a log becomes case files. Name a folder, with no --to.")
        return _convert_log(path, options)
    if table.is_table(path) and path.is_file():
        _require_dataset_table(path)
    if options.questions:
        return _add_questions(path, options)
    suite = _open_source(options.source, options.sample, read_environment(Path.cwd()))
    _print_warnings(suite)
    if is_longmemeval:
        if lossy := write_longmemeval(suite, out):
            print(
                "Warning: LongMemEval's format has no place for quotes, forgotten values, "
                f"checklists or options, so {counted(len(lossy), 'question')} may be scored "
                f"differently: {some_of(lossy)}."
            )
    else:
        write_cases(suite, out)
    questions = sum(len(case.questions) for case in suite.cases)
    print(f"Wrote {counted(questions, 'question')} to {out}")
    print("It keeps its source's licence.")
    return 0


def _require_dataset_table(path: Path) -> None:
    """Refuse a table that is no log, unless it is PersonaMem's."""
    text = io.StringIO(read_text(path))
    if not table.find_header(path, text, lambda names: "correct_answer" in names):
        raise InputError(
            f'{path}: has no messages, under a header such as "user_id,date,role,content". If it '
            f"holds questions, give their log too: memops convert LOGS --questions={path}"
        )


def _convert_log(path: Path, options: argparse.Namespace) -> int:
    log = log_options.open_log(path, options)
    if options.questions:
        log.sheet = QuestionSheet(options.questions)
    cases = tqdm(log.cases(), unit="user", disable=None, leave=False)
    texts = ((case.id, as_yaml(case, "Converted from a chat log.")) for case in cases)
    written = write_user_cases(texts, options.out)
    print(*log.summary(), f"Wrote {counted(written, 'case')} to {options.out}", sep="\n")
    if not options.questions:
        print("It has no questions yet, which `memops draft` would write.")
        print('Add yours under "questions:".')
    return 0


def _add_questions(path: Path, options: argparse.Namespace) -> int:
    if not is_case_file(path):
        raise InputError(f"--questions: {path} is neither a chat log nor a case file.")
    sheet = QuestionSheet(options.questions)
    case = sheet.added_to_only(read_case(path))
    write_user_cases([(case.id, extended_text(path, case))], options.out)
    print(*sheet.summary(), f"Wrote 1 case to {options.out}", sep="\n")
    return 0


def declare_compile(parser: argparse.ArgumentParser) -> None:
    _declare_stretching(parser, "N")
    parser.add_argument("--out", type=Path, required=True, metavar="PATH", help="a new folder")


def run_compile(options: argparse.Namespace) -> int:
    length = _length(options, options.sessions or options.tokens or "")
    require_unused(options.out)
    suite, pool = _suite_and_filler(options, length)
    with writing(options.out) as folder:
        compiled = compile_suite(suite, length, pool, folder)
    for warning in compiled.warnings:
        print(one_line(f"Warning: {warning}"))
    questions = counted(sum(len(case.questions) for case in suite.cases), "question")
    print(f"Wrote {questions}, on histories of {length}, to the folder {options.out}")
    print("It keeps the licences of its suite and its filler.")
    return 0


def declare_sweep(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Any other argument goes to pytest, as --memory-system=NAME does."
    _declare_stretching(parser, "N,N,...")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="a new folder for the compiled suites"
    )
    parser.add_argument(
        "--memory-report", type=Path, default="reports/sweep", metavar="DIR", help="(reports/sweep)"
    )
    parser.set_defaults(passes_on=True)


def run_sweep(options: argparse.Namespace) -> int:
    if any(each.startswith("--memory-suite") for each in options.passed_on):
        raise InputError("--memory-suite: a sweep is of one suite. Give it as SUITE.")
    typed = (options.sessions or options.tokens or "").split(",")
    lengths = sorted({_length(options, each.strip()) for each in typed})
    sweep = Sweep(options.memory_report, options.out)
    compiled = sweep.compile(lengths, lambda: _suite_and_filler(options, lengths[-1]))
    status, report = sweep.run(compiled, options.passed_on)
    if report:
        print("", *_sweep_tables(report, compiled), sep="\n\n")
        print(f"\nThe curve is in {options.memory_report / 'report.html'}")
    return status


def _declare_stretching(parser: argparse.ArgumentParser, metavar: str) -> None:
    parser.add_argument("suite", metavar="SUITE", help="a file, a folder or a name")
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--sessions", metavar=metavar, help="in each history")
    length.add_argument("--tokens", metavar=metavar, help="in each history, at four characters")
    filler_options.declare(parser)
    _declare_sample(parser)


def _declare_sample(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sample", metavar="N", help="the questions that --memory-sample=N asks")


def _open_source(typed: str, sample: str | None, environment: Mapping[str, str]) -> Suite:
    suite = open_suite(typed, environment)
    if any(case.load is None for case in suite.cases):
        raise InputError(f"{typed}: has questions with no history, which a case needs.")
    if sample is None:
        return suite
    return take_sample(suite, parsing.whole_number("--sample", sample))


def _print_warnings(suite: Suite) -> None:
    for warning in dict.fromkeys(each for case in suite.cases for each in case.warnings):
        print(one_line(f"Warning: {warning}."))


def _length(options: argparse.Namespace, typed: str) -> Length:
    unit: Literal["sessions", "tokens"] = "tokens" if options.sessions is None else "sessions"
    chosen = Length(parsing.whole_number(f"--{unit}", typed), unit)
    if chosen.rough_sessions > FILLER_SESSIONS:
        raise InputError(f"--{unit}={typed}: the limit is {FILLER_SESSIONS:,} sessions.")
    return chosen


def _suite_and_filler(options: argparse.Namespace, longest: Length) -> tuple[Suite, FillerPool]:
    environment = read_environment(Path.cwd())
    paths, seed = filler_options.paths(options, environment), filler_options.seed(options)
    suite = _open_source(options.suite, options.sample, environment)
    _print_warnings(suite)
    return suite, FillerPool(paths, seed, longest.rough_sessions)


def _sweep_tables(report: Report, compiled: Mapping[str, Compiled]) -> Iterator[str]:
    for system in dict.fromkeys(run.system for run in report.runs):
        runs = {run.suite: run for run in report.runs if run.system == system}
        first = next(iter(runs.values()))
        scores = tables.scores_table(
            "length", [first], {name: [runs[name].overall] for name in compiled if name in runs}
        ).without("context tokens", "skipped", "errors")
        headers = ["sessions", "tokens", *scores.headers[1:]]
        headers += ["add p50", "search p50", "search p95", "stored tokens"]
        rows = [[*_size(compiled[name]), *row, *_costs(runs[name])] for name, *row in scores.rows]
        mode = wording.describe_mode(first.mode, first.reader, first.judge)
        yield f"{one_line(f'{system}, {mode}')}\n{render_table(tables.Table(headers, rows))}"
    if warnings := [each for one in compiled.values() for each in one.warnings]:
        yield "\n".join(one_line(f"Warning: {each}") for each in warnings)


def _size(compiled: Compiled) -> list[str]:
    return [f"{fmean(each):,.0f}" for each in (compiled.sessions, compiled.tokens)]


def _costs(run: RunReport) -> list[str]:
    latencies = ["-", "-", "-"]
    if add := run.cost.get("add"):
        latencies[0] = _milliseconds(add.p50_seconds)
    if search := run.cost.get("search"):
        latencies[1:] = _milliseconds(search.p50_seconds), _milliseconds(search.p95_seconds)
    return [*latencies, tables.figure("stored_tokens", run.metrics.get("stored_tokens"))]


def _milliseconds(seconds: float | None) -> str:
    return "-" if seconds is None else f"{1000 * seconds:,.1f} ms"
