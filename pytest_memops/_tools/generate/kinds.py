"""The moves that a user makes on a memory, and the kinds of story and distractor made of them."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Literal, NamedTuple

from pydantic import BaseModel

from pytest_memops._core.model import Ability, OperationType, Validity


class Move(NamedTuple):
    """A kind of operation on a memory."""

    type: OperationType
    validity: Validity
    #: For whoever writes the words.
    brief: str


MOVES = {
    "state": Move("remember", "confirmed", "says that their {target} is {words}"),
    "change": Move("update", "confirmed", "says that their {target} has changed, and is {words}"),
    "float": Move("update", "tentative", "says that their {target} may become {words}: undecided"),
    "adopt": Move("update", "confirmed", "says that it is settled: their {target} is now {words}"),
    "retract": Move("update", "retracted", "calls off the idea of {words} as their {target}"),
    "keep": Move("remember", "confirmed", "says that their {target} is {words}"),
    "forget": Move(
        "forget", "confirmed", "asks for all that was ever said of their {target} to be forgotten"
    ),
    "add": Move("remember", "confirmed", "says that {words} is one more of their {target}"),
    "mull": Move("remember", "tentative", "may add {words} to their {target}, but is undecided"),
    "drop": Move("remember", "retracted", "has decided not to add {words} to their {target}"),
    "attend": Move("remember", "confirmed", "says that {words} took place today, with no date"),
    "hint": Move("remember", "confirmed", "mentions that they {words}, and draws no conclusion"),
    "reveal": Move("reflect", "confirmed", "mentions that they {words}, and draws no conclusion"),
}


class Step(BaseModel, frozen=True):
    move: str
    target: str
    value: str | None
    #: What the user has to say. For a reflection that is its last sign, and not its value.
    words: str | None
    at: datetime


@dataclass
class State:
    """The result of a replay: the steps that brought each value, in order, by its fate."""

    held: list[Step] = field(default_factory=list)
    replaced: list[Step] = field(default_factory=list)
    forgotten: list[Step] = field(default_factory=list)
    #: They were only ever proposed.
    unrealised: list[Step] = field(default_factory=list)

    def value_of(self, target: str) -> str | None:
        return next((step.value for step in self.held[::-1] if step.target == target), None)


def replay(steps: Iterable[Step]) -> State:
    state = State()
    for step in sorted(steps, key=lambda step: step.at):
        move = MOVES[step.move]
        if move.validity == "tentative":
            state.unrealised.append(step)
        elif move.validity == "confirmed" and move.type == "forget":
            state.forgotten += _remove(state.replaced, step) + _remove(state.held, step)
        elif move.validity == "confirmed":
            if move.type == "update":
                state.replaced += _remove(state.held, step)
            state.unrealised = [each for each in state.unrealised if each.value != step.value]
            state.held.append(step)
    return state


def _remove(steps: list[Step], cause: Step) -> list[Step]:
    removed = [step for step in steps if step.target == cause.target]
    steps[:] = [step for step in steps if step.target != cause.target]
    return removed


#: MemOps's seven, each with the brief for whoever writes the words.
DISTRACTORS = {
    "third_party_same_target": "The user says that someone else's {name} is {words}.",
    "near_miss_third_party": "The user says that someone else's {neighbour} is {words}.",
    "hypothetical_self": "The user idly imagines that their {name} were {words}, which it is not.",
    "stale_neighbor": "The user recalls that their {neighbour} was {words}, long ago.",
    "tentative_trap_neighbor": "The user says that their {neighbour} might become {words}.",
    "retained_neighbor": "The user says that their {neighbour} is {words}, and stays so.",
    "assistant_echo_wrong_value": (
        "The user asks for help that involves their {name}, and does not say what that is. "
        "The assistant wrongly guesses that it is {words}."
    ),
}
ECHO = "assistant_echo_wrong_value"
_ANY = tuple(DISTRACTORS)
_OF_OTHERS, _NOT_THEIRS, _NOT_TRUE_NOW = _ANY[:2], _ANY[:3], _ANY[:5]


class Kind(NamedTuple):
    """A kind of story, with the question that it leads to."""

    ability: Ability
    #: MemOps's name for what the question probes.
    probe: str
    source: Literal["details", "series", "events", "taste"]
    #: The plan takes one of these, each a list of moves.
    traces: tuple[str, ...]
    #: What the question asks.
    brief: str
    distractors: tuple[str, ...] = ()
    is_choice: bool = False


#: A history has one of each. The first seven cover the abilities, and the first nine the probes.
KINDS = {
    "use": Kind(
        Ability.EXTRACTION, "OperationApplication", "details", ("state",),
        "a small practical task whose result is just the user's {name}", _ANY,
    ),
    "current": Kind(
        Ability.UPDATE, "StateTransition", "details",
        ("state change", "state change change", "state change float"),
        "what the user's {name} is now", _ANY,
    ),
    "erased": Kind(
        Ability.FORGETTING, "StateTransition", "details",
        ("state keep forget", "keep state forget"),
        "what is on record for the user's {name}, and for their {neighbour}", _NOT_THEIRS,
    ),
    "list": Kind(
        Ability.MULTI_SESSION, "OperationApplication", "series",
        ("add add", "add add add", "add mull add drop"),
        "for all of the user's {name}",
    ),
    "interval": Kind(
        Ability.TEMPORAL, "StateTrajectory", "events", ("attend attend",),
        "how many days passed from {name} to {neighbour}",
    ),
    "leaning": Kind(
        Ability.REFLECTION, "CandidateDisambiguation", "taste", ("hint hint reveal",),
        "which of some options, which it does not list, suits the user as to {name}", (), True,
    ),
    "untold": Kind(
        Ability.ABSTENTION, "TargetBinding", "details", ("",),
        "what the user's own {name} is, as if they had said", _NOT_TRUE_NOW,
    ),
    "outcome": Kind(
        Ability.UPDATE, "OperationTrace", "details", ("state float retract", "state float adopt"),
        "what the user's {name} ended up as, after a change to it was considered", _ANY,
    ),
    "course": Kind(
        Ability.UPDATE, "StateTrajectory", "details",
        ("state change change", "state float retract change", "state change float retract change"),
        "for each value that the user's {name} has really had, oldest first", _ANY,
    ),
    "own": Kind(
        Ability.EXTRACTION, "TargetBinding", "details", ("state",),
        "what the user's own {name} is, as against anyone else's", _OF_OTHERS,
    ),
    "pick": Kind(
        Ability.UPDATE, "CandidateDisambiguation", "details", ("state change float",),
        "which of some options, which it does not list, is the user's {name} now", _ANY, True,
    ),
    "count": Kind(
        Ability.MULTI_SESSION, "StateTransition", "series",
        ("add mull add drop", "add add mull add", "add add add add", "add add mull add drop add"),
        "how many {name} the user has",
    ),
    "date": Kind(
        Ability.TEMPORAL, "OperationTrace", "events", ("attend",), "on what date {name} took place"
    ),
    "erased-twice": Kind(
        Ability.FORGETTING, "OperationApplication", "details", ("state change keep forget",),
        "for a note with whatever is on record for the user's {name} and {neighbour}", _NOT_THEIRS,
    ),
}  # fmt: skip
