"""The report folder. Where there is a `report.json`, the files beside it are of the same run."""

import errno
import json
import re
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel

from pytest_memops._datasets.records import read_records
from pytest_memops._errors import InputError
from pytest_memops._files import locked, read_text, replacing, shown
from pytest_memops._gating.tally import grouped
from pytest_memops._report.html.page import render_html
from pytest_memops._report.markdown import render_markdown
from pytest_memops._report.model import Report
from pytest_memops._results import Result, Retrieved
from pytest_memops._settings import FILE_READER
from pytest_memops._stored import read_stored

_REPORT = "report.json"
_VERDICTS = "verdicts.jsonl"
_SUMMARY = "report.md"
_PAGE = "report.html"
#: What the page shows beyond the verdicts. A shard keeps it for the page of the whole.
_CONTEXTS = "contexts.jsonl"
_LAST_VALID = "last-valid"


@contextmanager
def storing_report(folder: Path, report: Report, results: Sequence[Result]) -> Iterator[None]:
    """Writes every file aside on entering, and puts them in place on leaving without an error."""
    files = _contents(report, sorted(results, key=lambda result: result.key))
    with locked(folder / _REPORT), ExitStack() as written:
        for name, text in reversed(files.items()):  # the stack unwinds in the other order
            if (folder / name).is_dir():
                raise IsADirectoryError(errno.EISDIR, f"{name} is a folder")
            aside = written.enter_context(replacing(folder / name))
            aside.write_text(text, encoding="utf-8", newline="\n")
        yield
        _make_way(folder, report)


def withdraw_earlier_report(folder: Path, unstored: Report) -> None:
    """So that no stale pass stands. It only renames, which a full disk usually allows."""
    with suppress(OSError), locked(folder / _REPORT):
        if (earlier := _report_in(folder)) and earlier.status != "invalid":
            _keep_as_last_valid(folder, _files_to_clear(earlier, unstored))


def read_report(path: Path) -> tuple[Report, list[Result]]:
    """From a report's folder, or its `report.json`."""
    folder = path.parent if path.name == _REPORT else path
    at_first = read_text(folder / _REPORT)
    report = read_stored(folder / _REPORT, Report, "report")
    results = [record.parse(Result) for record in read_records(folder / _VERDICTS)]
    of_runs = grouped(results, lambda result: f"{result.system} on {result.suite}")
    held = {
        label: (len(own), sum(r.outcome == "correct" for r in own))
        for label, own in of_runs.items()
    }
    tallies = {run.label: run.overall for run in report.runs}
    if held != {
        label: (t.scored + t.skipped + t.errors, t.correct) for label, t in tallies.items()
    }:
        raise InputError(f"{shown(folder)}: {_VERDICTS} does not hold what {_REPORT} counts.")
    if report.policy.shard and (folder / _CONTEXTS).exists():
        _restore_contexts(folder / _CONTEXTS, results)
    # Not a lock, since the folder may be read-only.
    if read_text(folder / _REPORT) != at_first:
        raise InputError(f"{shown(folder)}: another run has just replaced this report. Try again.")
    return report, results


def _contents(report: Report, results: Sequence[Result]) -> dict[str, str]:
    return {
        _VERDICTS: "".join(_line(r.as_verdict()) for r in results),
        **_hypotheses(report, results),
        **({_CONTEXTS: "".join(map(_context_line, results))} if report.policy.shard else {}),
        _SUMMARY: render_markdown(report, results),
        _PAGE: render_html(report, results),
        _REPORT: report.model_dump_json(indent=1) + "\n",  # last, as the sign that all is there
    }


def _report_in(folder: Path) -> Report | None:
    with suppress(InputError):
        return read_stored(folder / _REPORT, Report, "report")
    return None


def _files_of(report: Report) -> list[str]:
    """The sign that all is there comes first, to be the first to go."""
    contexts = [_CONTEXTS] if report.policy.shard else []
    return [_REPORT, _VERDICTS, _SUMMARY, _PAGE, *contexts, *_export_names(report).values()]


def _files_to_clear(earlier: Report, report: Report) -> list[str]:
    # The answers that this run was given may be one of the earlier run's exports.
    was_given_answers = any(run.reader == FILE_READER for run in report.runs)
    spared = _export_names(earlier).values() if was_given_answers else ()
    return [name for name in _files_of(earlier) if name not in spared]


def _make_way(folder: Path, report: Report) -> None:
    if earlier := _report_in(folder):
        names = _files_to_clear(earlier, report)
        if report.status == "invalid" and earlier.status != "invalid":
            _keep_as_last_valid(folder, names)
        else:
            _remove(folder, names)


def _keep_as_last_valid(folder: Path, names: Sequence[str]) -> None:
    """An outage must replace the report, or a stale pass would stand, but need not destroy it."""
    kept = folder / _LAST_VALID
    kept.mkdir(exist_ok=True)
    if older := _report_in(kept):
        _remove(kept, _files_of(older))
    for name in names:
        with suppress(FileNotFoundError):
            (folder / name).resolve().replace(kept / name)


def _remove(folder: Path, names: Sequence[str]) -> None:
    for name in names:
        (folder / name).resolve().unlink(missing_ok=True)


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
