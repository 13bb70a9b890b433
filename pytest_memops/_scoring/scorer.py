"""The reader, judge and matcher of a run, and the client that they share with its systems."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from pytest_memops._core.model import Check, Question, Rubric
from pytest_memops._core.protocol import LLMConfig, Recall
from pytest_memops._core.results import Answer, Call, Result, require_within_limit
from pytest_memops._core.settings import Settings
from pytest_memops._llm.chat import Request
from pytest_memops._llm.client_thread import ClientThread
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.limits import Cap
from pytest_memops._llm.relay import RelaySession, shared_relay
from pytest_memops._scoring.choice import chosen, judge_choice
from pytest_memops._scoring.diagnostics import grade_diagnostics
from pytest_memops._scoring.evidence import Finding
from pytest_memops._scoring.f1 import f1_score
from pytest_memops._scoring.faults import faults_by_model, faults_of_answer
from pytest_memops._scoring.judge_prompts import Judgement, Prompt
from pytest_memops._scoring.judges import JudgeModel, make_judge
from pytest_memops._scoring.matchers import rematch
from pytest_memops._scoring.readers import extract_answer, read_answer, reader_messages
from pytest_memops._util.secrets import scrub


@dataclass
class Scorer:
    settings: Settings
    prompts: Mapping[Rubric, Prompt]
    endpoint: Endpoint | None
    cap: Cap | None = None

    def __post_init__(self) -> None:
        self._service = (
            ClientThread(self.endpoint, self.settings, self.cap) if self.endpoint else None
        )
        self._judge = make_judge(self.settings, self.prompts, self._chat)

    async def read(
        self, question: Question, context: Sequence[Recall], calls: list[Call]
    ) -> Answer:
        if self.settings.reader_model is None:
            return Answer(text=extract_answer(question, context))
        request = Request("reader", self.settings.reader_model, reader_messages(question, context))
        answer = await self._chat().ask(request, partial(read_answer, question), calls)
        if question.trace:  # it was asked for these, so leaving them out is giving none
            answer.predicted_operations = answer.predicted_operations or []
            answer.provenance = answer.provenance or []
        return answer

    async def match(self, question: Question, finding: Finding, calls: list[Call]) -> Finding:
        """The finding as it stands, unless a model is to decide in the rule's place."""
        if self.settings.matcher and finding.method == "rule" and finding.nearest:
            return await rematch(self._chat(), self.settings.matcher, question, finding, calls)
        return finding

    async def judge(self, question: Question, answer: str, calls: list[Call]) -> Judgement:
        require_within_limit(answer)
        if not answer.strip():
            return Judgement(correct=False, reason="The answer is empty.")
        if question.rubric is Rubric.CHOICE:
            return judge_choice(question, answer)
        return await self._judge(question, self._for_judge(question, answer), calls)

    def judge_model(self, calls: list[Call]) -> JudgeModel | None:
        model = self.settings.judge_model
        return JudgeModel(self._chat(), model, calls) if model else None

    async def grade(self, question: Question, answer: Answer, result: Result) -> None:
        require_within_limit(answer.text)  # before the report gets it
        result.answer = text = answer.text
        verdict = await self.judge(question, text, result.calls)
        result.unsure = verdict.unsure
        result.faults = faults_of_answer(question, text, is_right=verdict.correct)
        if question.checks and (judge_model := self.judge_model(result.calls)):
            leak = {Check.LEAKAGE: True} if result.faults.get(Check.LEAKAGE) else {}
            judged = await faults_by_model(
                judge_model, question, self._for_judge(question, text), is_right=verdict.correct
            )
            result.faults |= judged | leak  # a value that is there to see is no matter of opinion
        if question.rubric is Rubric.CHOICE and len(chosen(question, text)) != 1:
            result.notes.append("The reply named no option, or several, and so is wrong")
        for_judge = partial(self._for_judge, question)
        await grade_diagnostics(question, answer, result, self.judge_model(result.calls), for_judge)
        result.settle("correct" if verdict else "wrong", verdict.reason)
        if question.overlap:
            result.f1 = f1_score(text, question.gold, question.overlap)
        if self._service and self._service.cache_is_broken:
            result.notes.append("The cache cannot be written, so the next run pays again")

    def _for_judge(self, question: Question, answer: str) -> str:
        """Return the answer without the secrets that a model has no need to be sent."""
        if not self.settings.judge_model:
            return answer
        needed = (question.text, question.gold, *question.stale, *question.forgotten)
        return scrub(answer, unless_in="\n".join(needed))

    def relay(self, offered: LLMConfig | None) -> RelaySession | None:
        """A line to the relay, for one instance of a system."""
        return shared_relay().open_session(self._chat(), offered) if offered else None

    async def finish_calls_in_flight(self) -> None:
        if self._service:
            await self._service.finish_calls_in_flight()

    async def close(self) -> None:
        if self._service:
            await self._service.close()

    def _chat(self) -> ClientThread:
        assert self._service is not None
        return self._service
