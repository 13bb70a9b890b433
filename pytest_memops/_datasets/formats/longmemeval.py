"""Reads and writes LongMemEval. A file is indexed once, and each history is then read on demand.

Sessions are sorted by date, and renamed, since the file's ids would tell a system which are
evidence. A history is never cut at the question's time, since evidence can be dated later that day.
Evidence is the turns marked `has_answer`.

The format has no place for quotes, forgotten values, checklists or options, and forgetting and
reflection are written as single-session types.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Set
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path
from sys import intern
from typing import Annotated, Literal, Self

import msgspec
from pydantic import BaseModel, BeforeValidator, Field, model_validator

from pytest_memops._core.model import Ability, Case, Evidence, History, Question, Rubric
from pytest_memops._core.protocol import Turn
from pytest_memops._datasets.fields import (
    NEVER_SAID,
    ChatTurn,
    DanglingEvidence,
    OptionalDate,
    OptionalText,
    Text,
    folded,
)
from pytest_memops._datasets.formats.base import Dataset, Format
from pytest_memops._datasets.records import Record, RecordLocation, read_records
from pytest_memops._datasets.timeline import Timeline, chronological
from pytest_memops._util.cache import Cache
from pytest_memops._util.files import fingerprint_of_json
from pytest_memops._util.limits import TURN_CHARACTERS
from pytest_memops._util.text import WEEKDAYS

_INDEX_VERSION = 5
#: A question with these asks for the value that was replaced, alone or beside the new one.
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


class LabelledTurn(ChatTurn):
    """A turn, which has a label if it is in an evidence session."""

    has_answer: bool | None = None


class _Row(BaseModel):
    question_id: Text
    question_type: Annotated[str, BeforeValidator(folded)]
    question: Text
    answer: OptionalText = None
    question_date: OptionalDate = None
    haystack_session_ids: list[Text] | None = None
    haystack_dates: list[OptionalDate] = []
    haystack_sessions: list[list[LabelledTurn]] | None = None
    # Only checked, so it is no part of the digest.
    answer_session_ids: object = Field(default=None, exclude=True)

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        if self.question_type not in TYPES:
            known = ", ".join(TYPES)
            raise ValueError(f'question_type "{self.question_type}" is not one of {known}')
        if not self.answer and not self.question_id.endswith(UNANSWERABLE):
            raise ValueError("has no answer")
        for key in ("haystack_dates", "haystack_session_ids"):
            column, sessions = getattr(self, key), self.haystack_sessions
            if sessions is not None and column is not None and len(column) != len(sessions):
                raise ValueError(f"{key} has {len(column)} entries for {len(sessions)} sessions")
        chronological(self.haystack_dates)
        return self

    def dangling(self) -> list[str]:
        if self.haystack_session_ids is None or not isinstance(self.answer_session_ids, list):
            return []
        known = set(self.haystack_session_ids)
        return [each for each in map(str, self.answer_session_ids) if each not in known]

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


class _CleanTurn(msgspec.Struct, gc=False):
    """A `LabelledTurn` with nothing to mend, which msgspec reads and writes four times as fast."""

    role: Literal["user", "assistant", "system"]
    content: Annotated[str, msgspec.Meta(max_length=TURN_CHARACTERS)]
    has_answer: bool | None = None


_Sessions = list[list[_CleanTurn]]
_decode_clean = msgspec.json.Decoder(
    msgspec.defstruct(
        "_CleanRow",
        [("haystack_sessions", _Sessions)]
        + [(key, object, msgspec.UNSET) for key in _Row.model_fields if key != "haystack_sessions"],
    )
).decode


def _parse(content: bytes, in_full: Callable[[type[_Row]], _Row]) -> tuple[_Row, _Sessions | None]:
    """Return a row, and its sessions apart. `in_full` mends an unclean one, or names its fault."""
    with suppress(msgspec.DecodeError, ValueError, RecursionError):
        fields = msgspec.structs.asdict(_decode_clean(content))
        given = {key: value for key, value in fields.items() if value is not msgspec.UNSET}
        sessions = given["haystack_sessions"]
        return _Row.model_validate(given | {"haystack_sessions": [[]] * len(sessions)}), sessions
    row = in_full(_Row)
    return row, msgspec.convert(row.haystack_sessions, _Sessions | None, from_attributes=True)


class _Entry(BaseModel):
    question: Question
    digest: str
    quotes: list[str]
    has_history: bool
    location: RecordLocation
    dangling: list[str]


class _Index(BaseModel):
    entries: list[_Entry]


def _read(dataset: Dataset) -> list[Case]:
    """Return the cases from the file's index, which is made anew whenever the file has changed."""
    path, stat = dataset.path, dataset.path.stat()
    key = _INDEX_VERSION, path.resolve(), stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns
    cache = Cache(dataset.cache_folder / "indexes", _Index)
    if (index := cache.get(key)) is None:
        index = _Index(entries=[_entry(record) for record in read_records(path)])
        cache.put(key, index)
    return [_case(path, entry) for entry in index.entries]


def _case(path: Path, entry: _Entry) -> Case:
    name = entry.question.id
    warnings = (DanglingEvidence.of(name, f'"{each}" names no session') for each in entry.dangling)
    location = entry.location._replace(path=path)
    return Case(
        id=name,
        questions=(entry.question,),
        load=partial(_load, location, entry.question) if entry.has_history else None,
        digest=entry.digest,
        warnings=tuple(warnings),
        quotes={name: tuple(map(intern, entry.quotes))},
    )


def _entry(record: Record) -> _Entry:
    row, sessions = _parse(record.content, record.parse)
    whole = row.model_dump(mode="json") | {"haystack_sessions": sessions}
    return _Entry(
        question=row.as_question(),
        digest=fingerprint_of_json(msgspec.json.encode(whole)),
        quotes=[t.content for turns in sessions or () for t in turns if t.has_answer],
        has_history=sessions is not None,
        location=record.location(),
        dangling=row.dangling(),
    )


def _load(location: RecordLocation, question: Question) -> History:
    row, sessions = _parse(location.read(), location.parse)
    listed = sessions or []
    said = ([(turn.role, turn.role, turn.content) for turn in turns] for turns in listed)
    timeline = Timeline(list(zip(row.haystack_dates, said, strict=True)))
    marked = [
        Evidence(session, turn, turn.content)
        for session, labelled in zip(timeline.as_listed, listed, strict=True)
        for turn, label in zip(session.turns, labelled, strict=True)
        if label.has_answer and turn.content.strip()
    ]
    position = {session.id: number for number, session in enumerate(timeline.sessions)}
    marked.sort(key=lambda evidence: position[evidence.session.id])
    looks_back = _EARLIER.search(row.question) and "currently" not in row.question.lower()
    if question.ability is Ability.UPDATE and not looks_back:
        # Only the last session is needed, since a system may overwrite the old value.
        marked = [replace(each, needed=each.session is marked[-1].session) for each in marked]
    return History(timeline.sessions, {question.id: tuple(marked)})


FORMAT = Format(
    "LongMemEval",
    recognises=lambda dataset: bool(dataset.first.keys() & {"question_type", "haystack_sessions"}),
    read=_read,
)

_TYPE_OF_ABILITY = {
    Ability.MULTI_SESSION: "multi-session",
    Ability.TEMPORAL: "temporal-reasoning",
    Ability.UPDATE: "knowledge-update",
}


def as_rows(case: Case, on_loss: Callable[[str], None]) -> Iterator[dict[str, object]]:
    """Yield a row for each question. `on_loss` gets the id of each that loses labels by it."""
    assert case.load is not None
    history = case.load()
    for question in case.questions:
        if _loses_labels(question, history):
            on_loss(question.id)
        yield _as_row(question, history)


def _loses_labels(question: Question, history: History) -> bool:
    cited = history.evidence[question.id]
    is_partly_quoted = any(each.text != each.turn.content for each in cited if each.needed)
    has_more = question.forgotten or question.checklist or question.options
    return bool(has_more or is_partly_quoted)


def _as_row(question: Question, history: History) -> dict[str, object]:
    sessions = history.sessions[: question.after]
    # LongMemEval marks an update's old statement too, and nothing else that is not needed.
    is_update = question.ability is Ability.UPDATE
    cited = [each for each in history.evidence[question.id] if each.needed or is_update]
    marked = defaultdict[str, set[str]](set)
    for evidence in cited:
        marked[evidence.session.id].add(evidence.turn.id)
    ids = [f"answer_{each.id}" if marked[each.id] else each.id for each in sessions]
    question_id = question.id
    if question.ability is Ability.ABSTENTION and not question_id.endswith(UNANSWERABLE):
        question_id += UNANSWERABLE
    return {
        "question_id": question_id,
        "question_type": _type_of(question, {each.turn.role for each in cited}),
        "question": question.with_options,
        "answer": question.gold,
        "question_date": _as_date(question.at or (sessions[-1].at if sessions else None)),
        "haystack_session_ids": ids,
        "haystack_dates": [_as_date(session.at) for session in sessions],
        "haystack_sessions": [[_as_turn(turn, marked[s.id]) for turn in s.turns] for s in sessions],
        "answer_session_ids": [each for each in ids if each.startswith("answer_")],
    }


def _type_of(question: Question, roles: set[str]) -> str:
    if question.category in TYPES:
        return question.category
    if question.rubric is Rubric.PREFERENCE:
        return "single-session-preference"
    speaker = "assistant" if roles == {"assistant"} else "user"
    return _TYPE_OF_ABILITY.get(question.ability, f"single-session-{speaker}")


def _as_turn(turn: Turn, marked: Set[str]) -> dict[str, object]:
    """Return a turn's entry. It has a label only if some turn of its session is `marked`."""
    entry: dict[str, object] = {"role": turn.role, "content": turn.content}
    if turn.speaker != turn.role:
        entry["content"] = f"{turn.speaker}: {turn.content}"
    if marked:
        entry["has_answer"] = turn.id in marked
    return entry


def _as_date(at: datetime | None) -> str:
    return f"{at:%Y/%m/%d} ({WEEKDAYS[at.weekday()][:3]}) {at:%H:%M}" if at else "Unknown"
