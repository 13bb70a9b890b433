"""Finds the recalls that can only have come from another user's history.

One such recall fails a run, so the proof must be strong: the recall is no copy of its own history,
and it either copies another, or restates a sentence of another in words that its own lacks.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pytest_memops._core.model import Case, History
from pytest_memops._scoring.copies import Originals, clauses, lines, without_labels
from pytest_memops._scoring.values import Language, language_of
from pytest_memops._util.errors import InputError
from pytest_memops._util.text import MONTHS, WEEKDAYS, one_line, sentences, stems

#: A fault that mixes users up shows within this many histories, or this much of their text.
_HISTORIES, _CHARACTERS = 40, 20_000_000
#: The characters of one search's new lines that are read: many times a context.
_READ_AT_ONCE = 200_000
_SHOWN = 3
#: No system writes this much of a user's sentence, or of an assistant's line, by chance.
_LONG_CLAUSE, _LONG_LINE = 60, 200
_FEWEST_WORDS = 3
#: How many terms that its own history lacks prove a recall foreign. A name counts as three.
_IN_A_WHOLE_COPY, _IN_A_COPY, _IN_A_RESTATEMENT, _NAME_COUNTS = 2, 3, 4, 3
#: A restated sentence holds this share of the recall's terms.
_COVERED = 0.75
#: Terms that a system adds by itself, as it labels a memory or resolves a date.
_ADDED = frozenset(
    stems(" ".join([*MONTHS, *WEEKDAYS, "user assistant said says mentioned memory fact note"]))
)
_NAME = re.compile(r"(?<=[\w,] )[A-Z]\w+")
_FIRST_PERSON = re.compile(r"\b(?:i|my|we|our)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Sentence:
    history: str
    language: Language | None
    terms: frozenset[str]
    names: frozenset[str]

    def weight_of(self, unknown: frozenset[str]) -> int:
        shared = unknown & self.terms
        return len(shared) + (_NAME_COUNTS - 1) * bool(shared & self.names)


@dataclass
class _Index:
    #: The users' clauses by their normal form, and their sentences by each term.
    clauses: dict[str, _Sentence] = field(default_factory=dict)
    sentences: defaultdict[str, list[_Sentence]] = field(default_factory=lambda: defaultdict(list))
    #: The history that has each long line of an assistant's or a tool's.
    lines: dict[str, str] = field(default_factory=dict)

    def add(self, name: str, history: History) -> None:
        language = _language(history)
        for turn in (turn for session in history.sessions for turn in session.turns):
            if turn.role != "user":
                self.lines |= {each: name for each in lines(turn.content) if len(each) > _LONG_LINE}
                continue
            for text in sentences(turn.content):
                names = _terms(" ".join(_NAME.findall(text)))
                # A model may well write "Let me know if that helps", and so may a user.
                if language is Language.ENGLISH and not (names or _FIRST_PERSON.search(text)):
                    continue
                names |= _terms(turn.speaker)
                sentence = _Sentence(name, language, _terms(text) | names, names)
                for term in sentence.terms:
                    self.sentences[term].append(sentence)
                for clause in clauses(text):
                    if len(clause.form.split()) >= _FEWEST_WORDS or not clause.form.isascii():
                        self.clauses.setdefault(clause.form, sentence)


class RunHistories:
    """The histories that a run gives to a system. They are read only once a recall is in doubt."""

    def __init__(self, cases: Iterable[Case]) -> None:
        self._cases = list(dict.fromkeys(cases))[:_HISTORIES]

    def __len__(self) -> int:
        return len(self._cases)

    @cached_property
    def index(self) -> _Index:
        index, characters = _Index(), 0
        for case in self._cases:
            if case.load is None or characters > _CHARACTERS:
                continue
            try:
                history = case.load()
            except InputError:  # its own questions report that
                continue
            index.add(case.id, history)
            characters += sum(map(len, _texts(history)))
        return index


class ForeignSearch:
    """Looks for other users' words in what a system recalls for one history.

    `asked` are its questions, which a system may remember.
    """

    def __init__(
        self, history: History, originals: Originals, asked: Sequence[str], others: RunHistories
    ) -> None:
        self._history = history
        self._originals = originals
        self._asked = asked
        self._others = others
        self._sources: dict[str, str | None] = {}

    def find(self, texts: Iterable[str]) -> list[str]:
        """Return the first few lines that are another user's, each with the history that it is."""
        found: dict[str, str] = {}
        room = _READ_AT_ONCE
        for line in (line for text in texts for line in lines(text[:_READ_AT_ONCE])):
            if line not in self._sources:
                if room <= 0:
                    break
                room -= len(line)
                self._sources[line] = self._source_of(line)
            if source := self._sources[line]:
                found[line] = f'"{one_line(line, 300)}" is from the history {source}'
        return list(found.values())[:_SHOWN]

    def _source_of(self, line: str) -> str | None:
        unexplained = self._originals.read(line).rewritten
        if not unexplained or any(unexplained in question for question in self._asked):
            return None
        return next(self._copied(unexplained), None) or next(self._restated(unexplained), None)

    def _copied(self, text: str) -> Iterator[str]:
        index = self._others.index
        for _, unlabelled in without_labels(text):
            if unlabelled in index.lines and _terms(unlabelled) - self._own_terms:
                yield index.lines[unlabelled]
        for clause in clauses(text):
            source = index.clauses.get(clause.form)
            if source is None or not self._originals.read(clause.text).rewritten:
                continue
            is_long = len(clause.form) >= _LONG_CLAUSE and clause.form not in self._asked_forms
            unknown = _terms(clause.text) - self._own_terms
            is_whole = _terms(text) - self._own_terms <= unknown
            if is_long or source.weight_of(unknown) >= (
                _IN_A_WHOLE_COPY if is_whole else _IN_A_COPY
            ):
                yield source.history

    def _restated(self, text: str) -> Iterator[str]:
        for terms in (_terms(each) - self._speakers for each in sentences(text)):
            unknown = terms - self._own_terms
            if len(unknown) < 2:  # one can be a synonym, or an inference
                continue
            postings = self._others.index.sentences
            for source in (each for term in sorted(unknown) for each in postings.get(term, ())):
                if (
                    len(terms & source.terms) >= _COVERED * len(terms)
                    and source.weight_of(unknown) >= _IN_A_RESTATEMENT
                    # In another language it may be a translation of this history's own sentence.
                    and source.language == self._language
                ):
                    yield source.history

    @cached_property
    def _own_terms(self) -> frozenset[str]:
        return _terms(" ".join([*_texts(self._history), *self._asked])) | self._speakers

    @cached_property
    def _asked_forms(self) -> set[str]:
        return {clause.form for question in self._asked for clause in clauses(question)}

    @cached_property
    def _speakers(self) -> frozenset[str]:
        return _terms(" ".join({t.speaker for s in self._history.sessions for t in s.turns}))

    @cached_property
    def _language(self) -> Language | None:
        return _language(self._history)


def _terms(text: str) -> frozenset[str]:
    """Return the stems that can tell users apart. A number may be a sum, or a resolved date."""
    return frozenset(stem for stem in stems(text) if not stem[0].isdigit()) - _ADDED


def _texts(history: History) -> Iterator[str]:
    return (turn.content for session in history.sessions for turn in session.turns)


def _language(history: History) -> Language | None:
    return language_of(" ".join(_texts(history)), Language.ENGLISH)
