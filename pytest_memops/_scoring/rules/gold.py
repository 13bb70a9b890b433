"""Reads a gold answer: the forms that it allows, and the items of a list."""

import re
from dataclasses import dataclass

from pytest_memops._core.model import Question, Rubric
from pytest_memops._scoring.rules.stance import current
from pytest_memops._scoring.rules.text import plain, sentences, terms

#: The whole reply is read again for each.
_MOST_OTHER_FORMS = 20

_ASIDE = re.compile(r"\(([^()]{1,200})\)")
_ALSO_ACCEPTED = re.compile(r"\b(?:is|are) (?:also )?(?:acceptable|accepted)\b")
_ITEM_END = re.compile(r",(?! wh[io]| because)|[;\n]|\. |\b(?:and|then|followed by)\b| & ")
_ENUMERATOR = re.compile(r"(?<=[:,;] )(?:and )?[0-9]{1,2}\) ")
_FRAMING = frozenset(terms("according mentioned recommended suggested said got own"))
_ASKS_PAST = re.compile(r"\b(?:previous(?:ly)?|former(?:ly)?|initial(?:ly)?|originally|before)\b")
_ASKS_NAME = re.compile(r"\b(?:who|whom|where|name|called|brand|city|country|company)\b")
_CAPITALISED = re.compile(r"(?<=[^.!?:] )[\"'#@]?[A-Z]\w*|\b[A-Z]{2,}\b")


@dataclass(frozen=True, slots=True)
class Gold:
    """One acceptable answer, beside its question, both in plain spelling."""

    text: str
    question: str
    rubric: Rubric
    #: Terms that the gold capitalises. No paraphrase can stand in for these.
    names: frozenset[str]
    #: False for a form that the gold only allows, as in "8 days is also acceptable".
    main: bool

    def new_terms(self) -> set[str]:
        """Return the terms of the gold that echoing the question would not supply."""
        return set(terms(self.text)) - set(terms(self.question)) - _FRAMING

    def relevant(self, text: str) -> str:
        """Return a reply's text without what it puts in the past, unless the past is wanted."""
        wants_past = _ASKS_PAST.search(self.question) or current(self.text) != self.text
        return text if wants_past else current(text)

    def items(self) -> list[str]:
        return [item for item in _ITEM_END.split(self.text) if terms(item)]


def read_golds(question: Question) -> list[Gold]:
    """Return every form that the gold allows, the main one first."""
    asked = plain(question.text)
    # The capital that opens a gold marks a name only if a name was asked for.
    is_name = _ASKS_NAME.search(asked) and len(question.gold.split()) <= 2
    opening = "a " if is_name else ""
    names = frozenset(terms(plain(" ".join(_CAPITALISED.findall(opening + question.gold)))))
    forms = enumerate(_forms(question.gold))
    return [Gold(form, asked, question.rubric, names, main=index == 0) for index, form in forms]


def _forms(gold: str) -> list[str]:
    main: list[str] = []
    others = [plain(aside) for aside in _ASIDE.findall(gold) if _is_acronym(aside, gold)]
    for sentence in sentences(text := _ENUMERATOR.sub("", plain(gold))):
        asides = _ASIDE.findall(sentence)
        others += [aside[3:].split(", if ")[0] for aside in asides if aside.startswith("or ")]
        claim, *accepted = _ALSO_ACCEPTED.split(_ASIDE.sub("", sentence))
        (others if accepted and main else main).append(claim)
    first = " ".join(main).strip()
    return [first if terms(first) else text, *others[:_MOST_OTHER_FORMS]]


def _is_acronym(aside: str, gold: str) -> bool:
    """Return whether an aside abbreviates the whole gold, as in "New York University (NYU)"."""
    return aside.isupper() and aside[0] == gold.removeprefix("The ")[0] and " and " not in gold
