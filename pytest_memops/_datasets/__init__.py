"""Every format becomes the same model here. A file's format is known from its shape."""

from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from pytest_memops._datasets import case_file, locomo, longmemeval
from pytest_memops._datasets.records import first_keys
from pytest_memops._errors import InputError, did_you_mean
from pytest_memops._files import shown
from pytest_memops._model import Case, Suite
from pytest_memops._text import some_of

STARTER = "starter"


def starter_folder() -> Path:
    package = Path(__file__).parent.parent
    # A wheel carries the cases inside the package; a checkout keeps them beside it.
    return package / "_starter" if (package / "_starter").is_dir() else package.parent / "cases"


def load_suite(name: str, path: Path, cache_folder: Path) -> Suite:
    """Read one dataset file, or those of a folder."""
    if not path.exists():
        siblings = [each.name for each in path.parent.glob("*")]
        hint = did_you_mean(path.name, [STARTER, *siblings])
        raise InputError(f"{shown(path)}: no such file or folder.{hint}")
    cases = [case for file in _files(path) for case in _read(file, cache_folder)]
    if not any(case.questions for case in cases):
        raise InputError(f"{shown(path)}: holds no questions.")
    return assemble(name, cases)


def assemble(name: str, cases: Iterable[Case]) -> Suite:
    suite = Suite(name, tuple(cases))
    # Where each question has its own history, the two have one id.
    shared = [case.id for case in suite.cases if [case.id] != [q.id for q in case.questions]]
    for kind, ids, mend in (
        ("history", shared, 'its own file name or "name"'),
        ("question", [question.id for _, question in suite.questions()], "its own id"),
    ):
        if repeated := [each for each, count in Counter(ids).items() if count > 1]:
            raise InputError(
                f'suite "{name}": more than one {kind} is called {some_of(repeated)}. '
                f"Give each {mend}."
            )
    return suite


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    return sorted(filter(case_file.is_case_file, path.rglob("*"))) or sorted(
        file for file in path.glob("[!.]*") if file.suffix.lower() in (".json", ".jsonl")
    )


def _read(path: Path, cache_folder: Path) -> list[Case]:
    if path.suffix.lower() in (".yaml", ".yml"):
        return [case_file.read(path)]
    if (indexed := longmemeval.read_indexed(path, cache_folder)) is not None:
        return indexed
    keys = first_keys(path)
    if keys is None:
        return []
    if keys & locomo.KEYS:
        return locomo.read(path)
    if keys & longmemeval.KEYS:
        return longmemeval.read(path, cache_folder)
    raise InputError(
        f"{shown(path)}: is not LongMemEval, LoCoMo or a *.memory.yaml file. "
        f"Its first record has the keys: {some_of(sorted(keys)) or 'none'}."
    )
