"""Ranks notes, alone or as the turns of a conversation, and quotes the best within a budget."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from pytest_memops._core.protocol import Query, Recall
from pytest_memops._systems.reference.notes import EncodedQuery, Note
from pytest_memops._util.term_index import TermIndex
from pytest_memops._util.text import CHARS_PER_TOKEN, plain

Scores = NDArray[np.float64]

SIGNALS = ("bm25", "dense", "time")
#: The constant of reciprocal rank fusion. The lower it is, the more the first ranks stand out.
_FUSION = 20
#: People tell of things a few days before or after they happen.
_DAYS_OF_SLACK = 3
#: The share of a turn's score that goes to the turn so many places after it. An answer often has
#: none of the words of its question.
_SPREAD = {1: 0.3, -1: 0.2, 2: 0.2, -2: 0.2}
#: The share of a passage's best score that goes to all its turns.
_PASSAGE_SHARE = 0.5
#: Unless the question is about them, the assistant's turns and other people's count for less.
_ASSISTANT_WEIGHT, _BYSTANDER_WEIGHT = 0.4, 0.7
#: "What did you suggest?" is about the assistant, and "Can you suggest...?" is not.
_ABOUT_YOU = re.compile(r"(?<!can )(?<!could )(?<!will )(?<!would )(?<!do )\byour?\b", re.I)
_GAP = "\n...\n"


class Index:
    """Scores notes by their words, their meaning and their dates, and fuses the three by rank."""

    def __init__(self, notes: Sequence[Note], signals: Collection[str] = SIGNALS) -> None:
        self.notes = notes
        self._signals = signals
        self._terms = TermIndex([note.terms for note in notes])
        self._embedded = np.array([bool(note.vectors) for note in notes], dtype=bool)
        embedded = [note for note in notes if note.vectors]
        self._mean_vectors = np.array([note.mean_vector for note in embedded])
        self._sentences = np.array([vector for note in embedded for vector in note.vectors])
        self._first_sentences = np.cumsum([0, *(len(note.vectors) for note in embedded)])[:-1]

    def scores(self, encoded: EncodedQuery) -> Scores:
        """Return a score for each note, which is 0 where no signal matches it."""
        fused = np.zeros(len(self.notes))
        if "bm25" in self._signals:
            matches = self._terms.scores(encoded.terms)
            fused += by_rank(matches, among=matches > 0)
        if "dense" in self._signals and self._embedded.any():
            fused += by_rank(self._similarities(encoded), among=self._embedded)
        if "time" in self._signals and encoded.periods:
            timely = np.array([_is_timely(note, encoded) for note in self.notes], dtype=bool)
            fused += by_rank(fused, among=timely)
        return fused

    def _similarities(self, encoded: EncodedQuery) -> Scores:
        """Return each note's cosine with the query, plus that of its best sentence."""
        best = np.maximum.reduceat(_dot(self._sentences, encoded), self._first_sentences)
        similarities = np.zeros(len(self.notes))
        similarities[self._embedded] = _dot(self._mean_vectors, encoded) + best
        return similarities


def by_rank(scores: Scores, among: NDArray[np.bool_]) -> Scores:
    """Return reciprocal ranks, which need no common scale. Equal scores share one."""
    better = among.sum() - np.searchsorted(np.sort(scores[among]), scores, side="right")
    return np.where(among, 1 / (_FUSION + 1 + better), 0)


def best_first(scores: Scores) -> list[int]:
    """Return the positions by score, and newest first among equals, as it may be an update."""
    return [int(position) for position in np.argsort(scores, kind="stable")[::-1]]


def _is_timely(note: Note, encoded: EncodedQuery) -> bool:
    gaps = (max(a.first - b.last, b.first - a.last) for a in encoded.periods for b in note.periods)
    return any(gap.days <= _DAYS_OF_SLACK for gap in gaps)


def _dot(vectors: NDArray[np.float32], encoded: EncodedQuery) -> Scores:
    # Unlike BLAS, einsum starts no threads, and gives equal rows equal results.
    return np.asarray(np.einsum("ij,j->i", vectors, encoded.vector), dtype=np.float64)


class Dialogue:
    """An index of notes in the order said, in passages, where neighbours share their scores."""

    def __init__(self, passages: Sequence[Sequence[Note]], signals: Collection[str]) -> None:
        self.notes = [note for passage in passages for note in passage]
        #: For each note, the number of its passage.
        self.passage_of = np.repeat(range(len(passages)), [*map(len, passages)]).astype(int)
        self._index = Index(self.notes, signals)

    def scores(self, encoded: EncodedQuery) -> Scores:
        own = self._index.scores(encoded)
        scores = own + _PASSAGE_SHARE * self.best_of_each(own)[self.passage_of]
        positions = np.arange(len(own))
        for distance, share in _SPREAD.items():
            source = np.clip(positions - distance, 0, len(own) - 1)
            beside = (positions - source == distance) & (self.passage_of[source] == self.passage_of)
            # Where there is no neighbour a turn stands in for it, or a lone one could never win.
            scores += share * np.where(beside, own[source], own)
        return np.asarray(scores * self._speaker_weights(encoded))

    def best_of_each(self, scores: Scores) -> Scores:
        """Return the best of the notes' scores in each passage."""
        best = np.zeros(self.passage_of.max(initial=-1) + 1)
        np.maximum.at(best, self.passage_of, scores)
        return best

    def excerpts(self, ranking: Iterable[int], scores: Scores, query: Query) -> dict[int, Recall]:
        """Return a recall for each passage, made of its best notes that fit the budget."""
        room = query.budget * CHARS_PER_TOKEN
        taken: dict[int, list[int]] = {}
        for position in ranking:
            passage, size = int(self.passage_of[position]), len(self.notes[position].text + _GAP)
            if (size <= room or not taken) and (passage in taken or len(taken) < query.k):
                taken.setdefault(passage, []).append(position)
                room -= size
        return {passage: self._excerpt(own, scores[own[0]]) for passage, own in taken.items()}

    def _excerpt(self, best_first: list[int], score: float) -> Recall:
        in_order = sorted(best_first)
        text = self.notes[in_order[0]].text
        for before, position in pairwise(in_order):
            text += ("\n" if position == before + 1 else _GAP) + self.notes[position].text
        sources = dict.fromkeys(
            source for each in best_first for source in self.notes[each].sources
        )
        return Recall(text, list(sources), self.notes[in_order[0]].at, float(score))

    def _speaker_weights(self, encoded: EncodedQuery) -> list[float]:
        turns = [note.turn for note in self.notes]
        people = {turn.speaker for turn in turns if turn and turn.speaker != turn.role}
        named = {person for person in people if plain(person) in plain(encoded.text)}
        by_role = {}
        if not _ABOUT_YOU.search(encoded.text):
            by_role["assistant"] = _ASSISTANT_WEIGHT
        if named:
            by_role["user"] = _BYSTANDER_WEIGHT
        return [by_role.get(t.role, 1) if t and t.speaker not in named else 1 for t in turns]
