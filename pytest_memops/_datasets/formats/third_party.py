"""Formats that other packages add, through the entry point group `pytest_memops.formats`."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path

from pytest_memops._core.model import Case
from pytest_memops._datasets.casefile.reader import resolve_case
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import encodable, one_line
from pytest_memops._util.validation import Location


@cache
def installed() -> list[EntryPoint]:
    return sorted(entry_points(group="pytest_memops.formats"), key=lambda entry: entry.name)


def read(path: Path) -> list[Case] | None:
    """Return the cases from the first installed reader that takes the path, or None."""
    for entry in installed():
        try:
            found = entry.load()(path)
            histories = None if found is None else [_as_typed(each) for each in found]
        except Exception as error:
            cause = one_line(f"{type(error).__name__}: {error}")
            raise InputError(f'{shown(path)}: the format "{entry.name}" failed: {cause}') from error
        if histories is not None:
            return [
                resolve_case(_History(path, number, value), f"{path.stem}-{number}")
                for number, value in enumerate(histories, 1)
            ]
    return None


class _History:
    def __init__(self, path: Path, number: int, value: object) -> None:
        self._place = f"{shown(path)}: history {number}"
        self.value = value

    def error(self, location: Location, cause: str, subject: str = "") -> InputError:
        return InputError(f"{self._place}: {one_line(f'{subject} {cause}')}")


def _as_typed(value: object) -> object:
    """Return the value with each scalar as text, as a case file has it."""
    if isinstance(value, Mapping):
        return {key: _as_typed(each) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [*map(_as_typed, value)]
    return encodable(str(value))
