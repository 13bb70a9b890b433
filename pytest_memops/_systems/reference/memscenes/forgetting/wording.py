"""The names, numbers and lists in a clause."""

import re
from collections.abc import Iterable

from pytest_memops._systems.reference.periods import MONTHS, WEEKDAYS
from pytest_memops._util.text import plain, stems, words

#: Words of a request that say nothing of what it is about.
_FILLER = frozenset(
    stems(
        "please thing stuff business idea information detail fact figure said say told tell "
        "mentioned gave shared earlier ever existed entirely completely altogether whole "
        "everything anything go ahead one stored now thanks not no shouldn"
    )
)
_NAME = r"\b[A-Z][^\W\d_]+(?:[ -][A-Z][^\W\d_]+)*"
_NUMBER = re.compile(r"\b\w*\d(?:[.,-]?\w)*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ITEM = rf"(?:{_NAME}|\b\w+)"
_LIST = re.compile(rf"(?:{_ITEM}, ){{0,9}}{_ITEM},? and {_ITEM}(?=[.!]?$)")
_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1}


def terms(text: str) -> frozenset[str]:
    return frozenset(stems(text)) - _FILLER


def names(text: str) -> list[str]:
    """A capital that only starts the sentence makes no name."""
    found = (match[0] for match in re.finditer(_NAME, text) if match.start() or " " in match[0])
    return [name for name in found if terms(name) and name.lower() not in MONTHS + WEEKDAYS]


def long_numbers(text: str) -> list[str]:
    """Those unlikely to mean something else elsewhere, as "12" or a year would."""
    found = (each for each in _NUMBER.findall(text) if not _YEAR.fullmatch(each))
    return [each for each in found if sum(map(str.isdigit, each)) >= 4]


def values_named(what: str) -> list[str]:
    """In "Priya, and the code 7391", both. In "Priya's salary" or "my job at Acme", none."""
    parts = re.split(r", | and ", what)
    alone = [name for part in parts for name in names(f" {part}") if terms(part) == terms(name)]
    return alone + long_numbers(what)


def items_meant(clause: str, what: str) -> list[str]:
    """Of a clause that ends in a list, the items that a request picks out from the others."""
    if not (found := _LIST.search(clause)):
        return []
    items = re.split(r",? and |, ", found[0])
    places = [_PLACES[word] % len(items) for word in words(what) if word in _PLACES]
    meant = [item for n, item in enumerate(items) if n in places or terms(item) & terms(what)]
    return meant if len(meant) < len(items) else []


def holds(text: str, values: Iterable[str]) -> bool:
    return any(plain(value) in plain(text) for value in values)
