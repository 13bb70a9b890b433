"""What the dataset formats share: dates as people write them, field types and warnings."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import Annotated, Literal, Self

from dateutil import parser
from pydantic import BaseModel, BeforeValidator, Field, model_validator

from pytest_memops._datasets.timeline import Message
from pytest_memops._util.limits import LABEL_CHARACTERS, TURN_CHARACTERS

#: The gold of a question that the history cannot answer, where the dataset gives none.
NEVER_SAID = "This never came up in the conversation."

_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?: \(\w+\))?(?:[ T](\d\d?):(\d\d))?")
#: dateutil reads UTC+3 as POSIX does, three hours behind, which is not what people mean.
_NAME_BEFORE_OFFSET = re.compile(r"\b(?:UTC|GMT)(?=[+-]\d)")


@lru_cache(maxsize=4096)
def parse_date(text: str) -> datetime:
    """Return the date in a text. It is never completed from the clock or the machine's zone."""
    text = text.strip()
    unreadable = f'"{text}" is not a date. Write it as 2024-03-02 or 2024-03-02 09:30'
    if len(text) > 80:
        raise ValueError(unreadable)
    # A benchmark holds 250,000 dates of this shape, too many for the general parser.
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day, hour, minute = map(int, match.groups("0"))
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute)
        raise ValueError(unreadable)
    zoned = _NAME_BEFORE_OFFSET.sub("", text)
    try:
        # Whatever the text leaves open comes out differently in these two readings.
        one = parser.parse(zoned, default=datetime(2000, 1, 1), tzinfos=_zone)
        other = parser.parse(
            zoned, default=datetime(2004, 3, 3), tzinfos=_zone, dayfirst=not text[:4].isdigit()
        )
    except (ValueError, OverflowError, ArithmeticError):
        raise ValueError(unreadable) from None
    if one != other or f"{one.year:04}" not in text:
        raise ValueError(f'"{text}" could be more than one day. Write it as year-month-day')
    return one


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is None and name:
        raise ValueError(f"{name} means different zones in different places")
    return None if offset is None else timezone(timedelta(seconds=offset))


class DanglingEvidence(str):
    """A reader's warning that a question cites what its history lacks. Lint makes it an error."""

    question_id: str
    cause: str

    @classmethod
    def of(cls, question_id: str, cause: str) -> Self:
        warning = cls(f"{question_id}: evidence {cause}")
        warning.question_id, warning.cause = question_id, cause
        return warning


def _date_or_none(value: object) -> datetime | None:
    return None if folded(value) in (None, "", "unknown") else parse_date(str(value))


def number_as_text(value: object) -> object:
    return str(value) if type(value) in (int, float) else value


def folded(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


OptionalDate = Annotated[datetime | None, BeforeValidator(_date_or_none)]
Text = Annotated[
    str, Field(min_length=1, max_length=LABEL_CHARACTERS), BeforeValidator(number_as_text)
]
OptionalText = Annotated[
    str | None, Field(max_length=LABEL_CHARACTERS), BeforeValidator(number_as_text)
]
Said = Annotated[str, Field(max_length=TURN_CHARACTERS)]
#: Of any length, since one that is too long is the error of its own question alone.
AnswerText = Annotated[str, BeforeValidator(number_as_text)]


class ChatTurn(BaseModel):
    """A message as OpenAI's chat format has it."""

    role: Annotated[Literal["user", "assistant", "system"], BeforeValidator(folded)]
    content: Said

    def as_message(self) -> Message:
        return Message(self.role, self.role, self.content)


class NullIsAbsent(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}
