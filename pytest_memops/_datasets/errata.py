"""Questions whose gold is disputed: a list of ids, or LoCoMo's public audit as it is."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, RootModel

from pytest_memops._core.model import Suite
from pytest_memops._datasets import table
from pytest_memops._datasets.fields import Text
from pytest_memops._datasets.records import is_json, read_records
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.text import plain

# An id may hold a `#` of its own, as `orders/#4411` does.
_COMMENT = re.compile(r"(?<!\S)#|#\s")
_AUDIT_ID = re.compile(r"locomo_(\d{1,9})_qa(\d{1,9})")


class Erratum(BaseModel, frozen=True, str_strip_whitespace=True):
    """A disputed question, with its text if the list gives that."""

    question_id: Text
    question: str | None = None


def _as_row(value: object) -> object:
    return value if isinstance(value, dict) else {"question_id": value}


_IdOrRow = RootModel[Annotated[Erratum, BeforeValidator(_as_row)]]


def read_errata(path: Path) -> list[Erratum]:
    if table.is_table(path):
        errata = [row.parse(Erratum) for row in table.read_table(path, "question_id")]
    elif is_json(path):
        errata = [record.parse(_IdOrRow).root for record in read_records(path)]
    else:
        ids = (_COMMENT.split(line)[0].strip() for line in read_text(path).splitlines())
        rows = (table.Row(path, n, {"question_id": each}) for n, each in enumerate(ids, 1) if each)
        errata = [row.parse(Erratum) for row in rows]
    if not errata:
        raise InputError(f"{shown(path)}: lists no question.")
    return errata


def matches(errata: list[Erratum], suite: Suite) -> Iterator[tuple[Erratum, str]]:
    """Yield each erratum that is about this suite, with the id of its question."""
    ids = {question.id for _, question in suite.questions()}
    numbered = cache(partial(_by_number_and_text, suite))
    for erratum in errata:
        if erratum.question_id in ids:
            yield erratum, erratum.question_id
        elif audited := _AUDIT_ID.fullmatch(erratum.question_id):
            history, number = int(audited[1]), audited[2]
            in_place = [f"{case.id}_q{number}" for case in suite.cases[history : history + 1]]
            found = [each for each in in_place if each in ids]
            # The audit counts conversations by their place, which holds only in the whole file.
            if erratum.question:
                alike = numbered().get((f"_q{number}", plain(erratum.question)), [])
                found = [each for each in found if each in alike] or alike
            if found:
                yield erratum, found[0]


def _by_number_and_text(suite: Suite) -> dict[tuple[str, str], list[str]]:
    ids = defaultdict(list)
    for case, question in suite.questions():
        ids[question.id.removeprefix(case.id), plain(question.text)].append(question.id)
    return ids


def with_disputes(suite: Suite, errata: list[Erratum]) -> Suite:
    disputed = {question_id for _, question_id in matches(errata, suite)}
    cases = []
    for case in suite.cases:
        questions = (replace(q, is_disputed=q.id in disputed) for q in case.questions)
        cases.append(replace(case, questions=tuple(questions)))
    return Suite(suite.name, tuple(cases))
