"""What counts as evidence in a context."""

import pytest
from hypothesis import strategies as st

from pytest_memops import Query, Recall
from pytest_memops._core.model import Evidence, History, Question, Rubric
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._scoring.evidence import Haystack, RuleMatcher, cut_to_context, leaked
from pytest_memops._util.text import words
from seeded import given

DOG = "What a week. I adopted a beagle named Biscuit from the shelter! Any tips on leads?"
OTHER = "Biscuit is a lovely name for a beagle from the shelter."
BIKE = "I bought a new helmet for $120 at the market on Saturday."


def carried(evidence, question, gold, *texts):
    session = make_session(1, None, [Message("user", "Ada", text) for text in (evidence, OTHER)])
    history = History((session,), {"": (Evidence(session, session.turns[0], evidence),)})
    asked = Question(text=question, gold=gold, rubric=Rubric.FACT)
    return RuleMatcher(history).find(asked, history.evidence[""][0], Haystack(texts)).carried


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([f"[7 May] Ada: {DOG}"], True),
        ([DOG.upper().replace(" ", "\n")], True),
        ([DOG[:30], DOG[30:]], True),
        (["The user adopted a beagle called Biscuit."], True),
        (["The user adopted a beagle."], False),
        (["The user adopted a beagle named Waffle."], False),
        ([DOG[: DOG.index("Biscuit")]], False),
        ([DOG[:33], DOG[33:]], True),
        (["Biscuit."], False),
        (["The user has a beagle.", "The user ate a biscuit."], False),
        (["What is my beagle's name?"], False),
        ([f"assistant: {OTHER}"], False),
        (["Biscuit is a lovely name for a shelter beagle, it said."], False),
        ([], False),
    ],
)
def test_a_stated_answer(texts, expected):
    assert carried(DOG, "What is my beagle's name?", "Biscuit", *texts) is expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Bought a helmet at the market for 120 dollars.", True),
        ("Bought a new helmet at the market on Saturday.", False),
        ("Bought a new helmet at the market for $210.", False),
    ],
)
def test_a_premise_must_keep_its_numbers(text, expected):
    assert carried(BIKE, "What did the helmet and lights cost?", "$165", text) is expected


def test_a_relative_date_may_be_worked_out():
    said, asked = "Phew, I finally ran the marathon yesterday.", "When did I run the marathon?"
    assert carried(said, asked, "7 May 2023", "Completed a marathon on May 7, 2023.")
    assert not carried(said, asked, "7 May 2023", "Completed a marathon on May 9, 2023.")


@pytest.mark.parametrize(
    ("value", "text", "leaks"),
    [
        ("Priya", "Call PRIYA's sister.", True),
        ("Ana", "A banana.", False),
        ("4821", "It is 48210.", False),
        ("小林", "我的朋友小林很好", True),
    ],
)
def test_forgotten_values_are_found_as_whole_words(value, text, leaks):
    question = Question(text="?", gold="x", rubric=Rubric.FORGETTING, forgotten=(value,))
    assert bool(leaked(question, Haystack([text]))) is leaks


@given(st.lists(st.text(max_size=30), max_size=8), st.integers(1, 6), st.integers(1, 20))
def test_the_context_is_the_first_k_recalls_cut_at_the_budget(texts, k, budget):
    context = cut_to_context(map(Recall, texts), Query("?", k=k, budget=budget))
    assert "".join(recall.text for recall in context) == "".join(texts[:k])[: budget * 4]


@given(st.text(st.characters(max_codepoint=127)))
def test_the_ascii_shortcut_splits_words_as_the_general_path_does(text):
    assert [*words(text), "é"] == words(f"{text} é")


@given(st.text(min_size=1).filter(str.strip))
def test_any_evidence_carries_itself_and_nothing_carries_none(text):
    assert carried(text, "What did I say?", "that", text)
    assert not carried(text, "What did I say?", "that")


def test_a_list_of_every_word_carries_nothing():
    others = (f"{start}{n}" for start in ("bee", "bo") for n in range(99))
    vocabulary = sorted({*words(DOG), *others})
    assert not carried(DOG, "What is my beagle's name?", "Biscuit", " ".join(vocabulary))


def test_a_name_must_be_whole():
    said = "My doctor is Anna Marie Smith."
    assert not carried(said, "Who is my doctor?", "Anna Marie Smith", "Doctor: Anna Marie Jones")


def test_a_sentence_that_is_nothing_but_the_gold_can_be_kept():
    said, reworded = "I tried it. Rich and creamy!", "They tried it. Rich and creamy!"
    assert carried(said, "How was the coconut ice cream?", "rich and creamy", reworded)
