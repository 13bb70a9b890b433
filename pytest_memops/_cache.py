"""A disk cache that workers can share and a kill cannot corrupt: one file for each entry."""

from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from pytest_memops._files import fingerprint, write_atomically

Entry = TypeVar("Entry", bound=BaseModel)


class Cache(Generic[Entry]):
    """A cache only saves work, so an entry that cannot be read or written is just a miss."""

    def __init__(self, folder: Path, entry_type: type[Entry]) -> None:
        self._folder = folder
        self._entry_type = entry_type

    def get(self, key: object) -> Entry | None:
        with suppress(OSError, ValidationError):
            return self._entry_type.model_validate_json(self._path(key).read_bytes())
        return None

    def put(self, key: object, entry: Entry) -> bool:
        """Returns whether the entry was stored."""
        try:
            write_atomically(self._path(key), entry.model_dump_json())
        except OSError:
            return False
        return True

    def discard(self, key: object) -> None:
        with suppress(OSError):
            self._path(key).unlink()

    def _path(self, key: object) -> Path:
        name = fingerprint(key)
        return self._folder / name[:2] / f"{name}.json"
