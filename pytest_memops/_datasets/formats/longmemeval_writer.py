"""Writes questions in LongMemEval's format, each with its own copy of its history."""

from collections.abc import Callable, Iterator
from datetime import datetime

from pytest_memops._core.model import Ability, Case, History, Question, Rubric
from pytest_memops._core.protocol import Turn
from pytest_memops._datasets.formats.longmemeval import TYPES, UNANSWERABLE
from pytest_memops._util.text import WEEKDAYS

_TYPES = {
    Ability.MULTI_SESSION: "multi-session",
    Ability.TEMPORAL: "temporal-reasoning",
    Ability.UPDATE: "knowledge-update",
}


def as_rows(case: Case, on_loss: Callable[[str], None]) -> Iterator[dict[str, object]]:
    """`on_loss` gets the id of each question that has labels which the format cannot hold."""
    assert case.load is not None
    history = case.load()
    for question in case.questions:
        if _loses_labels(question, history):
            on_loss(question.id)
        yield _row(question, history)


def _loses_labels(question: Question, history: History) -> bool:
    cited = history.evidence[question.id]
    is_partly_quoted = any(each.text != each.turn.content for each in cited if each.needed)
    has_more = question.forgotten or question.checklist or question.options
    return bool(has_more or is_partly_quoted)


def _row(question: Question, history: History) -> dict[str, object]:
    sessions = history.sessions[: question.after]
    # LongMemEval marks an update's old statement too, and nothing else that is not needed.
    is_update = question.ability is Ability.UPDATE
    cited = [each for each in history.evidence[question.id] if each.needed or is_update]
    marked, holding = {each.turn.id for each in cited}, {each.session.id for each in cited}
    ids = [f"answer_{each.id}" if each.id in holding else each.id for each in sessions]
    question_id = question.id
    if question.ability is Ability.ABSTENTION and not question_id.endswith(UNANSWERABLE):
        question_id += UNANSWERABLE
    return {
        "question_id": question_id,
        "question_type": _type(question, {each.turn.role for each in cited}),
        "question": question.with_options,
        "answer": question.gold,
        "question_date": _date(question.at or (sessions[-1].at if sessions else None)),
        "haystack_session_ids": ids,
        "haystack_dates": [_date(session.at) for session in sessions],
        "haystack_sessions": [
            [_turn(turn, turn.id in marked if s.id in holding else None) for turn in s.turns]
            for s in sessions
        ],
        "answer_session_ids": [each for each in ids if each.startswith("answer_")],
    }


def _type(question: Question, roles: set[str]) -> str:
    if question.category in TYPES:
        return question.category
    if question.rubric is Rubric.PREFERENCE:
        return "single-session-preference"
    speaker = "assistant" if roles == {"assistant"} else "user"
    return _TYPES.get(question.ability, f"single-session-{speaker}")


def _turn(turn: Turn, has_answer: bool | None) -> dict[str, object]:
    content = turn.content if turn.speaker == turn.role else f"{turn.speaker}: {turn.content}"
    label = {} if has_answer is None else {"has_answer": has_answer}
    return {"role": turn.role, "content": content, **label}


def _date(at: datetime | None) -> str:
    return f"{at:%Y/%m/%d} ({WEEKDAYS[at.weekday()][:3]}) {at:%H:%M}" if at else "Unknown"
