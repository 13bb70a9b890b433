"""The server behind `memops serve`: its routes, and the instances that it holds on a lease."""

import asyncio
import concurrent.futures
import hmac
import sys
import threading
import time
import traceback
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Annotated, Any

from msgspec import Meta, Struct, ValidationError, convert

from pytest_memops._core.protocol import Factory, LLMConfig
from pytest_memops._systems.http.wire import (
    METHODS,
    ROUTES,
    SCOPE_PATTERN,
    VERSION,
    as_json,
    methods_to_list,
)
from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._systems.registry import check_setup
from pytest_memops._util.errors import InputError, QuestionError
from pytest_memops._util.json_server import JsonRequest, JsonResponse, JsonServer

# The client has the real limit. This one only frees what a hung call would hold for ever.
_LONGEST_CALL_SECONDS = 24 * 3600

Message = dict[str, Any]

ROUTE_NAMES = ("hello", "open", *METHODS, "renew", "close")
_LEASE_SECONDS = 300
_GRACE_SECONDS = 5


class RefusalError(Exception):
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass
class _OpenScope:
    instance: Instance
    heard_at: float = field(default_factory=time.monotonic)
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)


class OpenScopes:
    def __init__(self) -> None:
        self._by_scope: dict[str, _OpenScope] = {}

    async def open(self, scope: str, spec: SystemSpec) -> Instance:
        if scope in self._by_scope:
            raise RefusalError(HTTPStatus.CONFLICT, f"the scope {scope} is open already.")
        self._by_scope[scope] = _OpenScope(Instance(spec, _LONGEST_CALL_SECONDS))
        try:
            async with self.using(scope) as instance:
                await instance.open(scope)
        except QuestionError:
            with suppress(QuestionError):
                await self.close(scope)
            raise
        return instance

    @asynccontextmanager
    async def using(self, scope: str) -> AsyncIterator[Instance]:
        """Yield the scope's instance under its lock, so that calls on it never overlap."""
        async with self._find(scope).busy:
            entry = self._find(scope)  # it may have closed meanwhile
            try:
                yield entry.instance
            finally:
                entry.heard_at = time.monotonic()

    def renew(self, scope: str) -> None:
        self._find(scope).heard_at = time.monotonic()

    async def close(self, scope: str) -> None:
        async with self.using(scope) as instance:
            del self._by_scope[scope]
            await instance.close()

    def abandoned(self) -> list[str]:
        oldest = time.monotonic() - _LEASE_SECONDS
        return [
            scope
            for scope, entry in self._by_scope.items()
            if entry.heard_at < oldest and not entry.busy.locked()
        ]

    async def evict(self, scope: str) -> None:
        try:
            await self.close(scope)
        except QuestionError as error:
            print(f"memops: closing the scope {scope}, {error}", file=sys.stderr)
        except RefusalError:
            pass  # its client came first

    async def evict_all(self) -> None:
        await asyncio.gather(*map(self.evict, list(self._by_scope)))

    def _find(self, scope: str) -> _OpenScope:
        if scope not in self._by_scope:
            raise RefusalError(
                HTTPStatus.NOT_FOUND,
                f"the scope {scope} is not open. The server was restarted, or heard nothing of it "
                f"for {_LEASE_SECONDS:g} s.",
            )
        return self._by_scope[scope]


class _Models(Struct):
    model: str
    embedding_model: str | None = None


class _Hello(Struct):
    options: dict[str, str] = {}
    llm: _Models | None = None


class _InScope(Struct):
    scope: Annotated[str, Meta(pattern=SCOPE_PATTERN)]


class _Open(_InScope):
    options: dict[str, str] = {}
    llm: LLMConfig | None = None


class MemoryServer:
    """Serves one system. Requests arrive on threads, and run on one event loop, as in a run."""

    def __init__(
        self, name: str, factory: Factory, address: tuple[str, int], token: str | None
    ) -> None:
        self._name, self._factory, self._token = name, factory, token
        self._scopes = OpenScopes()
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
                await asyncio.sleep(_LEASE_SECONDS / 10)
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
            reply = await self._start(self._route(request.path, request.body))
            return JsonResponse(HTTPStatus.OK, as_json(reply))
        except RefusalError as refusal:
            return JsonResponse.error(refusal.status, str(refusal))
        except (InputError, ValidationError) as error:
            return JsonResponse.error(HTTPStatus.BAD_REQUEST, str(error))
        except QuestionError as error:
            traceback.print_exception(error.__cause__ or error)
            return JsonResponse.error(HTTPStatus.INTERNAL_SERVER_ERROR, str(error))

    async def _route(self, path: str, body: Message) -> Message:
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
        methods = methods_to_list(set(filter(instance.has, METHODS)))
        return {"methods": methods, "lease": _LEASE_SECONDS}


def placeholder_llm(model: str, embedding_model: str | None) -> LLMConfig:
    """Return a config with no endpoint, for `check_setup`, which reads only the model names."""
    return LLMConfig("http://relay.invalid/v1", "none", model, embedding_model)


async def _call(instance: Instance, name: str, body: Message) -> Message:
    if not instance.has(name):
        raise RefusalError(HTTPStatus.NOT_FOUND, f"the system has no {name}().")
    method = METHODS[name]
    arguments = [method.takes.read(body)] if method.takes else []
    call = instance.reply if name == "answer" else getattr(instance, name)  # with its recalls
    returned = await call(*arguments)
    return method.returns.write(returned) if method.returns else {}
