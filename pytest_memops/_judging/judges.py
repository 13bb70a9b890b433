"""The judges: fixed rules, a model, or rules that pass their doubts to a model."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol

from pytest_memops._judging.prompts import Prompt, may_report_failure
from pytest_memops._judging.verdict import Verdict, read_verdict
from pytest_memops._llm.chat import Chat, Request
from pytest_memops._model import Question, Rubric
from pytest_memops._results import Call
from pytest_memops._settings import Settings


class Judge(Protocol):
    async def __call__(self, question: Question, answer: str, calls: list[Call]) -> Verdict: ...


async def by_rules(question: Question, answer: str, calls: list[Call]) -> Verdict:
    from pytest_memops._judging.rules import decide  # compiles many patterns, so only if needed

    ruling = decide(question, answer)
    return Verdict(ruling.correct, ruling.reason, unsure=not ruling.sure)


@dataclass(frozen=True)
class ByModel:
    chat: Callable[[], Chat]
    model: str
    prompts: Mapping[Rubric, Prompt]
    votes: int

    async def __call__(self, question: Question, answer: str, calls: list[Call]) -> Verdict:
        from pytest_memops._judging.rules import rule_out_error

        # A published prompt takes "I cannot answer" for an abstention, whatever its cause.
        if ruling := rule_out_error(question, answer):
            return Verdict(ruling.correct, ruling.reason)
        prompt = self.prompts[question.rubric]
        messages = prompt.messages(question, answer)
        parse = partial(read_verdict, labels=prompt.labels)
        verdicts = [
            await self.chat().ask(Request("judge", self.model, messages, draw), parse, calls)
            for draw in range(self.votes)
        ]
        if self.votes == 1:
            return verdicts[0]
        correct = sum(map(bool, verdicts)) * 2 > self.votes
        majority = [verdict for verdict in verdicts if verdict.correct == correct]
        reason = f"{len(majority)} of {self.votes} votes. {majority[0].reason}"
        return replace(majority[0], reason=reason)


@dataclass(frozen=True)
class ByRulesThen:
    fallback: Judge

    async def __call__(self, question: Question, answer: str, calls: list[Call]) -> Verdict:
        verdict = await by_rules(question, answer, calls)
        if verdict.unsure or (verdict.correct and may_report_failure(question, answer)):
            return await self.fallback(question, answer, calls)
        return verdict


def make_judge(
    settings: Settings, prompts: Mapping[Rubric, Prompt], chat: Callable[[], Chat]
) -> Judge:
    if settings.judge_model is None:
        return by_rules
    by_model = ByModel(chat, settings.judge_model, prompts, settings.votes)
    return by_model if settings.judge == settings.judge_model else ByRulesThen(by_model)
