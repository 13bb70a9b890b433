"""All that the options say, checked before anything runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import pytest

from pytest_memops._core import parsing as parse
from pytest_memops._core.model import Rubric
from pytest_memops._core.protocol import Factory, LLMConfig
from pytest_memops._core.settings import FILE_READER, RULES_JUDGE, Settings
from pytest_memops._datasets import STARTER, is_name, name_of, starter_folder
from pytest_memops._datasets.errata import Erratum, read_errata
from pytest_memops._engine.scheduler import ANSWERS
from pytest_memops._gates.policy import KINDS, Limit, Policy, overridden
from pytest_memops._llm.endpoint import Endpoint, find_endpoint, require_endpoint
from pytest_memops._llm.keys import add_secrets_of_key_files
from pytest_memops._llm.limits import Cap
from pytest_memops._metrics.table import NEED_DIAGNOSIS
from pytest_memops._plugin.sources import Sources
from pytest_memops._plugin.standing import refuse_switches
from pytest_memops._scoring.judge_prompts import Prompt, load_prompts
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._systems.registry import installed
from pytest_memops._util.environment import cache_folder, read_environment
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.secrets import add_secrets

#: The key in xdist's `workerinput` under which the controller passes its variables on.
FORWARDED = "memops_environment"
#: And its endpoint, whole, so that no worker pairs the address with a key of its own.
FORWARDED_ENDPOINT = "memops_endpoint"

_NEED_A_RUNNING_SYSTEM = ("system", "reader", "diagnose", "matcher", "delays", "max-sessions")


@dataclass(frozen=True, kw_only=True)
class RunConfig:
    sources: Sources
    environment: Mapping[str, str]
    settings: Settings
    policy: Policy
    systems: list[str]
    #: None stands for the path of one that goes by its name.
    suites: dict[str, Path | None]
    errata: list[Erratum]
    answers: Path | None
    prompts: Mapping[Rubric, Prompt]
    endpoint: Endpoint | None
    llm: LLMConfig | None
    report_folder: Path
    #: The processes that share the run.
    workers: int

    def spec(self, system: str, label: str, factory: Factory) -> SystemSpec:
        return SystemSpec(label, factory, self.settings.options_for(system), self.llm)

    def scorer(self, concurrency: int) -> Scorer:
        settings = replace(self.settings, concurrency=concurrency)
        return Scorer(settings, self.prompts, self.endpoint, self.cap)

    @cached_property
    def cap(self) -> Cap:
        """This process's share, on which the `memory` fixtures and the questions draw alike."""
        return Cap(self.settings, 1 / self.workers)


_KEY = pytest.StashKey[RunConfig]()


def configuration_of(config: pytest.Config) -> RunConfig:
    if _KEY not in config.stash:
        config.stash[_KEY] = _read(config)
    return config.stash[_KEY]


def _read(config: pytest.Config) -> RunConfig:
    root = config.rootpath
    from_controller = getattr(config, "workerinput", {})
    environment = read_environment(root) | from_controller.get(FORWARDED, {})
    add_secrets(environment)
    add_secrets_of_key_files(root)
    sources = Sources(config, environment)
    for name in filter(sources.is_option, _NEED_A_RUNNING_SYSTEM):
        if sources.is_option("answers"):
            raise InputError(
                f"--memory-answers judges a file, so it cannot go with --memory-{name}."
            )
    answers = None if sources.is_option("system") else sources.path("answers")
    systems = [ANSWERS] if answers else _names(sources.entries("system"))
    settings = _settings(sources, environment, systems, has_answers=bool(answers))

    system_model = sources.text("llm") or settings.reader_model
    needed = [*settings.models, *([system_model] if sources.is_option("llm") else [])]
    endpoint = None
    if FORWARDED_ENDPOINT in from_controller:
        endpoint = Endpoint(**from_controller[FORWARDED_ENDPOINT])
    elif needed and not sources.is_set("dry-run"):
        endpoint = require_endpoint(environment, root, str(needed[0]))
    elif system_model or settings.judge_model:
        endpoint = find_endpoint(environment, root)
    llm = None
    if endpoint and system_model:
        embeddings = environment.get("EMBEDDING_MODEL")
        llm = LLMConfig(endpoint.base_url, endpoint.keys[0], system_model, embeddings)

    policy = _policy(sources, systems, root)
    on_stages = [limit for limit in policy.limits if limit.figure in NEED_DIAGNOSIS]
    if on_stages and policy.has_gates and not settings.diagnose:
        raise InputError(f"{on_stages[0]} needs --memory-diagnose.")

    folder = sources.path("report") or root / "reports" / "latest"
    if not next(path for path in (folder, *folder.parents) if path.exists()).is_dir():
        raise InputError(f"--memory-report: a file is in the way of the folder {folder}.")
    return RunConfig(
        sources=sources,
        environment=environment,
        settings=settings,
        policy=policy,
        systems=systems,
        suites=_suites(sources),
        errata=[
            erratum
            for entry in sources.entries("errata")
            for erratum in read_errata(sources.locate("errata", entry))
        ],
        answers=answers,
        prompts=load_prompts(settings.judge_prompts),
        endpoint=endpoint,
        llm=llm,
        report_folder=folder,
        workers=from_controller.get("workercount", 1),
    )


def _names(entries: list[str]) -> list[str]:
    return list(dict.fromkeys(" ".join(entries).replace(",", " ").split()))


def _settings(
    sources: Sources, environment: Mapping[str, str], systems: list[str], *, has_answers: bool
) -> Settings:
    reader = sources.text("reader")
    given: dict[str, Any] = {
        "reader": FILE_READER if has_answers else None if reader == "none" else reader,
        "votes": sources.parsed("votes", parse.votes),
        "matcher": sources.text("matcher"),
        "delays": sources.parsed("delays", parse.delays),
        "max_sessions": sources.parsed("max-sessions", parse.whole_number),
        "top_k": sources.parsed("top-k", parse.whole_number),
        "budget": sources.parsed("context", parse.whole_number),
        "window": sources.parsed("window", parse.whole_number),
        "concurrency": sources.parsed("concurrency", parse.whole_number),
        "timeout": sources.parsed("timeout", parse.seconds),
        "max_tokens": sources.parsed("max-tokens", parse.whole_number),
        "max_cost": sources.parsed("max-cost", parse.amount),
    }
    settings = Settings(
        cache_folder=cache_folder(environment),
        diagnose=sources.is_set("diagnose") and not has_answers,
        use_cache=not sources.is_set("no-cache"),
        options=dict(_system_options(sources, systems)),
        prices=parse.prices(
            "--memory-price", sources.ini_entries("price") + sources.typed_entries("price")
        ),
        judge_prompts=parse.judge_prompts(
            "--memory-judge-prompt",
            sources.entries("judge-prompt"),
            lambda file: sources.locate("judge-prompt", file),
        ),
        **{name: value for name, value in given.items() if value is not None},
    )
    judge = sources.parsed("judge", parse.judge) or settings.reader_model or RULES_JUDGE
    settings = replace(settings, judge=judge)
    unpriced = [model for model in settings.models if model not in settings.prices]
    if settings.max_cost is not None and unpriced:
        raise InputError(f"--memory-max-cost needs --memory-price={unpriced[0]}=IN/OUT.")
    return settings


def _system_options(sources: Sources, systems: list[str]) -> Iterator[tuple[tuple[str, str], str]]:
    """In rising order of precedence: ini, then typed; and in each, for all, then for one."""
    for entries, is_typed in ((sources.ini_entries, False), (sources.typed_entries, True)):
        given = [parse.system_option("--memory-option", entry) for entry in entries("option")]
        for (system, key), value in sorted(given, key=lambda each: each[0][0] is not None):
            if is_typed and system and system not in systems:
                hint = did_you_mean(system, systems)
                raise InputError(f'--memory-option: no system of this run is "{system}".{hint}')
            yield from (((each, key), value) for each in systems if system in (None, each))


def _policy(sources: Sources, systems: list[str], root: Path) -> Policy:
    # A file may hold gates for a system that sits this run out, but not for a misspelt one.
    absent = {*_names(sources.ini_entries("system")), *installed(), ANSWERS} - set(systems)
    limits: list[Limit] = []
    for kind in KINDS:
        for entries, is_typed in sources.layers(kind):
            layer = [Limit.parse(kind, entry, required=is_typed) for entry in entries]
            if not is_typed:
                layer = [each for each in layer if (each.system or "").split("[")[0] not in absent]
            limits = overridden(limits, layer)
    baseline = sources.path("baseline")
    if baseline and baseline.is_relative_to(root):
        baseline = baseline.relative_to(root)
    policy = Policy(
        limits=limits,
        baseline=baseline.as_posix() if baseline else None,
        update_baseline=sources.is_set("update-baseline"),
        accept_collapse=sources.is_set("accept-collapse"),
        gates_off=sources.is_set("no-gates"),
        sample=sources.parsed("sample", parse.whole_number),
        shard=sources.parsed("shard", parse.shard),
    )
    refuse_switches(sources, policy)
    policy.check()
    return policy


def _suites(sources: Sources) -> dict[str, Path | None]:
    by_name, paths = [], {}
    for entry in sources.entries("suite"):
        path = sources.locate("suite", entry)
        if is_name(entry, path):
            by_name.append(entry.lower())
        else:
            paths[path] = name_of(path)
    if STARTER in by_name:
        paths.pop(starter_folder(), None)
    names = [*set(by_name), *paths.values()]
    found = {
        name if names.count(name) == 1 else f"{path.parent.name}/{path.name}": path
        for path, name in paths.items()
    }
    if len(found) < len(paths):
        raise InputError("--memory-suite: two suites have the same name. Rename one.")
    return {**dict.fromkeys(by_name), **found}
