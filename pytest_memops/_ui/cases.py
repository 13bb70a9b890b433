"""Opens, checks and saves case files for the editor."""

import re
import threading
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from pytest_memops._datasets.casefile import reader as case_file
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._ui.problems import problem_in
from pytest_memops._ui.rewriting import rewritten
from pytest_memops._ui.root import Root
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, write_atomically
from pytest_memops._util.limits import CASE_FILE_MB
from pytest_memops._util.validation import describe

_BOM = "\ufeff"


class Draft(BaseModel):
    path: str
    #: The file's text when it was opened or last saved.
    source: str
    #: `path` is where that text came from. If not, no file may be there yet.
    replaces: bool = False
    #: As the case reader sees it, with every value as text.
    document: dict[str, Any]

    def as_text(self) -> str:
        """With the line ends, and the byte order mark, that the file had."""
        text = rewritten(re.sub(r"\r\n?", "\n", self.source.removeprefix(_BOM)), self.document)
        text = text.replace("\n", "\r\n") if "\r\n" in self.source else text
        return _BOM + text if self.source.startswith(_BOM) else text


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
        return {"problem": problem_in(draft.as_text(), folder, self._root)}

    def save(self, draft: Draft) -> dict[str, object]:
        file, text = self._locate(draft.path), draft.as_text()
        if problem := problem_in(text, file.parent, self._root):
            return {"problem": problem}
        with self._saving:
            stored = _as_stored(file)
            if stored is not None and stored != (draft.source if draft.replaces else None):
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
        if not case_file.is_case_file(file):
            raise InputError(f"{name}: the name of a case file ends in .memory.yaml.")
        return file


def _as_stored(file: Path) -> str | None:
    if not file.exists():
        return None
    read_text(file, CASE_FILE_MB)  # for its refusals; it would hide the line ends
    return file.read_bytes().decode(errors="replace")
