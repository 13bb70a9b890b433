"""Clusters cells into scenes, sums each scene up, and keeps a profile of the people from those."""

from collections.abc import Sequence
from datetime import date, datetime, timedelta

from pydantic import BaseModel

from pytest_memops._core.protocol import Recall
from pytest_memops._systems.reference.embedding import Vector, unit_mean
from pytest_memops._systems.reference.llm import NonBlank, record
from pytest_memops._systems.reference.memscenes.context import StepContext
from pytest_memops._systems.reference.memscenes.formation import MemCell
from pytest_memops._systems.reference.turns import batches

_SUMMARISE = """\
These memories belong to one thread of someone's life, and are in date order. The first may be a \
summary of earlier ones. Sum them all up in one short paragraph: who is involved, what has \
happened, what changed and when, and how things stand now."""

_UPDATE_PROFILE = """\
<values> is the profile of the people that you talk with. Return all of it, brought up to date \
with the memories. Each entry is one short sentence that names who it is about.
- facts: what they have said of themselves and is likely to last, such as their home or work.
- traits: tastes and habits that their conduct shows more than once.
- states: what is so for now and will pass, with its last day if that is known. A passing state \
never replaces a fact or a trait.
- conflicts: where a memory contradicts an entry, keep the later one in its list, and note both."""


class Summary(BaseModel):
    summary: NonBlank


class MemScene:
    """Cells that are close in meaning and in time."""

    def __init__(self, cells: list[MemCell]) -> None:
        self.cells: list[MemCell] = []
        self.centroid: Vector | None = None
        #: Empty while it has only one cell, whose episode says it all.
        self.summary = ""
        self._summed_up = 0
        for cell in cells:
            self.take(cell)

    @property
    def at(self) -> datetime | None:
        return self.cells[-1].segment.at

    def take(self, cell: MemCell) -> None:
        self.cells.append(cell)
        vectors = [each.vector for each in self.cells if each.vector is not None]
        self.centroid = unit_mean(vectors) if vectors else None

    def similarity(self, cell: MemCell, gap: timedelta) -> float:
        """Return the cell's cosine with the scene, or -1 if it is over `gap` after the last."""
        at = cell.segment.at
        too_late = at and self.at and at.date() - self.at.date() > gap
        if self.centroid is None or cell.vector is None or too_late:
            return -1
        return float(self.centroid @ cell.vector)

    def as_records(self) -> list[str]:
        if self.summary:
            return [record("memory", self.summary, self.at)]
        return _as_records(self.cells)

    def summarise(self, context: StepContext) -> None:
        """Fold the cells that are new into the summary."""
        llm = context.llm_for("summaries")
        if llm is None or len(self.cells) == 1:
            return
        for records in batches(_as_records(self.cells[self._summed_up :])):
            so_far = [record("memory", self.summary)] if self.summary else []
            self.summary = llm.ask(Summary, _SUMMARISE, *so_far, *records).summary
        self._summed_up = len(self.cells)


def place(cell: MemCell, scenes: list[MemScene], context: StepContext) -> MemScene:
    """Put the cell in the scene most like it, or in a new one, and return that scene."""
    if scenes and context.does("scenes"):
        similarity = {scene: scene.similarity(cell, context.settings.scene_gap) for scene in scenes}
        nearest = max(scenes, key=similarity.__getitem__)
        if similarity[nearest] >= context.settings.scene_similarity:
            nearest.take(cell)
            return nearest
    scenes.append(MemScene([cell]))
    return scenes[-1]


def _as_records(cells: list[MemCell]) -> list[str]:
    return [record("memory", cell.story, cell.segment.at) for cell in cells]


class State(BaseModel):
    text: NonBlank
    until: date | None = None


class Conflict(BaseModel):
    earlier: NonBlank
    later: NonBlank


class Profile(BaseModel):
    # Each list is required, or a reply of "{}" would wipe the profile.
    facts: list[NonBlank]
    traits: list[NonBlank]
    states: list[State]
    conflicts: list[Conflict]

    def as_recalls(self, day: date | None = None) -> list[Recall]:
        """Return the profile as one recall or none, less the states that are over by `day`."""
        lines = [
            *(f"Lasting: {text}" for text in (*self.facts, *self.traits)),
            *(f"For now: {s.text}" for s in self.states if not (day and s.until and s.until < day)),
            *(f"Changed: {each.earlier} Later: {each.later}" for each in self.conflicts),
        ]
        return [Recall("\n".join(["Profile", *lines]))] if lines else []


BLANK = Profile(facts=[], traits=[], states=[], conflicts=[])


def updated_profile(profile: Profile, scenes: Sequence[MemScene], context: StepContext) -> Profile:
    if llm := context.llm_for("profile"):
        in_order = sorted(scenes, key=lambda scene: scene.at.date() if scene.at else date.min)
        news = [told for scene in in_order for told in scene.as_records()]
        for records in batches(news):
            so_far = record("values", profile.model_dump_json())
            profile = llm.ask(Profile, _UPDATE_PROFILE, so_far, *records)
    return profile
