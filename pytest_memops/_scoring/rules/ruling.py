"""What every rule returns."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Ruling:
    """The best verdict that rules can give, and whether a model would add anything to it."""

    correct: bool
    sure: bool
    reason: str


def right(reason: str, *, sure: bool) -> Ruling:
    return Ruling(correct=True, sure=sure, reason=reason)


def wrong(reason: str, *, sure: bool) -> Ruling:
    return Ruling(correct=False, sure=sure, reason=reason)


def as_unsure(ruling: Ruling) -> Ruling:
    return replace(ruling, sure=False)
