"""Rules for answers whose words prove nothing: yes or no, this or that, and in what order."""

import re
from collections import Counter
from itertools import pairwise
from statistics import median

from pytest_memops._judging.rules.gold import Gold
from pytest_memops._judging.rules.reply import Reply
from pytest_memops._judging.rules.ruling import Ruling, right, wrong
from pytest_memops._judging.rules.stance import affirmed
from pytest_memops._judging.rules.text import NEGATION, sentences, terms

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
_COMPARES = re.compile(r"\b(?:first|before|after|earlier|later|more)\b")
_REVERSES = re.compile(r"\b(?:after|later than)\b")
_PREMISE = re.compile(r"^(?:since|because|as|given)\b.*,")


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
    elif set(terms(reply.conclusion)) & set(terms(gold.question)):
        says_yes, verb = not NEGATION.search(said[0]), "implies"
    else:
        return wrong("It says neither yes nor no.", sure=False)
    reason = f"It {verb} {'yes' if says_yes else 'no'}."
    return Ruling(correct=says_yes == bool(wanted["yes"]), sure=bool(stated), reason=reason)


def match_choice(gold: Gold, reply: Reply) -> Ruling | None:
    """Rule on a gold that is one of two options which the question offers."""
    options = _options(gold)
    if options is None:
        return None
    wanted, rival = options
    said = [_PREMISE.sub("", sentence) for sentence in sentences(reply.conclusion)]
    # A reply may go through both options before it compares them.
    for sentence in sorted(said, key=lambda sentence: not _COMPARES.search(sentence)):
        picks = [term in wanted for term in terms(affirmed(sentence)) if term in wanted | rival]
        names_both = len(set(picks)) == 2
        if not picks or (names_both and " or " in sentence):
            continue
        backwards = names_both and "first" in gold.question and _is_backwards(sentence)
        alone = not set(terms(reply.conclusion)) & (rival if picks[0] else wanted)
        sure = alone or (sentence == said[0] and "first" in sentence and not backwards)
        if picks[0] != backwards:
            return right("It picks the right option.", sure=sure)
        return wrong("It picks the other option.", sure=sure)
    return wrong("It picks neither option.", sure=False)


def _is_backwards(sentence: str) -> bool:
    return bool(_REVERSES.search(sentence)) and not re.search(r"first|before|^after", sentence)


def _options(gold: Gold) -> tuple[set[str], set[str]] | None:
    """The terms that set the gold's side of "this or that?" apart, and the other side's."""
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
    return wanted, rival - in_gold


def match_order(gold: Gold, reply: Reply) -> Ruling | None:
    """Rule on a gold that puts several things in order."""
    if not (_ASKS_ORDER.search(gold.question) or ", then " in gold.text):
        return None
    steps = _steps(gold)
    if len(steps) < 2:
        return None
    for text in (reply.conclusion, reply.whole):
        places = _places(steps, terms(text))
        if places is None:
            continue
        if all(earlier < later for earlier, later in pairwise(places)):
            full = all(2 * len(step & set(terms(text))) > len(step) for step in steps)
            sure = full and text == reply.conclusion and not _REVERSES.search(text)
            return right("It gives every item, in order.", sure=sure)
        return wrong("It gives the items in another order.", sure=False)
    return wrong("It leaves out an item.", sure=False)


def _steps(gold: Gold) -> list[set[str]]:
    """For each item, the terms that no other item has."""
    parts = _NEXT_STEP.split(gold.text)
    items = [set(terms(part)) for part in (parts if len(parts) > 2 else gold.items())]
    uses = Counter(term for item in items for term in item - _SEQUENCE_TERMS)
    steps = [{term for term in item if uses[term] == 1} for item in items]
    news = gold.news()
    if 2 * len(news) > len(uses):  # The question does not list the items, so its words mark none.
        steps = [step & news for step in steps]
    return [step for step in steps if step]


def _places(steps: list[set[str]], said: list[str]) -> list[float] | None:
    """Where each step is first told, or None if one is missing."""
    first_use = {term: place for place, term in reversed(list(enumerate(said)))}
    found = [[first_use[term] for term in step if term in first_use] for step in steps]
    if any(3 * len(places) < len(step) for places, step in zip(found, steps, strict=True)):
        return None
    return [median(places) for places in found]
