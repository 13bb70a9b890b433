"""Checks that what goes in comes out: at all, with its date, k at a time, and in full."""

import re
from collections.abc import Sequence
from datetime import datetime

from pytest_memops._core.protocol import Recall
from pytest_memops._systems.builtin.controls import LongContext
from pytest_memops._tools.conformance import facts
from pytest_memops._tools.conformance.facts import Fact
from pytest_memops._tools.conformance.user import CheckContext, NotPassed, fault, said, unproven
from pytest_memops._util.text import counted, one_line

#: Each with the start of its month's name, since strftime follows the locale.
_DATES = {datetime(2019, 3, 14, 12): "mar", datetime(2021, 10, 27, 12): "oct"}
_PAGE = 100


async def found(context: CheckContext) -> None:
    async with context.user() as user:
        await user.tell(*map(said, facts.FOUND))
        # The newest first, before a write that is still under way has had time to land.
        for session in reversed(facts.FOUND):
            if not await user.recalls_of(session):
                raise fault(
                    f'"{session[0].statement}" was added, but a search for "{session[0].question}" '
                    "did not return it, nor was the other fact of its session found.",
                    "store every session under scope.id, and return each memory's words as its "
                    "text. If writes are queued or buffered, have settle() flush them and wait.",
                )


async def dates(context: CheckContext) -> None:
    async with context.user() as user:
        for at, session in zip(_DATES, facts.EVENTS, strict=True):
            await user.tell(said(session), at=at)
        for at, session in zip(_DATES, facts.EVENTS, strict=True):
            recalls = await user.must_recall(session)
            if not any(_is_dated(recall, at) for recall in recalls):
                given = f"the date {recalls[0].at.date()}" if recalls[0].at else "no date"
                text = one_line(recalls[0].text)
                raise fault(
                    f'A session of {at.date()} came back with {given}: "{text}"',
                    "store session.at, not the time of the call, and return it as the recall's "
                    "`at` or in its text. Temporal questions cannot be answered without it.",
                )


def _is_dated(recall: Recall, at: datetime) -> bool:
    # A day either way allows for time zones.
    if recall.at and abs(recall.at.toordinal() - at.toordinal()) <= 1:
        return True
    numbers = {int(digits) for digits in re.findall(r"(?<!\d)\d{1,4}(?!\d)", recall.text)}
    names_month = re.search(rf"\b{_DATES[at]}(ch|ober)?\b", recall.text, re.IGNORECASE)
    return at.year in numbers and bool(names_month or {at.month, at.day} <= numbers)


async def top_k(context: CheckContext) -> None:
    if context.spec.factory is LongContext:
        raise NotPassed("skip", "this control has no k.")
    async with context.user() as user:
        await user.tell(*(said([fact]) for fact in facts.TRIPS))
        await user.must_recall(facts.TRIPS)
        counts = {k: len(await user.search(facts.TRIPS[0].question, k)) for k in (1, 3, 20)}
    for k, count in counts.items():
        if not 0 < count <= k:
            raise fault(
                f"A search with k={k} returned {counted(count, 'recall')}.",
                "pass query.k on as the store's limit, or its default will decide how much of the "
                "context is filled. If several lists are joined, cut the result to k, best first.",
            )
    if max(counts.values()) == 1:
        raise NotPassed("skip", "it returns one recall even for k=20, so k cannot be tried.")


async def dump(context: CheckContext) -> None:
    async with context.user() as user:
        if not user.instance.has("dump"):
            raise NotPassed("skip", "it has no dump(), which only --memory-diagnose needs.")
        # A session for each, so that a system that keeps one memory a session has enough.
        await user.tell(*(said([fact]) for fact in facts.MANY))
        listed = await user.instance.dump()
        absent = [fact for fact in facts.MANY if not fact.carriers(listed)]
        mend = "read every page of the store, and every kind of memory, and raise any cap on them."
        # What a system chose not to keep is no fault of its dump. What it can find, it has kept.
        for fact in absent:
            if await user.recalls_of([fact]):
                raise fault(
                    f'dump() listed {len(listed)} and left out "{fact.statement}", which search() '
                    "finds. Diagnosis would say that it was never stored.",
                    mend,
                )
    if len(absent) == len(facts.MANY):
        raise unproven(absent[0])
    if _is_one_end(absent):
        kept = len(facts.MANY) - len(absent)
        raise fault(f"Of {len(facts.MANY)} facts, dump() has {kept} in a row and no other.", mend)
    if (count := len({recall.text for recall in listed})) <= _PAGE:
        raise NotPassed(
            "skip",
            f"dump() has all that search() finds, but the system made only {count} memories of "
            f"{len(facts.MANY)} facts, too few to fill a page of {_PAGE}.",
        )


def _is_one_end(absent: Sequence[Fact]) -> bool:
    """What a model passes over is scattered. What a page or a cap cuts off is not."""
    count = len(absent)
    return count >= 10 and absent in (facts.MANY[:count], facts.MANY[-count:])
