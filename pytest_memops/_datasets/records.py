"""The records of a JSON array or a JSON Lines file, one at a time."""

import codecs
import re
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError

from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.files import shown
from pytest_memops._util.limits import RECORD_MB
from pytest_memops._util.text import without_lone_surrogates
from pytest_memops._util.validation import TOO_DEEP, describe

_CHUNK = 4 * 2**20
_CONTENT = re.compile(rb"[^ \t\r\n]")
_check_syntax = msgspec.json.Decoder(msgspec.Raw).decode


class Scanner:
    """Each value comes with its offset in the file."""

    def __init__(self, path: Path, file: BinaryIO) -> None:
        self._path = path
        self._file = file
        self._buffer = file.read(4)
        if b"\0" in self._buffer:
            raise InputError(f"{shown(path)}: is not UTF-8. Save the file as UTF-8.")
        self._at = len(codecs.BOM_UTF8) if self._buffer.startswith(codecs.BOM_UTF8) else 0
        self._bytes_before = self._lines_before = 0

    def values(self) -> Iterator[tuple[int, bytes]]:
        while self._next_byte():
            yield self._value()

    def elements(self) -> Iterator[tuple[int, bytes]]:
        """Of an array whose opening bracket has been skipped, and which ends the file."""
        if self._next_byte() != b"]":
            yield self._value()
            while self.skip(b","):
                yield self._value()
        if not self.skip(b"]"):
            raise self._malformed("expected ',' or ']'" if self._next_byte() else "it is truncated")
        if self._next_byte():
            raise self._malformed("something follows its closing ']'")

    def skip(self, mark: bytes) -> bool:
        """Whether it came next."""
        if is_next := self._next_byte() == mark:
            self._at += 1
        return is_next

    def _next_byte(self) -> bytes:
        while not (found := _CONTENT.search(self._buffer, self._at)):
            self._at = len(self._buffer)
            if not self._read_more():
                return b""
        self._at = found.start()
        return found[0]

    def _value(self) -> tuple[int, bytes]:
        self._next_byte()
        end = None
        while end is None:
            end = self._end_of_value()
        start, self._at = self._at, end
        return self._bytes_before + start, self._buffer[start:end].rstrip()

    def _end_of_value(self) -> int | None:
        """None if more had to be read, or mended, to tell."""
        try:
            _check_syntax(memoryview(self._buffer)[self._at :])
        except RecursionError:
            raise self._error(f"{TOO_DEEP}.") from None
        except msgspec.DecodeError as error:
            cause, _, byte = str(error).removesuffix(")").partition(" (byte ")
            stop = self._at + int(byte) if byte else len(self._buffer)
            # msgspec cannot be asked where a value ends, but it complains just past that point.
            if cause.endswith("trailing characters"):
                return stop - 1
            if stop >= len(self._buffer) and self._read_more():
                return None
            if self._mend_surrogates():
                return None
            self._at = stop if byte else self._at
            raise self._malformed(cause) from None
        return None if self._read_more() else len(self._buffer)

    def _mend_surrogates(self) -> bool:
        """Return whether there were any. They are rare, so are looked for only after a fault."""
        before = self._buffer
        self._buffer = before[: self._at] + without_lone_surrogates(before[self._at :])
        return self._buffer != before

    def _read_more(self) -> bool:
        held = len(self._buffer) - self._at
        if held > RECORD_MB * 2**20:
            raise self._error(f"the record that starts here is over the limit of {RECORD_MB} MB.")
        # It doubles, so that a long value is not scanned once for each chunk.
        if more := self._file.read(min(max(_CHUNK, held), RECORD_MB * 2**20 + 1 - held)):
            self._bytes_before += self._at
            self._lines_before += self._buffer.count(b"\n", 0, self._at)
            self._buffer, self._at = b"".join((memoryview(self._buffer)[self._at :], more)), 0
        return bool(more)

    def _malformed(self, cause: str) -> InputError:
        return self._error(f"is not whole, valid JSON: {cause}.")

    def _error(self, cause: str) -> InputError:
        line = 1 + self._lines_before + self._buffer.count(b"\n", 0, self._at)
        return InputError(f"{shown(self._path)}:{line}: {cause}")


Model = TypeVar("Model", bound=BaseModel)


class _AnyObject(BaseModel, extra="allow"):
    pass


class Bookmark(NamedTuple):
    """Where a record that was found valid lies, so that it need not be kept in memory."""

    path: Path
    offset: int
    size: int
    checksum: int

    def parse(self, model: type[Model]) -> Model:
        with self.path.open("rb") as file:
            file.seek(self.offset)
            content = without_lone_surrogates(file.read(self.size))
        if zlib.crc32(content) != self.checksum:
            raise QuestionError(f"{shown(self.path)} changed during the run. Run it again.")
        return model.model_validate_json(content)


class Record(NamedTuple):
    path: Path
    number: int
    offset: int
    content: bytes

    def parse(self, model: type[Model]) -> Model:
        try:
            return model.model_validate_json(self.content)
        except ValidationError as error:
            try:
                self.content.decode()
            except UnicodeDecodeError:
                raise self.error("is not UTF-8. Save the file as UTF-8.") from None
            raise self.error(describe(error)) from None

    def bookmark(self) -> Bookmark:
        return Bookmark(
            self.path.absolute(), self.offset, len(self.content), zlib.crc32(self.content)
        )

    def error(self, cause: str) -> InputError:
        return InputError(f"{shown(self.path)}: record {self.number}: {cause}")


def first_record(path: Path) -> dict[str, Any] | None:
    record = next(read_records(path), None)
    return None if record is None else record.parse(_AnyObject).model_extra


def only_record(path: Path) -> Record:
    records = list(islice(read_records(path), 2))
    if len(records) != 1:
        raise InputError(f"{shown(path)}: should hold exactly one JSON object.")
    return records[0]


def read_records(path: Path, *, lines_are_arrays: bool = False) -> Iterator[Record]:
    try:
        with path.open("rb") as file:
            scanner = Scanner(path, file)
            is_array = not lines_are_arrays and scanner.skip(b"[")
            values = scanner.elements() if is_array else scanner.values()
            for number, (offset, content) in enumerate(values, 1):
                yield Record(path, number, offset, content)
    except OSError as error:
        raise InputError(f"{shown(path)}: {error.strerror}.") from None
