import json
import re
from collections import Counter
from datetime import datetime

import pytest

from beam_builders import QUESTIONS, batch, chat, questions, write_conversation
from pytest_memops._datasets import read_cases
from pytest_memops._util.errors import InputError, QuestionError

SUITE = "--memory-suite=beam/chats/100K"


def read(path):
    return read_cases(path, path / "cache")


def said(case):
    return [turn.content for session in case.load().sessions for turn in session.turns]


def test_the_oracle_finds_all_that_is_cited_and_no_context_nothing(project):
    write_conversation(project)
    project.run("--memory-system=oracle", "--memory-system=no-context", SUITE)
    found = {(v["system"], v["category"]): v for v in project.verdicts()}
    for category in ("event_ordering", "knowledge_update"):
        assert found["oracle", category]["outcome"] == "correct"
        assert found["no-context", category]["outcome"] == "wrong"
    assert found["no-context", "knowledge_update"]["missed_evidence"] == ["I now keep 5 colonies."]
    assert len(found["no-context", "event_ordering"]["missed_evidence"]) == 3
    assert found["oracle", "summarization"]["outcome"] == "skipped"
    assert "marks no evidence" in found["oracle", "summarization"]["reason"]
    assert "beam_score" not in project.report()["runs"][0]["metrics"]


@pytest.mark.parametrize(
    "path", ["", "chats", "chats/100K", "chats/100K/1", "chats/100K/1/chat.json", "questions"]
)
def test_every_level_gives_the_same_questions(project, path):
    (expected,) = read(folder := write_conversation(project))
    (case,) = read(folder / QUESTIONS if path == "questions" else project.path / "beam" / path)
    assert (case.questions, case.digest) == (expected.questions, expected.digest)
    assert case.questions[1].id == "100K_1_event_ordering_0"


def test_several_sizes_ask_for_a_choice(project):
    write_conversation(project)
    write_conversation(project, "beam/chats/1M/1")
    message = project.refuses("--memory-system=rag", "--memory-suite=beam")
    assert "Choose one: beam/chats/100K or beam/chats/1M." in message


def test_case_files_beside_it_come_first(project, memops):
    write_conversation(project)
    assert memops("convert", "beam", "--sample=1", "--out=beam/cases")[0] == 0
    assert sum(len(case.questions) for case in read(project.path / "beam")) == 1


def test_the_truncated_chat_is_read_where_there_is_one(project):
    folder = write_conversation(project, said=[*chat(), batch(4, "May-01-2025", 10, "Cut off.")])
    project.write(folder / "chat_trunecated.json", chat())
    dates = [session.at for session in read(folder)[0].load().sessions]
    assert dates == [datetime(2024, 3, 15), datetime(2024, 4, 5), datetime(2024, 7, 20)]


def test_plans_are_read_in_their_order_whatever_their_dates(project):
    first, second, third = chat()
    third["turns"][0][0]["time_anchor"] = None
    third["time_anchor"] = "January-02-2023"
    plans = [{"plan-1": [first, second], "plan-2": None}, {"plan-2": [third]}]
    project.write("beam/10M/1/plan-0/chat.json", [first])
    write_conversation(project, "beam/10M/1", plans)
    (case,) = read(project.path / "beam")
    history = case.load()
    assert [session.at.month for session in history.sessions] == [3, 4, 1]
    cited = history.evidence["10M_1_event_ordering_0"]
    assert [each.turn.id for each in cited] == ["s1t1", "s2t1", "s3t1"]


def test_a_history_is_read_only_when_it_is_needed(project):
    (case,) = read(folder := write_conversation(project))
    digests = case.question_digests()
    project.write(folder / "chat.json", chat()[1:])
    assert case.question_digests() == digests
    with pytest.raises(QuestionError, match="changed during the run"):
        case.load()


@pytest.mark.parametrize(
    ("content", "clean"),
    [
        ("Is it so? ->-> 2,14", "Is it so?"),
        ("Is it so? ->-> 2,N/A", "Is it so?"),
        ("Is it so?\n->->2, 14.\n", "Is it so?."),
        ("Is it so? ->-> 12", "Is it so?"),
        ("Is it so? ->->", "Is it so?"),
        ("Is it so? ->-> 1,1\nAnd this? ->-> 1,2", "Is it so?\nAnd this?"),
        ("It holds that course ->-> teacher", "It holds that course ->-> teacher"),
        ("It goes 1 -> 2,3 ", "It goes 1 -> 2,3 "),
    ],
)
def test_marks_are_taken_out_and_nothing_else(project, content, clean):
    batches = chat()
    for message in batches[0]["turns"][0]:
        message["content"] = content
    assert said(read(write_conversation(project, said=batches))[0])[:2] == [clean, clean]


def test_evidence_that_names_no_one_message_is_an_error_of_lint(project, memops):
    asked, batches = questions(), chat()
    asked["event_ordering"][0]["source_chat_ids"] = ["0", 4.0, 99, 8]
    batches[2]["turns"][0][1]["id"] = 8
    status, printed = memops("lint", write_conversation(project, said=batches, asked=asked))
    assert status == 1
    assert '"99" names no message' in printed
    assert '"8" names several messages' in printed
    assert "2 errors" in printed


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("chat.json", "April-05-2024", "soon", "chat.json: record 2: turns[0][0].time_anchor"),
        ("chat.json", '"id": 9, ', "", "chat.json: record 3: turns[0][1].id is missing"),
        ("chat.json", "}]]}]", "", "chat.json:1: is not whole, valid JSON"),
        (QUESTIONS, "summarization", "summarisation", 'Did you mean "summarization"?'),
        (QUESTIONS, '["LLM response should state: 5 colonies"]', "[]", "update[0].rubric is empty"),
    ],
)
def test_bad_input_is_refused_with_its_place(project, file, old, new, message):
    path = write_conversation(project) / file
    path.write_text(path.read_text().replace(old, new))
    with pytest.raises(InputError, match=re.escape(message)):
        read(project.path / "beam")


@pytest.mark.parametrize("file", ["chat.json", QUESTIONS])
def test_half_a_conversation_is_not_left_out_in_silence(project, file):
    write_conversation(project)
    (write_conversation(project, "beam/chats/100K/2") / file).unlink()
    with pytest.raises(InputError, match=f"100K/2: is a BEAM conversation without its {file}"):
        read(project.path / "beam")


def test_converting_keeps_every_label(project, memops):
    (case,) = read(write_conversation(project))
    assert memops("convert", "beam/chats/100K", "--out=cases")[0] == 0
    (converted,) = read(project.path / "cases")
    assert converted.questions == case.questions
    assert converted.load() == case.load()
    assert converted.question_digests() == case.question_digests()


def test_the_real_data_has_no_mark_left_and_loses_nothing_else(data):
    cases = read(data / "beam")
    categories = Counter(question.category for case in cases for question in case.questions)
    assert list(categories.values()) == [12] * 10
    for case in cases:
        folder = data / "beam/chats" / case.id.replace("_", "/")
        batches = json.loads(max(folder.glob("chat*.json")).read_bytes())
        raw = [m["content"] for each in batches for turn in each["turns"] for m in turn]
        assert said(case) == [content.partition(" ->-> ")[0] for content in raw]
        assert not [text for text in said(case) if "->->" in text]
        assert not case.warnings


def test_the_oracle_finds_all_of_the_real_evidence(project, data):
    project.run("--memory-system=oracle", f"--memory-suite={data}/beam/chats/100K/18")
    assert Counter(project.outcomes().values()) == {"correct": 16, "skipped": 4}
