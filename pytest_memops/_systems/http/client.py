"""The client's end of the HTTP protocol: a system at a URL, each method of it one request."""

import json
import re
import ssl
import threading
from collections.abc import Callable, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Annotated, Any

import httpx
from msgspec import Meta, Struct, ValidationError, convert

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.http import wire
from pytest_memops._util.errors import InputError
from pytest_memops._util.text import one_line, without_lone_surrogates

_Expected = type[Struct] | wire.Payload | None

_CONNECT_SECONDS = 10
# Under any server's own limit, or it could hang up just as a request sets out.
_KEEP_ALIVE_SECONDS = 1
_LIMIT_MB = 256
# A server may import its system to check a run's options.
_HELLO_SECONDS = 120
_RENEWALS_IN_A_LEASE = 5


class _Hello(Struct):
    protocol: int


class _Opened(Struct):
    methods: list[str] = []
    lease: Annotated[float, Meta(gt=0, le=1e9)] | None = None


@dataclass(frozen=True)
class RemoteFactory:
    url: str
    token: str | None = field(repr=False)

    def __call__(self, scope: Scope) -> "RemoteSystem":
        if not re.match(wire.SCOPE_PATTERN, scope.id):
            raise ValueError("over HTTP, a scope's id is up to 64 letters and digits.")
        client = Client(self.url, self.token)
        try:
            return RemoteSystem(client, scope)
        except ServerError:
            client.close()
            raise

    def check_setup(self, options: Mapping[str, str], llm: LLMConfig | None) -> None:
        message: dict[str, Any] = {"options": dict(options), "llm": None}
        try:
            with closing(Client(self.url, self.token)) as client:
                # Only the names: before the run, `llm` holds the user's own key.
                if llm and client.is_local:
                    message["llm"] = {"model": llm.model, "embedding_model": llm.embedding_model}
                hello = client.post("hello", _Hello, timeout=_HELLO_SECONDS, **message)
        except ServerError as error:
            raise InputError(str(error)) from None
        if hello.protocol != wire.VERSION:
            raise InputError(f"{self.url} speaks protocol {hello.protocol}, not {wire.VERSION}.")


class RemoteSystem:
    """One scope on a server. It has those of `wire.METHODS` that the server offers."""

    add: Callable[[Session], None]
    search: Callable[[Query], list[Recall | str]]

    def __init__(self, client: "Client", scope: Scope) -> None:
        self._client, self._scope = client, scope.id
        self._closed = threading.Event()
        # The relay is on this machine's loopback, which another machine would take for its own.
        llm = scope.llm if client.is_local else None
        opened = client.post("open", _Opened, scope=scope.id, options=dict(scope.options), llm=llm)
        for name in wire.methods_meant(opened.methods):
            setattr(self, name, partial(self._call, name))
        if opened.lease:
            threading.Thread(target=self._renew, args=[opened.lease], daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        with closing(self._client):
            self._client.post("close", None, scope=self._scope)

    def _call(self, name: str, argument: object = None) -> Any:
        method = wire.METHODS[name]
        message: dict[str, Any] = {"scope": self._scope}
        if method.takes:
            message |= method.takes.write(argument)
        return self._client.post(name, method.returns, **message)

    def _renew(self, lease: float) -> None:
        interval = lease / _RENEWALS_IN_A_LEASE
        while not self._closed.wait(interval):
            # If the scope is lost, its next call says so. httpx raises RuntimeError once closed.
            with suppress(ServerError, RuntimeError):
                self._client.post("renew", None, timeout=interval, scope=self._scope)


class ServerError(Exception):
    """The server cannot be reached, has refused, or has broken the protocol."""


class Client:
    """Posts JSON to a system's server. No request is repeated: an add may have got through."""

    def __init__(self, url: str, token: str | None) -> None:
        self._url, self._token = url.rstrip("/"), token
        headers = {"Content-Type": "application/json"}
        if token:
            headers["Authorization"] = f"Bearer {token}"
        try:
            self.is_local = wire.is_loopback(httpx.URL(url).host)
            self._http = httpx.Client(
                headers=headers,
                limits=httpx.Limits(keepalive_expiry=_KEEP_ALIVE_SECONDS),
                trust_env=not self.is_local,
                verify=_certificates(),
            )
        except (httpx.InvalidURL, ImportError, OSError) as error:  # or a proxy, or certificates
            raise ServerError(f"{self._url} cannot be used: {error}") from None

    def post(
        self, route: str, reply: _Expected, *, timeout: float | None = None, **message: object
    ) -> Any:
        """Return the reply, read as expected. A method needs no `timeout`: `Instance` times it."""
        place = f"{self._url}{wire.ROUTES}{route}"
        status, text = self._exchange(place, wire.as_json(message), timeout)
        try:
            body = json.loads(text)
        except (ValueError, RecursionError):
            body = None
        error = body.get("error") if isinstance(body, dict) else None
        if status == httpx.codes.UNAUTHORIZED:
            mend = "is not the server's token" if self._token else "should hold the server's token"
            raise ServerError(f"{place} answered 401. {wire.TOKEN_VARIABLE} {mend}.")
        if error or not httpx.codes.is_success(status):
            said = error or text
            if isinstance(error, dict):
                said = error.get("message", error)
            raise ServerError(f"{place} answered {status}: {_quoted(str(said))}")
        if not isinstance(body, dict):
            raise ServerError(f"{place} should reply with a JSON object, not: {_quoted(text)}")
        try:
            if isinstance(reply, wire.Payload):
                return reply.read(body)
            return convert(body, reply) if reply else None
        except ValidationError as problem:
            raise ServerError(f"{place} gave a malformed reply: {problem}.") from None

    def close(self) -> None:
        self._http.close()

    def _exchange(self, place: str, message: str, timeout: float | None) -> tuple[int, str]:
        limits = httpx.Timeout(timeout, connect=_CONNECT_SECONDS)
        received = bytearray()
        try:
            with self._http.stream("POST", place, content=message, timeout=limits) as response:
                for part in response.iter_bytes():
                    received += part
                    if len(received) > _LIMIT_MB * 2**20:
                        raise ServerError(f"{place} replied with over {_LIMIT_MB} MB.")
            text = without_lone_surrogates(bytes(received)).decode("utf-8-sig")
            return response.status_code, text
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise ServerError(
                f"{self._url} cannot be reached ({error}). Start its server, or correct the URL."
            ) from None
        except httpx.HTTPError as error:
            raise ServerError(f"{place} gave no reply: {_quoted(str(error))}") from None
        except UnicodeDecodeError:
            raise ServerError(f"{place} gave a reply that is not UTF-8.") from None


def _quoted(text: str) -> str:
    return one_line(text) or "(empty)"


@cache
def _certificates() -> ssl.SSLContext:
    """Return the one SSL context, which is too slow to load for each history."""
    return httpx.create_ssl_context(trust_env=True)
