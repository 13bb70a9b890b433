"""Turns a pasted chat log into sessions for the editor."""

import re

from pydantic import BaseModel

from pytest_memops._core.protocol import Session, Turn
from pytest_memops._datasets.logs import chat_log
from pytest_memops._ui.root import Root
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown

_LABEL = re.compile(r"^[ \t]*(user|human|me|assistant|ai|bot)[ \t]*:", re.IGNORECASE | re.MULTILINE)
_USERS = ("user", "human", "me")
_ARRAY_A_LINE = re.compile(r"\]\s*\n\[")


class Pasted(BaseModel):
    text: str


class Paster:
    def __init__(self, root: Root) -> None:
        self._root = root

    def sessions_in(self, pasted: Pasted) -> list[dict[str, object]]:
        text = pasted.text.removeprefix("\ufeff").strip().replace("\r\n", "\n")
        if not text.startswith(("[", "{")):
            return [_transcript(text)]
        name = "log.jsonl" if _ARRAY_A_LINE.search(text) else "log.json"
        with self._root.scratch_file(name, text) as file:
            try:
                case = chat_log.read(file)
            except InputError as error:
                raise InputError(str(error).replace(shown(file), "The log")) from None
        assert case.load is not None
        return [*map(_session, case.load().sessions)]


def _session(session: Session) -> dict[str, object]:
    dated = {"at": session.at.isoformat(" ", "minutes")} if session.at else {}
    return {**dated, "turns": [*map(_turn, session.turns)]}


def _turn(turn: Turn) -> dict[str, str]:
    named = {} if turn.speaker == turn.role else {"speaker": turn.speaker}
    return {turn.role: turn.content, **named}


def _transcript(text: str) -> dict[str, object]:
    before, *rest = _LABEL.split(text)
    if before or not rest:
        raise InputError('Start each turn with "User:" or "Assistant:", or paste messages as JSON.')
    roles = ("user" if label.lower() in _USERS else "assistant" for label in rest[::2])
    return {"turns": [{role: said.strip()} for role, said in zip(roles, rest[1::2], strict=True)]}
