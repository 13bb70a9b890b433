"""Measure how often the rules judge agrees with model judges, and how often it is fooled.

    MEMOPS_DATA_DIR=path/to/data python benchmarks/judge_agreement.py

docs/rules-judge.md describes the files and the figures.
"""

import json
import os
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from tabulate import tabulate

from pytest_memops._judging.rules import Ruling, decide
from pytest_memops._model import Ability, Question, Rubric

HELD_OUT_SYSTEM = "memory-agents"
RUBRICS = {
    "temporal-reasoning": Rubric.TEMPORAL,
    "knowledge-update": Rubric.UPDATE,
    "single-session-preference": Rubric.PREFERENCE,
    "2": Rubric.TEMPORAL,
    "5": Rubric.ABSTENTION,
}


@dataclass(frozen=True)
class Judged:
    label: bool
    ruling: Ruling

    @property
    def agrees(self) -> bool:
        return self.label == self.ruling.correct


def question_of(row: dict[str, Any]) -> Question:
    category = str(row["question_type"])
    unanswerable = row["question_id"].endswith("_abs")
    return Question(
        id=row["question_id"],
        ability=Ability.EXTRACTION,  # The judge does not read it.
        category=category,
        text=row["question"],
        gold=str(row["answer"]),
        rubric=Rubric.ABSTENTION if unanswerable else RUBRICS.get(category, Rubric.FACT),
    )


def judge_file(path: Path) -> dict[str, list[Judged]]:
    """Rule on every answer in a file, and group them by the system that gave them."""
    systems = defaultdict(list)
    with path.open(encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            ruling = decide(question_of(row), str(row["hypothesis"]))
            systems[row["system"]].append(Judged(bool(row["label"]), ruling))
    return dict(sorted(systems.items()))


def cohens_kappa(answers: list[Judged]) -> float:
    ours = fmean(answer.ruling.correct for answer in answers)
    theirs = fmean(answer.label for answer in answers)
    by_chance = ours * theirs + (1 - ours) * (1 - theirs)
    return (fmean(answer.agrees for answer in answers) - by_chance) / (1 - by_chance)


def share(flags: list[bool]) -> str:
    return f"{fmean(flags):.2%} ({sum(flags)}/{len(flags)})" if flags else "-"


def agreement_rows(path: Path) -> Iterator[dict[str, str]]:
    for system, answers in judge_file(path).items():
        yield {
            "system": f"{system} (held out)" if system == HELD_OUT_SYSTEM else system,
            "agreement": share([answer.agrees for answer in answers]),
            "kappa": f"{cohens_kappa(answers):.3f}",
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
