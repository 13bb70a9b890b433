"""Whether a system has dropped or marked a replaced value, or gives it as if it still held."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pytest_memops._core.model import Evidence, History, Question
from pytest_memops._core.protocol import Query, Recall
from pytest_memops._core.results import Staleness
from pytest_memops._scoring.evidence import Finding, context_tokens, revealed, terms
from pytest_memops._util.text import MONTHS, WEEKDAYS, sentences, words

#: They come and go with a date's stamp or a change of person, and put nothing in the past.
_NEUTRAL = " ".join([*MONTHS, *WEEKDAYS, "a an the am is are has i my user s at in on"])
_SYMBOL = re.compile(r"[^\w\s.,:;!'()\[\]/+-]")
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")
#: Said of a value that no longer holds.
_OUTDATED = re.compile(
    r"\b(?:outdated|out of date|obsolete|superseded|expired|invalid(?:ated)?|deprecated|inactive"
    r"|historical|formerly|no longer|used to|since (?:updated|changed|replaced)"
    r"|(?:updated|changed|replaced) since(?! \w)|(?:until|valid.to|invalid.at|ended)(?=\W+\d))\b",
    re.IGNORECASE,
)
#: As in "superseded an earlier one", where the mark is another memory's.
_ANOTHER = re.compile(r"\b(?:earlier|old|older|previous|prior|another) \w", re.IGNORECASE)


def replaced_turns(history: History, question: Question, needed: Sequence[Evidence]) -> list[str]:
    """Return the user's turns that gave a stale value, before the new one was said."""
    if not question.stale:
        return []
    news = {each.turn.id for each in needed}
    turns = (turn for session in history.sessions for turn in session.turns)
    return [
        turn.content
        for turn in takewhile(lambda turn: turn.id not in news, turns)
        if turn.role == "user" and any(value in turn.content for value in question.stale)
    ]


def staleness(
    question: Question,
    query: Query,
    context: Sequence[Recall],
    findings: Sequence[Finding],
    replaced: Sequence[str],
) -> Staleness | None:
    """Return what a context with the new value shows of the old, if it shows either for certain."""
    if not (question.stale and findings and all(each.carried for each in findings)):
        return None
    holders = [recall.text for recall in context if revealed(question.stale, [recall.text])]
    new = [each.memory or "" for each in findings]
    if all(is_outdated(text, unlike=" ".join([*new, *replaced])) for text in holders):
        # From a full context, the ranking alone may have kept it.
        has_room = len(context) < query.k and context_tokens(context) < query.budget / 2
        return "ended" if has_room else None
    for text in holders:
        if _answers_with_old(text, question) and not _has_mark(text, question, new, replaced):
            return "unmarked"
    return None


def is_outdated(memory: str, *, unlike: str) -> bool:
    """Return whether a memory says that it no longer holds, and the other text does not."""
    is_marked = _OUTDATED.search(memory) and not _ANOTHER.search(memory)
    return bool(is_marked) and not _OUTDATED.search(unlike)


def _answers_with_old(text: str, question: Question) -> bool:
    """Return whether a memory gives the old value alone, and on the matter that is asked about."""
    if terms(question.gold) <= terms(text):
        return False
    stating = (each for each in sentences(text) if revealed(question.stale, [each]))
    return any(terms(question.text) & terms(each) for each in stating)


def _has_mark(text: str, question: Question, new: Sequence[str], replaced: Sequence[str]) -> bool:
    """Return whether a memory has a word, a symbol or an end date that may say that it is old."""
    usual = " ".join([*new, *replaced, *question.stale, question.text, _NEUTRAL])
    said = {year for each in replaced for year in _YEAR.findall(each)}
    years = [len([y for y in _YEAR.findall(each) if y not in said]) for each in (text, *new)]
    return not _tokens(text) <= _tokens(usual) or years[0] > max(1, *years[1:])


def _tokens(text: str) -> set[str]:
    """Return the symbols, and the words with their tense, but no number or id."""
    bare = {word.removesuffix("s") for word in words(text) if word.isalpha()}
    return bare.union(_SYMBOL.findall(text))
