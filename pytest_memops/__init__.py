"""Long-term memory benchmarks as a pytest suite.

These names are the whole public API. Everything that starts with an underscore may change.

PYTEST_DONT_REWRITE
"""

from importlib import import_module
from typing import TYPE_CHECKING

from pytest_memops._core.protocol import (
    Judge,
    Judgement,
    LLMConfig,
    Matcher,
    MemorySystem,
    Message,
    Query,
    Recall,
    Reply,
    Scope,
    Session,
    Turn,
)
from pytest_memops._util.errors import InputError

#: pytest imports this package at every start, so what is slow to import waits until it is used.
_LAZY = {
    "Memory": "_engine.memory",
    "MemoryJudge": "_engine.memory",
    "Report": "_report.model",
    "Verdict": "_core.results",
    "evaluate": "_engine.evaluate",
    "evaluate_async": "_engine.evaluate",
    "load_report": "_engine.evaluate",
}

if TYPE_CHECKING:
    from pytest_memops._core.results import Verdict
    from pytest_memops._engine.evaluate import evaluate, evaluate_async, load_report
    from pytest_memops._engine.memory import Memory, MemoryJudge
    from pytest_memops._report.model import Report
else:

    def __getattr__(name: str) -> object:
        if name not in _LAZY:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_LAZY[name]}"), name)


__all__ = [
    "InputError",
    "Judge",
    "Judgement",
    "LLMConfig",
    "Matcher",
    "Memory",
    "MemoryJudge",
    "MemorySystem",
    "Message",
    "Query",
    "Recall",
    "Reply",
    "Report",
    "Scope",
    "Session",
    "Turn",
    "Verdict",
    "evaluate",
    "evaluate_async",
    "load_report",
]
