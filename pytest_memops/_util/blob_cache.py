"""A disk cache for many small values. SQLite lets threads and workers share it through a kill."""

import hashlib
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

_SETUP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS blobs (key BLOB PRIMARY KEY, value BLOB NOT NULL);
"""
_SELECT = "SELECT CAST(value AS BLOB) FROM blobs WHERE key = ?"


class BlobCache:
    """What models computed from texts, in one file that holds only a hash of each text.

    A cache only saves work, so what cannot be read or written is just a miss.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.Lock()

    def get(self, model: str, texts: Iterable[str]) -> dict[str, bytes]:
        found = {}
        with self._lock, suppress(OSError, sqlite3.Error), self._database as database:
            for text in texts:
                key = _key(model, text)
                row = database.execute(_SELECT, [key]).fetchone()
                if row and row[0] and row[0] == _sealed(key, row[0][:-4]):
                    found[text] = row[0][:-4]
        return found

    def put(self, model: str, values: Mapping[str, bytes]) -> None:
        keys = (_key(model, text) for text in values)
        rows = [
            (key, _sealed(key, value)) for key, value in zip(keys, values.values(), strict=True)
        ]
        with self._lock, suppress(OSError, sqlite3.Error), self._database as database:
            database.executemany("INSERT OR REPLACE INTO blobs VALUES (?, ?)", rows)

    @cached_property
    def _database(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self._path, timeout=30, check_same_thread=False)
        try:
            connection.executescript(_SETUP)
        except sqlite3.Error:
            connection.close()
            raise
        return connection


def _sealed(key: bytes, value: bytes) -> bytes:
    """Append a checksum. Any bytes pass for numbers, so damage would change scores unseen."""
    return value + zlib.crc32(key + value).to_bytes(4)


def _key(model: str, text: str) -> bytes:
    return hashlib.sha256(f"{model}\0{text}".encode(errors="surrogatepass")).digest()[:16]
