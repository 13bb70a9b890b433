"""Streams one history into one instance of a system, and puts questions to it on the way."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from pytest_memops._context import context_tokens, cut_to_context
from pytest_memops._errors import QuestionError
from pytest_memops._judging.evidence import Matcher, leaked
from pytest_memops._judging.ranking import rank_gold
from pytest_memops._model import Ability, History, Question
from pytest_memops._protocol import Factory, Query, Recall
from pytest_memops._results import Call, Result, Stage
from pytest_memops._settings import SYSTEM_READER, Settings
from pytest_memops._systems.controls import LongContext, Oracle
from pytest_memops._systems.instance import Instance, Subject


def make_query(
    text: str, at: datetime | None, factory: Factory | None, settings: Settings
) -> Query:
    if factory in (LongContext, Oracle):
        return Query(text, at, k=sys.maxsize, budget=settings.window)
    return Query(text, at, k=settings.top_k, budget=min(settings.budget, settings.window))


class Interview:
    def __init__(self, history: History, subject: Subject, settings: Settings) -> None:
        self._history = history
        self._subject = subject
        self._settings = settings
        self._matcher = Matcher(history)
        self._instance: Instance | None = None
        self._failure: str | None = None
        self.sessions_added = 0
        self.sessions = len(history.sessions)

    def reason_to_skip(self, question: Question) -> str | None:
        if self._settings.mode == "answer":
            return None
        if question.ability is Ability.ABSTENTION:
            return (
                "Only an answer can show abstention. "
                "--memory-reader=extractive gives one with no key."
            )
        if not question.forgotten and not self._history.evidence[question.id]:
            return "It marks no evidence, so only an answer can settle it."
        return None

    async def catch_up(self, question: Question, result: Result) -> None:
        """Adds the sessions that come before the question. A failed add is never retried."""
        if self._failure:
            raise QuestionError(self._failure)
        try:
            if self._instance is None:
                self._instance = Instance(self._subject, self._settings.timeout)
                await self._instance.open()
            due = self._history.sessions[self.sessions_added : question.after]
            for session in due:
                with _timed("add", result):
                    await self._instance.add(session)
                self.sessions_added += 1
            if due:
                await self._instance.settle()
        except QuestionError as error:
            self._failure = str(error)
            raise

    async def put(self, question: Question, result: Result) -> tuple[Query, list[Recall]]:
        """Returns the context, and notes in the result what it holds and lacks."""
        assert self._instance is not None
        query = make_query(question.text, question.at, self._subject.factory, self._settings)
        if self._subject.factory is Oracle:
            self._instance.system.reveal(self._history.evidence[question.id])
        with _timed("search", result):
            recalls = await self._instance.search(query)
        if self._settings.reader == SYSTEM_READER:
            with _timed("reader", result):
                result.answer = await self._instance.answer(query)

        context = cut_to_context(recalls, query)
        result.context_tokens = context_tokens(context)
        result.leaked = leaked(question, context)
        if question.ability is not Ability.ABSTENTION:
            result.missed_evidence = [each.text for each in self._matcher.missed(question, context)]
        if self._subject.factory is LongContext:
            if self._instance.system.overflowed:
                result.notes.append(
                    "The history is over the window, so its oldest turns were dropped"
                )
        elif self._subject.factory is not Oracle:
            self._rank(question, recalls, query.k, result)
        return query, context

    async def close(self) -> None:
        instance, self._instance = self._instance, None
        if instance:
            await instance.close()

    def _rank(self, question: Question, recalls: list[Recall], k: int, result: Result) -> None:
        result.ranking = rank_gold(question, self._history, recalls, k)
        ranks = result.ranking.get("session")
        # Where recalls are turns, k of them can run out long before the sessions do.
        had_room = (
            ranks and ranks.cited and (len(recalls) < k or ranks.cited >= self.sessions_added)
        )
        if had_room and k >= self.sessions_added:
            result.notes.append(
                f"k={k} covers the whole history, so session recall at that depth tests no ranking"
            )


@contextmanager
def _timed(stage: Stage, result: Result) -> Iterator[None]:
    started = time.perf_counter()
    yield
    result.calls.append(Call(stage=stage, seconds=time.perf_counter() - started))
