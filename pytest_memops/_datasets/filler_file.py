"""The file of sessions that case files share. It is checked whole once, and then read on demand."""

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from pytest_memops._datasets.fields import ChatTurn
from pytest_memops._datasets.records import Bookmark, read_records
from pytest_memops._datasets.timeline import Message
from pytest_memops._errors import InputError
from pytest_memops._files import fingerprint, shown

_FORMAT = 1


class _Header(BaseModel):
    format: int
    holds: Literal["filler"]


class _Session(BaseModel):
    turns: Annotated[list[ChatTurn], Field(min_length=1)]


class FillerFile:
    def __init__(self, path: Path) -> None:
        records = read_records(path)
        if (header := next(records, None)) is None:
            raise InputError(f"{shown(path)}: is empty.")
        if (version := header.parse(_Header).format) != _FORMAT:
            raise header.error(
                f"format {version} is not one that this release reads. Upgrade pytest-memops."
            )
        self._bookmarks: list[Bookmark] = []
        digests = []
        for record in records:
            digests.append(fingerprint(record.parse(_Session).model_dump_json()))
            self._bookmarks.append(record.bookmark())
        self.digest = fingerprint(digests)

    def __len__(self) -> int:
        return len(self._bookmarks)

    def session(self, number: int) -> list[Message]:
        return [turn.as_message() for turn in self._bookmarks[number - 1].parse(_Session).turns]


def read(path: Path) -> FillerFile:
    stat = path.stat()
    return _as_of(path, (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))


@lru_cache(maxsize=16)
def _as_of(path: Path, state: object) -> FillerFile:
    return FillerFile(path)


def write(path: Path, sessions: Iterable[Sequence[Message]]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        print(json.dumps({"format": _FORMAT, "holds": "filler"}), file=file)
        for session in sessions:
            turns = [{"role": each.role, "content": each.content} for each in session]
            print(json.dumps({"turns": turns}), file=file)
