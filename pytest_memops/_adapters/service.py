"""Calls to a memory service's JSON API, whose errors never show its key."""

import time
from collections.abc import Callable
from typing import Any

import httpx
from tenacity import Retrying, retry_if_exception, stop_after_attempt, wait_random_exponential

from pytest_memops._text import one_line

_ATTEMPTS = 6
_BACK_OFF = wait_random_exponential(max=30)
# Under the default of --memory-timeout, so that close() is still called, and cleans up.
_PATIENCE_SECONDS = 540
_POLL_SECONDS = 1.0


class ServiceError(Exception):
    def __init__(self, message: str, *, may_retry: bool = False) -> None:
        super().__init__(message)
        self.may_retry = may_retry


class Service:
    def __init__(self, url: str, key: str | None = None, scheme: str = "Bearer") -> None:
        self._key = key
        self._client = httpx.Client(
            base_url=url,
            headers={"Authorization": f"{scheme} {key}"} if key else {},
            timeout=httpx.Timeout(None, connect=30),  # the run has its own limit on each call
            trust_env=httpx.URL(url).host != "127.0.0.1",  # which no proxy can reach
        )

    def post(self, route: str, body: dict[str, Any], *, repeatable: bool = True) -> Any:
        """A write is sent again only if it cannot have been taken, or it would be stored twice."""
        retrying = Retrying(
            retry=retry_if_exception(lambda error: getattr(error, "may_retry", False)),
            stop=stop_after_attempt(_ATTEMPTS),
            wait=_BACK_OFF,
            reraise=True,
        )
        return retrying(self._post_once, route, body, repeatable)

    def error(self, route: str, said: object, *, may_retry: bool = False) -> ServiceError:
        text = str(said).replace(self._key, "[key]") if self._key else str(said)
        return ServiceError(f"{route}: {one_line(text)}", may_retry=may_retry)

    def close(self) -> None:
        self._client.close()

    def _post_once(self, route: str, body: dict[str, Any], repeatable: bool) -> Any:
        try:
            response = self._client.post(route, json=body)
        except httpx.HTTPError as error:
            is_unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            raise self.error(route, repr(error), may_retry=repeatable or is_unsent) from None
        said = f"HTTP {response.status_code}, {response.text}"
        if not response.is_success:
            may_retry = response.status_code == 429 or (repeatable and response.is_server_error)
            raise self.error(route, said, may_retry=may_retry)
        try:
            return response.json()
        except ValueError:
            raise self.error(route, f"the reply is not JSON: {said}") from None


def wait_until(is_done: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise ServiceError(f"{what} after {_PATIENCE_SECONDS} s.")
        time.sleep(_POLL_SECONDS)
