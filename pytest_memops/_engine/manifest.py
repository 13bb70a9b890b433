"""What is expected of a run. Results are checked against it, so nothing goes missing unseen."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from pathlib import Path

import pytest
from pydantic import BaseModel

from pytest_memops._core.model import Ability, Question, Rubric, Suite
from pytest_memops._core.protocol import Recall
from pytest_memops._core.results import Result
from pytest_memops._core.run import Conditions, Run, RunInfo
from pytest_memops._engine.config import RunConfig, configuration_of
from pytest_memops._engine.suites import LoadedSuite, Suites
from pytest_memops._plugin.items import ASSIGNMENT
from pytest_memops._plugin.selection import is_marked_to_skip
from pytest_memops._report.html.questions import HIDDEN
from pytest_memops._scoring.evidence import Finding
from pytest_memops._scoring.matchers import matcher_messages
from pytest_memops._scoring.readers import reader_messages
from pytest_memops._systems.registry import CONTROLS, is_built_in
from pytest_memops._util.files import fingerprint
from pytest_memops._util.secrets import is_secret_name, scrub

_AS_GIVEN = (
    "reader",
    "llm",
    "judge",
    "votes",
    "matcher",
    "top-k",
    "context",
    "window",
    "delays",
    "max-sessions",
    "sample",
    "timeout",
)
_NOT_FOR_A_FILE = ("reader", "matcher", "delays", "max-sessions")
#: A URL's user or query, a list of settings, or a word too long to be one.
_SECRET_VALUE = re.compile(r"[@?={]|[^\W_]{20}|[\da-f-]{32}|\bsk-", re.I)


def rerun_options(
    config: pytest.Config, configuration: RunConfig, system: str, suite: str
) -> list[str]:
    root = config.rootpath
    own = [
        f"--memory-{name}={_within(root, value) if isinstance(value, Path) else value}"
        for name, value in (*_spec(configuration, system, suite), *_settings(configuration))
    ]
    own += ["--memory-diagnose"] if configuration.settings.diagnose else []
    own += [
        f"--memory-judge-prompt={f'{rubric}=' if rubric else ''}{_within(root, path)}"
        for rubric, path in configuration.settings.judge_prompts.items()
    ]
    if config.getoption("inifilename") and config.inipath:
        own.append(f"--config-file={_within(root, config.inipath)}")
    if config.getoption("inifilename") or config.getoption("rootdir"):
        own.append("--rootdir=.")
    return own + [f"-p{plugin}" for plugin in config.getoption("plugins")]


def _spec(configuration: RunConfig, system: str, suite: str) -> Iterator[tuple[str, object]]:
    if configuration.answers:
        yield "answers", configuration.answers
    else:
        yield "system", HIDDEN if "://" in system and _may_be_secret("", system) else system
    # Suites of one name are told apart by their folders, but only when both are given.
    for name, path in configuration.suites.items():
        if name == suite or "/" in suite:
            yield "suite", path or name
    typed = configuration.sources.typed_entries("option")
    for key, value in configuration.settings.options_for(system).items():
        if not _may_be_secret(key, value):
            yield "option", f"{key}={value}"
        elif any(entry.endswith(value) for entry in typed):  # else ini will give it again
            yield "option", f"{key}={HIDDEN}"


def _may_be_secret(key: str, value: str) -> bool:
    if key.lower().endswith("tokens") and value.isdecimal():
        return False
    return is_secret_name(key) or bool(_SECRET_VALUE.search(value)) or scrub(value) != value


def _settings(configuration: RunConfig) -> Iterator[tuple[str, object]]:
    for name in _AS_GIVEN:
        value = configuration.sources.text(name)
        if value and not (configuration.answers and name in _NOT_FOR_A_FILE):
            yield name, value


def _within(root: Path, path: Path) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


#: These may call a model where the relay cannot see it.
_CLOUDS = ("memos-cloud", "everos")


class Manifest(BaseModel):
    runs: list[RunInfo]
    #: By node id, each standing in for its result until that arrives.
    expected: dict[str, Result]
    marked_to_skip: set[str]

    def as_runs(self, results: Sequence[Result]) -> list[Run]:
        runs = {(info.system, info.suite): Run(**dict(info)) for info in self.runs}
        for result in results:
            run = runs[result.system, result.suite]
            run.results.append(result)
            run.calls += result.calls
            run.uses_llm |= result.used_llm
            run.about |= result.about
        return list(runs.values())


def make_manifest(
    collected: Sequence[pytest.Item],
    selected: Sequence[pytest.Item],
    suites: Suites,
    config: pytest.Config,
) -> Manifest:
    configuration = configuration_of(config)
    systems = {(a.system, a.label): a.is_fixture for a in (i.stash[ASSIGNMENT] for i in collected)}
    # An empty shard, or --lf, can leave a system with no item at all.
    for system in sorted(set(configuration.systems) - {system for system, _ in systems}):
        systems[system, system] = False
    expected = {}
    for item in selected:
        assignment = item.stash[ASSIGNMENT]
        result = expected[item.nodeid] = Result.pending(assignment.label, assignment.ask)
        result.missing, result.reason = True, "the run ended first."
    runs = [
        _run_info(system, label, is_fixture, suite, config)
        for suite in suites.loaded.values()
        for (system, label), is_fixture in systems.items()
    ]
    marked = [item.nodeid for item in selected if is_marked_to_skip(item)]
    return Manifest(runs=runs, expected=expected, marked_to_skip=set(marked))


def _run_info(
    system: str, label: str, is_fixture: bool, suite: LoadedSuite, config: pytest.Config
) -> RunInfo:
    configuration = configuration_of(config)
    built_in = is_built_in(system) and not is_fixture
    settings = configuration.settings
    model = configuration.llm and configuration.llm.model
    # Naming a model for systems says that they use one. Otherwise the results will tell.
    is_named = configuration.sources.is_set("llm") and not built_in and not configuration.answers
    disputed = sorted(q.id for _, q in suite.whole.questions() if q.is_disputed)
    sizes = Counter(question.ability for _, question in suite.sample.questions())
    groups = Counter(
        group
        for _, q in suite.sample.questions()
        for group in {q.category, *dict(q.facets).values()}
    )
    return RunInfo(
        system=label,
        system_setup=fingerprint(
            [settings.options_for(system), model, settings.diagnose, settings.delays, *disputed]
        ),
        suite=suite.whole.name,
        conditions=_conditions(suite.whole, configuration),
        sizes={ability: sizes[ability] for ability in Ability if sizes[ability]},
        groups=dict(sorted(groups.items())),
        uses_llm=is_named or bool(settings.models) or (built_in and system in _CLOUDS),
        is_control=built_in and system in CONTROLS,
        rerun=rerun_options(config, configuration, system, suite.whole.name),
        warnings=suite.warnings,
    )


def _conditions(suite: Suite, configuration: RunConfig) -> Conditions:
    settings = configuration.settings
    conditions = Conditions(dataset=suite.digest, mode=settings.mode)
    if not configuration.answers:
        conditions.k, conditions.budget = settings.top_k, settings.budget
        conditions.window, conditions.max_sessions = settings.window, settings.max_sessions
        conditions.matcher = settings.matcher
    if settings.mode == "answer":
        conditions.reader, conditions.judge = settings.reader, settings.judge
    if settings.models:
        conditions.prompts, conditions.votes = _prompts_digest(suite, configuration), settings.votes
    return conditions


def _prompts_digest(suite: Suite, configuration: RunConfig) -> str:
    """Of what is sent for a fixed question, so that no change of wording or layout escapes."""
    sent: list[object] = []
    asked = Question(text="q", gold="g", rubric=Rubric.FACT)
    if configuration.settings.matcher:
        sent.append(matcher_messages(asked, Finding("e", False, "rule", ("m",))))
    if configuration.settings.reader_model:
        at = datetime(2000, 1, 1)
        sent.append(reader_messages(replace(asked, at=at), [Recall("m", at=at)]))
    if configuration.settings.judge_model:
        for rubric, prompt in configuration.prompts.items():
            question = Question(text="q", gold="g", rubric=rubric, stale=("s",), forgotten=("f",))
            if rubric is not Rubric.CHECKLIST:
                sent.append((prompt.labels, prompt.messages(question, "a")))
    # These have prompts of their own, which must not outdate the baselines of other suites.
    special = (q for _, q in suite.questions() if q.trace or q.options or q.checks)
    if first := min(special, key=lambda each: each.id, default=None):
        judging = configuration.prompts.get(first.rubric)
        sent += [reader_messages(first, []), judging and judging.messages(first, "a")]
    return fingerprint(sent)
