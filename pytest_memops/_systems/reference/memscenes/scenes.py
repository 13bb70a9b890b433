"""A MemScene gathers cells that are close in meaning and in time, as they arrive."""

from datetime import datetime, timedelta

from pydantic import BaseModel

from pytest_memops._systems.reference.embedding import Vector, blend
from pytest_memops._systems.reference.llm import Prose, record
from pytest_memops._systems.reference.memscenes.cells import MemCell
from pytest_memops._systems.reference.memscenes.kit import Kit
from pytest_memops._systems.reference.turns import batches

_TASK = """\
These memories belong to one thread of someone's life, and are in date order. The first may be a \
summary of earlier ones. Sum them all up in one short paragraph: who is involved, what has \
happened, what changed and when, and how things stand now."""


class Summary(BaseModel):
    summary: Prose


class MemScene:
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
        self.centroid = blend(vectors) if vectors else None

    def likeness(self, cell: MemCell, gap: timedelta) -> float:
        """Cells arrive in date order, so the scene's last is the closest in time."""
        at = cell.segment.at
        too_late = at and self.at and at.date() - self.at.date() > gap
        if self.centroid is None or cell.vector is None or too_late:
            return -1
        return float(self.centroid @ cell.vector)

    def as_records(self) -> list[str]:
        return [record("memory", self.summary, self.at)] if self.summary else _told(self.cells)

    def summarise(self, kit: Kit) -> None:
        """Folds the cells that are new into the summary."""
        llm = kit.llm_for("summaries")
        if llm is None or len(self.cells) == 1:
            return
        for records in batches(_told(self.cells[self._summed_up :])):
            so_far = [record("memory", self.summary)] if self.summary else []
            self.summary = llm.ask(Summary, _TASK, *so_far, *records).summary
        self._summed_up = len(self.cells)


def place(cell: MemCell, scenes: list[MemScene], kit: Kit) -> MemScene:
    """Puts the cell in the scene most like it, or in a new one, and returns that scene."""
    if scenes and kit.does("scenes"):
        likeness = {scene: scene.likeness(cell, kit.settings.scene_gap) for scene in scenes}
        nearest = max(scenes, key=likeness.__getitem__)
        if likeness[nearest] >= kit.settings.scene_similarity:
            nearest.take(cell)
            return nearest
    scenes.append(MemScene([cell]))
    return scenes[-1]


def _told(cells: list[MemCell]) -> list[str]:
    return [record("memory", cell.story, cell.segment.at) for cell in cells]
