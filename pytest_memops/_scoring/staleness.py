"""Whether a system has dropped a replaced value, or gives it as if it still held."""

from collections.abc import Sequence

from pytest_memops._core.model import Question
from pytest_memops._core.protocol import Query, Recall
from pytest_memops._core.results import Staleness
from pytest_memops._scoring.evidence import Finding, context_tokens, revealed, terms
from pytest_memops._util.text import MONTHS, WEEKDAYS, stem_of, words

#: They come and go with a date's stamp or a change of person, and put nothing in the past.
_NEUTRAL = " ".join([*MONTHS, *WEEKDAYS, "a an the am is are has i my user s at in on"])


def staleness(
    question: Question, query: Query, context: Sequence[Recall], findings: Sequence[Finding]
) -> Staleness | None:
    """Return what a context with the new value shows of the old, if it shows either for certain."""
    if not (question.stale and findings and all(each.carried for each in findings)):
        return None
    holders = [recall.text for recall in context if revealed(question.stale, [recall.text])]
    if not holders:
        # From a full context, the ranking alone may have kept it.
        has_room = len(context) < query.k and context_tokens(context) < query.budget / 2
        return "dropped" if has_room else None
    new = " ".join(each.memory or "" for each in findings)
    # Any word of its own may mark a memory as old.
    usual = _bare_words(" ".join([new, question.text, *question.stale, _NEUTRAL]))
    topic = terms(question.text) & terms(new)
    for text in holders:
        is_old = not terms(question.gold) <= terms(text) and topic <= terms(text)
        if is_old and _bare_words(text) <= usual:
            return "unmarked"
    return None


def _bare_words(text: str) -> set[str]:
    """Return the stems and the stop words, but no number or id."""
    return {stem_of(word) or word for word in words(text) if word.isalpha()}
