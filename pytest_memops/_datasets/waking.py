"""A clock that runs only from 08:00 to 23:00, since few people chat through every night."""

from contextlib import suppress
from datetime import datetime, timedelta

_MORNING = 8 * 60
MINUTES_A_DAY = 15 * 60


def minutes_between(since: datetime, until: datetime) -> int:
    return _reading(_in_zone_of(since, until)) - _reading(since)


def later(at: datetime, minutes: int) -> datetime:
    day, minute = divmod(max(_reading(at) + minutes, MINUTES_A_DAY), MINUTES_A_DAY)
    midnight = datetime.fromordinal(min(day, datetime.max.toordinal())).replace(tzinfo=at.tzinfo)
    return midnight + timedelta(minutes=_MORNING + minute)


def spread(since: datetime, until: datetime, count: int) -> list[datetime]:
    """Even steps, with one to spare at each end."""
    span = minutes_between(since, until)
    steps = (later(since, span * n // (count + 1)) for n in range(1, count + 1))
    return [min(max(at, since), until) for at in steps]


def _reading(at: datetime) -> int:
    minute = min(max(at.hour * 60 + at.minute - _MORNING, 0), MINUTES_A_DAY)
    return at.toordinal() * MINUTES_A_DAY + minute


def _in_zone_of(model: datetime, at: datetime) -> datetime:
    with suppress(OverflowError):  # on the calendar's first or last day
        return at.astimezone(model.tzinfo) if model.tzinfo else at
    return at
