"""Whether rewritten memories carry a piece of evidence, judged by their meaning.

`claims` finds the sentences of the evidence that the question needs, this module picks a few
passages for each, and `comparison` decides whether one of them keeps it.
"""

import heapq
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from pytest_memops._core.results import Shortfall
from pytest_memops._scoring.meaning.claims import Claim, Need, needs_of
from pytest_memops._scoring.meaning.comparison import (
    ALIKE,
    ENOUGH,
    RELATED,
    Comparison,
    share,
)
from pytest_memops._scoring.meaning.equivalents import alias_of_user
from pytest_memops._scoring.meaning.passages import (
    is_foreign,
    is_word_salad,
    passages,
    reorders,
    terms,
)
from pytest_memops._scoring.meaning.wording import without_speaker
from pytest_memops._scoring.models import embed

__all__ = ["Claim", "Match", "match"]

#: How many passages are compared for their shared words, and then for their meaning.
_BY_WORDS, _BY_MEANING = 3, 2
#: How many are embedded to find the latter. A translation shares no words to narrow them by.
_EMBEDDED, _EMBEDDED_IF_FOREIGN = 24, 400


@dataclass(frozen=True)
class Match:
    """Whether memories carry a claim and, if not, how the nearest falls short."""

    carried: bool
    #: The passage that carried it, or else the nearest one, if any is near.
    memory: str | None
    shortfall: Shortfall | None


_ABSENT = Match(carried=False, memory=None, shortfall="absent")


def match(
    claim: Claim, memories: Sequence[str], environment: Mapping[str, str] | None = None
) -> Match:
    """Return whether memories state the part of the evidence that its question needs."""
    sources = {
        passage: memory
        for memory in memories
        if not is_word_salad(memory)
        for passage in passages(memory)
    }
    if not sources:
        return _ABSENT
    alias = alias_of_user(memories, claim)
    as_written = {alias.sub("the user", each) if alias else each: each for each in sources}
    sources = {passage: sources[written] for passage, written in as_written.items()}
    matches = []
    for need in needs_of(claim, environment):
        found = _match(need, sources, environment)
        matches.append(replace(found, memory=found.memory and as_written[found.memory]))
        if not found.carried:
            return matches[-1]
    return next(iter(matches), _ABSENT)


def _match(need: Need, sources: dict[str, str], environment: Mapping[str, str] | None) -> Match:
    misses = []
    listed: set[str] = set()
    # A foreign phrase here and there does not make an English run load the larger models.
    multilingual = need.parsed.is_foreign or sum(map(is_foreign, sources)) > len(sources) / 4
    for passage in _candidates(need, list(sources), multilingual, environment):
        if reorders(sources[passage], need.sentence):
            continue
        comparison = Comparison(need, passage, multilingual, environment)
        shortfall = comparison.fault
        if not shortfall and comparison.restates:
            shortfall = comparison.objection
            if not shortfall:
                return Match(carried=True, memory=passage, shortfall=None)
        elif not shortfall and _adds_an_item(need, comparison, listed):
            listed |= comparison.kept
            if share(need.words, frozenset(listed)) >= ENOUGH:
                return Match(carried=True, memory=passage, shortfall=None)
        misses.append((comparison, shortfall))
    return _nearest_miss(misses)


def _nearest_miss(misses: Sequence[tuple[Comparison, Shortfall | None]]) -> Match:
    """Return the passage most like the need, and how it falls short."""
    near = [miss for miss in misses if miss[0].similarity >= RELATED]
    if not near:
        return _ABSENT
    comparison, shortfall = max(near, key=lambda miss: miss[0].similarity)
    if comparison.similarity >= ALIKE:
        shortfall = shortfall or comparison.objection
    elif not comparison.kept:  # the model sees a contradiction in any two unlike facts
        shortfall = None
    return Match(carried=False, memory=comparison.passage, shortfall=shortfall or "not certain")


def _adds_an_item(need: Need, comparison: Comparison, listed: set[str]) -> bool:
    """Return whether a passage has part of a gold that is a list, which memories may share out."""
    if not any(mark in need.claim.gold for mark in (", ", " and ")):
        return False
    return bool(comparison.kept - listed) and comparison.is_on_subject and not comparison.objection


def _candidates(
    need: Need, every: list[str], multilingual: bool, environment: Mapping[str, str] | None
) -> Iterator[str]:
    """Yield the passages that share most words with a need, and then those nearest in meaning."""
    parsed = need.parsed

    def overlap(passage: str) -> float:
        kept = terms(passage, parsed.language)
        return share(need.answer, kept) + share(need.said, kept) + share(parsed.asked, kept)

    def rank(passage: str) -> tuple[float, int, str]:
        return -overlap(passage), len(passage), passage

    ranked = heapq.nsmallest(_EMBEDDED_IF_FOREIGN, every, rank)
    by_words = [passage for passage in ranked[:_BY_WORDS] if overlap(passage)]
    yield from by_words
    rest = ranked[len(by_words) :]
    if not multilingual:
        rest = rest[:_EMBEDDED]
    if len(rest) > _BY_MEANING:
        texts = [without_speaker(need.statement, need.claim), *rest]
        vectors = embed(texts, multilingual=multilingual, environment=environment)
        nearest = (-vectors[1:] @ vectors[0]).argsort(kind="stable")
        rest = [rest[place] for place in nearest[:_BY_MEANING]]
    yield from rest
