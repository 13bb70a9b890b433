"""The metrics of updating, forgetting and not making things up."""

from collections.abc import Callable, Sequence

from pytest_memops._gating.tally import mean_of
from pytest_memops._lifecycle import Check
from pytest_memops._results import Result

#: Takes the scored results. None means that it does not apply to them.
Metric = Callable[[Sequence[Result]], float | None]

_RATES = {
    Check.LEAKAGE: "leakage_rate",
    Check.STALE_VALUE: "stale_value_rate",
    Check.OVER_FORGET: "over_forgetting_rate",
    Check.HALLUCINATION: "hallucination_rate",
}


def _failing(check: Check) -> Metric:
    return lambda scored: mean_of([result.faults.get(check) for result in scored])


def _passing(check: Check) -> Metric:
    return lambda scored: mean_of([not r.faults[check] for r in scored if check in r.faults])


def _omitting(scored: Sequence[Result]) -> float | None:
    checked = [result for result in scored if Check.HALLUCINATION in result.faults]
    return mean_of([r.outcome == "wrong" and not r.faults[Check.HALLUCINATION] for r in checked])


def _operation_f1(scored: Sequence[Result]) -> float | None:
    counts = [result.operation_counts for result in scored if result.operation_counts]
    both = sum(each.predicted + each.gold for each in counts)
    is_given = any(result.predicted_operations is not None for result in scored)
    return 2 * sum(each.matched for each in counts) / both if both and is_given else None


def _provenance_support(scored: Sequence[Result]) -> float | None:
    is_given = any(result.provenance is not None for result in scored)
    return mean_of([result.provenance_support for result in scored]) if is_given else None


def _ratio(above: str, below: str) -> Metric:
    def ratio(scored: Sequence[Result]) -> float | None:
        whole = sum(result.audit.get(below, 0) for result in scored)
        return sum(result.audit.get(above, 0) for result in scored) / whole if whole else None

    return ratio


def _extraction_f1(scored: Sequence[Result]) -> float | None:
    recall = OF_AUDIT["memory_recall"](scored)
    precision = OF_AUDIT["target_precision"](scored) or 0
    return recall and 2 * precision * recall / (precision + recall)


OF_QUESTIONS: dict[str, Metric] = {
    "operation_f1": _operation_f1,
    "provenance_support": _provenance_support,
    **{name: _failing(check) for check, name in _RATES.items()},
    "omission_rate": _omitting,
    **{check.value: _passing(check) for check in Check if check not in _RATES},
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
