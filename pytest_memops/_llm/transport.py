"""One HTTP attempt through the openai SDK, and what its failure means."""

import asyncio
import math
import re
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from enum import Enum, auto
from typing import Any, cast

import openai
from pydantic import BaseModel, Field, ValidationError

from pytest_memops._llm.chat import Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._text import count_tokens, one_line

# Some chat templates put the opening tag in the prompt, so only the closing one comes back.
_THINKING = re.compile(r"\A(?:\s*<think>.*?(?:</think>|\Z)|.*?\n</think>(?=\n))", re.DOTALL)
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


class Reply(BaseModel):
    text: str
    finish_reason: str | None
    input_tokens: int
    output_tokens: int


class _Message(BaseModel):
    content: str | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None


class _Completion(BaseModel):
    """The SDK does not check a reply's shape, and a gateway can answer 200 with anything."""

    choices: list[_Choice] = Field(min_length=1)
    usage: _Usage | None = None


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
        sampling: dict[str, Any] = {"temperature": 0} if with_temperature else {}
        completions = self._by_key[key].chat.completions.with_raw_response
        try:
            async with asyncio.timeout(self._timeout):
                response = await completions.create(
                    model=request.model, messages=cast(Any, request.messages), **sampling
                )
            return self._reply(request, _Completion.model_validate_json(response.content))
        except TimeoutError:
            raise self._failure(Trouble.TIMEOUT, f"gave no reply in {self._timeout:g} s") from None
        except openai.APIStatusError as error:
            what = f"answered {error.status_code}: {_explanation(error)}"
            raise self._failure(_trouble(error), what, _retry_after(error)) from None
        except openai.APIConnectionError as error:
            cause = str(error.__cause__ or "") or error.message
            raise self._failure(Trouble.UNAVAILABLE, f"cannot be reached: {cause}") from None
        except ValidationError:
            what = f"sent something other than a chat completion: {response.text}"
            raise self._failure(Trouble.UNAVAILABLE, what) from None

    async def close(self) -> None:
        await self._sdk.close()

    def _reply(self, request: Request, completion: _Completion) -> Reply:
        choice, usage = completion.choices[0], completion.usage or _Usage()
        content = choice.message.content or ""
        return Reply(
            text=self._endpoint.redact(_THINKING.sub("", content).strip()),
            finish_reason=choice.finish_reason,
            input_tokens=usage.prompt_tokens or request.estimated_tokens,
            output_tokens=usage.completion_tokens or count_tokens(content),
        )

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
