"""Works out which gates a run faces, before it starts, and then whether each held."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_memops._core.model import Ability
from pytest_memops._core.results import PHASES
from pytest_memops._core.run import OVERALL, Run
from pytest_memops._gates.baseline import Baseline, Recorded
from pytest_memops._gates.checks import Bound, Drift, Flips, Gate, Regression, Tolerance, collapses
from pytest_memops._gates.policy import SCORES, Limit, Policy, is_only_for_comparison
from pytest_memops._metrics.table import measure
from pytest_memops._util.errors import InputError, did_you_mean

#: The chance, at most, that noise alone trips any gate of a run.
FALSE_ALARM_RATE = 0.05


class GatePlan:
    """The checks that some runs face. Making it raises `InputError` for those that cannot work."""

    def __init__(self, policy: Policy, runs: Sequence[Run], root: Path) -> None:
        self._policy = policy
        self._runs = runs
        self._runs_with_results = [run for run in runs if run.results]
        self._baseline: Baseline | None = None
        if policy.baseline is not None and (policy.has_gates or policy.update_baseline):
            path = root / policy.baseline
            self._baseline = Baseline.read(path, may_be_new=policy.update_baseline)
        if self._baseline and policy.update_baseline:
            for run in self._runs_with_results:
                self._baseline.basis_of_update(run, policy.sample)  # to refuse before asking
        self._checks: list[tuple[Run, Bound | Drift | Regression]] = []
        if policy.has_gates and runs:
            self._checks = [(run, check) for run in runs for check in self._checks_on(run)]
            for limit in policy.limits:
                self._check_applies(limit)
            if not policy.shard:  # `memops merge` checks the whole
                for run in runs:
                    self._check_required_are_selected(run)
                    self._check_can_trip(run)
                self._check_any_can_trip()

    def decide(self, *, rerun: bool = False) -> list[Gate]:
        """Return each gate with its outcome. In a `rerun`, as by `--lf`, pytest chose questions."""
        gates = []
        for run, check in self._checks:
            gate, coverage = check.pending_gate(run), run.coverage(check.name)
            gates.append(gate)
            if any(result.outcome == "error" for result in run.within(check.name)):
                gate.why_not_run, gate.invalidates = "some of its questions have no result", True
            elif self._policy.shard:
                gate.why_not_run = "`memops merge` applies it to the joined shards"
            elif coverage == "part" or (rerun and coverage == "left out"):
                gate.why_not_run = "only some of its questions ran (--memory-no-gates allows that)"
                gate.invalidates = True
            elif coverage == "left out":
                gate.why_not_run = "not selected"
            else:
                check.apply(run, gate)
                if gate.value is None:
                    gate.why_not_run = gate.why_not_run or "nothing was scored for it"
                    gate.invalidates = True
            if gate.invalidates and isinstance(check, Regression) and gate.is_on_score:
                _, gate.lost, gate.gained = Flips.between(
                    check.before.outcomes, run.outcomes(check.name)
                )
        return gates + self._gates_of_suites_left_out() + self._collapses()

    def left_out(self) -> list[str]:
        """Return the names of the gates whose questions are not selected."""
        if self._policy.shard:
            return []
        return [check.name for run, check in self._checks if run.coverage(check.name) == "left out"]

    def leaves_baseline_unused(self) -> bool:
        """Whether the selection leaves out every comparison with the baseline."""
        coverages = {
            run.coverage(check.name) for run, check in self._checks if not isinstance(check, Bound)
        }
        return coverages == {"left out"} and not self._policy.shard

    def update_baseline(self) -> None:
        if self._baseline:
            runs = [(run, self._metrics_to_record(run)) for run in self._runs_with_results]
            self._baseline.update(runs, self._policy.sample)

    def _collapses(self) -> list[Gate]:
        """Return the gates that keep a collapse out of the baseline, even with the gates off."""
        if not (self._baseline and self._policy.update_baseline) or self._policy.accept_collapse:
            return []
        return [
            gate
            for run in self._runs_with_results
            if all(result.outcome != "error" for result in run.results)
            for gate in collapses(run, self._baseline.outcomes_of(run))
        ]

    def _metrics_to_record(self, run: Run) -> dict[str, float]:
        """Return the metrics that a max-drop names, and those already held, lest they go stale."""
        names = self._baseline.metrics_of(run) if self._baseline else set()
        for limit in self._limits_on(run):
            if limit.kind == "max-drop" and limit.name and limit.figure not in (OVERALL, *PHASES):
                names.add(limit.name)
        measured = {name: measure(run, name) for name in names if run.coverage(name) == "whole"}
        return {name: value for name, value in measured.items() if value is not None}

    def _limits_on(self, run: Run) -> list[Limit]:
        """Return the run's limits, without those on a group that only another suite has."""
        limits = self._policy.limits_on(run, self._runs)
        return [limit for limit in limits if run.may_have(limit.group)]

    def _gates_of_suites_left_out(self) -> list[Gate]:
        if not self._baseline or self._policy.update_baseline:
            return []
        return [
            Gate(
                system=recorded.system,
                suite=recorded.suite,
                name=OVERALL,
                kind="paired" if recorded.uses_llm else "net-loss",
                why_not_run="the baseline holds this suite, but the run does not",
            )
            for recorded in self._baseline.suites_left_out(self._runs)
        ]

    def _checks_on(self, run: Run) -> Iterator[Bound | Drift | Regression]:
        limits = self._limits_on(run)
        bounds = {(limit.name, limit.kind): limit for limit in limits if limit.kind != "max-drop"}
        for (name, _), limit in bounds.items():
            if name:
                yield Bound(name, limit)
        drops = [limit for limit in limits if limit.kind == "max-drop"]
        by_name_only = is_only_for_comparison(run, self._runs)
        if self._baseline and not self._policy.update_baseline and (drops or not by_name_only):
            before = self._baseline.comparable_to(run)
            yield from self._regressions(run, before, drops, by_name_only)
            for name, limit in {limit.name: limit for limit in drops}.items():
                if name and name not in SCORES:
                    self._baseline.check_records(before, run, name)
                    yield _named_drop(name, limit, before)

    def _regressions(
        self, run: Run, before: Recorded, drops: list[Limit], by_name_only: bool
    ) -> Iterator[Regression]:
        abilities = [ability.value for ability in Ability if run.can_score(ability)]
        for name in [*abilities, OVERALL]:
            given = [limit for limit in drops if limit.name in (name, None)]
            if given:
                tolerance = Tolerance("max-drop", given[-1].value)
            elif by_name_only:
                continue
            elif run.uses_llm or before.uses_llm:
                # Bonferroni, with half of the rate for the total, where a broad drop shows best.
                tests = 1 if name == OVERALL else len(abilities)
                tolerance = Tolerance("paired", FALSE_ALARM_RATE / 2 / tests)
            else:
                tolerance = Tolerance("net-loss")
            check = Regression(name, before, tolerance, any(limit.name for limit in given))
            if not check.mode_skips_it(run):
                yield check

    def _check_applies(self, limit: Limit) -> None:
        runs = [run for run in self._runs if limit in self._policy.limits_on(run, self._runs)]
        if not runs:
            hint = did_you_mean(limit.system or "", {run.system for run in self._runs})
            raise InputError(f'{limit}: no system of this run is called "{limit.system}".{hint}')
        group = limit.group
        if not any(run.may_have(group) for run in runs):
            known = {each for run in runs for each in run.groups}
            hint = "" if group in list(Ability) else did_you_mean(group, [*known, *Ability])
            raise InputError(f"{limit}: there are no {group} questions to score.{hint}")
        if group in list(Ability) and any(
            run.within(group) and not run.can_score(Ability(group)) for run in runs
        ):
            raise InputError(f"{limit}: evidence mode scores no {group}. Set --memory-reader.")

    def _check_required_are_selected(self, run: Run) -> None:
        for limit in self._limits_on(run):
            if limit.required and limit.name and run.coverage(limit.name) == "left out":
                raise InputError(
                    f"{limit} cannot run on {run.label}: questions that it needs are not "
                    "selected. Select them, or drop this gate."
                )

    def _check_any_can_trip(self) -> None:
        """Raise `InputError` if the run would pass against a baseline that guards nothing."""
        if all(isinstance(check, Bound) for _, check in self._checks):
            return
        if all(
            run.coverage(check.name) == "whole" and check.why_cannot_trip(run)
            for run, check in self._checks
        ):
            run, check = self._checks[-1]
            raise InputError(
                f"no gate of this run can trip. The {check.name} gate of {run.label} cannot, since "
                f"{check.why_cannot_trip(run)}. Update the baseline, or tighten --memory-max-drop."
            )

    def _check_can_trip(self, run: Run) -> None:
        due = [
            check
            for owner, check in self._checks
            if owner is run and isinstance(check, Regression)
            if run.coverage(check.name) == "whole"
        ]
        if not due or any(check.tolerance.kind != "paired" for check in due):
            return
        if all(check.losable(run) < check.tolerance.trips_at(0, gained=0) for check in due):
            raise InputError(
                f"{run.label} is too small for the paired test ever to trip: that takes "
                f"{due[-1].tolerance.trips_at(0, gained=0)} lost questions, and the baseline has "
                f"{due[-1].losable(run)} right. Add questions, or set --memory-max-drop=0.1."
            )


def _named_drop(name: str, limit: Limit, before: Recorded) -> Drift | Regression:
    if limit.figure in (OVERALL, *PHASES):
        return Regression(name, before, Tolerance("max-drop", limit.value), is_named=True)
    return Drift(name, (before.metrics or {})[name], limit.value)
