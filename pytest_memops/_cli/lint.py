"""`memops lint`, which finds what would bend a suite's scores, and `memops schema`, for editors."""

import argparse
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from statistics import median

from pytest_memops._core.model import Suite
from pytest_memops._datasets import locate
from pytest_memops._datasets.casefile.schema import json_schema
from pytest_memops._report.tables import Table
from pytest_memops._report.terminal import render_table
from pytest_memops._tools.lint import HistorySize, lint, read_unchecked
from pytest_memops._util.environment import cache_folder, read_environment
from pytest_memops._util.text import counted, one_line, some_of


def declare_lint(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It exits 1 if it finds an error, and 0 if only warnings."
    parser.add_argument("suite", metavar="SUITE", help="a file, a folder or a name")
    parser.add_argument("--all", action="store_true", help="name every question of each finding")


def run_lint(options: argparse.Namespace) -> int:
    environment = read_environment(Path.cwd())
    suite = read_unchecked(*locate(options.suite, environment), cache_folder(environment))
    sizes: list[HistorySize] = []
    findings = lint(suite, sizes.append)
    print(*_summary(suite, sizes), sep="\n\n", end="\n\n")
    for severity, kind, message, ids in findings:
        parts: list[str] = [severity, kind]
        if ids:
            parts.append(some_of(list(ids), len(ids) if options.all else 5))
        print(*parts, one_line(message), sep=": ")
    errors = sum(finding.severity == "error" for finding in findings)
    print(f"{counted(errors, 'error')}, {counted(len(findings) - errors, 'warning')}.")
    return int(errors > 0)


def declare_schema(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Save it, and name it in a case file: # yaml-language-server: $schema=FILE"


def run_schema(options: argparse.Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0


def _summary(suite: Suite, sizes: Sequence[HistorySize]) -> Iterator[str]:
    counts = Counter((q.ability.value, q.category) for _, q in suite.questions())
    histories = f"{len(sizes):,} {'history' if len(sizes) == 1 else 'histories'}"
    yield one_line(f"{suite.name}: {counted(counts.total(), 'question')} on {histories}")
    rows = [[*group, f"{count:,}"] for group, count in sorted(counts.items())]
    if rows:
        yield render_table(Table(["ability", "category", "questions"], rows))
    if sizes:
        rows = [
            [name, *(f"{of(values):,.0f}" for of in (min, median, max))]
            for name, values in zip(HistorySize._fields, zip(*sizes, strict=True), strict=True)
        ]
        yield render_table(Table(["in a history", "least", "median", "most"], rows))
