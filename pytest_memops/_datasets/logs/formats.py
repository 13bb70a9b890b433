"""Finds the entries in one record of a log, whatever its format."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from unicodedata import normalize

from pytest_memops._datasets.logs import exports, opentelemetry
from pytest_memops._datasets.logs.messages import (
    ROLE_KEYS,
    TEXT_KEYS,
    Entry,
    Fields,
    Message,
    fields_of,
    first_of,
    is_message,
    items_of,
    plain_key,
    read_message,
    role_of,
    time_of,
    unpacked,
)

USER_KEYS = (
    *("userid", "enduserid", "enduserpseudoid", "customerid", "user", "enduser", "customer"),
    *("safetyidentifier", "userhash", "uid", "username", "useremail", "email"),
    *("requesterid", "contactid", "visitorid", "accountid", "account", "senderid", "authorid"),
)
#: What databases and apps write where they know of no id.
_NO_ID = {"", "null", "none", "nan", "\\n", "n/a", "undefined", "unknown", "anonymous", "guest"}
_ROUNDED = re.compile(r"\d[.,]\d+[eE]\+\d\d")
_THREAD_KEYS = (
    *("genaiconversationid", "sessionid", "conversationid", "threadid", "chatid"),
    *("conversation", "session", "thread"),
)
_MESSAGE_LISTS = ("messages", "turns", "history", "conversation", "conversations", "items")
#: Lists of records, which share the user of the record that holds them.
_RECORD_LISTS = ("users", "conversations", "sessions", "threads", "data", "records", "logs")
_REQUESTS = ("request", "requestbody", "body")
_PROMPTS = ("input", "inputmessages", "prompt", "usermessage", "userinput", "query")
_REPLIES = (
    *("choices", "output", "outputmessages", "response", "responsebody", "completion", "reply"),
    *("assistant", "assistantmessage", "assistantresponse", "botresponse", "outputtext"),
)


def is_log_header(names: list[str]) -> bool:
    keys = {plain_key(name) for name in names}
    has_messages = not (keys.isdisjoint(ROLE_KEYS) or keys.isdisjoint(TEXT_KEYS))
    has_exchanges = not (keys.isdisjoint((*_PROMPTS, "user")) or keys.isdisjoint(_REPLIES))
    return has_messages or has_exchanges or {"messages"} < keys or "genaiinputmessages" in keys


def identifier(fields: Fields, keys: tuple[str, ...]) -> str:
    """Return the first id under one of the keys, in a record or in its metadata."""
    for holder in (fields, fields_of(unpacked(fields.get("metadata")))):
        for key in keys:
            if (value := holder.get(key)) is None:
                continue
            if isinstance(value, dict):
                value = first_of(fields_of(value), ("id", "oid", "uuid", "userid", "email", "name"))
            if isinstance(value, str | int | float) and (text := _as_id(str(value).strip())):
                return text
    return ""


def _as_id(text: str) -> str:
    """Return one spelling of an id, or nothing for a mark that stands for none."""
    if text.lower() in _NO_ID:
        return ""
    if _ROUNDED.fullmatch(text):
        raise ValueError(f"the id {text} was rounded, so may be several. Export it as text")
    if text[:-2].isdecimal():  # a table with a gap in a column of whole numbers writes 7 as 7.0
        return text.removesuffix(".0")
    return normalize("NFC", text.lower() if "@" in text else text)


@dataclass(frozen=True)
class EntryReader:
    """Reads records, given the keys that may hold a user's id. A bad one raises `ValueError`."""

    user_keys: tuple[str, ...] = USER_KEYS

    def entries(self, record: object, outer: Entry) -> Iterator[Entry]:
        """Yield a record's entries, which take from `outer` what they do not say themselves."""
        fields = {"messages": record} if isinstance(record, list) else fields_of(record)
        if isinstance(fields.get("mapping"), dict):
            yield self._export(fields, outer, exports.chatgpt_messages(fields))
        elif isinstance(fields.get("chatmessages"), list):
            yield self._export(fields, outer, exports.claude_messages(fields))
        elif opentelemetry.is_telemetry(fields):
            yield from (self._signal(each, outer) for each in opentelemetry.signals(fields))
        elif is_message(fields) and "messages" not in fields:
            yield self._placed(fields, outer)._replace(messages=(*read_message(fields),))
        elif call := self._call(fields, outer):
            yield call
        elif listed := _listed_messages(fields):
            yield from self._conversation(listed, self._placed(fields, outer))
        elif is_message(inner := fields_of(first_of(fields, ("message", "payload", "item")))):
            yield from self.entries(inner, self._placed(fields, outer))
        else:
            yield from self._members(fields, outer)

    def _members(self, fields: Fields, outer: Entry) -> Iterator[Entry]:
        keys = (*_RECORD_LISTS, "messages")
        if members := [_named(each, key) for key in keys for each in items_of(fields.get(key))]:
            placed = self._placed(fields, outer)
            yield from (entry for each in members for entry in self.entries(each, placed))

    def _user(self, fields: Fields) -> str:
        """Return the id of a record's user, or else of its author, as in a helpdesk's export."""
        author = fields_of(first_of(fields, ("author", "sender", "from")))
        own = identifier(author, ("id",)) if self.user_keys is USER_KEYS else ""
        return identifier(fields, self.user_keys) or own

    def _placed(self, fields: Fields, outer: Entry) -> Entry:
        """Return an entry with no messages, but with the record's user, thread and time."""
        return Entry(
            at=time_of(fields) or outer.at,
            user=self._user(fields) or outer.user,
            thread=identifier(fields, _THREAD_KEYS) or outer.thread,
        )

    def _export(self, fields: Fields, outer: Entry, messages: Iterable[Message]) -> Entry:
        entry = self._placed(fields, outer)
        # The tree gives the order, which the servers' clocks can contradict.
        ordered, latest = [], None
        for message in messages:
            if message.at and not (latest and message.at.timestamp() < latest.timestamp()):
                latest = message.at
            ordered.append(message._replace(at=latest))
        thread = entry.thread or identifier(fields, ("uuid", "id"))
        return entry._replace(kind="conversation", messages=(*ordered,), thread=thread)

    def _signal(self, signal: Fields, outer: Entry) -> Entry:
        trace, span = identifier(signal, ("traceid",)), identifier(signal, ("spanid",))
        entry = self._placed(signal, outer)._replace(
            kind="call", messages=(*opentelemetry.messages_of(signal),), trace=trace
        )
        if not opentelemetry.is_single_message(signal):
            return entry
        return entry._replace(span=f"{trace}/{span}")

    def _call(self, fields: Fields, outer: Entry) -> Entry | None:
        """Return a request with its reply, if that is what the record holds."""
        request = fields_of(unpacked(first_of(fields, _REQUESTS)))
        if "messages" in fields:
            fields = fields | {"assistant": None}  # its name, if anything
        elif "assistant" in fields and first_of(fields, _PROMPTS) is None:
            fields = fields | {"prompt": fields.get("user"), "user": None}
        asked = first_of(fields | request, ("messages", *_PROMPTS))
        reply = first_of(fields, _REPLIES)
        is_call = reply is not None or request or "model" in fields
        messages = (*_said("user", asked), *_said("assistant", reply)) if is_call else ()
        if not messages or (asked is None and "object" not in fields):
            return None
        if not (reply or request) and (messages[-1].role == "assistant" or messages[-1].at):
            return None  # a conversation that names its model
        placed = self._placed(fields_of(unpacked(reply)), outer)
        placed = self._placed(fields, self._placed(request, placed))
        return placed._replace(kind="call", messages=messages)

    def _conversation(self, listed: list[Fields], outer: Entry) -> Iterator[Entry]:
        asking = [each for each in listed if role_of(each) == "user"]  # an agent has an id too
        users = {self._user(each) for each in asking} - {""}
        threads = {identifier(each, _THREAD_KEYS) for each in listed} - {""}
        if (len(users) > 1 and not outer.user) or len(threads) > 1:  # a table, in a wrapper
            yield from (entry for each in listed for entry in self.entries(each, outer))
            return
        yield outer._replace(
            kind="conversation",
            messages=tuple(message for each in listed for message in read_message(each)),
            user=outer.user or min(users, default=""),
            thread=outer.thread or min(threads, default=""),
        )


def _listed_messages(fields: Fields) -> list[Fields]:
    for key in (*_MESSAGE_LISTS, "data"):
        listed = [*map(fields_of, items_of(unpacked(fields.get(key))))]
        if any(map(is_message, listed)):
            return [each for each in listed if is_message(each) or first_of(each, TEXT_KEYS)]
    return []


def _named(record: object, list_key: str) -> object:
    """Return a member of a list with its `id` spelt out: in `users`, it is a user's."""
    if list_key == "users" and isinstance(record, dict) and "id" in record:
        return {"user_id": record["id"]} | record
    return record


def _said(role: str, value: object) -> Iterator[Message]:
    """Yield the messages of one side of a call: text, messages, or a body that holds them."""
    content = unpacked(value)
    fields = fields_of(content)
    if is_message(fields):
        yield from read_message(fields)
    elif inner := first_of(fields, ("messages", "message", "body", *_REPLIES, *_PROMPTS)):
        yield from _said(role, inner)
    elif isinstance(value, list) or (isinstance(content, list) and any(map(fields_of, content))):
        is_choices = any("message" in fields_of(each) and "role" not in each for each in content)
        for each in content[:1] if is_choices else content:
            yield from _said(role, each)
    elif isinstance(value, str | int | float):
        yield from read_message({"role": role, "content": value})
    elif text := first_of(fields, TEXT_KEYS):
        yield from read_message({"role": role, "content": text})
