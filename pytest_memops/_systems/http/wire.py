"""What both ends of the HTTP protocol agree on. `docs/http.md` describes it."""

import ipaddress
import json
import math
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Any, SupportsFloat

from msgspec import Struct, convert, defstruct

from pytest_memops._core.protocol import Query, Recall, Session
from pytest_memops._util.errors import InputError

VERSION = 1
ROUTES = f"/v{VERSION}/"
TOKEN_VARIABLE = "MEMOPS_SERVER_TOKEN"


@dataclass(frozen=True)
class Payload:
    """The key of a message that carries a method's argument or result, and the value's type."""

    key: str
    json_type: Any
    to_python: Callable[[Any], Any] = lambda value: value

    def read(self, message: Mapping[str, object]) -> Any:
        """Return the value in the message. Raise msgspec.ValidationError if it does not fit."""
        return self.to_python(getattr(convert(message, self._schema), self.key))

    @cached_property
    def _schema(self) -> type[Struct]:
        return defstruct("Message", [(self.key, self.json_type)])


@dataclass(frozen=True)
class Method:
    """How one method of a memory system goes over HTTP."""

    takes: Payload | None = None
    returns: Payload | None = None
    is_required: bool = False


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

#: The client's methods and the server's routes. The server calls `Instance`'s method of each name.
METHODS = {
    "add": Method(takes=Payload("session", Session), is_required=True),
    "search": Method(takes=_QUERY, returns=_RECALLS, is_required=True),
    "settle": Method(),
    "dump": Method(returns=_RECALLS),
    "answer": Method(takes=_QUERY, returns=Payload("answer", str)),
    "describe": Method(returns=Payload("description", dict[str, str])),
}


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
