"""The words of a story, and the checks that hold them to its plan, whoever wrote them."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from typing import Annotated, NamedTuple, Protocol

from pydantic import BaseModel, StringConstraints

from pytest_memops._tools.generate.background import Background
from pytest_memops._tools.generate.kinds import ECHO, KINDS, replay
from pytest_memops._tools.generate.plan import Story, as_question
from pytest_memops._tools.generate.stages import RejectedError
from pytest_memops._util.text import plain

Said = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=2000)]


class Exchange(BaseModel):
    user: Said
    assistant: Said


class QuotedExchange(Exchange):
    """An exchange with a `quote`: the part of the user's turn that carries out the step."""

    quote: Said


class Script(BaseModel):
    """The words of a story's steps, and of its question."""

    exchanges: list[QuotedExchange]
    question: Said


class DistractorScript(BaseModel):
    exchanges: list[Exchange]


class WrittenStory(NamedTuple):
    story: Story
    script: Script
    distractors: DistractorScript | None

    def exchanges(self) -> Iterator[tuple[datetime, Exchange]]:
        dates = [each.at for each in self.story.steps] + [e.at for e in self.story.distractors]
        distractors = self.distractors.exchanges if self.distractors else []
        return zip(dates, [*self.script.exchanges, *distractors], strict=False)


class Writer(Protocol):
    """Writes drafts, given the `faults` of earlier ones. Each method may raise `RejectedError`."""

    def credit(self, stage: str) -> str: ...

    async def background(self, history: int, faults: Sequence[str]) -> Background: ...

    async def script(self, story: Story, summary: str, faults: Sequence[str]) -> Script: ...

    async def distractors(
        self, story: Story, summary: str, faults: Sequence[str]
    ) -> DistractorScript: ...

    async def confirm(self, written: WrittenStory) -> None:
        """Check that the words lead a reader to the gold."""


def check_script(story: Story, script: Script, background: Background) -> None:
    _check_count(script.exchanges, len(story.steps))
    source, forgotten = KINDS[story.kind].source, replay(story.steps).forgotten
    for step, exchange in zip(story.steps, script.exchanges, strict=True):
        if exchange.quote not in exchange.user:
            raise RejectedError("invented quote", f'the user does not say "{exchange.quote}"')
        _require(exchange.quote, *story.cues(step))
        _forbid(exchange.user, background.values, [step.words])
        _forbid(exchange.user, background.names, [*story.names.values(), step.words])
        _forbid(exchange.assistant, background.values, [] if step in forgotten else [step.words])
        if plain(script.question) in plain(exchange.user):
            raise RejectedError("copied question", "it should be worded apart from the evidence")
    events = [step.words for step in story.steps if source == "events"]
    _forbid(script.question, background.values, events)
    _forbid(script.question, [as_question(story, script.question).gold], events)


def check_distractors(story: Story, distractors: DistractorScript, background: Background) -> None:
    _check_count(distractors.exchanges, len(story.distractors))
    for distractor, exchange in zip(story.distractors, distractors.exchanges, strict=True):
        words = distractor.words
        if distractor.kind == ECHO:
            _require(exchange.assistant, words)
            _forbid(exchange.user, background.values, [])
        else:
            _require(exchange.user, words)
            _forbid(exchange.user, background.values, [words])
        _forbid(exchange.user, background.names, [*story.names.values(), words])
        _forbid(exchange.assistant, background.values, [words])


def _check_count(exchanges: Sequence[Exchange], planned: int) -> None:
    if len(exchanges) != planned:
        raise RejectedError("off the plan", f"it has {len(exchanges)} exchanges, not {planned}")


def _require(text: str, *phrases: str) -> None:
    for phrase in phrases:
        if plain(phrase) not in plain(text):
            raise RejectedError("off the plan", f'"{text}" lacks the words "{phrase}"')


def _forbid(text: str, phrases: Iterable[str], own: Iterable[str | None]) -> None:
    """Reject another step's or story's words, which could give away or change its answer."""
    said, allowed = plain(text), [*map(plain, filter(None, own))]
    for phrase in phrases:
        if plain(phrase) in said and not any(plain(phrase) in each for each in allowed):
            raise RejectedError("stray words", f'"{text}" should not name "{phrase}"')
