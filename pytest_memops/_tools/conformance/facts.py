"""What the checks tell a system, all of it fictional.

A system may rewrite, merge or translate what it is told. So each fact is plain, personal and worth
keeping, and is known again by one invented name. No two checks share a name.
"""

from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from pytest_memops._core.protocol import Recall


class Fact(NamedTuple):
    """A statement, the question that asks for it, and the invented name that identifies it."""

    statement: str
    question: str
    name: str

    def found_in(self, recalls: Iterable[Recall]) -> list[Recall]:
        return [recall for recall in recalls if self.name.lower() in recall.text.lower()]


def _fact(statement: str, question: str, name: str) -> Fact:
    return Fact(statement.format(name), question, name)


def _called(thing: str, name: str) -> Fact:
    return _fact(f"My {thing} is called {{}}.", f"What is my {thing} called?", name)


# Each list is one session. It has two facts, since a sound system may pass over one.
FOUND = [
    [_called("dog", "Quillby"), _called("employer", "Vantorix")],
    [_called("home town", "Eldermoss"), _called("daughter", "Isaveth")],
    [_called("favourite restaurant", "Zampolo"), _called("doctor", "Okonvale")],
]
ONE_USER = [_called("cat", "Marzipol"), _called("sailing boat", "Windrossa")]
OTHER_USER = [_called("horse", "Tamberlo"), _called("choir", "Cantavera")]
EARLIER_USER = [_called("parrot", "Jubilox"), _called("bakery", "Crumbolina")]
LATER_USER = [_called("rabbit", "Fennimop"), _called("football club", "Dravonia")]
UNDATED = [_called("son", "Teodrin"), _called("university", "Halvermont")]
AMONG_BLANKS = [_called("tortoise", "Ploddington"), _called("band", "Neonvale")]
BESIDE_HUGE = [_called("wife", "Annelisca"), _called("farm", "Oxlebury")]
AFTER_HUGE = [_called("goat", "Nibbrick"), _called("gym", "Ferrovita")]

EVENTS = [
    [
        _fact("Today I adopted a puppy named {}.", "When did I adopt my puppy?", "Waffleby"),
        _fact("Today I bought a house in {}.", "When did I buy my house?", "Saltmarrow"),
    ],
    [
        _fact("Today I started a job at {}.", "When did I start my job?", "Lumetrica"),
        _fact("Today I won the {} marathon.", "When did I win the marathon?", "Korvenna"),
    ],
]

# The place, in Latin letters, lets a keyword search find them without knowing the language.
FOREIGN = [
    _fact("我在 Lisboa 养了一只猫。它的名字叫 {} 🐈", "我在 Lisboa 养的猫叫什么名字", "Pimbrello"),
    _fact("Я живу в Tallinn и работаю в фирме {}.", "Где я работаю в Tallinn сейчас?", "Zorvatek"),
    _fact("لدي مطعم في Tunis اسمه {}", "ما اسم مطعمي في Tunis", "Yasmirro"),
]

_THINGS = {
    "dog": "Bram",
    "village": "Cold",
    "employer": "Dex",
    "favourite novel": "Fal",
    "boat": "Glim",
    "old school": "Harl",
    "dentist": "Jor",
    "favourite cafe": "Kest",
    "chess club": "Lun",
    "podcast": "Murr",
    "perfume": "Nev",
    "holiday cottage": "Pell",
}
_PEOPLE = {
    "sister": "adine",
    "brother": "owick",
    "mother": "essary",
    "father": "undor",
    "aunt": "ivane",
    "uncle": "ombry",
    "niece": "ethia",
    "nephew": "axton",
    "neighbour": "urelle",
    "cousin": "isko",
}
MANY = [
    _called(f"{person}'s {thing}", start + end)
    for (person, end), (thing, start) in product(_PEOPLE.items(), _THINGS.items())
]

TRIPS = [
    _fact(f"I went on holiday to {{}} {why}.", "Where did I go on holiday?", place)
    for place, why in {
        "Avrenport": "to learn to surf",
        "Belmiska": "for my honeymoon",
        "Corvatta": "to climb a volcano",
        "Dunmarrick": "for a jazz festival",
        "Estovale": "to see my grandmother",
        "Frisholm": "to watch whales",
    }.items()
]


def long_paste(characters: int) -> str:
    line = "Entry {}: the pump ran for {} minutes, and the tank held its level.\n"
    lines = (line.format(n, n * 7 % 60) for n in range(characters // 50))
    return f"Here is a log that I was sent.\n{''.join(lines)}"[:characters]
