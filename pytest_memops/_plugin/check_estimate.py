"""`--memory-check` with `--memory-dry-run`: counts the calls that stand-ins get."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from functools import partial

import pytest
from _pytest.terminal import TerminalReporter  # public only from pytest 8.4

from pytest_memops._core.protocol import Message, Query, Recall, Scope, Session
from pytest_memops._engine.config import RunConfig
from pytest_memops._systems.builtin.rag import Rag
from pytest_memops._systems.capabilities import declares
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._tools.conformance.checks import run_check
from pytest_memops._tools.conformance.trial import CheckContext

#: The parameter of a check's item that names it.
CHECK = "memory_check"


@declares(only_computes=True, has_hidden_model=True)
class _Agent:
    def __init__(self, calls: Counter[str], scope: Scope) -> None:
        self._calls = calls
        self._heard: list[str] = []

    def chat(self, message: Message) -> str:
        self._calls["chat"] += 1
        self._heard.append(message.text)
        return " ".join(self._heard)

    def restart(self) -> None:
        pass

    def erase(self) -> None:
        self._heard.clear()


@declares(only_computes=True, has_hidden_model=True)
class _Memory(Rag):
    def __init__(self, calls: Counter[str], scope: Scope) -> None:
        super().__init__(scope)
        self._calls = calls

    def add(self, session: Session) -> None:
        self._calls.update(add=1, turns=len(session.turns))
        super().add(session)

    def search(self, query: Query) -> list[Recall]:
        self._calls["search"] += 1
        return super().search(query)

    def restart(self) -> None:
        pass


class CheckEstimate:
    """Says what the selected checks would ask of a system that calls a model, and runs none."""

    def __init__(self, run: RunConfig, most_users: int) -> None:
        self._context = partial(CheckContext, scorer=run.scorer(), most_users=most_users)
        self._calls = Counter[str]()

    def pytest_collection_finish(self, session: pytest.Session) -> None:
        specs = [item.callspec for item in session.items if hasattr(item, "callspec")]
        checks = {str(spec.params[CHECK]) for spec in specs if CHECK in spec.params}
        asyncio.run(self._count(sorted(checks)))

    def pytest_runtestloop(self) -> bool:
        return True

    def pytest_terminal_summary(self, terminalreporter: TerminalReporter) -> None:
        if not (calls := self._calls):
            return
        terminalreporter.section("memory: dry run of the checks")
        terminalreporter.line(
            f"A system with only chat() gets about {calls['chat']:,} calls. One with add() and "
            f"search() that calls a model gets about {calls['add']:,} sessions, of "
            f"{calls['turns']:,} turns in all, and {calls['search']:,} searches."
        )
        terminalreporter.line("A check that loses a fact is tried again. No check was run.")

    async def _count(self, checks: Sequence[str]) -> None:
        for stand_in in (_Agent, _Memory):
            spec = SystemSpec("stand-in", partial(stand_in, self._calls))
            for check in checks:
                await run_check(check, self._context(spec))
