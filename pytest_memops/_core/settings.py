"""What a run was asked to do, after the command line, the environment and ini are merged."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from pytest_memops._core.model import Rubric

Mode = Literal["evidence", "answer"]

SYSTEM_READER = "system"
EXTRACTIVE_READER = "extractive"
FILE_READER = "answers file"
RULES_JUDGE = "rules"


class Price(NamedTuple):
    """Money for a million tokens."""

    input: float
    output: float

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


@dataclass(frozen=True, kw_only=True)
class Settings:
    cache_folder: Path
    reader: str | None = None
    judge: str = RULES_JUDGE
    votes: int = 1
    #: By rubric, with None for all.
    judge_prompts: Mapping[Rubric | None, Path] = field(default_factory=dict)
    matcher: str | None = None
    diagnose: bool = False
    delays: tuple[int, ...] = ()
    max_sessions: int | None = None
    top_k: int = 20
    budget: int = 4000
    window: int = 120_000
    concurrency: int = 16
    timeout: float = 600
    use_cache: bool = True
    #: By system and key.
    options: Mapping[tuple[str, str], str] = field(default_factory=dict)
    prices: Mapping[str, Price] = field(default_factory=dict)
    max_tokens: int | None = None
    max_cost: float | None = None

    @property
    def mode(self) -> Mode:
        return "answer" if self.reader else "evidence"

    @property
    def reader_model(self) -> str | None:
        return (
            None if self.reader in (SYSTEM_READER, EXTRACTIVE_READER, FILE_READER) else self.reader
        )

    @property
    def judge_model(self) -> str | None:
        return None if self.judge == RULES_JUDGE else self.judge.removeprefix(f"{RULES_JUDGE}+")

    @property
    def models(self) -> list[str]:
        """The models that scoring a question may call."""
        named = [self.reader_model, self.judge_model] if self.mode == "answer" else []
        return [model for model in (*named, self.matcher) if model]

    def options_for(self, system: str) -> dict[str, str]:
        return {key: value for (owner, key), value in self.options.items() if owner == system}
