"""The gates that a user asked for."""

import math
from collections.abc import Iterable
from typing import Literal, Self, get_args

from pydantic import BaseModel

from pytest_memops._core.model import Ability
from pytest_memops._core.run import OVERALL, RunInfo, split_name
from pytest_memops._metrics.table import METRICS, is_metric, metric_named
from pytest_memops._util.errors import InputError, did_you_mean

Kind = Literal["min", "max", "max-drop"]
KINDS: tuple[Kind, ...] = get_args(Kind)
SCORES = [*(ability.value for ability in Ability), OVERALL]


class Limit(BaseModel, frozen=True):
    """One `--memory-min`, `--memory-max` or `--memory-max-drop`."""

    kind: Kind
    system: str | None
    #: None stands for every score, in a max-drop.
    name: str | None
    value: float
    #: It was typed for this run, so the selection of questions may not leave it out.
    required: bool = False

    @classmethod
    def parse(cls, kind: Kind, typed: str, *, required: bool = True) -> Self:
        place = f"--memory-{kind}={typed}"
        target, _, number = typed.rpartition("=")
        system, _, name = (part.strip() for part in target.rpartition(":"))
        group, _, figure = name.rpartition("/")
        figure = figure.lower().replace("multi_session", "multi-session")
        if not figure and (kind != "max-drop" or group):
            raise InputError(f"{place}: write it as NAME=NUMBER, such as overall=0.6.")
        scores = [OVERALL] if group else SCORES
        if figure and figure not in scores and not is_metric(figure):
            hint = did_you_mean(figure, [*scores, *METRICS]) or f" Use one of: {', '.join(scores)}."
            raise InputError(f'{place}: "{figure}" is not something that can be gated.{hint}')
        metric = metric_named(figure)
        if group and not metric.takes_group:
            raise InputError(f"{place}: {figure} is of whole histories, so it takes no group.")
        if kind == "min" and not metric.takes_floor:
            raise InputError(f"{place}: lower is better, so give it a ceiling with --memory-max.")
        value = _number(number.strip())
        if not 0 <= value < math.inf or (metric.unit == "share" and value > 1):
            raise InputError(f"{place}: the limit should be a number such as 0.6 or 60%.")
        name = f"{group}/{figure}" if group else figure
        return cls(
            kind=kind, system=system or None, name=name or None, value=value, required=required
        )

    @property
    def group(self) -> str:
        return split_name(self.name or "")[0]

    @property
    def figure(self) -> str:
        return split_name(self.name or "")[1]

    def __str__(self) -> str:
        target = ":".join(filter(None, (self.system, self.name)))
        return "=".join(filter(None, (f"--memory-{self.kind}", target, f"{self.value:g}")))


def _number(typed: str) -> float:
    try:
        return float(typed[:-1]) / 100 if typed.endswith("%") else float(typed)
    except ValueError:
        return math.nan


def overridden(standing: list[Limit], typed: list[Limit]) -> list[Limit]:
    """Return the typed limits, after the standing ones that none of them covers."""

    def covers(new: Limit, old: Limit) -> bool:
        return (
            new.kind == old.kind
            and new.system in (None, old.system)
            and (new.name == old.name or (new.name is None and old.name in SCORES))
        )

    return [old for old in standing if not any(covers(new, old) for new in typed)] + typed


class Policy(BaseModel):
    """The limits, baseline and switches that decide whether a run passes."""

    #: Of two limits on the same thing, the one that names more wins, and then the later.
    limits: list[Limit] = []
    #: Relative to the project's root, where it lies within.
    baseline: str | None = None
    update_baseline: bool = False
    accept_collapse: bool = False
    gates_off: bool = False
    sample: int | None = None
    shard: tuple[int, int] | None = None

    @property
    def has_gates(self) -> bool:
        return not self.gates_off and bool(self.limits or self.baseline)

    def check(self) -> None:
        if self.update_baseline and not self.baseline:
            raise InputError("--memory-update-baseline needs --memory-baseline=FILE.")
        if self.accept_collapse and not self.update_baseline:
            raise InputError("--memory-accept-collapse needs --memory-update-baseline.")
        if self.update_baseline and self.shard:
            raise InputError("a shard cannot update the baseline. Let `memops merge` do it.")
        drops = any(limit.kind == "max-drop" for limit in self.limits)
        if drops and self.has_gates and not (self.baseline or self.shard):
            raise InputError("--memory-max-drop needs --memory-baseline=FILE.")

    def limits_on(self, run: RunInfo, runs: Iterable[RunInfo]) -> list[Limit]:
        """Return the limits that apply to a run, in rising order of precedence."""
        by_name_only = is_only_for_comparison(run, runs)
        applicable = [
            limit
            for limit in self.limits
            if (run.is_called(limit.system) if limit.system else not by_name_only)
        ]
        return sorted(applicable, key=lambda limit: (bool(limit.name), bool(limit.system)))


def is_only_for_comparison(run: RunInfo, runs: Iterable[RunInfo]) -> bool:
    """Whether the run is of a control beside a real system, and so is gated only by name."""
    return run.is_control and not all(other.is_control for other in runs)
