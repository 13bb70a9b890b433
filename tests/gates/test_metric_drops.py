"""A max-drop on a metric compares like with like, and says what it could not compare."""

import json
from pathlib import Path

import pytest

from builders import conversations
from pytest_memops import Recall, evaluate

TOKENS = {"context_tokens": 5}


class Memory:
    """A factory of memories that pad their recalls, and miss one fact in every other instance."""

    def __init__(self, padding=0, is_noisy=False):
        self.padding, self.is_noisy, self.opened = " pad" * padding, is_noisy, 0

    def __call__(self, scope):
        self.opened += 1
        misses, padding, notes = self.is_noisy and self.opened % 4 == 0, self.padding, []

        class Instance:
            def add(self, session):
                notes.extend(session.turns[misses:])

            def search(self, query):
                return [Recall(turn.content + padding, sources=[turn.id]) for turn in notes]

        return Instance()


@pytest.fixture
def gate(project):
    def gate(memory=None, histories=2, **options):
        path = project.write("suite.json", conversations(histories, 6))
        options |= {"baseline": "baseline.json", "concurrency": 1, "suite": path}
        return evaluate({"mine": memory or Memory()}, **options)

    return gate


def on(report, name):
    return next(gate for gate in report.gates if gate.name == name)


def test_a_metric_that_only_a_sample_recorded_does_not_hold_for_the_suite(gate):
    gate(update_baseline=True)
    gate(update_baseline=True, max_drop=TOKENS, sample=2)
    report = gate(max_drop=TOKENS)
    assert report.status == "invalid"
    assert "lacks it for 10 questions" in on(report, "context_tokens").why_not_run


def test_a_few_questions_that_lack_it_are_named_and_the_rest_stay_gated(gate):
    gate(update_baseline=True)
    gate(update_baseline=True, max_drop=TOKENS, sample=10)
    tripped = on(gate(Memory(padding=9), max_drop=TOKENS), "context_tokens")
    assert (tripped.status, "not gated in 2 questions" in tripped.remark) == ("tripped", True)


def test_a_noisy_systems_update_for_a_new_case_records_a_new_metric_for_all(gate):
    gate(Memory(is_noisy=True), update_baseline=True)
    gate(Memory(is_noisy=True), histories=3, update_baseline=True, max_drop=TOKENS)
    tripped = on(gate(Memory(padding=9), histories=3, max_drop=TOKENS), "context_tokens")
    assert (tripped.status, tripped.remark) == ("tripped", None)


def test_an_update_with_no_delays_keeps_what_they_showed(gate):
    options = {"delays": [0], "max_drop": {"retention@0": 0.1}}
    gate(update_baseline=True, **options)
    gate(update_baseline=True)
    assert on(gate(**options), "retention@0").status == "held"


def test_a_metric_of_outcomes_is_averaged_over_the_repeats_on_both_sides(gate):
    options = {"repeats": 4, "max_drop": {"task_averaged": 0.01}}
    gate(Memory(is_noisy=True), update_baseline=True, **options)
    held = on(gate(Memory(is_noisy=True), **options), "task_averaged")
    assert held.before == held.now == pytest.approx(1 - 1 / 24)


def test_an_update_names_the_metrics_that_it_moves(gate):
    gate(update_baseline=True, max_drop=TOKENS)
    assert gate(update_baseline=True).changes[0].moved == {}
    before, now = gate(Memory(padding=9), update_baseline=True).changes[0].moved["context_tokens"]
    assert now > before + 9


def test_a_figure_of_the_whole_suite_is_neither_compared_with_a_sample_nor_renewed_by_one(gate):
    options = {"reader": "extractive", "max_drop": {"unsure": 0}}
    gate(update_baseline=True, **options)
    assert "not of this sample" in on(gate(sample=4, **options), "unsure").why_not_run
    stored = json.loads(Path("baseline.json").read_text())
    stored["runs"][0]["metrics"]["unsure"] = 7
    Path("baseline.json").write_text(json.dumps(stored))
    gate(update_baseline=True, sample=4, **options)
    assert on(gate(**options), "unsure").before == 7


def test_of_release_0_1s_figures_only_those_that_were_redefined_wait_for_an_update(gate):
    outcomes = {verdict.question_id: "correct" for verdict in gate(update_baseline=True).verdicts}
    conditions = {"mode": "evidence", "scoring": 1, "k": 20, "budget": 4000, "window": 120_000}
    run = {"system": "mine", "suite": "suite", "uses_llm": False, "conditions": conditions}
    run |= {"outcomes": outcomes, "metrics": {"session_ndcg_any@1": 2, "turn_recall_all@1": 1}}
    Path("baseline.json").write_text(json.dumps({"format": 1, "runs": [run]}))
    report = gate(max_drop=dict.fromkeys(run["metrics"], 0.01))
    assert [on(report, name).status for name in run["metrics"]] == ["not-run", "tripped"]
