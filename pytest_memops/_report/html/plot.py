"""Scores against one quantity, and where that quantity falls along its axis."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

_MOST_STEPS = 5


class Point(NamedTuple):
    x: float
    score: float
    interval: tuple[float, float] | None = None


@dataclass(frozen=True)
class Plot:
    title: str
    axis: str
    #: By system.
    series: dict[str, list[Point]]
    logarithmic: bool = False

    @cached_property
    def ticks(self) -> list[float]:
        """Round numbers that span the points."""
        values = [point.x for points in self.series.values() for point in points]
        if self.logarithmic:
            first, last = math.floor(math.log10(min(values))), math.ceil(math.log10(max(values)))
            return [10.0**power for power in range(first, max(last, first + 1) + 1)]
        most = max(values) or 1
        unit = 10.0 ** math.floor(math.log10(most / _MOST_STEPS))
        step = next(unit * n for n in (1, 2, 5, 10) if unit * n * _MOST_STEPS >= most)
        return [step * n for n in range(math.ceil(most / step) + 1)]

    def share(self, x: float) -> float:
        """From 0 at the axis's start to 1 at its end."""
        scale = math.log if self.logarithmic else float
        start, end = scale(self.ticks[0]), scale(self.ticks[-1])
        return (scale(x) - start) / (end - start)

    @staticmethod
    def label(x: float) -> str:
        size, suffix = (1e6, "M") if x >= 1e6 else (1e3, "k") if x >= 1e3 else (1, "")
        return f"{x / size:.4g}{suffix}"
