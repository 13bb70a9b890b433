"""A user's own log of OpenAI-style messages, as one history that has no questions yet."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field, RootModel, model_validator

from pytest_memops._core.model import Case, History
from pytest_memops._datasets.fields import OptionalDate, OptionalText, folded, number_as_text
from pytest_memops._datasets.records import Record, is_json, read_records
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.limits import TURN_CHARACTERS

KEYS = {"role", "messages"}

#: A count of seconds this large would lie past the year 5000, so it is of milliseconds.
_MILLISECONDS_FROM = 1e11


def _from_epoch(value: object) -> object:
    if not isinstance(value, int | float):
        return value
    try:
        if value >= _MILLISECONDS_FROM:
            value /= 1000
        return datetime.fromtimestamp(value, UTC).isoformat()
    except (OverflowError, OSError):
        raise ValueError("is not a time") from None


def _text_of(content: object) -> object:
    if not isinstance(content, list):
        return number_as_text(content)
    parts = (part if isinstance(part, dict) else {"text": part} for part in content)
    return "\n".join(str(part.get("text") or f"[{part.get('type')}]") for part in parts)


class _Dated(BaseModel):
    at: Annotated[OptionalDate, BeforeValidator(_from_epoch)] = Field(
        default=None,
        validation_alias=AliasChoices("at", "timestamp", "created_at", "created", "date", "time"),
    )


class _Message(_Dated):
    role: Annotated[
        Literal["user", "assistant", "system", "developer", "tool", "function"],
        BeforeValidator(folded),
    ]
    content: Annotated[str | None, BeforeValidator(_text_of)] = None
    name: str | None = None
    session: OptionalText = Field(
        default=None, validation_alias=AliasChoices("session_id", "conversation_id", "thread_id")
    )

    @model_validator(mode="after")
    def _is_within_the_limit(self) -> Self:
        """Refuse an overlong message. A tool's output is left out, so it may be of any length."""
        if len(self.content or "") > TURN_CHARACTERS and self.is_said:
            raise ValueError(f"is over the limit of {TURN_CHARACTERS:,} characters")
        return self

    @property
    def is_said(self) -> bool:
        return self.role not in ("tool", "function") and bool((self.content or "").strip())

    def as_message(self) -> Message:
        role = "system" if self.role == "developer" else self.role
        return Message(role, self.name or role, (self.content or "").strip())


class _Conversation(_Dated):
    messages: list[_Message]


class _Loose(_Conversation):
    """A message that is a record of its own, outside any conversation."""


def _as_conversation(record: object) -> object:
    if isinstance(record, list):
        return {"messages": record}
    if isinstance(record, dict) and "messages" in record:
        return record
    return _Loose.model_validate({"messages": [record]})


_Record = RootModel[Annotated[_Conversation, BeforeValidator(_as_conversation)]]


def is_chat_log(path: Path) -> bool:
    if not (path.is_file() and is_json(path) and (record := next(_records(path), None))):
        return False
    first = record.parse(RootModel[Any]).root
    if isinstance(first, list) and first:
        first = first[0]
    return isinstance(first, dict) and bool(first.keys() & KEYS)


def read(path: Path) -> Case:
    conversations = list(_conversations(path))
    listed = [
        (each.at or each.messages[0].at, [m.as_message() for m in each.messages if m.is_said])
        for each in conversations
        if any(message.is_said for message in each.messages)
    ]
    if not listed:
        raise InputError(f"{shown(path)}: holds no message.")
    try:
        history = History(Timeline(listed).sessions, {})
    except ValueError as error:
        raise InputError(f"{shown(path)}: {error}.") from None
    left_out = sum(not message.is_said for each in conversations for message in each.messages)
    warning = f"left out {left_out:,} of its messages, which are blank or from tools"
    warnings = (warning,) if left_out else ()
    return Case(id=path.stem, questions=(), load=lambda: history, digest="", warnings=warnings)


def _records(path: Path) -> Iterator[Record]:
    return read_records(path, lines_are_arrays=path.suffix.lower() == ".jsonl")


def _conversations(path: Path) -> Iterator[_Conversation]:
    """Yield each session: a whole record, or the bare messages of one thread and day."""
    loose: dict[str | None, list[_Message]] = {}
    for record in _records(path):
        conversation = record.parse(_Record).root
        if isinstance(conversation, _Loose):
            loose.setdefault(conversation.messages[0].session, []).extend(conversation.messages)
        else:
            yield conversation
    for messages in loose.values():
        yield from (_Conversation(messages=day) for day in _by_day(messages))


def _by_day(messages: list[_Message]) -> list[list[_Message]]:
    days: list[list[_Message]] = []
    today = None
    for message in messages:
        if not days or (today and message.at and message.at.date() != today):
            days.append([])
        if message.at:
            today = message.at.date()
        days[-1].append(message)
    return days
