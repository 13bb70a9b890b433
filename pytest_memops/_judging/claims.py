"""The fixed rule: what a rewriting of the evidence has to keep."""

import heapq
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pytest_memops._judging.haystack import Terms, terms
from pytest_memops._model import Question
from pytest_memops._text import sentences


@dataclass(frozen=True)
class _StatedAnswer:
    """A sentence that holds the gold, or its share of it. A rewriting must keep those terms."""

    answer: Terms
    subject: Terms
    #: How many terms of the subject must stand beside the answer.
    support: int

    @property
    def clues(self) -> Terms:
        return self.answer

    def is_kept_by(self, passage: Terms) -> bool:
        # A name or a short phrase is another one if any word changes. Prose can lose some.
        share = 1 if len(self.answer) <= 3 else 2 / 3
        return len(passage & self.subject) >= self.support and _keeps(passage, self.answer, share)


@dataclass(frozen=True)
class _Premise:
    """A sentence that the gold is worked out from, as a count or a date is."""

    said: Terms
    asked: Terms
    gold: Terms

    @property
    def clues(self) -> Terms:
        return self.said

    def is_kept_by(self, passage: Terms) -> bool:
        if not _keeps(passage, self.said & self.asked, 2 / 3):
            return False
        if len(self.gold) > 1 and self.gold <= passage and self.said & self.asked:
            return True  # the system worked it out, as by turning "yesterday" into a date
        news = self.said - self.asked
        is_no_echo = bool(passage & news) if news else not self.asked <= passage
        return is_no_echo and _keeps(passage, self.said, 1 / 2)


#: No passage can keep one without having some of its `clues`.
Claim = _StatedAnswer | _Premise


def claims_in(evidence: str, question: Question, ignored: Terms) -> Sequence[Claim]:
    """The fewest sentences that hold the gold, or else those that it rests on."""
    asked = terms(question.text) - ignored
    gold = terms(question.gold) - asked - ignored
    candidates = [said for s in sentences(evidence) if (said := terms(s) - ignored)]
    uncovered = gold & frozenset().union(*candidates)
    if not uncovered or len(uncovered) < len(gold) * 2 / 3:
        wanted = asked | gold
        nearest = max(candidates, key=lambda s: (len(s & wanted), len(s)), default=None)
        return [
            _Premise(said, asked, gold)
            for said in candidates
            if said is nearest or any(map(_is_number, said))
        ]
    claims = []
    for said, answer in _cover(uncovered, candidates, asked):
        subject = (said | asked) - gold
        support = min(3, math.ceil(len(subject) / 5), len(said - gold))
        claims.append(_StatedAnswer(answer, subject, support))
    return claims


def _cover(gold: Terms, candidates: Sequence[Terms], asked: Terms) -> Iterator[tuple[Terms, Terms]]:
    """Again and again, the sentence that adds most of the gold, with what it adds."""
    uncovered = set(gold)
    # A sentence's gain only falls, so it is counted again only when it comes to the top.
    heap = sorted((-len(said & gold), -len(said & asked), n) for n, said in enumerate(candidates))
    while uncovered:
        loss, tie, n = heapq.heappop(heap)
        added = candidates[n] & uncovered
        if len(added) == -loss:
            yield candidates[n], added
            uncovered -= added
        else:
            heapq.heappush(heap, (-len(added), tie, n))


def _keeps(passage: Terms, wanted: Terms, share: float) -> bool:
    """That share of the words, and every number."""
    lost = wanted - passage
    enough = len(wanted) - len(lost) >= math.ceil(share * len(wanted))
    return enough and not any(map(_is_number, lost))


def _is_number(term: str) -> bool:
    return term[0].isdigit()
