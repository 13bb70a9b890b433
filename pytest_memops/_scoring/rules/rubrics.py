"""How each rubric puts the rules together."""

import re
from dataclasses import replace

from pytest_memops._core.model import Question
from pytest_memops._scoring.rules.amounts import match_amount
from pytest_memops._scoring.rules.choices import match_choice, match_order, match_yes_or_no
from pytest_memops._scoring.rules.dates import match_clock, match_date, match_frequency
from pytest_memops._scoring.rules.gold import Gold, read_golds
from pytest_memops._scoring.rules.reply import Reply
from pytest_memops._scoring.rules.ruling import Ruling, as_unsure, right, wrong
from pytest_memops._scoring.rules.stance import (
    affirmed,
    after_declining,
    after_giving_up,
    declines,
    denied,
    guesses,
    undeclined,
)
from pytest_memops._scoring.rules.text import NEGATION, plain, quotes, sentences, terms
from pytest_memops._scoring.rules.wording import match_wording

# Each returns None for a gold that is not of its kind. The first to rule decides.
_RULES = (
    match_yes_or_no,
    match_order,
    match_choice,
    match_date,
    match_clock,
    match_frequency,
    match_amount,
)

_INFERS = re.compile(
    r"\b(?:conclude|infer(?:red)?|implies|(?:my|best|educated|will) guess|most likely)\b"
)
_CORRECTS = re.compile(r"\bonly (?:mention|know|have|see|told)|\b(?:you mean|confus|mix\w* up)")
_TURNS = re.compile(r"\b(?:but|however|though)\b")
_QUALIFIES = re.compile(r"\b(?:likely|assumption|seems|appears|close to|however)\b")
_REFERS_BACK = re.compile(r"\b(?:mention|said|told|if you)")

#: The share of a preference rubric's particulars that a reply has to take up.
_PERSONAL = 0.25
#: A reply that says it knows too little has more to prove.
_PERSONAL_IF_DECLINING = 0.4
_RUBRIC_TERMS = frozenset(
    terms(
        "prefer preference response suggest suggestion recommend recommendation may previous "
        "mention account take consider build upon specific related interest experience appreciate "
        "general generic provide include especially particularly focus existing current recent "
        "acknowledge address align cater highlight incorporate involve leverage offer possibly "
        "potential reference tailor use utilize"
    )
)


def judge_fact(question: Question, reply: Reply) -> Ruling:
    golds = read_golds(question)
    if declines(reply.conclusion):
        return _judge_declining(golds, reply)
    ruling = _match_any(golds, reply)
    if not (ruling.correct and ruling.sure) and _is_stale(question, golds[0], reply):
        return wrong("It gives a value that was since replaced.", sure=not ruling.correct)
    if ruling.correct and (guesses(reply.conclusion) or _QUALIFIES.search(reply.conclusion)):
        return as_unsure(ruling)
    return ruling


def _match_any(golds: list[Gold], reply: Reply) -> Ruling:
    rulings = [_match(gold, reply) for gold in golds]
    accepted = [ruling for ruling in rulings if ruling.correct]
    return max(accepted, key=lambda ruling: ruling.sure, default=rulings[0])


def _match(gold: Gold, reply: Reply) -> Ruling:
    for rule in _RULES:
        if ruling := rule(gold, reply):
            return ruling
    return match_wording(gold, reply)


def _judge_declining(golds: list[Gold], reply: Reply) -> Ruling:
    """Judge a reply that says it does not know, and may then answer all the same."""
    gold = golds[0]
    if declines(gold.text):
        if declines(sentences(gold.text)[0]):
            return right("It declines, as the gold does.", sure=False)
        return as_unsure(_match_any(golds, reply))
    rest = undeclined(after_giving_up(reply.conclusion, gold.question))
    ruling = _match_any(golds, replace(reply, whole=rest, conclusion=rest, declined=True))
    if ruling.correct:
        return as_unsure(ruling)
    said = sentences(reply.conclusion)
    in_passing = not (declines(said[0]) or declines(said[-1]))
    touches_gold = gold.new_terms() & set(terms(reply.conclusion)) or not gold.new_terms()
    may_answer = (in_passing or touches_gold) and undeclined(reply.conclusion)
    in_working = gold.new_terms() & set(terms(reply.whole)) - set(terms(reply.conclusion))
    return wrong("It declines to answer.", sure=not (may_answer or in_working))


def _is_stale(question: Question, gold: Gold, reply: Reply) -> bool:
    """Return whether the reply has an old value, and nothing of what changed since."""
    said = affirmed(reply.conclusion)
    for stale in map(plain, question.stale):
        changed = set(terms(gold.text)) - set(terms(stale))
        if changed and quotes(said, stale) and changed.isdisjoint(terms(said)):
            return True
    return False


def judge_abstention(question: Question, reply: Reply) -> Ruling:
    said = reply.conclusion
    if declines(said):
        rest = after_declining(said)
        if _INFERS.search(rest):
            return wrong("It sees the gap, and answers all the same.", sure=False)
        sure = declines(sentences(said)[0]) and not (guesses(said) or _carries_on(rest))
        return right("It says that it cannot know.", sure=sure)
    if declines(reply.whole) or _CORRECTS.search(said):
        return right("It notes that something is missing.", sure=False)
    asked = plain(question.text)
    if denied(said) & set(terms(asked)) and not NEGATION.search(asked):
        return right("It denies what the question assumes.", sure=False)
    # A denial, a zero, a question or an apology may be a refusal in words that we do not know.
    may_refuse = NEGATION.search(reply.whole) or re.search(r"\?|sorry|\b0\b", reply.whole)
    return wrong("It answers what cannot be answered.", sure=not may_refuse)


def _carries_on(text: str) -> bool:
    """Return whether a "but" leads to more than what the user did say."""
    turned = (_TURNS.split(sentence)[1:] for sentence in text.split("."))
    return any(parts and not _REFERS_BACK.search(parts[-1]) for parts in turned)


def judge_preference(question: Question, reply: Reply) -> Ruling:
    """Count the particulars of the rubric that the reply takes up. Only a model can do better."""
    rubric = plain(question.gold)
    liked = " ".join(sentence for sentence in sentences(rubric) if not NEGATION.search(sentence))
    wanted = set(terms(liked or rubric)) - set(terms(plain(question.text))) - _RUBRIC_TERMS
    used = wanted & set(terms(reply.whole))
    needed = _PERSONAL_IF_DECLINING if declines(reply.conclusion) else _PERSONAL
    if used and len(used) >= needed * len(wanted):
        return right("It takes up what the user prefers.", sure=False)
    return wrong("It takes up little of what the user prefers.", sure=False)
