"""Every named figure of a run, other than its scores. Each can be gated."""

import re
from collections.abc import Callable, Sequence
from typing import get_args

from pytest_memops._core.model import Ability, Check
from pytest_memops._core.results import (
    PHASES,
    Call,
    Diagnosis,
    OperationCounts,
    Phase,
    RelayStage,
    Result,
    StoreSize,
)
from pytest_memops._metrics.tally import grouped, mean_of
from pytest_memops._scoring import ranking

#: Takes the scored results. None means that it does not apply to them.
Metric = Callable[[Sequence[Result]], float | None]
#: Takes the same, and gives a value for each question that a metric counts.
_Values = Callable[[Sequence[Result]], Sequence[float]]

_RATES = {
    Check.LEAKAGE: "leakage_rate",
    Check.STALE_VALUE: "stale_value_rate",
    Check.OVER_FORGET: "over_forgetting_rate",
    Check.HALLUCINATION: "hallucination_rate",
}


def _failing(check: Check) -> _Values:
    return lambda scored: [result.faults[check] for result in scored if check in result.faults]


def _passing(check: Check) -> _Values:
    return lambda scored: [not failed for failed in _failing(check)(scored)]


def _omitting(scored: Sequence[Result]) -> list[float]:
    checked = [result for result in scored if Check.HALLUCINATION in result.faults]
    return [r.outcome == "wrong" and not r.faults[Check.HALLUCINATION] for r in checked]


def _supported(scored: Sequence[Result]) -> list[float]:
    given = (r.provenance is not None or r.provenance_support for r in scored)
    if not any(given):
        return []
    return [r.provenance_support for r in scored if r.provenance_support is not None]


def _gaps(scored: Sequence[Result]) -> list[float]:
    """For each pair of twins, 1 if only the short one is right, and -1 if only the long one is."""
    is_right = {result.question_id: result.outcome == "correct" for result in scored}
    return [is_right[r.twin] - is_right[r.question_id] for r in scored if r.twin in is_right]


def _operation_counts(scored: Sequence[Result]) -> list[OperationCounts]:
    if all(result.predicted_operations is None for result in scored):
        return []
    return [result.operation_counts for result in scored if result.operation_counts]


def _operation_f1(scored: Sequence[Result]) -> float | None:
    counts = _operation_counts(scored)
    both = sum(each.predicted + each.gold for each in counts)
    return 2 * sum(each.matched for each in counts) / both if both else None


def _mean(values: _Values) -> Metric:
    return lambda scored: mean_of(values(scored))


def _ratio(above: str, below: str) -> Metric:
    def ratio(scored: Sequence[Result]) -> float | None:
        whole = sum(result.audit.get(below, 0) for result in scored)
        return sum(result.audit.get(above, 0) for result in scored) / whole if whole else None

    return ratio


def _extraction_f1(scored: Sequence[Result]) -> float | None:
    recall = OF_AUDIT["memory_recall"](scored)
    precision = OF_AUDIT["target_precision"](scored) or 0
    return recall and 2 * precision * recall / (precision + recall)


_MEANS: dict[str, _Values] = {
    "provenance_support": _supported,
    **{name: _failing(check) for check, name in _RATES.items()},
    "omission_rate": _omitting,
    **{check.value: _passing(check) for check in Check if check not in _RATES},
    "longitudinal_gap": _gaps,
}
OF_QUESTIONS: dict[str, Metric] = {
    "operation_f1": _operation_f1,
    **{name: _mean(values) for name, values in _MEANS.items()},
}
OF_AUDIT: dict[str, Metric] = {
    "memory_recall": _ratio("facts_kept", "facts"),
    "weighted_memory_recall": _ratio("weight_kept", "weight"),
    "false_memory_resistance": _ratio("decoys_resisted", "decoys"),
    "memory_accuracy": _ratio("memories_supported", "memories"),
    "target_precision": _ratio("targets_supported", "targets"),
    "extraction_f1": _extraction_f1,
    "update_accuracy": _ratio("updates_correct", "updates"),
    "update_hallucination_rate": _ratio("updates_hallucination", "updates"),
    "update_omission_rate": _ratio("updates_omission", "updates"),
}
LIFECYCLE_METRICS = OF_QUESTIONS | OF_AUDIT


def questions_counted(scored: Sequence[Result]) -> dict[str, int]:
    """Return how many questions, or pairs of them, each metric of questions rests on."""
    counts = {name: len(values(scored)) for name, values in _MEANS.items()}
    counts["operation_f1"] = len(_operation_counts(scored))
    return {name: counts[name] for name in OF_QUESTIONS if counts[name]}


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
