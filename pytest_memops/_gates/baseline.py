"""The baseline file: one line for each question, so that a diff shows it and git merges it."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, Field, field_validator, model_validator

from pytest_memops._core.model import Check
from pytest_memops._core.results import Level, Ranks, Result
from pytest_memops._core.run import Conditions, Run
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown, write_atomically
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import read_stored

UPDATE = "--memory-update-baseline"
#: It closes the questions, so that every line of theirs ends in a comma, wherever a merge puts it.
_END = ""
_CONFLICT_MARKER = re.compile(r"^(?:<{7}|={7}|>{7}|\|{7})", re.MULTILINE)


class OtherAnswererError(InputError):
    """A system gave its own answers in only one of the baseline and the run."""


class Measures(BaseModel, frozen=True):
    """Those fields of a question's verdict that the gated metrics read."""

    context_tokens: int | None = None
    f1: float | None = None
    points: list[float] = []
    order_score: float | None = None
    faults: dict[Check, bool] = {}
    ranking: dict[Level, Ranks] = {}
    retention: dict[int, bool] = {}

    @classmethod
    def of(cls, result: Result, fields: Iterable[str]) -> Self:
        return cls(**{name: getattr(result, name) for name in fields})

    def completed_by(self, other: Self) -> Self:
        """Return these, with each field that only the other has, and each delay."""
        own = {name: value for name, value in self if value not in (None, [], {})}
        return other.model_copy(update=own | {"retention": other.retention | self.retention})


class Entry(BaseModel, frozen=True):
    """What a baseline holds of one question."""

    #: Of most attempts.
    outcome: Literal["correct", "wrong", "skipped"]
    #: Empty for a question of format 1, which is known by its id alone.
    digest: str = ""
    #: Each time that it was right or wrong, if it was asked more than once: "++-+".
    attempts: str = Field("", pattern=r"^[+-]{0,1000}$")
    #: After a diagnosis, the stages that it reached: "+formation -management".
    stages: str | None = None
    #: The system had dropped, or marked, the value that the answer replaces.
    ended_stale: bool = False
    measures: Measures = Measures()

    @classmethod
    def of(cls, result: Result, digest: str, measured: Iterable[str]) -> Self:
        outcome: str = result.outcome
        if attempts := result.attempts:
            outcome = "correct" if 2 * sum(attempts) >= len(attempts) else "wrong"
        return cls.model_validate(
            {
                "outcome": outcome,
                "digest": digest,
                "attempts": "".join(map(_sign, attempts)),
                "stages": stage_marks(result),
                "ended_stale": result.stale_value == "ended" and not _may_vary(result),
                "measures": Measures.of(result, measured),
            }
        )

    @property
    def is_unsteady(self) -> bool:
        return len(set(self.attempts)) > 1

    @property
    def was_right(self) -> tuple[bool, ...]:
        """Whether it was right, at each attempt."""
        if self.is_unsteady:
            return tuple(sign == "+" for sign in self.attempts)
        return (self.outcome == "correct",) * max(1, len(self.attempts))


def stage_marks(result: Result) -> str | None:
    if result.diagnosis is None:
        return None
    return " ".join(_sign(passed) + phase for phase, passed in result.diagnosis.passed.items())


def _may_vary(result: Result) -> bool:
    return result.used_llm or result.used_network or result.is_unsteady


def _sign(is_good: bool) -> str:
    return "+" if is_good else "-"


class Recorded(BaseModel):
    """What a baseline holds of one system on one suite."""

    system: str
    suite: str
    conditions: Conditions
    uses_llm: bool
    calls_out: bool = False
    #: Only the metrics that a max-drop named, so that a diff shows nothing else. The first are
    #: worked out from each question's line, and the second have one figure for the run.
    metrics_by_question: list[str] = []
    metrics: dict[str, float] = {}
    questions: dict[str, Entry]

    @model_validator(mode="before")
    @classmethod
    def _migrate(cls, stored: Any) -> Any:
        """Join the outcomes and the stages of format 1, which has no digests."""
        if not isinstance(stored, dict) or not isinstance(stored.get("outcomes"), dict):
            return stored
        stages = stored["stages"] if isinstance(stored.get("stages"), dict) else {}
        questions = {
            question_id: {"outcome": outcome, "stages": stages.get(question_id)}
            for question_id, outcome in stored["outcomes"].items()
        }
        return stored | {"questions": questions, "metrics": stored.get("metrics") or {}}

    @field_validator("questions", mode="before")
    @classmethod
    def _without_end(cls, stored: Any) -> Any:
        if not isinstance(stored, dict):
            return stored
        return {key: entry for key, entry in stored.items() if (key, entry) != (_END, None)}

    @property
    def may_vary(self) -> bool:
        return self.uses_llm or self.calls_out

    def differences(self, run: Run, *ignored: str) -> list[str]:
        """Return, in words, the settings in which the run differs. Its questions may."""
        same = {name: getattr(run.conditions, name) for name in ("dataset", *ignored)}
        return self.conditions.model_copy(update=same).differences(run.conditions)


class _File(BaseModel):
    format: Literal[1, 2]
    runs: list[Recorded]


class Baseline:
    """The recorded runs of one baseline file."""

    def __init__(self, path: Path, runs: Sequence[Recorded]) -> None:
        self.path = path
        self.runs = list(runs)

    @classmethod
    def read(cls, path: Path, *, may_be_new: bool) -> Self:
        if not path.exists():
            if may_be_new:
                return cls(path, [])
            raise InputError(f"{shown(path)}: there is no such baseline. Write it with {UPDATE}.")
        text = read_text(path)
        if marker := _CONFLICT_MARKER.search(text):
            line = text.count("\n", 0, marker.start()) + 1
            raise InputError(
                f"{shown(path)}:{line}: a merge has left a conflict here. Keep the lines of both "
                "sides, and delete git's markers."
            )
        baseline = cls(path, read_stored(path, _File, "baseline").runs)
        json.loads(text, object_pairs_hook=baseline._require_one_value_a_key)
        baseline._require_one_value_a_key([(f"{r.system} on {r.suite}", r) for r in baseline.runs])
        return baseline

    def named_as(self, run: Run) -> Recorded | None:
        key = run.system, run.suite
        return next((each for each in self.runs if (each.system, each.suite) == key), None)

    def record_of(self, run: Run) -> Recorded | None:
        """Return the run's record, by the suite's name or, if that was changed, by its content."""
        alike = (each for each in self.runs if each.system == run.system and _is_of(each, run))
        return self.named_as(run) or next(alike, None)

    def put(self, record: Recorded) -> None:
        by_key = {(each.system, each.suite): each for each in (*self.runs, record)}
        self.runs = [by_key[key] for key in sorted(by_key)]

    def write(self) -> None:
        runs = ",\n".join("\n".join(_lines(record)) for record in self.runs)
        write_atomically(self.path, f'{{\n "format": 2,\n "runs": [\n{runs}\n ]\n}}\n')

    def error(self, cause: str, kind: type[InputError] = InputError) -> InputError:
        return kind(f"the baseline {shown(self.path)} {cause}")

    def _require_one_value_a_key(self, pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if found.setdefault(key, value) is not value and found[key] != value:
                raise self.error(
                    f'holds "{one_line(key, 80)}" twice, and the two differ, as when both sides of '
                    "a merge changed it. Delete one of them."
                )
        return found


def _is_of(record: Recorded, run: Run) -> bool:
    """Return whether the record is of exactly the run's questions."""
    if record.conditions.dataset:  # only format 1 has it
        return record.conditions.dataset == run.conditions.dataset
    held = {entry.digest for entry in record.questions.values()}
    return bool(held) and held == set(run.digests.values())


def _lines(record: Recorded) -> Iterator[str]:
    head = record.model_dump(mode="json", exclude={"questions"}, exclude_defaults=True)
    head["conditions"] = {key: value for key, value in record.conditions if value not in (None, "")}
    yield "  {"
    yield from (f"   {_json(key)}: {_json(value)}," for key, value in head.items())
    yield '   "questions": {'
    for question_id, entry in sorted(record.questions.items()):
        yield f"    {_json(question_id)}: {_json(_as_stored(entry))},"
    yield from (f"    {_json(_END)}: null", "   }", "  }")


def _as_stored(entry: Entry) -> dict[str, Any]:
    return entry.model_dump(mode="json", exclude_defaults=True)


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
