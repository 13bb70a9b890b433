"""An LLM decides whether a turn is a request to forget, and quotes what has to go."""

import re
from collections.abc import Sequence

from pydantic import BaseModel

from pytest_memops._core.protocol import Session, Turn
from pytest_memops._systems.reference.index import Index, best_first
from pytest_memops._systems.reference.llm import Llm, Quote, record
from pytest_memops._systems.reference.notes import Encoder
from pytest_memops._systems.reference.turns import transcript

#: It is shown this many of the turns most like the request, and this many of the latest.
_NEAREST, _LATEST = 12, 4

_TASK = """\
Decide whether the first turn of <question> asks you to erase something from your memory. "I \
forget", "don't forget", a change of subject and an edit to a document do not: then quote nothing.
If it does, quote all that has to go, letter for letter, from <evidence> and <question>: the words \
that state it, the request, and any reply that repeats or hints at it. Also quote by itself each \
name or number that must not be kept anywhere. Every quote is erased wherever it occurs, so keep \
other facts out of it, even those of the same sentence."""


class Forgetting(BaseModel):
    erase: list[Quote]


def phrases(
    before: Sequence[Session], onwards: Sequence[Turn], encoder: Encoder, llm: Llm
) -> list[str]:
    notes = [note for session in before for note in encoder.quote(session.turns, session)]
    nearest = best_first(Index(notes).scores(encoder.cue(onwards[0].content, None)))[:_NEAREST]
    # The turn after a statement is where it is most often repeated.
    shown = {*nearest, *(each + 1 for each in nearest), *range(len(notes))[-_LATEST:]}
    records = [record("evidence", note.text, note.at) for n, note in enumerate(notes) if n in shown]
    reply = llm.ask(Forgetting, _TASK, *records, record("question", transcript(onwards[:2])))
    turns = [*(turn for session in before for turn in session.turns), *onwards]
    # A quote may take in the speaker's label, which is not in the turn, and would then match none.
    label = "|".join({f"^{re.escape(turn.speaker)}: " for turn in turns})
    parts = (part for quote in reply.erase for part in re.split(label, quote, flags=re.M))
    return [part.strip() for part in parts if part.strip()]
