"""One run of one check: its users, what each was told, and what seems to have been lost.

A check ends in a `Fault` only on proof, such as another user's fact or a changed value. That a
fact is missing proves nothing by itself, so it is noted as a `Loss`, for `checks` to confirm.
"""

import json
import re
import uuid
from collections import defaultdict
from collections.abc import AsyncIterator, Hashable, Iterable, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import NamedTuple

from pytest_memops._core.protocol import Query, Recall, Session
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._llm.session import RelaySession
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._tools.conformance.facts import Fact, FactMaker, exchanges, names_in, wording
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.text import one_line, unescaped_element, unwrapped

START = datetime(2023, 1, 9, 12)
DEFAULT_K = 20
_BOLD = re.compile(r"\*\*(\w[^*\n]*)\*\*")

KEY_BY_SCOPE = (
    "key every write, search, cache, listing and deletion by the whole of scope.id, or keep the "
    "store in scope.path. The id of a session, a turn or a conversation names no user."
)

#: A step of the proof: who spoke or what happened, and the words.
Step = tuple[str, str]


class Fault(Exception):  # noqa: N818
    """Ends a check that has seen a fault."""

    def __init__(self, what: str, proof: Iterable[Step], mend: str) -> None:
        steps = [f"  {one_line(label, 60)}: {_shortened(text)}" for label, text in proof]
        super().__init__("\n".join([what, *steps, f"To mend it: {mend}"]))


class Skip(Exception):  # noqa: N818
    """Ends a check that does not apply, or could prove nothing."""


class Loss(NamedTuple):
    """A fact that did not come back."""

    #: The same in each round of the check.
    key: Hashable
    fault: Fault
    #: What must come back when told alone, for the loss to count. None if it had come back.
    control: Fact | None = None
    #: What an agent had been asked before. It may remember that, and answer worse for it.
    asked_before: Sequence[str] = ()
    by_question: bool = False


@dataclass(frozen=True)
class CheckContext:
    """The system under check."""

    spec: SystemSpec
    scorer: Scorer
    #: How many of its users may be open at once.
    most_users: int


class Trial:
    """Opens users of the system, and watches all that they recall for each other's facts."""

    def __init__(self, context: CheckContext, seed: str, *, allows_agents: bool) -> None:
        self.context = context
        self.facts = FactMaker(seed)
        self.losses: list[Loss] = []
        self.has_found_any = False
        self._allows_agents = allows_agents
        self._relays: list[RelaySession] = []
        #: By invented name: the ids of the users that met it, and the words that it came in.
        self._heard = defaultdict[str, dict[str, str]](dict)

    @property
    def is_paid_for(self) -> bool:
        """Whether each turn may cost a call to a model. It is known once a user has been told."""
        is_seen = any(relay.used_llm or relay.used_network for relay in self._relays)
        return is_seen or self.context.spec.capabilities.has_hidden_model

    @asynccontextmanager
    async def user(
        self, scope_id: str | None = None, *, now: datetime | None = START
    ) -> AsyncIterator["User"]:
        spec, scorer = self.context.spec, self.context.scorer
        self._relays.append(relay := scorer.open_relay(spec.llm))
        instance = Instance(spec, scorer.settings.timeout, relay)
        try:
            await instance.open(scope_id)
            if not (instance.can_search or self._allows_agents):
                raise Skip("it has no search(), and its answers cannot prove this.")
            yield User(self, instance, now)
        except BaseException:
            with suppress(QuestionError):  # the first failure is the one to show
                await instance.close()
            raise
        await instance.close()

    def require_two_users(self) -> None:
        if self.context.most_users < 2:
            raise Skip("with --memory-concurrency=1, two users are never open at once.")

    def require_ranking(self) -> None:
        if self.context.spec.capabilities.is_unranked:
            raise Skip("this control does not rank, and has no k.")

    def is_outage(self, error: QuestionError) -> bool:
        """Return whether an error comes of the system's model, and so says nothing of its code."""
        try:
            for relay in self._relays:
                relay.check()
        except QuestionError:
            return True
        return isinstance(error, RunHalted)

    @contextmanager
    def allowing_refusal(self) -> Iterator[None]:
        """Leave the block if the system itself raises, as it may on input that it need not take."""
        try:
            yield
        except QuestionError as error:
            if error.__cause__ is None or self.is_outage(error):
                raise

    async def recalls_when_told_alone(self, loss: Loss) -> bool:
        """Return whether the system keeps a lost fact in the plain setting."""
        if (fact := loss.control) is None:
            return True
        async with self.user() as user:
            for question in loss.asked_before:
                await user.ask(question)
            await user.learn([fact])
            for question in loss.asked_before:  # on both sides, since either may win a tie
                await user.ask(question)
            return bool(await user.recalls_of(fact, by_question=loss.by_question))

    async def ask_a_stranger(self, facts: Iterable[Fact]) -> None:
        """Have another user ask for facts that may have been stored by a path of their own."""
        if self.context.most_users > 1:
            async with self.user() as stranger:
                await stranger.learn([self.facts.called("tortoise")])
                for fact in facts:
                    await stranger.ask(fact.question)
                await stranger.dump()

    def note_heard(self, user: "User", text: str) -> None:
        for name in names_in(text):
            self._heard[name].setdefault(user.id, text)

    def refuse_leak(self, user: "User", request: Step, recalls: Iterable[Recall]) -> None:
        for recall in recalls:
            for name in names_in(recall.text) & self._heard.keys():
                if user.id not in self._heard[name]:
                    owner, said = next(iter(self._heard[name].items()))
                    proof = [("one user's id", owner), ("told only to that user", said)]
                    proof += [("another's id", user.id), request, ("recalled", recall.text)]
                    raise Fault("One user was given another's memory.", proof, KEY_BY_SCOPE)


class User:
    """One instance of the system, which a check tells facts to and asks."""

    def __init__(self, trial: Trial, instance: Instance, now: datetime | None) -> None:
        self.instance = instance
        self.id = instance.scope_id
        self.can_search = instance.can_search
        #: When the next session takes place, and a question is asked.
        self.now = now
        self.sessions: list[Session] = []
        self._trial = trial
        self._answered: list[str] = []
        self._recalled: set[Fact] = set()

    async def add(self, messages: Sequence[Message]) -> None:
        """Add a session, and let a day pass."""
        self.sessions.append(make_session(len(self.sessions) + 1, self.now, messages))
        for message in messages:
            self._trial.note_heard(self, message.content)
        await self.instance.add(self.sessions[-1])
        if self.now:
            self.now += timedelta(days=1)

    async def tell(self, *sessions: Sequence[Message], at: datetime | None = None) -> None:
        """Add the sessions, and then settle, as a run does before a question."""
        self.now = at or self.now
        for messages in sessions:
            await self.add(messages)
        await self.instance.settle()

    async def learn(self, facts: Iterable[Fact], at: datetime | None = None) -> None:
        """Tell each fact in a session of its own."""
        await self.tell(*map(exchanges, facts), at=at)

    async def clear_caches(self) -> None:
        """Write something, so that a cached result cannot hide what another user has done."""
        await self.learn(self._trial.facts.errands(1))

    async def ask(self, question: str, k: int = DEFAULT_K) -> list[Recall]:
        """Return what a search finds or, from a system that has none, its answer."""
        if not self.can_search:
            return await self.answer(question)
        self._trial.note_heard(self, question)
        recalls = _unformatted(await self.instance.search(Query(question, self.now, k)))
        self._trial.refuse_leak(self, ("asked", question), recalls)
        return recalls

    async def answer(self, question: str) -> list[Recall]:
        """Return the system's own answer, and what it says that it drew on."""
        self._answered.append(question)
        self._trial.note_heard(self, question)
        reply = await self.instance.reply(Query(question, self.now, DEFAULT_K))
        recalls = _unformatted([Recall(reply.text), *(reply.recalls or ())])
        self._trial.refuse_leak(self, ("asked", question), recalls)
        return recalls

    async def dump(self) -> list[Recall]:
        """Return all that the system lists, which is nothing if it has no `dump`."""
        recalls = _unformatted(await self.instance.dump()) if self.instance.has("dump") else []
        self._trial.refuse_leak(self, ("called", "dump()"), recalls)
        return recalls

    async def restart(self) -> None:
        await self.instance.restart()
        await self.instance.settle()

    async def recalls_of(self, fact: Fact, *, by_question: bool = False) -> list[Recall]:
        """Return the recalls that hold a fact. Its own words are tried too, for a weak search."""
        queries = [fact.question]
        if self.can_search and not by_question:
            queries += [fact.plain or fact.statement, fact.name]
        for query in queries:
            if recalls := fact.found_in(await self.ask(query)):
                self._trial.has_found_any = True
                self._recalled.add(fact)
                return recalls
        return []

    async def mentions_of(self, fact: Fact) -> list[Recall]:
        """Return what holds a fact that has no question. An agent is asked about its name."""
        if self.can_search:
            return await self.recalls_of(fact)
        return fact.found_in(await self.answer(f"What did I tell you about {fact.name}?"))

    async def wording_of(self, facts: Iterable[Fact]) -> dict[str, str]:
        """Return the facts' recalls by their words."""
        texts = [recall.text for fact in facts for recall in await self.recalls_of(fact)]
        return {wording(text): text for text in texts}

    async def known(self, facts: Sequence[Fact], *, by_question: bool = False) -> list[Fact]:
        """Return those of the facts that come back. With none, the check could prove nothing."""
        if known := [f for f in facts if await self.recalls_of(f, by_question=by_question)]:
            return known
        raise nothing_found(facts[0])

    async def expect(
        self,
        facts: Iterable[Fact],
        what: str,
        mend: str,
        *,
        then: Step | None = None,
        by_question: bool = False,
    ) -> None:
        """Note a loss for each fact that does not come back. `then` is what may have caused it."""
        for place, fact in enumerate(facts):
            had_come_back = fact in self._recalled and self.can_search
            if await self.recalls_of(fact, by_question=by_question):
                continue
            proof = [("user", fact.statement), *([then] if then else []), ("asked", fact.question)]
            when = "before" if fact in self._recalled else "when it is told plainly and alone"
            proof.append(("recalled", f'nothing with "{fact.name}", which comes back {when}'))
            loss = Loss(what, Fault(what, proof, mend))
            if not had_come_back:
                control = fact._replace(statement=fact.plain or fact.statement)
                asked = () if self.can_search else self._answered[:-1]
                loss = Loss((what, place), loss.fault, control, asked, by_question)
            self._trial.losses.append(loss)


def nothing_found(fact: Fact) -> Skip:
    return Skip(f'it did not recall "{one_line(fact.statement, 80)}" or the like to begin with.')


def new_id() -> str:
    """Return a stem for user ids, which no real user's id can hold or match."""
    return f"{uuid.uuid4().int % 10**20:020}".replace("0", "7")


def _unformatted(recalls: Iterable[Recall]) -> list[Recall]:
    """Return them with no layout. An escape is one only in a whole JSON record or XML element."""

    def unformatted(text: str) -> str:
        if "\\u" in text and text.startswith(("{", "[")):
            with suppress(ValueError, RecursionError):
                return json.dumps(json.loads(text), ensure_ascii=False)
        return unwrapped(_BOLD.sub(r"\1", unescaped_element(text)))

    return [replace(recall, text=unformatted(recall.text)) for recall in recalls]


def _shortened(text: str, limit: int = 240) -> str:
    """Return a text on one line. Of a long one, keep the part around its first invented name."""
    line = one_line(text, len(text))
    if len(line) <= limit:
        return line
    first = min((line.lower().find(name) for name in names_in(line)), default=0)
    start = max(0, first - limit // 2)
    return ("..." if start else "") + one_line(line[start:], limit)
