"""`--memory-dry-run`: collects and checks as usual, then estimates instead of running."""

from itertools import groupby

import pytest
from _pytest.terminal import TerminalReporter  # public only from pytest 8.4

from pytest_memops._core.model import SuiteQuestion
from pytest_memops._core.results import Call
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.estimate import REPLY_TOKENS, count_chat_calls, estimate_calls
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
        #: No fixture is set up, so only the user knows which methods these have.
        self._maybe_agents: dict[str, list[SuiteQuestion]] = {}

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtestloop(self, session: pytest.Session) -> bool:
        settings, prompts, answers = self._run.settings, self._run.prompts, self._suites.answers
        self._calls, repeats = {}, settings.repeats or 1
        assignments = [item.stash[ASSIGNMENT] for item in session.items if ASSIGNMENT in item.stash]
        for _, group in groupby(assignments, key=lambda each: each.fixtures_identity):
            first, *_ = own = list(group)
            system = first.system
            for size in self._run.sizes:
                asks = [each.asked for each in own if each.ask.size == size]
                sized = settings.at_size(size)
                calls = list(estimate_calls(asks, system.capabilities, sized, prompts, answers))
                self._calls.setdefault(size.label(system.label), []).extend(calls * repeats)
            if not (system.is_built_in or self._run.answers):
                self._maybe_agents.setdefault(system.label, []).extend(each.asked for each in own)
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
        for system, asks in self._maybe_agents.items():
            chat = count_chat_calls(asks, self._run.settings)
            terminalreporter.line(
                f"If {system} has only chat(), it gets {chat.feeding + chat.asking:,} calls: "
                f"{chat.feeding:,} to feed the histories and {chat.asking:,} to ask, with "
                f"{chat.tokens:,} tokens of text."
            )
        terminalreporter.line(
            f"An estimate: full contexts, {REPLY_TOKENS} tokens a reply, nothing cached, and none "
            "of the calls of a system, the matcher or --memory-delays. No gate was run."
        )
        if not self._run.sources.is_set("check"):
            terminalreporter.line("Add --memory-check to count what the checks would cost.")
