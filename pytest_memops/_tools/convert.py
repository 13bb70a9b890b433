"""Writes a suite out again, as case files or in LongMemEval's format."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tqdm import tqdm

from pytest_memops._core.model import Suite
from pytest_memops._datasets.casefile.writer import CaseFolder, as_yaml, write_case
from pytest_memops._datasets.formats.longmemeval import as_rows
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import creating


@contextmanager
def writing(out: Path) -> Iterator[Path]:
    """Yield where to make `out`, which appears whole or not at all, and replaces nothing."""
    try:
        with creating(out) as scratch:
            yield scratch
    except OSError as error:
        raise InputError(f"{out}: {error.strerror}.") from None


def write_cases(suite: Suite, out: Path) -> None:
    """Write a folder of case files, or a single file if `out` is named like YAML."""
    if _is_one_file(out) and len(suite.cases) > 1:
        raise InputError(f"{suite.name} has {len(suite.cases)} histories, so --out needs a folder.")
    description = f"Converted from {suite.name}."
    cases = tqdm(suite.cases, unit="history", disable=None, leave=False)
    texts = ((case.id, as_yaml(case, description, exact=bool(case.questions))) for case in cases)
    write_user_cases(texts, out)


def _is_one_file(out: Path) -> bool:
    return out.suffix.lower() in (".yaml", ".yml")


def write_user_cases(texts: Iterable[tuple[str, str]], out: Path) -> int:
    """Write each user's case, given as its id and its text, and return how many there were."""
    count = 0
    with writing(out) as path:
        write = partial(write_case, path) if _is_one_file(out) else CaseFolder(path).add
        for count, (case_id, text) in enumerate(texts, 1):
            if _is_one_file(out) and count > 1:
                raise InputError(
                    f"--out={out}: a case file holds one user, and the log has more. "
                    "Name a folder, or take one user with --sample=1."
                )
            write(case_id, text)
    return count


def write_longmemeval(suite: Suite, out: Path) -> list[str]:
    """Write one JSON file, and return the ids of the questions that it cannot hold whole."""
    lossy: list[str] = []
    with writing(out) as path, path.open("w", encoding="utf-8", newline="\n") as file:
        rows = (row for case in suite.cases for row in as_rows(case, lossy.append))
        for number, row in enumerate(rows):
            file.write((",\n" if number else "[\n") + json.dumps(row))
        if not file.tell():
            raise InputError(f"{suite.name} has no questions, and that format holds nothing else.")
        file.write("\n]\n")
    return lossy
