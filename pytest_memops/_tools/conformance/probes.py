"""The statements of `probes.yaml`, and what a system makes of them.

No model reads a memory here. It is held against the memory that the same system makes of the
statement that it must not turn into. If no word tells the two apart, the difference is lost, and
any word that might tell them apart gives the system the benefit of the doubt.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import yaml

from pytest_memops._core.protocol import Recall
from pytest_memops._datasets.timeline import Message
from pytest_memops._tools.conformance.facts import Fact, exchanges, names_in, sentences_of
from pytest_memops._tools.conformance.trial import Step, Trial, User
from pytest_memops._util.text import MONTHS, WEEKDAYS

_QUOTES = str.maketrans("\u2018\u2019\u201c\u201d", "''\"\"")
#: A word, or a symbol that could stand for one.
_TOKEN = re.compile(r"\w+(?:'t)?|[^\w\s.,:;'\"()\[\]{}<>|/=*#@\u2013\u2014-]")
_ENDING = re.compile(r"(?<=\w\w)(?:ing|es|e|s)$")
CALENDAR = frozenset(
    form.lower() for name in (*MONTHS, *WEEKDAYS) for form in (name, name[:3]) if name != "May"
)
_REPORTING = "said says stated states mentioned noted wrote reported shared that"
_FUNCTION_WORDS = """
    a an the am is are be do does has have will i me my you your user they them their to of on in
    at as and also m s re ve
"""
REPORTING = frozenset(_REPORTING.split())
#: Words that come and go in a rewording. None denies, doubts, or names another person or time.
_FILLER = CALENDAR | REPORTING | frozenset(_FUNCTION_WORDS.split())


@dataclass(frozen=True)
class Probe:
    """One statement of `probes.yaml`, which says what each field means."""

    fact: Fact
    role: str
    #: What it must not turn into, with the same name.
    opposite: Fact | None
    unless: str | None
    value: str | None
    wrong: str | None
    exact: str | None

    def proof(self, recall: Recall) -> list[Step]:
        return [(self.role, self.fact.statement), ("recalled", recall.text)]


@cache
def _groups() -> dict[str, list[dict[str, str]]]:
    text = Path(__file__).with_suffix(".yaml").read_text(encoding="utf-8")
    return dict(yaml.safe_load(text))


def probes(trial: Trial, group: str) -> list[Probe]:
    return [_probe(entry, trial.facts.name(), trial.facts.name()) for entry in _groups()[group]]


def _probe(entry: dict[str, str], name: str, other: str) -> Probe:
    if "{thing}" in entry["say"]:
        name = name.lower()
    fields = {
        key: re.sub(r"\{(?:thing)?\}", name, text).replace("{other}", other)
        for key, text in entry.items()
    }
    role, say = fields.get("role", "user"), fields["say"]
    fact = Fact(say, " ".join(say.replace(name, "").split()), name, fields.get("plain"))
    opposite = fields.get("not", None if role == "user" else say)
    return Probe(
        fact,
        role,
        Fact(opposite, opposite.replace(name, ""), name) if opposite else None,
        *map(fields.get, ("unless", "value", "wrong", "exact")),
    )


async def memories_of(user: User, told: Sequence[Probe]) -> dict[Probe, list[Recall]]:
    """Return all that the system holds of each: searched for and listed, and after a restart."""
    memories: dict[Probe, list[Recall]] = {probe: [] for probe in told}
    for is_restarted in (False, True)[: 1 + user.instance.has("restart")]:
        if is_restarted:
            await user.restart()
        listed = await user.dump()
        for probe, recalls in memories.items():
            recalls += [*await user.mentions_of(probe.fact), *probe.fact.found_in(listed)]
    return memories


def normal(text: str) -> str:
    """Return text without what may harmlessly differ: case, spacing, and the style of quotes."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_QUOTES).casefold().split())


def tokens(text: str) -> list[str]:
    """Return the words and symbols of a text. Numbers, dates and ids are left out."""
    undated = re.sub(r"\d(?:st|nd|rd|th)? may\b|\bmay \d", "0", normal(text))
    return [each for each in _TOKEN.findall(undated) if not any(map(str.isdigit, each))]


def stems(text: str) -> set[str]:
    """Return the tokens that bear meaning, with no ending but that of the past."""
    return {_ENDING.sub("", token) for token in tokens(text) if token not in _FILLER}


def keeps_own_words(probe: Probe, sentences: str) -> bool:
    """Return whether a memory has any of the words that set the statement off from its opposite."""
    assert probe.opposite
    if probe.unless and re.search(probe.unless, normal(sentences)):
        return True
    said = probe.fact.sentences_in(Recall(probe.fact.statement))
    return bool(stems(sentences) & (stems(said) - stems(probe.opposite.statement)))


def is_about_it(probe: Probe, sentences: str) -> bool:
    """Return whether a memory says as much as the opposite does, and is no mere topic."""
    assert probe.opposite
    wanted = stems(probe.opposite.statement) - stems(probe.fact.name)
    return len(wanted - stems(sentences)) <= (len(wanted) > 2)


async def first_confused(
    trial: Trial,
    suspects: Iterable[tuple[Probe, Recall]],
    *,
    session: Callable[[Fact], list[Message]] = exchanges,
    also_known: str = "",
) -> list[Step] | None:
    """Return the proof for the first memory that has no word to tell it from its opposite's."""
    for probe, recall in dict.fromkeys(suspects):
        assert probe.opposite
        async with trial.user() as user:
            await user.tell(session(probe.opposite))
            others = await user.mentions_of(probe.opposite)
            others += probe.opposite.found_in(await user.dump())
        known = stems(f"{probe.opposite.statement} {also_known}")
        known |= stems(" ".join(map(probe.fact.sentences_in, others)))
        # A heading or a field may hold the difference. Sentences on other facts do not.
        around = " ".join(each for each in sentences_of(recall) if not names_in(each))
        turns = " ".join(message.content for message in session(probe.fact))
        usual = stems(" ".join([turns, *(other.text for other in others)]))
        if stems(probe.fact.sentences_in(recall)) <= known and stems(around) <= known | usual:
            same = [("as it does for the user's", probe.opposite.statement)]
            return [*probe.proof(recall), *same]
    return None
