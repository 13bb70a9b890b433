"""The manual's examples, run as they are printed."""

import re
import shlex
from pathlib import Path

from pytest_memops._plugin.options import OPTIONS

ROOT = Path(__file__).parent.parent


def blocks(page, language):
    text = (ROOT / page).read_text(encoding="utf-8")
    return re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)


def test_the_readme_leads_to_a_gated_run(project):
    project.write("conftest.py", blocks("README.md", "python")[0])
    commands = [shlex.split(line)[2:] for line in blocks("README.md", "console")[1].splitlines()]
    results = [project.run(*command) for command in commands]
    assert [result.ret for result in results] == [0, 0, 0, 0]
    assert blocks("README.md", "text")[0] in results[0].stdout.str()
    assert set(project.gates().values()) == {"held"}


def test_the_example_case(project):
    project.write("ana.memory.yaml", blocks("docs/cases.md", "yaml")[0])
    project.run("--memory-system=oracle").assert_outcomes(passed=3)


def test_the_example_of_the_lifecycle(project):
    project.write("ana.memory.yaml", blocks("docs/lifecycle.md", "yaml")[0])
    reply = blocks("docs/lifecycle.md", "json")[0]
    project.write_lines("answers.jsonl", [{"question_id": "ana/home", "hypothesis": reply}])
    project.run("--memory-answers=answers.jsonl").assert_outcomes(passed=1)
    metrics = project.report()["runs"][0]["metrics"]
    assert metrics["operation_f1"] == metrics["provenance_support"] == 1


def test_the_example_tests_pass_on_the_example_system(project):
    project.write("conftest.py", (ROOT / "fixtures/sqlite_search.py").read_bytes())
    project.write("test_mine.py", blocks("docs/systems.md", "python")[0])
    arguments = "test_mine.py", "--memory-system=sqlite_search", "--snapshot-update"
    project.pytester.runpytest_subprocess(*arguments).assert_outcomes(passed=2)


def test_the_reference_lists_exactly_the_options():
    reference = (ROOT / "docs/reference.md").read_text(encoding="utf-8")
    assert re.findall(r"^\| `--memory-([a-z-]+)", reference, re.M) == [o.name for o in OPTIONS]


def test_the_worked_diagnosis(project):
    project.write("conftest.py", 'pytest_plugins = ["fixtures.faulty"]')
    project.ini(f"pythonpath = {shlex.quote(str(ROOT))}")
    command = shlex.split(blocks("docs/diagnosis.md", "console")[0])[2:]
    assert blocks("docs/diagnosis.md", "text")[0] in project.run(*command).stdout.str()
