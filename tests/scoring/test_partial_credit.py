"""BEAM's scores, worked by hand and compared with scipy."""

from itertools import permutations

import pytest

from beam_builders import EVENTS, write_conversation
from pytest_memops._scoring.judge_prompts import read_credit
from pytest_memops._scoring.partial_credit import entries_of, order_score
from pytest_memops._util.errors import QuestionError

ANSWERS = {
    "abstention": "I don't know.",
    "event_ordering": "In order:\n1. Choosing a hive\n2. The honey harvest\n3. A queen ordered",
    "knowledge_update": "You keep 5 colonies.",
    "summarization": "You chose a cedar hive, bought a queen, and took heather honey.",
}


@pytest.fixture
def judged(project):
    """Judges answers to the invented conversation, and returns the metrics."""
    write_conversation(project)

    def run(*options, **answers):
        given = (ANSWERS | answers).items()
        rows = [{"question_id": f"100K_1_{key}_0", "hypothesis": text} for key, text in given]
        project.write_lines("answers.jsonl", rows)
        project.run("--memory-suite=beam", "--memory-answers=answers.jsonl", *options)
        return project.report()["runs"][0]["metrics"]

    return run


def judge(request):
    gold, response = request.tag("gold"), request.tag("response")
    if gold in EVENTS:
        return "Yes" if gold.split()[-1] in response else "No"
    if "Ghent" in gold:
        return "Partly. It does not say where from."
    return "Yes." if gold.partition(": ")[2] in response else "No."


def test_each_score_worked_by_hand(project, server, judged):
    server.script = judge
    gates = ("summarization/beam_score=0.6", "event_ordering/beam_score=0.7")
    metrics = judged("--memory-judge=m", *(f"--memory-min={gate}" for gate in gates))
    summary = (1 + 0.5 + 1 + 0) / 4
    order = ((2 - 1) / 3 + 1) / 2  # of three pairs, one is the wrong way round
    expected = {
        "summarization/beam_score": summary,
        "event_ordering/beam_score": order,
        "order_score": order,
        "rubric_score": (1 + 1 + summary) / 3,
        "beam_score": (1 + order + 1 + summary) / 4,
        "beam_score_no_halves": (1 + order + 1 + 2 / 4) / 4,
    }
    assert {name: metrics[name] for name in expected} == pytest.approx(expected)
    assert [project.gates()[gate.partition("=")[0]] for gate in gates] == ["held", "tripped"]
    verdicts = {each["category"]: each for each in project.verdicts()}
    assert verdicts["summarization"]["points"] == [1, 0.5, 1, 0]
    assert verdicts["event_ordering"]["reason"].endswith("it lists: 1, 3, 2.")
    right = {name for name, each in verdicts.items() if each["outcome"] == "correct"}
    assert right == {"abstention", "knowledge_update"}


def test_empty_answers_and_outages_count_as_nothing(server, judged):
    server.script = lambda request: "Yes."
    outage = "Error 503: the service is unavailable."
    metrics = judged("--memory-judge=m", abstention=outage, event_ordering="", summarization="")
    assert metrics["beam_score"] == 1 / 4


def test_the_middle_vote_counts(server, judged):
    votes = iter(["Yes", "No", "Partly"])
    server.script = lambda request: next(votes) if "keep?" in request.prompt else "No"
    assert judged("--memory-judge=m", "--memory-votes=3")["knowledge_update/beam_score"] == 0.5


def test_a_prompt_of_ones_own_gives_all_or_nothing(project, server, judged):
    project.write("prompt.txt", "{gold} | {response}")
    server.script = lambda request: "Yes" if "cedar" in request.prompt else "No"
    metrics = judged("--memory-judge=m", "--memory-judge-prompt=prompt.txt")
    assert (metrics["beam_score"], len(server.requests)) == (1 / 4, 4)


def test_the_rules_estimate_and_say_so(project, judged):
    metrics = judged()
    assert metrics["summarization/beam_score"] == (1 + 0.5 + 1 + 0) / 4
    assert metrics["order_score"] == pytest.approx(2 / 3)
    assert (metrics["abstention/beam_score"], metrics["unsure"]) == (1, 3)
    assert "not BEAM's own" in "".join(project.report()["runs"][0]["notes"])
    wrong = dict.fromkeys(ANSWERS, "How many colonies? Not 5 colonies.")
    assert judged(**wrong | {"abstention": "Pine needles."})["beam_score"] == 0


def test_a_drop_in_a_categorys_score_trips_its_gate(project, judged):
    gate = "--memory-baseline=base.json", "--memory-max-drop=summarization/beam_score=0.1"
    judged(*gate, "--memory-update-baseline")
    judged(*gate, summarization="A cedar hive.")
    assert project.gates()["summarization/beam_score"] == "tripped"


def test_the_dry_run_counts_a_call_for_each_point(project, server):
    write_conversation(project)
    options = "--memory-system=rag", "--memory-suite=beam", "--memory-reader=m"
    printed = project.run(*options, "--memory-dry-run").stdout
    printed.re_match_lines([r".*judge\s+12\b"])  # six points, and 3 + 2 + 1 pairs of events
    assert not server.requests


def test_the_order_score_is_scipys_tau_b():
    from scipy.stats import kendalltau

    gold = [0, 1, 2, 3]
    for size in (1, 3, 5):
        for reply in permutations([*gold, "x", "y"], size):
            if not set(reply) & set(gold):
                continue
            union = list(dict.fromkeys([*gold, *reply]))
            ranks = [[own.index(e) if e in own else 99 for e in union] for own in (gold, reply)]
            listed = [each if each in gold else None for each in reply]
            expected = (kendalltau(*ranks, method="asymptotic").statistic + 1) / 2
            assert order_score(4, listed) == pytest.approx(expected)


def test_the_order_score_at_its_ends():
    assert [order_score(3, each) for each in ([0, 1, 2], [2, 1, 0], [None], [])] == [1, 0, 0, 0]
    assert order_score(1, [0]) == 1


@pytest.mark.parametrize(
    "answer",
    [
        "Here you are:\n\n1. hive\n   - on May 2. Cedar\n2. queen\n3. honey\n\nAnything else?",
        "**1.** hive\r\n**2.** queen\r\n**3.** honey",
        "In this order: 1) hive, 2) queen, and 3) honey.",
        "In order:\n- hive\n- queen\n- honey",
        "In order:\nhive\n\nqueen\nhoney",
        "First the hive. Next the queen, then honey.",
        "hive, queen, honey",
    ],
)
def test_a_list_is_split_however_it_is_set_out(answer):
    for word, entry in zip(("hive", "queen", "honey"), entries_of(answer), strict=True):
        assert word in entry


@pytest.mark.parametrize(
    ("reply", "credit"),
    [
        ("Yes, it does.", 1),
        ("**Partly.** No date.", 0.5),
        ("Yes, but only in part.", 0.5),
        ("No. It is partly invented.", 0),
        ("0.5", 0.5),
        ('```json\n{"score": 1.0, "reason": "It does."}\n```', 1),
    ],
)
def test_reading_credit(reply, credit):
    assert read_credit(reply) == credit


@pytest.mark.parametrize("reply", ["1. The response lacks it.", "0.75", '{"score": 10}', "Perhaps"])
def test_a_reply_that_gives_no_credit_is_an_error(reply):
    with pytest.raises(QuestionError):
        read_credit(reply)
