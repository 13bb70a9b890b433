"""`memops sweep`: compiles a suite to several lengths, and has pytest run them all."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from statistics import fmean

from pytest_memops._cli import copying, stretching
from pytest_memops._core.model import Ability
from pytest_memops._gates.policy import KINDS
from pytest_memops._report import tables, wording
from pytest_memops._report.folder import Placeholder, check_report_folder
from pytest_memops._report.model import EXIT_CODES, Report, RunReport
from pytest_memops._report.terminal import render_table
from pytest_memops._tools.generate.compiler import Compiled, compile_suite
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.files import require_unused, shown
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import read_stored

# Hidden, or pytest would take its files for cases of the project.
_OWN_FOLDER = ".compiled"
_OWN_FILE = re.compile(r"\d+-(sessions|tokens)(/filler\.jsonl|/[^/]+\.memory\.yaml)?")
_OWN_MARK = re.compile(rb'"holds": "filler"|by\s+memops\s+compile')
_GATES = {f"--memory-{name}" for name in (*KINDS, "baseline", "update-baseline")}


def declare(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Any other argument goes to pytest, as --memory-system=NAME does."
    stretching.declare_stretching(parser, "N,N,...")
    parser.add_argument(
        "--out", type=Path, metavar="DIR", help="a new folder for the compiled suites"
    )
    parser.add_argument(
        "--memory-report", type=Path, default="reports/sweep", metavar="DIR", help="(reports/sweep)"
    )
    parser.set_defaults(passes_on=True)


def run(options: argparse.Namespace) -> int:
    if any(each.startswith("--memory-suite") for each in options.passed_on):
        raise InputError("--memory-suite: a sweep is of one suite. Give it as SUITE.")
    # They are kept, since the report's commands to rerun a question name them.
    folder = options.out or options.memory_report.resolve() / _OWN_FOLDER
    check_report_folder(options.memory_report, has_answers=False, is_shard=False)
    placeholder = Placeholder(options.memory_report)  # compiling can take minutes
    placeholder.put(None)
    try:
        compiled = _compile(options, folder)
    finally:
        placeholder.take_back()  # pytest puts its own
    status, report = _run_pytest(options, [folder.resolve() / name for name in compiled])
    if report is None:
        return status
    if report.status == "invalid" or status not in EXIT_CODES.values():
        causes = one_line(" ".join(report.problems))
        raise QuestionError(f"the run is invalid, so no length has a score. {causes}".strip())
    print("", *_tables(report, compiled), sep="\n\n")
    print(f"\nThe curve is in {options.memory_report / 'report.html'}")
    return status


def _compile(options: argparse.Namespace, out: Path) -> dict[str, Compiled]:
    typed = (options.sessions or options.tokens or "").split(",")
    lengths = sorted({stretching.length(options, each.strip()) for each in typed})
    if options.out:
        require_unused(out)
    else:
        _require_compiled_by_us(out)
    suite, pool = stretching.suite_and_filler(options, lengths[-1])
    compiled = {}
    with copying.writing(out) as folder:
        folder.mkdir()
        for length in lengths:
            name = f"{length.amount}-{length.unit}"
            compiled[name] = compile_suite(suite, length, pool, folder / name)
        if not options.out and out.exists():
            _require_compiled_by_us(out)
            shutil.rmtree(out)
    return compiled


def _require_compiled_by_us(folder: Path) -> None:
    if not os.path.lexists(folder):
        return
    strangers = [folder]
    if folder.is_dir() and not folder.is_symlink():
        strangers = [path for path in folder.rglob("*") if not _is_compiled(path, folder)]
    if strangers:
        raise InputError(
            f"{shown(strangers[0])} is not from an earlier sweep, so it will not be replaced. "
            "Move it, or name a new folder with --out."
        )


def _is_compiled(path: Path, folder: Path) -> bool:
    if path.is_symlink() or not _OWN_FILE.fullmatch(path.relative_to(folder).as_posix()):
        return False
    if path.is_dir():
        return True
    with path.open("rb") as file:
        return bool(_OWN_MARK.search(file.read(4096)))


def _run_pytest(options: argparse.Namespace, suites: list[Path]) -> tuple[int, Report | None]:
    """With the report of this very run, if it wrote one."""
    path = options.memory_report.resolve() / "report.json"

    def written() -> int | None:
        return path.stat().st_mtime_ns if path.is_file() else None

    # The project's standing gates were set for another suite.
    has_gates = any(each.partition("=")[0] in _GATES for each in options.passed_on)
    only_questions = ["-m", " or ".join(Ability)]
    ours = ["-qq", *only_questions, "--memory-diagnose", f"--memory-report={path.parent}"]
    ours += [f"--memory-suite={suite}" for suite in suites]
    ours += [] if has_gates else ["--memory-no-gates"]
    before = written()
    command = [sys.executable, "-m", "pytest", *ours, *options.passed_on]
    status = subprocess.run(command, check=False).returncode
    return status, read_stored(path, Report, "report") if written() != before else None


def _tables(report: Report, compiled: Mapping[str, Compiled]) -> Iterator[str]:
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
    add, search = run.cost.get("add"), run.cost.get("search")
    times = [add.p50_seconds if add else None]
    times += [search.p50_seconds, search.p95_seconds] if search else [None, None]
    latencies = ["-" if each is None else f"{1000 * each:,.1f} ms" for each in times]
    return [*latencies, tables.figure("stored_tokens", run.metrics.get("stored_tokens"))]
