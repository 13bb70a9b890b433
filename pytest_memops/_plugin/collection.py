"""Collects questions, and refuses bad input before any of them runs."""

from abc import ABC, abstractmethod
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from pytest_memops._core.model import Suite
from pytest_memops._datasets import STARTER
from pytest_memops._engine.suites import Suites
from pytest_memops._plugin.config import case_search, run_config
from pytest_memops._plugin.items import (
    ASSIGNMENT,
    Body,
    Resolver,
    SuiteModule,
    fixture_definitions,
    scorer_names,
    with_exact_abilities,
)
from pytest_memops._systems.registry import require_known
from pytest_memops._util.errors import InputError


class FilelessCollector(ABC):
    """Adds items that come from no file. In their ids, `names` stand where a file's would."""

    def __init__(self, config: pytest.Config, names: Iterable[str]) -> None:
        self._run = run_config(config)
        self._resolver = Resolver(config)
        self._folders: list[pytest.Directory] = []
        self._refusal: InputError | None = None
        self._prefixes = tuple(f"{name}::" for name in names)
        # An id such as `starter::rag[...]` names no file, so pytest itself would refuse it.
        self._named_ids = {each for each in config.args if each.startswith(self._prefixes)}
        config.args = [argument for argument in config.args if argument not in self._named_ids]
        self._only_named_ids = bool(self._named_ids) and not config.args
        if self._only_named_ids:
            config.args = [str(config.rootpath)]  # for the fixtures in its conftest files

    @abstractmethod
    def _modules(self, session: pytest.Session) -> Iterable[pytest.Module]: ...

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Directory):
            self._folders.append(collector)

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        uses = fixture_definitions("memory", metafunc.definition)
        is_ours = bool(uses) and uses[-1].func.__module__ == __package__
        if "memory" in metafunc.fixturenames and is_ours and not self._run.answers:
            with self._refusing_later():
                for system in self._run.systems:
                    self._resolver.fixtures(system, metafunc.definition)
            # With one system the id stays bare, and so do the names of its snapshots.
            if len(self._run.systems) > 1:
                metafunc.parametrize("memory", self._run.systems, indirect=True)

    def _attach(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        with self._refusing_later():
            if not self._refusal:
                modules = list(self._modules(session))
                items += [item for module in modules for item in session.genitems(module)]
                self._check_names(session, items)
        if self._refusal:
            items.clear()
            raise pytest.UsageError(str(self._refusal))

    @contextmanager
    def _refusing_later(self) -> Iterator[None]:
        """Hold an error back: inside a collector it would be a traceback, and exit 2."""
        try:
            yield
        except InputError as error:
            self._refusal = self._refusal or error

    def _check_names(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        """Refuse a name that is no fixture, system or model, even if nothing would use it."""
        places = [session, *self._folders, *{item.parent for item in items if item.parent}]

        def is_anywhere(name: str) -> bool:
            return any(fixture_definitions(name, place) for place in places)

        for system in self._run.systems:
            if self._run.sources.is_option("system") and not is_anywhere(system):
                require_known(system)
        for role, name in scorer_names(self._run).items():
            if is_anywhere(name):
                self._run.mark_own(role)
        self._run.check_models()

    def _host(self, system: str, session: pytest.Session) -> pytest.Collector:
        """Return where a suite from elsewhere is placed: the topmost folder with its fixtures."""
        names = [system, *scorer_names(self._run).values()]
        needed = [n for n in names if any(fixture_definitions(n, f) for f in self._folders)]
        seeing = {
            folder.path: folder
            for folder in self._folders
            if needed and all(fixture_definitions(name, folder) for name in needed)
        }
        topmost = [folder for path, folder in seeing.items() if path.parent not in seeing]
        root = (folder for folder in self._folders if folder.path == session.config.rootpath)
        if len(topmost) > 1 and not fixture_definitions(needed[0], session):
            places = " and ".join(folder.nodeid for folder in topmost)
            raise InputError(
                f'"{needed[0]}" is a fixture in {places}. Give pytest one of those paths.'
            )
        return next(iter(topmost), None) or next(root, session)

    def _keep_named_ids(self, items: list[pytest.Item]) -> None:
        if not self._named_ids:
            return
        ids = {item: {item.nodeid, item.nodeid.partition("[")[0]} for item in items}
        if unknown := self._named_ids.difference(*ids.values()):
            raise pytest.UsageError(f"not found: {min(unknown)}")
        items[:] = [
            item
            for item in items
            if ids[item] & self._named_ids
            or not (self._only_named_ids or item.nodeid.startswith(self._prefixes))
        ]


class Collection(FilelessCollector):
    """Collects each suite's questions, as tests whose body is `body`."""

    def __init__(self, config: pytest.Config, body: Body) -> None:
        super().__init__(config, run_config(config).suites or [STARTER])
        self.suites = Suites(self._run, case_search(config))
        self._body = body
        #: Every question that was collected, selected or not.
        self.questions: list[pytest.Item] = []
        self.is_complete = False

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        config = session.config
        if config.args_source is pytest.Config.ArgsSource.TESTPATHS:
            paths = [config.rootpath / argument for argument in config.args]
            config.args += [
                str(file)
                for file in self.suites.case_files
                if not any(map(file.is_relative_to, paths))
            ]

    def pytest_report_header(self) -> list[str]:
        return [f"memops: {warning}." for warning in self.suites.uncollected]

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> SuiteModule | None:
        if file_path not in self.suites.case_files:
            return None
        suite, systems = Suite("", ()), {}
        with self._refusing_later():
            if not self._refusal:
                suite = self.suites.share_of(file_path)
                systems = {
                    name: self._resolver.fixtures(name, parent) for name in self._run.systems
                }
        return SuiteModule.from_parent(
            parent, path=file_path, suite=suite, systems=systems, body=self._body
        )

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, config: pytest.Config, items: list[pytest.Item]
    ) -> Generator[None]:
        self._attach(session, items)
        self.questions = [item for item in items if ASSIGNMENT in item.stash]
        self._keep_named_ids(items)
        typed = config.option.keyword
        config.option.keyword = with_exact_abilities(typed)
        try:
            yield
        finally:
            config.option.keyword = typed
        self.is_complete = True

    def _modules(self, session: pytest.Session) -> Iterator[SuiteModule]:
        for loaded in self.suites.load_attached():
            for system in self._run.systems:
                host = self._host(system, session)
                yield SuiteModule.from_parent(
                    host,
                    path=host.path,
                    name=loaded.share.name,
                    nodeid=loaded.share.name,
                    suite=loaded.share,
                    systems={system: self._resolver.fixtures(system, host)},
                    body=self._body,
                )
