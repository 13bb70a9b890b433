"""Vectors on disk. SQLite lets threads and workers share them, and survives a kill."""

import hashlib
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path

_FILE = "embeddings-v2.sqlite"
_SETUP = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = NORMAL;
    CREATE TABLE IF NOT EXISTS vectors (key BLOB PRIMARY KEY, vector BLOB NOT NULL);
"""


class VectorStore:
    """It only saves work, so what cannot be read or written is just a miss. It holds no text."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / _FILE
        self._lock = threading.Lock()

    def get(self, model: str, texts: Iterable[str]) -> dict[str, bytes]:
        found = {}
        with self._lock, suppress(OSError, sqlite3.Error), self._database as database:
            for text in texts:
                rows = database.execute(
                    "SELECT vector FROM vectors WHERE key = ?", [_key(model, text)]
                )
                if (row := rows.fetchone()) and row[0] == _sealed(vector := bytes(row[0][:-4])):
                    found[text] = vector
        return found

    def put(self, model: str, vectors: Mapping[str, bytes]) -> None:
        rows = [(_key(model, text), _sealed(vector)) for text, vector in vectors.items()]
        with self._lock, suppress(OSError, sqlite3.Error), self._database as database:
            database.executemany("INSERT OR REPLACE INTO vectors VALUES (?, ?)", rows)

    @cached_property
    def _database(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(self._path, timeout=30, check_same_thread=False)
        connection.executescript(_SETUP)
        return connection


def _sealed(vector: bytes) -> bytes:
    """Any bytes pass for a vector, so damage would change scores unseen."""
    return vector + zlib.crc32(vector).to_bytes(4)


def _key(model: str, text: str) -> bytes:
    return hashlib.sha256(f"{model}\0{text}".encode()).digest()[:16]
