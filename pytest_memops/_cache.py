"""A disk cache that workers can share and a kill cannot corrupt: one file for each entry."""

import zlib
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from pytest_memops._files import fingerprint, replacing

Entry = TypeVar("Entry", bound=BaseModel)

#: An entry starts with a checksum of the rest, since damage can leave valid JSON.
_SEAL = b'{"crc32":"%08x",'
_SEAL_SIZE = len(_SEAL % 0)


class Cache(Generic[Entry]):
    """A cache only saves work, so an entry that cannot be read or written is just a miss."""

    def __init__(self, folder: Path, entry_type: type[Entry]) -> None:
        self._folder = folder
        self._entry_type = entry_type

    def get(self, key: object) -> Entry | None:
        with suppress(OSError, ValidationError):
            stored = self._path(key).read_bytes()
            is_sealed = stored.startswith(b'{"crc32"')  # the first release sealed none
            if not is_sealed or stored.startswith(_seal(stored[_SEAL_SIZE:])):
                return self._entry_type.model_validate_json(stored)
        return None

    def put(self, key: object, entry: Entry) -> bool:
        """Returns whether the entry was stored."""
        fields = entry.model_dump_json().encode().removeprefix(b"{")
        try:
            with replacing(self._path(key)) as partial:
                partial.write_bytes(_seal(fields) + fields)
        except OSError:
            return False
        return True

    def discard(self, key: object) -> None:
        with suppress(OSError):
            self._path(key).unlink()

    def _path(self, key: object) -> Path:
        name = fingerprint(key)
        return self._folder / name[:2] / f"{name}.json"


def _seal(fields: bytes) -> bytes:
    return _SEAL % zlib.crc32(fields)
