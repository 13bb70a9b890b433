"""Cuts a session where its topic changes."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from pydantic import BaseModel

from pytest_memops._core.protocol import Session, Turn
from pytest_memops._systems.builtin.transcript import line
from pytest_memops._systems.reference.embedding import blend
from pytest_memops._systems.reference.llm import Listed, Llm, numbered
from pytest_memops._systems.reference.memscenes.kit import Kit
from pytest_memops._systems.reference.turns import first_batch

#: Without an LLM, this many of people's turns are compared on each side of a cut.
_REACH = 3
#: A cut is where the two sides are less alike, by this much, than is usual in the window.
_DIP = 0.05

_TASK = """\
These are the numbered turns of a conversation. Give the number of each turn that opens a new \
topic, so that the parts between could each be told as a story of their own. A reply, a follow-up \
question, a greeting or a farewell opens nothing. If it is all one topic, give none."""


class Boundaries(BaseModel):
    new_topics: list[Listed]


def segments(session: Session, kit: Kit) -> Iterator[Session]:
    """A window slides over the turns. Its last part may go on, so the next window starts there."""
    turns = session.turns
    while window := first_batch(turns):
        cuts = [0, *_openings(replace(session, turns=window), kit)]
        if len(window) == len(turns) or len(cuts) == 1:
            cuts.append(len(window))
        yield from (replace(session, turns=window[start:end]) for start, end in pairwise(cuts))
        turns = turns[cuts[-1] :]


def _openings(window: Session, kit: Kit) -> list[int]:
    if not kit.does("boundaries") or len(window.turns) <= 2:
        return []
    return _by_llm(window.turns, kit.llm) if kit.llm else _by_embeddings(window, kit)


def _by_llm(turns: Sequence[Turn], llm: Llm) -> list[int]:
    shown = numbered("evidence", ((line(turn), None) for turn in turns))
    reply = llm.ask(Boundaries, _TASK, *shown)
    return sorted({number - 1 for number in reply.new_topics} - {0})


def _by_embeddings(window: Session, kit: Kit) -> list[int]:
    """After Hearst's TextTiling: cut at the deepest dips in likeness, but never close together."""
    notes = kit.encoder.quote(window.turns, window)
    positions = [position for position, note in enumerate(notes) if note.vectors]
    gists = [notes[position].gist for position in positions]
    likeness = {
        gap: float(blend(gists[max(0, gap - _REACH) : gap]) @ blend(gists[gap : gap + _REACH]))
        for gap in range(2, len(gists) - 1)
    }
    usual = sum(likeness.values()) / max(1, len(likeness))
    cuts: list[int] = []
    for gap in sorted(likeness, key=likeness.__getitem__):
        if likeness[gap] < usual - _DIP and all(abs(gap - cut) >= _REACH for cut in cuts):
            cuts.append(gap)
    return sorted(positions[gap] for gap in cuts)
