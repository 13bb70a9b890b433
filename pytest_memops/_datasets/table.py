"""Reads a table as a spreadsheet saves it: any separator, and maybe a title above the header."""

import csv
import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, NamedTuple

from pydantic import ValidationError

from pytest_memops._datasets.records import Model
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.limits import FILE_MB
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import describe

SUFFIXES = (".csv", ".tsv")
_LINES_ABOVE_HEADER = 20
_LONGEST_HEADER = 2**20


class Header(NamedTuple):
    line: int
    separator: str
    names: list[str]


class Row(NamedTuple):
    path: Path
    line: int
    #: By column, in lower case.
    cells: dict[str, str]

    def parse(self, model: type[Model]) -> Model:
        try:
            return model.model_validate(self.cells)
        except ValidationError as error:
            raise self.error(describe(error)) from None

    def error(self, cause: str) -> InputError:
        return InputError(f"{shown(self.path)}:{self.line}: {one_line(cause)}")


def is_table(path: Path) -> bool:
    return path.suffix.lower() in SUFFIXES


def read_table(path: Path, column: str) -> Iterator[Row]:
    """Yield the rows below the header, which is the first line that names this column."""
    text = io.StringIO(read_text(path, FILE_MB), newline="")
    if not (header := find_header(path, text, lambda names: column in names)):
        raise InputError(f'{shown(path)}: has no header with a column "{column}".')
    return rows_below(header, path, text)


def rows_below(found: Header, path: Path, text: IO[str]) -> Iterator[Row]:
    """Yield the rows of an open file that has been read up to its header."""
    above, separator, header = found
    csv.field_size_limit(max(FILE_MB * 2**20, csv.field_size_limit()))
    reader = csv.reader(text, delimiter=separator, strict=True)
    try:
        for cells in reader:
            row = Row(path, above + reader.line_num, dict(zip(header, cells, strict=False)))
            if any(cell.strip() for cell in cells[len(header) :]):
                raise row.error(f'has more cells than the header. Quote those with "{separator}".')
            if any(cell.strip() for cell in cells):
                yield row
    except csv.Error as error:
        raise InputError(f"{shown(path)}:{above + reader.line_num}: {error}.") from None


def find_header(path: Path, text: IO[str], is_header: Callable[[list[str]], bool]) -> Header | None:
    for number in range(1, _LINES_ABOVE_HEADER + 1):
        line = text.readline(_LONGEST_HEADER)
        for separator in ",;\t|":
            names = ["_".join(cell.strip(' "').lower().split()) for cell in line.split(separator)]
            names = [name.strip('"') for name in names]
            if is_header(names):
                if len({*filter(None, names)}) < len([*filter(None, names)]):
                    raise InputError(f"{shown(path)}:{number}: two columns have the same name.")
                return Header(number, separator, names)
    return None
