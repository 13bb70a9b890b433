"""Sets up the `memory` and `memory_judge` fixtures of an ordinary test, sync or async."""

import inspect
from collections.abc import Iterator
from contextlib import ExitStack

import pytest

from pytest_memops._engine.memory import Memory, MemoryJudge, Users
from pytest_memops._llm.endpoint import require_endpoint
from pytest_memops._plugin.config import run_config
from pytest_memops._plugin.items import (
    factory_of,
    is_fixture,
    scorer_names,
    scorer_of,
)
from pytest_memops._plugin.loops import SessionLoop
from pytest_memops._plugin.scrubbing import start_scrubbing
from pytest_memops._systems.http.wire import METHODS


def open_memory(request: pytest.FixtureRequest) -> Iterator[Memory]:
    config = run_config(request.config)
    if config.answers:
        pytest.skip("needs --memory-system")
    system = getattr(request, "param", config.systems[0])
    spec = config.system_spec(system, system, factory_of(system, request))
    loop, scorer = SessionLoop(request), config.scorer(concurrency=1)
    with ExitStack() as cleanup:
        cleanup.callback(lambda: loop.run(scorer.close()))
        memory = Users(spec, scorer, loop, cleanup, pytest.skip).named(None)
        methods = (getattr(memory.system, name, None) for name in METHODS)
        loop.is_needed = any(map(_is_async, [spec.factory, *methods]))
        yield memory


def open_judge(request: pytest.FixtureRequest) -> Iterator[MemoryJudge]:
    start_scrubbing(request.config)
    config = run_config(request.config)
    loop, scorer = SessionLoop(request), scorer_of(request, concurrency=1)
    if (model := scorer.settings.judge_model) and not config.endpoint:
        require_endpoint(config.environment, config.root, model)
    name = scorer_names(config).get("judge", "")
    loop.is_needed = is_fixture(name, request.node) and _is_async(request.getfixturevalue(name))
    yield MemoryJudge(loop, scorer)
    loop.run(scorer.close())


def _is_async(function: object) -> bool:
    candidates = function, type(function).__call__
    return any(inspect.iscoroutinefunction(f) or inspect.isasyncgenfunction(f) for f in candidates)
