"""Whether a context, or a store, carries a piece of evidence: verbatim, or else rewritten.

Only text is read. A recall's sources are a claim, so they can neither earn nor lose a point.
"""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from pytest_memops._judging.claims import Claim, claims_in
from pytest_memops._judging.haystack import Haystack, Terms, passages, terms
from pytest_memops._model import Ability, Evidence, History, Question
from pytest_memops._text import plain, sentences

_NEAREST_KEPT = 20
_LABEL_END = re.compile(r"[:\]|)] ")
#: A sentence is a near copy of another if they share this many terms, and this much of all theirs.
_COPY_TERMS, _COPY_SHARE = 3, 0.6


@dataclass(frozen=True)
class Finding:
    evidence: str
    carried: bool
    method: Literal["verbatim", "rule", "model"]
    #: Unless it is there verbatim: the memories most like it.
    nearest: tuple[str, ...] = ()

    def excerpt(self, memory: str, limit: int = 1000) -> str:
        """The memory or, if it is long, its passages most like the evidence."""
        if len(memory) <= limit:
            return memory
        wanted = terms(self.evidence)
        best_first = sorted(passages(memory), key=lambda passage: -len(terms(passage) & wanted))
        return "\n".join(best_first)[:limit]


def needed_evidence(history: History, question: Question) -> list[Evidence]:
    """What an unanswerable question cites is the near miss, which no one needs."""
    cited = () if question.ability is Ability.ABSTENTION else history.evidence[question.id]
    return [each for each in cited if each.needed]


def leaked(question: Question, haystack: Haystack) -> list[str]:
    """The values that the user asked to forget, and that are still there."""
    return [value for value in question.forgotten if haystack.quotes(value)]


class Matcher:
    def __init__(self, history: History) -> None:
        self._history = history

    def find(self, question: Question, evidence: Evidence, haystack: Haystack) -> Finding:
        if haystack.quotes(evidence.text):
            return Finding(evidence.text, carried=True, method="verbatim")
        claims = claims_in(evidence.text, question, self._speakers)
        carried = bool(claims) and all(self._is_kept(c, evidence, haystack) for c in claims)
        wanted = terms(evidence.text) - self._speakers
        alike = [text for text, _ in haystack.nearest(wanted)[:_NEAREST_KEPT]]
        # A free rewriting may share no word with the evidence, so the rest follow.
        nearest = [*dict.fromkeys(filter(None, alike + haystack.texts[:_NEAREST_KEPT]))]
        return Finding(evidence.text, carried, "rule", tuple(nearest[:_NEAREST_KEPT]))

    def _is_kept(self, claim: Claim, evidence: Evidence, haystack: Haystack) -> bool:
        return any(
            claim.is_kept_by(terms(passage))
            and claim.is_kept_by(terms(self._without_other_turns(passage, evidence)))
            for text, _ in haystack.nearest(claim.clues)
            if claim.is_kept_by(terms(text))
            for passage in passages(text)
        )

    def _without_other_turns(self, passage: str, evidence: Evidence) -> str:
        """A copy of some other turn is no rewriting of this one, however alike their words."""
        pieces = (piece for line in passage.split("\n") for piece in _LABEL_END.split(line))
        return " ".join(piece for piece in pieces if not self._is_from_elsewhere(piece, evidence))

    def _is_from_elsewhere(self, piece: str, evidence: Evidence) -> bool:
        said = terms(piece) - self._speakers
        if not said or plain(piece) in plain(evidence.turn.content):
            return False
        if self._sentences.quotes(piece):
            return True
        own = max(
            (self._likeness(said, sentence) for sentence in sentences(evidence.turn.content)),
            default=0,
        )
        return any(
            shared >= _COPY_TERMS and self._likeness(said, sentence) > max(own, _COPY_SHARE)
            for sentence, shared in self._sentences.nearest(said)
        )

    def _likeness(self, said: Terms, sentence: str) -> float:
        other = terms(sentence) - self._speakers
        return len(said & other) / max(1, len(said | other))

    @cached_property
    def _sentences(self) -> Haystack:
        turns = (turn for session in self._history.sessions for turn in session.turns)
        return Haystack(sentence for turn in turns for sentence in sentences(turn.content))

    @cached_property
    def _speakers(self) -> Terms:
        """Every memory names a speaker, so a name shows nothing."""
        return terms(" ".join({t.speaker for s in self._history.sessions for t in s.turns}))
