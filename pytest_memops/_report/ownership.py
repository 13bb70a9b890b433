"""The names of a report's files, and how to tell ours from a user's files of the same names."""

import re
from contextlib import suppress
from pathlib import Path

from pytest_memops._core.settings import FILE_READER
from pytest_memops._report.model import Report
from pytest_memops._util.errors import InputError
from pytest_memops._util.validation import read_stored

REPORT = "report.json"
VERDICTS = "verdicts.jsonl"
SUMMARY = "report.md"
PAGE = "report.html"
#: What the page shows beyond the verdicts. A shard keeps it for the page of the whole.
CONTEXTS = "contexts.jsonl"
LAST_VALID = "last-valid"
EARLIER_ANSWERS = "earlier-answers"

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
