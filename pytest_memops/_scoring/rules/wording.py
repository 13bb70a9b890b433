"""The rule for any other gold: are its words there, and does the reply stand by them?"""

import re
from itertools import pairwise

from pytest_memops._scoring.rules.gold import Gold
from pytest_memops._scoring.rules.reply import Reply
from pytest_memops._scoring.rules.ruling import Ruling, right, wrong
from pytest_memops._scoring.rules.stance import affirmed, denied
from pytest_memops._scoring.rules.text import NEGATION, clauses, quotes, sentences, terms, words
from pytest_memops._scoring.values import Code, Presence, Quantity, Value, find_value
from pytest_memops._scoring.values.comparison import read_values
from pytest_memops._scoring.values.quantities import quantities

#: The share of a gold's weight above which a reply is taken to say the same thing.
_ENOUGH = 0.55
#: Prose has more words that a right answer can do without.
_ENOUGH_OF_PROSE = 0.4
#: The share that is enough for a reply which says nothing else.
_ENOUGH_ALONE = 1 / 3
#: A conclusion with more terms of its own than this may hold the gold by chance.
_FOCUSED = 40
#: A phrase of up to this many terms is a name or a list item, and not prose.
_SHORT = 4
#: Each value of a gold is compared with all of the reply's.
_MOST_VALUES = 20

_QUALIFIER = re.compile(r" (?:in|at|on|from|with|for|by|that|which|who|because|like|such as) ")
_CODE = re.compile(r"\b[a-z]+[- ]?[0-9][a-z0-9]*")
_DIGITS = re.compile(r"[0-9]+")
_SEPARATOR = re.compile(r"[,;/]|\bor\b")


def match_wording(gold: Gold, reply: Reply) -> Ruling:
    if not terms(gold.text):  # Nothing but filler words, like "The Who".
        if quotes(reply.conclusion, gold.text):
            return right("It has the gold's words.", sure=False)
        return wrong("It lacks the gold's words.", sure=False)
    if not _is_prose(gold) and _miscopies_a_code(gold.text, reply.whole):
        return wrong("It gives a code with other digits than the gold's.", sure=False)
    if _alters_a_value(gold.text, reply.conclusion):
        return wrong("It gives a value with another sign, symbol or unit.", sure=False)
    share = _share(gold, _asserted(gold, reply.conclusion))
    if share > (_ENOUGH_OF_PROSE if _is_prose(gold) else _ENOUGH):
        return _rule_on_match(gold, reply.conclusion, complete=share == 1)
    if _share(gold, reply.conclusion) > _ENOUGH:
        return wrong("It names the gold only to set it aside.", sure=False)
    if _abridges(gold, reply, share):
        return right("It says what the gold does, in fewer words.", sure=False)
    offers_another = _own_terms(gold, reply.conclusion) or _has_own_number(gold, reply.conclusion)
    concludes_otherwise = reply.marked and share < _ENOUGH_ALONE and offers_another
    if not concludes_otherwise and _share(gold, _asserted(gold, reply.whole)) == 1:
        return right("It states the gold, but does not conclude with it.", sure=False)
    if gold.new_terms() & set(terms(reply.whole)):
        return wrong("Its conclusion has too little of the gold.", sure=False)
    is_name = gold.new_terms() <= gold.names and not gold.question.startswith(("how ", "why "))
    return wrong("It has none of the gold's words.", sure=bool(gold.new_terms()) and is_name)


def _miscopies_a_code(gold: str, said: str) -> bool:
    """Return whether a code of the gold is given with other digits: "gate 13" for "gate 12"."""
    wanted, given = set(_CODE.findall(gold)), set(_CODE.findall(said))
    lost = {_DIGITS.sub("#", code) for code in wanted - given}
    return any(_DIGITS.sub("#", code) in lost for code in given - wanted)


def _alters_a_value(gold: str, said: str) -> bool:
    """Return whether a value of the gold is given only in a near miss: "$40" for "€40"."""
    given = read_values(said)
    for wanted in read_values(gold)[:_MOST_VALUES]:
        near = [value for value in given if _differ_only_in_marks(wanted, value)]
        if near and find_value(wanted, given) is Presence.CONTRADICTED:
            return True
    return False


def _differ_only_in_marks(wanted: Value, given: Value) -> bool:
    if isinstance(wanted, Quantity) and isinstance(given, Quantity):
        return wanted.low <= wanted.high and abs(wanted.low) in (abs(given.low), abs(given.high))
    if isinstance(wanted, Code) and isinstance(given, Code):
        return wanted.text.rstrip("+-#") == given.text.rstrip("+-#")
    return False


def _is_prose(gold: Gold) -> bool:
    new_terms = gold.new_terms()
    return len(new_terms) > _SHORT and len(gold.items()) <= 2 and new_terms.isdisjoint(gold.names)


def _abridges(gold: Gold, reply: Reply, share: float) -> bool:
    """Return whether the reply only shortens the gold, and keeps its names and list items."""
    said = _asserted(gold, reply.conclusion)
    if reply.declined or _own_terms(gold, said) or len(gold.items()) > 1:
        return False
    return share >= _ENOUGH_ALONE and gold.names & gold.new_terms() <= _present(gold, said)


def _rule_on_match(gold: Gold, said: str, *, complete: bool) -> Ruling:
    if any(" or " in s and " and " not in s and _rivals(gold, s) > 1 for s in sentences(said)):
        return wrong("It hedges between several candidates.", sure=False)
    if not NEGATION.search(said) and denied(gold.text) >= set(terms(gold.text)):
        return wrong("It affirms what the gold denies.", sure=False)
    if not complete:
        if _swaps_a_word(gold, said):
            return wrong("It differs from the gold in a telling word.", sure=False)
        return right("It has much of the gold's words.", sure=False)
    plainly = (
        not _rivals(gold, said)
        and len(_own_terms(gold, said)) <= _FOCUSED
        and bool(NEGATION.search(said)) == bool(NEGATION.search(gold.text))
        and not _adds_an_item(gold, said)
        and _numbers_in_place(gold, said)
    )
    return right("It states the gold.", sure=plainly)


def _asserted(gold: Gold, text: str) -> str:
    """Return what a text claims, with its denials if the question or the gold has one."""
    text = gold.relevant(text)
    return text if NEGATION.search(f"{gold.question} {gold.text}") else affirmed(text)


def _own_terms(gold: Gold, text: str) -> set[str]:
    found = set(terms(text)) - set(terms(f"{gold.question} {gold.text} total"))
    return {term for term in found if term.isalpha()}


def _share(gold: Gold, text: str) -> float:
    """Return how much of the gold a text holds, by weight. Part of a list counts for nothing."""
    weights = _weights(gold)
    present = _present(gold, text)
    items = [item for part in gold.items() if (item := set(terms(part)) & weights.keys())]
    is_list = len(items) > 1 and max(map(len, items)) <= _SHORT
    if is_list and any(not item & present for item in items):
        return 0
    if any(term.isdigit() for term in weights.keys() - present) and _has_own_number(gold, text):
        return 0
    return sum(weights[term] for term in weights.keys() & present) / sum(weights.values())


def _weights(gold: Gold) -> dict[str, int]:
    """Return each gold term's weight: most for names and numbers, least for qualifiers."""
    wanted = gold.new_terms() or set(terms(gold.text))
    heads = {term for item in gold.items() for term in terms(_QUALIFIER.split(item)[0])}
    heads = (heads & wanted) or wanted
    return {
        term: (2 if term in heads else 1) * (2 if term in gold.names or term.isdigit() else 1)
        for term in wanted
    }


def _present(gold: Gold, text: str) -> set[str]:
    """Return the terms of a text, where "ice cream" and "icecream" each stand for the other."""
    said = words(text)
    joined = " ".join(a + b for a, b in pairwise(said) if (a + b).isalpha())
    vocabulary = set(said)
    parted = " ".join(f"{a} {b}" for a, b in pairwise(words(gold.text)) if a + b in vocabulary)
    return set(terms(f"{text} {joined} {parted}"))


def _has_own_number(gold: Gold, text: str) -> bool:
    known = set(words(f"{gold.question} {gold.text}"))
    numbers = {f"{quantity.low:.15g}" for quantity in quantities(text)}
    return bool((numbers | set(re.findall(r"(?<=[a-z])-?([0-9]+)", text))) - known)


def _swaps_a_word(gold: Gold, said: str) -> bool:
    """Return whether a telling word is replaced, as in "pear tart" for "plum tart"."""
    missing, own = gold.new_terms() - _present(gold, said), _own_terms(gold, said)
    if len(gold.new_terms()) > _SHORT:  # Prose may be reworded, but not its names.
        missing &= gold.names
    ours, theirs = _neighbours(gold.text), _neighbours(said)
    modified = {b for a, b in ours if a in missing} & {b for a, b in theirs if a in own}
    renamed = {a for a, b in ours if b in missing & gold.names} & {a for a, b in theirs if b in own}
    return bool(modified or renamed)


def _neighbours(text: str) -> set[tuple[str, str]]:
    """Return the pairs of terms with no word or comma between them."""
    pairs = (terms(f"{a} {b}") for clause in clauses(text) for a, b in pairwise(words(clause)))
    return {(pair[0], pair[1]) for pair in pairs if len(pair) == 2}


def _numbers_in_place(gold: Gold, said: str) -> bool:
    """Return whether each number of the gold stands before the same word in the reply."""
    counted = {pair for pair in _neighbours(gold.text) if pair[0].isdigit()}
    return not counted or counted <= _neighbours(said)


def _adds_an_item(gold: Gold, said: str) -> bool:
    """Return whether "and" joins an item to the gold, as in "a scarf and a hat" for "a scarf"."""
    new_terms, own = gold.new_terms(), _own_terms(gold, said)
    sides = [terms(side) for side in said.split(" and ")]
    joins = [{left[-1], after[0]} for left, after in pairwise(sides) if left and after]
    return any(join & new_terms and join & own for join in joins)


def _rivals(gold: Gold, said: str) -> int:
    """Return how many other candidates are listed beside the gold."""
    wanted, own = set(terms(gold.text)), _own_terms(gold, said)
    count = 0
    for sentence in sentences(said):
        parts = [set(terms(part)) for part in _SEPARATOR.split(sentence)]
        brief = sum(0 < len(part) <= 2 and part <= own for part in parts)
        offers = sentence.count(" or ") - gold.text.count(" or ")
        if not any(part & wanted for part in parts):
            count += len(parts) == brief == 1  # A line of a list.
        elif offers > 0:
            count += max(brief, offers)
        elif brief > 1 or (brief and all(len(part) <= 2 for part in parts)):
            count += brief
        elif len(words(sentence)) == len(terms(sentence)) and len(own) > 2:
            count += 1  # Words with no grammar between them.
    return count
