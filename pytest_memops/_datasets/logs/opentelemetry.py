"""OpenTelemetry's spans and events, by its conventions for generative AI."""

import re
from collections import defaultdict
from collections.abc import Iterator

from pytest_memops._datasets.logs.messages import (
    Fields,
    Message,
    Omitted,
    fields_of,
    first_of,
    items_of,
    read_message,
    unpacked,
)

_LISTS = ("genaiinputmessages", "genaiprompt", "genaioutputmessages", "genaicompletion")
#: Before version 1.37 of the conventions, each message was an event of its own.
_EVENT = re.compile(r"gen_ai\.(?:(system|user|assistant|tool)\.message|choice)")
#: OpenLLMetry numbers its attributes, as in `gen_ai.prompt.0.content`.
_NUMBERED = re.compile(r"genai(prompt|completion)(\d{1,6})(role|content)")
_TIMES = ("starttimeunixnano", "timeunixnano", "observedtimeunixnano", "starttime", "timestamp")
_ANY_VALUE = re.compile("(?:string|bool|int|double|bytes|array|kvlist)value")
_BATCHES = {"resourcespans": ("scopespans", "spans"), "resourcelogs": ("scopelogs", "logrecords")}


def is_telemetry(record: Fields) -> bool:
    keys = record.keys()
    if not keys.isdisjoint((*_BATCHES, *_LISTS)):
        return True
    return "attributes" in keys and keys.isdisjoint(("role", "messages"))


def signals(record: Fields) -> Iterator[Fields]:
    """Yield each span and event as one flat mapping, with the attributes of what encloses it."""
    if record.keys().isdisjoint(_BATCHES):
        yield from _flattened(record, _attributes(fields_of(record.get("resource"))))
    for batch, (scopes, members) in _BATCHES.items():
        for group in map(fields_of, items_of(record.get(batch))):
            resource = _attributes(fields_of(group.get("resource")))
            for scope in map(fields_of, items_of(group.get(scopes))):
                for member in map(fields_of, items_of(scope.get(members))):
                    yield from _flattened(member, resource)


def _flattened(signal: Fields, outer: Fields) -> Iterator[Fields]:
    flat = outer | fields_of(signal.get("context")) | signal | _attributes(signal)
    flat.pop("threadid", None)  # of the operating system
    flat["at"] = next((flat[key] for key in _TIMES if flat.get(key) not in (None, 0, "0")), None)
    yield flat
    # An event shares its span's user and time, but not its messages.
    shared = {k: v for k, v in flat.items() if k not in _LISTS and not _NUMBERED.fullmatch(k)}
    for event in map(fields_of, items_of(signal.get("events"))):
        yield shared | {"eventname": event.get("name")} | _attributes(event)


def _attributes(signal: Fields) -> Fields:
    attributes = signal.get("attributes")
    if isinstance(attributes, list):
        attributes = _decoded({"kvlistValue": {"values": attributes}})
    return fields_of(attributes)


def _decoded(value: object) -> object:
    """Return an `AnyValue` of OTLP as plain data."""
    fields = fields_of(value)
    if not (kind := next(filter(_ANY_VALUE.fullmatch, fields), None)):
        return value
    inner = fields[kind]
    members = items_of(fields_of(inner).get("values"))
    if kind == "arrayvalue":
        return [*map(_decoded, members)]
    if kind == "kvlistvalue":
        return {
            str(pair.get("key")): _decoded(pair.get("value")) for pair in map(fields_of, members)
        }
    return inner


def is_single_message(signal: Fields) -> bool:
    return bool(_EVENT.fullmatch(str(signal.get("eventname"))))


def messages_of(signal: Fields) -> Iterator[Message]:
    body = fields_of(unpacked(_decoded(signal.get("body") or signal.get("genaieventcontent"))))
    if event := _EVENT.fullmatch(str(signal.get("eventname"))):
        content = body or signal
        said = content.get("content") if event[1] else unpacked(content.get("message"))
        if not event[1] and isinstance(said, dict):
            said = said.get("content")
        yield from read_message({"role": event[1] or "assistant", "content": said})
        return
    numbered = defaultdict[tuple[bool, int], Fields](lambda: {"role": "assistant"})
    for match in filter(None, map(_NUMBERED.fullmatch, signal)):
        numbered[match[1] == "completion", int(match[2])][match[3]] = signal[match[0]]
    listed = [numbered[key] for key in sorted(numbered)]
    for key in () if listed else _LISTS:
        value = unpacked(first_of(body | signal, (key,)))
        if isinstance(value, str) and value.startswith("["):
            yield Message(Omitted.CUT_SHORT)
        listed += (fields_of(unpacked(each)) for each in items_of(value))
    for message in listed:
        yield from read_message(message)
