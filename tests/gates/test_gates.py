"""Floors, baselines and regression gates."""

import json
from xml.etree import ElementTree

import pytest

from builders import CASE, CHAT, mixed_rows, row, rows

NOTEBOOK, READER = "--memory-system=notebook", "--memory-reader=m"
BASELINE, UPDATE = "--memory-baseline=baseline.json", "--memory-update-baseline"


@pytest.fixture
def run(project, monkeypatch):
    """Runs `notebook` on 10 extraction and 10 temporal questions, losing those named."""
    suite = project.suite([*mixed_rows(10), row("x_abs")])

    def run(*arguments, lose=""):
        monkeypatch.setenv("LOSE", lose)
        return project.run(NOTEBOOK, suite, *arguments)

    return run


def recorded(project):
    questions = json.loads((project.path / "baseline.json").read_text())["runs"][0]["questions"]
    return {question_id: entry["outcome"] for question_id, entry in questions.items() if entry}


def test_a_floor_fails_the_run_and_a_junit_case(project, run):
    floors = "--memory-min=temporal=0.95", "--memory-min=overall=95%"
    assert run(*floors, "--junitxml=junit.xml", lose="t1").ret == 1
    assert (project.report()["status"], project.gates()) == (
        "regressed",
        {"temporal": "tripped", "overall": "held"},
    )
    cases = ElementTree.parse(project.path / "junit.xml").iter("testcase")
    failing = [case.get("name") for case in cases if case.find("failure") is not None]
    assert failing == ["notebook[suite-temporal-min]"]


def test_a_metric_can_have_a_ceiling(project, run):
    assert run("--memory-max=context_tokens=5", "--memory-min=session_recall_all@5=1").ret == 1
    assert project.gates() == {"context_tokens": "tripped", "session_recall_all@5": "held"}


def test_a_typed_floor_replaces_only_its_own_in_ini(project, run):
    project.ini("memory_min =\n  notebook:overall=1\n  temporal = 1\n  rag:overall=1")
    run("--memory-min=overall=0.5", lose="t1")
    assert project.gates() == {"overall": "held", "temporal": "tripped"}


def test_controls_beside_a_system_are_gated_only_by_name(project, run):
    control = "--memory-system=no-context"
    assert run(control, "--memory-min=overall=0.5").ret == 0
    assert run(control, "--memory-min=no-context:overall=0.5").ret == 1
    assert project.run(control, "--memory-suite=suite.json", "--memory-min=overall=0.5").ret == 1


@pytest.mark.parametrize(
    ("gate", "message"),
    [
        ("min=temproal=0.5", 'Did you mean "temporal"?'),
        ("min=notbook:overall=0.5", 'Did you mean "notebook"?'),
        ("min=update=0.5", "no update questions"),
        ("min=abstention=0.5", "evidence mode scores no abstention"),
        ("min=overall=60", "such as 0.6 or 60%"),
        ("min=overall=nan", "such as 0.6 or 60%"),
        ("min=0.5", "NAME=NUMBER"),
        ("max-drop=0.1", "needs --memory-baseline"),
        ("update-baseline", "needs --memory-baseline"),
        ("baseline=absent.json", "no such baseline"),
        ("baseline=suite.json", "is not a baseline"),
    ],
)
def test_a_gate_that_could_check_nothing_is_refused(project, run, gate, message):
    assert message in project.refuses(NOTEBOOK, "--memory-suite=suite.json", f"--memory-{gate}")
    assert not project.events()


def test_a_gate_on_a_metric_that_the_run_lacks_is_invalid(run):
    assert run("--memory-min=f1=0.5").ret == 10


def test_gates_in_ini_never_fall_back_to_the_starter(project):
    project.ini("memory_min = overall=0.1")
    assert "no *.memory.yaml file" in project.refuses(NOTEBOOK)


def test_gates_of_abilities_left_out_are_shown_as_not_run(project, run):
    run(BASELINE, UPDATE)
    result = run(BASELINE, "-k", "temporal", lose="q1")
    assert result.ret == 0
    assert project.gates() == {"extraction": "not-run", "temporal": "held", "overall": "not-run"}
    result.stdout.fnmatch_lines(["not run *overall*"])


def test_part_of_a_gated_ability_is_invalid_unless_declared(project, run):
    floor = "--memory-min=overall=0.5"
    assert run(floor, "-k", "t1").ret == 10
    assert run(floor, "-x", "--memory-strict", lose="t1").ret == 10
    assert run(floor, "--memory-sample=4").ret == 0
    assert project.gates() == {"overall": "held"}
    run(floor, "-k", "t1", "--memory-no-gates").stdout.fnmatch_lines(["PASSED: gates were off."])


def test_one_case_file_of_several_is_a_part(project):
    project.write("a.memory.yaml", CASE)
    project.write("b.memory.yaml", CASE)
    assert project.run(NOTEBOOK, "--memory-min=update=0.5", "a.memory.yaml").ret == 10


def test_rerunning_the_last_failures_cannot_turn_a_gate_green(run):
    arguments = "--memory-min=temporal=1", "--memory-strict"
    assert run(*arguments, lose="t1").ret == 1
    assert run(*arguments, "--lf").ret == 10


def test_a_typed_gate_with_no_question_selected_is_refused(project, run):
    project.write("test_plain.py", "def test_plain(): pass")
    assert run("--memory-min=overall=1", "-k", "plain").ret == 4


def test_the_baseline_file(project, snapshot):
    project.run(NOTEBOOK, project.suite([row("b"), row("a"), row("c_abs")]), BASELINE, UPDATE)
    assert (project.path / "baseline.json").read_text() == snapshot


def test_with_no_llm_any_net_loss_trips_and_the_flips_are_named(project, run):
    run(BASELINE, UPDATE, lose="t0")
    assert run(BASELINE, lose="t1").ret == 0
    result = run(BASELINE, lose="t1 t2")
    assert result.ret == 1
    assert project.gates() == {"extraction": "held", "temporal": "tripped", "overall": "tripped"}
    finding = "-10.0 points; smallest detectable drop 10.0; lost t1, t2; gained t0"
    assert finding in result.stdout.str()
    assert finding in (project.path / "reports/latest/report.md").read_text()


def test_with_an_llm_noise_holds_and_a_real_drop_trips(project, server, run):
    run(READER, BASELINE, UPDATE)
    assert run(READER, BASELINE, lose="t1 t2 q1").ret == 0
    assert {gate["kind"] for gate in project.report()["gates"]} == {"paired"}
    assert run(READER, BASELINE, lose="t1 t2 t3 q1 q2 q3").ret == 1
    assert project.report()["gates"][-1]["p_value"] == pytest.approx(0.5**6)


def test_a_model_for_systems_means_noise_but_not_for_the_built_ins(project, server, run):
    arguments = "--memory-llm=m", "--memory-system=rag", BASELINE
    run(*arguments, UPDATE)
    run(*arguments)
    kinds = {(gate["system"], gate["kind"]) for gate in project.report()["gates"]}
    assert kinds == {("notebook", "paired"), ("rag", "net-loss")}


def test_max_drop_is_a_plain_threshold(project, run):
    run(BASELINE, UPDATE)
    assert run(BASELINE, "--memory-max-drop=0.2", lose="t1 t2").ret == 0
    run(BASELINE, "--memory-max-drop=temporal=0.1", "--memory-max-drop=0.2", lose="t1 t2")
    assert project.gates() == {"extraction": "held", "temporal": "tripped", "overall": "held"}


def test_a_suite_too_small_for_the_paired_test_is_refused(project, server):
    arguments = NOTEBOOK, READER, project.suite(rows(4)), BASELINE
    project.run(*arguments, UPDATE)
    assert "too small for the paired test" in project.refuses(*arguments)
    assert project.run(*arguments, "--memory-max-drop=0.1").ret == 0


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ("--memory-top-k=5", "top-k was 20, now 5"),
        ("--memory-context=9", "context budget was 4000, now 9"),
        ("--memory-reader=other", "reader was m, now other"),
        ("--memory-reader=none", "mode was answer, now evidence"),
        ("--memory-judge=rules", "judge was m, now rules"),
        ("--memory-judge-prompt=p.txt", "prompts was"),
        ("--memory-system=rag", "but not rag on suite"),
    ],
)
def test_a_mismatch_is_refused_by_name_before_any_call(project, server, run, change, named):
    project.write("p.txt", "{response}")
    run(READER, BASELINE, UPDATE)
    server.requests.clear()
    arguments = NOTEBOOK, "--memory-suite=suite.json", READER, BASELINE, "--memory-no-cache"
    assert named in project.refuses(*arguments, change)
    assert not server.requests


def test_a_dataset_is_known_by_its_content(project):
    project.run(NOTEBOOK, project.suite(rows(2)), BASELINE, UPDATE)
    assert project.run(NOTEBOOK, project.suite(rows(2), "renamed.json"), BASELINE).ret == 0
    other = project.suite(rows(3), "other.json")
    assert "but not notebook on other" in project.refuses(NOTEBOOK, other, BASELINE)


def test_a_k_run_updates_only_what_it_ran(project, run):
    run(BASELINE, UPDATE, lose="q1")
    run(BASELINE, UPDATE, "-k", "temporal", lose="t1 q2")
    assert [each for each, outcome in recorded(project).items() if outcome == "wrong"] == [
        "q1",
        "t1",
    ]
    assert run(BASELINE, UPDATE, "-k", "temporal", "--memory-top-k=3").ret == 4
    assert run(BASELINE, UPDATE, "--memory-top-k=3").ret == 0


def test_an_invalid_run_never_updates_the_baseline(project, run):
    run(BASELINE, UPDATE)
    before = recorded(project)
    project.system("Notebook.search = lambda self, query: 1 / ('t3' not in query.text) and []")
    result = run(BASELINE, UPDATE)
    assert (result.ret, recorded(project)) == (10, before)
    result.stdout.fnmatch_lines(["*was not updated."])


def test_a_baseline_of_a_later_format_is_refused_and_kept(project, run):
    path = project.write("baseline.json", '{"format": 3}')
    result = run(BASELINE, UPDATE)
    assert (result.ret, path.read_text()) == (4, '{"format": 3}')
    result.stderr.fnmatch_lines(["*Upgrade pytest-memops."])


def test_questions_skipped_by_a_fixture_shrink_no_gate_and_no_baseline(project, run):
    run(BASELINE, UPDATE)
    before = recorded(project)
    project.system("""
        @pytest.fixture(autouse=True)
        def database(request):
            if "t1" in request.node.name:
                pytest.skip("the database is down")
    """)
    assert run("--memory-min=overall=1", lose="t1").ret == 10
    run(BASELINE, UPDATE)
    assert recorded(project) == before


def test_a_new_skip_mark_needs_a_new_baseline(project, run):
    run(BASELINE, UPDATE)
    project.system("def pytest_collection_modifyitems(items):\n    items[0].add_marker('skip')")
    assert [run(BASELINE).ret, run(BASELINE, UPDATE).ret, run(BASELINE).ret] == [10, 0, 0]


@pytest.mark.parametrize(
    ("use", "kind"), [("self.scope.llm.base_url", "net-loss"), ("chat(self.scope, 'Hi')", "paired")]
)
def test_a_model_on_offer_loosens_the_gate_only_if_it_is_used(
    project, server, run, monkeypatch, use, kind
):
    project.system(f"{CHAT}\nNotebook.settle = lambda self: {use}")
    monkeypatch.setenv("LLM_MODEL", "m")
    run(BASELINE, UPDATE)
    run(BASELINE)
    assert {gate["kind"] for gate in project.report()["gates"]} == {kind}


def test_rerunning_only_an_ordinary_test_cannot_clear_a_gate(project, monkeypatch):
    project.suite(rows(2))
    project.ini("memory_system = notebook", "memory_suite = suite.json", "memory_min = overall=1")
    project.write("test_plain.py", "import os\ndef test_plain(): assert 'FIXED' in os.environ")
    monkeypatch.setenv("LOSE", "q1")
    assert project.run().ret == 1
    monkeypatch.setenv("FIXED", "1")
    assert "a gate failed last time" in project.refuses("--lf")


def test_a_suite_that_drops_out_of_the_run_is_shown(project, run):
    run(BASELINE, UPDATE, project.suite(rows(1), "other.json"))
    run(BASELINE).stdout.fnmatch_lines(["not run notebook on other: *the run does not"])
