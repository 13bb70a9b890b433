"""Keeps results in a temporary file, since pytest's items for a long run need the memory."""

import errno
import io
import os
import sys
import tempfile
import threading
import weakref
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import IO, Any

from pydantic import BaseModel

from pytest_memops._core.results import Outcome, Result

#: Of results that stay in memory, so that most runs need no file.
_BYTES_HELD = 4 * 2**20
_EMPTY: dict[type, object] = {list: [], dict: {}}
_NO_FIELDS: set[str] = set()


class _File:
    """Bytes that are only added to. The hang guard's thread may read while they are."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._lock = threading.Lock()
        weakref.finalize(self, file.close)

    def append(self, content: bytes) -> int:
        with self._lock:
            offset = self._file.seek(0, os.SEEK_END)
            if self._file.write(content) < len(content):
                raise OSError(errno.ENOSPC, "the disk took only part of it")
            return offset

    def read(self, offset: int, size: int) -> bytes:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size)


@dataclass(frozen=True, slots=True)
class SpooledResult:
    """A result that was put away: its fields, and then its packed context."""

    outcome: Outcome
    _file: _File
    _offset: int
    _fields_size: int
    _context_size: int

    def whole(self) -> Result:
        return self._with(packed_context=self._context())

    def for_report(self, nodeid: str) -> Result:
        """Return it with its context left where it is, to be read if the report has room."""
        result: Result = compact(self._with(packed_context=self._context, nodeid=nodeid))
        return result

    def _with(self, **more: object) -> Result:
        fields = self._file.read(self._offset, self._fields_size)
        return Result.model_validate_json(fields).model_copy(update=more)

    def _context(self) -> str:
        return self._file.read(self._offset + self._fields_size, self._context_size).decode()


class ResultSpool:
    """A store of results. What cannot be written stays in memory, so a full disk loses nothing."""

    def __init__(self) -> None:
        self._memory = _File(io.BytesIO())
        self._size = 0

    def put(self, result: Result) -> SpooledResult:
        assert isinstance(result.packed_context, str)
        fields = result.model_dump_json(exclude={"packed_context"}, exclude_defaults=True).encode()
        context = result.packed_context.encode()

        def into(file: _File) -> SpooledResult:
            offset = file.append(fields + context)
            return SpooledResult(result.outcome, file, offset, len(fields), len(context))

        self._size += len(fields) + len(context)
        if self._size > _BYTES_HELD:
            with suppress(OSError):
                return into(self._disk)
        return into(self._memory)

    @cached_property
    def _disk(self) -> _File:
        return _File(tempfile.TemporaryFile(buffering=0))


def compact(value: Any) -> Any:
    """Return a value that is only to be read, at half its size: it shares what others have too."""
    if type(value) is str:
        return sys.intern(value)
    if not value:
        return _EMPTY.get(type(value), value)
    if isinstance(value, BaseModel):
        object.__setattr__(value, "__pydantic_fields_set__", _NO_FIELDS)
        compact(vars(value))
    elif isinstance(value, list):
        value[:] = map(compact, value)
    elif isinstance(value, dict):
        for key, inner in value.items():
            value[key] = compact(inner)
    return value
