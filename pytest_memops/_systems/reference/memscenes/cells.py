"""A MemCell holds one topic of one session: its story, its facts and what it means for later."""

from dataclasses import dataclass
from functools import cached_property

from pydantic import BaseModel

from pytest_memops._core.protocol import Recall, Session
from pytest_memops._systems.reference.embedding import Vector, blend
from pytest_memops._systems.reference.llm import Prose, record
from pytest_memops._systems.reference.memscenes.foresight import Foresight, foresee
from pytest_memops._systems.reference.memscenes.kit import Kit
from pytest_memops._systems.reference.notes import Note
from pytest_memops._systems.reference.turns import by_sentence, transcript

_NARRATE = """\
Retell this conversation as a short account in the third person, for a reader who will never see \
it. Say who is meant wherever it has "he", "there" or "that one". After words such as "yesterday", \
add the date that they stand for. Keep every name, number, reason and recommendation, and add \
nothing. "[forgotten]" marks what was erased on request: pass over it."""

_ATOMISE = """\
Break this account into facts. Each is one short sentence that states one thing, names who it is \
about, and can be checked without the others. Keep names, numbers and dates exactly."""


class Episode(BaseModel):
    episode: Prose


class AtomicFacts(BaseModel):
    facts: list[Prose]


@dataclass(frozen=True, eq=False)
class MemCell:
    #: The turns that it was made from.
    segment: Session
    #: What is recalled: a model's account, or else a note for each turn.
    episode: list[Note]
    #: What it is found by: a model's atomic facts, or else the turns' own sentences.
    facts: list[Note]
    foresight: list[Foresight]

    @property
    def story(self) -> str:
        return _story(self.episode)

    @cached_property
    def vector(self) -> Vector | None:
        gists = [note.gist for note in self.episode if note.vectors]
        return blend(gists) if gists else None

    def contents(self) -> list[Recall]:
        """A sentence that is only a view of the episode is not stored twice."""
        written = [fact for fact in self.facts if not fact.turn and fact not in self.episode]
        notes = [note.as_recall() for note in (*self.episode, *written)]
        return notes + [each.as_recall() for each in self.foresight]


def form_cell(segment: Session, kit: Kit) -> MemCell:
    episode = _episode(segment, kit)
    facts = _facts(segment, episode, kit) if kit.does("facts") else []
    foresight = foresee(segment, _story(episode), kit) if kit.does("foresight") else []
    return MemCell(segment, episode, facts or episode, foresight)


def _episode(segment: Session, kit: Kit) -> list[Note]:
    if llm := kit.llm_for("episodes"):
        said = record("evidence", transcript(segment.turns), segment.at)
        return kit.encoder.write([llm.ask(Episode, _NARRATE, said).episode], segment.turns, segment)
    return kit.encoder.quote(segment.turns, segment)


def _facts(segment: Session, episode: list[Note], kit: Kit) -> list[Note]:
    if kit.llm:
        reply = kit.llm.ask(AtomicFacts, _ATOMISE, record("memory", _story(episode), segment.at))
        return kit.encoder.write(reply.facts, segment.turns, segment)
    parts = [[turn] if turn.role == "assistant" else by_sentence([turn]) for turn in segment.turns]
    return kit.encoder.quote([part for own in parts for part in own], segment)


def _story(episode: list[Note]) -> str:
    return "\n".join(note.text for note in episode)
