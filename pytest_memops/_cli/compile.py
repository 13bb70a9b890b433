"""`memops compile`: the same questions, on histories of any length."""

import argparse
from pathlib import Path

from pytest_memops._cli import copying, stretching
from pytest_memops._tools.generate.compiler import compile_suite
from pytest_memops._util.files import require_unused
from pytest_memops._util.text import counted, one_line


def declare(parser: argparse.ArgumentParser) -> None:
    stretching.declare_stretching(parser, "N")
    parser.add_argument("--out", type=Path, required=True, metavar="PATH", help="a new folder")


def run(options: argparse.Namespace) -> int:
    length = stretching.length(options, options.sessions or options.tokens or "")
    require_unused(options.out)
    suite, pool = stretching.suite_and_filler(options, length)
    with copying.writing(options.out) as folder:
        compiled = compile_suite(suite, length, pool, folder)
    for warning in compiled.warnings:
        print(one_line(f"Warning: {warning}"))
    questions = counted(sum(len(case.questions) for case in suite.cases), "question")
    print(f"Wrote {questions}, on histories of {length}, to the folder {options.out}")
    print("It keeps the licences of its suite and its filler.")
    return 0
