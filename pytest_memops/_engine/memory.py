"""What the `memory` and `memory_judge` fixtures give to an ordinary test."""

from collections.abc import Coroutine
from datetime import datetime
from typing import Any, Protocol, TypeVar

from pytest_memops._core.model import Question, Rubric
from pytest_memops._core.protocol import Judgement, Query, Recall
from pytest_memops._core.settings import SYSTEM_READER
from pytest_memops._datasets.fields import parse_date
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._engine.replay import make_query
from pytest_memops._scoring.evidence import cut_to_context
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import Instance, SystemSpec

Returned = TypeVar("Returned")


class Run(Protocol):
    """Runs a coroutine to its end, from sync code."""

    def __call__(self, work: Coroutine[Any, Any, Returned], /) -> Returned: ...


class Memory:
    """The `memory` fixture: one instance of the chosen system, for one test."""

    def __init__(self, run: Run, spec: SystemSpec, instance: Instance, scorer: Scorer) -> None:
        self._run = run
        self._spec = spec
        self._instance = instance
        self._scorer = scorer
        self._sessions = 0

    def tell(self, *turns: str | tuple[str, str], at: datetime | str | None = None) -> None:
        """Add one session. A turn is the user's words, or a `(role, words)` pair."""
        pairs = [("user", turn) if isinstance(turn, str) else turn for turn in turns]
        if any(len(pair) != 2 for pair in pairs):
            raise TypeError(
                "a turn is a string or a (role, words) pair. For a list, use tell(*turns)"
            )
        self._sessions += 1
        messages = [Message(role, role, content) for role, content in pairs]
        self._run(self._instance.add(make_session(self._sessions, _moment(at), messages)))
        self._run(self._instance.settle())

    def search(self, question: str, *, at: datetime | str | None = None) -> list[Recall]:
        """Return the context that a reader would get."""
        query = self._query(question, at)
        return cut_to_context(self._run(self._instance.search(query)), query)

    def ask(self, question: str, *, at: datetime | str | None = None) -> str:
        """Return the reader's answer. With no reader set, the `extractive` one answers."""
        query = self._query(question, at)
        if self._scorer.settings.reader == SYSTEM_READER or not self._instance.can_search:
            return self._run(self._instance.answer(query))
        asked = Question(text=question, gold="", rubric=Rubric.FACT, at=query.at)
        return self._run(self._scorer.read(asked, self.search(question, at=at), [])).text

    def dump(self) -> list[Recall]:
        """Return all that the system stores, ready for `== snapshot`."""
        return self._run(self._instance.dump())

    def _query(self, question: str, at: datetime | str | None) -> Query:
        return make_query(question, _moment(at), self._spec.capabilities, self._scorer.settings)


class MemoryJudge:
    """The `memory_judge` fixture: the chosen judge."""

    def __init__(self, run: Run, scorer: Scorer) -> None:
        self._run = run
        self._scorer = scorer

    def __call__(self, answer: str, *, question: str, gold: str, rubric: str = "fact") -> Judgement:
        """Return a judgement that is true if the answer is right. A failed assert shows why."""
        if rubric == Rubric.CHOICE:
            raise ValueError("a choice needs no judge: compare the letters")
        if rubric not in list(Rubric):
            judged = ", ".join(each for each in Rubric if each is not Rubric.CHOICE)
            raise ValueError(f'"{rubric}" is not a rubric. Use one of: {judged}')
        asked = Question(text=question, gold=gold, rubric=Rubric(rubric))
        return self._run(self._scorer.judge(asked, answer, []))


def _moment(at: datetime | str | None) -> datetime | None:
    return parse_date(at) if isinstance(at, str) else at
