"""The server behind `memops serve`, and its routes."""

import asyncio
import concurrent.futures
import hmac
import threading
import traceback
from collections.abc import Coroutine
from contextlib import suppress
from http import HTTPStatus
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert

from pytest_memops._core.protocol import Factory, LLMConfig
from pytest_memops._systems.http.wire import METHODS, ROUTES, VERSION, as_json
from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._systems.registry import check_setup
from pytest_memops._tools.serve.scopes import OpenScopes, RefusalError
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.json_server import JsonRequest, JsonResponse, JsonServer

Message = dict[str, Any]

ROUTE_NAMES = ("hello", "open", *METHODS, "renew", "close")
_LEASE_SECONDS = 300
_GRACE_SECONDS = 5


class MemoryServer:
    """Serves one system. Requests arrive on threads, and run on one event loop, as in a run."""

    def __init__(
        self, name: str, factory: Factory, address: tuple[str, int], token: str | None
    ) -> None:
        self._token = token
        self._scopes = OpenScopes(_LEASE_SECONDS)
        self._routes = Routes(name, factory, self._scopes)
        self._loop = asyncio.get_running_loop()
        self._calls: set[asyncio.Task[Any]] = set()
        self._is_stopping = False
        self._server = JsonServer(address, self._admits, self._respond)
        self.url = f"http://{address[0]}:{self._server.server_port}"

    async def run(self) -> None:
        """Answer requests until cancelled, and then close every instance."""
        threading.Thread(target=self._server.serve_forever, args=[0.1], daemon=True).start()
        try:
            while True:
                await asyncio.sleep(self._scopes.lease / 10)
                for scope in self._scopes.abandoned():
                    self._start(self._scopes.evict(scope))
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
        await self._scopes.evict_all()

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


class _Models(Struct):
    model: str
    embedding_model: str | None = None


class _Hello(Struct):
    options: dict[str, str] = {}
    llm: _Models | None = None


class _InScope(Struct):
    # Systems put it in paths and in the names of tables.
    scope: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9]{1,64}\Z")]


class _Open(_InScope):
    options: dict[str, str] = {}
    llm: LLMConfig | None = None


def placeholder_llm(model: str, embedding_model: str | None) -> LLMConfig:
    """Return a config with no endpoint, for `check_setup`, which reads only the model names."""
    return LLMConfig("http://relay.invalid/v1", "none", model, embedding_model)


class Routes:
    """Turns each request into a call on an instance of the system."""

    def __init__(self, name: str, factory: Factory, scopes: OpenScopes) -> None:
        self._name, self._factory, self._scopes = name, factory, scopes

    async def reply(self, path: str, body: Message) -> Message:
        route = path.removeprefix(ROUTES)
        if route not in ROUTE_NAMES:
            known = ", ".join(ROUTE_NAMES)
            raise RefusalError(HTTPStatus.NOT_FOUND, f"the routes are {ROUTES} and one of {known}.")
        if route == "hello":
            return await self._hello(convert(body, _Hello))
        if route == "open":
            return await self._open(convert(body, _Open))
        scope = convert(body, _InScope).scope
        if route == "renew":
            self._scopes.renew(scope)
        elif route == "close":
            await self._scopes.close(scope)
        else:
            async with self._scopes.using(scope) as instance:
                return await _call(instance, route, body)
        return {}

    async def _hello(self, hello: _Hello) -> Message:
        llm = placeholder_llm(hello.llm.model, hello.llm.embedding_model) if hello.llm else None
        await asyncio.to_thread(check_setup, self._name, hello.options, llm)
        return {"protocol": VERSION}

    async def _open(self, asked: _Open) -> Message:
        spec = SystemSpec(self._name, self._factory, asked.options, asked.llm)
        instance = await self._scopes.open(asked.scope, spec)
        methods = [name for name in METHODS if instance.has(name) and not METHODS[name].is_required]
        return {"methods": methods, "lease": self._scopes.lease}


async def _call(instance: Instance, name: str, body: Message) -> Message:
    if not instance.has(name):
        raise RefusalError(HTTPStatus.NOT_FOUND, f"the system has no {name}().")
    method = METHODS[name]
    arguments = [method.takes.read(body)] if method.takes else []
    returned = await getattr(instance, name)(*arguments)
    return {method.returns.key: returned} if method.returns else {}
