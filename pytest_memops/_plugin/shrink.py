"""The part of `memops shrink` that runs inside pytest, where fixtures are."""

from dataclasses import replace
from pathlib import Path

import pytest
from _pytest.terminal import TerminalReporter  # public only from pytest 8.4
from pydantic import BaseModel

from pytest_memops._datasets import STARTER
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.casefile.writer import as_yaml
from pytest_memops._engine.config import RunConfig
from pytest_memops._plugin.items import ASSIGNMENT, scorer_of, spec_of
from pytest_memops._report.model import EXIT_CODES
from pytest_memops._tools.shrink import Shrinker, ask_once
from pytest_memops._util.errors import InputError, QuestionError, did_you_mean
from pytest_memops._util.files import creating, shown
from pytest_memops._util.text import counted, some_of


class _Arguments(BaseModel):
    question_id: str
    out: Path
    max_calls: int


class Shrink:
    """Runs the one question that is to be shrunk, and says what came of it."""

    def __init__(self, run: RunConfig, arguments: str) -> None:
        if run.answers:
            raise InputError("only a system can be shrunk against, not an answers file.")
        if run.sources.is_set("dry-run"):
            raise InputError("shrinking has no dry run. Limit it with --max-calls.")
        run.settings = replace(run.settings, diagnose=True, delays=())
        self._run = run
        self._arguments = _Arguments.model_validate_json(arguments)
        self._summary: list[str] = []
        self._failure: InputError | QuestionError | None = None

    @pytest.hookimpl(trylast=True)
    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        wanted = self._arguments.question_id
        ids = {i: i.stash[ASSIGNMENT].asked.question.id for i in items if ASSIGNMENT in i.stash}
        items[:] = [item for item, question_id in ids.items() if question_id == wanted]
        if not items:
            hint = did_you_mean(wanted, ids.values())
            suites = some_of(sorted({item.stash[ASSIGNMENT].asked.suite for item in ids}))
            raise pytest.UsageError(f'there is no question "{wanted}" in the suite {suites}.{hint}')
        if len(items) > 1:
            found = some_of([item.nodeid for item in items])
            raise pytest.UsageError(f"choose one system and one suite, not: {found}.")

    async def ask(self, request: pytest.FixtureRequest) -> None:
        try:
            await self._shrink(request)
        except (InputError, QuestionError) as error:
            self._failure = error

    def pytest_sessionfinish(self, session: pytest.Session) -> None:
        if self._failure:
            is_usage = isinstance(self._failure, InputError)
            session.exitstatus = pytest.ExitCode.USAGE_ERROR if is_usage else EXIT_CODES["invalid"]

    def pytest_terminal_summary(self, terminalreporter: TerminalReporter) -> None:
        for line in self._summary:
            terminalreporter.line(line)
        if self._failure:
            terminalreporter.line(f"ERROR: {self._failure}", red=True)

    async def _shrink(self, request: pytest.FixtureRequest) -> None:
        asked, out = request.node.stash[ASSIGNMENT].asked, self._arguments.out
        spec = spec_of(request)
        scorer = scorer_of(request, concurrency=1)
        try:
            shrunk = await Shrinker(asked, spec, scorer, self._arguments.max_calls).shrink()
            settings = scorer.settings
            description = (
                f"Shrunk from {asked.question.id} of {asked.suite}. {spec.name} fails it at "
                f"{shrunk.blame}, with k={settings.top_k} and a budget of {settings.budget}."
            )
            with creating(out) as partial:
                partial.write_bytes(as_yaml(shrunk.case, description).encode())
            self._summary = [
                f"Shrunk {shrunk.turns_before:,} turns to {shrunk.turns_after:,} in "
                f"{counted(shrunk.calls, 'call')}. Wrote {shown(out)}",
                "No single turn can go." if shrunk.is_minimal else "--max-calls ran out first.",
            ]
            again = await ask_once(spec, read_case(out), scorer)
        except OSError as error:
            raise InputError(f"{shown(out)}: {error.strerror}.") from None
        finally:
            await scorer.close()
        if again.blame != shrunk.blame or again.diagnosis is None:
            raise QuestionError(f"the case no longer fails at {shrunk.blame}: the system varies.")
        self._summary.append(f"It fails at {again.blame}: {again.diagnosis.proof}")
        if asked.question.forgotten:
            self._summary.append(
                "Turns that may ask to forget were kept. Check that the request is among them."
            )
        if asked.suite == STARTER and not self._run.suites:
            self._summary.append(
                f"Case files replace the {STARTER}, unless --memory-suite names it."
            )
