"""What a context must state: the part of a piece of evidence that its question needs."""

import heapq
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pytest_memops._scoring.meaning.passages import (
    Terms,
    is_foreign,
    is_question,
    names_in,
    span_holding,
    split,
    terms,
)
from pytest_memops._scoring.models import embed
from pytest_memops._scoring.values import (
    Language,
    Period,
    Presence,
    Quantity,
    Value,
    find_value,
    language_of,
    values_in,
)
from pytest_memops._scoring.values.quantities import UNITS
from pytest_memops._util.text import MONTHS, WEEKDAYS, words

#: A gold is looked for in at most this many sentences, and a premise among this many.
_MOST_SENTENCES, _LIKELY_PREMISES = 3, 8
#: A gold with more terms than this is prose.
_LONGEST_LIST = 10
_PARTS_OF_VALUES = terms(" ".join([*UNITS, *MONTHS, "pm"]))
_PARTS_OF_DATES = terms(" ".join([*MONTHS, *WEEKDAYS, "day week weekend month year few early end"]))


@dataclass(frozen=True)
class Claim:
    """A piece of evidence, and the question that rests on it."""

    #: A whole turn, or a quote from it.
    said: str
    #: A name, or "user" or "assistant".
    speaker: str
    #: The other speakers of the history.
    others: tuple[str, ...]
    question: str
    #: A value that the evidence states, one that it only leads to, or a rubric in prose.
    gold: str
    #: Where the case gives it: one plain sentence that a memory must state.
    fact: str | None


class ParsedClaim:
    """A claim's language, and the terms and values of its question and its gold."""

    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.text = (claim.fact or claim.said).replace("\u2019", "'")
        sample = f"{claim.question}\n{self.text}"
        self.is_foreign = is_foreign(sample) or is_foreign(self.text)
        self.language = Language.ENGLISH
        if self.is_foreign:
            self.language = language_of(self.text) or language_of(sample) or Language.ENGLISH
        self._speakers = terms(" ".join([claim.speaker, *claim.others]))
        self.asked = self.terms(claim.question)
        self.gold = self.terms(claim.gold) - self.asked
        self.gold_values = values_in(claim.gold, self.language)
        self.asks_when = False
        if any(isinstance(value, Period) for value in self.gold_values):
            # "last week" does not state "the week before 9 June".
            self.gold = frozenset(filter(str.isalpha, self.gold)) - _PARTS_OF_DATES
            self.asks_when = not self.gold

    def terms(self, text: str) -> Terms:
        """Return a text's terms. Every memory names a speaker, so a name shows nothing."""
        return terms(text, self.language) - self._speakers

    def stated_values(self, text: str) -> list[Value]:
        """Return the values of a text that the gold has too."""
        said = values_in(text, self.language) if self.gold_values else []
        return [each for each in said if find_value(each, self.gold_values) is Presence.PRESENT]


@dataclass(frozen=True)
class Need:
    """One sentence of the evidence that a memory must keep."""

    parsed: ParsedClaim
    sentence: str
    #: The terms of the gold that it adds. There are none if it only leads to the gold.
    answer: Terms

    @property
    def claim(self) -> Claim:
        return self.parsed.claim

    @cached_property
    def statement(self) -> str:
        """Return the clauses of the sentence that bear on the question."""
        parsed = self.parsed
        said = parsed.terms(self.sentence)
        wanted = self.answer | parsed.asked
        is_narrow = bool(self.answer)
        if not self.answer and parsed.gold_values:  # a date or a sum
            is_narrow = len(said & parsed.asked) > 1
            wanted |= {term for term in said if term.isdigit() and not parsed.asks_when}
        if self.claim.fact or not is_narrow:
            return self.sentence
        start, end = span_holding(wanted, self.sentence, parsed.language)
        if len(words(self.sentence[start:end])) < 3:
            return self.sentence
        return self.sentence[start:end]

    @cached_property
    def said(self) -> Terms:
        return self.parsed.terms(self.statement)

    @cached_property
    def values(self) -> list[Value]:
        """Return the values that the gold states, or else those that it is worked out from."""
        parsed = self.parsed
        said = values_in(self.statement, parsed.language)
        stated = parsed.stated_values(self.statement)
        if self.claim.fact:
            return [value for value in said if value in stated or not _says_when(value)]
        if stated:
            return stated
        if not values_in(" ".join(self.claim.gold.split()[:4]), parsed.language):
            return []
        asked = values_in(self.claim.question, parsed.language)
        return [
            value
            for value in said
            if find_value(value, parsed.gold_values) is Presence.CONTRADICTED
            and find_value(value, asked) is not Presence.PRESENT
            and not _says_when(value)
        ]

    @cached_property
    def words(self) -> Terms:
        """Return the terms of the answer that are no part of a value."""
        if not self.values:
            return self.answer
        return frozenset(filter(str.isalpha, self.answer)) - _PARTS_OF_VALUES

    @cached_property
    def names(self) -> Terms:
        """Return the words of the answer that are proper names."""
        if self.parsed.language is Language.GERMAN:
            return frozenset()
        return self.words & names_in(self.sentence)


def _says_when(value: Value) -> bool:
    """Return whether a value dates an event, which a memory may do in another way or not at all."""
    if isinstance(value, Quantity):
        return "ago" in words(value.after)[:2]
    return isinstance(value, Period)


def needs_of(claim: Claim, environment: Mapping[str, str] | None) -> list[Need]:
    """Return the fewest sentences that hold the gold, or else the one that it rests on."""
    parsed = ParsedClaim(claim)
    parts = [parsed.text] if claim.fact else split(parsed.text)
    sentences = {part: parsed.terms(part) for part in parts}
    left = parsed.gold
    if parsed.asks_when:
        left = parsed.terms(claim.gold) if parsed.stated_values(parsed.text) else left
    gold = left
    needs: list[Need] = []
    while left and sentences and len(needs) < _MOST_SENTENCES:
        best = max(sentences, key=lambda each: _overlap(each, left, parsed))
        added = sentences[best] & left
        if not added or (needs and len(added) < len(gold) / 3):
            break
        needs.append(Need(parsed, best, added))
        left -= added
    if not sentences or (needs and len(left) <= len(gold) / 2):
        return needs
    best = _likeliest_premise(list(sentences), parsed, environment)
    shared = sentences[best] & gold
    if len(gold) > _LONGEST_LIST and len(shared) < len(gold) / 4:
        shared = frozenset()  # a rubric shares a word or two with anything
    return [Need(parsed, best, shared)]


def _overlap(sentence: str, gold: Terms, parsed: ParsedClaim) -> tuple[int, bool, int]:
    said = parsed.terms(sentence)
    return len(said & gold), not is_question(sentence), len(said & parsed.asked)


def _likeliest_premise(
    sentences: list[str], parsed: ParsedClaim, environment: Mapping[str, str] | None
) -> str:
    """Return the sentence that is most like the question and its gold, in words and in meaning."""

    def shared(sentence: str) -> float:
        said = parsed.terms(sentence)
        count = 2 * len(said & parsed.gold) + len(said & parsed.asked)
        count += bool(parsed.gold_values and values_in(sentence))
        # A full statement is likelier than a greeting or a question.
        return count + min(len(said), 6) / 3 - 2 * is_question(sentence)

    likely = heapq.nlargest(_LIKELY_PREMISES, sentences, shared)
    if len(likely) == 1 or shared(likely[0]) > shared(likely[1]) + 1:
        return likely[0]
    asked = f"{parsed.claim.question} {parsed.claim.gold}"
    vectors = embed([asked, *likely], multilingual=parsed.is_foreign, environment=environment)
    similarity = dict(zip(likely, (vectors[1:] @ vectors[0]).tolist(), strict=True))
    return max(likely, key=lambda sentence: similarity[sentence] + shared(sentence) / 10)
