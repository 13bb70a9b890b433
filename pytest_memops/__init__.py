"""Long-term memory benchmarks as a pytest suite.

These names are the whole public API. Everything that starts with an underscore may change.

PYTEST_DONT_REWRITE
"""

from pytest_memops._core.protocol import (
    LLMConfig,
    MemorySystem,
    Query,
    Recall,
    Scope,
    Session,
    Turn,
)

__all__ = ["LLMConfig", "MemorySystem", "Query", "Recall", "Scope", "Session", "Turn"]
