"""An answer, and the operations and quotes that may come with it."""

import json
from typing import Annotated

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    Field,
    model_validator,
)

from pytest_memops._errors import QuestionError
from pytest_memops._limits import ANSWER_CHARACTERS, TRACE_ITEMS
from pytest_memops._secrets import scrub
from pytest_memops._text import encodable

#: A field of a report that holds text, as against an id. Validation scrubs it of secrets.
Text = Annotated[str, AfterValidator(scrub)]


def require_within_limit(answer: str) -> None:
    if len(answer) > ANSWER_CHARACTERS:
        raise QuestionError(
            f"the answer, of {len(answer):,} characters, is over the limit of "
            f"{ANSWER_CHARACTERS:,}."
        )


def _as_text(value: object) -> str:
    if not isinstance(value, str):
        value = "" if value is None else json.dumps(value, ensure_ascii=False)
    return encodable(value)


def _unwrapped(value: object) -> str:
    """MemOps' own readers give a target or a quote as an object."""
    if isinstance(value, dict):
        value = value.get("quote") or value.get("target_name") or " ".join(map(str, value.values()))
    return _as_text(value)


def _as_list(value: object) -> object:
    return value if value is None or isinstance(value, list) else [value]


_Loose = Annotated[str, BeforeValidator(_unwrapped)]
_AS_LIST = BeforeValidator(_as_list)


class PredictedOperation(BaseModel):
    type: Annotated[str, BeforeValidator(lambda value: _as_text(value).strip().lower())] = ""
    target: _Loose = ""
    old_value: _Loose = ""
    new_value: _Loose = ""
    state_after: _Loose = ""
    provenance: Annotated[
        list[_Loose], Field(max_length=TRACE_ITEMS), BeforeValidator(lambda v: _as_list(v) or [])
    ] = []

    @model_validator(mode="before")
    @classmethod
    def _of_no_type_if_prose(cls, value: object) -> object:
        return {"target": value} if isinstance(value, str) else value


class Answer(BaseModel):
    """None is for a reader that was not asked for it, and an empty list for one that gave none."""

    text: Annotated[str, BeforeValidator(_as_text)] = Field(
        validation_alias=AliasChoices("answer", "text")
    )
    predicted_operations: Annotated[
        list[PredictedOperation] | None, Field(max_length=TRACE_ITEMS), _AS_LIST
    ] = None
    provenance: Annotated[list[_Loose] | None, Field(max_length=TRACE_ITEMS), _AS_LIST] = None

    @property
    def quotes(self) -> list[str]:
        """The provenance of the answer and of its operations, each quote once."""
        of_operations = (q for each in self.predicted_operations or () for q in each.provenance)
        return [
            quote for quote in dict.fromkeys([*(self.provenance or ()), *of_operations]) if quote
        ]
