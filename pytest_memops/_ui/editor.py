"""The editor's routes: they open, check and save case files, and read pasted chat logs."""

import re
import threading
from itertools import takewhile
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from pytest_memops._core.protocol import Session
from pytest_memops._datasets.casefile.reader import is_case_file, resolve_case
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._datasets.logs import chat_log
from pytest_memops._ui.rewriting import rewritten
from pytest_memops._ui.root import Root
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown, write_atomically
from pytest_memops._util.limits import CASE_FILE_MB
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import Location, describe, dotted

_BOM = "\ufeff"
_LABEL = re.compile(r"^[ \t]*(user|human|me|assistant|ai|bot)[ \t]*:", re.IGNORECASE | re.MULTILINE)
_USERS = ("user", "human", "me")
_ARRAY_A_LINE = re.compile(r"\]\s*\n\[")


class Draft(BaseModel):
    """A case file as the editor holds it."""

    path: str
    #: The file's text when it was opened or last saved.
    source: str
    #: `path` is where that text came from. If not, no file may be there yet.
    replaces: bool = False
    #: As the case reader sees it, with every value as text.
    document: dict[str, Any]

    def as_text(self) -> str:
        """Return the text to save, with the line ends and byte order mark that the file had."""
        text = rewritten(re.sub(r"\r\n?", "\n", self.source.removeprefix(_BOM)), self.document)
        if "\r\n" in self.source:
            text = text.replace("\n", "\r\n")
        if self.source.startswith(_BOM):
            text = _BOM + text
        return text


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

    def open(self, path: str) -> Draft:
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
        return Draft(path=path, source=source, replaces=True, document=document)

    def check(self, draft: Draft) -> dict[str, object]:
        folder = self._root.locate(draft.path).parent
        return {"problem": _problem_in(draft.as_text(), folder, self._root)}

    def save(self, draft: Draft) -> dict[str, object]:
        file, text = self._locate(draft.path), draft.as_text()
        if problem := _problem_in(text, file.parent, self._root):
            return {"problem": problem}
        with self._saving:
            stored = _as_stored(file)
            if stored is not None and not (draft.replaces and stored == draft.source):
                cause = "was changed since you opened it" if draft.replaces else "exists already"
                raise InputError(
                    f"Not saved: {draft.path} {cause}. Save under another name to keep both."
                )
            mode = None if stored is None else file.stat().st_mode
            write_atomically(file, text)
            if mode:
                file.chmod(mode)
        return {"problem": None, "source": text}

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


class Problem(BaseModel):
    """A fault in a draft. It is shown in place, so its message names only the field."""

    #: The keys and indices that lead to it.
    place: list[str | int]
    message: str


class _PlacedError(InputError):
    def __init__(self, place: Location, message: str) -> None:
        super().__init__(message)
        self.place = list(place)


class _DraftText(YamlText):
    def error(self, location: Location, cause: str, subject: str = "") -> InputError:
        if subject:
            cause = f"{_field_name(location)} {cause}"
        if len(location) == 2 and location[0] == "questions":
            location = (*location, "answer")  # a question as a whole can only lack its answer
        return _PlacedError(location, one_line(cause))


def _problem_in(text: str, folder: Path, root: Root) -> Problem | None:
    """Return the draft's first fault, if any. `folder` is where it will stand, with its filler."""
    with root.scratch_file("draft.memory.yaml", text) as file:
        try:
            resolve_case(_DraftText(file), "draft", folder)
        except _PlacedError as error:
            return Problem(place=error.place, message=str(error))
        except InputError as error:
            return Problem(place=[], message=str(error).replace(shown(file), "The draft"))
    return None


def _field_name(location: Location) -> str:
    """Return the keys after the last index, which the place in the editor does not show."""
    keys = list(takewhile(lambda step: isinstance(step, str), reversed(location)))
    if keys in (["user"], ["assistant"]):
        return "this turn"
    return dotted(keys[::-1])


class Pasted(BaseModel):
    """A transcript, or messages as JSON."""

    text: str


def sessions_in(root: Root, pasted: Pasted) -> list[dict[str, object]]:
    text = pasted.text.removeprefix(_BOM).strip().replace("\r\n", "\n")
    if not text.startswith(("[", "{")):
        return [_transcript(text)]
    name = "log.jsonl" if _ARRAY_A_LINE.search(text) else "log.json"
    with root.scratch_file(name, text) as file:
        try:
            case = chat_log.read(file)
        except InputError as error:
            raise InputError(str(error).replace(shown(file), "The log")) from None
    assert case.load is not None
    return [*map(_session, case.load().sessions)]


def _session(session: Session) -> dict[str, object]:
    turns = []
    for turn in session.turns:
        speaker = {} if turn.speaker == turn.role else {"speaker": turn.speaker}
        turns.append({turn.role: turn.content, **speaker})
    date = {"at": session.at.isoformat(" ", "minutes")} if session.at else {}
    return {**date, "turns": turns}


def _transcript(text: str) -> dict[str, object]:
    before, *rest = _LABEL.split(text)
    if before or not rest:
        raise InputError('Start each turn with "User:" or "Assistant:", or paste messages as JSON.')
    roles = ("user" if label.lower() in _USERS else "assistant" for label in rest[::2])
    return {"turns": [{role: said.strip()} for role, said in zip(roles, rest[1::2], strict=True)]}
