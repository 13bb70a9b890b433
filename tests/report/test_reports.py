import re

import pytest

from builders import CASE, mixed_rows, row, turn

NOTEBOOK = "--memory-system=notebook"


def memory_section(result):
    return re.search(r"= memory =+\n(.*?)\n=====", result.stdout.str(), re.DOTALL)[1]


@pytest.mark.parametrize(
    "others", [[], ["--memory-system=no-context"]], ids=["one", "side-by-side"]
)
def test_the_terminal_report(project, monkeypatch, snapshot, others):
    monkeypatch.setenv("LOSE", "t1")
    suite = project.suite([*mixed_rows(4), row("x_abs")])
    result = project.run(NOTEBOOK, *others, suite, "--memory-min=temporal=0.8")
    assert memory_section(result) == snapshot
    assert result.outlines[-3:-1] == ["Reports are in reports/latest", "REGRESSED: 1 gate tripped."]


def test_the_stored_reports(project, monkeypatch, snapshot):
    monkeypatch.setenv("LOSE", "Oslo.")
    project.write("ana.memory.yaml", CASE)
    project.run(NOTEBOOK, "--memory-min=overall=0.5", "--memory-top-k=3")
    report = project.report()
    assert set(report["runs"][0].pop("cost")) == {"add", "search"}
    assert report.pop("created_at").endswith("Z")
    for tally in (
        report["runs"][0]["overall"],
        *(t for key in ("abilities", "categories") for t in report["runs"][0][key].values()),
    ):
        tally["interval"] = [round(end, 6) for end in tally["interval"]]
    assert report == snapshot(name="report.json")
    assert project.verdicts() == snapshot(name="verdicts.jsonl")
    markdown = (project.path / "reports/latest/report.md").read_text(encoding="utf-8")
    assert re.sub(r"### Cost.*?(?=## )", "", markdown, flags=re.DOTALL) == snapshot(
        name="report.md"
    )


def test_users_text_stays_text(project):
    hostile = "<script>x</script> | ![a](b)\n# Title \x1b[2J\u2028`c`"
    record = row("a", sessions={"2023/01/01": [turn(hostile, True)]}, question=hostile)
    result = project.run("--memory-system=no-context", project.suite([record]), "-v")
    markdown = (project.path / "reports/latest/report.md").read_text(encoding="utf-8")
    assert r"&lt;script&gt;x&lt;/script&gt; \| !\[a\](b) \# Title \[2J \`c\`" in markdown
    assert "\x1b[2J" not in result.stdout.str()
    assert project.verdicts()[0]["question"] == hostile


def test_a_report_that_cannot_be_written_is_no_pass(project):
    project.system("Notebook.close = lambda _: os.makedirs('reports/latest/report.md')")
    result = project.run(NOTEBOOK, project.suite([row("a")]))
    result.stdout.fnmatch_lines(["*could not be stored*"])
    assert result.ret == 10
