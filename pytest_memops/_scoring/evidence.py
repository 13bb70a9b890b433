"""Whether a context, or a store, carries a piece of evidence: verbatim, or else rewritten.

Only text is read. A recall's sources are a claim, so they can neither earn nor lose a point.
"""

import heapq
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import chain, islice
from typing import Literal

from pytest_memops._core.model import Ability, Evidence, History, Question
from pytest_memops._core.protocol import Query, Recall
from pytest_memops._scoring.values import reveals
from pytest_memops._util.text import CHARS_PER_TOKEN, count_tokens, plain, sentences, stems, words


def cut_to_context(recalls: Iterable[Recall], query: Query) -> list[Recall]:
    """The first k recalls, in order, up to the budget. The one that crosses it is cut there."""
    context = []
    room = query.budget * CHARS_PER_TOKEN
    for recall in islice(recalls, query.k):
        if room <= 0:
            break
        fits = len(recall.text) <= room
        context.append(recall if fits else replace(recall, text=recall.text[:room]))
        room -= len(recall.text)
    return context


def context_tokens(context: Iterable[Recall]) -> int:
    return count_tokens("".join(recall.text for recall in context))


Terms = frozenset[str]

_SENTENCES_IN_A_PASSAGE = 2
_WORDS_IN_A_PASSAGE = 60
#: Text of this many characters is not found by chance.
_LONG = 40
_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {stem: str(n) for n, stem in enumerate(stems(_NUMBER_WORDS)) if n > 1}


@lru_cache(maxsize=4096)
def terms(text: str) -> Terms:
    return frozenset(_NUMBERS.get(stem, stem) for stem in stems(text))


def passages(text: str) -> Iterator[str]:
    """Terms count only when they stand together, or a list of every word would carry everything."""
    parts = sentences(text)
    for first in range(len(parts)):
        passage = "\n".join(parts[first : first + _SENTENCES_IN_A_PASSAGE])
        said = words(passage)
        if len(said) <= _WORDS_IN_A_PASSAGE:
            yield passage
        else:
            for start in range(0, len(said), _WORDS_IN_A_PASSAGE // 2):
                yield " ".join(said[start : start + _WORDS_IN_A_PASSAGE])


class Haystack:
    def __init__(self, texts: Iterable[str]) -> None:
        self.texts = list(texts)
        self._joined = "\n".join(self.texts)

    def quotes(self, text: str) -> bool:
        """Whether its words are here, whole and in order."""
        if len(text) < _LONG:
            return plain(text) in self._normalised
        # Spaces are ignored, since a store of fixed-size chunks cuts through words.
        return text in self._joined or plain(text).replace(" ", "") in self._unspaced

    def nearest(self, wanted: Terms) -> Sequence[tuple[str, int]]:
        """The texts that have any of the terms, with how many, most first."""
        shared = Counter(chain.from_iterable(self._postings.get(term, ()) for term in wanted))
        return [(self.texts[n], shared[n]) for n in sorted(shared, key=lambda n: (-shared[n], n))]

    @cached_property
    def _normalised(self) -> str:
        return plain(self._joined)

    @cached_property
    def _unspaced(self) -> str:
        return self._normalised.replace(" ", "")

    @cached_property
    def _postings(self) -> dict[str, list[int]]:
        postings = defaultdict(list)
        for number, text in enumerate(self.texts):
            for term in terms(text):
                postings[term].append(number)
        return postings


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


_NEAREST_KEPT = 20
_LABEL_END = re.compile(r"[:\]|)] ")
#: A sentence is a near copy of another if they share this many terms, and this much of all theirs.
_COPY_TERMS, _COPY_SHARE = 3, 0.6


@dataclass(frozen=True)
class Finding:
    evidence: str
    carried: bool
    method: Literal["verbatim", "rule", "model", "own matcher"]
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
    if not question.forgotten:
        return []
    text = "\n".join(haystack.texts)
    return [value for value in question.forgotten if reveals(text, value)]


class RuleMatcher:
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
