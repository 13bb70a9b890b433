"""Faults that people report of other memory benchmarks. None may happen here."""

import subprocess
import sys
import threading

import pytest

from builders import CASE, conversation, conversations, mixed_rows, row, rows, turn
from scripted_server import completion, failure, faithful

RAG, MINE, NOTEBOOK = "--memory-system=rag", "--memory-system=mine", "--memory-system=notebook"
READER, ANSWERS = "--memory-reader=m", "--memory-answers=answers.jsonl"
SPY = """
    class Mine(Notebook):
        def add(self, session):
            log(ascii((session.id, str(session.at), [(t.id, t.content) for t in session.turns])))
            super().add(session)
"""


def answering(text):
    return f"class Mine(Notebook):\n    def answer(self, query):\n        return {text!r}"


def test_locomo_categories_map_to_the_right_abilities(project):
    project.system(answering("Leeds"))
    golds = {1: "Leeds", 2: "Friday", 3: "pottery", 4: "Bruno", 5: None}
    qa = [{"question": "Which?", "answer": gold, "category": n} for n, gold in golds.items()]
    project.run(MINE, "--memory-reader=system", project.suite([conversation("c", ["Hi"], qa)]))
    abilities = project.report()["runs"][0]["abilities"]
    assert {name: tally["accuracy"] for name, tally in abilities.items()} == {
        "multi-session": 1,
        "temporal": 0,
        "reflection": 0,
        "extraction": 0,
        "abstention": 0,
    }


@pytest.mark.parametrize(
    ("answer", "outcome"), [("red", "wrong"), ("that never came up", "correct")]
)
def test_an_adversarial_answer_is_the_trap_not_the_gold(project, answer, outcome):
    project.system(answering(answer))
    qa = [{"question": "What colour is Bo's car?", "adversarial_answer": "red", "category": 5}]
    project.run(MINE, "--memory-reader=system", project.suite([conversation("c", ["Hi"], qa)]))
    assert project.outcomes() == {"c_q0": outcome}


def test_a_judge_that_agrees_with_everything_fails_its_audit(project, server, memops):
    server.script = lambda request: "Yes."
    status, output = memops("audit-judge", "m")
    assert status == 1
    assert 'Accepted "You have some kind of pet, a smallish one." for "a beagle"' in output


@pytest.mark.parametrize(
    ("reply", "outcome"), [("INCORRECT", "error"), ("No, the eyes differ", "wrong")]
)
def test_a_verdict_is_not_found_by_substring(project, server, reply, outcome):
    server.script = lambda request: reply
    project.run(RAG, READER, project.suite(rows(1)))
    assert project.outcomes() == {"q0": outcome}


@pytest.mark.parametrize("reply", [failure(401), failure(402), completion("", "length")])
@pytest.mark.parametrize("workers", ["0", "2"])
def test_an_outage_is_a_quick_stop_and_never_a_score(project, server, reply, workers):
    baseline = "--memory-baseline=b.json", "--memory-update-baseline"
    project.run(RAG, READER, project.suite(rows(2)), *baseline)
    earlier = project.verdicts(), (project.path / "b.json").read_text()
    server.script, server.requests = (lambda request: reply), []
    arguments = "--memory-no-cache", "--memory-concurrency=4", "-n", workers
    result = project.run(RAG, READER, project.suite(rows(200)), *baseline, *arguments)
    assert (result.ret, project.overall()["accuracy"]) == (10, None)
    assert len(server.requests) < 30
    assert ".0%" not in result.stdout.str()
    assert (
        project.verdicts("reports/latest/last-valid"),
        (project.path / "b.json").read_text(),
    ) == earlier


def test_an_abs_id_is_judged_by_the_abstention_rule_whatever_its_type(project, server):
    project.system(answering("I don't know"))
    server.script = lambda request: "yes" if "cannot be answered" in request.prompt else "no"
    suite = project.suite([row("q1_abs", "multi-session"), row("q1", "multi-session")])
    for judge in ("m", "rules"):
        project.run(MINE, "--memory-reader=system", f"--memory-judge={judge}", suite)
        assert [(v["ability"], v["category"], v["outcome"]) for v in project.verdicts()] == [
            ("multi-session", "multi-session", "wrong"),
            ("abstention", "multi-session", "correct"),
        ]


def test_four_answers_to_a_hundred_questions_are_no_perfect_score(project, memops):
    project.write_lines(
        "answers.jsonl", [{"question_id": f"q{n}", "hypothesis": f"wq{n}w"} for n in range(4)]
    )
    result = project.run(ANSWERS, project.suite(rows(100)))
    assert (result.ret, project.overall()["accuracy"]) == (10, None)
    result.stdout.fnmatch_lines(["*no result for 96 questions (q4, q5*no line for it*"])
    status, output = memops("score", "rules", "answers.jsonl", "suite.json")
    assert status == 4
    assert "96 ids missing: q4" in output


def test_one_answer_given_four_times_is_named(project, memops):
    project.write_lines("answers.jsonl", [{"question_id": "q0", "hypothesis": "wq0w"}] * 4)
    assert "more than once: q0" in project.refuses(ANSWERS, project.suite(rows(4)))
    assert "more than once: q0" in memops("score", "rules", "answers.jsonl", "suite.json")[1]


def test_a_session_keeps_its_date_in_any_time_zone(project, server, monkeypatch):
    project.system(SPY)
    qa = [{"question": "When?", "answer": "6 May 2023", "category": 2, "evidence": ["D1:1"]}]
    suite = project.suite([conversation("c", ["I swam yesterday."], qa)])
    for zone in ("AAA-14", "BBB+12"):
        monkeypatch.setenv("TZ", zone)
        project.pytester.runpytest_subprocess(MINE, READER, suite, "--memory-no-cache")
    first, second = [event for event in project.events() if "swam" in event]
    assert first == second
    assert "2023-05-07 13:56:00" in first
    assert [r.body for r in server.requests[:2]] == [r.body for r in server.requests[2:]]


def test_sessions_arrive_in_date_order_with_their_labels_aligned(project, monkeypatch):
    project.system(SPY)
    sessions = {
        "2023/06/01": [turn("moved to Oslo", True)],
        "2023/03/01": [turn("live in Rome", True)],
    }
    suite = project.suite([row("a", "knowledge-update", sessions, answer="Oslo")])
    monkeypatch.setenv("LOSE", "Rome")
    project.run(MINE, suite).assert_outcomes(passed=1)
    assert project.events()[1:3] == [
        "('s1', '2023-03-01 00:00:00', [('s1t1', 'live in Rome')])",
        "('s2', '2023-06-01 00:00:00', [('s2t1', 'moved to Oslo')])",
    ]
    monkeypatch.setenv("LOSE", "Oslo")
    project.run(MINE, suite)
    assert project.verdicts()[0]["missed_evidence"] == ["moved to Oslo"]


def test_one_of_two_gold_sessions_and_a_k_that_covers_everything(project, monkeypatch):
    texts = {
        "2023/01/01": ("first", True),
        "2023/01/02": ("second", True),
        "2023/01/03": ("filler", None),
    }
    suite = project.suite([row("a", "multi-session", {at: [turn(*t)] for at, t in texts.items()})])
    monkeypatch.setenv("LOSE", "second")
    result = project.run(NOTEBOOK, suite, "--memory-top-k=50")
    metrics = project.report()["runs"][0]["metrics"]
    assert (metrics["session_recall_any@50"], metrics["session_recall_all@50"]) == (1, 0)
    result.stdout.fnmatch_lines(["*k=50 covers the whole history*"])


def test_utf8_loads_prints_and_round_trips_under_any_locale(project, monkeypatch):
    for name, value in {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}.items():
        monkeypatch.setenv(name, value)
    project.write("ana.memory.yaml", CASE)
    suites = project.suite([row("a", answer="Álvaro 🙂")]), "--memory-suite=ana.memory.yaml"
    result = project.pytester.runpytest_subprocess("--memory-system=no-context", *suites, "-v")
    assert result.ret == 0
    assert result.stdout.str().count("lvaro") == 3
    assert [verdict["gold"] for verdict in project.verdicts()].count("Álvaro 🙂") == 2
    assert "Álvaro 🙂" in (project.path / "reports/latest/report.md").read_text(encoding="utf-8")


def test_a_429_is_waited_out_and_lowers_the_concurrency(project, server):
    both_refused = threading.Barrier(2)

    def script(request):
        if request.number <= 2:
            both_refused.wait(10)
            return failure(429, Retry_After=1)
        threading.Event().wait(0.05)
        return faithful(request)

    server.script = script
    project.run(RAG, READER, project.suite(rows(6)), "--memory-concurrency=2").assert_outcomes(
        passed=6
    )
    refused = server.requests[0]
    (again,) = [request for request in server.requests[1:] if request.body == refused.body]
    assert again.at - refused.at >= 1
    assert server.requests[3].at - server.requests[2].at >= 0.05


@pytest.mark.usefixtures("_cold_start")
@pytest.mark.parametrize("calls_before_the_kill", [0, 7, 21])
def test_a_killed_run_resumes_without_paying_twice(project, server, calls_before_the_kill):
    arguments = [NOTEBOOK, READER, project.suite(conversations(2, 6)), "--memory-concurrency=1"]
    project.run(*arguments, "--memory-no-cache", "--memory-report=unbroken")
    server.requests.clear()
    with subprocess.Popen(
        [sys.executable, "-m", "pytest", *arguments], stdout=subprocess.DEVNULL
    ) as run:

        def kill_in_time(request):
            if request.number > calls_before_the_kill:
                run.kill()
            return faithful(request)

        server.script = kill_in_time
    server.script = faithful
    assert (run.returncode, project.run(*arguments).ret) == (-9, 0)
    assert project.verdicts() == project.verdicts("unbroken")
    assert len(server.requests) == 24 + 1  # the one that was in flight


def test_a_prompt_that_is_too_long_errors_alone_and_is_not_retried(project, server):
    too_long = failure(
        400, "request exceeds the available context size", "exceed_context_size_error"
    )
    server.script = lambda request: too_long if "q1" in request.prompt else faithful(request)
    assert project.run(RAG, READER, project.suite(rows(3))).ret == 10
    assert project.outcomes() == {"q0": "correct", "q1": "error", "q2": "correct"}
    assert len(server.requests) == 5


def test_workers_change_no_verdict_and_make_one_gate_decision(project, monkeypatch):
    monkeypatch.setenv("LOSE", "t1 q2")
    arguments = NOTEBOOK, project.suite(mixed_rows(5)), "--memory-min=overall=0.9"
    alone = project.run(*arguments, "-n0", "--memory-report=alone")
    spread = project.run(*arguments, "-n2")
    assert project.verdicts() == project.verdicts("alone")
    assert project.report()["gates"] == project.report("alone")["gates"]
    assert alone.parseoutcomes() == spread.parseoutcomes() == {"passed": 8, "wrong": 2, "failed": 1}


def test_nothing_that_a_system_receives_tells_evidence_from_filler(project):
    project.system("""
        class Mine(Notebook):
            def add(self, session):
                log(repr((session, self.scope)))
                self.notes.insert(0 if "answer" in repr(session) else 99, session.turns[0].content)
            def search(self, query):
                return self.notes[:1]
    """)
    project.run(MINE, project.suite([row("zq9")]))
    assert project.outcomes() == {"zq9": "wrong"}
    assert not [event for event in project.events() if "answer" in event or "filler" in event]
    assert "zq9" not in project.events()[1]


def test_an_empty_memory_that_cites_every_turn_scores_nothing(project):
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                return [Recall("", [source for note in self.notes for source in note.sources])]
    """)
    project.run(MINE, project.suite(rows(3)))
    assert (project.overall()["scored"], project.overall()["accuracy"]) == (3, 0)
