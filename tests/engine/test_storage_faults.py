"""Full disks, damaged caches, datasets that change, and two runs at once."""

import json
import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from builders import conversations, row, rows
from pytest_memops._report import contents

NOTEBOOK, MINE, READER = "--memory-system=notebook", "--memory-system=mine", "--memory-reader=m"
BASELINE = "--memory-baseline=b.json"
UPDATE = BASELINE, "--memory-update-baseline"

#: No file of the run can grow past 200 kB.
SMALL_DISK = """
import resource, sys
sys.dont_write_bytecode = True
resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000))
"""


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


@pytest.fixture
def latest(project):
    return project.path / "reports/latest"


def test_a_report_too_big_for_the_disk_loses_nothing_and_leaves_no_pass(project, latest):
    project.run(NOTEBOOK, project.suite(rows(2)), *UPDATE)
    report, baseline = files_in(latest), (project.path / "b.json").read_bytes()
    project.system(SMALL_DISK)
    wordy = project.suite([row(f"q{n}", question="Why? " * 10_000) for n in range(5)])
    result = project.pytester.runpytest_subprocess(NOTEBOOK, wordy, *UPDATE)
    result.stdout.fnmatch_lines(["*not be stored in reports/latest: File too large*"])
    result.stdout.no_fnmatch_line("Reports are in*")
    assert (result.ret, files_in(latest), files_in(latest / "last-valid")) == (10, {}, report)
    assert (project.path / "b.json").read_bytes() == baseline


def test_a_baseline_too_big_for_the_disk_stays_whole_as_does_the_report(project, latest):
    project.run(NOTEBOOK, project.suite(rows(2)), *UPDATE)
    stored = json.loads((project.path / "b.json").read_bytes())
    many = {f"q{number}": {"outcome": "correct"} for number in range(20_000)}
    stored["runs"].append(stored["runs"][0] | {"system": "other", "questions": many})
    report, baseline = files_in(latest), project.write("b.json", stored).read_bytes()
    project.system(SMALL_DISK)
    result = project.pytester.runpytest_subprocess(NOTEBOOK, project.suite(rows(3)), *UPDATE)
    assert (result.ret, project.report()["baseline_updated"]) == (10, False)
    assert "b.json cannot be written: File too large" in project.report()["problems"][0]
    assert files_in(latest / "last-valid") == report
    assert (project.path / "b.json").read_bytes() == baseline
    assert not list(project.path.glob(".*.partial")) + list(project.path.glob(".*.lock"))


def test_last_valid_holds_the_files_of_one_run(project, latest):
    suite = project.suite(rows(1))
    project.system("class Mine(Notebook):\n    search = None")
    for valid in (["--memory-reader=extractive"], []):
        project.run(NOTEBOOK, suite, *valid)
        report = files_in(latest)
        assert project.run(MINE, suite).ret == 10
        assert files_in(latest / "last-valid") == report


def test_no_room_for_a_temporary_folder_is_named(project, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    suite = project.suite(rows(2))
    monkeypatch.setattr(tempfile, "mkdtemp", full)
    assert project.run(NOTEBOOK, suite).ret == 10
    (problem,) = project.report()["problems"]
    assert "No space left on device. Make room, or set TMPDIR" in problem
    assert "set TMPDIR" in project.refuses(NOTEBOOK, suite, "-n2")


def alter(entry):
    entry.write_text(entry.read_text().replace("wq1w", "wq9w").replace("Yes", "No!"))


def unseal(entry):
    fields = json.loads(entry.read_bytes())
    del fields["crc32"]
    entry.write_text(json.dumps(fields))
    alter(entry)


def put_a_folder(entry):
    entry.unlink()
    entry.mkdir()


def put_a_file_above(entry):
    shutil.rmtree(entry.parent, ignore_errors=True)
    entry.parent.write_text("")


@pytest.mark.parametrize(
    "damage",
    [
        pytest.param(lambda entry: entry.write_bytes(b"\xff\0\x80"), id="garbage"),
        pytest.param(lambda entry: entry.write_text('{"entries": 7, "text": []}'), id="shape"),
        alter,
        unseal,
        put_a_folder,
        put_a_file_above,
    ],
)
def test_damaged_replies_and_indexes_change_no_verdict(project, server, tmp_path, damage):
    arguments = NOTEBOOK, READER, project.suite(rows(2))
    project.run(*arguments)
    sound, entries = project.verdicts(), list((tmp_path / "cache").rglob("*.json"))
    assert {entry.parent.parent.name for entry in entries} == {"indexes", "replies"}
    for entry in entries:
        damage(entry)
    assert project.run(*arguments).ret == 0
    for verdict, expected in zip(project.verdicts(), sound, strict=True):
        assert verdict | {"notes": expected["notes"]} == expected


def test_an_edit_that_keeps_a_datasets_size_and_time_is_seen(project):
    suite, path = project.suite(rows(2)), project.path / "suite.json"
    project.run(NOTEBOOK, suite, *UPDATE)
    before = path.stat()
    path.write_text(path.read_text().replace("with wq1w", "with wq9w"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    project.run(NOTEBOOK, suite, BASELINE)
    assert project.report()["changes"][0]["changed"] == ["q1"]


@pytest.mark.parametrize("change", ["os.truncate('suite.json', 9)", "os.remove('suite.json')"])
def test_a_dataset_that_goes_during_a_run_is_no_score(project, change):
    project.system(f"class Mine(Notebook):\n    def close(self):\n        {change}")
    result = project.run(MINE, project.suite(rows(3)), "--memory-concurrency=1", *UPDATE)
    assert (result.ret, (project.path / "b.json").exists()) == (10, False)
    assert project.outcomes() == {"q0": "correct", "q1": "error", "q2": "error"}
    assert "suite.json" in project.report()["problems"][0]


def test_workers_that_read_different_data_make_no_score(project):
    project.system("""
        import pathlib, time
        worker, suite = os.environ.get("PYTEST_XDIST_WORKER"), pathlib.Path("suite.json")

        def pytest_collection_finish():
            open(f"{worker}.has-read", "w").close()

        if worker == "gw1":
            while not os.path.exists("gw0.has-read"):
                time.sleep(0.01)
            suite.write_text(suite.read_text().replace("opens with", "takes"))
    """)
    assert project.run(NOTEBOOK, project.suite(conversations(2, 1)), "-n2", *UPDATE).ret == 10
    assert "The workers differ on suite: dataset content was" in project.report()["problems"][0]
    assert not (project.path / "b.json").exists()


def test_a_baseline_that_is_spoilt_during_a_run_costs_no_verdict(project):
    project.system("class Mine(Notebook):\n    close = lambda _: open('b.json', 'w').close()")
    result = project.run(MINE, project.suite(rows(1)), *UPDATE)
    assert (result.ret, project.report()["status"]) == (4, "invalid")
    assert "b.json: is not a baseline" in project.report()["problems"][0]
    assert project.outcomes() == {"q0": "correct"}


#: `mine` dawdles before it puts $PAUSE_AT in place, and `notebook` ends just then.
RIVALS = """
import pathlib, time

class Mine(Notebook):
    def close(self):
        replace = pathlib.Path.replace
        def dawdle(source, target):
            if target.name == os.environ["PAUSE_AT"] and not os.path.exists("paused"):
                open("paused", "w").close()
                time.sleep(1)
            return replace(source, target)
        pathlib.Path.replace = dawdle

def wait_for_the_pause(self):
    while not os.path.exists("paused"):
        time.sleep(0.01)

Notebook.close = wait_for_the_pause
"""


@pytest.fixture
def race(project, monkeypatch):
    def run(pause_at, *, mine=(), both=()):
        monkeypatch.setenv("PAUSE_AT", pause_at)
        project.system(RIVALS)
        both = project.suite(rows(1)), "--memory-timeout=60", *both
        with subprocess.Popen([sys.executable, "-m", "pytest", MINE, *both, *mine]) as rival:
            assert (project.run(NOTEBOOK, *both).ret, rival.wait()) == (0, 0)

    return run


def test_two_runs_at_once_never_mix_their_reports(project, race, latest):
    race("report.md")
    assert project.report()["runs"][0]["system"] == "notebook"
    assert sorted(files_in(latest)) == ["report.html", "report.json", "report.md", "verdicts.jsonl"]
    assert all(b"notebook" in content for content in files_in(latest).values())


def test_two_updates_at_once_both_reach_the_baseline(project, race):
    race("b.json", mine=["--memory-report=apart"], both=UPDATE)
    stored = json.loads((project.path / "b.json").read_bytes())
    assert [run["system"] for run in stored["runs"]] == ["mine", "notebook"]


def test_a_report_that_is_replaced_while_it_is_read_is_refused(project, memops, monkeypatch):
    suite = project.suite(rows(2))
    for name, lose in (("a", "q0"), ("b", "q1")):
        monkeypatch.setenv("LOSE", lose)
        project.run(NOTEBOOK, suite, f"--memory-report={name}")
    read_records = contents.read_records

    def after_another_run(path):
        shutil.copytree("b", "a", dirs_exist_ok=True)
        return read_records(path)

    monkeypatch.setattr(contents, "read_records", after_another_run)
    status, output = memops("compare", "a", "b")
    assert (status, "has just replaced this report" in output) == (4, True)
