"""The options `--filler` and `--seed`, which `generate`, `compile` and `sweep` share."""

import argparse
from collections.abc import Mapping
from pathlib import Path

from pytest_memops._util.errors import InputError


def declare(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--filler",
        action="append",
        default=[],
        metavar="PATH",
        help="UltraChat, LongMemEval or a chat log (default: ULTRACHAT_PATH, else built in)",
    )
    parser.add_argument("--seed", default="0", metavar="N", help="decides every random choice (0)")


def seed(options: argparse.Namespace) -> int:
    if not (options.seed.isdecimal() and len(options.seed) < 100):
        raise InputError(f"--seed={options.seed}: should be a whole number.")
    return int(options.seed)


def paths(options: argparse.Namespace, environment: Mapping[str, str]) -> list[Path]:
    source, typed = "--filler", options.filler
    if not typed and "ULTRACHAT_PATH" in environment:
        source, typed = "ULTRACHAT_PATH", [environment["ULTRACHAT_PATH"]]
    for each in typed:
        if not each or not Path(each).expanduser().exists():
            raise InputError(f"{source}={each}: no such file or folder.")
    return [Path(each).expanduser() for each in typed]
