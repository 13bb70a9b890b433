"""Finds where each JSON value in a file ends, holding little more than that value in memory."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

import msgspec

from pytest_memops._errors import InputError
from pytest_memops._files import shown
from pytest_memops._limits import RECORD_MB
from pytest_memops._surrogates import without_lone_surrogates
from pytest_memops._validation import TOO_DEEP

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
