"""A drafted question, and the checks that it must pass, whoever wrote it."""

import re
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self
from unicodedata import normalize

from pytest_memops._core.model import Ability, Case, Evidence, History, Question, Rubric
from pytest_memops._datasets.casefile.reader import RUBRICS
from pytest_memops._scoring.evidence import revealed
from pytest_memops._util.files import fingerprint
from pytest_memops._util.text import plain, stems, words

_LONGEST_ID = 56


@dataclass(frozen=True, kw_only=True)
class Draft:
    ability: Ability
    question: str
    answer: str
    evidence: tuple[Evidence, ...]
    stale: tuple[str, ...] = ()
    forgotten: tuple[str, ...] = ()

    def as_question(self, case_id: str) -> Question:
        return Question(
            id=f"{case_id}/{_as_id(self.question)}",
            ability=self.ability,
            rubric=RUBRICS.get(self.ability, Rubric.FACT),
            text=self.question,
            gold=self.answer,
            stale=self.stale,
            forgotten=self.forgotten,
            is_draft=True,
        )

    def gives_itself_away(self) -> bool:
        if revealed(self.forgotten, [self.question, self.answer]):
            return True
        if self.ability is Ability.TEMPORAL and " or " in self.question:  # which came first
            return False
        return {*(stems(self.answer) or plain(self.answer).split())} <= {
            *stems(self.question),
            *plain(self.question).split(),
        }


def _as_id(question: str) -> str:
    """Return the question's words as an id, which no other question and no rerun changes."""
    unaccented = re.sub(r"[\u0300-\u036f]|['\u2019](?=s\b)", "", normalize("NFKD", question))
    whole = "-".join(words(unaccented))
    if 0 < len(whole) <= _LONGEST_ID:
        return whole
    start = whole[:_LONGEST_ID].rpartition("-")[0]
    return f"{start}-{fingerprint(whole or question)[:6]}".lstrip("-")


def with_drafts(
    case: Case, history: History, drafts: Sequence[Draft], dropped: Counter[str]
) -> Case:
    """Return the case with the drafts that are sound and new, after all its own questions."""
    questions, evidence = list(case.questions), dict(history.evidence)
    asked = _Asked(_Gist.of(question, evidence[question.id]) for question in questions)
    cited = {(e.turn.id, plain(e.text)) for each in evidence.values() for e in each}
    forgotten = _forgotten([*questions, *drafts])
    stale = {plain(value) for draft in drafts for value in draft.stale}
    for draft in drafts:
        question = draft.as_question(case.id)
        gist = _Gist.of(question, draft.evidence)
        quotes = {(each.turn.id, plain(each.text)) for each in draft.evidence}
        if draft.gives_itself_away():
            dropped["gives its answer away"] += 1
        elif draft.ability is Ability.EXTRACTION and plain(draft.answer) in stale:
            dropped["was overtaken by a later turn"] += 1
        elif any(value in quote for value in forgotten for _, quote in quotes):
            dropped["needs what the user asked to forget"] += 1
        elif question.id in evidence or quotes & cited or gist in asked:
            dropped["is asked already"] += 1
        else:
            asked.add(gist)
            questions.append(question)
            evidence[question.id] = draft.evidence
    whole = replace(history, evidence=evidence)
    return replace(case, questions=tuple(questions), load=lambda: whole)


class _Gist(NamedTuple):
    """What tells whether two questions ask for one fact."""

    text: str
    asked: frozenset[str]
    answer: frozenset[str]
    #: Each has its turn's id. A question on forgetting only borrows its evidence, so has none.
    quotes: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, question: Question, evidence: Iterable[Evidence]) -> Self:
        cited = () if question.forgotten else evidence
        return cls(
            plain(question.text),
            frozenset(stems(question.text)),
            frozenset(stems(question.gold) or words(question.gold)),
            tuple((each.turn.id, plain(each.text)) for each in cited),
        )

    def repeats(self, other: Self) -> bool:
        if self.text == other.text or (self.asked, self.answer) == (other.asked, other.answer):
            return True
        is_same_answer = self.answer <= other.answer or other.answer <= self.answer
        if any(a == b and (x in y or y in x) for a, x in self.quotes for b, y in other.quotes):
            # "Where did I get a desk?" and "What did I get from Ikea?" are one fact, turned round.
            return is_same_answer or (self.answer <= other.asked and other.answer <= self.asked)
        shared, least = len(self.asked & other.asked), min(len(self.asked), len(other.asked))
        is_same_matter = shared == least > 0 or shared > max(1, least / 2)
        return bool(self.quotes and other.quotes) and self.answer == other.answer and is_same_matter


class _Asked:
    """The questions of a history. One can repeat only those that share its text, answer or turn."""

    def __init__(self, gists: Iterable[_Gist]) -> None:
        self._by_key = defaultdict[Hashable, list[_Gist]](list)
        for gist in gists:
            self.add(gist)

    def add(self, gist: _Gist) -> None:
        for key in self._keys(gist):
            self._by_key[key].append(gist)

    def __contains__(self, gist: _Gist) -> bool:
        return any(gist.repeats(other) for key in self._keys(gist) for other in self._by_key[key])

    @staticmethod
    def _keys(gist: _Gist) -> set[Hashable]:
        return {gist.text, gist.answer, *(turn for turn, _ in gist.quotes)}


def _forgotten(questions: Iterable[Question | Draft]) -> set[str]:
    return {plain(value) for question in questions for value in question.forgotten}
