"""`memscenes`: the lifecycle of EverMemOS (arXiv 2601.02163), and requests to forget.

`formation` cuts a session by topic, and makes a MemCell of each part.
`consolidation` clusters the cells into scenes, sums those up, and keeps a profile.
`recollection` goes from facts to scenes to episodes, and looks again if need be.
`forgetting` edits what was said. All that came of it is then made again.

With no LLM, cuts fall where embeddings differ most, episodes are the turns and facts their
sentences, and summaries, profile, sufficiency and rewriting are not run. With one, ingestion makes
three calls for each cell, about two for each session and one for each scene that grows. A search
makes two, or four with a second round.

The paper's setting for LoCoMo is k=10, a budget of 16,000, GPT-4.1-mini, and
`without=profile,foresight,time,forgetting`. For LongMemEval it adds `scene_similarity=0.5` and
`scene_days=30`. Switch `scenes` off too for its "no scenes", and `scenes,episodes,facts` for its
"no cells". Our prompts are not the paper's, and the LLM stands in for its reranker.
"""

from dataclasses import replace
from datetime import datetime
from typing import get_args

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.options import Options, switched_off
from pytest_memops._systems.reference.embedding import Embedder
from pytest_memops._systems.reference.llm import response_format
from pytest_memops._systems.reference.memscenes.consolidation import (
    BLANK,
    MemScene,
    place,
    updated_profile,
)
from pytest_memops._systems.reference.memscenes.context import Settings, Step, StepContext
from pytest_memops._systems.reference.memscenes.forgetting import Erasure, Tombstones, erasure_asked
from pytest_memops._systems.reference.memscenes.formation import MemCell, form_cell, segments
from pytest_memops._systems.reference.memscenes.recollection import Recollection
from pytest_memops._systems.reference.turns import split_long_turns


class MemScenes:
    """Cells, the scenes that group them, and a profile."""

    @staticmethod
    def check_setup(options: Options, llm: LLMConfig | None) -> None:
        Settings.read(options)
        response_format(options)
        Embedder.check_setup(options, llm)

    def __init__(self, scope: Scope) -> None:
        self._context = StepContext(scope)
        self.erase()

    def erase(self) -> None:
        self._cells: list[MemCell] = []
        self._scenes: list[MemScene] = []
        self._profile = BLANK
        self._tombstones = Tombstones()
        self._recollection: Recollection | None = None
        self._latest: datetime | None = None

    def add(self, session: Session) -> None:
        self._latest = session.at or self._latest
        self._recollection = None
        session = replace(session, turns=split_long_turns(session.turns))
        if self._context.does("forgetting"):
            earlier = [cell.segment for cell in self._cells]
            erasure = erasure_asked(session, earlier, self._tombstones, self._context)
            self._forget(erasure)
            session = erasure.applied_to(session)
        cells = [form_cell(segment, self._context) for segment in segments(session, self._context)]
        self._cells += cells
        self._consolidate(cells)

    def search(self, query: Query) -> list[Recall]:
        if self._recollection is None:
            self._recollection = Recollection(
                self._cells, self._scenes, self._profile, self._context
            )
        return self._recollection.recall(replace(query, at=query.at or self._latest))

    def dump(self) -> list[Recall]:
        return [
            *(recall for cell in self._cells for recall in cell.contents()),
            *(Recall(scene.summary, at=scene.at) for scene in self._scenes if scene.summary),
            *self._profile.as_recalls(),
        ]

    def describe(self) -> dict[str, str]:
        llm = self._context.llm
        keyless = "none, so verbatim episodes, and no summaries, profile or second round"
        return {
            "llm": llm.name if llm else keyless,
            "embedder": self._context.encoder.embedder.name,
            **switched_off(self._context.settings.steps, get_args(Step)),
        }

    def _consolidate(self, cells: list[MemCell]) -> None:
        changed = [*{place(cell, self._scenes, self._context): None for cell in cells}]
        for scene in changed:
            scene.summarise(self._context)
        self._profile = updated_profile(self._profile, changed, self._context)

    def _forget(self, erasure: Erasure) -> None:
        """Erase the phrases, and make again all that a model wrote from them, in any words."""
        remade = {
            cell: form_cell(segment, self._context)
            for cell in self._cells
            if (segment := erasure.applied_to(cell.segment)) != cell.segment
        }
        if not remade:
            return
        self._cells = [remade.get(cell, cell) for cell in self._cells]
        for number, scene in enumerate(self._scenes):
            if not remade.keys().isdisjoint(scene.cells):
                self._scenes[number] = MemScene([remade.get(cell, cell) for cell in scene.cells])
                self._scenes[number].summarise(self._context)
        self._profile = updated_profile(BLANK, self._scenes, self._context)
