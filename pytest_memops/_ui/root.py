"""The one folder that the server may read and write."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from pytest_memops._util.errors import InputError

_NOT_THE_USERS = ("node_modules", "__pycache__", "site-packages")


@dataclass(frozen=True)
class Root:
    """The served folder, with its links resolved."""

    path: Path

    def locate(self, name: str) -> Path:
        """Return the path that a request names, and refuse one that is hidden or outside."""
        path = Path(os.path.normpath(self.path / name))
        if "\0" in name or not path.is_relative_to(self.path) or not self.holds(path):
            raise InputError(f"{name}: is outside {self.path}, which is all that this serves.")
        if any(part.startswith(".") for part in path.relative_to(self.path).parts):
            raise InputError(f"{name}: hidden files and folders are not served.")
        return path

    def holds(self, path: Path) -> bool:
        """Return whether the path is inside, once links are followed."""
        return Path(os.path.realpath(path)).is_relative_to(self.path)

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    @contextmanager
    def scratch_file(self, name: str, text: str) -> Iterator[Path]:
        """Yield a temporary file that holds the text, for a reader that takes only files."""
        with TemporaryDirectory(prefix=".memops-", dir=self.path) as folder:
            file = Path(folder, name)
            file.write_bytes(text.encode())
            yield file

    def folders(self) -> Iterator[tuple[Path, list[Path]]]:
        """Yield each folder with its files, without what is hidden, installed or elsewhere."""
        for folder, folders, files in os.walk(self.path):
            here = Path(folder)
            folders[:] = sorted(name for name in folders if _is_the_users(here / name))
            paths = (here / name for name in sorted(files) if not name.startswith("."))
            yield here, [path for path in paths if path.is_file() and self.holds(path)]


def _is_the_users(folder: Path) -> bool:
    is_environment = os.path.lexists(folder / "pyvenv.cfg")
    return not (folder.name.startswith(".") or folder.name in _NOT_THE_USERS or is_environment)
