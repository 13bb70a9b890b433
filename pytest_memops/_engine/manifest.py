"""What is expected of a run. Results are checked against it, so nothing goes missing unseen."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from itertools import combinations
from typing import NamedTuple

from pydantic import BaseModel

from pytest_memops._core.model import Ability, Question, Rubric, Trace
from pytest_memops._core.protocol import Recall
from pytest_memops._core.results import Result, Unscored
from pytest_memops._core.run import Conditions, Run, RunInfo
from pytest_memops._core.settings import SETTINGS, Settings
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.scheduler import Ask
from pytest_memops._engine.suites import LoadedSuite, Suites
from pytest_memops._gates.baseline import OtherAnswererError
from pytest_memops._gates.decision import GatePlan
from pytest_memops._report.html.questions import HIDDEN
from pytest_memops._scoring.matchers import matcher_messages
from pytest_memops._scoring.meaning import Claim
from pytest_memops._scoring.readers import reader_messages
from pytest_memops._systems.capabilities import Capabilities
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._systems.registry import capabilities_by_name, is_built_in, is_url
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import fingerprint, path_from
from pytest_memops._util.secrets import is_secret_name, scrub

#: A URL's user or query, a list of settings, or a word too long to be one.
_SECRET_VALUE = re.compile(r"[@?={]|[^\W_]{20}|[\da-f-]{32}|\bsk-", re.I)


class NamedSystem(NamedTuple):
    """A system's name and label in a run."""

    name: str
    #: The name and, for a parametrized fixture, its parameter.
    label: str
    #: The user brings its factory, as a fixture or an argument, so it is no installed system.
    is_own: bool

    @property
    def is_built_in(self) -> bool:
        return is_built_in(self.name) and not self.is_own

    @property
    def capabilities(self) -> Capabilities:
        return Capabilities() if self.is_own else capabilities_by_name(self.name)


class Manifest(BaseModel):
    """The runs, one for each system and suite, and every result that they are to give."""

    runs: list[RunInfo]
    #: By the caller's id, each an error that stands in for the result until that arrives.
    expected: dict[str, Result]
    #: By system, its runs as they are if it turns out to have no `search`.
    without_search: dict[str, list[RunInfo]] = {}
    #: The systems whose gates work only in that case, each with what is wrong in the other.
    taken_to_lack_search: dict[str, str] = {}

    def as_runs(self, results: Sequence[Result]) -> list[Run]:
        answering = {result.system for result in results if result.answered_itself}
        scored = {result.system for result in results if result.scored}
        infos = self.runs.copy()
        for system, own in self.without_search.items():
            labels = {info.system for info in own}
            if labels & answering or (system in self.taken_to_lack_search and not labels & scored):
                infos += own
        runs = {(info.system, info.suite): Run(**dict(info)) for info in infos}
        for result in results:
            run = runs[result.system, result.suite]
            run.results.append(result)
            run.calls += result.calls
            run.uses_llm |= result.used_llm
            run.calls_out |= result.used_network
            run.about |= result.about
        return list(runs.values())

    def gates(self, config: RunConfig) -> GatePlan:
        """Return the gates that the run faces. Raise `InputError` if one cannot be applied.

        A fixture is not yet set up, so gates that fit only an agent are given the benefit of the
        doubt, until `check_system` sees it.
        """
        refusals: dict[frozenset[str], InputError] = {}
        for guess in map(frozenset, _guesses(list(self.without_search))):
            self.taken_to_lack_search = {
                system: str(refusals.get(guess - {system}) or refusals[frozenset()])
                for system in guess
            }
            runs = self.as_runs(list(self.expected.values()))
            try:
                return GatePlan(config.policy, runs, config.root)
            except InputError as error:
                refusals[guess] = error
        # The likeliest guess is the first that agrees with the baseline on who answers.
        raise min(refusals.values(), key=lambda error: isinstance(error, OtherAnswererError))

    def check_system(self, spec: SystemSpec) -> None:
        """Raise `InputError` if the gates fit only a system with no `search`, and this has one."""
        if spec.is_sure_to_search and spec.name in self.taken_to_lack_search:
            raise InputError(self.taken_to_lack_search[spec.name])

    def completed(self, received: Mapping[str, Result], halt: str | None) -> dict[str, Result]:
        """Return a result for each id: the one received, or else an error."""
        results = self.expected | dict(received)
        if halt:
            for key in self.expected.keys() - received.keys():
                results[key] = results[key].model_copy(update={"reason": halt})
        return results


def _guesses(systems: Sequence[str]) -> Iterator[Sequence[str]]:
    """Yield which of the systems may lack `search`: none, any one or two, or all."""
    for count in range(3):
        yield from combinations(systems, count)
    if len(systems) > 2:
        yield systems


def make_manifest(
    config: RunConfig,
    suites: Suites,
    systems: Sequence[NamedSystem],
    selected: Mapping[str, tuple[NamedSystem, Ask]],
) -> Manifest:
    if selected:
        suites.check_errata()
        suites.check_answers()
    unasked = [Unscored(reason="the run ended first.", missing=True)]

    def runs_of(systems: Sequence[NamedSystem], settings: Settings) -> list[RunInfo]:
        return [
            _run_info(system, suite, config, settings.at_size(size), size.label(system.label))
            for suite in suites.loaded.values()
            for system in systems
            for size in config.sizes
        ]

    return Manifest(
        runs=runs_of(systems, config.settings),
        without_search={
            system.label: runs_of([system], config.settings.for_own_answers())
            for system in systems
            if not (config.answers or system.is_built_in)
        },
        expected={
            key: Result.of(ask.size.label(system.label), ask.asked, unasked)
            for key, (system, ask) in selected.items()
        },
    )


def _run_info(
    system: NamedSystem, suite: LoadedSuite, config: RunConfig, settings: Settings, label: str
) -> RunInfo:
    whole, capabilities = suite.whole, system.capabilities
    is_ours = bool(config.answers) or system.is_built_in
    # Naming a model for systems says that they use one. Otherwise the results will tell.
    is_given_model = config.sources.is_set("llm") and not is_ours
    model = config.llm.model if config.llm else None
    disputed = sorted(q.id for _, q in whole.questions() if q.is_disputed)
    setup = [settings.options_for(system.name), model, settings.diagnose, settings.delays]
    questions = [question for _, question in suite.sample.questions()]
    sizes = Counter(question.ability for question in questions)
    groups = Counter(group for q in questions for group in {q.category, *dict(q.facets).values()})
    may_meet_baseline = bool(config.policy.baseline or config.policy.shard)
    return RunInfo(
        system=label,
        system_setup=fingerprint([*setup, *disputed]),
        suite=whole.name,
        conditions=Conditions.of(settings, whole.digest, _prompts_digest(config, settings)),
        sizes={ability: sizes[ability] for ability in Ability if sizes[ability]},
        groups=dict(sorted(groups.items())),
        uses_llm=is_given_model or bool(settings.models) or capabilities.has_hidden_model,
        calls_out=is_url(system.name) or bool(settings.own),
        repeats=settings.repeats,
        digests=suite.digests(settings.mode) if may_meet_baseline else {},
        uncollected=suite.uncollected if may_meet_baseline else [],
        is_control=capabilities.is_control,
        has_no_memory=capabilities.has_no_memory,
        rerun=list(_rerun_options(config, system.name, whole.name)),
        warnings=suite.warnings,
    )


def _prompts_digest(config: RunConfig, settings: Settings) -> str:
    """Return a digest of what is sent for a fixed question, which any change of wording alters."""
    sent: list[object] = []
    asked = Question(text="q", gold="g", rubric=Rubric.FACT)
    if settings.matcher_model:
        sent.append(matcher_messages(Claim("e", "user", (), "q", "g", None), ["m"]))
    if settings.reader_model:
        at = datetime(2000, 1, 1)
        forms = replace(asked, rubric=Rubric.CHOICE), replace(asked, trace=Trace((), (), ()))
        sent.append(reader_messages(replace(asked, at=at), [Recall("m", at=at)]))
        sent += [reader_messages(question, []) for question in forms]
    if settings.judge_model:
        for rubric, prompt in config.prompts.items():
            question = Question(text="q", gold="g", rubric=rubric, stale=("s",), forgotten=("f",))
            sent.append((prompt.labels, prompt.messages(question, "a")))
    return fingerprint(sent)


def _rerun_options(config: RunConfig, system: str, suite: str) -> Iterator[str]:
    """Yield the options that ask a run's questions again, as typed in the project's root."""
    sources, settings, root = config.sources, config.settings, config.root
    if config.answers:
        yield f"--memory-answers={path_from(root, config.answers)}"
    else:
        is_secret = "://" in system and _may_be_secret("", system)
        yield f"--memory-system={HIDDEN if is_secret else system}"
    for name, path in config.suites.items():
        # Suites of one name are told apart by their folders, but only when both are given.
        if name == suite or "/" in suite:
            yield f"--memory-suite={path_from(root, path) if path else name}"
    for key, value in settings.options_for(system).items():
        if not _may_be_secret(key, value):
            yield f"--memory-option={key}={value}"
        elif any(each.endswith(value) for each in sources.option_entries("option")):
            yield f"--memory-option={key}={HIDDEN}"  # one from ini is given again by ini
    for option in SETTINGS.values():
        applies = not (config.answers and option.needs_live_system)
        is_needed = applies and (option.in_rerun or option.is_condition)
        if is_needed and (text := sources.text(option.name)):
            yield option.flag if option.is_flag else f"{option.flag}={text}"
    for rubric, path in settings.judge_prompts.items():
        yield f"--memory-judge-prompt={f'{rubric}=' if rubric else ''}{path_from(root, path)}"


def _may_be_secret(key: str, value: str) -> bool:
    if key.lower().endswith("tokens") and value.isdecimal():
        return False
    return is_secret_name(key) or bool(_SECRET_VALUE.search(value)) or scrub(value) != value
