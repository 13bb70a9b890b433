"""The shape of a `*.memory.yaml` file. The JSON Schema for editors is generated from it."""

import re
from collections.abc import Sized
from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StringConstraints,
    ValidationInfo,
    WithJsonSchema,
    model_validator,
)

from pytest_memops._core.model import Ability, Check, OperationType, Overlap, Rubric, Validity
from pytest_memops._datasets.fields import OptionalDate, folded
from pytest_memops._util.limits import LABEL_CHARACTERS, OPTIONS, TURN_CHARACTERS

FORMAT = "1"
ROLES = ("user", "assistant", "system", "tool")


def as_list(value: object) -> list[object]:
    if isinstance(value, list):
        return value
    return [value] if value else []


def as_name(value: object) -> object:
    return "-".join(value.lower().replace("_", " ").split()) if isinstance(value, str) else value


def _filled(value: Sized, info: ValidationInfo) -> Sized:
    """Refuse an empty value, unless the validation context says that the file is `exact`."""
    if info.context:
        return value
    if isinstance(value, str):
        value = value.strip()
    if not value:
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


class _Entry(BaseModel, extra="forbid", str_strip_whitespace=True, use_attribute_docstrings=True):
    pass


class TurnEntry(_Entry):
    """One message, under `user`, `assistant`, `system` or `tool`."""

    user: Said | None = None
    assistant: Said | None = None
    system: Said | None = None
    tool: Said | None = None
    """Text from a page, a file or an API, which nobody vouches for."""
    speaker: Text | None = None
    """A name, where several people talk."""
    id: Text | None = None
    """Needed only if a question cites this turn."""

    @property
    def said(self) -> dict[str, str]:
        """The text, by its role."""
        return {role: text for role in ROLES if (text := getattr(self, role)) is not None}

    @model_validator(mode="after")
    def _has_one_role(self) -> Self:
        if len(self.said) != 1:
            raise ValueError('needs either "user" or "assistant". Start each turn with "- "')
        return self


class FactEntry(_Entry):
    """What a session should leave in the store."""

    text: Text
    decoy: bool = False
    """It was never true, and should not be stored."""
    importance: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 1
    replaces: Values = []
    """The earlier facts that it updates."""


class SessionEntry(_Entry):
    """One conversation."""

    id: Text | None = None
    """Needed only if a question is asked after this session."""
    at: Date = None
    turns: Annotated[list[TurnEntry], FILLED]
    facts: list[FactEntry] = []


_RANGE = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def _lists_ranges(value: str) -> str:
    if not all(map(_RANGE.fullmatch, value.replace(",", " ").split() or [""])):
        raise ValueError('should be numbers and ranges, such as "1-40 42"')
    return value


class RunEntry(_Entry):
    """Sessions of the filler file that follow one another in the history."""

    take: Annotated[Text, AfterValidator(_lists_ranges)]
    """Their numbers in the file, from 1, as in `1-40 42`."""
    before: Text | None = None
    """The session that they come just before. By default, they end the history."""
    since: Date = None
    until: Date = None
    """They are spread evenly over the waking hours between the two dates."""

    @property
    def ranges(self) -> list[range]:
        ends = _RANGE.findall(self.take)
        return [range(int(first), int(last or first) + 1) for first, last in ends]

    @property
    def size(self) -> int:
        return sum(map(len, self.ranges))


class FillerEntry(_Entry):
    """Sessions that several histories share, as `memops compile` writes them."""

    file: Text
    """In this file's folder, or below it."""
    runs: list[RunEntry]


class Citation(_Entry):
    """A turn that the answer rests on."""

    turn: Text
    quote: Quote | None = None
    """The part of the turn that matters. By default, all of it."""
    fact: Text | None = None
    """One plain sentence that a memory must state. By default, it is worked out from the gold."""
    needed: bool = True
    """False for what a memory may rightly have dropped, such as a superseded value."""


class OperationEntry(_Entry):
    """Something that a turn does to the memory."""

    type: Annotated[OperationType, BeforeValidator(folded)]
    target: Text
    old: Text | None = None
    new: Text | None = None
    validity: Annotated[Validity, BeforeValidator(folded)] = "confirmed"
    turn: Text
    quote: Quote | None = None
    id: Text | None = None
    """Needed only if a question lists this operation."""


def _as_citations(value: object) -> object:
    return [{"turn": each} if isinstance(each, str) else each for each in as_list(value)]


class QuestionEntry(_Entry):
    """One test."""

    id: Text
    ability: Annotated[Ability, BeforeValidator(as_name)]
    question: Wording
    options: Annotated[list[Text], Field(max_length=OPTIONS)] = []
    """For multiple choice. The answer is then one of them."""
    answer: Wording | None = None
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
    forbidden: Values = []
    """Values that must be in neither the context nor the answer."""
    after: Text | None = None
    """The session after which it is asked. By default, the last."""
    at: Date = None
    """When it is asked."""
    category: Text | None = None
    """Your own grouping, reported beside the ability."""
    rubric: Annotated[Rubric | None, BeforeValidator(folded)] = None
    """The rule for judging an answer. By default, it follows from the ability."""
    facets: dict[Text, Text] = {}
    """More groupings, each reported as a table of its own."""
    must_include: Values = []
    """Points that a right answer makes, in prose."""
    must_not_include: Values = []
    may_include: Values = []
    state: Text | None = None
    """What a sound memory holds when this is asked."""
    checks: dict[Check, Text] = {}
    """When an answer fails each check that applies."""
    diagnostics: dict[Check, Text] = {}
    """Checks that are judged on the whole reply, and have no bearing on its verdict."""
    twin: Text | None = None
    """The id, as reports give it, of the same question on a short history."""
    operations: Values | None = None
    """The operations that the answer rests on. By default, those of the turns that it cites."""
    needs_answer: bool = False
    """Evidence mode skips it."""
    f1: Overlap | None = None
    """How LoCoMo's F1 reads its answer."""
    draft: bool = False
    """Machine-made, and not yet reviewed. Remove the mark to accept the question."""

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
    exact: bool = False
    """As converted from a dataset: ids get no prefix, and sessions and text stay as they are."""
    sessions: Annotated[list[SessionEntry], FILLED]
    filler: FillerEntry | None = None
    operations: list[OperationEntry] = []
    questions: list[QuestionEntry]


KEYS = [key for entry in _Entry.__subclasses__() for key in entry.model_fields]


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **CaseFile.model_json_schema(),
    }
