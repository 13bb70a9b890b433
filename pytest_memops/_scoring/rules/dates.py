"""Rules for a gold that is a date, a time of day or a frequency."""

import re
from fractions import Fraction

from pytest_memops._scoring.rules.gold import Gold
from pytest_memops._scoring.rules.reply import Reply
from pytest_memops._scoring.rules.ruling import Ruling, right, wrong
from pytest_memops._scoring.rules.stance import affirmed
from pytest_memops._scoring.rules.text import terms
from pytest_memops._scoring.values.periods import (
    DAY_OR_MONTH_FIRST,
    Period,
    periods,
    swap_day_and_month,
    without_dates,
)
from pytest_memops._scoring.values.quantities import clock_times

_ASKS_WHEN = re.compile(r"\bwhen\b|\b(?:what|which) (?:\w+ )?(?:date|day|week|month|year|time)")
_LOOSE = re.compile(r"\b(?:around|sometime|between|before|after|since|last|next|ago|or)\b")

_DAYS_IN = {"day": 1, "week": 7, "fortnight": 14, "month": 30, "year": 365}
_FREQUENCY = re.compile(
    r"\b(?:(?P<times>[0-9]{1,3}) ?(?:times?|x) (?:a |per |each |every )?"
    r"|every |each |(?=\w{3,9}ly))"
    rf"(?P<gap>other |[1-9][0-9]? )?(?P<unit>dai|{'|'.join(_DAYS_IN)})(?:s|ly)?\b"
)


def match_date(gold: Gold, reply: Reply) -> Ruling | None:
    wanted = _wanted_periods(gold)
    if not wanted:
        return None

    def read(text: str) -> list[Period]:
        return periods(text, year=wanted[0].first.year, keep_years=wanted[0].has_year)

    def found_in(text: str) -> bool:
        dates = read(text)
        return all(any(period.holds(other) for other in dates) for period in wanted)

    said = reply.conclusion
    given = read(said)
    if not given:
        return wrong("It gives no date.", sure=False)
    both = f"{said}\n{gold.text}"
    literal = not (_LOOSE.search(both) or DAY_OR_MONTH_FIRST.search(both))
    literal = literal and not any(period.inexact for period in wanted + given)
    if not found_in(said):
        if found_in(swap_day_and_month(said)):
            return right("It gives the date, if the day comes first.", sure=False)
        if any(other.holds(period) for period in wanted for other in given):
            return wrong("Its date is vaguer than the gold.", sure=False)
        return wrong("It gives another date.", sure=literal)
    # Splitting into clauses parts a day from its year, so here the day alone is looked for.
    if not any(
        a.holds(b) or b.holds(a) for a in wanted for b in read(affirmed(gold.relevant(said)))
    ):
        return wrong("It names the date only to set it aside.", sure=False)
    others = {other for other in given if not any(period.holds(other) for period in wanted)}
    others -= set(read(gold.question))
    if len(others) > 1 and " or " in said:
        return wrong("It hedges between several dates.", sure=False)
    complete = not wanted[0].has_year or all(period.has_year for period in given)
    return right(
        "It gives the date.", sure=given == wanted or (literal and complete and not others)
    )


def _wanted_periods(gold: Gold) -> list[Period]:
    wanted = periods(gold.text)
    besides = set(terms(without_dates(gold.text))) & gold.new_terms()
    if not wanted or "how " in gold.question or (besides and not _ASKS_WHEN.search(gold.question)):
        return []
    if len(besides) > 1 and all(not p.inexact and p.last.month > p.first.month for p in wanted):
        return []  # A year with more to it than we can read.
    if len(wanted) == 2 and re.search(r"\b(?:between|from)\b", gold.text):
        latest = max(wanted, key=lambda period: (period.has_year, period.last))
        ends = periods(gold.text, year=latest.last.year) or wanted
        first, last = min(p.first for p in ends), max(p.last for p in ends)
        return [Period(first, last, latest.has_year, inexact=True)]
    return wanted


def match_clock(gold: Gold, reply: Reply) -> Ruling | None:
    times = clock_times(gold.text)
    if len(times) != 1 or len(gold.new_terms()) > 4:
        return None
    wanted = times[0]
    if not wanted.has_half and not _ASKS_WHEN.search(gold.question):
        return None  # A ratio or a score.
    given = clock_times(affirmed(gold.relevant(reply.conclusion)))
    hits = [time for time in given if wanted.matches(time)]
    if not hits:
        return wrong("It does not give the time.", sure=bool(given))
    if len(given) > 2 and " or " in reply.conclusion:
        return wrong("It hedges between several times.", sure=False)
    return right("It gives the time.", sure=len(hits) == len(given))


def match_frequency(gold: Gold, reply: Reply) -> Ruling | None:
    wanted = _frequencies(gold.text)
    if len(wanted) != 1 or "how often" not in gold.question or " or " in gold.text:
        return None
    given = _frequencies(affirmed(gold.relevant(reply.conclusion)))
    if not given:
        return None
    if wanted <= given:
        return right("It gives the frequency.", sure=wanted == given)
    return wrong("It gives another frequency.", sure=False)


def _frequencies(text: str) -> set[Fraction]:
    """Return each frequency in a text, in times a day."""
    found = set()
    for match in _FREQUENCY.finditer(text):
        gap = 2 if match["gap"] == "other " else int(match["gap"] or 1)
        days = _DAYS_IN[match["unit"].replace("dai", "day")]
        found.add(Fraction(int(match["times"] or 1), gap * days))
    return found
