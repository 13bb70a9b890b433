"""The records of a JSON array or a JSON Lines file, one at a time."""

import zlib
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel, ValidationError

from pytest_memops._datasets.scanner import Scanner
from pytest_memops._errors import InputError, QuestionError
from pytest_memops._files import shown
from pytest_memops._surrogates import without_lone_surrogates
from pytest_memops._validation import describe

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
