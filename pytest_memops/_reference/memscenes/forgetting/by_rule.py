"""Works out what a request to forget points at, from its words and their embeddings."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from pytest_memops._protocol import Session, Turn
from pytest_memops._reference.embedding import Embedder
from pytest_memops._reference.memscenes.forgetting.requests import Request, clauses
from pytest_memops._reference.memscenes.forgetting.wording import (
    holds,
    items_meant,
    long_numbers,
    names,
    terms,
    values_named,
)
from pytest_memops._text import sentences

#: The least `_likeness` of the sentence that is meant. Below it, nothing is erased on a guess.
_MATCH = 0.5
#: What the user's latest turn gains when the request points back, as "that number" does.
_RECENCY = 0.3
_POINTS_BACK = re.compile(r"(?:it|that|this|those)\b|.*\bjust\b", re.I)
_LEANS_ON_LEAD = re.compile(r"(?:it|that|this|those|his|her|their)\b", re.I)
_A_PERSON = re.compile(r"(?:him|her|them)\W*$", re.I)


class _Clause(NamedTuple):
    #: The place of its turn in the history.
    turn: int
    by_user: bool
    sentence: str
    text: str
    terms: frozenset[str]


def phrases(
    request: Request, before: Sequence[Session], onwards: Sequence[Turn], embedder: Embedder
) -> list[str]:
    turns = [*(turn for session in before for turn in session.turns), *onwards]
    now = len(turns) - len(onwards)
    said = [
        _Clause(number, turn.role != "assistant", sentence, clause, terms(clause))
        for number, turn in enumerate(turns)
        for sentence in sentences(turn.content)
        for clause in clauses(sentence)
    ]
    asking = next(n for n, c in enumerate(said) if c.turn == now and c.text == request.clause)
    told = [clause for clause in said[:asking] if clause.by_user]

    what = request.what
    if _A_PERSON.match(what):
        what = next((name for each in request.lead for name in names(each)), what)
    values = values_named(what)
    statements = [clause for clause in told if holds(clause.text, values)]
    if not any(clause.turn < now for clause in statements):
        statements += _described(request, told, now, embedder)

    going = [
        phrase for each in statements for phrase in items_meant(each.text, what) or [each.text]
    ]
    # A word that the user said nowhere else can only be an echo of what is going.
    elsewhere = (each.terms for each in told if each.turn < now and each not in statements)
    secrets = terms(" ".join(going)).difference(*elsewhere)
    values += [n for each in going for n in names(each) if terms(n) <= secrets]
    values += [number for each in going for number in long_numbers(each)]
    replies = {now + 1, *(each.turn + 1 for each in statements)}
    for clause in said:
        exposed = clause.turn == now if clause.by_user else clause.turn in replies
        if holds(clause.text, values) or (exposed and clause.terms & secrets):
            going += items_meant(clause.text, " ".join([what, *values])) or [clause.text]
    return [request.clause, *going, *values]


def _described(
    request: Request, told: list[_Clause], now: int, embedder: Embedder
) -> list[_Clause]:
    """The clauses that state what a request only describes, as "my salary" or "that" does."""
    wanted = terms(request.what)
    earlier = [clause for clause in told if clause.turn < now]
    if not wanted and request.lead and _is_news(request.lead[-1], earlier):
        return [clause for clause in told if clause.turn == now and clause.text == request.lead[-1]]
    restated = [clause for clause in told if len(wanted) > 1 and wanted <= clause.terms]
    if any(clause.turn < now for clause in restated):
        return restated
    # The lead-up describes it too, unless it is where the thing was said.
    candidates = [
        c for c in told if c.turn < now or (c.terms & wanted and _is_news(c.text, earlier))
    ]
    vague = not wanted or _LEANS_ON_LEAD.match(request.what)
    scores = _likeness(
        " ".join([*(request.lead if vague else ()), request.what]), candidates, embedder
    )
    latest = [clause for clause in earlier if clause.turn == earlier[-1].turn]
    if not wanted or _POINTS_BACK.match(request.what):
        if not wanted and max(scores.values(), default=0) < _MATCH:
            return latest
        scores |= {clause.sentence: scores[clause.sentence] + _RECENCY for clause in latest}
    best = max(scores, key=scores.__getitem__, default="")
    parts = [c for c in candidates if c.sentence == best and scores[best] >= _MATCH]
    return [clause for clause in parts if clause.terms & wanted] or parts


def _likeness(description: str, told: list[_Clause], embedder: Embedder) -> dict[str, float]:
    """For each sentence, its cosine plus its share of the description's words, by their rarity."""
    counts = Counter(term for clause in told for term in clause.terms)
    rarity = {t: math.log(1 + len(told) / (1 + counts[t])) for t in sorted(terms(description))}
    whole = sum(rarity.values()) or 1
    newest_first = list(dict.fromkeys(clause.sentence for clause in reversed(told)))
    gist = " ".join(filter(terms, description.split())) or description
    target, *vectors = embedder.embed([gist, *newest_first])
    return {
        sentence: float(vector @ target)
        + sum(rarity.get(t, 0) for t in sorted(terms(sentence))) / whole
        for sentence, vector in zip(newest_first, vectors, strict=True)
    }


def _is_news(text: str, earlier: list[_Clause]) -> bool:
    """Whether it brings a name or a number that had not come up."""
    values = " ".join([*names(text), *long_numbers(text)])
    return bool(terms(values).difference(*(clause.terms for clause in earlier)))
