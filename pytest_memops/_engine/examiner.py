"""The reader, judge and matcher of a run, and the client that they share with its systems."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pytest_memops._judging.evidence import Finding
from pytest_memops._judging.f1 import f1_score
from pytest_memops._judging.judges import make_judge
from pytest_memops._judging.model_matcher import rematch
from pytest_memops._judging.prompts import Prompt
from pytest_memops._judging.verdict import Verdict
from pytest_memops._llm.cap import Cap
from pytest_memops._llm.chat import Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.relay import shared_relay
from pytest_memops._llm.service import Service
from pytest_memops._llm.tap import Tap
from pytest_memops._model import Question, Rubric
from pytest_memops._protocol import LLMConfig, Query, Recall
from pytest_memops._reading import extract_answer, reader_messages
from pytest_memops._results import Call, Result
from pytest_memops._settings import Settings


@dataclass
class Examiner:
    settings: Settings
    prompts: Mapping[Rubric, Prompt]
    endpoint: Endpoint | None
    cap: Cap | None = None

    def __post_init__(self) -> None:
        self._service = Service(self.endpoint, self.settings, self.cap) if self.endpoint else None
        self._judge = make_judge(self.settings, self.prompts, self._chat)

    async def read(self, query: Query, context: Sequence[Recall], calls: list[Call]) -> str:
        if self.settings.reader_model is None:
            return extract_answer(query, context)
        request = Request("reader", self.settings.reader_model, reader_messages(query, context))
        return await self._chat().ask(request, str, calls)

    async def match(self, question: Question, finding: Finding, calls: list[Call]) -> Finding:
        """The finding as it stands, unless a model is to decide in the rule's place."""
        if self.settings.matcher and finding.method == "rule" and finding.nearest:
            return await rematch(self._chat(), self.settings.matcher, question, finding, calls)
        return finding

    async def judge(self, question: Question, answer: str, calls: list[Call]) -> Verdict:
        if not answer.strip():
            return Verdict(correct=False, reason="The answer is empty.")
        return await self._judge(question, answer, calls)

    async def grade(self, question: Question, answer: str, result: Result) -> None:
        result.answer = answer = self.redact(answer)
        verdict = await self.judge(question, answer, result.calls)
        result.settle("correct" if verdict else "wrong", verdict.reason)
        result.unsure = verdict.unsure
        if question.overlap:
            result.f1 = f1_score(answer, question.gold, question.overlap)
        if self._service and self._service.cache_is_broken:
            result.notes.append("The cache cannot be written, so the next run pays again")

    def redact(self, text: str) -> str:
        return self.endpoint.redact(text) if self.endpoint else text

    def tap(self, offered: LLMConfig | None) -> Tap | None:
        """A line to the relay, for one instance of a system."""
        return shared_relay().open_tap(self._chat(), offered) if offered else None

    async def finish_calls_in_flight(self) -> None:
        if self._service:
            await self._service.finish_calls_in_flight()

    async def close(self) -> None:
        if self._service:
            await self._service.close()

    def _chat(self) -> Service:
        assert self._service is not None
        return self._service
