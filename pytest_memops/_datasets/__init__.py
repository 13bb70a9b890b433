"""Every format becomes the same model here. A file's format is known from its shape."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path

from pytest_memops._core.model import Case, Suite
from pytest_memops._datasets import named, table
from pytest_memops._datasets.casefile import reader as case_file
from pytest_memops._datasets.casefile.discovery import lookalikes, name_uncollected
from pytest_memops._datasets.formats import halumem, locomo, longmemeval, memops, third_party
from pytest_memops._datasets.formats.personamem import as_locomo, version_1, version_2
from pytest_memops._datasets.logs import chat_log
from pytest_memops._datasets.named import STARTER, starter_folder
from pytest_memops._datasets.records import first_record
from pytest_memops._util.environment import cache_folder
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.files import shown
from pytest_memops._util.text import some_of

__all__ = ["STARTER", "starter_folder"]


def is_name(typed: str, path: Path) -> bool:
    """A file or folder comes before a name, except the starter's."""
    return typed == STARTER or (typed.lower() in named.NAMES and not path.exists())


def name_of(path: Path) -> str:
    return path.absolute().name if path.is_dir() else path.stem.removesuffix(".memory")


def locate(typed: str, environment: Mapping[str, str]) -> tuple[str, Path]:
    """The name and path of a suite that was typed on a command line."""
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
    """Of one dataset file, or those of a folder."""
    if not path.exists():
        siblings = [each.name for each in path.parent.glob("*")]
        hint = did_you_mean(path.name, [*named.NAMES, *siblings])
        raise InputError(f"{shown(path)}: no such file or folder.{hint}")
    if (cases := third_party.read(path)) is not None:
        return cases
    if not path.is_dir():
        return _read(path, cache_folder)
    if stages := memops.stage_files(path):
        return [case for file in stages for case in memops.read(file)]
    files = _files(path)
    cases = [case for file in files for case in read_cases(file, cache_folder)]
    warnings = name_uncollected({*lookalikes(path)} - {*files})
    if warnings and not cases:
        raise InputError(f"{shown(path)}: holds no questions; {warnings[0]}.")
    return [replace(case, warnings=(*case.warnings, *warnings)) for case in cases]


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


def _files(folder: Path) -> list[Path]:
    return (
        sorted(filter(case_file.is_case_file, folder.rglob("*")))
        or sorted(filter(_holds_questions, folder.glob("[!.]*")))
        or sorted(folder.rglob(version_2.FILE))
    )


def _holds_questions(file: Path) -> bool:
    name = file.name.lower()
    if name.endswith(table.SUFFIXES):  # a folder of JSON may hold any other table
        has_contexts = any(file.parent.glob(f"{version_1.CONTEXTS}*"))
        return name == version_2.FILE or (name.startswith("questions") and has_contexts)
    return name.endswith((".json", ".jsonl")) and not name.startswith(version_1.CONTEXTS)


def _read(path: Path, cache_folder: Path) -> list[Case]:
    if path.suffix.lower() in (".yaml", ".yml"):
        return [case_file.read(path)]
    if path.suffix.lower() in table.SUFFIXES:
        return _read_table(path)
    if (indexed := longmemeval.read_indexed(path, cache_folder)) is not None:
        return indexed
    first = first_record(path)
    return [] if first is None else _read_json(path, first, cache_folder)


def _read_json(path: Path, first: Mapping[str, object], cache_folder: Path) -> list[Case]:
    if first.keys() & locomo.KEYS:
        asked = first.get("qa")
        is_copy = isinstance(asked, list) and any(
            as_locomo.KEY in q for q in asked if type(q) is dict
        )
        return as_locomo.read(path) if is_copy else locomo.read(path)
    if first.keys() & longmemeval.KEYS:
        return longmemeval.read(path, cache_folder)
    for reader in (memops, halumem):
        if first.keys() >= reader.KEYS:
            return list(reader.read(path))
    if first.keys() & chat_log.KEYS:
        raise InputError(f"{shown(path)}: is a chat log. `memops convert` makes a case of it.")
    if path.name.lower().startswith(version_1.CONTEXTS):
        raise InputError(f"{shown(path)}: holds only contexts. Name the questions' CSV beside it.")
    raise InputError(
        f"{shown(path)}: is not LongMemEval, LoCoMo, MemOps, HaluMem, PersonaMem or a "
        f"*.memory.yaml file. Its first record has the keys: {some_of(sorted(first)) or 'none'}."
    )


def _read_table(path: Path) -> list[Case]:
    rows = table.read_table(path, "correct_answer")
    if (first := next(rows, None)) is None:
        return []
    reader = version_2 if version_2.COLUMN in first.cells else version_1
    return list(reader.read(path, chain([first], rows)))
