"""Requests to forget, which the paper does not cover.

An LLM, or else `forgetting_rules`, turns each into phrases to erase from every turn: the statement,
the request and any echo of either.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pydantic import BaseModel

from pytest_memops._core.protocol import Session, Turn
from pytest_memops._systems.reference.index import Index, best_first
from pytest_memops._systems.reference.llm import Llm, Quote, record
from pytest_memops._systems.reference.memscenes import forgetting_rules
from pytest_memops._systems.reference.memscenes.context import StepContext
from pytest_memops._systems.reference.notes import Encoder
from pytest_memops._systems.reference.turns import transcript
from pytest_memops._util.files import fingerprint
from pytest_memops._util.text import words

_MARK = "[forgotten]"
#: The longest name or number that a tombstone recognises.
_MOST_WORDS = 4

#: It is shown this many of the turns most like the request, and this many of the latest.
_NEAREST, _LATEST = 12, 4

_TASK = """\
Decide whether the first turn of <question> asks you to erase something from your memory. "I \
forget", "don't forget", a change of subject and an edit to a document do not: then quote nothing.
If it does, quote all that has to go, letter for letter, from <evidence> and <question>: the words \
that state it, the request, and any reply that repeats or hints at it. Also quote by itself each \
name or number that must not be kept anywhere. Every quote is erased wherever it occurs, so keep \
other facts out of it, even those of the same sentence."""


class Tombstones:
    """Hashes of forgotten names and numbers, which keep them out of later sessions."""

    def __init__(self) -> None:
        self._hashes: set[str] = set()

    def mark(self, phrases: Iterable[str]) -> None:
        values = (
            each
            for each in phrases
            if each in (*forgetting_rules.names(f" {each}"), *forgetting_rules.long_numbers(each))
        )
        self._hashes.update(fingerprint(words(value)) for value in values)

    def echoes_in(self, session: Session) -> list[str]:
        """Return the clauses that repeat a forgotten value, unless the user states it anew."""
        if not self._hashes:
            return []
        echoes = []
        for turn in session.turns:
            for clause in forgetting_rules.clauses(turn.content):
                if not (found := self._hashes.intersection(_hashes_in(clause))):
                    continue
                if turn.role == "assistant" or clause.endswith("?"):
                    echoes.append(clause)
                else:
                    self._hashes -= found
        return echoes


def _hashes_in(clause: str) -> set[str]:
    said = words(clause)
    sizes = range(1, _MOST_WORDS + 1)
    return {fingerprint(said[start : start + size]) for start in range(len(said)) for size in sizes}


class Erasure:
    """Replaces phrases with a mark. It holds the very words that are to go, so it is not kept."""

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
    session: Session, earlier: Sequence[Session], tombstones: Tombstones, context: StepContext
) -> Erasure:
    """Return the erasure of all that the session asks to have forgotten, in it or earlier."""
    phrases = tombstones.echoes_in(session)
    for position, turn in enumerate(session.turns):
        if turn.role != "user" or not forgetting_rules.VERB_OF_ERASING.search(turn.content):
            continue
        before = [*earlier, replace(session, turns=session.turns[:position])]
        onwards = session.turns[position:]
        if context.llm:
            phrases += _phrases_by_llm(before, onwards, context.encoder, context.llm)
        else:
            for request in forgetting_rules.requests_in(turn.content):
                phrases += forgetting_rules.phrases_to_erase(
                    request, before, onwards, context.encoder.embedder
                )
    tombstones.mark(phrases)
    return Erasure(phrases)


class Forgetting(BaseModel):
    erase: list[Quote]


def _phrases_by_llm(
    before: Sequence[Session], onwards: Sequence[Turn], encoder: Encoder, llm: Llm
) -> list[str]:
    """Return what a model quotes for erasure, if the first turn of `onwards` asks for any."""
    notes = [note for session in before for note in encoder.quote(session.turns, session)]
    request = encoder.encode_query(onwards[0].content, None)
    nearest = best_first(Index(notes).scores(request))[:_NEAREST]
    # The turn after a statement is where it is most often repeated.
    shown = {*nearest, *(each + 1 for each in nearest), *range(len(notes))[-_LATEST:]}
    records = [record("evidence", note.text, note.at) for n, note in enumerate(notes) if n in shown]
    reply = llm.ask(Forgetting, _TASK, *records, record("question", transcript(onwards[:2])))
    turns = [*(turn for session in before for turn in session.turns), *onwards]
    # A quote may take in the speaker's label, which is not in the turn, and would then match none.
    label = "|".join({f"^{re.escape(turn.speaker)}: " for turn in turns})
    parts = (part for quote in reply.erase for part in re.split(label, quote, flags=re.M))
    return [part.strip() for part in parts if part.strip()]
