"""How often the regression gate trips on noise alone, and on a real drop. Seeded."""

import random
import tempfile
from collections import Counter
from pathlib import Path

from pytest_memops._core.model import Ability
from pytest_memops._core.results import Result
from pytest_memops._core.run import Conditions, Run
from pytest_memops._gates.decision import GatePlan
from pytest_memops._gates.policy import Policy

QUESTIONS = 500
ACCURACY = 0.7
#: The share of all questions that noise flips each way.
NOISE = 0.03


def as_run(outcomes: list[bool]) -> Run:
    abilities = list(Ability)
    results = [
        Result(
            system="system",
            suite="suite",
            question_id=str(number),
            ability=abilities[number % len(abilities)],
            category="",
            history=str(number),
            question="",
            gold="",
            outcome="correct" if correct else "wrong",
        )
        for number, correct in enumerate(outcomes)
    ]
    return Run(
        system="system",
        suite="suite",
        conditions=Conditions(dataset="", mode="answer"),
        sizes=Counter(result.ability for result in results),
        uses_llm=True,
        results=results,
    )


def trip_rate(folder: Path, drop: float, trials: int) -> float:
    """The share of runs in which any gate trips."""
    draw = random.Random(0)
    before = [number < QUESTIONS * ACCURACY for number in range(QUESTIONS)]
    update = Policy(baseline="baseline.json", update_baseline=True)
    GatePlan(update, [as_run(before)], folder).update_baseline()
    chance_of_flip = {True: (NOISE + drop) / ACCURACY, False: NOISE / (1 - ACCURACY)}
    tripped = 0
    for _ in range(trials):
        after = as_run([was != (draw.random() < chance_of_flip[was]) for was in before])
        gates = GatePlan(Policy(baseline="baseline.json"), [after], folder).decide()
        tripped += any(gate.status == "tripped" for gate in gates)
    return tripped / trials


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print(f"false alarms: {trip_rate(Path(scratch), drop=0, trials=2000):.1%}")
        print(f"5-point drops caught: {trip_rate(Path(scratch), drop=0.05, trials=2000):.1%}")
