"""Works out which gates a run faces, before it starts, and then whether each held."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from pytest_memops._core.model import Ability
from pytest_memops._core.results import PHASES
from pytest_memops._core.run import OVERALL, Run, split_name
from pytest_memops._core.settings import SYSTEM_READER
from pytest_memops._gates.baseline import UPDATE, Baseline, OtherAnswererError, Recorded
from pytest_memops._gates.checks import (
    BeyondNoise,
    Bound,
    Drift,
    Gate,
    MaxDrop,
    Regression,
    collapses,
    leak,
    stale_values,
)
from pytest_memops._gates.metric_pairing import MetricPairing, moved_metrics
from pytest_memops._gates.pairing import Changes, Pairing
from pytest_memops._gates.policy import SCORES, Limit, Policy, is_only_for_comparison
from pytest_memops._gates.repeats import RepeatPlan
from pytest_memops._metrics.table import measure, metric_named
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.files import locked
from pytest_memops._util.text import counted, some_of

#: The chance, at most, that noise alone trips any gate of a run.
FALSE_ALARM_RATE = 0.05


class GatePlan:
    """The checks that some runs face. Making it raises `InputError` for those that cannot work."""

    def __init__(self, policy: Policy, runs: Sequence[Run], root: Path) -> None:
        self._policy = policy
        self._runs = runs
        self._root = root
        self._baseline: Baseline | None = None
        #: Of the runs that are compared with the baseline, or that update it.
        self._pairings: list[Pairing] = []
        if policy.baseline is not None and (policy.has_gates or policy.update_baseline):
            path = root / policy.baseline
            self._baseline = Baseline.read(path, may_be_new=policy.update_baseline)
        if self._baseline and policy.update_baseline:
            self._pairings = self._to_update(self._baseline)
        self._checks: list[tuple[Run, Bound | Drift | Regression]] = []
        if policy.has_gates and runs:
            self._checks = [(run, check) for run in runs for check in self._checks_on(run)]
            for limit in policy.limits:
                self._check_applies(limit)
            # `memops merge` checks the whole of a shard, and a file left out explains any gap.
            if not policy.shard and not any(self.problems()):
                for run in runs:
                    self._check_required_are_selected(run)
                    self._check_can_trip(run)
                self._check_any_can_trip()

    def decide(self, *, rerun: bool = False) -> list[Gate]:
        """Return each gate with its outcome. In a `rerun`, as by `--lf`, pytest chose questions."""
        gates = [self._decided(run, check, rerun) for run, check in self._checks]
        leaks = filter(None, map(leak, self._runs))
        gates += self._stale_values()
        return [*gates, *self._gates_of_suites_left_out(), *self._collapses(), *leaks]

    def changes(self) -> list[Changes]:
        """Return how each run's questions differ from the baseline's, if it has any of them."""
        is_update = self._policy.update_baseline
        found = []
        for pairing in (each for each in self._pairings if each.recorded.questions):
            found.append(changes := pairing.changes(is_update=is_update))
            if is_update:
                changes.moved = moved_metrics(pairing)
            if pairing.uncollected_files(self._root):  # they only seem deleted
                changes.deleted = []
        return found

    def problems(self) -> Iterator[str]:
        """Yield a sentence for each run whose cases have dropped out of it, and still exist."""
        for pairing in self._pairings:
            if files := pairing.uncollected_files(self._root):
                yield (
                    f"{pairing.run.label}: not collected, though the baseline holds their "
                    f"questions: {some_of(files)}. Have them collected, or delete them, or delete "
                    "their lines from the baseline."
                )

    def repeats(self) -> RepeatPlan:
        """Return the repeats that would tell whether the systems' results vary."""
        free = {(p.run.system, p.run.suite): p for p in self._pairings if not p.run.may_vary}
        return RepeatPlan(self._policy.update_baseline, free)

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
        assert self._baseline is not None
        try:
            with locked(self._baseline.path):
                # Read again, so as to keep what another run has written meanwhile.
                baseline = Baseline.read(self._baseline.path, may_be_new=True)
                for pairing in self._to_update(baseline):
                    baseline.put(self._renewed(pairing))
                baseline.write()
        except OSError as error:
            raise self._baseline.error(f"cannot be written: {error.strerror or error}.") from None

    def _decided(self, run: Run, check: Bound | Drift | Regression, rerun: bool) -> Gate:
        gate, coverage = check.pending_gate(run), run.coverage(check.name)
        if any(result.outcome == "error" for result in run.within(check.name)):
            gate.why_not_run, gate.invalidates = "some of its questions have no result", True
        elif self._policy.shard:
            gate.why_not_run = "`memops merge` applies it to the joined shards"
        elif coverage == "part" or (rerun and coverage == "left out"):
            gate.why_not_run = "only some of its questions ran (--memory-no-gates allows that)"
            gate.invalidates = True
        elif coverage == "left out":
            gate.why_not_run = "not selected"
        elif isinstance(check, Regression) and check.has_only_new_questions(run):
            gate.why_not_run = "the baseline has none of its questions"
        else:
            check.apply(run, gate)
            if gate.value is None:
                gate.why_not_run = gate.why_not_run or "nothing was scored for it"
                gate.invalidates = True
        if gate.invalidates and isinstance(check, Regression):
            check.name_flips(run, gate)
        return gate

    def _to_update(self, baseline: Baseline) -> list[Pairing]:
        """Return each run beside the record that it updates, or raise if it cannot update that."""
        pairings = []
        for run in (run for run in self._runs if run.results):
            recorded = baseline.record_of(run) or _empty_record(run)
            asked, sample = sum(not result.set_aside for result in run.results), self._policy.sample
            # A sample can renew only a baseline that is no larger, having been made from one.
            is_smaller_sample = sample is not None and sample <= asked < len(recorded.questions)
            differences = recorded.differences(run)
            if differences and (asked < sum(run.sizes.values()) or is_smaller_sample):
                raise baseline.error(
                    f"was made under other settings: {'; '.join(differences)}. "
                    "Only a run of the whole suite can renew it."
                )
            pairings.append(Pairing(recorded, run))
        return pairings

    def _renewed(self, pairing: Pairing) -> Recorded:
        """Return a run's new record, with the metrics that it held or that a max-drop names."""
        run, recorded = pairing.run, pairing.recorded
        names = {*recorded.metrics, *recorded.metrics_by_question}
        for limit in self._limits_on(run):
            if limit.kind == "max-drop" and limit.name and limit.figure not in (OVERALL, *PHASES):
                names.add(limit.name)
        renewed = _empty_record(run)
        kept = renewed if recorded.differences(run) else recorded
        by_question, whole = set(kept.metrics_by_question), dict(kept.metrics)
        for name in names:
            if run.coverage(name) != "whole" or (value := measure(run, name)) is None:
                continue
            has_one_figure = metric_named(name).reads is None
            if pairing.is_sample and (name in whole or has_one_figure):
                continue
            if has_one_figure:
                whole[name] = value
            else:
                by_question.add(name)
                whole.pop(name, None)  # format 1 has one figure for every metric
        renewed.metrics_by_question = sorted(by_question)
        renewed.metrics = dict(sorted(whole.items()))
        renewed.questions = pairing.updated_entries(by_question)
        return renewed

    def _to_compare(self, baseline: Baseline, run: Run) -> Pairing:
        """Return the run beside its record, or raise if the two cannot be compared."""
        recorded = baseline.record_of(run)
        if recorded is None:
            held = some_of([f"{each.system} on {each.suite}" for each in baseline.runs])
            raise baseline.error(
                f"holds {held or 'nothing'}, but not {run.label}. Add it with {UPDATE}."
            )
        # Our own prompts change with the rules.
        is_older = recorded.conditions.scoring < run.conditions.scoring
        if differences := recorded.differences(run, *(("scoring", "prompts") if is_older else ())):
            is_own = {each.conditions.reader == SYSTEM_READER for each in (recorded, run)}
            raise baseline.error(
                f"was made under other settings: {'; '.join(differences)}. "
                f"Use the same ones, or renew it with {UPDATE}.",
                OtherAnswererError if len(is_own) > 1 else InputError,
            )
        pairing = Pairing(recorded, run)
        gone, held_in_all = [*pairing.changed, *pairing.deleted], len(recorded.questions)
        if len(gone) > held_in_all / 2 and not pairing.uncollected_files(self._root):
            raise baseline.error(
                f"holds {counted(held_in_all, 'question')} of {run.label}, and {len(gone):,} of "
                f"them are gone or changed ({some_of(gone)}). Renew it with {UPDATE}."
            )
        return pairing

    def _stale_values(self) -> list[Gate]:
        if self._policy.shard:
            return []
        scores = (c for _, c in self._checks if isinstance(c, Regression))
        return [g for c in scores if c.name == Ability.UPDATE and (g := stale_values(c))]

    def _collapses(self) -> list[Gate]:
        """Return the gates that keep a collapse out of the baseline, even with the gates off."""
        if not self._policy.update_baseline or self._policy.accept_collapse:
            return []
        return [
            gate
            for pairing in self._pairings
            if all(result.outcome != "error" for result in pairing.run.results)
            for gate in collapses(pairing.run, pairing)
        ]

    def _limits_on(self, run: Run) -> list[Limit]:
        """Return the run's limits, without those on a group that only another suite has."""
        limits = self._policy.limits_on(run, self._runs)
        return [limit for limit in limits if run.may_have(limit.group)]

    def _gates_of_suites_left_out(self) -> list[Gate]:
        if not self._baseline or self._policy.update_baseline:
            return []
        covered = [self._baseline.record_of(run) for run in self._runs]
        systems = {run.system for run in self._runs}
        return [
            Gate(
                system=recorded.system,
                suite=recorded.suite,
                name=OVERALL,
                kind="paired" if recorded.uses_llm else "net-loss",
                why_not_run="the baseline holds this suite, but the run does not",
            )
            for recorded in self._baseline.runs
            if recorded.system in systems and recorded not in covered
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
            self._pairings.append(pairing := self._to_compare(self._baseline, run))
            yield from _regressions(pairing, drops, by_name_only)
            for name, limit in {limit.name: limit for limit in drops}.items():
                if name and name not in SCORES:
                    yield _named_drop(name, limit.value, pairing, self._baseline)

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
        if not due or not all(isinstance(c, BeyondNoise) and c.is_unmeasured for c in due):
            return
        if all(check.why_cannot_trip(run) for check in due):
            raise InputError(
                f"{run.label} is too small for the paired test ever to trip: "
                f"{due[-1].why_cannot_trip(run)}. Add questions, or set --memory-repeats=3 or "
                "--memory-max-drop=0.1."
            )


def _empty_record(run: Run) -> Recorded:
    return Recorded(
        system=run.system,
        suite=run.suite,
        conditions=run.conditions.model_copy(update={"dataset": ""}),
        uses_llm=run.uses_llm,
        calls_out=run.calls_out,
        questions={},
    )


def _regressions(pairing: Pairing, drops: list[Limit], by_name_only: bool) -> Iterator[Regression]:
    run = pairing.run
    abilities = [ability.value for ability in Ability if run.can_score(ability)]
    for name in [*abilities, OVERALL]:
        given = [limit for limit in drops if limit.name in (name, None)]
        check: Regression
        if given:
            check = MaxDrop(name, pairing, given[-1].value)
        elif by_name_only:
            continue
        else:
            # Bonferroni, with half of the rate for the total, where a broad drop shows best.
            tests = 1 if name == OVERALL else len(abilities)
            check = BeyondNoise(name, pairing, FALSE_ALARM_RATE / 2 / tests)
        if any(limit.name for limit in given) or not check.mode_skips_it(run):
            yield check


def _named_drop(name: str, limit: float, pairing: Pairing, baseline: Baseline) -> Drift | MaxDrop:
    """Return the check of a group, stage or metric, or raise if the baseline lacks that."""
    _, figure = split_name(name)
    if figure in PHASES:
        entries = filter(None, map(pairing.entry_of, pairing.run.within(name)))
        if any(entry.stages is None and entry.outcome != "skipped" for entry in entries):
            raise baseline.error(f"lacks the stages. Add them with --memory-diagnose {UPDATE}.")
    if figure in (OVERALL, *PHASES):
        return MaxDrop(name, pairing, limit)
    if name not in (*pairing.recorded.metrics, *pairing.recorded.metrics_by_question):
        raise baseline.error(
            f"lacks {name}. Add it with this max-drop set, and {UPDATE}, in a run that reports it."
        )
    return Drift(name, MetricPairing(pairing, name), limit)
