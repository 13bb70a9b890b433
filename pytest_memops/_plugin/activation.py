"""Wires the plugin's parts together, once a system has been chosen."""

import re
from typing import Any

import pytest

from pytest_memops._core.model import Ability
from pytest_memops._engine.config import RunConfig, configuration_of
from pytest_memops._engine.suites import Suites
from pytest_memops._plugin import conformance, distribution, outcomes
from pytest_memops._plugin.collection import Collection
from pytest_memops._plugin.conformance import CheckTable
from pytest_memops._plugin.dry_run import DryRun
from pytest_memops._plugin.recorder import Recorder
from pytest_memops._plugin.runner import Runner
from pytest_memops._plugin.scrubbing import start_scrubbing
from pytest_memops._plugin.selection import Selection
from pytest_memops._plugin.shrink import Shrink
from pytest_memops._plugin.sources import Sources, refuse_moved_root
from pytest_memops._report.wording import describe_mode
from pytest_memops._systems.registry import check_url, is_url
from pytest_memops._util.errors import InputError


def activate(config: pytest.Config) -> None:
    for ability in Ability:
        config.addinivalue_line("markers", f"{ability}: a memory question of this ability")
    if config.option.help or config.option.markers:
        return
    start_scrubbing(config)
    try:
        refuse_moved_root(config)
        _refuse_bad_urls(config)
        for part in _parts(config, configuration_of(config)):
            config.pluginmanager.register(part, f"memops-{type(part).__name__.lower()}")
    except InputError as error:
        raise pytest.UsageError(str(error)) from None


def _refuse_bad_urls(config: pytest.Config) -> None:
    """First of all, since the header and other refusals repeat the names of systems."""
    entries = " ".join(Sources(config, {}).entries("system"))
    # A comma parts names, unless it is in a password.
    for name in re.split(r"\s+|,(?![^/\s]*@)", entries):
        if is_url(name):
            check_url(name)


def _parts(config: pytest.Config, configuration: RunConfig) -> list[object]:
    if configuration.sources.is_set("check"):
        return _parts_of_check(config, configuration)
    suites = Suites(config, configuration)
    if arguments := config.getoption("memops_shrink"):
        distribution.switch_off(config)
        shrink = Shrink(configuration, arguments)
        return [shrink, Collection(config, configuration, suites, shrink.ask)]
    runner = Runner(configuration, suites)
    collection = Collection(config, configuration, suites, runner.ask)
    selection = Selection(configuration, suites, collection, runner)
    # Read now: bad input is refused once, and workers find each dataset already indexed.
    suites.load_attached()
    parts = [collection, selection, runner, _Presenter(configuration, suites)]
    if hasattr(config, "workerinput"):
        return [*parts, distribution.Worker(config)]
    if configuration.sources.is_set("dry-run"):
        distribution.switch_off(config)
        return [*parts, DryRun(configuration, suites)]
    if distribution.is_distributing(config):
        parts.append(distribution.Controller(config, configuration))
    return [*parts, Recorder(configuration, selection)]


def _parts_of_check(config: pytest.Config, configuration: RunConfig) -> list[object]:
    """With no Recorder, there is no gate and no report."""
    conformance.refuse_clashes(config, configuration)
    checks = conformance.Checks(config, configuration)
    if hasattr(config, "workerinput"):
        return [checks, distribution.Worker(config)]
    if configuration.settings.concurrency == 1:
        distribution.switch_off(config)
    parts: list[object] = [checks, CheckTable(configuration)]
    if distribution.is_distributing(config):
        parts.append(distribution.Controller(config, configuration))
    return parts


class _Presenter:
    def __init__(self, configuration: RunConfig, suites: Suites) -> None:
        self._configuration = configuration
        self._suites = suites

    def pytest_report_header(self) -> list[str]:
        settings, endpoint = self._configuration.settings, self._configuration.endpoint
        lines = [
            f"memops: {', '.join(self._configuration.systems)} on {self._suites.describe()}",
            f"memops: {describe_mode(settings.mode, settings.reader, settings.judge)}",
        ]
        if endpoint:
            lines.append(f"memops: {endpoint.describe()}")
        return lines

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, Any] | None:
        return outcomes.status_of(report)
