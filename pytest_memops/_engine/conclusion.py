"""Ends a run, or a merge of shards: decides its status, and stores the report and baseline."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_memops._core.results import Result
from pytest_memops._core.run import Run
from pytest_memops._gates.checks import Gate
from pytest_memops._gates.decision import GatePlan
from pytest_memops._gates.policy import Policy
from pytest_memops._metrics.tally import grouped
from pytest_memops._report.folder import storing_report, withdraw_earlier_report
from pytest_memops._report.model import Report, RunReport
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import counted, one_line, some_of

_CAUSES_NAMED = 5
_NOT_STORED = "The results could not be stored in"


def conclude(
    runs: Sequence[Run],
    policy: Policy,
    *,
    root: Path,
    folder: Path,
    problems: Sequence[str] = (),
    rerun: bool = False,
) -> Report:
    _mark_need_for_memory(runs)
    gate_plan = GatePlan(policy, runs, root)
    gates = gate_plan.decide(rerun=rerun)
    problems = [*problems, *_problems(runs, gates, is_shard=bool(policy.shard))]
    tripped = any(gate.status == "tripped" for gate in gates)
    report = Report(
        format=1,
        status="invalid" if problems else "regressed" if tripped else "passed",
        problems=problems,
        policy=policy,
        gates=gates,
        runs=[RunReport.of(run, is_shard=bool(policy.shard)) for run in runs if run.results],
    )
    results = [result for run in runs for result in run.results]
    try:
        _store(report, results, folder, gate_plan)
    except OSError as error:
        report.invalidate(
            f"{_NOT_STORED} {shown(folder)}: {error.strerror or error}. "
            "Any report there is of an earlier run."
        )
        withdraw_earlier_report(folder, report)
    return report


def was_stored(report: Report) -> bool:
    return not any(problem.startswith(_NOT_STORED) for problem in report.problems)


def _store(report: Report, results: Sequence[Result], folder: Path, gate_plan: GatePlan) -> None:
    """The baseline changes only once the report that says so is on the disk."""
    if report.policy.update_baseline and report.status == "passed":
        try:
            with storing_report(
                folder, report.model_copy(update={"baseline_updated": True}), results
            ):
                gate_plan.update_baseline()
                report.baseline_updated = True
            return
        except InputError as error:
            report.invalidate(f"The results could not be stored: {error}")
    with storing_report(folder, report, results):
        pass


def _mark_need_for_memory(runs: Sequence[Run]) -> None:
    """What a reader gets right with no memory at all says nothing about a memory."""
    for control in (run for run in runs if run.is_control and run.system == "no-context"):
        failed = {r.question_id: r.outcome == "wrong" for r in control.results if r.scored}
        for run in runs:
            # With no reader, all that can be scored needs memory.
            if run.suite == control.suite and run.conditions.mode == "answer":
                for result in run.results:
                    result.needs_memory = failed.get(result.question_id)


def _problems(runs: Sequence[Run], gates: Sequence[Gate], *, is_shard: bool) -> Iterator[str]:
    has_errors = False
    for run in runs:
        errors = [result for result in run.results if result.outcome == "error"]
        has_errors |= bool(errors)
        causes = grouped(errors, lambda result: one_line(result.reason))
        for cause in sorted(causes, key=lambda each: -len(causes[each]))[:_CAUSES_NAMED]:
            ids = [result.question_id for result in causes[cause]]
            which = f"{counted(len(ids), 'question')} ({some_of(ids)})"
            yield f"{run.label}: no result for {which}: {cause}"
        # One shard may well hold only questions that the mode skips.
        if run.results and not (errors or is_shard or any(r.scored for r in run.results)):
            yield f"{run.label}: no question could be scored. {one_line(run.results[0].reason)}"
    if not has_errors:
        for gate in gates:
            if gate.invalidates:
                yield f"{gate.system} on {gate.suite}: the {gate.name} gate: {gate.why_not_run}."
