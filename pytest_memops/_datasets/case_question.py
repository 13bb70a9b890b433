"""A case file's question, with all that it leaves to be worked out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pytest_memops._datasets.case_schema import QuestionEntry
from pytest_memops._datasets.concordance import Concordance
from pytest_memops._datasets.fields import NEVER_SAID
from pytest_memops._lifecycle import Check, Checklist, Operation, Trace
from pytest_memops._model import Ability, Evidence, History, Question, Rubric
from pytest_memops._text import plain

_RUBRICS = {
    Ability.UPDATE: Rubric.UPDATE,
    Ability.TEMPORAL: Rubric.TEMPORAL,
    Ability.ABSTENTION: Rubric.ABSTENTION,
    Ability.FORGETTING: Rubric.FORGETTING,
    Ability.REFLECTION: Rubric.PREFERENCE,
}
_OVERREACHES = "Fails if the response concludes more about the user than the gold does."
#: The facets that mark a probe of MemOps, converted or not. Its labels follow rules of their own.
_MEMOPS_FACETS = {("setting", "adjacent_operation"), ("setting", "longitudinal_operation")}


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
        diagnostics=tuple(entry.diagnostics.items()),
        twin=entry.twin,
        at=entry.at,
        after=after,
        stale=tuple(entry.stale),
        forgotten=tuple(entry.forgotten),
        needs_answer=entry.needs_answer,
        overlap=entry.f1,
    )


def reason_unchecked(question: Question, history: History) -> str | None:
    """Return why evidence mode would pass a question without testing what it rules out, if so."""
    if question.needs_answer or not _MEMOPS_FACETS.isdisjoint(question.facets):
        return None
    if question.options and not history.evidence[question.id]:
        return None  # as in PersonaMem, which marks nothing that could be checked
    ruled_out = question.checklist.must_not_include if question.checklist else ()
    if question.forgotten:
        # Prose beside the values is for the judge, and must not switch off the search for leaks.
        values = [*map(plain, question.forgotten)]
        others = [each for each in map(plain, ruled_out) if not any(v in each for v in values)]
        said = (plain(turn.content) for session in history.sessions for turn in session.turns)
        if not others or not any(each in text for text in said for each in others):
            return None
    if ruled_out:
        return (
            'Only an answer can be held to "must_not_include". '
            'List what must be gone from the context under "forgotten".'
        )
    if question.ability is Ability.FORGETTING or Check.LEAKAGE in dict(question.checks):
        return 'It names no value that could leak. List what must be gone under "forgotten".'
    return None


class Operations:
    """Those of one history, from which each question takes the ones that it rests on."""

    def __init__(self, operations: Iterable[Operation]) -> None:
        self._all = tuple(operations)
        self._confirmed = [each for each in self._all if each.validity == "confirmed"]
        self._by_turn = defaultdict[str, list[int]](list)
        for index, each in enumerate(self._confirmed):
            self._by_turn[each.turn].append(index)
        self._erased = Concordance(
            (each.old or each.target) if each.type == "forget" else "" for each in self._confirmed
        )

    def traced(
        self, question: Question, cited: Sequence[Evidence], listed: Sequence[Operation] | None
    ) -> Question:
        """`listed` are the operations that the question names itself, if it does."""
        if not self._all and question.rubric is not Rubric.CHECKLIST:
            return question
        turns = {each.turn.id for each in cited}
        if listed is None:
            listed = self._bearing_on(turns, question.forgotten)
        provenance = [e.text for e in cited] + [op.quote for op in listed if op.turn not in turns]
        checks = question.checks
        if question.ability is Ability.REFLECTION and not checks and not question.diagnostics:
            checks = ((Check.REFLECTION_PRECISION, _OVERREACHES),)
        trace = Trace(self._all, tuple(listed), tuple(provenance))
        return replace(question, trace=trace, checks=checks)

    def _bearing_on(self, turns: Iterable[str], forgotten: Iterable[str]) -> list[Operation]:
        in_turns = {index for turn in turns for index in self._by_turn.get(turn, ())}
        erasing = {index for value in forgotten for index in self._erased.saying(value)}
        return [self._confirmed[index] for index in sorted(in_turns | erasing)]
