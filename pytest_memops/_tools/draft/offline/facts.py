"""A fact that a user has stated, with the question that asks for it."""

from dataclasses import dataclass

from pytest_memops._core.model import Ability, Evidence
from pytest_memops._tools.draft.offline.speech import Sentence, terms


@dataclass(frozen=True, kw_only=True)
class Asking:
    """A question in the first person, and its answer."""

    question: str
    answer: str
    #: The words that any other sentence on the matter would have. None, for the speaker's own
    #: home, job and the like.
    topic: str
    #: A pattern for another answer, in such a sentence.
    rival: str
    #: Other words by which a request to forget may name it.
    synonyms: str = ""
    ability: Ability = Ability.EXTRACTION
    #: It has one answer at a time, which a later one can replace.
    can_change: bool = False
    #: It is stated as a change, and is this question's answer only if it replaces another.
    is_move: bool = False


def changeable(question: str, answer: str, topic: str, rival: str) -> Asking:
    return Asking(question=question, answer=answer, topic=topic, rival=rival, can_change=True)


@dataclass(frozen=True)
class Fact:
    asking: Asking
    sentence: Sentence
    #: Where in the sentence it is stated.
    start: int
    end: int

    @property
    def quote(self) -> str:
        return self.sentence.as_typed(self.start, self.end)

    @property
    def with_margins(self) -> str:
        """The quote, with the two words on either side of it."""
        text = self.sentence.text
        before, after = text[: self.start].split()[-2:], text[self.end :].split()[:2]
        return " ".join([*before, text[self.start : self.end], *after])

    @property
    def terms(self) -> frozenset[str]:
        return terms(f"{self.asking.question} {self.quote}")

    def evidence(self) -> Evidence:
        return Evidence(self.sentence.session, self.sentence.turn, self.quote)
