"""What both ends of the HTTP protocol agree on. `docs/http.md` describes it."""

import ipaddress
import json
import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, SupportsFloat

from msgspec import Struct, convert, defstruct

from pytest_memops._core.protocol import Message, Query, Recall, Reply, Session
from pytest_memops._util.errors import InputError

VERSION = 1
ROUTES = f"/v{VERSION}/"
TOKEN_VARIABLE = "MEMOPS_SERVER_TOKEN"
#: Systems put a scope's id in paths and in the names of tables.
SCOPE_PATTERN = r"\A[A-Za-z0-9]{1,64}\Z"


@dataclass(frozen=True)
class Payload:
    """The key of a message that carries a method's argument or result, and the value's type."""

    key: str
    json_type: Any
    to_python: Callable[[Any], Any] = lambda value: value

    def read(self, message: Mapping[str, object]) -> Any:
        """Return the value in the message. Raise msgspec.ValidationError if it does not fit."""
        return self.to_python(getattr(convert(message, self._schema), self.key))

    def write(self, value: Any) -> dict[str, object]:
        return {self.key: value}

    @cached_property
    def _schema(self) -> type[Struct]:
        return defstruct("Message", [(self.key, self.json_type)])


class _ReplyPayload(Payload):
    """A system's own answer, beside which a message may give the recalls that it drew on."""

    def read(self, message: Mapping[str, object]) -> Reply:
        recalls = None if message.get(_RECALLS.key) is None else _RECALLS.read(message)
        return Reply(super().read(message), recalls)

    def write(self, value: Any) -> dict[str, object]:
        recalls = {} if value.recalls is None else _RECALLS.write(value.recalls)
        return super().write(value.text) | recalls


@dataclass(frozen=True)
class Method:
    """How one method of a memory system goes over HTTP."""

    takes: Payload | None = None
    returns: Payload | None = None


class _Recall(Struct):
    text: str
    sources: list[str] | None = None
    at: datetime | None = None
    score: float | None = None


def _as_recalls(sent: list[_Recall | str]) -> list[Recall | str]:
    return [
        r if isinstance(r, str) else Recall(r.text, r.sources or (), r.at, r.score) for r in sent
    ]


_QUERY = Payload("query", Query)
_RECALLS = Payload("recalls", list[_Recall | str], _as_recalls)
_REPLY = _ReplyPayload("answer", str)

#: The client's methods and the server's routes.
METHODS = {
    "add": Method(takes=Payload("session", Session)),
    "search": Method(takes=_QUERY, returns=_RECALLS),
    "settle": Method(),
    "dump": Method(returns=_RECALLS),
    "answer": Method(takes=_QUERY, returns=_REPLY),
    "chat": Method(takes=Payload("message", Message), returns=_REPLY),
    "describe": Method(returns=Payload("description", dict[str, str])),
    "restart": Method(),
    "erase": Method(),
}
_USUAL = {"add", "search"}


def methods_meant(listed: Iterable[str]) -> set[str]:
    """Return a server's methods: with `add` and `search`, unless it lists a system without them."""
    methods = set(listed) & METHODS.keys()
    if "chat" in methods or {"add", "answer"} <= methods:
        return methods
    return methods | _USUAL


def methods_to_list(methods: set[str]) -> list[str]:
    """Return the shortest list that means these methods."""
    if methods_meant(methods - _USUAL) == methods:
        methods = methods - _USUAL
    return [name for name in METHODS if name in methods]


def find_token(environment: Mapping[str, str]) -> str | None:
    token = environment.get(TOKEN_VARIABLE)
    if token and not (token.isascii() and token.isprintable() and " " not in token):
        raise InputError(f"{TOKEN_VARIABLE} may hold only ASCII letters, digits and punctuation.")
    return token or None


def is_loopback(host: str) -> bool:
    try:
        return host.lower() == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


def as_json(message: Mapping[str, object]) -> str:
    return json.dumps(message, default=_plain, allow_nan=False)


def _plain(value: Any) -> object:
    if isinstance(value, datetime):
        return value.isoformat()
    if isinstance(value, Recall):
        # JSON holds neither numpy's float nor NaN.
        score = float(value.score) if isinstance(value.score, SupportsFloat) else math.nan
        value = replace(value, score=score if math.isfinite(score) else None)
    return asdict(value)
