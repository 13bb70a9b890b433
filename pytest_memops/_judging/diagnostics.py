"""MemOps's diagnostics: what is measured on a whole reply, apart from its answer's verdict."""

import json
from collections.abc import Callable, Iterable, Iterator
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from pytest_memops._answers import Answer
from pytest_memops._errors import QuestionError
from pytest_memops._judging.inquiry import Inquiry, Material, inquiry_messages
from pytest_memops._judging.trace import count_operations, provenance_support
from pytest_memops._lifecycle import Check, Operation, Trace
from pytest_memops._llm.chat import Message
from pytest_memops._llm.replies import json_in
from pytest_memops._model import Question
from pytest_memops._results import OperationCounts, Result
from pytest_memops._text import one_line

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


async def grade_diagnostics(
    question: Question,
    answer: Answer,
    result: Result,
    inquiry: Inquiry | None,
    for_judge: Callable[[str], str],
) -> None:
    """Add a reply's diagnostics to its result. With no model to ask, rules do what they can.

    Each text passes through `for_judge` before the model sees it.
    """

    def shown(material: list[Material]) -> list[Material]:
        return [(kind, for_judge(text)) for kind, text in material]

    if question.forgotten and _trace_leaks(question, answer):
        result.faults[Check.LEAKAGE] = True
    if inquiry:
        for check, text in question.diagnostics:
            if check is Check.LEAKAGE and result.faults.get(check):
                continue  # a value that is there to see is no matter of opinion
            passes = await inquiry.says_yes(_PASSES, *shown(_for_check(question, answer, text)))
            result.faults[check] = not passes
    if (trace := question.trace) is None:
        return
    result.predicted_operations, result.provenance = answer.predicted_operations, answer.provenance
    if inquiry and trace.needed and answer.predicted_operations:
        material = shown(_for_operations(question, trace, answer))
        result.operation_counts = await inquiry.ask(_COUNT, _read_counts, *material)
    else:
        result.operation_counts = count_operations(trace, answer)
    if inquiry and trace.provenance and answer.quotes:
        material = shown(_for_provenance(question, trace, answer))
        result.provenance_support = float(await inquiry.says_yes(_IS_SUPPORTED, *material))
    else:
        result.provenance_support = provenance_support(trace, answer)


def diagnostic_messages(question: Question, answer: Answer) -> Iterator[list[Message]]:
    """Yield the most that `grade_diagnostics` could send, for an estimate of its cost."""
    for _, text in question.diagnostics:
        yield inquiry_messages(_PASSES, *_for_check(question, answer, text))
    if (trace := question.trace) and trace.needed:
        yield inquiry_messages(_COUNT, *_for_operations(question, trace, answer))
    if trace and trace.provenance:
        yield inquiry_messages(_IS_SUPPORTED, *_for_provenance(question, trace, answer))


def _trace_leaks(question: Question, answer: Answer) -> bool:
    from pytest_memops._judging.rules.rubrics import reveals

    fields = list(answer.quotes)
    for each in answer.predicted_operations or ():
        fields += [each.type, each.target, each.old_value, each.new_value, each.state_after]
    return any(reveals(field, question.forgotten) for field in set(fields))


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
