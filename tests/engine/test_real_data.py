"""The figures that the docs give, on the public datasets and on a real model server."""

import csv
import json
import os
import shlex
from pathlib import Path

import pytest

from blame_accuracy import blamed_rightly
from builders import rows
from pytest_memops import evaluate
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.errata import matches, read_errata

S_SAMPLE, LOCOMO = "longmemeval/s_sample.json", "locomo/locomo10.json"


@pytest.mark.parametrize(
    ("file", "questions", "floor"),
    [
        (S_SAMPLE, 72, 0.8),
        (LOCOMO, 1986, 0.7),
        ("longmemeval/oracle_sample.json", 101, 0.5),
        ("longmemeval/s_before_cleaning_sample.json", 3, 0.5),
    ],
)
def test_the_controls_and_rag(project, data, file, questions, floor):
    report = evaluate(["oracle", "no-context", "rag"], suite=data / file)
    oracle, nothing, rag = (run.overall for run in report.runs)
    assert (report.status, oracle.accuracy, nothing.accuracy) == ("passed", 1, 0)
    assert rag.accuracy >= floor
    assert rag.scored + rag.skipped == questions


def test_locomo_is_ingested_ten_times(project, data):
    suite = f"--memory-suite={data / LOCOMO}"
    project.run("--memory-system=notebook", suite, "--memory-top-k=1", "-n2")
    assert (project.events().count("open"), len(project.verdicts())) == (10, 1986)


def test_losing_the_newest_sessions_trips_the_gate(project, data, monkeypatch):
    project.system("""
        from pytest_memops._systems.builtin.rag import Rag
        class Mine(Rag):
            sessions = 0
            def add(self, session):
                self.sessions += 1
                if self.sessions <= int(os.environ["KEEP"]):
                    super().add(session)
    """)
    arguments = (
        "--memory-system=mine",
        f"--memory-suite={data / S_SAMPLE}",
        "--memory-baseline=b.json",
        "--memory-repeats=1",
    )
    monkeypatch.setenv("KEEP", "999")
    project.run(*arguments, "--memory-update-baseline")
    before = project.outcomes()
    monkeypatch.setenv("KEEP", "40")
    assert project.run(*arguments).ret == 1
    lost = [q for q, now in project.outcomes().items() if (before[q], now) == ("correct", "wrong")]
    markdown = (project.path / "reports/latest/report.md").read_text(encoding="utf-8")
    assert project.report()["gates"][-1]["lost"] == lost
    assert all(question in markdown for question in lost)


@pytest.mark.parametrize(
    ("granularity", "official"),
    [
        ("session", [0.8167, 0.7167, 0.7163, 0.8333, 0.75, 0.7248]),
        ("turn", [0.6667, 0.4333, 0.4897, 0.7333, 0.5333, 0.5231]),
    ],
)
def test_bm25_matches_the_official_retrieval_figures(project, data, granularity, official):
    option = f"--memory-option=granularity={granularity}"
    project.run("--memory-system=bm25", f"--memory-suite={data / S_SAMPLE}", option)
    metrics = project.report()["runs"][0]["metrics"]
    names = [f"{name}@{k}" for k in (5, 10) for name in ("recall_any", "recall_all", "ndcg_any")]
    assert [round(metrics[f"{granularity}_{name}"], 4) for name in names] == official


@pytest.mark.parametrize(
    ("run", "published"),
    [("memory-agents", (0.7275, 0.724, 0.7)), ("mentedb", (0.9328, 0.92, 0.8667))],
)
def test_metrics_matches_the_published_runs(data, memops, run, published):
    log = data / f"longmemeval/runs/{run}.jsonl.eval-results-gpt-4o"
    _, output = memops("metrics", "gpt-4o", log, data / "longmemeval/reference_500.json")
    assert tuple(float(line.split()[2]) for line in output.splitlines()[-3:]) == published


@pytest.mark.skipif("MEMOPS_LOCAL_LLM" not in os.environ, reason="needs a model server's URL")
def test_a_run_against_a_real_server_completes(project, monkeypatch):
    """The model is too small to judge well, so this checks the protocol and no score."""
    monkeypatch.setenv("LLM_BASE_URL", os.environ["MEMOPS_LOCAL_LLM"])
    result = project.run("--memory-system=rag", "--memory-reader=local", project.suite(rows(3)))
    faults = "starts with neither", "finish_reason: length"
    unreadable = sum(any(f in verdict["reason"] for f in faults) for verdict in project.verdicts())
    assert project.overall()["scored"] == 3 - unreadable > 0
    assert result.ret == (10 if unreadable else 0)
    assert all(verdict["reason"] for verdict in project.verdicts())
    assert project.report()["runs"][0]["cost"]["judge"]["input_tokens"] > 0


def test_planted_faults_are_blamed_on_their_stages(data):
    outcomes = blamed_rightly(f"--memory-suite={data / LOCOMO}", "--memory-sample=150")
    together = [each for own in outcomes.values() for each in own]
    assert len(together) > 100
    assert sum(together) / len(together) >= 0.95


def test_a_rag_failure_shrinks_to_a_tenth(project, data, memops):
    suite = f"--memory-suite={data / S_SAMPLE}"
    project.run("--memory-system=rag", suite, "--memory-sample=20")
    failed = next(each for each, outcome in project.outcomes().items() if outcome == "wrong")
    assert memops("shrink", failed, "--memory-system=rag", suite)[0] == 0
    (case,) = project.path.glob("*.memory.yaml")
    assert sum(len(session.turns) for session in read_case(case).load().sessions) <= 40
    project.run("--memory-system=rag", "--memory-diagnose")
    assert [verdict["blame"] for verdict in project.verdicts()] == ["retrieval"]


def test_memops_between_the_controls(project, data):
    project.run("--memory-system=oracle,no-context", f"--memory-suite={data}/memops")
    best, worst = project.overall(0), project.overall(1)
    assert best["scored"] + best["skipped"] == 386
    assert (best["accuracy"], worst["accuracy"]) == (1, 0)
    assert project.report()["runs"][0]["warnings"] == []


def test_personamem_is_ingested_once_a_context_and_never_past_a_cut(project, data):
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                log(json.dumps([query.text, len(self.notes)]))
                return []
        import json
    """)
    table = data / "personamem/questions_32k.csv"
    project.run("--memory-system=mine", f"--memory-suite={table}", "--memory-reader=extractive")
    with table.open(encoding="utf-8", newline="") as file:
        cuts = [
            [row["user_question_or_message"].strip(), int(row["end_index_in_shared_context"])]
            for row in csv.DictReader(file)
        ]
    assert sorted(json.loads(each) for each in project.events() if each[0] == "[") == sorted(cuts)
    assert project.events().count("open") == 37
    assert round(project.overall()["accuracy"], 3) == 0.516  # as always taking the longest does


def test_halumem_and_the_locomo_audit_load_whole(project, data):
    arguments = "--memory-system=no-context", "--memory-reader=extractive"
    project.run(*arguments, f"--memory-suite={data}/halumem")
    assert project.overall()["scored"] == 161
    suite = load_suite("", data / "locomo/locomo10.json", project.path)
    assert len(list(matches(read_errata(data / "locomo/audit_errors.json"), suite))) == 156


def test_planted_faults_of_forgetting_show_on_memops(project, data):
    project.write("conftest.py", 'pytest_plugins = ["fixtures.faulty"]')
    project.ini(f"pythonpath = {shlex.quote(str(Path(__file__).parents[2]))}")
    systems = "--memory-system=sound,never_forgets,forgets_too_much"
    project.run(systems, f"--memory-suite={data}/memops/2-evidence_conversation", "-kforgetting")
    sound, leaky, eager = (run["metrics"] for run in project.report()["runs"])
    assert leaky["leakage_rate"] > 0.9 > sound["leakage_rate"]
    assert eager["over_forgetting_rate"] > sound["over_forgetting_rate"] > 0
