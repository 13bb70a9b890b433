"""BEAM: a folder for each conversation, of 100K to 10M tokens, with 20 questions in ten kinds.

Each batch is one session. Evidence is the messages in `source_chat_ids`, and for an update only the
new ones. A summary's evidence can exceed the default budget.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

from pydantic import AfterValidator, BeforeValidator, Field, JsonValue, RootModel

from pytest_memops._core.model import Ability, Case, Checklist, Evidence, History, Question, Rubric
from pytest_memops._datasets.casefile.reader import is_case_file
from pytest_memops._datasets.casefile.schema import as_list
from pytest_memops._datasets.fields import (
    ChatTurn,
    DanglingEvidence,
    NullIsAbsent,
    OptionalDate,
    OptionalText,
    Text,
)
from pytest_memops._datasets.formats.base import Dataset, Format
from pytest_memops._datasets.records import RecordLocation, only_record, read_records
from pytest_memops._datasets.timeline import Message, Timeline
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.files import fingerprint, shown
from pytest_memops._util.text import one_line

#: The first of these that a conversation has is read, as in BEAM's own code. The spelling is its.
CHATS = ("chat_trunecated.json", "chat.json")
QUESTIONS = "probing_questions/probing_questions.json"

#: Each category's ability, and the key that holds its gold.
_CATEGORIES = {
    "abstention": (Ability.ABSTENTION, "ideal_response"),
    "contradiction_resolution": (Ability.UPDATE, "ideal_answer"),
    "event_ordering": (Ability.TEMPORAL, "answer"),
    "information_extraction": (Ability.EXTRACTION, "answer"),
    "instruction_following": (Ability.REFLECTION, "expected_compliance"),
    "knowledge_update": (Ability.UPDATE, "answer"),
    "multi_session_reasoning": (Ability.MULTI_SESSION, "answer"),
    "preference_following": (Ability.REFLECTION, "expected_compliance"),
    "summarization": (Ability.MULTI_SESSION, "ideal_summary"),
    "temporal_reasoning": (Ability.TEMPORAL, "answer"),
}
_SIZE = "[0-9]*[KkMm]"
#: Where conversations lie, seen from one of them, from a size, from `chats` and from above that.
_PLACES = (".", "*", f"{_SIZE}/*", f"chats/{_SIZE}/*")
_PLAN = re.compile(rb'\{\s*"plan-')
#: The generator's pointer into its plan, as in "->-> 2,14" and "->-> 2,N/A", or what is left of one
#: at the end of a message. The arrow alone is also notation, as in "course ->-> teacher".
_MARK = re.compile(
    r"\s?->->(?:\s?(?:\d++|N/A)(?:,\s?(?:\d++|N/A))+|\W{0,3}(?:(?:\d|N/A).{0,40})?\s*+\Z)"
)


def _as_id(value: object) -> str:
    """Return a message's id as text. A copy that went through a data frame has 4.0 for 4."""
    return str(value).strip().removesuffix(".0")


class _Message(ChatTurn):
    id: Annotated[Text, AfterValidator(_as_id)]
    time_anchor: OptionalDate = None

    def as_message(self) -> Message:
        content, marks = _MARK.subn("", self.content)
        return Message(self.role, self.role, content.rstrip() if marks else content)


class _Batch(NullIsAbsent):
    """One session."""

    time_anchor: OptionalDate = None
    turns: list[list[_Message]]

    @property
    def batches(self) -> list["_Batch"]:
        return [self]

    @property
    def messages(self) -> list[_Message]:
        return [message for exchange in self.turns for message in exchange]

    def dated(self) -> tuple[datetime | None, list[Message]]:
        anchors = (message.time_anchor for message in self.messages)
        at = next(filter(None, anchors), self.time_anchor)
        return at, [message.as_message() for message in self.messages]


class _Plans(RootModel[dict[str, list[_Batch] | None]]):
    """A record of a 10M conversation, which has its batches under a key such as `plan-1`."""

    @property
    def batches(self) -> list[_Batch]:
        return [batch for plan in self.root.values() for batch in plan or ()]


class _Probe(NullIsAbsent):
    question: Text
    rubric: Annotated[list[Text], Field(min_length=1), BeforeValidator(as_list)]
    source_chat_ids: JsonValue = None
    difficulty: OptionalText = None
    answer: OptionalText = None
    ideal_answer: OptionalText = None
    ideal_response: OptionalText = None
    ideal_summary: OptionalText = None
    expected_compliance: OptionalText = None

    def as_question(self, question_id: str, category: str) -> Question:
        ability, gold_key = _CATEGORIES[category]
        return Question(
            id=question_id,
            ability=ability,
            category=category,
            facets=(("difficulty", self.difficulty.lower()),) if self.difficulty else (),
            text=self.question,
            # The rubric is what is scored, so it can stand for a gold that is left out.
            gold=getattr(self, gold_key) or self.answer or "; ".join(self.rubric),
            rubric=Rubric.ORDER if category == "event_ordering" else Rubric.POINTS,
            checklist=Checklist(must_include=tuple(self.rubric)),
        )

    def cited(self) -> dict[str, bool]:
        """Return the id of each message that it cites, and whether that is needed."""
        sources = needed = self.source_chat_ids
        if isinstance(sources, dict) and "updated_info" in sources:
            needed = sources["updated_info"]
        return dict.fromkeys(_flattened(sources), False) | dict.fromkeys(_flattened(needed), True)


def _flattened(ids: JsonValue) -> Iterator[str]:
    if isinstance(ids, dict | list):
        for each in ids.values() if isinstance(ids, dict) else ids:
            yield from _flattened(each)
    elif ids is not None:
        yield _as_id(ids)


_Shape = type[_Batch] | type[_Plans]
#: A record of a chat file, and how to read it.
_Part = tuple[RecordLocation, _Shape]


class _Index(NamedTuple):
    """What is kept of a chat file until its history is needed."""

    parts: list[_Part]
    digest: str
    #: For each id that is cited, the text of every message that has it.
    said: dict[str, list[str]]


def _index(chat: Path, cited: set[str]) -> _Index:
    """Check a chat file, with one record in memory at a time."""
    parts: list[_Part] = []
    digests, said = [], defaultdict[str, list[str]](list)
    for record in read_records(chat):
        model: _Shape = _Plans if _PLAN.match(record.content) else _Batch
        parts.append((record.location(), model))
        for batch in record.parse(model).batches:
            digests.append(fingerprint(batch.dated()))
            for message in (each for each in batch.messages if each.id in cited):
                said[message.id].append(message.as_message().content)
    if not digests:
        raise InputError(f"{shown(chat)}: holds no conversation.")
    return _Index(parts, fingerprint(digests), said)


def _load(parts: Sequence[_Part], cited: Mapping[str, Mapping[str, bool]]) -> History:
    """Return a history in the file's order, which is the order that the questions ask about."""
    batches = [batch for location, model in parts for batch in location.parse(model).batches]
    sessions = Timeline([batch.dated() for batch in batches], is_in_order=True).sessions
    places = {
        message.id: (session, turn)
        for session, batch in zip(sessions, batches, strict=True)
        for turn, message in zip(session.turns, batch.messages, strict=True)
    }

    def evidence(message_id: str, needed: bool) -> Evidence:
        session, turn = places[message_id]
        return Evidence(session, turn, turn.content, needed)

    return History(
        sessions, {key: tuple(map(evidence, own, own.values())) for key, own in cited.items()}
    )


def _read_questions(file: Path, case_id: str) -> Iterator[tuple[Question, dict[str, bool]]]:
    """Yield each question, and what it cites."""
    for name, probes in only_record(file).parse(RootModel[dict[str, list[_Probe]]]).root.items():
        if (category := name.strip().lower()) not in _CATEGORIES:
            hint = did_you_mean(category, _CATEGORIES) or f" Use one of: {', '.join(_CATEGORIES)}."
            raise InputError(f'{shown(file)}: "{one_line(name, 80)}" is not a category.{hint}')
        for number, probe in enumerate(probes):
            yield probe.as_question(f"{case_id}_{category}_{number}", category), probe.cited()


def _case(folder: Path, chat: Path | None = None) -> Case:
    chat = chat or _chat_in(folder)
    if chat is None or not (folder / QUESTIONS).is_file():
        lacking = QUESTIONS if chat else CHATS[-1]
        raise InputError(f"{shown(folder)}: is a BEAM conversation without its {lacking}.")
    # Each size numbers its conversations from 1.
    size, name = folder.resolve().parent, folder.resolve().name
    case_id = f"{size.name.upper()}_{name}" if size.match(_SIZE) else name
    asked = list(_read_questions(folder / QUESTIONS, case_id))
    index = _index(chat, {message_id for _, own in asked for message_id in own})
    cited, warnings = dict[str, dict[str, bool]](), []
    for question, own in asked:
        cited[question.id] = {}
        for message_id, needed in own.items():
            if fault := _fault_of(index.said.get(message_id, [])):
                cause = (
                    f'"{one_line(message_id, 80)}" names {fault} of {chat.name}, and was dropped'
                )
                warnings.append(DanglingEvidence.of(question.id, cause))
            else:
                cited[question.id][message_id] = needed
    questions = tuple(question for question, _ in asked)
    return Case(
        id=case_id,
        questions=questions,
        load=partial(_load, index.parts, cited),
        digest=fingerprint([index.digest, cited, *sorted(map(_labels, questions))]),
        warnings=tuple(warnings),
        quotes={key: [index.said[i][0] for i in own if own[i]] for key, own in cited.items()},
    )


def _fault_of(texts: Sequence[str]) -> str | None:
    """Return what a citation names, unless that is one message with something in it."""
    if len(texts) != 1:
        return "several messages" if texts else "no message"
    return None if texts[0].strip() else "an empty message"


def _labels(question: Question) -> tuple[str, ...]:
    return question.id, question.text, question.gold, *question.points


def _chat_in(folder: Path) -> Path | None:
    return next((folder / name for name in CHATS if (folder / name).is_file()), None)


def conversations_in(folder: Path) -> list[Path]:
    """Return the folders that have questions, from the nearest level that has any."""
    levels = (sorted(folder.glob(f"{place}/{QUESTIONS}")) for place in _PLACES)
    return [file.parent.parent for file in next(filter(None, levels), [])]


def _recognises(dataset: Dataset) -> bool:
    path = dataset.path
    if path.is_dir():
        return bool(conversations_in(path)) and not any(map(is_case_file, path.rglob("*")))
    keys = dataset.first.keys()
    return keys >= {"batch_number", "turns"} or "plan-1" in keys or _is_questions(path)


def _is_questions(path: Path) -> bool:
    return path.absolute().match(QUESTIONS)


def _read(dataset: Dataset) -> list[Case]:
    path = dataset.path
    if _is_questions(path):
        return [_case(path.absolute().parent.parent)]
    if not path.is_dir():
        return [_case(path.parent, path)]
    if (found := conversations_in(path)) == [path]:
        return [_case(path)]
    size, *others = dict.fromkeys(folder.parent for folder in found)
    if others:
        raise InputError(
            f"{shown(path)}: holds several sizes of BEAM, which are scored apart. "
            f"Choose one: {' or '.join(map(shown, (size, *others)))}."
        )
    # One that has lost its questions is refused, and not left out of the score.
    folders = {*found, *filter(_chat_in, size.iterdir())}
    return [_case(each) for each in sorted(folders, key=lambda f: (len(f.name), f.name))]


FORMAT = Format("BEAM", recognises=_recognises, read=_read)
