import json
from dataclasses import replace
from importlib.metadata import EntryPoint

import pytest
from hypothesis import strategies as st

from builders import CASE, conversations, mixed_rows, row, turn
from lifecycle_builders import halumem_user, write_memops, write_personamem
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.formats import third_party
from seeded import given


def content_of(path):
    """All that can bear on a verdict."""
    cases = load_suite("", path, path.parent / "cache").cases
    return sorted(((case.id, case.questions, case.load()) for case in cases), key=lambda c: c[0])


@pytest.mark.parametrize("source", ["lme.json", "locomo.json", "ops", "halu.json", "pm", "a.yaml"])
def test_nothing_that_bears_on_a_verdict_is_lost(project, memops, source):
    odd = {"2023/05/01 (Mon) 10:00": [], "2023/04/01 (Sat) 10:00": [turn(" "), turn("x\n", True)]}
    project.write("lme.json", [*mixed_rows(1), row("1e043500_abs", sessions=odd), row("Q0")])
    project.write("locomo.json", conversations(2, 2))
    project.write("halu.json", [halumem_user()])
    project.write("a.yaml", CASE)
    write_memops(project), write_personamem(project)
    assert memops("convert", source, "--out=cases")[0] == 0
    assert content_of(project.path / "cases") == content_of(project.path / source)


def test_any_text_survives(project, memops):
    @given(st.text(), st.text(min_size=1))
    def check(said, gold):
        sessions = {"2023/05/01 (Mon) 10:00": [turn(said), turn(f"x{said}", True)]}
        source = project.write("s.json", json.dumps([row("q", sessions=sessions, answer=gold)]))
        (out := project.path / "q.memory.yaml").unlink(missing_ok=True)
        assert memops("convert", source, f"--out={out}")[0] == 0
        assert content_of(out) == content_of(source)

    check()


def test_a_sample_is_the_one_that_a_run_would_ask(project, memops):
    project.run("--memory-system=rag", project.suite(mixed_rows(5)), "--memory-sample=3")
    sampled = project.outcomes()
    memops("convert", "suite.json", "--sample=3", "--out=cases")
    project.run("--memory-system=rag")
    assert project.outcomes() == sampled


def test_ours_becomes_longmemevals(project, memops):
    case = project.write("ana.memory.yaml", CASE)
    assert memops("convert", case, "--out=ana.json")[0] == 0
    city, earlier = json.loads((project.path / "ana.json").read_text())
    assert (city["question_type"], city["answer_session_ids"]) == (
        "knowledge-update",
        ["answer_s2"],
    )
    assert earlier["haystack_dates"] == ["2024/03/02 (Sat) 09:30"]
    project.run("--memory-system=oracle", "--memory-suite=ana.json")
    assert project.outcomes() == {"ana/city": "correct", "ana/earlier": "correct"}
    assert "may be scored differently" in memops("convert", "starter", "--out=starter.json")[1]


def test_nothing_is_overwritten_or_left_half_written(project, memops):
    project.suite(mixed_rows(1))
    mine = project.write("cases/mine.memory.yaml", CASE)
    assert memops("convert", "suite.json", "--out=cases")[0] == 4
    assert "needs a folder" in memops("convert", "suite.json", "--out=cases/all.memory.yaml")[1]
    assert list(mine.parent.iterdir()) == [mine]


HELLO = {"role": "user", "content": [{"type": "text", "text": "I keep bees."}], "name": "Ana"}
REPLY = {"role": "Assistant", "content": "no"}
CALL = {"role": "assistant", "content": None, "tool_calls": []}


@pytest.mark.parametrize(
    ("name", "records", "sessions"),
    [
        ("log.json", [[HELLO, CALL, REPLY]], 1),
        ("log.json", [{"messages": [HELLO, REPLY]}], 1),
        ("log.jsonl", [HELLO, REPLY], 1),
        ("log.jsonl", [[HELLO], [REPLY]], 2),
        ("log.jsonl", [{"messages": [HELLO]}, {"messages": [REPLY]}], 2),
        ("log.jsonl", [{**HELLO, "timestamp": 1.7e9}, {**REPLY, "timestamp": 1.71e12}], 2),
        ("log.jsonl", [{**HELLO, "session_id": 1}, {**REPLY, "session_id": 2}], 2),
    ],
)
def test_a_chat_log_becomes_a_case_to_add_questions_to(project, memops, name, records, sessions):
    project.write_lines(name, records)
    assert memops("convert", name, "--out=log.memory.yaml")[0] == 0
    path = project.path / "log.memory.yaml"
    history = read_case(path).load()
    turns = [replace(turn, id="") for session in history.sessions for turn in session.turns]
    assert [(turn.speaker, turn.content) for turn in turns] == [
        ("Ana", "I keep bees."),
        ("assistant", "no"),
    ]
    assert len(history.sessions) == sessions

    assert project.run("--memory-system=rag").ret == 5
    asked = "[{id: pets, ability: extraction, question: Bees, answer: bees, evidence: s1t1}]"
    path.write_text(path.read_text().replace("questions: []", f"questions: {asked}"))
    project.run("--memory-system=rag").assert_outcomes(passed=1)


def test_a_package_can_add_a_format(project, monkeypatch):
    project.write(
        "lockers.py",
        """
def read(path):
    if path.suffix != ".lockers":
        return None
    name, code = path.read_text().split()
    turn = {"user": f"My code is {code}.", "id": "code"}
    asked = {"id": 1, "ability": "extraction", "question": "My code?", "answer": int(code)}
    questions = [{**asked, "evidence": ["code"]}]
    return [{"format": 1, "name": name, "sessions": [{"turns": [turn]}], "questions": questions}]
""",
    )
    project.pytester.syspathinsert()
    entry = EntryPoint("lockers", "lockers:read", "pytest_memops.formats")
    monkeypatch.setattr(third_party, "installed", lambda: [entry])
    project.write("gym.lockers", "ana 4417")
    project.run("--memory-system=rag", "--memory-suite=gym.lockers")
    assert project.outcomes() == {"ana/1": "correct"}
    project.write("gym.lockers", "ana")
    message = project.refuses("--memory-system=rag", "--memory-suite=gym.lockers")
    assert 'the format "lockers" failed: ValueError' in message
