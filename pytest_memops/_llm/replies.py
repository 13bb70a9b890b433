"""Reads what an endpoint sends back: the text, the tokens, and any sign that it is not whole."""

import json
import math
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from typing import Any

from pydantic import AliasChoices, BaseModel, Field
from pydantic_core import from_json

from pytest_memops._llm.chat import Relayed, Request
from pytest_memops._llm.thinking import text_of, without_thinking
from pytest_memops._util.text import count_tokens

#: The routes on which a model reads a prompt and writes a reply.
GENERATING = ("chat/completions", "completions", "responses", "messages")

# Servers have their own words for why a reply ended. One that is not here is a normal end.
_FAILED = re.compile(
    r"error|abort|cancel|fail|insufficient|interrupt|time_?out|timed_out|deadline|overload"
    r"|unavailable|exhausted|incomplete|malformed|unexpected|^other$"
)
_CUT_OFF = re.compile(r"length|max_\w*tokens|token_limit|context_window|repetition")
_FILTERED = re.compile(
    r"filter|safety|sensitive|recitation|refusal|prohibited|block|guardrail|spii"
)
_LAST_EVENTS = ("response.completed", "response.incomplete", "message_stop")
_OUTPUT_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
#: A limit this low is meant to cut the reply off, as after a yes or a no.
_FEW_TOKENS = 16

_UNSPACED = r"\u3040-\u30ff\u3400-\u9fff"
#: What takes at least one token: a word, or three characters of Chinese or Japanese.
_PIECE = re.compile(rf"[{_UNSPACED}]{{1,3}}|[^\s!-&(-/:-@\[-`{{-~{_UNSPACED}]+")
_REPEATS = re.compile(r"(.)\1++")
# Windows are multiples of this. Ollama cuts to a window or to half of one, give or take a few.
_WINDOW_STEP, _WINDOW_SLACK = 512, 8
#: Any other count below this is more likely a stand-in's constant than a window.
_SMALLEST_ODD_WINDOW = 2000


class _Details(BaseModel):
    cached_tokens: int | None = None


class Usage(BaseModel):
    """A reply's `usage`, in the words of the Chat Completions, Responses or Messages API."""

    prompt_tokens: int | None = None
    input_tokens: int | None = None
    written: int | None = Field(
        default=None, validation_alias=AliasChoices("completion_tokens", "output_tokens")
    )
    total_tokens: int | None = None
    details: _Details | None = Field(
        default=None, validation_alias=AliasChoices("prompt_tokens_details", "input_tokens_details")
    )
    cache_read_input_tokens: int | None = None
    cache_creation_input_tokens: int | None = None
    prompt_cache_hit_tokens: int | None = None

    def billed(self, estimated_input: int, estimated_output: int) -> tuple[int, int]:
        """Return the input and output tokens, with an estimate for a count that is missing."""
        sent = self._stated
        if self.prompt_tokens is None and self.details is None:
            sent += self._cached  # the Messages API counts these apart
        elif self._cached > sent:
            sent += self._cached
        total = self.total_tokens or 0
        if not sent and self.written is None and not estimated_output:
            sent = total  # as some embedding and reranking services give it
        sent = sent or estimated_input
        # Gemini's thinking is in the total alone.
        return sent, max(self.written or 0, total - sent) or estimated_output

    def cut_to(self, prompt: str) -> int | None:
        """Return the count of tokens read, if no tokenizer could fit the prompt in so few."""
        nearest_window = max(1, round(self._stated / _WINDOW_STEP)) * _WINDOW_STEP
        if abs(self._stated - nearest_window) <= _WINDOW_SLACK:
            margin = 0.9
        elif self._stated >= _SMALLEST_ODD_WINDOW:
            margin = 0.5
        else:
            return None
        # Cached tokens may or may not be in the count, so they get the benefit of the doubt.
        at_most = self._stated + self._cached
        if at_most >= margin * count_tokens(prompt):
            return None
        fewest = len(_PIECE.findall(_REPEATS.sub(r"\1", prompt)))
        return self._stated if at_most < margin * fewest else None

    @property
    def _stated(self) -> int:
        return self.prompt_tokens or self.input_tokens or 0

    @property
    def _cached(self) -> int:
        return max(
            (self.cache_read_input_tokens or 0) + (self.cache_creation_input_tokens or 0),
            self.prompt_cache_hit_tokens or 0,
            (self.details or _Details()).cached_tokens or 0,
        )


class Reply(BaseModel):
    """A model's reply, as it is cached."""

    #: For a relayed request, the whole body.
    text: str
    #: "length" and "content_filter" stand for every server's words for those.
    finish_reason: str | None
    input_tokens: int
    output_tokens: int
    #: Of a relayed completion: it says nothing, or is not the JSON that was asked for.
    is_blank: bool = False
    is_malformed: bool = False
    #: What went wrong, if the endpoint answered 200 and then failed.
    failure: str | None = None
    #: The tokens that the endpoint read, if it dropped the rest of the prompt.
    prompt_cut_to: int | None = None


class _Message(BaseModel):
    content: str | list[Any] | None = None
    tool_calls: list[Any] | None = None
    function_call: Any = None
    reasoning_content: Any = None
    reasoning: Any = None


class _Choice(BaseModel):
    index: int | None = None
    message: _Message | None = None
    delta: _Message | None = None
    text: str | None = None
    finish_reason: str | None = None
    error: Any = None


class _Body(BaseModel):
    """A whole reply, or one event of a stream, from any of the APIs."""

    type: Any = None
    object: Any = None
    error: Any = None
    usage: Usage | None = None
    choices: list[_Choice] | None = None
    # The Responses API
    status: Any = None
    incomplete_details: dict[str, Any] | None = None
    output: Any = None
    response: Any = None
    # The Messages API
    content: Any = None
    stop_reason: Any = None
    message: Any = None
    delta: Any = None


class _Embeddings(BaseModel):
    data: list[Any] = Field(min_length=1)


@dataclass
class _Generation:
    """What the bodies of one reply add up to."""

    pieces: list[str] = field(default_factory=list)
    #: Tool calls, and thinking that is kept apart. They cost tokens too.
    other_tokens: int = 0
    calls_tools: bool = False
    finish_reason: str | None = None
    failure: str | None = None
    usage: dict[str, Any] = field(default_factory=dict)
    has_ended: bool = False

    def add(self, body: _Body) -> None:
        if body.usage:
            self.usage |= {name: count for name, count in body.usage if count}
        if body.error or "error" in (body.type, body.object):
            self._fail(body.error or body.message or "an error")
        for choice in body.choices or ():
            self._add_choice(choice)
        if isinstance(body.response, dict):
            self.add(_Body.model_validate(body.response))
        if body.type == "message_start":
            self.add(_Body.model_validate(body.message))
        self._add_response(body)
        self.pieces += [text_of(body.content), text_of(body.delta)]
        if isinstance(body.delta, dict):
            self._end(body.delta.get("stop_reason"))
        self._end(body.stop_reason)
        self.has_ended |= body.type in _LAST_EVENTS

    def reply(self, request: Request | Relayed) -> Reply:
        written = "".join(self.pieces)
        usage = Usage.model_construct(**self.usage)
        estimate = count_tokens(written) + self.other_tokens
        input_tokens, output_tokens = usage.billed(request.estimated_tokens, estimate)
        return Reply(
            text=without_thinking(written),
            finish_reason=self.finish_reason,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            failure=self.failure,
            prompt_cut_to=usage.cut_to(_prompt_of(request)),
        )

    def _add_choice(self, choice: _Choice) -> None:
        if choice.error:
            self._fail(choice.error)
        message = choice.message or choice.delta or _Message(content=choice.text)
        calls = message.tool_calls or message.function_call
        self.calls_tools |= bool(calls)
        apart = (calls, message.reasoning_content or message.reasoning)
        self.other_tokens += sum(count_tokens(str(each)) for each in apart if each)
        if not choice.index:
            self.pieces.append(text_of(message.content))
        self._end(choice.finish_reason)

    def _add_response(self, body: _Body) -> None:
        if body.type == "response.failed" or body.status in ("failed", "cancelled"):
            self._fail(f"status: {body.status or 'failed'}")
        elif body.status == "incomplete":
            self._end((body.incomplete_details or {}).get("reason") or "incomplete")
        if isinstance(body.output, list) and body.output:
            items = [item for item in body.output if isinstance(item, dict)]
            # It repeats the text of the events before it.
            self.pieces = [text_of(item.get("content")) for item in items]
            kinds = [str(item.get("type")) for item in items]
            self.calls_tools |= any(kind.endswith("_call") for kind in kinds)

    def _end(self, stated: object) -> None:
        if not stated:
            return
        self.has_ended = True
        reason = str(stated).lower()
        self.calls_tools |= reason == "tool_use"
        if _CUT_OFF.search(reason):
            self.finish_reason = "length"
        elif _FILTERED.search(reason):
            self.finish_reason = "content_filter"
        elif _FAILED.search(reason):
            self._fail(f"finish_reason: {stated}")
        else:
            self.finish_reason = self.finish_reason or reason

    def _fail(self, error: object) -> None:
        if isinstance(error, dict):
            error = error.get("message") or error
        self.failure = self.failure or str(error)


def read_completion(request: Request, body: str) -> Reply:
    """Return the reply in a chat completion. Raise ValueError if the body is something else."""
    return _read_whole("chat/completions", body).reply(request)


def read_relayed(request: Relayed, body: str) -> Reply:
    """Return the reply to a system's own request. Raise ValueError if the body is none."""
    sent = request.body or {}
    read = _read_stream if sent.get("stream") else _read_whole
    generation = read(request.route, body)
    reply = generation.reply(request)
    if request.body is None:
        reply.failure = None  # to look up something that failed is no failure
    elif request.route in GENERATING and not sent.get("background"):
        reply.is_blank = not (reply.text or generation.calls_tools)
        wants_json = "json" in str(sent.get("response_format") or sent.get("text"))
        reply.is_malformed = wants_json and bool(reply.text) and json_in(reply.text) is None
    reply.text = body
    return reply


def fault_of(reply: Reply) -> str | None:
    """Return what the endpoint did wrong, if it answered 200 and yet the call has failed."""
    if reply.failure:
        return f"failed in mid-reply ({reply.failure})"
    if reply.prompt_cut_to:
        return (
            f"cut the prompt to its context window: it read only {reply.prompt_cut_to:,} "
            "tokens, too few for all that was sent"
        )
    return None


def is_withheld(reply: Reply) -> bool:
    """Return whether a limit or a filter left nothing of the reply to a system's request."""
    return reply.is_blank and reply.finish_reason in ("length", "content_filter")


def is_usable(request: Relayed, reply: Reply) -> bool:
    """Return whether the reply says something, to its end, in the form that was asked for."""
    limits = map((request.body or {}).get, _OUTPUT_LIMITS)
    is_meant = any(isinstance(limit, int) and limit <= _FEW_TOKENS for limit in limits)
    is_cut = reply.finish_reason == "length" and not is_meant
    is_filtered = reply.finish_reason == "content_filter"
    return not (reply.is_blank or reply.is_malformed or is_cut or is_filtered)


def retry_after(headers: Mapping[str, str]) -> float:
    """Return the seconds to wait, from a Retry-After header that holds seconds or a date."""
    header = headers.get("retry-after", "")
    with suppress(ValueError):
        return seconds if math.isfinite(seconds := float(header)) else 0
    with suppress(ValueError):
        return float(parsedate_to_datetime(header).timestamp() - time.time())
    return 0


def json_in(text: str) -> Any:
    """Return the JSON object in a model's reply, past any code fence or remark, or None."""
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        return None


def _read_whole(route: str, text: str) -> _Generation:
    generation = _Generation()
    if route == "embeddings":
        _Embeddings.model_validate_json(text)
    elif route not in GENERATING and not isinstance(from_json(text), dict):
        return generation
    body = _Body.model_validate_json(text)
    generation.add(body)
    has_choice = body.choices and (body.choices[0].message or generation.failure)
    if route == "chat/completions" and not has_choice:
        raise ValueError("no message")
    return generation


def _read_stream(route: str, text: str) -> _Generation:
    generation = _Generation()
    events = re.findall(r"^data: ?(\{.*)", text, re.MULTILINE)
    for event in events:
        generation.add(_Body.model_validate_json(event))
    if error := re.search(r"^(?:event: ?error\s++data|error): ?(.+)", text, re.MULTILINE):
        generation.failure = generation.failure or error[1]
    elif not events:
        raise ValueError("no event")
    is_done = generation.has_ended or re.search(r"^data: ?\[DONE\]", text, re.MULTILINE)
    if route in GENERATING and not is_done:
        generation.failure = generation.failure or "the stream broke off"
    return generation


def _prompt_of(request: Request | Relayed) -> str:
    """Return the text that the model has to read whole."""
    if isinstance(request, Request):
        return "\n".join(message["content"] for message in request.messages)
    body = request.body or {}
    may_be_cut = body.get("truncation") == "auto" or body.get("truncate_prompt_tokens")
    if request.route not in GENERATING or may_be_cut:
        return ""
    texts = [text_of(body.get(name)) for name in ("system", "instructions", "prompt")]
    messages = body.get("messages") or body.get("input")
    if not isinstance(messages, list):
        messages = [{"content": messages}]
    for message in messages:
        if isinstance(message, Mapping):
            text = text_of(message.get("content"))
            # Chat templates drop the thinking of earlier turns.
            if message.get("role") == "assistant":
                text = without_thinking(text)
            texts.append(text)
    return "\n".join(texts)
