"""The options of the commands that read chat logs."""

import argparse
from pathlib import Path

from pytest_memops._core import parsing
from pytest_memops._datasets.logs.histories import BY_FILE, Log


def declare(parser: argparse.ArgumentParser, sample: str = "only this many users") -> None:
    parser.add_argument("--sample", metavar="N", help=sample)
    parser.add_argument(
        "--user-from",
        metavar="KEY",
        help=f'the key of a log that holds the id of its user, or "{BY_FILE}" for a user a file',
    )
    parser.add_argument(
        "--no-redact",
        action="store_true",
        help="keep a log's e-mail addresses, phone and card numbers and keys",
    )
    parser.add_argument(
        "--keep-tools", action="store_true", help="keep what tools returned, as tool turns"
    )


def open_log(path: Path, options: argparse.Namespace) -> Log:
    sample = None if options.sample is None else parsing.whole_number("--sample", options.sample)
    return Log(
        path,
        sample=sample,
        redacts=not options.no_redact,
        keeps_tools=options.keep_tools,
        user_from=options.user_from,
    )
