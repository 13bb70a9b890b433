"""Dates as people write them. None is completed from the clock or the machine's zone."""

import re
from contextlib import suppress
from datetime import datetime, timedelta, timezone, tzinfo
from functools import lru_cache

from dateutil import parser

_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?: \(\w+\))?(?:[ T](\d\d?):(\d\d))?")
#: dateutil reads UTC+3 as POSIX does, three hours behind, which is not what people mean.
_NAME_BEFORE_OFFSET = re.compile(r"\b(?:UTC|GMT)(?=[+-]\d)")


@lru_cache(maxsize=4096)
def parse_date(text: str) -> datetime:
    text = text.strip()
    unreadable = f'"{text}" is not a date. Write it as 2024-03-02 or 2024-03-02 09:30'
    if len(text) > 80:
        raise ValueError(unreadable)
    # A benchmark holds 250,000 dates of this shape, too many for the general parser.
    if match := _YEAR_FIRST.fullmatch(text):
        year, month, day, hour, minute = map(int, match.groups("0"))
        with suppress(ValueError):
            return datetime(year, month, day, hour, minute)
        raise ValueError(unreadable)
    zoned = _NAME_BEFORE_OFFSET.sub("", text)
    try:
        # Whatever the text leaves open comes out differently in these two readings.
        one = parser.parse(zoned, default=datetime(2000, 1, 1), tzinfos=_zone)
        other = parser.parse(
            zoned, default=datetime(2004, 3, 3), tzinfos=_zone, dayfirst=not text[:4].isdigit()
        )
    except (ValueError, OverflowError, ArithmeticError):
        raise ValueError(unreadable) from None
    if one != other or f"{one.year:04}" not in text:
        raise ValueError(f'"{text}" could be more than one day. Write it as year-month-day')
    return one


def _zone(name: str | None, offset: int | None) -> tzinfo | None:
    if offset is None and name:
        raise ValueError(f"{name} means different zones in different places")
    return None if offset is None else timezone(timedelta(seconds=offset))
