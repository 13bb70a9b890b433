"""What the `memory` and `memory_judge` fixtures give to an ordinary test."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NoReturn, Protocol, TypeVar

from pytest_memops._core.model import Question, Rubric
from pytest_memops._core.protocol import Judgement, Message, Query, Recall
from pytest_memops._core.settings import SYSTEM_READER
from pytest_memops._datasets import timeline
from pytest_memops._datasets.fields import parse_date
from pytest_memops._engine.replay import make_query
from pytest_memops._scoring.evidence import cut_to_context
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._util.errors import QuestionError

Returned = TypeVar("Returned")
Said = str | tuple[str, str]
When = datetime | str | None


class Loop(Protocol):
    """The event loop that systems run on, as a test reaches it."""

    @property
    def can_block(self) -> bool:
        """Whether `run` can be called from here."""

    def run(self, work: Coroutine[Any, Any, Returned], /) -> Returned:
        """Run a coroutine to its end, from sync code."""

    async def wait(self, work: Coroutine[Any, Any, Returned], /) -> Returned:
        """Run a coroutine to its end, from any loop."""


@dataclass
class Users:
    """One test's users of one system, and what they share."""

    spec: SystemSpec
    scorer: Scorer
    loop: Loop
    cleanup: ExitStack
    skip: Callable[[str], NoReturn]
    _by_name: dict[str | None, "Memory"] = field(default_factory=dict)

    def named(self, name: str | None) -> "Memory":
        """Return the user of that name. The one that the fixture itself stands for has none."""
        if name not in self._by_name:
            self._by_name[name] = Memory(self)
        return self._by_name[name]

    def have(self, method: str) -> bool:
        return callable(getattr(self.named(None).system, method, None))


class Memory:
    """The `memory` fixture: one user of the chosen system, for one test.

    Each call that reaches the system has a twin to await, whose name ends in `_async`.
    """

    def __init__(self, users: Users) -> None:
        self._users, self._loop, self._scorer = users, users.loop, users.scorer
        relay = users.scorer.open_relay(users.spec.llm, is_in_a_test=True)
        self._instance = Instance(users.spec, users.scorer.settings.timeout, relay)
        self._busy = asyncio.Lock()
        self._sessions = 0
        self._conversations = defaultdict[str, str](self._instance.new_conversation)
        users.cleanup.callback(lambda: self._loop.run(self._close()))
        if self._loop.can_block:  # or else its first call opens it
            self._loop.run(self._open())

    @property
    def system(self) -> Any:
        """The object that the factory returned for this user."""
        if not self._instance.scope_id:
            self._loop.run(self._open())
        return self._instance.system

    def user(self, name: str) -> "Memory":
        """Return another user of the same system. In one test, a name always gives the same."""
        return self._users.named(name)

    def tell(self, *turns: Said, at: When = None) -> None:
        """Add one session. A turn is the user's words, or a `(role, words)` pair."""
        self._loop.run(self._tell(self._messages(turns), _moment(at)))

    async def tell_async(self, *turns: Said, at: When = None) -> None:
        await self._loop.wait(self._tell(self._messages(turns), _moment(at)))

    def chat(self, text: str, *, conversation: str = "main", at: When = None) -> str:
        """Return an agent's reply to one message. A new name starts a new conversation."""
        return self._loop.run(self._chat(text, conversation, _moment(at)))

    async def chat_async(self, text: str, *, conversation: str = "main", at: When = None) -> str:
        return await self._loop.wait(self._chat(text, conversation, _moment(at)))

    def search(self, question: str, *, at: When = None) -> list[Recall]:
        """Return the context that a reader would get."""
        return self._loop.run(self._search(self._query(question, at)))

    async def search_async(self, question: str, *, at: When = None) -> list[Recall]:
        return await self._loop.wait(self._search(self._query(question, at)))

    def ask(self, question: str, *, at: When = None) -> str:
        """Return the reader's answer, by default `extractive`'s. With no `search`, its own."""
        return self._loop.run(self._ask(self._query(question, at)))

    async def ask_async(self, question: str, *, at: When = None) -> str:
        return await self._loop.wait(self._ask(self._query(question, at)))

    def dump(self) -> list[Recall]:
        """Return all that the system stores, ready for `== snapshot`."""
        return self._loop.run(self._call(Instance.dump))

    async def dump_async(self) -> list[Recall]:
        return await self._loop.wait(self._call(Instance.dump))

    def restart(self) -> None:
        """Have the system reopen from storage. If it has no `restart`, skip the test."""
        self._skip_without("restart")
        self._loop.run(self._call(Instance.restart))

    async def restart_async(self) -> None:
        self._skip_without("restart")
        await self._loop.wait(self._call(Instance.restart))

    def erase(self) -> None:
        """Have the system delete all of this user. If it has no `erase`, skip the test."""
        self._skip_without("erase")
        self._loop.run(self._erase())

    async def erase_async(self) -> None:
        self._skip_without("erase")
        await self._loop.wait(self._erase())

    @asynccontextmanager
    async def _in_turn(self) -> AsyncIterator[Instance]:
        """Yield the open instance under its lock, so that calls awaited together never overlap."""
        async with self._busy:
            if not self._instance.scope_id:
                await self._instance.open()
            yield self._instance

    async def _open(self) -> None:
        async with self._in_turn():
            pass

    async def _close(self) -> None:
        async with self._busy:
            await self._instance.close()

    async def _call(self, method: Callable[[Instance], Coroutine[Any, Any, Returned]]) -> Returned:
        async with self._in_turn() as instance:
            return await method(instance)

    async def _tell(self, messages: list[timeline.Message], at: datetime | None) -> None:
        async with self._in_turn() as instance:
            self._sessions += 1
            await instance.add(timeline.make_session(self._sessions, at, messages))
            await instance.settle()

    async def _chat(self, text: str, conversation: str, at: datetime | None) -> str:
        async with self._in_turn() as instance:
            self._require("chat", "Use tell() and ask().")
            reply = await instance.chat(Message(text, self._conversations[conversation], at))
            await instance.settle()
            return reply.text

    async def _search(self, query: Query) -> list[Recall]:
        async with self._in_turn() as instance:
            self._require("search", "Use ask(), which gives its own answer.")
            return cut_to_context(await instance.search(query), query)

    async def _ask(self, query: Query) -> str:
        async with self._in_turn() as instance:
            if self._scorer.settings.reader == SYSTEM_READER or not instance.can_search:
                return await instance.answer(query)
        asked = Question(text=query.text, gold="", rubric=Rubric.FACT, at=query.at)
        return (await self._scorer.read(asked, await self._search(query), [])).text

    async def _erase(self) -> None:
        async with self._in_turn() as instance:
            await instance.erase()
            await instance.settle()

    def _messages(self, turns: Sequence[Said]) -> list[timeline.Message]:
        pairs = [("user", turn) if isinstance(turn, str) else turn for turn in turns]
        if any(len(pair) != 2 for pair in pairs):
            raise TypeError(
                "a turn is a string or a (role, words) pair. For a list, use tell(*turns)"
            )
        # Were the turn left out, a test that the text does no harm could not fail.
        if any(role == "tool" for role, _ in pairs) and not self._users.have("add"):
            self._users.skip(f"{self._users.spec.name} has no add(), so it takes no tool turn.")
        return [timeline.Message(role, role, content) for role, content in pairs]

    def _query(self, question: str, at: When) -> Query:
        capabilities = self._users.spec.capabilities
        return make_query(question, _moment(at), capabilities, self._scorer.settings)

    def _require(self, method: str, mend: str) -> None:
        if not self._instance.has(method):
            raise QuestionError(f"{self._users.spec.name} has no {method}(). {mend}")

    def _skip_without(self, method: str) -> None:
        if not self._users.have(method):
            self._users.skip(f"{self._users.spec.name} has no {method}().")


class MemoryJudge:
    """The `memory_judge` fixture: the chosen judge."""

    def __init__(self, loop: Loop, scorer: Scorer) -> None:
        self._loop = loop
        self._scorer = scorer

    def __call__(self, answer: str, *, question: str, gold: str, rubric: str = "fact") -> Judgement:
        """Return a judgement that is true if the answer is right. A failed assert shows why."""
        return self._loop.run(self._scorer.judge(_question(question, gold, rubric), answer, []))

    async def judge_async(
        self, answer: str, *, question: str, gold: str, rubric: str = "fact"
    ) -> Judgement:
        asked = _question(question, gold, rubric)
        return await self._loop.wait(self._scorer.judge(asked, answer, []))


def _question(text: str, gold: str, rubric: str) -> Question:
    if rubric == Rubric.CHOICE:
        raise ValueError("a choice needs no judge: compare the letters")
    if rubric not in list(Rubric):
        judged = ", ".join(each for each in Rubric if each is not Rubric.CHOICE)
        raise ValueError(f'"{rubric}" is not a rubric. Use one of: {judged}')
    return Question(text=text, gold=gold, rubric=Rubric(rubric))


def _moment(at: When) -> datetime | None:
    return parse_date(at) if isinstance(at, str) else at
