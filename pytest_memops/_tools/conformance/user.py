"""One user of the system under check, and the ways in which a check can end."""

from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from pytest_memops._core.protocol import Query, Recall
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._tools.conformance.facts import Fact
from pytest_memops._util.errors import QuestionError

Status = Literal["pass", "FAIL", "unproven", "error", "skip"]

_START = datetime(2023, 1, 9, 12)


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
