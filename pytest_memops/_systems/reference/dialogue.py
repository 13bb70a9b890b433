"""Searches turns as parts of a conversation, and quotes the best of them within a budget."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise

import numpy as np

from pytest_memops._core.protocol import Query, Recall
from pytest_memops._systems.reference.index import Index, Scores
from pytest_memops._systems.reference.notes import Cue, Note
from pytest_memops._util.text import CHARS_PER_TOKEN, plain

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


class Dialogue:
    """Notes in the order that they were said, in passages such as sessions or episodes."""

    def __init__(self, passages: Sequence[Sequence[Note]], signals: Collection[str]) -> None:
        self.notes = [note for passage in passages for note in passage]
        #: For each note, the number of its passage.
        self.passage_of = np.repeat(range(len(passages)), [*map(len, passages)]).astype(int)
        self._index = Index(self.notes, signals)

    def scores(self, cue: Cue) -> Scores:
        own = self._index.scores(cue)
        scores = own + _PASSAGE_SHARE * self.best_of_each(own)[self.passage_of]
        positions = np.arange(len(own))
        for distance, share in _SPREAD.items():
            source = np.clip(positions - distance, 0, len(own) - 1)
            beside = (positions - source == distance) & (self.passage_of[source] == self.passage_of)
            # Where there is no neighbour a turn stands in for it, or a lone one could never win.
            scores += share * np.where(beside, own[source], own)
        return np.asarray(scores * self._speaker_weights(cue))

    def best_of_each(self, scores: Scores) -> Scores:
        """From a score for each note to one for each passage."""
        best = np.zeros(self.passage_of.max(initial=-1) + 1)
        np.maximum.at(best, self.passage_of, scores)
        return best

    def excerpts(self, ranking: Iterable[int], scores: Scores, query: Query) -> dict[int, Recall]:
        """Takes notes as ranked while they fit. Those of one passage make one recall."""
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

    def _speaker_weights(self, cue: Cue) -> list[float]:
        turns = [note.turn for note in self.notes]
        people = {turn.speaker for turn in turns if turn and turn.speaker != turn.role}
        named = {person for person in people if plain(person) in plain(cue.text)}
        by_role = {
            "assistant": 1 if _ABOUT_YOU.search(cue.text) else _ASSISTANT_WEIGHT,
            "user": _BYSTANDER_WEIGHT if named else 1,
        }
        return [by_role.get(t.role, 1) if t and t.speaker not in named else 1 for t in turns]
