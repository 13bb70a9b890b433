"""Puts a dataset's sessions in order, under ids that give nothing away."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from pytest_memops._core.protocol import Session, Turn


class Message(NamedTuple):
    """A turn that has no id yet."""

    role: str
    speaker: str
    content: str


#: Each a `Message`, or a plain tuple of its fields, which is far quicker to make.
_Messages = Sequence[tuple[str, str, str]]
_Listed = tuple[datetime | None, _Messages]


class Timeline:
    """A history's `sessions` in the order that they happened, and `as_listed` in the file's."""

    def __init__(self, listed: Sequence[_Listed], *, is_in_order: bool = False) -> None:
        order = range(len(listed)) if is_in_order else chronological([at for at, _ in listed])
        self.sessions = tuple(
            make_session(number, *listed[index]) for number, index in enumerate(order, 1)
        )
        by_index = dict(zip(order, self.sessions, strict=True))
        self.as_listed = [by_index[index] for index in range(len(listed))]


def chronological(dates: Sequence[datetime | None]) -> list[int]:
    """Return the indices in order of date. Ties, and undated sessions, keep the file's order."""
    known = [at for at in dates if at is not None]
    if len({at.tzinfo is None for at in known}) > 1:
        raise ValueError("some dates have a time zone and some do not. Give one to all or none")
    if not known:
        return list(range(len(dates)))
    if len(known) < len(dates):
        raise ValueError("some sessions have a date and some do not. Date all or none")
    return sorted(range(len(known)), key=known.__getitem__)


def make_session(number: int, at: datetime | None, messages: _Messages) -> Session:
    turns = [Turn(f"s{number}t{n}", *message) for n, message in enumerate(messages, 1)]
    return Session(f"s{number}", at, tuple(turns))
