"""Reads a suite from any file or folder. The benchmarks' formats are listed in `formats`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from pytest_memops._core.model import Case, Suite
from pytest_memops._datasets import named
from pytest_memops._datasets.casefile.cache import read_case_cached
from pytest_memops._datasets.casefile.discovery import lookalikes, name_uncollected
from pytest_memops._datasets.casefile.reader import is_case_file
from pytest_memops._datasets.formats import FORMATS, third_party
from pytest_memops._datasets.formats.base import Dataset
from pytest_memops._datasets.logs import chat_log
from pytest_memops._datasets.named import STARTER, starter_folder
from pytest_memops._datasets.records import is_json, read_records
from pytest_memops._util.environment import cache_folder
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.files import shown
from pytest_memops._util.text import some_of

__all__ = ["STARTER", "starter_folder"]


def is_name(typed: str, path: Path) -> bool:
    """Return whether `typed` names a suite. A path that exists wins, except over the starter."""
    return typed == STARTER or (typed.lower() in named.NAMES and not path.exists())


def name_of(path: Path) -> str:
    return path.absolute().name if path.is_dir() else path.stem.removesuffix(".memory")


def locate(typed: str, environment: Mapping[str, str]) -> tuple[str, Path]:
    """Return the name and path of a suite that was typed on a command line."""
    if is_name(typed, path := Path(typed)):
        return typed.lower(), named.fetch(typed.lower(), environment)
    return name_of(path), path


def open_suite(typed: str, environment: Mapping[str, str]) -> Suite:
    return load_suite(*locate(typed, environment), cache_folder(environment))


def load_suite(name: str, path: Path, cache_folder: Path) -> Suite:
    cases = read_cases(path, cache_folder)
    if not any(case.questions for case in cases):
        raise InputError(f"{shown(path)}: holds no questions.")
    return assemble(name, cases)


def read_cases(path: Path, cache_folder: Path) -> list[Case]:
    """Return the cases of a dataset file, or of a folder of them."""
    if not path.exists():
        siblings = [each.name for each in path.parent.glob("*")]
        hint = did_you_mean(path.name, [*named.NAMES, *siblings])
        raise InputError(f"{shown(path)}: no such file or folder.{hint}")
    if (cases := third_party.read(path)) is not None:
        return cases
    if path.suffix.lower() in (".yaml", ".yml") and not path.is_dir():
        return [read_case_cached(path, cache_folder)]
    if path.suffix.lower() in (".zip", ".gz", ".parquet") and path.is_file():
        raise InputError(f"{shown(path)}: is packed. Give the dataset's name, or its JSON files.")
    dataset = Dataset(path, cache_folder)
    for candidate in FORMATS:
        if candidate.recognises(dataset):
            return candidate.read(dataset)
    if path.is_dir():
        return _read_folder(path, cache_folder)
    if not any(read_records(path)):
        return []
    if dataset.first.keys() & chat_log.KEYS:
        raise InputError(f"{shown(path)}: is a chat log. `memops convert` makes a case of it.")
    raise InputError(
        f"{shown(path)}: is not {', '.join(each.name for each in FORMATS)}, a *.memory.yaml file "
        'or messages with a "role" and "content". '
        f"Its first record has the keys: {some_of(sorted(dataset.first)) or 'none'}."
    )


def _read_folder(folder: Path, cache_folder: Path) -> list[Case]:
    files = sorted(filter(is_case_file, folder.rglob("*"))) or _benchmark_files(folder)
    cases = [case for file in files for case in read_cases(file, cache_folder)]
    warnings = name_uncollected({*lookalikes(folder)} - {*files})
    if warnings and not cases:
        raise InputError(f"{shown(folder)}: holds no questions; {warnings[0]}.")
    return [replace(case, warnings=(*case.warnings, *warnings)) for case in cases]


def _benchmark_files(folder: Path) -> list[Path]:
    """Return the dataset files at the top of a folder or, if there are none, those below it."""
    found = {file for each in FORMATS for file in each.files_in(folder)}
    for file in filter(is_json, folder.glob("[!.]*")):
        if not any(each.is_companion(file) for each in FORMATS):
            found.add(file)
    return sorted([file for file in found if file.parent == folder] or found)


def assemble(name: str, cases: Iterable[Case]) -> Suite:
    suite = Suite(name, tuple(cases))
    for kind, repeated in repeated_ids(suite):
        mend = "its own id" if kind == "question" else 'its own file name or "name"'
        raise InputError(
            f'suite "{name}": more than one {kind} is called {some_of(repeated)}. Give each {mend}.'
        )
    return suite


def repeated_ids(suite: Suite) -> Iterator[tuple[str, list[str]]]:
    # Where each question has its own history, the two have one id.
    shared = [case.id for case in suite.cases if [case.id] != [q.id for q in case.questions]]
    for kind, ids in (("history", shared), ("question", [q.id for _, q in suite.questions()])):
        if repeated := [each for each, count in Counter(ids).items() if count > 1]:
            yield kind, repeated
