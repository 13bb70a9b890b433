"""The memory settings that a project gives pytest, read to be shown before a run.

They are never passed on: the run's own pytest reads them again.
"""

import argparse
import configparser
import os
import shlex
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pytest_memops._core.settings import OPTIONS
from pytest_memops._engine.sources import Layer, Sources
from pytest_memops._util.environment import read_environment
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.secrets import MASK, add_secrets, is_secret_name, scrub

#: In pytest's order. The first four count even if they are empty.
_FILES = (
    *("pytest.toml", ".pytest.toml", "pytest.ini", ".pytest.ini"),
    *("pyproject.toml", "tox.ini", "setup.cfg"),
)


def project_sources(start: Path) -> Sources:
    """Return what a pytest that starts in this folder is given by ini, addopts and variables."""
    folder, table = _configuration(start)
    ini = {name: _entries(table.get(o.ini_key, ""), o.is_flag) for name, o in OPTIONS.items()}
    layers = [
        Layer(ini, folder, is_option=False, is_typed=False),
        Layer(_options_in(table.get("addopts", "")), start, is_typed=False),
        Layer(_options_in(os.environ.get("PYTEST_ADDOPTS", "")), start),
    ]
    return Sources(layers, read_environment(folder))


def shown_settings(sources: Sources) -> dict[str, list[str]]:
    """Return the entries of each option that is set, without secrets."""
    settings = {}
    for name, option in OPTIONS.items():
        if option.is_repeatable:
            entries = sources.entries(name)
            if name not in ("system", "suite", "errata", "judge-prompt"):  # the rest add up
                entries = sources.ini_entries(name) + sources.option_entries(name)
        else:
            entries = [text] if (text := sources.text(name)) else []
        if entries:
            settings[name] = [_masked(entry, name) for entry in entries]
    return settings


def _masked(entry: str, name: str) -> str:
    key, _, value = entry.partition("=")
    if name == "option" and is_secret_name(key):
        return f"{key}={MASK}"
    add_secrets({name: value})
    address, mark, _ = entry.partition("?")
    if mark and "://" in address:
        entry = f"{address}?{MASK}"
    return scrub(entry)


def _configuration(start: Path) -> tuple[Path, Mapping[str, Any]]:
    """Return the folder of the file that configures pytest, and pytest's part of that file."""
    for folder in (start, *start.parents):
        for name in _FILES:
            if (file := folder / name).is_file():
                table = _table_in(file)
                if table is not None or name in _FILES[:4]:
                    return folder, table or {}
    return start, {}


def _table_in(file: Path) -> Mapping[str, Any] | None:
    try:
        if file.suffix == ".toml":
            document = tomllib.loads(read_text(file))
            table = document.get("tool", document).get("pytest")
            return table.get("ini_options", table) if table else None
        parser = configparser.ConfigParser(interpolation=None, strict=False)
        parser.read_string(read_text(file))
    except (tomllib.TOMLDecodeError, configparser.Error):
        # The parser's message may quote a line with a secret.
        raise InputError(f"{shown(file)}: cannot be read. Run pytest to see why.") from None
    section = "tool:pytest" if file.suffix == ".cfg" else "pytest"
    return parser[section] if parser.has_section(section) else None


def _entries(value: object, is_flag: bool) -> list[str]:
    if is_flag:
        return ["on"] if str(value).lower() in ("true", "yes", "on", "1", "y", "t") else []
    lines = map(str, value) if isinstance(value, list) else str(value).splitlines()
    return [line.strip() for line in lines if line.strip()[:1] not in "#;"]


def _options_in(addopts: str | list[str]) -> dict[str, list[str]]:
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    for name, option in OPTIONS.items():
        if option.is_flag:
            parser.add_argument(option.flag, dest=name, action="append_const", const="on")
        else:
            parser.add_argument(option.flag, dest=name, action="append")
    try:
        arguments = shlex.split(addopts) if isinstance(addopts, str) else addopts
        given = vars(parser.parse_known_args(arguments)[0])
    except (ValueError, argparse.ArgumentError) as error:
        raise InputError(f"addopts: {error}.") from None
    return {name: entries for name, entries in given.items() if entries}
