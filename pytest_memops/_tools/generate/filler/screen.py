"""Finds the filler that would give an answer away, or contradict it.

It reads words, not meaning. It drops no more than it must, since filler that is merely near the
question is what makes a long history hard.
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pytest_memops._core.model import Ability, Question
from pytest_memops._scoring.evidence import Terms, terms
from pytest_memops._tools.generate.filler.sources import Conversation
from pytest_memops._util.text import plain, sentences, words

_FIRST_PERSON = frozenset(("i", "my", "mine", "we", "our"))
#: Stands among a sentence's terms if the user says it of themselves. No stem has a space.
_OF_THE_USER = " "
#: Shorter terms, such as "yes" or the "3" that "three" becomes, are everywhere.
_DISTINCTIVE_LENGTH = 4

_Sentences = NDArray[np.uint32]


class LeakScreen:
    def __init__(self, conversations: Sequence[Conversation]) -> None:
        self._conversations = conversations
        self._owners = array("I")
        self._postings = defaultdict[str, "array[int]"](partial(array, "I"))
        for number, conversation in enumerate(conversations):
            for said in _sentences_of(conversation):
                for term in said:
                    self._postings[term].append(len(self._owners))
                self._owners.append(number)

    def unfit_for(self, question: Question, evidence: Sequence[str]) -> set[int]:
        """The numbers of those conversations."""
        found = (*self._giving_away(question, evidence), *self._contradicting(question, evidence))
        unfit = {self._owners[sentence] for each in found for sentence in each.tolist()}
        for value in map(plain, question.forgotten):
            unfit.update(number for number, text in enumerate(self._texts) if value in text)
        return unfit

    def _giving_away(self, question: Question, evidence: Sequence[str]) -> Iterator[_Sentences]:
        asked = terms(question.text)
        golds = [] if question.ability is Ability.ABSTENTION else [question.gold]
        for value in (*golds, *question.stale):
            stating = self._having(terms(value), len(terms(value)))
            if any(len(term) >= _DISTINCTIVE_LENGTH for term in terms(value) - asked):
                yield stating
            else:
                yield np.intersect1d(stating, self._having(asked, math.ceil(len(asked) / 2)))
        for text in evidence:
            longest = max(map(terms, sentences(text)), key=len, default=Terms())
            yield self._having(longest, len(longest))

    def _contradicting(self, question: Question, evidence: Sequence[str]) -> Iterator[_Sentences]:
        """Whatever the user says of themselves on the same subject."""
        gold = terms(question.gold) - terms(question.text)
        stating = (each for text in evidence for each in sentences(text) if terms(each) & gold)
        yield self._having([f"my {term}" for term in terms(question.text)], 1)
        for text in (question.text, *stating):
            about = self._about(terms(text) - gold)
            yield np.intersect1d(about, self._of_the_user, assume_unique=True)
            yield self._having(_possessions(words(text)), 1)

    def _about(self, subject: Terms) -> _Sentences:
        """One word in common is chance, unless the subject has no other."""
        return self._having(subject, max(math.ceil(len(subject) / 2), min(len(subject), 2)))

    def _having(self, wanted: Collection[str], at_least: int) -> _Sentences:
        postings = [self._postings[term] for term in wanted if term in self._postings]
        found, counts = np.unique(np.concatenate([array("I"), *postings]), return_counts=True)
        return found[counts >= at_least]

    @cached_property
    def _of_the_user(self) -> _Sentences:
        return self._having([_OF_THE_USER], 1)

    @cached_property
    def _texts(self) -> list[str]:
        return [plain("\n".join(each.content for each in said)) for said in self._conversations]


def _sentences_of(conversation: Conversation) -> Iterator[Terms]:
    for message in conversation:
        for sentence in sentences(message.content):
            if message.role == "user" and not _FIRST_PERSON.isdisjoint(said := words(sentence)):
                yield terms(sentence) | _possessions(said) | {_OF_THE_USER}
            else:
                yield terms(sentence)


def _possessions(said: Sequence[str]) -> Terms:
    """Each pair such as "my dog", as a term of its own."""
    owned = " ".join(word for before, word in pairwise(said) if before == "my")
    return Terms(f"my {term}" for term in terms(owned))
