"""Intervals and the paired test. scipy takes half a second to load, so it is imported late."""

import math
from collections.abc import Sequence
from itertools import count
from statistics import NormalDist, fmean

_TAIL = 0.975


def interval(histories: Sequence[tuple[int, int]]) -> tuple[float, float]:
    """Wilson's 95% interval, from each history's (correct, scored).

    Questions that share a history tend to fail together, so their number is first reduced to
    the number of independent questions that would vary as much.
    """
    scored = sum(size for _, size in histories)
    share = sum(correct for correct, _ in histories) / scored
    z = NormalDist().inv_cdf(_TAIL)
    size = float(scored)
    if 1 < len(histories) < scored:
        from scipy.special import stdtrit

        freedom = len(histories) - 1
        spread = math.fsum((correct - share * n) ** 2 for correct, n in histories)
        variance = scored * share * (1 - share)
        design_effect = spread * len(histories) / freedom / variance if variance else 1
        few_histories = (float(stdtrit(freedom, _TAIL)) / z) ** 2
        size = max(len(histories), scored / max(1, design_effect * few_histories))
    centre = (share + z**2 / (2 * size)) / (1 + z**2 / size)
    half = z * math.sqrt(share * (1 - share) / size + (z / (2 * size)) ** 2) / (1 + z**2 / size)
    return (centre - half if share > 0 else 0.0, centre + half if share < 1 else 1.0)


def chance_of_losing(lost: int, gained: int) -> float:
    """McNemar's exact test, one-sided: how often fair coin flips would split this badly."""
    from scipy.special import bdtr

    return float(bdtr(gained, lost + gained, 0.5)) if lost else 1.0


def fewest_significant_losses(gained: int, alpha: float) -> int:
    return next(lost for lost in count(gained + 1) if chance_of_losing(lost, gained) <= alpha)


def kappa(pairs: Sequence[tuple[bool, bool]]) -> float | None:
    """Cohen's kappa. None if both sides always say the same one thing, which chance explains."""
    first, second = (fmean(side) for side in zip(*pairs, strict=True))
    by_chance = first * second + (1 - first) * (1 - second)
    agreed = fmean(one == other for one, other in pairs)
    return (agreed - by_chance) / (1 - by_chance) if by_chance < 1 else None


def chance_of_guessing(right: int, asked: int, chance: float) -> float:
    """How often blind guesses would get at least this many right."""
    from scipy.special import bdtrc

    return float(bdtrc(right - 1, asked, chance))
