"""Keeps results in a temporary file, since pytest's items for a long run need the memory."""

import os
import sys
import tempfile
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import IO

from pydantic import BaseModel

from pytest_memops._core.results import Outcome, Result

#: Of results that stay in memory, so that most runs need no file.
_BYTES_HELD = 4 * 2**20

#: Gives back a text that was put away.
_Fetch = Callable[[], str]
_EMPTY: dict[type, object] = {list: [], dict: {}}


@dataclass(frozen=True, slots=True)
class SpooledResult:
    """A result that was put away, and can be had any number of times."""

    outcome: Outcome
    _fields: _Fetch
    _context: _Fetch

    def whole(self) -> Result:
        return self._with(packed_context=self._context())

    def for_report(self, nodeid: str) -> Result:
        """Return it with its context left where it is, to be read if the report has room."""
        result = self._with(packed_context=self._context, nodeid=nodeid)
        _compact(result)
        return result

    def _with(self, **fields: object) -> Result:
        return Result.model_validate_json(self._fields()).model_copy(update=fields)


def _compact(value: object) -> object:
    """Return a value that is only to be read, at half its size: it shares what others have too."""
    if type(value) is str:
        return sys.intern(value)
    if not value:
        return _EMPTY.get(type(value), value)
    if isinstance(value, BaseModel):
        value.model_fields_set.clear()
        _compact(vars(value))
    elif isinstance(value, list):
        value[:] = map(_compact, value)
    elif isinstance(value, dict):
        for key, inner in value.items():
            value[key] = _compact(inner)
    return value


class ResultSpool:
    """A store of results. What cannot be written stays in memory, so a full disk loses nothing."""

    def __init__(self) -> None:
        self._size = 0
        self._lock = threading.Lock()

    def put(self, result: Result) -> SpooledResult:
        fields = result.model_dump_json(exclude={"packed_context"}, exclude_defaults=True)
        assert isinstance(result.packed_context, str)
        return SpooledResult(result.outcome, self._put(fields), self._put(result.packed_context))

    def read(self, offset: int, size: int) -> str:
        with self._lock:
            self._file.seek(offset)
            return self._file.read(size).decode()

    def _put(self, text: str) -> _Fetch:
        content = text.encode()
        self._size += len(content)
        if self._size > _BYTES_HELD:
            with self._lock, suppress(OSError):
                offset = self._file.seek(0, os.SEEK_END)
                if self._file.write(content) == len(content):
                    return _Place(self, offset, len(content))
        return lambda: text

    @cached_property
    def _file(self) -> IO[bytes]:
        file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115 - its results outlast the session
        weakref.finalize(self, file.close)
        return file


@dataclass(frozen=True, slots=True)
class _Place:
    spool: ResultSpool
    offset: int
    size: int

    def __call__(self) -> str:
        return self.spool.read(self.offset, self.size)
