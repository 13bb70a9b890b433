"""Watches what each session adds to a store, for a history that says what it should add."""

from collections import Counter

from pytest_memops._context import cut_to_context
from pytest_memops._diagnosis.facts import UPDATE_DEPTH, Intake
from pytest_memops._model import History
from pytest_memops._protocol import Query, Session
from pytest_memops._systems.instance import Instance


class IntakeWatch:
    def __init__(self, history: History, instance: Instance, budget: int) -> None:
        self._facts = history.facts
        self._instance = instance
        self._budget = budget
        #: The store as of the latest session, if it was dumped then.
        self._stored: Counter[str] | None = Counter()
        self.intakes: list[Intake] = []

    async def before(self, session: Session) -> None:
        if session.id not in self._facts:
            self._stored = None
        elif self._stored is None:
            self._stored = await self._dump()

    async def after(self, session: Session) -> None:
        if not (facts := self._facts.get(session.id)):
            return
        earlier, self._stored = self._stored or Counter(), await self._dump()
        added = list(self._stored - earlier) if self._instance.has("dump") else None
        intake = Intake(session, facts, added, {})
        for fact in (fact for fact in facts if fact.replaces):
            query = Query(fact.text, session.at, UPDATE_DEPTH, self._budget)
            context = cut_to_context(await self._instance.search(query), query)
            intake.found[fact] = [recall.text for recall in context]
        self.intakes.append(intake)

    async def _dump(self) -> Counter[str]:
        dump = await self._instance.dump() if self._instance.has("dump") else ()
        return Counter(recall.text for recall in dump if recall.text.strip())
