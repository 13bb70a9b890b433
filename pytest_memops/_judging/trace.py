"""Rules that score the operations and the quotes beside an answer, where no model does."""

from collections.abc import Sequence

from pytest_memops._answers import Answer, PredictedOperation
from pytest_memops._judging.haystack import terms
from pytest_memops._lifecycle import Operation, Trace
from pytest_memops._results import OperationCounts


def count_operations(trace: Trace, answer: Answer) -> OperationCounts | None:
    if not trace.needed:
        return None
    predicted = answer.predicted_operations or []
    matched = _most_pairs(predicted, trace.needed)
    # What happened, but lies beside the question, is neither a hit nor a mistake.
    happened = [each for each in trace.operations if each.validity == "confirmed"]
    beside = _most_pairs(predicted, [*dict.fromkeys([*trace.needed, *happened])]) - matched
    return OperationCounts(
        matched=matched, predicted=len(predicted) - beside, gold=len(trace.needed)
    )


def provenance_support(trace: Trace, answer: Answer) -> float | None:
    """Return 1 if most of the reply's quotes agree with a gold one, and otherwise 0."""
    if not trace.provenance:
        return None
    agree = [any(_agree(q, gold, 2 / 3) for gold in trace.provenance) for q in answer.quotes]
    return float(sum(agree) * 2 > len(agree))


def _most_pairs(predicted: Sequence[PredictedOperation], gold: Sequence[Operation]) -> int:
    if not predicted:
        return 0
    from scipy.optimize import linear_sum_assignment

    same = [[_is_same(one, other) for other in gold] for one in predicted]
    rows, columns = linear_sum_assignment(same, maximize=True)
    return sum(same[row][column] for row, column in zip(rows, columns, strict=True))


def _is_same(predicted: PredictedOperation, gold: Operation) -> bool:
    if predicted.type != gold.type:
        return False
    if gold.new is None:  # a good reader does not repeat what was forgotten, so its name will do
        return _agree(f"{predicted.target} {predicted.old_value}", gold.target, 1 / 2) or _agree(
            predicted.old_value, gold.old or "", 1 / 2
        )
    # "Senior Lead" is half of "Staff Lead", but has nothing of what changed.
    changed = terms(gold.new) - terms(gold.old or "")
    has_the_change = not changed or bool(changed & terms(predicted.new_value))
    return has_the_change and _agree(predicted.new_value, gold.new, 2 / 3)


def _agree(one: str, other: str, share: float) -> bool:
    """That share of the shorter's terms is in the longer, and no number of it is missing there."""
    shorter, longer = sorted((terms(one), terms(other)), key=len)
    if not shorter or any(term[0].isdigit() for term in shorter - longer):
        return False
    return len(shorter & longer) >= max(share * len(shorter), min(2, len(longer) / 4))
