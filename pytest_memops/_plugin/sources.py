"""Where a value comes from: the command line, then addopts, the environment and ini."""

import argparse
import os
import shlex
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import pytest

from pytest_memops._plugin import options
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown

Value = TypeVar("Value")

_VARIABLES = {"judge": "JUDGE_MODEL", "llm": "LLM_MODEL"}
_CONFIG_FILES = ("pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")


class Sources:
    def __init__(self, config: pytest.Config, environment: Mapping[str, str]) -> None:
        self._config = config
        self._environment = environment

    @cached_property
    def command_line(self) -> argparse.Namespace:
        """The options given for this run alone, with PYTEST_ADDOPTS and any @file they name."""
        arguments = shlex.split(os.environ.get("PYTEST_ADDOPTS", ""))
        arguments += map(str, self._config.invocation_params.args)
        typed = self._parse(arguments)
        if "addopts" in _overridden(typed):
            return self._parse([*self._config.getini("addopts"), *arguments])
        return typed

    @cached_property
    def addopts(self) -> argparse.Namespace:
        return self._parse(self._config.getini("addopts"))

    @property
    def ini_name(self) -> str:
        return shown(self._config.inipath) if self._config.inipath else "pytest's configuration"

    def is_typed(self, name: str) -> bool:
        """Whether it was given for this run alone, as an option or with -o."""
        dest = options.BY_NAME[name].dest
        return bool(getattr(self.command_line, dest) or self._typed_override(name))

    def is_option(self, name: str) -> bool:
        """Whether it was given as an option, on the command line or in addopts."""
        return bool(options.typed(self._config, name))

    def is_set(self, name: str) -> bool:
        """Whether it was given as an option or in ini, and not only by the environment."""
        return self.is_option(name) or bool(options.in_ini(self._config, name))

    def text(self, name: str) -> str | None:
        typed = options.typed(self._config, name)
        if typed == "":  # as from an unset shell variable, which must not switch a gate off
            raise InputError(f"--memory-{name}= has no value.")
        value = typed or self._environment.get(_VARIABLES.get(name, ""))
        return str(value or options.in_ini(self._config, name)).strip() or None

    def parsed(self, name: str, parse: Callable[[str, str], Value]) -> Value | None:
        text = self.text(name)
        return None if text is None else parse(f"--memory-{name}", text)

    def typed_entries(self, name: str) -> list[str]:
        entries = [entry.strip() for entry in options.typed(self._config, name) or ()]
        if "" in entries:
            raise InputError(f"--memory-{name}= has no value.")
        return entries

    def ini_entries(self, name: str) -> list[str]:
        return [entry for entry in options.in_ini(self._config, name) if entry[:1] not in "#;"]

    def entries(self, name: str) -> list[str]:
        return self.typed_entries(name) or self.ini_entries(name)

    def layers(self, name: str) -> list[tuple[list[str], bool]]:
        """Return the entries of ini, addopts and the command line, and which are typed."""
        as_options = self.typed_entries(name)
        typed = getattr(self.command_line, options.BY_NAME[name].dest) or ()
        first_typed = len(as_options) - len(typed)
        return [
            (self.ini_entries(name), self._typed_override(name)),
            (as_options[:first_typed], False),
            (as_options[first_typed:], True),
        ]

    def locate(self, name: str, path: str) -> Path:
        """A typed path is relative to where it was typed; one in ini, to that file."""
        config = self._config
        ini_folder = config.inipath.parent if config.inipath else config.rootpath
        base = config.invocation_params.dir if self.is_option(name) else ini_folder
        return Path(os.path.normpath(base / Path(path).expanduser()))

    def path(self, name: str) -> Path | None:
        text = self.text(name)
        return None if text is None else self.locate(name, text)

    def _typed_override(self, name: str) -> bool:
        is_named = options.BY_NAME[name].dest in _overridden(self.command_line)
        return is_named and bool(options.in_ini(self._config, name))

    def _parse(self, arguments: Sequence[str]) -> argparse.Namespace:
        # pytest merges addopts into the command line, and keeps no record of which gave what.
        return self._config._parser.parse_known_args(arguments)


def _overridden(arguments: argparse.Namespace) -> set[str]:
    """Return the ini keys that -o sets."""
    return {entry.partition("=")[0] for entry in arguments.override_ini or ()}


def refuse_moved_root(config: pytest.Config) -> None:
    """pytest picks its root before it knows our options, and takes a spaced value for a test."""
    here, args = config.invocation_params.dir, config.invocation_params.args
    folders = [here, *here.parents]
    home = next((f for f in folders if any((f / name).is_file() for name in _CONFIG_FILES)), here)
    above_home = config.inipath is not None and config.rootpath in folders
    if config.rootpath == home or above_home or config.getoption("rootdir"):
        return
    for flag, value in zip(args, map(str, args[1:]), strict=False):
        option = options.BY_NAME.get(str(flag).removeprefix("--memory-"))
        if option and option.kind != "flag" and flag != option.name and (here / value).exists():
            raise InputError(
                f"pytest took {value} for a test path and moved its rootdir, which drops your "
                f"ini settings and gates. Type {flag}={value} with an equals sign."
            )
