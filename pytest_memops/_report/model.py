"""What `report.json` holds."""

from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Literal, Self, get_args

import numpy as np
from pydantic import BaseModel, Field

from pytest_memops._core.model import Ability
from pytest_memops._core.results import (
    BLAMES,
    PHASES,
    Blame,
    Call,
    Phase,
    Result,
    Stage,
    Text,
    Verdict,
)
from pytest_memops._core.run import OVERALL, Run, RunInfo
from pytest_memops._core.settings import Mode
from pytest_memops._gates.checks import Gate
from pytest_memops._gates.pairing import Changes
from pytest_memops._gates.policy import SCORES, Policy
from pytest_memops._metrics.table import metrics_of, questions_counted
from pytest_memops._metrics.tally import Count, Tally, grouped

Status = Literal["passed", "regressed", "invalid"]
EXIT_CODES: dict[Status, int] = {"passed": 0, "regressed": 1, "invalid": 10}


class Cost(BaseModel):
    """The cost of one stage. A cache hit is no call, and costs no tokens."""

    calls: int
    cache_hits: int
    input_tokens: int
    output_tokens: int
    p50_seconds: float | None
    p95_seconds: float | None
    money: float | None

    @classmethod
    def of(cls, calls: Sequence[Call]) -> Self:
        made = [call for call in calls if not call.cached]
        prices = [call.money for call in made if call.money is not None]
        p50, p95 = np.percentile([c.seconds for c in made], [50, 95]) if made else (None, None)
        return cls(
            calls=len(made),
            cache_hits=len(calls) - len(made),
            input_tokens=sum(call.input_tokens for call in made),
            output_tokens=sum(call.output_tokens for call in made),
            p50_seconds=p50,
            p95_seconds=p95,
            money=sum(prices) if prices else None,
        )


def cost_by_stage(calls: Sequence[Call]) -> dict[Stage, Cost]:
    stages = {stage: [call for call in calls if call.stage == stage] for stage in get_args(Stage)}
    return {stage: Cost.of(own) for stage, own in stages.items() if own}


class Share(BaseModel):
    passed: Count
    of: Count = Field(ge=1)

    @classmethod
    def among(cls, outcomes: Iterable[bool | None]) -> Self:
        known = [outcome for outcome in outcomes if outcome is not None]
        return cls(passed=sum(known), of=len(known))


def _funnel(results: Sequence[Result]) -> dict[Phase, Share]:
    diagnoses = [result.diagnosis for result in results if result.scored and result.diagnosis]
    reached = [phase for phase in PHASES if any(phase in each.passed for each in diagnoses)]
    return {phase: Share.among(each.passed.get(phase) for each in diagnoses) for phase in reached}


def _by_ability(results: Sequence[Result]) -> dict[Ability, Tally]:
    groups = grouped(results, lambda result: result.ability)
    return {ability: Tally.of(groups[ability]) for ability in Ability if ability in groups}


def _by_facet(results: Sequence[Result], facet: str) -> dict[str, Tally]:
    groups = grouped([r for r in results if facet in r.facets], lambda r: r.facets[facet])
    return {value: Tally.of(own) for value, own in groups.items()}


class RunReport(RunInfo):
    mode: Mode
    reader: str | None
    judge: str | None
    overall: Tally
    abilities: dict[Ability, Tally]
    categories: dict[str, Tally]
    metrics: dict[str, float]
    #: How many questions each lifecycle metric rests on.
    counted: dict[str, int] = Field(default_factory=dict)
    #: By the name of each facet, and then by its value.
    facets: dict[str, dict[str, Tally]] = Field(default_factory=dict)
    #: Without the questions that the errata list, if they list any.
    undisputed: Tally | None = None
    undisputed_abilities: dict[Ability, Tally] = Field(default_factory=dict)
    #: Only the questions that `no-context` got wrong, if it ran too.
    needs_memory: Tally | None
    #: By ability, and overall: of the questions that reached each stage, those that passed it.
    stages: dict[str, dict[Phase, Share]]
    blame: dict[Blame, int]
    retention: dict[int, Share]
    matches: dict[str, int]
    #: Each note, with the number of questions that it is true of.
    notes: dict[str, int]
    cost: dict[Stage, Cost]
    #: How many questions a test or fixture skipped as they ran.
    set_aside: dict[Ability, int] = Field(default_factory=dict)
    #: The questions that were right at some attempts, and wrong at others.
    unsteady: list[str] = Field(default_factory=list)
    #: Kept only by a shard, since percentiles cannot be merged.
    calls: list[Call]

    @classmethod
    def of(cls, run: Run, *, is_shard: bool) -> Self:
        categories = grouped(run.results, lambda result: result.category)
        notes = Counter(note for result in run.results for note in result.notes)
        scored = [result for result in run.results if result.scored]
        dependent = [result for result in run.results if result.needs_memory]
        blame = Counter(result.blame for result in scored if result.blame)
        matches = sum((Counter(result.matches) for result in scored), Counter[str]())
        delays = sorted({delay for result in scored for delay in result.retention})
        kept = [result for result in run.results if not result.disputed]
        has_errata = len(kept) < len(run.results)
        facets = dict.fromkeys(facet for result in run.results for facet in result.facets)
        only_for_merge: dict[str, Any] = {} if is_shard else {"digests": {}, "uncollected": []}
        return cls(
            **_info(run) | only_for_merge,
            unsteady=run.unsteady_ids(),
            facets={facet: _by_facet(run.results, facet) for facet in facets},
            undisputed=Tally.of(kept) if has_errata else None,
            undisputed_abilities=_by_ability(kept) if has_errata else {},
            needs_memory=Tally.of(dependent) if dependent else None,
            stages={name: funnel for name in SCORES if (funnel := _funnel(run.within(name)))},
            blame={stage: blame[stage] for stage in BLAMES if blame[stage]},
            retention={d: Share.among(r.retention.get(d) for r in scored) for d in delays},
            matches=dict(sorted(matches.items())),
            mode=run.conditions.mode,
            reader=run.conditions.reader,
            judge=run.conditions.judge,
            overall=Tally.of(run.results),
            abilities=_by_ability(run.results),
            categories={name: Tally.of(own) for name, own in categories.items()},
            metrics=metrics_of(run.results, run.calls),
            counted=questions_counted(scored),
            notes=dict(sorted(notes.items())),
            cost=cost_by_stage(run.calls),
            set_aside=Counter(result.ability for result in run.results if result.set_aside),
            calls=run.calls if is_shard else [],
        )

    def left_out(self, name: str = OVERALL) -> int:
        """Return how many of the suite's questions, or of one ability's, did not run."""
        ran = Counter({a: t.scored + t.skipped + t.errors for a, t in self.abilities.items()})
        ran.subtract(self.set_aside)
        own = (each for each in self.sizes if name in (each, OVERALL) and self.can_score(each))
        return sum(self.sizes[ability] - ran[ability] for ability in own)

    def as_run(self, results: Sequence[Result]) -> Run:
        own = [r for r in results if (r.system, r.suite) == (self.system, self.suite)]
        return Run(**_info(self), results=own, calls=self.calls)


def _info(run: RunInfo) -> dict[str, Any]:
    return {field: getattr(run, field) for field in RunInfo.model_fields}


class Report(BaseModel):
    """The outcome of a run. Its attributes are the keys of `report.json`."""

    format: Literal[1]
    status: Status
    #: Why the run is invalid.
    problems: list[Text]
    #: In UTC. None in a report of release 0.1.
    created_at: datetime | None = None
    #: The git commit at which the project's root stood. None outside git.
    commit: str | None = None
    policy: Policy
    baseline_updated: bool = False
    gates: list[Gate]
    #: For each run that the baseline holds, how its questions differ from that.
    changes: list[Changes] = []
    runs: list[RunReport]
    #: The lines of `verdicts.jsonl`, in a report from `evaluate` or `load_report`.
    verdicts: list[Verdict] = Field(default=[], exclude=True, repr=False)
    #: The files in the report's folder that hold the answers of the run before.
    earlier_answers: list[str] = []
    #: It only stands in for the report of a run that is still going, or was ended early.
    unfinished: bool = False

    def invalidate(self, problem: str) -> None:
        self.status = "invalid"
        self.problems.append(problem)
