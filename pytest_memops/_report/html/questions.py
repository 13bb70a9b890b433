"""The data behind the page's list of questions."""

import shlex
from collections.abc import Sequence
from typing import Any

from pytest_memops._core.results import Result
from pytest_memops._report.changes import flips
from pytest_memops._report.model import Report

#: Stands for a value that may be a secret.
HIDDEN = "FILL_IN"
# The report that is being read must not be replaced by that of one question.
_ALONE = ("--memory-no-gates", "--memory-report=reports/rerun", "-v")


def rerun_command(nodeid: str, options: Sequence[str]) -> str | None:
    """None for a shard of an earlier release, which kept neither."""
    return shlex.join(["pytest", nodeid, *options, *_ALONE]) if nodeid and options else None


#: Of distinct context, before it is compressed. It keeps a page under about 8 MB.
CONTEXT_BYTES = 12_000_000
_BYTES_A_REFERENCE = 6
_OUTCOMES = ("error", "wrong", "correct", "skipped")
_SHOWN = {
    *("system", "suite", "question_id", "ability", "category", "outcome", "blame"),
    *("question", "gold", "answer", "reason", "unsure", "facets", "faults", "disputed"),
    *("found_evidence", "missed_evidence", "leaked", "context_tokens"),
}

Row = dict[str, Any]


def rows(report: Report, results: Sequence[Result]) -> list[Row]:
    """Those first that a reader is likeliest to have come for."""
    flipped = flips(report)
    runs = {(run.system, run.suite): run for run in report.runs}

    def urgency(result: Result) -> tuple[bool, bool, int]:
        is_control = runs[result.system, result.suite].is_control
        return flipped.get(result.key) != "lost", is_control, _OUTCOMES.index(result.outcome)

    def row(result: Result) -> Row:
        run, diagnosis = runs[result.system, result.suite], result.diagnosis
        return result.model_dump(include=_SHOWN) | {
            "flip": flipped.get(result.key),
            "proof": diagnosis and diagnosis.proof,
            "approximate": bool(diagnosis and diagnosis.approximate),
            "command": rerun_command(result.nodeid, run.rerun),
        }

    return [row(result) for result in sorted(results, key=urgency)]


def contexts(rows: Sequence[Row], results: Sequence[Result]) -> dict[str, object]:
    """Contexts share most of their text, so each line and each memory is stored once.

    `of_rows` has the memories of each row's context, and stops where the room runs out.
    """
    by_key = {result.key: result for result in results}
    lines: dict[str, int] = {}
    memories: dict[tuple[str, object], int] = {}
    stored, of_rows, size = [], [], 0
    for row in rows:
        if size > CONTEXT_BYTES:
            break
        context = by_key[row["system"], row["suite"], row["question_id"]].context
        for memory in context:
            if (memory.text, memory.at) in memories:
                continue
            memories[memory.text, memory.at] = len(memories)
            own = memory.text.split("\n")
            for line in own:
                if line not in lines:
                    lines[line] = len(lines)
                    size += len(line.encode())
            at = memory.at and memory.at.isoformat(" ", "minutes")
            stored.append({"at": at, "lines": [lines[line] for line in own]})
            size += _BYTES_A_REFERENCE * len(own)
        of_rows.append([memories[memory.text, memory.at] for memory in context])
        size += _BYTES_A_REFERENCE * len(context)
    return {"lines": list(lines), "memories": stored, "of_rows": of_rows}
