"""`memops merge`, `compare` and `trend`, which work on stored reports."""

import argparse
import os
from pathlib import Path

from pytest_memops._gates.policy import KINDS, Limit, Policy
from pytest_memops._report import wording
from pytest_memops._report.comparison import compare
from pytest_memops._report.html.page import render_trend_html
from pytest_memops._report.model import EXIT_CODES
from pytest_memops._report.terminal import render_table, render_terminal
from pytest_memops._report.trend import render_trend, trends_in
from pytest_memops._tools.merge import merge
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown, write_atomically
from pytest_memops._util.text import one_line, some_of


def declare_merge(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("shards", nargs="+", type=Path, metavar="DIR", help="a shard's reports")
    parser.add_argument("--report", type=Path, default=Path("reports/latest"), metavar="DIR")
    gates = parser.add_argument_group(
        "gates, beside or instead of those that the shards were given"
    )
    for kind in KINDS:
        gates.add_argument(
            f"--{kind}", f"--memory-{kind}", dest=kind, action="append", metavar="[SYSTEM:]NAME=X"
        )
    gates.add_argument("--baseline", "--memory-baseline", metavar="FILE")
    gates.add_argument("--update-baseline", "--memory-update-baseline", action="store_true")
    gates.add_argument("--accept-collapse", "--memory-accept-collapse", action="store_true")
    gates.add_argument("--no-gates", "--memory-no-gates", action="store_true")


def run_merge(options: argparse.Namespace) -> int:
    gates = Policy(
        limits=[Limit.parse(kind, entry) for kind in KINDS for entry in vars(options)[kind] or ()],
        update_baseline=options.update_baseline,
        accept_collapse=options.accept_collapse,
        gates_off=options.no_gates,
    )
    if options.baseline:
        gates.baseline = Path(os.path.normpath(options.baseline)).as_posix()
    report, results = merge(options.shards, options.report, gates)
    print(*render_terminal(report, results), sep="\n")
    print(*(one_line(line, 2000) for line in wording.decision(report)), sep="\n")
    return EXIT_CODES[report.status]


def declare_compare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", type=Path, metavar="A", help="a report's folder")
    parser.add_argument("after", type=Path, metavar="B", help="another")


def run_compare(options: argparse.Namespace) -> int:
    comparisons, unpaired = compare(options.before, options.after)
    for each in comparisons:
        print(each.title, *each.remarks, "", render_table(each.table), "", sep="\n")
        for way, ids in (("Lost", each.flips.lost), ("Gained", each.flips.gained)):
            print(f"{way}: {some_of(ids, 200) or 'none'}")
    for sentence in unpaired:
        print(sentence)
    return 0


def declare_trend(parser: argparse.ArgumentParser) -> None:
    what = "a report's folder, its report.json, or a folder of such"
    parser.add_argument("reports", nargs="+", type=Path, metavar="REPORT", help=what)
    where = "where to write the page (default: %(default)s)"
    parser.add_argument(
        "--out", type=Path, default="reports/trend.html", metavar="FILE", help=where
    )


def run_trend(options: argparse.Namespace) -> int:
    page = options.out / "trend.html" if options.out.is_dir() else options.out
    if page.exists() and not _is_trend_page(page):
        raise InputError(f"{shown(page)} exists, and is not a trend. Name another with --out.")
    trends, notes = trends_in(options.reports)
    for trend in trends:
        print(*render_trend(trend), sep="\n")
    for note in notes:
        print(one_line(note))
    write_atomically(page, render_trend_html(trends, notes))
    print(f"The page is {shown(page)}")
    return 0


def _is_trend_page(path: Path) -> bool:
    with path.open("rb") as file:
        return b"<title>Memory trend</title>" in file.read(1024)
