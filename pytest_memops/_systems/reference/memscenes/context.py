"""What every step works with: the options, the embedder and, if there is one, the LLM."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal, Self, get_args

from pytest_memops._core.protocol import Scope
from pytest_memops._systems.options import Options, number, steps_left
from pytest_memops._systems.reference.embedding import Embedder
from pytest_memops._systems.reference.llm import Llm
from pytest_memops._systems.reference.notes import Encoder

Step = Literal[
    "llm",
    "boundaries",
    "episodes",
    "facts",
    "foresight",
    "scenes",
    "summaries",
    "profile",
    "bm25",
    "dense",
    "time",
    "rerank",
    "sufficiency",
    "rewriting",
    "forgetting",
]


@dataclass(frozen=True)
class Settings:
    steps: frozenset[str]
    #: A cell joins a scene that is at least this like it, and no further from it in time.
    scene_similarity: float
    scene_gap: timedelta

    @classmethod
    def read(cls, options: Options) -> Self:
        return cls(
            steps_left(options, get_args(Step)),
            number(options, "scene_similarity", default=0.7, most=1),
            timedelta(number(options, "scene_days", default=7, most=100_000)),
        )


class StepContext:
    def __init__(self, scope: Scope) -> None:
        self.settings = Settings.read(scope.options)
        self.encoder = Encoder(Embedder(scope.options, scope.llm))
        self.llm = Llm(scope.options, scope.llm) if scope.llm and self.does("llm") else None

    def does(self, step: Step) -> bool:
        return step in self.settings.steps

    def llm_for(self, step: Step) -> Llm | None:
        return self.llm if self.does(step) else None
