"""All that passes between us and the user's code. Nothing that a system is given has a label."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Protocol


@dataclass(frozen=True, slots=True)
class Turn:
    """One message. `speaker` is a name where the dataset has one, else the role.

    The role is "user", "assistant" or "tool": text from a page, a file or an API.
    """

    id: str
    role: str
    speaker: str
    content: str


@dataclass(frozen=True, slots=True)
class Session:
    """One conversation, and when it took place."""

    id: str
    at: datetime | None
    turns: Sequence[Turn]


@dataclass(frozen=True, slots=True)
class Query:
    """A question. The first `k` recalls count, up to `budget` tokens of four characters."""

    text: str
    at: datetime | None = None
    k: int = 20
    budget: int = 4000


@dataclass(frozen=True, slots=True)
class Recall:
    """One memory. `sources` are the ids of the turns or sessions that it came from."""

    text: str
    sources: Sequence[str] = ()
    at: datetime | None = None
    score: float | None = None


@dataclass(frozen=True, slots=True)
class Message:
    """What a user says to an agent. No two users share the id of a `conversation`."""

    text: str
    conversation: str
    at: datetime | None = None
    speaker: str = "user"


@dataclass(frozen=True, slots=True)
class Reply:
    """What an agent says back and, if it can tell, the memories that it drew on."""

    text: str
    recalls: Sequence[Recall | str] | None = None


@dataclass(frozen=True, slots=True)
class LLMConfig:
    """An OpenAI-compatible endpoint that a system may use for its own calls."""

    base_url: str
    api_key: str = field(repr=False)
    model: str
    embedding_model: str | None = None


@dataclass(frozen=True, slots=True)
class Scope:
    """What one instance of a system owns: a unique user id and a private, empty folder."""

    id: str
    path: Path
    options: Mapping[str, str] = field(default_factory=dict)
    llm: LLMConfig | None = None


class MemorySystem(Protocol):
    """A memory that is fed and searched. Methods may be sync or async.

    Optional: `dump`, `settle`, `answer`, `describe`, `restart`, `erase`, `close`.
    """

    def add(self, session: Session, /) -> object: ...

    def search(
        self, query: Query, /
    ) -> Iterable[Recall | str] | Awaitable[Iterable[Recall | str]]: ...


class Answerer(Protocol):
    """A memory that is fed, and answers in its own words."""

    def add(self, session: Session, /) -> object: ...

    def answer(self, query: Query, /) -> str | Reply | Awaitable[str | Reply]: ...


class Agent(Protocol):
    """An assistant that is only talked to."""

    def chat(self, message: Message, /) -> str | Reply | Awaitable[str | Reply]: ...


System = MemorySystem | Answerer | Agent
Factory = Callable[[Scope], System | Awaitable[System]]


@dataclass(frozen=True)
class Judgement:
    """A judge's decision on one answer. It is true in a condition when the answer is correct."""

    correct: bool
    reason: str
    unsure: bool = False

    def __bool__(self) -> bool:
        return self.correct


class Judge(Protocol):
    """A function, sync or async, that says whether an answer is right."""

    def __call__(
        self, answer: str, /, *, question: str, gold: str, rubric: str
    ) -> bool | Judgement | Awaitable[bool | Judgement]: ...


class Matcher(Protocol):
    """A function, sync or async, that says whether any of the memories carry the evidence."""

    def __call__(
        self, evidence: str, /, *, question: str, memories: Sequence[str]
    ) -> bool | Awaitable[bool]: ...
