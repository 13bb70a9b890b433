"""Drafts questions with no model, by rules of English grammar.

`speech` picks the users' own sentences, and `clauses` parses them. `attributes` and `events` turn
a clause into a question, and `selection` holds each question against the rest of the history, in
which `changes` looks for news that overtakes it.
"""

from collections import Counter
from collections.abc import Sequence

from pytest_memops._core.model import History
from pytest_memops._tools.draft.drafts import Draft
from pytest_memops._tools.draft.offline.selection import draft_by_rules
from pytest_memops._tools.draft.offline.speech import is_english
from pytest_memops._util.text import counted


class OfflineDrafter:
    """Drafts the questions of histories in English. `dropped` counts those that it refuses."""

    def __init__(self, dropped: Counter[str]) -> None:
        self._dropped = dropped
        self._foreign = 0

    def draft(self, histories: Sequence[History]) -> list[list[Draft]]:
        drafts = [draft_by_rules(history, self._dropped) for history in histories]
        pairs = zip(histories, drafts, strict=True)
        self._foreign += sum(not own and not is_english(history) for history, own in pairs)
        return drafts

    def shortfall(self) -> str | None:
        if not self._foreign:
            return None
        return (
            f"The offline rules are for English, and {counted(self._foreign, 'user')} wrote in "
            "another language. Use --model=MODEL for that."
        )
