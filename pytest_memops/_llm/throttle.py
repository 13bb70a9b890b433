"""Limits the calls in flight, and lowers the limit while the endpoint says it is too high."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager


class Throttle:
    """Halves on a 429, and creeps back up with each success."""

    def __init__(self, ceiling: int) -> None:
        self._ceiling = ceiling
        self._limit = float(ceiling)
        self._in_flight = 0
        self._halvings = 0
        self._queue = asyncio.Lock()
        self._freed = asyncio.Event()

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[Callable[[], None]]:
        """Yields what to call if this call is told to slow down."""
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
