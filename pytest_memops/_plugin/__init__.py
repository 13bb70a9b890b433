"""The entry point. Until a memory system is chosen it imports nothing but pytest."""

from __future__ import annotations

import warnings
from collections.abc import Generator, Iterator
from typing import TYPE_CHECKING

import pytest

from pytest_memops._plugin import options

if TYPE_CHECKING:
    from pytest_memops._engine.memory import Memory, MemoryJudge


def pytest_addoption(parser: pytest.Parser) -> None:
    options.declare(parser)


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> Generator[None]:
    if not options.is_system_chosen(early_config):
        return (yield)
    from pytest_memops._plugin.scrubbing import scrubbing_conftests

    with scrubbing_conftests(early_config):
        return (yield)


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    # Installing us installs pytest-asyncio, which would then warn in every run of the project.
    warnings.filterwarnings("ignore", 'The configuration option "asyncio_default_fixture_loop')
    if config.getoption("memops_progress") and not hasattr(config, "workerinput"):
        from pytest_memops._plugin.progress import ProgressWriter

        config.pluginmanager.register(ProgressWriter(config), "memops-progress")
    if options.is_in_use(config):
        from pytest_memops._plugin.activation import activate

        activate(config)


@pytest.fixture
def memory(request: pytest.FixtureRequest) -> Iterator[Memory]:
    """An empty instance of the system that --memory-system names: tell, ask, chat and more."""
    if not options.is_in_use(request.config):
        pytest.skip("needs --memory-system")
    from pytest_memops._plugin.fixtures import open_memory

    yield from open_memory(request)


@pytest.fixture
def memory_judge(request: pytest.FixtureRequest) -> Iterator[MemoryJudge]:
    """Judges an answer against a gold one, with the judge that --memory-judge names."""
    from pytest_memops._plugin.fixtures import open_judge

    yield from open_judge(request)
