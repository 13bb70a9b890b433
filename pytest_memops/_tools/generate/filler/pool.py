"""A seeded sample of the filler, from which each history takes what cannot disturb it."""

import hashlib
import heapq
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, cycle
from pathlib import Path

from pytest_memops._core.model import Question
from pytest_memops._tools.generate.filler.screen import LeakScreen
from pytest_memops._tools.generate.filler.sources import Conversation, conversations_in, small_talk
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import count_tokens

#: Histories begin at one of this many places in the sample, so short ones differ.
_STARTS = 256


class FillerPool:
    """The sample is in an order that its size does not change, so a longer history holds all the
    filler of a shorter one."""

    def __init__(self, paths: Sequence[Path], seed: int, expected: int) -> None:
        """With no paths, the filler is built in. A history will need about `expected` sessions."""
        self._paths, self._seed = paths, seed
        self.name = ", ".join(path.absolute().name for path in paths) or "the built-in small talk"
        #: Some history has needed more than there is.
        self.has_repeated = False
        self._sample(_STARTS + expected + expected // 4)
        if not self.conversations:
            raise InputError(f"{', '.join(map(shown, paths))}: holds no conversation.")

    def fit_for(
        self, history: str, evidence: Mapping[Question, Sequence[str]], own: Iterable[Conversation]
    ) -> Iterator[int]:
        """Numbers of conversations, without end. `own` are those that the history has already."""
        start = self._rank(history) % min(_STARTS, len(self.conversations))
        had = set(map(self._rank, own))
        position = start
        while True:
            unfit = set[int]().union(*(self._screen.unfit_for(*each) for each in evidence.items()))
            fit = [n for n, rank in enumerate(self._ranks) if n not in unfit and rank not in had]
            yield from (number for number in fit if number >= position)
            if self._is_whole or not fit:
                break
            position = len(self.conversations)
            self._sample(2 * position)
        if not fit:
            raise InputError(
                f"{history}: all of {self.name} could give away or contradict an answer. "
                "Name more with --filler."
            )
        yield from (number for number in fit if number < start)
        self.has_repeated = True
        yield from cycle(fit)

    def _sample(self, size: int) -> None:
        streams = [*map(conversations_in, self._paths)] or [small_talk(self._seed, size)]
        ranked = self._distinct(chain.from_iterable(streams))
        # The built-in filler is in random order already, and has no end to sample from.
        chosen = heapq.nsmallest(size, ranked) if self._paths else list(ranked)
        self._is_whole = bool(self._paths) and len(chosen) < size
        self._ranks = [rank for rank, _ in chosen]
        self.conversations = [conversation for _, conversation in chosen]
        self._screen = LeakScreen(self.conversations)

    def _distinct(self, stream: Iterable[Conversation]) -> Iterator[tuple[int, Conversation]]:
        seen = set()
        for conversation in stream:
            if (rank := self._rank(conversation)) not in seen:
                seen.add(rank)
                yield rank, conversation

    def _rank(self, content: str | Conversation) -> int:
        parts = [content] if isinstance(content, str) else [each.content for each in content]
        text = "\n".join([str(self._seed), *parts])
        return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:8])


def tokens_in(conversation: Conversation) -> int:
    return sum(count_tokens(message.content) for message in conversation)
