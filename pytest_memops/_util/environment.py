"""The process's variables, with the project's `.env` filling in what they lack."""

import io
import os
from collections.abc import Mapping
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

from pytest_memops._util.files import read_text
from pytest_memops._util.secrets import add_secrets

ROOT_MARKS = ("pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")


def project_root() -> Path:
    here = Path.cwd()
    marked = (f for f in (here, *here.parents) if any((f / mark).exists() for mark in ROOT_MARKS))
    return next(marked, here)


def project_environment() -> dict[str, str]:
    return read_environment(project_root())


def project_cache() -> Path:
    return cache_folder(project_environment())


def read_environment(root: Path) -> dict[str, str]:
    """Return the process's variables over those of `.env`. `os.environ` is left alone."""
    # Not `items()`, which fails when another thread unsets a variable, as pytest does.
    return read_dotenv(root) | _those_set({name: os.environ.get(name) for name in os.environ})


def read_dotenv(root: Path) -> dict[str, str]:
    file = root / ".env"
    if not file.is_file():
        return {}
    variables = _those_set(dotenv_values(stream=io.StringIO(read_text(file))))
    add_secrets(variables)
    return variables


def _those_set(variables: Mapping[str, str | None]) -> dict[str, str]:
    """Return the variables that are not empty, as CI leaves one for a lost secret."""
    return {name: value.strip() for name, value in variables.items() if value and value.strip()}


def cache_folder(environment: Mapping[str, str]) -> Path:
    chosen = environment.get("MEMOPS_CACHE_DIR") or platformdirs.user_cache_dir("pytest-memops")
    return Path(chosen).expanduser().absolute()
