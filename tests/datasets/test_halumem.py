import pytest

from lifecycle_builders import halumem_user

READER = "--memory-reader=m"


@pytest.fixture
def suite(project):
    project.write_lines("users.jsonl", [halumem_user()])
    project.system("""
        class Mine(Notebook):
            def add(self, session):
                super().add(session)
                if "Rome" in session.turns[0].content:
                    self.notes.append(Recall("She adores Paris."))

            def dump(self):
                return self.notes
    """)
    return "--memory-system=mine", "--memory-suite=users.jsonl"


def literal_judge(request):
    """Finds a fact where its one word stands."""
    if "Begin with yes or no" not in request.prompt:
        return "Rome" if "live" in request.tag("question") else "Marie"
    memories, values = request.tag("memory"), request.tag("values").split("\n")
    if "<response>" in request.prompt:
        return "Yes" if request.tag("gold") == request.tag("response") else "No"
    if "same matter" in request.prompt:
        return "No" if "Noted" in memories else "Yes"
    return "Yes" if values[0] in memories else "No"


def test_a_question_is_asked_right_after_its_session(project, server, suite):
    server.script = literal_judge
    project.run(*suite, READER)
    assert project.outcomes() == {"ana_s0_q0": "correct", "ana_s0_q1": "wrong"}
    assert not [request for request in server.requests if "Oslo" in request.prompt]
    (run,) = project.report()["runs"]
    assert (run["metrics"]["hallucination_rate"], run["metrics"]["omission_rate"]) == (0.5, 0)
    assert "--memory-diagnose" in "".join(run["notes"])


def test_declining_is_an_omission(project, suite):
    project.run("--memory-system=no-context", suite[1], "--memory-reader=extractive")
    metrics = project.report()["runs"][0]["metrics"]
    assert (metrics["hallucination_rate"], metrics["omission_rate"]) == (0, 0.5)


def test_the_audit_of_extraction_and_updates(project, server, suite):
    server.script = literal_judge
    gate = "--memory-min=false_memory_resistance=0.5"
    assert project.run(*suite, READER, "--memory-diagnose", gate).ret == 1
    metrics = project.report()["runs"][0]["metrics"]
    expected = {
        "memory_recall": 1 / 2,
        "weighted_memory_recall": 1 / 1.5,
        "false_memory_resistance": 0,
        "memory_accuracy": 4 / 5,
        "target_precision": 2 / 3,
        "extraction_f1": 4 / 7,
        "update_accuracy": 1,
        "update_omission_rate": 0,
    }
    assert {name: metrics[name] for name in expected} == pytest.approx(expected)


def test_an_update_whose_search_finds_nothing_counts_towards_recall(project, server, suite):
    server.script = literal_judge
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                return []

            def dump(self):
                return self.notes
    """)
    project.run(*suite, READER, "--memory-diagnose")
    metrics = project.report()["runs"][0]["metrics"]
    assert metrics["memory_recall"] == pytest.approx(2 / 3)
    assert "update_omission_rate" not in metrics


def test_an_unreadable_verdict_in_the_audit_is_an_error(project, server, suite):
    server.script = lambda r: "Perhaps" if 'kind="fact"' in r.prompt else literal_judge(r)
    assert project.run(*suite, READER, "--memory-diagnose").ret == 10
    assert project.report()["runs"][0]["metrics"] == {}


def test_abstention_alone_does_not_stand_for_application(project, suite):
    arguments = "--memory-reader=extractive", "--memory-diagnose", "--memory-min=application=0"
    assert project.run(*suite, *arguments).ret == 10


def test_evidence_mode_can_score_none_of_it(project, suite):
    assert project.run(*suite).ret == 10
    assert set(project.outcomes().values()) == {"skipped"}
