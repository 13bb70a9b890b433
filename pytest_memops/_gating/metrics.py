"""Every named figure of a run, other than its scores. Each can be gated."""

import re
from collections.abc import Callable, Sequence
from typing import get_args

from pytest_memops._gating.lifecycle import LIFECYCLE_METRICS, OF_AUDIT, Metric
from pytest_memops._gating.tally import grouped, mean_of
from pytest_memops._judging import ranking
from pytest_memops._model import Ability
from pytest_memops._results import PHASES, Call, Diagnosis, Phase, RelayStage, Result, StoreSize


def _accuracy(scored: Sequence[Result]) -> float | None:
    return mean_of([result.outcome == "correct" for result in scored])


def _task_averaged(scored: Sequence[Result]) -> float | None:
    return mean_of([*map(_accuracy, grouped(scored, lambda result: result.category).values())])


def _without_abstention(scored: Sequence[Result]) -> float | None:
    answered = [result for result in scored if result.answer is not None]
    return _accuracy([result for result in answered if result.ability is not Ability.ABSTENTION])


def _unsure(scored: Sequence[Result]) -> float | None:
    answered = [result for result in scored if result.answer is not None]
    return sum(result.unsure for result in answered) if answered else None


def _lucky(scored: Sequence[Result]) -> float | None:
    from_context = [r for r in scored if r.answer is not None and r.context_tokens is not None]
    return sum(result.is_lucky for result in from_context) if from_context else None


def _diagnosed(of: Callable[[Diagnosis], bool | None]) -> Metric:
    return lambda scored: mean_of([of(result.diagnosis) for result in scored if result.diagnosis])


def _stage(phase: Phase) -> Metric:
    return _diagnosed(lambda diagnosis: diagnosis.passed.get(phase))


def _application(scored: Sequence[Result]) -> float | None:
    """Where no evidence is marked, only abstention can reach it, and would stand for all."""
    answerable = [r for r in scored if r.ability not in (Ability.ABSTENTION, Ability.FORGETTING)]
    is_blind = answerable and not any(r.matches for r in answerable)
    return None if is_blind else _stage("application")(scored)


def _store(of: Callable[[StoreSize], tuple[int, int]]) -> Metric:
    """The ratio of two sums over all histories."""

    def ratio(scored: Sequence[Result]) -> float | None:
        pairs = [of(r.diagnosis.store) for r in scored if r.diagnosis and r.diagnosis.store]
        whole = sum(below for _, below in pairs)
        return sum(above for above, _ in pairs) / whole if whole else None

    return ratio


def _undisputed(scored: Sequence[Result]) -> float | None:
    kept = [result for result in scored if not result.disputed]
    return _accuracy(kept) if len(kept) < len(scored) else None


_OF_STORE: dict[str, Metric] = {
    "store_ratio": _store(lambda size: (size.stored_tokens, size.given_tokens)),
    "store_growth": _store(lambda size: (size.stored_since_halfway, size.given_since_halfway)),
    "duplicates": _store(lambda size: (size.duplicates, size.memories)),
    "stored_tokens": _store(lambda size: (size.stored_tokens, 1)),
    "history_tokens": _store(lambda size: (size.given_tokens, 1)),
}
_OF_DIAGNOSIS: dict[str, Metric] = {
    **{phase: _stage(phase) for phase in PHASES[:-1]},
    "application": _application,
    "stale_held": _diagnosed(lambda diagnosis: diagnosis.stale_held),
    "forgotten_held": _diagnosed(lambda diagnosis: diagnosis.forgotten_held),
    **_OF_STORE,
}
_METRICS: dict[str, Metric] = {
    "context_tokens": lambda scored: mean_of([result.context_tokens for result in scored]),
    "task_averaged": _task_averaged,
    "without_abstention": _without_abstention,
    "needs_memory": lambda scored: _accuracy([result for result in scored if result.needs_memory]),
    "undisputed": _undisputed,
    "f1": lambda scored: mean_of([result.f1 for result in scored]),
    "unsure": _unsure,
    "lucky": _lucky,
    **LIFECYCLE_METRICS,
    **_OF_DIAGNOSIS,
}
_OF_WRITING = ("write_seconds", "write_tokens")

METRIC_NAMES = [*_METRICS, *_OF_WRITING, *ranking.NAMES]
DIAGNOSIS_METRICS = [*_OF_DIAGNOSIS, *_OF_WRITING]
NEED_DIAGNOSIS = {*DIAGNOSIS_METRICS, *OF_AUDIT}
#: These are measured on histories, so no group of questions has its own.
OF_HISTORIES = {*_OF_STORE, *_OF_WRITING, *OF_AUDIT}
COUNTS = {"context_tokens", "unsure", "lucky", "stored_tokens", "history_tokens", "write_tokens"}
#: The rest are shares, from 0 to 1.
UNBOUNDED = {*COUNTS, "store_ratio", "store_growth", "write_seconds"}
FAULT_RATES = {name for name in LIFECYCLE_METRICS if name.endswith("_rate")}
LOWER_IS_BETTER = {
    *UNBOUNDED,
    *FAULT_RATES,
    "duplicates",
    "stale_held",
    "forgotten_held",
    "longitudinal_gap",
}


def is_metric(name: str) -> bool:
    return name in METRIC_NAMES or bool(re.fullmatch(r"retention@\d+", name))


def metrics_of(results: Sequence[Result], calls: Sequence[Call]) -> dict[str, float]:
    if any(result.outcome == "error" for result in results):
        return {}
    scored = [result for result in results if result.scored]
    metrics = {name: of(scored) for name, of in _METRICS.items()}
    if any(result.diagnosis for result in scored):
        metrics |= _writing(calls, len({result.history for result in scored}))
    for delay in sorted({delay for result in scored for delay in result.retention}):
        metrics[f"retention@{delay}"] = mean_of([result.retention.get(delay) for result in scored])
    for level in ranking.LEVELS:
        metrics |= ranking.ranking_metrics(level, [r.ranking[level] for r in scored if r.ranking])
    return {name: value for name, value in metrics.items() if value is not None}


def _writing(calls: Sequence[Call], histories: int) -> dict[str, float]:
    costs = {"write_seconds": sum(call.seconds for call in calls if call.stage == "add")}
    # A system that never calls the relay may still spend tokens, out of our sight.
    if relayed := [call for call in calls if call.stage in get_args(RelayStage)]:
        writes = [call for call in relayed if call.stage.endswith("in add")]
        costs["write_tokens"] = sum(call.input_tokens + call.output_tokens for call in writes)
    return {name: total / histories for name, total in costs.items()}
