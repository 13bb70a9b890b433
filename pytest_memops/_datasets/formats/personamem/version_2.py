"""`benchmark.csv`, whose rows link to a history file each."""

import os
from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from pytest_memops._core.model import Ability, Case, Question, Rubric
from pytest_memops._datasets.fields import ChatTurn, Text
from pytest_memops._datasets.formats.personamem.context import Cut, as_case, literal
from pytest_memops._datasets.records import Bookmark, only_record
from pytest_memops._datasets.table import Row
from pytest_memops._datasets.timeline import Message
from pytest_memops._util.files import fingerprint
from pytest_memops._util.limits import OPTIONS

FILE, COLUMN = "benchmark.csv", "incorrect_answers"

_FOLDERS_SEARCHED = 3


class _Query(BaseModel):
    content: Text


class _Question(BaseModel, str_strip_whitespace=True):
    persona_id: Text
    chat_history_32k_link: str = ""
    chat_history_128k_link: str = ""
    user_query: Annotated[_Query, BeforeValidator(literal)]
    correct_answer: Text
    incorrect_answers: Annotated[
        list[Text], Field(min_length=1, max_length=OPTIONS - 1), BeforeValidator(literal)
    ]
    pref_type: str = ""
    updated: Annotated[bool, BeforeValidator(lambda cell: cell or False)] = False

    def as_question(self, number: int, size: str) -> Question:
        question_id = f"{self.persona_id}_q{number}"
        options = [self.correct_answer, *self.incorrect_answers]
        ability = Ability.UPDATE if self.updated else Ability.REFLECTION
        return Question(
            id=question_id,
            ability=Ability.FORGETTING if "forget" in self.pref_type.lower() else ability,
            category=self.pref_type or ability.value,
            facets=(("history", size),),
            text=self.user_query.content,
            # The file gives the right answer first.
            options=tuple(sorted(options, key=lambda option: fingerprint([question_id, option]))),
            gold=self.correct_answer,
            rubric=Rubric.CHOICE,
        )


class _History(BaseModel):
    chat_history: Annotated[list[ChatTurn], Field(min_length=1)]


def read(path: Path, rows: Iterable[Row]) -> list[Case]:
    by_history = defaultdict[Path, list[Question]](list)
    counts = defaultdict[str, int](int)
    for row in rows:
        asked = row.parse(_Question)
        size, history = _history_of(asked, row)
        by_history[history].append(asked.as_question(counts[asked.persona_id], size))
        counts[asked.persona_id] += 1
    cases = []
    for history, questions in by_history.items():
        reread = partial(_reread, (record := only_record(history)).bookmark())
        turns = [turn.as_message() for turn in record.parse(_History).chat_history]
        cuts = [Cut(question, len(turns)) for question in questions]
        cases.append(as_case(history.stem, cuts, turns, reread))
    return cases


def _history_of(asked: _Question, row: Row) -> tuple[str, Path]:
    """The shorter one, if it is there. Links start from the dataset's root, above the table."""
    links = {"32k": asked.chat_history_32k_link, "128k": asked.chat_history_128k_link}
    for size, link in links.items():
        if Path(link).is_absolute() or ".." in Path(link).parts:
            raise row.error(f'the link "{link}" leads out of the dataset.')
        for folder in row.path.absolute().parents[:_FOLDERS_SEARCHED] if link else ():
            if os.path.isfile(folder / link):  # noqa: PTH113 - Path's raises for a long name
                return size, folder / link
    raise row.error(f'its history "{links["32k"] or links["128k"]}" is not beside or above it.')


def _reread(bookmark: Bookmark) -> list[Message]:
    return [turn.as_message() for turn in bookmark.parse(_History).chat_history]
