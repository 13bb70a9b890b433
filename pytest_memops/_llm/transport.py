"""One HTTP attempt through the openai SDK, and what its failure means."""

import asyncio
import os
import re
from collections.abc import Callable, Mapping
from enum import Enum, auto
from functools import partial
from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

import openai

from pytest_memops._llm.chat import Relayed, Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.replies import Reply, fault_of, read_completion, read_relayed, retry_after
from pytest_memops._util.secrets import scrub
from pytest_memops._util.text import one_line, without_lone_surrogates

_NO_CREDIT = re.compile(r"insufficient_quota|credit balance|billing_hard_limit", re.IGNORECASE)
# Gemini and xAI refuse a key with 400, and OpenRouter a spent budget with 403.
_BAD_KEY = re.compile(
    r"api_key_invalid|invalid_api_key|(?:invalid|incorrect|pass a valid) api key"
    r"|api key (?:is )?(?:not valid|invalid|expired|was reported as leaked)"
    r"|openrouter_\w+_(?:budget|limit)",
    re.IGNORECASE,
)
#: OpenRouter's 402 for credit that is only held by calls under way.
_CREDIT_HELD = re.compile(r"in.flight", re.IGNORECASE)
#: One request is over a whole minute's tokens, or a whole budget, so no wait will help.
_OVER_ALLOWANCE = re.compile(r"request (?:is )?too large|weight_exceeds_budget", re.IGNORECASE)
_TOO_LONG = re.compile(r"context|too (long|large)|length|too many tokens", re.IGNORECASE)


class FailureKind(Enum):
    """Why an attempt failed, which decides what is tried next."""

    BAD_KEY = auto()
    NOT_FOUND = auto()
    RATE_LIMIT = auto()
    UNAVAILABLE = auto()
    TIMEOUT = auto()
    NO_TEMPERATURE = auto()
    TOO_LONG = auto()
    REFUSED = auto()
    #: The status was 200, but the reply says that it failed.
    FAILED = auto()
    PROMPT_CUT = auto()


class AttemptError(Exception):
    def __init__(self, kind: FailureKind, message: str, retry_after: float) -> None:
        super().__init__(message)
        self.kind = kind
        self.retry_after = retry_after
        #: The status and body, if the endpoint sent any.
        self.answer: tuple[int, str] | None = None
        #: A reply that is of no use, but is paid for.
        self.reply: Reply | None = None


class Transport:
    """Sends single requests to an endpoint, and raises AttemptError for each failure."""

    def __init__(self, endpoint: Endpoint, timeout: float) -> None:
        self._endpoint = endpoint
        self._timeout = timeout
        # The SDK would put the route after the query.
        url = urlsplit(endpoint.base_url)
        self._query = dict(parse_qsl(url.query, keep_blank_values=True))
        self._sdk = openai.AsyncOpenAI(
            base_url=url._replace(query="", fragment="").geturl(),
            api_key=endpoint.keys[0],
            organization=endpoint.organization,
            max_retries=0,  # its own retries repeat even a spent quota, and hide a 429
            timeout=openai.Timeout(None, connect=10),
        )

    async def send(self, request: Request, key: str, *, with_temperature: bool) -> Reply:
        # No output limit is sent: servers disagree on its name, and reasoning models spend it
        # before they write a word.
        body: dict[str, Any] = {"model": request.model, "messages": request.messages}
        if with_temperature:
            body["temperature"] = 0
        read = partial(read_completion, request)
        return await self._exchange(key, "chat/completions", body, read)

    async def forward(self, request: Relayed, key: str) -> Reply:
        read = partial(read_relayed, request)
        return await self._exchange(key, request.route + request.query, request.body, read)

    async def close(self) -> None:
        await self._sdk.close()

    async def _exchange(
        self, key: str, route: str, body: Mapping[str, Any] | None, read: Callable[[str], Reply]
    ) -> Reply:
        options: openai.RequestOptions = {"headers": self._headers(key)}
        target = self._with_query(route)
        try:
            async with asyncio.timeout(self._timeout):
                if body is None:
                    text = await self._sdk.get(target, cast_to=str, options=options)
                else:
                    text = await self._sdk.post(target, body=body, cast_to=str, options=options)
        except TimeoutError:
            what = f"gave no reply in {self._timeout:g} s"
            raise self._failure(FailureKind.TIMEOUT, what) from None
        except openai.APIStatusError as error:
            what = f"answered {error.status_code}: {_explanation(error)}"
            failure = self._failure(_failure_kind(error), what, retry_after(error.response.headers))
            failure.answer = error.status_code, scrub(error.response.text)
            raise failure from None
        except openai.APIConnectionError as error:
            cause = str(error.__cause__ or "") or error.message
            raise self._failure(FailureKind.UNAVAILABLE, f"cannot be reached: {cause}") from None
        try:
            reply = read(without_lone_surrogates(text.encode()).decode())
        except ValueError:
            expected = "a chat completion" if route == "chat/completions" else f"a reply to {route}"
            what = f"sent something other than {expected}: {text}"
            raise self._failure(FailureKind.UNAVAILABLE, what) from None
        self._require_whole(reply)
        return reply

    def _headers(self, key: str) -> dict[str, str | openai.Omit]:
        headers: dict[str, str | openai.Omit] = {}
        if not self._endpoint.is_openai:
            # The SDK fills these from OpenAI's variables, wherever the call goes.
            custom = re.findall(r"^([^:\n]+):", os.environ.get("OPENAI_CUSTOM_HEADERS", ""), re.M)
            for name in ("OpenAI-Organization", "OpenAI-Project", *custom):
                headers[name.strip()] = openai.Omit()
        headers["Authorization"] = f"Bearer {key}"
        # Azure's dated API has a header of its own for a key, as opposed to an Entra token.
        if "api-version" in self._query and not key.startswith("eyJ"):
            headers["api-key"] = key
        return headers

    def _with_query(self, route: str) -> str:
        if not self._query:
            return route
        path, _, query = route.partition("?")
        return f"{path}?{urlencode(dict(parse_qsl(query, keep_blank_values=True)) | self._query)}"

    def _require_whole(self, reply: Reply) -> None:
        if fault := fault_of(reply):
            kind = FailureKind.FAILED if reply.failure else FailureKind.PROMPT_CUT
            error = self._failure(kind, fault)
            error.reply = reply
            raise error

    def _failure(self, kind: FailureKind, what: str, wait: float = 0) -> AttemptError:
        message = one_line(f"{self._endpoint.host} {what}", 300)
        return AttemptError(kind, message.rstrip("."), wait)


def _explanation(error: openai.APIStatusError) -> str:
    body = error.body
    if isinstance(body, list) and body and isinstance(body[0], dict):  # as Gemini wraps it
        body = body[0].get("error")
    if not isinstance(body, dict):
        body = {}
    code = body.get("code") or body.get("type")
    explanation = str(body.get("message") or error.body or error.response.reason_phrase)
    return f"{explanation} ({code})" if isinstance(code, str) else explanation


def _failure_kind(error: openai.APIStatusError) -> FailureKind:
    status, body = error.status_code, str(error.body)
    if status in (402, 429) and _OVER_ALLOWANCE.search(body):
        return FailureKind.TOO_LONG
    if status == 402 and (_CREDIT_HELD.search(body) or "retry-after" in error.response.headers):
        return FailureKind.RATE_LIMIT
    if status in (401, 402) or _NO_CREDIT.search(body):
        return FailureKind.BAD_KEY
    if status in (400, 403) and _BAD_KEY.search(body):
        return FailureKind.BAD_KEY
    if status == 404:
        return FailureKind.NOT_FOUND
    if status == 429:
        return FailureKind.RATE_LIMIT
    if "too large to process" in body:  # llama.cpp's 500 for a text that it cannot embed
        return FailureKind.TOO_LONG
    if status in (408, 409) or status >= 500:
        return FailureKind.UNAVAILABLE
    if "temperature" in body:
        return FailureKind.NO_TEMPERATURE
    is_too_long = status == 413 or _TOO_LONG.search(body)
    return FailureKind.TOO_LONG if is_too_long else FailureKind.REFUSED
