"""LoCoMo: ten long conversations between two people, each with about 200 questions.

Both speakers are people, so every turn has the role `user`, and a name as its speaker. A photo's
caption is appended to its turn. Questions have no date. An evidence id that names no turn is
dropped, with a warning.
"""

import re
from typing import Annotated, Any, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from pytest_memops._core.model import Ability, Case, Evidence, History, Overlap, Question, Rubric
from pytest_memops._datasets.fields import (
    NEVER_SAID,
    DanglingEvidence,
    OptionalDate,
    OptionalText,
    Said,
    Text,
)
from pytest_memops._datasets.formats.base import Format
from pytest_memops._datasets.records import Record, read_records
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._util.files import fingerprint

CATEGORIES = {
    1: ("multi-hop", Ability.MULTI_SESSION, Rubric.FACT, Overlap.LIST),
    2: ("temporal", Ability.TEMPORAL, Rubric.TEMPORAL, Overlap.WHOLE),
    3: ("open-domain", Ability.REFLECTION, Rubric.FACT, Overlap.FIRST_CLAUSE),
    4: ("single-hop", Ability.EXTRACTION, Rubric.FACT, Overlap.WHOLE),
    5: ("adversarial", Ability.ABSTENTION, Rubric.ABSTENTION, Overlap.REFUSAL),
}
_ADVERSARIAL = 5
_SESSION_KEY = re.compile(r"session_(\d{1,9})")
_TURN_ID = re.compile(r"D:?0{0,9}(\d{1,9}):0{0,9}(\d{1,9})", re.IGNORECASE)


class _Turn(BaseModel):
    speaker: Text
    dia_id: str
    text: Said
    blip_caption: Said | None = None

    def as_message(self) -> Message:
        photo = f" [shares {self.blip_caption}]" if self.blip_caption else ""
        return Message("user", self.speaker, self.text + photo)


class _Session(BaseModel):
    date_time: OptionalDate
    turns: list[_Turn]


def _sessions_by_key(conversation: object) -> dict[str, Any]:
    if not isinstance(conversation, dict):
        raise ValueError("should be a mapping that holds session_1, session_2 and so on")
    numbered = {int(m[1]): m[0] for m in map(_SESSION_KEY.fullmatch, conversation) if m}
    return {
        key: {"date_time": conversation.get(f"{key}_date_time"), "turns": conversation[key]}
        for _, key in sorted(numbered.items())
    }


class _Row(BaseModel):
    question: Text
    # An adversarial row's `adversarial_answer` is the trap, so it is not read at all.
    answer: OptionalText = None
    evidence: list[str] = []
    category: Annotated[int, Field(ge=1, le=5)]

    @model_validator(mode="after")
    def _has_gold(self) -> Self:
        if not self.answer and self.category != _ADVERSARIAL:
            raise ValueError("has no answer")
        return self

    def as_question(self, question_id: str) -> Question:
        category, ability, rubric, overlap = CATEGORIES[self.category]
        return Question(
            id=question_id,
            ability=ability,
            category=category,
            text=self.question,
            gold=self.answer or NEVER_SAID,
            rubric=rubric,
            overlap=overlap,
        )


class _Sample(BaseModel):
    sample_id: Text
    conversation: Annotated[
        dict[str, _Session], Field(min_length=1), BeforeValidator(_sessions_by_key)
    ]
    qa: list[_Row]


def _case(record: Record) -> Case:
    sample = record.parse(_Sample)
    listed = list(sample.conversation.values())
    dated = [(each.date_time, [turn.as_message() for turn in each.turns]) for each in listed]
    try:
        timeline = Timeline(dated)
    except ValueError as error:
        raise record.error(f"{error}.") from None
    citable = {
        _repaired(label.dia_id): Evidence(session, turn, turn.content)
        for session, labelled in zip(timeline.as_listed, listed, strict=True)
        for turn, label in zip(session.turns, labelled.turns, strict=True)
        if turn.content.strip()
    }
    questions, evidence, warnings = [], {}, []
    for index, row in enumerate(sample.qa):
        question = row.as_question(f"{sample.sample_id}_q{index}")
        cited = dict.fromkeys(map(_repaired, re.findall(r"[^\s;,]+", " ".join(row.evidence))))
        questions.append(question)
        evidence[question.id] = tuple(citable[each] for each in cited if each in citable)
        warnings += [
            DanglingEvidence.of(question.id, f'"{each}" names no turn, and was dropped')
            for each in cited
            if each not in citable
        ]
    history = History(timeline.sessions, evidence)
    return Case(
        id=sample.sample_id,
        questions=tuple(questions),
        load=lambda: history,
        digest=fingerprint(sample.model_dump_json()),
        warnings=tuple(warnings),
    )


def _repaired(turn_id: str) -> str:
    """Return a turn's id without the published file's slips, such as `D:11:26` and `D30:05`."""
    match = _TURN_ID.fullmatch(turn_id)
    return f"D{match[1]}:{match[2]}" if match else turn_id


FORMAT = Format(
    "LoCoMo",
    recognises=lambda dataset: "conversation" in dataset.first or "qa" in dataset.first,
    read=lambda dataset: [_case(record) for record in read_records(dataset.path)],
)
