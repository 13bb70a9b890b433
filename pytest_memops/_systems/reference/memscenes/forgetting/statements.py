"""Finds where the thing that is to be forgotten was said, with no LLM."""

import math
import re
from collections import Counter
from typing import NamedTuple

from pytest_memops._systems.reference.embedding import Embedder
from pytest_memops._systems.reference.memscenes.forgetting.requests import Request
from pytest_memops._systems.reference.memscenes.forgetting.wording import long_numbers, names, terms

#: The least `_likeness` at which a sentence may be the one meant, and at which it clearly is.
_LIKELY, _CLEAR = 0.35, 0.5
#: What the user's latest turn gains when the request points back, as "that number" does.
_RECENCY = 0.3
#: What the request's own session gains. People mostly regret a thing soon after they say it.
_SAME_SESSION = 0.25
A_NUMBER = re.compile(r"(?:that|this) (?:number|code)\b", re.I)
_POINTS_BACK = re.compile(r"(?:it|that|this|those)\b|.*\bjust\b", re.I)
_LEANS_ON_LEAD = re.compile(r"(?:it|that|this|those|his|her|their)\b", re.I)


class Clause(NamedTuple):
    #: Counted from the request's turn, so earlier ones are below 0.
    turn: int
    in_same_session: bool
    by_user: bool
    sentence: str
    text: str
    terms: frozenset[str]

    def restates(self, what: str) -> bool:
        """One word, such as "code", could be about anything."""
        wanted = terms(what)
        return len(wanted) > 1 and wanted <= self.terms


def described(request: Request, told: list[Clause], embedder: Embedder) -> list[Clause]:
    """The clauses that state what a request only describes, as "my salary" or "that" does."""
    wanted = terms(request.what)
    earlier = [clause for clause in told if clause.turn < 0]
    if not wanted and told and told[-1].turn == 0 and _is_news(told[-1], earlier):
        return told[-1:]  # "My PIN is 4417. Forget that."
    if any(clause.restates(request.what) for clause in earlier):
        return [clause for clause in told if clause.restates(request.what)]
    # The request's own turn mostly describes the thing, but it may be where it was said.
    just_said = [c for c in told if c.turn == 0 and c.terms & wanted and _is_news(c, earlier)]
    candidates = earlier + just_said
    if A_NUMBER.match(request.what):
        candidates = [clause for clause in candidates if long_numbers(clause.text)] or candidates
    return _most_alike(request, candidates, embedder)


def _most_alike(request: Request, told: list[Clause], embedder: Embedder) -> list[Clause]:
    wanted = terms(request.what)
    lead = request.lead if not wanted or _LEANS_ON_LEAD.match(request.what) else []
    scores = _likeness(" ".join([*lead, request.what]), told, embedder)
    latest = [clause for clause in told if clause.turn == told[-1].turn]
    if not wanted and max(scores.values(), default=0) < _CLEAR:
        return latest  # "Forget what I just said."
    scores |= {c.sentence: scores[c.sentence] + _SAME_SESSION for c in told if c.in_same_session}
    if not wanted or _POINTS_BACK.match(request.what):
        scores |= {clause.sentence: scores[clause.sentence] + _RECENCY for clause in latest}
    best = max(scores, key=scores.__getitem__, default="")
    parts = [clause for clause in told if clause.sentence == best and scores[best] >= _LIKELY]
    return [clause for clause in parts if clause.terms & wanted] or parts


def _likeness(description: str, told: list[Clause], embedder: Embedder) -> dict[str, float]:
    """For each sentence, its cosine plus its share of the description's words, by their rarity."""
    counts = Counter(term for clause in told for term in clause.terms)
    rarity = {term: math.log(1 + len(told) / (1 + counts[term])) for term in terms(description)}
    whole = math.fsum(rarity.values()) or 1
    newest_first = list(dict.fromkeys(clause.sentence for clause in reversed(told)))
    gist = " ".join(filter(terms, description.split())) or description
    target, *vectors = embedder.embed([gist, *newest_first])
    shares = (math.fsum(rarity.get(t, 0) for t in terms(each)) / whole for each in newest_first)
    scores = (float(vector @ target) + share for vector, share in zip(vectors, shares, strict=True))
    return dict(zip(newest_first, scores, strict=True))


def _is_news(clause: Clause, earlier: list[Clause]) -> bool:
    """Whether it brings a name or a number that had not come up."""
    values = " ".join([*names(clause.text), *long_numbers(clause.text)])
    return bool(terms(values).difference(*(each.terms for each in earlier)))
