"""Conversations as people type or copy them."""

import pytest

from pytest_memops._ui.transcript import read_transcript
from pytest_memops._util.errors import InputError


def read(text):
    return [
        (at and at.isoformat()[:10], [(turn.role, turn.content) for turn in turns])
        for at, turns in read_transcript(text)
    ]


@pytest.mark.parametrize("gap", ["\n", "\n\n", "\n\n---\n\n"])
@pytest.mark.parametrize(
    "line",
    [
        *("2024-03-{}", "2024/03/{} (Mon) 10:00", "2024-03-{}T09:30:00Z", "202403{}", "{}.03.2024"),
        *("3/{}/2024", "{} March 2024", "{}th of March, 2024", "Mar. {}, 2024 at 9:30 PM"),
        *("Friday, March {}th, 2024", "1:56 pm on {} March, 2024", "{}-Mar-2024", "2024年3月{}日"),
        *("Date: 2024-03-{}", "date:2024-03-{}", "**Date:** March {}, 2024", "2024-03-{}:"),
        *(
            "# 2024-03-{}",
            "--- 2024-03-{} ---",
            "[2024-03-{} 09:30]",
            "(2024-03-{})",
            "== {} Mar 2024",
        ),
        *("Session 2 (2024-03-{})", "Conversation 1 - March {}, 2024:", "Chat on {} March 2024"),
        *("Session 1: 2024-03-{}", "On {} March 2024:", "## Moving, {} March 2024"),
        *(
            "2024-03-{} - the move",
            "Conversation 2\n2024-03-{}",
            "# The move\n\n{}\xa0March\xa02024",
        ),
    ],
)
def test_a_date_line_starts_a_session(line, gap):
    parts = line.format(14), "User: a\nAssistant: b", line.format(15), "User: c"
    assert read(gap.join(parts)) == [
        ("2024-03-14", [("user", "a"), ("assistant", "b")]),
        ("2024-03-15", [("user", "c")]),
    ]


@pytest.mark.parametrize(
    ("user", "assistant"),
    [
        *(("human : ", "AI:"), ("**User:** ", "**Assistant**: "), ("- Me: ", "- You: ")),
        *(("> User: ", "> Bot: "), ("[user] ", "[assistant]: "), ("<ana> ", "<nova> ")),
        *(("### User\n", "### Assistant\n\n"), ("You said:\n", "ChatGPT said:\n")),
        *(("Q: ", "A: "), ("Customer: ", "Agent: "), ("User\uff1a", "Assistant\uff1a")),
        *(("Ana: ", "Dr. Bo Li: "), ("User: ", "Nova: "), ("ANA LIMA: ", "Assistant: ")),
        *(("[09:30] User: ", "Assistant (9:31 AM): "), ("User (Ana): ", "AI Assistant: ")),
        *(("用户\uff1a", "助手\uff1a"), ("1. User: ", "2. Assistant: ")),
    ],
)
def test_the_ways_to_name_a_speaker(user, assistant):
    text = f"{user}**Hi** at 9:30\nNote: see http://x.test\n{assistant}Hello.\n\nMore.\n{user}Bye"
    turns = ["**Hi** at 9:30\nNote: see http://x.test", "Hello.\n\nMore.", "Bye"]
    assert read(text) == [(None, [*zip(["user", "assistant", "user"], turns, strict=True)])]


@pytest.mark.parametrize(
    "shape", ["[{} 09:30] {}: x", "{}, 09:30 - {}: x", "{1} ({0}): x", "{1} [{0} 09:30:05]: x"]
)
def test_dated_turns_make_a_session_a_day(shape):
    said = [("2024-03-02", "Ana"), ("2024-03-02", "Bot"), ("2024-03-09", "Ana")]
    sessions = read_transcript("\n".join(shape.format(*each) for each in said))
    assert [(at.day, [turn.speaker for turn in turns]) for at, turns in sessions] == [
        (2, ["Ana", "assistant"]),
        (9, ["Ana"]),
    ]


@pytest.mark.parametrize(
    "said",
    [
        *("2024-05-01", "\n2024-05-01", "It is due:\n2024-05-01", "Good.\nSee you on 1 May 2024"),
        *("Dates\n- 1 May 2024", "Good.\n1 May 2024 is a holiday.", "Pick\nA: tea\nPrice: 3"),
        *("Use\n```\nuser: root\n```", "Get\n1.2.3", "Be kind to\nme", "Ok.\nDeadline: 2024-05-01"),
        "Best is a\nCall",
    ],
)
def test_what_only_looks_like_a_date_line_or_a_label_stays_in_its_turn(said):
    turns = [("user", "a"), ("assistant", said.strip()), ("user", "b")]
    assert read(f"My chat\nUser: a\nAssistant: {said}\nUser: b") == [(None, turns)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("02/03/2024", "could be more than one day"),
        ("March 2", "could be more than one day"),
        ("2024-02-31", "is not a date"),
        ("2. März 2024", "is not a date"),
        ("Yesterday", "is not a date"),
    ],
)
def test_an_unclear_date_is_named_with_its_line(line, cause):
    with pytest.raises(InputError, match=f'Line 3: "{line}" {cause}'):
        read(f"User: a\n\n{line}\nUser: b")


def test_text_before_the_first_turn_is_not_lost_in_silence():
    with pytest.raises(InputError, match="Line 2 is in no turn"):
        read("I moved.\nIt was hard.\nAssistant: Oh.")
