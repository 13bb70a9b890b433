"""Works out, with no LLM, all that a request to forget takes with it."""

import re
from collections.abc import Sequence
from itertools import takewhile

from pytest_memops._core.protocol import Session, Turn
from pytest_memops._systems.reference.embedding import Embedder
from pytest_memops._systems.reference.memscenes.forgetting.requests import Request, clauses
from pytest_memops._systems.reference.memscenes.forgetting.statements import (
    A_NUMBER,
    Clause,
    described,
)
from pytest_memops._systems.reference.memscenes.forgetting.wording import (
    holds,
    items_meant,
    long_numbers,
    names,
    terms,
    values_named,
)
from pytest_memops._util.text import sentences

_A_PERSON = re.compile(r"(?:him|her|them)\W*$", re.I)


def phrases(
    request: Request, before: Sequence[Session], onwards: Sequence[Turn], embedder: Embedder
) -> list[str]:
    said = _in_clauses(before, onwards)
    up_to_it = takewhile(lambda each: (each.turn, each.text) != (0, request.clause), said)
    told = [clause for clause in up_to_it if clause.by_user]

    what = _spelt_out(request)
    values = values_named(what)
    statements = [clause for clause in told if holds(clause.text, values)]
    if not any(clause.turn < 0 for clause in statements):
        statements += described(request, told, embedder)
    going = [phrase for clause in statements for phrase in _part_meant(clause, what)]

    # A word that the user said nowhere else can only be an echo of what is going.
    elsewhere = (each.terms for each in told if each.turn < 0 and each not in statements)
    secrets = terms(" ".join(going)).difference(*elsewhere)
    values += [name for each in going for name in names(each) if terms(name) <= secrets]
    values += [number for each in going for number in long_numbers(each)]
    replies = {1, *(clause.turn + 1 for clause in statements)}
    for clause in said:
        close_by = clause.turn == 0 if clause.by_user else clause.turn in replies
        repeated = statements and not clause.by_user and clause.restates(what)
        if holds(clause.text, values) or repeated or (close_by and clause.terms & secrets):
            going += _part_meant(clause, " ".join([what, *values]))
    return [request.clause, *going, *values]


def _spelt_out(request: Request) -> str:
    """With "him" or "that number" replaced by the one that the turn has just given."""
    meant: list[str] = []
    if _A_PERSON.match(request.what):
        meant = [name for clause in request.lead for name in names(clause)]
    elif A_NUMBER.match(request.what):
        meant = [number for clause in request.lead[-1:] for number in long_numbers(clause)]
    return meant[0] if meant else request.what


def _in_clauses(before: Sequence[Session], onwards: Sequence[Turn]) -> list[Clause]:
    turns = [turn for session in before for turn in session.turns]
    opening = -len(before[-1].turns)
    return [
        Clause(number, number >= opening, turn.role != "assistant", sentence, clause, terms(clause))
        for number, turn in enumerate([*turns, *onwards], -len(turns))
        for sentence in sentences(turn.content)
        for clause in clauses(sentence)
    ]


def _part_meant(clause: Clause, what: str) -> list[str]:
    """To forget Priya is not to forget the Tom of "my contacts are Tom and Priya"."""
    return items_meant(clause.text, what) or [clause.text]
