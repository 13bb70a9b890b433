"""Writes case files, each of a size and under a name that will open anywhere."""

import re
from pathlib import Path

from pytest_memops._datasets.case_file import SUFFIXES
from pytest_memops._errors import InputError
from pytest_memops._files import fingerprint
from pytest_memops._limits import CASE_FILE_MB


def write_case(path: Path, case_id: str, text: str) -> None:
    if len(content := text.encode()) > CASE_FILE_MB * 2**20:
        raise InputError(f"{case_id} is over the {CASE_FILE_MB} MB that a case may be.")
    path.write_bytes(content)


class CaseFolder:
    def __init__(self, path: Path) -> None:
        path.mkdir()
        self._path = path
        self._taken: set[str] = set()

    def add(self, case_id: str, text: str) -> None:
        name = re.sub(r"[^\w-]+", "-", case_id)[:60]
        if name.lower() in self._taken:  # some file systems ignore case
            name += f"-{fingerprint(case_id)[:8]}"
        self._taken.add(name.lower())
        write_case(self._path / f"{name}{SUFFIXES[0]}", case_id, text)
