"""Confidence intervals, significance tests and Cohen's kappa."""

import math
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from statistics import NormalDist, fmean

import numpy as np
from numpy.typing import NDArray

_TAIL = 0.975
_SHUFFLES = 3999


def interval(histories: Sequence[tuple[int, int]]) -> tuple[float, float]:
    """Return Wilson's 95% interval, from each history's (correct, scored).

    Questions that share a history tend to fail together, so their number is first reduced to
    the number of independent questions that would vary as much.
    """
    scored = sum(size for _, size in histories)
    share = sum(correct for correct, _ in histories) / scored
    z = NormalDist().inv_cdf(_TAIL)
    size = float(scored)
    if 1 < len(histories) < scored:
        freedom = len(histories) - 1
        spread = math.fsum((correct - share * n) ** 2 for correct, n in histories)
        variance = scored * share * (1 - share)
        design_effect = spread * len(histories) / freedom / variance if variance else 1
        few_histories = (t_quantile(freedom) / z) ** 2
        size = max(len(histories), scored / max(1, design_effect * few_histories))
    centre = (share + z**2 / (2 * size)) / (1 + z**2 / size)
    half = z * math.sqrt(share * (1 - share) / size + (z / (2 * size)) ** 2) / (1 + z**2 / size)
    return (centre - half if share > 0 else 0.0, centre + half if share < 1 else 1.0)


@cache
def t_quantile(freedom: int, level: float = _TAIL) -> float:
    """Return an upper quantile of Student's t, by Newton's method from the normal one."""
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2))
    t, step = NormalDist().inv_cdf(level), math.inf
    while step > 1e-9:  # the curve is concave, so every step falls short of the root
        density = scale / math.sqrt(freedom * math.pi) / (1 + t**2 / freedom) ** ((freedom + 1) / 2)
        step = (level - _t_cdf(t, freedom)) / density
        t += step
    return t


def t_tail(t: float, freedom: int) -> float:
    """Return the chance that Student's t is at least this."""
    return max(0.0, 1 - _t_cdf(t, freedom))


def _t_cdf(t: float, freedom: int) -> float:
    """Return Student's distribution function, by Abramowitz and Stegun 26.7.3 and 26.7.4."""
    angle, odd = math.atan(t / math.sqrt(freedom)), freedom % 2
    series, term = 0.0, math.sin(angle) * math.cos(angle) ** odd
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= (power + 1) / (power + 2) * freedom / (freedom + t**2)
    return 0.5 + ((angle + series) / math.pi if odd else series / 2)


def chance_of_losing(lost: int, gained: int) -> float:
    """Return McNemar's exact one-sided p-value: how often fair coins would split this badly."""
    flips = lost + gained
    binomials = accumulate(range(gained), lambda ways, k: ways * (flips - k) // (k + 1), initial=1)
    return sum(binomials) / (1 << flips)


def fewest_significant_losses(gained: int, alpha: float) -> int:
    """Return the fewest losses, above the gains, whose p-value is at most `alpha`."""
    surprise = -math.log(alpha)
    enough = gained + math.ceil(2 * surprise + 2 * math.sqrt(surprise * gained))  # by Hoeffding
    return bisect_left(
        range(enough), True, gained + 1, key=lambda lost: chance_of_losing(lost, gained) <= alpha
    )


def shuffled_drops(
    groups: Iterable[tuple[NDArray[np.int_], NDArray[np.int_]]],
) -> NDArray[np.float64]:
    """Return, in rising order, the drops that arise if each group's scores are dealt out anew.

    A group is its scores before and its scores after. A drop is the sum, over the groups, of the
    first mean less the second. The seed is fixed, so the same scores give the same decision.
    """
    random, drops = np.random.default_rng(0), np.zeros(_SHUFFLES)
    for before, after in groups:
        if np.ptp(scores := np.concatenate([before, after])):
            dealt = random.permuted(np.tile(scores, (_SHUFFLES, 1)), axis=1)
            drops += dealt[:, : len(before)].mean(axis=1) - dealt[:, len(before) :].mean(axis=1)
    return np.sort(drops.round(9))


def kappa(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    """Return Cohen's kappa, or None if both sides always say the same one thing."""
    first, second = (fmean(side) for side in zip(*pairs, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    agreed = fmean(one == other for one, other in pairs)
    return (agreed - by_chance) / (1 - by_chance) if by_chance < 1 else None


def chance_of_guessing(right: int, asked: int, chance: float) -> float:
    """Return how often blind guesses would get at least this many right, of one or more."""
    if chance in (0, 1):
        return chance
    ways, hit, miss = math.lgamma(asked + 1), math.log(chance), math.log1p(-chance)
    return math.fsum(
        math.exp(
            ways - math.lgamma(k + 1) - math.lgamma(asked - k + 1) + k * hit + (asked - k) * miss
        )
        for k in range(right, asked + 1)
    )
