"""Once pytest has settled what runs: orders it, plans it, and says what to expect."""

from collections.abc import Generator

import pytest

from pytest_memops._errors import InputError
from pytest_memops._gating.gates import Gatekeeper
from pytest_memops._plugin import outcomes
from pytest_memops._plugin.collection import Collection
from pytest_memops._plugin.configuration import Configuration
from pytest_memops._plugin.items import ASSIGNMENT
from pytest_memops._plugin.manifest import Manifest, make_manifest
from pytest_memops._plugin.planning import in_running_order, is_marked_to_skip, make_plans
from pytest_memops._plugin.runner import Runner
from pytest_memops._plugin.suites import Suites


class Selection:
    def __init__(
        self, configuration: Configuration, suites: Suites, collection: Collection, runner: Runner
    ) -> None:
        self._configuration = configuration
        self._suites = suites
        self._collection = collection
        self._runner = runner
        self._is_announced = False
        self.manifest: Manifest | None = None

    # Not in modifyitems, where --lf and plugins that shuffle could still act after us.
    @pytest.hookimpl(tryfirst=True)
    def pytest_collection_finish(self, session: pytest.Session) -> None:
        if not self._collection.is_complete:
            return
        session.items[:] = in_running_order(session.items)
        selected = [item for item in session.items if ASSIGNMENT in item.stash]
        try:
            self.manifest = self._checked_manifest(session, selected)
        except InputError as error:
            raise pytest.UsageError(str(error)) from None
        workerinput = getattr(session.config, "workerinput", {})
        plans = make_plans(
            [item for item in selected if not is_marked_to_skip(item)],
            workerinput.get("workercount", 1),
            self._configuration.settings.concurrency,
        )
        self._runner.follow(plans)
        for plan in plans if workerinput else ():
            for item in plan.items:
                item.add_marker(pytest.mark.xdist_group(plan.lane.name))

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(
        self, item: pytest.Item
    ) -> Generator[None, pytest.TestReport, pytest.TestReport]:
        report = yield
        if self.manifest and not self._is_announced and hasattr(item.config, "workerinput"):
            vars(report)[outcomes.MANIFEST] = self.manifest.model_dump_json()
            self._is_announced = True
        return report

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self.manifest and not session.items and hasattr(session.config, "workeroutput"):
            session.config.workeroutput[outcomes.MANIFEST] = self.manifest.model_dump_json()

    def _checked_manifest(self, session: pytest.Session, selected: list[pytest.Item]) -> Manifest:
        configuration, policy = self._configuration, self._configuration.policy
        manifest = make_manifest(self._collection.questions, selected, self._suites, configuration)
        if selected:
            _ = self._suites.answers
            runs = manifest.as_runs(list(manifest.expected.values()))
            Gatekeeper(policy, runs, session.config.rootpath)
        elif session.items and policy.has_gates and not policy.shard:
            gates = ("min", "max", "baseline", "max-drop")
            if any(map(configuration.sources.is_typed, gates)):
                raise InputError("a gate was asked for, but no memory question is selected.")
        return manifest
