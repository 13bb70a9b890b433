"""`questions_32k.csv` beside `shared_contexts_32k.jsonl`, and the same for 128k and 1M."""

from collections import defaultdict
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field, RootModel

from pytest_memops._core.model import Case
from pytest_memops._datasets.fields import ChatTurn, Text
from pytest_memops._datasets.formats.personamem.context import (
    Cut,
    as_case,
    literal,
    multiple_choice,
)
from pytest_memops._datasets.records import Bookmark, read_records
from pytest_memops._datasets.table import Row
from pytest_memops._datasets.timeline import Message
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown

CONTEXTS = "shared_contexts"


class _Question(BaseModel, str_strip_whitespace=True):
    question_id: Text
    question_type: Text
    user_question_or_message: Text
    correct_answer: Text
    all_options: Annotated[list[Text], BeforeValidator(literal)]
    shared_context_id: Text
    end_index_in_shared_context: Annotated[int, Field(gt=0)]


class _Contexts(RootModel[dict[str, list[ChatTurn]]]):
    def turns(self, context_id: str) -> list[Message]:
        return [turn.as_message() for turn in self.root[context_id]]


def read(path: Path, rows: Iterable[Row]) -> list[Case]:
    waiting = defaultdict[str, dict[Cut, Row]](dict)
    for row in rows:
        asked = row.parse(_Question)
        cut = _cut(asked, row)
        if cut in waiting[asked.shared_context_id]:
            raise row.error(f"repeats the question {asked.question_id}.")
        waiting[asked.shared_context_id][cut] = row
    contexts_file, cases = _contexts_beside(path), []
    for record in read_records(contexts_file):
        contexts = record.parse(_Contexts)
        for context_id in contexts.root:
            if cuts := waiting.pop(context_id, None):
                turns = contexts.turns(context_id)
                if (last := max(cuts, key=lambda cut: cut.end)).end > len(turns):
                    raise cuts[last].error(f"is cut at turn {last.end}, of only {len(turns)}.")
                reread = partial(_reread, record.bookmark(), context_id)
                # To read one of many contexts again would be to read them all.
                load = reread if len(contexts.root) == 1 else turns.copy
                cases.append(as_case(context_id, list(cuts), turns, load))
    for cuts in waiting.values():
        raise next(iter(cuts.values())).error(f"its context is not in {shown(contexts_file)}.")
    return cases


def _cut(asked: _Question, row: Row) -> Cut:
    try:
        question = multiple_choice(
            asked.question_id,
            asked.question_type,
            asked.user_question_or_message,
            asked.all_options,
            asked.correct_answer,
        )
    except ValueError as error:
        raise row.error(str(error)) from None
    return Cut(question, asked.end_index_in_shared_context)


def _contexts_beside(path: Path) -> Path:
    name = f"{CONTEXTS}_{path.stem.rpartition('_')[2]}.jsonl"
    found = [file for file in path.parent.iterdir() if file.name.lower().startswith(CONTEXTS)]
    named = [file for file in found if file.name.lower() == name.lower()]
    if len(named or found) != 1:
        raise InputError(f"{shown(path)}: needs its contexts beside it, as {name}.")
    return (named or found)[0]


def _reread(bookmark: Bookmark, context_id: str) -> list[Message]:
    return bookmark.parse(_Contexts).turns(context_id)
