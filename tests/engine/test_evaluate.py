"""`evaluate`, its async twin and `load_report`; and a user's own judge and matcher."""

import asyncio
import signal
import subprocess
import sys
import threading
import time

import pytest

from builders import CASE, conversations, mixed_rows, rows
from pytest_memops import InputError, Judgement, Recall, evaluate, evaluate_async, load_report
from scripted_server import failure


class Notebook:
    def __init__(self, scope):
        self.scope, self.notes = scope, []

    def add(self, session):
        self.notes += [Recall(turn.content, [turn.id], session.at) for turn in session.turns]

    def search(self, query):
        return self.notes[-query.k :]


class Blank(Notebook):
    def search(self, query):
        return ["Nothing of note."]


@pytest.fixture
def suite(project):
    return project.write("suite.json", mixed_rows(3))


def without_timings(report):
    return report.model_dump(exclude={"created_at": True, "runs": {"__all__": {"cost", "rerun"}}})


@pytest.mark.parametrize(
    ("typed", "keywords"),
    [
        ("--memory-sample=20 --memory-top-k=10", {"sample": 20, "top_k": 10}),
        (
            "--memory-shard=1/4 --memory-diagnose --memory-delays=0,5 --memory-reader=extractive",
            {"shard": (1, 4), "diagnose": True, "delays": [0, 5], "reader": "extractive"},
        ),
        ("--memory-sample=9 --memory-min=overall=0.9", {"sample": 9, "min": {"overall": 0.9}}),
    ],
)
def test_it_gives_what_pytest_gives(project, typed, keywords):
    project.run("--memory-system=rag,no-context", *typed.split())
    ours, pytests = evaluate(["rag", "no-context"], **keywords), load_report("reports/latest")
    assert ours.verdicts == pytests.verdicts
    assert [each.model_dump(mode="json") for each in ours.verdicts] == project.verdicts()
    if "shard" not in keywords:  # which keeps each call's time
        assert without_timings(ours) == without_timings(pytests)


def test_it_finds_the_projects_cases_and_writes_only_when_asked(project):
    project.write("cases/ana.memory.yaml", CASE)
    project.write("build/old.memory.yaml", CASE)
    report = evaluate(Notebook)
    (run,) = report.runs
    assert (report.status, run.system, run.suite) == ("passed", "Notebook", "project")
    assert run.abilities["update"].accuracy == 1
    assert "old.memory.yaml" in run.warnings[0]
    assert not (project.path / "reports").exists()
    stored = evaluate(Notebook, report="out")
    assert load_report("out/report.json").verdicts == stored.verdicts == report.verdicts


def test_it_never_imports_pytest(project):
    script = (
        "import sys, pytest_memops as m\n"
        "[getattr(m, name) for name in m.__all__]\n"
        "print(m.evaluate('rag', sample=7, report='out').status, '_pytest' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "passed False\n"


def test_it_works_where_a_loop_is_running_and_its_twin_uses_that_loop(suite):
    loops = set()

    class Async(Notebook):
        async def add(self, session):
            loops.add(asyncio.get_running_loop())
            super().add(session)

    async def in_a_notebook():
        awaited = await evaluate_async(Async, suite=suite)
        assert loops == {asyncio.get_running_loop()}
        return awaited, evaluate(Async, suite=suite)

    awaited, called = asyncio.run(in_a_notebook())
    assert awaited.verdicts == called.verdicts
    assert called.runs[0].overall.correct == 6


def test_ctrl_c_in_a_notebook_stops_the_run_and_closes_the_system(project):
    events = []

    class Interrupted(Notebook):
        def search(self, query):
            events.append("search")
            if len(events) == 1:
                signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
            time.sleep(0.05)
            return []

        def close(self):
            events.append("close")

    async def in_a_notebook():
        with pytest.raises(KeyboardInterrupt):
            evaluate(Interrupted, suite=project.write("suite.json", conversations(1, 200)))

    loop = asyncio.new_event_loop()
    loop.run_until_complete(in_a_notebook())
    loop.close()
    assert events[-1] == "close"
    assert len(events) < 100


def test_a_baseline_is_shared_with_pytest(project, suite):
    assert evaluate({"notebook": Notebook}, suite=suite, baseline="b.json", update_baseline=True)
    gated = "--memory-system=notebook", "--memory-suite=suite.json", "--memory-baseline=b.json"
    assert project.run(*gated).ret == 0
    assert evaluate({"notebook": Blank}, suite=suite, baseline="b.json").status == "regressed"


def test_options_reach_the_system_they_are_for(suite):
    seen = set()

    def spy(scope):
        seen.add(tuple(scope.options.items()))
        return Notebook(scope)

    evaluate([spy, "bm25"], suite=suite, option={"size": 3, "bm25:granularity": "turn"})
    assert seen == {(("size", "3"),)}


def test_an_outage_is_returned_as_an_invalid_run(suite, server):
    server.script = lambda request: failure(401)
    report = evaluate(["rag", Notebook], suite=suite, reader="m", concurrency=1)
    assert report.status == "invalid"
    assert {(each.outcome, "401" in each.reason) for each in report.verdicts} == {("error", True)}
    assert len(report.verdicts) == 12


def test_answers_from_a_file_need_no_system(project):
    project.write_lines("a.jsonl", [{"question_id": "q0", "hypothesis": "wq0w"}])
    report = evaluate(answers="a.jsonl", suite=project.write("suite.json", rows(1)))
    assert [each.outcome for each in report.verdicts] == ["correct"]


@pytest.mark.parametrize(
    ("system", "keywords", "message"),
    [
        (None, {}, "needs a system"),
        ("rga", {}, 'Did you mean "rag"'),
        (Notebook(None), {}, "Return the class"),
        ([Notebook, Notebook], {}, "two systems are called"),
        ([type("rag", (Notebook,), {}), "bm25,rag"], {}, 'two systems are called "rag"'),
        ({"old": "rag"}, {}, "only a factory can be given a name"),
        ("rag", {"judge": object()}, "judge: should be text"),
        ("rag", {"reader": print}, "reader: should be text"),
        ("rag", {"option": {"client": object()}}, "option: should be text"),
        ("rag", {"topk": 5}, 'Did you mean "top_k"'),
        ("rag", {"top_k": 0}, "whole number"),
        ("rag", {"no_gates": "false"}, "True or False"),
        ("rag", {"baseline": ""}, "has no value"),
        ("rag", {"baseline": "lost.json"}, "lost.json"),
        ("rag", {"min": {"updaet": 0.5}}, "updaet"),
        ("rag", {"suite": "lost.json"}, "no such file"),
        ("rag", {"reader": "m"}, "needs an endpoint"),
        ("rag", {"strict": True}, "Run pytest with --memory-strict"),
    ],
)
def test_it_raises_where_pytest_would_exit_4_and_leaves_the_report(
    project, suite, system, keywords, message
):
    evaluate("rag", suite=suite, report="out")
    before = (project.path / "out/report.json").read_bytes()
    with pytest.raises(InputError, match=message):
        evaluate(system, **{"suite": suite, "report": "out", **keywords})
    assert (project.path / "out/report.json").read_bytes() == before


def test_a_users_own_judge_decides(suite):
    async def picky(answer, *, question, gold, rubric):
        return Judgement(rubric == "fact" and gold in answer, f"Asked: {question}")

    report = evaluate("rag", suite=suite, reader="extractive", judge=picky)
    assert report.runs[0].judge == "picky"
    assert [each.outcome for each in report.verdicts] == ["correct"] * 3 + ["wrong"] * 3
    assert report.verdicts[0].reason == "Asked: What opens locker q0?"


@pytest.mark.parametrize(
    ("judge", "reason"),
    [(lambda answer, **_: "no", "returned 'no'"), (lambda answer, **_: 1 / 0, "ZeroDivision")],
)
def test_a_judge_that_gives_no_decision_is_an_error(suite, judge, reason):
    report = evaluate("rag", suite=suite, reader="extractive", judge=judge)
    assert report.status == "invalid"
    assert all(reason in each.reason and each.answer for each in report.verdicts)


def test_a_users_own_matcher_decides_what_is_not_a_copy(suite):
    def matcher(evidence, *, question, memories):
        return "q1" in evidence and "q1" in question and list(memories) == ["Nothing of note."]

    report = evaluate([Blank, Notebook], suite=suite, matcher=matcher)
    assert [run.overall.correct for run in report.runs] == [1, 6]


OWN = """
import pytest

@pytest.fixture(scope="{scope}")
def lenient():
    return lambda answer, *, question, gold, rubric: True

@pytest.fixture(scope="session")
def trusting():
    return lambda evidence, *, question, memories: True

@pytest.fixture(scope="session")
def blank():
    class Blank:
        def __init__(self, scope): pass
        def add(self, session): pass
        def search(self, query): return ["Nothing of note."]
    return Blank
"""


@pytest.mark.parametrize(
    "options",
    [
        "--memory-system=no-context --memory-reader=extractive --memory-judge=lenient",
        "--memory-system=no-context --memory-reader=extractive --memory-judge=lenient -n2",
        "--memory-system=blank --memory-matcher=trusting",
    ],
)
def test_a_judge_or_a_matcher_can_be_a_fixture(project, suite, options):
    project.write("tests/conftest.py", OWN.format(scope="session"))
    assert project.run("--memory-suite=suite.json", *options.split()).ret == 0
    assert project.overall()["correct"] == 6


def test_the_judge_fixture_uses_the_users_own_judge(project):
    project.write("conftest.py", OWN.format(scope="session"))
    project.write(
        "test_it.py", "def test(memory_judge):\n assert memory_judge('a', question='?', gold='b')"
    )
    assert project.run("--memory-judge=lenient").ret == 0
    assert project.run().ret == 1


@pytest.mark.parametrize(
    ("judge", "message"), [("lenient", "has function scope"), ("lennient", "needs an endpoint")]
)
def test_a_judge_that_cannot_be_used_is_refused(project, suite, judge, message):
    project.write("conftest.py", OWN.format(scope="function"))
    options = "--memory-system=rag", "--memory-reader=extractive", f"--memory-judge={judge}"
    assert message in project.refuses("--memory-suite=suite.json", *options)
