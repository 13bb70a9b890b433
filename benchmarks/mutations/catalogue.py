"""What a mutation is, and the list of them all.

A mutation is a subclass that overrides a step or two. One of `Memory` is planted in both systems,
and one of `Copier` or `Rewriter` in that system alone. Its docstring says what it changes.
"""

import importlib
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from mutations.systems import SYSTEMS, Memory
from mutations.witnesses import Witness

#: Each set's modules. The late set is written after the checks, and without a look at them.
SETS = {"first": ["bugs", "harmless"], "late": ["late_bugs", "late_harmless"]}

Family = Literal[
    "users", "attribution", "meaning", "text", "dates", "eviction", "updates", "durability"
]


@dataclass(frozen=True)
class Mutation:
    """A bug, which has a witness, or a harmless change, which has none."""

    change: type[Memory]
    family: str
    witness: Witness | None = None
    #: The address of a public report of such a bug.
    report: str | None = None

    @property
    def name(self) -> str:
        return re.sub(r"(?<!^)(?=[A-Z])", "-", self.change.__name__).lower()

    @property
    def set(self) -> str:
        module = self.change.__module__.rpartition(".")[2]
        return next(name for name, modules in SETS.items() if module in modules)

    @property
    def systems(self) -> list[str]:
        alone = [name for name, sound in SYSTEMS.items() if issubclass(self.change, sound)]
        return alone or list(SYSTEMS)

    def planted_in(self, system: str) -> type[Memory]:
        return type(self.change.__name__, (self.change, SYSTEMS[system]), {})


_DECLARED: list[Mutation] = []


def bug(
    family: Family, witness: Witness, report: str | None = None
) -> Callable[[type[Memory]], type[Memory]]:
    """Declare a bug. `report` is the path of an issue or a pull request on GitHub."""

    def declare(change: type[Memory]) -> type[Memory]:
        address = report and f"https://github.com/{report}"
        _DECLARED.append(Mutation(change, family, witness, address))
        return change

    return declare


def harmless(change: type[Memory]) -> type[Memory]:
    """Declare a change that no reasonable owner would call a regression."""
    _DECLARED.append(Mutation(change, "harmless"))
    return change


def mutations() -> dict[str, Mutation]:
    for modules in SETS.values():
        for module in modules:
            importlib.import_module(f"mutations.{module}")
    named = {mutation.name: mutation for mutation in _DECLARED}
    assert len(named) == len(_DECLARED), "two mutations have one name"
    return named
