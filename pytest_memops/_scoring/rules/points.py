"""The rules for partial credit. They go by shared words, so they are never sure."""

import re
from dataclasses import replace

from pytest_memops._core.model import Question, Rubric
from pytest_memops._scoring.partial_credit import Credit, entries_of
from pytest_memops._scoring.rules.stance import affirmed
from pytest_memops._scoring.rules.text import NEGATION, plain, terms

#: The shares of a point's terms that earn all of its credit, and half.
_WHOLE, _HALF = 2 / 3, 1 / 2
#: How BEAM opens a point.
_OPENING = re.compile(r"\A(?:llm )?response should \w+:")


def estimate_credit(question: Question, answer: str) -> Credit:
    if question.rubric is Rubric.ORDER:
        credit = Credit.for_order(question, _align(question.points, answer))
    else:
        asked, said = _terms_of(question.text), plain(answer)
        earned = [_earned(point, asked, said) for point in question.points]
        credit = Credit.for_points(question, earned)
    return replace(credit, unsure=True)


def _terms_of(point: str) -> set[str]:
    return set(terms(_OPENING.sub("", plain(point))))


def _share(wanted: set[str], said: set[str]) -> float:
    return len(wanted & said) / len(wanted) if wanted else 0


def _earned(point: str, asked: set[str], answer: str) -> float:
    wanted = _terms_of(point)
    said = set(terms(answer if NEGATION.search(plain(point)) else affirmed(answer)))
    if any(term[0].isdigit() for term in wanted - said):
        return 0
    # To repeat the question gives many of the words, and none of the answer.
    share = min(_share(wanted, said), _share(wanted - asked or wanted, said))
    if share >= _WHOLE:
        return 1
    return 0.5 if share >= _HALF else 0


def _align(events: tuple[str, ...], answer: str) -> list[int | None]:
    """Return each entry's event, pairing first those that share most."""
    wanted = [*map(_terms_of, events)]
    entries = [set(terms(plain(entry))) for entry in entries_of(answer)]
    pairs = sorted(
        (-share, -len(event), place, index)
        for place, entry in enumerate(entries)
        for index, event in enumerate(wanted)
        if (share := _share(event, entry)) >= _HALF
    )
    listed: list[int | None] = [None] * len(entries)
    for *_, place, index in pairs:
        if listed[place] is None and index not in listed:
            listed[place] = index
    return listed
