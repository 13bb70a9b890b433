"""The options that put a run's questions to its system again, typed in the project's root."""

import re
from collections.abc import Iterator
from pathlib import Path

import pytest

from pytest_memops._plugin.configuration import Configuration
from pytest_memops._report.html.command import HIDDEN
from pytest_memops._secrets import is_secret_name, scrub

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
    config: pytest.Config, configuration: Configuration, system: str, suite: str
) -> list[str]:
    root = config.rootpath
    own = [
        f"--memory-{name}={_within(root, value) if isinstance(value, Path) else value}"
        for name, value in (*_subject(configuration, system, suite), *_settings(configuration))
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


def _subject(configuration: Configuration, system: str, suite: str) -> Iterator[tuple[str, object]]:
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


def _settings(configuration: Configuration) -> Iterator[tuple[str, object]]:
    for name in _AS_GIVEN:
        value = configuration.sources.text(name)
        if value and not (configuration.answers and name in _NOT_FOR_A_FILE):
            yield name, value


def _within(root: Path, path: Path) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()
