"""Streams filler: UltraChat, LongMemEval, a chat log, or the built-in small talk."""

from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from pathlib import Path
from random import Random
from typing import Any

from pydantic import BaseModel, RootModel

from pytest_memops._datasets.fields import ChatTurn, Said
from pytest_memops._datasets.formats.longmemeval import LabelledTurn
from pytest_memops._datasets.logs import chat_log
from pytest_memops._datasets.records import Record, is_json, read_records
from pytest_memops._datasets.timeline import Message
from pytest_memops._tools.generate.templates import fill, load_templates
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown
from pytest_memops._util.text import some_of

Conversation = tuple[Message, ...]
_Turns = Iterable[tuple[str, str]]

_ROLES = ("user", "assistant")


class _UltraChat(BaseModel):
    data: list[Said]


class _CorpusEntry(BaseModel):
    session: list[ChatTurn]


class _Haystack(BaseModel):
    haystack_sessions: list[list[LabelledTurn]]


def _from_ultrachat(record: Record) -> Iterator[_Turns]:
    yield ((_ROLES[n % 2], text) for n, text in enumerate(record.parse(_UltraChat).data))


def _from_corpus(record: Record) -> Iterator[_Turns]:
    yield ((turn.role, turn.content) for turn in record.parse(_CorpusEntry).session)


def _from_haystack(record: Record) -> Iterator[_Turns]:
    """Yield the sessions that hold no evidence, which are those whose turns have no label."""
    for session in record.parse(_Haystack).haystack_sessions:
        if all(turn.has_answer is None for turn in session):
            yield ((turn.role, turn.content) for turn in session)


_READERS: dict[str, Callable[[Record], Iterator[_Turns]]] = {
    "haystack_sessions": _from_haystack,
    "session": _from_corpus,
    "data": _from_ultrachat,
}


def small_talk(seed: int, count: int) -> Iterator[Conversation]:
    random = Random(f"{seed} small talk")
    catalogue = load_templates("filler/small_talk.yaml")
    for _ in range(count):
        turns: list[tuple[str, str]] = []
        for exchange in random.sample(catalogue["exchanges"], random.randint(3, 5)):
            blanks = {name: random.choice(words) for name, words in catalogue["blanks"].items()}
            turns += [(role, fill(text, random, blanks)) for role, text in exchange.items()]
        yield as_conversation(turns)


def conversations_in(path: Path) -> Iterator[Conversation]:
    """Yield the conversations of one file, or of a folder's JSON files."""
    files = sorted(filter(is_json, path.glob("[!.]*"))) if path.is_dir() else [path]
    for file in files:
        yield from filter(None, map(as_conversation, _read(file)))


def as_conversation(turns: _Turns) -> Conversation:
    said = ((role, text.strip()) for role, text in turns if role in _ROLES)
    return tuple(Message(role, role, text) for role, text in said if text)


def _read(path: Path) -> Iterator[_Turns]:
    records = read_records(path, lines_are_arrays=path.suffix.lower() == ".jsonl")
    if (first := next(records, None)) is None:
        return
    content = first.parse(RootModel[Any]).root
    keys = content.keys() if isinstance(content, dict) else set()
    reader = next((reader for key, reader in _READERS.items() if key in keys), None)
    if reader and chat_log.KEYS.isdisjoint(keys):
        for record in chain([first], records):
            yield from reader(record)
    elif chat_log.is_chat_log(path) and (load := chat_log.read(path).load):
        yield from ([(t.role, t.content) for t in session.turns] for session in load().sessions)
    else:
        raise InputError(
            f"{shown(path)}: is not UltraChat, LongMemEval, its filler corpus or a chat log. "
            f"Its first record has the keys: {some_of(sorted(keys)) or 'none'}."
        )
