"""A drafted question, and the checks that it must pass, whoever wrote it."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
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
    asked = {key for question in questions for key in _identities(question)}
    cited = {(e.turn.id, plain(e.text)) for each in evidence.values() for e in each}
    forgotten = _forgotten([*questions, *drafts])
    stale = {plain(value) for draft in drafts for value in draft.stale}
    for draft in drafts:
        question = draft.as_question(case.id)
        quotes = {(each.turn.id, plain(each.text)) for each in draft.evidence}
        if draft.gives_itself_away():
            dropped["gives its answer away"] += 1
        elif draft.ability is Ability.EXTRACTION and plain(draft.answer) in stale:
            dropped["was overtaken by a later turn"] += 1
        elif any(value in quote for value in forgotten for _, quote in quotes):
            dropped["needs what the user asked to forget"] += 1
        elif _identities(question) & asked or question.id in evidence or quotes & cited:
            dropped["is asked already"] += 1
        else:
            asked |= _identities(question)
            questions.append(question)
            evidence[question.id] = draft.evidence
    whole = replace(history, evidence=evidence)
    return replace(case, questions=tuple(questions), load=lambda: whole)


def _identities(question: Question) -> set[object]:
    """Return what marks a repeat: the same words, or the same answer to other words for that."""
    return {plain(question.text), (frozenset(stems(question.text)), plain(question.gold))}


def _forgotten(questions: Iterable[Question | Draft]) -> set[str]:
    return {plain(value) for question in questions for value in question.forgotten}
