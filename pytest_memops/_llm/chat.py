"""Requests to a model, and the interface that answers them. It does not import the SDK."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Protocol, TypedDict, TypeVar

from pytest_memops._core.parsing import Price
from pytest_memops._core.results import Call, Stage
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.text import count_tokens

_OWN_TAG = re.compile(
    r"<(?=\s*+/?\s*+(?:memor(?:y|ies)|question|evidence|gold|response|values)\b)", re.I
)


def fenced(tag: str, text: str, attributes: str = "") -> str:
    """Return the text between tags that nothing in it can close or imitate."""
    return f"<{tag}{attributes}>\n{_OWN_TAG.sub('&lt;', text)}\n</{tag}>"


Parsed = TypeVar("Parsed")

#: What a request asks, as opposed to how.
CONTENT_KEYS = ("messages", "input", "prompt", "query")


class Message(TypedDict):
    role: Literal["system", "user"]
    content: str


@dataclass(frozen=True)
class _Billable:
    stage: Stage
    model: str

    def as_call(self, input_tokens: int, output_tokens: int, prices: Mapping[str, Price]) -> Call:
        price = prices.get(self.model)
        return Call(
            stage=self.stage,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            money=price.of(input_tokens, output_tokens) if price else None,
        )


@dataclass(frozen=True)
class Request(_Billable):
    """A chat completion that the plugin itself asks for."""

    messages: Sequence[Message]
    #: Requests that differ only in this are sent, and cached, apart.
    draw: int = 0

    @property
    def estimated_tokens(self) -> int:
        return sum(count_tokens(message["content"]) for message in self.messages)


@dataclass(frozen=True)
class Relayed(_Billable):
    """A memory system's own request, which is passed on as it is."""

    route: str
    #: None for a GET.
    body: Mapping[str, Any] | None
    query: str = ""
    #: The same for requests that may share a reply. None if the reply must not be cached.
    identity: str | None = None
    draw: int = 0
    #: The ids and times that the request holds, and what stands for each in its identity.
    placeholders: Mapping[str, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return f"{self.identity}-{self.draw}"

    @property
    def content_type(self) -> str:
        """The media type of its reply."""
        return "text/event-stream" if (self.body or {}).get("stream") else "application/json"

    def as_cache_hit(self, input_tokens: int, output_tokens: int) -> Call:
        """Return a free call with its tokens, so that what writing takes is the same in any run."""
        return replace(self.as_call(input_tokens, output_tokens, {}), cached=True)

    @property
    def estimated_tokens(self) -> int:
        return count_tokens(json.dumps(self.body, ensure_ascii=False)) if self.body else 0


class RefusedError(QuestionError):
    """The endpoint turned a relayed request down. Its sender may know how to mend that."""

    def __init__(self, message: str, status: int, body: str) -> None:
        super().__init__(message)
        self.status, self.body = status, body


class Chat(Protocol):
    """The interface through which a model is asked."""

    async def ask(
        self, request: Request, parse: Callable[[str], Parsed], calls: list[Call]
    ) -> Parsed:
        """Return the parsed reply, and add its cost to `calls`. Only what parses is cached."""
