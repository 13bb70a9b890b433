"""The kinds of gate, and the record that each leaves in the report."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel

from pytest_memops._core.model import Ability
from pytest_memops._core.results import PHASES, Result
from pytest_memops._core.run import OVERALL, Run, split_name
from pytest_memops._core.settings import SYSTEM_READER
from pytest_memops._gates.baseline import stage_marks
from pytest_memops._gates.metric_pairing import MetricPairing
from pytest_memops._gates.noise import Pair, PairedTest, is_widespread, total_drop
from pytest_memops._gates.pairing import Pairing
from pytest_memops._gates.policy import Limit
from pytest_memops._metrics.statistics import chance_of_losing, fewest_significant_losses
from pytest_memops._metrics.table import measure, metric_named
from pytest_memops._util.text import counted, some_of

#: The name of the gate on leaks between users.
ISOLATION = "isolation"
_LEAKS_SHOWN = 3
#: An empty memory gets these right, so they could hide its loss of all the others.
_NEED_NO_RECALL = (Ability.ABSTENTION, Ability.FORGETTING)
#: Fewer right answers than this can all go in an ordinary change.
_FEWEST_RIGHT = 4
_TRY_REPEATS = "--memory-repeats=3 shows whether that is noise"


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


class Gate(BaseModel):
    """The outcome of one check, as the report holds it."""

    system: str
    suite: str
    name: str
    kind: Literal["min", "max", "max-drop", "net-loss", "paired", "collapse", "leak", "stale"]
    #: For a regression gate these are drops: the largest that holds, and the one seen.
    limit: float | None = None
    value: float | None = None
    status: Literal["held", "tripped", "not-run"] = "not-run"
    why_not_run: str | None = None
    #: For a collapse, a leak or a stale value, where no limit is what tripped.
    why_tripped: str | None = None
    #: Not running was no one's choice, so the run cannot be trusted.
    invalidates: bool = False
    lost: list[str] = []
    gained: list[str] = []
    #: Those of the lost that count as noise, since the matcher or the judge was not certain.
    uncertain: list[str] = []
    #: What would help to tell a loss from noise, or what the gate could not compare.
    remark: str | None = None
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
    pairing: MetricPairing
    limit: float

    def pending_gate(self, run: Run) -> Gate:
        return _gate(run, self.name, kind="max-drop", limit=self.limit)

    def apply(self, run: Run, gate: Gate) -> None:
        lacking = self.pairing.lacking
        which = f"{counted(len(lacking), 'question')} ({some_of(lacking)})"
        applies = map(self.pairing.metric.applies_to, run.within(self.name))
        if lacking and len(lacking) > sum(applies) / 2:
            gate.why_not_run = f"the baseline lacks it for {which}. Update that with a whole run"
            return
        before, now = self.pairing.values
        if before is not None and now is not None:
            rising_is_worse = self.pairing.metric.lower_is_better
            gate.value = now - before if rising_is_worse else before - now
            gate.before, gate.now = before, now
            holds = round(gate.value - self.limit, 9) <= 0
            gate.why_not_run = self.pairing.why_incomparable()
            if not gate.why_not_run:
                gate.settle(holds=holds, why_cannot_trip=self.why_cannot_trip(run))
            if lacking:
                gate.remark = f"it is not gated in {which} until the baseline is updated"

    def why_cannot_trip(self, run: Run) -> str | None:
        before, _ = self.pairing.values
        if before is None:
            return None
        rising_is_worse = self.pairing.metric.lower_is_better
        worst = before + self.limit if rising_is_worse else before - self.limit
        if _is_out_of_reach(self.name, worst, from_below=rising_is_worse):
            return "no value is that much worse than the baseline's"
        return None


@dataclass(frozen=True)
class Regression(ABC):
    """A limit on the questions that a score or a stage may lose since the baseline."""

    name: str
    pairing: Pairing

    @abstractmethod
    def pending_gate(self, run: Run) -> Gate: ...

    @abstractmethod
    def fewest_losses(self, compared: int) -> int:
        """Return the least number of lost questions that can trip it."""

    @abstractmethod
    def _holds(self, run: Run, pairs: Sequence[Pair], gate: Gate) -> tuple[bool, float]:
        """Return whether it holds, and the least drop that trips it. Set the gate's limit."""

    def apply(self, run: Run, gate: Gate) -> None:
        results = run.within(self.name)
        entries = ((result, self.pairing.entry_of(result)) for result in results)
        if odd := [r.question_id for r, e in entries if e and r.scored == (e.outcome == "skipped")]:
            gate.why_not_run = f"only it or the baseline skips {some_of(odd)}. Update that"
            return
        if not (pairs := self._pairs(run)):
            return
        holds, trips_at = self._holds(run, pairs, gate)
        right = [pair.score_before > 0 for pair in pairs]
        gate.settle(holds=holds, why_cannot_trip=self._too_few_right(right))
        gate.value = total_drop(pairs) / len(pairs)
        self.name_flips(run, gate)
        if trips_at + len(gate.gained) <= sum(right):
            gate.detectable = trips_at / len(pairs)

    def name_flips(self, run: Run, gate: Gate) -> None:
        _name_flips(gate, self._pairs(run))

    def why_cannot_trip(self, run: Run) -> str | None:
        return self._too_few_right(self.right_before(run))

    def has_only_new_questions(self, run: Run) -> bool:
        entries = [(result, self.pairing.entry_of(result)) for result in run.within(self.name)]
        skipped_both_times = (e.outcome == r.outcome == "skipped" for r, e in entries if e)
        return any(entry is None for _, entry in entries) and all(skipped_both_times)

    def mode_skips_it(self, run: Run) -> bool:
        results = run.within(self.name)
        before = {entry and entry.outcome for entry in map(self.pairing.entry_of, results)}
        return before == {"skipped"} and not any(result.scored for result in results)

    def right_before(self, run: Run) -> list[bool]:
        """Return, for each of its questions that the baseline scored, whether it was right."""
        entries = filter(None, map(self.pairing.entry_of, run.within(self.name)))
        if phase := self._phase:
            return [f"+{phase}" in e.stages for e in entries if e.stages and phase in e.stages]
        return [any(entry.was_right) for entry in entries if entry.outcome != "skipped"]

    @property
    def _phase(self) -> str | None:
        figure = split_name(self.name)[1]
        return figure if figure in PHASES else None

    def _pairs(self, run: Run) -> list[Pair]:
        results = run.within(self.name)
        if (phase := self._phase) is None:
            return self.pairing.pairs(results)
        pairs = []
        for result in sorted(results, key=lambda result: result.question_id):
            entry = self.pairing.entry_of(result)
            before, now = (entry and entry.stages) or "", stage_marks(result) or ""
            if phase in before and phase in now:
                passed = (f"+{phase}" in before,), (f"+{phase}" in now,)
                pairs.append(Pair(result.question_id, result.history, *passed))
        return pairs

    def _too_few_right(self, right: Sequence[bool]) -> str | None:
        if not any(right):
            return "the baseline has nothing right"
        if sum(right) < (fewest := self.fewest_losses(len(right))):
            needed = counted(fewest, "lost question")
            return f"that takes {needed}, and the baseline has {sum(right)} right"
        return None


@dataclass(frozen=True)
class MaxDrop(Regression):
    """A plain threshold on the drop of a score or a stage."""

    limit: float

    def pending_gate(self, run: Run) -> Gate:
        return _gate(run, self.name, kind="max-drop")

    def fewest_losses(self, compared: int) -> int:
        # Rounded first, since 0.29 * 100 is a little under 29.
        return math.floor(round(self.limit * compared, 6)) + 1

    def _holds(self, run: Run, pairs: Sequence[Pair], gate: Gate) -> tuple[bool, float]:
        gate.limit = self.limit
        holds = total_drop(pairs) <= round(self.limit * len(pairs), 6)
        parts = max(len(pair.before) * len(pair.now) for pair in pairs)  # of a question, by repeats
        return holds, self.fewest_losses(len(pairs) * parts) / parts


@dataclass(frozen=True)
class BeyondNoise(Regression):
    """The gate of a score that has no max-drop. It trips on what noise cannot account for."""

    #: Its share of the run's false alarms.
    alpha: float

    @cached_property
    def is_unmeasured(self) -> bool:
        """Whether results may vary, and no repeat has shown if they do."""
        pairing = self.pairing
        if not pairing.noise.may_vary or (pairing.run.repeats or 1) > 1:
            return False
        return any(e.outcome != "skipped" and not e.attempts for e in pairing.entries.values())

    def pending_gate(self, run: Run) -> Gate:
        return _gate(run, self.name, kind="paired" if self._is_noisy else "net-loss")

    def fewest_losses(self, compared: int) -> int:
        return fewest_significant_losses(0, self.alpha) if self.is_unmeasured else 1

    @property
    def _is_noisy(self) -> bool:
        pairing = self.pairing
        return self.is_unmeasured or pairing.noise.unsteady > 0 or pairing.run.varies_by_process

    def _holds(self, run: Run, pairs: Sequence[Pair], gate: Gate) -> tuple[bool, float]:
        certain = [pair for pair in pairs if self.pairing.noise.rules_out(pair)]
        fall = _fall(run, self.name, self.pairing)
        if run.may_vary and total_drop(certain) > 0 and _has_unrepeated_loss(certain):
            gate.remark = _TRY_REPEATS
        if not self._is_noisy:
            gate.limit = 0
            gate.uncertain = [p.question_id for p in pairs if p.is_lost and p.is_uncertain]
            if gate.uncertain:
                gate.why_tripped = fall
            return total_drop(certain) <= 0 and not gate.why_tripped, 1

        test = PairedTest.of(pairs, self.alpha)
        gate.p_value = test.p_value
        gate.limit = min(test.most_by_chance / len(pairs), 1)
        if test.p_value <= self.alpha:
            return False, test.trips_at
        lost, gained = sum(p.is_lost for p in pairs), sum(p.is_gained for p in pairs)
        is_lopsided = chance_of_losing(lost, gained) <= self.alpha
        if total_drop(certain) > 0:
            always = some_of([pair.question_id for pair in certain if pair.is_lost])
            gate.why_tripped = f"right every time in the baseline, and never now: {always}"
        elif fall and is_lopsided and is_widespread(pairs):  # too few histories for the test
            gate.why_tripped = fall
        elif run.varies_by_process:
            gate.remark = "results differ between processes, as without PYTHONHASHSEED=0"
        elif lost > gained and _has_unrepeated_loss(pairs):
            gate.remark = _TRY_REPEATS
        return not gate.why_tripped, test.trips_at


def _has_unrepeated_loss(pairs: Sequence[Pair]) -> bool:
    return any(pair.is_lost and len(pair.now) == 1 for pair in pairs)


def _name_flips(gate: Gate, pairs: Sequence[Pair]) -> None:
    gate.lost = [pair.question_id for pair in pairs if pair.is_lost]
    gate.gained = [pair.question_id for pair in pairs if pair.is_gained]


def leak(run: Run) -> Gate | None:
    """Return a tripped gate if the system gave one user what another had said."""
    if not (leaky := sorted((r for r in run.results if r.foreign), key=lambda r: r.question_id)):
        return None
    recalls = list(dict.fromkeys(text for result in leaky for text in result.foreign))
    quoted = "; ".join(recalls[:_LEAKS_SHOWN])
    which = f"{counted(len(leaky), 'question')} ({some_of([r.question_id for r in leaky], 3)})"
    finding = f"{which} got memories of another user: {quoted}"
    return _gate(run, ISOLATION, kind="leak", status="tripped", why_tripped=finding)


def stale_values(updates: Regression) -> Gate | None:
    """Return a tripped gate if more replaced values are back than the updates' gate may lose."""
    pairing = updates.pairing
    questions = pairing.stale_again()
    if len(questions) < updates.fewest_losses(len(updates.right_before(pairing.run))):
        return None
    gate = _gate(pairing.run, Ability.UPDATE.value, kind="stale", status="tripped", lost=questions)
    gate.why_tripped = "values that were replaced in the baseline come back as if they still held"
    return gate


def collapses(run: Run, pairing: Pairing) -> Iterator[Gate]:
    """Yield a tripped gate for each score that has collapsed."""
    for name in (OVERALL, *(ability.value for ability in Ability)):
        emptiness = _emptiness(run, pairing) if name == OVERALL else None
        if finding := emptiness or _fall(run, name, pairing):
            gate = _gate(run, name, kind="collapse", status="tripped", why_tripped=finding)
            _name_flips(gate, pairing.pairs(run.within(name)))
            yield gate


def _recalling(run: Run) -> list[Result]:
    return [r for r in run.results if r.scored and r.ability not in _NEED_NO_RECALL]


def _emptiness(run: Run, pairing: Pairing) -> str | None:
    if run.is_control or not (recalling := _recalling(run)):
        return None
    # A system that answers by itself need not return any memory.
    is_searched = run.conditions.reader != SYSTEM_READER
    if is_searched and all(r.context_tokens == 0 and not r.answered_itself for r in recalling):
        return "the system returned nothing for any question"
    if any(result.outcome == "correct" for result in recalling):
        return None
    asked = {result.question_id for result in run.results}
    if any(e.outcome == "correct" for each, e in pairing.entries.items() if each not in asked):
        return None
    return "no question that needs a memory is right"


def _fall(run: Run, name: str, pairing: Pairing) -> str | None:
    """Return the counts if under half of all right answers are left, or an ability's quarter."""
    results, least_kept = run.within(name), 1 / 4
    if name == OVERALL:
        results, least_kept = _recalling(run), 1 / 2
    pairs = pairing.pairs(results)
    were_right = sum(pair.score_before for pair in pairs)
    are_right = were_right - total_drop(pairs)
    if were_right >= _FEWEST_RIGHT and are_right < least_kept * were_right:
        return f"{round(are_right)} right, where the baseline has {round(were_right)}"
    return None
