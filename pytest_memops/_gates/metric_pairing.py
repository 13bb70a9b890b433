"""Gives a metric in a baseline and in a run, over the questions that both have."""

from functools import cached_property

from pytest_memops._core.results import Result
from pytest_memops._gates.old_rules import is_redefined
from pytest_memops._gates.pairing import Pairing
from pytest_memops._metrics.table import measure, metric_named
from pytest_memops._metrics.tally import mean_of


class MetricPairing:
    """One metric of a run, beside what the baseline holds of it."""

    def __init__(self, pairing: Pairing, name: str) -> None:
        self._pairing, self._run, self._name = pairing, pairing.run, name
        self.metric = metric_named(name)
        #: Set where the baseline has one figure for the run, and none on each question's line.
        self._figure = pairing.recorded.metrics.get(name)

    @cached_property
    def values(self) -> tuple[float | None, float | None]:
        """The metric before, and now."""
        results = self._run.results
        if self._figure is not None:
            new = set(self._pairing.new)
            return self._figure, self._measure([r for r in results if r.question_id not in new])
        lacking = set(self.lacking)
        now = [r for r in results if self._pairing.entry_of(r) and r.question_id not in lacking]
        return self._mean_of_attempts([*map(self._as_recorded, now)]), self._mean_of_attempts(now)

    @cached_property
    def lacking(self) -> list[str]:
        """The questions that have the metric, though their lines in the baseline do not.

        Such a line was left by an update of a sample, or written on a branch that gated no metric.
        """
        if not self.metric.reads or self._figure is not None:
            return []
        return sorted(
            result.question_id
            for result in self._run.within(self._name)
            if self._pairing.entry_of(result)
            if not self.metric.applies_to(self._as_recorded(result))
            if self.metric.applies_to(result)
        )

    def why_incomparable(self) -> str | None:
        """Return why the baseline's one figure may differ though the system is the same."""
        if self._figure is None:
            return None
        if self._pairing.is_sample:
            return "the baseline's figure is not of this sample"
        if self._pairing.has_older_rules and self._may_differ_by_rules():
            return "the baseline's figure is by older rules. Update it"
        return None

    def _may_differ_by_rules(self) -> bool:
        pairing = self._pairing
        held = (r for r in self._run.within(self._name) if r.question_id in pairing.entries)
        is_rescored = self.metric.reads in ((), ("faults",)) and not all(
            map(pairing.entry_of, held)
        )
        return is_rescored or is_redefined(self.metric, self._run.conditions)

    def _as_recorded(self, result: Result) -> Result:
        entry = self._pairing.entries[result.question_id]
        outcome = entry.outcome if entry.outcome == "skipped" else _outcome(entry.was_right[0])
        held = {"outcome": outcome, "attempts": entry.was_right, **dict(entry.measures)}
        return result.model_copy(update=held)

    def _mean_of_attempts(self, results: list[Result]) -> float | None:
        """Return the metric. Repeats keep only outcomes, so they count only where that is all."""
        if self.metric.reads:
            return self._measure(results)
        times = range(max([1, *(len(result.attempts) for result in results)]))
        return mean_of([self._measure([_at(n, result) for result in results]) for n in times])

    def _measure(self, results: list[Result]) -> float | None:
        return measure(self._run.model_copy(update={"results": results}), self._name)


def moved_metrics(pairing: Pairing) -> dict[str, tuple[float, float]]:
    """Return the gated metrics that an update changes, each with its value before and now."""
    if pairing.kept_as_recorded:
        return {}
    moved, whole = {}, [] if pairing.is_sample else pairing.recorded.metrics
    for name in sorted([*whole, *pairing.recorded.metrics_by_question]):
        before, now = MetricPairing(pairing, name).values
        is_whole = pairing.run.coverage(name) == "whole"
        if is_whole and before is not None and now is not None and round(before - now, 9):
            moved[name] = before, now
    return moved


def _outcome(is_right: bool) -> str:
    return "correct" if is_right else "wrong"


def _at(attempt: int, result: Result) -> Result:
    """Return a result with the outcome of one attempt. Too few attempts are gone through again."""
    if not (result.scored and result.attempts):
        return result
    is_right = result.attempts[attempt % len(result.attempts)]
    return result.model_copy(update={"outcome": _outcome(is_right)})
