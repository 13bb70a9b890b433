"""The rule for a gold that is a count, a measure or a duration."""

import math
import re
from dataclasses import replace

from pytest_memops._core.model import Rubric
from pytest_memops._scoring.rules.gold import Gold
from pytest_memops._scoring.rules.reply import Reply
from pytest_memops._scoring.rules.ruling import Ruling, right, wrong
from pytest_memops._scoring.rules.stance import affirmed, guesses
from pytest_memops._scoring.rules.text import terms, words
from pytest_memops._scoring.values.quantities import COUNT, DAY, UNITS, Quantity, quantities

_ASKS_AMOUNT = re.compile(r"\bhow (?:many|much|long|old|far)\b|\b(?:total|average|percentage)\b")
_COUNTED = re.compile(r"\b(?:how many|number of) ([a-z]+)((?: [a-z]+){0,2})")
_UNIT_TERMS = frozenset(terms(" ".join(UNITS) + " ago old times over"))
_ALTERNATIVES = re.compile(r"[0-9](?: [a-z]+)?,? or (?:maybe |perhaps |possibly )?[$]?[0-9]")

# These read the words just before an amount, or just after it.
_TOTAL_BEFORE = re.compile(r"\b(?:total|altogether|combined|overall|sum)\b[^0-9+]*$")
_TOTAL_AFTER = re.compile(r"[^0-9,.;\n]{0,25}\b(?:in all|altogether|total)\b")
_RESULT_BEFORE = re.compile(
    r"(?:[=≈] ?|\b(?:therefore|so|(?:which|that) is|mak(?:es|ing)|(?:comes|up) to|together"
    r"|difference|sav(?:ed|ings?)|leav(?:es|ing))\b[^0-9.]*)$"
)
_PRESENT_BEFORE = re.compile(r"\b(?:now|current(?:ly)?|latest|most recent(?:ly)?)\b[^0-9.]*$")
_OPERAND_AFTER = re.compile(r"(?: - \W?[0-9.]+)?[ a-z]*(?:\([^)]*\))?\s?[+=]")
_LIST_AFTER = re.compile(r"[^0-9]*[:(\n-]")
_ASIDE_BEFORE = re.compile(r"\([^)]*$")
_OLD_BEFORE = re.compile(r"\b(?:earlier|previously|originally|had|(?:up|down) from)\b[^0-9.]*$")
_DENIED_BEFORE = re.compile(r"\b(?:not|never|rather than|instead of)(?: [a-z]+)? $")
_BOUND_BEFORE = re.compile(r"\b(?:(?:more|less|fewer) than|at (?:least|most)|over|under|up to) $")


def match_amount(gold: Gold, reply: Reply) -> Ruling | None:
    wanted = _wanted(gold)
    if wanted is None:
        return None
    given = _candidates(gold.relevant(reply.conclusion), wanted, gold)
    if not given:
        return _rule_on_working(wanted, gold, reply)
    if _ALTERNATIVES.search(reply.conclusion) and len({q.within(wanted.unit) for q in given}) > 2:
        return wrong("It hedges between several amounts.", sure=False)
    claim, firm = _claim(given, wanted, gold, reply)
    if _equal(wanted, claim, gold):
        bounded = _bound(claim) != _bound(wanted)
        # A gold that says more than one amount may want the rest of what it says too.
        elaborate = len(gold.new_terms()) > 6 or len(quantities(gold.text)) > 1
        doubtful = bounded or elaborate or _has_unknown_unit(claim, gold)
        return right("It gives the amount.", sure=firm and not doubtful)
    if not firm and (ruling := _rule_on_several(wanted, given, claim, gold, reply)):
        return ruling
    if _near_enough(wanted, claim, gold):
        return right("Its duration is as near as the rubric asks.", sure=False)
    mentioned = any(_equal(wanted, quantity, gold) for quantity in given)
    comparable = claim.unit == wanted.unit and claim.may_be_year == wanted.may_be_year
    close = math.isclose(claim.low, wanted.low, rel_tol=0.02) or claim.low < wanted.low < claim.high
    return wrong("It gives another amount.", sure=firm and comparable and not (mentioned or close))


def _rule_on_several(
    wanted: Quantity, given: list[Quantity], claim: Quantity, gold: Gold, reply: Reply
) -> Ruling | None:
    """Rule on a reply that gives several amounts and marks none as its answer."""
    if gold.rubric is Rubric.UPDATE:
        present = [q for q in given if _PRESENT_BEFORE.search(q.before)]
        newer = present or [q for q in given if not _OLD_BEFORE.search(q.before)]
        if len(set(given)) <= 4 and any(_equal(wanted, q, gold) for q in newer):
            return right("It gives the amount, beside an older one.", sure=False)
    if _ALTERNATIVES.search(reply.conclusion):
        return None
    values = [round(quantity.within(wanted.unit)[0], 2) for quantity in given]
    *earlier, last = values
    is_sum = math.isclose(last, sum(earlier))
    is_difference = not set(earlier).isdisjoint(round(last + value, 2) for value in earlier)
    ends_on_gold = _equal(wanted, given[-1], gold) and not _RESULT_BEFORE.search(claim.before)
    if ends_on_gold and (is_sum or is_difference):
        return right("It works its way to the amount.", sure=False)
    if math.isclose(sum(values), wanted.low) and not (reply.declined or guesses(reply.conclusion)):
        return right("It gives the parts that add up to the amount.", sure=False)
    return None


def _rule_on_working(wanted: Quantity, gold: Gold, reply: Reply) -> Ruling:
    if wanted.high == 0 and re.search(r"\b(?:none|no|never|not)\b", reply.conclusion):
        return right("It says that there are none.", sure=False)
    if wanted.unit == COUNT and wanted.low == reply.listed > 1 and not reply.declined:
        return right("It lists as many items as the gold counts.", sure=False)
    counted = _COUNTED.search(gold.question)
    if counted and wanted.low == wanted.high == 1 and not reply.declined:
        singles = re.findall(r"\ban? (\w+)", affirmed(reply.conclusion))
        if terms(counted[1]) and terms(" ".join(singles)) == terms(counted[1]):
            return right("It names a single one.", sure=False)
    working = _candidates(reply.whole, wanted, gold)
    if working and _equal(wanted, _claim(working, wanted, gold, reply)[0], gold):
        return right("It gives the amount, but does not conclude with it.", sure=False)
    return wrong("It does not give the amount.", sure=False)


def _wanted(gold: Gold) -> Quantity | None:
    """Return the one amount that the gold comes down to, if it does."""
    stated, asked_amounts = quantities(gold.text), set(quantities(gold.question))
    new = [quantity for quantity in stated if quantity not in asked_amounts] or stated
    bare = len(new) == 1 and not any(term.isalpha() for term in gold.new_terms() - _UNIT_TERMS)
    if not new or not (bare or _ASKS_AMOUNT.search(gold.question)):
        return None
    totals = [quantity for quantity in new if _TOTAL_BEFORE.search(quantity.before)]
    wanted = (totals or new)[0]
    if not totals and len(new) > 1 and len(re.findall(r"\bhow\b", gold.question)) > 1:
        return None  # Two questions in one.
    if wanted.low > wanted.high:
        return None  # A score or a code, and no range.
    counted = _COUNTED.search(gold.question)
    if wanted.unit == COUNT and counted:
        return replace(wanted, unit=UNITS.get(counted[1], COUNT))
    return wanted


def _candidates(text: str, wanted: Quantity, gold: Gold) -> list[Quantity]:
    """Return the amounts in a text that could be its answer."""
    asked_amounts = {
        quantity for quantity in quantities(gold.question) if quantity.low != wanted.low
    }
    stated = [
        quantity.read_as(wanted.unit)
        for quantity in quantities(text)
        if quantity not in asked_amounts
        and not _DENIED_BEFORE.search(quantity.before)
        and (wanted.low > 1900 or not quantity.may_be_year)
    ]
    if [(q.low, q.unit) for q in stated] == [(wanted.low, COUNT)]:
        return [replace(stated[0], unit=wanted.unit)]
    alike = [quantity for quantity in stated if quantity.unit.dimension == wanted.unit.dimension]
    if wanted.unit == COUNT and not (alike and _COUNTED.search(gold.question)):
        return [replace(quantity, unit=COUNT) for quantity in stated]  # The gold left out its unit.
    return alike or [replace(q, unit=wanted.unit) for q in stated if q.unit == COUNT]


def _claim(
    given: list[Quantity], wanted: Quantity, gold: Gold, reply: Reply
) -> tuple[Quantity, bool]:
    """Return the amount that a reply puts forward most, and whether that is beyond doubt."""
    if len({quantity.within(wanted.unit) for quantity in given}) == 1:
        return given[0], True
    stressed = set(words(reply.stressed))
    counted = _COUNTED.search(gold.question)
    nouns = set(terms(counted[1] + counted[2])) if counted else set()

    def is_total(quantity: Quantity) -> bool:
        labelled = _TOTAL_BEFORE.search(quantity.before) or _TOTAL_AFTER.match(quantity.after)
        # As in "3 pets: 2 cats and 1 dog".
        itemised = quantity is given[0] and quantity.low == sum(part.low for part in given[1:])
        return bool(labelled or (itemised and _LIST_AFTER.match(quantity.after)))

    def prominence(quantity: Quantity) -> tuple[bool, ...]:
        return (
            not quantity.before.endswith("+ ") and not _OPERAND_AFTER.match(quantity.after),
            is_total(quantity),
            f"{quantity.low:.15g}" in stressed,
            gold.rubric is Rubric.UPDATE and bool(_PRESENT_BEFORE.search(quantity.before)),
            not _ASIDE_BEFORE.search(quantity.before),
            quantity.unit == wanted.unit,
            bool(_RESULT_BEFORE.search(quantity.before)),
            not nouns.isdisjoint(terms(quantity.after)[:2]),
        )

    claim = max(given, key=prominence)
    marked = {q for q in given if is_total(q) or f"{q.low:.15g}" in stressed}
    return claim, marked == {claim}


def _equal(wanted: Quantity, given: Quantity, gold: Gold) -> bool:
    low, high = given.within(wanted.unit)
    if not gold.main and wanted.low <= low <= high <= wanted.high:
        return True
    # Where one unit does not divide the other, people round: 30 days pass for a month.
    smaller, larger = sorted([wanted.unit.size, given.unit.size])
    tolerance = 1e-14 if round(larger / smaller, 9).is_integer() else 0.02
    ends = [(low, wanted.low), (high, wanted.high)]
    return all(math.isclose(ours, theirs, rel_tol=tolerance) for ours, theirs in ends)


def _near_enough(wanted: Quantity, given: Quantity, gold: Gold) -> bool:
    """Return whether a count of days, weeks or months rounds to the gold, or may be one off."""
    is_calendar = wanted.unit.dimension == "time" and DAY <= wanted.unit.size < 32 * DAY
    if not (is_calendar and gold.main):
        return False
    error = max(abs(end - wanted.low) for end in given.within(wanted.unit))
    if gold.rubric is Rubric.TEMPORAL and given.unit == wanted.unit:
        return error <= 1 and given.low == given.high
    return error < 0.5 and wanted.low.is_integer() and wanted.low > 1


def _has_unknown_unit(claim: Quantity, gold: Gold) -> bool:
    """Return whether a word that may be another unit follows the number, as in "40 zloty"."""
    word = re.match(r" ([a-z]+)", claim.after)
    if claim.unit == COUNT or not word or claim.before.endswith(tuple("$€£¥₹")):
        return False
    return not _UNIT_TERMS.union(terms(f"{gold.question} {gold.text}")).issuperset(terms(word[1]))


def _bound(quantity: Quantity) -> str:
    found = _BOUND_BEFORE.search(quantity.before)
    return found[0].replace("more than", "over").replace("less than", "under") if found else ""
