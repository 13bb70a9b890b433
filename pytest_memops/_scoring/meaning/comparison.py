"""Compares one passage of a memory with one sentence that a question needs."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from pytest_memops._scoring.meaning import wording
from pytest_memops._scoring.meaning.claims import Need
from pytest_memops._scoring.meaning.passages import (
    Terms,
    is_foreign,
    is_unspaced,
    names_in,
    span_holding,
    spelt_out,
    terms,
)
from pytest_memops._scoring.models import Entailment, embed, entailment
from pytest_memops._scoring.values import Period, Presence, find_value, language_of, values_in

Shortfall = Literal["denied", "another value", "another person", "not certain", "absent"]

#: Cosines at which two texts are on one subject, say much the same, and are restatements.
RELATED, _ALIKE, _RESTATED = 0.35, 0.5, 0.7
#: The share of an answer's words that must be kept.
ENOUGH = 0.6
#: The probabilities at which the model is taken at its word.
_ENTAILS, _CONTRADICTS = 0.5, 0.6

_PEOPLE = "person man woman worker friend colleague visitor teacher neighbour nurse"
_THINGS = "thing object place activity event idea plan money food vehicle"
#: How much nearer to those people than to those things a word for a person is.
_PERSON_MARGIN = 0.03


def share(wanted: Terms, kept: Terms) -> float:
    """Return the share of the wanted terms that are kept, or 0 if none is wanted."""
    return len(wanted & kept) / max(1, len(wanted))


class Comparison:
    """What a passage keeps of a need. A model is run only when a property needs it."""

    def __init__(self, need: Need, passage: str, environment: Mapping[str, str] | None) -> None:
        self.passage = passage
        self._need = need
        self._environment = environment
        self._terms = need.parsed.terms(passage)
        self._is_foreign = need.parsed.is_foreign or is_foreign(passage)

    @cached_property
    def fault(self) -> Shortfall | None:
        """Return what rules the passage out on its wording alone."""
        need = self._need
        given = values_in(self.passage, need.parsed.language) if need.values else []
        found = {find_value(value, given) for value in need.values}
        if Presence.CONTRADICTED in found or self._swaps_a_name:
            return "another value"
        if wording.is_about_another(self._focus, need):
            return "another person"
        if Presence.ABSENT in found or wording.is_doubted(self.passage, need):
            return "not certain"
        return None

    @cached_property
    def objection(self) -> Shortfall | None:
        """Return what rules the passage out, as the models read it."""
        if self._from_evidence.contradiction > _CONTRADICTS:
            if self._need.words <= self._terms or self._need.values:
                return "denied"
            return "another value"
        if self._from_evidence.entailment > _ENTAILS:
            return None
        if wording.opens_with_listener(self._focus, self._need) or self._opens_with_a_person:
            return "another person"
        if wording.is_wished(self.passage, self._need):
            return "not certain"
        return None

    @property
    def restates(self) -> bool:
        """Return whether the passage keeps the answer and its subject, if it does not deny them."""
        need = self._need
        if self._shares_words and need.answer:
            has_answer = not need.words or share(need.words, self.kept) >= ENOUGH
            if has_answer and self.is_on_subject:
                return True
        elif self._shares_words and self._keeps_premise:
            return True
        if self.similarity < RELATED:
            # Embeddings of two languages lie further apart, so both ways of entailment decide.
            if self._shares_words or self.similarity < RELATED / 3:
                return False
            return min(self._to_evidence.entailment, self._from_evidence.entailment) > _ENTAILS
        if self._to_evidence.entailment > _ENTAILS:
            return self.is_on_subject or need.said != need.answer
        # The evidence also implies what is vaguer than itself, so the answer must show.
        return self._hints_at_answer and self._from_evidence.entailment > _ENTAILS

    @cached_property
    def kept(self) -> Terms:
        """Return the words of the answer that the passage has, and one that it has a synonym for."""
        kept = self._need.words & self._terms
        if share(self._need.words, kept) >= ENOUGH:
            return kept
        synonyms = [term for term, cosine in self._nearest_words.items() if cosine >= _ALIKE]
        return kept.union(synonyms[:1])

    @cached_property
    def is_on_subject(self) -> bool:
        """Return whether the passage speaks of what the answer is said of."""
        need = self._need
        subject, asked = need.said - need.answer, need.parsed.asked
        if max(share(subject, self._terms), share(asked, self._terms)) >= 0.5:
            return True
        if subject:
            return self.similarity >= _ALIKE or self._cosine(need.claim.question) >= _ALIKE
        # "Yes, two." has no subject but its question's.
        return bool(asked & self._terms) or self._cosine(need.claim.question) >= RELATED / 2

    @cached_property
    def similarity(self) -> float:
        return self._cosine(self._need.statement)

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
        return self.similarity >= _RESTATED

    @property
    def _keeps_topic(self) -> bool:
        """Return whether the passage has the words that the statement and the question share."""
        topic = self._need.said & self._need.parsed.asked
        return not topic or share(topic, self._terms) >= ENOUGH

    @property
    def _hints_at_answer(self) -> bool:
        need = self._need
        if need.values and not need.words:
            return True
        if not self._shares_words:
            return self.similarity >= _ALIKE
        if not need.words:
            return self.similarity >= (_ALIKE if self._keeps_topic else _RESTATED)
        near = {term for term, cosine in self._nearest_words.items() if cosine >= RELATED}
        return share(need.words, self._terms | near) >= ENOUGH

    @cached_property
    def _shares_words(self) -> bool:
        """Return whether the two are in one language, so that their words can be compared."""
        language = self._need.parsed.language
        return not self._is_foreign or (
            language_of(self.passage, language) is language
            and is_unspaced(self.passage) == is_unspaced(self._need.statement)
        )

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
        if not subject or self._is_foreign:
            return False
        people, things = (self._embed(each.split()).mean(axis=0) for each in (_PEOPLE, _THINGS))
        return bool((self._embed(subject) @ (people - things)).max() > _PERSON_MARGIN)

    @cached_property
    def _focus(self) -> str:
        """Return the passage without the other facts that it joins, or a date that it adds."""
        need, text = self._need, self.passage
        if self._terms & (need.answer or need.said):
            start, end = span_holding(need.said | need.parsed.asked, text, need.parsed.language)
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
        pair = wording.in_third_person(premise, claim), wording.in_third_person(hypothesis, claim)
        return entailment([pair], multilingual=self._is_foreign, environment=self._environment)[0]

    def _cosine(self, text: str) -> float:
        claim = self._need.claim
        ours, theirs = self._embed([wording.without_speaker(t, claim) for t in (self._focus, text)])
        return float(ours @ theirs)

    def _embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        return embed(texts, multilingual=self._is_foreign, environment=self._environment)
