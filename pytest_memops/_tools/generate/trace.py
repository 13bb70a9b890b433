"""What the user does to a memory, step by step, and the state that it leaves."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel

from pytest_memops._core.model import OperationType, Validity


class Move(NamedTuple):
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
    """Each is a list of the steps that brought a value, in order."""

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
            state.replaced += _remove(state.held, step) if move.type == "update" else []
            state.unrealised = [each for each in state.unrealised if each.value != step.value]
            state.held.append(step)
    return state


def _remove(steps: list[Step], cause: Step) -> list[Step]:
    removed = [step for step in steps if step.target == cause.target]
    steps[:] = [step for step in steps if step.target != cause.target]
    return removed
