"""Splits a JSON array or a JSON Lines file into its records, without loading it whole."""

import codecs
import mmap
import re
import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import msgspec
from pydantic import BaseModel, ValidationError

from pytest_memops._errors import InputError, QuestionError
from pytest_memops._files import shown
from pytest_memops._validation import describe

Model = TypeVar("Model", bound=BaseModel)

_CONTENT = re.compile(rb"[^\s,]")
_LIMIT_MB = 256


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
            content = file.read(self.size)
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
        if path.stat().st_size == 0:
            return
        with path.open("rb") as file:
            mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        raise InputError(f"{shown(path)}: {error.strerror}.") from None
    start = len(codecs.BOM_UTF8) if mapped[:3] == codecs.BOM_UTF8 else 0
    first = _CONTENT.search(mapped, start)
    if first is None:
        return
    is_array = first[0] == b"[" and not lines_are_arrays
    position = first.end() if is_array else first.start()
    for number, size in enumerate(_record_sizes(path, mapped, first.start(), is_array), 1):
        following = _CONTENT.search(mapped, position)
        assert following is not None
        position = following.start() + size
        if size > _LIMIT_MB * 2**20:
            raise InputError(f"{shown(path)}: record {number} is over the {_LIMIT_MB} MB limit.")
        yield Record(path, number, following.start(), mapped[following.start() : position])


def _record_sizes(path: Path, mapped: mmap.mmap, start: int, is_array: bool) -> list[int]:
    content = memoryview(mapped)[start:]
    try:
        if is_array:
            return [len(raw) for raw in msgspec.json.decode(content, type=list[msgspec.Raw])]
        return [len(raw) for raw in msgspec.json.Decoder(msgspec.Raw).decode_lines(content)]
    except RecursionError:
        raise InputError(f"{shown(path)}: is nested too deeply.") from None
    except msgspec.DecodeError as error:
        if b"\0" in mapped[:4]:
            raise InputError(f"{shown(path)}: is not UTF-8. Save the file as UTF-8.") from None
        cause, _, byte = str(error).removesuffix(")").partition(" (byte ")
        line = f":{_line_at(mapped, start + int(byte))}" if byte.isdecimal() else ""
        raise InputError(f"{shown(path)}{line}: is not whole, valid JSON: {cause}.") from None


def _line_at(mapped: mmap.mmap, offset: int) -> int:
    step = 2**24
    return 1 + sum(
        mapped[at : min(at + step, offset)].count(b"\n") for at in range(0, offset, step)
    )
