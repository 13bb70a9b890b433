"""What report.html holds, read without a browser."""

import base64
import gzip
import json
import re
import shlex
from datetime import datetime

import pytest
from hypothesis import strategies as st

from builders import CASE, conversations, mixed_rows, row, rows
from pytest_memops._report.contents import read_report
from pytest_memops._report.html.charts import Plot, Point
from pytest_memops._report.html.page import render_html
from seeded import given

NOTEBOOK = "--memory-system=notebook"


def page_of(project, folder="reports/latest"):
    return (project.path / folder / "report.html").read_text(encoding="utf-8")


def words_on(page):
    return " ".join(re.sub(r"(?s)<(script|style).*?</\1>|<.*?>", " ", page).split())


def packed(page, name):
    text = re.search(rf'id="packed-{name}"[^>]*>([^<]*)', page)[1]
    return json.loads(gzip.decompress(base64.b64decode(text)))


def contexts_on(page):
    data = packed(page, "contexts")
    texts = ["\n".join(data["lines"][n] for n in each["lines"]) for each in data["memories"]]
    return [[texts[number] for number in numbers] for numbers in data["of_rows"]]


def test_an_evidence_score_is_not_called_accuracy(project):
    suite = project.suite(rows(2))
    project.run(NOTEBOOK, "--memory-system=no-context", suite)
    words = words_on(page_of(project))
    assert "100.0% evidence found" in words
    assert "Evidence found against tokens" in words
    assert "accuracy" not in words.lower()
    project.run(NOTEBOOK, suite, "--memory-reader=extractive")
    assert "Accuracy by ability" in words_on(page_of(project))


def test_an_invalid_run_shows_no_score_and_keeps_the_last_valid_page(project):
    suite = project.suite(rows(3))
    project.run(NOTEBOOK, suite)
    valid = page_of(project)
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                assert "q1" not in query.text, "<b>down</b>"
                return self.notes
    """)
    assert project.run("--memory-system=mine", suite).ret == 10
    words = words_on(page_of(project))
    assert re.search("INVALID.*&lt;b&gt;down.*No score", words)
    assert not re.search(r"\d\.\d%", words)
    assert page_of(project, "reports/latest/last-valid") == valid


def test_only_what_ran_whole_has_a_score(project):
    project.run(NOTEBOOK, project.suite(mixed_rows(2)), "-k", "temporal or q1")
    chart = re.search("No score A partial run: 1 question (.*?) 0% 50%", words_on(page_of(project)))
    assert re.findall(r"(\S+) [\d.]+% \d", chart[1]) == ["temporal"]


def test_a_problem_takes_the_score_of_each_run_that_it_concerns(project):
    project.run(NOTEBOOK, "--memory-system=no-context", project.suite(rows(2)))
    for problem, unscored in (("notebook on suite: it broke.", 1), ("A worker went down.", 2)):
        report, results = read_report(project.path / "reports/latest")
        report.invalidate(problem)
        assert words_on(render_html(report, results)).count("No score") == unscored


def test_the_page_says_when_and_at_which_commit(project):
    project.run(NOTEBOOK, project.suite(rows(1)))
    report, results = read_report(project.path / "reports/latest")
    report.created_at, report.commit = datetime.fromisoformat("2026-03-02T10:30+01:00"), "ab" * 20
    assert "2026-03-02 09:30 UTC · commit abababab " in words_on(render_html(report, results))


def test_merged_shards_keep_their_contexts_and_commands(project, memops):
    suite = project.suite(conversations(3, 2))
    project.run(NOTEBOOK, suite, "--memory-report=whole")
    for number in (1, 2):
        project.run(NOTEBOOK, suite, f"--memory-shard={number}/2", f"--memory-report=s{number}")
    assert memops("merge", "s1", "s2")[0] == 0
    whole, merged = page_of(project, "whole"), page_of(project)
    assert packed(merged, "questions") == packed(whole, "questions")
    assert contexts_on(merged) == contexts_on(whole)
    assert contexts_on(whole)[0] == [f"Locker c0x{n} opens with wc0x{n}w." for n in (0, 1)]

    (project.path / "s1/contexts.jsonl").unlink()
    assert memops("merge", "s1", "s2")[0] == 0
    assert [] in contexts_on(page_of(project))
    project.run(NOTEBOOK, suite, "--memory-report=s2")
    assert not (project.path / "s2/contexts.jsonl").exists()


def test_when_room_runs_out_wrong_answers_keep_their_context(project, monkeypatch):
    monkeypatch.setattr("pytest_memops._report.html.questions.CONTEXT_BYTES", 10)
    monkeypatch.setenv("LOSE", "q2")
    project.run(NOTEBOOK, project.suite(rows(4)))
    assert packed(page_of(project), "questions")[0]["question_id"] == "q2"
    assert contexts_on(page_of(project)) == [["The weather was dull all week."]]


def test_the_funnel_and_the_retention_curve(project, monkeypatch):
    monkeypatch.setenv("LOSE", "Oslo.")
    project.system("""
        class Mine(Notebook):
            def dump(self):
                return self.notes
    """)
    project.write("ana.memory.yaml", CASE)
    project.run("--memory-system=mine", "--memory-diagnose", "--memory-delays=0,1")
    words = words_on(page_of(project))
    assert "formation 1 blamed 1 of 2 passed" in words
    assert re.search("Retention: evidence found over time .* mine: 50.0% at 0", words)


def test_a_question_that_only_lost_a_stage_is_not_lost(project, monkeypatch):
    project.system("""
        class Mine(Notebook):
            def dump(self):
                return self.notes

            def search(self, query):
                return []
    """)
    project.write("ana.memory.yaml", CASE)
    run = "--memory-system=mine", "--memory-diagnose", "--memory-baseline=baseline.json"
    project.run(*run, "--memory-update-baseline", "--memory-accept-collapse")
    monkeypatch.setenv("LOSE", "Oslo.")
    project.run(*run, "--memory-max-drop=formation=0")
    assert re.search(
        "tripped mine on project: formation .* lost ana/city", words_on(page_of(project))
    )
    assert [each["flip"] for each in packed(page_of(project), "questions")] == [None, None]


def test_the_length_curve(project, monkeypatch):
    monkeypatch.setenv("LOSE", "b0")
    suites = project.suite(rows(2), "short.json"), project.suite(rows(2, prefix="b"), "long.json")
    project.run(NOTEBOOK, *suites)
    report, results = read_report(project.path / "reports/latest")
    assert "against the length" not in words_on(render_html(report, results))
    for run in report.runs:
        run.metrics["history_tokens"] = {"short": 8000, "long": 2_000_000}[run.suite]
    words = words_on(render_html(report, results))
    assert re.search("against the length .* 100.0% at 8k .* 50.0% at 2M", words)


@given(st.lists(st.floats(1e-6, 1e9), min_size=1), st.booleans())
def test_every_point_falls_on_its_axis(values, logarithmic):
    plot = Plot("", "", {"": [Point(x, 1) for x in values]}, logarithmic)
    assert all(-1e-9 <= plot.share(x) <= 1 + 1e-9 for x in values)


def rerun(project, question_id, secret=""):
    (own,) = [r for r in packed(page_of(project), "questions") if r["question_id"] == question_id]
    before = project.report()
    program, *arguments = shlex.split(own["command"].replace("FILL_IN", secret))
    assert (program, project.run(*arguments).ret) == ("pytest", 0)
    assert project.report() == before
    (verdict,) = project.verdicts("reports/rerun")
    assert verdict in project.verdicts()
    assert verdict["question_id"] == question_id
    (again,) = project.report("reports/rerun")["runs"]
    (first,) = [run for run in before["runs"] if run["rerun"] == again["rerun"]]
    assert again["system_setup"] == first["system_setup"]
    assert {**again["conditions"], "dataset": ""} == {**first["conditions"], "dataset": ""}


@pytest.mark.parametrize("workers", ["-n0", "-n2"])
def test_the_command_reruns_one_question_as_it_was_asked(project, server, workers):
    project.ini("memory_min = temporal=1")
    odd = "it's $a `b` é"
    project.run(
        NOTEBOOK,
        workers,
        project.suite([*mixed_rows(2), row(odd)], "my data/the suite.json"),
        project.suite(mixed_rows(1), "other.json"),
        "--memory-reader=m",
        "--memory-judge=rules",
        "--memory-top-k=3",
        "--memory-context=99",
        "--memory-diagnose",
        "--memory-option=notebook:style=very terse",
    )
    rerun(project, odd)


def test_the_command_for_a_case_file_and_a_parametrized_fixture(project):
    project.system("""
        @pytest.fixture(scope="session", params=["big one"])
        def sized():
            return Notebook
    """)
    project.write("cases/ana.memory.yaml", CASE)
    project.write("cases/bo.memory.yaml", CASE)
    project.run("--memory-system=sized", "--memory-min=overall=0.5")
    rerun(project, "bo/city")


def test_the_command_for_suites_of_one_name_and_answers_from_a_file(project):
    project.write_lines("answers.jsonl", [{"question_id": n, "hypothesis": "waw"} for n in "ab"])
    suites = [project.suite([row(name)], f"{name}/suite.json") for name in "ab"]
    project.run("--memory-answers=answers.jsonl", *suites)
    (command, _) = [each["command"] for each in packed(page_of(project), "questions")]
    assert project.run(*shlex.split(command)[1:]).ret == 0
    assert [each["outcome"] for each in project.verdicts("reports/rerun")] == ["wrong"]


@pytest.mark.parametrize(
    "option", ["api_key=hunter2", "db=postgres://me:hunter2@db/x", "x=hunter2hunter2hunter2"]
)
def test_the_command_holds_no_secret(project, option):
    project.ini("memory_option = password=swordfish")
    project.run(NOTEBOOK, project.suite(rows(2)), f"--memory-option={option}")
    stored = json.dumps([project.report(), packed(page_of(project), "questions")])
    assert not re.search("hunter2|swordfish", stored)
    rerun(project, "q1", secret=option.partition("=")[2])
