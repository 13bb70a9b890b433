"""Works out the labels of a MemOps probe: its evidence, and its stale and forgotten values.

Evidence is the quotes of `gold_provenance`. A request to forget, the forgotten fact and a value
that a confirmed update replaces are not needed, which is too kind to a probe that asks for a
value's history.

Forgotten values are the entries of `must_not_include` that stand word for word in the dialogue, and
in neither the gold nor the filler. One that the user says again after the request is dropped,
unless no other is left. Stale values are those that were replaced or never confirmed, and that
stand in the dialogue but not in the gold.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache, cached_property
from typing import Annotated

from pydantic import BaseModel, BeforeValidator

from pytest_memops._core.model import (
    Evidence,
    Operation,
    OperationType,
    Trace,
    Validity,
)
from pytest_memops._datasets.fields import (
    OptionalText,
    Text,
    folded,
)
from pytest_memops._datasets.phrase_index import PhraseIndex
from pytest_memops._util.text import plain

# For a file that comes without its operations.
_ASKS_TO_FORGET = re.compile(r"\b(forget|delete|erase|remove|wipe|scrub|drop|discard)\b", re.I)


class Span(BaseModel, frozen=True):
    """A quote, and its place in the short file."""

    segment_index: int
    turn_index: int
    quote: Text


class _Target(BaseModel, frozen=True):
    target_id: Text
    target_name: Text | None = None


class StatedOperation(BaseModel, frozen=True):
    """An operation as the file has it."""

    type: Annotated[OperationType, BeforeValidator(folded)]
    validity: Annotated[Validity, BeforeValidator(folded)] = "confirmed"
    target: _Target
    old_value: OptionalText = None
    new_value: OptionalText = None
    trigger_span: Span


class Labels:
    """Works out what a probe needs of a memory, from its quotes and the operations."""

    def __init__(
        self,
        segments: Mapping[int, Sequence[Evidence]],
        operations: Sequence[StatedOperation],
        filler: Iterable[str],
        is_about_forgetting: bool,
    ) -> None:
        self._turns = {
            (segment, number): turn
            for segment, turns in segments.items()
            for number, turn in enumerate(turns, 1)
        }
        self._plain = cache(plain)  # many probes cite one turn
        self._said = PhraseIndex(turn.text for turn in self._turns.values())
        self._filler = plain(" ".join(filler)) if is_about_forgetting else ""
        self._is_about_forgetting = is_about_forgetting
        self._operations = sorted(
            (each for each in operations if _place(each.trigger_span) in self._turns),
            key=lambda each: _place(each.trigger_span),
        )
        self.unplaced = len(operations) - len(self._operations)
        self._by_place = defaultdict[tuple[int, int], list[int]](list)
        self._by_target = defaultdict[str, list[int]](list)
        self._first: dict[StatedOperation, int] = {}
        self._last_confirmed: dict[tuple[OperationType, str], int] = {}
        for index, each in enumerate(self._operations):
            self._by_place[_place(each.trigger_span)].append(index)
            self._by_target[each.target.target_id].append(index)
            self._first.setdefault(each, index)
            if each.validity == "confirmed":
                self._last_confirmed[each.type, each.target.target_id] = index
        self._all_operations = tuple(map(self._as_operation, self._operations))

    def find(self, span: Span) -> Evidence | None:
        turn = self._turns.get(_place(span))
        if turn and self._plain(span.quote) in self._plain(turn.text):
            return replace(turn, text=span.quote)
        return None

    def forgotten(self, must_not_include: Sequence[str], gold: str) -> tuple[str, ...]:
        """Return the values that must be gone. An operation's old value is only a summary."""
        if not self._is_about_forgetting:
            return ()
        # A memory may rightly keep filler that happens to say "April".
        values = [value for value in must_not_include if plain(value) not in self._filler]
        said = self._said_but_not_gold(values, gold)
        return tuple(value for value in said if value not in self._said_afterwards) or said

    def stale(self, spans: Sequence[Span], gold: str) -> tuple[str, ...]:
        targets = {each.target.target_id for each in self._cited_by(spans)}
        values = [
            each.new_value
            for each in self._in_order(self._by_target[target] for target in targets)
            if each.new_value
            if each.validity != "confirmed" or self._is_undone(each, by="update")
        ]
        return self._said_but_not_gold(values, gold)

    def evidence(self, spans: Sequence[Span], forgotten: Sequence[str]) -> tuple[Evidence, ...]:
        found = ((span, self.find(span)) for span in dict.fromkeys(spans))
        return tuple(
            replace(evidence, needed=not self._may_be_dropped(span, forgotten))
            for span, evidence in found
            if evidence
        )

    def trace(self, spans: Sequence[Span]) -> Trace:
        needed = [each for each in self._cited_by(spans) if each.validity == "confirmed"]
        return Trace(
            self._all_operations,
            tuple(map(self._as_operation, needed)),
            tuple(span.quote for span in dict.fromkeys(spans)),
        )

    @cached_property
    def _said_afterwards(self) -> PhraseIndex:
        """An index of what the user says after the last request to forget."""
        requests = [_place(each.trigger_span) for each in self._operations if each.type == "forget"]
        return PhraseIndex(
            said.text
            for place, said in self._turns.items()
            if requests and place > requests[-1] and said.turn.role == "user"
        )

    def _may_be_dropped(self, span: Span, forgotten: Sequence[str]) -> bool:
        if any(plain(value) in plain(span.quote) for value in forgotten):
            return True
        if not self._operations:
            return self._is_about_forgetting and bool(_ASKS_TO_FORGET.search(span.quote))
        return any(
            each.type == "forget"
            or self._is_undone(each, "forget")
            or self._is_undone(each, "update")
            for each in self._cited_by([span])
        )

    def _is_undone(self, operation: StatedOperation, by: OperationType) -> bool:
        last = self._last_confirmed.get((by, operation.target.target_id), -1)
        return last > self._first[operation]

    def _cited_by(self, spans: Sequence[Span]) -> list[StatedOperation]:
        return self._in_order(
            [n for n in self._by_place[_place(span)] if self._overlaps(n, span)] for span in spans
        )

    def _in_order(self, groups: Iterable[list[int]]) -> list[StatedOperation]:
        return [self._operations[index] for index in sorted(set[int]().union(*groups))]

    def _overlaps(self, index: int, span: Span) -> bool:
        """Return whether a span shares words with that of an operation in the same turn."""
        turn = self._plain(self._turns[_place(span)].text)
        trigger = self._operations[index].trigger_span
        quotes = [self._plain(each.quote).strip() for each in (trigger, span)]
        starts = [turn.find(quote) for quote in quotes]
        return max(starts) < min(start + len(q) for start, q in zip(starts, quotes, strict=True))

    def _said_but_not_gold(self, values: Sequence[str], gold: str) -> tuple[str, ...]:
        said = (value for value in dict.fromkeys(values) if value in self._said)
        return tuple(value for value in said if plain(value) not in self._plain(gold))

    def _as_operation(self, stated: StatedOperation) -> Operation:
        turn = self.find(stated.trigger_span) or self._turns[_place(stated.trigger_span)]
        return Operation(
            type=stated.type,
            validity=stated.validity,
            target=stated.target.target_name or stated.target.target_id,
            old=stated.old_value or None,
            new=stated.new_value or None,
            turn=turn.turn.id,
            quote=turn.text,
        )


def _place(span: Span) -> tuple[int, int]:
    return span.segment_index, span.turn_index
