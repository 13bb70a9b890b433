"""From a question to facts, to scenes, to episodes; and once more, if they are not enough."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from pydantic import BaseModel, Field

from pytest_memops._core.protocol import Query, Recall
from pytest_memops._systems.reference.index import Dialogue, Index, Scores, best_first
from pytest_memops._systems.reference.llm import NonBlank, RecordNumber, numbered, record
from pytest_memops._systems.reference.memscenes.consolidation import MemScene, Profile
from pytest_memops._systems.reference.memscenes.context import StepContext
from pytest_memops._systems.reference.memscenes.formation import MemCell
from pytest_memops._systems.reference.notes import EncodedQuery
from pytest_memops._util.text import CHARS_PER_TOKEN, count_tokens

#: The profile and foresight may take one part in so many of k, and of the budget.
_BACKGROUND_PARTS = 5
#: A reranker is shown this many episodes, and this many characters of each.
_CANDIDATES, _EXCERPT_CHARACTERS = 40, 1500

_RERANK = """\
Give the numbers of the memories that help to answer the question, the most helpful first. \
Include one that supplies only a part of the answer, or a date. Leave out the rest."""

_CHECK = """\
Say whether the memories are enough to answer the question in full. Check each person, thing, \
attribute and date that it asks about. They are not enough if two of them conflict and nothing \
shows which holds. Say what you found, and what is missing."""

_REWRITE = """\
A search of someone's memories did not find all that the question needs. <values> says what was \
found and what is missing. Write two or three searches for what is missing, each in another style: \
keywords, a question, or a sentence such as the memory might hold. You may follow a name that was \
found, turn a relative date into a real one, use a wider word, or drop a condition."""


class Recollection:
    """Searches the memory as it stands. A cell is known here by its position in `cells`."""

    def __init__(
        self,
        cells: Sequence[MemCell],
        scenes: Sequence[MemScene],
        profile: Profile,
        context: StepContext,
    ) -> None:
        self._cells, self._profile, self._context = cells, profile, context
        number_of = {cell: number for number, cell in enumerate(cells)}
        self._scenes = [[number_of[cell] for cell in scene.cells] for scene in scenes]
        self._facts = Dialogue([cell.facts for cell in cells], context.settings.steps)
        self._episodes = Dialogue([cell.episode for cell in cells], context.settings.steps)

    def recall(self, query: Query) -> list[Recall]:
        if not self._cells:
            return []
        encoded = self._context.encoder.encode_query(query.text, query.at)
        background = self._background(encoded, query)
        spent = sum(count_tokens(recall.text) for recall in background)
        query = replace(query, k=query.k - len(background), budget=query.budget - spent)
        episodes = self._search([encoded], query)
        if others := follow_ups(query, [*episodes, *background], self._context):
            more = [self._context.encoder.encode_query(text, query.at) for text in others]
            episodes = self._search([encoded, *more], query)
        return episodes + background

    def _search(self, queries: list[EncodedQuery], query: Query) -> list[Recall]:
        """Return the episodes that any query finds, so a second round adds to the first."""
        by_fact = self._facts.best_of_each(np.max([self._facts.scores(c) for c in queries], axis=0))
        by_note = np.max([self._episodes.scores(encoded) for encoded in queries], axis=0)
        pool = self._of_best_scenes(by_fact, query.k)
        if self._context.does("rerank"):
            pool = self._reranked(pool, by_fact + self._episodes.best_of_each(by_note), query)
        return self._fitted(pool[: query.k], by_note, query)

    def _of_best_scenes(self, by_fact: Scores, count: int) -> list[int]:
        """Return all the cells of the best scenes. A scene scores as its best cell does."""
        ranking = best_first(np.array([by_fact[cells].max() for cells in self._scenes]))
        pool = {cell for scene in ranking[:count] for cell in self._scenes[scene]}
        return [cell for cell in best_first(by_fact) if cell in pool]

    def _reranked(self, pool: list[int], scores: Scores, query: Query) -> list[int]:
        pool = sorted(pool, key=lambda cell: -scores[cell])
        if self._context.llm is None:
            return pool
        cells = (self._cells[cell] for cell in pool[:_CANDIDATES])
        shown = numbered("memory", ((c.story[:_EXCERPT_CHARACTERS], c.segment.at) for c in cells))
        reply = self._context.llm.ask(Ranking, _RERANK, *shown, _asked(query))
        return list(dict.fromkeys([*(pool[number - 1] for number in reply.helpful), *pool]))

    def _fitted(self, cells: list[int], by_note: Scores, query: Query) -> list[Recall]:
        """Return what fits the budget: a model's episodes whole, or else the best turns."""
        if self._context.llm_for("episodes"):
            ranking = cells  # each has one note
        else:
            chosen = np.isin(self._episodes.passage_of, cells)
            ranking = [note for note in best_first(by_note) if chosen[note]]
        excerpts = self._episodes.excerpts(ranking, by_note, query)
        return [excerpts[cell] for cell in cells if cell in excerpts]

    def _background(self, encoded: EncodedQuery, query: Query) -> list[Recall]:
        """Return the profile, and the foresight that holds on the day of the question."""
        day = query.at.date() if query.at else None
        valid = [f for cell in self._cells for f in cell.foresight if not day or f.holds_on(day)]
        scores = Index([each.note for each in valid], self._context.settings.steps).scores(encoded)
        foresight = [valid[number].as_recall() for number in best_first(scores)]
        return _within_share([*self._profile.as_recalls(day), *foresight], query)


def _within_share(recalls: list[Recall], query: Query) -> list[Recall]:
    """Return the recalls that fit the background's share, with a long one cut at a line."""
    places = query.k // _BACKGROUND_PARTS
    room = query.budget * CHARS_PER_TOKEN // _BACKGROUND_PARTS
    kept = []
    for recall in recalls[:places]:
        text = recall.text
        if len(text) > room:
            text = text[:room].rpartition("\n")[0]
        if text:
            kept.append(replace(recall, text=text))
            room -= len(text)
    return kept


class Ranking(BaseModel):
    helpful: list[RecordNumber]


class Sufficiency(BaseModel):
    # The verdict comes last, so that the model has given its reasons by then.
    found: str
    missing: str
    sufficient: bool


class Rewrites(BaseModel):
    queries: list[NonBlank] = Field(min_length=1, max_length=3)


def follow_ups(query: Query, found: Sequence[Recall], context: StepContext) -> list[str]:
    """Return the searches for a second round, or none if the first found enough."""
    llm = context.llm_for("sufficiency")
    if llm is None:
        return []
    memories = (record("memory", recall.text, recall.at) for recall in found)
    verdict = llm.ask(Sufficiency, _CHECK, *memories, _asked(query))
    if verdict.sufficient:
        return []
    if not context.does("rewriting"):
        return [verdict.missing.strip() or query.text]
    gap = record("values", f"Found: {verdict.found}\nMissing: {verdict.missing}")
    return llm.ask(Rewrites, _REWRITE, gap, _asked(query)).queries


def _asked(query: Query) -> str:
    return record("question", query.text, query.at)
