"""Our own format: turns a `*.memory.yaml` file into a case, checking each reference in it."""

from collections.abc import Container
from functools import cached_property
from pathlib import Path

from pydantic import ValidationError

from pytest_memops._datasets import case_schema
from pytest_memops._datasets.case_schema import CaseFile, Citation, QuestionEntry, TurnEntry
from pytest_memops._datasets.fields import NEVER_SAID
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._datasets.yaml_text import YamlText
from pytest_memops._errors import InputError, did_you_mean
from pytest_memops._files import fingerprint
from pytest_memops._model import Ability, Case, Evidence, History, Question, Rubric
from pytest_memops._protocol import Session, Turn
from pytest_memops._text import plain
from pytest_memops._validation import Location, dotted, first_problem

SUFFIXES = (".memory.yaml", ".memory.yml")

_RUBRICS = {
    Ability.UPDATE: Rubric.UPDATE,
    Ability.TEMPORAL: Rubric.TEMPORAL,
    Ability.ABSTENTION: Rubric.ABSTENTION,
    Ability.FORGETTING: Rubric.FORGETTING,
    Ability.REFLECTION: Rubric.PREFERENCE,
}


def is_case_file(path: Path) -> bool:
    # Editors and macOS leave hidden twins of a file beside it.
    return path.name.lower().endswith(SUFFIXES) and not path.name.startswith(".")


def read(path: Path) -> Case:
    source = YamlText(path)
    file = _validated(source)
    name = file.name or path.name.rsplit(".", 2 if is_case_file(path) else 1)[0]
    return _Resolver(source, file, name).case()


def _validated(source: YamlText) -> CaseFile:
    if isinstance(source.value, dict):
        version = source.value.get("format")
        if version is None:
            raise source.error((), f'needs the line "format: {case_schema.FORMAT}" at its top.')
        if version != case_schema.FORMAT:
            cause = f"format {version} is not one that this release reads. Upgrade pytest-memops."
            raise source.error(("format",), cause)
    try:
        return CaseFile.model_validate(source.value)
    except ValidationError as error:
        location, cause = first_problem(error)
        key = str(location[-1]) if location else ""
        hint = "" if key in case_schema.KEYS else did_you_mean(key, case_schema.KEYS)
        raise source.error(location, f"{dotted(location)} {cause}.{hint}") from None


def _message(turn: TurnEntry) -> Message:
    role = "assistant" if turn.user is None else "user"
    return Message(role, turn.speaker or role, turn.user or turn.assistant or "")


class _Resolver:
    def __init__(self, source: YamlText, file: CaseFile, name: str) -> None:
        self._source, self._file, self._name = source, file, name
        try:
            self._timeline = Timeline([(s.at, [*map(_message, s.turns)]) for s in file.sessions])
        except ValueError as error:
            raise source.error(("sessions",), f"{error}.") from None
        self._position = {session.id: n for n, session in enumerate(self._timeline.sessions, 1)}
        self._sessions: dict[str, Session] = {}
        self._turns: dict[str, tuple[Session, Turn]] = {}
        for s, entry in enumerate(file.sessions):
            session = self._timeline.as_listed[s]
            if entry.id:
                self._require_new(entry.id, self._sessions, ("sessions", s, "id"))
                self._sessions[entry.id] = session
            for t, turn in enumerate(entry.turns):
                if turn.id:
                    self._require_new(turn.id, self._turns, ("sessions", s, "turns", t, "id"))
                    self._turns[turn.id] = session, session.turns[t]

    def case(self) -> Case:
        questions, evidence = [], dict[str, tuple[Evidence, ...]]()
        for index, entry in enumerate(self._file.questions):
            question = self._question(index, entry)
            self._require_new(question.id, evidence, ("questions", index, "id"))
            questions.append(question)
            evidence[question.id] = tuple(
                self._evidence(index, question, citation) for citation in entry.evidence
            )
        history = History(self._timeline.sessions, evidence)
        # Keys left at their default stay out, so that a new optional key changes no digest.
        content = self._file.model_dump(exclude={"description", "name"}, exclude_defaults=True)
        return Case(
            id=self._name,
            questions=tuple(questions),
            load=lambda: history,
            digest=fingerprint([self._name, content]),
        )

    def _question(self, index: int, entry: QuestionEntry) -> Question:
        if entry.after and entry.after not in self._sessions:
            hint = did_you_mean(entry.after, self._sessions)
            raise self._error(index, "after", f'"{entry.after}" is not a session id.{hint}')
        for value in entry.forgotten:
            if plain(value) not in self._everything_said:
                raise self._error(index, "forgotten", f'"{value}" is never said, so cannot leak.')
        return Question(
            id=f"{self._name}/{entry.id}",
            ability=entry.ability,
            category=entry.category or entry.ability.value,
            text=entry.question,
            gold=entry.answer or NEVER_SAID,
            rubric=entry.rubric or _RUBRICS.get(entry.ability, Rubric.FACT),
            at=entry.at,
            after=self._position[self._sessions[entry.after].id] if entry.after else None,
            stale=tuple(entry.stale),
            forgotten=tuple(entry.forgotten),
        )

    def _evidence(self, index: int, question: Question, citation: Citation) -> Evidence:
        if citation.turn not in self._turns:
            hint = did_you_mean(citation.turn, self._turns)
            raise self._error(index, "evidence", f'"{citation.turn}" is not a turn id.{hint}')
        session, turn = self._turns[citation.turn]
        text = citation.quote or turn.content
        if plain(text) not in plain(turn.content):
            cause = f'does not say "{text}".'
        elif question.after and self._position[session.id] > question.after:
            cause = "comes after the question is asked."
        elif any(plain(value) in plain(text) for value in question.forgotten):
            cause = "holds a forgotten value. Cite only what should be kept, with a quote."
        else:
            return Evidence(session, turn, text)
        raise self._error(index, "evidence", f'"{citation.turn}" {cause}')

    @cached_property
    def _everything_said(self) -> str:
        return "".join(plain(t.content) for s in self._timeline.sessions for t in s.turns)

    def _require_new(self, new_id: str, taken: Container[str], location: Location) -> None:
        if new_id in taken:
            raise self._source.error(location, f'the id "{new_id}" is already taken.')

    def _error(self, index: int, key: str, cause: str) -> InputError:
        question_id = self._file.questions[index].id
        return self._source.error(
            ("questions", index, key), f'question "{question_id}": {key} {cause}'
        )
