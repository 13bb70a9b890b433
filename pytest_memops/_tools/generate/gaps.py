"""Where in a history filler can go, and between which dates."""

import math
from collections.abc import Sequence
from datetime import datetime, time
from typing import NamedTuple

from pytest_memops._core.model import Question
from pytest_memops._core.protocol import Session
from pytest_memops._datasets.casefile.filler import MINUTES_A_DAY, later, minutes_between

_LEAST_MINUTES_APART = 15
#: Before the history begins there is no end of room, so sessions come at this easier pace.
_MINUTES_APART = MINUTES_A_DAY // 4


class Gap(NamedTuple):
    #: The id of the session that follows it, unless it ends the history.
    before: str | None
    since: datetime | None = None
    until: datetime | None = None

    def room(self, wanted: int) -> int:
        if self.since is None or self.until is None:
            return wanted
        if (self.since.tzinfo is None) != (self.until.tzinfo is None):
            return 0
        minutes = minutes_between(self.since, self.until)
        return max(0, min(wanted, minutes // _LEAST_MINUTES_APART - 1))


def deal(
    count: int, sessions: Sequence[Session], questions: Sequence[Question]
) -> list[tuple[Gap, int]]:
    """Each gap gets an equal share, as far as it has the time. The first takes the rest."""
    first, *others = _gaps(sessions, questions)
    shares, left = {}, count
    for done, gap in enumerate(sorted(others, key=lambda gap: gap.room(count))):
        equal_share = math.ceil(left / (len(others) + 1 - done))
        shares[gap] = gap.room(equal_share)
        left -= shares[gap]
    if first.until:
        first = first._replace(since=later(first.until, -_MINUTES_APART * (left + 1)))
    dealt = [(first, left), *((gap, shares[gap]) for gap in others)]
    return [(gap, share) for gap, share in dealt if share]


def _gaps(sessions: Sequence[Session], questions: Sequence[Question]) -> list[Gap]:
    """Only those that some question is asked after."""
    at_the_end = [question for question in questions if question.after is None]
    heard = sessions if at_the_end else sessions[: max(q.after or 0 for q in questions)]
    dates = [session.at for session in sessions if session.at]
    if not dates or len(dates) < len(sessions):
        return [Gap(session.id) for session in heard] + [Gap(None)] * bool(at_the_end)
    gaps = [Gap(s.id, since, s.at) for s, since in zip(heard, [None, *dates], strict=False)]
    if at_the_end:
        gaps.append(Gap(None, dates[-1], min(_asked_at(q, dates[-1]) for q in at_the_end)))
    return gaps


def _asked_at(question: Question, last: datetime) -> datetime:
    """With no date of its own, a question takes the last session's day for today."""
    at = question.at or datetime.combine(last.date(), time(23, 59))
    return at if at.tzinfo and last.tzinfo else at.replace(tzinfo=last.tzinfo)
