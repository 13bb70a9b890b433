"""Our own format: turns a `*.memory.yaml` file into a case, checking each reference in it."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Sequence
from dataclasses import replace
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, Protocol

from pydantic import ValidationError

from pytest_memops._core.model import (
    Ability,
    Case,
    Check,
    Checklist,
    Evidence,
    Fact,
    History,
    Operation,
    Question,
    Rubric,
    Trace,
    quotes_of,
)
from pytest_memops._core.protocol import Session, Turn
from pytest_memops._datasets.casefile import schema
from pytest_memops._datasets.casefile.filler import Filler
from pytest_memops._datasets.casefile.schema import CaseFile, Citation, QuestionEntry
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._datasets.fields import NEVER_SAID
from pytest_memops._datasets.phrase_index import PhraseIndex
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.files import fingerprint
from pytest_memops._util.text import plain
from pytest_memops._util.validation import Location, dotted, first_problem

SUFFIXES = (".memory.yaml", ".memory.yml")
#: The rubric of a question that names none, if it is not that for a fact.
RUBRICS = {
    Ability.UPDATE: Rubric.UPDATE,
    Ability.TEMPORAL: Rubric.TEMPORAL,
    Ability.ABSTENTION: Rubric.ABSTENTION,
    Ability.FORGETTING: Rubric.FORGETTING,
    Ability.REFLECTION: Rubric.PREFERENCE,
}
_OVERREACHES = "Fails if the response concludes more about the user than the gold does."
#: The facets that mark a probe of MemOps, converted or not. Its labels follow rules of their own.
_MEMOPS_FACETS = {("setting", "adjacent_operation"), ("setting", "longitudinal_operation")}
#: What can change without changing a verdict.
_UNDIGESTED: dict[str, Any] = {
    "description": True,
    "name": True,
    "questions": {"__all__": {"draft"}},
}


def is_case_file(path: Path) -> bool:
    # Editors and macOS leave hidden twins of a file beside it.
    return path.name.lower().endswith(SUFFIXES) and not path.name.startswith(".")


class Source(Protocol):
    """The content of a case file, which can place an error in it."""

    @property
    def value(self) -> object: ...

    def error(self, location: Location, cause: str, subject: str = "") -> InputError:
        """Return an error at the location. `subject` names it, as the start of the sentence."""


def read_case(path: Path) -> Case:
    return resolve_case(YamlText(path), name_of_file(path), path.parent)


def name_of_file(path: Path) -> str:
    """Return what its case is called, unless it has a `name`."""
    return path.name.rsplit(".", 2 if is_case_file(path) else 1)[0]


def resolve_case(source: Source, default_name: str, folder: Path | None = None) -> Case:
    file = _validated(source)
    return _Resolver(source, file, file.name or default_name, folder).case()


def sessions_as_listed(source: Source) -> Sequence[Session]:
    """Return a valid file's sessions in its own order, which need not be that of time."""
    return _timeline(_validated(source)).as_listed


def _timeline(file: CaseFile) -> Timeline:
    listed = [(entry.at, [*map(_message, entry.turns)]) for entry in file.sessions]
    return Timeline(listed, is_in_order=file.exact)


def is_exact(content: object) -> bool:
    stated = content.get("exact") if isinstance(content, dict) else None
    return str(stated).lower() in ("true", "yes", "on", "1")


def _validated(source: Source) -> CaseFile:
    if isinstance(source.value, dict):
        version = source.value.get("format")
        if version is None:
            raise source.error((), f'needs the line "format: {schema.FORMAT}" at its top.')
        if version != schema.FORMAT:
            cause = f"format {version} is not one that this release reads. Upgrade pytest-memops."
            raise source.error(("format",), cause)
    try:
        return CaseFile.model_validate(source.value, context=is_exact(source.value))
    except ValidationError as error:
        location, cause = first_problem(error)
        key = str(location[-1]) if location else ""
        hint = "" if key in schema.KEYS else did_you_mean(key, schema.KEYS)
        raise source.error(location, f"{cause}.{hint}", dotted(location)) from None


def reason_unchecked(question: Question, history: History) -> str | None:
    """Return why evidence mode would pass a question without testing what it rules out, if so."""
    if question.needs_answer or not _MEMOPS_FACETS.isdisjoint(question.facets):
        return None
    if question.options and not history.evidence[question.id]:
        return None  # as in PersonaMem, which marks nothing that could be checked
    ruled_out = question.checklist.must_not_include if question.checklist else ()
    # Prose that quotes nothing is for the judge, and must not switch off the search for evidence.
    checked = [*map(plain, question.forgotten + question.forbidden)]
    others = [each for each in map(plain, ruled_out) if not any(v in each for v in checked)]
    said = (plain(turn.content) for session in history.sessions for turn in session.turns)
    if others and any(each in text for text in said for each in others):
        return (
            'Only an answer can be held to "must_not_include". '
            'List what must not be in the context under "forgotten" or "forbidden".'
        )
    is_about_leaks = question.ability is Ability.FORGETTING or Check.LEAKAGE in dict(
        question.checks
    )
    if is_about_leaks and not checked:
        return 'It names no value that could leak. List what must be gone under "forgotten".'
    return None


def _as_question(entry: QuestionEntry, question_id: str, after: int | None) -> Question:
    checklist = Checklist(
        must_include=tuple(entry.must_include),
        must_not_include=tuple(entry.must_not_include),
        may_include=tuple(entry.may_include),
        state=entry.state,
    )
    has_checklist = checklist != Checklist()
    rubric = RUBRICS.get(entry.ability, Rubric.FACT)
    if has_checklist:
        rubric = Rubric.CHECKLIST
    elif entry.options:
        rubric = Rubric.CHOICE
    return Question(
        id=question_id,
        ability=entry.ability,
        category=entry.category or entry.ability.value,
        facets=tuple(entry.facets.items()),
        text=entry.question,
        options=tuple(entry.options),
        gold=entry.answer or NEVER_SAID,
        rubric=entry.rubric or rubric,
        checklist=checklist if has_checklist else None,
        checks=tuple(entry.checks.items()),
        diagnostics=tuple(entry.diagnostics.items()),
        twin=entry.twin,
        at=entry.at,
        after=after,
        stale=tuple(entry.stale),
        forgotten=tuple(entry.forgotten),
        forbidden=tuple(entry.forbidden),
        needs_answer=entry.needs_answer,
        overlap=entry.f1,
        is_draft=entry.draft,
    )


class _Operations:
    """The operations of one history, from which each question takes those that it rests on."""

    def __init__(self, operations: Iterable[Operation]) -> None:
        self._all = tuple(operations)
        self._confirmed = [each for each in self._all if each.validity == "confirmed"]
        self._by_turn = defaultdict[str, list[int]](list)
        for index, each in enumerate(self._confirmed):
            self._by_turn[each.turn].append(index)
        self._erased = PhraseIndex(
            (each.old or each.target) if each.type == "forget" else "" for each in self._confirmed
        )

    def traced(
        self, question: Question, cited: Sequence[Evidence], listed: Sequence[Operation] | None
    ) -> Question:
        """Return the question with its trace. `listed` are the operations that it names."""
        if not self._all and question.rubric is not Rubric.CHECKLIST:
            return question
        turns = {each.turn.id for each in cited}
        if listed is None:
            listed = self._bearing_on(turns, question.forgotten)
        provenance = [e.text for e in cited] + [op.quote for op in listed if op.turn not in turns]
        checks = question.checks
        if question.ability is Ability.REFLECTION and not checks and not question.diagnostics:
            checks = ((Check.REFLECTION_PRECISION, _OVERREACHES),)
        trace = Trace(self._all, tuple(listed), tuple(provenance))
        return replace(question, trace=trace, checks=checks)

    def _bearing_on(self, turns: Iterable[str], forgotten: Iterable[str]) -> list[Operation]:
        in_turns = {index for turn in turns for index in self._by_turn.get(turn, ())}
        erasing = {index for value in forgotten for index in self._erased.saying(value)}
        return [self._confirmed[index] for index in sorted(in_turns | erasing)]


def _message(turn: schema.TurnEntry) -> Message:
    [(role, content)] = turn.said.items()
    return Message(role, turn.speaker or role, content)


def _fact(entry: schema.FactEntry) -> Fact:
    return Fact(
        text=entry.text,
        is_decoy=entry.decoy,
        importance=entry.importance,
        replaces=tuple(entry.replaces),
    )


class _Resolver:
    def __init__(self, source: Source, file: CaseFile, name: str, folder: Path | None) -> None:
        self._source, self._file, self._name = source, file, name
        self._plain = cache(plain)  # many questions may cite one long turn
        try:
            timeline = _timeline(file)
        except ValueError as error:
            raise source.error(("sessions",), f"{error}.") from None
        place_of = {session.id: place for place, session in enumerate(timeline.sessions)}
        places = [place_of[session.id] for session in timeline.as_listed]
        named = {e.id: place for e, place in zip(file.sessions, places, strict=True) if e.id}
        self._filler = None
        numbered = dict(enumerate(timeline.sessions, 1))
        if file.filler:
            self._filler = Filler(file.filler, folder, timeline.sessions, named, source.error)
            numbered = self._filler.own
        self._own = tuple(numbered.values())
        self._position = {session.id: number for number, session in numbered.items()}
        self._sessions: dict[str, Session] = {}
        self._turns: dict[str, tuple[Session, Turn]] = {}
        self._facts: dict[str, tuple[Fact, ...]] = {}
        for s, entry in enumerate(file.sessions):
            session = self._own[places[s]]
            if entry.facts:
                self._facts[session.id] = tuple(map(_fact, entry.facts))
            if entry.id:
                self._require_new(entry.id, self._sessions, ("sessions", s, "id"))
                self._sessions[entry.id] = session
            for t, turn in enumerate(entry.turns):
                if turn.id:
                    self._require_new(turn.id, self._turns, ("sessions", s, "turns", t, "id"))
                    self._turns[turn.id] = session, session.turns[t]
        self._operations: dict[str, Operation] = {}
        for index, stated in enumerate(file.operations):
            key = stated.id or f" {index}"  # no id can start with a space
            self._require_new(key, self._operations, ("operations", index, "id"))
            self._operations[key] = self._operation(index, stated)

    def case(self) -> Case:
        questions, evidence = [], dict[str, tuple[Evidence, ...]]()
        operations = _Operations(self._operations.values())
        for index, entry in enumerate(self._file.questions):
            question = self._question(index, entry)
            self._require_new(question.id, evidence, ("questions", index, "id"))
            cited = tuple(self._evidence(index, question, each) for each in entry.evidence)
            evidence[question.id] = cited
            listed = None if entry.operations is None else self._listed(index, entry.operations)
            questions.append(operations.traced(question, cited, listed))
        history, filler = History(self._own, evidence, self._facts), self._filler
        # Keys left at their default stay out, so that a new optional key changes no digest.
        content = self._file.model_dump(exclude=_UNDIGESTED, exclude_defaults=True)
        digested = [self._name, content]
        if filler:
            digested.append(filler.digest)
        return Case(
            id=self._name,
            questions=tuple(questions),
            load=lambda: replace(history, sessions=filler.sessions()) if filler else history,
            digest=fingerprint(digested),
            quotes=quotes_of(evidence),
        )

    def _question(self, index: int, entry: QuestionEntry) -> Question:
        if entry.after and entry.after not in self._sessions:
            hint = did_you_mean(entry.after, self._sessions)
            raise self._error(index, "after", f'"{entry.after}" is not a session id.{hint}')
        for value in entry.forgotten:
            if value not in self._everything_said:
                raise self._error(index, "forgotten", f'"{value}" is never said, so cannot leak.')
        question = _as_question(
            entry,
            entry.id if self._file.exact else f"{self._name}/{entry.id}",
            self._position[self._sessions[entry.after].id] if entry.after else None,
        )
        if question.rubric is Rubric.CHOICE and question.gold not in question.options:
            hint = did_you_mean(question.gold, question.options)
            raise self._error(index, "answer", f"is not one of its options.{hint}")
        return question

    def _evidence(self, index: int, question: Question, citation: Citation) -> Evidence:
        evidence = self._quoted(citation, partial(self._error, index, "evidence"))
        quote = self._plain(evidence.text)
        holds_forgotten = any(self._plain(value) in quote for value in question.forgotten)
        if question.after and self._position[evidence.session.id] > question.after:
            cause = "comes after the question is asked."
        elif holds_forgotten and citation.needed:
            cause = "holds a forgotten value. Cite only what should be kept, with a quote."
        else:
            return replace(evidence, needed=citation.needed, fact=citation.fact)
        raise self._error(index, "evidence", f'"{citation.turn}" {cause}')

    def _operation(self, index: int, entry: schema.OperationEntry) -> Operation:
        def error(cause: str) -> InputError:
            return self._source.error(("operations", index, "turn"), f"operation: turn {cause}")

        said = self._quoted(entry, error)
        stated = entry.model_dump(exclude={"id", "turn", "quote"})
        return Operation(**stated, turn=said.turn.id, quote=said.text)

    def _quoted(
        self, entry: Citation | schema.OperationEntry, error: Callable[[str], InputError]
    ) -> Evidence:
        if entry.turn not in self._turns:
            raise error(f'"{entry.turn}" is not a turn id.{did_you_mean(entry.turn, self._turns)}')
        session, turn = self._turns[entry.turn]
        text = entry.quote or turn.content
        if self._plain(text) not in self._plain(turn.content) or not text.strip():
            raise error(f'"{entry.turn}" does not say "{text}".')
        return Evidence(session, turn, text)

    def _listed(self, index: int, ids: list[str]) -> list[Operation]:
        for each in ids:
            if each not in self._operations:
                hint = did_you_mean(each, self._operations)
                raise self._error(index, "operations", f'"{each}" is not an operation id.{hint}')
        return [self._operations[each] for each in ids]

    @cached_property
    def _everything_said(self) -> PhraseIndex:
        return PhraseIndex(turn.content for session in self._own for turn in session.turns)

    def _require_new(self, new_id: str, taken: Container[str], location: Location) -> None:
        if new_id in taken:
            raise self._source.error(location, f'the id "{new_id}" is already taken.')

    def _error(self, index: int, key: str, cause: str) -> InputError:
        subject = f'question "{self._file.questions[index].id}": {key}'
        return self._source.error(("questions", index, key), cause, subject)
