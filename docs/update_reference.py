"""Renew what the manual takes from the code: the reference's tables, and the case files' schema."""

import argparse
import json
import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

from pytest_memops import _cli
from pytest_memops._core.settings import OPTIONS
from pytest_memops._datasets.casefile.schema import json_schema
from pytest_memops._metrics.table import METRICS
from pytest_memops._tools.conformance.checks import CHECKS

REFERENCE = Path(__file__).with_name("reference.md")
SCHEMA = Path(__file__).with_name("memory.schema.json")

Rows = Iterator[tuple[str, ...]]


def options() -> Rows:
    yield "Option", "Meaning"
    for option in OPTIONS.values():
        usage = option.flag if option.is_flag else f"{option.flag}={option.metavar}"
        yield f"`{usage}`" + " (repeatable)" * option.is_repeatable, option.help


def commands() -> Rows:
    yield "Command", "Use it to", "Flags"
    shapes = {None: "{}", "?": "[{}]", "+": "{}..."}
    for name, (_, summary) in _cli._COMMANDS.items():
        parser = argparse.ArgumentParser(add_help=False)
        _cli.declare_command(name, parser)
        usage = [shapes[a.nargs].format(a.metavar) for a in parser._actions if not a.option_strings]
        flags = (action.option_strings[0] for action in parser._actions if action.option_strings)
        yield f"`{' '.join([name, *usage])}`", summary, _code(flags)


def metrics() -> Rows:
    yield "Metric", "Meaning"
    described = (metric for metric in METRICS.values() if metric.meaning)
    for (meaning, is_marked), alike in groupby(described, lambda m: (m.meaning, m.needs_diagnosis)):
        yield _code(metric.name for metric in alike) + "*" * is_marked, meaning


def checks() -> Rows:
    yield "Check", "It fails if"
    for name, check in CHECKS.items():
        yield f"`{name}`" + "*" * check.suits_agents, check.fails_if


def _code(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


def _table(rows: Rows) -> str:
    lines = [f"| {' | '.join(cells)} |\n" for cells in rows]
    rule = "|---" * (lines[0].count("|") - 1) + "|\n"
    return "".join([lines[0], rule, *lines[1:]])


def renewed(page: str) -> str:
    """Return the page with a fresh table after each `<!-- generated: NAME -->`."""
    tables = {table.__name__: table for table in (options, commands, metrics, checks)}
    marked = re.compile(r"(<!-- generated: (\w+) -->\n).*?(?=<!-- end -->)", re.DOTALL)
    return marked.sub(lambda found: f"{found[1]}\n{_table(tables[found[2]]())}\n", page)


if __name__ == "__main__":
    REFERENCE.write_text(renewed(REFERENCE.read_text(encoding="utf-8")), encoding="utf-8")
    SCHEMA.write_text(json.dumps(json_schema(), indent=2) + "\n", encoding="utf-8")
