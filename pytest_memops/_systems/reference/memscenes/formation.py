"""Cuts a session by topic, and makes a MemCell of each part: its episode, facts and foresight."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from itertools import pairwise
from typing import Self

from pydantic import BaseModel, Field, model_validator

from pytest_memops._core.protocol import Recall, Session
from pytest_memops._systems.builtin.transcript import line
from pytest_memops._systems.reference.embedding import Vector, unit_mean
from pytest_memops._systems.reference.llm import NonBlank, RecordNumber, numbered, record
from pytest_memops._systems.reference.memscenes.context import StepContext
from pytest_memops._systems.reference.notes import Note
from pytest_memops._systems.reference.periods import duration_in, in_words, periods_in
from pytest_memops._systems.reference.turns import by_sentence, first_batch, transcript

#: Without an LLM, this many of people's turns are compared on each side of a cut.
_REACH = 3
#: A cut is where the two sides are less alike, by this much, than is usual in the window.
_DIP = 0.05

_FIND_TOPICS = """\
These are the numbered turns of a conversation. Give the number of each turn that opens a new \
topic, so that the parts between could each be told as a story of their own. A reply, a follow-up \
question, a greeting or a farewell opens nothing. If it is all one topic, give none."""

_FORESEE = """\
From this account, list what will matter in the days or months to come: plans, deadlines, and \
states that will pass, such as a course of medicine, with what follows from them. Each is one \
sentence that names who it is about. "start" is the first day on which it is worth knowing, which \
for a plan is the day that it was made. "end" is the last, or null if that cannot be told. List \
nothing that is over, or that will always be so."""

_LOOKS_AHEAD = re.compile(
    r"\b(?:am|are|will|must|until|due|booked|plan|course|prescribed|start(?:s|ing)?|leaves?|fly"
    r"|(?:has|have|needs?) to|(?:put|puts|has|got) me on)\b|['\u2019](?:m|re|ll)\b",
    re.I,
)
_LOOKS_BACK = re.compile(r"\b(?:was|were|had|been|went|did|ago|back in|finished)\b", re.I)

_NARRATE = """\
Retell this conversation as a short account in the third person, for a reader who will never see \
it. Say who is meant wherever it has "he", "there" or "that one". After words such as "yesterday", \
add the date that they stand for. Keep every name, number, reason and recommendation, and add \
nothing. "[forgotten]" marks what was erased on request: pass over it."""

_ATOMISE = """\
Break this account into facts. Each is one short sentence that states one thing, names who it is \
about, and can be checked without the others. Keep names, numbers and dates exactly."""


class Boundaries(BaseModel):
    new_topics: list[RecordNumber]


def segments(session: Session, context: StepContext) -> Iterator[Session]:
    """Yield a part for each topic. Each window of turns starts at the previous one's last part."""
    turns = session.turns
    while window := first_batch(turns):
        cuts = [0, *_openings(replace(session, turns=window), context)]
        if len(window) == len(turns) or len(cuts) == 1:
            cuts.append(len(window))
        yield from (replace(session, turns=window[start:end]) for start, end in pairwise(cuts))
        turns = turns[cuts[-1] :]


def _openings(window: Session, context: StepContext) -> list[int]:
    if not context.does("boundaries") or len(window.turns) <= 2:
        return []
    if context.llm is None:
        return _by_embeddings(window, context)
    shown = numbered("evidence", ((line(turn), None) for turn in window.turns))
    reply = context.llm.ask(Boundaries, _FIND_TOPICS, *shown)
    return sorted({number - 1 for number in reply.new_topics} - {0})


def _by_embeddings(window: Session, context: StepContext) -> list[int]:
    """Return cuts at the deepest dips in similarity, never close together (TextTiling)."""
    notes = context.encoder.quote(window.turns, window)
    positions = [position for position, note in enumerate(notes) if note.vectors]
    mean_vectors = [notes[position].mean_vector for position in positions]
    similarity = {
        gap: float(
            unit_mean(mean_vectors[max(0, gap - _REACH) : gap])
            @ unit_mean(mean_vectors[gap : gap + _REACH])
        )
        for gap in range(2, len(mean_vectors) - 1)
    }
    usual = sum(similarity.values()) / max(1, len(similarity))
    cuts: list[int] = []
    for gap in sorted(similarity, key=similarity.__getitem__):
        if similarity[gap] < usual - _DIP and all(abs(gap - cut) >= _REACH for cut in cuts):
            cuts.append(gap)
    return sorted(positions[gap] for gap in cuts)


class Prospect(BaseModel):
    text: NonBlank
    start: date | None = None
    end: date | None = None

    @model_validator(mode="after")
    def _is_in_order(self) -> Self:
        if self.start and self.end and self.end < self.start:
            raise ValueError("ends before it starts")
        return self


class Prospects(BaseModel):
    foresight: list[Prospect] = Field(max_length=10)


@dataclass(frozen=True)
class Foresight:
    """A plan or passing state, with the days on which it is worth knowing."""

    note: Note
    start: date | None
    end: date | None

    def holds_on(self, day: date) -> bool:
        return (self.start or day) <= day <= (self.end or day)

    def as_recall(self) -> Recall:
        until = f" (holds until about {in_words(self.end)})" if self.end else ""
        return replace(self.note.as_recall(), text=self.note.text + until)


def foresee(segment: Session, story: str, context: StepContext) -> list[Foresight]:
    if context.llm:
        found = context.llm.ask(Prospects, _FORESEE, record("memory", story, segment.at)).foresight
        notes = context.encoder.write([each.text for each in found], segment.turns, segment)
        return [Foresight(n, each.start, each.end) for n, each in zip(notes, found, strict=True)]
    if segment.at is None:
        return []
    today = segment.at.date()
    return [
        Foresight(note, today, end)
        for sentence in by_sentence(turn for turn in segment.turns if turn.role == "user")
        if (end := _last_day(sentence.content, today)) > today
        for note in context.encoder.quote([sentence], segment)
    ]


def _last_day(sentence: str, today: date) -> date:
    """Return the last day that a sentence speaks of, as in "for ten days from Friday"."""
    looks_back = bool(_LOOKS_BACK.search(sentence))
    ahead = bool(_LOOKS_AHEAD.search(sentence)) and not looks_back
    periods = periods_in(sentence, today, ahead=ahead)
    if not ahead:  # "I went this week" is over, though the week is not
        periods = [period for period in periods if period.first > today]
    ends = [period.last for period in periods]
    if ahead and (duration := duration_in(sentence)):
        ends.append(min((period.first for period in periods), default=today) + duration)
    return max(ends, default=today)


class Episode(BaseModel):
    episode: NonBlank


class AtomicFacts(BaseModel):
    facts: list[NonBlank]


@dataclass(frozen=True, eq=False)
class MemCell:
    """One topic of one session: its story, its facts and what it means for later."""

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
        mean_vectors = [note.mean_vector for note in self.episode if note.vectors]
        return unit_mean(mean_vectors) if mean_vectors else None

    def contents(self) -> list[Recall]:
        """Return all that the cell stores, without the facts that only quote the episode."""
        written = [fact for fact in self.facts if not fact.turn and fact not in self.episode]
        notes = [note.as_recall() for note in (*self.episode, *written)]
        return notes + [each.as_recall() for each in self.foresight]


def form_cell(segment: Session, context: StepContext) -> MemCell:
    episode = _episode(segment, context)
    facts = _facts(segment, episode, context) if context.does("facts") else []
    foresight = foresee(segment, _story(episode), context) if context.does("foresight") else []
    return MemCell(segment, episode, facts or episode, foresight)


def _episode(segment: Session, context: StepContext) -> list[Note]:
    if llm := context.llm_for("episodes"):
        said = record("evidence", transcript(segment.turns), segment.at)
        reply = llm.ask(Episode, _NARRATE, said)
        return context.encoder.write([reply.episode], segment.turns, segment)
    return context.encoder.quote(segment.turns, segment)


def _facts(segment: Session, episode: list[Note], context: StepContext) -> list[Note]:
    if context.llm:
        story = record("memory", _story(episode), segment.at)
        reply = context.llm.ask(AtomicFacts, _ATOMISE, story)
        return context.encoder.write(reply.facts, segment.turns, segment)
    parts = []
    for turn in segment.turns:
        if turn.role == "assistant":
            parts.append(turn)
        else:
            parts += by_sentence([turn])
    return context.encoder.quote(parts, segment)


def _story(episode: list[Note]) -> str:
    return "\n".join(note.text for note in episode)
