"""Writes a case in our own format."""

import re
from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from pathlib import Path

import yaml

from pytest_memops._core.model import Case, Checklist, Evidence, Fact, History, Operation, Question
from pytest_memops._core.protocol import Turn
from pytest_memops._datasets.casefile.reader import SUFFIXES
from pytest_memops._datasets.casefile.schema import FORMAT, FillerEntry, RunEntry
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import fingerprint
from pytest_memops._util.limits import CASE_FILE_MB


def write_case(path: Path, case_id: str, text: str) -> None:
    if len(content := text.encode()) > CASE_FILE_MB * 2**20:
        raise InputError(f"{case_id} is over the {CASE_FILE_MB} MB that a case may be.")
    path.write_bytes(content)


def file_stem(case_id: str) -> str:
    return re.sub(r"[^\w-]+", "-", case_id)[:60]


class CaseFolder:
    """A new folder of case files, each under a name that any file system can hold."""

    def __init__(self, path: Path) -> None:
        path.mkdir()
        self._path = path
        self._taken: set[str] = set()

    def add(self, case_id: str, text: str) -> None:
        name = file_stem(case_id)
        if name.lower() in self._taken:  # some file systems ignore case
            name += f"-{fingerprint(case_id)[:8]}"
        self._taken.add(name.lower())
        write_case(self._path / f"{name}{SUFFIXES[0]}", case_id, text)


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    style = "|" if "\n" in text else None
    if any(character in text for character in "\x85\u2028\u2029"):
        style = '"'  # the only one that can escape these line breaks, which others would alter
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


class _Dumper(getattr(yaml, "CSafeDumper", yaml.SafeDumper)):  # type: ignore[misc]
    def ignore_aliases(self, data: object) -> bool:
        return True


_Dumper.add_representer(str, _represent_text)


def as_yaml(case: Case, description: str, *, exact: bool = False) -> str:
    """Return a case file's text. `exact` keeps ids and text as they are, and so every verdict."""
    return dump(as_content(case, description, exact=exact))


def dump(content: Mapping[str, object]) -> str:
    return yaml.dump(content, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=96)


def as_content(
    case: Case, description: str, *, exact: bool = False, filler: FillerEntry | None = None
) -> dict[str, object]:
    assert case.load is not None
    history = case.load()
    stated = (each for q in case.questions if q.trace for each in q.trace.operations)
    operations = {each: f"op{n}" for n, each in enumerate(dict.fromkeys(stated), 1)}
    cited = {each.turn.id for q in case.questions for each in history.evidence[q.id]}
    # With no questions yet, any turn may come to be cited.
    named = cited | {each.turn for each in operations} if case.questions else history.session_of
    runs = filler.runs if filler else []
    named_sessions = {history.sessions[q.after - 1].id for q in case.questions if q.after}
    named_sessions |= {run.before for run in runs if run.before}
    sessions = [
        _non_empty(id=session.id in named_sessions and session.id, at=_date(session.at))
        | {"turns": [_turn(turn, is_named=turn.id in named) for turn in session.turns]}
        | _non_empty(facts=[*map(_fact, history.facts.get(session.id, ()))])
        for session in history.sessions
    ]
    return (
        _non_empty(format=int(FORMAT), name=exact and case.id, description=description, exact=exact)
        | {"sessions": sessions}
        | _non_empty(filler=filler and {"file": filler.file, "runs": [*map(_run, runs)]})
        | _non_empty(
            operations=[_non_empty(id=key, **asdict(each)) for each, key in operations.items()]
        )
        | {"questions": [_question(q, history, operations, exact) for q in case.questions]}
    )


def _turn(turn: Turn, *, is_named: bool) -> dict[str, object]:
    entry: dict[str, object] = {turn.role: turn.content}
    if turn.speaker and turn.speaker != turn.role:
        entry["speaker"] = turn.speaker
    if is_named:
        entry["id"] = turn.id
    return entry


def _run(run: RunEntry) -> dict[str, object]:
    return _non_empty(
        take=run.take, before=run.before, since=_date(run.since), until=_date(run.until)
    )


def _fact(fact: Fact) -> dict[str, object]:
    entry = _non_empty(text=fact.text, decoy=fact.is_decoy, replaces=fact.replaces)
    return entry if fact.importance == 1 else entry | {"importance": fact.importance}


def _question(
    question: Question, history: History, operations: Mapping[Operation, str], exact: bool
) -> dict[str, object]:
    entry = _non_empty(
        id=question.id if exact else question.id.rpartition("/")[2],
        ability=question.ability.value,
        category=question.category,
        facets=dict(question.facets),
        rubric=question.rubric.value,
        question=question.text,
        options=question.options,
        answer=question.gold,
        at=_date(question.at),
        after=question.after and history.sessions[question.after - 1].id,
        evidence=[*map(_citation, history.evidence[question.id])],
        stale=question.stale,
        forgotten=question.forgotten,
        forbidden=question.forbidden,
        **asdict(question.checklist or Checklist()),
        checks={check.value: text for check, text in question.checks},
        diagnostics={check.value: text for check, text in question.diagnostics},
        twin=question.twin,
        needs_answer=question.needs_answer,
        f1=question.overlap and question.overlap.value,
        draft=question.is_draft,
    )
    if question.trace and operations:
        entry["operations"] = [operations[each] for each in question.trace.needed]
    return entry


def _citation(evidence: Evidence) -> object:
    entry: dict[str, object] = {"turn": evidence.turn.id}
    if evidence.text and evidence.text != evidence.turn.content:
        entry["quote"] = evidence.text
    if evidence.fact:
        entry["fact"] = evidence.fact
    if not evidence.needed:
        entry["needed"] = False
    return entry if len(entry) > 1 else evidence.turn.id


def _date(at: datetime | None) -> str | None:
    if at is None:
        return None
    return at.isoformat(" ", "auto" if at.second or at.microsecond else "minutes")


def _non_empty(**entries: object) -> dict[str, object]:
    return {key: value for key, value in entries.items() if value}
