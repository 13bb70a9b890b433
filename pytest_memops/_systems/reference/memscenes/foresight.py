"""Plans and passing states, each with the days on which it is worth knowing."""

import re
from dataclasses import dataclass, replace
from datetime import date
from typing import Self

from pydantic import BaseModel, Field, model_validator

from pytest_memops._core.protocol import Recall, Session
from pytest_memops._systems.reference.llm import Prose, record
from pytest_memops._systems.reference.memscenes.kit import Kit
from pytest_memops._systems.reference.notes import Note
from pytest_memops._systems.reference.periods import duration_in, in_words, periods_in
from pytest_memops._systems.reference.turns import by_sentence

_TASK = """\
From this account, list what will matter in the days or months to come: plans, deadlines, and \
states that will pass, such as a course of medicine, with what follows from them. Each is one \
sentence that names who it is about. "start" is the first day on which it is worth knowing, which \
for a plan is the day that it was made. "end" is the last, or null if that cannot be told. List \
nothing that is over, or that will always be so."""

_LOOKS_AHEAD = re.compile(
    r"\b(?:am|are|will|must|until|due|booked|plan|course|prescribed|start(?:s|ing)?|leaves?|fly"
    r"|(?:has|have|needs?) to|(?:put|puts|has|got) me on)\b|['\u2019](?:m|re|ll)\b",
    re.I,
)
_LOOKS_BACK = re.compile(r"\b(?:was|were|had|been|went|did|ago|back in|finished)\b", re.I)


class Prospect(BaseModel):
    text: Prose
    start: date | None = None
    end: date | None = None

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.start and self.end and self.end < self.start:
            raise ValueError("ends before it starts")
        return self


class Prospects(BaseModel):
    foresight: list[Prospect] = Field(max_length=10)


@dataclass(frozen=True)
class Foresight:
    note: Note
    start: date | None
    end: date | None

    def holds_on(self, day: date) -> bool:
        return (self.start or day) <= day <= (self.end or day)

    def as_recall(self) -> Recall:
        until = f" (holds until about {in_words(self.end)})" if self.end else ""
        return replace(self.note.as_recall(), text=self.note.text + until)


def foresee(segment: Session, story: str, kit: Kit) -> list[Foresight]:
    if kit.llm:
        found = kit.llm.ask(Prospects, _TASK, record("memory", story, segment.at)).foresight
        notes = kit.encoder.write([each.text for each in found], segment.turns, segment)
        return [Foresight(n, each.start, each.end) for n, each in zip(notes, found, strict=True)]
    if segment.at is None:
        return []
    today = segment.at.date()
    return [
        Foresight(note, today, end)
        for sentence in by_sentence(turn for turn in segment.turns if turn.role == "user")
        if (end := _last_day(sentence.content, today)) > today
        for note in kit.encoder.quote([sentence], segment)
    ]


def _last_day(sentence: str, today: date) -> date:
    """The last that a sentence speaks of, as in "next month" or "for ten days from Friday"."""
    looks_back = bool(_LOOKS_BACK.search(sentence))
    ahead = bool(_LOOKS_AHEAD.search(sentence)) and not looks_back
    periods = periods_in(sentence, today, ahead=ahead)
    if not ahead:  # "I went this week" is over, though the week is not
        periods = [period for period in periods if period.first > today]
    ends = [period.last for period in periods]
    if ahead and (duration := duration_in(sentence)):
        ends.append(min((period.first for period in periods), default=today) + duration)
    return max(ends, default=today)
