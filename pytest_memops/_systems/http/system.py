"""A system at a URL. Each of its methods is one request."""

import threading
from collections.abc import Mapping
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.http.client import Client, ServerError
from pytest_memops._systems.http.wire import OPTIONAL_METHODS, VERSION
from pytest_memops._util.errors import InputError

Reply = TypeVar("Reply")

# A server may import its system to check a run's options.
_HELLO_SECONDS = 120
_RENEWALS_IN_A_LEASE = 5


class _Hello(Struct):
    protocol: int


class _Opened(Struct):
    methods: list[str] = []
    lease: Annotated[float, Meta(gt=0, le=1e9)] | None = None


class _Recall(Struct):
    text: str
    sources: list[str] | None = None
    at: datetime | None = None
    score: float | None = None


class _Recalls(Struct):
    recalls: list[_Recall | str]

    def unpacked(self) -> list[Recall | str]:
        return [
            r if isinstance(r, str) else Recall(r.text, r.sources or (), r.at, r.score)
            for r in self.recalls
        ]


class _Answer(Struct):
    answer: str


class _Description(Struct):
    description: dict[str, str]


@dataclass(frozen=True)
class Server:
    """The factory."""

    url: str
    token: str | None = field(repr=False)

    def __call__(self, scope: Scope) -> "RemoteSystem":
        client = Client(self.url, self.token)
        try:
            return RemoteSystem(client, scope)
        except ServerError:
            client.close()
            raise

    def check_setup(self, options: Mapping[str, str], llm: LLMConfig | None) -> None:
        # Only the names: before the run, `llm` holds the user's own key.
        offered = llm and {"model": llm.model, "embedding_model": llm.embedding_model}
        try:
            with closing(Client(self.url, self.token)) as client:
                message = {"options": dict(options), "llm": offered if client.is_local else None}
                hello = client.post("hello", _Hello, patience=_HELLO_SECONDS, **message)
        except ServerError as error:
            raise InputError(str(error)) from None
        if hello.protocol != VERSION:
            raise InputError(f"{self.url} speaks protocol {hello.protocol}, not {VERSION}.")


class RemoteSystem:
    def __init__(self, client: Client, scope: Scope) -> None:
        self._client, self._scope = client, scope.id
        self._closed = threading.Event()
        # The relay is on this machine's loopback, which another machine would take for its own.
        llm = scope.llm if client.is_local else None
        opened = self._post("open", _Opened, options=dict(scope.options), llm=llm)
        # To whoever drives a system, a method that is None is not there.
        vars(self).update({name: None for name in OPTIONAL_METHODS if name not in opened.methods})
        if opened.lease:
            threading.Thread(target=self._renew, args=[opened.lease], daemon=True).start()

    def add(self, session: Session) -> None:
        self._post("add", dict, session=session)

    def settle(self) -> None:
        self._post("settle", dict)

    def search(self, query: Query) -> list[Recall | str]:
        return self._post("search", _Recalls, query=query).unpacked()

    def dump(self) -> list[Recall | str]:
        return self._post("dump", _Recalls).unpacked()

    def answer(self, query: Query) -> str:
        return self._post("answer", _Answer, query=query).answer

    def describe(self) -> dict[str, str]:
        return self._post("describe", _Description).description

    def close(self) -> None:
        self._closed.set()
        with closing(self._client):
            self._post("close", dict)

    def _post(self, route: str, reply: type[Reply], **message: Any) -> Reply:
        return self._client.post(route, reply, scope=self._scope, **message)

    def _renew(self, lease: float) -> None:
        interval = lease / _RENEWALS_IN_A_LEASE
        while not self._closed.wait(interval):
            # If the scope is lost, its next call says so. httpx raises RuntimeError once closed.
            with suppress(ServerError, RuntimeError):
                self._post("renew", dict, patience=interval)
