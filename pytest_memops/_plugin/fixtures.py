"""Sets up the `memory` and `memory_judge` fixtures of an ordinary test."""

import asyncio
from collections.abc import Coroutine, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import Any

import pytest

from pytest_memops._engine.memory import Memory, MemoryJudge, Run
from pytest_memops._llm.endpoint import require_endpoint
from pytest_memops._plugin.config import run_config
from pytest_memops._plugin.items import factory_of, scorer_of
from pytest_memops._plugin.scrubbing import start_scrubbing
from pytest_memops._systems.instance import Instance


def open_memory(request: pytest.FixtureRequest) -> Iterator[Memory]:
    config = run_config(request.config)
    if config.answers:
        pytest.skip("needs --memory-system")
    system = getattr(request, "param", config.systems[0])
    spec = config.system_spec(system, system, factory_of(system, request))
    run, scorer = _on_session_loop(request), config.scorer(concurrency=1)
    instance = Instance(
        spec, config.settings.timeout, scorer.open_relay(spec.llm, is_in_a_test=True)
    )
    with ExitStack() as cleanup:
        cleanup.callback(lambda: run(scorer.close()))
        cleanup.callback(lambda: run(instance.close()))
        run(instance.open())
        yield Memory(run, spec, instance, scorer)


def open_judge(request: pytest.FixtureRequest) -> Iterator[MemoryJudge]:
    start_scrubbing(request.config)
    config = run_config(request.config)
    run, scorer = _on_session_loop(request), scorer_of(request, concurrency=1)
    if (model := scorer.settings.judge_model) and not config.endpoint:
        require_endpoint(config.environment, config.root, model)
    yield MemoryJudge(run, scorer)
    run(scorer.close())


def _on_session_loop(request: pytest.FixtureRequest) -> Run:
    return partial(_run, request.getfixturevalue("_memory_loop"))


def _run(loop: asyncio.AbstractEventLoop, work: Coroutine[Any, Any, Any]) -> Any:
    """Run a coroutine to its end, for a test that is itself sync, or async on another loop."""
    __tracebackhide__ = True
    if loop.is_running():
        work.close()
        pytest.fail('the memory fixtures cannot be used in a test with loop_scope="session"')
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(loop.run_until_complete, work).result()
    return loop.run_until_complete(work)
