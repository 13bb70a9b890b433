"""A system that dropped replaced values in the baseline must not bring them back unmarked."""

import pytest

from pytest_memops import Recall, evaluate

CASE = """\
format: 1
sessions:
  - turns:
      - user: I still live in Rome, with three goats.
      - user: I keep bees.
  - turns:
      - user: I live in Oslo now.
        id: oslo
questions:
  - id: city
    ability: update
    question: Where do I live?
    answer: Oslo
    evidence: oslo
    stale: [Rome]
"""


def memory(old):
    """Returns a system that ranks the newest first, and shows the old home as `old`, if at all."""

    class Memory:
        def __init__(self, scope):
            self.notes = []

        def add(self, session):
            self.notes += [turn.content for turn in session.turns]

        def search(self, query):
            notes = [old if "Rome" in note else f"user: {note}" for note in self.notes[::-1]]
            return [Recall(note) for note in notes if note][: query.k]

    return Memory


@pytest.fixture
def run(project):
    project.write("cases/ana.memory.yaml", CASE)
    return lambda old, **options: evaluate(
        memory(old), suite="cases", baseline="baseline.json", **options
    )


@pytest.mark.parametrize(
    "old", ["I still live in Rome, with three goats.", "[2 March 2024] User lives in Rome"]
)
def test_a_replaced_value_that_comes_back_trips_the_gate_until_it_is_accepted(run, old):
    run(None, update_baseline=True)
    assert run(None).status == "passed"
    report = run(old)
    [gate] = [gate for gate in report.gates if gate.status == "tripped"]
    assert (report.status, gate.kind, gate.lost) == ("regressed", "stale", ["ana/city"])
    assert run(old, update_baseline=True).changes[0].lost == ["ana/city"]
    assert run(old).status == "passed"


@pytest.mark.parametrize(
    "old",
    [
        "user: I live in Rome. [ended]",
        "User lived in Rome",
        "~~I live in Rome.~~",
        "[2024-03-02 - 2024-06-11] I live in Rome.",
        "I live in Oslo now (Rome).",
    ],
)
def test_it_may_come_back_with_any_mark(run, old):
    run(None, update_baseline=True)
    assert run(old).status == "passed"


def test_a_mark_may_change_but_not_go(run):
    run("User lived in Rome (no longer true)", update_baseline=True)
    assert run("[ended] I live in Rome.").status == "passed"
    assert run("User lives in Rome").status == "regressed"


def test_a_full_context_does_not_show_that_it_was_dropped(run):
    assert run(None, update_baseline=True, top_k=2).verdicts[0].stale_value is None


def test_it_counts_as_a_loss_under_a_max_drop(run):
    run(None, update_baseline=True)
    assert run("user: I live in Rome.", max_drop=0).status == "regressed"
    assert run("user: I live in Rome.", max_drop={"update": 1}).status == "passed"
