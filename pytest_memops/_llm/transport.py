"""One HTTP attempt through the openai SDK, and what its failure means."""

import asyncio
import math
import re
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from functools import partial
from typing import Any

import openai

from pytest_memops._llm.chat import Relayed, Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.replies import Reply, read_completion, read_relayed
from pytest_memops._text import one_line

_NO_CREDIT = re.compile(r"insufficient_quota|credit balance|billing_hard_limit", re.IGNORECASE)
_TOO_LONG = re.compile(r"context|too (long|large)|length|too many tokens", re.IGNORECASE)


class Trouble(Enum):
    BAD_KEY = auto()
    NOT_FOUND = auto()
    RATE_LIMIT = auto()
    UNAVAILABLE = auto()
    TIMEOUT = auto()
    NO_TEMPERATURE = auto()
    TOO_LONG = auto()
    REFUSED = auto()


class AttemptError(Exception):
    def __init__(self, trouble: Trouble, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.trouble = trouble
        self.retry_after = retry_after
        #: The status and body, if the endpoint sent any.
        self.answer: tuple[int, str] | None = None


class Transport:
    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        self._endpoint = endpoint
        self._timeout = timeout
        self._sdk = openai.AsyncOpenAI(
            base_url=endpoint.base_url,
            api_key=endpoint.keys[0],
            organization=endpoint.organization,
            max_retries=0,  # its own retries repeat even a spent quota, and hide a 429
            timeout=openai.Timeout(None, connect=10),
        )
        self._by_key = {key: self._sdk.with_options(api_key=key) for key in endpoint.keys}

    async def send(self, request: Request, key: str, *, with_temperature: bool) -> Reply:
        # No output limit is sent: servers disagree on its name, and reasoning models spend it
        # before they write a word.
        body: dict[str, Any] = {"model": request.model, "messages": request.messages}
        body |= {"temperature": 0} if with_temperature else {}
        return await self._exchange(
            key, "chat/completions", body, partial(read_completion, request)
        )

    async def forward(self, request: Relayed, key: str) -> Reply:
        return await self._exchange(
            key, request.route + request.query, request.body, partial(read_relayed, request)
        )

    async def close(self) -> None:
        await self._sdk.close()

    async def _exchange(
        self, key: str, route: str, body: Mapping[str, Any] | None, read: Callable[[str], Reply]
    ) -> Reply:
        sdk = self._by_key[key]
        try:
            async with asyncio.timeout(self._timeout):
                text = await (
                    sdk.get(route, cast_to=str)
                    if body is None
                    else sdk.post(route, body=body, cast_to=str)
                )
        except TimeoutError:
            raise self._failure(Trouble.TIMEOUT, f"gave no reply in {self._timeout:g} s") from None
        except openai.APIStatusError as error:
            what = f"answered {error.status_code}: {_explanation(error)}"
            failure = self._failure(_trouble(error), what, _retry_after(error))
            failure.answer = error.status_code, self._endpoint.redact(error.response.text)
            raise failure from None
        except openai.APIConnectionError as error:
            cause = str(error.__cause__ or "") or error.message
            raise self._failure(Trouble.UNAVAILABLE, f"cannot be reached: {cause}") from None
        try:
            reply = read(text)
        except ValueError:
            expected = "a chat completion" if route == "chat/completions" else f"a reply to {route}"
            what = f"sent something other than {expected}: {text}"
            raise self._failure(Trouble.UNAVAILABLE, what) from None
        reply.text = self._endpoint.redact(reply.text)
        return reply

    def _failure(self, trouble: Trouble, what: str, retry_after: float = 0) -> AttemptError:
        message = one_line(f"{self._endpoint.host} {self._endpoint.redact(what)}", 300)
        return AttemptError(trouble, message.rstrip("."), retry_after)


def _explanation(error: openai.APIStatusError) -> str:
    body = error.body if isinstance(error.body, dict) else {}
    code = body.get("code") or body.get("type")
    explanation = str(body.get("message") or error.body or error.response.reason_phrase)
    return f"{explanation} ({code})" if isinstance(code, str) else explanation


def _trouble(error: openai.APIStatusError) -> Trouble:
    status, body = error.status_code, str(error.body)
    if status in (401, 402) or _NO_CREDIT.search(body):
        return Trouble.BAD_KEY
    if status == 404:
        return Trouble.NOT_FOUND
    if status == 429:
        return Trouble.RATE_LIMIT
    if "too large to process" in body:  # llama.cpp's 500 for a text that it cannot embed
        return Trouble.TOO_LONG
    if status in (408, 409) or status >= 500:
        return Trouble.UNAVAILABLE
    if "temperature" in body:
        return Trouble.NO_TEMPERATURE
    return Trouble.TOO_LONG if status == 413 or _TOO_LONG.search(body) else Trouble.REFUSED


def _retry_after(error: openai.APIStatusError) -> float:
    """The header holds seconds or a date."""
    header = error.response.headers.get("retry-after", "")
    with suppress(ValueError):
        return seconds if math.isfinite(seconds := float(header)) else 0
    with suppress(ValueError):
        return float(parsedate_to_datetime(header).timestamp() - time.time())
    return 0
