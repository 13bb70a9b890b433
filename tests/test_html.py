"""What report.html holds, read without a browser."""

import base64
import gzip
import json
import re

from hypothesis import strategies as st

from builders import CASE, conversations, rows
from pytest_memops._report.folder import read_report
from pytest_memops._report.html.page import render_html
from pytest_memops._report.html.plot import Plot, Point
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
