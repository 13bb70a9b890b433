"""What a system of ours declares about itself. The engine asks this, and never which one it is."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

_Class = TypeVar("_Class", bound=type)


@dataclass(frozen=True, kw_only=True)
class Capabilities:
    #: It touches no file, network or thread, so its calls need no thread or fixture around them.
    only_computes: bool = False
    #: It shows what a score means, and is no contender.
    is_control: bool = False
    stores_nothing: bool = False
    #: It does not rank: k does not apply, and its budget is the reader's window. Its
    #: `overflowed` says whether the latest search had to drop anything.
    is_unranked: bool = False
    #: It is shown each question's evidence, through `reveal`.
    sees_evidence: bool = False
    #: It may call a model where the relay cannot see it.
    has_hidden_model: bool = False

    @property
    def has_no_memory(self) -> bool:
        return self.stores_nothing and not self.sees_evidence


#: By exact class, since a subclass may do anything.
_DECLARED: dict[type, Capabilities] = {}


def declares(**capabilities: bool) -> Callable[[_Class], _Class]:
    """Return a decorator that gives a class these capabilities."""

    def record(system: _Class) -> _Class:
        _DECLARED[system] = Capabilities(**capabilities)
        return system

    return record


def maker_of(factory: object) -> object:
    """Return the class or function that a factory calls."""
    return factory.func if isinstance(factory, partial) else factory


def capabilities_of(factory: object) -> Capabilities:
    maker = maker_of(factory)
    return _DECLARED.get(maker, Capabilities()) if isinstance(maker, type) else Capabilities()
