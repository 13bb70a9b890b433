"""Requests arrive on the server's threads, and are worked on in one event loop, as in a run."""

import asyncio
import concurrent.futures
import hmac
import threading
import traceback
from collections.abc import Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Any

from msgspec import ValidationError

from pytest_memops._core.protocol import Factory
from pytest_memops._systems.http.wire import as_json
from pytest_memops._tools.serve.routes import Routes
from pytest_memops._tools.serve.tenants import RefusalError, Tenants
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.json_server import JsonRequest, JsonResponse, JsonServer

_LEASE_SECONDS = 300
_GRACE_SECONDS = 5


class MemoryServer:
    """It listens once it is made, and answers while `run` is awaited."""

    def __init__(
        self, name: str, factory: Factory, address: tuple[str, int], token: str | None
    ) -> None:
        self._token = token
        self._tenants = Tenants(_LEASE_SECONDS)
        self._routes = Routes(name, factory, self._tenants)
        self._loop = asyncio.get_running_loop()
        self._calls: set[asyncio.Task[Any]] = set()
        self._is_stopping = False
        self._server = JsonServer(address, self._admits, self._respond)
        self.url = f"http://{address[0]}:{self._server.server_port}"

    async def run(self) -> None:
        """Until it is cancelled, and then it closes every instance."""
        threading.Thread(target=self._server.serve_forever, args=[0.1], daemon=True).start()
        try:
            while True:
                await asyncio.sleep(self._tenants.lease / 10)
                for scope in self._tenants.abandoned():
                    self._start(self._tenants.evict(scope))
        finally:
            await self._stop()

    async def _stop(self) -> None:
        self._is_stopping = True
        self._server.shutdown()
        self._server.server_close()
        if self._calls:
            await asyncio.wait(self._calls, timeout=_GRACE_SECONDS)
        for call in self._calls:
            call.cancel()
        await self._tenants.evict_all()

    def _start(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        call = asyncio.create_task(work)
        self._calls.add(call)
        call.add_done_callback(self._calls.discard)
        return call

    def _admits(self, token: str) -> bool:
        return self._token is None or hmac.compare_digest(token.encode(), self._token.encode())

    def _respond(self, request: JsonRequest) -> JsonResponse:
        if request.method != "POST":
            return JsonResponse.error(HTTPStatus.METHOD_NOT_ALLOWED, "every route takes a POST.")
        if not self._is_stopping:
            with suppress(concurrent.futures.CancelledError):
                return asyncio.run_coroutine_threadsafe(self._reply(request), self._loop).result()
        return JsonResponse.error(HTTPStatus.SERVICE_UNAVAILABLE, "the server is stopping.")

    async def _reply(self, request: JsonRequest) -> JsonResponse:
        try:
            reply = await self._start(self._routes.reply(request.path, request.body))
            return JsonResponse(HTTPStatus.OK, as_json(reply))
        except RefusalError as refusal:
            return JsonResponse.error(refusal.status, str(refusal))
        except (InputError, ValidationError) as error:
            return JsonResponse.error(HTTPStatus.BAD_REQUEST, str(error))
        except QuestionError as error:
            traceback.print_exception(error.__cause__ or error)
            return JsonResponse.error(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))
