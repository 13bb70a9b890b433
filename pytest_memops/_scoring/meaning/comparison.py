"""Compares one passage of a memory with one sentence that a question needs."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pytest_memops._core.results import Shortfall
from pytest_memops._scoring.meaning import equivalents, wording
from pytest_memops._scoring.meaning.claims import Need
from pytest_memops._scoring.meaning.passages import (
    Terms,
    is_unspaced,
    names_in,
    span_holding,
    spelt_out,
    terms,
)
from pytest_memops._scoring.models import Entailment, embed, entailment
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

#: Cosines at which two texts are on one subject, say much the same, and are restatements.
RELATED, ALIKE, _RESTATED = 0.35, 0.5, 0.7
#: The share of an answer's words that must be kept.
ENOUGH = 0.6
#: The probabilities at which the model is taken at its word.
_ENTAILS, _CONTRADICTS, _SURE = 0.5, 0.6, 0.95

_SMALL_NUMBER = 12

#: What follows may take a statement back.
_RESERVATION = re.compile(r",? (?:but|though|although|which|pero|aber|mais) ")

#: What a filter of personal data leaves in place of a value: "[PHONE]", "<redacted>" or "****".
_MASK = re.compile(r"\w:? (?:[\[<{]+(?:[A-Z][A-Z_ 0-9]{2,24}|redacted|masked)[\]>}]|[#xX*]{4})")

_PEOPLE = "person man woman worker friend colleague visitor teacher neighbour nurse"
_THINGS = "thing object place activity event idea plan money food vehicle"
#: How much nearer to those people than to those things a word for a person is.
_PERSON_MARGIN = 0.03


def share(wanted: Terms, kept: Terms) -> float:
    """Return the share of the wanted terms that are kept, or 0 if none is wanted."""
    return len(wanted & kept) / max(1, len(wanted))


def _is_distinctive(value: Value) -> bool:
    """Return whether a value seldom turns up by chance, as a date or a small count does."""
    if isinstance(value, Quantity):
        return value.unit.is_money or abs(value.low) > _SMALL_NUMBER
    return not isinstance(value, Period)


class Comparison:
    """What a passage keeps of a need. A model is run only when a property needs it."""

    def __init__(
        self, need: Need, passage: str, multilingual: bool, environment: Mapping[str, str] | None
    ) -> None:
        self.passage = passage
        self._need = need
        self._multilingual = multilingual
        self._environment = environment
        self._terms = need.parsed.terms(passage)

    @cached_property
    def fault(self) -> Shortfall | None:
        """Return what rules the passage out on its wording alone."""
        need = self._need
        # A short passage does not show whether "1.260" is in the evidence's language or in English.
        languages = {need.parsed.language, Language.ENGLISH}
        given = [value for each in languages for value in values_in(self.passage, each)]
        found = {find_value(value, given) for value in need.values}
        if Presence.CONTRADICTED in found or self._swaps_a_name:
            return "another value"
        if wording.is_about_another(self._focus, need):
            return "another person"
        if Presence.ABSENT in found and _MASK.search(self.passage):
            return "absent"
        if Presence.ABSENT in found or wording.is_doubted(self.passage, need):
            return "not certain"
        return None

    @cached_property
    def objection(self) -> Shortfall | None:
        """Return what rules the passage out, as the models read it."""
        need = self._need
        # The multilingual model takes a wish to be implied by the fact, so it is not trusted here.
        if self._from_evidence.entailment > _ENTAILS and not self._multilingual:
            return None
        if wording.opens_with_listener(self._focus, need) or self._opens_with_a_person:
            return "another person"
        if wording.is_wished(self.passage, need):
            return "not certain"
        # A label or a change of case can be enough for the model to see a contradiction.
        if self._is_contradicted and not equivalents.repeats(self._focus, need):
            if equivalents.repeats_after_a_clause(self._focus, need):
                return "not certain"
            return "denied" if need.words <= self._terms else "another value"
        return None

    @property
    def restates(self) -> bool:
        """Return whether the passage keeps the answer and its subject, if it does not deny them."""
        need = self._need
        if self._shares_words and self._keeps_the_words:
            return True
        if self.similarity < RELATED:
            # Embeddings of two languages lie further apart, so both ways of entailment decide.
            if self._shares_words or self.similarity < RELATED / 3:
                return False
            return min(self._to_evidence.entailment, self._from_evidence.entailment) > _ENTAILS
        if not need.words and any(map(_is_distinctive, need.values)):
            return True
        if self._to_evidence.entailment > _ENTAILS:
            return self.is_on_subject or need.said != need.answer
        # The evidence also implies what is vaguer than itself, so the answer must show.
        return self._hints_at_answer and self._from_evidence.entailment > _ENTAILS

    @cached_property
    def kept(self) -> Terms:
        """Return the words of the answer that the passage has, one of them perhaps as a synonym."""
        kept = self._need.words & self._terms
        if share(self._need.words, kept) >= ENOUGH:
            return kept
        synonyms = [term for term, cosine in self._nearest_words.items() if cosine >= ALIKE]
        return kept.union(synonyms[:1])

    @cached_property
    def is_on_subject(self) -> bool:
        """Return whether the passage speaks of what the answer is said of."""
        need = self._need
        subject, asked = need.said - need.answer, need.parsed.asked
        if max(share(subject, self._terms), share(asked, self._terms)) >= 0.5:
            return True
        if subject:
            return self.similarity >= ALIKE or self._cosine(need.claim.question) >= ALIKE
        if wording.is_fragment(need.statement, need.claim):  # only its question gives a subject
            return bool(asked & self._terms) or self._cosine(need.claim.question) >= ALIKE
        return self.similarity >= ALIKE

    @cached_property
    def similarity(self) -> float:
        return self._cosine(self._need.statement)

    @property
    def _is_contradicted(self) -> bool:
        """Return whether the model is sure of a contradiction, or finds one in both directions."""
        contradiction = self._from_evidence.contradiction
        if contradiction > _SURE or contradiction < 2 * _CONTRADICTS - 1:
            return contradiction > _SURE
        return (contradiction + self._to_evidence.contradiction) / 2 > _CONTRADICTS

    @property
    def _keeps_the_words(self) -> bool:
        need = self._need
        if not need.answer:
            return self._keeps_premise
        if need.words and not self._is_enough(self.kept):
            return False
        return self.is_on_subject

    def _is_enough(self, kept: Terms) -> bool:
        """Return whether terms hold most of the answer, with all its ordinals and characters."""
        lost = self._need.words - kept
        if any(not term.isalpha() or is_unspaced(term) for term in lost):
            return False
        return share(self._need.words, kept) >= ENOUGH

    @property
    def _keeps_premise(self) -> bool:
        """Return whether the passage has most of a sentence that only leads to the gold."""
        need, parsed = self._need, self._need.parsed
        has_gold = parsed.asks_when or share(parsed.gold, self._terms) >= ENOUGH
        if has_gold and share(parsed.asked, self._terms) >= ENOUGH:
            return bool(self._terms & parsed.terms(need.claim.said))
        if not self._keeps_topic:
            return False
        if len(need.said & self._terms) > 1 and share(need.said, self._terms) >= 0.5:
            return True
        if self._terms & need.said and self._terms & parsed.asked - need.said:
            return self.similarity >= ALIKE
        return self.similarity >= _RESTATED

    @property
    def _keeps_topic(self) -> bool:
        """Return whether the passage has the words that the statement and the question share."""
        topic = self._need.said & self._need.parsed.asked
        return not topic or share(topic, self._terms) >= ENOUGH

    @property
    def _hints_at_answer(self) -> bool:
        need = self._need
        if need.values and len(need.words) <= 1:  # the word is what the value counts
            return True
        if not self._shares_words or is_unspaced(need.statement):
            return self.similarity >= ALIKE
        if not need.words:
            is_as_full = len(self._terms) > len(need.said) / 2
            return self.similarity >= (ALIKE if self._keeps_topic and is_as_full else _RESTATED)
        near = {term for term, cosine in self._nearest_words.items() if cosine >= RELATED}
        return self._is_enough(self._terms | near)

    @cached_property
    def _shares_words(self) -> bool:
        """Return whether the two are in one language, so that their words can be compared."""
        need = self._need
        if not self._multilingual or share(need.said, self._terms) >= ENOUGH:
            return True
        return language_of(self.passage, Language.ENGLISH) is need.parsed.language

    @property
    def _swaps_a_name(self) -> bool:
        need = self._need
        if not need.names or share(need.names, self._terms) >= ENOUGH or not self._shares_words:
            return False
        known = terms(f"{need.claim.said} {need.claim.question}")
        return bool(names_in(wording.undated(self._focus)) & self._terms - known)

    @cached_property
    def _nearest_words(self) -> dict[str, float]:
        """Return, for each lost word of the answer, its cosine with the nearest new word."""
        need = self._need
        lost = spelt_out(need.words - need.names - self._terms, need.statement)
        new = spelt_out(self._terms - terms(need.sentence) - need.parsed.asked, self._focus)
        if not lost or not new or is_unspaced(need.statement):
            return {}
        vectors = self._embed([*lost.values(), *new.values()])
        cosines = vectors[: len(lost)] @ vectors[len(lost) :].T
        return dict(zip(lost, cosines.max(axis=1).tolist(), strict=True))

    @property
    def _opens_with_a_person(self) -> bool:
        subject = wording.new_subject(self._focus, self._need)
        if not subject or self._multilingual:
            return False
        people, things = (self._embed(each.split()).mean(axis=0) for each in (_PEOPLE, _THINGS))
        return bool((self._embed(subject) @ (people - things)).max() > _PERSON_MARGIN)

    @cached_property
    def _focus(self) -> str:
        """Return the passage without the other facts that it joins, or a date that it adds."""
        need, text = self._need, equivalents.unaddressed(self.passage, self._need)
        if self._terms & (need.answer or need.said):
            start, end = span_holding(need.said | need.parsed.asked, text, need.parsed.language)
            if _RESERVATION.match(text, end):
                end = len(text)
            text = wording.from_its_subject(text[:end], start, need.claim)
        if any(isinstance(value, Period) for value in need.values):
            return text
        return wording.undated(text)

    @cached_property
    def _from_evidence(self) -> Entailment:
        return self._entails(self._need.statement, self._focus)

    @cached_property
    def _to_evidence(self) -> Entailment:
        return self._entails(self._focus, self._need.statement)

    def _entails(self, premise: str, hypothesis: str) -> Entailment:
        claim = self._need.claim
        premise, hypothesis = map(equivalents.with_plain_amounts, (premise, hypothesis))
        pair = wording.in_third_person(premise, claim), wording.in_third_person(hypothesis, claim)
        return entailment([pair], multilingual=self._multilingual, environment=self._environment)[0]

    def _cosine(self, text: str) -> float:
        claim = self._need.claim
        ours, theirs = self._embed([wording.without_speaker(t, claim) for t in (self._focus, text)])
        return float(ours @ theirs)

    def _embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return embed(texts, multilingual=self._multilingual, environment=self._environment)
