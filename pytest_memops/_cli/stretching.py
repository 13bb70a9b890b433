"""The options that `generate`, `compile` and `sweep` share."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from pytest_memops._cli import copying
from pytest_memops._core import parsing as parse
from pytest_memops._core.model import Suite
from pytest_memops._tools.generate.compiler import Length
from pytest_memops._tools.generate.filler.pool import Pool
from pytest_memops._util.environment import read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.limits import FILLER_SESSIONS


def declare_filler(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--filler",
        action="append",
        default=[],
        metavar="PATH",
        help="UltraChat, LongMemEval or a chat log (default: ULTRACHAT_PATH, else built in)",
    )
    parser.add_argument("--seed", default="0", metavar="N", help="decides every random choice (0)")


def declare_stretching(parser: argparse.ArgumentParser, metavar: str) -> None:
    parser.add_argument("suite", metavar="SUITE", help="a file, a folder or a name")
    length = parser.add_mutually_exclusive_group(required=True)
    length.add_argument("--sessions", metavar=metavar, help="in each history")
    length.add_argument("--tokens", metavar=metavar, help="in each history, at four characters")
    declare_filler(parser)
    copying.declare_sample(parser)


def seed(options: argparse.Namespace) -> int:
    if not (options.seed.isdecimal() and len(options.seed) < 100):
        raise InputError(f"--seed={options.seed}: should be a whole number.")
    return int(options.seed)


def filler_paths(options: argparse.Namespace, environment: Mapping[str, str]) -> list[Path]:
    source = "--filler" if options.filler else "ULTRACHAT_PATH"
    typed = options.filler or ([environment[source]] if source in environment else [])
    for each in typed:
        if not each or not Path(each).expanduser().exists():
            raise InputError(f"{source}={each}: no such file or folder.")
    return [Path(each).expanduser() for each in typed]


def length(options: argparse.Namespace, typed: str) -> Length:
    if options.sessions is None:
        chosen = Length(parse.whole_number("--tokens", typed), "tokens")
    else:
        chosen = Length(parse.whole_number("--sessions", typed), "sessions")
    if chosen.rough_sessions > FILLER_SESSIONS:
        raise InputError(f"--{chosen.unit}={typed}: the limit is {FILLER_SESSIONS:,} sessions.")
    return chosen


def suite_and_filler(options: argparse.Namespace, longest: Length) -> tuple[Suite, Pool]:
    environment = read_environment(Path.cwd())
    paths, chosen_seed = filler_paths(options, environment), seed(options)
    suite = copying.open_source(options.suite, options.sample, environment)
    copying.print_warnings(suite)
    return suite, Pool(paths, chosen_seed, longest.rough_sessions)
