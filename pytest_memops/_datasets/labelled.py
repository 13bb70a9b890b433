"""Answers whose verdict is already known, against which a judge is audited."""

from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, TypeAdapter

from pytest_memops._core.model import Question, Rubric
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._datasets.fields import AnswerText, Text, folded
from pytest_memops._datasets.formats import locomo, longmemeval
from pytest_memops._datasets.hypotheses import Row, read_rows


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
        Labelled(
            row.as_question(),
            row.hypothesis,
            row.label,
            "right" if row.label else "wrong",
        )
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
    source = YamlText(Path(__file__).with_name("audit.yaml"))
    return [
        Labelled(
            Question(text=p.question, gold=p.gold, rubric=p.rubric, forgotten=p.forgotten),
            answer,
            kind == "right",
            kind,
        )
        for p in TypeAdapter(list[_Probe]).validate_python(source.value)
        for kind, answer in (
            ("right", p.right),
            ("specifically wrong", p.specific),
            ("vaguely wrong", p.vague),
        )
    ]
