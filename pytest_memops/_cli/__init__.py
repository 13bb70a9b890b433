"""The `memops` command. Its exit statuses are the plugin's."""

import argparse
import io
import json
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from pytest_memops._cli import audit, compare, longmemeval, merge, shrink
from pytest_memops._datasets.case_schema import json_schema
from pytest_memops._errors import InputError, QuestionError
from pytest_memops._report.model import EXIT_CODES

_USAGE_ERROR = 4


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}\n{self.format_usage().strip()}")


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _Parser(prog="memops", description="Tools for memory benchmarks.")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for name, summary, declare, run in (
        ("merge", "join shards and apply the gates", merge.declare, merge.run),
        ("compare", "compare two reports", compare.declare, compare.run),
        ("score", "judge LongMemEval answers", longmemeval.declare_score, longmemeval.score),
        ("metrics", "sum up a judged log", longmemeval.declare_metrics, longmemeval.metrics),
        ("audit-judge", "test a judge on known answers", audit.declare, audit.run),
        ("shrink", "reduce a failure to a small case", shrink.declare, shrink.run),
        ("schema", "print the JSON Schema of *.memory.yaml", None, _print_schema),
    ):
        command = commands.add_parser(name, help=summary, description=summary)
        command.set_defaults(run=run)
        if declare:
            declare(command)
    try:
        options, others = parser.parse_known_args(arguments)
        if others and not getattr(options, "passes_on", False):
            parser.error(f"unrecognized arguments: {' '.join(others)}")
        options.passed_on = others
        return int(options.run(options))
    except BrokenPipeError:  # as under `| head`; Python would fail again flushing at exit
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except (InputError, QuestionError) as error:
        print(f"ERROR: {error}", file=sys.stderr)
        return _USAGE_ERROR if isinstance(error, InputError) else EXIT_CODES["invalid"]


def _print_schema(options: argparse.Namespace) -> int:
    print(json.dumps(json_schema(), indent=2))
    return 0
