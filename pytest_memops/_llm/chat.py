"""What readers and judges need of a model, without the weight of the SDK."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, TypedDict, TypeVar

from pytest_memops._results import Call, Stage
from pytest_memops._settings import Price
from pytest_memops._text import count_tokens

Parsed = TypeVar("Parsed")


class Message(TypedDict):
    role: Literal["system", "user"]
    content: str


@dataclass(frozen=True)
class Request:
    stage: Stage
    model: str
    messages: Sequence[Message]
    #: Requests that differ only in this are sent, and cached, apart.
    draw: int = 0

    @property
    def estimated_tokens(self) -> int:
        return sum(count_tokens(message["content"]) for message in self.messages)

    def as_call(self, input_tokens: int, output_tokens: int, prices: Mapping[str, Price]) -> Call:
        price = prices.get(self.model)
        return Call(
            stage=self.stage,
            input_tokens=input_tokens,
            output_tokens=output_tokens,
            money=price.of(input_tokens, output_tokens) if price else None,
        )


class Chat(Protocol):
    async def ask(
        self, request: Request, parse: Callable[[str], Parsed], calls: list[Call]
    ) -> Parsed:
        """Adds what it cost to `calls`. A reply that `parse` refuses is not cached."""
