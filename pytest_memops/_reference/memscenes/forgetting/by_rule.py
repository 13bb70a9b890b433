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

#: A sentence can be the one meant if its cosine and its share of the words add up to this.
_MATCH = 0.5
#: What the user's latest turn gains when the request points back, as "that number" does.
_RECENCY = 0.4
_POINTS_BACK = re.compile(r"(?:it|that|this|those|all|his|her|their)\b|.*\bjust\b", re.I)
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
        exposed = clause.text in request.lead if clause.by_user else clause.turn in replies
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
    sentence = _best_sentence(request, candidates, embedder)
    parts = [clause for clause in candidates if clause.sentence == sentence]
    return [clause for clause in parts if clause.terms & wanted] or parts


def _best_sentence(request: Request, told: list[_Clause], embedder: Embedder) -> str | None:
    points_back = bool(_POINTS_BACK.match(request.what))
    vague = points_back or not terms(request.what)
    description = " ".join([*(request.lead if vague else ()), request.what])
    counts = Counter(term for clause in told for term in clause.terms)
    rarity = {t: math.log(1 + len(told) / (1 + counts[t])) for t in sorted(terms(description))}
    turn_of = {clause.sentence: clause.turn for clause in reversed(told)}
    target, *vectors = embedder.embed([description, *turn_of])
    scores = {}
    for (sentence, turn), vector in zip(turn_of.items(), vectors, strict=True):
        own = terms(sentence)
        shared = sum(rarity[t] for t in rarity if t in own) / (sum(rarity.values()) or 1)
        recency = _RECENCY * (points_back and turn == told[-1].turn)
        scores[sentence] = float(vector @ target) + shared + recency
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best] >= _MATCH else None


def _is_news(text: str, earlier: list[_Clause]) -> bool:
    """Whether it brings a name or a number that had not come up."""
    values = " ".join([*names(text), *long_numbers(text)])
    return bool(terms(values).difference(*(clause.terms for clause in earlier)))
