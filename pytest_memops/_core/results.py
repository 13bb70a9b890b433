"""What becomes of a question: its answer, and the verdict that the reports are made of."""

import base64
import json
import zlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    Field,
    TypeAdapter,
    field_validator,
    model_validator,
)

from pytest_memops._core.model import Ability, Check, SuiteQuestion
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.limits import ANSWER_CHARACTERS, TRACE_ITEMS
from pytest_memops._util.secrets import scrub, scrub_values
from pytest_memops._util.text import encodable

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
    """Return a target or a quote as text. MemOps's own readers give it as an object."""
    if isinstance(value, dict):
        value = value.get("quote") or value.get("target_name") or " ".join(map(str, value.values()))
    return _as_text(value)


def _as_list(value: object) -> object:
    return value if value is None or isinstance(value, list) else [value]


_Loose = Annotated[str, BeforeValidator(_unwrapped)]
_AS_LIST = BeforeValidator(_as_list)


class PredictedOperation(BaseModel):
    """Something that a reader says the conversation did to a memory."""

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
    """A reader's reply. Its lists are None if not asked for, and empty if it gave none."""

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


Outcome = Literal["correct", "wrong", "skipped", "error"]
Level = Literal["session", "turn"]
RelayStage = Literal["llm in add", "embedding in add", "llm in search", "embedding in search"]
Stage = Literal["add", "search", "dump", RelayStage, "matcher", "reader", "judge", "generator"]
Phase = Literal["formation", "management", "retrieval", "application"]
Blame = Phase | Literal["unknown"]
Method = Literal["verbatim", "meaning", "model", "own matcher"]
Shortfall = Literal["absent", "denied", "another value", "another person", "not certain", "no date"]
Staleness = Literal["ended", "unmarked"]
PHASES: tuple[Phase, ...] = get_args(Phase)
BLAMES: tuple[Blame, ...] = (*PHASES, "unknown")


@dataclass(slots=True, kw_only=True)
class Call:
    """One call to a memory system or a model. A run holds up to a million, so it is slotted."""

    stage: Stage
    seconds: float = 0
    cached: bool = False
    input_tokens: int = 0
    output_tokens: int = 0
    money: float | None = None


class Ranks(BaseModel):
    """Where the gold sessions, or turns, stand among those that a system cited."""

    gold: int
    found_at: list[int]
    cited: int
    #: The rank past which nothing is known, because k cut the list short.
    known_to: int | None
    #: By depth, where sessions are scored on a ranking of turns, which `found_at` cannot show.
    ndcg_of_turns: dict[int, float] | None = None


class StoreSize(BaseModel):
    """The size of one history's store, at its last question."""

    memories: int
    duplicates: int
    stored_tokens: int
    given_tokens: int
    stored_since_halfway: int
    given_since_halfway: int


class Diagnosis(BaseModel, frozen=True):
    """How far a question got through the stages of a memory."""

    #: Only the stages that the question reached.
    passed: dict[Phase, bool]
    proof: Text | None = None
    #: A checkpoint that bears on the blame was passed over.
    approximate: bool = False
    forgotten_held: bool | None = None
    stale_held: bool | None = None
    #: On one result of each history.
    store: StoreSize | None = None


class EvidenceMatch(BaseModel, frozen=True):
    """The memory that carried a piece of evidence, or the nearest and why it fell short."""

    text: Text
    carried: bool
    memory: Text | None
    shortfall: Shortfall | None


class OperationCounts(BaseModel):
    """How many of the predicted operations match gold ones."""

    matched: int
    predicted: int
    gold: int


@dataclass(slots=True)
class Retrieved:
    """One memory of a context, as the report shows it."""

    text: str
    at: datetime | None = None


_CONTEXT = TypeAdapter(list[Retrieved])


class Verdict(BaseModel, frozen=True):
    """What became of one question for one system: a line of `verdicts.jsonl`."""

    system: str
    suite: str
    question_id: str
    ability: Ability
    category: str
    facets: dict[str, str] = {}
    history: str
    #: The id of the same question on a short history.
    twin: str | None = None
    outcome: Outcome = "error"
    #: Whether it was right each time, where it was asked more than once. The first is `outcome`.
    attempts: list[bool] = []
    answer: Text | None = None
    blame: Blame | None = None
    reason: Text = ""
    question: Text
    gold: Text
    missed_evidence: list[Text] = []
    found_evidence: list[Text] = []
    #: What the answer rests on, where the system did not say what it recalled.
    unchecked_evidence: list[Text] = []
    evidence: list[EvidenceMatch] = []
    #: The forgotten and the forbidden values that are there.
    leaked: list[Text] = []
    #: Beside the new value, the replaced one is gone or marked, or is given in the same way.
    stale_value: Staleness | None = None
    #: The recalls that can only have come from another user's history.
    foreign: list[Text] = []
    context_tokens: int | None = None
    #: The rules judge gave its best verdict without being sure of it.
    unsure: bool = False
    f1: float | None = None
    #: Under the points rubric, what each point earned: 0, 0.5 or 1.
    points: list[float] = []
    #: Under the order rubric, (Kendall's tau-b + 1) / 2.
    order_score: float | None = None
    #: For each check that applies, whether it failed.
    faults: dict[Check, bool] = {}
    predicted_operations: list[PredictedOperation] | None = None
    provenance: list[Text] | None = None
    operation_counts: OperationCounts | None = None
    provenance_support: float | None = None
    #: On one result of a history that has facts: the sums that its audit came to.
    audit: dict[str, float] = {}
    #: What guessing scores, where there are options.
    chance: float | None = None
    #: An errata file lists it.
    disputed: bool = False
    ranking: dict[Level, Ranks] = {}
    #: How many pieces of evidence each method found in the context, or failed to.
    matches: dict[str, int] = {}
    diagnosis: Diagnosis | None = None
    #: Whether it was right, by the number of sessions since its evidence.
    retention: dict[int, bool] = {}
    #: `no-context` got it wrong. None unless that ran too.
    needs_memory: bool | None = None
    #: Facts about how it was run. The report counts each.
    notes: list[Text] = []
    #: The run ended, or its input did, without this question being put.
    missing: bool = False
    #: A test or fixture skipped it as it ran, which may be for an outage.
    set_aside: bool = False
    #: The system called a model.
    used_llm: bool = False
    #: The system opened a connection, or started a process.
    used_network: bool = False
    #: The system has no `search`, so it was scored on its own answer.
    answered_itself: bool = False

    @field_validator("predicted_operations")
    @classmethod
    def _scrubbed(cls, given: list[PredictedOperation] | None) -> list[PredictedOperation] | None:
        return given and [PredictedOperation(**scrub_values(each.model_dump())) for each in given]

    @property
    def key(self) -> tuple[str, str, str]:
        return self.system, self.suite, self.question_id

    @property
    def groups(self) -> tuple[str, ...]:
        return self.category, *self.facets.values()

    @property
    def is_unsteady(self) -> bool:
        """Whether it was right at some attempts, and wrong at others."""
        return len(set(self.attempts)) > 1

    @property
    def scored(self) -> bool:
        return self.outcome in ("correct", "wrong")

    @property
    def is_lucky(self) -> bool:
        return self.outcome == "correct" and bool(self.missed_evidence)

    def as_hypothesis(self) -> dict[str, object]:
        trace = self.model_dump(include={"predicted_operations", "provenance"}, exclude_none=True)
        return {"question_id": self.question_id, "hypothesis": self.answer, **trace}


class Result(Verdict, frozen=True):
    """A verdict, with what is bulky or could differ between two equal runs."""

    #: Of a system's exception.
    traceback: Text | None = None
    calls: list[Call] = []
    #: The start of the context, from `pack_context`, or what fetches that from the disk.
    packed_context: str | Callable[[], str] = ""
    #: What the system says of itself. The report holds it, once for the run.
    about: dict[str, Text] = {}
    #: What pytest calls its item.
    nodeid: str = ""

    @classmethod
    def of(
        cls, system: str, asked: SuiteQuestion, steps: Iterable["Step"], calls: Sequence[Call] = ()
    ) -> Self:
        """Return the result that the steps add up to: an error, unless one gives an outcome."""
        question = asked.question
        fields: dict[str, Any] = {}
        notes: list[str] = []
        for step in steps:
            fields |= vars(step)
            notes += fields.pop("notes", ())
        return cls(
            system=system,
            suite=asked.suite,
            question_id=question.id,
            ability=question.ability,
            category=question.category,
            history=asked.case.id,
            facets=dict(question.facets),
            twin=question.twin,
            chance=1 / len(question.options) if question.options else None,
            disputed=question.is_disputed,
            question=question.with_options,
            gold=question.gold,
            notes=notes,
            calls=list(calls),
            **fields,
        )

    @property
    def context(self) -> list[Retrieved]:
        packed = self.packed_context() if callable(self.packed_context) else self.packed_context
        if not packed:
            return []
        return _CONTEXT.validate_json(zlib.decompress(base64.b64decode(packed)))

    def as_verdict(self) -> dict[str, object]:
        return self.model_dump(mode="json", include=_VERDICT_FIELDS)


_VERDICT_FIELDS = set(Verdict.model_fields)


@dataclass(frozen=True, kw_only=True)
class Step:
    """What one step of asking a question finds. Its fields are fields of `Result`."""

    notes: Sequence[str] = ()


@dataclass(frozen=True, kw_only=True)
class Unscored(Step):
    """Why a question has no score."""

    reason: str
    outcome: Literal["skipped", "error"] = "error"
    missing: bool = False
    traceback: str | None = None


def pack_context(context: Iterable[Retrieved]) -> str:
    """Return the context compressed: it would be most of a run's memory."""
    scrubbed = [Retrieved(scrub(each.text), each.at) for each in context]
    return base64.b64encode(zlib.compress(_CONTEXT.dump_json(scrubbed), level=1)).decode()
