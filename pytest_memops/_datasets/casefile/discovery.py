"""Finds the files that look like case files, so that none is left out of a run in silence."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from pytest_memops._datasets.casefile.reader import SUFFIXES, is_case_file
from pytest_memops._util.files import shown
from pytest_memops._util.text import some_of

_NEAR_NAME = re.compile(r"\.memory\W{0,3}ya?ml", re.IGNORECASE)
_MAY_HOLD_A_CASE = re.compile(r"\.(?:ya?ml|memory)\b|memor.{0,12}\.(?:txt|json)$", re.IGNORECASE)
#: What editors, merges and macOS leave beside a file.
_LEFTOVER = re.compile(r"^\.[_#]|(?:[~#]|\.(?:bak|orig|rej|sw[a-p]|lock|license))$", re.IGNORECASE)
_CASE_KEYS = re.compile(rb"""\bsessions["']?:.*?\bturns["']?:""", re.IGNORECASE | re.DOTALL)
_HEAD_BYTES = 4096
_MOST_NAMED = 20

_TOOL_FOLDERS = frozenset(
    {"node_modules", "site-packages", "__pycache__", ".git", ".hg", ".svn", ".tox", ".nox"}
    | {"venv", ".venv", ".eggs", ".cache"}
)
#: Of a virtual environment, a conda environment and a cache.
_TOOL_MARKERS = frozenset({"pyvenv.cfg", "conda-meta", "CACHEDIR.TAG"})


def lookalikes(top: Path, is_left_out: Callable[[Path], bool] = lambda _: False) -> Iterator[Path]:
    """Yield each file below a folder that has nearly the name of a case file, or the content."""
    for folder, folders, files in os.walk(top):
        here = Path(folder)
        if here != top and not _TOOL_MARKERS.isdisjoint([*folders, *files]):
            folders.clear()
            continue
        folders[:] = [n for n in folders if n not in _TOOL_FOLDERS and not is_left_out(here / n)]
        for name in filter(_MAY_HOLD_A_CASE.search, files):
            if _looks_like_a_case(here / name) and not is_left_out(here / name):
                yield here / name


def name_uncollected(files: Iterable[Path]) -> list[str]:
    """Return a warning for each cause, with the files and the mend."""
    left = sorted(set(files))
    by_cause = {
        f"A case file's name ends in {SUFFIXES[0]}, and does not start with a dot": [
            shown(path) for path in left if not is_case_file(path)
        ],
        "The folder is one of pytest's norecursedirs. Give pytest its path, or --ignore it": [
            shown(path) for path in left if is_case_file(path)
        ],
    }
    return [
        f"not collected: {some_of(names, _MOST_NAMED)}. {cause}"
        for cause, names in by_cause.items()
        if names
    ]


def _looks_like_a_case(path: Path) -> bool:
    if _LEFTOVER.search(path.name):
        return False
    if _NEAR_NAME.search(path.name):
        return True
    try:
        if not path.is_file():  # opening a pipe would block
            return False
        with path.open("rb") as file:
            return bool(_CASE_KEYS.search(file.read(_HEAD_BYTES)))
    except OSError:
        return False
