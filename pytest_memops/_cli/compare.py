"""`memops compare`: two reports, question by question."""

import argparse
from pathlib import Path

from pytest_memops._report.comparison import compare
from pytest_memops._report.terminal import render_table
from pytest_memops._util.text import some_of


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("before", type=Path, metavar="A", help="a report's folder")
    parser.add_argument("after", type=Path, metavar="B", help="another")


def run(options: argparse.Namespace) -> int:
    comparisons, unpaired = compare(options.before, options.after)
    for each in comparisons:
        print(each.title, *each.remarks, "", render_table(each.table), "", sep="\n")
        for way, ids in (("Lost", each.flips.lost), ("Gained", each.flips.gained)):
            print(f"{way}: {some_of(ids, 200) or 'none'}")
    for sentence in unpaired:
        print(sentence)
    return 0
