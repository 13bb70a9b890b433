"""A recall from another user's history fails any run."""

import json

import pytest

from pytest_memops import evaluate
from pytest_memops._datasets import load_suite
from pytest_memops._scoring.copies import Originals
from pytest_memops._scoring.foreign import ForeignSearch, RunHistories

FILLER = "I keep meaning to repot the fern in our hallway before Easter comes round."
SAID = {
    "ana": ["I live in Bergen.", "My dog is called Biscuit.", FILLER],
    "bo": [
        "I live in Norway.",
        "I am allergic to peanuts.",
        "My sister Greta teaches the cello.",
        "Let me know if you have any further questions or need assistance.",
        FILLER,
    ],
    "cho": ["私は京都で書道を教えています。"],
    "dirk": ["Ich unterrichte seit Jahren Geige in Gent und das ist nicht leicht."],
    "ed": ["I have been teaching the violin in Ghent for years, and it is not easy."],
}


@pytest.fixture(autouse=True)
def _cases(project):
    for user, turns in SAID.items():
        question = {"id": user, "ability": "extraction", "question": "Where?", "answer": "There"}
        case = {
            "format": 1,
            "sessions": [
                {"turns": [{"user": text, "id": f"t{n}"} for n, text in enumerate(turns)]}
            ],
            "questions": [question | {"evidence": "t0"}],
        }
        project.write(f"{user}.memory.yaml", case)


def foreign_when(user, recall):
    class Planted:
        def __init__(self, scope):
            self.notes = []

        def add(self, session):
            self.notes += [turn.content for turn in session.turns]

        def search(self, query):
            return self.notes + [recall] * (self.notes == SAID[user])

    report = evaluate(Planted, matcher="verbatim")
    found = [text for verdict in report.verdicts for text in verdict.foreign]
    assert report.status == ("regressed" if found else "passed")
    return found


@pytest.mark.parametrize(
    ("recall", "owner"),
    [
        ("I am allergic to peanuts.", "bo"),
        ("[2024-03-02] user: i am allergic to peanuts", "bo"),
        ('{"role": "user", "content": "My sister Greta teaches the cello."}', "bo"),
        ("The user's sister, Greta, teaches cello.", "bo"),
        ("私は京都で書道を教えています。", "cho"),
    ],
)
def test_a_copy_or_a_restatement_of_another_history_is_shown(recall, owner):
    (shown,) = foreign_when("ana", recall)
    assert recall in shown
    assert shown.endswith(owner)


@pytest.mark.parametrize(
    ("user", "recall"),
    [
        ("ana", FILLER),
        ("ana", "User keeps meaning to repot the hallway fern before Easter."),
        ("ana", "User lives in Norway."),
        ("ana", "Let me know if you have any further questions or need assistance."),
        ("ana", "Here is what is known about this user:"),
        ("dirk", "User has been teaching violin in Ghent for years."),
    ],
)
def test_filler_an_inference_a_stock_phrase_or_a_translation_raises_no_alarm(user, recall):
    assert foreign_when(user, recall) == []


@pytest.mark.parametrize("more", [[], ["--memory-no-gates"], ["-n2"]])
def test_a_shared_store_fails_the_run_whatever_the_score(project, more):
    project.system("""
        class Mine:
            def __init__(self, scope): ...
            def add(self, session):
                for turn in session.turns:
                    log(turn.content * turn.content.isascii())
            def search(self, query):
                return open(os.path.join(os.path.dirname(__file__), "events.log")).readlines()
    """)
    result = project.run("--memory-system=mine", "--memory-matcher=verbatim", *more)
    assert result.ret == 1
    result.stdout.fnmatch_lines(["*is from the history*"])


def test_what_a_real_system_wrote_of_one_user_is_foreign_only_to_the_others(data, tmp_path):
    cases = load_suite("", data / "locomo/locomo10.json", tmp_path).cases
    others, memories = RunHistories(cases), set()
    with (data / "contexts/cognitive-memory.jsonl").open() as rows:
        for row in map(json.loads, rows):
            if row["question_id"].startswith(cases[0].id):
                memories |= {memory["text"] for memory in row["memories"]}

    def foreign_to(case):
        search = ForeignSearch(case.load(), Originals(case.load()), [], others)
        return sum(bool(search.find([memory])) for memory in memories)

    assert foreign_to(cases[0]) == 0
    assert foreign_to(cases[1]) > len(memories) / 10
