"""Puts placeholders for the ids and times that differ in each run, so that the cache can match."""

import json
import re
from collections.abc import Callable, Mapping
from datetime import UTC, datetime
from typing import Any

#: What stands for each value in the cache.
Placeholders = Mapping[str, str]

#: A model only reads an id in these. Anywhere else it may pick out what a server keeps of a user.
_PROMPT_FIELDS = ("messages", "input", "prompt", "instructions", "system", "tools")
#: A model's maker only logs these, but a proxy that remembers users tells them apart by these.
_USER_FIELDS = ("user", "metadata")
#: The way to the text of a prompt. An id elsewhere, as in a URL, names what the server will fetch.
_TEXT_FIELDS = (*_PROMPT_FIELDS, "content", "text", "output", "tool_calls", "function", "arguments")

ANY_SCOPE = "<memops:scope>"
_SHORTEST_ID = 16
_UUID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-[1467][0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}")
_TIME = re.compile(r"\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?")
_UUID_OR_TIME = re.compile(f"{_UUID.pattern}|{_TIME.pattern}")
_STREAMED_PIECE = re.compile(
    r'"(?:content|arguments|delta|text|partial_json)": ?"((?:[^"\\]|\\.)*+)"'
)


def without_scope(
    body: Mapping[str, Any], scope_id: str, *, may_remember: bool
) -> dict[str, Any] | None:
    """Return the body as any run would send it, or None if it does not name this scope."""
    fields = _PROMPT_FIELDS if may_remember else (*_PROMPT_FIELDS, *_USER_FIELDS)
    naming = json.dumps({name: body[name] for name in fields if name in body})
    if len(scope_id) < _SHORTEST_ID or scope_id not in naming:
        return None
    return {**body, **json.loads(naming.replace(scope_id, ANY_SCOPE))}


def without_stamps(body: Mapping[str, Any], since: datetime) -> tuple[Any, Placeholders]:
    """Return the body with placeholders for its text's UUIDs and for the clock's times `since`.

    Frameworks stamp each memory with those. What a model can make of them is kept: which ids are
    the same, the day of each time, and the order of the times.
    """
    texts: list[str] = []
    _map_text(body, texts.append)
    text = "\n".join(texts)
    ids = dict.fromkeys(_UUID.findall(text))
    times = sorted(each for each in set(_TIME.findall(text)) if _is_since(each, since))
    found = {each: f"<memops:id {n}>" for n, each in enumerate(ids)}
    found |= {each: f"<memops:time {n} of {each[:10]}>" for n, each in enumerate(times)}
    if not found:
        return body, found

    def general(text: str) -> str:
        return _UUID_OR_TIME.sub(lambda stamp: found.get(stamp[0], stamp[0]), text)

    return _map_text(body, general), found


def with_placeholders(reply: str, placeholders: Placeholders) -> str | None:
    """Return the reply as it can be stored, or None if it repeats only a part of some value."""
    for value in sorted(placeholders, key=len, reverse=True):
        reply = reply.replace(value, placeholders[value])
    if placeholders:
        said = (reply + "".join(_STREAMED_PIECE.findall(reply))).lower()
        if any(_holds_part(said, value) for value in placeholders):
            return None
    return reply


def with_values(reply: str, placeholders: Placeholders) -> str:
    """Return a stored reply as it would have been to this run's request."""
    for value, placeholder in placeholders.items():
        reply = reply.replace(placeholder, value)
    return reply


def _holds_part(text: str, value: str) -> bool:
    if _TIME.fullmatch(value):
        return value[11:16] in text
    start, end = value[:8].lower(), re.escape(value[-4:].lower())
    return start in text or bool(re.search(f"{end}(?![0-9a-z])", text))


def _is_since(stamp: str, since: datetime) -> bool:
    """Return whether the clock has shown this time since then, in UTC or in the local zone."""
    now, shown = datetime.now(UTC), stamp[:19].replace("T", " ")
    return any(
        f"{since.astimezone(zone):%Y-%m-%d %H:%M:%S}"
        <= shown
        <= f"{now.astimezone(zone):%Y-%m-%d %H:%M:%S}"
        for zone in (UTC, None)
    )


def _map_text(value: Any, change: Callable[[str], object], *, is_all_text: bool = False) -> Any:
    if isinstance(value, str):
        return change(value)
    if isinstance(value, list):
        return [_map_text(each, change, is_all_text=is_all_text) for each in value]
    if not isinstance(value, Mapping):
        return value
    is_all_text |= value.get("type") == "tool_use"  # the Messages API's arguments are an object
    return {
        name: _map_text(each, change, is_all_text=is_all_text)
        if is_all_text or name in _TEXT_FIELDS
        else each
        for name, each in value.items()
    }
