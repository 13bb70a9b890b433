"""Tallies and metrics. An errored question is counted, and never scored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Self

from pydantic import BaseModel

from pytest_memops._gating.statistics import interval
from pytest_memops._judging import ranking
from pytest_memops._model import Ability
from pytest_memops._results import Result


class Tally(BaseModel):
    correct: int
    scored: int
    skipped: int
    errors: int
    accuracy: float | None
    interval: tuple[float, float] | None
    context_tokens: float | None = None

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        outcomes = Counter(result.outcome for result in results)
        scored = [result for result in results if result.scored]
        # The questions that happened to come before a stop are no sample of the rest.
        has_score = bool(scored) and not any(result.missing for result in results)
        histories = sorted(
            (sum(result.outcome == "correct" for result in group), len(group))
            for group in grouped(scored, lambda result: result.history).values()
        )
        return cls(
            correct=outcomes["correct"],
            scored=len(scored),
            skipped=outcomes["skipped"],
            errors=outcomes["error"],
            accuracy=outcomes["correct"] / len(scored) if has_score else None,
            interval=interval(histories) if has_score else None,
            context_tokens=_mean([result.context_tokens for result in scored]),
        )


def grouped(results: Sequence[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return dict(sorted(groups.items()))


def _mean(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def _accuracy(scored: Sequence[Result]) -> float | None:
    return _mean([result.outcome == "correct" for result in scored])


def _task_averaged(scored: Sequence[Result]) -> float | None:
    return _mean([*map(_accuracy, grouped(scored, lambda result: result.category).values())])


def _without_abstention(scored: Sequence[Result]) -> float | None:
    answered = [result for result in scored if result.answer is not None]
    return _accuracy([result for result in answered if result.ability is not Ability.ABSTENTION])


def _unsure(scored: Sequence[Result]) -> float | None:
    answered = [result for result in scored if result.answer is not None]
    return sum(result.unsure for result in answered) if answered else None


_METRICS: dict[str, Callable[[Sequence[Result]], float | None]] = {
    "context_tokens": lambda scored: _mean([result.context_tokens for result in scored]),
    "task_averaged": _task_averaged,
    "without_abstention": _without_abstention,
    "f1": lambda scored: _mean([result.f1 for result in scored]),
    "unsure": _unsure,
}
METRIC_NAMES = [*_METRICS, *ranking.NAMES]
#: The rest are shares, from 0 to 1.
COUNTING_METRICS = {"context_tokens", "unsure"}


def metrics_of(results: Sequence[Result]) -> dict[str, float]:
    if any(result.outcome == "error" for result in results):
        return {}
    scored = [result for result in results if result.scored]
    metrics = {name: value for name, of in _METRICS.items() if (value := of(scored)) is not None}
    for level in ranking.LEVELS:
        ranks = [result.ranking[level] for result in scored if result.ranking]
        metrics |= ranking.ranking_metrics(level, ranks)
    return metrics
