"""Tells a loss from noise, given each question's attempts in the baseline and in the run."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np

from pytest_memops._core.results import Result
from pytest_memops._metrics.statistics import (
    chance_of_losing,
    fewest_significant_losses,
    shuffled_drops,
    t_quantile,
    t_tail,
)
from pytest_memops._util.text import plain

#: The chance, at most, that noise turns some question of a run from always right to always wrong.
_FLUKE_RATE = 0.005


class Pair(NamedTuple):
    """One question, with whether it was right at each attempt of the baseline and of the run."""

    question_id: str
    history: str
    before: tuple[bool, ...]
    now: tuple[bool, ...]
    #: All that is wrong with it is that the matcher, or the judge, was not certain.
    is_uncertain: bool = False

    @classmethod
    def of(cls, before: tuple[bool, ...], result: Result) -> Self:
        now = tuple(result.attempts) or (result.outcome == "correct",)
        return cls(result.question_id, result.history, before, now, _is_uncertain(result))

    @property
    def score_before(self) -> float:
        return sum(self.before) / len(self.before)

    @property
    def drop(self) -> float:
        return self.score_before - sum(self.now) / len(self.now)

    @property
    def is_lost(self) -> bool:
        return self.drop >= 1 / 2 and not self.now[0]

    @property
    def is_gained(self) -> bool:
        return self.drop <= -1 / 2 and self.now[0]

    @property
    def is_repeated(self) -> bool:
        return len(self.before) > 1 or len(self.now) > 1


def _is_uncertain(result: Result) -> bool:
    if result.leaked:
        return False
    if result.answer is None:
        return {each.shortfall for each in result.evidence if not each.carried} == {"not certain"}
    # An unsure verdict on an answer that quotes all its evidence turns on the answer's layout.
    quoted = [plain(text) in plain(result.answer) for text in result.unchecked_evidence]
    return result.unsure and bool(quoted) and all(quoted)


def total_drop(pairs: Sequence[Pair]) -> float:
    """Return how many fewer questions are right, on average over the attempts."""
    return round(math.fsum(pair.drop for pair in pairs), 9)


@dataclass(frozen=True)
class Noise:
    """What is known of how much a system's results vary."""

    #: How many questions were both right and wrong, in the baseline or in the run.
    unsteady: int
    #: A model or a server takes part, so only repeats can show that they do not vary.
    may_vary: bool

    def rules_out(self, pair: Pair) -> bool:
        """Return whether the question has flipped in a way that noise cannot account for."""
        if abs(pair.drop) < 1 or pair.is_uncertain or (self.may_vary and not pair.is_repeated):
            return False
        # How often an unsteady question, of any odds, is right every time and then never.
        attempts = len(pair.before) + len(pair.now)
        fluke = 1 / ((attempts + 1) * math.comb(attempts, len(pair.now)))
        return self.unsteady * fluke <= _FLUKE_RATE


class PairedTest(NamedTuple):
    """The outcome of a one-sided test for a drop."""

    p_value: float
    #: The largest total drop that would not have been significant, and the least that would.
    most_by_chance: float
    trips_at: float

    @classmethod
    def of(cls, pairs: Sequence[Pair], alpha: float) -> Self:
        """Test the pairs. A history's questions tend to flip together, so it counts as one draw."""
        if any(pair.is_repeated for pair in pairs):
            return cls._by_shuffling(pairs, alpha)
        return cls._of_single_attempts(pairs, alpha)

    @classmethod
    def _by_shuffling(cls, pairs: Sequence[Pair], alpha: float) -> Self:
        """A permutation test: with no change, a history's attempts could have come in any order."""
        alike = defaultdict[tuple[str, int, int], list[Pair]](list)
        for pair in pairs:
            alike[pair.history, len(pair.before), len(pair.now)].append(pair)
        drops = shuffled_drops(
            (np.sum([p.before for p in own], axis=0), np.sum([p.now for p in own], axis=0))
            for own in alike.values()
        )
        p_value = (1 + int(np.sum(drops >= total_drop(pairs)))) / (1 + len(drops))
        most_by_chance = float(drops[-max(1, math.floor(alpha * (1 + len(drops))))])
        step = 1 / max(len(pair.before) * len(pair.now) for pair in pairs)
        return cls(p_value, most_by_chance, most_by_chance + step)

    @classmethod
    def _of_single_attempts(cls, pairs: Sequence[Pair], alpha: float) -> Self:
        """McNemar's exact test on the questions, and a t-test on the histories. Both must agree."""
        lost, gained = sum(pair.is_lost for pair in pairs), sum(pair.is_gained for pair in pairs)
        p_value = chance_of_losing(lost, gained)
        trips_at = fewest_significant_losses(gained, alpha) - gained
        histories = [(total_drop(own), len(own)) for own in _by_history(pairs)]
        if len(histories) == 1 < len(pairs):
            return cls(max(p_value, 1 / 2), math.inf, math.inf)
        if len(histories) < len(pairs):
            freedom, mean = len(histories) - 1, (lost - gained) / len(pairs)
            spread = math.fsum((drop - mean * size) ** 2 for drop, size in histories)
            if error := math.sqrt(spread * len(histories) / freedom):
                p_value = max(p_value, t_tail((lost - gained) / error, freedom))
                trips_at = max(trips_at, math.ceil(error * t_quantile(freedom, 1 - alpha)))
        return cls(p_value, trips_at - 1, trips_at)


def chance_of_drop(pairs: Sequence[Pair]) -> float:
    return PairedTest.of(pairs, alpha=0.05).p_value


def _by_history(pairs: Sequence[Pair]) -> list[list[Pair]]:
    groups = defaultdict[str, list[Pair]](list)
    for pair in pairs:
        groups[pair.history].append(pair)
    return list(groups.values())


def is_widespread(pairs: Sequence[Pair]) -> bool:
    """Return whether most histories have lost a quarter or more of their right answers."""
    losses = [(total_drop(own), sum(p.score_before for p in own)) for own in _by_history(pairs)]
    hit = [drop >= right / 4 for drop, right in losses if right]
    return sum(hit) > len(hit) / 2
