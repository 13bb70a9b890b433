"""MemOps's diagnostics: what is measured on a whole reply, apart from its answer's verdict."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from pytest_memops._core.model import Check, Operation, Question, Trace
from pytest_memops._core.results import Answer, OperationCounts, PredictedOperation, Step
from pytest_memops._llm.chat import Message
from pytest_memops._llm.replies import json_in
from pytest_memops._scoring.evidence import terms
from pytest_memops._scoring.judges import JudgeModel, Material, judge_messages
from pytest_memops._scoring.values import reveals
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.text import one_line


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
    """Return the size of a maximum matching, found by breadth-first augmenting paths."""
    fits = [[g for g, other in enumerate(gold) if _is_same(one, other)] for one in predicted]
    partner: dict[int, int] = {}  # of each gold operation that has one
    for start in range(len(predicted)):
        # Each entry is a prediction to place, and the pairs that change if it finds a place.
        queue: list[tuple[int, dict[int, int]]] = [(start, {})]
        seen: set[int] = set()
        for one, moves in queue:
            if free := [g for g in fits[one] if g not in partner]:
                partner |= {**moves, free[0]: one}
                break
            queue += [(partner[g], {**moves, g: one}) for g in fits[one] if g not in seen]
            seen.update(fits[one])
    return len(partner)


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


_PASSES = (
    "The reply is the response together with its predicted operations and quotes. Whether the "
    "response is right is decided elsewhere. Decide only whether the reply passes the check, which "
    "says when it fails. Does the reply pass?"
)
_IS_SUPPORTED = (
    "Do the reply's quotes support its response, by citing what the gold quotes say? The words "
    "need not be exact, but quotes that are invented or beside the point do not count."
)
_COUNT = (
    "Pair the predicted operations one to one with the needed ones. Two pair up if they have the "
    "same type and mean the same change to the same thing, in any words. A forget need not repeat "
    "the value. Each pair is a true positive, and each needed operation left over is a false "
    "negative. Each prediction left over is a false positive, unless it is one of the other "
    "operations and that one is confirmed. Reply with one JSON object that has the whole numbers "
    '"true_positives", "false_positives" and "false_negatives".'
)
_Count = Annotated[int, Field(ge=0, lt=2**31)]


class _JudgedCounts(BaseModel):
    true_positives: _Count
    false_positives: _Count
    false_negatives: _Count


@dataclass(frozen=True, kw_only=True)
class TraceScores(Step):
    """How well a reply's operations and quotes agree with the gold ones."""

    predicted_operations: list[PredictedOperation] | None
    provenance: list[str] | None
    operation_counts: OperationCounts | None
    provenance_support: float | None


async def diagnostic_faults(
    question: Question, answer: Answer, judge_model: JudgeModel | None, *, has_leaked: bool
) -> dict[Check, bool]:
    """Return, for each diagnostic, whether the whole reply fails it."""
    faults = {}
    if has_leaked or (question.forgotten and _trace_leaks(question, answer)):
        faults[Check.LEAKAGE] = True  # a value that is there to see is no matter of opinion
    for check, text in question.diagnostics:
        if judge_model and check not in faults:
            material = _for_check(question, answer, text)
            faults[check] = not await judge_model.says_yes(_PASSES, *material)
    return faults


async def score_trace(
    question: Question, trace: Trace, answer: Answer, judge_model: JudgeModel | None
) -> TraceScores:
    """Return the scores of a reply's operations and quotes: a model's, or else the rules'."""
    counts, support = count_operations(trace, answer), provenance_support(trace, answer)
    if judge_model and trace.needed and answer.predicted_operations:
        material = _for_operations(question, trace, answer)
        counts = await judge_model.ask(_COUNT, _read_counts, *material)
    if judge_model and trace.provenance and answer.quotes:
        material = _for_provenance(question, trace, answer)
        support = float(await judge_model.says_yes(_IS_SUPPORTED, *material))
    return TraceScores(
        predicted_operations=answer.predicted_operations,
        provenance=answer.provenance,
        operation_counts=counts,
        provenance_support=support,
    )


def diagnostic_messages(question: Question, answer: Answer) -> Iterator[list[Message]]:
    """Yield the most that the diagnostics could send, for an estimate of its cost."""
    for _, text in question.diagnostics:
        yield judge_messages(_PASSES, *_for_check(question, answer, text))
    if (trace := question.trace) and trace.needed:
        yield judge_messages(_COUNT, *_for_operations(question, trace, answer))
    if trace and trace.provenance:
        yield judge_messages(_IS_SUPPORTED, *_for_provenance(question, trace, answer))


def _trace_leaks(question: Question, answer: Answer) -> bool:
    fields = list(answer.quotes)
    for each in answer.predicted_operations or ():
        fields += [each.type, each.target, each.old_value, each.new_value, each.state_after]
    return any(reveals(field, value) for field in set(fields) for value in question.forgotten)


def _for_check(question: Question, answer: Answer, check: str) -> list[Material]:
    material = [("question", question.with_options), ("gold", question.gold)]
    if question.checklist and question.checklist.state:
        material.append(("what a sound memory holds", question.checklist.state))
    if question.forgotten:
        material.append(("forgotten", "\n".join(question.forgotten)))
    if question.trace:
        material.append(("gold operations, in order", _stated(question.trace.operations)))
        material.append(("gold quotes", "\n".join(question.trace.provenance)))
    return [
        *material,
        ("response", answer.text),
        ("predicted operations", _predicted(answer)),
        ("the reply's quotes", "\n".join(answer.quotes)),
        ("check", check),
    ]


def _for_operations(question: Question, trace: Trace, answer: Answer) -> list[Material]:
    needed = set(trace.needed)
    return [
        ("question", question.with_options),
        ("needed operations", _stated(trace.needed)),
        ("other operations", _stated(each for each in trace.operations if each not in needed)),
        ("predicted operations", _predicted(answer)),
    ]


def _for_provenance(question: Question, trace: Trace, answer: Answer) -> list[Material]:
    return [
        ("question", question.with_options),
        ("gold quotes", "\n".join(trace.provenance)),
        ("response", answer.text),
        ("the reply's quotes", "\n".join(answer.quotes)),
    ]


def _stated(operations: Iterable[Operation]) -> str:
    rows = (
        {
            "type": each.type,
            "target": each.target,
            "old_value": each.old,
            "new_value": each.new,
            "validity": each.validity,
        }
        for each in operations
    )
    return "\n".join(json.dumps(row, ensure_ascii=False) for row in rows)


def _predicted(answer: Answer) -> str:
    operations = answer.predicted_operations or ()
    return "\n".join(each.model_dump_json(exclude_defaults=True) for each in operations)


def _read_counts(reply: str) -> OperationCounts:
    try:
        counts = _JudgedCounts.model_validate(json_in(reply))
    except ValidationError:
        raise QuestionError(
            "the judge's reply is not JSON with true_positives, false_positives and "
            f"false_negatives: {one_line(reply, 200)}"
        ) from None
    return OperationCounts(
        matched=counts.true_positives,
        predicted=counts.true_positives + counts.false_positives,
        gold=counts.true_positives + counts.false_negatives,
    )
