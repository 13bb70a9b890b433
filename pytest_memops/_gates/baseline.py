"""The baseline file: each question's outcome on a line of its own, to be read in a diff."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel

from pytest_memops._core.results import PHASES, Result
from pytest_memops._core.run import OVERALL, Conditions, Run, split_name
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import locked, shown, write_atomically
from pytest_memops._util.text import counted, some_of
from pytest_memops._util.validation import read_stored

_UPDATE = "--memory-update-baseline"


class Recorded(BaseModel):
    """What a baseline holds of one system on one suite."""

    system: str
    suite: str
    conditions: Conditions
    uses_llm: bool
    outcomes: dict[str, Literal["correct", "wrong", "skipped"]]
    #: After a diagnosis, the stages that each question reached: "+formation -management".
    stages: dict[str, str] | None = None
    #: Only those that a max-drop named, so that a diff shows nothing else.
    metrics: dict[str, float] | None = None


def stage_marks(results: Sequence[Result]) -> dict[str, str]:
    return {
        result.question_id: " ".join(
            f"{'+' if passed else '-'}{phase}" for phase, passed in result.diagnosis.passed.items()
        )
        for result in results
        if result.diagnosis
    }


def stage_outcomes(marks: Mapping[str, str], phase: str) -> dict[str, str]:
    reached = {question_id: mark for question_id, mark in marks.items() if phase in mark}
    return {each: "correct" if f"+{phase}" in mark else "wrong" for each, mark in reached.items()}


class _File(BaseModel):
    format: Literal[1]
    runs: list[Recorded]


class Baseline:
    """The recorded runs of one baseline file."""

    def __init__(self, path: Path, runs: Sequence[Recorded]) -> None:
        self._path = path
        self._runs = list(runs)

    @classmethod
    def read(cls, path: Path, *, may_be_new: bool) -> Self:
        if path.exists():
            return cls(path, read_stored(path, _File, "baseline").runs)
        if may_be_new:
            return cls(path, [])
        raise InputError(f"{shown(path)}: there is no such baseline. Write it with {_UPDATE}.")

    def comparable_to(self, run: Run) -> Recorded:
        recorded = self._find(run)
        if recorded is None:
            held = some_of([f"{each.system} on {each.suite}" for each in self._runs]) or "nothing"
            raise self._error(f"holds {held}, but not {run.label}. Add it with {_UPDATE}.")
        if recorded.conditions.scoring < run.conditions.scoring:
            raise self._error(
                f"was made with version {recorded.conditions.scoring} of the scoring rules, and "
                f"version {run.conditions.scoring} corrects some verdicts. Renew it with {_UPDATE}."
            )
        if differences := recorded.conditions.differences(run.conditions):
            raise self._error(
                f"was made under other settings: {'; '.join(differences)}. "
                f"Use the same ones, or renew it with {_UPDATE}."
            )
        if absent := [r.question_id for r in run.results if r.question_id not in recorded.outcomes]:
            raise self._error(
                f"has no outcome for {counted(len(absent), 'question')} ({some_of(absent)}). "
                f"Add them with {_UPDATE}."
            )
        return recorded

    def check_records(self, recorded: Recorded, run: Run, name: str) -> None:
        """Raise `InputError` if the record lacks the stage or metric that a max-drop names."""
        _, figure = split_name(name)
        if figure in PHASES:
            scored = {q for q in run.outcomes(name) if recorded.outcomes[q] != "skipped"}
            if not scored <= (recorded.stages or {}).keys():
                raise self._error(f"lacks the stages. Add them with --memory-diagnose {_UPDATE}.")
        elif figure != OVERALL and name not in (recorded.metrics or {}):
            raise self._error(
                f"lacks {name} under these scoring rules. "
                f"Add it with this max-drop set, and {_UPDATE}."
            )

    def outcomes_of(self, run: Run) -> dict[str, str]:
        """Return what it holds for this system and suite, under whatever settings."""
        recorded = self._find(run)
        return dict(recorded.outcomes) if recorded else {}

    def metrics_of(self, run: Run) -> set[str]:
        """Return the names of the metrics that it holds for this system and suite."""
        recorded = self._find(run)
        return set(recorded.metrics or ()) if recorded else set()

    def suites_left_out(self, runs: Sequence[Run]) -> list[Recorded]:
        """Return the records of these systems that the runs do not cover."""
        covered = [self._find(run) for run in runs]
        systems = {run.system for run in runs}
        return [each for each in self._runs if each.system in systems and each not in covered]

    def basis_of_update(self, run: Run, sample: int | None) -> Recorded | None:
        """Return the record that an update builds on, or raise if this run cannot update it."""
        recorded = self._find(run)
        if recorded is None:
            return None
        if not (differences := recorded.conditions.differences(run.conditions)):
            return recorded
        asked = sum(not result.set_aside for result in run.results)
        # A sample can renew only a baseline that is no larger, having been made from one.
        is_smaller_sample = sample is not None and sample <= asked < len(recorded.outcomes)
        if asked < sum(run.sizes.values()) or is_smaller_sample:
            raise self._error(
                f"was made under other settings: {'; '.join(differences)}. "
                "Only a run of the whole suite can renew it."
            )
        return None

    def update(self, runs: Sequence[tuple[Run, Mapping[str, float]]], sample: int | None) -> None:
        """Record each run, with the metrics that come with it, and write the file."""
        try:
            with locked(self._path):
                # Read again, so as to keep what another run has written meanwhile.
                self._runs = self.read(self._path, may_be_new=True)._runs
                for run, metrics in runs:
                    self._record(run, metrics, sample)
                in_order = sorted(self._runs, key=lambda each: (each.system, each.suite))
                text = _File(format=1, runs=in_order).model_dump_json(indent=1, exclude_none=True)
                write_atomically(self._path, text + "\n")
        except OSError as error:
            raise self._error(f"cannot be written: {error.strerror or error}.") from None

    def _record(self, run: Run, metrics: Mapping[str, float], sample: int | None) -> None:
        ran = {
            r.question_id: r.outcome
            for r in run.results
            if r.outcome != "error" and not r.set_aside
        }
        renewed = Recorded(
            system=run.system,
            suite=run.suite,
            conditions=run.conditions,
            uses_llm=run.uses_llm,
            outcomes={},
        )
        kept = self.basis_of_update(run, sample) or renewed
        stages = {q: marks for q, marks in (kept.stages or {}).items() if q not in ran}
        renewed.outcomes = dict(sorted({**kept.outcomes, **ran}.items()))
        renewed.stages = dict(sorted((stages | stage_marks(run.results)).items())) or None
        renewed.metrics = dict(sorted({**(kept.metrics or {}), **metrics}.items())) or None
        replaced = self._find(run)
        self._runs = [each for each in self._runs if each is not replaced] + [renewed]

    def _find(self, run: Run) -> Recorded | None:
        """Return the run's record, by the suite's name or, if that was changed, by its content."""
        own = [each for each in self._runs if each.system == run.system]
        by_name = (each for each in own if each.suite == run.suite)
        by_content = (each for each in own if each.conditions.dataset == run.conditions.dataset)
        return next(by_name, None) or next(by_content, None)

    def _error(self, cause: str) -> InputError:
        return InputError(f"the baseline {shown(self._path)} {cause}")
