"""Input that once ended in a traceback, a wrong reading or a wait of minutes."""

import copy
import re
from itertools import product
from string import ascii_lowercase

import pytest

import builders
import lifecycle_builders as lifecycle
from pytest_memops._core import parsing as _parsing
from pytest_memops._core.model import Question, Rubric
from pytest_memops._datasets import load_suite
from pytest_memops._datasets.errata import Erratum, matches
from pytest_memops._datasets.hypotheses import AnswerRow, read_rows
from pytest_memops._datasets.logs import chat_log
from pytest_memops._gates.baseline import Baseline
from pytest_memops._scoring.evidence import needed_sentences
from pytest_memops._scoring.judge_prompts import FilePrompt
from pytest_memops._scoring.meaning import Claim
from pytest_memops._scoring.readers import read_answer
from pytest_memops._scoring.rules import decide
from pytest_memops._util.errors import InputError, QuestionError
from sample_files import DATASETS, TRACED, replaced, write_files

WORDS = [f"w{''.join(letters)}x" for letters in product(ascii_lowercase, repeat=3)]


@pytest.fixture
def load(tmp_path):
    return lambda files: load_suite("suite", write_files(tmp_path, files), tmp_path / "cache")


@pytest.mark.parametrize(
    ("dataset", "value"),
    [
        ("halumem", "Memory Boundary"),
        ("personamem-1", "suggest_new_ideas"),
        ("personamem-1", "(b)"),
        ("personamem-2", "ana.json"),
        ("personamem-as-locomo", "(b)"),
    ],
)
def test_a_value_is_quoted_in_one_short_line(load, dataset, value):
    with pytest.raises(InputError) as refusal:
        load(replaced(DATASETS[dataset], value, "\x1b[2J\n" + "a" * 5000))
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 1000


def test_options_in_a_set_have_no_letters(load):
    files = replaced(DATASETS["personamem-1"], lifecycle.OPTIONS, "{'Golf', 'Chess', 'Polo'}")
    with pytest.raises(InputError, match="csv:2: all_options is a set, which has no order"):
        load(files)


def test_filler_may_run_to_the_end_of_the_calendar_in_another_zone(load):
    files = DATASETS["case"]
    for old in "2024-03-02 09:30", "2024-03-03":
        files = replaced(files, old, "2024-03-03 00:00+10:00")
    for old in "2024-06-01", "2024-06-11":
        files = replaced(files, old, "9999-12-31 23:00-10:00")
    dates = [session.at for session in load(files).cases[0].load().sessions]
    assert dates == sorted(dates)
    assert len(set(dates)) == 4


def test_a_control_character_in_yaml_has_a_line(load):
    with pytest.raises(
        InputError, match=re.escape(r':11: has a control character. Write it as "\u001b"')
    ):
        load({"a.memory.yaml": builders.CASE.replace("moved", "\x1b").encode()})


def test_no_key_of_a_chat_log_joins_its_conversations(tmp_path):
    lines = [{"messages": said, "is_loose": True} for said in ([], *[[builders.turn("Hi")]] * 2)]
    assert len(chat_log.read(write_files(tmp_path, {"log.jsonl": lines})).load().sessions) == 2


def test_a_wide_header_is_read_whole(tmp_path):
    table = f"question_id,{','.join(WORDS[:3000])},hypothesis\nq,{',' * 3000}Oslo\n"
    (row,) = read_rows(write_files(tmp_path, {"a.csv": table.encode()}), AnswerRow)
    assert row.text == "Oslo"


def test_a_format_that_is_no_number_calls_for_no_upgrade(tmp_path):
    with pytest.raises(InputError, match="is not a baseline"):
        Baseline.read(write_files(tmp_path, {"b.json": {"format": False}}), may_be_new=False)


def test_a_shard_of_thousands_of_digits():
    with pytest.raises(InputError, match="write it as 1/4"):
        _parsing.shard("--memory-shard", "1/" + "9" * 5000)


def test_broken_json_is_called_so():
    with pytest.raises(QuestionError, match="it is broken"):
        read_answer(TRACED, '{"answer": "Oslo",')


# Each of the rest was quadratic or worse. At these sizes a relapse stalls the test run.


def test_a_turn_id_of_zeros(load):
    cited = f"D{'0' * 5000}:{'0' * 5000}x"
    qa = [{"question": "Who?", "answer": "Bo", "category": 4, "evidence": [cited, "D01:001"]}]
    (case,) = load({"s.json": [builders.conversation("c", ["Bo."], qa)]}).cases
    assert (len(case.warnings), len(case.load().evidence["c_q0"])) == (1, 1)


def test_a_prompt_that_starts_with_blank_lines(tmp_path):
    path = write_files(tmp_path, {"judge.txt": b"\n" * 200_000 + b"{response}"})
    assert FilePrompt.read(path).labels == ("yes", "no")


def test_a_case_of_many_operations_and_questions(load):
    words = WORDS[:4000]
    asked = {"ability": "forgetting", "question": "What is left?", "answer": "Nothing"}
    case = {
        "format": 1,
        "sessions": [{"turns": [{"user": f"Forget {word}.", "id": word} for word in words]}],
        "operations": [{"type": "forget", "target": word, "turn": word} for word in words],
        "questions": [{**asked, "id": word, "forgotten": word} for word in words],
    }
    traces = [question.trace for _, question in load({"a.memory.yaml": case}).questions()]
    assert [each.target for trace in traces for each in trace.needed] == words


def test_a_scenario_of_many_operations_and_insertions(load):
    scenario = copy.deepcopy(lifecycle.injected())
    scenario["operations"] = [
        lifecycle.operation("remember", w, (1, 2), new=w) for w in WORDS[:5000]
    ]
    scenario["conversations"][0]["dialogue"] *= 10_000
    scenario["injection_metadata"]["distractor_insertions"] = [
        {"conversation_index": 9, "insertion_index": n} for n in range(20_000)
    ]
    ((_, question),) = load({"club.json": scenario}).questions()
    assert (len(question.trace.needed), question.forgotten) == (5000, ("4417",))


def test_many_contexts_in_one_record(load):
    words, row = WORDS[:2000], lifecycle.personamem_rows()[1]
    files = {
        "questions_32k.csv": [{**row, "question_id": w, "shared_context_id": w} for w in words],
        "shared_contexts_32k.jsonl": [dict.fromkeys(words, lifecycle.CONTEXT)],
    }
    assert [len(case.load().sessions) for case in load(files).cases] == [2] * 2000


def test_an_audit_of_many_questions(load):
    suite = load({"s.json": builders.conversations(1, 10_000)})
    errata = [
        Erratum(question_id=f"locomo_7_qa{n}", question=question.text)
        for n, (_, question) in enumerate(suite.questions())
    ]
    assert [found for _, found in matches(errata, suite)] == [f"c0_q{n}" for n in range(10_000)]


def test_a_gold_that_many_sentences_share():
    claim = Claim(". ".join(WORDS), "user", (), "What?", " ".join(WORDS), None)
    assert len(needed_sentences(claim)) == len(WORDS)


@pytest.mark.parametrize("gold", [", ".join(WORDS[:2500]), "Oslo" + " (OS)" * 3000], ids=len)
def test_a_gold_of_many_items_or_forms(gold):
    question = Question(text="In what order?", gold=gold, rubric=Rubric.FACT)
    assert decide(question, f"{gold}.").correct
