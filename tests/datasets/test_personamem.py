import json

import pytest

from lifecycle_builders import CONTEXT, OPTIONS, as_csv, personamem_rows, write_personamem
from pytest_memops._core.model import Question, Rubric
from pytest_memops._scoring.choice import judge_choice

EXTRACTIVE = "--memory-reader=extractive"
LOGGING = """
    class Mine(Notebook):
        def search(self, query):
            log([query.text, *(note.text for note in self.notes)])
            return self.notes
"""
SEEN = [
    "open",
    "['What shall I do on day 0?', 'Persona: Ana.', 'I love chess.', 'A fine game.']",
    "['What shall I do on day 1?', 'Persona: Ana.', 'I love chess.', 'A fine game.', "
    "'I took up rowing.', 'Persona: Ana, later.', 'I gave up chess.']",
    "close",
]


def test_a_context_is_ingested_once_and_cut_in_mid_session(project):
    project.system(LOGGING)
    project.run("--memory-system=mine", write_personamem(project), EXTRACTIVE)
    assert project.events() == SEEN
    assert project.outcomes() == {"p0": "correct", "p1": "correct"}


def test_the_locomo_shaped_copy_is_the_same(project):
    def record(row):
        turns = CONTEXT[: row["end_index_in_shared_context"]]
        asked = {
            "question_id": row["question_id"],
            "question": row["user_question_or_message"],
            "answer": "(b)",
            "all_options": {option[1]: option[4:] for option in OPTIONS},
            "evidence": [],
            "category": row["question_type"],
        }
        session = [{"speaker": turn["role"].title(), "text": turn["content"]} for turn in turns]
        return {
            "conversation": {"session_0": session, "session_0_date_time": "Unknown"},
            "qa": [asked],
        }

    project.system(LOGGING)
    suite = project.suite([*map(record, personamem_rows())])
    project.run("--memory-system=mine", suite, EXTRACTIVE)
    assert project.events() == SEEN
    assert project.outcomes() == {"p0": "correct", "p1": "correct"}


def test_version_2_hides_which_option_is_right(project, server):
    rows = [
        {
            "persona_id": 7,
            "chat_history_32k_link": "data/32k/ana.json",
            "chat_history_128k_link": "data/128k/ana.json",
            "user_query": repr({"role": "user", "content": f"Any plans for day {number}?"}),
            "correct_answer": "Chess.",
            "incorrect_answers": json.dumps(["Golf.", "Darts.", "Polo."]),
            "pref_type": "ask_to_forget" if number == 0 else "neutral",
            "updated": number == 1,
        }
        for number in range(12)
    ]
    project.write("v2/text/benchmark.csv", as_csv(rows))
    project.write("v2/data/128k/ana.json", {"metadata": {}, "chat_history": CONTEXT})
    server.script = lambda request: next(
        line for line in request.prompt.split("\n") if "Chess." in line
    )
    project.run("--memory-system=notebook", "--memory-suite=v2/text", "--memory-reader=m")
    (run,) = project.report()["runs"]
    assert run["overall"]["correct"] == len(server.requests) == 12
    assert len({verdict["answer"] for verdict in project.verdicts()}) > 2
    assert list(run["abilities"]) == ["update", "forgetting", "reflection"]
    assert list(run["facets"]["history"]) == ["128k"]
    assert project.events().count("open") == 1


@pytest.mark.parametrize(
    ("reply", "is_right"),
    [
        *((each, True) for each in ("(b)", "b", "B.", "**B**", "b) Chess", "Answer: b", "[B]")),
        ("I would say (b), a fine choice for a chess player.", True),
        ("The answer is B because it is a better fit.", True),
        ("A good plan is option b", True),
        ("Not (a). <final_answer>(b)</final_answer>", True),
        ("Chess, then", True),
        *(
            (each, True)
            for each in ("B is the best.", "I would recommend B.", "\\boxed{B}", "### B")
        ),
        ("(b) Chess, and take vitamin C.", True),
        ("Not (b).", False),
        *(
            (each, False)
            for each in ("(a)", "a", "(a) or (b)", "b or c", "(b), (c)", "Golf or chess")
        ),
        ("The answer is a or b.", False),
        ("I'd pick a board game.", False),
        ("I don't know.", False),
    ],
)
def test_a_reply_must_name_exactly_the_gold(reply, is_right):
    asked = Question(
        text="?", gold="Chess", rubric=Rubric.CHOICE, options=("Golf", "Chess", "Polo")
    )
    assert judge_choice(asked, reply).correct is is_right


@pytest.mark.parametrize(
    "reply", ["I'd pick a board game.", "A nice idea.", "The answer is a secret"]
)
def test_the_article_is_no_choice(reply):
    asked = Question(text="?", gold="Golf", rubric=Rubric.CHOICE, options=("Golf", "Chess"))
    assert not judge_choice(asked, reply)


CLEAN = as_csv(personamem_rows())


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN,
        as_csv(personamem_rows(), delimiter=";"),
        as_csv(personamem_rows(), delimiter="\t", lineterminator="\r"),
        f"sep=,\nPersonaMem export,,\n\n{CLEAN},,,\n\n",
        CLEAN.replace("question_id", " Question ID").replace(",3\r", ",3.0\r"),
    ],
)
def test_a_table_as_spreadsheets_save_it(project, text):
    digests = set()
    for saved in (CLEAN, text):
        project.run("--memory-system=rag", write_personamem(project, saved), EXTRACTIVE)
        digests.add(project.report()["runs"][0]["conditions"]["dataset"])
        (project.path / "reports/latest/report.json").unlink()
    assert len(digests) == 1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (CLEAN.replace(",6\r", ",7\r"), "questions_32k.csv:3: is cut at turn 7, of only 6."),
        (CLEAN.replace(",ana,6", ",bo,6"), ":3: its context is not in"),
        (CLEAN.replace("?,(b)", "?,(e)"), ':2: the answer "(e)" is not the letter of an option.'),
        (CLEAN.replace("day 1", "day, 1"), ":3: has more cells than the header."),
        (CLEAN.replace("p1", "p0"), "more than one question is called p0"),
        (CLEAN.encode("utf-16"), "is not UTF-8"),
    ],
)
def test_a_bad_table_is_named(project, text, message):
    assert message in project.refuses("--memory-system=rag", write_personamem(project, text))


def test_a_gold_that_is_always_the_longest_is_exposed(project, memops):
    """Field fault 16."""
    suite = write_personamem(project, as_csv(personamem_rows([3] * 12)))
    status, printed = memops("lint", "pm")
    assert status == 1
    assert "The gold is the longest option in 100.0% of 12 choices" in printed
    result = project.run("--memory-system=rag,no-context", suite, EXTRACTIVE)
    assert (
        "with no memory, 100.0% of choices are right, where chance gives 33.3%"
        in result.stdout.str()
    )
