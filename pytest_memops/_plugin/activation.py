"""Wires the plugin's parts together, once a system has been chosen."""

import os
import sys
from contextlib import ExitStack, suppress
from typing import Any

import pytest

from pytest_memops._core.model import Ability
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.suites import Suites
from pytest_memops._plugin import conformance, distribution, outcomes
from pytest_memops._plugin.collection import Collection
from pytest_memops._plugin.config import refuse_moved_root, run_config
from pytest_memops._plugin.dry_run import DryRun
from pytest_memops._plugin.ending import Ending
from pytest_memops._plugin.items import scorer_names
from pytest_memops._plugin.loops import AnyioGuard
from pytest_memops._plugin.recorder import Recorder
from pytest_memops._plugin.runner import Runner
from pytest_memops._plugin.scrubbing import start_scrubbing
from pytest_memops._plugin.selection import Selection
from pytest_memops._plugin.shrink import Shrink
from pytest_memops._report.wording import describe_mode
from pytest_memops._scoring.models import hub
from pytest_memops._systems.registry import is_built_in
from pytest_memops._util.errors import InputError


def activate(config: pytest.Config) -> None:
    for ability in Ability:
        config.addinivalue_line("markers", f"{ability}: a memory question of this ability")
    if config.option.help or config.option.markers:
        return
    start_scrubbing(config)
    _show_downloads(config)
    try:
        refuse_moved_root(config)
        run = run_config(config)
        if not scorer_names(run):  # or else collection will show whether they are models
            run.check_models()
        for part in (AnyioGuard(), *_parts(config, run)):
            config.pluginmanager.register(part, f"memops-{type(part).__name__.lower()}")
    except InputError as error:
        raise pytest.UsageError(str(error)) from None


def _show_downloads(config: pytest.Config) -> None:
    """Give the matcher's download a way to the terminal. pytest is not capturing at this point."""
    stack = ExitStack()
    with suppress(OSError):  # stderr is no file, as in a notebook
        hub.terminal = stack.enter_context(os.fdopen(os.dup(sys.stderr.fileno()), "w", buffering=1))
    stack.callback(setattr, hub, "terminal", None)
    config.add_cleanup(stack.close)


def _parts(config: pytest.Config, run: RunConfig) -> list[object]:
    ending, has_checks = Ending(), run.sources.is_set("check")
    checks = conformance.parts(config, run, ending) if has_checks else []
    if has_checks and not conformance.goes_with_questions(run):
        return [*checks, ending]
    return [*checks, *_parts_of_questions(config, run, ending), ending]


def _parts_of_questions(config: pytest.Config, run: RunConfig, ending: Ending) -> list[object]:
    if arguments := config.getoption("memops_shrink"):
        distribution.switch_off(config)
        shrink = Shrink(run, arguments)
        return [shrink, Collection(config, shrink.ask)]
    runner = Runner(run)
    collection = Collection(config, runner.ask)
    selection = Selection(run, collection, runner)
    # Read now: bad input is refused once, and workers find each dataset already indexed.
    collection.suites.load_attached()
    parts = [collection, selection, runner, _Presenter(run, collection.suites)]
    if hasattr(config, "workerinput"):
        return [*parts, distribution.Worker(config)]
    if run.sources.is_set("dry-run"):
        distribution.switch_off(config)
        return [*parts, DryRun(run, collection.suites)]
    if distribution.is_distributing(config):
        parts.append(distribution.Controller(config, run))
    return [*parts, Recorder(run, selection, ending)]


class _Presenter:
    """Shows the header, and each question's letter."""

    def __init__(self, run: RunConfig, suites: Suites) -> None:
        self._run = run
        self._suites = suites

    def pytest_report_header(self) -> list[str]:
        settings, endpoint = self._run.settings, self._run.endpoint
        mode = describe_mode(settings.mode, settings.reader, settings.judge)
        if settings.mode == "evidence" and not all(map(is_built_in, self._run.systems)):
            mode += ", unless a system has no search()"
        lines = [
            f"memops: {', '.join(self._run.systems)} on {self._suites.describe()}",
            f"memops: {mode}",
        ]
        if endpoint:
            lines.append(f"memops: {endpoint.describe()}")
        return lines

    @pytest.hookimpl(tryfirst=True)
    def pytest_report_teststatus(self, report: pytest.TestReport) -> tuple[str, str, Any] | None:
        return outcomes.STATUSES.get(getattr(report, outcomes.LABEL, ""))
