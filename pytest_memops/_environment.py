"""The process's variables, with the project's `.env` filling in what they lack."""

import io
import os
from collections.abc import Mapping
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

from pytest_memops._files import read_text


def read_environment(root: Path) -> dict[str, str]:
    """Return the process's variables over those of `.env`. `os.environ` is left alone."""
    return read_dotenv(root) | _those_set(os.environ)


def read_dotenv(root: Path) -> dict[str, str]:
    file = root / ".env"
    return _those_set(dotenv_values(stream=io.StringIO(read_text(file)))) if file.is_file() else {}


def _those_set(variables: Mapping[str, str | None]) -> dict[str, str]:
    """An empty variable, as CI gives for a lost secret, is unset."""
    return {name: value.strip() for name, value in variables.items() if value and value.strip()}


def cache_folder(environment: Mapping[str, str]) -> Path:
    chosen = environment.get("MEMOPS_CACHE_DIR") or platformdirs.user_cache_dir("pytest-memops")
    return Path(chosen).expanduser().absolute()
