"""Rules for answers whose words prove nothing: yes or no, this or that, and in what order."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from pytest_memops._scoring.rules.gold import Gold
from pytest_memops._scoring.rules.reply import Reply
from pytest_memops._scoring.rules.ruling import Ruling, right, wrong
from pytest_memops._scoring.rules.stance import affirmed
from pytest_memops._scoring.rules.text import NEGATION, sentences, terms

_YES_OR_NO = re.compile(
    r"\W{0,3}(?:(?:most likely|likely|probably|presumably|actually|wait),? )?"
    r"(?:(?P<yes>yes|yeah|yep|true)|no|nope|not|false)"
    r"(?= ?(?:[-,.;:!(\n]|$)| (?:because|since|i|you|he|she|it|we|they)\b)"
)
_BOTH_WAYS = re.compile(r"\byes\W{1,3}(?:(?:or|and|maybe) )?no\b|\bno\W{1,3}(?:(?:or|and) )?yes\b")
_ASKS_ORDER = re.compile(
    r"\b(?:(?:the|what|which|chronological) (?:order|sequence)\b(?! number)|in order\b(?! to)"
    r"|earliest to|first to last|first, second)"
)
_NEXT_STEP = re.compile(r"\b(?:then|finally|lastly|followed by)\b|\b[0-9]{1,2}[.)] ")
_SEQUENCE_TERMS = frozenset(terms("first second finally lastly last next order"))
_COMPARES = re.compile(r"\b(?:first(?! mention)|before|after|earlier|later|more|most)\b")
_PICKS = re.compile(r"\b(?:i (?:choose|pick|go with|say)|(?:my|the) (?:answer|choice) is)\b")
_REVERSES = re.compile(r"\b(?:after|later)\b")
_AGAINST = re.compile(r"\b(?:before|after|than)\b")
_STATEMENT_END = re.compile(r";|,(?! which| [0-9])|\b(?:so|but|while|whereas|because)\b")
_CONTRARY = re.compile(r"\b(?:stopped|quit|less|fewer|lower)\b")


@dataclass(frozen=True, slots=True)
class _Options:
    """The terms that set the gold's side of "this or that?" apart, and the other side's."""

    wanted: set[str]
    rival: set[str]

    def named(self, text: str) -> list[bool]:
        """Return, for each mention of an option, whether it is the gold."""
        either = self.wanted | self.rival
        return [term in self.wanted for term in terms(text) if term in either]

    def both_in(self, text: str) -> bool:
        return len(set(self.named(text))) == 2


def match_yes_or_no(gold: Gold, reply: Reply) -> Ruling | None:
    wanted = _YES_OR_NO.match(gold.text)
    if not wanted:
        return None
    said = sentences(reply.conclusion) or [""]
    after_lead_in = said[0].partition(", ")[2]  # As in "from what you told me, yes".
    openings = map(_YES_OR_NO.match, [*said, after_lead_in, reply.whole])
    stated = {bool(opening["yes"]) for opening in openings if opening}
    if len(stated) > 1 or _BOTH_WAYS.search(reply.conclusion):
        return wrong("It says both yes and no.", sure=False)
    if stated:
        says_yes, verb = True in stated, "says"
    elif not reply.declined and set(terms(reply.conclusion)) & set(terms(gold.question)):
        first = next((each for each in said if not each.endswith(":")), said[0])  # after a heading
        contrary = set(_CONTRARY.findall(first)) - set(_CONTRARY.findall(gold.question))
        says_yes, verb = not (contrary or NEGATION.search(first)), "implies"
    else:
        return wrong("It says neither yes nor no.", sure=False)
    reason = f"It {verb} {'yes' if says_yes else 'no'}."
    return Ruling(correct=says_yes == bool(wanted["yes"]), sure=bool(stated), reason=reason)


def match_choice(gold: Gold, reply: Reply) -> Ruling | None:
    """Rule on a gold that is one of two options which the question offers."""
    options = _options(gold)
    if options is None:
        return None
    said = [s for s in sentences(reply.conclusion) if not (" or " in s and options.both_in(s))]
    statements = [affirmed(part) for sentence in said for part in _STATEMENT_END.split(sentence)]
    naming = [part for part in statements if options.named(part)]
    # A reply may go through both options before it compares them, best in the question's words.
    asked = set(_COMPARES.findall(gold.question))
    comparing = [part for part in naming if _COMPARES.search(part)]
    outright = [part for part in comparing if asked.intersection(_COMPARES.findall(part))]
    picking = [part for part in naming if _PICKS.search(part)]
    deciding = outright or picking or comparing or naming[:1]
    if not deciding or (reply.declined and not (picking or comparing)):
        return wrong("It picks neither option.", sure=False)
    by_time = not asked.isdisjoint({"first", "earlier"})
    picks = [
        options.named(part)[0] != (by_time and _opens_with_the_later(part, options))
        for part in deciding
    ]
    alone = set(options.named(reply.conclusion)) == {picks[-1]}
    sure = len(set(picks)) == 1 and (alone or bool(outright))
    if picks[-1]:
        return right("It picks the right option.", sure=sure)
    return wrong("It picks the other option.", sure=sure)


def _opens_with_the_later(statement: str, options: _Options) -> bool:
    """Return whether the option named first is the later one, as in "A came after B"."""
    subject = _AGAINST.split(statement)[0]
    if "first" in subject or not _COMPARES.search(statement):
        return False
    return bool(_REVERSES.search(statement)) == bool(options.named(subject))


def _options(gold: Gold) -> _Options | None:
    asked = "".join(sentences(gold.question)[-1:])
    if asked.count(" or ") != 1:
        return None
    head, tail = asked.split(" or ")
    *stem, left = re.split(r"[,:] | - ", head.rstrip(","), maxsplit=1)
    if not stem and asked.startswith("wh"):
        return None  # As in "which bike did I fix or sell?", which offers no answers.
    second = set(terms(tail))
    first = set(terms(left) if stem else terms(left)[-len(second) :])
    shared = (first & second) | set(terms(" ".join(stem)))
    sides = [first - shared, second - shared]
    if not all(sides):
        return None
    in_gold = set(terms(gold.text))
    rival, wanted = sorted(sides, key=lambda side: len(side & in_gold) / len(side))
    if 2 * len(wanted & in_gold) < len(wanted) or rival <= in_gold:
        return None
    return _Options(wanted, rival - in_gold)


def match_order(gold: Gold, reply: Reply) -> Ruling | None:
    """Rule on a gold that puts several things in order."""
    if not (_ASKS_ORDER.search(gold.question) or ", then " in gold.text):
        return None
    steps = _steps(gold)
    if len(steps) < 2:
        return None
    for text in (reply.conclusion, reply.whole):
        places = _places(steps, said := terms(text))
        if places is None:
            continue
        if all(earlier < later for earlier, later in pairwise(places)):
            present = set(said)
            full = all(2 * len(step & present) > len(step) for step in steps)
            sure = full and text == reply.conclusion and not _REVERSES.search(text)
            return right("It gives every item, in order.", sure=sure)
        return wrong("It gives the items in another order.", sure=False)
    return wrong("It leaves out an item.", sure=False)


def _steps(gold: Gold) -> list[set[str]]:
    """Return, for each item of the gold, the terms that no other item has."""
    parts = _NEXT_STEP.split(gold.text)
    items = [set(terms(part)) for part in (parts if len(parts) > 2 else gold.items())]
    uses = Counter(term for item in items for term in item - _SEQUENCE_TERMS)
    steps = [{term for term in item if uses[term] == 1} for item in items]
    new_terms = gold.new_terms()
    if 2 * len(new_terms) > len(
        uses
    ):  # The question does not list the items, so its words mark none.
        steps = [step & new_terms for step in steps]
    return [step for step in steps if step]


def _places(steps: list[set[str]], said: list[str]) -> list[float] | None:
    """Return where each step is first told, or None if one is missing."""
    first_use = {term: place for place, term in reversed(list(enumerate(said)))}
    found = [[first_use[term] for term in step if term in first_use] for step in steps]
    if any(3 * len(places) < len(step) for places, step in zip(found, steps, strict=True)):
        return None
    return [median(places) for places in found]
