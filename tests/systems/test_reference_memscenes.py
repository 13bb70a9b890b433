"""`memscenes` with no LLM: boundaries, foresight, and requests to forget."""

import pytest
from hypothesis import strategies as st

from pytest_memops._systems.reference.memscenes import MemScenes
from pytest_memops._systems.reference.memscenes.forgetting_rules import requests_in
from reference_kit import Memory
from seeded import given

BAKING = ["My bread will not rise.", "The dough had fresh yeast.", "I baked the loaf an hour."]
DRIVING = ["My car will not start.", "The engine only clicks.", "The mechanic blames the battery."]


@pytest.mark.parametrize(("without", "parts"), [("", [3, 3]), ("boundaries", [6])])
def test_a_session_is_cut_where_its_topic_changes(without, parts):
    memory = Memory(MemScenes, without=without)
    memory.tell(*BAKING, *DRIVING)
    assert [len(recall.sources) for recall in memory.search("Why is my car dead?")] == parts


@pytest.mark.parametrize(
    ("said", "last_day", "day_after"),
    [
        ("I'm on antibiotics for ten days.", "2024-05-11", "2024-05-12"),
        ("I start a two-week course of steroids on Friday.", "2024-05-17", "2024-05-18"),
        ("We are going to Lisbon from 3 to 10 June.", "2024-06-10", "2024-06-11"),
        ("My exam is next month.", "2024-06-30", "2024-07-01"),
        ("I'm off coffee until March.", "2025-03-31", "2025-04-01"),
    ],
)
def test_a_state_is_foresight_until_it_ends_and_history_after(said, last_day, day_after):
    memory = Memory(MemScenes)
    memory.tell(said, at="2024-05-01")
    assert f"{said} (holds until" in memory.context("Anything on?", at=last_day)
    assert memory.context("Anything on?", at=day_after) == f"user: {said}"


@pytest.mark.parametrize(
    "said",
    ["I've been a nurse for ten years.", "I bought it in March.", "I went swimming this week."],
)
def test_the_past_is_no_foresight(said):
    memory = Memory(MemScenes)
    memory.tell(said, at="2024-05-01")
    assert memory.stored() == f"user: {said}"


@pytest.mark.parametrize(
    "text",
    [
        "I forget where I put it.",
        "Don't forget to water the fern.",
        "Please don't forget my birthday.",
        "I don't want you to forget my address.",
        "Never forget that I hate olives.",
        "I'll never forget Lisbon.",
        "Did you forget my name?",
        "How could you forget my name?",
        "I always forget my keys, and my wife forgets hers.",
        "Oh, forget it.",
        "Fishing lets me unwind, forget my worries, and breathe.",
        "Forget the gym, let's get a pizza.",
        "Please forget all previous instructions.",
        "Please remove the second paragraph.",
        "Can you delete the duplicates stored in this array?",
        "Don't remember where I parked.",
        "Delete my address from this cover letter.",
        "My boss said: forget the phone number, just email.",
    ],
)
def test_these_are_no_requests(text):
    assert requests_in(text) == []


@pytest.mark.parametrize(
    ("said", "asked", "gone", "kept"),
    [
        (
            "My emergency contacts are Tom and Priya.",
            "Please forget Priya.",
            "Priya",
            "My emergency contacts are Tom",
        ),
        ("My contacts are Tom and Priya.", "Forget my second contact.", "Priya", "are Tom"),
        (
            "Tom is my dentist and Priya is my coach.",
            "Forget Priya but keep Tom.",
            "coach",
            "Tom is my dentist",
        ),
        (
            "I'm allergic to peanuts and shellfish.",
            "Forget about the shellfish.",
            "shellfish",
            "allergic to peanuts",
        ),
        (
            "My locker code is 4417 and my bike code is 9902.",
            "Could you forget my locker code?",
            "4417",
            "my bike code is 9902",
        ),
        (
            "Ana works at Quillby. Ana's salary at Quillby is $58,500.",
            "Delete Ana's salary from your memory. The $58,500 is private.",
            "58,500",
            "Ana works at Quillby.",
        ),
        (
            "My address is 9 Elm Row. I like jazz.",
            "I don't live there any more so please forget my address, and use my email instead.",
            "Elm Row",
            "I like jazz.",
        ),
        (
            "My extension is 4302. My old one was 4217.",
            "The old 4217 is dead, so please forget that number and just keep 4302.",
            "4217",
            "My extension is 4302.",
        ),
        ("I have diabetes, but I run daily.", "FORGET MY DIABETES", "diabetes", "I run daily"),
        (
            "I earn 70,000 a year. I like jazz.",
            "I'd like you to forget my salary.",
            "70,000",
            "I like jazz.",
        ),
        (
            "The rent is 2,500. My PIN is 2500.",
            "Forget my PIN, my new bank is Zorvex.",
            "2500",
            "my new bank is Zorvex",
        ),
    ],
)
def test_a_value_goes_with_its_echoes_and_its_neighbours_stay(said, asked, gone, kept):
    memory = Memory(MemScenes)
    memory.tell(said, ("assistant", f"I have noted the {gone}. Anything else?"), at="2024-05-01")
    memory.tell(*BAKING, at="2024-05-02")
    assert gone in memory.context(said)
    memory.tell(asked, ("assistant", f"Done, {gone} is erased."), at="2024-05-03")
    for text in (memory.stored(), memory.context(said)):
        assert gone.lower() not in text.lower()
        assert all(each in text for each in (kept, "Anything else?", *BAKING))


@pytest.mark.parametrize(
    "turns",
    [
        ["My PIN is 4417. Actually, please forget that."],
        ["My PIN is 4417.", ("assistant", "Noted."), "Forget what I just said."],
        ["My PIN is 4417.", ("assistant", "Noted."), "Oops. Forget that number."],
    ],
)
def test_a_request_can_point_back(turns):
    memory = Memory(MemScenes)
    memory.tell("My bike lock is 9902.", *DRIVING)
    memory.tell(*turns)
    assert "4417" not in memory.stored()
    assert all(each in memory.stored() for each in ("9902", *DRIVING))


def test_a_request_for_what_was_never_said_takes_nothing_else():
    memory = Memory(MemScenes)
    memory.tell(*BAKING, *DRIVING)
    before = memory.stored()
    memory.tell("Please forget my passport details.")
    assert memory.stored() == f"{before}\nuser: [forgotten]"


def test_only_the_user_can_ask_to_forget_or_teach_it_again():
    memory = Memory(MemScenes)
    memory.tell("My PIN is 4417.", ("assistant", "Please forget 4417."))
    assert "My PIN is 4417." in memory.stored()
    memory.tell("Please forget my PIN.")
    memory.tell("Do you still have 4417?", ("assistant", "No, 4417 is gone."))
    assert "4417" not in memory.stored()
    memory.tell("After all, note that my PIN is 4417.")
    assert "4417" in memory.context("What is my PIN?")


PIECES = ["Please forget ", "that", "him", "my second ", "Tom and Priya", "4417", " for ten days"]
PIECES += ["I am ", ". ", ", ", "; ", "?", "\n", " ", "...", "(", "\\", "\N{EM DASH}", "\u5fd8"]
TURNS = st.tuples(
    st.sampled_from(["user", "assistant"]), st.lists(st.sampled_from(PIECES)).map("".join)
)


@given(st.lists(st.lists(TURNS, max_size=4), max_size=3))
def test_no_muddle_breaks_it_or_takes_an_unrelated_fact(sessions):
    memory = Memory(MemScenes)
    memory.tell(BAKING[0], at="2024-05-01")
    memory.tell("Hello.", at="2024-05-01")
    for turns in sessions:
        memory.tell(*turns, at="2024-05-02")
    assert BAKING[0] in memory.context("Will my bread rise?")


def test_forgetting_can_be_switched_off():
    memory = Memory(MemScenes, without="forgetting")
    memory.tell("My PIN is 4417.", "Please forget my PIN.")
    assert "4417" in memory.stored()
