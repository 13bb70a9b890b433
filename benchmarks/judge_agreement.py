"""Measure how often the rules judge agrees with model judges, and how often it is fooled.

    MEMOPS_DATA_DIR=path/to/data python benchmarks/judge_agreement.py

It reads `longmemeval.jsonl`, `locomo.jsonl` and `locomo_wrong_on_purpose.jsonl` from `verdicts/` in
that folder. Each line has `system`, `question_id`, `question_type`, `question`, `answer` (the
gold), `hypothesis` and `label`. The data is not shipped. It comes from the published runs in
Memory-Agents/memory-agents (held out), nambok/mentedb, Hunk0724/LongMemEval, memodb-io/memobase,
Mirix-AI/MIRIX and dial481/locomo-audit.
"""

import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from tabulate import tabulate

from pytest_memops._datasets.hypotheses import LabelledRow, read_rows
from pytest_memops._metrics.statistics import kappa
from pytest_memops._scoring.rules import Ruling, decide

HELD_OUT_SYSTEM = "memory-agents"


class Row(LabelledRow):
    system: str


@dataclass(frozen=True)
class Judged:
    label: bool
    ruling: Ruling

    @property
    def agrees(self) -> bool:
        return self.label == self.ruling.correct


def judge_file(path: Path) -> dict[str, list[Judged]]:
    """Rule on every answer in a file, and group them by the system that gave them."""
    systems = defaultdict(list)
    for row in read_rows(path, Row):
        systems[row.system].append(Judged(row.label, decide(row.as_question(), row.hypothesis)))
    return dict(sorted(systems.items()))


def share(flags: list[bool]) -> str:
    return f"{fmean(flags):.2%} ({sum(flags)}/{len(flags)})" if flags else "-"


def agreement_rows(path: Path) -> Iterator[dict[str, str]]:
    for system, answers in judge_file(path).items():
        yield {
            "system": f"{system} (held out)" if system == HELD_OUT_SYSTEM else system,
            "agreement": share([answer.agrees for answer in answers]),
            "kappa": f"{kappa([(a.label, a.ruling.correct) for a in answers]):.3f}",
            "sure": share([answer.ruling.sure for answer in answers]),
            "agreement when sure": share([a.agrees for a in answers if a.ruling.sure]),
            "rules accept": f"{fmean(answer.ruling.correct for answer in answers):.2%}",
            "model accepts": f"{fmean(answer.label for answer in answers):.2%}",
        }


def fooled_rows(path: Path) -> Iterator[dict[str, str]]:
    for system, answers in judge_file(path).items():
        yield {
            "set": system.rpartition("/")[-1],
            "rules accept": share([answer.ruling.correct for answer in answers]),
            "model accepts": share([answer.label for answer in answers]),
        }


def main() -> None:
    if not (data := os.environ.get("MEMOPS_DATA_DIR")):
        sys.exit("Set MEMOPS_DATA_DIR to the folder that holds verdicts/.")
    verdicts = Path(data) / "verdicts"
    for title, rows in [
        ("LongMemEval", agreement_rows(verdicts / "longmemeval.jsonl")),
        ("LoCoMo, against a lenient judge", agreement_rows(verdicts / "locomo.jsonl")),
        ("Wrong on purpose", fooled_rows(verdicts / "locomo_wrong_on_purpose.jsonl")),
    ]:
        print(title, tabulate(rows, headers="keys", disable_numparse=True), sep="\n\n", end="\n\n")


if __name__ == "__main__":
    main()
