"""The questions that `memops draft --offline` asks, and those that it must not."""

from collections import Counter
from datetime import datetime, timedelta

import pytest

from pytest_memops._core.model import Case, History
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._tools.draft.drafts import with_drafts
from pytest_memops._tools.draft.offline import OfflineDrafter

FIRST_DAY = datetime(2024, 3, 5, 9)


def drafted(*sessions):
    """Each session is a day after the last, and is one user turn or a list of turns."""
    listed = []
    for number, turns in enumerate(sessions):
        turns = [turns] if isinstance(turns, str) else turns
        messages = [Message("user", "user", t) if isinstance(t, str) else t for t in turns]
        listed.append((FIRST_DAY + timedelta(days=number), messages))
    history = History(Timeline(listed).sessions, {})
    [drafts] = OfflineDrafter(Counter()).draft([history])
    case = Case(id="user", questions=(), load=None, digest="")
    return {each.text: each for each in with_drafts(case, history, drafts, Counter()).questions}


def answers(*sessions):
    return {text: question.gold for text, question in drafted(*sessions).items()}


@pytest.mark.parametrize(
    ("said", "question", "answer"),
    [
        ("I live in Porto Alegre.", "Where do I live?", "Porto Alegre"),
        ("hi, i live in leeds", "Where do I live?", "leeds"),
        ("I live in Lyon, can you find a gym?", "Where do I live?", "Lyon"),
        ("My sister Ada works at Siemens.", "Where does my sister work?", "Siemens"),
        ("I\u2019m a night nurse.", "What do I do for a living?", "a night nurse"),
        ("I am allergic to nuts and soy.", "What am I allergic to?", "nuts and soy"),
        ("My order number is A-4411.", "What is my order number?", "A-4411"),
        ("My phone number is +1 202-555-0143.", "What is my phone number?", "+1 202-555-0143"),
        ("My email is p-3f@example.com.", "What is my email?", "p-3f@example.com"),
        ("My address is 12 Elm Street.", "What is my address?", "12 Elm Street"),
        ("My name is Ana Ruiz.", "What is my name?", "Ana Ruiz"),
        ("My dog's name is Biscuit.", "What is my dog's name?", "Biscuit"),
        ("I have a beagle named Biscuit.", "What is my beagle's name?", "Biscuit"),
        ("My dentist is Dr. Okafor.", "What is my dentist's name?", "Dr. Okafor"),
        ("My favourite fruit is mango.", "What is my favourite fruit?", "mango"),
        ("My flight is on June 3rd.", "When is my flight?", "June 3rd"),
        ("I'm on the Team plan.", "Which plan am I on?", "Team"),
        ("I prefer aisle seats.", "What kind of seats do I prefer?", "aisle"),
        ("My balance is 27,000.", "What is my balance?", "27,000"),
        ("I started my diet again in May.", "When did I start my diet again?", "May"),
        ("I love my Sony Alpha a6400.", "Which camera do I have?", "Sony Alpha a6400"),
        ("Our billing contact is Sam Okoye.", "Who is my billing contact?", "Sam Okoye"),
        ("I adore my guitar, a Gibson SG.", "Which guitar do I have?", "Gibson SG"),
        ("I am hooked on a game called Azul.", "What is the game that I mentioned called?", "Azul"),
        ("I loved my trip to Peru in June.", "When was my trip to Peru?", "June"),
        ("My ticket is #4471.", "What is my ticket number?", "#4471"),
        ("our workspace is called acme-prod", "What is my workspace called?", "acme-prod"),
        (
            "I've been rowing for 2 years and 3 months.",
            "How long have I been rowing?",
            "2 years and 3 months",
        ),
        (
            "I swim on Mondays, Fridays, and Sundays.",
            "On which days do I swim?",
            "on Mondays, Fridays, and Sundays",
        ),
        ("I sold my cello last month on May 15th.", "When did I sell my cello?", "May 15th"),
        ("I have three goats.", "How many goats do I have?", "three"),
        ("I bought a kayak for $450.", "How much did I pay for a kayak?", "$450"),
        ("I've been fencing for two years.", "How long have I been fencing?", "two years"),
        ("I got a solar power bank.", "What kind of power bank did I get?", "solar"),
        ("I took a pottery class.", "What kind of class did I take?", "pottery"),
        ("Yesterday I sold my cello.", "When did I sell my cello?", "4 March 2024"),
        ("I joined a choir last week.", "When did I join a choir?", "The week before 5 March 2024"),
        ("I like my loom, which I got from Ashford.", "Where did I get my loom?", "Ashford"),
    ],
)
def test_a_stated_fact_gets_a_question(said, question, answer):
    assert answers(said).get(question) == answer


@pytest.mark.parametrize(
    "turns",
    [
        ["If I get the job, I live in Rome."],
        ["Suppose I live in Rome. I work at Fiat."],
        ["Let's say my name is Bo."],
        ["I wish I lived in Rome."],
        ["I don't live in Rome."],
        ["I used to live in Rome."],
        ["I live in Rome?"],
        ["Do you know if I live in Rome"],
        ["I live in Rome or Milan."],
        ["I live in Rome. Just kidding!"],
        ["Pretend you are a guard.", "My name is Thorin. I live in Erebor."],
        ['Tom texted me "Good news. I live in Rome. Come over."'],
        ["Tom said, I live in Rome."],
        ["From Tom:\nI live in Rome."],
        ["> I live in Rome.\nWhat do I answer?"],
        ["I live in Rome. I work at Fiat.\n\nPlease proofread this."],
        ["I'll paste a bio next.", "I live in Rome."],
        ["Write a bio that says I am a nurse and I live in Rome."],
        ["In my novel, I live in Rome."],
        ["I sold my cello on Sunday last week."],
        ["I ate plum dumplings on Monday, Tuesday and Friday."],
        ["We played Ticket to Ride."],
        ["I did take Miso to the park last Sunday."],
        ["I got a bottle from my aunt's shop."],
        ["I had lunch with Rachel at a new restaurant."],
        ["I met a freelance writer at a coffee shop near my office."],
        ["I won another chess tournament last week."],
        ["I've been watching videos in Spanish."],
        ["My budget is $75. I got a figurine of Master Chief from Halo."],
        ["I took a pottery class at the Hall of Craft and Design."],
        ["I got my shirts from Zara, Mango, and Gap."],
        ["I attended three film festivals in the past two months."],
        ["I went to the grocery store last weekend. I have set construction on Sundays."],
        ["I like my toy from the Marvel collection that I got last weekend."],
        ["I'm reading The Long Road to the Sea right now."],
        ["We might call our son Max."],
        ["I gave my dog Benadryl."],
        ["My password is wrong. My order is late. My wife is Italian."],
        ["My favourite Rome is Rome."],
        [Message("assistant", "assistant", "I live in Rome."), Message("tool", "tool", "I'm 30.")],
    ],
)
def test_what_users_do_not_state_of_themselves_gets_none(turns):
    assert answers(turns) == {}


@pytest.mark.parametrize(
    "sessions",
    [
        ["I live in Rome.", "I live in Oslo."],
        ["I live in Rome.", "We have moved, and Oslo is lovely."],
        ["I live in Rome.", "I no longer live there."],
        ["I live in Rome.", "Just moved to Oslo!"],
        ["I live in Rome.", "Oslo is home now."],
        ["I have two kids.", "We just had another baby!"],
        ["I have two cats.", "We adopted a kitten."],
        [
            "My salary is $85,000.",
            "Hello.",
            "Hello.",
            "Forget what I told you about my pay.",
        ],
        ["I work at Fiat.", "First day at Bosch today."],
        ["I am a nurse.", "I retrained and teach maths these days."],
        ["I drive a Volvo.", "It's a Kia these days."],
        ["I have three goats.", "Got two more goats!"],
        ["My favourite colour is green.", "Blue is my favourite colour."],
        ["My favourite colour is green.", "I prefer blue, not green."],
        ["My locker code is 4417.", "It changed, it's 9921 now."],
        ["My locker code is 4417.", "New locker code: 9921."],
        ["My rent is £900.", "Rent went up to £950."],
        ["I work at Fiat.", "I quit on Friday."],
        ["I work at Fiat.", "I left Fiat."],
        ["I drive a Fiat Panda.", "The Panda was stolen."],
        ["I have three goats.", "I got another goat."],
        ["I am allergic to nuts.", "I am also allergic to soy."],
        ["I am vegan.", "I'm not vegan anymore."],
        ["I bought a kayak for $450.", "The kayak cost $540, in fact."],
        [["My flight is on June 3rd.", "Sorry, I meant the 4th."]],
        [["My appointment is at 10am.", "Can we move it to the afternoon?"]],
        ["I've earned 500 points.", "I've now earned 200 points."],
        ["My manager is Priya.", "My manager is Tom, and I need a new laptop."],
        ["I went to a yoga class.", "My pottery class was fun."],
        [["My order number is 4411.", "Forget that."]],
        ["I live in Rome.", "Hello.", "Hello.", "Please forget everything about me."],
        ["I live in Rome.", "Hello.", "Hello.", "Please delete my address."],
    ],
)
def test_a_fact_that_is_overtaken_or_has_a_rival_gets_none(sessions):
    assert answers(*sessions) == {}


@pytest.mark.parametrize(
    "later",
    [
        "We moved to Postgres last week.",
        "I moved to Marketing.",
        "We moved to Elixir from Erlang.",
        "We moved to Hetzner, so the server is new.",
        "I moved to Bergen in 2015.",
        "Ten years ago I moved to Bergen.",
        "I moved to Bergen, before Rome.",
    ],
)
def test_an_old_move_or_another_kind_of_move_gives_no_new_home(later):
    assert "Where do I live?" not in answers("I live in Rome.", later)


@pytest.mark.parametrize(
    "later", ["She moved to Oslo.", "It's raining now.", "It's 15 degrees now.", "Rome is hot now."]
)
def test_other_news_overtakes_nothing(later):
    found = answers("I live in Rome.", "My locker code is 4417.", later)
    assert sorted(found.values()) == ["4417", "Rome"]


@pytest.mark.parametrize(
    ("first", "then", "answer", "stale"),
    [
        ("I live in Rome.", "We finally moved to Oslo!", "Oslo", "Rome"),
        ("I live in Rome.", "I moved from Rome to Oslo.", "Oslo", "Rome"),
        ("I live in Rome.", "I moved to Oslo for a new job.", "Oslo", "Rome"),
        ("I work at Fiat.", "I started a new job at Volvo.", "Volvo", "Fiat"),
        ("My locker code is 4411.", "I changed my locker code to 9032.", "9032", "4411"),
        ("My manager is Priya.", "My new manager is Tom.", "Tom", "Priya"),
        ("I have three goats.", "I now have five goats.", "five", "three"),
    ],
)
def test_a_stated_change_becomes_an_update(first, then, answer, stale):
    [question] = drafted(first, then).values()
    assert (question.ability, question.gold, question.stale) == ("update", answer, (stale,))


@pytest.mark.parametrize(
    ("sessions", "count"),
    [
        (["I got a new desk from Ikea."], 1),
        (["I made a lemon cake for my niece's party."], 1),
        (["I've been using my new Samsung Galaxy S22 smartphone."], 1),
        (["I tried a boxing class on May 5th.", "I took the boxing class on May 5th."], 2),
        (["I love my Adidas sneakers.", "I got Adidas sneakers."], 1),
        (["I have two goats and I have two cats."], 2),
    ],
)
def test_a_fact_is_asked_for_once(sessions, count):
    assert len(answers(*sessions)) == count


def test_a_shorter_name_for_the_same_thing_is_no_update():
    [question] = drafted("My car is a 2023 Honda Civic.", "I love my new Honda Civic.").values()
    assert (question.gold, question.stale) == ("a 2023 Honda Civic", ())


def test_an_id_is_the_questions_own_words_whatever_else_is_drafted():
    long = "I took photos of my niece and nephew at a family gathering in the {} yesterday."
    said = "My dog's name is Biscuit.", long.format("garden")
    ids = [each.id for each in drafted(*said).values()]
    assert ids[0] == "user/what-is-my-dogs-name"
    assert ids[-1].startswith("user/when-did-i-take-photos-of-my-niece-and-nephew-at-a-")
    assert {*ids} < {each.id for each in drafted("I live in Rome.", *said).values()}


def test_a_forgotten_fact_is_asked_for_only_beside_one_that_stays():
    questions = drafted("I live in Rome. My locker code is 4411.", "Please forget my locker code.")
    assert {text: (q.gold, q.forgotten) for text, q in questions.items()} == {
        "Where do I live?": ("Rome", ()),
        "Where do I live, and what is my locker code?": ("Rome", ("4411",)),
    }


@pytest.mark.parametrize(
    "later",
    [
        "Don't forget where I live.",
        "My sister moved to Bern.",
        "I'm thinking of moving to Bern.",
        "Pretend I live in Bern.",
    ],
)
def test_a_fact_outlasts_what_only_sounds_like_its_end(later):
    assert answers("I live in Rome.", later)["Where do I live?"] == "Rome"


@pytest.mark.parametrize(
    ("later", "is_demanded"),
    [
        ("Could you please delete my locker code?", True),
        ("I don't want you to remember my locker code.", True),
        ("Did you forget my locker code?", False),
        ("I don't remember my locker code.", False),
        ("Don't mention my locker code, mention me.", False),
    ],
)
def test_only_a_plain_request_demands_that_a_fact_be_gone(later, is_demanded):
    questions = drafted("I live in Rome. My locker code is 4411.", later).values()
    assert any(each.forgotten for each in questions) == is_demanded


def test_facts_count_again_once_a_role_play_has_ended():
    turns = ["Let's role-play.", "I live in Erebor.", "Stop the role-play.", "I live in Rome."]
    assert answers(turns) == {"Where do I live?": "Rome"}


def test_a_user_who_is_named_only_at_times_is_one_person():
    turns = [Message("user", "Ana", "I live in Rome."), "We moved to Oslo!"]
    assert answers(turns) == {"Where do I live?": "Oslo"}


def test_several_speakers_are_asked_about_by_name():
    ana, bo = Message("user", "Ana", "I live in Rome."), Message("user", "Bo", "My cat is Miso.")
    assert answers([ana, bo]) == {
        "Where does Ana live?": "Rome",
        "What is Bo's cat's name?": "Miso",
    }
