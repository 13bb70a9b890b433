"""Ways in which a run could be green with nothing guarded."""

import pytest

from builders import CASE, mixed_rows, row, rows

NOTEBOOK, SUITE = "--memory-system=notebook", "--memory-suite=suite.json"
BASELINE, UPDATE = "--memory-baseline=baseline.json", "--memory-update-baseline"
ACCEPT = "--memory-accept-collapse"
RETURNS_NOTHING = "Notebook.search = lambda self, query: []"
STANDING = "memory_system = notebook", "memory_suite = suite.json"


def first(count, prefix):
    return " ".join(f"{prefix}{number}" for number in range(count))


@pytest.fixture
def run(project, monkeypatch):
    """Runs `notebook` on 6 extraction and 6 temporal questions, losing those named."""
    project.suite(mixed_rows(6))

    def run(*arguments, lose=""):
        monkeypatch.setenv("LOSE", lose)
        return project.run(NOTEBOOK, SUITE, *arguments)

    return run


@pytest.fixture
def baseline(project, run):
    """A baseline with every question right."""
    assert run(BASELINE, UPDATE).ret == 0
    return project.path / "baseline.json"


# Updating a baseline


@pytest.mark.parametrize(
    "arguments",
    [[], ["--memory-no-gates"], ["--memory-top-k=5"], ["--memory-sample=2"], ["-k", "temporal"]],
)
def test_a_system_that_returns_nothing_leaves_the_baseline(project, run, baseline, arguments):
    before = baseline.read_bytes()
    project.system(RETURNS_NOTHING)
    result = run(BASELINE, UPDATE, *arguments)
    assert (result.ret, baseline.read_bytes()) == (1, before)
    result.stdout.fnmatch_lines(["*returned nothing*", "*was not updated.", f"*{ACCEPT}*"])


@pytest.mark.parametrize(
    ("lose", "collapsed"),
    [(f"{first(4, 'q')} {first(3, 't')}", "overall"), (first(5, "t"), "temporal")],
)
def test_a_collapse_is_accepted_only_on_purpose(project, run, baseline, lose, collapsed):
    before = baseline.read_bytes()
    assert run(BASELINE, UPDATE, lose=lose).ret == 1
    assert (project.gates(), baseline.read_bytes()) == ({collapsed: "tripped"}, before)
    assert run(BASELINE, UPDATE, ACCEPT, lose=lose).ret == 0
    assert run(BASELINE, lose=lose).ret == 0


def test_a_modest_loss_is_accepted_by_an_ordinary_update(run, baseline):
    assert run(BASELINE, UPDATE, "-k", "t0", lose="t0").ret == 0
    assert run(BASELINE, UPDATE, lose="t0 t1 t2 q0").ret == 0
    assert baseline.read_text().count('"wrong"') == 4


def test_right_abstentions_hide_no_collapse_in_a_first_baseline(project, server, run):
    project.suite([*rows(2), *(row(f"x{number}_abs") for number in range(4))])
    assert run("--memory-reader=m", BASELINE, UPDATE, lose="q0 q1").ret == 1
    assert project.overall()["correct"] == 4
    assert not (project.path / "baseline.json").exists()


def test_a_control_with_nothing_right_is_no_collapse(run):
    assert run("--memory-system=no-context", BASELINE, UPDATE).ret == 0


@pytest.mark.parametrize("limit", ["--memory-min=overall=1", "--memory-max=context_tokens=1"])
def test_a_tripped_limit_leaves_the_baseline(run, baseline, limit):
    before = baseline.read_bytes()
    result = run(BASELINE, UPDATE, limit, lose="t0")
    assert (result.ret, baseline.read_bytes()) == (1, before)
    result.stdout.fnmatch_lines(["*was not updated.", "A floor or ceiling tripped*"])


def test_a_sample_under_other_settings_cannot_replace_a_larger_baseline(project, run, baseline):
    before, events = baseline.read_bytes(), project.events()
    result = run(BASELINE, UPDATE, "--memory-sample=4", "--memory-top-k=5")
    assert (result.ret, baseline.read_bytes(), project.events()) == (4, before, events)
    assert run(BASELINE, UPDATE, "--memory-sample=50", "--memory-top-k=5").ret == 0


def test_a_sample_renews_a_baseline_that_was_made_from_it(run):
    run(BASELINE, UPDATE, "--memory-sample=4")
    assert run(BASELINE, UPDATE, "--memory-sample=4", "--memory-top-k=5").ret == 0


def test_questions_skipped_under_other_settings_cannot_shrink_the_baseline(project, run, baseline):
    before = baseline.read_bytes()
    project.system("""
        @pytest.fixture(autouse=True)
        def database(request):
            if "temporal" in request.node.name:
                pytest.skip("the database is down")
    """)
    assert (run(BASELINE, UPDATE, "--memory-top-k=5").ret, baseline.read_bytes()) == (4, before)


def test_an_update_renews_a_metric_that_it_was_not_told_of_again(project, run):
    drop = "--memory-max-drop=task_averaged=0.01"
    run(BASELINE, UPDATE, drop, lose="t0 t1")
    run(BASELINE, UPDATE)
    run(BASELINE, drop, lose="t0")
    assert project.gates()["task_averaged"] == "tripped"


def test_a_merge_guards_the_baseline_as_a_run_does(run, baseline, memops):
    def merge(shard_options, *options, lose=""):
        for n in (1, 2):
            run(f"--memory-shard={n}/2", f"--memory-report=s{n}", *shard_options, lose=lose)
        return memops("merge", "s1", "s2", BASELINE, UPDATE, *options)

    before = baseline.read_bytes()
    assert merge([], "--min=overall=1", lose="t0")[0] == 1
    assert merge(["--memory-sample=4", "--memory-top-k=5"])[0] == 4
    status, printed = merge([], lose=first(6, "t"))
    assert (status, ACCEPT in printed, baseline.read_bytes()) == (1, True, before)
    assert memops("merge", "s1", "s2", BASELINE, UPDATE, ACCEPT)[0] == 0
    assert baseline.read_bytes() != before


# Gates that cannot trip


def test_an_ability_with_nothing_right_in_the_baseline_is_not_held(project, run):
    run(BASELINE, UPDATE, lose=first(6, "t"))
    result = run(BASELINE, lose=first(6, "t"))
    assert project.gates() == {"extraction": "held", "temporal": "not-run", "overall": "held"}
    assert result.ret == 0
    result.stdout.fnmatch_lines(["not run *temporal*nothing right", "*2 gates held, 1 gate not*"])


@pytest.mark.parametrize(
    ("limit", "name"),
    [
        ("max=session_recall_all@5=1", "session_recall_all@5"),
        ("min=context_tokens=0", "context_tokens"),
        ("max-drop=temporal=0.5", "temporal"),
        ("max-drop=task_averaged=0.75", "task_averaged"),
    ],
)
def test_a_limit_that_no_result_could_pass_is_not_held(project, run, limit, name):
    arguments = BASELINE, f"--memory-{limit}"
    run(*arguments, UPDATE, lose=first(3, "t"))
    assert run(*arguments, lose=first(3, "t")).ret == 0
    assert [gate for gate, status in project.gates().items() if status != "held"] == [name]


def test_a_paired_test_with_too_few_to_lose_is_not_held(project, server, run):
    project.suite([*rows(8), *rows(2, "temporal-reasoning", "t")])
    run("--memory-reader=m", BASELINE, UPDATE)
    assert run("--memory-reader=m", BASELINE).ret == 0
    assert project.gates() == {"extraction": "held", "temporal": "not-run", "overall": "held"}


def test_a_baseline_under_which_nothing_can_trip_is_refused(project, baseline):
    arguments = NOTEBOOK, SUITE, BASELINE
    assert "no gate of this run can trip" in project.refuses(*arguments, "--memory-max-drop=1")
    baseline.write_text(baseline.read_text().replace('"correct"', '"wrong"'))
    assert "nothing right" in project.refuses(*arguments)


# Settings in files


@pytest.mark.parametrize(
    ("setting", "named"),
    [
        ("memory_update_baseline = true", "memory_update_baseline"),
        ("memory_dry_run = true", "memory_dry_run"),
        ("memory_no_gates = true", "memory_no_gates"),
        ("memory_shard = 1/2", "memory_shard"),
        ("addopts = --memory-update-baseline", "--memory-update-baseline in addopts"),
        ("addopts = --memory-dry-run", "--memory-dry-run in addopts"),
        ("addopts = -q --memory-no-gates", "--memory-no-gates in addopts"),
        ("addopts = --memory-shard 1/2", "--memory-shard in addopts"),
        ("addopts = --memory-check", "--memory-check in addopts"),
        pytest.param(
            "addopts = -o memory_no_gates=true",
            "memory_no_gates",
            marks=pytest.mark.skipif(pytest.version_tuple < (9,), reason="pytest ignores that -o"),
        ),
        ("addopts = @arguments.txt", "--memory-no-gates in addopts"),
        ("addopts = --co", "--collect-only in addopts"),
        ("addopts = --setup-plan", "--setup-plan in addopts"),
        ("addopts = -m 'not temporal'", "-m in addopts"),
        ("addopts = -k plain", "-k in addopts"),
        ("addopts = --deselect=suite", "--deselect in addopts"),
        ("addopts = test_plain.py", "the paths in addopts"),
        ("testpaths = test_plain.py", "testpaths"),
    ],
)
def test_a_file_cannot_switch_the_gates_off(project, baseline, setting, named):
    project.write("arguments.txt", "--memory-no-gates\n")
    project.write("test_plain.py", "def test_plain(): pass")
    project.ini(*STANDING, "memory_baseline = baseline.json", setting)
    events = project.events()
    assert f"pytest.ini: {named} would keep the" in project.refuses()
    assert project.events() == events


def test_nor_can_pyproject_switch_off_a_typed_gate(project, run):
    project.write("pyproject.toml", '[tool.pytest.ini_options]\naddopts = ["--memory-no-gates"]\n')
    assert run().ret == 0
    assert run("--memory-min=overall=1", lose="t0").ret == 4


def test_a_file_cannot_accept_every_collapse_or_update_a_run_with_gates_off(project, run, baseline):
    project.ini("memory_accept_collapse = true")
    assert "memory_accept_collapse would" in project.refuses(NOTEBOOK, SUITE, BASELINE, UPDATE)
    project.ini("memory_update_baseline = true")
    assert run(BASELINE, "--memory-no-gates").ret == 4


@pytest.mark.parametrize(
    ("arguments", "variable"),
    [
        (["--memory-no-gates", "-n2"], ""),
        (["-o", "memory_no_gates=true"], ""),
        (["-o", "addopts=--memory-dry-run"], ""),
        (["@arguments.txt"], ""),
        (["--setup-plan"], ""),
        (["test_plain.py"], ""),
        ([], "--memory-shard=1/2"),
    ],
)
def test_what_is_given_for_one_run_may_switch_them_off(project, monkeypatch, arguments, variable):
    project.suite(rows(2))
    project.write("arguments.txt", "--memory-no-gates\n")
    project.write("test_plain.py", "def test_plain(): pass")
    project.ini(*STANDING, "memory_max = overall=0", "addopts = -m 'not slow'")
    monkeypatch.setenv("PYTEST_ADDOPTS", variable)
    assert project.pytester.runpytest_inprocess(*arguments).ret == 0


def test_a_selection_in_a_file_that_keeps_every_gate_is_fine(project):
    project.write("ana.memory.yaml", CASE)
    project.ini("memory_min = update=1", "addopts = -m 'not extraction'")
    assert (project.run(NOTEBOOK).ret, project.gates()) == (0, {"update": "held"})


# Typed gates


@pytest.mark.parametrize(
    "arguments",
    [
        ["--memory-min=extraction=0.9"],
        ["--memory-min=extraction=0.9", "-n2"],
        ["--memory-min=overall=0.9"],
        ["--memory-max=single-session-user/context_tokens=5"],
        ["-o", "memory_min=extraction=0.9"],
        [BASELINE, "--memory-max-drop=extraction=0.1"],
    ],
)
def test_a_typed_gate_that_is_left_out_is_refused_before_any_call(project, run, arguments):
    run(BASELINE, UPDATE)
    events = project.events()
    result = run("-k", "temporal", *arguments)
    assert (result.ret, project.events()) == (4, events)
    result.stderr.fnmatch_lines(["*cannot run on notebook on suite*not selected*"])


def test_so_is_one_whose_system_or_every_question_is_left_out(run, baseline):
    assert run("--memory-system=rag", "--memory-min=notebook:overall=0.5", "-k", "rag").ret == 4
    assert run("--memory-system=oracle", BASELINE, "-k", "oracle").ret == 4
    assert run("--memory-min=overall=0.5", "-k", "nowhere").ret == 4


def test_so_is_one_that_the_shards_left_out(run, memops):
    run("--memory-shard=1/1", "--memory-report=s", "-k", "temporal")
    assert memops("merge", "s", "--min=extraction=0.9")[0] == 4
    run("--memory-shard=1/1", "--memory-report=s", "-k", "temporal", "--memory-min=extraction=0.9")
    assert memops("merge", "s")[0] == 4


@pytest.mark.parametrize("line", ["memory_min = overall=1", "addopts = --memory-min=overall=1"])
def test_a_gate_in_a_file_may_be_left_out(project, run, line):
    project.ini(line)
    assert run("-k", "temporal", "--memory-min=temporal=1").ret == 0
    assert project.gates() == {"overall": "not-run", "temporal": "held"}


def test_a_typed_limit_replaces_one_in_addopts(project, run):
    project.ini("addopts = --memory-min=notebook:overall=0.1")
    assert run("--memory-min=overall=1", lose="t0").ret == 1
