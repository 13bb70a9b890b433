"""Evidence found by the keyless systems, as a Markdown table. Its argument: systems or ablations.

Settings were chosen on LoCoMo's first five conversations, and on the first, third, fifth...
questions of the sample of LongMemEval S. The rest of each is held out.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tabulate import tabulate

DATA = Path(os.environ["MEMOPS_DATA_DIR"])
LOCOMO, SAMPLE_OF_S = DATA / "locomo/locomo10.json", DATA / "longmemeval/s_sample.json"
SYSTEMS = ["bm25", "rag", "hybrid", "memscenes", "no-context", "long-context", "oracle"]
SIGNALS = ["bm25", "dense", "time"]
STEPS = ["boundaries", "facts", "foresight", "scenes", "rerank", "forgetting"]


def scores(folder: Path, suite: object, systems: list[str], *options: str) -> tuple[int, list[str]]:
    """How many questions were scored, and each system's score."""
    command = [sys.executable, "-m", "pytest", f"--memory-suite={suite}", *options]
    command += [f"--memory-system={','.join(systems)}", "--memory-report=report"]
    # In a folder of its own, and with no model on offer.
    keyless = {name: value for name, value in os.environ.items() if not name.endswith("_MODEL")}
    subprocess.run(command, cwd=folder, env=keyless, capture_output=True, check=True)
    runs = json.loads((folder / "report/report.json").read_bytes())["runs"]
    tallies = {run["system"]: run["overall"] for run in runs}
    return runs[0]["overall"]["scored"], [f"{tallies[name]['accuracy']:.1%}" for name in systems]


def part(folder: Path, file: Path, records: slice) -> Path:
    path = folder / f"{records.start}-{file.name}"
    path.write_text(json.dumps(json.loads(file.read_bytes())[records]))
    return path


def systems(folder: Path) -> list[list[object]]:
    suites = {
        "LoCoMo, held out": part(folder, LOCOMO, slice(5, None)),
        "LongMemEval S, held out": part(folder, SAMPLE_OF_S, slice(1, None, 2)),
        "LoCoMo, tuned on": part(folder, LOCOMO, slice(0, 5)),
        "LongMemEval S, tuned on": part(folder, SAMPLE_OF_S, slice(0, None, 2)),
        "LongMemEval oracle": DATA / "longmemeval/oracle_sample.json",
        "MemOps, short": DATA / "memops/2-evidence_conversation",
        "MemOps, with distractors": DATA / "memops/4-inject_evidence_with_distractors",
        "starter": "starter",
        "time-bounded": "time-bounded",
    }
    table: list[list[object]] = [["Suite", "Scored", *(f"`{name}`" for name in SYSTEMS)]]
    for name, suite in suites.items():
        scored, cells = scores(folder, suite, SYSTEMS)
        table.append([name, scored, *cells])
    return table


def ablations(folder: Path) -> list[list[object]]:
    suites = part(folder, LOCOMO, slice(5, None)), "starter", "time-bounded"
    table: list[list[object]] = [["`memscenes`", "LoCoMo, held out", *suites[1:]]]
    for step in ("", *STEPS, *SIGNALS):
        option = f"--memory-option=without={step}"
        cells = [scores(folder, suite, ["memscenes"], option)[1][0] for suite in suites]
        table.append([f"without `{step}`" if step else "whole", *cells])
    return table


if __name__ == "__main__":
    (wanted,) = sys.argv[1:]
    with tempfile.TemporaryDirectory() as scratch:
        rows = {"systems": systems, "ablations": ablations}[wanted](Path(scratch))
    print(tabulate(rows, headers="firstrow", tablefmt="github"))
