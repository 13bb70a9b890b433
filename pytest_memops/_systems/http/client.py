"""Requests to a system's server. None is repeated, since an add may have got through."""

import json
import ssl
from functools import cache
from typing import TypeVar

import httpx
import msgspec

from pytest_memops._systems.http.wire import ROUTES, TOKEN_VARIABLE, as_json, is_loopback
from pytest_memops._util.text import one_line, without_lone_surrogates

Reply = TypeVar("Reply")

_CONNECT_SECONDS = 10
# Under any server's own limit, or it could hang up just as a request sets out.
_KEEP_ALIVE_SECONDS = 1
_LIMIT_MB = 256


class ServerError(Exception):
    """The server cannot be reached, has refused, or has broken the protocol."""


class Client:
    def __init__(self, url: str, token: str | None) -> None:
        self._url, self._token = url.rstrip("/"), token
        authorization = {"Authorization": f"Bearer {token}"} if token else {}
        try:
            self.is_local = is_loopback(httpx.URL(url).host)
            self._http = httpx.Client(
                headers={"Content-Type": "application/json", **authorization},
                limits=httpx.Limits(keepalive_expiry=_KEEP_ALIVE_SECONDS),
                trust_env=not self.is_local,
                verify=_certificates(),
            )
        except (httpx.InvalidURL, ImportError, OSError) as error:  # or a proxy, or certificates
            raise ServerError(f"{self._url} cannot be used: {error}") from None

    def post(
        self, route: str, reply: type[Reply], *, patience: float | None = None, **message: object
    ) -> Reply:
        """A system's calls need no `patience`: whoever drives it keeps the time."""
        place = f"{self._url}{ROUTES}{route}"
        status, text = self._exchange(place, as_json(message), patience)
        try:
            body = json.loads(text)
        except (ValueError, RecursionError):
            body = None
        error = body.get("error") if isinstance(body, dict) else None
        if status == httpx.codes.UNAUTHORIZED:
            mend = "is not the server's token" if self._token else "should hold the server's token"
            raise ServerError(f"{place} answered 401. {TOKEN_VARIABLE} {mend}.")
        if error or not httpx.codes.is_success(status):
            said = error.get("message", error) if isinstance(error, dict) else error or text
            raise ServerError(f"{place} answered {status}: {self._quoted(str(said))}")
        if not isinstance(body, dict):
            raise ServerError(f"{place} should reply with a JSON object, not: {self._quoted(text)}")
        try:
            return msgspec.convert(body, reply)
        except msgspec.ValidationError as problem:
            raise ServerError(f"{place} gave a malformed reply: {problem}.") from None

    def close(self) -> None:
        self._http.close()

    def _exchange(self, place: str, message: str, patience: float | None) -> tuple[int, str]:
        timeout = httpx.Timeout(patience, connect=_CONNECT_SECONDS)
        received = bytearray()
        try:
            with self._http.stream("POST", place, content=message, timeout=timeout) as response:
                for part in response.iter_bytes():
                    received += part
                    if len(received) > _LIMIT_MB * 2**20:
                        raise ServerError(f"{place} replied with over {_LIMIT_MB} MB.")
            return response.status_code, without_lone_surrogates(bytes(received)).decode(
                "utf-8-sig"
            )
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise ServerError(
                f"{self._url} cannot be reached ({error}). Start its server, or correct the URL."
            ) from None
        except httpx.HTTPError as error:
            raise ServerError(f"{place} gave no reply: {self._quoted(str(error))}") from None
        except UnicodeDecodeError:
            raise ServerError(f"{place} gave a reply that is not UTF-8.") from None

    def _quoted(self, text: str) -> str:
        return one_line(text) or "(empty)"


@cache
def _certificates() -> ssl.SSLContext:
    """Too slow to load for each history."""
    return httpx.create_ssl_context(trust_env=True)
