"""PersonaMem: multiple choice, asked at cut points of a few long contexts.

Version 1 is `questions_32k.csv` beside `shared_contexts_32k.jsonl`, and the same for 128k and 1M.
Version 2 is `benchmark.csv`, whose rows link to a history file each. A copy in LoCoMo's shape
repeats a context for each cut point.

Version 2's options are shuffled by the question's id, and its 32k history is used if that file is
there, else the 128k one.
"""

import ast
import hashlib
import os
import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from string import ascii_lowercase
from typing import Annotated, NamedTuple

from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, Field, RootModel
from pydantic_core import from_json

from pytest_memops._core.model import Ability, Case, History, Question, Rubric
from pytest_memops._datasets.fields import ChatTurn, Said, Text
from pytest_memops._datasets.formats.base import Dataset, Format
from pytest_memops._datasets.records import Record, RecordLocation, only_record, read_records
from pytest_memops._datasets.table import Row, is_table, read_table
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import fingerprint, shown
from pytest_memops._util.limits import LABEL_CHARACTERS, OPTIONS
from pytest_memops._util.text import one_line, without_lone_surrogates
from pytest_memops._util.validation import TOO_DEEP

_Reread = Callable[[], Sequence[Message]]

_CONTEXTS = "shared_contexts"
_FOLDERS_SEARCHED = 3
_ROLES = ("user", "assistant", "system")
_OWN_ROLE = {role: re.compile(rf"\A\s*{role}:\s*", re.I) for role in ("user", "assistant")}
_LABEL = re.compile(r"\s*\(([a-z])\)\s*", re.I)
# The sizes spell their types differently, but each spelling has one of these.
_ABILITIES = (
    (re.compile("suggest|recommend|generaliz"), Ability.REFLECTION),
    (re.compile("updat|evol|reason|latest"), Ability.UPDATE),
    (re.compile("fact"), Ability.EXTRACTION),
)


class _Cut(NamedTuple):
    """A question, and how many turns it sees."""

    question: Question
    end: int


def _literal(cell: object) -> object:
    """Return the value in a cell, which is JSON in some rows and Python in others."""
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


class _LetteredQuestion(BaseModel):
    """A question whose answer is an option's letter. Each layout has its own names for the rest."""

    question_id: Text
    kind: Text
    text: Text
    answer: Text
    all_options: list[Text]

    def as_question(self, error: Callable[[str], InputError]) -> Question:
        if not 1 < len(self.all_options) <= OPTIONS:
            raise error(f"should have from 2 to {OPTIONS} options, not {len(self.all_options)}.")
        options = {}
        for letter, option in zip(ascii_lowercase, self.all_options, strict=False):
            options[letter] = option.strip()
            if label := _LABEL.match(option):
                if label[1].lower() != letter:
                    raise error(f"option ({label[1]}) stands where ({letter}) should.")
                options[letter] = option[label.end() :].strip()
        if (gold := options.get(self.answer.strip(" ()").lower())) is None:
            raise error(f'the answer "{self.answer}" is not the letter of an option.')
        ability = next((a for pattern, a in _ABILITIES if pattern.search(self.kind.lower())), None)
        if ability is None:
            raise error(f'"{self.kind}" is not a type of PersonaMem question.')
        return Question(
            id=self.question_id,
            ability=ability,
            category=self.kind,
            text=self.text,
            options=tuple(options.values()),
            gold=gold,
            rubric=Rubric.CHOICE,
        )


def _without_role(message: Message) -> Message:
    if pattern := _OWN_ROLE.get(message.role):
        return message._replace(content=pattern.sub("", message.content))
    return message


def _as_case(name: str, cuts: Sequence[_Cut], turns: Sequence[Message], reread: _Reread) -> Case:
    """Return a context's case. A session ends before each system turn, and at each question."""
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
        quotes={},
    )


def _load(reread: _Reread, edges: list[int], question_ids: list[str]) -> History:
    turns = reread()
    sessions = (
        make_session(number, None, [*map(_without_role, turns[start:end])])
        for number, (start, end) in enumerate(pairwise(edges), 1)
    )
    return History(tuple(sessions), dict.fromkeys(question_ids, ()))


class _QuestionV1(_LetteredQuestion, str_strip_whitespace=True):
    kind: Text = Field(alias="question_type")
    text: Text = Field(alias="user_question_or_message")
    answer: Text = Field(alias="correct_answer")
    all_options: Annotated[list[Text], BeforeValidator(_literal)]
    shared_context_id: Text
    end_index_in_shared_context: Annotated[int, Field(gt=0)]


class _Contexts(RootModel[dict[str, list[ChatTurn]]]):
    def turns(self, context_id: str) -> list[Message]:
        return [turn.as_message() for turn in self.root[context_id]]


def _read_v1(path: Path, rows: Iterable[Row]) -> list[Case]:
    waiting = defaultdict[str, dict[_Cut, Row]](dict)
    for row in rows:
        asked = row.parse(_QuestionV1)
        cut = _Cut(asked.as_question(row.error), asked.end_index_in_shared_context)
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
                reread = partial(_reread_context, record.location(), context_id)
                # To read one of many contexts again would be to read them all.
                load = reread if len(contexts.root) == 1 else turns.copy
                cases.append(_as_case(context_id, list(cuts), turns, load))
    for cuts in waiting.values():
        raise next(iter(cuts.values())).error(f"its context is not in {shown(contexts_file)}.")
    return cases


def _contexts_beside(path: Path) -> Path:
    name = f"{_CONTEXTS}_{path.stem.rpartition('_')[2]}.jsonl"
    found = [file for file in path.parent.iterdir() if _is_contexts(file)]
    named = [file for file in found if file.name.lower() == name.lower()]
    if len(named or found) != 1:
        raise InputError(f"{shown(path)}: needs its contexts beside it, as {name}.")
    return (named or found)[0]


def _reread_context(location: RecordLocation, context_id: str) -> list[Message]:
    return location.parse(_Contexts).turns(context_id)


class _Query(BaseModel):
    content: Text


class _QuestionV2(BaseModel, str_strip_whitespace=True):
    persona_id: Text
    chat_history_32k_link: str = ""
    chat_history_128k_link: str = ""
    user_query: Annotated[_Query, BeforeValidator(_literal)]
    correct_answer: Text
    incorrect_answers: Annotated[
        list[Text], Field(min_length=1, max_length=OPTIONS - 1), BeforeValidator(_literal)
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

    def turns(self) -> list[Message]:
        return [turn.as_message() for turn in self.chat_history]


def _read_v2(rows: Iterable[Row]) -> list[Case]:
    by_history = defaultdict[Path, list[Question]](list)
    counts = Counter[str]()
    for row in rows:
        asked = row.parse(_QuestionV2)
        size, history = _history_of(asked, row)
        by_history[history].append(asked.as_question(counts[asked.persona_id], size))
        counts[asked.persona_id] += 1
    cases = []
    for history, questions in by_history.items():
        record = only_record(history)
        turns = record.parse(_History).turns()
        reread = partial(_reread, record.location(), _History)
        cuts = [_Cut(question, len(turns)) for question in questions]
        cases.append(_as_case(history.stem, cuts, turns, reread))
    return cases


def _history_of(asked: _QuestionV2, row: Row) -> tuple[str, Path]:
    """Return the size and path of the shortest history found. Links start above the table."""
    links = {"32k": asked.chat_history_32k_link, "128k": asked.chat_history_128k_link}
    for size, link in links.items():
        if Path(link).is_absolute() or ".." in Path(link).parts:
            raise row.error(f'the link "{link}" leads out of the dataset.')
        for folder in row.path.absolute().parents[:_FOLDERS_SEARCHED]:
            if os.path.isfile(folder / link):  # noqa: PTH113 - Path's raises for a long name
                return size, folder / link
    raise row.error(f'its history "{links["32k"] or links["128k"]}" is not beside or above it.')


class _Turn(BaseModel):
    speaker: Text = Field(validation_alias=AliasChoices("role", "speaker"))
    text: Said = Field(validation_alias=AliasChoices("text", "content"))


def _by_letter(options: object) -> object:
    if not isinstance(options, dict):
        return options
    lettered = sorted((key.strip(" ()").lower(), str(text)) for key, text in options.items())
    return [f"({key}) {text.removeprefix(f'({key})')}" for key, text in lettered]


class _LocomoQuestion(_LetteredQuestion):
    kind: Text = Field(alias="category")
    text: Text = Field(alias="question")
    all_options: Annotated[list[Text], BeforeValidator(_by_letter)]


class _Sample(BaseModel):
    speaker_b: str = Field("", validation_alias=AliasPath("conversation", "speaker_b"))
    said: list[_Turn] = Field(min_length=1, validation_alias=AliasPath("conversation", "session_0"))
    qa: list[_LocomoQuestion]

    def turns(self) -> list[Message]:
        roles = (self._role(turn.speaker.strip().lower()) for turn in self.said)
        return [Message(role, role, t.text) for role, t in zip(roles, self.said, strict=True)]

    def _role(self, speaker: str) -> str:
        if speaker in _ROLES:
            return speaker
        return "assistant" if speaker == self.speaker_b.strip().lower() else "user"


def _read_as_locomo(path: Path) -> list[Case]:
    by_ending = defaultdict[bytes, list[_Cut]](list)
    listed = []
    for record in read_records(path):
        sample = record.parse(_Sample)
        turns = sample.turns()
        *_, ending = _prefix_digests(turns)
        for asked in sample.qa:
            question = asked.as_question(partial(_error_in, record, asked.question_id))
            by_ending[ending].append(_Cut(question, len(turns)))
        listed.append((len(turns), ending, record.location()))
    cases = []
    for _, ending, location in sorted(listed, key=lambda each: (-each[0], each[1])):
        if by_ending.get(ending):  # else a longer context has taken its questions
            reread = partial(_reread, location, _Sample)
            turns = reread()
            cuts = [cut for prefix in _prefix_digests(turns) for cut in by_ending.pop(prefix, ())]
            cases.append(_as_case(ending.hex()[:16], cuts, turns, reread))
    return cases


def _error_in(record: Record, question_id: str, cause: str) -> InputError:
    return record.error(one_line(f"{question_id}: {cause}"))


def _prefix_digests(turns: Sequence[Message]) -> Iterator[bytes]:
    """Yield a digest of the first turn, of the first two, and so on."""
    digest = hashlib.sha256()
    for turn in turns:
        digest.update(repr(turn).encode())
        yield digest.digest()


def _reread(location: RecordLocation, model: type[_History | _Sample]) -> list[Message]:
    return location.parse(model).turns()


def _recognises(dataset: Dataset) -> bool:
    if isinstance(asked := dataset.first.get("qa"), list):
        return any(isinstance(question, dict) and "all_options" in question for question in asked)
    return not dataset.path.is_dir() and (is_table(dataset.path) or _is_contexts(dataset.path))


def _read(dataset: Dataset) -> list[Case]:
    path = dataset.path
    if "qa" in dataset.first:
        return _read_as_locomo(path)
    if not is_table(path):
        raise InputError(f"{shown(path)}: holds only contexts. Name the questions' CSV beside it.")
    rows = read_table(path, "correct_answer")
    if (first := next(rows, None)) is None:
        return []
    if "incorrect_answers" in first.cells:
        return _read_v2(chain([first], rows))
    return _read_v1(path, chain([first], rows))


def _tables_in(folder: Path) -> Iterator[Path]:
    """Yield PersonaMem's tables alone, since a folder of JSON may hold any other."""
    yield from (file for file in folder.rglob("*") if file.name.lower() == "benchmark.csv")
    if any(folder.glob(f"{_CONTEXTS}*")):
        tables = filter(is_table, folder.iterdir())
        yield from (file for file in tables if file.name.lower().startswith("questions"))


def _is_contexts(file: Path) -> bool:
    return file.name.lower().startswith(_CONTEXTS)


FORMAT = Format("PersonaMem", _recognises, _read, files_in=_tables_in, is_companion=_is_contexts)
