"""Only our own files are replaced, no answer is lost, and no stale pass stands."""

import json
import os
import shutil
from pathlib import Path

import pytest

from builders import CASE, rows
from scripted_server import faithful

NOTEBOOK, MINE, READER = "--memory-system=notebook", "--memory-system=mine", "--memory-reader=m"
REPORT_FILES = "report.json", "report.md", "report.html", "verdicts.jsonl"
NOTES = "# Memory report\n\nMy own notes.\n"


@pytest.fixture
def latest(project):
    return project.path / "reports/latest"


@pytest.fixture
def suite(project):
    return project.suite(rows(3))


def tree(folder):
    """Every path below the folder, with the content and age of the files."""
    return {
        path.relative_to(folder): path.is_file() and (path.read_bytes(), path.stat().st_mtime_ns)
        for path in folder.rglob("*")
    }


def copies_of(answers, folder):
    return [path for path in folder.rglob("hypotheses.jsonl") if path.read_bytes() == answers]


@pytest.mark.parametrize("name", [*REPORT_FILES, "hypotheses.jsonl", "last-valid"])
def test_a_users_file_in_the_report_folder_is_refused_before_any_call(project, server, suite, name):
    """Row 23."""
    project.write(f"docs/{name}", NOTES)
    before = tree(project.path / "docs")
    assert f"docs/{name}" in project.refuses(NOTEBOOK, READER, suite, "--memory-report=docs")
    assert (tree(project.path / "docs"), project.events(), server.requests) == (before, [], [])


@pytest.mark.parametrize("target", ["notes.md", "nowhere.md", "other/report.md"])
def test_a_link_in_the_report_folder_is_not_followed(project, suite, latest, target):
    """Row 23."""
    project.write("notes.md", NOTES)
    project.run(NOTEBOOK, suite)
    shutil.copytree(latest, "other")
    (latest / "report.md").unlink()
    (latest / "report.md").symlink_to(project.path / target)
    before = tree(latest)
    assert "report.md is a link" in project.refuses(NOTEBOOK, suite)
    assert tree(latest) == before


@pytest.mark.parametrize("name", ["report.md", "hypotheses.jsonl"])
def test_our_report_beside_it_does_not_make_a_file_ours(project, suite, latest, name):
    """Row 23."""
    project.run(NOTEBOOK, suite)
    (latest / name).write_text(NOTES)
    assert project.run(NOTEBOOK, suite, "--memory-reader=extractive", "-n1").ret == 4
    assert (latest / name).read_text() == NOTES


def test_merge_replaces_no_file_of_the_users_and_no_shard(project, memops, suite):
    """Row 23."""
    project.run(NOTEBOOK, suite, "--memory-shard=1/1", "--memory-report=shard")
    notes, shard = project.write("docs/report.md", NOTES), tree(project.path / "shard")
    assert memops("merge", "shard", "--report=missing/../docs")[0] == 4
    assert memops("merge", "shard/report.json", "--report=shard")[0] == 4
    assert (notes.read_text(), tree(project.path / "shard")) == (NOTES, shard)


def test_files_that_are_not_in_the_way_stay(project, suite):
    own = [project.write(f"docs/{name}", NOTES) for name in ("index.md", "hypotheses.jsonl")]
    for _ in range(2):
        assert project.run(NOTEBOOK, suite, "--memory-report=docs").ret == 0
    assert [path.read_text() for path in own] == [NOTES, NOTES]


def test_a_released_report_is_ours(project, suite, latest):
    shutil.copytree(Path(__file__).parents[1] / "released/format-1/shard", latest)
    assert (project.run(NOTEBOOK, suite).ret, len(project.verdicts())) == (0, 3)


def test_answers_that_a_released_report_judged_again_are_ours(project, suite, latest):
    project.run(NOTEBOOK, suite, "--memory-reader=extractive")
    project.run("--memory-answers=reports/latest/hypotheses.jsonl", suite)
    answers, report = (latest / "hypotheses.jsonl").read_bytes(), project.report()
    report.pop("earlier_answers", None)
    project.write("reports/latest/report.json", report)
    assert project.run(NOTEBOOK, suite, "--memory-reader=extractive", "-k", "q1").ret == 0
    assert copies_of(answers, latest)


def test_paid_answers_are_judged_again_after_evidence_runs(project, server, suite, latest):
    """Row 24."""
    project.run(NOTEBOOK, READER, suite)
    for _ in range(2):
        project.run(NOTEBOOK, suite)
        assert project.run("--memory-answers=reports/latest/hypotheses.jsonl", suite).ret == 0
        assert list(project.outcomes().values()) == ["correct"] * 3
    project.run(NOTEBOOK, suite)
    assert project.report()["earlier_answers"] == ["hypotheses.jsonl"]
    assert "answers of an earlier run" in (latest / "report.md").read_text()


@pytest.mark.parametrize(
    "later",
    [
        pytest.param([NOTEBOOK, "-k", "q1"], id="narrower"),
        pytest.param([MINE], id="invalid"),
        pytest.param([NOTEBOOK, "--memory-system=rag"], id="two-systems"),
    ],
)
def test_paid_answers_outlast_later_paid_runs(project, server, suite, latest, later):
    """Row 24."""
    project.system("class Mine(Notebook):\n    search = None")
    project.run(NOTEBOOK, READER, suite)
    paid = (latest / "hypotheses.jsonl").read_bytes()
    project.run(*later, READER, suite)
    assert latest / "hypotheses.jsonl" not in copies_of(paid, latest)
    for arguments in ([NOTEBOOK], [MINE], [NOTEBOOK]):
        project.run(*arguments, suite)
    (kept,) = copies_of(paid, latest)
    assert project.run(f"--memory-answers={kept}", suite).ret == 0
    assert (len(project.outcomes()), kept.read_bytes()) == (3, paid)


def test_the_same_answers_again_leave_no_copy(project, server, suite, latest):
    for _ in range(2):
        project.run(NOTEBOOK, READER, suite)
    assert {path.name for path in latest.iterdir()} == {*REPORT_FILES, "hypotheses.jsonl"}


def test_answers_in_last_valid_stay_while_they_are_judged(project, server, suite, latest):
    """Row 24."""
    project.system("class Mine(Notebook):\n    search = None")
    project.run(NOTEBOOK, READER, suite)
    project.run(MINE, READER, suite)
    project.run(NOTEBOOK, READER, suite, "-k", "q1")
    given = latest / "last-valid/hypotheses.jsonl"
    paid = given.read_bytes()
    server.script = lambda request: "Perhaps." if "q2" in request.prompt else faithful(request)
    assert project.run(f"--memory-answers={given}", "--memory-judge=other", suite).ret == 10
    assert project.outcomes() == {"q0": "correct", "q1": "correct", "q2": "error"}
    assert given.read_bytes() == paid


@pytest.mark.parametrize(
    "command",
    [
        "convert ana.memory.yaml --out=missing/../old.yaml",
        "convert ana.memory.yaml --out=missing/../old.yaml --to=longmemeval",
        "convert ana.memory.yaml --out=dangling.yaml",
        "shrink ana/city --memory-system=no-context --out=missing/../old.yaml",
        "merge shard --baseline=missing/../old.yaml --update-baseline",
        "generate --offline --questions=1 --out=missing/../docs",
    ],
)
def test_no_spelling_of_a_path_overwrites_a_file(project, memops, command):
    """Row 25."""
    project.write("ana.memory.yaml", CASE)
    project.run(NOTEBOOK, "--memory-shard=1/1", "--memory-report=shard")
    old, notes = project.write("old.yaml", NOTES), project.write("docs/notes.md", NOTES)
    (project.path / "dangling.yaml").symlink_to("nowhere.yaml")
    assert memops(*command.split())[0] == 4
    assert (old.read_text(), [*notes.parent.iterdir()]) == (NOTES, [notes])


def test_a_file_that_appears_while_a_command_works_is_not_overwritten(project, memops, monkeypatch):
    """Row 25."""
    project.write("ana.memory.yaml", CASE)
    meanwhile = "pytest_memops._cli.suites._print_warnings"
    monkeypatch.setattr(meanwhile, lambda _: project.write("new.yaml", NOTES))
    assert memops("convert", "ana.memory.yaml", "--out=new.yaml")[0] == 4
    assert (project.path / "new.yaml").read_text() == NOTES


def test_an_update_leaves_a_file_that_is_no_baseline(project, suite):
    notes = project.write("notes.json", {"format": 1, "notes": []})
    before = notes.read_bytes()
    project.refuses(NOTEBOOK, suite, "--memory-baseline=notes.json", "--memory-update-baseline")
    assert (notes.read_bytes(), project.events()) == (before, [])


@pytest.mark.parametrize("name", ["notes.md", "4-sessions/mine.memory.yaml"])
def test_a_sweep_replaces_only_what_a_sweep_compiled(project, memops, monkeypatch, name):
    """Row 25."""
    monkeypatch.setattr("pytest_memops._tools.sweep.Sweep.run", lambda *_: (0, None))
    project.write("ana.memory.yaml", CASE)
    assert [memops("sweep", "ana.memory.yaml", f"--sessions={n}")[0] for n in (5, 4)] == [0, 0]
    own = project.write(f"reports/sweep/.compiled/{name}", CASE)
    assert (memops("sweep", "ana.memory.yaml", "--sessions=4")[0], own.exists()) == (4, True)


def test_score_replaces_no_other_file_and_loses_no_logged_answer(project, server, memops, suite):
    """Row 25."""
    answers = [{"question_id": f"q{n}", "hypothesis": f"wq{n}w"} for n in range(3)]
    project.write_lines("h.jsonl", answers)
    log, command = project.write("h.jsonl.eval-results-m", NOTES), "score m h.jsonl suite.json"
    assert (memops(*command.split())[0], log.read_text(), server.requests) == (4, NOTES, [])
    log.unlink()
    assert [memops(*command.split())[0] for _ in range(2)] == [0, 0]
    whole = log.read_text()
    project.write_lines("h.jsonl", answers[:1])
    assert memops(*command.split(), "--partial")[0] == 0
    assert [path.read_text() for path in project.path.glob(f"{log.name}.*")] == [whole]


def test_a_killed_command_is_cleared_up_after_by_the_next(project, memops, monkeypatch):
    """Row 25."""
    command = "generate", "--offline", "--questions=1", "--out=fresh"
    replace = os.replace

    def as_if_killed(source, target):
        shutil.copytree("fresh", "killed")
        monkeypatch.setattr(os, "replace", replace)
        replace(source, target)

    monkeypatch.setattr(os, "replace", as_if_killed)
    memops(*command)
    assert memops(*command, "--out=killed")[0] == 0
    assert tree(project.path / "killed").keys() == tree(project.path / "fresh").keys()


def as_read(folder):
    names = *REPORT_FILES, "hypotheses.jsonl"
    return {name: (folder / name).read_bytes() for name in names if (folder / name).exists()}


def test_at_every_step_of_a_swap_one_whole_report_stands(project, memops, suite, latest, tmp_path):
    """Row 25. A kill leaves the folder as one of these steps has it."""
    project.run(NOTEBOOK, suite, "--memory-shard=1/1", "--memory-report=shard")
    project.run("--memory-system=rag", suite)
    old, steps = as_read(latest), []

    def copying_after(change):
        def changed(*arguments, **options):
            change(*arguments, **options)
            steps.append(shutil.copytree(latest, tmp_path / str(len(steps)), symlinks=True))

        return changed

    with pytest.MonkeyPatch.context() as patch:
        for name in ("replace", "unlink"):
            patch.setattr(os, name, copying_after(getattr(os, name)))
        assert memops("merge", "shard")[0] == 0
    new = as_read(latest)
    assert {[old, new].index(as_read(step)) for step in steps} == {0, 1}
    for step in steps:
        assert memops("merge", "shard", f"--report={step}")[0] == 0
        assert {path.name for path in step.iterdir()} == set(REPORT_FILES)
        assert not any(path.is_symlink() for path in step.iterdir())


def test_a_report_is_replaced_where_there_are_no_links(project, suite, latest, monkeypatch):
    def unsupported(*_, **__):
        raise OSError(95, "Operation not supported")

    project.run("--memory-system=rag", suite)
    monkeypatch.setattr(Path, "hardlink_to", unsupported)
    assert project.run(NOTEBOOK, suite).ret == 0
    assert {path.name for path in latest.iterdir()} == set(REPORT_FILES)
    assert all(b"notebook" in content for content in as_read(latest).values())


def test_a_signal_waits_until_the_new_report_is_in_place(project, suite, latest):
    """Row 25."""
    project.run(NOTEBOOK, suite)
    project.system("""
        import signal
        replace = os.replace

        def terminated(source, target):
            replace(source, target)
            if os.path.basename(target) == "verdicts.jsonl":
                os.kill(os.getpid(), signal.SIGTERM)

        class Mine(Notebook):
            def close(self):
                os.replace = terminated
    """)
    assert project.pytester.runpytest_subprocess(MINE, suite).ret == -15
    assert sorted(files := as_read(latest)) == sorted(REPORT_FILES)
    assert all(b"mine" in content for content in files.values())


@pytest.mark.parametrize(
    ("source", "status"),
    [
        ("class Mine(Notebook):\n    search = lambda *_: os._exit(0)", 10),
        ("class Mine(Notebook):\n    search = lambda *_: os.kill(os.getpid(), 9)", -9),
        ("Mine = Notebook\ndef pytest_collection_modifyitems():\n    os._exit(3)", 3),
    ],
    ids=["exit", "kill", "collecting"],
)
def test_a_process_that_ends_early_leaves_no_pass(project, memops, suite, latest, source, status):
    """Row 30."""
    arguments = suite, "--memory-reader=extractive", "--memory-shard=1/1", "--junitxml=junit.xml"
    project.run(NOTEBOOK, *arguments)
    earlier = as_read(latest)
    assert (project.path / "junit.xml").exists()
    project.system(source)
    result = project.pytester.runpytest_subprocess(MINE, *arguments)
    assert (project.report()["status"], result.ret) == ("invalid", status)
    assert not (project.path / "junit.xml").exists()
    for name in ("report.md", "report.html"):
        text = (latest / name).read_text(encoding="utf-8")
        assert ("INVALID" in text, "PASSED" in text) == (True, False)
    assert memops("merge", latest, "--report=merged")[0] == 4
    assert memops("compare", latest / "last-valid", latest)[0] == 10
    assert as_read(latest / "last-valid") == earlier
    project.system()
    assert project.run("--memory-answers=reports/latest/hypotheses.jsonl", suite).ret == 0


def test_a_sweep_withdraws_its_last_pass_before_it_compiles(project, memops, monkeypatch, suite):
    """Row 30."""
    project.run(NOTEBOOK, suite, "--memory-report=reports/sweep")
    before, seen = tree(project.path / "reports/sweep"), []

    def refuse(*_):
        seen.append(project.report("reports/sweep")["status"])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pytest_memops._tools.sweep.compile_suite", refuse)
    assert (memops("sweep", "suite.json", "--sessions=4")[0], seen) == (4, ["invalid"])
    assert tree(project.path / "reports/sweep") == before


def test_a_forked_child_still_exits_as_it_likes(project, suite):
    project.system("""
        def pytest_collection_modifyitems():
            if (child := os.fork()) == 0:
                os._exit(0)
            log(os.waitpid(child, 0)[1])
    """)
    assert project.pytester.runpytest_subprocess(NOTEBOOK, suite).ret == 0
    assert project.events()[0] == "0"


@pytest.mark.parametrize(
    ("arguments", "status"),
    [
        ("--memory-system=unknown", 4),
        ("--memory-system=mine", 4),
        ("--memory-system=mine -n1", 4),
        ("--memory-system=notebook --memory-dry-run", 0),
        ("--memory-system=notebook --collect-only", 0),
        ("--memory-system=notebook -k nothing", 5),
        ("--memory-system=notebook -k ordinary", 0),
        ("--memory-system=notebook -k ordinary -n1", 0),
    ],
)
def test_a_run_that_asks_nothing_leaves_the_folder_alone(project, suite, latest, arguments, status):
    project.system("class Mine(Notebook):\n    search = None")
    for system in (NOTEBOOK, MINE, "--memory-system=rag"):
        project.run(system, suite)
    project.system("Mine = 'no factory'")
    project.write("test_plain.py", "def test_ordinary(): pass")
    before = tree(latest)
    assert project.run(*arguments.split(), suite).ret == status
    assert tree(latest) == before
    assert json.loads((latest / "last-valid/report.json").read_bytes())["status"] == "passed"
