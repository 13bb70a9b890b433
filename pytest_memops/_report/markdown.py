"""The report as Markdown, small enough for a CI job's summary."""

import re
from collections.abc import Iterable, Iterator, Sequence

from tabulate import tabulate

from pytest_memops._core.results import Result
from pytest_memops._gates.checks import flipped
from pytest_memops._report import tables, wording
from pytest_memops._report.model import Report
from pytest_memops._report.tables import Table, all_tables
from pytest_memops._util.text import one_line

_EXPLAINED = 30
_FLIPS_NAMED = 200
# An underscore inside a word is not emphasis, and ids are easier to read and to find with it bare.
_MARKUP = re.compile(r"[\\`*\[\]|~$#]|(?<![^\W_])_|_(?![^\W_])")
_ENTITIES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;"})


def render_markdown(report: Report, results: Sequence[Result]) -> str:
    return "\n\n".join(filter(None, _blocks(report, results))) + "\n"


def _blocks(report: Report, results: Sequence[Result]) -> Iterator[str]:
    status, *remarks = wording.decision(report)
    yield from ("# Memory report", f"**{_text(status)}**", _bullets(remarks))
    gates = [
        [wording.gate_title(g), g.status.replace("-", " "), wording.gate_finding(g, _FLIPS_NAMED)]
        for g in report.gates
    ]
    yield _table(Table(["gate", "status", "finding"], gates))
    for suite, runs in wording.by_suite(report).items():
        mode = wording.describe_mode(runs[0].mode, runs[0].reader, runs[0].judge)
        yield f"## {_text(suite)}"
        yield _text(f"Tested {', '.join(run.system for run in runs)} in {mode}.")
        if len(runs) > 1:
            yield tables.CELL_LEGEND
        yield _table(tables.abilities_table(runs))
        yield _bullets(wording.notes(runs, results))
        for title, table in all_tables(runs, results):
            if table.rows:
                yield from (f"### {_text(title)}", _table(table))
    yield from _wrong_answers(report, results)


def _wrong_answers(report: Report, results: Sequence[Result]) -> Iterator[str]:
    lost = {key for key, flip in flipped(report.gates).items() if flip == "lost"}
    controls = {run.system for run in report.runs if run.is_control}
    wrong = sorted(
        (result for result in results if result.outcome == "wrong"),
        key=lambda result: (result.key not in lost, result.system in controls),
    )
    if wrong:
        yield "## Wrong answers"
    for result in wrong[:_EXPLAINED]:
        flip = ", right in the baseline" if result.key in lost else ""
        yield f"**{_text(f'{result.system}: {result.question_id}')}** ({result.ability}{flip})"
        yield _bullets(f"{label}: {text}" for label, text in wording.explain(result))
    if len(wrong) > _EXPLAINED:
        yield f"The other {len(wrong) - _EXPLAINED:,} are in `verdicts.jsonl`."


def _text(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text, 20_000)).translate(_ENTITIES)


def _bullets(lines: Iterable[str]) -> str:
    return "\n".join(f"- {_text(line)}" for line in lines)


def _table(table: Table) -> str:
    rows = [[*map(_text, row)] for row in table.rows]
    headers = [*map(_text, table.headers)]
    return tabulate(rows, headers, "github", disable_numparse=True) if rows else ""
