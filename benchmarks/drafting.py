"""How many questions `memops draft --offline` finds in real histories, and what they tell apart.

    python benchmarks/drafting.py              # the last five histories of the S sample
    python benchmarks/drafting.py --first=60   # five others

It strips the histories of their labels, writes them as one log, drafts, lints and scores. Then it
prints 50 of the questions, drawn at random, for a reader to judge. One is fair if it reads
naturally, its user did state the answer, and the history gives it no other.
"""

import argparse
import json
import os
import random
import tempfile
import time
from pathlib import Path

from pytest_memops import Recall, evaluate
from pytest_memops._cli import main as memops
from pytest_memops._datasets import open_suite


class NewestTurns:
    """Returns the last k turns, whatever is asked."""

    def __init__(self, scope):
        self.turns = []

    def add(self, session):
        self.turns += [Recall(turn.content, at=session.at) for turn in session.turns]

    def search(self, query):
        return self.turns[::-1][: query.k]


SYSTEMS = {
    "oracle": "oracle",
    "no-context": "no-context",
    "rag": "rag",
    "newest turns": NewestTurns,
}


def longmemeval_log(data, which):
    """Return a row for each turn of those histories, with nothing but what a log would have."""
    histories = json.loads((data / "longmemeval/s_sample.json").read_bytes())[which]
    return [
        {"user_id": f"user{u}", "session_id": f"{u}-{s}", "timestamp": at}
        | {"role": turn["role"], "content": turn["content"]}
        for u, each in enumerate(histories)
        for s, (at, turns) in enumerate(
            zip(each["haystack_dates"], each["haystack_sessions"], strict=True)
        )
        for turn in turns
    ]


def draft(rows, folder):
    log, out = folder / "log.jsonl", folder / "drafts"
    log.write_text("".join(json.dumps(row) + "\n" for row in rows))
    assert memops(["draft", str(log), f"--out={out}", "--offline"]) == 0
    assert memops(["lint", str(out)]) == 0
    return out


def score(suite):
    """Return the number of questions, and each system's accuracy."""
    runs = {name: evaluate(each, suite=str(suite)).runs[0] for name, each in SYSTEMS.items()}
    count = len([*open_suite(str(suite), os.environ).questions()])
    return count, {name: run.overall.accuracy for name, run in runs.items()}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=67)
    first = parser.parse_args().first
    rows = longmemeval_log(Path(os.environ["MEMOPS_DATA_DIR"]), slice(first, first + 5))
    with tempfile.TemporaryDirectory() as folder:
        started = time.perf_counter()
        out = draft(rows, Path(folder))
        print(f"Drafted and linted in {time.perf_counter() - started:.1f} s.")
        print(*score(out))
        questions = [*open_suite(str(out), os.environ).questions()]
        for case, question in random.Random(0).sample(questions, min(50, len(questions))):
            [evidence] = case.load().evidence[question.id]
            print(f"\n{question.id}: {question.text}\n  {question.gold}\n  {evidence.turn.content}")


if __name__ == "__main__":
    main()
