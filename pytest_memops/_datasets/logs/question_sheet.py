"""A spreadsheet of questions and answers, as questions for a case."""

import io
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, BeforeValidator, ValidationError

from pytest_memops._core.model import Ability, Case, Evidence, History, Question, Rubric
from pytest_memops._datasets import table
from pytest_memops._datasets.casefile.reader import RUBRICS
from pytest_memops._datasets.casefile.schema import as_name
from pytest_memops._datasets.fields import NEVER_SAID, Text
from pytest_memops._datasets.logs.formats import USER_KEYS, identifier
from pytest_memops._datasets.logs.messages import fields_of, first_of, plain_key
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.text import counted, plain, some_of, stems
from pytest_memops._util.validation import describe

_COLUMNS = {
    "question": ("question", "questions", "q"),
    "answer": (
        *("answer", "answers", "a", "expected", "expectedanswer", "correctanswer"),
        *("gold", "goldanswer", "groundtruth", "reference", "referenceanswer"),
    ),
    "id": ("id", "questionid"),
    "ability": ("ability",),
    "category": ("category",),
    "evidence": ("evidence", "quote"),
    "stale": ("stale",),
    "forgotten": ("forgotten",),
}
#: A turn that has one of these words is not thereby the evidence for it.
_SAYS_NOTHING = (" yes ", " no ", " true ", " false ", " none ")


class _Asked(BaseModel, str_strip_whitespace=True):
    question: Text
    answer: Text = ""
    id: Text = ""
    ability: Annotated[Ability, BeforeValidator(as_name)] = Ability.EXTRACTION
    category: Text = ""
    #: Each of these three has one value on each line.
    evidence: Text = ""
    stale: Text = ""
    forgotten: Text = ""


def _is_header(names: list[str]) -> bool:
    keys = {plain_key(name) for name in names}
    return not any(keys.isdisjoint(_COLUMNS[column]) for column in ("question", "answer"))


class QuestionSheet:
    """The rows of a spreadsheet, by the user whom they are about."""

    def __init__(self, path: Path) -> None:
        if not table.is_table(path):
            raise InputError(f"{shown(path)}: should be a .csv or .tsv file. Save it as CSV.")
        text = io.StringIO(read_text(path), newline="")
        if not (header := table.find_header(path, text, _is_header)):
            raise InputError(f'{shown(path)}: has no header with "question" and "answer".')
        self._rows = defaultdict[str, list[tuple[table.Row, _Asked]]](list)
        for row in table.rows_below(header, path, text):
            fields = fields_of({key: cell.strip() for key, cell in row.cells.items()})
            cells = {column: first_of(fields, keys) for column, keys in _COLUMNS.items()}
            try:
                asked = _Asked.model_validate({k: cell for k, cell in cells.items() if cell})
                self._rows[identifier(fields, USER_KEYS)].append((row, asked))
            except ValidationError as error:
                raise row.error(describe(error)) from None
            except ValueError as error:
                raise row.error(f"{error}.") from None
        if not self._rows:
            raise InputError(f"{shown(path)}: holds no questions.")
        self._added = Counter[str]()
        self._unplaced: list[str] = []

    def check_users(self, users: Collection[str]) -> None:
        """Refuse a row that is about none of the log's users, or could be about several."""
        if len(users) == 1 and len(self._rows.keys() - {""}) <= 1:
            [user] = users
            if not user or self._rows.keys() <= {"", user}:
                rows = [row for listed in self._rows.values() for row in listed]
                self._rows = defaultdict(list, {user: rows})
        for user in sorted(self._rows.keys() - {*users}):
            cause = f'the log has no user "{user}"' if user else "names no user"
            raise self._rows[user][0][0].error(f'{cause}. Give their id under "user_id".')

    def texts(self, user: str) -> list[str]:
        """Return the cells that are to be redacted as the user's history is."""
        return [text for _, asked in self._rows.get(user, ()) for text in _texts(asked).values()]

    def added_to(self, case: Case, user: str, redacted: Mapping[str, str]) -> Case:
        """Return the case with the user's questions. `redacted` says what each cell becomes."""
        assert case.load is not None
        history = case.load()
        questions, evidence = [*case.questions], dict(history.evidence)
        taken = {question.id.rpartition("/")[2] for question in questions}
        turns = _turns(history) if user in self._rows else []
        for number, (row, typed) in enumerate(self._rows.get(user, ()), len(taken) + 1):
            asked = typed.model_copy(update={k: redacted[t] for k, t in _texts(typed).items()})
            try:
                question = _question(asked, asked.id.replace("/", "-") or f"q{number}", turns)
                cited = _evidence(asked, turns)
            except ValueError as error:
                raise row.error(f"{error}.") from None
            if question.id in taken:
                raise row.error(f'the id "{question.id}" is already taken.')
            if not cited and asked.ability not in (Ability.ABSTENTION, Ability.FORGETTING):
                question = replace(question, needs_answer=True)
                self._unplaced.append(str(row.line))
            self._added.update(all=1, searched=bool(cited and not asked.evidence))
            taken.add(question.id)
            questions.append(question)
            evidence[question.id] = cited
        history = replace(history, evidence=evidence)
        return replace(case, questions=(*questions,), load=lambda: history)

    def added_to_only(self, case: Case) -> Case:
        """Return the case with all of the questions, as they were typed."""
        self.check_users([""])
        return self.added_to(case, "", {text: text for text in self.texts("")})

    def summary(self) -> list[str]:
        total = sum(map(len, self._rows.values()))
        lines = [f"Added {self._added['all']:,} of the sheet's {counted(total, 'question')}."]
        if searched := self._added["searched"]:
            lines.append(
                f"For {searched:,}, the evidence is a turn that says the answer. Check it."
            )
        if self._unplaced:
            lines.append(
                "No turn says the answer on these lines, so only a run with a reader asks them: "
                f'{some_of(self._unplaced, 20)}. Quote the log under "evidence".'
            )
        return lines


_Turns = list[tuple[str, Evidence]]


def _turns(history: History) -> _Turns:
    """Return each turn's plain words and the turn: the user's first, and the newest first."""
    turns = [Evidence(s, turn, turn.content) for s in history.sessions for turn in s.turns]
    turns.sort(key=lambda each: each.turn.role == "user")
    return [(plain(each.text), each) for each in reversed(turns)]


def _texts(asked: _Asked) -> dict[str, str]:
    return asked.model_dump(exclude={"ability", "id"})


def _values(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, cell.splitlines())))


def _question(asked: _Asked, question_id: str, turns: _Turns) -> Question:
    if not asked.answer and asked.ability is not Ability.ABSTENTION:
        raise ValueError('has no answer. If the log holds none, put abstention under "ability"')
    if asked.ability is Ability.FORGETTING and not asked.forgotten:
        raise ValueError('needs the value that must be gone, under "forgotten"')
    for value in _values(asked.forgotten):
        if not _saying(value, turns):
            raise ValueError(f'"{value}" is never said, so cannot leak')
    return Question(
        id=question_id,
        ability=asked.ability,
        category=asked.category,
        text=asked.question,
        gold=asked.answer or NEVER_SAID,
        rubric=RUBRICS.get(asked.ability, Rubric.FACT),
        stale=_values(asked.stale),
        forgotten=_values(asked.forgotten),
    )


def _saying(text: str, turns: _Turns) -> list[Evidence]:
    sought = plain(text)
    return [turn for said, turn in turns if sought in said]


def _evidence(asked: _Asked, turns: _Turns) -> tuple[Evidence, ...]:
    """Return the turns that a row quotes, or else the one that best says its answer."""
    cited = []
    for value in _values(asked.evidence):
        if not (found := _saying(value, turns)):
            raise ValueError(f'no turn says "{value}". Quote the log word for word')
        cited.append(replace(found[0], text=value))
    is_about_absence = asked.ability in (Ability.ABSTENTION, Ability.FORGETTING)
    if cited or is_about_absence or plain(asked.answer) in _SAYS_NOTHING:
        return (*cited,)
    topic = set(stems(asked.question))

    def fit(turn: Evidence) -> tuple[bool, int]:
        return turn.turn.role == "user", len(topic.intersection(stems(turn.text)))

    found = _saying(asked.answer, turns)
    if not any(map(str.isalpha, asked.answer)):  # a bare number may count anything
        found = [turn for turn in found if fit(turn)[1] or len(asked.answer) > 3]
    return (max(found, key=fit),) if found else ()
