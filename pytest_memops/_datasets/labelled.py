"""Answers whose verdict is already known, against which a judge is audited."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, TypeAdapter

from pytest_memops._core.model import Question, Rubric
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._datasets.fields import AnswerText, Text, folded
from pytest_memops._datasets.formats import locomo, longmemeval
from pytest_memops._datasets.hypotheses import Row, read_rows


class Labelled(NamedTuple):
    """An answer to a question, with its known verdict."""

    question: Question
    answer: str
    is_right: bool
    kind: str


class LabelledRow(Row):
    """A row of a user's file of judged answers."""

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

    def labelled(self) -> Iterator[Labelled]:
        question = Question(
            text=self.question, gold=self.gold, rubric=self.rubric, forgotten=self.forgotten
        )
        yield Labelled(question, self.right, True, "right")
        yield Labelled(question, self.specific, False, "specifically wrong")
        yield Labelled(question, self.vague, False, "vaguely wrong")


def bundled_labelled() -> list[Labelled]:
    source = YamlText(Path(__file__).with_name("audit.yaml"))
    probes = TypeAdapter(list[_Probe]).validate_python(source.value)
    return [each for probe in probes for each in probe.labelled()]
