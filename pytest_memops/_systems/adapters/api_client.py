"""Calls to a memory service's JSON API."""

import time
from collections.abc import Callable, Sequence
from typing import Any

import httpx
from tenacity import RetryCallState, Retrying, wait_random_exponential

from pytest_memops._util.text import one_line

_ATTEMPTS = 6
#: Enough to outlast a limit that is counted by the minute.
_ATTEMPTS_IF_THROTTLED = 14
_BACK_OFF = wait_random_exponential(max=30)
# Under the default of --memory-timeout, so that close() is still called, and cleans up.
_WAIT_LIMIT_SECONDS = 540
_POLL_SECONDS = 1.0
#: What `describe()` says of any hosted service.
HOSTED = {
    "version": "the hosted service, which reports none",
    "models": "the service's own: not chosen, counted or watched by this run",
}


class ApiError(Exception):
    def __init__(self, message: str, *, attempts: int = 1) -> None:
        super().__init__(message)
        #: How often a call that fails like this is tried.
        self.attempts = attempts


class ApiClient:
    """Posts JSON with retries. A reply's `code` in `throttled` is a 429, in `unavailable` a 503."""

    def __init__(
        self,
        url: str,
        key: str | None = None,
        scheme: str = "Bearer",
        throttled: Sequence[int] = (),
        unavailable: Sequence[int] = (),
    ) -> None:
        self._throttled, self._unavailable = throttled, unavailable
        self._client = httpx.Client(
            base_url=url,
            headers={"Authorization": f"{scheme} {key}"} if key else {},
            timeout=httpx.Timeout(None, connect=30),  # the run has its own limit on each call
            trust_env=httpx.URL(url).host != "127.0.0.1",  # which no proxy can reach
        )

    def post(self, route: str, body: dict[str, Any], *, repeatable: bool = True) -> Any:
        """Return the reply. If not `repeatable`, retry only what the service cannot have taken."""
        retrying = Retrying(retry=_should_retry, wait=_BACK_OFF)
        return retrying(self._post_once, route, body, repeatable)

    def error(self, route: str, said: object, *, attempts: int = 1) -> ApiError:
        return ApiError(f"{route}: {one_line(str(said))}", attempts=attempts)

    def close(self) -> None:
        self._client.close()

    def _post_once(self, route: str, body: dict[str, Any], repeatable: bool) -> Any:
        try:
            response = self._client.post(route, json=body)
        except httpx.HTTPError as error:
            is_unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            attempts = _ATTEMPTS if repeatable or is_unsent else 1
            raise self.error(route, repr(error), attempts=attempts) from None
        said = f"HTTP {response.status_code}, {response.text}"
        code = _code_in(response)
        if response.status_code == 429 or code in self._throttled:
            raise self.error(route, said, attempts=_ATTEMPTS_IF_THROTTLED)
        if response.is_server_error or code in self._unavailable:
            raise self.error(route, said, attempts=_ATTEMPTS if repeatable else 1)
        if not response.is_success:
            raise self.error(route, said)
        try:
            return response.json()
        except ValueError:
            raise self.error(route, f"the reply is not JSON: {said}") from None


def _code_in(response: httpx.Response) -> object:
    try:
        return response.json()["code"]
    except (ValueError, LookupError, TypeError):
        return None


def _should_retry(state: RetryCallState) -> bool:
    error = state.outcome.exception() if state.outcome else None
    return isinstance(error, ApiError) and state.attempt_number < error.attempts


def wait_until(is_done: Callable[[], bool], what: str) -> None:
    deadline = time.monotonic() + _WAIT_LIMIT_SECONDS
    while not is_done():
        if time.monotonic() > deadline:
            raise ApiError(f"{what} after {_WAIT_LIMIT_SECONDS} s.")
        time.sleep(_POLL_SECONDS)
