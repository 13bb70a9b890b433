"""Puts the page together: the summary as HTML, and the questions as data for its script."""

import base64
import gzip
import hashlib
import re
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pytest_memops._core.results import Result
from pytest_memops._gates.checks import flipped
from pytest_memops._gates.policy import SCORES
from pytest_memops._metrics.tally import grouped
from pytest_memops._report import tables, wording
from pytest_memops._report.html import charts, questions
from pytest_memops._report.model import Report, RunReport
from pytest_memops._report.tables import Table, all_tables

if TYPE_CHECKING:
    from jinja2 import Template

ASSETS = Path(__file__).parent / "assets"
_STYLES = ("base.css", "summary.css", "questions.css")
#: Each after those that it imports.
_SCRIPTS = ("dom.js", "marks.js", "packed.js", "question.js", "filters.js", "questions.js")
_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)


def render_html(report: Report, results: Sequence[Result]) -> str:
    # A page opened from a file cannot import modules, so they are joined into one.
    script = _IMPORT.sub("", _joined(_SCRIPTS))
    rows = questions.rows(report, results)
    return _template().render(
        report=report,
        results=results,
        scores=SCORES,
        wording=wording,
        charts=charts,
        tables=tables,
        tables_of=_tables_of,
        changes=_changes(report, results),
        style=_joined(_STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        questions=_packed(rows),
        contexts=_packed(questions.contexts(rows, results)),
    )


def _changes(report: Report, results: Sequence[Result]) -> Iterator[dict[str, object]]:
    """Yield each run that a gate compared with the baseline, with what it lost and gained."""
    compared = {
        (gate.system, gate.suite)
        for gate in report.gates
        if gate.is_on_score and gate.kind not in ("min", "max")
        if gate.lost or gate.gained or gate.value is not None
    }
    flips = flipped(report.gates)
    for run in report.runs:
        if (run.system, run.suite) in compared:
            own = grouped(run.as_run(results).results, lambda result: flips.get(result.key, ""))
            yield {"run": run, "lost": own.get("lost", []), "gained": own.get("gained", [])}


def _tables_of(runs: Sequence[RunReport], results: Sequence[Result]) -> Iterator[tuple[str, Table]]:
    yield "Abilities", tables.abilities_table(runs)
    yield from all_tables(runs, results)


@cache
def _template() -> "Template":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    return Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # it is rendered once, so that would cost more than it saves
    ).get_template("report.html")


def _joined(names: Sequence[str]) -> str:
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def _packed(data: object) -> str:
    """Return the data as gzipped JSON in Base64, in which no text can end its element."""
    return base64.b64encode(gzip.compress(msgspec.json.encode(data), 4, mtime=0)).decode()
