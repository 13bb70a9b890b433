"""`facts`: the plain LLM baseline. It extracts facts, then adds, updates or deletes them."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal, Self

from pydantic import BaseModel, model_validator

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session, Turn
from pytest_memops._systems.options import Options
from pytest_memops._systems.reference.embedding import Embedder
from pytest_memops._systems.reference.index import Index, best_first
from pytest_memops._systems.reference.llm import (
    Llm,
    NonBlank,
    RecordNumber,
    numbered,
    record,
    response_format,
)
from pytest_memops._systems.reference.notes import Encoder, Note
from pytest_memops._systems.reference.turns import batches, split_long_turns, transcript

#: How many stored facts are shown beside each new one.
_SIMILAR_FACTS = 5

_EXTRACT = """\
List what is worth remembering from this conversation: what people say about themselves, others, \
their plans and their tastes, and any specific advice that they were given. Each fact is one short \
sentence that stands alone, names who it is about, and keeps names and numbers exactly. Turn \
words such as "yesterday" into dates. If someone asks you to forget something, leave it out of the \
facts, and say under "forget" what it is."""

_RECONCILE = """\
You keep a store of facts. Each <memory> is stored now. Each <evidence> is news from a later \
conversation. List the changes that bring the store up to date:
- add, with a text: a new fact.
- update, with a memory's number and its whole new text: the news corrects or extends it.
- delete, with a memory's number: it has stopped being true, or is to be forgotten.
Make no change for news that is already stored. Where only part of a memory is to be forgotten, \
update it to keep the rest. Never write down what is to be forgotten, or that it was."""


class Extraction(BaseModel):
    facts: list[NonBlank]
    forget: list[NonBlank] = []


class Change(BaseModel):
    action: Literal["add", "update", "delete"]
    number: RecordNumber | None = None
    text: NonBlank | None = None

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.action != "add" and self.number is None:
            raise ValueError("names no memory")
        if self.action != "delete" and self.text is None:
            raise ValueError("has no text")
        return self


class Changes(BaseModel):
    changes: list[Change]


class Facts:
    """A list of facts, which a model revises after each session."""

    @staticmethod
    def check_setup(options: Options, llm: LLMConfig | None) -> None:
        if llm is None:
            raise ValueError("needs a model. Set LLM_BASE_URL, and pass --memory-llm=MODEL.")
        response_format(options)
        Embedder.check_setup(options, llm)

    def __init__(self, scope: Scope) -> None:
        self.check_setup(scope.options, scope.llm)
        assert scope.llm is not None
        self._llm = Llm(scope.options, scope.llm)
        self._encoder = Encoder(Embedder(scope.options, scope.llm))
        self.erase()

    def erase(self) -> None:
        self._index = Index([])
        self._latest: datetime | None = None

    def add(self, session: Session) -> None:
        self._latest = session.at or self._latest
        for turns in batches(split_long_turns(session.turns)):
            said = record("evidence", transcript(turns), session.at)
            found = self._llm.ask(Extraction, _EXTRACT, said)
            if found.facts or found.forget:
                self._index = Index(self._revised(found, turns, session))

    def search(self, query: Query) -> list[Recall]:
        nearest = self._nearest(query.text, query.at or self._latest, query.k)
        return [fact.as_recall(score) for fact, score in nearest.items()]

    def dump(self) -> list[Recall]:
        return [fact.as_recall() for fact in self._index.notes]

    def describe(self) -> dict[str, str]:
        return {"llm": self._llm.name, "embedder": self._encoder.embedder.name}

    def _revised(self, found: Extraction, turns: Sequence[Turn], session: Session) -> list[Note]:
        news = [*found.facts, *(f"To be forgotten: {each}" for each in found.forget)]
        similar = [
            *{f: None for text in news for f in self._nearest(text, session.at, _SIMILAR_FACTS)}
        ]
        if not similar:
            return self._encoder.write(found.facts, turns, session)
        changes = self._llm.ask(
            Changes,
            _RECONCILE,
            *numbered("memory", ((fact.text, fact.at) for fact in similar)),
            *(record("evidence", text, session.at) for text in news),
        ).changes
        gone = {similar[c.number - 1] for c in changes if c.action != "add" and c.number}
        texts = [c.text for c in changes if c.action != "delete" and c.text]
        # An updated fact may still carry the turns that the old one came from.
        origins = [*(turn for fact in similar if fact in gone for turn in fact.origins), *turns]
        kept = [fact for fact in self._index.notes if fact not in gone]
        return kept + self._encoder.write(texts, origins, session)

    def _nearest(self, text: str, now: datetime | None, count: int) -> dict[Note, float]:
        scores = self._index.scores(self._encoder.encode_query(text, now))
        return {self._index.notes[n]: float(scores[n]) for n in best_first(scores)[:count]}
