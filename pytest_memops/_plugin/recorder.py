"""Gathers results where the terminal is, applies the gates, and sets the exit status."""

import gc
import os
from collections.abc import Generator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest
from _pytest.terminal import TerminalReporter  # public only from pytest 8.4
from pydantic import BaseModel

from pytest_memops._core.results import Result
from pytest_memops._core.run import Run, RunInfo
from pytest_memops._engine.conclusion import Conclusion, Reporter
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.manifest import Manifest
from pytest_memops._gates.decision import GatePlan
from pytest_memops._plugin import outcomes
from pytest_memops._plugin.ending import Ending
from pytest_memops._plugin.hang_guard import HangGuard, forbid_exit_with_success
from pytest_memops._plugin.progress import REPORT_STORED
from pytest_memops._plugin.selection import ItemManifest, Selection, is_rerun
from pytest_memops._report import wording
from pytest_memops._report.model import EXIT_CODES, Report
from pytest_memops._report.spool import ResultSpool, SpooledResult, compact
from pytest_memops._report.terminal import render_explanation, render_terminal
from pytest_memops._tools.process_noise import varies_by_process
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import counted, one_line


class _ManifestRuns(BaseModel):
    """The part of a manifest that is quick to read."""

    runs: list[RunInfo]


def _runs_no_test(config: pytest.Config) -> bool:
    return bool(config.option.collectonly or config.option.setuponly)


def _remove_earlier_junit_file(config: pytest.Config) -> None:
    """Remove what pytest will overwrite at the end, lest a kill leave its passes standing."""
    if given := config.getoption("xmlpath", None):
        path = config.invocation_params.dir / Path(os.path.expandvars(given)).expanduser()
        with suppress(OSError):
            if path.is_file() and not path.is_symlink():
                path.unlink()


class Recorder:
    """Checks the results that arrive against the manifest, and concludes the run."""

    def __init__(self, run: RunConfig, selection: Selection, ending: Ending) -> None:
        self._run = run
        self._selection = selection
        self._ending = ending
        self._folder = run.sources.path("report") or run.root / "reports" / "latest"
        self._reporter = Reporter(run, self._folder)
        self._manifest: ItemManifest | None = None
        self._received: dict[str, SpooledResult] = {}
        self._spool = ResultSpool()
        self._latest_keywords: Mapping[str, Any] = {}
        self._halt: str | None = None
        self._problems: list[str] = []
        self._has_lost_a_worker = False
        self._conclusion: Conclusion | None = None
        self._exit_status: int | None = None
        self._exit_guard = pytest.MonkeyPatch()

    def pytest_sessionstart(self, session: pytest.Session) -> None:
        HangGuard(session, before_exit=lambda: self._finish_for_pytest(session)).start()

    # This early, since importing a system can end the process too.
    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        if _runs_no_test(session.config):
            return
        try:
            self._reporter.begin()
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        _remove_earlier_junit_file(session.config)
        forbid_exit_with_success(session.config, self._exit_guard)

    @pytest.hookimpl(trylast=True)
    def pytest_collection_finish(self) -> None:
        self._manifest = self._selection.manifest
        if self._manifest and self._manifest.expected:
            compact(self._manifest.expected)
            gc.freeze()  # or pytest, as it ends, would scan every loaded turn several times
        self._cancel_if_idle()

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any, error: object) -> None:
        self._has_lost_a_worker |= error is not None
        self._read_manifest(getattr(node, "workeroutput", {}).get(outcomes.MANIFEST))

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self._read_manifest(vars(report).pop(outcomes.MANIFEST, None))
        self._halt = self._halt or getattr(report, outcomes.HALT, None)
        expected = self._manifest.expected if self._manifest else {}
        # xdist names a crashed item with its group appended.
        nodeid = report.nodeid if report.nodeid in expected else report.nodeid.rpartition("@")[0]
        if nodeid not in expected:
            return
        # pytest keeps an item's three reports to the end, each with a copy of its keywords.
        if report.keywords == self._latest_keywords:
            report.keywords = self._latest_keywords
        self._latest_keywords = report.keywords
        if report.when == "teardown":
            return
        earlier, result = self._received.get(nodeid), self._result_in(report, expected[nodeid])
        # A question that killed its worker stays an error, whatever a second try gives.
        if result and (earlier is None or earlier.outcome != "error"):
            self._received[nodeid] = self._spool.put(result)

    @pytest.hookimpl(wrapper=True)
    def pytest_runtestloop(self, session: pytest.Session) -> Generator[None, object, object]:
        try:
            finished = yield
        except pytest.UsageError:
            raise
        except BaseException as stop:
            self._conclude(session, stop)
            raise
        self._conclude(session, None)
        return finished

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        self._exit_guard.undo()
        if session.exitstatus in (pytest.ExitCode.USAGE_ERROR, pytest.ExitCode.NO_TESTS_COLLECTED):
            self._reporter.cancel()
        if self._exit_status is not None:
            session.exitstatus = self._exit_status

    def pytest_terminal_summary(self, terminalreporter: TerminalReporter) -> None:
        terminal = terminalreporter
        if self._conclusion is None:
            if self._manifest and self._run.policy.has_gates and not self._manifest.expected:
                terminal.line("memops: no memory question was selected, so no gate was run.")
            return
        report, results = self._conclusion.report, self._conclusion.results
        wrong = [result for result in results if result.outcome == "wrong"]
        if wrong and terminal.verbosity > 0 and not self._run.sources.is_set("strict"):
            terminal.section("wrong answers")
            for result in wrong:
                terminal.line(one_line(f"{result.system}: {result.question_id}"), bold=True)
                terminal.line(render_explanation(result) + "\n")
        terminal.section("memory")
        for line in render_terminal(report, results):
            terminal.line(line)
        _, *remarks = wording.decision(report)
        if self._conclusion.is_stored:
            remarks.append(f"Reports are in {shown(self._folder)}")
        self._ending.status = report.status
        if errors := sum(result.outcome == "error" for result in results):
            self._ending.findings.append(f"no result for {counted(errors, 'question')}")
        elif report.problems:
            self._ending.findings.append(f"{counted(len(report.problems), 'problem')}, named above")
        if report.gates or not report.problems:
            self._ending.findings.append(wording.gates_in_brief(report))
        self._ending.remarks += remarks

    def _read_manifest(self, sent: str | None) -> None:
        if sent and self._manifest is None:
            self._manifest = ItemManifest.model_validate_json(sent)
            self._cancel_if_idle()
        elif sent and self._manifest and not self._problems:
            first = {run.label: run.conditions for run in self._manifest.runs}
            for run in _ManifestRuns.model_validate_json(sent).runs:
                if changes := first.get(run.label, run.conditions).differences(run.conditions):
                    self._problems = [f"The workers differ on {run.suite}: {'; '.join(changes)}."]

    def _cancel_if_idle(self) -> None:
        """Restore the report folder and `os._exit`, in a run of ordinary tests only."""
        if self._manifest and not self._is_report_due(self._manifest):
            self._reporter.cancel()
            self._exit_guard.undo()

    def _is_report_due(self, manifest: Manifest) -> bool:
        is_empty_shard = bool(self._run.policy.shard and manifest.runs)
        return bool(manifest.expected or is_empty_shard or self._problems)

    def _result_in(self, report: pytest.TestReport, pending: Result) -> Result | None:
        # Taken off, since pytest keeps every report until the end.
        if sent := vars(report).pop(outcomes.RESULT, None):
            return Result.model_validate(sent)
        if report.passed:
            return None
        update: dict[str, object] = {"missing": False}
        if report.skipped:
            reason = report.longrepr[2] if isinstance(report.longrepr, tuple) else "Marked xfail."
            is_marked = self._manifest and report.nodeid in self._manifest.marked_to_skip
            update |= {"outcome": "skipped", "reason": reason, "set_aside": not is_marked}
        else:
            crash = getattr(report.longrepr, "reprcrash", None)
            cause = crash.message if crash else str(report.longrepr)
            if report.when not in ("setup", "call"):
                cause += ", or a later question that it had started"
            update["reason"] = one_line(cause)
        return pending.model_copy(update=update)

    def _finish_for_pytest(self, session: pytest.Session) -> None:
        """Do all that ends a session but the teardown of fixtures, which needs the stuck loop."""
        session.exitstatus = pytest.ExitCode.TESTS_FAILED
        if self._conclusion is None:
            self._conclude(session, None)
        plugins = session.config.pluginmanager
        finish = plugins.subset_hook_caller("pytest_sessionfinish", [plugins.getplugin("runner")])
        finish(session=session, exitstatus=session.exitstatus)

    def _conclude(self, session: pytest.Session, stop: BaseException | None) -> None:
        if self._manifest is None and self._has_lost_a_worker:
            self._manifest = ItemManifest(runs=[], expected={})
            self._problems.append("No question was asked: the workers went down first.")
        manifest = self._manifest
        if _runs_no_test(session.config) or not manifest or not self._is_report_due(manifest):
            return
        results = self._gather_results(manifest)
        runs, rerun = manifest.as_runs(results), is_rerun(session.config)
        if stop is None:
            self._look_for_variation_by_process(runs)
        try:
            self._conclusion = self._reporter.finish(runs, self._problems, rerun=rerun)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        session.config.stash[REPORT_STORED] = self._conclusion.is_stored
        self._exit_status = self._exit_status_for(self._conclusion.report, session, stop)
        self._log_gates(session, self._conclusion.report)

    def _gather_results(self, manifest: Manifest) -> list[Result]:
        """Put each result in the place of its stand-in, so that the two are never all in memory."""
        results = manifest.expected
        for nodeid, stand_in in results.items():
            if received := self._received.get(nodeid):
                results[nodeid] = received.for_report(nodeid)
            else:
                reason = self._halt or stand_in.reason
                results[nodeid] = stand_in.model_copy(update={"nodeid": nodeid, "reason": reason})
        return list(results.values())

    def _look_for_variation_by_process(self, runs: Sequence[Run]) -> None:
        policy, root = self._run.policy, self._run.root
        if not (policy.baseline and policy.has_gates) or self._run.answers:
            return
        with suppress(InputError):  # the conclusion says what is wrong
            gates = GatePlan(policy, runs, root).decide()
            for run in runs:
                run.varies_by_process = varies_by_process(run, gates, root)

    def _exit_status_for(
        self, report: Report, session: pytest.Session, stop: BaseException | None
    ) -> int | None:
        """Return the status, or None to leave it to pytest, which sees a tripped gate fail."""
        # pytest and xdist stop a run with subclasses of KeyboardInterrupt.
        was_ctrl_c = type(stop) is KeyboardInterrupt
        failed_to_collect = type(stop) is session.Interrupted and not self._received
        is_empty_shard = not session.testscollected and not session.testsfailed
        maxfail = session.config.option.maxfail
        only_stopped_as_asked = (
            bool(stop and maxfail and session.testsfailed >= maxfail)
            and not any(result.outcome == "error" for result in self._received.values())
            and not any(gate.invalidates for gate in report.gates)
        )
        if was_ctrl_c or failed_to_collect:
            return None
        if report.status != "invalid":
            return pytest.ExitCode.OK if is_empty_shard else None
        return pytest.ExitCode.TESTS_FAILED if only_stopped_as_asked else EXIT_CODES["invalid"]

    def _log_gates(self, session: pytest.Session, report: Report) -> None:
        hook = session.config.hook
        cases = list(outcomes.gate_reports(report, shows_failure=session.testsfailed > 0))
        session.testscollected += len(cases)
        for case in cases:
            end = pytest.TestReport(case.nodeid, case.location, {}, "passed", None, "teardown")
            hook.pytest_runtest_logstart(nodeid=case.nodeid, location=case.location)
            hook.pytest_runtest_logreport(report=case)
            hook.pytest_runtest_logreport(report=end)
            hook.pytest_runtest_logfinish(nodeid=case.nodeid, location=case.location)
