"""Collects questions, and refuses bad input before any of them runs."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from pathlib import Path

import pytest

from pytest_memops._datasets import STARTER
from pytest_memops._errors import InputError
from pytest_memops._model import Suite
from pytest_memops._plugin import keywords
from pytest_memops._plugin.configuration import Configuration
from pytest_memops._plugin.items import (
    ASSIGNMENT,
    Body,
    SuiteModule,
    fixture_definitions,
    resolves_to_fixture,
)
from pytest_memops._plugin.suites import Suites
from pytest_memops._settings import SYSTEM_READER
from pytest_memops._systems.registry import check_factory, check_setup, load_factory


class Collection:
    def __init__(
        self, config: pytest.Config, configuration: Configuration, suites: Suites, body: Body
    ) -> None:
        self._configuration = configuration
        self._suites = suites
        self._body = body
        self._folders: list[pytest.Directory] = []
        self._refusal: InputError | None = None
        self._named_ids = _take_ids_of_attached_suites(config, configuration)
        self._only_named_ids = bool(self._named_ids) and not config.args
        if self._only_named_ids:
            config.args = [str(config.rootpath)]  # for the fixtures in its conftest files
        #: Every question that was collected, selected or not.
        self.questions: list[pytest.Item] = []
        self.is_complete = False

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        config = session.config
        if config.args_source is pytest.Config.ArgsSource.TESTPATHS:
            paths = [config.rootpath / argument for argument in config.args]
            config.args += [
                str(file)
                for file in self._suites.case_files
                if not any(map(file.is_relative_to, paths))
            ]

    def pytest_collectstart(self, collector: pytest.Collector) -> None:
        if isinstance(collector, pytest.Directory):
            self._folders.append(collector)

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> SuiteModule | None:
        if file_path not in self._suites.case_files:
            return None
        suite, systems = Suite("", ()), {}
        with self._refusing_later():
            if not self._refusal:
                suite = self._suites.share_of(file_path)
                systems = {
                    name: self._resolve(name, parent) for name in self._configuration.systems
                }
        return SuiteModule.from_parent(
            parent, path=file_path, suite=suite, systems=systems, body=self._body
        )

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        uses = fixture_definitions("memory", metafunc.definition)
        is_ours = bool(uses) and uses[-1].func.__module__ == __package__
        if "memory" in metafunc.fixturenames and is_ours and not self._configuration.answers:
            with self._refusing_later():
                for system in self._configuration.systems:
                    resolves_to_fixture(system, metafunc.definition)
            # With one system the id stays bare, and so do the names of its snapshots.
            if len(self._configuration.systems) > 1:
                metafunc.parametrize("memory", self._configuration.systems, indirect=True)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, config: pytest.Config, items: list[pytest.Item]
    ) -> Generator[None]:
        with self._refusing_later():
            if not self._refusal:
                items += self._attached_items(session)
                self._check_systems_exist(session, items)
        if self._refusal:
            items.clear()
            raise pytest.UsageError(str(self._refusal))
        self.questions = [item for item in items if ASSIGNMENT in item.stash]
        self._keep_named_ids(items)
        typed = config.option.keyword
        config.option.keyword = keywords.exact(typed)
        try:
            yield
        finally:
            config.option.keyword = typed
        self.is_complete = True

    @contextmanager
    def _refusing_later(self) -> Iterator[None]:
        """Raised inside a collector it would be a traceback and exit 2, not a usage error."""
        try:
            yield
        except InputError as error:
            self._refusal = self._refusal or error

    def _resolve(self, system: str, node: pytest.Collector) -> bool:
        if self._configuration.answers:
            return False
        is_fixture = resolves_to_fixture(system, node)
        if not is_fixture:
            settings = self._configuration.settings
            must_answer = settings.reader == SYSTEM_READER
            check_factory(system, load_factory(system), must_answer=must_answer)
            check_setup(system, settings.options_for(system), self._configuration.llm)
        return is_fixture

    def _check_systems_exist(self, session: pytest.Session, items: list[pytest.Item]) -> None:
        """Even if nothing here would use them: a misspelt name must not pass."""
        if not self._configuration.sources.is_typed("system"):
            return
        places = [session, *self._folders, *{item.parent for item in items if item.parent}]
        for system in self._configuration.systems:
            if not any(fixture_definitions(system, place) for place in places):
                resolves_to_fixture(system, session)

    def _attached_items(self, session: pytest.Session) -> list[pytest.Item]:
        modules = []
        for loaded in self._suites.load_attached():
            for system in self._configuration.systems:
                host = self._host(system, session)
                name = loaded.share.name
                modules.append(
                    SuiteModule.from_parent(
                        host,
                        path=host.path,
                        name=name,
                        nodeid=name,
                        suite=loaded.share,
                        systems={system: self._resolve(system, host)},
                        body=self._body,
                    )
                )
        return [item for module in modules for item in session.genitems(module)]

    def _host(self, system: str, session: pytest.Session) -> pytest.Collector:
        """A suite from elsewhere is placed in the topmost folder that sees the system's fixture."""
        seeing = {f.path: f for f in self._folders if fixture_definitions(system, f)}
        topmost = [folder for path, folder in seeing.items() if path.parent not in seeing]
        root = (folder for folder in self._folders if folder.path == session.config.rootpath)
        if len(topmost) > 1 and not fixture_definitions(system, session):
            places = " and ".join(folder.nodeid for folder in topmost)
            raise InputError(
                f'"{system}" is a fixture in {places}. Give pytest one of those paths.'
            )
        return next(iter(topmost), None) or next(root, session)

    def _keep_named_ids(self, items: list[pytest.Item]) -> None:
        def is_named(item: pytest.Item) -> bool:
            return bool({item.nodeid, item.nodeid.partition("[")[0]} & self._named_ids)

        if not self._named_ids:
            return
        known = {each for item in items for each in (item.nodeid, item.nodeid.partition("[")[0])}
        if unknown := self._named_ids - known:
            raise pytest.UsageError(f"not found: {min(unknown)}")
        attached = tuple(f"{name}::" for name in self._suites.attached)
        items[:] = [
            item
            for item in items
            if is_named(item) or not (self._only_named_ids or item.nodeid.startswith(attached))
        ]


def _take_ids_of_attached_suites(config: pytest.Config, configuration: Configuration) -> set[str]:
    """An id such as `starter::rag[...]` names no file, so pytest itself would refuse it."""
    prefixes = tuple(f"{name}::" for name in configuration.suites or [STARTER])
    named = {argument for argument in config.args if argument.startswith(prefixes)}
    config.args = [argument for argument in config.args if argument not in named]
    return named
