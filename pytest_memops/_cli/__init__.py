"""The `memops` command. Its exit statuses are the plugin's."""

import argparse
import importlib
import io
import os
import sys
import traceback
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from importlib.metadata import version
from typing import NoReturn, TextIO, cast

from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.secrets import ScrubbedStream, secrets_of_one_run

_INTERNAL_ERROR, _USAGE_ERROR, _INVALID = 3, 4, 10
#: Each command's module and summary. The module has `declare_COMMAND` and `run_COMMAND`, and is
#: imported only when the command is chosen.
_COMMANDS = {
    "merge": ("reports", "join shards and apply the gates"),
    "compare": ("reports", "compare two reports"),
    "trend": ("reports", "draw scores over time"),
    "shrink": ("shrink", "reduce a failure to a small case"),
    "lint": ("lint", "summarise a suite, and find what would bend its scores"),
    "convert": ("suites", "turn a dataset or a chat log into case files, or back"),
    "draft": ("draft", "write questions from chat logs"),
    "generate": ("generate", "write a fresh suite"),
    "compile": ("suites", "stretch a suite's histories with filler"),
    "sweep": ("suites", "score a system against the length of the history"),
    "ui": ("ui", "inspect, write and run cases in a browser"),
    "serve": ("serve", "offer a memory system over HTTP"),
    "score": ("judging", "judge LongMemEval answers"),
    "metrics": ("judging", "sum up a judged log"),
    "audit-judge": ("judging", "test a judge on known answers"),
    "schema": ("lint", "print the JSON Schema of *.memory.yaml"),
    "download": ("download", "fetch the default matcher's models"),
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\n{self.format_usage().strip()}")


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command with secrets scrubbed from its output, and return its exit status."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    out, err = (cast(TextIO, ScrubbedStream(stream)) for stream in (sys.stdout, sys.stderr))
    with secrets_of_one_run(), redirect_stdout(out), redirect_stderr(err):
        try:
            return _run(sys.argv[1:] if arguments is None else arguments)
        except Exception:  # noqa: BLE001 - Python itself would print it unscrubbed
            traceback.print_exc()
            return _INTERNAL_ERROR


def declare_command(name: str, parser: argparse.ArgumentParser) -> None:
    """Give the parser the command's options, and the function that runs it."""
    module = importlib.import_module(f"{__name__}.{_COMMANDS[name][0]}")
    suffix = name.replace("-", "_")
    getattr(module, f"declare_{suffix}")(parser)
    parser.set_defaults(run=getattr(module, f"run_{suffix}"))


def _run(arguments: Sequence[str]) -> int:
    parser = _Parser(prog="memops", description="Tools for memory benchmarks.")
    parser.add_argument("--version", action="version", version=version("pytest-memops"))
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, (_, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name in arguments[:1]:
            declare_command(name, command)
    try:
        options, others = parser.parse_known_args(arguments)
        if others and not getattr(options, "passes_on", False):
            parser.error(f"unrecognized arguments: {' '.join(others)}")
        options.passed_on = others
        return int(options.run(options))
    except BrokenPipeError:  # as under `| head`; Python would fail again flushing at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, QuestionError, OSError) as error:
        print(f"ERROR: {error}", file=sys.stderr)
        return _INVALID if isinstance(error, QuestionError) else _USAGE_ERROR
