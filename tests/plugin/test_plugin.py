"""Collection, selection, outcomes, and pytest's own options."""

import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import pytest

from builders import CASE, conversations, row, rows

RAG, NOTEBOOK = "--memory-system=rag", "--memory-system=notebook"


def collected(result):
    return [line for line in result.outlines if "::" in line]


@pytest.mark.usefixtures("_cold_start")
def test_unused_it_collects_nothing_imports_nothing_and_writes_nothing(project):
    project.write("ana.memory.yaml", CASE)
    project.ini("memory_min = overall=0.9", "filterwarnings = error")
    project.write(
        "test_plain.py",
        "import sys\n"
        "def test_light():\n"
        "    heavy = {'openai', 'pydantic', 'numpy', 'scipy', 'yaml', 'rank_bm25', 'msgspec'}\n"
        "    assert not heavy & set(sys.modules)\n",
    )
    result = project.pytester.runpytest_subprocess()
    result.assert_outcomes(passed=1, warnings=0)
    assert not result.errlines
    assert "memops:" not in result.stdout.str()
    assert not (project.path / "reports").exists()


def test_an_empty_project_runs_the_starter_and_says_so(project):
    result = project.run(RAG, "-k", "temporal")
    result.stdout.fnmatch_lines(["memops: rag on starter (bundled*", "temporal *", "PASSED*"])
    assert result.ret == 0
    assert list(project.report()["runs"][0]["abilities"]) == ["temporal"]


def test_case_files_are_collected_like_test_files(project):
    project.write("cases/ana.memory.yaml", CASE)
    project.write("build/ignored.memory.yaml", "not a case")
    assert collected(project.run(RAG, "--collect-only", "-q")) == [
        "cases/ana.memory.yaml::rag[extraction-ana/earlier]",
        "cases/ana.memory.yaml::rag[update-ana/city]",
    ]
    assert not (project.path / "reports").exists()


def test_case_files_outside_testpaths_are_found(project):
    project.write("cases/ana.memory.yaml", CASE)
    project.write("tests/test_plain.py", "def test_plain(): pass")
    project.ini("testpaths = tests")
    project.run(RAG).assert_outcomes(passed=3)


def test_one_named_test_file_brings_in_no_benchmark(project):
    project.write("test_plain.py", "def test_plain(): pass")
    project.run(RAG, "test_plain.py").assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("update", ["test_update", "update-temporal_q1"]),
        ("TEMPORAL", ["temporal-A02_update_q3"]),
        ("not update", ["abstention-update_abs", "temporal-A02_update_q3"]),
        ("abstention or A02", ["abstention-update_abs", "temporal-A02_update_q3"]),
    ],
)
def test_k_selects_exactly_an_ability(project, expression, expected):
    records = [
        row("A02_update_q3", "temporal-reasoning"),
        row("temporal_q1", "knowledge-update"),
        row("update_abs", "knowledge-update"),
    ]
    project.write("test_plain.py", "def test_update(): pass")
    suite = project.suite(records, "temporal-updates.json")
    ids = collected(project.run(RAG, suite, "--collect-only", "-q", "-k", expression))
    assert sorted(each.split("::")[1].removeprefix("rag[").rstrip("]") for each in ids) == expected


def test_each_question_has_its_abilitys_marker(project):
    suite = project.suite([row("a", "multi-session"), row("b")])
    project.run(RAG, suite, "--strict-markers", "-m", "multi-session")
    assert project.outcomes() == {"a": "correct"}


def test_an_id_from_the_output_reruns_that_question(project):
    suite = project.suite(rows(3))
    project.run(NOTEBOOK, suite, "suite::notebook[extraction-q1]").assert_outcomes(passed=1)
    assert project.outcomes() == {"q1": "correct"}


def test_a_wrong_answer_is_shown_and_fails_nothing(project, monkeypatch):
    monkeypatch.setenv("LOSE", "q1")
    result = project.run(NOTEBOOK, project.suite(rows(3)), "-v", "--junitxml=junit.xml")
    assert result.ret == 0
    assert result.parseoutcomes() == {"passed": 2, "wrong": 1}
    result.stdout.fnmatch_lines(
        ["question: *locker q1?", "gold: *wq1w", "missed evidence: Locker q1 opens with wq1w."]
    )
    (skipped,) = ElementTree.parse(project.path / "junit.xml").iter("skipped")
    assert "lacks 1 piece of evidence" in skipped.get("message")


def test_strict_fails_each_wrong_answer(project, monkeypatch):
    monkeypatch.setenv("LOSE", "q1")
    result = project.run(NOTEBOOK, project.suite(rows(3)), "--memory-strict")
    result.assert_outcomes(passed=2, failed=1)
    result.stdout.fnmatch_lines(["missed evidence: Locker q1*"])
    assert result.ret == 1


def test_x_stops_early_closes_instances_and_gives_no_score(project, monkeypatch):
    monkeypatch.setenv("LOSE", "q1")
    suite = project.suite(rows(100))
    result = project.run(NOTEBOOK, suite, "-x", "--memory-strict", "--memory-concurrency=2")
    assert result.ret == 1
    assert project.events().count("open") == project.events().count("close") < 20
    assert project.report()["status"] == "invalid"
    assert project.overall()["accuracy"] is None


@pytest.mark.parametrize("workers", ["0", "2"])
def test_ctrl_c_ends_the_run_even_while_a_system_hangs(project, workers):
    project.system("""
        import time
        class Mine(Notebook):
            def search(self, query):
                log("searching")
                time.sleep(600)
    """)
    command = [sys.executable, "-m", "pytest", "--memory-system=mine", project.suite(rows(4))]
    with subprocess.Popen([*command, "-n", workers], stdout=subprocess.PIPE, text=True) as process:
        try:
            while "searching" not in project.events() and process.poll() is None:
                time.sleep(0.05)
            process.send_signal(signal.SIGINT)
            output, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    assert process.returncode == 2
    assert "KeyboardInterrupt" in output
    assert project.report()["status"] == "invalid"


def test_questions_marked_to_skip_cost_nothing(project):
    project.system("""
        def pytest_collection_modifyitems(items):
            for item in items[1:]:
                item.add_marker(pytest.mark.skip(reason="disputed"))
    """)
    project.run(NOTEBOOK, project.suite(rows(3))).assert_outcomes(passed=1, skipped=2)
    assert project.events() == ["open", "close"]


def test_a_shuffled_run_still_ingests_each_history_once(project):
    project.system("""
        import random
        @pytest.hookimpl(trylast=True)
        def pytest_collection_modifyitems(items):
            random.Random(1).shuffle(items)
    """)
    project.run(NOTEBOOK, project.suite(conversations(3, 8))).assert_outcomes(passed=24)
    assert project.events().count("open") == 3


def test_evidence_mode_skips_what_only_an_answer_can_settle(project):
    unmarked = row("bare", sessions={"2023/05/01": []})
    result = project.run(RAG, project.suite([row("a"), row("a_abs"), unmarked]))
    assert project.outcomes() == {"a": "correct", "a_abs": "skipped", "bare": "skipped"}
    result.stdout.fnmatch_lines(["*skipped*--memory-reader=extractive*"])


def test_a_run_that_can_score_nothing_is_invalid(project):
    assert project.run(RAG, "-k", "abstention").ret == 10
    assert project.overall()["accuracy"] is None


def test_selecting_nothing_is_pytests_usual_status(project):
    assert project.run(RAG, "-k", "no_such_thing").ret == 5


def test_a_failing_ordinary_test_fails_the_run(project):
    project.write("test_plain.py", "def test_plain(): assert False")
    assert project.run(RAG, project.suite(rows(1))).ret == 1


def test_setup_only_is_no_run(project):
    assert project.run(NOTEBOOK, project.suite(rows(1)), "--setup-only").ret == 0
    assert not (project.path / "reports").exists()


def test_an_unknown_system_is_refused_even_where_nothing_would_use_it(project):
    project.write("test_plain.py", "def test_plain(): pass")
    assert "no memory system" in project.refuses("--memory-system=rga", "test_plain.py")
