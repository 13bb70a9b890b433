"""Turns pytest's command line and ini into the engine's `RunConfig`.

It also refuses a setting in a file that would keep the gates from running, run after run.
"""

import argparse
import os
import shlex
from collections.abc import Sequence
from pathlib import Path

import pytest

from pytest_memops._core.settings import OPTIONS
from pytest_memops._engine.config import RunConfig, read_config
from pytest_memops._engine.sources import Layer, Sources
from pytest_memops._engine.suites import CaseSearch
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._plugin.options import in_ini
from pytest_memops._util.environment import ROOT_MARKS, read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown

#: The key in xdist's `workerinput` under which the controller passes its variables on.
FORWARDED = "memops_environment"
#: And its endpoint, whole, so that no worker pairs the address with a key of its own.
FORWARDED_ENDPOINT = "memops_endpoint"

#: With any of these, no gate is applied, or the baseline follows the system down.
_SWITCHES = ("no-gates", "update-baseline", "accept-collapse", "dry-run", "shard", "check")
#: pytest's own options that run no test, by their destinations.
_RUN_NOTHING = {
    "collectonly": "--collect-only",
    "setuponly": "--setup-only",
    "setupplan": "--setup-plan",
    "showfixtures": "--fixtures",
    "show_fixtures_per_test": "--fixtures-per-test",
    "cacheshow": "--cache-show",
}
_DESELECT = {"keyword": "-k", "markexpr": "-m", "deselect": "--deselect"}
_KEY = pytest.StashKey[RunConfig]()


def run_config(config: pytest.Config) -> RunConfig:
    """Return this session's run, which is read the first time."""
    if _KEY not in config.stash:
        given = getattr(config, "workerinput", {})
        environment = read_environment(config.rootpath) | given.get(FORWARDED, {})
        endpoint = Endpoint(**given[FORWARDED_ENDPOINT]) if FORWARDED_ENDPOINT in given else None
        sources, workers = Sources(_layers(config), environment), given.get("workercount", 1)
        run = read_config(sources, config.rootpath, workers=workers, endpoint=endpoint)
        _refuse_switches(config, run)
        config.stash[_KEY] = run
    return config.stash[_KEY]


def case_search(config: pytest.Config) -> CaseSearch:
    """Return where pytest would look for case files."""
    here = config.invocation_params.dir

    def located(paths: Sequence[str] | None) -> list[Path]:
        return [Path(os.path.normpath(here / each.partition("::")[0])) for each in paths or ()]

    def is_ignored(path: Path) -> bool:
        return bool(config.hook.pytest_ignore_collect(collection_path=path, config=config))

    def is_excluded(path: Path) -> bool:
        if not is_ignored(path):
            return False
        by_its_name = path.is_dir() and any(map(path.match, config.getini("norecursedirs")))
        return not by_its_name or path in located(config.option.ignore)

    return CaseSearch(located(config.args), is_ignored, is_excluded)


def refuse_moved_root(config: pytest.Config) -> None:
    """Refuse `--memory-suite PATH`: pytest picks its root by PATH before it knows our options."""
    here, args = config.invocation_params.dir, config.invocation_params.args
    folders = [here, *here.parents]
    home = next((f for f in folders if any((f / name).is_file() for name in ROOT_MARKS)), here)
    above_home = config.inipath is not None and config.rootpath in folders
    if config.rootpath == home or above_home or config.getoption("rootdir"):
        return
    with_value = {option.flag for option in OPTIONS.values() if not option.is_flag}
    for flag, value in zip(args, map(str, args[1:]), strict=False):
        if flag in with_value and (here / value).exists():
            raise InputError(
                f"pytest took {value} for a test path and moved its rootdir, which drops your "
                f"ini settings and gates. Type {flag}={value} with an equals sign."
            )


def refuse_selection_in_file(
    config: pytest.Config, gates: str, *, collected: int, selected: int
) -> None:
    """Raise if it is a setting in a file, and not the user, that has left questions out."""
    typed, mend = _command_line(config), "select tests on the command line"
    if any(getattr(typed, dest, None) for dest in (*_DESELECT, "lf", "stepwise")):
        return
    here = config.invocation_params.dir
    if selected < collected and all((here / path).is_dir() for path in typed.file_or_dir):
        for dest, flag in _DESELECT.items():
            if config.getoption(dest):
                raise _refusal(config, f"{flag} in addopts", mend, gates)
    if collected or typed.file_or_dir:
        return
    if _parsed(config, config.getini("addopts")).file_or_dir:
        raise _refusal(config, "the paths in addopts", mend, gates)
    if config.args_source is pytest.Config.ArgsSource.TESTPATHS:
        raise _refusal(config, "testpaths", mend, gates)


def _layers(config: pytest.Config) -> list[Layer]:
    """Return what ini, -o, addopts and the command line each give."""
    command_line = _command_line(config)
    ini: dict[str, list[str]] = {}
    overrides, addopts, typed = ini.copy(), ini.copy(), ini.copy()
    for name, option in OPTIONS.items():
        is_overridden = option.ini_key in _overridden(command_line)
        lines = [line for line in _texts(in_ini(config, option)) if line[:1] not in "#;"]
        (overrides if is_overridden else ini)[name] = lines
        given = _texts(config.getoption(option.ini_key))
        first_typed = len(given) - len(_texts(getattr(command_line, option.ini_key)))
        addopts[name], typed[name] = given[:first_typed], given[first_typed:]
    here = config.invocation_params.dir
    beside_ini = config.inipath.parent if config.inipath else config.rootpath
    return [
        Layer(ini, beside_ini, is_option=False, is_typed=False),
        Layer(overrides, beside_ini, is_option=False),
        Layer(addopts, here, is_typed=False),
        Layer(typed, here),
    ]


def _texts(value: object) -> list[str]:
    if value is None or value is False:
        return []
    return [str(each).strip() for each in (value if isinstance(value, list | tuple) else [value])]


def _command_line(config: pytest.Config) -> argparse.Namespace:
    """Return the options given for this run alone, with PYTEST_ADDOPTS and any @file."""
    arguments = shlex.split(os.environ.get("PYTEST_ADDOPTS", ""))
    arguments += map(str, config.invocation_params.args)
    if "addopts" in _overridden(_parsed(config, arguments)):
        arguments = [*config.getini("addopts"), *arguments]
    return _parsed(config, arguments)


def _parsed(config: pytest.Config, arguments: Sequence[str]) -> argparse.Namespace:
    # pytest merges addopts into the command line, and keeps no record of which gave what.
    return config._parser.parse_known_args(arguments)


def _overridden(arguments: argparse.Namespace) -> set[str]:
    """Return the ini keys that -o sets."""
    return {entry.partition("=")[0] for entry in arguments.override_ini or ()}


def _refuse_switches(config: pytest.Config, run: RunConfig) -> None:
    sources, policy = run.sources, run.policy
    if not (policy.limits or policy.baseline):
        return
    if sources.is_typed("no-gates") and not policy.update_baseline:
        return
    for name in _SWITCHES:
        if sources.is_set(name) and not sources.is_typed(name):
            option = OPTIONS[name]
            setting = f"{option.flag} in addopts" if sources.is_option(name) else option.ini_key
            raise _refusal(config, setting, f"type {option.flag} when you want it")
    addopts, typed = _parsed(config, config.getini("addopts")), _command_line(config)
    for dest, flag in _RUN_NOTHING.items():
        if getattr(addopts, dest, None) and not getattr(typed, dest):
            raise _refusal(config, f"{flag} in addopts", f"type {flag} when you want it")


def _refusal(
    config: pytest.Config, setting: str, mend: str, gates: str = "the gates"
) -> InputError:
    place = shown(config.inipath) if config.inipath else "pytest's configuration"
    return InputError(
        f"{place}: {setting} would keep {gates} from ever running. Take it out, and {mend}."
    )
