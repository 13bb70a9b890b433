"""Whatever a file holds, reading it ends in something usable, or in an error that names it."""

import json
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from hypothesis import strategies as st

import builders
from mutation import ODD_DATES, damaged, fuzzed, mutants, phrases
from pytest_memops._core.model import Rubric
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.casefile.writer import as_yaml
from pytest_memops._datasets.errata import read_errata
from pytest_memops._datasets.fields import parse_date
from pytest_memops._datasets.hypotheses import AnswerRow, Hypothesis, read_labelled, read_rows
from pytest_memops._datasets.logs import chat_log
from pytest_memops._gates.baseline import Baseline
from pytest_memops._report.contents import read_report
from pytest_memops._report.html.page import render_html
from pytest_memops._report.markdown import render_markdown
from pytest_memops._scoring.choice import judge_choice
from pytest_memops._scoring.judge_prompts import FilePrompt
from pytest_memops._scoring.readers import reader_messages
from pytest_memops._util.errors import InputError
from sample_files import DATASETS, encoded, write_files
from seeded import given

RELEASED = Path(__file__).parents[1] / "released/format-1"


def use_suite(path):
    """Does with it what a run would, since what passes the door must not fail later."""
    for case in load_suite("suite", path, path.parent / "cache").cases:
        if case.load is None:
            continue
        history = case.load()
        as_yaml(case, "").encode()
        for question in case.questions:
            assert 0 < (question.after or 1) <= max(len(history.sessions), 1)
            assert all(each.turn in each.session.turns for each in history.evidence[question.id])
            reader_messages(question, [])[1]["content"].encode()
            if question.rubric is Rubric.CHOICE:
                assert judge_choice(
                    question, f"({'abcdefgh'[question.options.index(question.gold)]})"
                )


def use_chat_log(path):
    chat_log.is_chat_log(path)
    as_yaml(chat_log.read(path), "").encode()


def use_answers(path):
    json.dumps([row.model_dump() for row in read_rows(path, Hypothesis)])
    for row in read_rows(path, AnswerRow):
        row.model_dump_json()


def stored(name):
    text = (RELEASED / name).read_text(encoding="utf-8")
    return [*map(json.loads, text.splitlines())] if name.endswith("l") else json.loads(text)


MESSAGES = [
    {"role": "user", "content": "Hello.", "timestamp": 1700000000, "session_id": 1, "name": "Ana"},
    {"role": "assistant", "content": [{"type": "text", "text": "Hi."}], "at": "2024-03-02 09:30Z"},
]
ANSWER = {
    "question_id": "q",
    "hypothesis": "Oslo",
    "predicted_operations": [{"type": "update", "target": {"target_name": "city"}}],
    "provenance": [{"quote": "We moved."}],
}
LABELLED = {"question": "Where?", "gold": "Oslo", "hypothesis": "Oslo", "label": True}
ERRATUM = {"question_id": "locomo_0_qa1", "question": "Where?"}
INPUTS = {
    **{name: (use_suite, files) for name, files in DATASETS.items()},
    "chat-log": (use_chat_log, {"log.json": [{"date": "2024-03-02", "messages": MESSAGES}]}),
    "chat-log-lines": (use_chat_log, {"log.jsonl": MESSAGES}),
    "answers": (use_answers, {"answers.jsonl": [ANSWER]}),
    "answers-table": (use_answers, {"answers.csv": [ANSWER]}),
    "labelled": (read_labelled, {"known.jsonl": [{**LABELLED, "rubric": "fact"}]}),
    "errata": (read_errata, {"errata.json": [ERRATUM, "q2"]}),
    "errata-table": (read_errata, {"errata.csv": [ERRATUM]}),
    "errata-list": (read_errata, {"errata.txt": ["q1 # why", "q2"]}),
    "prompt": (FilePrompt.read, {"judge.txt": ["labels: A, B", "{question} {gold}", "{response}"]}),
    "baseline": (
        lambda path: Baseline.read(path, may_be_new=False),
        {"baseline.json": stored("answer.json")},
    ),
    "report": (
        lambda path: [render(*read_report(path)) for render in (render_html, render_markdown)],
        {name: stored(f"shard/{name}") for name in ("report.json", "verdicts.jsonl")},
    ),
}


@contextmanager
def written(files):
    with tempfile.TemporaryDirectory() as folder:
        yield write_files(Path(folder), files), folder


def refusal(use, files):
    """The message with which the files are refused, if they are."""
    with written(files) as (path, folder):
        try:
            use(path)
        except InputError as error:
            message = str(error)
        else:
            return None
    assert message.startswith((folder, 'suite "suite"'))
    assert len(message) < 1000
    assert not {"\n", "\0", "\x1b"} & set(message)
    return message.encode().decode()


@pytest.mark.parametrize("kind", INPUTS)
def test_each_sample_is_valid_until_it_is_damaged(kind):
    assert refusal(*INPUTS[kind]) is None


@pytest.mark.parametrize("kind", INPUTS)
@fuzzed
@given(data=st.data())
def test_a_damaged_file_is_read_or_refused(kind, data):
    use, files = INPUTS[kind]
    name = data.draw(st.sampled_from(list(files)))
    valid = files[name]
    content = data.draw(st.one_of(mutants(valid), mutants(valid), damaged(encoded(name, valid))))
    refusal(use, {**files, name: content})


@fuzzed
@given(damaged(builders.CASE.encode()).flatmap(damaged))
def test_damaged_block_yaml_is_read_or_refused(content):
    refusal(use_suite, {"ana.memory.yaml": content})


DATE_PIECES = (
    "2024 0001 9999 03 2 31 99 - / . : , + T Z UTC am pm May Mon of h m s (Mon) 1e9 inf nan"
)


@fuzzed
@given(phrases([*DATE_PIECES.split(), *ODD_DATES], most=9))
def test_a_date_is_refused_or_survives_being_written(text):
    try:
        at = parse_date(text)
    except ValueError as error:
        at = str(error)
    assert "Write it as" in at if isinstance(at, str) else parse_date(at.isoformat()) == at
