"""Copies of a system's folder, kept between runs so that a history is ingested only once."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pytest_memops._core.protocol import Session
from pytest_memops._core.settings import Settings
from pytest_memops._systems.capabilities import maker_of
from pytest_memops._systems.instance import SystemSpec, new_folder
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.files import fingerprint, locked, shown

_FILES, _RECORD = "files", "store.json"


class Owner(BaseModel):
    """Whose a store is: what a new instance needs, to carry on with it."""

    scope_id: str
    conversations: int


class _Record(Owner):
    sizes: dict[str, int]


def folder_of_stores(spec: SystemSpec, settings: Settings) -> Path | None:
    """Return where the system's stores are kept, or None if it states no `store_version`."""
    version = getattr(maker_of(spec.factory), "store_version", None)
    if not isinstance(version, str | int | float | tuple):
        return None
    models = spec.llm and (spec.llm.model, spec.llm.embedding_model)
    key = fingerprint([settings.root, spec.name, version, dict(spec.options), models])
    return settings.cache_folder / "stores" / key


class WorkingStore:
    """The folder that one history's instances work in. It is copied only while none is open."""

    def __init__(self, kept_in: Path) -> None:
        self._kept_in = kept_in
        self.folder = new_folder()

    def has_kept(self, sessions: Sequence[Session]) -> bool:
        """Return whether there is a whole copy of the store that holds just these sessions."""
        place = self._place(sessions)
        try:
            return _record_in(place).sizes == _sizes(place / _FILES)
        except (OSError, ValidationError):
            return False

    def restore(self, sessions: Sequence[Session], _: Owner) -> Owner:
        """Put that copy in the folder's place, and return its owner."""
        with self._holding(sessions) as place:
            shutil.rmtree(self.folder)
            shutil.copytree(place / _FILES, self.folder, symlinks=True)
            return _record_in(place)

    def keep(self, sessions: Sequence[Session], owner: Owner) -> Owner:
        """Copy the folder. Its record is written last, and marks the copy as whole."""
        if not (sizes := _sizes(self.folder)):
            raise QuestionError(
                "the system has a store_version, but left nothing in scope.path when it closed."
            )
        with self._holding(sessions) as place:
            shutil.rmtree(place, ignore_errors=True)
            shutil.copytree(self.folder, place / _FILES, symlinks=True)
            record = _Record(**dict(owner), sizes=sizes)
            (place / _RECORD).write_text(record.model_dump_json(), encoding="utf-8")
        return owner

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def _place(self, sessions: Sequence[Session]) -> Path:
        return self._kept_in / fingerprint([asdict(session) for session in sessions])

    @contextmanager
    def _holding(self, sessions: Sequence[Session]) -> Iterator[Path]:
        place = self._place(sessions)
        try:
            self._kept_in.mkdir(mode=0o700, parents=True, exist_ok=True)
            with locked(place):
                yield place
        except OSError as error:
            raise QuestionError(f"the store in {shown(place)} cannot be copied: {error}") from None


def _record_in(place: Path) -> _Record:
    return _Record.model_validate_json((place / _RECORD).read_bytes())


def _sizes(folder: Path) -> dict[str, int]:
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.stat().st_size for path in files}
