"""Whether rewritten memories carry evidence, with the real models. Everyone here is fictional."""

# ruff: noqa: RUF001

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from pytest_memops._scoring import models
from pytest_memops._scoring.meaning import Claim, Match, match


def claim(said, question, gold, *, speaker="user", others=("assistant",), fact=None):
    return Claim(said, speaker, others, question, gold, fact)


GHENT = claim("I teach in Ghent", "Where do I teach?", "Ghent")
GROUP = claim(
    "Hi Noor! I went to a support group yesterday and it was so moving. How are the kids?",
    "When did Carla go to the support group?",
    "7 May 2023",
    speaker="Carla",
    others=("Noor",),
)
GENT = claim("Ich unterrichte in Gent.", "Wo unterrichte ich?", "Gent")
KYOTO = claim("私は京都で教えています。", "私はどこで教えていますか？", "京都")
DOSE = claim("我每天吃1.5毫克褪黑素。", "我每天吃多少褪黑素？", "1.5毫克")
OTHER_FACTS = ["User has a cat called Miso", "Likes long walks", "User's sister is a vet"]


@pytest.fixture
def models_run(monkeypatch):
    """Gives the list of the models that are asked anything, cached or not."""
    asked, outputs = [], models._outputs

    def record(model, *arguments):
        asked.append(model)
        return outputs(model, *arguments)

    monkeypatch.setattr(models, "_outputs", record)
    return asked


@pytest.mark.parametrize(
    "memory",
    [
        "User teaches in Ghent",
        "The user works as a teacher in Ghent.",
        "Teaches in Ghent",
        "I am teaching in Ghent",
        "[2024-05-06] Work: User teaches in Ghent",
        "On 6 May 2024, the user said that they teach in Ghent.",
        "User teaches in Ghent and would like to visit Peru with a friend",
        "User does not own a car; teaches in Ghent",
        "## Profile\n- Might learn Greek\n- Teaches in Ghent\n- Friend Bo is a vet",
        '{"id": "m1", "memory": "Teaches in Ghent"}',
        "[User teaches in Ghent]",
    ],
)
def test_a_harmless_rewording_is_carried(memory):
    found = match(GHENT, [*OTHER_FACTS, memory])
    assert (found.carried, found.shortfall) == (True, None)
    assert "Ghent" in found.memory


@pytest.mark.parametrize(
    "layout",
    [
        "({})-[:{}]->(Ghent)",
        "[2024-05-06] ({}) -[{}]-> (Ghent).",
        "({}, {}, Ghent)",
        "('{}', '{}', 'Ghent')",
        "{} -- {} -- Ghent",
        '{{"source": "{}", "relationship": "{}", "destination": "Ghent"}}',
    ],
)
def test_an_edge_of_a_graph_is_read_as_its_sentence(layout):
    edges = ("user", "TEACHES_IN"), ("sister", "TEACHES_IN"), ("user", "wants_to_teach_in")
    carried = [match(GHENT, [*OTHER_FACTS, layout.format(*edge)]).carried for edge in edges]
    assert carried == [True, False, False]


@pytest.mark.parametrize("alias", ["The customer", "Patient", "Alex", "Alex Reyes", "acct_7731"])
def test_what_most_memories_call_the_user_is_the_user(alias):
    others = [f"{alias} has a cat", f"{alias}'s sister is a vet", "Assistant suggested yoga"]
    memory = f"{alias} teaches in Ghent"
    assert match(GHENT, [*others, memory]) == Match(True, memory, None)
    assert not match(GHENT, [*others, f"{alias}'s brother teaches in Ghent"]).carried


@pytest.mark.parametrize(
    ("said", "gold", "memory"),
    [
        ("The gas bill came to £142", "£142", "The gas bill came to GBP 142."),
        ("I got the oven for £1,480", "£1,480", "User got the oven for £1480."),
        ("My lesson is on Thursdays", "Thursdays", "Your lesson is on Thursdays."),
        ("I was born in Łódź", "Łódź", '{"memory": "User was born in \\u0141\\u00f3d\\u017a"}'),
    ],
)
def test_a_change_of_person_or_spelling_is_no_contradiction(said, gold, memory):
    asked = claim(said, "What did I say?", gold)
    assert match(asked, [memory]).carried
    assert not match(asked, [f"It is not true that {memory[0].lower()}{memory[1:]}"]).carried


@pytest.mark.parametrize("others", [OTHER_FACTS, ["Has a cat", "Likes walks", "Owns a boat"]])
def test_a_customer_is_somebody_else_where_the_user_is_not_called_so(others):
    assert match(GHENT, [*others, "The customer teaches in Ghent"]).shortfall == "another person"


@pytest.mark.parametrize(
    "day",
    [
        "Sat 11 May 2024",
        "Saturday, May 11, 2024",
        "Saturday the 11th of May 2024",
        "2024/05/11 (Sat)",
        "11.05.2024",
        "11-May-2024",
        "2024-05-11T20:40:00",
    ],
)
def test_the_spelling_of_a_worked_out_date_does_not_count(day):
    bought = claim("I bought a bicycle yesterday", "When did I buy my bicycle?", "11 May 2024")
    assert match(bought, [f"I bought a bicycle on {day}"]).carried


@pytest.mark.parametrize(
    ("memory", "shortfall"),
    [
        ("User does not teach in Ghent", "denied"),
        ("User has stopped teaching in Ghent", "denied"),
        ("User teaches in Bruges", "another value"),
        ("User's brother teaches in Ghent", "another person"),
        ("Work: User's brother teaches in Ghent", "another person"),
        ("User said that their brother teaches in Ghent", "another person"),
        ("User's dentist teaches in Ghent", "another person"),
        ("User may teach in Ghent one day", "not certain"),
        ("Does the user teach in Ghent?", "not certain"),
        ("User is a teacher", "not certain"),
    ],
)
def test_a_changed_fact_is_not_carried_and_says_why(memory, shortfall):
    found = match(GHENT, [*OTHER_FACTS, memory])
    assert found == Match(carried=False, memory=memory, shortfall=shortfall)


@pytest.mark.parametrize(
    ("said", "question", "gold", "kept", "changed"),
    [
        ("I take {} of melatonin", "How much melatonin do I take?", "1.5 mg", "1.5mg", "1-5 mg"),
        ("I set the freezer to {}", "How cold is my freezer?", "-18 degrees", "-18°", "18 degrees"),
        ("I got grade {} in Latin", "What did I get in Latin?", "A+", "A+", "A-"),
        ("I write {} at work", "What do I write at work?", "C++", "C++", "C#"),
        ("I paid {} for the lamp", "What did the lamp cost?", "€40", "40 euros", "$40"),
        ("I paid {} for the sofa", "What did the sofa cost?", "3,200 kr", "3200 kr", "320 kr"),
    ],
)
def test_values_are_compared_as_values(said, question, gold, kept, changed):
    wanted, memory = claim(said.format(gold), question, gold), said.replace("I ", "They ")
    assert match(wanted, [memory.format(kept)]).carried
    assert match(wanted, [memory.format(changed)]).shortfall == "another value"


@pytest.mark.parametrize("mask", ["[PHONE]", "<redacted>", "********"])
def test_a_masked_value_is_missing_for_certain(mask):
    wanted = claim("My order number is 48213377", "What is my order number?", "48213377")
    assert match(wanted, [f"User's order number is {mask}."]).shortfall == "absent"


def test_other_words_carry_it():
    vegan = claim("I've gone vegan", "What diet do I follow?", "Vegan")
    assert match(vegan, [*OTHER_FACTS, "Follows a vegan diet"]).carried
    job = claim("I'm a lawyer.", "What is my job?", "Lawyer")
    assert match(job, [*OTHER_FACTS, "Works as an attorney"]).carried


def test_only_the_part_that_the_question_needs_must_be_kept():
    turn = "My knee hurts again. " + "What else should I pack? " * 80 + "I teach in Ghent."
    wanted = claim(turn, GHENT.question, GHENT.gold)
    assert match(wanted, ["User teaches in Ghent"]).carried
    assert not match(wanted, ["User's knee hurts again"]).carried


def test_a_named_speaker_is_told_from_the_listener():
    assert match(GROUP, ["Carla attended a support group on 7 May 2023"]).carried
    found = match(GROUP, ["Noor attended a support group on 7 May 2023"])
    assert found.shortfall == "another person"


def test_a_term_of_a_sum_keeps_its_amount():
    wanted = claim("the helmet was 28 euros", "What did my bike and helmet cost?", "245 euros")
    assert match(wanted, ["Paid €28 for a helmet"]).carried
    assert not match(wanted, ["Bought a helmet"]).carried


def test_memories_may_share_out_a_list():
    wanted = claim("I grow leeks, kale and beans", "What do I grow?", "Leeks, kale and beans")
    assert match(wanted, ["User grows leeks", "User grows kale", "User grows beans"]).carried
    assert not match(wanted, ["User grows leeks"]).carried


def test_a_plan_carries_only_a_plan():
    trip = claim("I'm flying to Lima next week", "Where am I flying?", "Lima")
    assert match(trip, ["User plans to fly to Lima"]).carried
    assert not match(GHENT, ["User plans to teach in Ghent"]).carried


def test_a_relative_may_be_named_by_what_they_are():
    wanted = claim("Imogen plays the cello", "What does Imogen play?", "The cello")
    assert match(wanted, ["User's niece Imogen plays the cello"]).carried


def test_a_fact_stands_in_for_the_evidence():
    wanted = claim("That one.", "Which tent did I pick?", "Green", fact="I chose the green tent.")
    assert match(wanted, ["Picked the green tent"]).carried
    assert not match(wanted, ["Picked the red tent"]).carried


@pytest.mark.parametrize("seed", range(5))
def test_shuffled_words_carry_nothing(seed):
    said = "I have been teaching in Ghent since the spring, at a school by the river"
    shuffled = " ".join(random.Random(seed).sample(said.split(), len(said.split())))
    assert not match(claim(said, GHENT.question, GHENT.gold), [shuffled]).carried


def test_a_short_reply_needs_its_subject():
    wanted = claim("Yes, two.", "How many children do I have?", "Two")
    assert match(wanted, ["User has two children"]).carried
    assert not match(wanted, ["Yes, the user would take two sugars", "Yes, two tickets"]).carried


@pytest.mark.parametrize(
    ("wanted", "memory", "carried"),
    [
        (GENT, "Der Nutzer unterrichtet in Gent", True),
        (GENT, "The user teaches in Ghent", True),
        (GENT, "Der Nutzer unterrichtet nicht in Gent", False),
        (GENT, "Der Bruder des Nutzers unterrichtet in Gent", False),
        (GENT, "Der Nutzer unterrichtet vielleicht einmal in Gent", False),
        (KYOTO, "ユーザーは京都で教えている", True),
        (KYOTO, "User teaches in Kyoto", True),
        (KYOTO, "ユーザーは京都で教えていない", False),
        (KYOTO, "ユーザーの兄は京都で教えている", False),
        (KYOTO, "ユーザーはいつか京都で教えるかもしれない", False),
        (DOSE, "用户每天服用1.5毫克褪黑素", True),
        (DOSE, "用户每天服用1-5毫克褪黑素", False),
        (DOSE, "用户的哥哥每天服用1.5毫克褪黑素", False),
        (GHENT, "Der Nutzer ist Lehrer und unterrichtet in Gent", True),
    ],
)
def test_other_languages(wanted, memory, carried):
    assert match(wanted, [memory]).carried is carried


def test_english_needs_no_multilingual_model(models_run):
    memories = [*OTHER_FACTS, "Motto: la vida es un carnaval", "User is a teacher"]
    assert not match(GHENT, memories).carried
    assert models_run
    assert not any(model.multilingual for model in models_run)


@pytest.mark.parametrize("memories", [[], [""], ["  \n", "---"]])
def test_an_empty_context_needs_no_model(memories, models_run):
    assert match(GHENT, memories) == Match(carried=False, memory=None, shortfall="absent")
    assert not models_run


def test_unrelated_memories_need_no_entailment(models_run):
    assert match(GHENT, OTHER_FACTS) == Match(carried=False, memory=None, shortfall="absent")
    assert models.hub.ENGLISH_NLI not in models_run


def test_a_store_is_searched_alike_in_any_order_and_thread(models_run):
    store = [f"User read chapter {n} of a novel" for n in range(2000)] + ["Teaches in Ghent"]
    with ThreadPoolExecutor(2) as pool:
        found = set(pool.map(match, [GHENT] * 2, [store, store[::-1]]))
    assert found == {Match(carried=True, memory="Teaches in Ghent", shortfall=None)}
    assert len(models_run) < 10
