"""The controls, which show what a score means: no memory, all of it, and just the evidence."""

from collections.abc import Sequence
from dataclasses import replace

from pytest_memops._core.model import Evidence
from pytest_memops._core.protocol import Query, Recall, Scope, Session
from pytest_memops._systems.builtin.transcript import as_recall
from pytest_memops._systems.capabilities import declares
from pytest_memops._util.text import CHARS_PER_TOKEN


@declares(only_computes=True, is_control=True, stores_nothing=True)
class NoContext:
    """Remembers nothing. What a reader gets right with this, it did not need memory for."""

    def __init__(self, scope: Scope) -> None:
        pass

    def add(self, session: Session) -> None:
        pass

    def search(self, query: Query) -> list[Recall]:
        return []

    def dump(self) -> list[Recall]:
        return []

    def erase(self) -> None:
        pass


@declares(only_computes=True, is_control=True, is_unranked=True)
class LongContext:
    """Returns the whole history, or the newest turns that fit in the window."""

    def __init__(self, scope: Scope) -> None:
        self._turns: list[Recall] = []
        self.overflowed = False

    def add(self, session: Session) -> None:
        self._turns += [as_recall(session, [turn]) for turn in session.turns]

    def search(self, query: Query) -> list[Recall]:
        room = query.budget * CHARS_PER_TOKEN
        first = len(self._turns)
        while first and (room := room - len(self._turns[first - 1].text)) >= 0:
            first -= 1
        self.overflowed = first > 0
        return self._turns[first:]

    def dump(self) -> list[Recall]:
        return list(self._turns)

    def erase(self) -> None:
        self._turns = []


@declares(
    only_computes=True, is_control=True, stores_nothing=True, is_unranked=True, sees_evidence=True
)
class Oracle(NoContext):
    """Returns the gold evidence. It is the one system that is shown labels."""

    _evidence: Sequence[Evidence] = ()
    overflowed = False

    def reveal(self, evidence: Sequence[Evidence]) -> None:
        self._evidence = evidence

    def search(self, query: Query) -> list[Recall]:
        return [
            as_recall(each.session, [replace(each.turn, content=each.text)])
            for each in self._evidence
        ]
