"""Field types and warnings that the dataset formats share."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from pytest_memops._datasets.dates import parse_date
from pytest_memops._datasets.timeline import Message
from pytest_memops._util.limits import LABEL_CHARACTERS, TURN_CHARACTERS

#: The gold of a question that the history cannot answer, where the dataset gives none.
NEVER_SAID = "This never came up in the conversation."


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
    """A model in which a null counts as a key that was left out."""

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        return {key: value for key, value in given.items() if value is not None}
