"""Streams one history into one instance of a system, and puts questions to it on the way."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime

from pytest_memops._core.model import Ability, Evidence, History, Question
from pytest_memops._core.protocol import Factory, Query, Recall
from pytest_memops._core.results import Call, Result, Stage, StoreSize
from pytest_memops._core.settings import SYSTEM_READER, Settings
from pytest_memops._datasets.casefile.reader import reason_unchecked
from pytest_memops._llm.relay import RelaySession
from pytest_memops._scoring.diagnosis import StoreView, StoreWatch
from pytest_memops._scoring.evidence import (
    Finding,
    Haystack,
    RuleMatcher,
    cut_to_context,
    leaked,
    needed_evidence,
)
from pytest_memops._scoring.extraction import Intake, IntakeWatch
from pytest_memops._scoring.ranking import rank_gold
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.builtin.controls import LongContext, Oracle
from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._util.errors import QuestionError, RunHalted


class Schedule:
    """A point is the number of sessions that the system has been given."""

    def __init__(self, history: History, settings: Settings) -> None:
        self._history = history
        self._settings = settings

    def point_of(self, question: Question) -> int:
        own = self._uncut_point(question)
        return min(own, self._settings.max_sessions or own)

    def reason_to_skip(self, question: Question) -> str | None:
        is_unanswerable = question.ability is Ability.ABSTENTION
        if self._settings.mode == "evidence":
            if is_unanswerable:
                return (
                    "Only an answer can show abstention. "
                    "--memory-reader=extractive gives one with no key."
                )
            if reason := reason_unchecked(question, self._history):
                return reason
            is_checkable = question.forgotten or needed_evidence(self._history, question)
            if question.needs_answer or not is_checkable:
                return "It marks no evidence, so only an answer can settle it."
        if is_unanswerable or self.point_of(question) == self._uncut_point(question):
            return None
        cut = f"--memory-max-sessions={self._settings.max_sessions}"
        if (complete_at := self._complete_at(question)) is None:
            return f"What it rests on is not all marked, so {cut} may cut that off."
        return f"Its evidence comes after {cut}." if complete_at > self.point_of(question) else None

    def early_points(self, question: Question) -> dict[int, int]:
        """By delay. None is past the question's own point, beyond which its gold may not hold."""
        complete_at = self._complete_at(question)
        if complete_at is None:
            return {}
        points = {delay: complete_at + delay for delay in self._settings.delays}
        return {delay: point for delay, point in points.items() if point <= self.point_of(question)}

    def _uncut_point(self, question: Question) -> int:
        return question.after or len(self._history.sessions)

    def _complete_at(self, question: Question) -> int | None:
        """Unknown for a question about forgetting, since no label marks the request."""
        evidence = [] if question.forgotten else needed_evidence(self._history, question)
        return max(map(self._history.point_of, evidence), default=None)


def make_query(
    text: str, at: datetime | None, factory: Factory | None, settings: Settings
) -> Query:
    if factory in (LongContext, Oracle):
        return Query(text, at, k=sys.maxsize, budget=settings.window)
    return Query(text, at, k=settings.top_k, budget=min(settings.budget, settings.window))


@dataclass
class Observation:
    """All that scoring needs, so that the history and the instance can go before it is done."""

    query: Query
    context: list[Recall]
    findings: list[Finding]
    leaked: list[str]
    own_answer: str | None
    store: StoreView | None = None
    store_size: StoreSize | None = None
    #: The same question put earlier in the stream, by its delay.
    earlier: dict[int, "Observation"] = field(default_factory=dict)
    #: With the last question of a history that has facts.
    intakes: Sequence[Intake] = ()


class Replay:
    def __init__(
        self, history: History, questions: Sequence[Question], spec: SystemSpec, scorer: Scorer
    ) -> None:
        self._history = history
        self._spec = spec
        self._scorer = scorer
        self._settings = scorer.settings
        self._matcher = RuleMatcher(history)
        self.stream = Schedule(history, self._settings)
        self._asked_at = {
            question: self.stream.point_of(question)
            for question in questions
            if not self.stream.reason_to_skip(question)
        }
        self._early_asks = defaultdict[int, list[tuple[Question, int]]](list)
        for question in self._asked_at:
            for delay, point in self.stream.early_points(question).items():
                self._early_asks[point].append((question, delay))
        self._earlier = defaultdict[Question, dict[int, Observation]](dict)
        self._early_failures: dict[Question, str] = {}
        self._instance: Instance | None = None
        self._relay: RelaySession | None = None
        self._watch: StoreWatch | None = None
        self._intake: IntakeWatch | None = None
        self._failure: str | None = None
        self.sessions_added = 0
        self.sessions = max(self._asked_at.values(), default=0)

    async def catch_up(self, question: Question, calls: list[Call]) -> None:
        """Adds the sessions that come before the question. A failed add is never retried."""
        try:
            self._check_not_failed()
            instance = self._instance or await self._open()
            while self.sessions_added < self._asked_at[question]:
                self._check_not_failed()
                await self._add_next(instance, self._asked_at[question], calls)
        except QuestionError as error:
            self._failure = str(error)
            raise

    async def put(self, question: Question, result: Result) -> Observation:
        if question in self._early_failures:
            raise QuestionError(self._early_failures[question])
        observation, recalls = await self._observe(question, result.calls)
        observation.earlier = self._earlier.pop(question, {})
        if self._watch:
            observation.store = self._watch.view(question, self.sessions_added)
        if self._spec.factory is LongContext:
            if self._instance and self._instance.system.overflowed:
                result.notes.append(
                    "The history is over the window, so its oldest turns were dropped"
                )
        elif self._spec.factory is not Oracle:
            self._rank(question, recalls, observation.query.k, result)
        if question is next(reversed(self._asked_at)):
            await self._sum_up(observation, result)
        return observation

    def account(self, result: Result) -> None:
        """Charges the question with the model calls since the last, and raises if one failed."""
        if self._relay:
            calls = self._relay.take_calls()
            result.calls += calls
            result.used_llm = bool(calls)
            result.notes += sorted(self._relay.notes)
            self._relay.check()
        self._spec.check_threads()

    def abandon(self) -> None:
        self._failure = "the run ended first."

    async def close(self) -> None:
        instance, self._instance = self._instance, None
        if instance:
            await instance.close()

    def _check_not_failed(self) -> None:
        if self._failure:
            raise QuestionError(self._failure)

    async def _sum_up(self, last: Observation, result: Result) -> None:
        """What is true of the whole history goes with its last question."""
        assert self._instance is not None
        last.store_size = self._watch.size() if self._watch else None
        if self._intake:
            for _ in self._history.sessions[self.sessions_added : self._settings.max_sessions]:
                await self._add_next(self._instance, 0, result.calls)
            last.intakes = self._intake.intakes
        elif self._history.facts and self._spec.factory is not Oracle:
            result.notes.append(
                "The extraction and update metrics, false-memory resistance among them, need "
                "--memory-diagnose, a reader, and a model as the judge"
            )
        result.about = await self._instance.describe()

    async def _open(self) -> Instance:
        self._relay = self._scorer.relay(self._spec.llm)
        self._instance = Instance(self._spec, self._settings.timeout, self._relay)
        await self._instance.open()
        if self._settings.diagnose and self._instance.has("dump"):
            self._watch = StoreWatch(self._history, self._matcher, self._asked_at)
        can_audit = self._settings.diagnose and self._settings.judge_model in self._settings.models
        if can_audit and self._history.facts and self._spec.factory is not Oracle:
            self._intake = IntakeWatch(self._history, self._instance, self._settings.budget)
        return self._instance

    async def _add_next(self, instance: Instance, next_question_at: int, calls: list[Call]) -> None:
        point = self.sessions_added + 1
        watch = self._watch if self._watch and point in self._watch.checkpoints else None
        session = self._history.sessions[self.sessions_added]
        if self._intake:
            await self._intake.before(session)
        with _timed("add", calls):
            await instance.add(session)
            if watch or self._intake or point == next_question_at or point in self._early_asks:
                await instance.settle()
        self.sessions_added = point
        if self._intake:
            await self._intake.after(session)
        if watch:
            with _timed("dump", calls):
                dump = await instance.dump()
            watch.observe(point, dump)
        for question, delay in self._early_asks.pop(point, ()):
            try:
                self._earlier[question][delay], _ = await self._observe(question, calls)
            except RunHalted:
                raise
            except QuestionError as error:
                self._early_failures[question] = f"asked at delay {delay}, {error}"

    async def _observe(
        self, question: Question, calls: list[Call]
    ) -> tuple[Observation, list[Recall]]:
        assert self._instance is not None
        query = make_query(question.text, question.at, self._spec.factory, self._settings)
        if self._spec.factory is Oracle:
            self._instance.system.reveal(self._shown_to_oracle(question))
        with _timed("search", calls):
            recalls = await self._instance.search(query)
        answer = None
        if self._settings.reader == SYSTEM_READER:
            with _timed("reader", calls):
                answer = await self._instance.answer(replace(query, text=question.with_options))
        context = cut_to_context(recalls, query)
        haystack = Haystack(recall.text for recall in context)
        needed = needed_evidence(self._history, question)
        findings = [self._matcher.find(question, evidence, haystack) for evidence in needed]
        return Observation(query, context, findings, leaked(question, haystack), answer), recalls

    def _shown_to_oracle(self, question: Question) -> list[Evidence]:
        return [
            each
            for each in self._history.evidence[question.id]
            if self._history.point_of(each) <= self.sessions_added
            if each.needed or not leaked(question, Haystack([each.text]))
        ]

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
def _timed(stage: Stage, calls: list[Call]) -> Iterator[None]:
    started = time.perf_counter()
    yield
    calls.append(Call(stage=stage, seconds=time.perf_counter() - started))
