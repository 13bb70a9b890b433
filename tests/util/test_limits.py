"""Each limit lets through what is at it, and refuses what is past it by place and number."""

import json
import os
import re
from pathlib import Path

import pytest

import builders
from lifecycle_builders import write_memops
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.logs import chat_log
from pytest_memops._datasets.records import read_records
from pytest_memops._gates.baseline import Baseline
from pytest_memops._scoring.readers import read_answer
from pytest_memops._util import limits
from pytest_memops._util.errors import InputError, QuestionError
from sample_files import DATASETS, TRACED, replaced, write_files

LONGEST_ANSWER = "wq0w".ljust(limits.ANSWER_CHARACTERS, ".")
OVER = "is over the limit of 1,000,000"


def load(folder, files):
    return load_suite("suite", write_files(folder, files), folder / "cache")


def nested(depth):
    return "[" * depth + "1" + "]" * depth


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[2] / "docs/reference.md").read_text(encoding="utf-8")
    stated = re.findall(r"^\|[^|]+\| ([\d,]+)", page.partition("\n## Limits")[2], re.MULTILINE)
    held = [f"{value:,}" for name, value in vars(limits).items() if name.isupper()]
    assert sorted(stated) == sorted(held)


@pytest.mark.parametrize(
    ("dataset", "turn", "place"),
    [
        ("longmemeval", "The weather was dull all week.", "haystack_sessions[0][0].content"),
        ("locomo", "Locker c0x0 opens with wc0x0w.", "conversation.session_1.turns[0].text"),
        ("memops", "Noted.", "club.json: record 1: conversations[0].dialogue[1].content"),
        ("halumem", "Tell me a joke.", "users.jsonl: record 1: sessions[1].dialogue[0].content"),
        ("personamem-1", "Persona: Ana.", "contexts_32k.jsonl: record 1: ana[0].content"),
        ("personamem-2", "Persona: Ana.", "ana.json: record 1: chat_history[0].content"),
        ("personamem-as-locomo", "Persona: Ana.", "record 1: conversation.session_0[0].text"),
        ("case", "Fine.", "ana.memory.yaml:16: sessions[0].turns[1].assistant"),
        ("case", "Hello.", "filler.jsonl: record 2: turns[0].content"),
    ],
)
def test_a_turn(tmp_path, dataset, turn, place):
    longest = "a" * limits.TURN_CHARACTERS
    (case,) = load(tmp_path, replaced(DATASETS[dataset], turn, longest)).cases
    assert longest in [turn.content for each in case.load().sessions for turn in each.turns]
    with pytest.raises(InputError, match=re.escape(f"{place} is over the limit of 4,000,000 char")):
        load(tmp_path, replaced(DATASETS[dataset], turn, f"{longest}a"))


def test_an_enormous_turn_is_a_usage_error(project):
    sessions = {"2023/05/01": [builders.turn("a" * (limits.TURN_CHARACTERS + 1))]}
    suite = project.suite([builders.row("q0"), builders.row("q1", sessions=sessions)])
    assert "suite.json: record 2: " in project.refuses("--memory-system=notebook", suite)
    assert project.events() == []


def test_a_chat_log_may_hold_more_only_in_what_is_left_out(tmp_path):
    def read(role):
        enormous = {"role": role, "content": ["a" * limits.TURN_CHARACTERS, "a"]}
        return chat_log.read(write_files(tmp_path, {"log.jsonl": [builders.turn("Hi"), enormous]}))

    assert len(read("tool").load().sessions[0].turns) == 1
    with pytest.raises(InputError, match=r"log\.jsonl: record 2: .* limit of 4,000,000 characters"):
        read("user")


@pytest.mark.parametrize(
    ("dataset", "text", "place"),
    [
        ("longmemeval", "wqw", "record 1: answer"),
        ("locomo", "What opens locker c0x1?", "record 1: qa[1].question"),
        ("personamem-2", "Chess.", "benchmark.csv:2: correct_answer"),
        ("personamem-2", "Golf.", "benchmark.csv:2: incorrect_answers is not JSON, and"),
        ("case", "Where do I live?", "questions[0].question"),
        ("case", "earlier", "questions[1].id"),
    ],
)
def test_any_other_text_of_a_dataset(tmp_path, dataset, text, place):
    files = replaced(DATASETS[dataset], text, "a" * (limits.LABEL_CHARACTERS + 1))
    with pytest.raises(InputError, match=re.escape(f"{place} is over the limit of 100,000 char")):
        load(tmp_path, files)


def test_options(tmp_path):
    def case(count):
        return replaced(DATASETS["case"], ["Rome", "Bern"], ["Rome", *map(str, range(count - 1))])

    assert load(tmp_path, case(26)).cases[0].questions[1].with_options.endswith("(z) 24")
    with pytest.raises(InputError, match="options is over the limit of 26 items"):
        load(tmp_path, case(27))


def test_filler_sessions(tmp_path):
    files = replaced(DATASETS["case"], "1-2", "1-1000 " * 1001)
    files["filler.jsonl"] += files["filler.jsonl"][-1:] * 1000
    with pytest.raises(InputError, match="filler: is over the limit of 1,000,000 sessions"):
        load(tmp_path, files)


@pytest.mark.parametrize(
    ("name", "megabytes"), [("a.memory.yaml", limits.CASE_FILE_MB), ("a.csv", limits.FILE_MB)]
)
def test_a_file_that_is_read_whole(tmp_path, name, megabytes):
    os.truncate(path := write_files(tmp_path, {name: b""}), megabytes * 2**20 + 1)
    with pytest.raises(InputError, match=f"{name}: is over the limit of {megabytes} MB"):
        load_suite("suite", path, tmp_path)


def test_a_record_is_refused_before_more_of_it_is_read(tmp_path, monkeypatch):
    monkeypatch.setattr("pytest_memops._datasets.records.RECORD_MB", 1)
    within, past = (json.dumps("a" * size) for size in (2**20 - 2, 2**20))
    records = read_records(write_files(tmp_path, {"a.json": f"[{within},\n{past}]".encode()}))
    assert len(next(records).content) == 2**20
    with pytest.raises(InputError, match=r"a\.json:2: the record .* over the limit of 1 MB"):
        next(records)


def test_nesting_in_a_dataset(tmp_path):
    def suite(depth):
        text = json.dumps([builders.row("q", unread="@")]).replace('"@"', nested(depth - 1))
        return {"suite.json": text.encode()}

    assert load(tmp_path, suite(limits.JSON_DEPTH)).cases
    with pytest.raises(InputError, match=r"suite\.json: record 1: .* is nested more than 200 deep"):
        load(tmp_path, suite(limits.JSON_DEPTH + 1))
    with pytest.raises(InputError, match=r"suite\.json:1: is nested"):
        load(tmp_path, suite(2_000_000))  # past the stack, which is Python 3.14's only bound


@pytest.mark.parametrize("depth", [limits.JSON_DEPTH + 1, 40_000])
def test_nesting_in_a_cell_or_a_stored_file(tmp_path, depth):
    files = replaced(DATASETS["personamem-2"], ["Golf.", "Darts."], nested(depth))
    with pytest.raises(InputError, match=r"csv:2: incorrect_answers .* more than 200 deep"):
        load(tmp_path, files)
    path = write_files(tmp_path, {"base.json": nested(depth).encode()})
    with pytest.raises(InputError, match=r"base\.json: .* more than 200 deep"):
        Baseline.read(path, may_be_new=False)


@pytest.mark.parametrize("depth", [limits.JSON_DEPTH, 100_000])
def test_nesting_in_a_reply(depth):
    assert read_answer(TRACED, f'{{"answer": {nested(limits.JSON_DEPTH - 1)}}}').text
    with pytest.raises(QuestionError, match="is nested more than 200 deep"):
        read_answer(TRACED, f'{{"answer": {nested(depth)}}}')


@pytest.mark.parametrize(
    "value", [nested(16), nested(100_000), "{a: " * 100_000, "- " * 100_000], ids=len
)
def test_nesting_in_yaml(tmp_path, value):
    with pytest.raises(InputError, match=r"a\.memory\.yaml:3: is nested more than 16 deep\.$"):
        load(tmp_path, {"a.memory.yaml": f"format: 1\nsessions:\n  {value}".encode()})


def test_an_alias_bomb_is_refused_at_its_first_line(tmp_path):
    levels = "".join(f"a{n}: &a{n} [{f'*a{n - 1}, ' * 9}]\n" for n in range(1, 30))
    with pytest.raises(InputError, match=r"yaml:2: text that starts with \*, & or !"):
        load(tmp_path, {"a.memory.yaml": f"format: 1\na0: &a0 [x]\n{levels}".encode()})


def assert_only_the_second_is_an_error(project, result):
    assert result.ret == 10
    assert project.outcomes() == {"q0": "correct", "q1": "error"}
    assert OVER in project.verdicts()[1]["reason"]


@pytest.mark.parametrize("beside", [{}, {"provenance": []}])
def test_an_answer_in_a_file(project, beside):
    answers = [LONGEST_ANSWER, f"{LONGEST_ANSWER}."]
    lines = [{"question_id": f"q{n}", "hypothesis": a, **beside} for n, a in enumerate(answers)]
    project.write_lines("answers.jsonl", lines)
    result = project.run(project.suite(builders.rows(2)), "--memory-answers=answers.jsonl")
    assert_only_the_second_is_an_error(project, result)


def test_an_answer_from_a_system(project):
    project.system(f"""
        class Mine(Notebook):
            def answer(self, query):
                return "wq0w" if "q0" in query.text else "wq1w " * {limits.ANSWER_CHARACTERS}
    """)
    suite = project.suite(builders.rows(2))
    result = project.run("--memory-system=mine", suite, "--memory-reader=system")
    assert_only_the_second_is_an_error(project, result)
    assert project.verdicts()[1]["answer"] is None


def test_an_answer_from_a_reader(project, server):
    server.script = lambda request: "wq0w" if "q0" in request.prompt else f"{LONGEST_ANSWER}."
    models = "--memory-reader=m", "--memory-judge=rules"
    result = project.run("--memory-system=notebook", project.suite(builders.rows(2)), *models)
    assert_only_the_second_is_an_error(project, result)


@pytest.mark.parametrize("judge", ["rules", "m"])
def test_an_answer_in_a_table_reaches_no_judge(project, server, memops, judge):
    project.suite(builders.rows(1))
    project.write("answers.csv", f"question_id,hypothesis\nq0,{'a' * 20_000_000}\n")
    status, printed = memops("score", judge, "answers.csv", "suite.json")
    assert (status, server.requests) == (10, [])
    assert OVER in printed


def test_the_quotes_beside_an_answer(project):
    quotes = ["Fridays"] * (limits.TRACE_ITEMS + 1)
    with pytest.raises(QuestionError, match="provenance is over the limit of 500 items"):
        read_answer(TRACED, json.dumps({"answer": "Oslo", "provenance": quotes}))
    line = {"question_id": "club_forget_q1", "hypothesis": "Fridays", "provenance": quotes}
    project.write_lines("answers.jsonl", [line])
    message = project.refuses(write_memops(project), "--memory-answers=answers.jsonl")
    assert "answers.jsonl: record 1: provenance is over the limit of 500 items" in message
