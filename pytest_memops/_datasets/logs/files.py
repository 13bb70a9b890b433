"""The records of a log file, or of all those in a zip or a folder."""

import codecs
import io
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from pydantic_core import from_json

from pytest_memops._datasets import table
from pytest_memops._datasets.logs.formats import is_log_header
from pytest_memops._datasets.records import Record, scan_records
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import natural_order
from pytest_memops._util.validation import TOO_DEEP

SUFFIXES = (".json", ".jsonl", ".ndjson", *table.SUFFIXES)

#: What to do with a file that holds a log in a form that is not read.
_MENDS = {
    **dict.fromkeys((".gz", ".tgz", ".bz2", ".xz", ".zst", ".tar", ".7z"), "Unpack it first"),
    **dict.fromkeys((".xlsx", ".xls", ".ods", ".parquet", ".db", ".sqlite"), "Export it as CSV"),
    **dict.fromkeys(
        (".txt", ".md", ".log", ".html"), "Paste a transcript into the editor of `memops ui`"
    ),
}

#: How many times its own size a zip may unpack to. Deflate reaches 1,030 on one repeated byte.
ZIP_RATIO = 500
_HARMLESS_BYTES = 2**24

#: An export of ChatGPT or Claude has its conversations beside one of these. The rest is uploads.
_EXPORT_MARKS = ("chat.html", "user.json", "users.json")
_CONVERSATIONS = re.compile(r"conversations(-\d+)?\.json")


class LogFile(NamedTuple):
    """A file on disk or in a zip."""

    path: Path
    open: Callable[[], IO[bytes]]
    #: The folder or zip of the one person's export that it is part of.
    export: Path | None = None
    #: It was named by itself, and so is read whatever its suffix.
    is_named: bool = False

    def records(self) -> Iterator[tuple[Record | table.Row, object]]:
        """Yield each record's place and value. A file of another kind has none."""
        suffix = self.path.suffix.lower()
        is_upload = self.export and not _CONVERSATIONS.fullmatch(self.path.name)
        if is_upload or not (self.is_named or suffix in SUFFIXES):
            return
        try:
            with self.open() as file:
                if suffix in table.SUFFIXES:
                    yield from self._rows(file)
                else:
                    records = scan_records(self.path, file, lines_are_arrays=suffix != ".json")
                    yield from ((record, _value(record)) for record in records)
        except UnicodeDecodeError:
            raise InputError(f"{shown(self.path)}: is not UTF-8. Save the file as UTF-8.") from None
        except (BadZipFile, EOFError, zlib.error, NotImplementedError) as error:
            raise InputError(f"{shown(self.path)}: cannot be unpacked: {error}.") from None
        except OSError as error:
            raise InputError(f"{shown(self.path)}: {error.strerror}.") from None

    def _rows(self, file: IO[bytes]) -> Iterator[tuple[table.Row, object]]:
        with io.TextIOWrapper(file, encoding="utf-8-sig") as text:
            if header := table.find_header(self.path, text, is_log_header):
                yield from ((row, row.cells) for row in table.rows_below(header, self.path, text))


def _value(record: Record) -> object:
    try:
        return from_json(record.content)
    except ValueError as error:
        raise record.error(f"is broken JSON, or {TOO_DEEP} ({error}).") from None


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def require_readable(path: Path) -> None:
    """Refuse an archive, a workbook or plain text, and say what to do with it."""
    if (mend := _MENDS.get(path.suffix.lower())) and path.is_file():
        with suppress(OSError), path.open("rb") as file:  # reading it will name the cause
            if not file.read(1024).lstrip(codecs.BOM_UTF8 + b" \t\r\n").startswith((b"{", b"[")):
                raise InputError(f"{shown(path)}: is not JSON, CSV or a zip. {mend}.")


def log_files(path: Path) -> Iterator[LogFile]:
    """Yield the files in the order of their names. Each can be opened until the next is taken."""
    if path.is_dir():
        listed = sorted(path.rglob("*"), key=lambda each: [*map(natural_order, each.parts)])
        found = filter(Path.is_file, listed)
        paths = [each for each in found if not _is_hidden(each.relative_to(path))]
    else:
        paths = [path]
    files = [LogFile(each, partial(_open, each), is_named=each == path) for each in paths]
    for file in _with_exports(files):
        if is_zip(file.path) and not file.export:
            yield from _members(file.path)
        else:
            yield file


def _open(path: Path) -> IO[bytes]:
    return path.open("rb")


def _members(path: Path) -> Iterator[LogFile]:
    try:
        archive = ZipFile(path)
    except (BadZipFile, NotImplementedError, UnicodeDecodeError):
        raise InputError(f"{shown(path)}: is not a whole zip. Download it again.") from None
    with archive:
        members = sorted(archive.infolist(), key=lambda member: natural_order(member.filename))
        members = [m for m in members if not (m.is_dir() or _is_hidden(Path(m.filename)))]
        logs = [member for member in members if member.filename.lower().endswith(SUFFIXES)]
        # zipfile stops at the size that a member declares, but only under these two methods.
        if any(m.flag_bits & 1 or m.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for m in logs):
            raise InputError(f"{shown(path)}: has a password or a rare method. Unpack it first.")
        if sum(m.file_size for m in logs) > max(ZIP_RATIO * path.stat().st_size, _HARMLESS_BYTES):
            raise InputError(
                f"{shown(path)}: unpacks to over the limit of {ZIP_RATIO} times its size. "
                "If you trust it, unpack it first."
            )
        yield from _with_exports(
            [LogFile(path / m.filename.lstrip("/"), partial(archive.open, m)) for m in members]
        )


def _with_exports(files: list[LogFile]) -> Iterator[LogFile]:
    marked = {file.path.parent for file in files if file.path.name in _EXPORT_MARKS}
    exports = marked & {f.path.parent for f in files if _CONVERSATIONS.fullmatch(f.path.name)}
    for file in files:
        yield file._replace(export=next((p for p in file.path.parents if p in exports), None))


def _is_hidden(path: Path) -> bool:
    return any(part == "__MACOSX" or (part[0] == "." and part != "..") for part in path.parts)
