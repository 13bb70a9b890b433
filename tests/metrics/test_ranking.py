"""Session NDCG, for systems that cite turns and for those that cite sessions."""

import math

import pytest

CASE = """format: 1
sessions:
  - turns: [{user: a1}, {user: a2}, {assistant: a3}]
  - turns: [{user: b1, id: gold}, {user: b2}, {user: b3}]
  - turns: [{user: c1}, {user: c2}]
  - turns: [{user: d1}, {user: d2}]
questions:
  - {id: q, ability: extraction, question: "Which?", answer: b1, evidence: gold}
"""
RANKS = """
    class Mine:
        def __init__(self, scope):
            self.ids = {{}}

        def add(self, session):
            self.ids |= {{turn.content: turn.id for turn in session.turns}}

        def search(self, query):
            recalls = [each.split("+") for each in "{}".split()]
            return [Recall("x", [self.ids[turn] for turn in turns]) for turns in recalls]
"""
THIRD = 1 / math.log2(3)


@pytest.mark.parametrize(
    ("ranking", "ndcg"),
    [
        ("a1 a2 b1 b2 c1 b3 d1", (THIRD + 1 / 2) / (2 + THIRD)),
        ("a1+a2 a3 b1+b2 b1 c1 b3", (THIRD + 1 / 2) / (2 + THIRD)),
        ("b1 b2 b3 a1 c1", 1),
        ("a1 b1", 1 / (2 + THIRD)),
        ("a1+a2 c1+c2 b1+b2+b3", THIRD),
    ],
)
def test_repeats_of_a_session_keep_their_ranks(project, ranking, ndcg):
    project.write("ana.memory.yaml", CASE)
    project.system(RANKS.format(ranking))
    project.run("--memory-system=mine")
    metrics = project.report()["runs"][0]["metrics"]
    assert metrics["session_ndcg_any@3"] == pytest.approx(ndcg)
    assert metrics["session_recall_all@3"] == 1
