"""What each chart shows. A run that is invalid or partial has no score to show."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

from pytest_memops._core.model import Ability
from pytest_memops._core.run import OVERALL
from pytest_memops._metrics.tally import Tally
from pytest_memops._report import tables
from pytest_memops._report.model import Report, RunReport

#: With more runs than this, a suite's scores are one table.
MOST_TILES = 4
_MOST_STEPS = 5
#: Sizes of context that differ more than this many times would crowd one end of a linear axis.
_WIDEST_LINEAR = 20
#: In pixels: the smallest that a plot is drawn, and the room that a point's badge takes.
_WIDTH, _HEIGHT, _BADGE = 220, 240, 18
#: Where a badge may go, the nearest to its point first.
_OFFSETS = sorted(
    product((0, -_BADGE, _BADGE), range(-3 * _BADGE, 4 * _BADGE, _BADGE)),
    key=lambda offset: math.hypot(*offset),
)
#: What a list of values for k or the budget adds to a system's label.
_TUNING = re.compile(r"(?<=[\[,])(k|context)=[^,\]]*,?")


class Point(NamedTuple):
    """A score at one place along a plot's axis."""

    x: float
    score: float
    interval: tuple[float, float] | None = None
    system: str = ""


@dataclass(frozen=True)
class Plot:
    """Each system's score against one other quantity."""

    title: str
    axis: str
    #: The points of each line.
    series: dict[str, list[Point]]
    logarithmic: bool = False

    @cached_property
    def systems(self) -> set[str]:
        return {point.system for points in self.series.values() for point in points}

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
        """Return where `x` lies, from 0 at the axis's start to 1 at its end."""
        scale = math.log if self.logarithmic else float
        start, end = scale(self.ticks[0]), scale(self.ticks[-1])
        return (scale(x) - start) / (end - start)

    def badges(self) -> Iterator[tuple[Point, tuple[int, int]]]:
        """Yield each point with the offset, in pixels, at which its number hides nothing."""
        points = [point for line in self.series.values() for point in line]
        places = [(_WIDTH * self.share(p.x), _HEIGHT * (1 - p.score)) for p in points]
        badges: list[tuple[float, float]] = []
        for index, (x, y) in enumerate(places):
            others = [*places[:index], *places[index + 1 :], *badges]
            free = (
                (dx, dy)
                for dx, dy in _OFFSETS
                if x + dx >= 0 and 0 <= y + dy <= _HEIGHT
                if all(math.dist((x + dx, y + dy), other) > _BADGE - 2 for other in others)
            )
            dx, dy = next(free, (0, 0))
            badges.append((x + dx, y + dy))
            yield points[index], (dx, dy)

    @staticmethod
    def label(x: float) -> str:
        for size, suffix in ((1e6, "M"), (1e3, "k")):
            if x >= size:
                return f"{x / size:.4g}{suffix}"
        return f"{x:.4g}"


class Score(NamedTuple):
    """One system's bar in the chart of abilities."""

    system: str
    tally: Tally
    #: These three are as the table of abilities words them.
    fraction: str
    percent: str
    interval: str


def without_problems(report: Report, runs: Sequence[RunReport]) -> list[RunReport]:
    """Return the runs that have no part in making the report invalid."""

    def is_sound(run: RunReport) -> bool:
        others = tuple(f"{other.label}: " for other in report.runs if other is not run)
        return not run.overall.errors and all(each.startswith(others) for each in report.problems)

    return [run for run in runs if is_sound(run)]


def with_score(runs: Sequence[RunReport]) -> list[RunReport]:
    whole = (run for run in runs if not run.overall.errors and not run.left_out())
    return [run for run in whole if run.overall.accuracy is not None]


def scores(runs: Sequence[RunReport]) -> dict[str, list[Score]]:
    """Return the systems' scores, overall and then by ability, where all their questions ran."""
    found: dict[str, list[Score]] = {name: [] for name in (OVERALL, *Ability)}
    for run in runs:
        tallies = {OVERALL: run.overall, **{str(a): tally for a, tally in run.abilities.items()}}
        whole = {name: tally for name, tally in tallies.items() if not run.left_out(name)}
        if not any(tally.interval for tally in whole.values()):
            continue
        for name, tally in whole.items():
            text = tables.cells_of(tally)
            found[name].append(Score(run.system, tally, text.fraction, text.percent, text.interval))
    return {name: own for name, own in found.items() if own}


def untuned_names(runs: Sequence[RunReport]) -> dict[str, str]:
    """Return, by each run's system, the name that it shares with its runs at other sizes."""
    names = {run.system: _TUNING.sub("", run.system) for run in runs}
    settings = {(run.conditions.k, run.conditions.budget) for run in runs}
    return names if len(settings) > 1 else {system: system for system in names}


def search_ms(run: RunReport) -> float | None:
    if (cost := run.cost.get("search")) and cost.p50_seconds is not None:
        return 1000 * cost.p50_seconds
    return None


def milliseconds(value: float) -> str:
    if not value:
        return "0 ms"
    decimals = min(3, max(0, 1 - math.floor(math.log10(value))))
    return f"{value:,.{decimals}f} ms"


def plots(runs: Sequence[RunReport]) -> Iterator[Plot]:
    """Yield the plots of the systems on one suite."""
    runs = with_score(runs)
    if not runs:
        return
    score = tables.score_name(runs[0])
    if by_size := _size_curves(runs):
        sizes = [point.x for points in by_size.values() for point in points]
        is_wide = 0 < _WIDEST_LINEAR * min(sizes) < max(sizes)
        title = f"{score.capitalize()} against tokens"
        yield Plot(title, "mean tokens in the context", by_size, logarithmic=is_wide)
    by_time = {run.system: [_point(x, run)] for run in runs if (x := search_ms(run)) is not None}
    if len(by_time) > 1:
        yield Plot(f"{score.capitalize()} against latency", "median search, in ms", by_time)
    retention = {
        run.system: [
            Point(delay, s.passed / s.of, system=run.system)
            for delay, s in sorted(run.retention.items())
        ]
        for run in runs
        if run.retention
    }
    if retention:
        yield Plot(f"Retention: {score} over time", "sessions since the evidence", retention)


def _size_curves(runs: Sequence[RunReport]) -> dict[str, list[Point]]:
    """Return a line for each system through its runs, by the context that each really used."""
    points = [_point(x, run) for run in runs if (x := run.overall.context_tokens) is not None]
    names = untuned_names(runs)
    series: dict[str, list[Point]] = {}
    for point in sorted(points, key=lambda point: (point.x, point.score)):
        series.setdefault(names[point.system], []).append(point)
    return series if len(points) > 1 else {}


def length_curve(report: Report) -> Plot | None:
    scored = with_score(without_problems(report, report.runs))
    runs = [run for run in scored if run.metrics.get("history_tokens")]
    if any((run.sizes, run.mode) != (runs[0].sizes, runs[0].mode) for run in runs):
        return None  # they differ in more than their length
    series: dict[str, list[Point]] = {}
    for run in sorted(runs, key=lambda run: run.metrics["history_tokens"]):
        series.setdefault(run.system, []).append(_point(run.metrics["history_tokens"], run))
    if not (curves := {system: points for system, points in series.items() if len(points) > 1}):
        return None
    title = f"{tables.score_name(runs[0]).capitalize()} against the length of the history"
    return Plot(title, "tokens in the history", curves, logarithmic=True)


def _point(x: float, run: RunReport) -> Point:
    assert run.overall.accuracy is not None
    return Point(x, run.overall.accuracy, run.overall.interval, run.system)
