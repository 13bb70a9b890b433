"""Answers made elsewhere, as JSON Lines, an array or CSV: to judge, or to audit a judge with."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, RootModel, TypeAdapter

from pytest_memops._core.model import Case, Question, Rubric
from pytest_memops._core.results import Answer
from pytest_memops._datasets import table
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._datasets.fields import AnswerText, Text, folded
from pytest_memops._datasets.formats import locomo, longmemeval
from pytest_memops._datasets.records import only_record, read_records
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import counted, one_line, plain, some_of


class Row(BaseModel):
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


def read_answers(path: Path, cases: Sequence[Case]) -> list[AnswerRow]:
    """Return a file's answers. The cases supply the ids that mem0's results lack."""
    first = None if table.is_table(path) else next(read_records(path), None)
    content = first.parse(RootModel[Any]).root if first else None
    if not (isinstance(content, dict) and content and all(map(str.isdecimal, content))):
        return read_rows(path, AnswerRow)
    results = only_record(path).parse(RootModel[dict[int, list[_Mem0Row]]]).root
    return [row for n, rows in results.items() for row in _identified(path, n, rows, cases)]


class _Mem0Row(BaseModel):
    """A result of mem0's LoCoMo scripts, which list them by the conversation's index."""

    question: Text
    response: AnswerText
    category: int | None = None


def _identified(
    path: Path, index: int, rows: Sequence[_Mem0Row], cases: Sequence[Case]
) -> Iterator[AnswerRow]:
    """Yield the rows with the ids of their questions, which are known by their words."""
    asked = {plain(row.question) for row in rows}

    def fit(number: int) -> tuple[int, bool]:
        known = asked.intersection(plain(each.text) for each in cases[number].questions)
        return len(known), number == index

    unanswered = defaultdict[str, list[Question]](list)
    for question in cases[max(range(len(cases)), key=fit)].questions if cases else ():
        unanswered[plain(question.text)].append(question)
    for row in rows:
        # A conversation may ask the same words twice, even as a trap and in earnest.
        alike = unanswered[plain(row.question)]
        if not alike:
            raise InputError(
                f'{shown(path)}: conversation {index}: "{one_line(row.question, 80)}" is not among '
                "the suite's questions, or is answered twice. Give the suite that the scripts read."
            )
        category = locomo.CATEGORIES.get(row.category or 0, ("",))[0]
        question = next((each for each in alike if each.category == category), alike[0])
        alike.remove(question)
        yield AnswerRow.model_validate({"question_id": question.id, "hypothesis": row.response})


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


class Labelled(NamedTuple):
    question: Question
    answer: str
    is_right: bool
    kind: str


class LabelledRow(Row):
    question: Text
    gold: Text = Field(validation_alias=AliasChoices("gold", "answer"))
    hypothesis: AnswerText
    label: bool
    rubric: Annotated[Rubric | None, BeforeValidator(folded)] = None
    question_id: Text = ""
    question_type: Text = ""

    def as_question(self) -> Question:
        return Question(text=self.question, gold=self.gold, rubric=self._chosen_rubric())

    def _chosen_rubric(self) -> Rubric:
        if self.rubric and self.rubric is not Rubric.CHOICE:  # a row has no options
            return self.rubric
        if self.question_type in longmemeval.TYPES:
            return longmemeval.classify(self.question_id, self.question_type)[1]
        by_number = {str(number): kind[2] for number, kind in locomo.CATEGORIES.items()}
        return by_number.get(self.question_type, Rubric.FACT)


def read_labelled(path: Path) -> list[Labelled]:
    return [
        Labelled(row.as_question(), row.hypothesis, row.label, "right" if row.label else "wrong")
        for row in read_rows(path, LabelledRow)
    ]


class _Probe(BaseModel):
    question: str
    gold: str
    rubric: Rubric = Rubric.FACT
    forgotten: tuple[str, ...] = ()
    right: str
    specific: str
    vague: str


def bundled_labelled() -> list[Labelled]:
    source, labelled = YamlText(Path(__file__).with_name("audit.yaml")), []
    for p in TypeAdapter(list[_Probe]).validate_python(source.value):
        question = Question(text=p.question, gold=p.gold, rubric=p.rubric, forgotten=p.forgotten)
        labelled.append(Labelled(question, p.right, True, "right"))
        labelled.append(Labelled(question, p.specific, False, "specifically wrong"))
        labelled.append(Labelled(question, p.vague, False, "vaguely wrong"))
    return labelled
