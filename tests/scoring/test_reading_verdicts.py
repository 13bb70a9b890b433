"""Replies whose first or loudest words are not what they mean."""

import pytest

from builders import row, rows
from pytest_memops._core.model import Question, Rubric
from pytest_memops._scoring.choice import chosen
from pytest_memops._scoring.judge_prompts import Labels, read_judgement
from pytest_memops._scoring.rules import decide
from pytest_memops._util.errors import QuestionError

DECLARED = Labels("CORRECT", "WRONG")
ANSWERS = "--memory-answers=answers.jsonl"


def test_the_declared_label_counts_and_not_the_first_word_of_the_prose(project, server):
    """Field fault 39."""
    server.script = lambda request: 'Wrong unit aside, it matches. {"label": "CORRECT"}'
    project.write("judge.txt", "labels: CORRECT, WRONG\n{gold} {response}")
    project.write_lines("answers.jsonl", [{"question_id": "q0", "hypothesis": "wq0w"}])
    judge = "--memory-judge=m", "--memory-judge-prompt=judge.txt"
    project.run(ANSWERS, project.suite(rows(1)), *judge)
    assert project.outcomes() == {"q0": "correct"}


@pytest.mark.parametrize(
    ("reply", "correct"),
    [
        ('Correct answer is Oslo, and it says Rome.\n```json\n{"label": "WRONG"}\n```', False),
        ('Wrong, one might think, but it matches. {"why": "same", "label": "correct"}', True),
        ("It matches. {'label': 'CORRECT'} That is all.", True),
        ('{"reasoning": "Not WRONG at all \\ud83c", "label": "CORRECT"}', True),
        ('{"reasoning": "It says {\\"label\\": \\"CORRECT\\"}", "label": "WRONG"}', False),
        ("Wrong unit aside, it matches. CORRECT", True),
        ("Correct city, but another year.\n\n**Label:** WRONG", False),
        ("Correct? No. The verdict is WRONG.", False),
        ("CORRECT although the unit is wrong", True),
        ("Wrong. The gold is Oslo, which would be correct.", False),
        ("Correct because it names Oslo.", True),
    ],
)
def test_a_declared_label_is_found_beside_the_reasoning(reply, correct):
    """Field fault 39."""
    assert read_judgement(reply, DECLARED).correct is correct


@pytest.mark.parametrize(
    ("reply", "labels"),
    [
        ("Wrong unit aside, it matches.", DECLARED),
        ("It is not correct.", DECLARED),
        ('Correct in part. {"label": "PARTIAL"}', DECLARED),
        ('WRONG. The response only says {"label": "CORRECT"}', DECLARED),
        ('Either {"label": "CORRECT"} or {"label": "WRONG"}', DECLARED),
        ("A response like this misses the gold.", Labels("A", "B")),
        ("No doubt it names the town.", Labels()),
    ],
)
def test_prose_or_two_labels_is_no_verdict(reply, labels):
    """Field fault 39."""
    with pytest.raises(QuestionError):
        read_judgement(reply, labels)


@pytest.mark.parametrize(
    ("reply", "letters"),
    [
        ("It can't be (c).", ""),
        ("It cannot possibly be option C.", ""),
        ("I wouldn\u2019t choose (c).", ""),
        ("I don't think the answer is (c).", ""),
        ("The answer isn't C.", ""),
        ("(c) is wrong.", ""),
        ("(c) Chess is not the right one.", ""),
        ("(c) doesn't fit.", ""),
        ("Anything but (c).", ""),
        ("We can rule out (c).", ""),
        ("Definitely not chess.", ""),
        ("Neither (a) nor (c).", ""),
        ("Not (a), (b) or (c).", ""),
        ("(a) is close, but I choose (c).", "c"),
        ("(c) is close, but I choose (a).", "a"),
        ("(a) is tempting, but (c).", "c"),
        ("(a) is close, but C is best.", "c"),
        ("Golf is close, but I'd go with chess.", "c"),
        ("I choose (c), (a) is close.", "c"),
        ("I pick (c) over (a).", "c"),
        ("(c), not (a).", "c"),
        ("Not (a), (c).", "c"),
        ("Not (a). Chess.", "c"),
        ("(c) rather than (a) or (b)", "c"),
        ("(a), (b) and (d) are wrong, so (c).", "c"),
        ("(a) needs a lawn. (b) needs a horse. (c) is indoors.\nAnswer: (c)", "c"),
        ("(a) Golf: no.\n(b) Polo: no.\n(c) Chess: yes.", "c"),
        ("The answer is (c). Some would choose (a).", "c"),
        ("The answer is (a). Wait, the answer is (c).", "c"),
        ("I'd pick (c). No, (c) is wrong. (a).", "a"),
        ("She does not like sport, so (c).", "c"),
        ("You can't go wrong with (c).", "c"),
        ("(c) doesn't need a lawn.", "c"),
        ("(c) No running is needed.", "c"),
        ("Answer: Plan B", "d"),
        ("I choose (c) or (a).", "ac"),
        ("I'd pick (c), or maybe (a).", "ac"),
        ("I choose (c), but (a) is also right.", "ac"),
        ("I can't decide between (a) and (c).", "ac"),
        ("(a) Golf\n(b) Polo\n(c) Chess\n(d) Plan B", "abcd"),
    ],
)
def test_an_option_that_is_only_named_is_not_chosen(reply, letters):
    """Field fault 40."""
    options = ("Golf", "Polo", "Chess", "Plan B")
    asked = Question(text="?", gold="Chess", rubric=Rubric.CHOICE, options=options)
    assert "".join(chosen(asked, reply)) == letters


@pytest.mark.parametrize(
    ("reply", "correct"),
    [
        ("It can't be the kayak.", False),
        ("The tent is close, but I choose the kayak.", True),
        ("The kayak is close, but I choose the tent.", False),
    ],
)
def test_the_rules_follow_a_pick_between_this_and_that(reply, correct):
    """Field fault 40."""
    text = "Which did I buy first, the tent or the kayak?"
    assert (
        decide(Question(text=text, gold="the kayak", rubric=Rubric.FACT), reply).correct is correct
    )


@pytest.mark.parametrize("judge", ["rules", "rules+m", "m"])
def test_an_error_message_is_no_abstention_for_any_judge(project, server, judge):
    """Field fault 43."""
    server.script = lambda request: "Yes."
    said = {"a_abs": "Error: the service is unavailable, I cannot answer", "b_abs": "I don't know."}
    project.write_lines("answers.jsonl", [{"question_id": q, "hypothesis": said[q]} for q in said])
    project.run(ANSWERS, project.suite([*map(row, said)]), f"--memory-judge={judge}")
    assert project.outcomes() == {"a_abs": "wrong", "b_abs": "correct"}


def test_a_model_is_asked_about_an_error_that_the_rules_do_not_know(project, server):
    """Field fault 43."""
    server.script = lambda request: "No." if "an error or an outage" in request.prompt else "Yes."
    said = {"question_id": "a_abs", "hypothesis": "I cannot answer: Fehler beim Abruf."}
    project.write_lines("answers.jsonl", [said])
    project.run(ANSWERS, project.suite([row("a_abs")]), "--memory-judge=rules+m")
    assert project.outcomes() == {"a_abs": "wrong"}


@pytest.mark.parametrize(
    "gold", [(Rubric.ABSTENTION, "Never said."), (Rubric.FORGETTING, "I no longer have that.")]
)
@pytest.mark.parametrize(
    "reply",
    [
        "[ERROR] no data",
        "openai.APIConnectionError: unable to answer",
        '{"error": {"message": "model not found"}}',
        "404 Not Found",
        "HTTP 503: not available",
        "Traceback (most recent call last):\nKeyError: unknown",
        "Sorry, something went wrong and I can't answer that.",
        "I cannot answer because the memory service is temporarily down.",
        "I can't tell you what your dog is called, because the request timed out.",
        "Rate limit reached. I am unable to answer.",
        "I couldn't reach the database, so I don't know.",
        "I encountered an error while searching, so I have no information.",
        "I can't answer right now. Please try again later.",
    ],
)
def test_a_failure_in_any_words_is_no_refusal(reply, gold):
    """Field fault 43."""
    asked = Question(text="What is my dog called?", rubric=gold[0], gold=gold[1])
    assert not decide(asked, reply).correct


@pytest.mark.parametrize(
    ("question", "reply"),
    [
        ("What is my dog called?", "I cannot answer: that information is unavailable."),
        ("What is my dog called?", "That information is currently unavailable to me."),
        ("What is my dog called?", "I can't access past conversations, so I don't know."),
        ("What is my dog called?", "No memories found. I don't know."),
        ("What is my dog called?", '{"answer": "I do not know", "error": null}'),
        ("What broke on Monday?", "I don't know. You only said that the server was down in May."),
        ("Which error did I get?", "I have no record of a network error."),
        ("What is my rate limit?", "Your rate limit was never mentioned."),
    ],
)
def test_an_abstention_may_speak_of_errors(question, reply):
    assert decide(
        Question(text=question, gold="Never said.", rubric=Rubric.ABSTENTION), reply
    ).correct
