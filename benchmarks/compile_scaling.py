"""The time and memory of compiling one real LongMemEval question to 50, 500 and 5,000 sessions,
and of loading the result.

Each step has a process of its own. What a history of 5 sessions takes is subtracted, since
starting Python and reading through the filler cost the same at any length.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MEMOPS = [sys.executable, "-c", "from pytest_memops._cli import main; raise SystemExit(main())"]


def cost(*arguments: object) -> tuple[float, float]:
    """CPU seconds and peak megabytes: the least of three runs."""
    runs = []
    for attempt in range(3):
        command = [*MEMOPS, *(str(each).format(attempt) for each in arguments)]
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        assert status == 0
        runs.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    seconds, megabytes = zip(*runs, strict=True)
    return min(seconds), min(megabytes)


def main(scratch: Path) -> None:
    data = Path(os.environ["MEMOPS_DATA_DIR"])
    question = data / "longmemeval/oracle_sample.json", "--sample=1"
    fillers = [
        f"--filler={data / name}"
        for name in ("longmemeval/s_sample.json", "ultrachat/sample.jsonl")
    ]
    floor = None
    for sessions in (5, 50, 500, 5000):
        out = scratch / f"{sessions}-{{}}"
        costs = cost("compile", *question, *fillers, f"--sessions={sessions}", f"--out={out}")
        costs += cost("lint", out)
        floor = floor or costs
        added = [now - least for now, least in zip(costs, floor, strict=True)]
        row = "compile {:.2f} s, {:.0f} MB; load {:.2f} s, {:.0f} MB"
        print(f"{sessions:5} sessions: {row.format(*costs)} (added: {row.format(*added)})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
