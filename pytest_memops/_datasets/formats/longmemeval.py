"""LongMemEval. A file is checked whole and indexed once; each history is then read on demand."""

import re
import zlib
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from pytest_memops._core.model import Ability, Case, Evidence, History, Question, Rubric
from pytest_memops._datasets.fields import (
    NEVER_SAID,
    ChatTurn,
    OptionalDate,
    OptionalText,
    Text,
    folded,
)
from pytest_memops._datasets.records import Bookmark, Record, read_records
from pytest_memops._datasets.timeline import Timeline, chronological
from pytest_memops._util.cache import Cache
from pytest_memops._util.files import fingerprint

KEYS = {"question_type", "haystack_sessions"}

_INDEX_VERSION = 3
_EARLIER = re.compile(
    r"\b(?:(?:previous|former|initial|original)(?:ly)?|earlier|before|used to|at first"
    r"|in the first|when i (?:just|first))\b",
    re.IGNORECASE,
)
UNANSWERABLE = "_abs"
TYPES = {
    "single-session-user": (Ability.EXTRACTION, Rubric.FACT),
    "single-session-preference": (Ability.EXTRACTION, Rubric.PREFERENCE),
    "single-session-assistant": (Ability.EXTRACTION, Rubric.FACT),
    "multi-session": (Ability.MULTI_SESSION, Rubric.FACT),
    "temporal-reasoning": (Ability.TEMPORAL, Rubric.TEMPORAL),
    "knowledge-update": (Ability.UPDATE, Rubric.UPDATE),
}


def classify(question_id: str, question_type: str) -> tuple[Ability, Rubric]:
    if question_id.endswith(UNANSWERABLE):
        return Ability.ABSTENTION, Rubric.ABSTENTION
    return TYPES[question_type]


class _Turn(ChatTurn):
    has_answer: bool | None = None


class _Row(BaseModel):
    question_id: Text
    question_type: Annotated[str, BeforeValidator(folded)]
    question: Text
    answer: OptionalText = None
    question_date: OptionalDate = None
    haystack_session_ids: list[Text] | None = None
    haystack_dates: list[OptionalDate] = []
    haystack_sessions: list[list[_Turn]] | None = None
    # Only checked, so it is no part of the digest.
    answer_session_ids: object = Field(default=None, exclude=True)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.question_type not in TYPES:
            raise ValueError(
                f'question_type "{self.question_type}" is not one of {", ".join(TYPES)}'
            )
        if not self.answer and not self.question_id.endswith(UNANSWERABLE):
            raise ValueError("has no answer")
        for key in ("haystack_dates", "haystack_session_ids"):
            column, sessions = getattr(self, key), self.haystack_sessions
            if sessions is not None and column is not None and len(column) != len(sessions):
                raise ValueError(f"{key} has {len(column)} entries for {len(sessions)} sessions")
        chronological(self.haystack_dates)
        return self

    def dangling(self) -> list[str]:
        cited = self.answer_session_ids if isinstance(self.answer_session_ids, list) else []
        if self.haystack_session_ids is None:
            return []
        known = set(self.haystack_session_ids)
        return [each for each in map(str, cited) if each not in known]

    def as_question(self) -> Question:
        ability, rubric = classify(self.question_id, self.question_type)
        return Question(
            id=self.question_id,
            ability=ability,
            category=self.question_type,
            text=self.question,
            gold=self.answer or NEVER_SAID,
            rubric=rubric,
            at=self.question_date,
        )


class _Entry(BaseModel):
    question: Question
    digest: str
    has_history: bool
    offset: int
    size: int
    checksum: int
    dangling: list[str]


class _Index(BaseModel):
    entries: list[_Entry]


def read(path: Path, cache_folder: Path) -> list[Case]:
    key = _index_key(path)
    index = _Index(entries=[_entry(record) for record in read_records(path)])
    Cache(cache_folder / "indexes", _Index).put(key, index)
    return _cases(path, index)


def read_indexed(path: Path, cache_folder: Path) -> list[Case] | None:
    """The cases of a file that has not changed since it was last read, without opening it."""
    index = Cache(cache_folder / "indexes", _Index).get(_index_key(path))
    return None if index is None else _cases(path, index)


def _index_key(path: Path) -> object:
    stat = path.stat()
    return _INDEX_VERSION, path.resolve(), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns


def _cases(path: Path, index: _Index) -> list[Case]:
    return [
        Case(
            id=entry.question.id,
            questions=(entry.question,),
            load=partial(_load, path, entry) if entry.has_history else None,
            digest=entry.digest,
            warnings=tuple(
                f'{entry.question.id}: evidence "{each}" names no session'
                for each in entry.dangling
            ),
        )
        for entry in index.entries
    ]


def _entry(record: Record) -> _Entry:
    row = record.parse(_Row)
    return _Entry(
        question=row.as_question(),
        digest=fingerprint(row.model_dump_json()),
        has_history=row.haystack_sessions is not None,
        offset=record.offset,
        size=len(record.content),
        checksum=zlib.crc32(record.content),
        dangling=row.dangling(),
    )


def _load(path: Path, entry: _Entry) -> History:
    row = Bookmark(path, entry.offset, entry.size, entry.checksum).parse(_Row)
    listed = row.haystack_sessions or []
    timeline = Timeline(
        [
            (at, [turn.as_message() for turn in turns])
            for at, turns in zip(row.haystack_dates, listed, strict=True)
        ]
    )
    marked = [
        Evidence(session, turn, turn.content)
        for session, labelled in zip(timeline.as_listed, listed, strict=True)
        for turn, label in zip(session.turns, labelled, strict=True)
        if label.has_answer and turn.content.strip()
    ]
    position = {session.id: number for number, session in enumerate(timeline.sessions)}
    marked.sort(key=lambda evidence: position[evidence.session.id])
    if entry.question.ability is Ability.UPDATE and not _looks_back(entry.question.text):
        marked = _newest_alone_needed(marked)
    return History(timeline.sessions, {entry.question.id: tuple(marked)})


def _looks_back(question: str) -> bool:
    """Return whether it asks for the value that was replaced, alone or beside the new one."""
    return bool(_EARLIER.search(question)) and "currently" not in question.lower()


def _newest_alone_needed(marked: list[Evidence]) -> list[Evidence]:
    """The old statement is marked too, but a system that overwrites it has done right."""
    return [replace(each, needed=each.session is marked[-1].session) for each in marked]
