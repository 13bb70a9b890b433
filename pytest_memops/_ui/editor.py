"""The editor's routes: they open, check and save case files."""

import errno
import os
import stat
import threading
from itertools import takewhile
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from pytest_memops._core.model import Ability, Case, Suite
from pytest_memops._datasets import name_of
from pytest_memops._datasets.casefile.reader import is_case_file, reason_unchecked, resolve_case
from pytest_memops._datasets.casefile.rewriting import rewritten_file
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._tools.lint import lint
from pytest_memops._ui.root import Root
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown, write_atomically
from pytest_memops._util.limits import CASE_FILE_MB
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import Location, describe, dotted


class WorkingCopy(BaseModel):
    """A case file as the editor holds it."""

    path: str
    #: The text that the changes are made to.
    source: str
    #: The text that should be at `path`, as opened or last saved. None if no file should be.
    stored: str | None = None
    #: As the case reader sees it, with every value as text.
    document: dict[str, Any]


class Problem(BaseModel):
    """A fault that keeps a case from being saved. Its message names only the field."""

    #: The keys and indices that lead to it.
    place: list[str | int]
    message: str


class Checked(BaseModel):
    """What is wrong with a working copy: its first fault, or else what the lint finds."""

    problem: Problem | None = None
    findings: list[dict[str, Any]] = []


class _Session(BaseModel):
    turns: list[dict[str, Any]]


class _Editable(BaseModel):
    """The least that the editor needs. Other faults can be mended in it."""

    sessions: list[_Session] = []
    questions: list[dict[str, Any]] = []


class Cases:
    def __init__(self, root: Root) -> None:
        self._root = root
        self._saving = threading.Lock()

    def open(self, path: str) -> WorkingCopy:
        file = self._locate(path)
        source = _as_stored(file)
        document = YamlText(file).value
        if source is None or source != _as_stored(file):
            raise InputError(f"{path}: changed while it was read. Reload the page.")
        try:
            _Editable.model_validate(document)
        except ValidationError as error:
            raise InputError(f"{path}: {describe(error)} Mend that in a text editor.") from None
        assert isinstance(document, dict)
        return WorkingCopy(path=path, source=source, stored=source, document=document)

    def check(self, copy: WorkingCopy) -> Checked:
        text = rewritten_file(copy.source, copy.document)
        return self._checked(text, self._root.locate(copy.path))

    def save(self, copy: WorkingCopy) -> dict[str, object]:
        file, text = self._locate(copy.path), rewritten_file(copy.source, copy.document)
        checked = self._checked(text, file)
        if checked.problem:
            return checked.model_dump()
        with self._saving:
            stored = _as_stored(file)
            if stored != copy.stored:
                raise InputError(f"Not saved: {copy.path} {_conflict(stored, copy.stored)}")
            try:
                if text != stored:
                    _write(file, text)
            except OSError as error:
                raise InputError(f"Not saved: {copy.path}: {error.strerror}.") from None
        return checked.model_dump() | {"source": text}

    def _checked(self, text: str, file: Path) -> Checked:
        """Check a text as if it were this file, which may have filler beside it."""
        with self._root.scratch_file("draft.memory.yaml", text) as scratch:
            try:
                source = _PlacedText(scratch)
                case = resolve_case(source, name_of(file), file.parent)
                questions = _Editable.model_validate(source.value).questions
                _require_values_to_forget(case, questions)
                return Checked(findings=_findings(case, questions))
            except _PlacedError as error:
                problem = Problem(place=error.place, message=str(error))
            except InputError as error:
                problem = Problem(place=[], message=str(error).replace(shown(scratch), "The case"))
        return Checked(problem=problem)

    def _locate(self, name: str) -> Path:
        file = self._root.locate(name)
        if not is_case_file(file):
            raise InputError(f"{name}: the name of a case file ends in .memory.yaml.")
        return file


def _as_stored(file: Path) -> str | None:
    """Return the file's text with its own line ends, or None if there is no file."""
    if not file.exists():
        return None
    read_text(file, CASE_FILE_MB)  # for its refusals; it would hide the line ends
    return file.read_bytes().decode()


def _conflict(found: str | None, expected: str | None) -> str:
    if expected is None:
        return "exists already. Save under another name to keep both."
    if found is None:
        return "was moved or deleted since you opened it. Save under another name to keep this."
    return (
        "was changed since you opened it. "
        "Reload the page to see the change, or save under another name to keep both."
    )


def _write(file: Path, text: str) -> None:
    mode = file.stat().st_mode if file.exists() else None
    # Replacing a file needs no right to write to it.
    if mode and not (mode & stat.S_IWUSR and os.access(file, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is read-only")
    write_atomically(file, text)
    if mode:
        file.chmod(mode)


class _PlacedError(InputError):
    def __init__(self, place: Location, message: str) -> None:
        super().__init__(message)
        self.place = list(place)


class _PlacedText(YamlText):
    def error(self, location: Location, cause: str, subject: str = "") -> InputError:
        if subject:
            cause = f"{_field_name(location)} {cause}"
        if len(location) == 2 and location[0] == "questions":
            location = (*location, "answer")  # a question as a whole can only lack its answer
        return _PlacedError(location, one_line(cause))


def _require_values_to_forget(case: Case, entries: list[dict[str, Any]]) -> None:
    """Refuse a question on forgetting that nothing could fail. A draft has yet to be reviewed."""
    for index, (question, entry) in enumerate(zip(case.questions, entries, strict=True)):
        if question.ability is not Ability.FORGETTING or question.forgotten or "draft" in entry:
            continue
        if case.load and not question.checklist and reason_unchecked(question, case.load()):
            message = "needs the value that should be forgotten, as it was said."
            raise _PlacedError(("questions", index, "forgotten"), message)


def _findings(case: Case, entries: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Return what the lint finds, with the ids that the questions have in the file."""
    ids = {each.id: entry["id"] for each, entry in zip(case.questions, entries, strict=True)}
    return [
        finding._asdict() | {"question_ids": [ids.get(each, each) for each in finding.question_ids]}
        for finding in lint(Suite(case.id, (case,)))
    ]


def _field_name(location: Location) -> str:
    """Return the keys after the last index, which the place in the editor does not show."""
    keys = list(takewhile(lambda step: isinstance(step, str), reversed(location)))
    if keys in (["user"], ["assistant"]):
        return "this turn"
    return dotted(keys[::-1])
