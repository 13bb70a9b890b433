"""Filler conversations: their sources, a seeded sample, and a screen for what would leak.

A source is UltraChat, a LongMemEval question file, a chat log, or LongMemEval's
`data_5_filler_sess.json`, of which no real copy was tried. If there is too little, sessions are
repeated, and a store that merges duplicates then looks smaller.
"""

import hashlib
import heapq
import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from itertools import chain, cycle, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, RootModel

from pytest_memops._core.model import Ability, Question
from pytest_memops._datasets.fields import ChatTurn, Said
from pytest_memops._datasets.formats.longmemeval import LabelledTurn
from pytest_memops._datasets.logs import chat_log
from pytest_memops._datasets.logs.histories import Log
from pytest_memops._datasets.records import Record, is_json, read_records
from pytest_memops._datasets.timeline import Message
from pytest_memops._scoring.evidence import Terms, terms
from pytest_memops._tools.generate.template_writer import small_talk
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import count_tokens, plain, sentences, some_of, words

Conversation = tuple[Message, ...]
_Turns = Iterable[tuple[str, str]]

_ROLES = ("user", "assistant")
#: Histories begin at one of this many places in the sample, so short ones differ.
_STARTS = 256
_FIRST_PERSON = frozenset(("i", "my", "mine", "we", "our"))
#: Stands among a sentence's terms if the user says it of themselves. No stem has a space.
_OF_THE_USER = " "
#: Shorter terms, such as "yes" or the "3" that "three" becomes, are everywhere.
_DISTINCTIVE_LENGTH = 4

_Sentences = NDArray[np.uint32]


class _UltraChat(BaseModel):
    data: list[Said]


class _CorpusEntry(BaseModel):
    session: list[ChatTurn]


class _Haystack(BaseModel):
    haystack_sessions: list[list[LabelledTurn]]


def _from_ultrachat(record: Record) -> Iterator[_Turns]:
    yield ((_ROLES[n % 2], text) for n, text in enumerate(record.parse(_UltraChat).data))


def _from_corpus(record: Record) -> Iterator[_Turns]:
    yield ((turn.role, turn.content) for turn in record.parse(_CorpusEntry).session)


def _from_haystack(record: Record) -> Iterator[_Turns]:
    """Yield the sessions that hold no evidence, which are those whose turns have no label."""
    for session in record.parse(_Haystack).haystack_sessions:
        if all(turn.has_answer is None for turn in session):
            yield ((turn.role, turn.content) for turn in session)


_READERS: dict[str, Callable[[Record], Iterator[_Turns]]] = {
    "haystack_sessions": _from_haystack,
    "session": _from_corpus,
    "data": _from_ultrachat,
}


def conversations_in(path: Path) -> Iterator[Conversation]:
    """Yield the conversations of one file, or of a folder's JSON files."""
    files = sorted(filter(is_json, path.glob("[!.]*"))) if path.is_dir() else [path]
    for file in files:
        yield from filter(None, map(as_conversation, _read(file)))


def as_conversation(turns: _Turns) -> Conversation:
    said = ((role, text.strip()) for role, text in turns if role in _ROLES)
    return tuple(Message(role, role, text) for role, text in said if text)


def _read(path: Path) -> Iterator[_Turns]:
    records = read_records(path, lines_are_arrays=path.suffix.lower() == ".jsonl")
    if (first := next(records, None)) is None:
        return
    content = first.parse(RootModel[Any]).root
    keys = content.keys() if isinstance(content, dict) else set()
    reader = next((reader for key, reader in _READERS.items() if key in keys), None)
    if reader and chat_log.KEYS.isdisjoint(keys):
        for record in chain([first], records):
            yield from reader(record)
    elif chat_log.is_chat_log(path):
        for history in (case.load() for case in Log(path).cases() if case.load):
            yield from ([(t.role, t.content) for t in each.turns] for each in history.sessions)
    else:
        raise InputError(
            f"{shown(path)}: is not UltraChat, LongMemEval, its filler corpus or a chat log. "
            f"Its first record has the keys: {some_of(sorted(keys)) or 'none'}."
        )


class FillerPool:
    """A sample in an order that its size does not change, so a long history extends a short one."""

    def __init__(self, paths: Sequence[Path], seed: int, expected: int) -> None:
        """Sample the paths, or else built-in filler, for histories of about `expected` sessions."""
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
        """Yield without end the numbers of conversations that suit a history and are not `own`."""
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
        built_in = map(as_conversation, small_talk(self._seed, size))
        streams = [*map(conversations_in, self._paths)] or [built_in]
        ranked = self._distinct(chain.from_iterable(streams))
        # The built-in filler is in random order already, and has no end to sample from.
        chosen = heapq.nsmallest(size, ranked) if self._paths else list(ranked)
        self._is_whole = bool(self._paths) and len(chosen) < size
        self._ranks = [rank for rank, _ in chosen]
        self.conversations = [conversation for _, conversation in chosen]
        self._screen = _LeakScreen(self.conversations)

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


class _LeakScreen:
    """Finds the filler that would give an answer away, or contradict it.

    It reads words, not meaning. It drops no more than it must, since filler that is merely near the
    question is what makes a long history hard.
    """

    def __init__(self, conversations: Sequence[Conversation]) -> None:
        self._conversations = conversations
        self._owners = array("I")
        self._postings = defaultdict[str, "array[int]"](partial(array, "I"))
        for number, conversation in enumerate(conversations):
            for said in _sentences_of(conversation):
                for term in said:
                    self._postings[term].append(len(self._owners))
                self._owners.append(number)
        self._of_the_user = self._having([_OF_THE_USER], 1)

    def unfit_for(self, question: Question, evidence: Sequence[str]) -> set[int]:
        """Return the numbers of the conversations that could disturb a question."""
        found = (*self._giving_away(question, evidence), *self._contradicting(question, evidence))
        unfit = {self._owners[sentence] for each in found for sentence in each.tolist()}
        for value in map(plain, question.forgotten):
            unfit.update(number for number, text in enumerate(self._texts) if value in text)
        return unfit

    def _giving_away(self, question: Question, evidence: Sequence[str]) -> Iterator[_Sentences]:
        asked = terms(question.text)
        golds = [] if question.ability is Ability.ABSTENTION else [question.gold]
        for value in (*golds, *question.stale):
            stating = self._having(terms(value), len(terms(value)))
            if any(len(term) >= _DISTINCTIVE_LENGTH for term in terms(value) - asked):
                yield stating
            else:
                yield np.intersect1d(stating, self._having(asked, math.ceil(len(asked) / 2)))
        for text in evidence:
            longest = max(map(terms, sentences(text)), key=len, default=Terms())
            yield self._having(longest, len(longest))

    def _contradicting(self, question: Question, evidence: Sequence[str]) -> Iterator[_Sentences]:
        """Yield the sentences in which the user speaks of themselves on the same subject."""
        gold = terms(question.gold) - terms(question.text)
        stating = (each for text in evidence for each in sentences(text) if terms(each) & gold)
        yield self._having([f"my {term}" for term in terms(question.text)], 1)
        for text in (question.text, *stating):
            about = self._about(terms(text) - gold)
            yield np.intersect1d(about, self._of_the_user, assume_unique=True)
            yield self._having(_possessions(words(text)), 1)

    def _about(self, subject: Terms) -> _Sentences:
        """Return the sentences on a subject. One shared word is chance, unless it has no other."""
        return self._having(subject, max(math.ceil(len(subject) / 2), min(len(subject), 2)))

    def _having(self, wanted: Collection[str], at_least: int) -> _Sentences:
        postings = [self._postings[term] for term in wanted if term in self._postings]
        found, counts = np.unique(np.concatenate([array("I"), *postings]), return_counts=True)
        return found[counts >= at_least]

    @cached_property
    def _texts(self) -> list[str]:
        return [plain("\n".join(each.content for each in said)) for said in self._conversations]


def _sentences_of(conversation: Conversation) -> Iterator[Terms]:
    for message in conversation:
        for sentence in sentences(message.content):
            if message.role == "user" and not _FIRST_PERSON.isdisjoint(said := words(sentence)):
                yield terms(sentence) | _possessions(said) | {_OF_THE_USER}
            else:
                yield terms(sentence)


def _possessions(said: Sequence[str]) -> Terms:
    """Return each pair such as "my dog" as a term of its own."""
    owned = " ".join(word for before, word in pairwise(said) if before == "my")
    return Terms(f"my {term}" for term in terms(owned))
