"""The client on a thread of its own, where a system that blocks pytest's loop cannot stall it."""

import asyncio
import threading
from collections.abc import Callable, Coroutine
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, TypeVar

from pytest_memops._core.results import Call
from pytest_memops._core.settings import Settings
from pytest_memops._llm.chat import Parsed, Relayed, Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.limits import Cap
from pytest_memops._llm.replies import Reply

if TYPE_CHECKING:
    from pytest_memops._llm.client import Client

Returned = TypeVar("Returned")


class ClientThread:
    """Runs a `Client`. It starts at the first call, and at the first after it was closed."""

    def __init__(self, endpoint: Endpoint, settings: Settings, cap: Cap | None = None) -> None:
        self._endpoint = endpoint
        self._cap = cap
        self._starting = threading.Lock()
        self._running: tuple[Client, asyncio.AbstractEventLoop] | None = None
        self.settings = settings

    @property
    def cache_is_broken(self) -> bool:
        return self._running is not None and self._running[0].cache_is_broken

    async def ask(
        self, request: Request, parse: Callable[[str], Parsed], calls: list[Call]
    ) -> Parsed:
        return await asyncio.wrap_future(self._submit(lambda c: c.ask(request, parse, calls)))

    def forward(self, request: Relayed, calls: list[Call]) -> Reply:
        return self._submit(lambda client: client.forward(request, calls)).result()

    async def finish_calls_in_flight(self) -> None:
        if self._running:
            await asyncio.wrap_future(self._submit(lambda client: client.finish_calls_in_flight()))

    async def close(self) -> None:
        running, self._running = self._running, None
        if running:
            client, loop = running
            await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(client.close(), loop))
            loop.call_soon_threadsafe(loop.stop)

    def _submit(
        self, work: "Callable[[Client], Coroutine[Any, Any, Returned]]"
    ) -> Future[Returned]:
        with self._starting:
            if self._running is None:
                self._running = self._start()
            client, loop = self._running
        return asyncio.run_coroutine_threadsafe(work(client), loop)

    def _start(self) -> "tuple[Client, asyncio.AbstractEventLoop]":
        from pytest_memops._llm.client import Client  # the SDK takes a second to import

        client = Client(self._endpoint, self.settings, self._cap)
        loop = asyncio.new_event_loop()
        threading.Thread(target=_run, args=(loop,), name="memops-llm", daemon=True).start()
        return client, loop


def _run(loop: asyncio.AbstractEventLoop) -> None:
    with asyncio.Runner(loop_factory=lambda: loop):  # on leaving, it cancels what is left
        loop.run_forever()
