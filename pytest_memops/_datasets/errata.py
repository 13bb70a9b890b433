"""Questions whose gold is disputed: a list of ids, or LoCoMo's public audit as it is."""

import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, RootModel

from pytest_memops._datasets import table
from pytest_memops._datasets.fields import Text
from pytest_memops._datasets.records import read_records
from pytest_memops._errors import InputError
from pytest_memops._files import read_text, shown
from pytest_memops._model import Suite
from pytest_memops._text import plain

_AUDIT_ID = re.compile(r"locomo_(\d{1,9})_qa(\d{1,9})")


class Erratum(BaseModel, frozen=True, str_strip_whitespace=True):
    question_id: Text
    question: str | None = None


def _as_row(value: object) -> object:
    return value if isinstance(value, dict) else {"question_id": value}


class _IdOrRow(RootModel[Annotated[Erratum, BeforeValidator(_as_row)]]):
    pass


def read_errata(path: Path) -> list[Erratum]:
    if path.suffix.lower() in table.SUFFIXES:
        errata = [row.parse(Erratum) for row in table.read_table(path, "question_id")]
    elif path.suffix.lower() in (".json", ".jsonl"):
        errata = [record.parse(_IdOrRow).root for record in read_records(path)]
    else:
        lines = (line.partition("#")[0].strip() for line in read_text(path).splitlines())
        errata = [Erratum(question_id=line) for line in lines if line]
    if not errata:
        raise InputError(f"{shown(path)}: lists no question.")
    return errata


def matches(errata: list[Erratum], suite: Suite) -> Iterator[tuple[Erratum, str]]:
    """Each erratum that is about this suite, with the id of its question."""
    ids = {question.id for _, question in suite.questions()}
    for erratum in errata:
        if erratum.question_id in ids:
            yield erratum, erratum.question_id
        elif audited := _AUDIT_ID.fullmatch(erratum.question_id):
            history, number = int(audited[1]), audited[2]
            # The audit counts conversations by their place, which holds only in the whole file.
            cases = suite.cases[history : history + 1] + (suite.cases if erratum.question else ())
            found = (
                question.id
                for case in cases
                for question in case.questions
                if question.id == f"{case.id}_q{number}"
                if plain(erratum.question or question.text) == plain(question.text)
            )
            if question_id := next(found, None):
                yield erratum, question_id


def with_disputes(suite: Suite, errata: list[Erratum]) -> Suite:
    disputed = {question_id for _, question_id in matches(errata, suite)}
    cases = (
        replace(
            case, questions=tuple(replace(q, is_disputed=q.id in disputed) for q in case.questions)
        )
        for case in suite.cases
    )
    return Suite(suite.name, tuple(cases))
