"""A baseline follows each question, while cases are added, edited, merged and removed."""

import json
import subprocess

import pytest

from builders import row, rows
from pytest_memops._core.results import EvidenceMatch, Result, Retrieved, pack_context
from pytest_memops._core.run import Conditions
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._gates.old_rules import may_differ_by_rules

UPDATE = "--memory-update-baseline"


def case(name, count=2, ability="extraction"):
    turns = [
        {"user": f"Locker {name}{n} opens with w{name}{n}w.", "id": f"t{n}"} for n in range(count)
    ]
    questions = [
        {
            "id": f"q{n}",
            "ability": ability,
            "question": f"What opens locker {name}{n}?",
            "answer": f"w{name}{n}w",
            "evidence": f"t{n}",
        }
        for n in range(count)
    ]
    sessions = [{"at": "2024-03-02", "turns": turns}]
    return json.dumps({"format": 1, "sessions": sessions, "questions": questions}, indent=1)


class Team:
    """A project with three cases, and their baseline."""

    def __init__(self, project, monkeypatch):
        self.project, self._monkeypatch = project, monkeypatch
        self.baseline = project.path / "baseline.json"
        project.ini("memory_system = notebook", "memory_baseline = baseline.json")
        for name in ("ana", "mo", "uma"):
            self.add(name)
        assert self.run(UPDATE).ret == 0

    def add(self, name, **details):
        self.project.write(f"cases/{name}.memory.yaml", case(name, **details))

    def file(self, name):
        return self.project.path / f"cases/{name}.memory.yaml"

    def edit(self, path, old, new):
        assert old in path.read_text()
        path.write_text(path.read_text().replace(old, new))

    def run(self, *arguments, lose=""):
        self._monkeypatch.setenv("LOSE", lose)
        return self.project.run(*arguments)

    def changes(self):
        (changes,) = self.project.report()["changes"]
        return {kind: ids for kind, ids in changes.items() if ids and isinstance(ids, list)}

    def git(self, *arguments):
        identity = "-c", "user.name=Test", "-c", "user.email=test@example.org"
        command = ["git", *identity, *arguments]
        return subprocess.run(command, cwd=self.project.path, capture_output=True, text=True)

    def commit(self):
        self.git("add", "cases", "baseline.json")
        assert self.git("commit", "-m", "Change the cases").returncode == 0

    def branch_that_adds(self, name, **details):
        assert self.git("checkout", "-b", name, "main").returncode == 0
        self.add(name, **details)
        assert self.run(UPDATE).ret == 0
        self.commit()


@pytest.fixture
def team(project, monkeypatch):
    return Team(project, monkeypatch)


def test_in_a_working_week_only_the_loss_fails(team):
    team.git("init", "-b", "main")
    team.commit()

    team.add("eve", ability="temporal")
    result = team.run()
    assert (result.ret, team.changes()) == (0, {"new": ["eve/q0", "eve/q1"]})
    result.stdout.fnmatch_lines(["*2 questions new since the baseline*eve/q0, eve/q1."])
    assert team.project.report()["commit"] == team.git("rev-parse", "HEAD").stdout.strip()

    team.edit(team.file("mo"), "What opens locker mo0?", "How do I open locker mo0?")
    assert (team.run(lose="mo0").ret, team.changes()["changed"]) == (0, ["mo/q0"])
    team.run(UPDATE)
    team.commit()

    team.branch_that_adds("bo")
    team.branch_that_adds("zoe")
    assert team.git("merge", "--no-edit", "bo").returncode == 0
    assert (team.run().ret, team.changes()) == (0, {})

    team.add("kim")
    assert team.run(lose="bo1").ret == 1
    assert team.project.report()["gates"][-1]["lost"] == ["bo/q1"]
    result = team.run(UPDATE, lose="bo1")
    assert team.changes() == {"new": ["kim/q0", "kim/q1"], "lost": ["bo/q1"]}
    for text in (result.stdout.str(), (team.project.path / "reports/latest/report.md").read_text()):
        assert "notebook on project: lost bo/q1." in text


def test_a_metric_follows_each_question_through_a_merge_and_a_deletion(team):
    drops = "memory_max_drop =", " context_tokens=1", " task_averaged=0.1"
    team.project.ini("memory_system = notebook", "memory_baseline = baseline.json", *drops)
    team.run(UPDATE)
    team.git("init", "-b", "main")
    team.commit()
    team.branch_that_adds("bo", count=1)
    team.branch_that_adds("pia", count=9)
    assert team.git("merge", "--no-edit", "bo").returncode == 0
    assert (team.run().ret, team.project.gates()["context_tokens"]) == (0, "held")

    team.file("bo").unlink()
    team.file("uma").unlink()
    assert team.run().ret == 0

    team.edit(team.file("mo"), '"turns": [', '"turns": [{"user": "%s"},' % ("locker " * 20))
    assert team.run(lose="ana0 ana1").ret == 1
    gates = team.project.gates()
    assert (gates["context_tokens"], gates["task_averaged"]) == ("tripped", "tripped")


def test_keeping_both_sides_mends_a_conflict_at_the_end(team):
    team.git("init", "-b", "main")
    team.commit()
    team.branch_that_adds("yan")
    team.branch_that_adds("zoe")
    assert team.git("merge", "yan").returncode == 1
    assert "Keep the lines of both sides" in team.project.refuses()
    lines = team.baseline.read_text().splitlines(keepends=True)
    team.baseline.write_text("".join(line for line in lines if line[0] not in "<=>"))
    assert (team.run(lose="yan0").ret, team.changes()) == (1, {})


def test_a_line_may_stand_twice_unless_the_two_differ(team):
    (line,) = [each for each in team.baseline.read_text().splitlines() if "mo/q1" in each]
    team.edit(team.baseline, line, f"{line}\r\n\t{line}")
    assert team.run().ret == 0
    team.edit(team.baseline, f"\t{line}", line.replace("correct", "wrong"))
    assert 'holds "mo/q1" twice' in team.project.refuses()


def test_a_renamed_case_is_still_gated_in_a_baseline_of_any_layout(team):
    team.baseline.write_text(json.dumps(json.loads(team.baseline.read_text()), sort_keys=True))
    team.file("mo").rename(team.file("maurice"))
    assert (team.run(lose="mo1").ret, team.changes()) == (1, {})


def test_deleted_questions_are_listed_until_over_half_are_gone(team):
    team.file("mo").unlink()
    assert (team.run().ret, team.changes()) == (0, {"deleted": ["mo/q0", "mo/q1"]})
    team.file("uma").unlink()
    assert "4 of them are gone or changed" in team.project.refuses()
    assert team.run(UPDATE).ret == 0
    assert "mo/" not in team.baseline.read_text()


@pytest.mark.parametrize(
    ("moved_to", "arguments"),
    [
        ("cases/mo.memory.yaml", ["--ignore=cases/mo.memory.yaml", UPDATE]),
        ("cases/mo.memory.yaml", ["--ignore-glob=*m[oa].memory.yaml"]),
        ("cases/old.yaml", []),
        ("build/mo.memory.yaml", []),
    ],
)
def test_a_case_that_exists_and_is_not_collected_makes_the_run_invalid(team, moved_to, arguments):
    before, text = team.baseline.read_bytes(), team.file("mo").read_text()
    team.file("mo").unlink()
    team.project.write(moved_to, text)
    assert (team.run(*arguments).ret, team.baseline.read_bytes()) == (10, before)
    assert moved_to in team.project.report()["problems"][0]
    assert "deleted" not in team.changes()


def test_a_stale_copy_does_not_keep_a_question_from_being_deleted(team):
    team.project.write("build/mo.memory.yaml", case("mo"))
    team.add("mo", count=1)
    assert (team.run().ret, team.changes()) == (0, {"deleted": ["mo/q1"]})


def test_a_question_that_can_no_longer_be_scored_is_never_dropped_in_silence(team):
    team.edit(team.file("mo"), '"id": "q1",', '"id": "q1", "needs_answer": true,')
    assert team.run().ret == 10
    assert (team.run(UPDATE).ret, team.changes()) == (0, {"changed": ["mo/q1"]})


def test_a_baseline_of_format_1_gates_beside_new_and_edited_cases(team):
    outcomes = {f"{name}/q{n}": "correct" for name in ("ana", "mo", "uma") for n in (0, 1)}
    conditions = {"dataset": "0" * 32, "mode": "evidence", "scoring": 1, "k": 20, "budget": 4000}
    run = {"system": "notebook", "suite": "project", "uses_llm": False, "outcomes": outcomes}
    run["conditions"] = conditions | {"window": 120_000}
    team.project.write("baseline.json", {"format": 1, "runs": [run]})
    team.add("eve")
    team.edit(team.file("mo"), "What opens", "What unlocks")
    assert [team.run().ret, team.run(lose="mo1").ret] == [0, 1]


@pytest.mark.parametrize(
    ("shortfall", "memory", "leaked", "is_excused"),
    [
        ("no date", "We moved to Oslo.", [], True),
        ("denied", "They did not move to Oslo.", [], True),
        ("not certain", "They moved house.", [], False),
        ("absent", "Oslo is cold.", [], False),
        ("absent", "In May we all moved to Oslo by", [], True),
        ("absent", "In May we all moved to Os", [], False),
        (None, "It cost 3200.", ["3,200"], True),
        (None, "It cost 3,200.", ["3,200"], False),
    ],
)
def test_which_losses_the_newer_rules_can_account_for(shortfall, memory, leaked, is_excused):
    match = EvidenceMatch(
        text="In May we all moved to Oslo by train.",
        carried=not shortfall,
        memory=memory,
        shortfall=shortfall,
    )
    result = Result(
        **dict.fromkeys(["system", "suite", "question_id", "category", "history"], ""),
        ability="temporal",
        question="Where did I move?",
        gold="Oslo",
        outcome="wrong",
        evidence=[match],
        leaked=leaked,
        packed_context=pack_context([Retrieved(memory)]),
    )
    assert may_differ_by_rules("correct", result, Conditions(mode="evidence")) == is_excused


@pytest.mark.parametrize(
    ("old", "new", "is_same"),
    [
        ('"t0"', '"first"', True),
        ('"turns": [', '"turns": [{"user": "Hello."},', True),
        ("extraction", "update", True),
        ("What opens", "What  opens", True),
        ("Locker ana0 opens", "Locker ana0 unlocks", False),
        ('"answer": "wana0w"', '"answer": "other"', False),
    ],
)
def test_what_changes_a_question(project, old, new, is_same):
    before = read_case(project.write("a.memory.yaml", case("ana"))).question_digests()
    edited = project.write("a.memory.yaml", case("ana").replace(old, new))
    assert (read_case(edited).question_digests() == before) == is_same


def test_a_question_whose_answer_was_reworded_is_still_gated_on_its_evidence(team):
    team.edit(team.file("mo"), '"answer": "wmo0w"', '"answer": "With wmo0w"')
    assert (team.run().ret, team.changes()) == (0, {})
    assert team.run(lose="mo0").ret == 1


def test_a_new_answer_is_no_loss_where_answers_are_scored(team):
    answering = "--memory-reader=extractive", "--memory-baseline=answers.json"
    assert team.run(*answering, UPDATE).ret == 0
    team.edit(team.file("mo"), '"answer": "wmo0w"', '"answer": "A crowbar"')
    assert (team.run(*answering).ret, team.changes()) == (0, {"changed": ["mo/q0"]})
    assert team.project.outcomes()["mo/q0"] == "wrong"


def test_digests_load_no_history_of_a_large_suite(project):
    path = project.write("suite.json", [*rows(2), row("x_abs")])
    suite = load_suite("suite", path, project.path / "cache")
    path.unlink()
    assert len({digest for c in suite.cases for digest in c.question_digests().values()}) == 3
