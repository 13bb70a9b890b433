"""Compares a run with its baseline, question by question."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, Self

from pytest_memops._gating.statistics import chance_of_losing, fewest_significant_losses

#: The chance, at most, that noise alone trips any gate of a run.
FALSE_ALARM_RATE = 0.05


class Flips(NamedTuple):
    compared: int
    lost: list[str]
    gained: list[str]

    @classmethod
    def between(cls, before: Mapping[str, str], now: Mapping[str, str]) -> Self:
        """Both give outcomes by question."""
        pairs = [
            (question_id, before[question_id], outcome)
            for question_id, outcome in now.items()
            if {outcome, before.get(question_id)} <= {"correct", "wrong"}
        ]
        return cls(
            compared=len(pairs),
            lost=sorted(each for each, was, now in pairs if (was, now) == ("correct", "wrong")),
            gained=sorted(each for each, was, now in pairs if (was, now) == ("wrong", "correct")),
        )

    @property
    def net_loss(self) -> int:
        return len(self.lost) - len(self.gained)

    @property
    def p_value(self) -> float:
        return chance_of_losing(len(self.lost), len(self.gained))


@dataclass(frozen=True)
class Tolerance:
    """How much a score may lose. Every kind comes down to the net loss at which it trips."""

    kind: Literal["net-loss", "max-drop", "paired"]
    #: The largest drop allowed or, for the paired test, its significance level.
    level: float = 0

    @classmethod
    def for_noise(cls, *, is_total: bool, abilities: int) -> Self:
        # Bonferroni, with half of the rate kept for the total, where a broad drop shows best.
        return cls("paired", FALSE_ALARM_RATE / 2 / (1 if is_total else abilities))

    def trips_at(self, compared: int, gained: int) -> int:
        if self.kind == "paired":
            return fewest_significant_losses(gained, self.level) - gained
        # Rounded first, since 0.29 * 100 is a little under 29.
        return math.floor(round(self.level * compared, 6)) + 1
