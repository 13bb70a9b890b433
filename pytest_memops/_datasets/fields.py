"""Field types that the dataset formats share."""

from datetime import datetime
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from pytest_memops._datasets.dates import parse_date
from pytest_memops._datasets.timeline import Message
from pytest_memops._util.limits import LABEL_CHARACTERS, TURN_CHARACTERS

#: The gold of a question that the history cannot answer, where the dataset gives none.
NEVER_SAID = "This never came up in the conversation."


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
    role: Annotated[Literal["user", "assistant", "system"], BeforeValidator(folded)]
    content: Said

    def as_message(self) -> Message:
        return Message(self.role, self.role, self.content)


class NullIsAbsent(BaseModel):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        return (
            {k: v for k, v in given.items() if v is not None} if isinstance(given, dict) else given
        )
