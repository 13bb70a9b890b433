"""An answer, and the operations and quotes that may come with it."""

from typing import Annotated

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

_MOST_ITEMS = 500


def _as_text(value: object) -> str:
    """MemOps' own readers give a target or a quote as an object."""
    if isinstance(value, dict):
        value = value.get("quote") or value.get("target_name") or " ".join(map(str, value.values()))
    return "" if value is None else str(value)


def _as_list(value: object) -> object:
    return value if value is None or isinstance(value, list) else [value]


_Loose = Annotated[str, BeforeValidator(_as_text)]


class PredictedOperation(BaseModel):
    type: Annotated[str, BeforeValidator(lambda value: _as_text(value).strip().lower())]
    target: _Loose = ""
    old_value: _Loose = ""
    new_value: _Loose = ""


class Answer(BaseModel, coerce_numbers_to_str=True):
    """None is for a reader that was not asked for it, and an empty list for one that gave none."""

    text: str = Field(validation_alias=AliasChoices("answer", "text"))
    predicted_operations: Annotated[
        list[PredictedOperation] | None, Field(max_length=_MOST_ITEMS)
    ] = None
    provenance: Annotated[
        list[_Loose] | None, Field(max_length=_MOST_ITEMS), BeforeValidator(_as_list)
    ] = None
