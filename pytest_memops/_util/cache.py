"""A disk cache that workers can share and a kill cannot corrupt: one file for each entry."""

import uuid
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError

from pytest_memops._util.files import fingerprint

Entry = TypeVar("Entry", bound=BaseModel)

#: An entry starts with a checksum of the rest, since damage can leave valid JSON.
_CHECKSUM = b'{"crc32":"%08x",'
_CHECKSUM_SIZE = len(_CHECKSUM % 0)


class Cache(Generic[Entry]):
    """Models stored by key. An entry that cannot be read or written is just a miss."""

    def __init__(self, folder: Path, entry_type: type[Entry]) -> None:
        self._folder = folder
        self._entry_type = entry_type

    def get(self, key: object) -> Entry | None:
        with suppress(OSError, ValidationError):
            stored = self._path(key).read_bytes()
            if stored.startswith(_checksum(stored[_CHECKSUM_SIZE:])):
                return self._entry_type.model_validate_json(stored)
        return None

    def put(self, key: object, entry: Entry) -> bool:
        """Store an entry, and return whether that worked."""
        fields = entry.model_dump_json().encode().removeprefix(b"{")
        path = self._path(key)
        # Not `replacing`, whose lock would cost more than the entry does.
        partial = path.with_name(f".{uuid.uuid4().hex}.partial")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            partial.write_bytes(_checksum(fields) + fields)
            partial.replace(path)
        except OSError:
            with suppress(OSError):
                partial.unlink()
            return False
        return True

    def discard(self, key: object) -> None:
        with suppress(OSError):
            self._path(key).unlink()

    def _path(self, key: object) -> Path:
        name = fingerprint(key)
        return self._folder / name[:2] / f"{name}.json"


def _checksum(fields: bytes) -> bytes:
    return _CHECKSUM % zlib.crc32(fields)
