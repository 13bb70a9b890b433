"""The LoCoMo-shaped copy. It repeats a context for each cut point, and they are joined again."""

import hashlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

from pydantic import AliasChoices, BaseModel, BeforeValidator, Field

from pytest_memops._core.model import Case
from pytest_memops._datasets.fields import Said, Text
from pytest_memops._datasets.formats.personamem.context import Cut, as_case, multiple_choice
from pytest_memops._datasets.records import Bookmark, Record, read_records
from pytest_memops._datasets.timeline import Message
from pytest_memops._util.text import one_line

#: In a question, where LoCoMo's own have none.
KEY = "all_options"

_ROLES = ("user", "assistant", "system")


class _Turn(BaseModel):
    speaker: Text = Field(validation_alias=AliasChoices("role", "speaker"))
    text: Said = Field(validation_alias=AliasChoices("text", "content"))


class _Conversation(BaseModel):
    speaker_b: str = ""
    session_0: Annotated[list[_Turn], Field(min_length=1)]

    def turns(self) -> list[Message]:
        roles = (self._role(turn.speaker.strip().lower()) for turn in self.session_0)
        return [Message(role, role, t.text) for role, t in zip(roles, self.session_0, strict=True)]

    def _role(self, speaker: str) -> str:
        if speaker in _ROLES:
            return speaker
        return "assistant" if speaker == self.speaker_b.strip().lower() else "user"


def _by_letter(options: object) -> object:
    if not isinstance(options, dict):
        return options
    lettered = sorted((key.strip(" ()").lower(), str(text)) for key, text in options.items())
    return [f"({key}) {text.removeprefix(f'({key})')}" for key, text in lettered]


class _Question(BaseModel):
    question_id: Text
    question: Text
    answer: Text
    all_options: Annotated[list[Text], BeforeValidator(_by_letter)]
    category: Text


class _Sample(BaseModel):
    conversation: _Conversation
    qa: list[_Question]


def read(path: Path) -> list[Case]:
    by_ending = defaultdict[bytes, list[Cut]](list)
    listed = []
    for record in read_records(path):
        sample = record.parse(_Sample)
        turns = sample.conversation.turns()
        *_, ending = _prefixes(turns)
        by_ending[ending] += [_cut(asked, len(turns), record) for asked in sample.qa]
        listed.append((len(turns), ending, record.bookmark()))
    cases = []
    for _, ending, bookmark in sorted(listed, key=lambda each: (-each[0], each[1])):
        if by_ending.get(ending):  # else a longer context has taken its questions
            turns = _reread(bookmark)
            cuts = [cut for prefix in _prefixes(turns) for cut in by_ending.pop(prefix, ())]
            cases.append(as_case(ending.hex()[:16], cuts, turns, partial(_reread, bookmark)))
    return cases


def _cut(asked: _Question, end: int, record: Record) -> Cut:
    try:
        question = multiple_choice(
            asked.question_id, asked.category, asked.question, asked.all_options, asked.answer
        )
    except ValueError as error:
        raise record.error(one_line(f"{asked.question_id}: {error}")) from None
    return Cut(question, end)


def _prefixes(turns: Sequence[Message]) -> Iterator[bytes]:
    """A digest of the first turn, of the first two, and so on."""
    digest = hashlib.sha256()
    for turn in turns:
        digest.update(repr(turn).encode())
        yield digest.digest()


def _reread(bookmark: Bookmark) -> list[Message]:
    return bookmark.parse(_Sample).conversation.turns()
