"""The files of a report: their names, what they hold, and how to tell them from a user's."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from pydantic import BaseModel

from pytest_memops._core.results import Result, Retrieved, pack_context
from pytest_memops._core.settings import FILE_READER
from pytest_memops._datasets.records import read_records
from pytest_memops._metrics.tally import grouped
from pytest_memops._report.html.page import html_in_pieces
from pytest_memops._report.markdown import render_markdown
from pytest_memops._report.model import Report
from pytest_memops._report.swap import Content
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.validation import read_stored

REPORT = "report.json"
VERDICTS = "verdicts.jsonl"
SUMMARY = "report.md"
PAGE = "report.html"
#: What the page shows beyond the verdicts. A shard keeps it for the page of the whole.
CONTEXTS = "contexts.jsonl"
LAST_VALID = "last-valid"
EARLIER_ANSWERS = "earlier-answers"
ALWAYS_WRITTEN = (VERDICTS, SUMMARY, PAGE, REPORT)

_ANSWERS = re.compile(r"hypotheses(\.\d+\..+)?\.jsonl")
#: How each file begins. Whatever a release has written must go on matching.
_OPENINGS = {
    VERDICTS: rb'\{"system": "[^\n]*?"suite": "[^\n]*?"question_id": "',
    CONTEXTS: rb'\{"key": \["[^\n]*?"nodeid": "',
    SUMMARY: rb"# Memory report\s+\*\*(PASSED|REGRESSED|INVALID): ",
    PAGE: rb"(?s)\s*<!doctype html>.*<title>\w+ \S+ Memory report</title>",
    REPORT: rb'\{\s*"format": \d+,\s*"status": "(passed|regressed|invalid)",\s*"problems": ',
}
_OPENING_BYTES = 4096


def report_in(folder: Path) -> Report | None:
    with suppress(InputError):
        return read_stored(folder / REPORT, Report, "report")
    return None


def export_names(report: Report) -> dict[tuple[str, str], str]:
    """Return the name of the answers' file for each system and suite."""
    # Answers that came from a file need no export, which could overwrite that very file.
    runs = [run for run in report.runs if run.mode == "answer" and run.reader != FILE_READER]
    names = {}
    for number, run in enumerate(runs, 1):
        which = f".{number}.{run.system}.{run.suite}" if len(runs) > 1 else ""
        names[run.system, run.suite] = re.sub(r"[^\w.-]+", "_", f"hypotheses{which}.jsonl")
    return names


def is_answers(name: str) -> bool:
    return bool(_ANSWERS.fullmatch(name))


def answers_in(folder: Path) -> list[str]:
    """Return the names that a file of answers could have, whoever wrote what bears them."""
    return sorted(path.name for path in folder.glob("hypotheses*") if is_answers(path.name))


def own_files(folder: Path) -> list[str]:
    """Return the names of the files in the folder that a run wrote, with `report.json` last."""
    report = report_in(folder)
    own = [name for name in _OPENINGS if _opens_as_ours(folder / name)]
    if report and REPORT not in own and _is_plain_file(folder / REPORT):
        own.append(REPORT)  # another tool has laid it out anew
    if REPORT not in own and VERDICTS not in own:
        return []  # a summary or a page on its own is a copy that somebody means to keep
    if report:  # one with no questions leaves these empty
        plain = (name for name in (VERDICTS, CONTEXTS) if _is_plain_file(folder / name))
        own = [name for name in plain if not (folder / name).stat().st_size] + own
    answers = [name for name in answers_in(folder) if _is_plain_file(folder / name)]
    if report and not _may_omit_answers(report):
        named = {*export_names(report).values(), *report.earlier_answers}
        answers = [name for name in answers if name in named]
    return answers + own


def _may_omit_answers(report: Report) -> bool:
    """Whether it is a released report that does not name the export which it judged again."""
    judged_a_file = any(run.reader == FILE_READER for run in report.runs)
    return judged_a_file and "earlier_answers" not in report.model_fields_set


def _opens_as_ours(path: Path) -> bool:
    if not _is_plain_file(path):
        return False
    with path.open("rb") as file:
        return bool(re.match(_OPENINGS[path.name], file.read(_OPENING_BYTES)))


def _is_plain_file(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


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


def report_files(report: Report, results: Sequence[Result]) -> dict[str, Content]:
    """Return each file's content by its name, with `report.json` last, as the sign of a whole."""
    files: dict[str, Content] = {VERDICTS: (_line(r.as_verdict()).encode() for r in results)}
    files |= {name: text.encode() for name, text in answer_files(report, results).items()}
    if report.policy.shard:
        kept = (_Context(key=r.key, nodeid=r.nodeid, context=r.context) for r in results)
        files[CONTEXTS] = (_line(each.model_dump(mode="json")).encode() for each in kept)
    files[SUMMARY] = render_markdown(report, results).encode()
    files[PAGE] = map(str.encode, html_in_pieces(report, results))
    omitted = None if report.unfinished else {"unfinished"}
    files[REPORT] = report.model_dump_json(indent=1, exclude=omitted).encode() + b"\n"
    return files


class _Context(BaseModel):
    key: tuple[str, str, str]
    nodeid: str
    context: list[Retrieved]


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
    line = json.dumps(row, ensure_ascii=False)
    for mark in "\x85\u2028\u2029":  # many readers split lines at these as well
        line = line.replace(mark, f"\\u{ord(mark):04x}")
    return line + "\n"
