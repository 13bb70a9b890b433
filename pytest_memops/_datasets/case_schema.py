"""The shape of a `*.memory.yaml` file. The JSON Schema for editors is generated from it."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    WithJsonSchema,
    model_validator,
)

from pytest_memops._datasets.fields import OptionalDate, folded
from pytest_memops._model import Ability, Rubric

FORMAT = "1"

# An editor's YAML parser takes `no` and `010` for other types, so the schema must allow them.
_ANY_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
Text = Annotated[str, Field(min_length=1), _ANY_SCALAR]
Date = Annotated[OptionalDate, WithJsonSchema({"type": "string", "examples": ["2024-03-02 09:30"]})]


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []


def _as_name(value: object) -> object:
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value


Values = Annotated[list[Text], BeforeValidator(_as_list, json_schema_input_type=list[Text] | Text)]


class _Entry(BaseModel):
    model_config = ConfigDict(
        extra="forbid", str_strip_whitespace=True, use_attribute_docstrings=True
    )


class TurnEntry(_Entry):
    """One message, under either `user` or `assistant`."""

    user: Text | None = None
    assistant: Text | None = None
    speaker: Text | None = None
    """A name, where several people talk."""
    id: Text | None = None
    """Needed only if a question cites this turn."""

    @model_validator(mode="after")
    def _has_one_role(self) -> Self:
        if (self.user is None) == (self.assistant is None):
            raise ValueError('needs either "user" or "assistant". Start each turn with "- "')
        return self


class SessionEntry(_Entry):
    """One conversation."""

    id: Text | None = None
    """Needed only if a question is asked after this session."""
    at: Date = None
    turns: Annotated[list[TurnEntry], Field(min_length=1)]


class Citation(_Entry):
    """A turn that the answer rests on."""

    turn: Text
    quote: Text | None = None
    """The part of the turn that matters. By default, all of it."""


def _as_citations(value: object) -> object:
    return [{"turn": each} if isinstance(each, str) else each for each in _as_list(value)]


class QuestionEntry(_Entry):
    """One test."""

    id: Text
    ability: Annotated[Ability, BeforeValidator(_as_name)]
    question: Text
    answer: Text | None = None
    """The gold answer. Only an abstention question can go without."""
    evidence: Annotated[
        list[Citation],
        BeforeValidator(_as_citations, json_schema_input_type=list[Citation | Text] | Text),
    ] = []
    """Every turn that is needed, and no other."""
    stale: Values = []
    """Values that were replaced, or never came true."""
    forgotten: Values = []
    """Values that the user asked to forget."""
    after: Text | None = None
    """The session after which it is asked. By default, the last."""
    at: Date = None
    """When it is asked."""
    category: Text | None = None
    """Your own grouping, reported beside the ability."""
    rubric: Annotated[Rubric | None, BeforeValidator(folded)] = None
    """The rule for judging an answer. By default, it follows from the ability."""

    @model_validator(mode="after")
    def _has_gold(self) -> Self:
        if self.answer is None and self.ability is not Ability.ABSTENTION:
            raise ValueError('needs an "answer"')
        return self


class CaseFile(_Entry):
    """One history, and the questions asked about it."""

    format: Annotated[Literal["1"], WithJsonSchema({"enum": [1, FORMAT]})]
    name: Text | None = None
    """Starts the id of each question. By default, the file's name."""
    description: Text | None = None
    sessions: Annotated[list[SessionEntry], Field(min_length=1)]
    questions: Annotated[list[QuestionEntry], Field(min_length=1)]


KEYS = [
    key
    for entry in (CaseFile, SessionEntry, TurnEntry, QuestionEntry, Citation)
    for key in entry.model_fields
]


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **CaseFile.model_json_schema(),
    }
