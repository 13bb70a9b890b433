"""The report folder."""

import json
import re
import shutil
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from pytest_memops._datasets.records import read_records
from pytest_memops._errors import InputError
from pytest_memops._files import shown, write_atomically
from pytest_memops._report.html.page import render_html
from pytest_memops._report.markdown import render_markdown
from pytest_memops._report.model import Report
from pytest_memops._results import Result, Retrieved
from pytest_memops._settings import FILE_READER
from pytest_memops._stored import read_stored

_REPORT = "report.json"
_VERDICTS = "verdicts.jsonl"
_PAGE = "report.html"
#: What the page shows beyond the verdicts. A shard keeps it for the page of the whole.
_CONTEXTS = "contexts.jsonl"
_LAST_VALID = "last-valid"


def write_report(folder: Path, report: Report, results: Sequence[Result]) -> None:
    results = sorted(results, key=lambda result: result.key)
    files = {
        _VERDICTS: "".join(_line(r.as_verdict()) for r in results),
        **_hypotheses(report, results),
        **({_CONTEXTS: "".join(map(_context_line, results))} if report.policy.shard else {}),
        "report.md": render_markdown(report, results),
        _PAGE: render_html(report, results),
        _REPORT: report.model_dump_json(indent=1) + "\n",  # last, as the sign that all is there
    }
    with suppress(InputError):
        earlier = read_stored(folder / _REPORT, Report, "report")
        exports = [name for name in _export_names(earlier).values() if (folder / name).exists()]
        if report.status == "invalid" and earlier.status != "invalid":
            _keep_as_last_valid(folder, [_VERDICTS, *exports, "report.md", _PAGE, _REPORT])
        if earlier.policy.shard:
            (folder / _CONTEXTS).unlink(missing_ok=True)
        if not any(run.reader == FILE_READER for run in report.runs):  # it may be one of these
            for stale in set(exports) - set(files):
                (folder / stale).unlink()
    for name, text in files.items():
        write_atomically(folder / name, text)


def read_report(path: Path) -> tuple[Report, list[Result]]:
    """From a report's folder, or its `report.json`."""
    folder = path.parent if path.name == _REPORT else path
    report = read_stored(folder / _REPORT, Report, "report")
    results = [record.parse(Result) for record in read_records(folder / _VERDICTS)]
    tallies = [run.overall for run in report.runs]
    counted = sum(t.scored + t.skipped + t.errors for t in tallies), sum(t.correct for t in tallies)
    if counted != (len(results), sum(result.outcome == "correct" for result in results)):
        raise InputError(f"{shown(folder)}: {_VERDICTS} does not hold what {_REPORT} counts.")
    if report.policy.shard and (folder / _CONTEXTS).exists():
        _restore_contexts(folder / _CONTEXTS, results)
    return report, results


class _Context(BaseModel):
    key: tuple[str, str, str]
    nodeid: str
    context: list[Retrieved]


def _context_line(result: Result) -> str:
    kept = _Context(key=result.key, nodeid=result.nodeid, context=result.context)
    return _line(kept.model_dump(mode="json"))


def _restore_contexts(path: Path, results: Sequence[Result]) -> None:
    kept = {each.key: each for each in (record.parse(_Context) for record in read_records(path))}
    for result in results:
        if own := kept.get(result.key):
            result.nodeid, result.context = own.nodeid, own.context


def _keep_as_last_valid(folder: Path, names: list[str]) -> None:
    """An outage must replace the report, or a stale pass would stand, but need not destroy it."""
    (folder / _LAST_VALID).mkdir(exist_ok=True)
    for name in names:
        with suppress(FileNotFoundError):
            shutil.copyfile(folder / name, folder / _LAST_VALID / name)


def _export_names(report: Report) -> dict[tuple[str, str], str]:
    # Answers that came from a file need no export, which could overwrite that very file.
    runs = [run for run in report.runs if run.mode == "answer" and run.reader != FILE_READER]
    return {
        (run.system, run.suite): "hypotheses.jsonl"
        if len(runs) == 1
        else re.sub(r"[^\w.-]+", "_", f"hypotheses.{number}.{run.system}.{run.suite}.jsonl")
        for number, run in enumerate(runs, 1)
    }


def _hypotheses(report: Report, results: Sequence[Result]) -> dict[str, str]:
    return {
        name: "".join(
            _line(result.as_hypothesis())
            for result in results
            if (result.system, result.suite) == run and result.answer is not None
        )
        for run, name in _export_names(report).items()
    }


def _line(row: object) -> str:
    # Many readers split lines at these three as well.
    breaks = {code: f"\\u{code:04x}" for code in (0x85, 0x2028, 0x2029)}
    return json.dumps(row, ensure_ascii=False).translate(breaks) + "\n"
