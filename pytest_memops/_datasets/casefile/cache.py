"""Keeps large case files as they were resolved, since YAML takes ten times as long to read.

An entry is JSON Lines: the case, then its sessions. Its name has a key, made of the file's content
and of the code that reads it, and then a checksum. Whatever does not fit both is just a miss.
"""

import gc
import hashlib
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import Path
from sys import intern
from typing import NamedTuple

import msgspec

from pytest_memops._core.model import Case, Evidence, Fact, History, Operation, Question, quotes_of
from pytest_memops._core.protocol import Session, Turn
from pytest_memops._datasets.casefile.reader import name_of_file, read_case, resolve_case
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._util.files import fingerprint
from pytest_memops._util.limits import CASE_FILE_MB
from pytest_memops._util.secrets import scrub

#: A smaller file is read in a tenth of a second.
_SMALLEST_BYTES = 250_000
#: Past this, the entries that were used longest ago are deleted.
_FOLDER_BYTES = 512 * 2**20


class _Citation(NamedTuple):
    turn: str
    text: str
    needed: bool
    fact: str | None


class _StoredCase(msgspec.Struct):
    id: str
    digest: str
    #: Every trace has the same operations, so they are taken out and stand here once.
    questions: tuple[Question, ...]
    operations: tuple[Operation, ...]
    evidence: dict[str, list[_Citation]]
    facts: dict[str, tuple[Fact, ...]]


class _StoredSession(NamedTuple):
    id: str
    at: datetime | None
    #: Each as the fields of `Turn`.
    turns: list[tuple[str, str, str, str]]


def read_case_cached(path: Path, cache_folder: Path) -> Case:
    """Return what `read_case` does."""
    folder, key = cache_folder / "cases", _key(path)
    if key is None:
        return read_case(path)
    for entry in folder.glob(f"{key}.*.jsonl"):
        with suppress(OSError, ValueError, msgspec.DecodeError), _collector_paused():
            return _read_entry(entry, key)
    source = YamlText(path)
    case = resolve_case(source, name_of_file(path), path.parent)
    # Filler lies in another file, which the key does not cover.
    has_filler = isinstance(source.value, dict) and "filler" in source.value
    if not has_filler and _key(path) == key:
        with suppress(OSError, ValueError):
            _write_entry(folder, key, _lines_of(case))
            _prune(folder)
    return case


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Turns make no cycles, and scanning them as they are made would double the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _key(path: Path) -> str | None:
    """Return the key of a file, if it is one to be cached."""
    with suppress(OSError):
        if _SMALLEST_BYTES <= path.stat().st_size <= CASE_FILE_MB * 2**20:
            with path.open("rb") as file:
                content = hashlib.file_digest(file, "sha256").hexdigest()
            return fingerprint([_code_digest(), name_of_file(path), content])
    return None


@cache
def _code_digest() -> str:
    """Return a digest of the layers that read a case, so that no change to them meets an entry."""
    package = Path(__file__).parents[2]
    digest = hashlib.sha256()
    for layer in ("_datasets", "_core", "_util"):
        for module in sorted((package / layer).rglob("*.py")):
            digest.update(module.read_bytes())
    return digest.hexdigest()


def _entry_name(key: str, checksum: str) -> str:
    return f"{key}.{fingerprint([key, checksum])}.jsonl"


def _read_entry(entry: Path, key: str) -> Case:
    with entry.open("rb") as file:
        if entry.name != _entry_name(key, hashlib.file_digest(file, "sha256").hexdigest()):
            raise ValueError("the entry is damaged")
        file.seek(0)
        stored = msgspec.json.decode(next(file), type=_StoredCase)
        sessions = tuple(map(_session, map(msgspec.json.Decoder(_StoredSession).decode, file)))
    with suppress(OSError):
        entry.touch()
    cited = {each.turn for own in stored.evidence.values() for each in own}
    places = {turn.id: (s, turn) for s in sessions for turn in s.turns if turn.id in cited}
    evidence = {
        question: tuple(Evidence(*places[e.turn], e.text, e.needed, e.fact) for e in own)
        for question, own in stored.evidence.items()
    }
    history = History(sessions, evidence, stored.facts)
    return Case(
        id=stored.id,
        questions=_with_operations(stored.questions, stored.operations),
        load=lambda: history,
        digest=stored.digest,
        quotes=quotes_of(evidence),
    )


def _session(stored: _StoredSession) -> Session:
    turns = [Turn(name, intern(role), intern(who), said) for name, role, who, said in stored.turns]
    return Session(stored.id, stored.at, tuple(turns))


def _lines_of(case: Case) -> Iterator[_StoredCase | _StoredSession]:
    assert case.load is not None
    history = case.load()
    yield _StoredCase(
        id=case.id,
        digest=case.digest,
        questions=_with_operations(case.questions, ()),
        operations=next((each.trace.operations for each in case.questions if each.trace), ()),
        evidence={
            question: [_Citation(each.turn.id, each.text, each.needed, each.fact) for each in own]
            for question, own in history.evidence.items()
        },
        facts=dict(history.facts),
    )
    for session in history.sessions:
        turns = [(turn.id, turn.role, turn.speaker, turn.content) for turn in session.turns]
        yield _StoredSession(session.id, session.at, turns)


def _with_operations(
    questions: Iterable[Question], operations: tuple[Operation, ...]
) -> tuple[Question, ...]:
    return tuple(
        replace(each, trace=replace(each.trace, operations=operations)) if each.trace else each
        for each in questions
    )


def _write_entry(folder: Path, key: str, lines: Iterable[object]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    partial, digest = folder / f".{uuid.uuid4().hex}.partial", hashlib.sha256()
    try:
        partial.touch(mode=0o600)  # the case file may well be private
        with partial.open("wb") as file:
            for line in map(msgspec.json.encode, lines):
                if scrub(text := line.decode()) != text:
                    raise ValueError("a secret must not reach the cache")
                digest.update(line + b"\n")
                file.write(line + b"\n")
        partial.replace(folder / _entry_name(key, digest.hexdigest()))
    finally:
        partial.unlink(missing_ok=True)


def _prune(folder: Path) -> None:
    room = _FOLDER_BYTES
    for entry in sorted(folder.iterdir(), key=lambda each: -each.stat().st_mtime_ns):
        room -= entry.stat().st_size
        if room < 0:
            entry.unlink()
