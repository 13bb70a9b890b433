"""Reads what an endpoint sends back. A gateway can answer 200 with anything."""

import json
import re
from typing import Any

from pydantic import AliasChoices, BaseModel, Field
from pydantic_core import from_json

from pytest_memops._llm.chat import Relayed, Request
from pytest_memops._text import count_tokens

# Some chat templates put the opening tag in the prompt, so only the closing one comes back.
_THINKING = re.compile(r"\A(?:\s*<think>.*?(?:</think>|\Z)|.*?\n</think>(?=\n))", re.DOTALL)


class Reply(BaseModel):
    #: For a relayed request, the whole body.
    text: str
    finish_reason: str | None
    input_tokens: int
    output_tokens: int
    #: Of a relayed completion: it says nothing, or is not the JSON that was asked for.
    is_blank: bool = False
    is_malformed: bool = False


class _Message(BaseModel):
    content: str | None = None
    tool_calls: list[Any] | None = None


class _Choice(BaseModel):
    message: _Message
    finish_reason: str | None = None


class _Usage(BaseModel):
    sent: int | None = Field(
        default=None, validation_alias=AliasChoices("prompt_tokens", "input_tokens")
    )
    written: int | None = Field(
        default=None, validation_alias=AliasChoices("completion_tokens", "output_tokens")
    )


class _Metered(BaseModel):
    usage: _Usage | None = None

    def reply(self, request: Request | Relayed, text: str, written: str = "") -> Reply:
        usage = self.usage or _Usage()
        return Reply(
            text=text,
            finish_reason=None,
            input_tokens=usage.sent or request.estimated_tokens,
            output_tokens=usage.written or count_tokens(written),
        )


class _Completion(_Metered):
    choices: list[_Choice] = Field(min_length=1)


class _Embeddings(_Metered):
    data: list[Any] = Field(min_length=1)


class _Delta(BaseModel):
    delta: _Message = _Message()


class _Chunk(_Metered):
    choices: list[_Delta] = []
    error: None = None


def read_completion(request: Request | Relayed, body: str) -> Reply:
    """Like all here, raises ValueError if the body is something else."""
    completion = _Completion.model_validate_json(body)
    choice = completion.choices[0]
    content = choice.message.content or ""
    reply = completion.reply(request, _THINKING.sub("", content).strip(), content)
    reply.finish_reason = choice.finish_reason
    reply.is_blank = not (reply.text or choice.message.tool_calls)
    return reply


def read_relayed(request: Relayed, body: str) -> Reply:
    sent = request.body or {}
    if sent.get("stream"):
        return _read_stream(request, body)
    if request.route == "embeddings":
        return _Embeddings.model_validate_json(body).reply(request, body)
    if request.route != "chat/completions":
        is_object = isinstance(from_json(body), dict)
        return _Metered.model_validate_json(body if is_object else "{}").reply(request, body)
    reply = read_completion(request, body)
    wants_json = "json" in str(sent.get("response_format"))
    reply.is_malformed = wants_json and bool(reply.text) and json_in(reply.text) is None
    reply.text = body
    return reply


def json_in(text: str) -> Any:
    """The object in a model's reply, which may have put a code fence or a remark around it."""
    try:
        return json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))[0]
    except (ValueError, RecursionError):
        return None


def _read_stream(request: Relayed, body: str) -> Reply:
    events = re.findall(r"^data: ?(\{.*)", body, re.MULTILINE)
    chunks = [_Chunk.model_validate_json(event) for event in events]
    if not chunks:
        raise ValueError("no event")
    written = "".join(each.delta.content or "" for chunk in chunks for each in chunk.choices)
    return chunks[-1].reply(request, body, written)
