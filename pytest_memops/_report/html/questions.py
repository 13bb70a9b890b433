"""The data behind the page's list of questions."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from pytest_memops._core.results import Result
from pytest_memops._gates.checks import flipped
from pytest_memops._report.model import Report

#: Stands for a value that may be a secret.
HIDDEN = "FILL_IN"
# The report that is being read must not be replaced by that of one question.
_ALONE = ("--memory-no-gates", "--memory-report=reports/rerun", "-v")
#: Of distinct context, before it is compressed. It keeps a page under about 8 MB.
CONTEXT_BYTES = 12_000_000
_BYTES_A_REFERENCE = 6
_OUTCOMES = ("error", "wrong", "correct", "skipped")
_SHOWN = {
    *("system", "suite", "question_id", "ability", "category", "outcome", "blame"),
    *("question", "gold", "answer", "reason", "unsure", "facets", "faults", "disputed"),
    *("found_evidence", "missed_evidence", "evidence", "leaked", "context_tokens"),
    *("unchecked_evidence", "attempts", "foreign"),
}
#: How a question can differ from the baseline's, in the order that the page lists them.
CHANGES = ("lost", "gained", "new", "changed", "rescored")

Row = dict[str, Any]


class _Memory(msgspec.Struct, frozen=True):
    at: str | None
    #: Each by its number.
    lines: tuple[int, ...]


def rerun_command(nodeid: str, options: Sequence[str]) -> str | None:
    """Return the shell command that asks a question again. Stored verdicts lack the `nodeid`."""
    return shlex.join(["pytest", nodeid, *options, *_ALONE]) if nodeid and options else None


def since_baseline(report: Report) -> dict[tuple[str, str, str], str]:
    """Return which of `CHANGES` each question has undergone, by its result's key."""
    found: dict[tuple[str, str, str], str] = {}
    for run in report.changes:
        for change in reversed(CHANGES):
            found |= {(run.system, run.suite, each): change for each in getattr(run, change)}
    found.update(flipped(report.gates))
    return found


def by_urgency(report: Report, results: Sequence[Result]) -> list[Result]:
    """Return the results as the page lists them: the leaking, the lost and the failed first."""
    flips = since_baseline(report)
    runs = {(run.system, run.suite): run for run in report.runs}

    def urgency(result: Result) -> tuple[bool, bool, bool, int]:
        is_control = runs[result.system, result.suite].is_control
        is_lost = flips.get(result.key) == "lost"
        return not result.foreign, not is_lost, is_control, _OUTCOMES.index(result.outcome)

    return sorted(results, key=urgency)


def rows(report: Report, results: Sequence[Result]) -> Iterator[Row]:
    flips = since_baseline(report)
    runs = {(run.system, run.suite): run for run in report.runs}
    for result in results:
        run, diagnosis = runs[result.system, result.suite], result.diagnosis
        yield result.model_dump(include=_SHOWN) | {
            "flip": flips.get(result.key),
            "repeats": "unsteady" if result.is_unsteady else None,
            "isolation": "leaked" if result.foreign else None,
            "proof": diagnosis.proof if diagnosis else None,
            "approximate": bool(diagnosis and diagnosis.approximate),
            "command": rerun_command(result.nodeid, run.rerun),
        }


def contexts(results: Sequence[Result]) -> dict[str, object]:
    """Return the results' contexts, with each line and each memory stored once.

    `of_rows` has the memories of each row's context, and stops where the room runs out.
    """
    lines: dict[str, int] = {}
    memories: dict[_Memory, int] = {}
    of_rows: list[list[int]] = []
    size = 0
    for result in results:
        if size > CONTEXT_BYTES:
            break
        of_rows.append([])
        for retrieved in result.context:
            own = retrieved.text.split("\n")
            for line in own:
                if line not in lines:
                    lines[line] = len(lines)
                    size += len(line.encode())
            at = retrieved.at.isoformat(" ", "minutes") if retrieved.at else None
            memory = _Memory(at, tuple(lines[line] for line in own))
            if memory not in memories:
                memories[memory] = len(memories)
                size += _BYTES_A_REFERENCE * len(own)
            of_rows[-1].append(memories[memory])
            size += _BYTES_A_REFERENCE
    return {"lines": list(lines), "memories": list(memories), "of_rows": of_rows}
