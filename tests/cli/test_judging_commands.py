"""Answers made elsewhere, and the ways to judge them."""

import json

import pytest

from builders import conversation, row, rows
from pytest_memops._core.model import Overlap
from pytest_memops._core.results import Ranks
from pytest_memops._scoring.f1 import f1_score
from pytest_memops._scoring.ranking import ranking_metrics

ANSWERS, JUDGE = "--memory-answers=answers.jsonl", "--memory-judge=judge"


def answer(project, **hypotheses):
    lines = [{"question_id": key, "hypothesis": text} for key, text in hypotheses.items()]
    project.write_lines("answers.jsonl", lines)


@pytest.mark.parametrize("workers", ["0", "2"])
def test_a_file_is_judged_and_gated_with_no_system_or_history(project, server, workers):
    bare = [{key: each[key] for key in list(each)[:4]} for each in rows(4)]
    answer(project, q0="wq0w", q1="wq1w", q2="other", q3="")
    result = project.run(
        ANSWERS, JUDGE, project.suite(bare), "--memory-min=overall=0.6", "-n", workers
    )
    assert result.ret == 1
    assert list(project.outcomes().values()) == ["correct", "correct", "wrong", "wrong"]
    assert len(server.requests) == 3


def test_an_unknown_id_is_named_before_any_call(project, server):
    answer(project, q0="a", q9="b")
    assert "not among the questions: q9" in project.refuses(ANSWERS, JUDGE, project.suite(rows(1)))
    assert not server.requests


def test_a_run_exports_answers_that_give_the_same_verdicts_again(project):
    suite = project.suite([row("a"), row("b", answer="something else")])
    project.run("--memory-system=rag", "--memory-reader=extractive", suite)
    assert project.outcomes() == {"a": "correct", "b": "wrong"}
    project.run("--memory-answers=reports/latest/hypotheses.jsonl", suite)
    assert project.outcomes() == {"a": "correct", "b": "wrong"}
    assert (project.path / "reports/latest/hypotheses.jsonl").exists()


def test_rules_pass_only_their_doubts_to_the_model(project, server):
    taste = row("b", "single-session-preference", answer="The user would like quiet hotels.")
    suite = project.suite([row("a", answer="7 May 2023"), taste])
    answer(project, a="On May 7th, 2023.", b="Try a calm guesthouse.")
    project.run(ANSWERS, suite).stdout.fnmatch_lines(["*unsure of 1 verdict*"])
    project.run(ANSWERS, suite, "--memory-judge=rules+judge")
    assert [(r.model, r.tag("response")) for r in server.requests] == [
        ("judge", "Try a calm guesthouse.")
    ]
    assert project.report()["runs"][0]["metrics"]["unsure"] == 0


def test_votes_take_a_majority_and_are_cached_apart(project, server):
    server.script = lambda request: "No." if request.number == 1 else "Yes, it is."
    answer(project, q0="x")
    for votes in (3, 3, 5):
        project.run(ANSWERS, JUDGE, project.suite(rows(1)), f"--memory-votes={votes}")
    assert len(server.requests) == 5
    assert project.verdicts()[0]["reason"] == "4 of 5 votes. it is."


def test_a_prompt_file_is_sent_to_the_letter(project, server):
    project.write("all.txt", 'labels: CORRECT, WRONG\n{question}|{gold}|{response}|{"label": 1}\n')
    project.write("abs.txt", "\ufeffQ={} G={} R={}\r\n")
    replies = {"W": '```json\n{"label": "WRONG"}\n```', "Q": "yes"}
    server.script = lambda request: replies[request.prompt[0]]
    answer(project, a="{gold}", b_abs="No idea")
    prompts = "--memory-judge-prompt=all.txt", "--memory-judge-prompt=abstention=abs.txt"
    project.run(ANSWERS, JUDGE, project.suite([row("a"), row("b_abs")]), *prompts)
    assert sorted(request.prompt for request in server.requests) == [
        "Q=What opens locker b_abs? G=wb_absw R=No idea",
        'What opens locker a?|waw|{gold}|{"label": 1}',
    ]
    assert project.outcomes() == {"a": "wrong", "b_abs": "correct"}


def test_a_prompt_file_that_never_shows_the_response_is_refused(project, server):
    project.write("p.txt", "{question} {gold} {answer}")
    message = project.refuses("--memory-system=rag", "--memory-judge-prompt=p.txt")
    assert "p.txt: needs {response}" in message


def test_locomo_is_scored_with_and_without_its_adversarial_rows(project):
    qa = [
        {"question": "Hobbies?", "answer": "pottery, camping", "category": 1},
        {"question": "Town?", "answer": "Leeds", "category": 4},
        {"question": "Car?", "adversarial_answer": "red", "category": 5},
    ]
    answer(project, c_q0="pottery", c_q1="Leeds", c_q2="That is not mentioned.")
    project.run(ANSWERS, project.suite([conversation("c", ["Hi"], qa)]))
    metrics = project.report()["runs"][0]["metrics"]
    assert (project.overall()["correct"], metrics["without_abstention"]) == (2, 0.5)
    assert metrics["f1"] == pytest.approx(2.5 / 3)


@pytest.mark.parametrize(
    ("given", "gold", "whole", "as_list"),
    [
        ("7 May 2023", "May 7, 2023", 1, 0.65),
        ("pottery", "pottery, camping", 0.6667, 0.5),
        ("pottery and camping", "pottery, camping", 1, 0.6667),
    ],
)
def test_f1_matches_the_official_examples(given, gold, whole, as_list):
    assert round(f1_score(given, gold, Overlap.WHOLE), 4) == whole
    assert round(f1_score(given, gold, Overlap.LIST), 4) == as_list


@pytest.mark.parametrize(
    ("found_at", "gold", "expected"),
    [
        ([2], 1, (1, 1, 1)),
        ([3], 1, (1, 1, 0.63093)),
        ([1, 4], 2, (1, 1, 0.75)),
        ([1, 6], 2, (1, 0, 0.5)),
    ],
)
def test_ranking_metrics_use_the_official_discount(found_at, gold, expected):
    metrics = ranking_metrics("turn", [Ranks(gold=gold, found_at=found_at, cited=9, known_to=9)])
    names = ("recall_any", "recall_all", "ndcg_any")
    assert tuple(round(metrics[f"turn_{name}@5"], 5) for name in names) == expected
    assert "turn_recall_all@10" not in metrics


def test_ranking_is_measured_before_the_budget_cuts_it(project):
    project.run("--memory-system=notebook", project.suite(rows(1)), "--memory-context=1")
    run = project.report()["runs"][0]
    assert (run["overall"]["correct"], run["metrics"]["session_recall_all@3"]) == (0, 1)


def test_score_writes_the_official_log_and_metrics_reads_it(project, server, memops):
    project.suite([row("a"), row("b", "multi-session"), row("c_abs", "multi-session")])
    texts = {"a": "waw", "b": "no", "c_abs": "wc_absw"}
    project.write(
        "h.json", [{"question_id": k, "hypothesis": v, "ms": 3} for k, v in texts.items()]
    )
    status, output = memops("score", "gpt-4o", "h.json", "suite.json")
    assert status == 0
    assert "Accuracy: 0.6667\n\tsingle-session-user: 1.0 (1)\n\tmulti-session: 0.5 (2)\n" in output
    log = project.path / "h.json.eval-results-gpt-4o"
    assert json.loads(log.read_text().splitlines()[1]) == {
        "question_id": "b",
        "hypothesis": "no",
        "ms": 3,
        "autoeval_label": {"model": "gpt-4o-2024-08-06", "label": False},
    }
    summary = (
        "Task-averaged Accuracy: 0.75\nOverall Accuracy: 0.6667\nAbstention Accuracy: 1.0 (1)\n"
    )
    assert memops("metrics", log, "suite.json")[1].endswith(summary)
    assert memops("metrics", "gpt-4o", log, "suite.json")[1].endswith(summary)
    assert memops("metrics", "rules", log, "suite.json")[0] == 4


def test_score_alone_defaults_to_openai_and_sends_it_only_its_own_key(
    project, server, memops, monkeypatch
):
    monkeypatch.setattr("pytest_memops._cli.judging._OPENAI", server.url)
    monkeypatch.delenv("LLM_BASE_URL")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-openai")
    project.suite(rows(1))
    answer(project, q0="wq0w")
    assert memops("score", "org/model", "answers.jsonl", "suite.json")[0] == 0
    assert [(request.key, request.model) for request in server.requests] == [
        ("sk-openai", "org/model")
    ]
    assert (project.path / "answers.jsonl.eval-results-org_model").exists()
    assert memops("audit-judge", "model")[0] == 4


def test_score_keeps_the_earlier_log_when_a_verdict_is_lacking(project, server, memops):
    server.script = lambda request: "Perhaps." if "q1" in request.prompt else "yes"
    project.suite(rows(2))
    answer(project, q0="a", q1="b")
    earlier = json.dumps({"question_id": "q0", "hypothesis": "a", "autoeval_label": {}})
    log = project.write("answers.jsonl.eval-results-m", earlier)
    status, output = memops("score", "m", "answers.jsonl", "suite.json")
    assert (status, log.read_text()) == (10, earlier)
    assert "(q1)" in output
    assert "Accuracy" not in output


def test_an_audit_of_a_labelled_file(project, server, memops):
    def labelled(gold, hypothesis, label):
        return {"question": "?", "answer": gold, "hypothesis": hypothesis, "label": label}

    known = [labelled("a", "a", True), labelled("b", "b", 1), labelled("c", "not c", False)]
    project.write_lines("known.jsonl", [*known, labelled("d", "x", 0)])
    status, output = memops("audit-judge", "m", "known.jsonl")
    assert status == 1
    assert 'Accepted "not c" for "c"\nAgreement: 75.0%\nCohen\'s kappa: 0.500' in output
    assert memops("audit-judge", "m", "known.jsonl", "--max-false-accepts=0.5")[0] == 0


def test_the_rules_pass_the_bundled_audit(project, memops):
    assert memops("audit-judge", "rules")[0] == 0
