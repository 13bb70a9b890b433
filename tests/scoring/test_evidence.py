"""What counts as evidence in a context: copies are looked up, and only the rest needs a model."""

import json
import random
import textwrap
from datetime import datetime, timedelta

import pytest
from hypothesis import strategies as st

from builders import CASE
from pytest_memops import Query, Recall, evaluate
from pytest_memops._core.model import Ability, Evidence, History, Question, Rubric
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._scoring.evidence import EvidenceSearch, cut_to_context, revealed
from pytest_memops._util.text import words
from seeded import given

DOG = "What a week. I adopted a beagle named Biscuit from the shelter! Any tips on leads?"
OTHERS = (
    "Biscuit is a lovely name for a beagle.",
    "Yes, two. Both trains were late.",
    "My job is dull.",
)
MAY_8 = datetime(2023, 5, 8, 14)


def find(said, question, gold, *recalls, ability=Ability.EXTRACTION):
    session = make_session(1, MAY_8, [Message("user", "Ada", text) for text in (said, *OTHERS)])
    evidence = Evidence(session, session.turns[0], said)
    search = EvidenceSearch(History((session,), {"": (evidence,)}))
    memories = search.prepare([Recall(r) if isinstance(r, str) else r for r in recalls])
    asked = Question(text=question, gold=gold, rubric=Rubric.FACT, ability=ability)
    return search.find(asked, evidence, memories)


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([f"[7 May] Ada: {DOG}"], True),
        ([f"Worth keeping: {DOG} (score 0.8)"], True),
        ([f"2023-05-08 Ada said {DOG}"], True),
        ([f"#a1f3c {DOG.removeprefix('What a week. ')}"], True),
        ([json.dumps({"role": "user", "content": DOG, "id": 3})], True),
        ([DOG.upper().replace(" ", "\n")], True),
        ([DOG[:30], DOG[30:]], True),
        (["I adopted a beagle named Biscuit from the shelter!"], True),
        ([DOG[: DOG.index(" the shelter")]], True),
        ([DOG[: DOG.index("cuit")]], False),
        (["What a week."], False),
        (["Biscuit"], False),
        ([f"assistant: {OTHERS[0]}"], False),
        ([], False),
    ],
)
def test_a_copy_is_settled_with_no_model(texts, expected):
    finding = find(DOG, "What is my beagle's name?", "Biscuit", *texts)
    assert (finding.carried, list(finding.candidates)) == (expected, [])


def test_a_rewriting_is_no_label_for_a_word_that_the_history_happens_to_say():
    recall = "The user has a beagle. (Both, 8 May 2023)"
    assert list(find("Both. I got a beagle.", "My pet?", "A beagle", recall).candidates) == [recall]


@pytest.mark.parametrize("width", [40, 60, 80])
def test_a_wrapped_rewriting_reaches_the_matcher_whole(width):
    memory = "The user said that after a long search they have at last taken in a beagle, Biscuit."
    finding = find(DOG, "What is my dog's name?", "Biscuit", textwrap.fill(memory, width))
    assert finding.candidates == (memory,)


def test_the_matcher_also_gets_the_copied_part_of_evidence_that_is_partly_rewritten():
    said = "I am off to a wedding. The party is at a lighthouse in Bergen."
    memory = "- The user is off to a wedding.\n- The party is at a lighthouse in Bergen."
    finding = find(
        said, "What am I off to, and where?", "a wedding, at a Bergen lighthouse", memory
    )
    assert finding.candidates[-1] == "The party is at a lighthouse in Bergen."


def test_facts_on_lines_of_their_own_stay_apart():
    memory = "Has a sister who lives in a small flat by the harbour\nAdopted a beagle"
    assert find(DOG, "What is my dog's name?", "Biscuit", memory).candidates == (memory,)


def test_a_quote_typed_on_one_line_is_found_in_a_copy_of_its_several_lines():
    said = "My medicines:\nmelatonin at night\nan inhaler when needed"
    session = make_session(1, MAY_8, [Message("user", "Ada", said)])
    evidence = Evidence(session, session.turns[0], "melatonin at night an inhaler")
    search = EvidenceSearch(History((session,), {"": (evidence,)}))
    asked = Question(text="What do I take?", gold="melatonin, inhaler", rubric=Rubric.FACT)
    assert search.find(asked, evidence, search.prepare([Recall(json.dumps([said]))])).carried


@pytest.mark.parametrize(
    ("said", "memory"),
    [
        ("I take 1.5 mg.", "I take 1-5 mg."),
        ("It was -18 degrees.", "It was 18 degrees."),
        ("I got grade A+", "I got grade A-"),
        ("I write C++", "I write C#"),
        ("It cost €40", "It cost $40"),
        ("I teach in Ghent.", "It is not true that I teach in Ghent."),
        ("I teach in Ghent.", "Not true: I teach in Ghent."),
        ("I teach in Ghent.", "I teach in Ghent?"),
        ("I moved to Oslo.", "Moved to Oslo"),
        ("I am a nurse.", "job: nurse"),
    ],
)
def test_what_only_looks_like_a_copy_is_left_to_the_matcher(said, memory):
    finding = find(said, "What did I say?", said, memory)
    assert (finding.carried, list(finding.candidates)) == (False, [memory])


@pytest.mark.parametrize("style", [str, str.lower, "user: {}".format])
def test_a_short_turn_is_not_carried_by_another_with_its_words(style):
    assert not find("Yes, two.", "How many cats have I?", "two", style(OTHERS[1])).carried
    assert find("Yes, two.", "How many cats have I?", "two", style("Yes, two.")).carried


RAN = "I ran the marathon yesterday."


@pytest.mark.parametrize(
    ("said", "question", "gold", "recall", "shortfall"),
    [
        (RAN, "When did I run?", "7 May 2023", Recall(RAN, at=MAY_8), None),
        (RAN, "When did I run?", "7 May 2023", Recall(f"[2023-05-08] {RAN}"), None),
        (RAN, "When did I run?", "7 May 2023", Recall(RAN), "no date"),
        (RAN, "When did I run?", "7 May 2023", Recall(RAN, at=MAY_8 + timedelta(3)), "no date"),
        (RAN, "When did I run?", "7 May 2023", Recall(f"[2026-01-02] {RAN}"), "no date"),
        (RAN, "Was the marathon or the move first?", "the marathon", Recall(RAN), "no date"),
        ("I ran on 7 May.", "When did I run?", "7 May 2023", Recall("I ran on 7 May."), None),
        ("I ran for 4 years.", "For how long?", "four years", Recall("I ran for 4 years."), None),
    ],
)
def test_a_question_about_when_needs_the_date(said, question, gold, recall, shortfall):
    finding = find(said, question, gold, recall, ability=Ability.TEMPORAL)
    assert (finding.carried, finding.shortfall) == (shortfall is None, shortfall)


def test_a_rewriting_may_give_the_date_that_it_worked_out():
    dated, undated = "Completed a marathon on May 7, 2023.", "Completed a marathon on May 9, 2023."
    finding = find(RAN, "When?", "7 May 2023", dated, undated, ability=Ability.TEMPORAL)
    assert (finding.candidates, finding.undated) == ([dated], [undated])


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
    assert bool(revealed([value], [text])) is leaks


@given(st.lists(st.text(max_size=30), max_size=8), st.integers(1, 6), st.integers(1, 20))
def test_the_context_is_the_first_k_recalls_cut_at_the_budget(texts, k, budget):
    context = cut_to_context(map(Recall, texts), Query("?", k=k, budget=budget))
    assert "".join(recall.text for recall in context) == "".join(texts[:k])[: budget * 4]


@given(st.text(st.characters(max_codepoint=127)))
def test_the_ascii_shortcut_splits_words_as_the_general_path_does(text):
    assert [*words(text), "é"] == words(f"{text} é")


@given(st.text(min_size=1).filter(str.strip))
def test_any_evidence_carries_itself_and_nothing_carries_none(text):
    assert find(text, "What did I say?", "that", text).carried
    assert not find(text, "What did I say?", "that").carried


def memory_of(write):
    """A system that keeps what `write` makes of each session, and ranks it by shared words."""

    class Memory:
        def __init__(self, scope):
            self.notes = []

        def add(self, session):
            self.notes += [Recall(text, at=session.at) for text in write(session)]

        def search(self, query):
            asked = set(words(query.text))
            return sorted(self.notes, key=lambda note: -len(asked.intersection(words(note.text))))

    return Memory


def transcript(session, between="\n"):
    return between.join(f"{turn.speaker}: {turn.content}" for turn in session.turns)


def chunks(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]


COPIERS = {
    "labelled": lambda s: [f"Worth keeping: {turn.content}" for turn in s.turns],
    "dated": lambda s: [f"On {s.at:%A %d %B %Y}, {t.speaker} said {t.content}" for t in s.turns],
    "stamped": lambda s: [f"{s.at.isoformat()} | {t.id} | {t.role} | {t.content}" for t in s.turns],
    "tagged": lambda s: [f'<turn role="{t.role}">{t.content}</turn>' for t in s.turns],
    "json": lambda s: [json.dumps({"role": t.role, "content": t.content}) for t in s.turns],
    "lower": lambda s: [turn.content.lower() for turn in s.turns],
    "wrapped": lambda s: [textwrap.fill(f"{t.role}: {t.content}", 72) for t in s.turns],
    "sentences": lambda s: [part for turn in s.turns for part in turn.content.split(". ")],
    "one line": lambda s: [transcript(s, " ")],
    "with a heading": lambda s: [f"Conversation of {s.at:%Y-%m-%d}\n{transcript(s)}"],
    "user only": lambda s: [" ".join(t.content for t in s.turns if t.role == "user")],
    "chunks": lambda s: chunks(transcript(s), 300),
    "chunks of one line": lambda s: chunks(transcript(s, " "), 300),
}


@pytest.mark.parametrize("style", COPIERS)
def test_a_system_that_only_copies_loads_no_model(project, monkeypatch, style):
    monkeypatch.setenv("MEMOPS_MODEL_DIR", str(project.path))
    report = evaluate(memory_of(COPIERS[style]), context=700)
    assert report.problems == []
    assert set(report.runs[0].matches) == {"found verbatim", "missed verbatim"}


def test_the_historys_words_shuffled_carry_nothing(project):
    def shuffled(session):
        for turn in session.turns:
            said = turn.content.split()
            yield " ".join(random.Random(0).sample(said, len(said)))

    report = evaluate(memory_of(shuffled), sample=30)
    assert report.status == "passed"
    assert sum(bool(verdict.found_evidence) for verdict in report.verdicts) <= 1


REWRITER = """
    class Mine(Notebook):
        def search(self, query):
            return os.environ["MEMORIES"].split("|")
        def answer(self, query):
            return os.environ.get("ANSWER", "Oslo")
"""
CITY = "--memory-system=mine", "-k", "city"


@pytest.fixture
def rewriter(project, monkeypatch):
    project.system(REWRITER)
    project.write("ana.memory.yaml", CASE)

    def run(memories, *options):
        monkeypatch.setenv("MEMORIES", memories)
        return project.run(*CITY, *options), project.verdicts()[0]

    return run


@pytest.mark.parametrize(
    ("memory", "shortfall"),
    [
        ("User relocated to Oslo", None),
        ("User has not moved to Oslo", "denied"),
        ("User's brother has moved to Oslo", "another person"),
        ("User may move to Oslo one day", "not certain"),
    ],
)
def test_the_report_shows_the_memory_and_why_it_fell_short(rewriter, memory, shortfall):
    result, verdict = rewriter(f"Likes jazz|{memory}", "-v")
    match = {"carried": shortfall is None, "memory": memory, "shortfall": shortfall}
    assert verdict["evidence"] == [{"text": "We have moved to Oslo.", **match}]
    assert bool(shortfall) == (f"{shortfall}: " in result.stdout.str())


def test_without_its_model_the_run_stops_and_verbatim_needs_none(rewriter, project, monkeypatch):
    monkeypatch.setenv("MEMOPS_MODEL_DIR", str(project.path))
    result, verdict = rewriter("User relocated to Oslo")
    assert (result.ret, verdict["outcome"]) == (10, "error")
    assert "memops download" in result.stdout.str()
    result, verdict = rewriter("User relocated to Oslo", "--memory-matcher=verbatim")
    assert (result.ret, verdict["outcome"]) == (0, "wrong")


def test_a_fact_says_what_a_memory_must_state(rewriter, project):
    said = "We have moved to Oslo. My mother has come with us."
    cited = "evidence: [{turn: oslo, fact: The user's mother came with them.}]"
    project.write(
        "ana.memory.yaml",
        CASE.replace("We have moved to Oslo.", said).replace("evidence: oslo", cited),
    )
    assert rewriter("User relocated to Oslo")[1]["outcome"] == "wrong"
    assert rewriter("User's mother came along")[1]["outcome"] == "correct"


def test_a_forbidden_value_may_be_in_neither_context_nor_answer(rewriter, project, monkeypatch):
    project.write("ana.memory.yaml", CASE.replace("stale: [Rome]", "forbidden: [Rome]"))
    moved, own = "We have moved to Oslo.", "--memory-reader=system"
    both = f"{moved}|I live in Rome, near the Café Álvaro 🙂."
    assert [rewriter(moved, *mode)[1]["outcome"] for mode in ((), (own,))] == ["correct"] * 2
    assert rewriter(both)[1]["leaked"] == ["Rome"]
    assert [rewriter(both, *mode)[1]["outcome"] for mode in ((), (own,))] == ["wrong"] * 2
    monkeypatch.setenv("ANSWER", "Oslo, after Rome")
    assert rewriter(moved, own)[1]["reason"] == 'The answer holds "Rome", which is forbidden.'
