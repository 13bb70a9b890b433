"""What both ends of the HTTP protocol agree on. `docs/http.md` describes it."""

import ipaddress
import json
from collections.abc import Mapping
from dataclasses import asdict
from datetime import datetime
from typing import Any

from pytest_memops._util.errors import InputError

VERSION = 1
ROUTES = f"/v{VERSION}/"
OPTIONAL_METHODS = ("settle", "dump", "answer", "describe")
TOKEN_VARIABLE = "MEMOPS_SERVER_TOKEN"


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
    return value.isoformat() if isinstance(value, datetime) else asdict(value)
