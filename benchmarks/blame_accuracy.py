"""Of the failures that each planted fault causes, the share that is blamed on its stage.

A fault causes a failure if `sound` gets the question right, and not by luck, and the faulty
system gets it wrong. Run it in the checkout, with suites as its arguments.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

STAGES = {
    "drops_turns": "formation",
    "ignores_updates": "formation",
    "evicts_old": "management",
    "never_forgets": "management",
    "forgets_too_much": "management",
    "searches_badly": "retrieval",
    "ignores_dates": "retrieval",
    "misreads": "application",
}


def verdicts(systems: list[str], *options: str) -> list[dict]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "pytest", "--memory-diagnose", f"--memory-report={folder}"]
        command += [*options, *(f"--memory-system={name}" for name in ("sound", *systems))]
        subprocess.run(command, cwd=Path(__file__).parent.parent, capture_output=True, check=True)
        return [*map(json.loads, Path(folder, "verdicts.jsonl").read_bytes().splitlines())]


def blamed_rightly(*options: str) -> dict[str, list[bool]]:
    """For each fault, whether each failure that it causes is blamed on its stage."""
    *before_the_answer, in_the_answer = STAGES
    outcomes: dict[str, list[bool]] = {fault: [] for fault in STAGES}
    for run in (
        verdicts(before_the_answer, *options),
        verdicts([in_the_answer], "--memory-reader=system", *options),
    ):
        sound = [v for v in run if v["system"] == "sound" and v["outcome"] == "correct"]
        earned = {verdict["question_id"] for verdict in sound if not verdict["missed_evidence"]}
        for verdict in run:
            if verdict["outcome"] == "wrong" and verdict["question_id"] in earned:
                outcomes[verdict["system"]].append(verdict["blame"] == STAGES[verdict["system"]])
    return outcomes


if __name__ == "__main__":
    for suite in sys.argv[1:]:
        for paraphrase in ("no", "yes"):
            options = f"--memory-suite={suite}", f"--memory-option=paraphrase={paraphrase}", "-n2"
            outcomes = blamed_rightly(*options)
            together = [each for own in outcomes.values() for each in own]
            print(
                f"{Path(suite).stem}, paraphrase={paraphrase}: {sum(together) / len(together):.1%}"
            )
            print(*(f"  {fault} {sum(own)}/{len(own)}" for fault, own in outcomes.items()))
