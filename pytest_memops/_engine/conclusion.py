"""Ends a run, or a merge of shards: decides its status, and stores the report and baseline."""

import subprocess
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from pytest_memops._core.results import Result
from pytest_memops._core.run import Run
from pytest_memops._engine.config import RunConfig
from pytest_memops._gates.checks import Gate
from pytest_memops._gates.decision import GatePlan
from pytest_memops._gates.policy import Policy
from pytest_memops._metrics.tally import grouped
from pytest_memops._report.folder import (
    Placeholder,
    check_report_folder,
    storing_report,
    withdraw_earlier_report,
)
from pytest_memops._report.model import Report, RunReport, Status
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import counted, one_line, some_of

_CAUSES_NAMED = 5


@dataclass(frozen=True)
class Conclusion:
    report: Report
    results: list[Result]
    is_stored: bool


class Reporter:
    """Keeps a run's report folder, from before its first question to its conclusion."""

    def __init__(self, config: RunConfig, folder: Path | None) -> None:
        self._config = config
        self._folder = folder
        self._placeholder = Placeholder(folder) if folder else None

    def begin(self) -> None:
        """Refuse a folder that is not ours to write, and mark an earlier report as outdated."""
        config, folder = self._config, self._folder
        if not (folder and self._placeholder):
            return
        if not next(path for path in (folder, *folder.parents) if path.exists()).is_dir():
            raise InputError(f"--memory-report: a file is in the way of the folder {folder}.")
        has_answers = config.settings.mode == "answer" and not config.answers
        try:
            check_report_folder(folder, has_answers=has_answers, is_shard=bool(config.policy.shard))
        except InputError as error:
            raise InputError(f"--memory-report: {error}") from None
        self._placeholder.put(config.answers)

    def cancel(self) -> None:
        """Leave the folder as it was found, since no report will come."""
        if self._placeholder:
            self._placeholder.cancel()

    def finish(
        self, runs: Sequence[Run], problems: Sequence[str] = (), *, rerun: bool = False
    ) -> Conclusion:
        """Conclude the run. If its gates can no longer be applied, keep its verdicts and raise."""
        policy = self._config.policy
        try:
            return self._conclude(runs, policy, problems, rerun)
        except InputError as error:  # the baseline has changed since the run began
            ungated = Policy(sample=policy.sample, shard=policy.shard)
            self._conclude(runs, ungated, [*problems, f"No gate could be applied: {error}"], rerun)
            raise

    def _conclude(
        self, runs: Sequence[Run], policy: Policy, problems: Sequence[str], rerun: bool
    ) -> Conclusion:
        root, folder = self._config.root, self._folder
        ended = conclude(runs, policy, root=root, folder=folder, problems=problems, rerun=rerun)
        if self._placeholder:
            self._placeholder.finish(ended.report)
        return ended


def conclude(
    runs: Sequence[Run],
    policy: Policy,
    *,
    root: Path,
    folder: Path | None,
    problems: Sequence[str],
    rerun: bool = False,
    commit: str | None = None,
) -> Conclusion:
    """Apply the gates, and store the report in the folder, if there is one.

    `commit` is that of results which were made elsewhere, as shards are.
    """
    runs = [_with_need_for_memory(run, runs) for run in runs]
    gate_plan = GatePlan(policy, runs, root)
    gates = gate_plan.decide(rerun=rerun)
    is_shard = bool(policy.shard)
    problems = [*problems, *gate_plan.problems(), *_problems(runs, gates, is_shard=is_shard)]
    status: Status = "regressed" if any(gate.status == "tripped" for gate in gates) else "passed"
    report = Report(
        format=1,
        status="invalid" if problems else status,
        problems=problems,
        created_at=datetime.now(UTC),
        commit=commit or _commit_of(root),
        policy=policy,
        gates=gates,
        changes=gate_plan.changes(),
        runs=[RunReport.of(run, is_shard=is_shard) for run in runs if run.results],
    )
    results = [result for run in runs for result in run.results]
    try:
        _store(report, results, folder, gate_plan)
    except OSError as error:
        if folder is None:
            raise
        report.invalidate(
            f"The results could not be stored in {shown(folder)}: {error.strerror or error}. "
            "Any report there is of an earlier run."
        )
        withdraw_earlier_report(folder)
        return Conclusion(report, results, is_stored=False)
    return Conclusion(report, results, is_stored=folder is not None)


def _commit_of(root: Path) -> str | None:
    command = ["git", "rev-parse", "--verify", "HEAD"]
    try:
        git = subprocess.run(command, cwd=root, capture_output=True, check=True, timeout=10)
    except (OSError, subprocess.SubprocessError):
        return None
    return git.stdout.decode().strip()


def _store(
    report: Report, results: Sequence[Result], folder: Path | None, gate_plan: GatePlan
) -> None:
    """Store the report. The baseline changes only once a report that says so is on the disk."""

    def storing(report: Report) -> AbstractContextManager[None]:
        return storing_report(folder, report, results) if folder else nullcontext()

    if report.policy.update_baseline and report.status == "passed":
        try:
            with storing(report.model_copy(update={"baseline_updated": True})):
                gate_plan.update_baseline()
                report.baseline_updated = True
            return
        except InputError as error:
            report.invalidate(f"The results could not be stored: {error}")
    with storing(report):
        pass


def _with_need_for_memory(run: Run, runs: Sequence[Run]) -> Run:
    """Return the run with each result marked by whether a reader with no memory got it wrong."""
    control = next((each for each in runs if each.has_no_memory and each.suite == run.suite), None)
    if control is None or run.conditions.mode != "answer":  # with no reader, all need memory
        return run
    failed = {r.question_id: r.outcome == "wrong" for r in control.results if r.scored}
    marked = [r.model_copy(update={"needs_memory": failed.get(r.question_id)}) for r in run.results]
    return run.model_copy(update={"results": marked})


def _problems(runs: Sequence[Run], gates: Sequence[Gate], *, is_shard: bool) -> Iterator[str]:
    has_errors = False
    for run in runs:
        errors = [result for result in run.results if result.outcome == "error"]
        has_errors |= bool(errors)
        causes = grouped(errors, lambda result: one_line(result.reason))
        if len(causes) > 1:
            named = "The causes follow"
            if len(causes) > _CAUSES_NAMED:
                named = f"The {_CAUSES_NAMED} commonest of {len(causes):,} causes follow"
            asked = counted(len(run.results), "question")
            yield f"{run.label}: no result for {len(errors):,} of {asked}. {named}."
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
