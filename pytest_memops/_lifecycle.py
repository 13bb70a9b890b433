"""Labels for the half of memory that is not recall: updating, forgetting and not inventing."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Literal

OperationType = Literal["remember", "update", "forget", "reflect"]
Validity = Literal["confirmed", "tentative", "retracted"]


class Check(StrEnum):
    """A way in which an answer can be wrong, with a rate of its own."""

    LEAKAGE = "leakage"
    OVER_FORGET = "over_forget"
    STALE_VALUE = "stale_value"
    HALLUCINATION = "hallucination"
    REFLECTION_PRECISION = "reflection_precision"
    REFLECTION_RECALL = "reflection_recall"
    TRAJECTORY_ORDER = "trajectory_order"
    TRAJECTORY_PROVENANCE = "trajectory_provenance"
    INTERMEDIATE_STATE = "intermediate_state"
    FINAL_STATE = "final_state"


@dataclass(frozen=True, slots=True, kw_only=True)
class Checklist:
    """A question's own rubric, in prose. No item is a string to search for."""

    must_include: tuple[str, ...] = ()
    must_not_include: tuple[str, ...] = ()
    may_include: tuple[str, ...] = ()
    #: What a sound memory holds when the question is asked.
    state: str | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Operation:
    """Something that a conversation does to a memory."""

    type: OperationType
    target: str
    old: str | None = None
    new: str | None = None
    validity: Validity = "confirmed"
    #: The id of the turn that does it, and the words.
    turn: str
    quote: str


@dataclass(frozen=True, slots=True)
class Trace:
    """What a reader is asked to give beside its answer."""

    #: All of the history's, and those that the answer rests on.
    operations: tuple[Operation, ...]
    needed: tuple[Operation, ...]
    provenance: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Fact:
    """What a session should leave in the store or, if it is a decoy, should not."""

    text: str
    is_decoy: bool = False
    importance: float = 1
    replaces: tuple[str, ...] = ()
