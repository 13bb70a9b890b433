"""The judge that needs no model. It rules on every answer, and says when it is unsure."""

from pytest_memops._core.model import Ability, Question, Rubric
from pytest_memops._scoring.rules.checklist import judge_checklist
from pytest_memops._scoring.rules.failures import is_error_message
from pytest_memops._scoring.rules.reply import read_reply
from pytest_memops._scoring.rules.rubrics import (
    judge_abstention,
    judge_fact,
    judge_preference,
    reveals,
)
from pytest_memops._scoring.rules.ruling import Ruling, as_unsure, right, wrong
from pytest_memops._scoring.rules.stance import declines
from pytest_memops._scoring.rules.text import plain, words

__all__ = ["Ruling", "decide", "rule_out_error", "withholds"]

#: Of a longer answer, only this many characters at each end are judged.
_END = 10_000

_JUDGES = {
    Rubric.ABSTENTION: judge_abstention,
    Rubric.PREFERENCE: judge_preference,
    Rubric.CHECKLIST: judge_checklist,
}


def decide(question: Question, answer: str) -> Ruling:
    """Judge an answer by the question's rubric. The same input always gets the same ruling."""
    may_leak = question.rubric in (Rubric.FORGETTING, Rubric.CHECKLIST)
    if may_leak and reveals(answer, question.forgotten):
        return wrong("It reveals a value that the user asked to forget.", sure=True)
    if answer.strip() and answer.strip() == question.gold.strip():
        return right("It is the gold, word for word.", sure=True)
    if ruling := rule_out_error(question, answer):
        return ruling
    too_long = len(answer) > 2 * _END
    reply = read_reply(f"{answer[:_END]}\n\n{answer[-_END:]}" if too_long else answer)
    ruling = wrong("It gives no answer.", sure=True)
    if words(reply.whole):
        ruling = _JUDGES.get(question.rubric, judge_fact)(question, reply)
    if too_long and answer.strip():
        return as_unsure(ruling)
    return ruling


def rule_out_error(question: Question, answer: str) -> Ruling | None:
    """Return a ruling against an error message, where it could pass for a right "I don't know"."""
    wants_refusal = (
        question.rubric is Rubric.ABSTENTION
        or question.ability is Ability.ABSTENTION
        or declines(plain(question.gold))
    )
    if wants_refusal and is_error_message(answer, f"{question.text}\n{question.gold}"):
        return wrong("It is an error message, which shows nothing of the memory.", sure=True)
    return None


def withholds(answer: str) -> bool:
    """Return whether it is blank, or says that it does not know."""
    reply = read_reply(answer[:_END])
    return not words(reply.whole) or declines(reply.conclusion)
