"""Notes and queries, with the terms, dates and vectors that they are matched by."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property

from pytest_memops._core.protocol import Recall, Session, Turn
from pytest_memops._systems.builtin.transcript import line
from pytest_memops._systems.reference.embedding import Embedder, Vector, unit_mean
from pytest_memops._systems.reference.periods import Period, periods_in
from pytest_memops._util.term_index import PackedTerms, terms_of
from pytest_memops._util.text import sentences, stems


@dataclass(frozen=True, eq=False)
class Note:
    """One searchable piece of text."""

    text: str
    session: str
    at: datetime | None
    #: The turns that its text carries.
    origins: Sequence[Turn]
    terms: PackedTerms
    #: The day that it was said, and those that it speaks of.
    periods: list[Period]
    #: One for each sentence, since what matters is often said in passing.
    vectors: list[Vector] = field(repr=False)
    #: The turn, if the text is someone's own words and not a model's.
    turn: Turn | None

    @property
    def sources(self) -> list[str]:
        return list(dict.fromkeys(turn.id for turn in self.origins)) or [self.session]

    @cached_property
    def mean_vector(self) -> Vector:
        return unit_mean(self.vectors)

    def as_recall(self, score: float | None = None) -> Recall:
        return Recall(self.text, self.sources, self.at, score)


@dataclass(frozen=True)
class EncodedQuery:
    text: str
    terms: PackedTerms
    periods: list[Period]
    vector: Vector = field(repr=False)


class Encoder:
    def __init__(self, embedder: Embedder) -> None:
        self.embedder = embedder

    def encode_query(self, text: str, now: datetime | None) -> EncodedQuery:
        (vector,) = self.embedder.embed([text])
        periods = periods_in(text, now.date()) if now else []
        return EncodedQuery(text, terms_of(text), periods, vector)

    def quote(self, turns: Sequence[Turn], session: Session) -> list[Note]:
        """Return a note for each turn, in its own words."""
        vectors = self._embed_each(map(_worth_embedding, turns))
        return [
            _note(line(turn), session, [turn], own, turn)
            for turn, own in zip(turns, vectors, strict=True)
        ]

    def write(self, texts: Sequence[str], turns: Sequence[Turn], session: Session) -> list[Note]:
        """Return a note for each text that a model wrote from the turns."""
        vectors = self._embed_each(map(sentences, texts))
        return [
            _note(text, session, _carried_by(text, turns), own, None)
            for text, own in zip(texts, vectors, strict=True)
        ]

    def _embed_each(self, groups: Iterable[list[str]]) -> list[list[Vector]]:
        groups = list(groups)
        vectors = iter(self.embedder.embed([text for group in groups for text in group]))
        return [[next(vectors) for _ in group] for group in groups]


def _worth_embedding(turn: Turn) -> list[str]:
    """Return the turn's sentences, but none of an assistant's, which are left to BM25."""
    if turn.role == "assistant":
        return []
    name = "" if turn.speaker == turn.role else f"{turn.speaker}: "
    return [name + sentence for sentence in sentences(turn.content)]


def _note(
    text: str, session: Session, origins: list[Turn], vectors: list[Vector], turn: Turn | None
) -> Note:
    periods = []
    if session.at:
        day = session.at.date()
        periods = [Period(day, day)]
        if vectors:
            periods += periods_in(text, day)
    return Note(text, session.id, session.at, origins, terms_of(text), periods, vectors, turn)


def _carried_by(text: str, turns: Sequence[Turn]) -> list[Turn]:
    """Return the turns that share much of a sentence with the text."""
    kept = [set(stems(sentence)) for sentence in sentences(text)]
    return [
        turn
        for turn in turns
        if any(
            len(said & each) >= max(2, min(len(said), len(each)) / 2)
            for said in map(set, map(stems, sentences(turn.content)))
            for each in kept
        )
    ]
