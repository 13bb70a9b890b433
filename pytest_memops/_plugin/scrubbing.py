"""Scrubs secrets from pytest's own reports, which JUnit files are made of, and its terminal."""

import sys
import traceback
from collections.abc import Generator, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar
from warnings import WarningMessage

import pytest
from _pytest.terminal import TerminalReporter  # public only from pytest 8.4

from pytest_memops._core.model import Ability
from pytest_memops._util.secrets import scrub, scrub_values, secrets_of_one_run

_Report = TypeVar("_Report", pytest.TestReport, pytest.CollectReport)
_NAME = "memops-scrubbing"


def start_scrubbing(config: pytest.Config) -> None:
    if not config.pluginmanager.has_plugin(_NAME):
        config.pluginmanager.register(_Scrubbing(config), _NAME)


@contextmanager
def scrubbing_conftests(config: pytest.Config) -> Iterator[None]:
    """Scrub the error of a conftest's import, which pytest shows after every plugin has gone."""
    start_scrubbing(config)
    try:
        yield
    except Exception as error:
        text = "".join(traceback.format_exception(error.__cause__ or error, limit=-3, chain=False))
        if (clean := scrub(text)) == text:
            raise
        raise pytest.UsageError(f"while loading a conftest:\n{clean}") from None


class _Scrubbing:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        #: Ids are never scrubbed, even if a weak password is spelt like one.
        self._ids = " ".join(Ability)
        self._patch = pytest.MonkeyPatch()
        stack = ExitStack()
        stack.enter_context(secrets_of_one_run())
        stack.callback(self._patch.undo)
        config.add_cleanup(stack.close)
        # Between two tests pytest captures nothing, and a system may be at work then.
        self._scrub_writes(sys.stdout)
        self._scrub_writes(sys.stderr)

    def pytest_plugin_registered(self, plugin: object) -> None:
        """Catch what reaches the terminal in no report: warnings, live logs and crashes."""
        if isinstance(plugin, TerminalReporter):
            self._scrub_writes(plugin._tw)

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logstart(self, nodeid: str) -> None:
        if "://" not in nodeid and scrub(nodeid, unless_in=self._ids) != nodeid:
            self._ids += f" {nodeid}"

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_runtest_makereport(self) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        return self._scrubbed((yield))

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_make_collect_report(
        self,
    ) -> Generator[None, pytest.CollectReport, pytest.CollectReport]:
        return self._scrubbed((yield))

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        """Catch a report that was not made from a test's call, such as a hang's."""
        self._scrubbed(report)

    @pytest.hookimpl(tryfirst=True)
    def pytest_warning_recorded(self, warning_message: WarningMessage) -> None:
        """Scrub it in the worker, which alone knows the secrets that its fixtures set."""
        if (clean := scrub(str(warning_message.message))) != str(warning_message.message):
            warning_message.message = clean

    def _scrub_writes(self, stream: Any) -> None:
        write = stream.write

        def write_scrubbed(text: str, **markup: bool) -> object:
            return write(scrub(text, unless_in=self._ids), **markup)

        self._patch.setattr(stream, "write", write_scrubbed)

    def _scrubbed(self, report: _Report) -> _Report:
        for name in ("sections", "user_properties", "wasxfail"):
            if value := getattr(report, name, None):
                setattr(report, name, scrub_values(value))
        if isinstance(report.longrepr, str | tuple):
            report.longrepr = scrub_values(report.longrepr)
        elif report.longrepr is not None:
            # A traceback is a tree of pytest's own classes, which it can turn to data and back.
            config, hook = self._config, self._config.hook
            data = hook.pytest_report_to_serializable(config=config, report=report)
            if (clean := scrub_values(data["longrepr"])) != data["longrepr"]:
                data["longrepr"] = clean
                rebuilt = hook.pytest_report_from_serializable(config=config, data=data)
                report.longrepr = rebuilt.longrepr
        return report
