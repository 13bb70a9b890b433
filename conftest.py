from pathlib import Path

import pytest

pytest_plugins = ["fixtures.sqlite_search", "fixtures.faulty", "pytester"]


def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """Here `pytest --memory-system=...` means the benchmark, not the plugin's own tests too."""
    if collection_path == config.rootpath / "pytest_memops":
        return True  # the suites bundled there are not this project's cases
    by_default = config.args_source is not pytest.Config.ArgsSource.ARGS
    is_own_test = collection_path.is_relative_to(config.rootpath / "tests")
    return True if by_default and is_own_test and config.getoption("memory_system") else None
