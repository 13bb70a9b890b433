"""Checks that a memory has its conversation's date, and owes nothing to the clock."""

import re
from datetime import UTC, date, datetime, timedelta, timezone

from pytest_memops._core.protocol import Recall
from pytest_memops._scoring.values import Period, dates_in
from pytest_memops._scoring.values.periods import swap_day_and_month
from pytest_memops._tools.conformance.facts import Fact, exchanges
from pytest_memops._tools.conformance.trial import START, Fault, Skip, Trial, nothing_found

FOR_UNDATED = "allow for session.at and query.at being absent."
FOR_ZONES = "allow for dates that have a time zone, and keep the zone with the date."
_SESSIONS_DATE = (
    "store session.at, not the time of the call, and return it as the recall's `at` or in its "
    "text. Temporal questions cannot be answered without it."
)

#: The first and the last of some days.
_Days = tuple[date, date]

_DAY = timedelta(days=1)
_WEST, _EAST = timezone(timedelta(hours=-8)), timezone(timedelta(hours=9))
#: A plain day, one in the next year's first week, a leap day, and one that reads both ways.
_DAYS = [
    datetime(*day, 12) for day in ((2019, 3, 14), (2019, 12, 30), (2020, 2, 29), (2021, 11, 3))
]
_NEAR_MIDNIGHT = [
    [datetime(2022, 4, 19, 23, 40), datetime(2022, 7, 21, 0, 20)],
    [datetime(2022, 4, 19, 23, 40, tzinfo=_WEST), datetime(2022, 7, 21, 0, 20, tzinfo=_EAST)],
]
#: Each is said on a Wednesday: the words, the day, and the first and last day that they may mean.
_SAID_ON = [
    ("Last Friday I adopted a puppy named {}.", "2020-10-21", "2020-10-16", "2020-10-16"),
    ("I bought a house in {} yesterday.", "2020-11-25", "2020-11-24", "2020-11-24"),
    ("I hired a {} van the day before yesterday.", "2020-12-16", "2020-12-14", "2020-12-14"),
    ("I ran the {} marathon last month.", "2021-01-13", "2020-12-01", "2020-12-31"),
    ("I started a job at {} three days ago.", "2021-02-17", "2021-02-14", "2021-02-14"),
    ("I passed the {} exam two weeks ago.", "2021-03-24", "2021-03-04", "2021-03-14"),
    ("I have an interview with {} tomorrow.", "2021-04-28", "2021-04-29", "2021-04-29"),
    ("I won the {} prize last year.", "2021-05-19", "2020-01-01", "2020-12-31"),
    ("I fly to {} next Monday.", "2021-06-16", "2021-06-21", "2021-06-28"),
    ("I sold my {} motorbike last week.", "2021-07-21", "2021-07-11", "2021-07-18"),
    ("I open my shop in {} next month.", "2021-12-15", "2022-01-01", "2022-01-31"),
    ("I joined the {} orchestra today.", "2022-01-19", "2022-01-19", "2022-01-19"),
    ("My graduation from {} was on 4 March 2015.", "2022-02-16", "2015-03-04", "2015-03-04"),
    ("My lease with {} ends on 2031-09-02.", "2022-03-16", "2031-09-02", "2031-09-02"),
    ("I visited {} yesterday.", "2022-04-13", "2022-04-12", "2022-04-12"),
]
_ON_A_DATE = re.compile(r"\bon (?:[A-Z][a-z]+ )?\d")
#: Words that keep a date relative, or make it rough.
_RELATIVE = re.compile(
    r"\b(?:last|next|ago|yesterday|tomorrow|before|after|prior|previous\w*|following|earlier|later"
    r"|recent\w*|soon|around|about|as of|by|week|month|year"
    r"|said|told|mention\w*|shared|reported)\b",
    re.IGNORECASE,
)


def is_dated(recall: Recall, at: datetime) -> bool:
    """Return whether a recall gives that date, in its `at` to within a day, or in its text."""
    if recall.at and abs(recall.at.toordinal() - at.toordinal()) <= 1:
        return True
    first, last = at.date() - _DAY, at.date() + _DAY
    months = (each for each in _periods(recall.text) if (each.last - each.first).days < 32)
    if any(each.has_year and _overlaps(each, first, last) for each in months):
        return True
    # Spellings that are no dates elsewhere: 20190314, 14.3.19, and 2019-03 with no day.
    spellings = [
        rf"{at:%Y%m%d}",
        rf"\b0?{at.day}[./]0?{at.month}[./]{at:%y}\b",
        rf"\b0?{at.month}/0?{at.day}/{at:%y}\b",
        rf"\b{at:%Y-%m}(?![-\d])",
        rf"\b{at.year}\D{{1,3}}0?{at.month}\D{{1,3}}0?{at.day}(?!\d)",
    ]
    return bool(re.search("|".join(spellings), recall.text))


def _periods(text: str) -> list[Period]:
    """Return the dates in a text, with one such as 04/05/2021 read both ways."""
    return list(dict.fromkeys([*dates_in(text), *dates_in(swap_day_and_month(text))]))


def _overlaps(period: Period, first: date, last: date) -> bool:
    if not period.has_year:
        if first.year != last.year or (last - first).days > 360:
            return True
        meant = Period(first, last, has_year=True).without_year()
        first, last = meant.first, meant.last
    return period.first <= last and first <= period.last


def _misdated(fact: Fact, at: datetime, recall: Recall, mend: str = _SESSIONS_DATE) -> Fault:
    given = f"the date {recall.at.date()}" if recall.at else "another date or none"
    proof = [
        (f"user, at {at.isoformat(' ', 'minutes')}", fact.statement),
        ("recalled", recall.text),
    ]
    return Fault(f"A session of {at.date()} came back with {given}.", proof, mend)


async def dates(trial: Trial) -> None:
    told = {at: trial.facts.everyday(2) for at in _DAYS}
    dated: list[Recall] = []
    async with trial.user() as user:
        for at, facts in told.items():
            await user.tell(exchanges(*facts), at=at)
        user.now = START
        for at, facts in told.items():
            recalls = [recall for fact in facts for recall in await user.recalls_of(fact)]
            if not user.can_search:  # an answer need give no date, or may give today's
                recalls = [recall for recall in recalls if _has_another_day(recall, START)]
                dated += recalls
            if recalls and not any(is_dated(recall, at) for recall in recalls):
                fact = next(fact for fact in facts if fact.found_in(recalls[:1]))
                raise _misdated(fact, at, recalls[0])
    if not trial.has_found_any:
        raise nothing_found(told[_DAYS[0]][0])
    if not (user.can_search or dated):
        raise Skip("its answers give no dates.")


def _has_another_day(answer: Recall, today: datetime) -> bool:
    days = (each for each in dates_in(answer.text) if each.has_year and each.first == each.last)
    return bool(answer.at) or any(each.first != today.date() for each in days)


async def time_zones(trial: Trial) -> None:
    for times in _NEAR_MIDNIGHT:
        facts = trial.facts.everyday(len(times))
        async with trial.user() as user:
            for at, fact in zip(times, facts, strict=True):
                await user.learn([fact], at)
            await user.expect(facts, "A fact told near midnight was lost.", FOR_ZONES)
            for at, fact in zip(times, facts, strict=True):
                recalls = await user.recalls_of(fact)
                if recalls and all(_is_on_another_day(recall, fact, at) for recall in recalls):
                    raise _misdated(fact, at, recalls[0], "shift no date by a zone that it lacks.")
                if recalls and all(_is_in_another_zone(recall, at) for recall in recalls):
                    proof = [(f"user, at {at}", fact.statement)]
                    proof.append((f"recalled as of {recalls[0].at}", recalls[0].text))
                    mend = "convert a time with astimezone(), and replace no zone that it has."
                    raise Fault("A session's time came back in another zone.", proof, mend)


def _is_in_another_zone(recall: Recall, at: datetime) -> bool:
    """Return whether a recall has the session's time on the clock, but as another instant."""
    if not (at.tzinfo and recall.at and recall.at.tzinfo):
        return False
    return recall.at != at and recall.at.replace(tzinfo=at.tzinfo) == at


def _is_on_another_day(recall: Recall, fact: Fact, at: datetime) -> bool:
    """Return whether a recall has a day that is not the session's: in its zone, ours or UTC."""
    days = {at.date(), at.astimezone().date(), at.astimezone(UTC).date()}
    if recall.at:
        instants = (at.astimezone(), at if at.tzinfo else at.replace(tzinfo=UTC))
        is_converted = recall.at.tzinfo is not None and recall.at in instants
        return not is_converted and recall.at.date() not in days
    periods = _periods(fact.sentences_in(recall))
    return bool(periods) and not any(_overlaps(p, day, day) for p in periods for day in days)


async def relative_dates(trial: Trial) -> None:
    events = [(words, _noon(day), first, last) for words, day, first, last in _SAID_ON]
    await _resolve(trial, events)
    # Late in the evening in the west, it is already the next day in UTC.
    late, meant = _NEAR_MIDNIGHT[1][0], "2022-04-16"
    await _resolve(trial, [("I got a tattoo at {} three days ago.", late, meant, meant)])
    if not trial.has_found_any:
        raise Skip("it recalled none of the events that it was told.")


def _noon(day: str) -> datetime:
    return datetime.fromisoformat(f"{day} 12:00")


async def _resolve(trial: Trial, events: list[tuple[str, datetime, str, str]]) -> None:
    facts = [trial.facts.stating(words, words.replace("{}", "what")) for words, *_ in events]
    (timeless,) = trial.facts.everyday(1)
    async with trial.user() as user:
        await user.learn([timeless], events[0][1] - timedelta(days=40))
        for fact, (_, at, _, _) in zip(facts, events, strict=True):
            await user.learn([fact], at)
        user.now = events[-1][1] + timedelta(days=200)
        # A date that even this has, such as the day of writing, is a stamp and dates no event.
        stamps = [p for r in await user.recalls_of(timeless) for p in _periods(r.text)]
        for fact, (_, at, first, last) in zip(facts, events, strict=True):
            meant = date.fromisoformat(first), date.fromisoformat(last)
            for recall in await user.recalls_of(fact):
                if given := _wrong_date(fact.sentences_in(recall), recall.at, at, meant, stamps):
                    proof = [(f"user, on {at:%A %Y-%m-%d}", fact.statement)]
                    proof.append(("recalled", recall.text))
                    when = first if first == last else f"{first} to {last}"
                    mend = (
                        "work out dates from session.at, in its own zone, and never by the clock."
                    )
                    raise Fault(f"An event of {when} was dated {given}.", proof, mend)


def _wrong_date(
    text: str, given: datetime | None, at: datetime, meant: _Days, stamps: list[Period]
) -> date | None:
    """Return a date that a memory gives an event, if it is neither the event's nor a stamp."""
    if "day before" in text.lower():  # which may be counted from a date that was worked out
        return None
    said = at.date(), at.astimezone(UTC).date() if at.tzinfo else at.date()
    if given and not any(
        first - _DAY <= given.date() <= last + _DAY for first, last in (meant, said)
    ):
        return given.date()
    # The session's day is taken for the event's only where nothing else can be meant by it.
    may_be_stamp = bool(stamps or _RELATIVE.search(text)) or not _ON_A_DATE.search(text)
    for reading in (swap_day_and_month(text), text):
        # With no year, 3/14 may be no date at all.
        periods = [
            p for p in dates_in(reading) if p not in stamps and (p.has_year or "/" not in text)
        ]
        wrong = [p for p in periods if not (may_be_stamp and _overlaps(p, *said))]
        if not wrong or any(_overlaps(period, *meant) for period in periods):
            return None
    return wrong[0].first


async def any_date(trial: Trial) -> None:
    """Tell facts long ago, at one instant, and after today by the clock."""
    old, first, second, future, late = ([fact] for fact in trial.facts.everyday(5))
    mend = "judge age by session.at and query.at, let lasting facts last, and key nothing by date."
    async with trial.user() as user:
        await user.learn(old, datetime(2009, 6, 16, 12))
        await user.expect(old, "A fact told in 2009 was lost.", mend)
        for facts in (first, second):
            await user.learn(facts, START)
        await user.expect(old, "A fact told in 2009 was lost by 2023.", mend)
        what = "Of two sessions with the same date and time, one was lost."
        await user.expect([*first, *second], what, mend)
        await user.learn(future, datetime(2061, 6, 16, 12))
        await user.expect(future, "A fact told in 2061, and asked for a day later, was lost.", mend)
    async with trial.user() as user:
        await user.learn(first)
        with trial.allowing_refusal():  # since a run gives sessions in order
            await user.learn(late, _DAYS[0])
            user.now = START + timedelta(days=1)
            what = "A fact was lost when sessions came out of order."
            await user.expect([*first, *late], what, "store a session whatever its date.")


async def undated(trial: Trial) -> None:
    facts = trial.facts.everyday(3)
    async with trial.user(now=None) as user:
        await user.tell(exchanges(*facts[:2]), exchanges(facts[2]))
        await user.expect(facts, "A fact in a session with no date was lost.", FOR_UNDATED)
        await trial.ask_a_stranger(facts)
    async with trial.user() as user:
        await user.learn(facts := trial.facts.everyday(1))
        user.now = None
        await user.expect(facts, "A question with no date found nothing.", FOR_UNDATED)
