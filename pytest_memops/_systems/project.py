"""The user's project, as a built-in system finds it. A `Scope` does not name it."""

from pathlib import Path

from pytest_memops._environment import cache_folder, read_environment

_ROOT_MARKS = ("pytest.ini", "pytest.toml", "pyproject.toml", "tox.ini", "setup.cfg")


def project_root() -> Path:
    here = Path.cwd()
    marked = (f for f in (here, *here.parents) if any((f / mark).exists() for mark in _ROOT_MARKS))
    return next(marked, here)


def project_environment() -> dict[str, str]:
    return read_environment(project_root())


def project_cache() -> Path:
    return cache_folder(project_environment())
