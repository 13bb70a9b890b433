"""Puts the pages together. A report's summary is HTML, and its questions are data for a script."""

import base64
import gzip
import hashlib
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec

from pytest_memops._core.results import Result
from pytest_memops._gates.policy import SCORES
from pytest_memops._metrics.tally import grouped
from pytest_memops._report import tables, wording
from pytest_memops._report.html import charts, questions
from pytest_memops._report.model import Report, RunReport
from pytest_memops._report.tables import Table, all_tables
from pytest_memops._report.trend import Trend, commit_of, date_of
from pytest_memops._util.text import counted, some_of

if TYPE_CHECKING:
    from jinja2 import Environment

ASSETS = Path(__file__).parent / "assets"
_STYLES = ("base.css", "summary.css", "questions.css")
#: Each after those that it imports.
_SCRIPTS = (
    *("dom.js", "marks.js", "packed.js", "address.js"),
    *("question.js", "filters.js", "questions.js"),
)
_IMPORT = re.compile(r"^import .*\n", re.MULTILINE)
#: A range, a date or an exponent, which a browser would break at its hyphen.
_HYPHENATED = re.compile(r"(?<![\w#.,])\d[\d.,]{0,15}e?(-\d{1,9}){1,2}")


def render_html(report: Report, results: Sequence[Result]) -> str:
    return "".join(html_in_pieces(report, results))


def html_in_pieces(report: Report, results: Sequence[Result]) -> Iterator[str]:
    # A page opened from a file cannot import modules, so they are joined into one.
    script = _IMPORT.sub("", _joined(_SCRIPTS))
    listed = questions.by_urgency(report, results)
    page = _templates().get_template("report.html")
    return page.generate(
        report=report,
        results=results,
        changes=_changes(report, results),
        style=_joined(_STYLES),
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        questions=_packed(_as_json_array(questions.rows(report, listed))),
        contexts=_packed([msgspec.json.encode(questions.contexts(listed))]),
    )


def render_trend_html(trends: Sequence[Trend], notes: Sequence[str]) -> str:
    style = _joined(("base.css", "summary.css", "trend.css"))
    return _templates().get_template("trend.html").render(trends=trends, notes=notes, style=style)


def _changes(report: Report, results: Sequence[Result]) -> Iterator[dict[str, object]]:
    """Yield each run that was compared with the baseline, with its questions that differ."""
    compared = {
        (gate.system, gate.suite)
        for gate in report.gates
        if gate.is_on_score and gate.kind not in ("min", "max")
        if gate.value is not None
    }
    deleted = {(each.system, each.suite): each.deleted for each in report.changes}
    changes = questions.since_baseline(report)
    for run in report.runs:
        own = grouped(run.as_run(results).results, lambda result: changes.get(result.key, ""))
        groups = {change: own[change] for change in questions.CHANGES if change in own}
        gone = deleted.get((run.system, run.suite))
        if groups or gone or (run.system, run.suite) in compared:
            yield {"run": run, "groups": groups, "deleted": gone}


def _tables_of(runs: Sequence[RunReport], results: Sequence[Result]) -> Iterator[tuple[str, Table]]:
    yield "Abilities", tables.abilities_table(runs)
    yield from all_tables(runs, results)


@cache
def _templates() -> "Environment":
    from jinja2 import Environment, FileSystemLoader, StrictUndefined

    templates = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        optimized=False,  # it is rendered once, so that would cost more than it saves
    )
    templates.filters["unbroken"] = _unbroken
    templates.globals.update(charts=charts, tables=tables, wording=wording, scores=SCORES)
    templates.globals.update(counted=counted, some_of=some_of, tables_of=_tables_of)
    templates.globals.update(date_of=date_of, commit_of=commit_of)
    return templates


def _unbroken(text: str) -> str:
    """Return the text as HTML in which no number breaks across lines."""
    from markupsafe import Markup, escape

    return Markup(_HYPHENATED.sub(r'<span class="number">\g<0></span>', str(escape(text))))


def _joined(names: Sequence[str]) -> str:
    return "\n".join((ASSETS / name).read_text(encoding="utf-8") for name in names)


def _as_json_array(rows: Iterable[object]) -> Iterator[bytes]:
    yield b"["
    for number, row in enumerate(rows):
        yield (b"," if number else b"") + msgspec.json.encode(row)
    yield b"]"


def _packed(json: Iterable[bytes]) -> Iterator[str]:
    """Yield the pieces of JSON gzipped and in Base64, in which no text can end its element."""
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=4, mtime=0) as file:
        file.writelines(json)
    packed.seek(0)
    while piece := packed.read(3 * 2**16):  # three bytes make four letters, with no padding
        yield base64.b64encode(piece).decode()
