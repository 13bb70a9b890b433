"""Whether a context carries a question's evidence: verbatim, or rewritten, by a fixed rule.

Only text is read. A recall's sources are a claim, so they can neither earn nor lose a point.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from pytest_memops._model import Evidence, History, Question
from pytest_memops._protocol import Recall
from pytest_memops._text import plain, sentences, stems

Terms = frozenset[str]

_SENTENCES_IN_A_PASSAGE = 2
_LABEL_END = re.compile(r"[:\]|)] ")
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {stem: str(n) for n, stem in enumerate(stems(_NUMBER_WORDS)) if n > 1}


@lru_cache(maxsize=4096)
def terms(text: str) -> Terms:
    return frozenset(_NUMBERS.get(stem, stem) for stem in stems(text))


@dataclass(frozen=True)
class _StatedAnswer:
    """A sentence that holds the gold, or its share of it. A rewriting must keep those terms."""

    answer: Terms
    subject: Terms

    def is_kept_by(self, passage: Terms) -> bool:
        on_subject = len(passage & self.subject) >= min(3, math.ceil(len(self.subject) / 5))
        return on_subject and _keeps(passage, self.answer, 2 / 3)


@dataclass(frozen=True)
class _Premise:
    """A sentence that the gold is worked out from, as a count or a date is."""

    said: Terms
    asked: Terms
    gold: Terms

    def is_kept_by(self, passage: Terms) -> bool:
        if not _keeps(passage, self.said & self.asked, 2 / 3):
            return False
        if len(self.gold) > 1 and self.gold <= passage and self.said & self.asked:
            return True  # the system worked it out, as by turning "yesterday" into a date
        beyond_the_question = passage & (self.said - self.asked)
        return bool(beyond_the_question) and _keeps(passage, self.said, 1 / 2)


def _keeps(passage: Terms, wanted: Terms, share: float) -> bool:
    """That share of the words, and every number."""
    lost = wanted - passage
    enough = len(wanted) - len(lost) >= math.ceil(share * len(wanted))
    return enough and not any(map(_is_number, lost))


def _is_number(term: str) -> bool:
    return term[0].isdigit()


class Matcher:
    def __init__(self, history: History) -> None:
        self._history = history

    def missed(self, question: Question, context: Sequence[Recall]) -> list[Evidence]:
        text = "\n".join(recall.text for recall in context)
        needed = [each for each in self._history.evidence[question.id] if each.needed]
        # Most long evidence is found as it is, which spares normalising a whole window.
        needed = [each for each in needed if len(each.text) < 40 or each.text not in text]
        normalised = plain(text) if needed else ""
        return [
            evidence
            for evidence in needed
            if plain(evidence.text) not in normalised
            and not self._rewritten_in(context, question, evidence)
        ]

    def _rewritten_in(
        self, context: Sequence[Recall], question: Question, evidence: Evidence
    ) -> bool:
        claims = self._claims(question, evidence)
        return bool(claims) and all(
            any(
                claim.is_kept_by(terms(passage))
                and claim.is_kept_by(terms(self._without_other_turns(passage, evidence)))
                for passage in _passages(context)
            )
            for claim in claims
        )

    def _claims(self, question: Question, evidence: Evidence) -> Sequence[_StatedAnswer | _Premise]:
        """The fewest sentences that hold the gold, or else those that it rests on."""
        asked = terms(question.text) - self._speakers
        gold = terms(question.gold) - asked - self._speakers
        candidates = [said for s in sentences(evidence.text) if (said := terms(s) - self._speakers)]
        uncovered = gold & frozenset().union(*candidates)
        if not uncovered or len(uncovered) < len(gold) * 2 / 3:
            nearest = max(candidates, key=lambda s: (len(s & (asked | gold)), len(s)), default=None)
            return [
                _Premise(said, asked, gold)
                for said in candidates
                if said is nearest or any(map(_is_number, said))
            ]
        claims = []
        while uncovered:
            said = max(candidates, key=lambda each: (len(each & uncovered), len(each & asked)))
            claims.append(_StatedAnswer(said & uncovered, (said | asked) - gold))
            uncovered -= said
        return claims

    def _without_other_turns(self, passage: str, evidence: Evidence) -> str:
        """A copy of some other turn is no rewriting of this one, however alike their words."""
        own = plain(evidence.text)
        pieces = (piece for line in passage.split("\n") for piece in _LABEL_END.split(line))
        return " ".join(
            piece for piece in pieces if plain(piece) in own or plain(piece) not in self._all_turns
        )

    @cached_property
    def _all_turns(self) -> str:
        return plain("\n".join(t.content for s in self._history.sessions for t in s.turns))

    @cached_property
    def _speakers(self) -> Terms:
        """Every memory names a speaker, so a name shows nothing."""
        return terms(" ".join({t.speaker for s in self._history.sessions for t in s.turns}))


def _passages(context: Sequence[Recall]) -> Iterator[str]:
    """Terms count only when they stand together, or any long text would carry everything."""
    for recall in context:
        parts = sentences(recall.text)
        for start in range(len(parts)):
            yield "\n".join(parts[start : start + _SENTENCES_IN_A_PASSAGE])


def leaked(question: Question, context: Sequence[Recall]) -> list[str]:
    """The values that the user asked to forget, and that the context still holds."""
    text = plain("\n".join(recall.text for recall in context)) if question.forgotten else ""
    return [value for value in question.forgotten if plain(value) in text]
