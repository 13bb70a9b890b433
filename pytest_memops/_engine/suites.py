"""Which suites a run is about: those named, else the project's case files, else the starter."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import cached_property
from pathlib import Path

from pytest_memops._core.model import Case, Suite
from pytest_memops._core.settings import Mode
from pytest_memops._datasets import STARTER, assemble, load_suite, named, starter_folder
from pytest_memops._datasets.casefile.cache import read_case_cached
from pytest_memops._datasets.casefile.discovery import lookalikes, name_uncollected
from pytest_memops._datasets.casefile.reader import is_case_file
from pytest_memops._datasets.errata import matches, with_disputes
from pytest_memops._datasets.hypotheses import AnswerRow, check_ids, read_answers
from pytest_memops._datasets.sampling import take_sample, take_shard
from pytest_memops._engine.config import RunConfig
from pytest_memops._gates.policy import KINDS
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import path_from, shown
from pytest_memops._util.text import counted, some_of

_PROJECT = "project"


#: The folders that pytest does not enter unless it is told otherwise.
_NORECURSEDIRS = ("*.egg", ".*", "_darcs", "build", "CVS", "dist", "node_modules", "venv", "{arch}")


def _is_ignored_by_default(path: Path) -> bool:
    is_environment = (path / "pyvenv.cfg").is_file() or (path / "conda-meta").is_dir()
    return is_environment or (path.is_dir() and any(fnmatch(path.name, p) for p in _NORECURSEDIRS))


@dataclass(frozen=True)
class CaseSearch:
    """Where the project's own case files are looked for, beside its root."""

    #: The files and folders that were named for this run.
    paths: Sequence[Path]
    is_ignored: Callable[[Path], bool] = _is_ignored_by_default
    #: The user has excluded it, so it need not be named as not collected.
    is_excluded: Callable[[Path], bool] = lambda path: False


class LoadedSuite:
    """A suite: whole, sampled, and the share of that which this run asks.

    It was looked for in `folders`, and its case files are among `files`.
    """

    def __init__(
        self, whole: Suite, config: RunConfig, folders: Sequence[Path], files: Iterable[Path]
    ) -> None:
        policy = config.policy
        self._root, self._folders, self._files = config.root, folders, files
        self._digests: dict[Mode, dict[str, str]] = {}
        self.warnings = whole.warnings
        self.whole = whole = with_disputes(whole, config.errata) if config.errata else whole
        self.sample = take_sample(whole, policy.sample) if policy.sample else whole
        self.share = take_shard(self.sample, *policy.shard) if policy.shard else self.sample
        if not config.answers and any(case.load is None for case in whole.cases):
            raise InputError(
                f'suite "{whole.name}" has questions with no history, so it can only judge '
                "answers made elsewhere, with --memory-answers=FILE."
            )

    def digests(self, mode: Mode) -> dict[str, str]:
        """Return the digest of each question of the whole suite, by its id."""
        if mode not in self._digests:
            own = (c.question_digests(with_answers=mode == "answer") for c in self.whole.cases)
            self._digests[mode] = {key: digest for each in own for key, digest in each.items()}
        return self._digests[mode]

    @cached_property
    def uncollected(self) -> list[str]:
        """The files that look like its cases and do not run, even if the user has ignored them."""
        read = {file.resolve() for file in self._files if is_case_file(file)}
        found = {f for top in self._folders for f in lookalikes(top) if f.resolve() not in read}
        return sorted(path_from(self._root, file) for file in found)


class Suites:
    """The suites of a run. Each is read when it is needed, so one ordinary test stays quick."""

    def __init__(self, config: RunConfig, search: CaseSearch) -> None:
        self._search = search
        self._config = config
        self.loaded: dict[str, LoadedSuite] = {}

    @cached_property
    def case_files(self) -> list[Path]:
        """The project's own case files."""
        found = [path for path in self._search.paths if is_case_file(path) and path.is_file()]
        return sorted({*found, *self._walk(self._folders)})

    @cached_property
    def uncollected(self) -> list[str]:
        """Warnings that name the files which look like the project's own, and do not run."""
        found = (
            file for top in self._folders for file in lookalikes(top, self._search.is_excluded)
        )
        collected = {file.resolve() for file in self.case_files}
        return name_uncollected(file for file in found if file.resolve() not in collected)

    @cached_property
    def project_name(self) -> str:
        is_starter = {file.parent for file in self.case_files} == {starter_folder()}
        name = STARTER if is_starter else _PROJECT
        return f"{name} files" if name in self._config.suites else name

    @cached_property
    def attached(self) -> dict[str, Path | None]:
        """The suites beside the project's own files: those named, or else the starter."""
        only_files = not any(path.is_dir() for path in self._search.paths)
        if only_files and not self._config.sources.is_option("suite"):
            return {}
        if self._config.suites or self.case_files:
            return self._config.suites
        self._refuse_standing_gates()
        return {STARTER: None}

    def describe(self) -> str:
        names = [
            f"{name} ({named.PUBLIC[name].credit})"
            if path is None and name in named.PUBLIC
            else name
            for name, path in self.attached.items()
        ]
        if self.case_files:
            names.append(f"{self.project_name} (*.memory.yaml: {len(self.case_files)})")
        elif self.attached and not self._config.suites:
            return f"{STARTER} (bundled; this project has no *.memory.yaml files)"
        return ", ".join(names) or "none"

    def load_attached(self) -> list[LoadedSuite]:
        cache = self._config.settings.cache_folder
        for name, path in self.attached.items():
            if name not in self.loaded:
                found = path or named.fetch(name, self._config.environment)
                self._add(load_suite(name, found, cache), [found], found.rglob("*"))
        return [self.loaded[name] for name in self.attached]

    def load_all(self) -> list[LoadedSuite]:
        self.load_attached()
        if self.case_files:
            self.share_of(self.case_files[0])
        return list(self.loaded.values())

    def share_of(self, file: Path) -> Suite:
        """Return what is to be asked of one of the project's files."""
        case_id = self._project_cases[file].id
        if self.project_name not in self.loaded:
            whole = assemble(self.project_name, self._project_cases.values())
            self._add(whole, self._folders, self.case_files)
        share = self.loaded[self.project_name].share
        own = (case for case in share.cases if case.id == case_id and case.questions)
        return Suite(share.name, tuple(own))

    @cached_property
    def answers(self) -> dict[str, AnswerRow]:
        return {row.question_id: row for row in self._answer_rows}

    def check_answers(self) -> None:
        path = self._config.answers
        if path is None:
            return
        ids = [q.id for suite in self.loaded.values() for _, q in suite.whole.questions()]
        if len(set(ids)) < len(ids):
            raise InputError(
                "--memory-answers: the suites share question ids. Judge one at a time."
            )
        check_ids(path, self._answer_rows, set(ids), whole=False)

    def check_errata(self) -> None:
        """Refuse errata that cover none of the run's questions, and warn of those that it lacks."""
        errata, suites = self._config.errata, self.loaded.values()
        found = {erratum for suite in suites for erratum, _ in matches(errata, suite.whole)}
        unknown = [erratum.question_id for erratum in errata if erratum not in found]
        if unknown and not found:
            raise InputError(f"--memory-errata: the suite has none of {some_of(unknown)}.")
        for suite in suites if unknown else ():
            lacked = f"{counted(len(unknown), 'question')} that the run's suites lack"
            suite.warnings.append(f"the errata list {lacked}: {some_of(unknown)}")

    @cached_property
    def _answer_rows(self) -> list[AnswerRow]:
        path = self._config.answers
        cases = [case for suite in self.loaded.values() for case in suite.whole.cases]
        return read_answers(path, cases) if path else []

    @cached_property
    def _project_cases(self) -> dict[Path, Case]:
        cache = self._config.settings.cache_folder
        cases = {file: read_case_cached(file, cache) for file in self.case_files}
        first_file: dict[str, Path] = {}
        for file, case in cases.items():
            if (other := first_file.setdefault(case.id, file)) != file:
                raise InputError(
                    f"{shown(other)} and {shown(file)}: more than one history is called {case.id}. "
                    'Give each its own file name or "name", or choose with --memory-suite.'
                )
        return cases

    @cached_property
    def _folders(self) -> list[Path]:
        """Where case files are looked for. pytest enters a folder that is named, even `build`."""
        if self._config.suites:
            return []
        return [*dict.fromkeys([self._config.root, *self._search.paths])]

    def _add(self, whole: Suite, folders: Sequence[Path], files: Iterable[Path]) -> None:
        loaded = self.loaded[whole.name] = LoadedSuite(whole, self._config, folders, files)
        loaded.warnings += self.uncollected

    def _walk(self, tops: list[Path]) -> Iterator[Path]:
        seen: set[Path] = set()
        is_ignored = self._search.is_ignored
        steps = (step for top in tops for step in os.walk(top, followlinks=True))
        for folder, folders, files in steps:
            here = Path(folder)
            if here.resolve() in seen:
                folders.clear()
                continue
            seen.add(here.resolve())
            folders[:] = sorted(name for name in folders if not is_ignored(here / name))
            candidates = filter(is_case_file, (here / name for name in files))
            yield from (path for path in candidates if not is_ignored(path))

    def _refuse_standing_gates(self) -> None:
        """Refuse the starter under gates that were written for the project's missing cases."""
        sources = self._config.sources
        standing = any(sources.ini_entries(kind) for kind in KINDS)
        standing |= bool(sources.text("baseline")) and not sources.is_option("baseline")
        if standing and not self._config.policy.gates_off:
            raise InputError(
                "gates are set in ini, but the project has no *.memory.yaml file. Name the suite "
                f"that they are for, as in memory_suite = {STARTER}."
                + "".join(f" Found, but {warning}." for warning in self.uncollected)
            )
