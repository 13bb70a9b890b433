"""The kinds of gate, and the record that each leaves in the report."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel

from pytest_memops._core.model import Ability
from pytest_memops._core.results import PHASES, Result
from pytest_memops._core.run import OVERALL, Run, split_name
from pytest_memops._core.settings import SYSTEM_READER
from pytest_memops._gates.baseline import Recorded, stage_marks, stage_outcomes
from pytest_memops._gates.policy import Limit
from pytest_memops._metrics.statistics import chance_of_losing, fewest_significant_losses
from pytest_memops._metrics.table import measure, metric_named
from pytest_memops._util.text import counted, some_of


class Flips(NamedTuple):
    """The questions whose verdict differs between two runs."""

    compared: int
    lost: list[str]
    gained: list[str]

    @classmethod
    def between(cls, before: Mapping[str, str], now: Mapping[str, str]) -> Self:
        compared = [q for q in sorted(now) if {now[q], before.get(q)} <= {"correct", "wrong"}]
        lost = [q for q in compared if (before[q], now[q]) == ("correct", "wrong")]
        gained = [q for q in compared if (before[q], now[q]) == ("wrong", "correct")]
        return cls(len(compared), lost, gained)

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

    def trips_at(self, compared: int, gained: int) -> int:
        if self.kind == "paired":
            return fewest_significant_losses(gained, self.level) - gained
        # Rounded first, since 0.29 * 100 is a little under 29.
        return math.floor(round(self.level * compared, 6)) + 1


class Gate(BaseModel):
    """The outcome of one check, as the report holds it."""

    system: str
    suite: str
    name: str
    kind: Literal["min", "max", "max-drop", "net-loss", "paired", "collapse"]
    #: For a regression gate these are drops: the largest that holds, and the one seen.
    limit: float | None = None
    value: float | None = None
    status: Literal["held", "tripped", "not-run"] = "not-run"
    why_not_run: str | None = None
    #: For a collapse, which has no limit and no value.
    why_tripped: str | None = None
    #: Not running was no one's choice, so the run cannot be trusted.
    invalidates: bool = False
    lost: list[str] = []
    gained: list[str] = []
    p_value: float | None = None
    #: The smallest drop that would have tripped it. None if even losing everything would not.
    detectable: float | None = None
    #: For a max-drop on a metric.
    before: float | None = None
    now: float | None = None

    @property
    def is_on_score(self) -> bool:
        """Whether it gates right answers, and not a stage or a metric."""
        return split_name(self.name)[1] == OVERALL

    def settle(self, *, holds: bool, why_cannot_trip: str | None) -> None:
        """Set the status. A gate that no result could have tripped has not held."""
        if not holds:
            self.status = "tripped"
        elif why_cannot_trip:
            self.why_not_run = f"it cannot trip, since {why_cannot_trip}"
        else:
            self.status = "held"


def _gate(run: Run, name: str, **fields: Any) -> Gate:
    return Gate(system=run.system, suite=run.suite, name=name, **fields)


def flipped(gates: Iterable[Gate]) -> dict[tuple[str, str, str], Literal["lost", "gained"]]:
    """Return which way each question that a gate compared has flipped, by its result's key."""
    found: dict[tuple[str, str, str], Literal["lost", "gained"]] = {}
    for gate in (gate for gate in gates if gate.is_on_score):
        found |= {(gate.system, gate.suite, each): "lost" for each in gate.lost}
        found |= {(gate.system, gate.suite, each): "gained" for each in gate.gained}
    return found


def _is_out_of_reach(name: str, threshold: float, *, from_below: bool) -> bool:
    """Whether no value of this figure can pass the threshold."""
    if from_below:
        return round(threshold, 9) >= 1 and metric_named(name).unit == "share"
    return round(threshold, 9) <= 0


@dataclass(frozen=True)
class Bound:
    """A floor or a ceiling."""

    name: str
    limit: Limit

    def pending_gate(self, run: Run) -> Gate:
        return _gate(run, self.name, kind=self.limit.kind, limit=self.limit.value)

    def apply(self, run: Run, gate: Gate) -> None:
        gate.value = measure(run, self.name)
        if gate.value is not None:
            margin = round(gate.value - self.limit.value, 9)
            holds = margin >= 0 if self.limit.kind == "min" else margin <= 0
            gate.settle(holds=holds, why_cannot_trip=self.why_cannot_trip(run))

    def why_cannot_trip(self, run: Run) -> str | None:
        if _is_out_of_reach(self.name, self.limit.value, from_below=self.limit.kind == "max"):
            return "every value meets it"
        return None


@dataclass(frozen=True)
class Drift:
    """A limit on how far a metric may move since the baseline, in the direction that is worse."""

    name: str
    before: float
    limit: float

    def pending_gate(self, run: Run) -> Gate:
        return _gate(run, self.name, kind="max-drop", limit=self.limit)

    def apply(self, run: Run, gate: Gate) -> None:
        if (now := measure(run, self.name)) is not None:
            rising_is_worse = metric_named(self.name).lower_is_better
            gate.value = now - self.before if rising_is_worse else self.before - now
            gate.before, gate.now = self.before, now
            holds = round(gate.value - self.limit, 9) <= 0
            gate.settle(holds=holds, why_cannot_trip=self.why_cannot_trip(run))

    def why_cannot_trip(self, run: Run) -> str | None:
        rising_is_worse = metric_named(self.name).lower_is_better
        worst = self.before + self.limit if rising_is_worse else self.before - self.limit
        if _is_out_of_reach(self.name, worst, from_below=rising_is_worse):
            return "no value is that much worse than the baseline's"
        return None


@dataclass(frozen=True)
class Regression:
    """A limit on the questions that a score or a stage may lose since the baseline."""

    name: str
    before: Recorded
    tolerance: Tolerance
    is_named: bool

    def pending_gate(self, run: Run) -> Gate:
        return _gate(run, self.name, kind=self.tolerance.kind)

    def apply(self, run: Run, gate: Gate) -> None:
        results = run.within(self.name)
        skipped = {each for each, outcome in self.before.outcomes.items() if outcome == "skipped"}
        if changed := [r.question_id for r in results if r.scored == (r.question_id in skipped)]:
            gate.why_not_run = f"only it or the baseline skips {some_of(changed)}. Update that"
            return
        before, now = self._outcomes_before(), run.outcomes(self.name)
        if (phase := split_name(self.name)[1]) in PHASES:
            now = stage_outcomes(stage_marks(results), phase)
        flips = Flips.between(before, now)
        if not flips.compared:
            return
        trips_at = self.tolerance.trips_at(flips.compared, len(flips.gained))
        gate.settle(holds=flips.net_loss < trips_at, why_cannot_trip=self._too_few_right(now))
        gate.value = flips.net_loss / flips.compared
        gate.lost, gate.gained = flips.lost, flips.gained
        gate.limit = self.tolerance.level
        if self.tolerance.kind == "paired":
            gate.limit, gate.p_value = (trips_at - 1) / flips.compared, flips.p_value
        if trips_at + len(flips.gained) <= sum(before.get(each) == "correct" for each in now):
            gate.detectable = trips_at / flips.compared

    def why_cannot_trip(self, run: Run) -> str | None:
        return self._too_few_right(run.outcomes(self.name))

    def _too_few_right(self, question_ids: Iterable[str]) -> str | None:
        before = self._outcomes_before()
        outcomes = [before.get(each) for each in question_ids]
        right = outcomes.count("correct")
        trips_at = self.tolerance.trips_at(right + outcomes.count("wrong"), gained=0)
        if not right:
            return "the baseline has nothing right"
        if right < trips_at:
            needed = counted(trips_at, "lost question")
            return f"that takes {needed}, and the baseline has {right} right"
        return None

    def _outcomes_before(self) -> Mapping[str, str]:
        if (phase := split_name(self.name)[1]) in PHASES:
            return stage_outcomes(self.before.stages or {}, phase)
        return self.before.outcomes

    def losable(self, run: Run) -> int:
        return sum(self.before.outcomes[r.question_id] == "correct" for r in run.within(self.name))

    def mode_skips_it(self, run: Run) -> bool:
        results = run.within(self.name)
        before = {self.before.outcomes[result.question_id] for result in results}
        return before == {"skipped"} and not self.is_named and not any(r.scored for r in results)


#: An empty memory gets these right, so they could hide its loss of all the others.
_NEED_NO_RECALL = (Ability.ABSTENTION, Ability.FORGETTING)
#: Fewer right answers than this can all go in an ordinary change.
_FEWEST_RIGHT = 4


def collapses(run: Run, before: Mapping[str, str]) -> Iterator[Gate]:
    """Yield a tripped gate for each score that has collapsed, given the baseline's outcomes."""
    scored = [result for result in run.results if result.scored]
    recalling = [result for result in scored if result.ability not in _NEED_NO_RECALL]
    if finding := _emptiness(run, recalling, before) or _fall(recalling, before, least_kept=1 / 2):
        yield _tripped(run, OVERALL, finding, before)
    for ability in Ability:
        own = [result for result in scored if result.ability is ability]
        if finding := _fall(own, before, least_kept=1 / 4):
            yield _tripped(run, ability.value, finding, before)


def _emptiness(run: Run, recalling: Sequence[Result], before: Mapping[str, str]) -> str | None:
    if run.is_control or not recalling:
        return None
    # A system that answers by itself need not return any memory.
    is_searched = run.conditions.reader != SYSTEM_READER
    if is_searched and all(result.context_tokens == 0 for result in recalling):
        return "the system returned nothing for any question"
    if any(result.outcome == "correct" for result in recalling):
        return None
    asked = {result.question_id for result in run.results}
    if any(outcome == "correct" for each, outcome in before.items() if each not in asked):
        return None
    return "no question that needs a memory is right"


def _fall(results: Sequence[Result], before: Mapping[str, str], least_kept: float) -> str | None:
    compared = [r for r in results if before.get(r.question_id) in ("correct", "wrong")]
    were_right = sum(before[result.question_id] == "correct" for result in compared)
    are_right = sum(result.outcome == "correct" for result in compared)
    if were_right >= _FEWEST_RIGHT and are_right < least_kept * were_right:
        return f"{are_right} right, where the baseline has {were_right}"
    return None


def _tripped(run: Run, name: str, finding: str, before: Mapping[str, str]) -> Gate:
    gate = _gate(run, name, kind="collapse", status="tripped", why_tripped=finding)
    _, gate.lost, gate.gained = Flips.between(before, run.outcomes(name))
    return gate
