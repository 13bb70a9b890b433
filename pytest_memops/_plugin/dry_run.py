"""`--memory-dry-run`: collects and checks as usual, then estimates instead of running."""

from itertools import groupby

import pytest
from _pytest.terminal import TerminalReporter  # public only from pytest 8.4

from pytest_memops._core.results import Call
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.estimate import REPLY_TOKENS, estimate_calls
from pytest_memops._engine.suites import Suites
from pytest_memops._plugin.items import ASSIGNMENT
from pytest_memops._report import tables
from pytest_memops._report.model import cost_by_stage
from pytest_memops._report.terminal import render_table


class DryRun:
    def __init__(self, run: RunConfig, suites: Suites) -> None:
        self._run = run
        self._suites = suites
        self._calls: dict[str, list[Call]] | None = None

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        settings, prompts, answers = self._run.settings, self._run.prompts, self._suites.answers
        self._calls = {}
        assignments = [item.stash[ASSIGNMENT] for item in session.items if ASSIGNMENT in item.stash]
        for _, group in groupby(assignments, key=lambda each: each.fixtures_identity):
            first, *_ = own = list(group)
            asks = [assignment.asked for assignment in own]
            calls = estimate_calls(asks, first.system.capabilities, settings, prompts, answers)
            self._calls.setdefault(first.system.label, []).extend(calls)
        return True

    def pytest_terminal_summary(self, terminalreporter: TerminalReporter) -> None:
        if self._calls is None:
            return
        terminalreporter.section("memory: dry run")
        costs = [(system, cost_by_stage(calls)) for system, calls in self._calls.items()]
        table = tables.cost_table(costs).without("cached", "p50", "p95")
        terminalreporter.line(
            render_table(table) if table.rows else "No reader or judge is a model."
        )
        terminalreporter.line(
            f"An estimate: full contexts, {REPLY_TOKENS} tokens a reply, nothing cached, and none "
            "of the calls of a system, the matcher or --memory-delays. No gate was run."
        )
