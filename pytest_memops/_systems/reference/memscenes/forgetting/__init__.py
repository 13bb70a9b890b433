"""Requests to forget, which the paper does not cover.

`requests` spots them. What each one means is then worked out `by_llm` or `by_rule`, as phrases to
erase from every turn: the statement, the request and any echo of either.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pytest_memops._core.protocol import Session
from pytest_memops._systems.reference.memscenes.forgetting import by_llm, by_rule
from pytest_memops._systems.reference.memscenes.forgetting.requests import might_ask, requests_in
from pytest_memops._systems.reference.memscenes.forgetting.tombstones import Tombstones
from pytest_memops._systems.reference.memscenes.kit import Kit
from pytest_memops._util.text import words

_MARK = "[forgotten]"


class Erasure:
    """It is not kept, since it holds the very words that are to go."""

    def __init__(self, phrases: Iterable[str]) -> None:
        longest_first = sorted(set(filter(words, phrases)), key=lambda each: (-len(each), each))
        either = "|".join(r"\s+".join(map(re.escape, each.split())) for each in longest_first)
        # Whole words and whole numbers: "500" is not in "2,500".
        whole = rf"(?<!\w)(?<!\d[.,])(?:{either})(?!\w|[.,]\d)"
        self._pattern = re.compile(whole, re.I) if longest_first else None

    def applied_to(self, session: Session) -> Session:
        if (pattern := self._pattern) is None:
            return session
        turns = [replace(turn, content=pattern.sub(_MARK, turn.content)) for turn in session.turns]
        return replace(session, turns=turns)


def erasure_asked(
    session: Session, earlier: Sequence[Session], tombstones: Tombstones, kit: Kit
) -> Erasure:
    """All that the session asks to have forgotten, of itself or of what came earlier."""
    phrases = tombstones.echoes_in(session)
    for position, turn in enumerate(session.turns):
        if turn.role != "user" or not might_ask(turn.content):
            continue
        before = [*earlier, replace(session, turns=session.turns[:position])]
        onwards = session.turns[position:]
        if kit.llm:
            phrases += by_llm.phrases(before, onwards, kit.encoder, kit.llm)
        else:
            for request in requests_in(turn.content):
                phrases += by_rule.phrases(request, before, onwards, kit.encoder.embedder)
    tombstones.mark(phrases)
    return Erasure(phrases)
