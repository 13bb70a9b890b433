import json

import pytest

from builders import CASE, conversation, conversations, row, rows, turn

LATE = {"2023/07/02 (Sun) 10:00": [turn("Locker q0 opens with wq0w.", True)]}
DANGLING = conversations(1, 1)
DANGLING[0]["qa"][0]["evidence"] = ["D9:9"]


def test_a_sound_suite_is_summed_up(project, memops):
    project.write("ana.memory.yaml", CASE)
    status, printed = memops("lint", "ana.memory.yaml")
    assert status == 0
    assert printed.startswith("ana: 2 questions on 1 history")
    assert printed.endswith("0 errors, 0 warnings.\n")


@pytest.mark.parametrize(
    ("records", "finding"),
    [
        (DANGLING, 'dangling evidence: c0_q0: Evidence "D9:9" names no turn'),
        ([row("q0", answer_session_ids=["gone"])], 'dangling evidence: q0: Evidence "gone"'),
        (rows(1) * 2, "repeated id: q0"),
        ([row("q0"), {**row("q0"), "question_id": "q1"}], "repeated question: q0, q1"),
        (
            [{**each, "qa": each["qa"] * 2} for each in conversations(1, 1)],
            "repeated question: c0_q0, c0_q1",
        ),
        ([row("q0", sessions=LATE)], "evidence after its question: q0"),
    ],
)
def test_what_would_bend_a_score_is_found(project, memops, records, finding):
    status, printed = memops("lint", project.write("suite.json", records))
    assert status == 1
    assert f"error: {finding}" in printed


@pytest.fixture
def run(project):
    qa = [
        {"question": "When is the fair?", "answer": "Sunday", "evidence": ["D1:1"], "category": 2},
        {"question": "Where is it?", "answer": "the park", "evidence": ["D1:2"], "category": 4},
    ]
    suite = project.suite([conversation("fair", ["It is on Saturday.", "In the park."], qa)])
    answers = {"fair_q0": "Saturday", "fair_q1": "The park"}
    project.write(
        "answers.csv",
        "Question_ID;Hypothesis\r\n" + "".join(f"{q};{a}\r\n" for q, a in answers.items()),
    )
    return lambda *arguments: project.run(suite, "--memory-answers=answers.csv", *arguments)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("errata.txt", "\ufeff# Disputed\r\n\r\nfair_q0  # the chat says Saturday\r\n"),
        ("errata.csv", "question_id,reason\nfair_q0,Saturday\n"),
        ("errata.json", ["fair_q0"]),
        ("errata.json", [{"question_id": "locomo_0_qa0", "error_type": "TEMPORAL_ERROR"}]),
        ("errata.json", [{"question_id": "locomo_5_qa0", "question": "When is the fair?"}]),
        ("errata.jsonl", json.dumps({"question_id": "fair_q0"})),
    ],
)
def test_errata_give_scores_with_and_without(project, run, name, content):
    """Field fault 3."""
    project.write(name, content)
    result = run(f"--memory-errata={name}", "--memory-min=undisputed=1")
    (report,) = project.report()["runs"]
    assert (report["overall"]["accuracy"], report["undisputed"]["accuracy"]) == (0.5, 1)
    assert list(report["undisputed_abilities"]) == ["extraction"]
    assert result.ret == 0
    result.stdout.re_match_lines([r"undisputed +1/1 +100.0%"])


def test_errata_for_other_questions_are_not_passed_over(project, run):
    project.write("errata.json", [{"question_id": "locomo_0_qa0", "question": "Who won?"}])
    assert run("--memory-errata=errata.json").ret == 4
    project.write("errata.txt", "fair_q0\nfair_q7")
    assert "suites lack: fair_q7" in run("--memory-errata=errata.txt").stdout.str()
