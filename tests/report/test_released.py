"""What an earlier release stored still opens. The files in `released/` are never written again.

`format-1` has a hand-written case. All else is as the release's own commands wrote it, except that
pages are left out, and case files lack `.memory` so that pytest does not collect them here.
"""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from pytest_memops._gates.baseline import Baseline

RELEASED = Path(__file__).parents[1] / "released"
RAG = "--memory-system=rag"
SUITES = [f"--memory-suite={name}" for name in ("compiled", "converted", "generated")]


def unpack(name, project):
    shutil.copytree(RELEASED / name, project.path, dirs_exist_ok=True)
    for case in list(project.path.rglob("*.yaml")):
        case.rename(case.with_suffix(".memory.yaml"))
    return project


@pytest.fixture
def by_hand(project):
    return unpack("format-1", project)


@pytest.fixture
def stored(project):
    return unpack("version-0.1", project)


def read(project, name):
    return yaml.safe_load((project.path / name).read_bytes())


def as_far_as(old, new):
    """`new`, without the keys that were added since `old` was written."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: as_far_as(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(as_far_as, old, new))
    return new


def outcomes_in(project, name):
    """Returns each suite's outcomes, from a baseline of either format."""
    return {
        run.suite: {question_id: entry.outcome for question_id, entry in run.questions.items()}
        for run in Baseline.read(project.path / name, may_be_new=False).runs
    }


def test_a_baseline_gates_as_it_is_and_once_renewed(by_hand):
    baseline, before = "--memory-baseline=evidence.json", outcomes_in(by_hand, "evidence.json")
    assert by_hand.run(RAG, baseline).ret == 0
    assert set(by_hand.gates().values()) == {"held"}
    assert by_hand.run(RAG, baseline, "--memory-update-baseline").ret == 0
    assert outcomes_in(by_hand, "evidence.json") == before
    assert by_hand.run(RAG, baseline).ret == 0


def test_a_report_can_be_merged_and_compared(by_hand, memops):
    assert memops("merge", "shard")[0] == 0
    assert by_hand.gates() == {"overall": "held"}
    assert by_hand.report()["runs"][0]["stages"] == by_hand.report("shard")["runs"][0]["stages"]
    assert memops("compare", "shard", "reports/latest")[0] == 0


def test_written_cases_give_the_outcomes_and_metrics_of_their_baseline(stored):
    assert stored.run(RAG, *SUITES, "--memory-diagnose").ret == 0
    recorded = read(stored, "evidence.json")["runs"]
    for before, now in zip(recorded, stored.report()["runs"], strict=True):
        own = [each for each in stored.verdicts() if each["suite"] == before["suite"]]
        assert {each["question_id"]: each["outcome"] for each in own} == before["outcomes"]
        assert now["metrics"]["context_tokens"] == before["metrics"]["context_tokens"]


def test_a_compiled_case_is_given_all_its_filler(stored):
    stored.system("""
        class Mine(Notebook):
            def add(self, session):
                for turn in session.turns:
                    log(ascii(turn.content))
    """)
    stored.run("--memory-system=mine", "--memory-suite=compiled/bo.memory.yaml")
    _, *sessions = (stored.path / "compiled/filler.jsonl").read_bytes().splitlines()
    filler = [ascii(turn["content"]) for line in sessions for turn in json.loads(line)["turns"]]
    assert len(filler) == 6
    assert sorted(each for each in stored.events() if each in filler) == sorted(filler)


def test_shards_merge_into_the_report_of_the_whole_run(stored, memops):
    assert memops("merge", "shard-1", "shard-2")[0] == 0
    assert [(gate["name"], gate["limit"]) for gate in stored.report()["gates"]] == [("overall", 0)]
    verdicts = stored.verdicts("report")
    assert as_far_as(verdicts, stored.verdicts()) == verdicts
    (whole,), (merged,) = stored.report("report")["runs"], stored.report()["runs"]
    del whole["cost"], whole["metrics"]["write_seconds"]  # timings
    assert as_far_as(whole, merged) == whole


def test_a_report_can_be_compared_and_its_answers_judged_again(stored, memops):
    stored.run(SUITES[0], "--memory-answers=report/hypotheses.jsonl", "--memory-judge=rules")
    kept = "question_id", "answer", "predicted_operations", "provenance"
    verdicts = [{key: each[key] for key in kept} for each in stored.verdicts("report")]
    assert as_far_as(verdicts, stored.verdicts()) == verdicts
    status, printed = memops("compare", "report", "reports/latest")
    assert status == 0
    assert ["overall", "6", "66.7%"] in [line.split()[:3] for line in printed.splitlines()]


def test_a_generation_resumes_from_its_stage_files(stored, memops):
    name = "generated/history-001.memory.yaml"
    before = read(stored, name)
    (stored.path / name).unlink()
    options = "--offline", "--seed=1", "--questions=3", "--filler=chat.jsonl", "--out=generated"
    status, printed = memops("generate", *options)
    assert (status, printed.count("(done earlier)")) == (0, 3)
    del before["description"]  # it names the release
    assert as_far_as(before, read(stored, name)) == before


def test_a_baseline_of_answer_mode_gates_and_can_be_renewed(stored, server):
    arguments = RAG, SUITES[0], "--memory-reader=m", "--memory-baseline=answer.json"
    before = outcomes_in(stored, "answer.json")["compiled"]
    assert stored.run(*arguments, "--memory-max-drop=0").ret == 0
    assert stored.gates()["overall"] == "held"
    assert stored.run(*arguments, "--memory-update-baseline").ret == 0
    assert outcomes_in(stored, "answer.json")["compiled"].keys() == before.keys()


def test_a_baseline_of_answer_mode_still_gates_the_shards_of_its_own_release(stored, memops):
    assert memops("merge", "shard-1", "shard-2", "--baseline=answer.json", "--max-drop=0")[0] == 0
    assert stored.gates()["update"] == "held"


def test_renewing_one_suite_of_a_baseline_keeps_the_others_whole(stored):
    path = stored.path / "evidence.json"
    before = read(stored, "evidence.json")["runs"][0]
    _, *others = Baseline.read(path, may_be_new=False).runs
    update = "--memory-baseline=evidence.json", "--memory-update-baseline"
    assert stored.run(RAG, SUITES[0], *update, "--memory-diagnose").ret == 0
    renewed, *kept = Baseline.read(path, may_be_new=False).runs
    assert kept == others
    assert all(run.metrics and run.conditions.scoring == 1 for run in kept)
    assert {key: entry.outcome for key, entry in renewed.questions.items()} == before["outcomes"]
    assert {k: e.stages for k, e in renewed.questions.items() if e.stages} == before["stages"]
    assert stored.run(RAG, *SUITES, update[0]).ret == 0
