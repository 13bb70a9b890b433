"""The ways in which a value may be typed in a case file."""

from collections.abc import Sized
from typing import Annotated

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationInfo,
    WithJsonSchema,
)

from pytest_memops._datasets.fields import OptionalDate
from pytest_memops._limits import LABEL_CHARACTERS, TURN_CHARACTERS


def as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []


def as_name(value: object) -> object:
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value


def _filled(value: Sized, info: ValidationInfo) -> Sized:
    """The context says whether the file is `exact`, and may keep what a dataset has."""
    if info.context:
        return value
    if not (value := value.strip() if isinstance(value, str) else value):
        raise ValueError("is empty")
    return value


FILLED = AfterValidator(_filled)

# An editor's YAML parser takes `no` and `010` for other types, so the schema must allow them.
_ANY_SCALAR = WithJsonSchema({"type": ["string", "number", "boolean"]})
_UNSTRIPPED = StringConstraints(strip_whitespace=False)

Text = Annotated[str, Field(min_length=1, max_length=LABEL_CHARACTERS), _ANY_SCALAR]
Quote = Annotated[str, Field(min_length=1, max_length=TURN_CHARACTERS), _ANY_SCALAR]
Wording = Annotated[str, _UNSTRIPPED, Field(max_length=LABEL_CHARACTERS), FILLED, _ANY_SCALAR]
Said = Annotated[str, _UNSTRIPPED, Field(max_length=TURN_CHARACTERS), FILLED, _ANY_SCALAR]
Values = Annotated[list[Text], BeforeValidator(as_list, json_schema_input_type=list[Text] | Text)]
Date = Annotated[OptionalDate, WithJsonSchema({"type": "string", "examples": ["2024-03-02 09:30"]})]
