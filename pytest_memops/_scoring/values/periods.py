"""Dates in any spelling, as the span of days that they name."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, timedelta

from dateutil.relativedelta import relativedelta

from pytest_memops._scoring.values.patterns import lazy
from pytest_memops._util.text import MONTHS, WEEKDAYS

_MONTHS = [name[:3].lower() for name in MONTHS]
_WEEKDAYS = [name.lower() for name in WEEKDAYS]
_LEAP_YEAR = 2000

_MONTH = (
    r"(?P<month>january|february|march|april|june|july|august|september|october|november|december"
    rf"|(?:sept|{'|'.join(_MONTHS)})\.?)(?![a-z])"
)
_DAY = r"(?P<day>[0-3]?[0-9]|first|second)(?:st|nd|rd|th)?(?![0-9]|:[0-9])"
_YEAR = r"(?P<year>(?:19|20)[0-9]{2})(?![0-9])"
_MAY_AS_VERB = r"(?<!in |of )(?<!last |next |late )(?<!early |since )may (?!and|or|to)[a-z]"
_SPELLINGS = [
    lazy(rf"(?<![\w$]){pattern}")
    for pattern in [
        rf"{_YEAR}[-/.](?P<month>[01]?[0-9])[-/.]{_DAY}",
        rf"(?P<month>0?[1-9]|1[0-2])[-/.]{_DAY}[-/.]{_YEAR}",
        rf"{_DAY}[-/.](?P<month>[01]?[0-9])[-/.]{_YEAR}",
        rf"{_DAY}(?: of |[ -])?{_MONTH}(?:[, -]{{0,2}}{_YEAR})?",
        rf"{_MONTH} (?:the )?{_DAY}\b(?:[, ]{{1,2}}{_YEAR})?",
        rf"{_MONTH}(?:[,.]? ?| of ){_YEAR}",
    ]
]
# These are dates only where a date is expected: elsewhere, "may" is a verb and 2000 a number.
_LOOSE_SPELLINGS = [
    lazy(rf"(?<![\w$]){pattern}")
    for pattern in [rf"(?P<month>0?[1-9]|1[0-2])/{_DAY}", rf"(?!{_MAY_AS_VERB}){_MONTH}", _YEAR]
]
DAY_OR_MONTH_FIRST = lazy(r"\b(0?[1-9]|1[0-2])[-/.](0?[1-9]|1[0-2])(?=[-/.][0-9]{4})")
_OFFSET = lazy(
    rf"\b(?:(?P<count>[0-9]{{1,2}}|few) )?(?P<unit>day|weekend|week|month|year|"
    rf"{'|'.join(_WEEKDAYS)})s? (?P<way>before|prior to|after|from|of) (?:the )?$"
)
_DAY_RANGE = lazy(rf"\b{_MONTH} {_DAY} ?(?:-|to|and) ?[0-3]?[0-9](?:st|nd|rd|th)?\b")
_DAYS_OF_MONTH = {
    "early": (1, 10),
    "beginning": (1, 10),
    "mid": (11, 20),
    "late": (21, 31),
    "end": (21, 31),
    "first week": (1, 7),
    "second week": (8, 14),
    "last week": (22, 31),
}
_MONTHS_OF_YEAR = {
    "early": (1, 4),
    "mid": (5, 8),
    "late": (9, 12),
    "end": (10, 12),
    "spring": (3, 5),
    "summer": (6, 8),
    "autumn": (9, 11),
    "fall": (9, 11),
}
_PART = lazy(rf"\b({'|'.join(_DAYS_OF_MONTH | _MONTHS_OF_YEAR)})(?: of | in |[ -])$")


@dataclass(frozen=True, slots=True)
class Period:
    """The days from `first` to `last`, both included."""

    first: date
    last: date
    has_year: bool
    #: Its ends are our reading of a phrase such as "the week before 9 June" or "early June".
    inexact: bool = False

    def holds(self, other: "Period") -> bool:
        return self.first <= other.first and other.last <= self.last

    def without_year(self) -> "Period":
        """Return the same days in the year that a date with none is given."""
        shift = relativedelta(years=_LEAP_YEAR - self.first.year)
        return replace(self, first=self.first + shift, last=self.last + shift, has_year=False)


def swap_day_and_month(text: str) -> str:
    """Return a text with each date such as 04/05/1990 read the other way round."""
    return DAY_OR_MONTH_FIRST.sub(r"\2/\1", text)


def without_dates(text: str) -> str:
    text = _DAY_RANGE.sub(" ", text)
    for spelling in _SPELLINGS:
        text = spelling.sub(" ", text)
    return text


def periods(text: str, *, year: int = _LEAP_YEAR, keep_years: bool = True) -> list[Period]:
    """Return the dates in a text. Those with no year, or none to keep, fall in `year`."""
    found: list[Period] = []
    for spelling in _SPELLINGS + _LOOSE_SPELLINGS:
        for match in spelling.finditer(text):
            lead_in = text[max(0, match.start() - 40) : match.start()]
            with suppress(ValueError):  # Shaped like a date, as 31 February is, yet not one.
                period = _period(match.groupdict(), year, keep_years)
                found.append(_shifted(_narrowed(period, lead_in), lead_in))
        text = spelling.sub(" | ", text)
    return found


def _period(parts: dict[str, str | None], year: int, keep_years: bool) -> Period:
    stated, month_name, day_name = parts.get("year"), parts.get("month"), parts.get("day")
    year = int(stated) if stated and keep_years else year
    if not month_name:
        return Period(date(year, 1, 1), date(year, 12, 31), has_year=True)
    month = int(month_name) if month_name.isdigit() else _MONTHS.index(month_name[:3]) + 1
    if not day_name:
        first = date(year, month, 1)
        return Period(first, first + relativedelta(day=31), bool(stated))
    day = date(year, month, {"first": 1, "second": 2}.get(day_name) or int(day_name))
    return Period(day, day, bool(stated))


def _narrowed(whole: Period, lead_in: str) -> Period:
    """Apply the "early" of "early June", or the "summer" of "summer 2023"."""
    part = _PART.search(lead_in)
    if not part or whole.first == whole.last:
        return whole
    if whole.first.month == whole.last.month:
        first, last = (relativedelta(day=n) for n in _DAYS_OF_MONTH.get(part[1], (1, 31)))
    else:
        start, end = _MONTHS_OF_YEAR.get(part[1], (1, 12))
        first, last = relativedelta(month=start), relativedelta(month=end, day=31)
    return replace(whole, first=whole.first + first, last=whole.first + last, inexact=True)


def _shifted(anchor: Period, lead_in: str) -> Period:
    """Apply the "two weeks before" of "two weeks before 9 June"."""
    offset = _OFFSET.search(lead_in)
    if not offset:
        return anchor
    if offset["way"] == "of" and (anchor.first != anchor.last or "week" not in offset["unit"]):
        return anchor
    sign = {"after": 1, "from": 1, "of": 0}.get(offset["way"], -1)
    counts = (2, 5) if offset["count"] == "few" else (int(offset["count"] or 1),)
    days = [end for count in counts for end in _span(anchor.first, offset["unit"], sign, count)]
    return replace(anchor, first=min(days), last=max(days), inexact=True)


def _span(day: date, unit: str, sign: int, count: int) -> tuple[date, date]:
    """Return the first and last of the days that lie `count` units before or after a day."""
    steps = sign * count
    match unit:
        case "day":
            return day + timedelta(steps), day + timedelta(steps)
        case "weekend":
            coming = sign > 0 and day.weekday() < 5  # This week's has yet to come, and counts.
            sunday = day + timedelta(6 - day.weekday(), weeks=steps - coming)
            return sunday - timedelta(1), sunday
        case "week":  # An adjoining week reaches up to the day itself.
            middle = day + timedelta(weeks=steps)
            back, ahead = (6 if steps in (0, 1) else 3), (6 if steps in (0, -1) else 3)
            return middle - timedelta(back), middle + timedelta(ahead)
        case "month":
            first = day + relativedelta(months=steps, day=1)
            return first, first + relativedelta(day=31)
        case "year":
            return date(day.year + steps, 1, 1), date(day.year + steps, 12, 31)
        case weekday:
            gap = (sign * (_WEEKDAYS.index(weekday) - day.weekday())) % 7 or 7
            day += timedelta(sign * (gap + 7 * (count - 1)))
            return day, day
