"""Storing a report: its files change together, none is the user's, and no answer is lost."""

import errno
import hashlib
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

from pytest_memops._core.results import Result
from pytest_memops._gates.policy import Policy
from pytest_memops._report import contents
from pytest_memops._report.contents import LAST_VALID, own_files
from pytest_memops._report.model import Report
from pytest_memops._report.swap import settle, swapping
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import creating, locked, shown, signals_deferred

_ABANDONED = re.compile(r"\.[0-9a-f]{32}\.partial")


def check_report_folder(folder: Path, *, has_answers: bool, is_shard: bool) -> None:
    """Raise `InputError` if storing a report there would replace something of the user's."""
    folder = folder.resolve()
    if not folder.is_dir():
        return
    names = list(contents.ALWAYS_WRITTEN)
    if has_answers:
        names += contents.answers_in(folder)
    if is_shard:
        names.append(contents.CONTEXTS)
    try:
        with _holding(folder):
            _require_ours(folder, names)
    except FileExistsError as error:
        raise InputError(f"{error.strerror}. Move it, or name another report folder.") from None
    except OSError:
        return  # nothing can be replaced there, and storing the report will say why


@contextmanager
def storing_report(folder: Path, report: Report, results: Sequence[Result]) -> Iterator[None]:
    """Write every file aside on entering, and put them in place on leaving without an error."""
    folder = folder.resolve()
    with _holding(folder), _storing(folder, report, sorted(results, key=lambda result: result.key)):
        yield


def withdraw_earlier_report(folder: Path) -> None:
    """Move a stale pass out of the way, by renaming alone, which a full disk usually allows."""
    with suppress(OSError), _holding(folder := folder.resolve()):
        earlier, own, kept = contents.report_in(folder), own_files(folder), folder / LAST_VALID
        if earlier and earlier.status != "invalid":
            _require_ours(folder, [])
            kept.mkdir(exist_ok=True)
            _archive_last_valid_answers(folder)
            for name in reversed(own_files(kept)):
                (kept / name).unlink()
            for name in reversed(own):
                (folder / name).replace(kept / name)
        elif earlier and earlier.unfinished and not earlier.earlier_answers:
            for name in reversed(own):
                (folder / name).unlink()


class _Snapshot:
    """The files that a run wrote in a folder, as they are at this moment."""

    def __init__(self, folder: Path) -> None:
        self.files = {name: (folder / name).read_bytes() for name in own_files(folder)}
        self._written = {name: (folder / name).stat().st_mtime_ns for name in self.files}

    def copy_to(self, folder: Path) -> None:
        _require_own_files(folder, list(self.files))
        with swapping(folder, own_files(folder), self.files):
            pass
        for name, written in self._written.items():
            os.utime(folder / name, ns=(written, written))


class Placeholder:
    """An invalid report that stands in for a run's own, so that a kill leaves no stale pass."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder.resolve()
        #: Of the folder, and of its `last-valid`.
        self._earlier: tuple[_Snapshot, _Snapshot] | None = None
        # The process makes it differ from that of any other run in the same folder.
        began = f"process {os.getpid()}, begun {datetime.now():%Y-%m-%d %H:%M:%S}"
        problem = f"The run has not finished ({began}): it is still going, or it was ended early."
        self._report = Report(
            format=1, status="invalid", problems=[problem], policy=Policy(), gates=[], runs=[]
        )
        self._report.unfinished = True

    def put(self, given_answers: Path | None) -> None:
        """Replace the folder's report, if it has one. `given_answers` stay where they are."""
        folder, kept = self._folder, self._folder / LAST_VALID
        is_read = bool(given_answers and given_answers.resolve().parent == kept)
        if not folder.is_dir():
            return
        try:
            with _holding(folder):
                if own_files(folder):
                    self._earlier = _Snapshot(folder), _Snapshot(kept)
                    with _storing(folder, self._report, [], spare_last_valid=is_read):
                        pass
        except OSError:
            if not is_read:
                withdraw_earlier_report(folder)

    def cancel(self) -> None:
        """Leave the folder as it was found, unless another report has been stored since."""
        if self._earlier is None:
            return
        with suppress(OSError), _holding(self._folder):
            standing = contents.report_in(self._folder)
            if standing is None or standing.problems == self._report.problems:
                self._earlier[0].copy_to(self._folder)
                self._restore_last_valid(*self._earlier)
        self._earlier = None

    def finish(self, stored: Report) -> None:
        """Keep the report before as `last-valid` only if the run's own is invalid."""
        if self._earlier and stored.status != "invalid":
            with suppress(OSError), _holding(self._folder):
                self._restore_last_valid(*self._earlier)
        self._earlier = None

    def _restore_last_valid(self, earlier: _Snapshot, earlier_last_valid: _Snapshot) -> None:
        kept = self._folder / LAST_VALID
        if _Snapshot(kept).files == earlier.files:
            earlier_last_valid.copy_to(kept)
            if not any(kept.iterdir()):
                kept.rmdir()


@contextmanager
def _holding(folder: Path) -> Iterator[None]:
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
    """Store a report, under the lock. Earlier answers keep their names until a run has its own."""
    own, exports = own_files(folder), contents.answer_files(report, results)
    names = [*contents.ALWAYS_WRITTEN, *exports]
    if report.policy.shard:
        names.append(contents.CONTEXTS)
    _require_ours(folder, names)
    answers = [name for name in own if contents.is_answers(name)]
    if exports:
        lacking = [name for name in answers if not _is_repeated(folder / name, exports)]
        answers = [_archive(folder / name, folder) for name in lacking]
    report.earlier_answers[:] = answers
    files = contents.report_files(report, results)
    with swapping(folder, [name for name in own if name not in answers], files):
        yield
        _require_ours(folder, names)  # the baseline may just have taken one of them
        earlier = contents.report_in(folder)
        is_setback = report.status == "invalid" and earlier and earlier.status != "invalid"
        if is_setback and not spare_last_valid:
            _archive_last_valid_answers(folder)
            _Snapshot(folder).copy_to(folder / LAST_VALID)


def _require_ours(folder: Path, names: Sequence[str]) -> None:
    """Raise `FileExistsError` if one of the names, or of the subfolders, is the user's."""
    _require_own_files(folder, names)
    for path in (folder / LAST_VALID, folder / contents.EARLIER_ANSWERS):
        if path.is_symlink() or path.is_file():
            raise _in_the_way(path)
    _require_own_files(folder / LAST_VALID, [*contents.ALWAYS_WRITTEN, *own_files(folder)])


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
    new = folder / contents.EARLIER_ANSWERS / f"{written:%Y-%m-%d-%H%M%S}-{digest}" / answers.name
    kept = next(folder.glob(f"{contents.EARLIER_ANSWERS}/*-{digest}/{answers.name}"), new)
    if not kept.exists():
        with creating(kept) as partial:
            partial.write_bytes(content)
    return kept.relative_to(folder).as_posix()


def _archive_last_valid_answers(folder: Path) -> None:
    for name in filter(contents.is_answers, own_files(folder / LAST_VALID)):
        _archive(folder / LAST_VALID / name, folder)
