"""The days that English phrases such as "last March" and "two weeks ago" stand for."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from dateutil.relativedelta import relativedelta

from pytest_memops._util.text import MONTHS, WEEKDAYS, words


class Period(NamedTuple):
    """A span of days, with both ends included."""

    first: date
    last: date


MONTH_NAMES = [name.lower() for name in MONTHS]
WEEKDAY_NAMES = [name.lower() for name in WEEKDAYS]
_NUMBERS = words("one two three four five six seven eight nine ten eleven twelve thirteen fourteen")
_COUNTS = {word: n for n, word in enumerate(_NUMBERS, 1)} | {"a": 1, "couple of": 2, "few": 3}
_UNITS = {
    "day": relativedelta(days=1),
    "night": relativedelta(days=1),
    "week": relativedelta(weeks=1),
    "fortnight": relativedelta(weeks=2),
    "month": relativedelta(months=1),
    "year": relativedelta(years=1),
}
#: "Two months ago" is seldom meant to the day. This many either way count too.
_VAGUENESS = {"day": 0, "night": 0, "week": 3, "fortnight": 3, "month": 15, "year": 180}
_DAYS_AWAY = {"yesterday": -1, "last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_STEPS = {"last": -1, "past": -1, "this": 0, "next": 1}

_MONTH = (
    r"(?P<month>jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_YEAR = r"(?P<year>(?:19|20)\d\d)"
_TH = r"(?:st|nd|rd|th)?"
_DAYS = rf"(?P<day>\d\d?){_TH}(?: ?(?:to|until|and|-|\N{{EN DASH}}) ?(?:the )?(?P<end>\d\d?){_TH})?"
_LENGTH = (
    rf"(?:a )?(?P<count>\d{{1,3}}|{'|'.join(_COUNTS)})(?: more)?[ -](?P<unit>{'|'.join(_UNITS)})s?"
)
_LASTING = re.compile(rf"\b(?:for (?:the next |another )?|an? (?=\w+-)){_LENGTH}\b(?! now)", re.I)

_Parts = dict[str, str]


def periods_in(text: str, today: date, *, ahead: bool = False) -> list[Period]:
    """Return the periods that the text names. A bare "March" is the last, or next if `ahead`."""
    found = []
    for pattern, read in _READERS:
        for match in pattern.finditer(text):
            with suppress(ValueError, OverflowError):  # no such day
                found.append(read(_parts(match), today, ahead))
        text = pattern.sub("|", text)
    return found


def duration_in(text: str) -> relativedelta | None:
    """Return the length of time in a phrase such as "for ten days" or "a two-week course"."""
    match = _LASTING.search(text)
    return _length(_parts(match)) if match else None


def in_words(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]} {day.day} {MONTHS[day.month - 1]} {day.year}"


def _parts(match: re.Match[str]) -> _Parts:
    return {name: text.casefold() for name, text in match.groupdict().items() if text}


def _length(parts: _Parts) -> relativedelta:
    return _UNITS[parts["unit"]] * (_COUNTS.get(parts["count"]) or int(parts["count"]))


def _on_the_calendar(parts: _Parts, today: date, ahead: bool) -> Period:
    month = int(
        parts.get("number") or [name[:3] for name in MONTH_NAMES].index(parts["month"][:3]) + 1
    )
    first, last = int(parts.get("day", 1)), int(parts.get("end", parts.get("day", "31")))

    def in_year(year: int) -> Period:
        start = date(year, month, first)
        return Period(start, start + relativedelta(day=max(first, last)))

    if "year" in parts:
        return in_year(int(parts["year"]))
    return _nearest(lambda step: in_year(today.year + step), parts, today, ahead)


def _weekday(parts: _Parts, today: date, ahead: bool) -> Period:
    day = today + timedelta(WEEKDAY_NAMES.index(parts["weekday"]) - today.weekday())
    return _nearest(lambda step: Period(*[day + timedelta(weeks=step)] * 2), parts, today, ahead)


def _nearest(repeat: Callable[[int], Period], parts: _Parts, today: date, ahead: bool) -> Period:
    """Return the occurrence that is meant, of a period that comes round every week or year."""
    this = repeat(0)
    if parts.get("step") == "last":
        is_meant, step = this.last < today, -1
    elif parts.get("step") == "next":
        is_meant, step = this.first > today, 1
    elif ahead:
        is_meant, step = this.last >= today, 1
    else:
        is_meant, step = this.first <= today, -1
    return this if is_meant else repeat(step)


def _away(parts: _Parts, today: date, ahead: bool) -> Period:
    day = today - _length(parts) if "ago" in parts else today + _length(parts)
    margin = timedelta(_VAGUENESS[parts["unit"]])
    return Period(day - margin, day + margin)


def _up_to_today(parts: _Parts, today: date, ahead: bool) -> Period:
    return Period(today - _length({"count": "a"} | parts), today)


def _whole(parts: _Parts, today: date, ahead: bool) -> Period:
    monday = today - timedelta(today.weekday())
    first, every, length = {
        "weekend": (monday + timedelta(5), _UNITS["week"], _UNITS["day"] * 2),
        "week": (monday, _UNITS["week"], _UNITS["week"]),
        "month": (today.replace(day=1), _UNITS["month"], _UNITS["month"]),
        "year": (date(int(parts.get("year", today.year)), 1, 1), _UNITS["year"], _UNITS["year"]),
    }[parts.get("unit", "year")]
    first += every * _STEPS[parts.get("step", "this")]
    return Period(first, first + length - timedelta(1))


def _named_day(parts: _Parts, today: date, ahead: bool) -> Period:
    day = today + timedelta(_DAYS_AWAY[parts["name"]])
    return Period(day, day)


#: The more exact come first, and each phrase is read only once.
_READERS = [
    (re.compile(rf"\b{pattern}\b", re.I), read)
    for pattern, read in (
        (rf"{_YEAR}-(?P<number>\d\d)-(?P<day>\d\d)", _on_the_calendar),
        (rf"{_DAYS} (?:of )?{_MONTH}(?:,? {_YEAR})?", _on_the_calendar),
        (rf"{_MONTH} (?:the )?{_DAYS}(?:,? ?{_YEAR})?", _on_the_calendar),
        (rf"{_MONTH},? (?:of )?{_YEAR}", _on_the_calendar),
        (
            rf"(?P<step>last|next|this|in|of|during|until|early|mid|late)[ -]{_MONTH}",
            _on_the_calendar,
        ),
        (rf"(?P<step>last|next|this|on|until) (?P<weekday>{'|'.join(WEEKDAY_NAMES)})", _weekday),
        (rf"{_LENGTH} (?P<ago>ago)", _away),
        (rf"(?:last|past) {_LENGTH}", _up_to_today),
        (r"the (?:last|past) (?P<unit>week|month|year)(?! of)", _up_to_today),
        (rf"in {_LENGTH}", _away),
        (r"(?P<step>last|past|this|next) (?P<unit>weekend|week|month|year)(?! of)", _whole),
        (rf"(?:in|during|of) {_YEAR}", _whole),
        (rf"(?P<name>{'|'.join(_DAYS_AWAY)})", _named_day),
    )
]
