"""Declares our options to pytest, each with its ini twin."""

import argparse
from typing import Any

import pytest

from pytest_memops._core.settings import OPTIONS, Option

#: An older pytest has no union types, and gives a number in ini as text.
_ONE_VALUE: Any = str | int | float if pytest.version_tuple >= (9, 2) else "string"


def declare(parser: pytest.Parser) -> None:
    group = parser.getgroup("memops", "long-term memory benchmarks")
    for option in OPTIONS.values():
        twin = f"Default for {option.flag}."
        if option.is_flag:
            group.addoption(option.flag, action="store_true", help=option.help)
            parser.addini(option.ini_key, twin, "bool", default=False)
        elif option.is_repeatable:
            group.addoption(option.flag, action="append", metavar=option.metavar, help=option.help)
            parser.addini(option.ini_key, twin, "linelist")
        else:
            group.addoption(option.flag, metavar=option.metavar, help=option.help)
            parser.addini(option.ini_key, twin, _ONE_VALUE, default="")
    # `memops shrink` has to run inside pytest to reach a fixture. This carries its arguments.
    group.addoption("--memops-shrink", help=argparse.SUPPRESS)
    group.addoption("--memops-progress", help=argparse.SUPPRESS)


def in_ini(config: pytest.Config, option: Option) -> Any:
    try:
        return config.getini(option.ini_key)
    except (TypeError, ValueError) as error:
        raise pytest.UsageError(f"{option.ini_key}: {error}") from None


def is_system_chosen(config: pytest.Config) -> bool:
    """Return whether a system is chosen, which can be asked before any conftest is loaded."""
    for option in (OPTIONS["system"], OPTIONS["answers"]):
        early = getattr(config.known_args_namespace, option.ini_key, None)
        if early or config.getoption(option.ini_key, None) or in_ini(config, option):
            return True
    return False


def is_in_use(config: pytest.Config) -> bool:
    """Return whether a system is chosen. Without one, refuse the options that need it."""
    if is_system_chosen(config):
        return True
    asked = [o.flag for o in OPTIONS.values() if o.needs_system and config.getoption(o.ini_key)]
    asked += [arg for arg in config.args if arg.partition("::")[0].endswith(".memory.yaml")]
    if config.getoption("memops_shrink"):
        asked.insert(0, "memops shrink")
    if asked:
        raise pytest.UsageError(f"{asked[0]} needs a system to test. Add --memory-system=rag.")
    return False
