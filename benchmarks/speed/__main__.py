"""Measures speed and memory at full scale, each beside its yardstick. `make bench` runs this."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[2] / "tests/support"))

import calls
import scale
import startup
from bench import Bench

WORKS = {
    "calls": calls.reader_and_judge,
    "long-calls": calls.long_histories,
    "judging": calls.judging,
    "large": scale.large_file,
    "huge": scale.huge_file,
    "questions": scale.many_questions,
    "case-file": scale.large_case_file,
    "history": scale.long_history,
    "startup": startup.unused_plugin,
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="make bench ARGS=...", description=__doc__)
    parser.add_argument("works", nargs="*", metavar="WORK", help=f"of: {', '.join(WORKS)}")
    parser.add_argument("--rounds", type=int, default=3, help="runs behind each median (3)")
    options = parser.parse_args()
    if unknown := set(options.works) - set(WORKS):
        parser.error(f"no such work: {', '.join(unknown)}")
    if "MEMOPS_DATA_DIR" not in os.environ:
        parser.error("set MEMOPS_DATA_DIR. benchmarks/speed/inputs.py says what it holds.")
    missed = 0
    with tempfile.TemporaryDirectory() as scratch:
        bench = Bench(Path(scratch), Path(os.environ["MEMOPS_DATA_DIR"]).resolve(), options.rounds)
        for name in options.works or WORKS:
            for figure in WORKS[name](bench):
                print(f"{name:11}{figure}", flush=True)
                missed += figure.is_missed
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
