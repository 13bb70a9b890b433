"""`--memory-check`: one item for each system and check, in place of the questions."""

from collections.abc import Generator, Iterator
from types import ModuleType
from typing import Any

import pytest

from pytest_memops._conformance.checks import CHECKS, run_check
from pytest_memops._conformance.user import Status, Trial
from pytest_memops._errors import InputError
from pytest_memops._plugin import options
from pytest_memops._plugin.attachment import Attachment
from pytest_memops._plugin.configuration import Configuration
from pytest_memops._plugin.items import as_test, factory_of
from pytest_memops._secrets import scrub
from pytest_memops._systems.registry import CONTROLS

#: Where a file's name stands in the id of a check.
CONFORMANCE = "conformance"
#: An attribute of a test report.
STATUS = "memops_check"

_STORE_NOTHING = ("no-context", "oracle")
_ENDING = pytest.StashKey[tuple[Status, str]]()


def refuse_clashes(config: pytest.Config, configuration: Configuration) -> None:
    """Whatever was asked for and would be passed over, so that no green run stands in for it."""
    sources, policy = configuration.sources, configuration.policy
    gates = () if policy.gates_off else options.GATE_OPTIONS
    typed = filter(sources.is_typed, (*gates, "update-baseline", "shard", "dry-run"))
    clashes = [f"--memory-{name}" for name in typed]
    clashes += ["--memory-answers"] if configuration.answers else []
    clashes += ["memops shrink"] if config.getoption("memops_shrink") else []
    if clashes:
        raise InputError(f"--memory-check asks no question, so it cannot go with {clashes[0]}.")


class _CheckModule(pytest.Module):
    def __init__(self, *, tests: dict[str, object], **node: Any) -> None:
        super().__init__(**node)
        self._tests = tests

    def _getobj(self) -> ModuleType:
        module = ModuleType("memory_checks")
        vars(module).update(self._tests)
        return module


class Checks(Attachment):
    def __init__(self, config: pytest.Config, configuration: Configuration) -> None:
        super().__init__(config, configuration, [CONFORMANCE])
        concurrency = max(1, configuration.settings.concurrency // configuration.workers)
        self._examiner = configuration.examiner(concurrency)

    @pytest.hookimpl(wrapper=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None]:
        self._attach(session, items)
        self._keep_named_ids(items)
        yield

    @pytest.hookimpl(wrapper=True, trylast=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item, call: pytest.CallInfo[None]
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if call.when == "call" and call.excinfo is None and _ENDING in item.stash:
            status, reason = item.stash[_ENDING]
            vars(report)[STATUS] = status, scrub(reason)
            if status == "skip":
                report.outcome, report.longrepr = "skipped", (CONFORMANCE, 1, reason)
            elif status != "pass":
                report.outcome, report.longrepr = "failed", reason
        return report

    def _modules(self, session: pytest.Session) -> Iterator[pytest.Module]:
        for system in self._configuration.systems:
            host = self._host(system, session)
            tests = {system: self._test_function(system, self._resolver.is_fixture(system, host))}
            yield _CheckModule.from_parent(
                host, path=host.path, name=CONFORMANCE, nodeid=CONFORMANCE, tests=tests
            )

    def _test_function(self, system: str, is_fixture: bool) -> object:
        @pytest.mark.parametrize("memory_check", CHECKS)
        async def test(request: pytest.FixtureRequest, memory_check: str) -> None:
            request.node.stash[_ENDING] = await self._run(memory_check, system, is_fixture, request)

        return as_test(test, system, is_fixture=is_fixture)

    async def _run(
        self, check: str, system: str, is_fixture: bool, request: pytest.FixtureRequest
    ) -> tuple[Status, str]:
        configuration = self._configuration
        is_beside_others = not CONTROLS.issuperset(configuration.systems)
        if system in _STORE_NOTHING and not is_fixture and is_beside_others:
            return "skip", "this control stores nothing, and is there for comparison."
        try:
            factory = factory_of(system, request)
        except InputError as error:
            return "error", str(error)
        subject = configuration.subject(system, system, factory)
        allows_two_users = configuration.settings.concurrency > 1
        return await run_check(check, Trial(subject, self._examiner, allows_two_users))
