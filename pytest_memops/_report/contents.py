"""What the files of a report hold, and reading them back."""

import json
from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from pytest_memops._core.results import Result, Retrieved, pack_context
from pytest_memops._datasets.records import read_records
from pytest_memops._metrics.tally import grouped
from pytest_memops._report.html.page import render_html
from pytest_memops._report.markdown import render_markdown
from pytest_memops._report.model import Report
from pytest_memops._report.ownership import CONTEXTS, PAGE, REPORT, SUMMARY, VERDICTS, export_names
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.validation import read_stored


def folder_of(path: Path) -> Path:
    return path.parent if path.name == REPORT else path


def read_report(path: Path) -> tuple[Report, list[Result]]:
    """Return a stored report and its results, given its folder or its `report.json`."""
    folder = folder_of(path)
    at_first = read_text(folder / REPORT)
    report = read_stored(folder / REPORT, Report, "report")
    results = [record.parse(Result) for record in read_records(folder / VERDICTS)]
    of_runs = grouped(results, lambda result: f"{result.system} on {result.suite}").items()
    held = {label: (len(own), sum(r.outcome == "correct" for r in own)) for label, own in of_runs}
    tallies = ((run.label, run.overall) for run in report.runs)
    if held != {label: (t.scored + t.skipped + t.errors, t.correct) for label, t in tallies}:
        raise InputError(f"{shown(folder)}: {VERDICTS} does not hold what {REPORT} counts.")
    if report.policy.shard and (folder / CONTEXTS).exists():
        _restore_contexts(folder / CONTEXTS, results)
    # Not a lock, since the folder may be read-only.
    if read_text(folder / REPORT) != at_first:
        raise InputError(f"{shown(folder)}: another run has just replaced this report. Try again.")
    return report, results


def report_files(report: Report, results: Sequence[Result]) -> dict[str, bytes]:
    """Return each file's content by its name, with `report.json` last, as the sign of a whole."""
    files = {VERDICTS: "".join(_line(r.as_verdict()) for r in results)}
    files |= answer_files(report, results)
    if report.policy.shard:
        files[CONTEXTS] = "".join(map(_context_line, results))
    files[SUMMARY] = render_markdown(report, results)
    files[PAGE] = render_html(report, results)
    omitted = None if report.unfinished else {"unfinished"}
    files[REPORT] = report.model_dump_json(indent=1, exclude=omitted) + "\n"
    return {name: text.encode() for name, text in files.items()}


class _Context(BaseModel):
    key: tuple[str, str, str]
    nodeid: str
    context: list[Retrieved]


def _context_line(result: Result) -> str:
    kept = _Context(key=result.key, nodeid=result.nodeid, context=result.context)
    return _line(kept.model_dump(mode="json"))


def _restore_contexts(path: Path, results: list[Result]) -> None:
    kept = {each.key: each for each in (record.parse(_Context) for record in read_records(path))}
    for index, result in enumerate(results):
        if own := kept.get(result.key):
            shown = {"nodeid": own.nodeid, "packed_context": pack_context(own.context)}
            results[index] = result.model_copy(update=shown)


def answer_files(report: Report, results: Sequence[Result]) -> dict[str, str]:
    return {
        name: "".join(
            _line(result.as_hypothesis())
            for result in results
            if (result.system, result.suite) == run and result.answer is not None
        )
        for run, name in export_names(report).items()
    }


def _line(row: object) -> str:
    # Many readers split lines at these three as well.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return json.dumps(row, ensure_ascii=False).translate(breaks) + "\n"
