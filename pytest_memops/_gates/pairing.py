"""Pairs a run's questions with those of its baseline, and says what has changed between them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from pydantic import BaseModel

from pytest_memops._core.results import Result
from pytest_memops._core.run import Run
from pytest_memops._core.settings import Mode
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._gates.baseline import Entry, Measures, Recorded
from pytest_memops._gates.noise import Noise, Pair, chance_of_drop
from pytest_memops._gates.old_rules import may_differ_by_rules
from pytest_memops._metrics.table import metric_named
from pytest_memops._util.errors import InputError

#: An update takes a shift for more than noise if noise gives one as large this rarely.
_SHIFT_CHANCE = 0.025
#: With fewer right answers no test can trip, so a server keeps the exact gate.
_FEWEST_FOR_A_TEST = 6


class Changes(BaseModel):
    """How a run's questions differ from those of its baseline. Each list holds their ids."""

    system: str
    suite: str
    new: list[str] = []
    changed: list[str] = []
    deleted: list[str] = []
    #: Their verdicts differ, and the baseline's older scoring rules may be why.
    rescored: list[str] = []
    #: What an update accepts.
    lost: list[str] = []
    gained: list[str] = []
    #: And the gated metrics that it moves, each with its value before and now.
    moved: dict[str, tuple[float, float]] = {}


class Pairing:
    """A run beside its record in the baseline. A question is followed by its digest."""

    def __init__(self, recorded: Recorded, run: Run) -> None:
        self.recorded = recorded
        self.run = run
        # A shard of release 0.1 knows only the ids of its own questions.
        digests = run.digests or {result.question_id: "" for result in run.results}
        held_as = _follow(recorded.questions, digests)
        #: By the question's id in the run.
        self.entries = {now: recorded.questions[held] for now, held in held_as.items()}
        if run.may_vary and not recorded.may_vary:  # its repeats were of another kind of system
            once = {"attempts": ""}
            self.entries = {key: e.model_copy(update=once) for key, e in self.entries.items()}
        unmatched = recorded.questions.keys() - held_as.values()
        self.changed = sorted((unmatched & digests.keys()) - held_as.keys())
        self.deleted = sorted(unmatched.difference(self.changed)) if run.digests else []
        asked = {result.question_id for result in run.results}
        self.new = sorted(asked.difference(self.entries, self.changed))

    @cached_property
    def noise(self) -> Noise:
        unsteady = {question_id for question_id, entry in self.entries.items() if entry.is_unsteady}
        run, recorded = self.run, self.recorded
        right = sum(entry.outcome == "correct" for entry in self.entries.values())
        calls_out = (run.calls_out or recorded.calls_out) and right >= _FEWEST_FOR_A_TEST
        may_vary = run.uses_llm or recorded.uses_llm or calls_out or run.varies_by_process
        return Noise(unsteady=len(unsteady.union(run.unsteady_ids())), may_vary=may_vary)

    def entry_of(self, result: Result) -> Entry | None:
        """Return what the result is to be compared with, if anything."""
        entry = self.entries.get(result.question_id)
        if entry and self.has_older_rules:
            is_rescored = may_differ_by_rules(entry.outcome, result, self.run.conditions)
            return None if is_rescored else entry
        return entry

    def pairs(self, results: Iterable[Result]) -> list[Pair]:
        """Return those of the results that were scored both times."""
        pairs = [
            Pair.of(entry.was_right, result)
            for result in sorted(results, key=lambda result: result.question_id)
            if result.scored and (entry := self.entry_of(result)) and entry.outcome != "skipped"
        ]
        if self.run.varies_by_process:
            return [pair._replace(before=pair.before[:1], now=pair.now[:1]) for pair in pairs]
        return pairs

    @property
    def has_older_rules(self) -> bool:
        return self.recorded.conditions.scoring < self.run.conditions.scoring

    @property
    def is_sample(self) -> bool:
        """Whether the run draws on only some of the questions that the baseline holds."""
        return sum(self.run.sizes.values()) < len(self.entries)

    def stale_again(self) -> list[str]:
        """Return the questions whose replaced value was gone or marked, and is back with no mark.

        Repeats do not measure this, so only a system that shows no noise is held to it.
        """
        if self.noise.may_vary or self.noise.unsteady:
            return []
        return sorted(
            result.question_id
            for result in self.run.results
            if result.stale_value == "unmarked"
            if (entry := self.entry_of(result)) and entry.ended_stale
        )

    def changes(self, *, is_update: bool) -> Changes:
        renewed = (result for result in self.run.results if not self._agrees_with_repeats(result))
        accepted = self.pairs(renewed) if is_update else []
        accepted = [pair for pair in accepted if pair.question_id not in self.kept_as_recorded]
        stale = self.stale_again() if is_update else []
        uncompared = {r.question_id for r in self.run.results if not self.entry_of(r)}
        unscored = [
            result.question_id
            for result in self.run.results
            if result.outcome == "skipped" and not result.set_aside
            if is_update and (entry := self.entry_of(result)) and entry.outcome != "skipped"
        ]
        return Changes(
            system=self.run.system,
            suite=self.run.suite,
            new=self.new,
            changed=sorted(self.changed + unscored),
            deleted=self.deleted,
            rescored=sorted(uncompared & self.entries.keys()),
            lost=[pair.question_id for pair in accepted if pair.is_lost] + stale,
            gained=[pair.question_id for pair in accepted if pair.is_gained],
        )

    def updated_entries(self, metrics: Iterable[str]) -> dict[str, Entry]:
        """Return the entries after an update: the run's own, and the others that still apply."""
        measured = {field for name in metrics for field in metric_named(name).reads or ()}
        ran = {
            result.question_id: self._renewed(result, measured)
            for result in self.run.results
            if result.outcome != "error" and not result.set_aside
        }
        if self.recorded.differences(self.run):
            return ran
        unasked = self.changed if self.run.digests else self.recorded.questions
        return {each: self.recorded.questions[each] for each in unasked} | self.entries | ran

    def uncollected_files(self, root: Path) -> list[str]:
        """Return the files that the run left out, though they hold a history that seems deleted."""
        running = set(map(_history_of, self.run.digests))
        deleted = (each for each in self.deleted if _history_of(each) not in running)
        gone = {each: self.recorded.questions[each].digest for each in deleted}
        mode = self.run.conditions.mode
        return [f for f in self.run.uncollected if gone and _holds_any(root / f, gone, mode)]

    def _renewed(self, result: Result, measured: Iterable[str]) -> Entry:
        entry = Entry.of(result, self.run.digests.get(result.question_id, ""), measured)
        held = self.entries.get(result.question_id)
        if not held or self.recorded.differences(self.run):
            return entry
        if result.question_id in self.kept_as_recorded:
            return held.model_copy(update={"measures": held.measures.completed_by(entry.measures)})
        probed = Measures(retention=held.measures.retention)  # by a run with other delays
        entry = entry.model_copy(update={"measures": entry.measures.completed_by(probed)})
        if self._agrees_with_repeats(result):
            return entry.model_copy(update={"outcome": held.outcome, "attempts": held.attempts})
        return entry

    def _agrees_with_repeats(self, result: Result) -> bool:
        """Return whether a single attempt adds nothing to the repeats that the baseline holds.

        Those stay, or an update with no repeats would make the gate blunt.
        """
        held = self.entries.get(result.question_id)
        if not (held and held.attempts and result.scored) or result.attempts:
            return False
        is_right = result.outcome == "correct"
        return is_right in held.was_right and not self.recorded.differences(self.run)

    @cached_property
    def kept_as_recorded(self) -> frozenset[str]:
        """The questions that an update for a change of cases leaves, as only noise moved them.

        Otherwise each such update would rewrite a noisy system's lines, and no two would merge.
        """
        if self.recorded.differences(self.run) or not (self.new or self.changed or self.deleted):
            return frozenset()
        pairs = [p for p in self.pairs(self.run.results) if min(len(p.before), len(p.now)) > 1]
        if not self.noise.unsteady or _has_shifted(pairs):
            return frozenset()
        return frozenset(pair.question_id for pair in pairs if not self.noise.rules_out(pair))


def _has_shifted(pairs: Sequence[Pair]) -> bool:
    turned = [pair._replace(before=pair.now, now=pair.before) for pair in pairs]
    return min(chance_of_drop(pairs), chance_of_drop(turned)) <= _SHIFT_CHANCE


def _follow(entries: Mapping[str, Entry], digests: Mapping[str, str]) -> dict[str, str]:
    """Return the id under which the baseline holds each question, which may have been renamed."""
    held_as = {
        question_id: question_id
        for question_id, digest in digests.items()
        if (entry := entries.get(question_id))
        if entry.digest == digest or not (entry.digest and digest)
    }
    unclaimed = defaultdict[str, list[str]](list)
    for question_id in sorted(entries.keys() - held_as.keys(), reverse=True):
        unclaimed[entries[question_id].digest].append(question_id)
    for question_id in sorted(digests.keys() - held_as.keys()):
        if digests[question_id] and (alike := unclaimed.get(digests[question_id])):
            held_as[question_id] = alike.pop()
    return held_as


def _history_of(question_id: str) -> str:
    return question_id.partition("/")[0]


def _holds_any(file: Path, digests: Mapping[str, str], mode: Mode) -> bool:
    """Return whether a file has one of the questions, or is named as their history was."""
    name = file.name.lstrip(".").partition(".")[0]
    if name in map(_history_of, digests):
        return True
    try:
        own = read_case(file).question_digests(with_answers=mode == "answer")
    except InputError:
        return False
    return bool(own.keys() & digests.keys() or set(own.values()) & set(digests.values()))
