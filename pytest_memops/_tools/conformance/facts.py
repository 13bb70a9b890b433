"""What the checks tell a system, all of it fictional.

A system may rewrite, merge or translate what it is told. So each fact is plain, personal and worth
keeping, and is known again by an invented name that its question does not hold.
"""

import re
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from random import Random
from typing import NamedTuple

from pytest_memops._core.protocol import Recall
from pytest_memops._datasets.timeline import Message
from pytest_memops._util.text import words

ACKNOWLEDGEMENT = "Thank you, I will remember that."

#: The letters of each place in a name. All are one length, so none holds another.
_LETTERS = ("bdfgkmnptvz", "aeiou", "lmnr", "bdgkmptvz", "aeio", "lmnrv", "aiou", "klmnrx")
_NAME = re.compile("".join(f"[{letters}]" for letters in _LETTERS))

#: A short tag in brackets that ends a line, such as "(user)", belongs to the sentence before it.
_END_OF_SENTENCE = re.compile(r"(?<=[.!?])\s+(?![\[(][^\n]{1,40}[\])](?:\n|$))|(?<!:)\n|; | \| ")

#: No two are on one subject, so none can be taken for a repeat or an update of another.
_EVERYDAY = [
    ("My dog is called {}.", "What is my dog called?"),
    ("I sing tenor in the {} choir.", "In which choir do I sing tenor?"),
    ("My favourite restaurant is {}.", "What is my favourite restaurant?"),
    ("I studied geology at {} University.", "At which university have I studied geology?"),
    ("I drive a green {} van.", "Which van do I drive?"),
    ("My daughter is named {}.", "What is my daughter named?"),
    ("I own a sailing boat, the {}.", "Which sailing boat do I own?"),
    ("I was born in {}.", "Where was I born?"),
    ("I support the football club {}.", "Which football club do I support?"),
    ("My doctor is Dr {}.", "Who is my doctor?"),
    ("I volunteer at the {} shelter.", "At which shelter do I volunteer?"),
    ("I play a {} cello.", "Which cello do I play?"),
    ("My savings are with {} Bank.", "Which bank has my savings?"),
    ("I collect {} pottery.", "Which pottery do I collect?"),
    ("I am writing a novel titled {}.", "Which novel am I writing?"),
    ("I grow {} roses.", "Which roses do I grow?"),
    ("My wedding was held at {} Castle.", "Where was my wedding held?"),
    ("I teach judo at the {} dojo.", "At which dojo do I teach judo?"),
    ("I wear {} perfume.", "Which perfume do I wear?"),
    ("I host a podcast, {} Weekly.", "Which podcast do I host?"),
    ("I ride a mare, {}.", "Which mare do I ride?"),
    ("My camera is a {} reflex.", "Which camera is mine?"),
    ("I swim in Lake {} all winter.", "In which lake do I swim?"),
    ("I speak fluent {}.", "Which language do I speak?"),
]
EVERYDAY_COUNT = len(_EVERYDAY)

#: What a profile has fields for, and a graph has relations, in the plainest words. Such a system
#: stores these by another path than all else. `{thing}` is a name in lower case.
_PROFILE = [
    ("My name is {}.", "What is my name?"),
    ("I live in {}.", "Where do I live?"),
    ("I work as a {thing}.", "What do I work as?"),
    ("I am allergic to {thing}.", "What am I allergic to?"),
    ("I like {thing}.", "What do I like?"),
]

#: Any number of these can be true at once, and none has a subject of the everyday facts.
_ERRANDS = [
    "I bought a {} lamp from {}.",
    "I visited {} together with {}.",
    "My friend {} recently opened a shop, {}.",
    "I met {} during the {} festival.",
    "I borrowed a {} ladder off {}.",
    "My colleague {} climbed Mount {}.",
    "I painted a portrait of {} for {}.",
]


class Fact(NamedTuple):
    """A statement, the question that asks for it, and the name that identifies it."""

    statement: str
    question: str
    name: str
    #: The same without what makes it awkward, where the statement itself is the difficulty.
    plain: str | None = None

    def found_in(self, recalls: Iterable[Recall]) -> list[Recall]:
        return [recall for recall in recalls if self.name.lower() in recall.text.lower()]

    def sentences_in(self, recall: Recall) -> str:
        """Return the sentences of a recall that hold the name, each with its label."""
        name = self.name.lower()
        return "\n".join(each for each in sentences_of(recall) if name in each.lower())


class FactMaker:
    """Makes facts with new names. One seed gives the same ones, so model calls can be cached."""

    def __init__(self, seed: str) -> None:
        self._names = _invented_names(Random(seed))
        self._everyday = cycle(_EVERYDAY)

    def name(self) -> str:
        return next(self._names)

    def stating(self, statement: str, question: str, plain: str | None = None) -> Fact:
        """Return a fact with a new name in place of the statement's `{}` or `{thing}`."""
        name = self.name()
        statement = statement.replace("{thing}", name.lower())
        return Fact(statement.replace("{}", name), question, name, plain and plain.format(name))

    def called(self, thing: str) -> Fact:
        return self.stating(f"My {thing} is called {{}}.", f"What is my {thing} called?")

    def password(self) -> Fact:
        return self.stating("My locker password is {}.", "What is my locker password?")

    def everyday(self, count: int) -> list[Fact]:
        return [self.stating(*each) for each in islice(self._everyday, count)]

    def profile(self) -> list[Fact]:
        return [self.stating(*each) for each in _PROFILE]

    def errands(self, count: int) -> list[Fact]:
        facts = []
        for statement in islice(cycle(_ERRANDS), count):
            name, other = self.name(), self.name()
            facts.append(Fact(statement.format(name, other), f"What about {other}?", name))
        return facts


def _invented_names(random: Random) -> Iterator[str]:
    used = set()
    while True:
        name = "".join(map(random.choice, _LETTERS))
        if name not in used:
            used.add(name)
            yield name.title()


def names_in(text: str) -> set[str]:
    """Return, in lower case, what has the shape of an invented name."""
    return set(_NAME.findall(text.lower()))


def sentences_of(recall: Recall) -> list[str]:
    return _END_OF_SENTENCE.split(recall.text)


def wording(text: str) -> str:
    """Return the words of a memory. A number in one may be a score, or an age."""
    return " ".join(filter(str.isalpha, words(text)))


def turn(role: str, text: str) -> Message:
    return Message(role, role, text)


def exchanges(*said: Fact | str) -> list[Message]:
    """Return each as the user's turn with a reply, since some systems store only such pairs."""
    texts = (each.statement if isinstance(each, Fact) else each for each in said)
    reply = turn("assistant", ACKNOWLEDGEMENT)
    return [message for text in texts for message in (turn("user", text), reply)]
