"""Every named figure of a run, other than its scores. To add one, add a row to `_TABLE`."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, get_args

from pytest_memops._core.model import Ability, Check
from pytest_memops._core.results import Call, Diagnosis, Phase, RelayStage, Result, StoreSize
from pytest_memops._core.run import OVERALL, Run, split_name
from pytest_memops._metrics.tally import Tally, grouped, mean_of
from pytest_memops._scoring import ranking


class RunData:
    """What metrics are computed from."""

    def __init__(self, results: Sequence[Result], calls: Sequence[Call] = ()) -> None:
        self.scored = [result for result in results if result.scored]
        self.answered = [result for result in self.scored if result.answer is not None]
        self.diagnoses = [result.diagnosis for result in self.scored if result.diagnosis]
        self.calls = calls

    @cached_property
    def ranking(self) -> dict[str, float]:
        ranked = [result.ranking for result in self.scored if result.ranking]
        levels = (ranking.ranking_metrics(n, [each[n] for each in ranked]) for n in ranking.LEVELS)
        return {name: value for level in levels for name, value in level.items()}


#: None means that the metric does not apply to the run.
_Compute = Callable[[RunData], float | None]


@dataclass(frozen=True)
class Metric:
    """All that gates and reports know of one figure."""

    name: str
    compute: _Compute
    #: How many questions it rests on, to be shown beside it.
    count: Callable[[RunData], int] | None = None
    #: A share is at most 1. A count is shown without decimals.
    unit: Literal["share", "count", "number"] = "share"
    lower_is_better: bool = False
    takes_floor: bool = True
    #: False for what is measured on whole histories.
    takes_group: bool = True
    needs_diagnosis: bool = False
    #: The fields of a verdict that it needs beside the outcome. A baseline keeps those for each
    #: question. With None, it keeps one figure for the run.
    reads: tuple[str, ...] | None = None
    #: The table that shows it, besides that of all metrics.
    section: Literal["headline", "lifecycle", "store"] | None = None
    #: Its line in the reference, which describes the retention and ranking metrics as families.
    meaning: str = ""

    def applies_to(self, result: Result) -> bool:
        return self.compute(RunData([result])) is not None


def _ratio(pairs: Sequence[tuple[float, float]]) -> float | None:
    whole = sum(below for _, below in pairs)
    return sum(above for above, _ in pairs) / whole if whole else None


def _accuracy(results: Sequence[Result]) -> float | None:
    return mean_of([result.outcome == "correct" for result in results])


def _task_averaged(data: RunData) -> float | None:
    return mean_of([*map(_accuracy, grouped(data.scored, lambda r: r.category).values())])


def _without_abstention(data: RunData) -> float | None:
    return _accuracy([r for r in data.answered if r.ability is not Ability.ABSTENTION])


def _undisputed(data: RunData) -> float | None:
    kept = [result for result in data.scored if not result.disputed]
    return _accuracy(kept) if len(kept) < len(data.scored) else None


def _unsure(data: RunData) -> float | None:
    return sum(result.unsure for result in data.answered) if data.answered else None


def _lucky(data: RunData) -> float | None:
    from_context = [result for result in data.answered if result.context_tokens is not None]
    return sum(result.is_lucky for result in from_context) if from_context else None


def _credit(result: Result, *, halves: bool = True) -> float | None:
    """Return BEAM's score of one question: of its order, or else the mean of its points."""
    if result.order_score is not None:
        return result.order_score
    return mean_of([each if halves else int(each) for each in result.points])


def _credit_by_category(data: RunData, *, halves: bool = True) -> dict[str, float]:
    categories = grouped(data.answered, lambda result: result.category)
    means = {
        name: mean_of([_credit(result, halves=halves) for result in own])
        for name, own in categories.items()
    }
    return {name: mean for name, mean in sorted(means.items()) if mean is not None}


def _beam_score(data: RunData, *, halves: bool = True) -> float | None:
    return mean_of([*_credit_by_category(data, halves=halves).values()])


def _operations(data: RunData) -> list[tuple[int, int]]:
    """Return each question's part of the F1's numerator and denominator."""
    if all(result.predicted_operations is None for result in data.scored):
        return []
    counts = [result.operation_counts for result in data.scored if result.operation_counts]
    return [(2 * each.matched, each.predicted + each.gold) for each in counts]


def _supported(data: RunData) -> list[float]:
    if not any(r.provenance is not None or r.provenance_support for r in data.scored):
        return []
    return [r.provenance_support for r in data.scored if r.provenance_support is not None]


def _omitting(data: RunData) -> list[float]:
    checked = [result for result in data.scored if Check.HALLUCINATION in result.faults]
    return [r.outcome == "wrong" and not r.faults[Check.HALLUCINATION] for r in checked]


def _gaps(data: RunData) -> list[float]:
    """Return, for each pair of twins, 1 if only the short one is right, and -1 if only the long."""
    is_right = {result.question_id: result.outcome == "correct" for result in data.scored}
    return [is_right[r.twin] - is_right[r.question_id] for r in data.scored if r.twin in is_right]


def _averaged(values: Callable[[RunData], Sequence[float]]) -> tuple[_Compute, Callable[..., int]]:
    """Return the `compute` and `count` of a metric that is the mean of a value per question."""
    return lambda data: mean_of(values(data)), lambda data: len(values(data))


def _checked(check: Check, *, fails: bool) -> tuple[_Compute, Callable[..., int]]:
    return _averaged(lambda d: [r.faults[check] == fails for r in d.scored if check in r.faults])


def _audited(above: str, below: str) -> _Compute:
    return lambda d: _ratio([(r.audit.get(above, 0), r.audit.get(below, 0)) for r in d.scored])


def _extraction_f1(data: RunData) -> float | None:
    if not (recall := METRICS["memory_recall"].compute(data)):
        return recall
    precision = METRICS["target_precision"].compute(data) or 0
    return 2 * precision * recall / (precision + recall)


def _diagnosed(of: Callable[[Diagnosis], bool | None]) -> _Compute:
    return lambda data: mean_of([*map(of, data.diagnoses)])


def _stage(phase: Phase) -> _Compute:
    return _diagnosed(lambda diagnosis: diagnosis.passed.get(phase))


def _application(data: RunData) -> float | None:
    answerable = [
        r for r in data.scored if r.ability not in (Ability.ABSTENTION, Ability.FORGETTING)
    ]
    if answerable and not any(result.matches for result in answerable):
        return None  # with no evidence marked, only abstention reaches it, and would stand for all
    return _stage("application")(data)


def _sized(of: Callable[[StoreSize], tuple[int, int]]) -> _Compute:
    return lambda data: _ratio([of(each.store) for each in data.diagnoses if each.store])


def _per_history(data: RunData, total: float) -> float | None:
    ingestions = {result.history: max(1, len(result.attempts)) for result in data.scored}
    return total / sum(ingestions.values()) if data.diagnoses else None


def _write_seconds(data: RunData) -> float | None:
    return _per_history(data, sum(call.seconds for call in data.calls if call.stage == "add"))


def _write_tokens(data: RunData) -> float | None:
    if not (relayed := [call for call in data.calls if call.stage in get_args(RelayStage)]):
        return None  # a system that never calls the relay may still spend tokens, out of our sight
    writes = [call for call in relayed if call.stage.endswith("in add")]
    return _per_history(data, sum(call.input_tokens + call.output_tokens for call in writes))


def _retention(delay: int) -> Metric:
    return Metric(
        f"retention@{delay}",
        lambda data: mean_of([result.retention.get(delay) for result in data.scored]),
        reads=("retention",),
    )


def _ranking(name: str) -> Metric:
    return Metric(
        name,
        lambda data: data.ranking.get(name),
        reads=("ranking",),
        section="headline" if name == "session_recall_all@5" else None,
    )


_store_growth = _sized(lambda size: (size.stored_since_halfway, size.given_since_halfway))
_headline = partial(Metric, section="headline")
_credited = partial(_headline, reads=("points", "order_score"))
_count = partial(Metric, unit="count", lower_is_better=True)
_lifecycle = partial(Metric, section="lifecycle")
_checks = partial(_lifecycle, reads=("faults",))
_fault_rate = partial(_checks, lower_is_better=True, takes_floor=False)
_audit = partial(_lifecycle, needs_diagnosis=True, takes_group=False)
_audit_fault_rate = partial(_audit, lower_is_better=True, takes_floor=False)
_phase = partial(Metric, needs_diagnosis=True)
_held = partial(Metric, section="store", needs_diagnosis=True, lower_is_better=True)
_store = partial(_held, takes_group=False)

_PASSES = "The share of replies that pass the check of that name."
_UPDATES = "The shares of updated facts that a search then has right, has wrong, or lacks."
_STAGE = "Of the questions that reached the stage, the share that passed it."

#: In the order of the report, which goes on with retention and then ranking.
_TABLE = (
    _count("context_tokens", lambda data: mean_of([r.context_tokens for r in data.scored]),
        reads=("context_tokens",), meaning="The mean size of the context."),
    _headline("task_averaged", _task_averaged, reads=(),
        meaning="The mean of the categories' scores."),
    _headline("without_abstention", _without_abstention, reads=(),
        meaning="Answer accuracy without the abstention questions."),
    Metric("needs_memory", lambda data: _accuracy([r for r in data.scored if r.needs_memory]),
        reads=(),
        meaning="Accuracy on the questions that `no-context`, run beside the system, got wrong."),
    Metric("undisputed", _undisputed, reads=(),
        meaning="The score without the questions that the errata list."),
    _headline("f1", lambda data: mean_of([result.f1 for result in data.scored]), reads=("f1",),
        meaning="LoCoMo's F1, by its rule for each category."),
    _credited("beam_score", _beam_score,
        meaning="The mean of BEAM's category scores, with partial credit."),
    _credited("beam_score_no_halves", partial(_beam_score, halves=False),
        meaning="The same with each half point as 0, as in BEAM's first release."),
    _credited("rubric_score", lambda data: mean_of([mean_of(r.points) for r in data.answered]),
        meaning="The mean credit of the questions that have points."),
    _credited("order_score", lambda data: mean_of([r.order_score for r in data.answered]),
        meaning="The mean of (Kendall's tau-b + 1) / 2 over the questions that have an order."),
    _count("unsure", _unsure, meaning="How many verdicts the `rules` judge was unsure of."),
    _count("lucky", _lucky,
        meaning="How many answers were right without their evidence in the context."),
    _lifecycle("operation_f1", lambda d: _ratio(_operations(d)), lambda d: len(_operations(d)),
        meaning="The F1 of predicted operations against the confirmed ones."),
    _lifecycle("provenance_support", *_averaged(_supported),
        meaning="The share of replies whose quotes support the answer."),
    _fault_rate("leakage_rate", *_checked(Check.LEAKAGE, fails=True),
        meaning="The share of contexts, or answers, that hold a forgotten value."),
    _fault_rate("stale_value_rate", *_checked(Check.STALE_VALUE, fails=True),
        meaning="The share that hold an old value in place of the new."),
    _fault_rate("over_forgetting_rate", *_checked(Check.OVER_FORGET, fails=True),
        meaning="The share that lack what a forgetting question needs kept."),
    _fault_rate("hallucination_rate", *_checked(Check.HALLUCINATION, fails=True),
        meaning="The share of answers that are wrong, and do not decline."),
    _fault_rate("omission_rate", *_averaged(_omitting),
        meaning="The share of answers that are wrong, and decline."),
    _checks("reflection_precision", *_checked(Check.REFLECTION_PRECISION, fails=False),
        meaning=_PASSES),
    _checks("reflection_recall", *_checked(Check.REFLECTION_RECALL, fails=False),
        meaning=_PASSES),
    _checks("trajectory_order", *_checked(Check.TRAJECTORY_ORDER, fails=False), meaning=_PASSES),
    _checks("trajectory_provenance", *_checked(Check.TRAJECTORY_PROVENANCE, fails=False),
        meaning=_PASSES),
    _checks("intermediate_state", *_checked(Check.INTERMEDIATE_STATE, fails=False),
        meaning=_PASSES),
    _checks("final_state", *_checked(Check.FINAL_STATE, fails=False), meaning=_PASSES),
    _lifecycle("longitudinal_gap", *_averaged(_gaps), lower_is_better=True, reads=(),
        meaning="The score on short histories, less that of their twins on long ones."),
    _audit("memory_recall", _audited("facts_kept", "facts"),
        meaning="The share of a session's true facts that its new memories state in full."),
    _audit("weighted_memory_recall", _audited("weight_kept", "weight"),
        meaning="The same by importance, with half for a fact stated in part."),
    _audit("false_memory_resistance", _audited("decoys_resisted", "decoys"),
        meaning="The share of decoys (HaluMem's `interference`) that were not stored."),
    _audit("memory_accuracy", _audited("memories_supported", "memories"),
        meaning="How well the dialogue supports each new memory, on average."),
    _audit("target_precision", _audited("targets_supported", "targets"),
        meaning="The same over the memories that are about a true fact."),
    _audit("extraction_f1", _extraction_f1,
        meaning="The F1 of `target_precision` and `memory_recall`."),
    _audit("update_accuracy", _audited("updates_correct", "updates"), meaning=_UPDATES),
    _audit_fault_rate("update_hallucination_rate", _audited("updates_hallucination", "updates"),
        meaning=_UPDATES),
    _audit_fault_rate("update_omission_rate", _audited("updates_omission", "updates"),
        meaning=_UPDATES),
    _phase("formation", _stage("formation"), meaning=_STAGE),
    _phase("management", _stage("management"), meaning=_STAGE),
    _phase("retrieval", _stage("retrieval"), meaning=_STAGE),
    _phase("application", _application, meaning=_STAGE),
    _held("stale_held", _diagnosed(lambda each: each.stale_held),
        meaning="The share of questions whose stale value is still stored."),
    _held("forgotten_held", _diagnosed(lambda each: each.forgotten_held),
        meaning="The same for a forgotten value."),
    _store("store_ratio", _sized(lambda s: (s.stored_tokens, s.given_tokens)), unit="number",
        meaning="The size of the store, divided by that of the history."),
    _store("store_growth", _store_growth, unit="number",
        meaning="The same for what the second half of the history added."),
    _store("duplicates", _sized(lambda size: (size.duplicates, size.memories)),
        meaning="The share of memories that repeat another's words."),
    _store("stored_tokens", _sized(lambda size: (size.stored_tokens, 1)), unit="count",
        meaning="The mean size of a store at its end."),
    _store("history_tokens", _sized(lambda size: (size.given_tokens, 1)), unit="count",
        meaning="The mean size of a history."),
    _store("write_seconds", _write_seconds, unit="number",
        meaning="The mean time of a history's `add` and `settle` calls."),
    _store("write_tokens", _write_tokens, unit="count",
        meaning="The mean model tokens that storing a history takes."),
)  # fmt: skip
METRICS = {metric.name: metric for metric in (*_TABLE, *map(_ranking, ranking.NAMES))}
_RETENTION = re.compile(r"retention@(\d+)")
NEED_DIAGNOSIS = {name for name, metric in METRICS.items() if metric.needs_diagnosis}


def is_metric(name: str) -> bool:
    return name in METRICS or bool(_RETENTION.fullmatch(name))


def metric_named(name: str) -> Metric:
    """Return the row for a gate's or a metric's name. What has none is a plain share."""
    _, figure = split_name(name)
    if delay := _RETENTION.fullmatch(figure):
        return _retention(int(delay[1]))
    return METRICS.get(figure) or Metric(figure, lambda _: None)


def metrics_of(results: Sequence[Result], calls: Sequence[Call]) -> dict[str, float]:
    """Return the value of each metric that applies, or nothing if a question errored."""
    if any(result.outcome == "error" for result in results):
        return {}
    data = RunData(results, calls)
    delays = sorted({delay for result in data.scored for delay in result.retention})
    metrics = (*_TABLE, *map(_retention, delays), *map(_ranking, data.ranking))
    values = {each.name: value for each in metrics if (value := each.compute(data)) is not None}
    # BEAM is quoted by category. These are named as their gates are.
    return values | {f"{name}/beam_score": own for name, own in _credit_by_category(data).items()}


def questions_counted(scored: Sequence[Result]) -> dict[str, int]:
    """Return how many questions, or pairs of them, each metric of questions rests on."""
    data = RunData(scored)
    return {each.name: n for each in _TABLE if each.count and (n := each.count(data))}


def measure(run: Run, name: str) -> float | None:
    """Return the score or metric that a gate names."""
    results, (_, figure) = run.within(name), split_name(name)
    if figure == OVERALL:
        return Tally.of(results).accuracy
    if figure == "undisputed" and any(result.disputed for result in run.results):
        return Tally.of([result for result in results if not result.disputed]).accuracy
    return metrics_of(results, run.calls).get(figure)
