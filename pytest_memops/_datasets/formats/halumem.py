"""HaluMem: one user a line, with questions and gold memories after each session."""

from functools import partial
from typing import Annotated

from pydantic import BaseModel, Field

from pytest_memops._core.model import Ability, Case, Check, Fact, History, Question, Rubric
from pytest_memops._datasets.fields import ChatTurn, NullIsAbsent, OptionalDate, Text
from pytest_memops._datasets.formats.base import Format
from pytest_memops._datasets.records import Record, RecordLocation, read_records
from pytest_memops._datasets.timeline import Timeline
from pytest_memops._util.files import fingerprint
from pytest_memops._util.text import one_line

_TYPES = {
    "basic fact recall": (Ability.EXTRACTION, Rubric.FACT),
    "multi-hop inference": (Ability.MULTI_SESSION, Rubric.FACT),
    "dynamic update": (Ability.UPDATE, Rubric.UPDATE),
    "memory conflict": (Ability.UPDATE, Rubric.FACT),
    "memory boundary": (Ability.ABSTENTION, Rubric.ABSTENTION),
    "generalization & application": (Ability.REFLECTION, Rubric.FACT),
}
_MAKES_THINGS_UP = (
    "Fails if the response asserts something that contradicts the gold, or that the gold says is "
    "not known. Leaving things out, or saying that it does not know, does not fail it."
)


class _Point(NullIsAbsent):
    memory_content: Text
    memory_source: str = ""
    is_update: bool = False
    original_memories: list[str] = []
    importance: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 1

    def as_fact(self) -> Fact:
        is_decoy = self.memory_source.strip().lower() == "interference"
        replaces: tuple[str, ...] = ()
        if self.is_update and not is_decoy:
            replaces = tuple(filter(None, self.original_memories))
        return Fact(
            text=self.memory_content,
            is_decoy=is_decoy,
            importance=self.importance,
            replaces=replaces,
        )


class _Question(BaseModel):
    question: Text
    answer: Text
    question_type: Text


class _Session(NullIsAbsent):
    start_time: OptionalDate = None
    dialogue: list[ChatTurn]
    memory_points: list[_Point] = []
    questions: list[_Question] = []
    is_generated_qa_session: bool = False


class _User(BaseModel):
    uuid: Text
    sessions: list[_Session]


def _case(record: Record) -> Case:
    user = record.parse(_User)
    questions = []
    for s, session in enumerate(user.sessions):
        for q, asked in enumerate(session.questions):
            if (kind := _TYPES.get(asked.question_type.strip().lower())) is None:
                raise record.error(
                    f'sessions[{s}].questions[{q}]: "{one_line(asked.question_type, 80)}" '
                    f"is not one of {', '.join(_TYPES)}."
                )
            question = Question(
                id=f"{user.uuid}_s{s}_q{q}",
                ability=kind[0],
                rubric=kind[1],
                category=asked.question_type,
                text=asked.question,
                gold=asked.answer,
                at=session.start_time,
                after=s + 1,
                checks=((Check.HALLUCINATION, _MAKES_THINGS_UP),),
            )
            questions.append(question)
    return Case(
        id=user.uuid,
        questions=tuple(questions),
        load=partial(_load, record.location(), [question.id for question in questions]),
        digest=fingerprint(user.model_dump_json()),
        quotes={},
    )


def _load(location: RecordLocation, question_ids: list[str]) -> History:
    """Return a user's history in the file's order, since each question follows its session."""
    listed = location.parse(_User).sessions
    dated = [(each.start_time, [turn.as_message() for turn in each.dialogue]) for each in listed]
    sessions = Timeline(dated, is_in_order=True).sessions
    facts = {
        session.id: tuple(point.as_fact() for point in each.memory_points)
        for session, each in zip(sessions, listed, strict=True)
        if each.memory_points and not each.is_generated_qa_session
    }
    # A question's evidence is the text of gold memories, which no turn says.
    return History(sessions, dict.fromkeys(question_ids, ()), facts)


FORMAT = Format(
    "HaluMem",
    recognises=lambda dataset: dataset.first.keys() >= {"uuid", "sessions"},
    read=lambda dataset: [_case(record) for record in read_records(dataset.path)],
)
