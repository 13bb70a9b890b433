"""A case file's question, with all that it leaves to be worked out."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_memops._datasets.case_schema import QuestionEntry
from pytest_memops._datasets.fields import NEVER_SAID
from pytest_memops._lifecycle import Check, Checklist, Operation, Trace
from pytest_memops._model import Ability, Evidence, Question, Rubric
from pytest_memops._text import plain

_RUBRICS = {
    Ability.UPDATE: Rubric.UPDATE,
    Ability.TEMPORAL: Rubric.TEMPORAL,
    Ability.ABSTENTION: Rubric.ABSTENTION,
    Ability.FORGETTING: Rubric.FORGETTING,
    Ability.REFLECTION: Rubric.PREFERENCE,
}
_OVERREACHES = "Fails if the response concludes more about the user than the gold does."


def as_question(entry: QuestionEntry, question_id: str, after: int | None) -> Question:
    checklist = Checklist(
        must_include=tuple(entry.must_include),
        must_not_include=tuple(entry.must_not_include),
        may_include=tuple(entry.may_include),
        state=entry.state,
    )
    has_checklist = checklist != Checklist()
    rubric = Rubric.CHOICE if entry.options else _RUBRICS.get(entry.ability, Rubric.FACT)
    return Question(
        id=question_id,
        ability=entry.ability,
        category=entry.category or entry.ability.value,
        facets=tuple(entry.facets.items()),
        text=entry.question,
        options=tuple(entry.options),
        gold=entry.answer or NEVER_SAID,
        rubric=entry.rubric or (Rubric.CHECKLIST if has_checklist else rubric),
        checklist=checklist if has_checklist else None,
        checks=tuple(entry.checks.items()),
        at=entry.at,
        after=after,
        stale=tuple(entry.stale),
        forgotten=tuple(entry.forgotten),
        needs_answer=entry.needs_answer,
        overlap=entry.f1,
    )


def with_trace(
    question: Question,
    cited: Sequence[Evidence],
    operations: tuple[Operation, ...],
    listed: Sequence[Operation] | None,
) -> Question:
    """`listed` are the operations that the question names itself, if it does."""
    if not operations and question.rubric is not Rubric.CHECKLIST:
        return question
    if listed is None:
        listed = [each for each in operations if _bears_on(each, question, cited)]
    turns = {each.turn.id for each in cited}
    provenance = [e.text for e in cited] + [each.quote for each in listed if each.turn not in turns]
    checks = question.checks
    if question.ability is Ability.REFLECTION and not checks:
        checks = ((Check.REFLECTION_PRECISION, _OVERREACHES),)
    trace = Trace(operations, tuple(listed), tuple(provenance))
    return replace(question, trace=trace, checks=checks)


def _bears_on(operation: Operation, question: Question, cited: Sequence[Evidence]) -> bool:
    old = plain(operation.old or operation.target)
    erases = operation.type == "forget" and any(plain(value) in old for value in question.forgotten)
    is_cited = any(each.turn.id == operation.turn for each in cited)
    return operation.validity == "confirmed" and (is_cited or erases)
