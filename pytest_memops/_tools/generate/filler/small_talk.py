"""The built-in filler: short, impersonal exchanges, filled in and strung together at random."""

from collections.abc import Iterator
from random import Random

from pytest_memops._tools.generate.filler.sources import Conversation, as_conversation
from pytest_memops._tools.generate.templates import fill, shipped


def small_talk(seed: int, count: int) -> Iterator[Conversation]:
    random = Random(f"{seed} small talk")
    catalogue = shipped("filler/small_talk.yaml")
    for _ in range(count):
        turns: list[tuple[str, str]] = []
        for exchange in random.sample(catalogue["exchanges"], random.randint(3, 5)):
            blanks = {name: random.choice(words) for name, words in catalogue["blanks"].items()}
            turns += [(role, fill(text, random, blanks)) for role, text in exchange.items()]
        yield as_conversation(turns)
