"""What the three layouts share: a run of turns, and questions that each see only its start."""

import ast
import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from pydantic_core import from_json

from pytest_memops._core.model import Ability, Case, History, Question, Rubric
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._util.files import fingerprint
from pytest_memops._util.limits import LABEL_CHARACTERS, OPTIONS
from pytest_memops._util.text import without_lone_surrogates
from pytest_memops._util.validation import TOO_DEEP

_OWN_ROLE = {role: re.compile(rf"\A\s*{role}:\s*", re.I) for role in ("user", "assistant")}
_LABEL = re.compile(r"\s*\(([a-z])\)\s*", re.I)
# The sizes spell their types differently, but each spelling has one of these.
_ABILITIES = (
    (re.compile("suggest|recommend|generaliz"), Ability.REFLECTION),
    (re.compile("updat|evol|reason|latest"), Ability.UPDATE),
    (re.compile("fact"), Ability.EXTRACTION),
)


class Cut(NamedTuple):
    question: Question
    #: How many turns it sees.
    end: int


def literal(cell: object) -> object:
    """A cell is JSON in some rows, and Python in others."""
    if not isinstance(cell, str):
        return cell
    with suppress(ValueError):
        return from_json(without_lone_surrogates(cell.encode()))
    if len(cell) > LABEL_CHARACTERS:
        raise ValueError(f"is not JSON, and is over the limit of {LABEL_CHARACTERS:,} characters")
    try:
        value = ast.literal_eval(cell.strip())
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        raise ValueError(f"is neither JSON nor a Python literal, or {TOO_DEEP}") from None
    if isinstance(value, set):  # its order, and so each option's letter, would vary by run
        raise ValueError("is a set, which has no order. Write it as a list")
    return value


def multiple_choice(
    question_id: str, kind: str, text: str, labelled: Sequence[str], answer: str
) -> Question:
    """Raises ValueError for options that are out of order, or an answer that is none of them."""
    if not 1 < len(labelled) <= OPTIONS:
        raise ValueError(f"should have from 2 to {OPTIONS} options, not {len(labelled)}.")
    options = {}
    for letter, option in zip(ascii_lowercase, labelled, strict=False):
        label = _LABEL.match(option)
        if label and label[1].lower() != letter:
            raise ValueError(f"option ({label[1]}) stands where ({letter}) should.")
        options[letter] = option[label.end() if label else 0 :].strip()
    if (gold := options.get(answer.strip(" ()").lower())) is None:
        raise ValueError(f'the answer "{answer}" is not the letter of an option.')
    ability = next((a for pattern, a in _ABILITIES if pattern.search(kind.lower())), None)
    if ability is None:
        raise ValueError(f'"{kind}" is not a type of PersonaMem question.')
    return Question(
        id=question_id,
        ability=ability,
        category=kind,
        text=text,
        options=tuple(options.values()),
        gold=gold,
        rubric=Rubric.CHOICE,
    )


def without_role(message: Message) -> Message:
    pattern = _OWN_ROLE.get(message.role)
    return message._replace(content=pattern.sub("", message.content)) if pattern else message


def as_case(
    name: str,
    cuts: Sequence[Cut],
    turns: Sequence[Message],
    reread: Callable[[], Sequence[Message]],
) -> Case:
    """A session ends before each system turn, and wherever a question is asked."""
    last = max(cut.end for cut in cuts)
    openings = {n for n, turn in enumerate(turns[:last]) if turn.role == "system"}
    edges = sorted({0, *openings, *(cut.end for cut in cuts)})
    questions = tuple(replace(cut.question, after=bisect_left(edges, cut.end)) for cut in cuts)
    asked = [(q.id, q.category, q.text, q.options, q.gold, q.after) for q in questions]
    return Case(
        id=name,
        questions=questions,
        load=partial(_load, reread, edges, [question.id for question in questions]),
        digest=fingerprint([turns[:last], edges, sorted(asked)]),
    )


def _load(
    reread: Callable[[], Sequence[Message]], edges: list[int], question_ids: list[str]
) -> History:
    turns = reread()
    sessions = (
        make_session(number, None, [*map(without_role, turns[start:end])])
        for number, (start, end) in enumerate(pairwise(edges), 1)
    )
    return History(tuple(sessions), dict.fromkeys(question_ids, ()))
