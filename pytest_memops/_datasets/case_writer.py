"""Writes a case in our own format."""

from datetime import datetime

import yaml

from pytest_memops._datasets.case_schema import FORMAT
from pytest_memops._model import Case, History, Question
from pytest_memops._protocol import Turn


class _Dumper(yaml.SafeDumper):
    def represent_str(self, data: str) -> yaml.ScalarNode:
        # Only double quotes can escape the rarer line breaks, which other styles would alter.
        has_rare_break = any(character in data for character in "\x85\u2028\u2029")
        style = '"' if has_rare_break else "|" if "\n" in data else None
        return self.represent_scalar("tag:yaml.org,2002:str", data, style)


_Dumper.add_representer(str, _Dumper.represent_str)


def as_yaml(case: Case, description: str) -> str:
    assert case.load is not None
    history = case.load()
    cited = {each.turn.id for evidence in history.evidence.values() for each in evidence}
    asked_after = {history.sessions[q.after - 1].id for q in case.questions if q.after}
    sessions = [
        _given(
            id=session.id in asked_after and session.id,
            at=_date(session.at),
            turns=[_turn(turn, is_cited=turn.id in cited) for turn in session.turns],
        )
        for session in history.sessions
    ]
    questions = [_question(question, history) for question in case.questions]
    file = _given(
        format=int(FORMAT), description=description, sessions=sessions, questions=questions
    )
    return yaml.dump(file, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=96)


def _turn(turn: Turn, *, is_cited: bool) -> dict[str, object]:
    speaker = turn.speaker != turn.role and turn.speaker
    return _given(**{turn.role: turn.content}, speaker=speaker, id=is_cited and turn.id)


def _question(question: Question, history: History) -> dict[str, object]:
    return _given(
        id=question.id.rpartition("/")[2],
        ability=question.ability.value,
        category=question.category,
        rubric=question.rubric.value,
        question=question.text,
        answer=question.gold,
        at=_date(question.at),
        after=question.after and history.sessions[question.after - 1].id,
        evidence=[
            each.turn.id
            if each.text == each.turn.content
            else {"turn": each.turn.id, "quote": each.text}
            for each in history.evidence[question.id]
        ],
        stale=list(question.stale),
        forgotten=list(question.forgotten),
    )


def _date(at: datetime | None) -> str | None:
    if at is None:
        return None
    return at.isoformat(" ", "auto" if at.second or at.microsecond else "minutes")


def _given(**entries: object) -> dict[str, object]:
    return {key: value for key, value in entries.items() if value}
