"""From a question to facts, to scenes, to episodes; and once more, if they are not enough."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from pytest_memops._core.protocol import Query, Recall
from pytest_memops._systems.reference.dialogue import Dialogue
from pytest_memops._systems.reference.index import Index, Scores, best_first
from pytest_memops._systems.reference.memscenes.cells import MemCell
from pytest_memops._systems.reference.memscenes.kit import Kit
from pytest_memops._systems.reference.memscenes.profile import Profile
from pytest_memops._systems.reference.memscenes.review import follow_ups, most_useful
from pytest_memops._systems.reference.memscenes.scenes import MemScene
from pytest_memops._systems.reference.notes import Cue
from pytest_memops._util.text import CHARS_PER_TOKEN, count_tokens

#: The profile and foresight may take one part in so many of k, and of the budget.
_BACKGROUND_PARTS = 5


class Recollection:
    """A view of the memory as it stands. A cell is known here by its place in `cells`."""

    def __init__(
        self, cells: Sequence[MemCell], scenes: Sequence[MemScene], profile: Profile, kit: Kit
    ) -> None:
        self._cells, self._profile, self._kit = cells, profile, kit
        number_of = {cell: number for number, cell in enumerate(cells)}
        self._scenes = [[number_of[cell] for cell in scene.cells] for scene in scenes]
        self._facts = Dialogue([cell.facts for cell in cells], kit.settings.steps)
        self._episodes = Dialogue([cell.episode for cell in cells], kit.settings.steps)

    def recall(self, query: Query) -> list[Recall]:
        if not self._cells:
            return []
        cue = self._kit.encoder.cue(query.text, query.at)
        background = self._background(cue, query)
        spent = sum(count_tokens(recall.text) for recall in background)
        query = replace(query, k=query.k - len(background), budget=query.budget - spent)
        episodes = self._search([cue], query)
        if others := follow_ups(query, [*episodes, *background], self._kit):
            cues = [cue, *(self._kit.encoder.cue(text, query.at) for text in others)]
            episodes = self._search(cues, query)
        return episodes + background

    def _search(self, cues: list[Cue], query: Query) -> list[Recall]:
        """Whatever any of the cues finds, so that a second round adds to the first."""
        by_fact = self._facts.best_of_each(np.max([self._facts.scores(c) for c in cues], axis=0))
        by_note = np.max([self._episodes.scores(cue) for cue in cues], axis=0)
        pool = self._of_best_scenes(by_fact, query.k)
        if self._kit.does("rerank"):
            pool = self._reranked(pool, by_fact + self._episodes.best_of_each(by_note), query)
        return self._fitted(pool[: query.k], by_note, query)

    def _of_best_scenes(self, by_fact: Scores, count: int) -> list[int]:
        """A scene is as good as its best cell, and brings its other cells with it."""
        ranking = best_first(np.array([by_fact[cells].max() for cells in self._scenes]))
        pool = {cell for scene in ranking[:count] for cell in self._scenes[scene]}
        return [cell for cell in best_first(by_fact) if cell in pool]

    def _reranked(self, pool: list[int], scores: Scores, query: Query) -> list[int]:
        pool = sorted(pool, key=lambda cell: -scores[cell])
        if self._kit.llm is None:
            return pool
        chosen = most_useful(query, [self._cells[cell] for cell in pool], self._kit.llm)
        return list(dict.fromkeys([*(pool[place] for place in chosen), *pool]))

    def _fitted(self, cells: list[int], by_note: Scores, query: Query) -> list[Recall]:
        """A model's accounts are taken whole and in order. Verbatim ones give their best turns."""
        if self._kit.llm_for("episodes"):
            ranking = cells  # each has one note
        else:
            chosen = np.isin(self._episodes.passage_of, cells)
            ranking = [note for note in best_first(by_note) if chosen[note]]
        excerpts = self._episodes.excerpts(ranking, by_note, query)
        return [excerpts[cell] for cell in cells if cell in excerpts]

    def _background(self, cue: Cue, query: Query) -> list[Recall]:
        """The profile, and the foresight that holds on the day of the question."""
        day = query.at.date() if query.at else None
        valid = [f for cell in self._cells for f in cell.foresight if not day or f.holds_on(day)]
        scores = Index([each.note for each in valid], self._kit.settings.steps).scores(cue)
        foresight = [valid[number].as_recall() for number in best_first(scores)]
        return _within_share([*self._profile.as_recalls(day), *foresight], query)


def _within_share(recalls: list[Recall], query: Query) -> list[Recall]:
    """One that is too long keeps the lines that fit."""
    places = query.k // _BACKGROUND_PARTS
    room = query.budget * CHARS_PER_TOKEN // _BACKGROUND_PARTS
    kept = []
    for recall in recalls[:places]:
        text = recall.text if len(recall.text) <= room else recall.text[:room].rpartition("\n")[0]
        if text:
            kept.append(replace(recall, text=text))
            room -= len(text)
    return kept
