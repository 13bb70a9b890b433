"""Writes with no model, from shipped templates. In them, `[a|b]` is a choice, `{name}` a blank."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import product
from pathlib import Path
from random import Random
from typing import Any

import yaml

from pytest_memops._tools.generate.background import Background
from pytest_memops._tools.generate.plan import Story
from pytest_memops._tools.generate.script import (
    DistractorScript,
    Exchange,
    QuotedExchange,
    Script,
    WrittenStory,
)

_CHOICE = re.compile(r"\[([^]]*)\]")


class TemplateWriter:
    """A writer that fills in templates, the same way for the same seed."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._catalogue = _load("catalogue.yaml")
        self._wording = _load("wording.yaml")

    def credit(self, stage: str) -> str:
        return "templates"

    async def background(self, history: int, faults: Sequence[str]) -> Background:
        random, catalogue = self._random("background", history, faults), self._catalogue
        names = [*map("".join, product(*catalogue["syllables"]))]
        coined = iter(random.sample(names, len(names)))
        numbers = iter(random.sample(range(3000, 10_000), len(names)))

        def some(kind: str, count: int) -> Iterator[dict[str, Any]]:
            for entry in random.sample(catalogue[kind], count):
                yield entry | {"alias": random.choice(entry["alias"])}

        def with_values(entry: Mapping[str, Any]) -> dict[str, Any]:
            blanks = ({"word": next(coined), "number": str(next(numbers))} for _ in range(6))
            return {**entry, "values": [_fill(entry["shape"], random, each) for each in blanks]}

        return Background.model_validate(
            {
                "summary": f"{next(coined)} {next(coined)} is made up, as is every name here.",
                "details": [*map(with_values, some("details", 9))],
                "series": [*map(with_values, some("series", 2))],
                "events": [*some("events", 3)],
                "taste": next(some("tastes", 1)),
            }
        )

    async def script(self, story: Story, summary: str, faults: Sequence[str]) -> Script:
        random = self._random("script", story.key, faults)
        exchanges = []
        for step in story.steps:
            wording = self._wording["moves"][step.move]
            blanks = {"target": step.target, "words": step.words or ""}
            quote, reply = (_one_of(wording[role], random, blanks) for role in wording)
            said = self._in_passing(quote, random)
            exchanges.append(QuotedExchange(user=said, quote=quote, assistant=reply))
        question = _one_of(self._wording["questions"][story.kind], random, story.names)
        return Script(exchanges=exchanges, question=question)

    async def distractors(
        self, story: Story, summary: str, faults: Sequence[str]
    ) -> DistractorScript:
        random = self._random("asides", story.key, faults)
        exchanges = []
        for distractor in story.distractors:
            wording = self._wording["distractors"][distractor.kind]
            someone = random.choice(self._wording["others"])
            blanks = story.names | {"words": distractor.words, "someone": someone}
            said, reply = (_one_of(wording[role], random, blanks) for role in wording)
            exchanges.append(Exchange(user=self._in_passing(said, random), assistant=reply))
        return DistractorScript(exchanges=exchanges)

    async def confirm(self, written: WrittenStory) -> None:
        """Do nothing, since a template says just what its move means."""

    def _in_passing(self, sentence: str, random: Random) -> str:
        before, after = (random.choice(self._wording[end]) for end in ("openings", "closings"))
        return f"{before} {sentence} {after}"

    def _random(self, task: str, key: object, faults: Sequence[str]) -> Random:
        return Random(f"{self._seed} {task} {key} {len(faults)}")


def small_talk(seed: int, count: int) -> Iterator[list[tuple[str, str]]]:
    random = Random(f"{seed} small talk")
    catalogue = _load("small_talk.yaml")
    for _ in range(count):
        turns: list[tuple[str, str]] = []
        for exchange in random.sample(catalogue["exchanges"], random.randint(3, 5)):
            blanks = {name: random.choice(words) for name, words in catalogue["blanks"].items()}
            turns += [(role, _fill(text, random, blanks)) for role, text in exchange.items()]
        yield turns


def _one_of(templates: Sequence[str], random: Random, blanks: Mapping[str, str]) -> str:
    return _fill(random.choice(templates), random, blanks)


@cache
def _load(name: str) -> Any:
    return yaml.load((Path(__file__).parent / name).read_bytes(), yaml.BaseLoader)


def _fill(template: str, random: Random, blanks: Mapping[str, str]) -> str:
    chosen = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), template)
    text = chosen.format_map(blanks)
    return text[:1].upper() + text[1:]
