"""A small server for JSON requests. It needs no package, so it runs beside any system's pins."""

import json
import os
import selectors
import socket
import sys
import sysconfig
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from typing import Any, Self
from urllib.request import getproxies

# xdist's socket workers are started from a script called socketserver.py, which hides the real one.
sys.path.insert(0, sysconfig.get_path("stdlib"))
try:
    from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
finally:
    del sys.path[0]

LOOPBACK = "127.0.0.1"
_LIMIT_MB = 256


@dataclass(frozen=True)
class JsonRequest:
    """A request that was admitted, with its bearer token and its parsed body."""

    method: str
    path: str
    token: str
    body: dict[str, Any]
    connection: socket.socket

    @property
    def is_abandoned(self) -> bool:
        """Whether the client has hung up."""
        try:
            with selectors.DefaultSelector() as selector:
                selector.register(self.connection, selectors.EVENT_READ)
                return bool(selector.select(0)) and not self.connection.recv(1, socket.MSG_PEEK)
        except (OSError, ValueError):
            return True


@dataclass(frozen=True)
class JsonResponse:
    """A reply whose text is JSON already."""

    status: int
    text: str
    headers: Mapping[str, str] = field(default_factory=dict)

    @classmethod
    def error(cls, status: int, message: str) -> Self:
        return cls(status, json.dumps({"error": {"message": message}}))


class JsonServer(ThreadingHTTPServer):
    """A server with a thread a request. `admits` sees the token before the body is read."""

    request_queue_size = 256

    def __init__(
        self,
        address: tuple[str, int],
        admits: Callable[[str], bool],
        respond: Callable[[JsonRequest], JsonResponse],
        on_refusal: Callable[[str, str], None] = lambda token, cause: None,
    ) -> None:
        super().__init__(address, _Handler)
        self.admits, self.respond, self.on_refusal = admits, respond, on_refusal


class _Handler(BaseHTTPRequestHandler):
    server: JsonServer
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        self.close_connection = True  # unless the body is read, the next request cannot be found
        reply = self._reply()
        payload = reply.text.encode()
        headers = {"Content-Type": "application/json", "Content-Length": str(len(payload))}
        self.send_response(reply.status)
        for name, value in {**headers, **reply.headers}.items():
            self.send_header(name, value)
        if self.close_connection:
            self.send_header("Connection", "close")
        self.end_headers()
        self.wfile.write(payload)

    do_GET = do_POST  # noqa: N815

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def log_message(self, *arguments: object) -> None:
        pass

    def _reply(self) -> JsonResponse:
        headers = (self.headers.get(name) for name in ("Authorization", "api-key", "x-api-key"))
        token = next(filter(None, headers), "").removeprefix("Bearer ")
        body = self._body(token)
        if not isinstance(body, dict):
            self.server.on_refusal(token, body[1])
            return JsonResponse.error(*body)
        self.close_connection = self.headers.get("Connection", "").lower() == "close"
        request = JsonRequest(self.command, self.path, token, body, self.connection)
        return self.server.respond(request)

    def _body(self, token: str) -> dict[str, Any] | tuple[int, str]:
        """Return the request's JSON object, or else the status and the cause of a refusal."""
        length = self.headers.get("Content-Length", "0")
        if "Origin" in self.headers:
            return HTTPStatus.FORBIDDEN, "web pages are not served."
        if not self.server.admits(token):
            return HTTPStatus.UNAUTHORIZED, "the token is missing or wrong."
        if "Transfer-Encoding" in self.headers or not length.isdecimal():
            return HTTPStatus.LENGTH_REQUIRED, "send a Content-Length."
        if len(length) > 12 or int(length) > _LIMIT_MB * 2**20:
            return 413, f"the request is over the limit of {_LIMIT_MB} MB."
        with suppress(ValueError, RecursionError):
            if isinstance(body := json.loads(self.rfile.read(int(length)) or b"{}"), dict):
                return body
        return HTTPStatus.BAD_REQUEST, "the body should be a JSON object."


def bypass_proxies() -> None:
    """Exempt loopback from any proxy, to which HTTP clients would send even those calls."""
    proxies = getproxies()
    exempt = proxies.get("no", "")
    if {"http", "all"} & proxies.keys() and exempt != "*" and LOOPBACK not in exempt:
        os.environ["no_proxy"] = os.environ["NO_PROXY"] = f"{exempt},{LOOPBACK}".lstrip(",")
