"""How often the default gate trips on the starter, for a system whose ranking has random jitter.

The system is keyless and in the process. Its fault drops a fixed share of the turns.
"""

import argparse
import heapq
import math
import random
import re
import tempfile
import zlib
from functools import cache, partial
from pathlib import Path
from statistics import fmean

from pytest_memops import Query, Recall, Report, Scope, Session, evaluate


@cache
def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text.lower()))


@cache
def best_matches(question: str, notes: tuple[str, ...]) -> list[tuple[float, int]]:
    """Return the score and the place of the notes with most rare words of the question."""
    holders = {word: sum(word in words(note) for note in notes) for word in words(question)}
    shared = (words(question) & words(note) for note in notes)
    scores = [math.fsum(math.log(len(notes) / holders[word]) for word in each) for each in shared]
    return heapq.nlargest(200, ((score, place) for place, score in enumerate(scores)))


class Jittery:
    """A keyword search, with noise on every score."""

    def __init__(self, scope: Scope, jitter: float, dropped: float, salt: int) -> None:
        self._jitter, self._dropped, self._salt = jitter, dropped, salt
        self._notes: list[Recall] = []

    async def add(self, session: Session) -> None:
        for turn in session.turns:
            if zlib.crc32(f"{self._salt} {turn.content}".encode()) / 2**32 >= self._dropped:
                self._notes.append(Recall(turn.content, at=session.at))

    async def search(self, query: Query) -> list[Recall]:
        matches = best_matches(query.text, tuple(note.text for note in self._notes))
        ranked = sorted(matches, key=lambda match: -match[0] * random.gauss(1, self._jitter))
        return [self._notes[place] for _, place in ranked[: query.k]]


def run(
    baseline: Path, jitter: float, dropped: float = 0, salt: int = 0, **options: bool
) -> Report:
    system = {"jittery": partial(Jittery, jitter=jitter, dropped=dropped, salt=salt)}
    return evaluate(system, suite="starter", baseline=baseline, **options)


def summary(reports: list[Report]) -> str:
    tripped = sum(report.status != "passed" for report in reports)
    score = fmean(report.runs[0].overall.accuracy or 0 for report in reports)
    return f"{tripped} of {len(reports)} runs tripped, at a mean score of {score:.1%}"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--baselines", type=int, default=4)
    parser.add_argument("--runs", type=int, default=5, help="Of each kind, for each baseline.")
    parser.add_argument("--jitter", type=float, default=0.1)
    parser.add_argument("--dropped", type=float, default=0.22, help="The share of turns.")
    options = parser.parse_args()
    random.seed(0)
    unchanged, faulty, unsteady = [], [], []
    with tempfile.TemporaryDirectory() as scratch:
        for number in range(options.baselines):
            gated = partial(run, Path(scratch, f"{number}.json"), options.jitter)
            unsteady.append(len(gated(update_baseline=True).runs[0].unsteady))
            for _ in range(options.runs):
                unchanged.append(gated())
                faulty.append(gated(options.dropped, salt=len(faulty)))
    print(f"unsteady questions in a baseline: {fmean(unsteady):.0f}")
    print(f"unchanged: {summary(unchanged)}")
    print(f"with the fault: {summary(faulty)}")
