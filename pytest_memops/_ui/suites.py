"""Finds datasets, and shows them one history at a time."""

from functools import lru_cache
from pathlib import Path

from pytest_memops._core.model import History, Question, Suite
from pytest_memops._datasets import STARTER, starter_folder, table
from pytest_memops._datasets.casefile.reader import is_case_file
from pytest_memops._scoring.evidence import needed_evidence
from pytest_memops._tools.lint import lint, read_unchecked
from pytest_memops._ui.root import Root
from pytest_memops._util.environment import cache_folder, read_environment
from pytest_memops._util.errors import InputError

_DATA_SUFFIXES = (".json", ".jsonl", *table.SUFFIXES)
_SHOWN = (
    "id",
    "ability",
    "category",
    "text",
    "options",
    "gold",
    "at",
    "after",
    "stale",
    "forgotten",
)


class Suites:
    def __init__(self, root: Root) -> None:
        self._root = root

    def files(self) -> dict[str, object]:
        """Return each folder's case files, and the files of data that may be datasets."""
        folders = []
        for folder, files in self._root.folders():
            cases = [file.name for file in files if is_case_file(file)]
            data = [file.name for file in files if file.suffix.lower() in _DATA_SUFFIXES]
            is_report = folder / "verdicts.jsonl" in files
            if (cases or data) and not is_report:
                folders.append({"path": self._root.name_of(folder), "cases": cases, "data": data})
        return {"root": str(self._root.path), "folders": folders}

    def outline(self, path: str) -> dict[str, object]:
        histories = [
            {
                "id": case.id,
                "first": case.questions[0].text if case.questions else "",
                "questions": [question.id for question in case.questions],
            }
            for case in self._suite(path).cases
        ]
        return {"histories": histories, "editable": is_case_file(self.locate(path))}

    def history(self, path: str, number: int) -> dict[str, object]:
        cases = self._suite(path).cases
        if not 0 <= number < len(cases):
            raise InputError(f"{path}: has changed. Reload the page.")
        case = cases[number]
        history = case.load() if case.load else None
        questions = [_question(each, history) for each in case.questions]
        return {"sessions": history.sessions if history else [], "questions": questions}

    def findings(self, path: str) -> list[object]:
        return [finding._asdict() for finding in lint(self._suite(path))]

    def locate(self, name: str) -> Path:
        if name == STARTER:
            return starter_folder()
        path = self._root.locate(name)
        for each in _contents(path):
            if not self._root.holds(each):
                raise InputError(f"{self._root.name_of(each)}: is a link out of {self._root.path}.")
        return path

    def _suite(self, name: str) -> Suite:
        path = self.locate(name)
        stats = [file.stat() for file in (path, *_contents(path)) if file.exists()]
        cache = cache_folder(read_environment(self._root.path))
        return _loaded(path, cache, tuple((stat.st_mtime_ns, stat.st_size) for stat in stats))


@lru_cache(maxsize=2)
def _loaded(path: Path, cache: Path, version: object) -> Suite:
    """Return the suite. `version` only tells a changed file from the one that is cached."""
    return read_unchecked(path.name, path, cache)


def _contents(path: Path) -> list[Path]:
    """Return all in a folder that a reader of datasets might open."""
    suffixes = (*_DATA_SUFFIXES, ".yaml", ".yml")
    return [each for each in path.rglob("*") if each.suffix.lower() in suffixes or each.is_dir()]


def _question(question: Question, history: History | None) -> dict[str, object]:
    evidence = []
    if history:
        cited, needed = history.evidence[question.id], needed_evidence(history, question)
        evidence = [{"turn": e.turn.id, "text": e.text, "needed": e in needed} for e in cited]
    return {name: getattr(question, name) for name in _SHOWN} | {"evidence": evidence}
