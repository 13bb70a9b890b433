"""Turns a pasted chat log into sessions for the editor."""

import re
from collections.abc import Iterable
from datetime import datetime

from pydantic import BaseModel

from pytest_memops._core.protocol import Session, Turn
from pytest_memops._datasets.logs import chat_log
from pytest_memops._datasets.timeline import Message
from pytest_memops._ui.root import Root
from pytest_memops._ui.transcript import read_transcript
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown

#: A transcript may start with a bracket too, around a date or a name.
_JSON = re.compile(r'\{|\[\s*[][{"]')
_ARRAY_A_LINE = re.compile(r"\]\s*\n\[")


class Pasted(BaseModel):
    """A transcript, or messages as JSON."""

    text: str


def sessions_in(root: Root, pasted: Pasted) -> list[dict[str, object]]:
    text = re.sub(r"\r\n?", "\n", pasted.text.removeprefix("\ufeff").strip())
    if _JSON.match(text):
        return [_entry(session.at, session.turns) for session in _read_json(root, text)]
    return [_entry(at, messages) for at, messages in read_transcript(text)]


def _read_json(root: Root, text: str) -> Iterable[Session]:
    name = "log.jsonl" if _ARRAY_A_LINE.search(text) else "log.json"
    with root.scratch_file(name, text) as file:
        try:
            case = chat_log.read(file)
        except InputError as error:
            raise InputError(str(error).replace(shown(file), "The log")) from None
        assert case.load is not None
        return case.load().sessions


def _entry(at: datetime | None, said: Iterable[Turn | Message]) -> dict[str, object]:
    turns = []
    for turn in said:
        speaker = {} if turn.speaker == turn.role else {"speaker": turn.speaker}
        turns.append({turn.role: turn.content, **speaker})
    date = {"at": at.isoformat(" ", "minutes").removesuffix(" 00:00")} if at else {}
    return {**date, "turns": turns}
