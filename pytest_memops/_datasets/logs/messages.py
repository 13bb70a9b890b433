"""What every format of log is read into, and the messages and times that they share."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from pydantic_core import from_json

from pytest_memops._datasets.fields import parse_date
from pytest_memops._util.text import one_line

Fields = dict[str, Any]


class Omitted(StrEnum):
    """What a history leaves out, as a summary names it."""

    SYSTEM = "system prompts, which are not conversation"
    REASONING = "reasoning and other text that the user never saw"
    TOOL_CALL = "calls of tools, which are not conversation"
    TOOL = "results of tools and attached files, which --keep-tools keeps"
    BLANK = "blank messages"
    BRANCH = "messages that the user replaced by editing or retrying"
    REPEAT = "repeats of earlier messages"
    CUT_SHORT = "lists of messages that the logger cut short"
    NO_MESSAGE = "records that hold no message"
    NO_USER = "messages with no user id, in a log where others have one"


class Message(NamedTuple):
    #: "user", "assistant", "tool", or the reason why it is omitted.
    role: str
    text: str = ""
    at: datetime | None = None
    speaker: str = ""


class Entry(NamedTuple):
    """One message, one conversation, or one call of a model, which repeats what came before."""

    kind: Literal["message", "conversation", "call"] = "message"
    messages: tuple[Message, ...] = ()
    at: datetime | None = None
    user: str = ""
    thread: str = ""
    trace: str = ""
    #: Entries of one span are pieces of one call.
    span: str = ""
    file: str = ""
    #: The start of an error about it, if it has no date.
    place: str = ""


ROLE_KEYS = (
    *("role", "authorrole", "senderrole", "authortype", "sendertype"),
    *("sender", "author", "from", "speaker"),
)
TEXT_KEYS = ("content", "parts", "text", "message", "body", "value", "messagetext")
_TIME_KEYS = ("at", "timestamp", "createdat", "created", "createtime", "datetime", "sentat", "ts")
_RARER_TIME_KEYS = (
    *("insertedat", "createdon", "createddate", "createdtime", "creationtime", "messagetime"),
    *("eventtime", "starttime", "startedat", "timestamputc", "timestampms"),
)
#: How MongoDB and Firestore wrap a time.
_WRAPPED_TIME_KEYS = ("date", "numberlong", "seconds")

_ROLES = {
    **dict.fromkeys(("user", "human", "customer", "client", "visitor"), "user"),
    **dict.fromkeys(("assistant", "ai", "bot", "chatbot", "model", "agent", "gpt"), "assistant"),
    **dict.fromkeys(("enduser", "contact"), "user"),
    **dict.fromkeys(("support", "admin", "operator", "staff"), "assistant"),
    **dict.fromkeys(("tool", "function"), "tool"),
    **dict.fromkeys(("system", "developer"), Omitted.SYSTEM),
}
#: The parts of Gemini and Bedrock have no type, and are known by their keys.
_TYPE_BY_KEY = {
    **dict.fromkeys(("thought", "reasoningcontent"), "reasoning"),
    **dict.fromkeys(("functioncall", "tooluse"), "tool_call"),
    **dict.fromkeys(("functionresponse", "toolresult"), "tool_result"),
    "inlinedata": "file",
    "image": "image",
}
_TOOL_RESULT = re.compile(r"(tool_result|call_response|call_output)$")
_TOOL_CALL = re.compile(r"(_call|tool_use)$")
_REASONING = re.compile(r"reasoning|thinking|token_budget")
_THINKING = re.compile(r"\s*<think(?:ing)?>.*?</think(?:ing)?>", re.DOTALL)

_COMPACT_DATE = re.compile(r"((?:19|20)\d\d[01]\d[0-3]\d)(\d{4}|\d{6})?(?:\.0)?")
_NUMBER = re.compile(r"\d+(\.\d+)?")
_TIME_OF_DAY = re.compile(r"\d\d?:\d\d")
#: Seconds since 1970 lie between these, from 1973 to the year 5138.
_EARLIEST, _LATEST = 1e8, 1e11


@lru_cache(maxsize=4096)
def plain_key(key: str) -> str:
    """Return one spelling for `user_id`, `userId`, `user.id` and `User ID`."""
    return re.sub(r"[\W_]+", "", key).lower()


def fields_of(value: object) -> Fields:
    """Return the values of a mapping by their plain keys. Anything else has none."""
    if not isinstance(value, dict):
        return {}
    return {plain_key(key): each for key, each in value.items()}


def items_of(value: object) -> list[Any]:
    return value if isinstance(value, list) else []


def first_of(fields: Fields, keys: tuple[str, ...]) -> Any:
    for key in keys:
        if (value := fields.get(key)) not in (None, ""):
            return value
    return None


def unpacked(value: object) -> Any:
    """Return what a cell or an attribute holds as JSON text, or else the value itself."""
    if isinstance(value, str) and value.lstrip().startswith(("[", "{")):
        with suppress(ValueError):
            return from_json(value)
    return value


def time_of(fields: Fields) -> datetime | None:
    day, time = first_of(fields, ("date", "day")), fields.get("time")
    if day and _TIME_OF_DAY.match(str(time)):
        day = f"{day} {time}"
    at = first_of(fields, _TIME_KEYS) or day or time or first_of(fields, _RARER_TIME_KEYS)
    at = at or first_of(fields_of(unpacked(fields.get("metadata"))), _TIME_KEYS)
    while wrapped := first_of(fields_of(at), _WRAPPED_TIME_KEYS):
        at = wrapped
    return parse_time(at)


def parse_time(value: object) -> datetime | None:
    """Return a written date, `20240302`, or a count since 1970 of seconds down to nanoseconds."""
    text = str(value or "").strip()
    if text.lower() in ("", "0", "unknown", "null"):
        return None
    if compact := _COMPACT_DATE.fullmatch(text):
        text = f"{compact[1]}T{compact[2] or '00'}"
    elif _NUMBER.fullmatch(text):
        for unit in (1, 1e3, 1e6, 1e9):
            if _EARLIEST <= (seconds := float(text) / unit) < _LATEST:
                return datetime.fromtimestamp(seconds, UTC)
        raise ValueError(f"{one_line(text, 40)} is not a time. Write it as 2024-03-02 09:30")
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    return parse_date(text)


def is_message(fields: Fields) -> bool:
    """Return whether this is a chat message, or another item of the Responses API."""
    if first_of(fields, ROLE_KEYS):
        return not fields.keys().isdisjoint((*TEXT_KEYS, "toolcalls", "functioncall"))
    kind = str(fields.get("type"))
    # LangChain stores a message's content under `data`.
    has_content = "content" in fields or "content" in fields_of(fields.get("data"))
    return _role_of_part(kind) is not None or (kind in _ROLES and has_content)


def role_of(fields: Fields) -> str | None:
    """Return a message's role, if it has one that is known."""
    return _ROLES.get(plain_key(_named_role(fields)))


def _named_role(fields: Fields) -> str:
    named = first_of(fields, ROLE_KEYS)
    if isinstance(named, dict):
        named = named.get("role") or named.get("type")
    return str(named or fields.get("type"))


def read_message(fields: Fields) -> Iterator[Message]:
    """Yield what a message says, and apart from that each tool's result and each omission."""
    at = time_of(fields)
    if first_of(fields, ROLE_KEYS) is None and _role_of_part(str(fields.get("type"))):
        yield from _read_parts("assistant", [fields], at, "")
        return
    if not (role := role_of(fields)):
        named = one_line(_named_role(fields), 40)
        raise ValueError(f'the role "{named}" should be user, assistant or tool')
    if fields.keys().isdisjoint(TEXT_KEYS):
        fields = fields | fields_of(fields.get("data"))
    content = first_of(fields, (*TEXT_KEYS, "refusal"))
    if isinstance(content, dict):
        content = content.get("parts", content)
    parts = content if isinstance(content, list) else [content]
    if first_of(fields, ("toolcalls", "functioncall")):
        parts = [*parts, {"type": "tool_call"}]
    if first_of(fields, ("reasoning", "reasoningcontent")):
        parts = [*parts, {"type": "reasoning"}]
    yield from _read_parts(role, parts, at, str(fields.get("name") or "").strip())


def _read_parts(role: str, parts: list[Any], at: datetime | None, name: str) -> list[Message]:
    texts, others = [], []
    for part in parts:
        fields = fields_of(part)
        other = _role_of_part(_type_of(fields)) if fields else None
        if other == "tool":
            result = first_of(fields, ("content", "output", "response", "result", *_TYPE_BY_KEY))
            others.append(Message("tool", _text_of(result), at))
        elif other:
            others.append(Message(other, "", at))
        elif text := _text_of(part):
            texts.append(text)
    said = "\n".join(texts)
    if role == "assistant" and (thinking := _THINKING.match(said)):
        said = said[thinking.end() :]
        others.append(Message(Omitted.REASONING, "", at))
    if said.strip() or not others:
        others.append(Message(role, said.strip(), at, name))
    return others


def _type_of(part: Fields) -> str:
    for key, kind in _TYPE_BY_KEY.items():
        if part.get(key):
            return kind
    return str(first_of(part, ("type", "contenttype")) or "").lower()


def _role_of_part(kind: str) -> str | None:
    if _TOOL_RESULT.search(kind):
        return "tool"
    if _TOOL_CALL.search(kind):
        return Omitted.TOOL_CALL
    return Omitted.REASONING if _REASONING.search(kind) else None


def _text_of(part: object) -> str:
    """Return a part's text, or a mark such as `[image]` where it is not text."""
    if isinstance(part, list):
        return "\n".join(map(_text_of, part))
    if not isinstance(part, dict):
        return "" if part is None else str(part)
    kind = _type_of(fields := fields_of(part))
    text = first_of(fields, ("text", "refusal", "transcript"))
    if isinstance(text, dict):  # the Assistants API
        text = text.get("value")
    if text is not None or kind.endswith("text"):
        return _text_of(text or fields.get("content"))
    return f"[{kind}]" if kind else json.dumps(part, ensure_ascii=False)
