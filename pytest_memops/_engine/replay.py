"""Streams one history into one instance of a system, and puts questions to it on the way."""

import asyncio
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial

from pytest_memops._core.model import Evidence, History, Question
from pytest_memops._core.protocol import Query, Recall
from pytest_memops._core.results import Call, Level, Ranks, Stage, Step
from pytest_memops._core.settings import SYSTEM_READER, ContextSize, Settings
from pytest_memops._engine.timing import Schedule
from pytest_memops._scoring.diagnosis import StoreWatch
from pytest_memops._scoring.evidence import (
    EvidenceSearch,
    cut_to_context,
    needed_evidence,
    revealed,
)
from pytest_memops._scoring.extraction import IntakeWatch
from pytest_memops._scoring.foreign import ForeignSearch, RunHistories
from pytest_memops._scoring.ranking import rank_gold
from pytest_memops._scoring.scorer import Observation, Scorer
from pytest_memops._scoring.staleness import replaced_turns
from pytest_memops._systems.capabilities import Capabilities
from pytest_memops._systems.instance import Instance, OwnAnswer, SystemSpec
from pytest_memops._systems.kept_stores import Owner, WorkingStore, folder_of_stores
from pytest_memops._util.errors import QuestionError, RunHalted


def make_query(
    text: str, at: datetime | None, capabilities: Capabilities, settings: Settings
) -> Query:
    if capabilities.is_unranked:
        return Query(text, at, k=sys.maxsize, budget=settings.window)
    return Query(text, at, k=settings.top_k, budget=min(settings.budget, settings.window))


@dataclass(frozen=True, kw_only=True)
class Retrieval(Step):
    """What the recalls show besides the evidence. A history's last also says what the system is."""

    ranking: dict[Level, Ranks]
    foreign: list[str]
    unchecked_evidence: list[str]
    about: dict[str, str]


@dataclass(frozen=True, kw_only=True)
class ModelUse(Step):
    """What the system has called on so far, and whether it gave the answer itself."""

    used_llm: bool
    used_network: bool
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
        others: RunHistories | None = None,
    ) -> None:
        self._history = history
        self._questions = questions
        self._sizes = sizes
        self._spec = spec
        self._settings = scorer.settings
        self._search = EvidenceSearch(history)
        self._foreign: ForeignSearch | None = None
        if others and len(others) > 1 and not spec.capabilities.only_computes:
            asked = [question.with_options for question in questions]
            self._foreign = ForeignSearch(history, self._search.originals, asked, others)
        self._scorer = scorer
        self._make_instance()
        self._store: WorkingStore | None = None
        self._notes: set[str] = set()
        self._is_open = False
        self._answers_itself = False
        self._used_llm = self._used_network = False
        self._earlier = defaultdict[Question, dict[int, _Seen]](dict)
        self._found: dict[tuple[Question, ContextSize], tuple[Observation, Retrieval]] = {}
        self._calls_at = defaultdict[ContextSize, list[Call]](list)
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
            point = self._asked_at[question]
            if self.sessions_added >= point:
                return
            sessions = self._history.sessions[:point]
            if self._store and self._store.has_kept(sessions):
                await self._reopen(partial(self._store.restore, sessions), calls)
                self._notes.add("The store was kept from an earlier run")
                self.sessions_added = point
                return
            while self.sessions_added < point:
                self._check_not_failed()
                await self._add_next(point, calls)
            self._take_model_calls(calls)
            if self._store:
                await self._reopen(partial(self._store.keep, sessions), calls)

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
            finally:
                calls += self._calls_at.pop(size, ())
        calls += self._calls_at.pop(size, ())
        return self._found.pop((question, size))

    def take_model_use(self, calls: list[Call]) -> ModelUse:
        """Add to `calls` those that the system has made since the last question."""
        self._take_model_calls(calls)
        return ModelUse(
            used_llm=self._used_llm,
            used_network=self._used_network,
            answered_itself=self._answers_itself,
            notes=sorted(self._notes),
        )

    def check_background(self) -> None:
        """Raise if one of the system's model calls, or a thread, has failed meanwhile."""
        self._relay.check()
        self._spec.check_threads()

    def abandon(self) -> None:
        self._failure = "the run ended first."

    async def close(self) -> None:
        try:
            await self._instance.close()
        finally:
            if self._store:
                self._store.discard()

    @property
    def _needs_audit(self) -> bool:
        return bool(self._history.facts) and not self._spec.capabilities.sees_evidence

    def _take_model_calls(self, calls: list[Call]) -> None:
        calls += self._relay.take_calls()
        self._used_llm |= self._relay.used_llm
        self._used_network |= self._relay.used_network
        self._notes |= self._relay.notes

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
        self._store = self._working_store()
        await instance.open(folder=self._store.folder if self._store else None)
        if not instance.can_search:
            self._answers_itself, self._settings = True, self._settings.for_own_answers()
        settings = self._settings
        if self._answers_itself or instance.is_fed_by_chat:
            self._plan(Schedule(self._history, settings, by_chat=instance.is_fed_by_chat))
        if settings.diagnose and self._instance.has("dump"):
            self._watch = StoreWatch(self._history, self._search, self._asked_at)
        if self._needs_audit and settings.diagnose and settings.judge_model in settings.models:
            self._intake = IntakeWatch(self._history, self._instance, settings.budget)

    def _make_instance(self) -> None:
        self._relay = self._scorer.open_relay(self._spec.llm)
        self._instance = Instance(self._spec, self._settings.timeout, self._relay)

    def _working_store(self) -> WorkingStore | None:
        settings = self._settings
        if not (settings.keep_store and settings.use_cache):
            return None
        if settings.diagnose or settings.delays:
            self._notes.add("No store is kept, since diagnosis and delays watch it being built")
        elif (shelf := folder_of_stores(self._spec, settings)) is None:
            self._notes.add("No store is kept, since the system's class has no store_version")
        else:
            return WorkingStore(shelf)
        return None

    async def _reopen(self, meanwhile: Callable[[Owner], Owner], calls: list[Call]) -> None:
        """Close the instance, so that its files are whole, and then open another on them."""
        assert self._store is not None
        self.check_background()
        await self._instance.close()
        self._take_model_calls(calls)
        owner = Owner(scope_id=self._instance.scope_id, conversations=self._instance.conversations)
        owner = await asyncio.to_thread(meanwhile, owner)
        self._make_instance()
        self._instance.conversations = owner.conversations
        await self._instance.open(owner.scope_id, self._store.folder)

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
                self._earlier[question][delay] = await self._observe(question)
            except RunHalted:
                raise
            except QuestionError as error:
                self._unaskable[question] = f"asked at delay {delay}, {error}"

    async def _ask_at_every_size(self, question: Question, calls: list[Call]) -> None:
        store = self._watch.view(question, self.sessions_added) if self._watch else None
        earlier = self._earlier.pop(question, {})
        for size, (seen, recalls) in (await self._observe(question)).items():
            ranking = {}
            if seen.has_context and not self._spec.capabilities.is_unranked:
                ranking = rank_gold(question, self._history, recalls, seen.query.k)
            notes = self._notes_on_search(ranking.get("session"), len(recalls), seen.query.k)
            by_delay = {delay: each[size][0] for delay, each in earlier.items()}
            said = [*(recall.text for recall in recalls), seen.own_answer or ""]
            foreign = self._foreign.find(said) if self._foreign else []
            unchecked = [] if seen.has_context else [each.evidence for each in seen.findings]
            retrieval = Retrieval(
                ranking=ranking,
                foreign=foreign,
                unchecked_evidence=unchecked,
                about={},
                notes=notes,
            )
            self._found[question, size] = replace(seen, store=store, earlier=by_delay), retrieval
        if question is next(reversed(self._asked_at)):
            await self._sum_up(question, calls)

    async def _observe(self, question: Question) -> _Seen:
        instance, capabilities = self._instance, self._spec.capabilities
        if capabilities.sees_evidence:
            instance.system.reveal(self._evidence_so_far(question))
        seen: _Seen = {}
        own: OwnAnswer | None = None
        for size in self._sizes:
            settings, calls = self._settings.at_size(size), self._calls_at[size]
            query = make_query(question.text, question.at, capabilities, settings)
            recalls = None
            if instance.can_search:
                with _timed("search", calls):
                    recalls = await instance.search(query)
            # A message has no size, and an agent would remember having been asked.
            if settings.reader == SYSTEM_READER and (own is None or instance.has("answer")):
                with _timed("reader", calls):
                    own = await instance.reply(replace(query, text=question.with_options))
            self._take_model_calls(calls)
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
        replaced = replaced_turns(self._history, question, needed)
        return Observation(
            query, context, findings, answer, has_context=recalls is not None, replaced=replaced
        )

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

    async def _sum_up(self, last: Question, calls: list[Call]) -> None:
        """Add what is true of the whole history to what was found for its last question."""
        store_size, notes = self._watch.size() if self._watch else None, []
        if self._intake:
            for _ in self._history.sessions[self.sessions_added : self._settings.max_sessions]:
                await self._add_next(0, calls)
        elif self._needs_audit:
            notes.append(
                "The extraction and update metrics, false-memory resistance among them, need "
                "--memory-diagnose, a reader, and a model as the judge"
            )
        about, intakes = await self._instance.describe(), self._intake and self._intake.intakes
        for size in self._sizes:
            seen, retrieval = self._found[last, size]
            store = seen.store and replace(seen.store, size=store_size)
            self._found[last, size] = (
                replace(seen, store=store, intakes=intakes or ()),
                replace(retrieval, about=about, notes=[*retrieval.notes, *notes]),
            )


@contextmanager
def _timed(stage: Stage, calls: list[Call]) -> Iterator[None]:
    started = time.perf_counter()
    yield
    calls.append(Call(stage=stage, seconds=time.perf_counter() - started))
