"""The metrics of updating, forgetting and not making things up."""

from collections.abc import Callable, Sequence

from pytest_memops._gating.tally import mean_of
from pytest_memops._lifecycle import Check
from pytest_memops._results import OperationCounts, Result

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
