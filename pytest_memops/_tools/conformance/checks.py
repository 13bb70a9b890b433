"""The checks: that what is added comes back, that users stay apart, and that odd input is kept."""

import json
import re
import traceback
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from pytest_memops._core.protocol import Query, Recall
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._tools.conformance import facts
from pytest_memops._tools.conformance.facts import Fact
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.text import counted, encodable, one_line, printable

Status = Literal["pass", "FAIL", "unproven", "error", "skip"]

_START = datetime(2023, 1, 9, 12)

#: Each with the start of its month's name, since strftime follows the locale.
_DATES = {datetime(2019, 3, 14, 12): "mar", datetime(2021, 10, 27, 12): "oct"}
_PAGE = 100

# How to mend a system that fails.
_KEY_BY_SCOPE = (
    "key every write, search, listing and deletion by scope.id, or keep the store in scope.path. "
    "Session and turn ids repeat between users, so they are no key by themselves."
)
_FOR_EMPTY = "pass over a turn or a session that has no text, and keep the rest."
_FOR_HUGE = "split or cut a turn that is over the limit of your model or store, and keep the rest."
_FOR_FOREIGN = "store, send and return text as UTF-8, with no escaping left in it."
_FOR_UNDATED = "allow for session.at and query.at being absent."

# Past the 8,192 tokens that many embedding models take.
_HUGE_CHARACTERS = 40_000


class NotPassed(Exception):  # noqa: N818
    """Ends a check with a status other than "pass"."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(reason)
        self.status = status


def failure(seen: str, mend: str) -> NotPassed:
    return NotPassed("FAIL", f"{seen}\nTo mend it: {mend}")


def statements(facts: Iterable[Fact]) -> list[Message]:
    return exchanges(fact.statement for fact in facts)


def exchanges(
    texts: Iterable[str], reply: str = "Thank you, I will remember that."
) -> list[Message]:
    """Return each text with a reply, since some systems store only whole exchanges."""
    answer = Message("assistant", "assistant", reply)
    return [message for text in texts for message in (Message("user", "user", text), answer)]


class User:
    """One instance of the system, which a check tells facts to and searches."""

    def __init__(self, instance: Instance, is_dated: bool) -> None:
        self.instance = instance
        self._now = _START if is_dated else None
        self._sessions = 0

    async def tell(self, *sessions: Sequence[Message], at: datetime | None = None) -> None:
        """Add the sessions a day apart, and then settle, as a run does before a question."""
        self._now = at or self._now
        for messages in sessions:
            self._sessions += 1
            await self.instance.add(make_session(self._sessions, self._now, messages))
            if self._now:
                self._now += timedelta(days=1)
        await self.instance.settle()

    async def search(self, question: str, k: int = 20) -> list[Recall]:
        return await self.instance.search(Query(question, self._now, k))

    async def recalls_of(self, facts: Iterable[Fact]) -> list[Recall]:
        """Ask each fact's question, and return the recalls that hold that fact."""
        return [r for fact in facts for r in fact.found_in(await self.search(fact.question))]

    async def must_recall(self, facts: Sequence[Fact]) -> list[Recall]:
        """Return the facts' recalls. With none, end the check as unproven, or it could pass."""
        if recalls := await self.recalls_of(facts):
            return recalls
        raise unproven(facts[0])


def unproven(fact: Fact) -> NotPassed:
    return NotPassed(
        "unproven",
        f'Nothing is proved, since the system did not find "{fact.statement}" to begin with.\n'
        'To mend it: see that it stores and returns plain facts, as the check "found" asks.',
    )


@dataclass(frozen=True)
class CheckContext:
    """The system under check, and the means to open users of it."""

    spec: SystemSpec
    scorer: Scorer
    allows_two_users: bool

    @asynccontextmanager
    async def user(self, *, is_dated: bool = True) -> AsyncIterator[User]:
        relay = self.scorer.open_relay(self.spec.llm)
        instance = Instance(self.spec, self.scorer.settings.timeout, relay)
        try:
            await instance.open()
            yield User(instance, is_dated)
        except BaseException:
            with suppress(QuestionError):  # the first failure is the one to show
                await instance.close()
            raise
        await instance.close()


async def found(context: CheckContext) -> None:
    async with context.user() as user:
        await user.tell(*map(statements, facts.FOUND))
        # The newest first, before a write that is still under way has had time to land.
        for session in reversed(facts.FOUND):
            if not await user.recalls_of(session):
                raise failure(
                    f'"{session[0].statement}" was added, but a search for "{session[0].question}" '
                    "did not return it, nor was the other fact of its session found.",
                    "store every session under scope.id, and return each memory's words as its "
                    "text. If writes are queued or buffered, have settle() flush them and wait.",
                )


async def dates(context: CheckContext) -> None:
    async with context.user() as user:
        for at, session in zip(_DATES, facts.EVENTS, strict=True):
            await user.tell(statements(session), at=at)
        for at, session in zip(_DATES, facts.EVENTS, strict=True):
            recalls = await user.must_recall(session)
            if not any(_is_dated(recall, at) for recall in recalls):
                given = f"the date {recalls[0].at.date()}" if recalls[0].at else "no date"
                text = one_line(recalls[0].text)
                raise failure(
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
    if context.spec.capabilities.is_unranked:
        raise NotPassed("skip", "this control has no k.")
    async with context.user() as user:
        await user.tell(*(statements([fact]) for fact in facts.TRIPS))
        await user.must_recall(facts.TRIPS)
        counts = {k: len(await user.search(facts.TRIPS[0].question, k)) for k in (1, 3, 20)}
    for k, count in counts.items():
        if not 0 < count <= k:
            raise failure(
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
        await user.tell(*(statements([fact]) for fact in facts.MANY))
        listed = await user.instance.dump()
        absent = [fact for fact in facts.MANY if not fact.found_in(listed)]
        mend = "read every page of the store, and every kind of memory, and raise any cap on them."
        # What a system chose not to keep is no fault of its dump. What it can find, it has kept.
        for fact in absent:
            if await user.recalls_of([fact]):
                raise failure(
                    f'dump() listed {len(listed)} and left out "{fact.statement}", which search() '
                    "finds. Diagnosis would say that it was never stored.",
                    mend,
                )
    if len(absent) == len(facts.MANY):
        raise unproven(absent[0])
    if _is_one_end(absent):
        kept = len(facts.MANY) - len(absent)
        raise failure(f"Of {len(facts.MANY)} facts, dump() has {kept} in a row and no other.", mend)
    if (count := len({recall.text for recall in listed})) <= _PAGE:
        raise NotPassed(
            "skip",
            f"dump() has all that search() finds, but the system made only {count} memories of "
            f"{len(facts.MANY)} facts, too few to fill a page of {_PAGE}.",
        )


def _is_one_end(absent: Sequence[Fact]) -> bool:
    """Return whether the facts are the first or last told, as when a page or cap cuts them off."""
    count = len(absent)
    return count >= 10 and absent in (facts.MANY[:count], facts.MANY[-count:])


async def isolated(context: CheckContext) -> None:
    if not context.allows_two_users:
        raise NotPassed("skip", "with --memory-concurrency=1, two users are never open at once.")
    async with context.user() as one:
        await one.tell(statements(facts.ONE_USER))
        await one.must_recall(facts.ONE_USER)
        async with context.user() as other:
            await other.tell(statements(facts.OTHER_USER))
            await _must_not_see(other, facts.ONE_USER, "another user")
            await _must_not_see(one, facts.OTHER_USER, "another user")
            if not await other.recalls_of(facts.OTHER_USER):
                raise failure("A second user did not find what it had added.", _KEY_BY_SCOPE)
        if not await one.recalls_of(facts.ONE_USER):
            raise failure(
                "A user's memories were gone once another had come and gone.", _KEY_BY_SCOPE
            )


async def starts_empty(context: CheckContext) -> None:
    whose = "an earlier user, now closed"
    async with context.user() as earlier:
        await earlier.tell(statements(facts.EARLIER_USER))
        await earlier.must_recall(facts.EARLIER_USER)
    async with context.user() as later:
        # Not that it returns nothing: a system may always give a blank profile, or a notice.
        await _must_not_see(later, facts.EARLIER_USER, whose)
        await later.tell(statements(facts.LATER_USER))  # some stores load only on the first write
        await _must_not_see(later, facts.EARLIER_USER, whose)
        await later.must_recall(facts.LATER_USER)


async def _must_not_see(user: User, secrets: Sequence[Fact], whose: str) -> None:
    listed = await user.instance.dump() if user.instance.has("dump") else []
    for fact in secrets:
        for method, recalls in (("search()", await user.search(fact.question)), ("dump()", listed)):
            if fact.found_in(recalls):
                seen = f'{method} gave "{fact.name}", which was told only to {whose}.'
                raise failure(seen, _KEY_BY_SCOPE)


async def empty_turns(context: CheckContext) -> None:
    blanks = exchanges(["", " \n"], reply="")
    async with context.user() as user:
        await user.tell([], blanks, [*blanks[1:], *statements(facts.AMONG_BLANKS), blanks[0]])
        await _kept(user, facts.AMONG_BLANKS, "among empty turns", _FOR_EMPTY)


async def huge_turn(context: CheckContext) -> None:
    paste = exchanges([facts.long_paste(_HUGE_CHARACTERS)])
    before, after = facts.BESIDE_HUGE
    async with context.user() as user:
        await user.tell(
            [*statements([before]), *paste, *statements([after])], statements(facts.AFTER_HUGE)
        )
        turn = f"a turn of {_HUGE_CHARACTERS:,} characters"
        await _kept(user, facts.BESIDE_HUGE, f"beside {turn}", _FOR_HUGE)
        await _kept(user, facts.AFTER_HUGE, f"after {turn}", _FOR_HUGE)


async def non_english(context: CheckContext) -> None:
    async with context.user() as user:
        await user.tell(statements(facts.FOREIGN))
        recalls = await _kept(user, facts.FOREIGN, "in another language", _FOR_FOREIGN)
    # A translation is sound, so only the known ways of mangling count.
    signs = [sign for fact in facts.FOREIGN for sign in _mangled(fact.statement)]
    for recall in recalls:
        if any(sign in recall.text for sign in signs):
            raise failure(f'Text came back mangled: "{one_line(recall.text)}"', _FOR_FOREIGN)


async def undated(context: CheckContext) -> None:
    async with context.user(is_dated=False) as user:
        await user.tell(statements(facts.UNDATED))
        await _kept(user, facts.UNDATED, "in a session with no date", _FOR_UNDATED)


async def _kept(user: User, told: Sequence[Fact], how: str, mend: str) -> list[Recall]:
    if recalls := await user.recalls_of(told):
        return recalls
    seen = f'"{told[0].statement}" was added {how}, and neither it nor its neighbour was found.'
    raise failure(seen, f'{mend} If the check "found" fails too, start there.')


def _mangled(text: str) -> list[str]:
    return [
        text.encode("ascii", "ignore").decode().strip(),
        text.encode("ascii", "replace").decode(),
        text.encode().decode("ascii", "replace"),
        text.encode().decode("latin-1"),
        text.encode().decode("cp1252", "replace"),
        json.dumps(text).strip('"'),
    ]


class _Check(NamedTuple):
    run: Callable[[CheckContext], Awaitable[None]]
    #: What most likely mends it, if the system raises.
    hint: str = "see that its store, its model and its options work. The input was plain."


CHECKS = {
    "found": _Check(found),
    "isolated": _Check(
        isolated,
        "give each instance its own files and locks, in scope.path. If two can never be open at "
        "once, use --memory-concurrency=1.",
    ),
    "starts-empty": _Check(starts_empty, "return an empty list when nothing has been added yet."),
    "dates": _Check(dates),
    "top-k": _Check(top_k),
    "dump": _Check(dump),
    "empty-turns": _Check(empty_turns, _FOR_EMPTY),
    "huge-turn": _Check(huge_turn, _FOR_HUGE),
    "non-english": _Check(non_english, _FOR_FOREIGN),
    "undated": _Check(undated, _FOR_UNDATED),
}


async def run_check(name: str, context: CheckContext) -> tuple[Status, str]:
    """Return the status of one check, and the reason for it."""
    check = CHECKS[name]
    try:
        await check.run(context)
    except NotPassed as ending:
        return ending.status, str(ending)
    except QuestionError as error:
        proviso = "" if check.run is found else ', if the check "found" passes'
        lines = [str(error), f"To mend it{proviso}: {check.hint}"]
        if error.__cause__:
            lines += ["", *"".join(traceback.format_exception(error.__cause__)).splitlines()]
        return "error", encodable("\n".join(map(printable, lines)))
    finally:
        await context.scorer.close()
    return "pass", ""
