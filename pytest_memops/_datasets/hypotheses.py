"""Answers made elsewhere: `{question_id, hypothesis}` rows, as JSON Lines, an array or CSV."""

from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, Field

from pytest_memops._core.results import Answer
from pytest_memops._datasets import table
from pytest_memops._datasets.fields import AnswerText, Text
from pytest_memops._datasets.records import read_records
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import counted, some_of


class Row(BaseModel):
    """A row about one question."""

    question_id: Text


class Hypothesis(Row, extra="allow"):
    """An answer as plain text, with the row's other keys kept."""

    hypothesis: AnswerText


class AnswerRow(Row, Answer):
    """An answer, with any operations and quotes beside it."""

    text: AnswerText = Field(validation_alias="hypothesis")


SomeRow = TypeVar("SomeRow", bound=Row)


def read_rows(path: Path, row_type: type[SomeRow]) -> list[SomeRow]:
    if table.is_table(path):
        rows = [row.parse(row_type) for row in table.read_table(path, "hypothesis")]
    else:
        rows = [record.parse(row_type) for record in read_records(path)]
    if not rows:
        raise InputError(f"{shown(path)}: holds no answers.")
    return rows


def check_ids(path: Path, rows: Sequence[Row], known: Collection[str], *, whole: bool) -> None:
    """Raise an error that names each id that a score would leave out or count twice."""
    given = Counter(row.question_id for row in rows)
    faults = {
        "given more than once": [each for each, count in given.items() if count > 1],
        "not among the questions": [each for each in given if each not in known],
        "missing": [each for each in known if whole and each not in given],
    }
    found = [
        f"{counted(len(ids), 'id')} {how}: {some_of(ids, 20)}" for how, ids in faults.items() if ids
    ]
    if found:
        raise InputError(f"{shown(path)}: {'; '.join(found)}.")
