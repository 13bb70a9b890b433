"""The limits on model calls: how many are in flight, and what a run may spend."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from pytest_memops._core.results import Call
from pytest_memops._core.settings import Settings
from pytest_memops._util.errors import RunHalted


class Throttle:
    """A limit on the calls in flight. It halves on a 429, and grows with each success."""

    def __init__(self, ceiling: int) -> None:
        self._ceiling = ceiling
        self._limit = float(ceiling)
        self._in_flight = 0
        self._halvings = 0
        self._queue = asyncio.Lock()
        self._freed = asyncio.Event()

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[Callable[[], None]]:
        """Wait for a free slot, and yield the function to call if the reply is a 429."""
        async with self._queue:
            while self._in_flight >= int(self._limit):
                self._freed.clear()
                await self._freed.wait()
            self._in_flight += 1
        halvings_at_start = self._halvings

        def slow_down() -> None:
            # The calls of one burst are refused together, and that is one signal, not many.
            if self._halvings == halvings_at_start:
                self._halvings += 1
                self._limit = max(1, self._limit / 2)

        try:
            yield slow_down
            self._limit = min(self._ceiling, self._limit + max(1 / self._limit, 0.1))
        finally:
            self._in_flight -= 1
            self._freed.set()

    async def idle(self) -> None:
        while self._in_flight:
            self._freed.clear()
            await self._freed.wait()


class Cap:
    """A limit on the tokens and money that a run spends."""

    def __init__(
        self, settings: Settings, share: float = 1, flag_prefix: str = "--memory-"
    ) -> None:
        self._settings = settings
        self._flag_prefix = flag_prefix
        self.share = share
        self._lock = threading.Lock()
        self._tokens = 0
        self._money = 0.0

    @contextmanager
    def reserve(self, estimate: Call) -> Iterator[None]:
        """Count a call at its estimate while it is in flight. Raise RunHalted past the cap."""
        self.spend(estimate)
        try:
            for option, limit, spent in (
                ("max-tokens", self._settings.max_tokens, self._tokens),
                ("max-cost", self._settings.max_cost, self._money),
            ):
                if limit is not None and spent > limit * self.share:
                    raise RunHalted(f"the cap {self._flag_prefix}{option}={limit} was reached.")
            yield
        finally:
            self.spend(estimate, times=-1)

    def spend(self, call: Call, times: int = 1) -> None:
        with self._lock:
            self._tokens += times * (call.input_tokens + call.output_tokens)
            self._money += times * (call.money or 0)
