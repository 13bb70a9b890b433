"""xdist workers, samples, shards, and the commands that join and compare reports."""

import os
import socket
import subprocess
import sys

import pytest
from execnet.script import socketserver
from hypothesis import strategies as st

from builders import conversations, mixed_rows, rows
from pytest_memops._datasets import load_suite, starter_folder
from pytest_memops._datasets.sampling import take_sample, take_shard
from seeded import given

NOTEBOOK, READER = "--memory-system=notebook", "--memory-reader=m"


@pytest.mark.parametrize("dist", ["load", "loadfile", "worksteal"])
def test_workers_share_the_histories_and_the_concurrency(project, server, dist):
    server.latency = 0.15
    suite = project.suite(conversations(5, 6))
    result = project.run(NOTEBOOK, READER, suite, "-n2", f"--dist={dist}", "--memory-concurrency=5")
    result.assert_outcomes(passed=30)
    assert (len(server.requests), project.events().count("open")) == (60, 5)
    assert 3 <= server.peak <= 5


def test_more_workers_than_calls_allowed(project, server):
    server.latency = 0.05
    project.run(NOTEBOOK, READER, project.suite(rows(6)), "-n2", "--memory-concurrency=1")
    assert (server.peak, project.overall()["correct"]) == (1, 6)


def test_a_dead_worker_makes_the_run_invalid(project):
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                if "q3" in query.text and not os.path.exists("died"):
                    open("died", "w").close()
                    os._exit(1)
                return self.notes
    """)
    result = project.run(
        "--memory-system=mine", project.suite(rows(8)), "-n2", "--memory-min=overall=0.1"
    )
    assert (result.ret, project.gates()) == (10, {"overall": "not-run"})
    assert len(project.verdicts()) == 8
    assert "crashed" in project.report()["problems"][0]


def test_x_stops_the_other_workers_too(project, server, monkeypatch):
    monkeypatch.setenv("LOSE", "q0")
    server.latency = 0.1
    arguments = "-n2", "-x", "--memory-strict", "--memory-concurrency=2"
    assert project.run(NOTEBOOK, READER, project.suite(rows(300)), *arguments).ret == 1
    assert len(server.requests) < 200


def test_a_remote_worker_gets_the_endpoint_and_key(project, server):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{probe.getsockname()[1]}"
    bare = {"PATH": os.environ["PATH"], "HOME": str(project.path)}
    command = [sys.executable, "-u", socketserver.__file__, address]
    with subprocess.Popen(command, env=bare, stdout=subprocess.PIPE, text=True) as remote:
        try:
            assert "Entering Accept loop" in remote.stdout.readline()
            worker = f"--tx=socket={address}//chdir={project.path}"
            result = project.run(NOTEBOOK, READER, project.suite(rows(4)), "-d", worker)
        finally:
            remote.kill()
    result.assert_outcomes(passed=4)
    assert {request.key for request in server.requests} == {"sk-secret-1234"}


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return load_suite("starter", starter_folder(), tmp_path_factory.mktemp("cache"))


def ids(suite):
    return [question.id for _, question in suite.questions()]


@given(size=st.integers(1, 160))
def test_a_sample_is_exact_stratified_and_nested(starter, size):
    sample = take_sample(starter, size)
    abilities = [question.ability for _, question in sample.questions()]
    assert len(abilities) == size
    whole = [question.ability for _, question in starter.questions()]
    for ability in set(whole):
        assert abs(abilities.count(ability) - size * whole.count(ability) / len(whole)) < 2
    assert set(ids(sample)) < set(ids(take_sample(starter, size + 1)))


@given(count=st.integers(1, 6))
def test_shards_are_a_partition(starter, count):
    shards = [take_shard(starter, number, count) for number in range(1, count + 1)]
    assert sorted(each for shard in shards for each in ids(shard)) == sorted(ids(starter))


def test_a_sample_does_not_depend_on_the_files_order(project):
    project.run(NOTEBOOK, project.suite(mixed_rows(20)), "--memory-sample=6")
    first = project.outcomes()
    project.run(NOTEBOOK, project.suite(mixed_rows(20)[::-1]), "--memory-sample=6")
    assert project.outcomes() == first
    assert len(first) == 6


@pytest.fixture
def shards(project, monkeypatch):
    monkeypatch.setenv("LOSE", "c1x1")

    def run(count, *more):
        for number in range(1, count + 1):
            shard = f"--memory-shard={number}/{count}", f"--memory-report=s{number}"
            assert project.run(NOTEBOOK, project.suite(conversations(3, 4)), *shard, *more).ret == 0
        return [f"s{number}" for number in range(1, count + 1)]

    return run


def test_merged_shards_are_one_whole_run_and_face_the_gates(project, shards, memops):
    floor = "--memory-min=overall=0.95"
    status, output = memops("merge", *shards(4, floor), "--report=merged")
    assert project.events().count("open") == 3
    assert (status, project.run(NOTEBOOK, "--memory-suite=suite.json", floor).ret) == (1, 1)
    assert "REGRESSED" in output
    assert project.verdicts("merged") == project.verdicts()
    merged, whole = project.report("merged"), project.report()
    for report in (merged, whole):
        del report["created_at"]
        report["runs"][0]["cost"] = {
            stage: c["calls"] for stage, c in report["runs"][0]["cost"].items()
        }
    assert merged == whole


def test_merge_can_write_and_apply_a_baseline(project, shards, memops, monkeypatch):
    assert memops("merge", *shards(2), "--baseline=b.json", "--update-baseline")[0] == 0
    monkeypatch.setenv("LOSE", "c1x1 c2x2")
    status, output = memops("merge", *shards(2, "--memory-baseline=b.json"))
    assert status == 1
    assert "lost c2_q2" in output


def test_merge_refuses_gaps_overlaps_and_mixtures(project, shards, memops):
    def refusal(*folders):
        status, output = memops("merge", *folders)
        assert status == 4
        return output

    shards(2)
    assert "shard 2/2 is missing" in refusal("s1")
    assert "an overlap" in refusal("s1", "s2", "s2")
    second = NOTEBOOK, "--memory-suite=suite.json", "--memory-shard=2/2", "--memory-report=s2"
    project.run(*second, "--memory-top-k=9")
    assert "top-k was 20, now 9" in refusal("s1", "s2")
    project.run(*second, "--memory-option=fast=yes")
    assert "other options" in refusal("s1", "s2")
    project.run(*second, "-k", "q1")
    assert "has 9 of 12 extraction questions" in refusal("s1", "s2")
    project.write("s2/verdicts.jsonl", "")
    assert "does not hold what report.json counts" in refusal("s1", "s2")


def test_an_invalid_shard_makes_the_merge_invalid(project, shards, memops):
    shards(2)
    project.system("Notebook.search = None")
    project.run(NOTEBOOK, "--memory-suite=suite.json", "--memory-shard=2/2", "--memory-report=s2")
    assert memops("merge", "s1", "s2")[0] == 10


def test_compare(project, memops, monkeypatch, snapshot):
    suite = project.suite(mixed_rows(4))
    for folder, lose, k in (("a", "q1", 20), ("b", "t1 t2", 5)):
        monkeypatch.setenv("LOSE", lose)
        project.run(NOTEBOOK, suite, f"--memory-report={folder}", f"--memory-top-k={k}")
    assert memops("compare", "a", "b/report.json") == (0, snapshot)
    project.run(NOTEBOOK, suite, "--memory-report=b", "--memory-reader=extractive")
    assert memops("compare", "a", "b")[0] == 4
