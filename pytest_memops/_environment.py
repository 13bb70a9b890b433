"""The process's variables, with the project's `.env` filling in what they lack."""

import io
import os
from collections.abc import Mapping
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

from pytest_memops._files import read_text


def read_environment(root: Path) -> dict[str, str]:
    """`os.environ` is left alone. An empty variable, as CI gives for a lost secret, is unset."""
    file = root / ".env"
    from_file = dotenv_values(stream=io.StringIO(read_text(file))) if file.is_file() else {}
    return {
        name: value.strip()
        for source in (from_file, os.environ)
        for name, value in source.items()
        if value and value.strip()
    }


def cache_folder(environment: Mapping[str, str]) -> Path:
    chosen = environment.get("MEMOPS_CACHE_DIR") or platformdirs.user_cache_dir("pytest-memops")
    return Path(chosen).expanduser().absolute()
