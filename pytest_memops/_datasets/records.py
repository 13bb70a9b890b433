"""The records of a JSON array or a JSON Lines file, one at a time."""

import codecs
import json
import re
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO, NamedTuple, NoReturn, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError

from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.files import shown
from pytest_memops._util.limits import RECORD_MB
from pytest_memops._util.text import without_lone_surrogates
from pytest_memops._util.validation import TOO_DEEP, describe

Model = TypeVar("Model", bound=BaseModel)

_CHUNK = 4 * 2**20
_CONTENT = re.compile(r"[^ \t\r\n]")
#: What may be a token that the end of the buffer cuts short: a few characters, or an open string.
_CUT_SHORT = re.compile(r'(?:.{0,8}|"(?:[^"\\]++|\\.)*+\\?)\Z', re.DOTALL)


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"the record that starts here holds {name}")


# It only finds where a value ends, so it need not convert numbers, which may be of any length.
_decode_one = json.JSONDecoder(parse_int=str, parse_constant=_refuse_constant).raw_decode
_skim = msgspec.json.Decoder(msgspec.Raw).decode
_OBJECT_START = re.compile(rb"[ \t\r\n]*+(?=\{)")
#: msgspec has no `raw_decode`, but its error says where the first value is followed by more.
_FOLLOWED_AT = re.compile(r"trailing characters \(byte (\d+)\)")


def _object_and_comma(held: bytes, at: int) -> tuple[int, bytes, int] | None:
    """Return the start, the content and the comma's end, if a flawless object comes next."""
    if not (space := _OBJECT_START.match(held, at)):
        return None
    start = space.end()
    try:
        _skim(memoryview(held)[start:])
    except (msgspec.DecodeError, RecursionError) as error:
        followed = _FOLLOWED_AT.search(str(error))
        end = start + int(followed[1]) if followed else start
        if held.endswith(b",", start, end):
            content = held[start : end - 1].rstrip()
            with suppress(UnicodeDecodeError):
                content.decode()
                return start, content, end
    return None


class _Scanner:
    """Splits a JSON file into its values, each with its offset, holding one chunk at a time."""

    def __init__(self, path: Path, file: IO[bytes]) -> None:
        self._path = path
        self._file = file
        self._decoder = codecs.getincrementaldecoder("utf-8")()
        self._buffer = ""
        #: The place that has been reached, in the buffer's characters and in the file's bytes.
        self._at = self._offset = 0
        self._lines_before = 0
        self.skip("\ufeff")

    def values(self) -> Iterator[tuple[int, bytes]]:
        while self._peek():
            yield self._value()

    def elements(self) -> Iterator[tuple[int, bytes]]:
        """Yield the values of an array that ends the file, once its bracket has been skipped."""
        if self._peek() != "]":
            yield from self._flawless_objects()
            yield self._value()
            while self.skip(","):
                yield self._value()
        if not self.skip("]"):
            raise self._malformed("expected ',' or ']'")
        if self._peek():
            raise self._malformed("something follows its closing ']'")

    def skip(self, mark: str) -> bool:
        """Move past a character if it comes next, and return whether it did."""
        if is_next := self._peek() == mark:
            self._take(self._at + 1)
        return is_next

    def _flawless_objects(self) -> Iterator[tuple[int, bytes]]:
        """Yield elements, four times as fast, up to the last or to one that needs a closer look."""
        self._lines_before += self._buffer.count("\n", 0, self._at)
        held, at = self._buffer[self._at :].encode() + self._decoder.getstate()[0], 0
        while True:
            found = _object_and_comma(held, at)
            if found and len(found[1]) <= RECORD_MB * 2**20:
                start, content, end = found
                yield self._offset + start - at, content
                self._lines_before += held.count(b"\n", at, end)
                self._offset, at = self._offset + end - at, end
            elif not found and len(held) - at < 2 * _CHUNK and (more := self._file.read(_CHUNK)):
                held, at = held[at:] + more, 0
            else:
                break
        self._decoder.reset()
        self._buffer, self._at = "", 0
        self._append(held[at:], is_last=False)

    def _peek(self) -> str:
        while not (found := _CONTENT.search(self._buffer, self._at)):
            self._take(len(self._buffer))
            if not self._read_more():
                return ""
        self._take(found.start())
        return found[0]

    def _take(self, end: int) -> bytes:
        taken = self._buffer[self._at : end].encode()
        if len(taken) > RECORD_MB * 2**20:
            raise self._too_large()
        self._at, self._offset = end, self._offset + len(taken)
        return taken

    def _value(self) -> tuple[int, bytes]:
        self._peek()
        while True:
            try:
                end = _decode_one(self._buffer, self._at)[1]
                if not self._reads_on(end):
                    return self._offset, without_lone_surrogates(self._take(end))
            except json.JSONDecodeError as error:
                if not self._reads_on(error.pos):
                    self._at = error.pos
                    raise self._malformed(error.msg) from None
            except ValueError as error:
                raise self._malformed(str(error)) from None
            except RecursionError:
                raise self._error(f"{TOO_DEEP}.") from None

    def _reads_on(self, place: int) -> bool:
        """Read more if the buffer may end within the token at a place. Return whether it did."""
        return bool(_CUT_SHORT.match(self._buffer, place)) and self._read_more()

    def _read_more(self) -> bool:
        held, most = self._file.tell() - self._offset, RECORD_MB * 2**20 + _CHUNK
        if held >= most:
            raise self._too_large()
        # It doubles, so that a long value is not scanned once for each chunk.
        if more := self._file.read(min(max(_CHUNK, held), most - held)):
            self._lines_before += self._buffer.count("\n", 0, self._at)
            self._buffer, self._at = self._buffer[self._at :], 0
        self._append(more, is_last=not more)
        return bool(more)

    def _append(self, more: bytes, *, is_last: bool) -> None:
        try:
            self._buffer += self._decoder.decode(more, final=is_last)
        except UnicodeDecodeError as error:
            self._at = len(self._buffer)
            self._lines_before += error.object.count(b"\n", 0, error.start)
            raise self._error("is not UTF-8. Save the file as UTF-8.") from None

    def _too_large(self) -> InputError:
        return self._error(f"the record that starts here is over the limit of {RECORD_MB} MB.")

    def _malformed(self, cause: str) -> InputError:
        return self._error(f"is not whole, valid JSON: {cause}.")

    def _error(self, cause: str) -> InputError:
        line = 1 + self._lines_before + self._buffer.count("\n", 0, self._at)
        return InputError(f"{shown(self._path)}:{line}: {cause}")


class RecordLocation(NamedTuple):
    """The place of a valid record in its file, so that it need not be kept in memory."""

    path: Path
    offset: int
    size: int
    checksum: int

    def parse(self, model: type[Model]) -> Model:
        return model.model_validate_json(self.read())

    def read(self) -> bytes:
        with self.path.open("rb") as file:
            file.seek(self.offset)
            content = file.read(self.size)
        if zlib.crc32(content) == self.checksum:
            return content
        content = without_lone_surrogates(content)
        if zlib.crc32(content) != self.checksum:
            raise QuestionError(f"{shown(self.path)} changed during the run. Run it again.")
        return content


class Record(NamedTuple):
    """One value of a JSON array or a JSON Lines file, not yet parsed."""

    path: Path
    number: int
    offset: int
    content: bytes

    def parse(self, model: type[Model]) -> Model:
        try:
            return model.model_validate_json(self.content)
        except ValidationError as error:
            raise self.error(describe(error)) from None

    def location(self) -> RecordLocation:
        return RecordLocation(
            self.path.absolute(), self.offset, len(self.content), zlib.crc32(self.content)
        )

    def error(self, cause: str) -> InputError:
        return InputError(f"{shown(self.path)}: record {self.number}: {cause}")


def is_json(path: Path) -> bool:
    return path.suffix.lower() in (".json", ".jsonl")


def only_record(path: Path) -> Record:
    records = list(islice(read_records(path), 2))
    if len(records) != 1:
        raise InputError(f"{shown(path)}: should hold exactly one JSON object.")
    return records[0]


def read_records(path: Path, *, lines_are_arrays: bool = False) -> Iterator[Record]:
    try:
        with path.open("rb") as file:
            yield from scan_records(path, file, lines_are_arrays=lines_are_arrays)
    except OSError as error:
        raise InputError(f"{shown(path)}: {error.strerror}.") from None


def scan_records(path: Path, file: IO[bytes], *, lines_are_arrays: bool) -> Iterator[Record]:
    """Yield the records of an open file, which errors call by `path`."""
    scanner = _Scanner(path, file)
    values = scanner.values()
    if not lines_are_arrays and scanner.skip("["):
        values = scanner.elements()
    for number, (offset, content) in enumerate(values, 1):
        yield Record(path, number, offset, content)
