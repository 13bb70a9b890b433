"""How often the gates trip on noise that clusters by history, and on a real drop. Seeded.

Each trial records a baseline and gates one run against it, through the real gate code. A system
that is in the process is repeated as the scheduler would repeat it; one that calls a model is not.
"""

import random
import tempfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from pytest_memops._core.model import Ability
from pytest_memops._core.results import Result
from pytest_memops._core.run import Conditions, Run
from pytest_memops._gates.decision import GatePlan
from pytest_memops._gates.policy import Policy

#: The share of questions that the system can answer at all.
ANSWERABLE = 0.7
#: The chance that one of those fails on its own.
SLIP = 0.04
#: The share of a history's answers that one bad extraction costs.
SPOILT = 0.6
ABILITIES = list(Ability)


@dataclass(frozen=True)
class Scenario:
    histories: int
    questions: int
    #: The chance that a history's extraction goes wrong.
    mishap: float
    calls_a_model: bool


class Simulation:
    """A noisy system on one suite."""

    def __init__(self, scenario: Scenario, folder: Path) -> None:
        self._scenario, self._folder, self._random = scenario, folder, random.Random(0)
        self._wrong = [
            [self._result(history, number) for number in range(scenario.questions)]
            for history in range(scenario.histories)
        ]
        self._ids = [result.question_id for own in self._wrong for result in own]
        self._right = {
            result.question_id: result.model_copy(update={"outcome": "correct"})
            for own in self._wrong
            for result in own
        }

    def trip_rate(self, drop: float, trials: int) -> float:
        """Return the share of trials in which any gate trips."""
        return sum(self._trips(drop) for _ in range(trials)) / trials

    def _trips(self, drop: float) -> bool:
        known = self._random.sample(self._ids, round(ANSWERABLE * len(self._ids)))
        (self._folder / "baseline.json").unlink(missing_ok=True)
        update = Policy(baseline="baseline.json", update_baseline=True)
        self._run(update, set(known)).update_baseline()
        gated = self._run(
            Policy(baseline="baseline.json"), set(known[round(drop * len(self._ids)) :])
        )
        return any(gate.status == "tripped" for gate in gated.decide())

    def _run(self, policy: Policy, known: set[str]) -> GatePlan:
        expected = [result for own in self._wrong for result in own]
        repeats = GatePlan(policy, [self._as_run(expected)], self._folder).repeats()
        results = []
        for history in self._wrong:
            attempts = [self._attempt(history, known)]
            while repeats.covers({("system", "suite")}) and repeats.needs_another(attempts, None):
                attempts.append(self._attempt(history, known))
            for own in zip(*attempts, strict=True):
                right = [each.outcome == "correct" for each in own] if len(own) > 1 else []
                results.append(own[0].model_copy(update={"attempts": right}))
        return GatePlan(policy, [self._as_run(results)], self._folder)

    def _attempt(self, history: list[Result], known: set[str]) -> list[Result]:
        draw = self._random.random
        kept = (1 - SLIP) * (1 - SPOILT if draw() < self._scenario.mishap else 1)
        return [
            self._right[each.question_id] if each.question_id in known and draw() < kept else each
            for each in history
        ]

    def _result(self, history: int, number: int) -> Result:
        return Result(
            system="system",
            suite="suite",
            question_id=f"{history}/{number}",
            ability=ABILITIES[(history * self._scenario.questions + number) % len(ABILITIES)],
            category="",
            history=str(history),
            question="",
            gold="",
            outcome="wrong",
        )

    def _as_run(self, results: list[Result]) -> Run:
        return Run(
            system="system",
            suite="suite",
            conditions=Conditions(mode="answer"),
            sizes=Counter(result.ability for result in results),
            uses_llm=self._scenario.calls_a_model,
            results=results,
        )


#: Each with its number of trials of an unchanged system. A drop gets a fifth as many.
SCENARIOS = {
    Scenario(4, 42, 0.1, calls_a_model=True): 400,
    Scenario(4, 42, 0.3, calls_a_model=True): 400,
    Scenario(10, 50, 0.2, calls_a_model=True): 200,
    Scenario(50, 10, 0.1, calls_a_model=True): 200,
    Scenario(500, 1, 0, calls_a_model=True): 200,
    Scenario(4, 42, 0.1, calls_a_model=False): 200,
    Scenario(4, 42, 0.3, calls_a_model=False): 200,
    Scenario(10, 50, 0.2, calls_a_model=False): 100,
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for scenario, trials in SCENARIOS.items():
            simulation = Simulation(scenario, Path(scratch))
            rates = [f"false alarms {simulation.trip_rate(0, trials):.1%} of {trials}"]
            for drop in (0.1, 0.4):
                caught = simulation.trip_rate(drop, trials // 5)
                rates.append(f"{100 * drop:.0f} points lost {caught:.0%}")
            print(f"{scenario}: {', '.join(rates)}", flush=True)
