"""What the `memory` and `memory_judge` fixtures give to an ordinary test."""

import asyncio
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from typing import Any, TypeVar

import pytest

from pytest_memops._core.model import Question, Rubric
from pytest_memops._core.protocol import Query, Recall
from pytest_memops._core.settings import SYSTEM_READER
from pytest_memops._datasets.dates import parse_date
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._engine.config import configuration_of
from pytest_memops._engine.replay import make_query
from pytest_memops._llm.endpoint import require_endpoint
from pytest_memops._plugin.items import factory_of
from pytest_memops._plugin.scrubbing import start_scrubbing
from pytest_memops._scoring.evidence import cut_to_context
from pytest_memops._scoring.judge_prompts import Judgement
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import Instance, SystemSpec

Returned = TypeVar("Returned")


class _SessionLoop:
    """Runs a coroutine to its end for a test that is itself sync, or async on another loop."""

    def __init__(self, request: pytest.FixtureRequest) -> None:
        self._loop: asyncio.AbstractEventLoop = request.getfixturevalue("_memory_loop")

    def run(self, work: Coroutine[Any, Any, Returned]) -> Returned:
        __tracebackhide__ = True
        if self._loop.is_running():
            work.close()
            pytest.fail('the memory fixtures cannot be used in a test with loop_scope="session"')
        try:
            asyncio.get_running_loop()
        except RuntimeError:
            pass
        else:
            with ThreadPoolExecutor(1) as thread:
                return thread.submit(self._loop.run_until_complete, work).result()
        return self._loop.run_until_complete(work)


class Memory:
    """One instance of the chosen system, for one test."""

    def __init__(
        self, loop: _SessionLoop, spec: SystemSpec, instance: Instance, scorer: Scorer
    ) -> None:
        self._loop = loop
        self._spec = spec
        self._instance = instance
        self._scorer = scorer
        self._sessions = 0

    def tell(self, *turns: str | tuple[str, str], at: datetime | str | None = None) -> None:
        """Adds one session. A turn is the user's words, or a `(role, words)` pair."""
        pairs = [("user", turn) if isinstance(turn, str) else turn for turn in turns]
        if any(len(pair) != 2 for pair in pairs):
            raise TypeError(
                "a turn is a string or a (role, words) pair. For a list, use tell(*turns)"
            )
        self._sessions += 1
        messages = [Message(role, role, content) for role, content in pairs]
        self._loop.run(self._instance.add(make_session(self._sessions, _moment(at), messages)))
        self._loop.run(self._instance.settle())

    def search(self, question: str, *, at: datetime | str | None = None) -> list[Recall]:
        """The context that a reader would get."""
        query = self._query(question, at)
        return cut_to_context(self._loop.run(self._instance.search(query)), query)

    def ask(self, question: str, *, at: datetime | str | None = None) -> str:
        """The reader's answer. With no reader set, the `extractive` one answers."""
        query = self._query(question, at)
        if self._scorer.settings.reader == SYSTEM_READER:
            return self._loop.run(self._instance.answer(query))
        asked = Question(text=question, gold="", rubric=Rubric.FACT, at=query.at)
        return self._loop.run(self._scorer.read(asked, self.search(question, at=at), [])).text

    def dump(self) -> list[Recall]:
        """All that the system stores, ready for `== snapshot`."""
        return self._loop.run(self._instance.dump())

    def _query(self, question: str, at: datetime | str | None) -> Query:
        return make_query(question, _moment(at), self._spec.factory, self._scorer.settings)


class MemoryJudge:
    def __init__(self, loop: _SessionLoop, scorer: Scorer) -> None:
        self._loop = loop
        self._scorer = scorer

    def __call__(self, answer: str, *, question: str, gold: str, rubric: str = "fact") -> Judgement:
        """True if the answer is right. A failed assert shows the verdict's reason."""
        if rubric == Rubric.CHOICE:
            raise ValueError("a choice needs no judge: compare the letters")
        if rubric not in list(Rubric):
            judged = ", ".join(each for each in Rubric if each is not Rubric.CHOICE)
            raise ValueError(f'"{rubric}" is not a rubric. Use one of: {judged}')
        asked = Question(text=question, gold=gold, rubric=Rubric(rubric))
        return self._loop.run(self._scorer.judge(asked, answer, []))


def _moment(at: datetime | str | None) -> datetime | None:
    return parse_date(at) if isinstance(at, str) else at


def open_memory(request: pytest.FixtureRequest) -> Iterator[Memory]:
    configuration = configuration_of(request.config)
    if configuration.answers:
        pytest.skip("needs --memory-system")
    system = getattr(request, "param", configuration.systems[0])
    factory = factory_of(system, request)
    loop, scorer = _SessionLoop(request), configuration.scorer(concurrency=1)
    spec = configuration.spec(system, system, factory)
    instance = Instance(spec, configuration.settings.timeout, scorer.relay(spec.llm))
    try:
        loop.run(instance.open())
        yield Memory(loop, spec, instance, scorer)
    finally:
        try:
            loop.run(instance.close())
        finally:
            loop.run(scorer.close())


def open_judge(request: pytest.FixtureRequest) -> Iterator[MemoryJudge]:
    start_scrubbing(request.config)
    configuration = configuration_of(request.config)
    if (model := configuration.settings.judge_model) and not configuration.endpoint:
        require_endpoint(configuration.environment, request.config.rootpath, model)
    loop, scorer = _SessionLoop(request), configuration.scorer(concurrency=1)
    yield MemoryJudge(loop, scorer)
    loop.run(scorer.close())
