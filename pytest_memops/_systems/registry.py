"""Systems that are at a URL, or installed as entry points, as the built-ins are too."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import cast

from pytest_memops._core.protocol import Factory, LLMConfig
from pytest_memops._systems.capabilities import Capabilities, capabilities_of
from pytest_memops._systems.http.wire import TOKEN_VARIABLE, find_token
from pytest_memops._util.errors import InputError, did_you_mean

# A URL is a name in ids, gates and reports. So it holds no secret, and no "[", "::" or "=".
_URL = re.compile(r"https?://[\w.-]+(?::(\d{1,5}))?(?:/[\w.~%/-]*)?", re.ASCII | re.IGNORECASE)


@cache
def installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="pytest_memops.systems")}


def is_built_in(name: str) -> bool:
    return name in installed() and installed()[name].module.startswith("pytest_memops.")


def capabilities_by_name(name: str) -> Capabilities:
    """Return what an installed system declares. Only ours declare anything."""
    return capabilities_of(load_factory(name)) if is_built_in(name) else Capabilities()


def is_url(name: str) -> bool:
    return "://" in name


def check_urls(entries: Iterable[str]) -> None:
    """Refuse a bad URL among typed names, before any other message can repeat it."""
    # A comma parts names, unless it is in a password.
    for name in re.split(r"\s+|,(?![^/\s]*@)", " ".join(entries)):
        if is_url(name):
            check_url(name)


def check_url(url: str) -> None:
    """Refuse a URL that cannot be a name, without repeating it: it may hold a password."""
    if "@" in url or "?" in url:
        raise InputError(
            "--memory-system: a URL is shown in reports, so it cannot hold a user, a password or "
            f"a query. Put the server's token in {TOKEN_VARIABLE}."
        )
    if not (parts := _URL.fullmatch(url)) or not 0 < int(parts[1] or 80) < 2**16:
        raise InputError(
            "--memory-system: a URL should look like http://127.0.0.1:8377 or https://host/path, "
            "with a host's name or its IPv4 address."
        )


def require_known(name: str) -> None:
    if name not in installed() and not is_url(name):
        raise InputError(
            f'there is no memory system "{name}".{did_you_mean(name, installed())} Name one of '
            f"{', '.join(sorted(installed()))}, a URL that starts with http://, or a fixture in a "
            "conftest.py at or above the cases."
        )


def load_factory(name: str, environment: Mapping[str, str] = os.environ) -> Factory:
    if is_url(name):
        from pytest_memops._systems.http.client import RemoteFactory  # httpx, so only if needed

        check_url(name)
        return RemoteFactory(name, find_token(environment))
    require_known(name)
    try:
        return cast(Factory, installed()[name].load())
    except Exception as error:
        raise InputError(f'the memory system "{name}" cannot be loaded: {error}') from error


def check_setup(
    name: str,
    options: Mapping[str, str],
    llm: LLMConfig | None,
    environment: Mapping[str, str] = os.environ,
) -> None:
    """Let a server, or a system of ours, refuse a package, model or option before the run."""
    if not (is_built_in(name) or is_url(name)):
        return
    if check := getattr(load_factory(name, environment), "check_setup", None):
        try:
            check(options, llm)
        except ValueError as error:
            raise InputError(f"{name}: {error}") from None


def check_factory(name: str, factory: object, *, must_answer: bool) -> None:
    """Refuse what is no fit factory, as far as can be told without calling it."""
    if not callable(factory):
        raise InputError(
            f'the memory system "{name}" is a {type(factory).__name__} object, but it should be '
            "a factory, called once for each history. Return the class, not an instance."
        )
    is_system_class = isinstance(factory, type) and hasattr(factory, "search")
    if (
        must_answer
        and is_system_class
        and not (hasattr(factory, "answer") or hasattr(factory, "chat"))
    ):
        raise InputError(f'--memory-reader=system: "{name}" has no answer() method, nor chat().')
