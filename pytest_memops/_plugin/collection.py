"""Collects questions, and refuses bad input before any of them runs."""

from collections.abc import Generator, Iterator
from pathlib import Path

import pytest

from pytest_memops._datasets import STARTER
from pytest_memops._model import Suite
from pytest_memops._plugin import keywords
from pytest_memops._plugin.attachment import Attachment
from pytest_memops._plugin.configuration import Configuration
from pytest_memops._plugin.items import (
    ASSIGNMENT,
    Body,
    SuiteModule,
)
from pytest_memops._plugin.suites import Suites


class Collection(Attachment):
    def __init__(
        self, config: pytest.Config, configuration: Configuration, suites: Suites, body: Body
    ) -> None:
        super().__init__(config, configuration, configuration.suites or [STARTER])
        self._suites = suites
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
                for file in self._suites.case_files
                if not any(map(file.is_relative_to, paths))
            ]

    def pytest_report_header(self) -> list[str]:
        return [f"memops: {warning}." for warning in self._suites.uncollected]

    def pytest_collect_file(self, file_path: Path, parent: pytest.Collector) -> SuiteModule | None:
        if file_path not in self._suites.case_files:
            return None
        suite, systems = Suite("", ()), {}
        with self._refusing_later():
            if not self._refusal:
                suite = self._suites.share_of(file_path)
                systems = {
                    name: self._resolver.is_fixture(name, parent)
                    for name in self._configuration.systems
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
        config.option.keyword = keywords.exact(typed)
        try:
            yield
        finally:
            config.option.keyword = typed
        self.is_complete = True

    def _modules(self, session: pytest.Session) -> Iterator[SuiteModule]:
        for loaded in self._suites.load_attached():
            for system in self._configuration.systems:
                host = self._host(system, session)
                yield SuiteModule.from_parent(
                    host,
                    path=host.path,
                    name=loaded.share.name,
                    nodeid=loaded.share.name,
                    suite=loaded.share,
                    systems={system: self._resolver.is_fixture(system, host)},
                    body=self._body,
                )
