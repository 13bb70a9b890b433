"""The report folder: its files change together, none is the user's, and no answer is lost."""

import errno
import hashlib
import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from pydantic import BaseModel

from pytest_memops._core.results import Result, Retrieved
from pytest_memops._datasets.records import read_records
from pytest_memops._gates.policy import Policy
from pytest_memops._metrics.tally import grouped
from pytest_memops._report.html.page import render_html
from pytest_memops._report.markdown import render_markdown
from pytest_memops._report.model import Report
from pytest_memops._report.ownership import (
    CONTEXTS,
    EARLIER_ANSWERS,
    LAST_VALID,
    PAGE,
    REPORT,
    SUMMARY,
    VERDICTS,
    answers_in,
    export_names,
    is_answers,
    own_files,
    report_in,
)
from pytest_memops._report.swap import settle, swapping
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import creating, locked, read_text, shown, signals_deferred
from pytest_memops._util.validation import read_stored

_ALWAYS_WRITTEN = (VERDICTS, SUMMARY, PAGE, REPORT)
_UNFINISHED = "The run has not finished"
_ABANDONED = re.compile(r"\.[0-9a-f]{32}\.partial")


def check_report_folder(folder: Path, *, has_answers: bool, is_shard: bool) -> None:
    """Raise `InputError` if storing a report there would replace something of the user's."""
    folder = folder.resolve()
    if not folder.is_dir():
        return
    names = list(_ALWAYS_WRITTEN)
    if has_answers:
        names += answers_in(folder)
    if is_shard:
        names.append(CONTEXTS)
    try:
        with _held(folder):
            _require_ours(folder, names)
    except FileExistsError as error:
        raise InputError(f"{error.strerror}. Move it, or name another report folder.") from None
    except OSError:
        return  # nothing can be replaced there, and storing the report will say why


@contextmanager
def storing_report(folder: Path, report: Report, results: Sequence[Result]) -> Iterator[None]:
    """Write every file aside on entering, and put them in place on leaving without an error."""
    folder = folder.resolve()
    with _held(folder), _storing(folder, report, sorted(results, key=lambda result: result.key)):
        yield


def withdraw_earlier_report(folder: Path, unstored: Report) -> None:
    """Leave no stale pass in the folder. It only renames, which a full disk usually allows."""
    with suppress(OSError), _held(folder := folder.resolve()):
        earlier, own, kept = report_in(folder), own_files(folder), folder / LAST_VALID
        if earlier and earlier.status != "invalid":
            _require_ours(folder, [])
            kept.mkdir(exist_ok=True)
            _archive_last_valid_answers(folder)
            for name in reversed(own_files(kept)):
                (kept / name).unlink()
            for name in reversed(own):
                (folder / name).replace(kept / name)
        elif earlier and is_unfinished(earlier) and not earlier.earlier_answers:
            for name in reversed(own):
                (folder / name).unlink()


def is_unfinished(report: Report) -> bool:
    return any(problem.startswith(_UNFINISHED) for problem in report.problems)


class Placeholder:
    """An invalid report that stands in for a run's own, so that a kill leaves no stale pass."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        self._earlier: _Snapshot | None = None
        self._earlier_last_valid: _Snapshot | None = None
        # The process makes it differ from that of any other run in the same folder.
        began = f"process {os.getpid()}, begun {datetime.now():%Y-%m-%d %H:%M:%S}"
        problem = f"{_UNFINISHED} ({began}): it is still going, or it was ended early."
        self._report = Report(
            format=1, status="invalid", problems=[problem], policy=Policy(), gates=[], runs=[]
        )

    def put(self, given_answers: Path | None) -> None:
        """Replace the folder's report, if it has one. `given_answers` stay where they are."""
        folder, kept = self._folder, self._folder / LAST_VALID
        is_read = bool(given_answers and given_answers.resolve().parent == kept)
        if not folder.is_dir():
            return
        try:
            with _held(folder):
                if own_files(folder):
                    self._earlier, self._earlier_last_valid = _Snapshot(folder), _Snapshot(kept)
                    with _storing(folder, self._report, [], spare_last_valid=is_read):
                        pass
        except OSError:
            if not is_read:
                withdraw_earlier_report(folder, self._report)

    def take_back(self) -> None:
        """Leave the folder as it was found, unless another report has been stored since."""
        if self._earlier is None:
            return
        with suppress(OSError), _held(self._folder):
            standing = report_in(self._folder)
            if standing is None or standing.problems == self._report.problems:
                self._earlier.copy_to(self._folder)
                self._restore_last_valid()
        self._earlier = None

    def give_way(self, stored: Report) -> None:
        """Keep the report before as `last-valid` only if the run's own is invalid."""
        if self._earlier and stored.status != "invalid":
            with suppress(OSError), _held(self._folder):
                self._restore_last_valid()
        self._earlier = None

    def _restore_last_valid(self) -> None:
        assert self._earlier
        assert self._earlier_last_valid
        kept = self._folder / LAST_VALID
        if _Snapshot(kept).contents == self._earlier.contents:
            self._earlier_last_valid.copy_to(kept)
            if not any(kept.iterdir()):
                kept.rmdir()


class _Snapshot:
    """The files that a run wrote in a folder, as they are at this moment."""

    def __init__(self, folder: Path) -> None:
        self.contents = {name: (folder / name).read_bytes() for name in own_files(folder)}
        self._written = {name: (folder / name).stat().st_mtime_ns for name in self.contents}

    def copy_to(self, folder: Path) -> None:
        _require_own_files(folder, list(self.contents))
        with swapping(folder, own_files(folder), self.contents):
            pass
        for name, written in self._written.items():
            os.utime(folder / name, ns=(written, written))


def folder_of(path: Path) -> Path:
    return path.parent if path.name == REPORT else path


def read_report(path: Path) -> tuple[Report, list[Result]]:
    """From a report's folder, or its `report.json`."""
    folder = folder_of(path)
    at_first = read_text(folder / REPORT)
    report = read_stored(folder / REPORT, Report, "report")
    results = [record.parse(Result) for record in read_records(folder / VERDICTS)]
    of_runs = grouped(results, lambda result: f"{result.system} on {result.suite}")
    held = {
        label: (len(own), sum(r.outcome == "correct" for r in own))
        for label, own in of_runs.items()
    }
    tallies = {run.label: run.overall for run in report.runs}
    if held != {
        label: (t.scored + t.skipped + t.errors, t.correct) for label, t in tallies.items()
    }:
        raise InputError(f"{shown(folder)}: {VERDICTS} does not hold what {REPORT} counts.")
    if report.policy.shard and (folder / CONTEXTS).exists():
        _restore_contexts(folder / CONTEXTS, results)
    # Not a lock, since the folder may be read-only.
    if read_text(folder / REPORT) != at_first:
        raise InputError(f"{shown(folder)}: another run has just replaced this report. Try again.")
    return report, results


def _contents(report: Report, results: Sequence[Result]) -> dict[str, str]:
    return {
        VERDICTS: "".join(_line(r.as_verdict()) for r in results),
        **_hypotheses(report, results),
        **({CONTEXTS: "".join(map(_context_line, results))} if report.policy.shard else {}),
        SUMMARY: render_markdown(report, results),
        PAGE: render_html(report, results),
        REPORT: report.model_dump_json(indent=1) + "\n",  # last, as the sign that all is there
    }


@contextmanager
def _held(folder: Path) -> Iterator[None]:
    """Take the folder's lock, and clear away what a killed run has left."""
    with locked(folder / "report"), signals_deferred():
        settle(folder)
        if not (folder / LAST_VALID).is_symlink():
            settle(folder / LAST_VALID)
        for path in folder.glob(".*.partial"):
            if _ABANDONED.fullmatch(path.name) and path.is_file():
                path.unlink()
        yield


@contextmanager
def _storing(
    folder: Path, report: Report, results: Sequence[Result], *, spare_last_valid: bool = False
) -> Iterator[None]:
    """Earlier answers stay under their names until a run has answers of its own."""
    own, exports = own_files(folder), _hypotheses(report, results)
    names = [*_ALWAYS_WRITTEN, *exports, *([CONTEXTS] if report.policy.shard else [])]
    _require_ours(folder, names)
    answers = [name for name in own if is_answers(name)]
    if exports:
        lacking = [name for name in answers if not _is_repeated(folder / name, exports)]
        answers = [_archive(folder / name, folder) for name in lacking]
    report.earlier_answers[:] = answers
    files = {name: text.encode() for name, text in _contents(report, results).items()}
    with swapping(folder, [name for name in own if name not in answers], files):
        yield
        _require_ours(folder, names)  # the baseline may just have taken one of them
        earlier = report_in(folder)
        is_setback = report.status == "invalid" and earlier and earlier.status != "invalid"
        if is_setback and not spare_last_valid:
            _archive_last_valid_answers(folder)
            _Snapshot(folder).copy_to(folder / LAST_VALID)


def _require_ours(folder: Path, names: Sequence[str]) -> None:
    """Raise `FileExistsError` if one of the names, or of the subfolders, is the user's."""
    _require_own_files(folder, names)
    for path in (folder / LAST_VALID, folder / EARLIER_ANSWERS):
        if path.is_symlink() or path.is_file():
            raise _in_the_way(path)
    _require_own_files(folder / LAST_VALID, [*_ALWAYS_WRITTEN, *own_files(folder)])


def _require_own_files(folder: Path, names: Sequence[str]) -> None:
    own = own_files(folder)
    for name in names:
        if name not in own and os.path.lexists(folder / name):
            raise _in_the_way(folder / name)


def _in_the_way(path: Path) -> FileExistsError:
    what = "is a link" if path.is_symlink() else "is not from an earlier report"
    return FileExistsError(errno.EEXIST, f"{shown(path)} {what}, so it will not be replaced")


def _is_repeated(answers: Path, exports: Mapping[str, str]) -> bool:
    """Whether the export that replaces a file has every one of its answers."""
    new = exports.get(answers.name, "").encode()
    return set(answers.read_bytes().splitlines()) <= set(new.splitlines())


def _archive(answers: Path, folder: Path) -> str:
    """Copy a file of answers to where it is kept for good, and return that path in the folder."""
    content = answers.read_bytes()
    digest = hashlib.sha256(content).hexdigest()[:8]
    written = datetime.fromtimestamp(answers.stat().st_mtime)
    new = folder / EARLIER_ANSWERS / f"{written:%Y-%m-%d-%H%M%S}-{digest}" / answers.name
    kept = next(folder.glob(f"{EARLIER_ANSWERS}/*-{digest}/{answers.name}"), new)
    if not kept.exists():
        with creating(kept) as partial:
            partial.write_bytes(content)
    return kept.relative_to(folder).as_posix()


def _archive_last_valid_answers(folder: Path) -> None:
    for name in filter(is_answers, own_files(folder / LAST_VALID)):
        _archive(folder / LAST_VALID / name, folder)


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


def _hypotheses(report: Report, results: Sequence[Result]) -> dict[str, str]:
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
