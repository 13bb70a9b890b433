"""Replaces e-mail addresses, phone and card numbers and keys with stand-ins of the same kind."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import count

from pytest_memops._datasets.logs.personal import (
    CARD,
    EMAIL,
    KEY,
    PHONE,
    Found,
    find_personal,
    luhn_sum,
)


def _card(number: int) -> str:
    digits = f"400000{number % 10**9:09}"
    digits += str(-luhn_sum(f"{digits}0") % 10)
    return " ".join(digits[start : start + 4] for start in range(0, 16, 4))


#: A domain and an area code that nobody is given, and a prefix of test cards.
_STAND_INS: dict[str, Callable[[int], str]] = {
    EMAIL: lambda number: f"person{number % 16**8:08x}@example.com",
    PHONE: lambda number: f"+1 555-{number % 800 + 200}-{number // 800 % 10**4:04}",
    CARD: _card,
    KEY: lambda number: f"sk-standin{number:016x}",
}


class Redactor:
    """Gives each value one stand-in throughout a log, and no two values the same."""

    def __init__(self) -> None:
        #: How many different values of each kind have been replaced.
        self.counts = Counter[str]()
        self._stand_ins: dict[tuple[str, str], str] = {}
        self._taken: set[str] = set()

    def redact(self, texts: Iterable[str], owner: str) -> dict[str, str]:
        """Return what each of one user's texts becomes."""
        found = {text: find_personal(text, {}) for text in texts}
        # What one sentence calls a password or a phone number, another may give bare.
        known = {each.value: each.kind for all_ in found.values() for each in all_}
        if {*known.values()} - {EMAIL}:
            found = {text: find_personal(text, known) for text in found}
        # A stand-in comes from its owner and its turn, since a hash of the value could be reversed.
        seeds = (hashlib.sha256(f"{owner}/{n}".encode()).digest()[:8] for n in count())
        numbers = map(int.from_bytes, seeds)
        return {text: self._replaced(text, each, numbers) for text, each in found.items()}

    def _replaced(self, text: str, found: list[Found], numbers: Iterator[int]) -> str:
        pieces, done = list[str](), 0
        for start, end, kind, value in found:
            if (kind, value) not in self._stand_ins:
                fresh = next(s for s in map(_STAND_INS[kind], numbers) if s not in self._taken)
                self._taken.add(fresh)
                self._stand_ins[kind, value] = fresh
                self.counts[kind] += 1
            pieces += text[done:start], self._stand_ins[kind, value]
            done = end
        return "".join([*pieces, text[done:]])
