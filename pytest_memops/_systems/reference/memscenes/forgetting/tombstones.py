"""Keeps a forgotten name or number from creeping back in a later session."""

from collections.abc import Iterable

from pytest_memops._core.protocol import Session
from pytest_memops._systems.reference.memscenes.forgetting.requests import clauses
from pytest_memops._systems.reference.memscenes.forgetting.wording import long_numbers, names
from pytest_memops._util.files import fingerprint
from pytest_memops._util.text import words

_MOST_WORDS = 4


class Tombstones:
    """They are hashes, so they can recognise a value but hold no text."""

    def __init__(self) -> None:
        self._hashes: set[str] = set()

    def mark(self, phrases: Iterable[str]) -> None:
        values = (each for each in phrases if each in (*names(f" {each}"), *long_numbers(each)))
        self._hashes.update(fingerprint(words(value)) for value in values)

    def echoes_in(self, session: Session) -> list[str]:
        """To ask whether it is gone teaches nothing. A user who states it again wants it known."""
        echoes = []
        for turn in session.turns if self._hashes else ():
            for clause in clauses(turn.content):
                if not (found := self._hashes.intersection(_hashes_in(clause))):
                    continue
                if turn.role == "assistant" or clause.endswith("?"):
                    echoes.append(clause)
                else:
                    self._hashes -= found
        return echoes


def _hashes_in(clause: str) -> set[str]:
    said = words(clause)
    sizes = range(1, _MOST_WORDS + 1)
    return {fingerprint(said[start : start + size]) for start in range(len(said)) for size in sizes}
