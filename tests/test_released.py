"""What an earlier release stored still opens. The files in `released/` are never written again."""

import shutil
from pathlib import Path

import pytest

RELEASED = Path(__file__).parent / "released"


@pytest.fixture(params=sorted(RELEASED.iterdir()), ids=lambda folder: folder.name)
def released(request, project):
    shutil.copytree(request.param, project.path, dirs_exist_ok=True)
    (project.path / "ana.yaml").rename(project.path / "ana.memory.yaml")
    return project


def test_a_baseline_of_evidence_mode_still_gates_its_case(released):
    assert released.run("--memory-system=rag", "--memory-baseline=evidence.json").ret == 0
    assert set(released.gates().values()) == {"held"}


def test_a_baseline_of_answer_mode_still_does(released, server):
    arguments = "--memory-reader=m", "--memory-baseline=answer.json", "--memory-max-drop=0"
    assert released.run("--memory-system=rag", *arguments).ret == 0
    assert set(released.gates().values()) == {"held"}


def test_a_report_can_be_merged_and_compared(released, memops):
    assert memops("merge", "shard")[0] == 0
    assert released.gates() == {"overall": "held"}
    assert released.report()["runs"][0]["stages"] == released.report("shard")["runs"][0]["stages"]
    assert memops("compare", "shard", "reports/latest")[0] == 0
