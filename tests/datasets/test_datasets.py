"""LongMemEval and LoCoMo files, clean and otherwise."""

import json

import pytest

from builders import conversation, row, rows, turn
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.fields import parse_date
from pytest_memops._datasets.formats import FORMATS, longmemeval
from pytest_memops._datasets.formats.base import Format
from pytest_memops._util.errors import InputError, QuestionError

RAG = "--memory-system=rag"
CLEAN = json.dumps(rows(2), indent=1)


@pytest.fixture
def load(tmp_path):
    def load(content):
        if not isinstance(content, str | bytes):
            content = json.dumps(content)
        path = tmp_path / "data.json"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_suite("data", path, tmp_path / "cache")

    return load


@pytest.mark.parametrize(
    "saved",
    [
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        "\n" + "\r\n\r\n".join(map(json.dumps, rows(2))) + "\r\n",
        json.dumps(rows(2)[::-1], sort_keys=True),
        CLEAN.replace("2023/05/07 (Sun) 10:00", "2023-05-07T10:00:00"),
        CLEAN.replace("2023/05/07 (Sun) 10:00", "10:00 am on 7 May, 2023"),
    ],
    ids=["bom", "crlf", "json-lines", "reordered", "iso-date", "spelt-date"],
)
def test_a_file_saved_another_way_is_the_same_dataset(load, saved):
    clean = load(CLEAN).digest
    assert load(saved).digest == clean
    assert load(CLEAN.replace("dull", "fine")).digest != clean


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN[:-40], "is not whole, valid JSON"),
        (CLEAN.replace('"q0",', "q0,"), "data.json:3: is not whole"),
        (CLEAN.replace('"wq1w"', "NaN"), "holds NaN"),
        ("", "holds no questions"),
        ("[]", "holds no questions"),
        ("[1]", "record 1"),
        ("[" * 2_000_000, "nested more than 200 deep"),
        (CLEAN.encode("utf-16"), "not UTF-8"),
        (CLEAN.replace("dull", "café").encode("cp1252"), "not UTF-8"),
        ([{"prompt": "x"}], "has the keys: prompt"),
        ([row("a"), row("b", haystack_dates=[])], "record 2: haystack_dates has 0 entries for 2"),
        ([row("a"), row("b", haystack_sessions=[[{"role": "user"}], []])], "[0][0].content is"),
        ([row("a", "trivia")], '"trivia" is not one of'),
        ([row("a", question_date="05/06/2023")], "could be more than one day"),
        ([row("a"), row("a")], "more than one question is called a"),
        ([conversation("c", ["Hi"], [{"question": "?", "category": 1}])], "qa[0] has no answer"),
        ([conversation("c", ["Hi"], [{"question": "?", "category": 9}])], "qa[0].category"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 50 else "",
)
def test_a_bad_file_is_named_with_its_cause(load, content, message):
    with pytest.raises(InputError, match="data") as error:
        load(content)
    assert message in str(error.value)


def test_a_new_format_is_one_row_of_the_table(load, monkeypatch):
    cases = load(CLEAN).cases
    riddles = Format("Riddles", lambda dataset: "riddle" in dataset.first, lambda _: list(cases))
    monkeypatch.setattr("pytest_memops._datasets.FORMATS", (*FORMATS, riddles))
    assert load([{"riddle": "?"}]).cases == cases
    with pytest.raises(InputError, match="Riddles, a"):
        load([{"prompt": "x"}])


def test_a_fault_in_the_last_record_is_found_before_any_call(project, server):
    suite = project.suite([*rows(50), row("last", haystack_dates=["soon", "later"])])
    assert "record 51" in project.refuses(RAG, suite, "--memory-reader=m")
    assert not server.requests


def test_longmemevals_quirks(load):
    sessions = {
        "2023/06/30 (Fri) 23:00": [turn("Now it is 5.\u2028", True), turn(" ", True)],
        "2023/01/01 (Sun) 10:00": [turn("Hello", role="assistant"), turn("It is 4.", True)],
        "2023/02/01 (Wed) 10:00": [],
    }
    (case,) = load([row("1e043500", "knowledge-update", sessions, answer=5)]).cases
    history = case.load()
    assert (case.questions[0].id, case.questions[0].gold) == ("1e043500", "5")
    assert [len(session.turns) for session in history.sessions] == [2, 0, 2]
    assert [(each.text[:9], each.needed) for each in history.evidence["1e043500"]] == [
        ("It is 4.", False),
        ("Now it is", True),
    ]


def test_an_unchanged_file_is_not_read_again(load, tmp_path, monkeypatch):
    digest = load(CLEAN).digest
    monkeypatch.setattr(longmemeval, "read_records", None)
    assert load_suite("data", tmp_path / "data.json", tmp_path / "cache").digest == digest


def test_a_file_that_changes_during_a_run_is_an_error(load, tmp_path):
    case = load(CLEAN).cases[0]
    (tmp_path / "data.json").write_text(CLEAN.replace("dull", "fine"))
    with pytest.raises(QuestionError, match="changed during the run"):
        case.load()


def test_locomos_quirks(load):
    cited = ["D1:1; D1:2", "D:1:3", "D1:03 D10:1", "D", "D7:7"]
    record = conversation(
        "c", ["a", "b", "c"], [{"question": "?", "answer": 7, "category": 2, "evidence": cited}]
    )
    record["conversation"] |= {
        "session_10": [
            {"speaker": "Bo", "dia_id": "D10:1", "text": "Look", "blip_caption": "a cat"}
        ],
        "session_10_date_time": "9:00 am on 1 June, 2023",
        "session_11_date_time": "9:00 am on 2 June, 2023",
    }
    (case,) = load([record]).cases
    texts = [evidence.text for evidence in case.load().evidence["c_q0"]]
    assert texts == ["a", "b", "c", "Look [shares a cat]"]
    assert [warning.split('"')[1] for warning in case.warnings] == ["D", "D7:7"]


def test_questions_without_histories_need_an_answers_file(project):
    bare = {"question_id": "a", "question_type": "multi-session", "question": "?", "answer": "x"}
    assert "--memory-answers" in project.refuses(RAG, project.suite([bare]))


@pytest.mark.parametrize(
    "text",
    [
        "03/04/2024",
        "March 2024",
        "7 May",
        "7 May 24",
        "10:30",
        "2024-13-01",
        "7 May 2024 10:00 EST",
    ],
)
def test_a_date_is_never_guessed(text):
    with pytest.raises(ValueError, match=r"more than one day|not a date"):
        parse_date(text)


@pytest.mark.parametrize("zone", ["UTC+3", "GMT+03:00", "+0300"])
def test_a_zone_ahead_of_utc_is_ahead(zone):
    assert parse_date(f"2024-03-02 10:00 {zone}").isoformat() == "2024-03-02T10:00:00+03:00"
