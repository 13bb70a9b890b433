"""`--memory-check`: one item for each system and check, beside the questions or in their place."""

from collections import Counter, defaultdict
from collections.abc import Generator, Iterator
from types import ModuleType
from typing import Any

import pytest
from _pytest.terminal import TerminalReporter  # public only from pytest 8.4
from tabulate import tabulate

from pytest_memops._core.settings import GATES
from pytest_memops._engine.config import RunConfig
from pytest_memops._plugin import distribution
from pytest_memops._plugin.check_estimate import CHECK, CheckEstimate
from pytest_memops._plugin.collection import FilelessCollector
from pytest_memops._plugin.ending import Ending
from pytest_memops._plugin.items import as_test, factory_of, is_fixture
from pytest_memops._plugin.outcomes import CAUSE, CONFORMANCE
from pytest_memops._report.model import EXIT_CODES
from pytest_memops._systems.registry import capabilities_by_name
from pytest_memops._tools.conformance.checks import CHECKS, Status, run_check
from pytest_memops._tools.conformance.trial import CheckContext
from pytest_memops._util.errors import InputError
from pytest_memops._util.secrets import scrub
from pytest_memops._util.text import counted, one_line, some_of

_IN_BRIEF = {
    "FAIL": "failed",
    "error": "raised",
    "outage": "met an outage",
    "pass": "passed",
    "skip": "skipped",
}


class CheckTable:
    def __init__(self, run: RunConfig, ending: Ending) -> None:
        self._run = run
        self._ending = ending
        #: By system and check: the status, and the reason for it.
        self._cells = defaultdict[str, dict[str, tuple[str, str]]](dict)

    def pytest_report_header(self) -> str:
        return f"memops: conformance checks on {', '.join(self._run.systems)}"

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        # From the id, which is all that is left of an item whose fixture or worker broke.
        place, _, name = report.nodeid.partition("::")
        system, _, ids = name.rpartition("]")[0].partition("[")
        check = max(filter(ids.endswith, CHECKS), key=len, default=None)
        if place != CONFORMANCE or check is None:
            return
        parameter = ids.removesuffix(check).removesuffix("-")
        label = f"{system}[{parameter}]" if parameter else system
        if outcome := getattr(report, STATUS, None):
            self._cells[label][check] = outcome
        elif not report.passed:
            self._cells[label][check] = "error" if report.failed else "skip", ""

    @pytest.hookimpl(trylast=True)
    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        """Let a fault that was seen outrank an outage, and an outage any other failure."""
        statuses = self._statuses()
        if session.exitstatus not in (pytest.ExitCode.TESTS_FAILED, EXIT_CODES["invalid"]):
            return
        if "FAIL" in statuses:
            session.exitstatus = pytest.ExitCode.TESTS_FAILED
        elif "outage" in statuses:
            session.exitstatus = EXIT_CODES["invalid"]

    @pytest.hookimpl(trylast=True)
    def pytest_terminal_summary(self, terminalreporter: TerminalReporter) -> None:
        if not (statuses := self._statuses()):
            return
        if statuses.keys() != {"outage"}:
            self._show_table(terminalreporter)
        counts = [(statuses[each], said) for each, said in _IN_BRIEF.items() if statuses[each]]
        self._ending.findings.append(", ".join(f"{counted(n, 'check')} {s}" for n, s in counts))
        if not goes_with_questions(self._run):
            remark = "No question was asked, no gate was run and no report was written."
            self._ending.remarks.append(remark)

    def _statuses(self) -> Counter[str]:
        return Counter(status for cells in self._cells.values() for status, _ in cells.values())

    def _show_table(self, terminal: TerminalReporter) -> None:
        order = self._run.systems.index
        labels = sorted(self._cells, key=lambda label: (order(label.partition("[")[0]), label))
        rows = [[c, *(self._cells[s].get(c, ["not run"])[0] for s in labels)] for c in CHECKS]
        terminal.section("memory: conformance")
        terminal.line(tabulate(rows, ["check", *map(one_line, labels)], "github") + "\n")
        for label in labels:
            for reason, checks in self._skips(label).items():
                which = "every check" if len(checks) == len(CHECKS) else some_of(checks)
                terminal.line(one_line(f"{label} skips {which}: {reason}"))

    def _skips(self, label: str) -> dict[str, list[str]]:
        by_reason = defaultdict(list)
        for check in CHECKS:
            status, reason = self._cells[label].get(check, ("", ""))
            if status == "skip" and reason:
                by_reason[reason].append(check)
        return by_reason


#: An attribute of a test report.
STATUS = "memops_check"

_USERS_OF_A_CHECK = 2
_OUTCOME = pytest.StashKey[tuple[Status, str]]()


def goes_with_questions(run: RunConfig) -> bool:
    """Return whether the run also asks questions, which it does for a gate that was typed."""
    return not run.policy.gates_off and any(run.sources.is_typed(gate.name) for gate in GATES)


def parts(config: pytest.Config, run: RunConfig, ending: Ending) -> list[object]:
    """Return the plugins that run the checks. Those of any questions are registered after them."""
    _refuse_clashes(config, run)
    checks, is_alone = Checks(config), not goes_with_questions(run)
    if hasattr(config, "workerinput"):
        return [checks, distribution.Worker(config)] if is_alone else [checks]
    if run.sources.is_set("dry-run"):
        distribution.switch_off(config)
        return [checks, CheckEstimate(run, _most_users(run))]
    if run.settings.concurrency == 1:
        distribution.switch_off(config)
    plugins: list[object] = [checks, CheckTable(run, ending)]
    if is_alone and distribution.is_distributing(config):
        plugins.append(distribution.Controller(config, run))
    return plugins


def _most_users(run: RunConfig) -> int:
    concurrency = run.settings.concurrency
    return max(concurrency // run.workers, min(concurrency, _USERS_OF_A_CHECK))


def _refuse_clashes(config: pytest.Config, run: RunConfig) -> None:
    """Refuse what was asked for and would be passed over, so that no green run stands for it."""
    typed = filter(run.sources.is_typed, ("update-baseline", "shard"))
    clashes = [f"--memory-{name}" for name in typed]
    if run.answers:
        clashes.append("--memory-answers")
    if config.getoption("memops_shrink"):
        clashes.append("memops shrink")
    if clashes:
        raise InputError(f"--memory-check cannot go with {clashes[0]}. Run them one at a time.")


class _CheckModule(pytest.Module):
    def __init__(self, *, tests: dict[str, object], **node: Any) -> None:
        super().__init__(**node)
        self._tests = tests

    def _getobj(self) -> ModuleType:
        module = ModuleType("memory_checks")
        vars(module).update(self._tests)
        return module


class Checks(FilelessCollector):
    def __init__(self, config: pytest.Config) -> None:
        super().__init__(config, [CONFORMANCE])
        self._scorer = self._run.scorer(max(1, self._run.settings.concurrency // self._run.workers))
        self._outages: dict[str, tuple[Status, str]] = {}

    def pytest_generate_tests(self, metafunc: pytest.Metafunc) -> None:
        if not goes_with_questions(self._run):  # or else their collector does this
            super().pytest_generate_tests(metafunc)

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
        if call.when == "call" and call.excinfo is None and _OUTCOME in item.stash:
            status, reason = item.stash[_OUTCOME]
            vars(report)[STATUS] = status, scrub(reason)
            if status == "skip":
                report.outcome, report.longrepr = "skipped", (CONFORMANCE, 1, reason)
            elif status != "pass":
                report.outcome, report.longrepr = "failed", reason
            if status == "outage":
                vars(report)[CAUSE] = scrub(reason)
        return report

    def _modules(self, session: pytest.Session) -> Iterator[pytest.Module]:
        for system in self._run.systems:
            host = self._host(system, session)
            tests = {system: self._test_function(system, self._resolver.fixtures(system, host))}
            yield _CheckModule.from_parent(
                host, path=host.path, name=CONFORMANCE, nodeid=CONFORMANCE, tests=tests
            )

    def _test_function(self, system: str, fixtures: list[str]) -> object:

        @pytest.mark.parametrize(CHECK, CHECKS)
        async def test(request: pytest.FixtureRequest, memory_check: str) -> None:
            request.node.stash[_OUTCOME] = await self._check(memory_check, system, request)

        return as_test(test, fixtures)

    async def _check(
        self, check: str, system: str, request: pytest.FixtureRequest
    ) -> tuple[Status, str]:
        if system in self._outages:  # or each check would wait for the model in its turn
            return self._outages[system]
        is_beside_others = not all(capabilities_by_name(s).is_control for s in self._run.systems)
        is_own = is_fixture(system, request.node)
        if capabilities_by_name(system).stores_nothing and not is_own and is_beside_others:
            return "skip", "this control stores nothing, and is there for comparison."
        try:
            factory = factory_of(system, request)
        except InputError as error:
            return "error", str(error)
        spec = self._run.system_spec(system, system, factory)
        outcome = await run_check(check, CheckContext(spec, self._scorer, _most_users(self._run)))
        if outcome[0] == "outage":
            self._outages[system] = outcome
        return outcome
