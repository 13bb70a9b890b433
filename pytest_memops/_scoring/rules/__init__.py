"""The judge that needs no model. It rules on every answer, and says when it is unsure.

It finds the reply's conclusion, sets aside what the reply denies or declines, and compares the rest
with the gold. It is unsure of an answer that matches in part, hedges, adds other candidates, has
the gold only in its working, or has a count that is off by one or a date with two readings.

It knows no synonyms or facts. Other languages than English are tested on examples only, and its
accuracy on checklists has not been measured.
"""

import re
from dataclasses import replace

from pytest_memops._core.model import Ability, Question, Rubric
from pytest_memops._core.protocol import Judgement
from pytest_memops._llm.thinking import without_thinking
from pytest_memops._scoring.judge_prompts import is_abstention
from pytest_memops._scoring.partial_credit import Credit
from pytest_memops._scoring.rules.checklist import judge_checklist
from pytest_memops._scoring.rules.failures import is_error_message
from pytest_memops._scoring.rules.glossing import REFUSAL, gloss, into_words
from pytest_memops._scoring.rules.points import estimate_credit
from pytest_memops._scoring.rules.reply import read_reply
from pytest_memops._scoring.rules.rubrics import (
    judge_abstention,
    judge_fact,
    judge_preference,
)
from pytest_memops._scoring.rules.ruling import Ruling, as_unsure, right, wrong
from pytest_memops._scoring.rules.stance import declines
from pytest_memops._scoring.rules.text import NEGATION, plain, terms, without_values, words
from pytest_memops._scoring.values import Language, fold, language_of, reveals

__all__ = ["Ruling", "decide", "decide_credit", "rule_out_error", "withholds"]

#: Of a longer answer, only this many characters at each end are judged.
_END = 10_000
_FOREIGN_LETTER = re.compile(r"[^\W\x00-\x7f]")

_JUDGES = {
    Rubric.ABSTENTION: judge_abstention,
    Rubric.PREFERENCE: judge_preference,
    Rubric.CHECKLIST: judge_checklist,
}


def decide(question: Question, answer: str) -> Ruling:
    """Judge an answer by the question's rubric. The same input always gets the same ruling."""
    may_leak = question.rubric in (Rubric.FORGETTING, Rubric.CHECKLIST)
    if may_leak and any(reveals(answer, value) for value in question.forgotten):
        return wrong("It reveals a value that the user asked to forget.", sure=True)
    if answer.strip() and answer.strip() == question.gold.strip():
        return right("It is the gold, word for word.", sure=True)
    if ruling := rule_out_error(question, answer):
        return ruling
    if len(answer) > 2 * _END and answer.strip():
        answer = without_thinking(answer)
        return as_unsure(_judge(question, f"{answer[:_END]}\n\n{answer[_END:][-_END:]}"))
    return _judge(question, answer)


def decide_credit(question: Question, answer: str) -> Credit:
    """Judge an answer under a rubric that gives partial credit."""
    if is_abstention(question):
        ruling = decide(replace(question, rubric=Rubric.ABSTENTION), answer)
    elif answer.strip() == question.gold.strip():
        ruling = decide(question, answer)
    else:
        return estimate_credit(question, without_thinking(answer)[: 2 * _END])
    return Credit.of(question, Judgement(ruling.correct, ruling.reason, unsure=not ruling.sure))


def _judge(question: Question, answer: str) -> Ruling:
    said = without_thinking(answer)
    asked_in = language_of(question.text, Language.ENGLISH) or Language.ENGLISH
    gold_in = language_of(question.gold, asked_in) or asked_in
    said_in = language_of(said, asked_in) or asked_in
    if {asked_in, gold_in, said_in} != {Language.ENGLISH} and not question.options:
        return _judge_glossed(question, said, asked_in, gold_in, said_in)
    ruling = _judge_english(question, answer)
    if said_in is not Language.ENGLISH or _may_be_foreign(question, said, ruling):
        return as_unsure(ruling)
    return ruling


def _judge_english(question: Question, answer: str) -> Ruling:
    reply = read_reply(answer)
    if not words(reply.whole):
        return wrong("It gives no answer.", sure=True)
    return _JUDGES.get(question.rubric, judge_fact)(question, reply)


def _judge_glossed(
    question: Question, answer: str, asked_in: Language, gold_in: Language, said_in: Language
) -> Ruling:
    """Judge by the English rules, and be sure only of an answer with no word that is unknown."""
    gold = gloss(question.gold, gold_in)
    texts = [gloss(question.text, asked_in), gold, gloss(answer, said_in)]
    texts += [gloss(value, gold_in) for value in question.stale]
    stems_of = gold_in if said_in is Language.ENGLISH else said_in
    text, gold, said, *stale = into_words(texts, gold, stems_of)
    ruling = _judge_english(replace(question, text=text, gold=gold, stale=tuple(stale)), said)
    unknown = set(terms(without_values(said))) - set(terms(f"{text} {gold} {REFUSAL} yes no"))
    denies = NEGATION.search(said.removeprefix("no,").replace(REFUSAL, ""))
    # Only a refusal shows that an answer abstains: one in other words looks like any answer.
    may_abstain = question.rubric is Rubric.ABSTENTION and not ruling.correct
    is_lost = not (words(said) and words(gold))
    asks = "?" in said
    if answer.strip() and (unknown or denies or asks or may_abstain or is_lost):
        return as_unsure(ruling)
    return ruling


def _may_be_foreign(question: Question, answer: str, ruling: Ruling) -> bool:
    """Return whether the answer or the gold may be in a language that shows no sign of itself."""
    known = set(words(fold(f"{question.text} {question.gold}")))
    own = [word for word in words(without_values(plain(answer))) if word not in known]
    if language_of(answer) is None and (len(own) > 1 or (own and _FOREIGN_LETTER.search(answer))):
        return True
    return not ruling.correct and bool(own and _FOREIGN_LETTER.search(question.gold))


def rule_out_error(question: Question, answer: str) -> Ruling | None:
    """Return a ruling against an error message, where it could pass for a right "I don't know"."""
    wants_refusal = (
        question.rubric is Rubric.ABSTENTION
        or question.ability is Ability.ABSTENTION
        or declines(gloss(question.gold, language_of(question.gold) or Language.ENGLISH))
    )
    if wants_refusal and is_error_message(answer, f"{question.text}\n{question.gold}"):
        return wrong("It is an error message, which shows nothing of the memory.", sure=True)
    return None


def withholds(answer: str) -> bool:
    """Return whether it is blank, or says that it does not know."""
    said = without_thinking(answer)[:_END]
    reply = read_reply(gloss(said, language_of(said) or Language.ENGLISH))
    return not words(reply.whole) or declines(reply.conclusion)
