"""All that a run's options say, read and checked before anything runs."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product
from pathlib import Path
from typing import Any, cast

from pytest_memops._core import parsing
from pytest_memops._core.model import Rubric
from pytest_memops._core.protocol import Factory, LLMConfig
from pytest_memops._core.settings import (
    FILE_READER,
    OPTIONS,
    SETTINGS,
    SYSTEM_READER,
    ContextSize,
    Settings,
)
from pytest_memops._datasets import STARTER, is_name, name_of, starter_folder
from pytest_memops._datasets.errata import Erratum, read_errata
from pytest_memops._engine.sources import Sources
from pytest_memops._gates.policy import KINDS, Limit, Policy, overridden
from pytest_memops._llm.endpoint import Endpoint, find_endpoint, require_endpoint
from pytest_memops._llm.keys import add_secrets_of_key_files
from pytest_memops._llm.limits import Cap
from pytest_memops._metrics.table import NEED_DIAGNOSIS
from pytest_memops._scoring.judge_prompts import Prompt, load_prompts
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems import registry
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._util.environment import cache_folder
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.files import path_from
from pytest_memops._util.limits import CONTEXT_SIZES
from pytest_memops._util.secrets import add_secrets

#: What stands for the system, where the answers come from a file.
ANSWERS = "answers"
#: A smaller one in a list is the start of a number such as 2,500.
_SMALLEST_LISTED_BUDGET = 20


@dataclass(kw_only=True)
class RunConfig:
    """What is to be run, on what, and under which gates."""

    root: Path
    sources: Sources
    settings: Settings
    sizes: list[ContextSize]
    policy: Policy
    systems: list[str]
    #: None stands for the path of one that goes by its name.
    suites: dict[str, Path | None]
    errata: list[Erratum]
    answers: Path | None
    prompts: Mapping[Rubric, Prompt]
    endpoint: Endpoint | None
    #: The processes that share the run.
    workers: int

    @property
    def environment(self) -> Mapping[str, str]:
        return self.sources.environment

    @property
    def llm(self) -> LLMConfig | None:
        """The model that systems are offered."""
        model = self.settings.llm or self.settings.reader_model
        if not (self.endpoint and model):
            return None
        embeddings = self.environment.get("EMBEDDING_MODEL")
        return LLMConfig(self.endpoint.base_url, self.endpoint.keys[0], model, embeddings)

    @cached_property
    def cap(self) -> Cap:
        """This process's share of the cap, on which all its calls draw."""
        return Cap(self.settings, 1 / self.workers)

    def mark_own(self, role: str) -> None:
        """Record that the "judge" or the "matcher" is the user's own, and not a model."""
        self.settings = replace(self.settings, own=self.settings.own | {role})

    def check_models(self) -> None:
        """Refuse a model that has no endpoint, or no price under a cap on cost."""
        settings, models = self.settings, self.settings.models
        unpriced = [model for model in models if model not in settings.prices]
        if settings.max_cost is not None and unpriced:
            raise InputError(f"--memory-max-cost needs --memory-price={unpriced[0]}=IN/OUT.")
        if settings.llm and self.sources.is_option("llm"):
            models.append(settings.llm)
        if models and not self.endpoint and not self.sources.is_set("dry-run"):
            require_endpoint(self.environment, self.root, models[0])

    def checked_factory(self, system: str, own: object = None) -> Factory:
        """Return the user's own factory or else the one of that name, once it is seen to be fit."""
        factory = registry.load_factory(system, self.environment) if own is None else own
        registry.check_factory(system, factory, must_answer=self.settings.reader == SYSTEM_READER)
        if own is None:
            registry.check_setup(
                system, self.settings.options_for(system), self.llm, self.environment
            )
        return cast(Factory, factory)

    def system_spec(self, system: str, label: str, factory: Factory) -> SystemSpec:
        return SystemSpec(label, factory, self.settings.options_for(system), self.llm)

    def scorer(self, concurrency: int | None = None, **own: Any) -> Scorer:
        """Return a scorer. `own` may hold the user's `judge` and `matcher`."""
        settings = replace(self.settings, concurrency=concurrency or self.settings.concurrency)
        return Scorer(settings, self.prompts, self.endpoint, self.cap, **own)


def read_config(
    sources: Sources, root: Path, *, workers: int = 1, endpoint: Endpoint | None = None
) -> RunConfig:
    """Return the run that the options describe. A worker brings the controller's `endpoint`."""
    add_secrets(sources.environment)
    add_secrets_of_key_files(root)
    registry.check_urls(sources.entries("system"))
    answers = _answers(sources)
    systems = [ANSWERS] if answers else system_names(sources.entries("system"))
    settings = _settings(sources, systems, root, has_answers=bool(answers))
    if not endpoint and (settings.models or settings.llm or settings.judge_model):
        endpoint = find_endpoint(sources.environment, root)
    errata = (sources.locate("errata", entry) for entry in sources.entries("errata"))
    return RunConfig(
        root=root,
        sources=sources,
        settings=settings,
        sizes=[settings.size] if answers else _sizes(sources, settings),
        policy=_policy(sources, settings, systems, root),
        systems=systems,
        suites=_suites(sources),
        errata=[erratum for file in errata for erratum in read_errata(file)],
        answers=answers,
        prompts=load_prompts(settings.judge_prompts),
        endpoint=endpoint,
        workers=workers,
    )


def _answers(sources: Sources) -> Path | None:
    for option in OPTIONS.values():
        if option.needs_live_system and all(map(sources.is_option, (option.name, "answers"))):
            raise InputError(f"--memory-answers judges a file, so it cannot go with {option.flag}.")
    return None if sources.is_option("system") else sources.path("answers")


def system_names(entries: list[str]) -> list[str]:
    return list(dict.fromkeys(" ".join(entries).replace(",", " ").split()))


def _settings(sources: Sources, systems: list[str], root: Path, *, has_answers: bool) -> Settings:
    given: dict[str, Any] = {}
    for name, option in SETTINGS.items():
        text = None if option.is_repeatable else sources.text(option.name)
        if text is None or (has_answers and option.needs_live_system):
            continue
        if option.is_flag:
            given[name] = not getattr(Settings, name)
        else:
            given[name] = option.parse(option.flag, text) if option.parse else text
    if has_answers:
        given["reader"] = FILE_READER
    elif given.get("reader") == "none":
        del given["reader"]
    prices = sources.ini_entries("price") + sources.option_entries("price")
    settings = Settings(
        cache_folder=cache_folder(sources.environment),
        root=root,
        options=dict(_system_options(sources, systems)),
        prices=parsing.prices("--memory-price", prices),
        judge_prompts=parsing.judge_prompts(
            sources.entries("judge-prompt"), partial(sources.locate, "judge-prompt")
        ),
        **given,
    )
    if (settings.repeats or 1) > 1:
        settings = replace(settings, use_cache=False)
    if "judge" not in given and settings.reader_model:
        return replace(settings, judge=settings.reader_model)
    return settings


def _sizes(sources: Sources, settings: Settings) -> list[ContextSize]:
    def listed(name: str, default: int) -> list[int]:
        return parsing.whole_numbers(OPTIONS[name].flag, sources.text(name) or str(default))

    ks, budgets = listed("top-k", settings.top_k), listed("context", settings.budget)
    if len(ks) * len(budgets) > CONTEXT_SIZES:
        raise InputError(
            f"--memory-top-k and --memory-context make {len(ks) * len(budgets):,} combinations, "
            f"and the limit is {CONTEXT_SIZES}."
        )
    if len(budgets) > 1 and min(budgets) < _SMALLEST_LISTED_BUDGET:
        raise InputError(
            f"--memory-context={sources.text('context')} is read as a list, with a budget of "
            f"{min(budgets)} tokens. Write each number with no thousands separator."
        )
    sizes = []
    for k, budget in product(ks, budgets):
        parts = [f"k={k}"] * (len(ks) > 1) + [f"context={budget}"] * (len(budgets) > 1)
        sizes.append(ContextSize(k, budget, ",".join(parts)))
    return sizes


def _system_options(sources: Sources, systems: list[str]) -> Iterator[tuple[tuple[str, str], str]]:
    """Yield each system's options, weakest first: ini, then options; for all, then for one."""
    for entries, is_option in ((sources.ini_entries, False), (sources.option_entries, True)):
        given = [parsing.system_option("--memory-option", entry) for entry in entries("option")]
        for (system, key), value in sorted(given, key=lambda each: each[0][0] is not None):
            if is_option and system and system not in systems:
                hint = did_you_mean(system, systems)
                raise InputError(f'--memory-option: no system of this run is "{system}".{hint}')
            yield from (((each, key), value) for each in systems if system in (None, each))


def _policy(sources: Sources, settings: Settings, systems: list[str], root: Path) -> Policy:
    # A file may hold gates for a system that sits this run out, but not for a misspelt one.
    known = {*system_names(sources.ini_entries("system")), *registry.installed(), ANSWERS}
    absent = known - set(systems)
    limits: list[Limit] = []
    for kind in KINDS:
        for layer in sources.giving(kind):
            given = [Limit.parse(kind, e, required=layer.is_typed) for e in layer.entries[kind]]
            if not layer.is_typed:
                given = [each for each in given if (each.system or "").split("[")[0] not in absent]
            limits = overridden(limits, given)
    baseline = sources.path("baseline")
    policy = Policy(
        limits=limits,
        baseline=path_from(root, baseline) if baseline else None,
        update_baseline=sources.is_set("update-baseline"),
        accept_collapse=sources.is_set("accept-collapse"),
        gates_off=sources.is_set("no-gates"),
        sample=settings.sample,
        shard=settings.shard,
    )
    policy.check()
    on_stages = [limit for limit in policy.limits if limit.figure in NEED_DIAGNOSIS]
    if on_stages and policy.has_gates and not settings.diagnose:
        raise InputError(f"{on_stages[0]} needs --memory-diagnose.")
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
