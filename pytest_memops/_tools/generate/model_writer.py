"""Has models write the words, and another answer each question without seeing its gold."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pytest_memops._core.protocol import Recall
from pytest_memops._core.results import Call
from pytest_memops._llm.chat import Chat, Message, Request
from pytest_memops._llm.replies import json_in
from pytest_memops._scoring.choice import judge_choice
from pytest_memops._scoring.readers import reader_messages
from pytest_memops._scoring.rules import decide
from pytest_memops._tools.generate import prompts
from pytest_memops._tools.generate.background import Background
from pytest_memops._tools.generate.gold import as_question
from pytest_memops._tools.generate.kinds import KINDS
from pytest_memops._tools.generate.plan import Story
from pytest_memops._tools.generate.script import Asides, RejectedError, Script, Told
from pytest_memops._tools.generate.trace import MOVES
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import describe

Draft = TypeVar("Draft", bound=BaseModel)

VERIFIER = "verifier"


class ModelWriter:
    def __init__(
        self, chat: Chat, models: Mapping[str, str], seed: int, topics: Sequence[str]
    ) -> None:
        """`models` are by stage, and may have one more for the verifier."""
        self._chat, self._models, self._seed = chat, models, seed
        self._topics = Random(f"{seed} topics").sample(topics, len(topics))
        self.calls: list[Call] = []

    def credit(self, stage: str) -> str:
        confirmed = "" if stage == "backgrounds" else f", confirmed by {self._verifier(stage)}"
        return self._models[stage] + confirmed

    async def background(self, history: int, faults: Sequence[str]) -> Background:
        topic = self._topics[(history - 1) % len(self._topics)]
        brief = {"topic": topic, "number": f"{self._seed}-{history}"}
        asked = prompts.messages(prompts.BACKGROUND, brief, faults)
        return await self._draft("backgrounds", asked, Background)

    async def script(self, story: Story, summary: str, faults: Sequence[str]) -> Script:
        plan = [
            {"item": f"The user {MOVES[s.move].brief.format_map(vars(s))}.", "words": story.cues(s)}
            for s in story.steps
        ]
        asks = KINDS[story.kind].brief.format_map(story.names)
        brief = {"person": summary, "plan": plan, "asks": asks, "alias": story.names["alias"]}
        return await self._draft(
            "evidence", prompts.messages(prompts.SCRIPT, brief, faults), Script
        )

    async def asides(self, story: Story, summary: str, faults: Sequence[str]) -> Asides:
        plan = [{"item": story.brief_of(each), "words": [each.words]} for each in story.distractors]
        asked = prompts.messages(prompts.ASIDES, {"person": summary, "plan": plan}, faults)
        return await self._draft("distractors", asked, Asides)

    async def confirm(self, told: Told) -> None:
        context = [
            Recall(f"user: {exchange.user}\nassistant: {exchange.assistant}", at=at)
            for at, exchange in told.exchanges()
        ]
        question = as_question(told.story, told.script.question)
        verifier = self._verifier("distractors" if told.asides else "evidence")
        answer = await self._ask(verifier, reader_messages(question, context))
        if not (judge_choice if question.options else decide)(question, answer).correct:
            fault = "changes the gold" if told.asides else "not answerable"
            reply = one_line(answer, 200)
            raise RejectedError(fault, f'asked "{question.text}", a reader replied "{reply}"')

    def _verifier(self, stage: str) -> str:
        return self._models.get(VERIFIER, self._models[stage])

    async def _draft(self, stage: str, messages: list[Message], shape: type[Draft]) -> Draft:
        content = json_in(await self._ask(self._models[stage], messages))
        if content is None:
            raise RejectedError("broken JSON", "the reply is not one whole JSON object")
        try:
            return shape.model_validate(content)
        except ValidationError as error:
            raise RejectedError("wrong shape", describe(error)) from None

    async def _ask(self, model: str, messages: list[Message]) -> str:
        # Every reply is taken, and so cached: one that is then rejected was paid for too.
        request = Request("generator", model, messages)
        try:
            return await self._chat.ask(request, str, self.calls)
        except RunHalted:
            raise
        except QuestionError as error:
            raise RejectedError("no reply", str(error)) from None
