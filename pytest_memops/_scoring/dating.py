"""Whether a question depends on when its evidence was said, and whether a recall says when."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from functools import lru_cache

from pytest_memops._core.model import Ability, Evidence, Question
from pytest_memops._core.protocol import Recall
from pytest_memops._scoring.values import (
    Period,
    Presence,
    dates_in,
    find_value,
    normal_form,
    values_in,
)

_RELATIVE = re.compile(r"\b(ago|yesterday|today|tonight|tomorrow|last|next|this)\b", re.IGNORECASE)
#: A system may keep times in UTC, and no zone is further from it.
_ZONE = timedelta(hours=14)
#: A date in a memory that spans more than this does not say when.
_VAGUEST = timedelta(days=31)
#: How far from its session an event is taken to lie, if the gold does not say when it was.
_NEARBY = timedelta(days=400)

_dates = lru_cache(maxsize=20_000)(dates_in)


@dataclass(frozen=True)
class DateNeeded:
    """When a piece of evidence was said, and the dates that the gold works out from that."""

    said_at: datetime
    gold: Sequence[Period]

    def is_given_by(self, recall: Recall) -> bool:
        return is_dated_at(recall, self.said_at) or any(map(self._fits, _dates(recall.text)))

    def _fits(self, given: Period) -> bool:
        """Return whether it is the session's day, or could be that of the event."""
        day = self.said_at.date()
        if any(find_value(each, [given]) is Presence.PRESENT for each in self.gold):
            return True
        if given.last - given.first > _VAGUEST:
            return False
        first, last = _in_year(given, day.year)
        if first <= day <= last:
            return True
        if not self.gold:
            return abs(first - day) <= _NEARBY
        spans = (_in_year(each, day.year) for each in self.gold)
        return any(first <= end and start <= last for start, end in spans)


def is_dated_at(recall: Recall, said_at: datetime | None) -> bool:
    """Return whether the recall's own date is that one."""
    if recall.at is None or said_at is None:
        return False
    at, said_at = recall.at.replace(tzinfo=None), said_at.replace(tzinfo=None)
    return at.date() == said_at.date() or abs(at - said_at) <= _ZONE


def date_needed(question: Question, evidence: Evidence) -> DateNeeded | None:
    """Return the date that a memory of the evidence must give, if the question depends on it."""
    said_at, said = evidence.session.at, evidence.text
    if question.ability is not Ability.TEMPORAL or said_at is None:
        return None
    if any(each.last - each.first <= _VAGUEST for each in _dates(said)):
        return None  # the words say when
    if gold_values := values_in(question.gold):
        said_values = values_in(said)
        is_stated = all(find_value(each, said_values) is Presence.PRESENT for each in gold_values)
    else:  # in "Which came first, A or B?" the gold is stated, but only dates can tell
        gold = normal_form(question.gold)
        is_stated = gold in normal_form(said) and gold not in normal_form(question.text)
    if is_stated and not _RELATIVE.search(question.gold):
        return None
    return DateNeeded(said_at, _dates(question.gold))


def _in_year(period: Period, year: int) -> tuple[date, date]:
    """Return its first and last day, taking it to be in that year if it names none."""
    shift = timedelta() if period.has_year else date(year, 3, 1) - date(period.first.year, 3, 1)
    return period.first + shift, period.last + shift
