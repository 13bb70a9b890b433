"""Streams one history into one instance of a system, and puts questions to it on the way."""

import sys
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime

from pytest_memops._core.model import Ability, Evidence, History, Question
from pytest_memops._core.protocol import Query, Recall
from pytest_memops._core.results import Call, Level, Ranks, Stage, Step
from pytest_memops._core.settings import SYSTEM_READER, ContextSize, Settings
from pytest_memops._datasets.casefile.reader import reason_unchecked
from pytest_memops._scoring.diagnosis import StoreWatch
from pytest_memops._scoring.evidence import (
    EvidenceSearch,
    cut_to_context,
    needed_evidence,
    revealed,
)
from pytest_memops._scoring.extraction import IntakeWatch
from pytest_memops._scoring.ranking import rank_gold
from pytest_memops._scoring.scorer import Observation, Scorer
from pytest_memops._systems.capabilities import Capabilities
from pytest_memops._systems.instance import Instance, OwnAnswer, SystemSpec
from pytest_memops._util.errors import QuestionError, RunHalted


class Schedule:
    """The point at which each question is put, as the number of sessions added by then."""

    def __init__(self, history: History, settings: Settings, *, by_chat: bool = False) -> None:
        self._history = history
        self._settings = settings
        self._by_chat = by_chat

    def point_of(self, question: Question) -> int:
        own = self._uncut_point(question)
        return min(own, self._settings.max_sessions or own)

    def reason_to_skip(self, question: Question) -> str | None:
        is_unanswerable = question.ability is Ability.ABSTENTION
        needed = needed_evidence(self._history, question)
        if self._by_chat and (unsent := [e.turn.role for e in needed if e.turn.role != "user"]):
            return (
                f"It rests on the dataset's own {unsent[0]} turns, and a system that is fed by "
                "chat is sent only the user's."
            )
        if self._settings.mode == "evidence":
            if is_unanswerable:
                return (
                    "Only an answer can show abstention. "
                    "--memory-reader=extractive gives one with no key."
                )
            if reason := reason_unchecked(question, self._history):
                return reason
            is_checkable = question.forgotten or question.forbidden or needed
            if question.needs_answer or not is_checkable:
                return "It marks no evidence, so only an answer can settle it."
        if is_unanswerable or self.point_of(question) == self._uncut_point(question):
            return None
        cut = f"--memory-max-sessions={self._settings.max_sessions}"
        if (complete_at := self._complete_at(question)) is None:
            return f"What it rests on is not all marked, so {cut} may cut that off."
        return f"Its evidence comes after {cut}." if complete_at > self.point_of(question) else None

    def early_points(self, question: Question) -> dict[int, int]:
        """Return the point for each delay, up to the question's own: its gold holds no later."""
        complete_at = self._complete_at(question)
        if complete_at is None:
            return {}
        points = {delay: complete_at + delay for delay in self._settings.delays}
        return {delay: point for delay, point in points.items() if point <= self.point_of(question)}

    def _uncut_point(self, question: Question) -> int:
        return question.after or len(self._history.sessions)

    def _complete_at(self, question: Question) -> int | None:
        """Return the point of its last evidence. No label marks a request to forget."""
        evidence = [] if question.forgotten else needed_evidence(self._history, question)
        return max(map(self._history.point_of, evidence), default=None)


def make_query(
    text: str, at: datetime | None, capabilities: Capabilities, settings: Settings
) -> Query:
    if capabilities.is_unranked:
        return Query(text, at, k=sys.maxsize, budget=settings.window)
    return Query(text, at, k=settings.top_k, budget=min(settings.budget, settings.window))


@dataclass(frozen=True, kw_only=True)
class Retrieval(Step):
    """How the system ranked the gold turns and, with a history's last question, what it is."""

    ranking: dict[Level, Ranks]
    about: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class ModelUse(Step):
    """Whether the system has called its model, and whether it gave the answer itself."""

    used_llm: bool
    answered_itself: bool


#: What a system gave for one question, at each size.
_Seen = dict[ContextSize, tuple[Observation, list[Recall]]]


class Replay:
    """One history, fed to one instance of a system, with its questions put on the way."""

    def __init__(
        self,
        history: History,
        questions: Sequence[Question],
        sizes: Sequence[ContextSize],
        spec: SystemSpec,
        scorer: Scorer,
    ) -> None:
        self._history = history
        self._questions = questions
        self._sizes = sizes
        self._spec = spec
        self._settings = scorer.settings
        self._search = EvidenceSearch(history)
        self._relay = scorer.open_relay(spec.llm)
        self._instance = Instance(spec, self._settings.timeout, self._relay)
        self._is_open = False
        self._answers_itself = False
        self._used_llm = False
        self._earlier = defaultdict[Question, dict[int, _Seen]](dict)
        self._found: dict[tuple[Question, ContextSize], tuple[Observation, Retrieval]] = {}
        self._unaskable: dict[Question, str] = {}
        self._watch: StoreWatch | None = None
        self._intake: IntakeWatch | None = None
        self._failure: str | None = None
        self.sessions_added = 0
        self._plan(Schedule(history, self._settings))

    async def reason_to_skip(self, question: Question) -> str | None:
        if not self._spec.is_sure_to_search:  # what can be asked depends on its methods
            with self._failure_kept():
                await self._open_once()
        return self._schedule.reason_to_skip(question)

    async def catch_up(self, question: Question, calls: list[Call]) -> None:
        """Add the sessions that come before the question. A failed add is never retried."""
        with self._failure_kept():
            await self._open_once()
            while self.sessions_added < self._asked_at[question]:
                self._check_not_failed()
                await self._add_next(self._asked_at[question], calls)

    async def ask(
        self, question: Question, size: ContextSize, calls: list[Call]
    ) -> tuple[Observation, Retrieval]:
        """Return what the system gives for the question. It is put at every size at once."""
        if question in self._unaskable:
            raise QuestionError(self._unaskable[question])
        if (question, size) not in self._found:
            try:
                await self._ask_at_every_size(question, calls)
            except RunHalted:
                raise
            except QuestionError as error:
                self._unaskable[question] = str(error)
                raise
        return self._found.pop((question, size))

    def take_model_use(self, calls: list[Call]) -> ModelUse:
        """Add to `calls` those that the system has made since the last question."""
        made = self._relay.take_calls() if self._relay else []
        calls += made
        self._used_llm |= bool(made)
        return ModelUse(
            used_llm=self._used_llm,
            answered_itself=self._answers_itself,
            notes=sorted(self._relay.notes) if self._relay else (),
        )

    def check_background(self) -> None:
        """Raise if one of the system's model calls, or a thread, has failed meanwhile."""
        if self._relay:
            self._relay.check()
        self._spec.check_threads()

    def abandon(self) -> None:
        self._failure = "the run ended first."

    async def close(self) -> None:
        await self._instance.close()

    @property
    def _needs_audit(self) -> bool:
        return bool(self._history.facts) and not self._spec.capabilities.sees_evidence

    def _check_not_failed(self) -> None:
        if self._failure:
            raise QuestionError(self._failure)

    @contextmanager
    def _failure_kept(self) -> Iterator[None]:
        """Make a failure in here that of every later question too."""
        self._check_not_failed()
        try:
            yield
        except QuestionError as error:
            self._failure = str(error)
            raise

    def _plan(self, schedule: Schedule) -> None:
        self._schedule = schedule
        self._asked_at = {
            question: schedule.point_of(question)
            for question in self._questions
            if not schedule.reason_to_skip(question)
        }
        self._early_asks = defaultdict[int, list[tuple[Question, int]]](list)
        for question in self._asked_at:
            for delay, point in schedule.early_points(question).items():
                self._early_asks[point].append((question, delay))
        self.sessions = max(self._asked_at.values(), default=0)

    async def _open_once(self) -> None:
        if self._is_open:
            return
        self._is_open, instance = True, self._instance
        await instance.open()
        if not instance.can_search:
            self._answers_itself, self._settings = True, self._settings.for_own_answers()
        settings = self._settings
        if self._answers_itself or instance.is_fed_by_chat:
            self._plan(Schedule(self._history, settings, by_chat=instance.is_fed_by_chat))
        if settings.diagnose and self._instance.has("dump"):
            self._watch = StoreWatch(self._history, self._search, self._asked_at)
        if self._needs_audit and settings.diagnose and settings.judge_model in settings.models:
            self._intake = IntakeWatch(self._history, self._instance, settings.budget)

    async def _add_next(self, next_question_at: int, calls: list[Call]) -> None:
        instance, point = self._instance, self.sessions_added + 1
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
                self._earlier[question][delay] = await self._observe(question, calls)
            except RunHalted:
                raise
            except QuestionError as error:
                self._unaskable[question] = f"asked at delay {delay}, {error}"

    async def _ask_at_every_size(self, question: Question, calls: list[Call]) -> None:
        """Put the question. The last one also sums the history up."""
        store = self._watch.view(question, self.sessions_added) if self._watch else None
        earlier = self._earlier.pop(question, {})
        found = {}
        for size, (seen, recalls) in (await self._observe(question, calls)).items():
            ranking = {}
            if seen.has_context and not self._spec.capabilities.is_unranked:
                ranking = rank_gold(question, self._history, recalls, seen.query.k)
            notes = self._notes_on_search(ranking.get("session"), len(recalls), seen.query.k)
            by_delay = {delay: each[size][0] for delay, each in earlier.items()}
            found[size] = replace(seen, store=store, earlier=by_delay), ranking, notes
        is_last = question is next(reversed(self._asked_at))
        about = await self._instance.describe() if is_last else {}
        for size, (seen, ranking, notes) in found.items():
            if is_last:
                seen = await self._with_summary(seen, calls)
            if is_last and self._needs_audit and not self._intake:
                notes.append(
                    "The extraction and update metrics, false-memory resistance among them, need "
                    "--memory-diagnose, a reader, and a model as the judge"
                )
            self._found[question, size] = seen, Retrieval(ranking=ranking, about=about, notes=notes)

    async def _observe(self, question: Question, calls: list[Call]) -> _Seen:
        instance, capabilities = self._instance, self._spec.capabilities
        if capabilities.sees_evidence:
            instance.system.reveal(self._evidence_so_far(question))
        seen: _Seen = {}
        own: OwnAnswer | None = None
        for size in self._sizes:
            settings = self._settings.at_size(size)
            query = make_query(question.text, question.at, capabilities, settings)
            recalls = None
            if instance.can_search:
                with _timed("search", calls):
                    recalls = await instance.search(query)
            # A message has no size, and an agent would remember having been asked.
            if settings.reader == SYSTEM_READER and (own is None or instance.has("answer")):
                with _timed("reader", calls):
                    own = await instance.reply(replace(query, text=question.with_options))
            if own and recalls is None:
                recalls = own.recalls
            seen[size] = self._observation(question, query, recalls, own), recalls or []
        return seen

    def _observation(
        self, question: Question, query: Query, recalls: list[Recall] | None, own: OwnAnswer | None
    ) -> Observation:
        context = cut_to_context(recalls or [], query)
        last = recalls[len(context) - 1].text if recalls and context else ""
        memories = self._search.prepare(context, last)
        needed = needed_evidence(self._history, question)
        findings = [self._search.find(question, evidence, memories) for evidence in needed]
        answer = own.text if own else None
        return Observation(query, context, findings, answer, has_context=recalls is not None)

    def _evidence_so_far(self, question: Question) -> list[Evidence]:
        return [
            each
            for each in self._history.evidence[question.id]
            if self._history.point_of(each) <= self.sessions_added
            if each.needed or not revealed(question.forgotten + question.forbidden, [each.text])
        ]

    def _notes_on_search(self, ranks: Ranks | None, recalls: int, k: int) -> list[str]:
        if self._spec.capabilities.is_unranked and self._instance.system.overflowed:
            return ["The history is over the window, so its oldest turns were dropped"]
        # Where recalls are turns, k of them can run out long before the sessions do.
        had_room = ranks and ranks.cited and (recalls < k or ranks.cited >= self.sessions_added)
        if had_room and k >= self.sessions_added:
            return [
                f"k={k} covers the whole history, so session recall at that depth tests no ranking"
            ]
        return []

    async def _with_summary(self, last: Observation, calls: list[Call]) -> Observation:
        """Return the last observation, with what is true of the whole history."""
        if self._watch and last.store:
            last = replace(last, store=replace(last.store, size=self._watch.size()))
        if self._intake:
            for _ in self._history.sessions[self.sessions_added : self._settings.max_sessions]:
                await self._add_next(0, calls)
            last = replace(last, intakes=self._intake.intakes)
        return last


@contextmanager
def _timed(stage: Stage, calls: list[Call]) -> Iterator[None]:
    started = time.perf_counter()
    yield
    calls.append(Call(stage=stage, seconds=time.perf_counter() - started))
