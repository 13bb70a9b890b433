"""Lists of k and budget, and stores that are kept between runs."""

import json
from pathlib import Path

import pytest

from builders import CASE
from pytest_memops import InputError, evaluate


@pytest.fixture(autouse=True)
def _case(project):
    project.write("ana.memory.yaml", CASE)


@pytest.mark.parametrize("more", [["-n2"], ["--memory-diagnose", "--memory-delays=0"]])
def test_a_list_opens_each_history_once_and_gives_the_verdicts_of_separate_runs(project, more):
    project.system("class Mine(Notebook):\n    def dump(self):\n        return self.notes")
    project.run("--memory-system=mine", "--memory-top-k=1,2,20", *more)
    assert project.events() == ["open", "close"]
    runs, together = project.report()["runs"], project.verdicts()
    assert [(run["system"], run["conditions"]["k"]) for run in runs] == [
        (f"mine[k={k}]", k) for k in (1, 2, 20)
    ]
    assert [run["overall"]["correct"] for run in runs] == [1, 2, 2]
    assert len({run["cost"]["search"]["calls"] for run in runs}) == 1
    for k in (1, 2, 20):
        alone = evaluate_like(project, k, more)
        assert [v | {"system": "mine"} for v in together if v["system"] == f"mine[k={k}]"] == alone


def evaluate_like(project, k, more):
    project.run("--memory-system=mine", f"--memory-top-k={k}", *set(more) - {"-n2"})
    return project.verdicts()


def test_every_combination_is_a_run_that_a_gate_can_name():
    report = evaluate(
        "rag", top_k=[1, 5], context=[100, 4000], min={"rag[k=5,context=100]:overall": 1}
    )
    assert [(run.conditions.k, run.conditions.budget) for run in report.runs] == [
        (1, 100),
        (1, 4000),
        (5, 100),
        (5, 4000),
    ]
    assert [gate.system for gate in report.gates] == ["rag[k=5,context=100]"]


def test_an_agent_is_asked_once_whatever_the_sizes():
    heard = []

    class Agent:
        def __init__(self, scope):
            self.chat = lambda message: heard.append(message.text) or "Oslo"

    assert len(evaluate(Agent, top_k=[1, 2]).verdicts) == 4
    assert heard.count("Where do I live?") == 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"context": "4,000"}, "no thousands separator"),
        ({"context": "2,500"}, "no thousands separator"),
        ({"top_k": "5,ten"}, "a list such as 5,10,20"),
        ({"top_k": list(range(1, 100))}, "99 combinations"),
    ],
)
def test_a_list_that_may_be_something_else_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        evaluate("rag", **options)


@pytest.fixture
def on_disk():
    class OnDisk:
        """Writes its file only when it is closed."""

        store_version = 1
        added = []  # noqa: RUF012

        def __init__(self, scope):
            self.file = scope.path / f"{scope.id}.json"
            self.notes = json.loads(self.file.read_text()) if self.file.exists() else []

        def add(self, session):
            self.added.append(session.id)
            self.notes += [turn.content for turn in session.turns]

        def search(self, query):
            return self.notes

        def close(self):
            self.file.write_text(json.dumps(self.notes))

    return OnDisk


def sessions_added(system, **options):
    system.added.clear()
    report = evaluate(system, **{"keep_store": True, **options})
    assert [verdict.outcome for verdict in report.verdicts] == ["correct", "correct"]
    return system.added.copy()


def test_a_change_to_search_alone_ingests_nothing(on_disk):
    assert sessions_added(on_disk) == ["s1", "s2"]
    seen = []
    on_disk.search = lambda self, query: seen.append(len(self.notes)) or self.notes
    assert sessions_added(on_disk, top_k=5) == []
    assert seen == [2, 3]  # the first question is still put before the second session


def test_a_store_is_kept_only_for_its_version_options_and_history(on_disk, project):
    sessions_added(on_disk)
    assert sessions_added(on_disk, keep_store=False) == ["s1", "s2"]
    assert sessions_added(on_disk, no_cache=True) == ["s1", "s2"]
    assert sessions_added(on_disk, option={"chunk": 5}) == ["s1", "s2"]
    project.write("ana.memory.yaml", CASE.replace("have moved", "just moved"))
    assert sessions_added(on_disk) == ["s2"]
    on_disk.store_version = 2
    assert sessions_added(on_disk) == ["s1", "s2"]


def test_a_damaged_store_is_built_again(on_disk, tmp_path):
    sessions_added(on_disk)
    files = list(Path(tmp_path, "cache/stores").glob("*/*/files/*"))
    assert len(files) == 2
    for file in files:
        file.write_text("[]")
    assert sessions_added(on_disk) == ["s1", "s2"]


def test_a_store_whose_ingestion_failed_is_not_kept(on_disk):
    sound = on_disk.add
    on_disk.add = lambda self, session: 1 / 0 if session.id == "s2" else sound(self, session)
    assert evaluate(on_disk, keep_store=True).status == "invalid"
    on_disk.add = sound
    assert sessions_added(on_disk) == ["s2"]


def test_a_system_that_keeps_nothing_on_disk_is_told_so(on_disk):
    on_disk.close = lambda self: None
    assert "left nothing in scope.path" in evaluate(on_disk, keep_store=True).problems[0]
    del on_disk.store_version
    (note,) = evaluate(on_disk, keep_store=True).runs[0].notes
    assert "no store_version" in note
