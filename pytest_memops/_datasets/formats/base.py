"""What the module of a format provides, and what it is given."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import RootModel

from pytest_memops._core.model import Case
from pytest_memops._datasets.records import read_records
from pytest_memops._datasets.table import is_table


@dataclass
class Dataset:
    """A file or folder whose format is yet to be found."""

    path: Path
    cache_folder: Path

    @cached_property
    def first(self) -> dict[str, Any]:
        """The first record of a JSON file. A folder, a table or an empty file has no keys."""
        if self.path.is_dir() or is_table(self.path):
            return {}
        record = next(read_records(self.path), None)
        return record.parse(RootModel[dict[str, Any]]).root if record else {}


class Format(NamedTuple):
    """How to recognise and read one benchmark's files."""

    name: str
    recognises: Callable[[Dataset], bool]
    read: Callable[[Dataset], list[Case]]
    #: Its files in or below a folder, other than the JSON files at the top, which are all read.
    files_in: Callable[[Path], Iterable[Path]] = lambda folder: ()
    #: Whether a JSON file only serves another, and so is left out when its folder is read.
    is_companion: Callable[[Path], bool] = lambda file: False
