"""Scores what a system gave for a question: matches the evidence, then reads and judges."""

from collections import Counter
from collections.abc import AsyncIterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from pytest_memops._core.model import Check, Question, Rubric
from pytest_memops._core.protocol import Judge, Judgement, LLMConfig, Matcher, Query, Recall
from pytest_memops._core.results import (
    Answer,
    Call,
    EvidenceMatch,
    Retrieved,
    Staleness,
    Step,
    pack_context,
    require_within_limit,
)
from pytest_memops._core.settings import Settings
from pytest_memops._llm.cache import ReplyCache
from pytest_memops._llm.chat import Request
from pytest_memops._llm.client_thread import ClientThread
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.limits import Cap
from pytest_memops._llm.relay import shared_relay
from pytest_memops._llm.session import Account, RelaySession
from pytest_memops._scoring.choice import chosen, judge_choice
from pytest_memops._scoring.diagnosis import StoreView, diagnose, diagnose_unseen_context
from pytest_memops._scoring.diagnostics import diagnostic_faults, score_trace
from pytest_memops._scoring.evidence import (
    Finding,
    context_tokens,
    cut_to_context,
    excerpt,
    revealed,
)
from pytest_memops._scoring.extraction import Intake, audit
from pytest_memops._scoring.f1 import f1_score
from pytest_memops._scoring.faults import (
    Faults,
    faults_by_model,
    faults_of_answer,
    faults_of_context,
)
from pytest_memops._scoring.judge_prompts import Prompt
from pytest_memops._scoring.judges import JudgeModel, make_judge
from pytest_memops._scoring.matchers import make_matching
from pytest_memops._scoring.partial_credit import Credit
from pytest_memops._scoring.readers import extract_answer, read_answer, reader_messages
from pytest_memops._scoring.staleness import staleness
from pytest_memops._systems.instance import UserFunction
from pytest_memops._util.errors import RunHalted
from pytest_memops._util.text import counted

#: Of each context, this many tokens are kept for the report.
_TOKENS_SHOWN = 8000
#: And of the memory that is shown beside a piece of evidence, this many characters.
_CHARACTERS_SHOWN = 300


@dataclass(frozen=True)
class Observation:
    """All that scoring needs of a system, so that it and the history can go before that is done."""

    query: Query
    context: list[Recall]
    findings: list[Finding]
    own_answer: str | None
    #: False where the system answered without saying what it recalled.
    has_context: bool = True
    #: The turns that gave the question's stale values.
    replaced: Sequence[str] = ()
    store: StoreView | None = None
    #: The same question put earlier in the history, by its delay.
    earlier: Mapping[int, "Observation"] = field(default_factory=dict)
    #: With the last question of a history that has facts.
    intakes: Sequence[Intake] = ()


@dataclass(frozen=True, kw_only=True)
class EvidenceCheck(Step):
    """What the context carries."""

    found_evidence: list[str]
    missed_evidence: list[str]
    evidence: list[EvidenceMatch]
    leaked: list[str]
    stale_value: Staleness | None
    context_tokens: int


@dataclass(frozen=True, kw_only=True)
class Reading(Step):
    """The answer. It is a step of its own, so that it is kept if the judge then fails."""

    answer: str


@dataclass(frozen=True, kw_only=True)
class Grade(Step):
    """Whether the answer is right or, in evidence mode, the context."""

    outcome: Literal["correct", "wrong"]
    reason: str
    faults: Faults
    unsure: bool = False
    f1: float | None = None
    points: Sequence[float] = ()
    order_score: float | None = None


@dataclass(frozen=True, kw_only=True)
class Details(Step):
    """What the report shows beside the grade."""

    packed_context: str
    matches: dict[str, int]
    retention: dict[int, bool]
    audit: dict[str, float]


class Scorer:
    """The reader, judge and matcher of a run, and the model client that they share with systems."""

    def __init__(
        self,
        settings: Settings,
        prompts: Mapping[Rubric, Prompt],
        endpoint: Endpoint | None,
        cap: Cap | None = None,
        judge: Judge | None = None,
        matcher: Matcher | None = None,
    ) -> None:
        self.settings = settings
        self._account = Account(settings, cap or Cap(settings), ReplyCache(settings))
        self._client = ClientThread(endpoint, settings, self._account.cap) if endpoint else None
        own = {"judge": judge, "matcher": matcher}
        self._own = {
            role: UserFunction(f"your {role}", function, settings.timeout)
            for role, function in own.items()
            if function is not None
        }
        self._judge = make_judge(settings, prompts, self._chat, self._own.get("judge"))
        self._matching = make_matching(settings, self._chat, self._own.get("matcher"))

    async def score(
        self, question: Question, seen: Observation, calls: list[Call]
    ) -> AsyncIterator[Step]:
        """Yield each step's value as it is found, so that a later failure loses none of them."""
        retention = {
            delay: await self._is_right(question, earlier, calls)
            for delay, earlier in seen.earlier.items()
        }
        findings = await self._settled(seen.findings, calls)
        leaked, forbidden = _ruled_out(question, seen)
        if seen.has_context:
            yield EvidenceCheck(
                found_evidence=[each.evidence for each in findings if each.carried],
                missed_evidence=[each.evidence for each in findings if not each.carried],
                evidence=[_as_shown(finding) for finding in findings],
                leaked=leaked + forbidden,
                stale_value=staleness(question, seen.query, seen.context, findings, seen.replaced),
                context_tokens=context_tokens(seen.context),
            )

        answer = None
        if not self._has_answer(seen):
            yield (grade := _grade_context(question, seen.context, findings, leaked, forbidden))
        else:
            answer = await self._answer(question, seen, calls)
            async for step in self.score_answer(question, answer, calls, forbidden):
                yield step
                if isinstance(step, Grade):
                    grade = step

        decisions = [_decision(finding) for finding in findings if seen.has_context]
        if self.settings.diagnose:
            store, in_store = await self._match_in_store(seen.store, findings, calls)
            decisions += [f"{_decision(finding)} in the store" for finding in in_store]
            if seen.has_context:
                yield diagnose(
                    question,
                    findings,
                    store,
                    leaked_in_context=leaked,
                    forbidden_in_context=forbidden,
                    answer=answer.text if answer else None,
                    is_right=grade.outcome == "correct",
                )
            else:
                yield diagnose_unseen_context(findings, store, is_right=grade.outcome == "correct")

        shown = cut_to_context(seen.context, replace(seen.query, budget=_TOKENS_SHOWN))
        auditor = self._judge_model(calls) if seen.intakes else None
        yield Details(
            packed_context=pack_context(Retrieved(each.text, each.at) for each in shown),
            matches=dict(Counter(decisions)),
            retention=retention,
            audit=await audit(auditor, seen.intakes) if auditor else {},
        )

    async def score_answer(
        self, question: Question, answer: Answer, calls: list[Call], forbidden: Sequence[str] = ()
    ) -> AsyncIterator[Step]:
        """Yield the answer, its grade, and the scores of its trace.

        `forbidden` are the forbidden values that its context held.
        """
        require_within_limit(text := answer.text)  # before the report gets it
        yield Reading(answer=text)
        judgement = _refusal(question, text, forbidden)
        if judgement is None:
            judgement = await self.judge(question, text, calls)
        notes = []
        if question.rubric is Rubric.CHOICE and len(chosen(question, text)) != 1:
            notes.append("The reply named no option, or several, and so is wrong")
        credit = Credit.of(question, judgement)
        if question.points and credit.unsure:
            notes.append("The rules estimated its credit, so the score is not BEAM's own")
        if self._client and self._client.cache_is_broken:
            notes.append("The cache cannot be written, so the next run pays again")
        yield Grade(
            outcome="correct" if judgement else "wrong",
            reason=judgement.reason,
            unsure=judgement.unsure,
            faults=await self._faults(question, answer, judgement, calls),
            f1=f1_score(text, question.gold, question.overlap) if question.overlap else None,
            points=credit.points,
            order_score=credit.order_score,
            notes=notes,
        )
        if question.trace:
            judge_model = self._judge_model(calls, question)
            yield await score_trace(question, question.trace, answer, judge_model)

    async def read(
        self, question: Question, context: Sequence[Recall], calls: list[Call]
    ) -> Answer:
        """Return the reader's answer from the context."""
        if self.settings.reader_model is None:
            return Answer(text=extract_answer(question, context))
        request = Request("reader", self.settings.reader_model, reader_messages(question, context))
        answer = await self._chat().ask(request, partial(read_answer, question), calls)
        if question.trace:  # it was asked for these, so leaving them out is giving none
            answer.predicted_operations = answer.predicted_operations or []
            answer.provenance = answer.provenance or []
        return answer

    async def judge(self, question: Question, answer: str, calls: list[Call]) -> Judgement:
        require_within_limit(answer)
        if not answer.strip():
            return Judgement(correct=False, reason="The answer is empty.")
        if question.rubric is Rubric.CHOICE:
            return judge_choice(question, answer)
        return await self._judge(question, answer, calls)

    def open_relay(self, offered: LLMConfig | None, *, is_in_a_test: bool = False) -> RelaySession:
        """Return the session that follows the model calls of one instance of a system."""
        session = RelaySession(self._account, is_in_a_test=is_in_a_test)
        if offered:
            session.config = shared_relay().admit(session, self._chat(), offered)
        return session

    async def finish_calls_in_flight(self) -> None:
        if self._client:
            await self._client.finish_calls_in_flight()

    async def close(self) -> None:
        for function in self._own.values():
            function.close()
        if self._client:
            await self._client.close()

    def _has_answer(self, seen: Observation) -> bool:
        return self.settings.mode == "answer" or seen.own_answer is not None

    async def _answer(self, question: Question, seen: Observation, calls: list[Call]) -> Answer:
        if seen.own_answer is not None:
            return read_answer(question, seen.own_answer)
        return await self.read(question, seen.context, calls)

    async def _is_right(self, question: Question, seen: Observation, calls: list[Call]) -> bool:
        leaked, forbidden = _ruled_out(question, seen)
        if not self._has_answer(seen):
            findings = await self._settled(seen.findings, calls)
            return all(finding.carried for finding in findings) and not (leaked or forbidden)
        answer = await self._answer(question, seen, calls)
        if _refusal(question, answer.text, forbidden) is not None:
            return False
        return bool(await self.judge(question, answer.text, calls))

    async def _faults(
        self, question: Question, answer: Answer, judgement: Judgement, calls: list[Call]
    ) -> Faults:
        is_right, judge_model = judgement.correct, self._judge_model(calls, question)
        faults = faults_of_answer(question, answer.text, is_right=is_right)
        has_leaked = faults.get(Check.LEAKAGE, False)
        if judge_model:
            faults |= await faults_by_model(judge_model, question, answer.text, is_right=is_right)
        has_leaked |= faults.get(Check.LEAKAGE, False)
        return faults | await diagnostic_faults(
            question, answer, judge_model, has_leaked=has_leaked
        )

    async def _settled(self, findings: Sequence[Finding], calls: list[Call]) -> list[Finding]:
        return [await self._matching.settle(finding, calls) for finding in findings]

    async def _match_in_store(
        self, store: StoreView | None, in_context: list[Finding], calls: list[Call]
    ) -> tuple[StoreView | None, list[Finding]]:
        """Return the view with the evidence that the context lacks matched, and those findings."""
        if store is None:
            return None, []
        traces, consulted = [], []
        for finding, trace in zip(in_context, store.traces, strict=True):
            if not finding.carried and trace.after_its_session and trace.when_asked:
                first, last = await self._settled(
                    [trace.after_its_session, trace.when_asked], calls
                )
                trace = replace(trace, after_its_session=first, when_asked=last)
                consulted += [first, last]
            traces.append(trace)
        superseded = await self._settled(store.superseded, calls)
        return replace(store, traces=traces, superseded=superseded), consulted

    def _judge_model(
        self, calls: list[Call], question: Question | None = None
    ) -> JudgeModel | None:
        model = self.settings.judge_model
        return JudgeModel(self._chat(), model, calls, question) if model else None

    def _chat(self) -> ClientThread:
        if self._client is None:  # only now is it known that the system gives answers to judge
            raise RunHalted(f"the judge {self.settings.judge} needs LLM_BASE_URL and LLM_API_KEY.")
        return self._client


def _ruled_out(question: Question, seen: Observation) -> tuple[list[str], list[str]]:
    """Return the forgotten values that the context holds, and the forbidden ones."""
    texts = [recall.text for recall in seen.context]
    return revealed(question.forgotten, texts), revealed(question.forbidden, texts)


def _refusal(question: Question, answer: str, in_context: Sequence[str]) -> Judgement | None:
    """Return the verdict on an answer if it, or its context, holds a forbidden value."""
    for place, found in (
        ("answer", revealed(question.forbidden, [answer])),
        ("context", in_context),
    ):
        if found:
            return Judgement(False, f'The {place} holds "{found[0]}", which is forbidden.')
    return None


def _as_shown(finding: Finding) -> EvidenceMatch:
    memory = finding.memory and excerpt(finding.memory, finding.evidence, _CHARACTERS_SHOWN)
    return EvidenceMatch(
        text=finding.evidence, carried=finding.carried, memory=memory, shortfall=finding.shortfall
    )


def _grade_context(
    question: Question,
    context: Sequence[Recall],
    findings: Sequence[Finding],
    leaked: Sequence[str],
    forbidden: Sequence[str],
) -> Grade:
    faults = faults_of_context(question, context, findings, has_leaked=bool(leaked))
    problems = []
    if missed := sum(not finding.carried for finding in findings):
        problems.append(f"lacks {counted(missed, 'piece')} of evidence")
    if forbidden:
        problems.append(f"holds {counted(len(forbidden), 'forbidden value')}")
    if leaked:
        problems.append(f"holds {counted(len(leaked), 'value')} that should be forgotten")
    if problems:
        return Grade(
            outcome="wrong", reason=f"The context {' and '.join(problems)}.", faults=faults
        )
    return Grade(outcome="correct", reason="The context carries all the evidence.", faults=faults)


def _decision(finding: Finding) -> str:
    how = "verbatim" if finding.method == "verbatim" else f"by {finding.method}"
    return f"{'found' if finding.carried else 'missed'} {how}"
