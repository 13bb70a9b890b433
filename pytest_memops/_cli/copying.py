"""What the commands that write a suite out again share: `convert`, `compile` and `sweep`."""

import argparse
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from pytest_memops._core import parsing as parse
from pytest_memops._core.model import Suite
from pytest_memops._datasets import open_suite
from pytest_memops._datasets.sampling import take_sample
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import creating
from pytest_memops._util.text import one_line


def declare_sample(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--sample", metavar="N", help="the questions that --memory-sample=N asks")


def open_source(typed: str, sample: str | None, environment: Mapping[str, str]) -> Suite:
    suite = open_suite(typed, environment)
    if any(case.load is None for case in suite.cases):
        raise InputError(f"{typed}: has questions with no history, which a case needs.")
    return suite if sample is None else take_sample(suite, parse.whole_number("--sample", sample))


def print_warnings(suite: Suite) -> None:
    for warning in dict.fromkeys(each for case in suite.cases for each in case.warnings):
        print(one_line(f"Warning: {warning}."))


@contextmanager
def writing(out: Path) -> Iterator[Path]:
    """Yield where to make `out`, which appears whole or not at all, and replaces nothing."""
    try:
        with creating(out) as scratch:
            yield scratch
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}.") from None
