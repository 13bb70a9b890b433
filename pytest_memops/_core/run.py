"""One system on one suite: what was to be asked, under which settings, and what came of it."""

from collections import Counter
from typing import Any, Literal, Self

from pydantic import BaseModel, model_validator

from pytest_memops._core.model import Ability
from pytest_memops._core.results import Call, Result, Text
from pytest_memops._core.settings import FILE_READER, SETTINGS, Mode, Settings

OVERALL = "overall"
#: Raise it with any change that can alter a verdict: to the matcher, the context or the rules.
SCORING_VERSION = 2


def split_name(name: str) -> tuple[str, str]:
    """Return the group of questions that a gate names (empty for all), and its figure."""
    group, _, figure = name.rpartition("/")
    return (name, OVERALL) if name in list(Ability) else (group, figure)


class Conditions(BaseModel, extra="allow"):
    """The settings that must be equal for two runs to be compared question by question."""

    #: A digest of the whole suite. A baseline follows each question instead.
    dataset: str = ""
    mode: Mode
    reader: str | None = None
    judge: str | None = None
    prompts: str | None = None
    votes: int | None = None
    scoring: int = SCORING_VERSION
    k: int | None = None
    budget: int | None = None
    window: int | None = None
    max_sessions: int | None = None
    matcher: str | None = None

    @classmethod
    def of(cls, settings: Settings, dataset: str, prompts: str) -> Self:
        found: dict[str, Any] = {"dataset": dataset, "mode": settings.mode}
        for name, option in SETTINGS.items():
            key, value = {"top_k": "k"}.get(name, name), getattr(settings, name)
            # A new option counts only off its default, so that it outdates no baseline.
            counts = key in cls.model_fields or value != getattr(Settings, name, None)
            if option.is_condition and counts and settings.reader != FILE_READER:
                found[key] = value
        if settings.mode == "answer":
            found |= {"reader": settings.reader, "judge": settings.judge}
        if settings.models:
            found |= {"prompts": prompts, "votes": settings.votes}
        return cls(**found)

    def differences(self, other: "Conditions") -> list[str]:
        """Return, in words, each setting that was one thing here and is another in `other`."""
        mine, theirs = dict(self), dict(other)
        named = {"dataset": "dataset content", "scoring": "scoring rules version", "k": "top-k"}
        named["budget"] = "context budget"
        return [
            f"{named.get(key, key)} was {mine.get(key) or 'none'}, now {theirs.get(key) or 'none'}"
            for key in mine | theirs
            if mine.get(key) != theirs.get(key)
        ]


class RunInfo(BaseModel):
    """What is known of a run before its first question."""

    system: str
    suite: str
    conditions: Conditions
    #: Questions for each ability in the suite or its sample, whether selected or not.
    sizes: dict[Ability, int]
    #: The same for each category, and each value of a facet.
    groups: dict[str, int] = {}
    #: A digest of the system's options, which may hold secrets, its model, and what is probed.
    system_setup: str = ""
    uses_llm: bool = False
    #: The system is a server or uses the network, or the judge or matcher is the user's own.
    calls_out: bool = False
    #: How many times the user has asked for each history to be ingested and asked.
    repeats: int | None = None
    is_control: bool = False
    #: It is the control that recalls nothing.
    has_no_memory: bool = False
    warnings: list[Text] = []
    #: What the system says of itself.
    about: dict[str, Text] = {}
    #: The options that ask its questions again, from the project's root, without secrets.
    rerun: list[str] = []
    #: For a baseline, and kept only by a shard: the digest of each question of the whole suite,
    #: and the files that look like its cases and were not collected.
    digests: dict[str, str] = {}
    uncollected: list[str] = []

    @model_validator(mode="after")
    def _migrate(self) -> Self:
        """Set `has_no_memory` for a report of release 0.1, which stored only the name."""
        self.has_no_memory |= self.is_control and self.system == "no-context"
        return self

    @property
    def label(self) -> str:
        return f"{self.system} on {self.suite}"

    @property
    def may_vary(self) -> bool:
        """Whether something outside this process takes part. It may cost money, too."""
        return self.uses_llm or self.calls_out

    def is_called(self, system: str) -> bool:
        """Return whether that is its name, with or without a fixture's parameter."""
        return system in (self.system, self.system.partition("[")[0])

    def can_score(self, ability: Ability) -> bool:
        skipped = self.conditions.mode == "evidence" and ability is Ability.ABSTENTION
        return ability in self.sizes and not skipped


class Run(RunInfo):
    results: list[Result] = []
    calls: list[Call] = []
    #: Its results differ from one process to the next, so repeats within one show nothing.
    varies_by_process: bool = False

    def within(self, name: str) -> list[Result]:
        """Return the results that a gate's name rests on."""
        group, _ = split_name(name)
        if group in list(Ability):
            return [result for result in self.results if result.ability == group]
        return [result for result in self.results if not group or group in result.groups]

    def may_have(self, group: str) -> bool:
        if group in list(Ability):
            return group in self.sizes
        return not group or group in self.groups or any(group in r.groups for r in self.results)

    def outcomes(self, name: str) -> dict[str, str]:
        return {result.question_id: result.outcome for result in self.within(name)}

    def unsteady_ids(self) -> list[str]:
        """Return the questions that were right at some attempts, and wrong at others."""
        return sorted(r.question_id for r in self.results if r.is_unsteady)

    def coverage(self, name: str) -> Literal["whole", "part", "left out"]:
        """Return how much of a gate's questions ran.

        Leaving out whole abilities is a choice. Any other gap may hide a failure.
        """
        if any(result.set_aside for result in self.within(name)):
            return "part"
        selected, (group, _) = Counter(result.ability for result in self.results), split_name(name)
        own = [ability for ability in self.sizes if ability == group]
        if not own and len(self.within(name)) == self.groups.get(group):
            return "whole"
        abilities = own or filter(self.can_score, self.sizes)
        shares = {selected[ability] / self.sizes[ability] for ability in abilities}
        if shares <= {1}:
            return "whole"
        return "left out" if shares <= {0, 1} else "part"
