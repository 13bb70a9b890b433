"""A whole run from Python, with no pytest: `evaluate`, its async twin, and `load_report`."""

import asyncio
import os
import re
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from functools import partial
from numbers import Number
from pathlib import Path
from typing import Any

from pytest_memops._core.model import SuiteQuestion
from pytest_memops._core.protocol import Factory, Judge, Matcher
from pytest_memops._core.results import Answer, Result, Verdict
from pytest_memops._core.settings import OPTIONS, Option
from pytest_memops._engine.conclusion import Reporter
from pytest_memops._engine.config import RunConfig, read_config, system_names
from pytest_memops._engine.manifest import NamedSystem, make_manifest
from pytest_memops._engine.scheduler import Ask, Scheduler, in_asking_order
from pytest_memops._engine.sources import Layer, Sources
from pytest_memops._engine.suites import CaseSearch, Suites
from pytest_memops._report.contents import read_report
from pytest_memops._report.model import Report
from pytest_memops._scoring.foreign import RunHistories
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._util.environment import project_root, read_environment
from pytest_memops._util.errors import InputError, did_you_mean

#: A factory, the name of an installed system or a URL; several of those; or factories by name.
Systems = Factory | str | Sequence[Factory | str] | Mapping[str, Factory]

_KEYWORDS = {option.keyword: option for option in OPTIONS.values()}
_NAME = re.compile(r"[\w.-]+")


def evaluate(
    system: Systems | None = None,
    *,
    judge: Judge | str | None = None,
    matcher: Matcher | str | None = None,
    **options: Any,
) -> Report:
    """Score memory systems, and return the report that pytest would write.

    The keywords are pytest's options without `--memory-`, as in `top_k=10` or
    `min={"overall": 0.6}`. Files are written only with `report=DIR`. Where pytest would exit 4,
    it raises `InputError`. An invalid run is returned, with `status == "invalid"`.
    """
    work = partial(evaluate_async, system, judge=judge, matcher=matcher, **options)
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        return _run_on_own_thread(work)
    return asyncio.run(work())


async def evaluate_async(
    system: Systems | None = None,
    *,
    judge: Judge | str | None = None,
    matcher: Matcher | str | None = None,
    **options: Any,
) -> Report:
    """Do what `evaluate` does, on the running loop, where a system's async methods then run."""
    factories = _factories(system)
    roles = {"judge": judge, "matcher": matcher}
    own: dict[str, Any] = {role: given for role, given in roles.items() if callable(given)}
    names = {role: _name_of(function) for role, function in own.items()}
    config = _read_keywords({"system": list(factories), **options, **roles, **names})
    for role in own:
        config.mark_own(role)
    config.check_models()

    reporter = Reporter(config, config.sources.path("report"))
    reporter.begin()
    try:
        return await _run(config, factories, own, reporter)
    except InputError:
        reporter.cancel()
        raise


def load_report(path: str | os.PathLike[str]) -> Report:
    """Return the report, with its verdicts, from a report's folder or its `report.json`."""
    return _with_verdicts(*read_report(Path(path).expanduser()))


async def _run(
    config: RunConfig,
    factories: Mapping[str, Factory | None],
    own: Mapping[str, Any],
    reporter: Reporter,
) -> Report:
    suites = Suites(config, CaseSearch([config.root]))
    systems = [NamedSystem(name, name, factories.get(name) is not None) for name in config.systems]
    sources: dict[NamedSystem, SystemSpec | Mapping[str, Answer]] = {}
    for system in systems:
        if not config.answers:
            factory = config.checked_factory(system.name, factories.get(system.name))
            sources[system] = config.system_spec(system.name, system.label, factory)
    asks = in_asking_order(
        Ask(SuiteQuestion(suite.share.name, case, question), size)
        for suite in suites.load_all()
        for case, question in suite.share.questions()
        for size in config.sizes
    )
    if config.answers:  # only now, since a file with no ids is read against the questions
        sources = dict.fromkeys(systems, suites.answers)
    selected = {_id(system, ask): (system, ask) for system in systems for ask in asks}
    manifest = make_manifest(config, suites, systems, selected)
    repeats = manifest.gates(config).repeats() if selected else None
    for source in sources.values():
        if isinstance(source, SystemSpec):
            manifest.check_system(source)

    received: dict[str, Result] = {}
    halt, others = None, RunHistories(ask.asked.case for ask in asks)
    for system, source in sources.items():
        scheduler = Scheduler(source, asks, config.scorer(**own), repeats=repeats, others=others)
        try:
            for ask in asks:
                if not halt:
                    received[_id(system, ask)] = await scheduler.result(ask)
                    halt = scheduler.halted
        finally:
            await scheduler.close()
    ended = reporter.finish(manifest.as_runs(list(manifest.completed(received, halt).values())))
    return _with_verdicts(ended.report, ended.results)


def _id(system: NamedSystem, ask: Ask) -> str:
    return repr((ask.size.label(system.label), ask.asked.suite, ask.asked.question.id))


def _with_verdicts(report: Report, results: Sequence[Result]) -> Report:
    report.verdicts = [
        Verdict.model_construct(**{name: getattr(result, name) for name in Verdict.model_fields})
        for result in sorted(results, key=lambda result: result.key)
    ]
    return report


def _run_on_own_thread(work: partial[Any]) -> Report:
    """Run it beside a loop that is running already, as a notebook's is. Ctrl-C cancels it."""
    loop = asyncio.new_event_loop()
    task = loop.create_task(work(), context=copy_context())

    def run() -> None:
        with asyncio.Runner(loop_factory=lambda: loop):
            loop.run_until_complete(asyncio.wait([task]))

    with ThreadPoolExecutor(1, "memops-evaluate") as thread:
        try:
            thread.submit(run).result()
        except KeyboardInterrupt:
            loop.call_soon_threadsafe(task.cancel)
            raise
    report: Report = task.result()
    return report


def _factories(system: Systems | None) -> dict[str, Factory | None]:
    """Return each system by its name, with None for one that is installed or at a URL."""
    if isinstance(system, Mapping):
        for name, given in system.items():
            if not _NAME.fullmatch(name):
                raise InputError(
                    f'"{name}" cannot name a system. Use letters, digits, "." and "-".'
                )
            if isinstance(given, str):
                raise InputError(f'"{name}": only a factory can be given a name. Use a list.')
        return dict(system)
    found: dict[str, Factory | None] = {}
    listed: Any = system if isinstance(system, list | tuple) else [system]
    for each in listed:
        if each is None:
            continue
        if isinstance(each, str):
            named = dict.fromkeys(system_names([each]))
        else:
            named = {_name_of(each): each}
        for name, factory in named.items():
            if name in found and (found[name], factory) != (None, None):
                raise InputError(
                    f'two systems are called "{name}". Name them, as in {{"old": ..., "new": ...}}.'
                )
            found[name] = factory
    return found


def _name_of(function: object) -> str:
    named = function.func if isinstance(function, partial) else function
    return "".join(_NAME.findall(getattr(named, "__name__", type(named).__name__)))


def _read_keywords(keywords: Mapping[str, object]) -> RunConfig:
    entries = {}
    for keyword, value in keywords.items():
        if keyword not in _KEYWORDS:
            raise InputError(f'evaluate has no "{keyword}".{did_you_mean(keyword, _KEYWORDS)}')
        option = _KEYWORDS[keyword]
        entries[option.name] = _entries(option, value)
        if entries[option.name] and option.is_pytest_only:
            raise InputError(f"{keyword} acts on pytest's tests. Run pytest with {option.flag}.")
    if not (entries["system"] or entries.get("answers")):
        raise InputError('evaluate needs a system to test, as in evaluate("rag").')
    root = project_root()
    return read_config(Sources([Layer(entries, Path.cwd())], read_environment(root)), root)


def _entries(option: Option, value: object) -> list[str]:
    """Return a keyword's value as the texts that would be typed for its option."""
    if value is None or (option.is_flag and value is False):
        return []
    if option.is_flag != isinstance(value, bool):
        expected = "True or False" if option.is_flag else option.metavar
        raise InputError(f"{option.keyword}={value!r}: should be {expected}.")
    if option.is_repeatable and isinstance(value, Mapping):
        return [f"{key}={_text(option, each)}" for key, each in value.items()]
    if option.is_repeatable and isinstance(value, list | tuple):
        return [_text(option, each) for each in value]
    return [_text(option, value)]


def _text(option: Option, value: object) -> str:
    if isinstance(value, list | tuple):  # a list of numbers, a shard, or a price's two figures
        return ("/" if "/" in option.metavar else ",").join(map(str, value))
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if not isinstance(value, str | Number):  # its repr would pass for a model's name
        kind = type(value).__name__
        raise InputError(f"{option.keyword}: should be text, a number or a path, not {kind}.")
    return str(value).strip()
