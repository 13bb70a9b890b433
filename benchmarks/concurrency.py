"""Whole-process times against a scripted server that takes one second a call."""

import json
import math
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

from builders import rows
from scripted_server import ScriptedServer

QUESTIONS, CONCURRENCY, LATENCY = 500, 64, 1.0


def timed(folder: Path, program: str, *arguments: str) -> tuple[float, ScriptedServer]:
    with ScriptedServer(latency=LATENCY) as server, tempfile.TemporaryDirectory() as cold_cache:
        variables = {"LLM_BASE_URL": server.url, "LLM_API_KEY": "x", "MEMOPS_CACHE_DIR": cold_cache}
        command = [str(Path(sys.executable).with_name(program)), *arguments]
        started = time.perf_counter()
        subprocess.run(
            command, cwd=folder, env=os.environ | variables, capture_output=True, check=True
        )
        return time.perf_counter() - started, server


def main(folder: Path) -> None:
    records = rows(QUESTIONS)
    (folder / "suite.json").write_text(json.dumps(records))
    ideal = math.ceil(2 * QUESTIONS / CONCURRENCY) * LATENCY
    run = "--memory-system=rag", "--memory-suite=suite.json", "--memory-reader=m"
    verdicts = set()
    for workers in (0, 2):
        options = f"--memory-concurrency={CONCURRENCY}", f"-n{workers}"
        seconds, server = timed(folder, "pytest", *run, *options)
        verdicts.add((folder / "reports/latest/verdicts.jsonl").read_bytes())
        print(
            f"pytest -n{workers}: {seconds / ideal:.2f} times the ideal {ideal:g} s, "
            f"{len(server.requests)} calls, at most {server.peak} in flight"
        )
    print("the verdicts are", "the same" if len(verdicts) == 1 else "DIFFERENT")

    score = "score", "m", "reports/latest/hypotheses.jsonl", "suite.json"
    seconds, server = timed(folder, "memops", *score, f"--concurrency={CONCURRENCY}")
    one_at_a_time = len(server.requests) * LATENCY  # the least that any serial script can take
    print(f"memops score: {one_at_a_time / seconds:.1f} times as fast as one call at a time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
