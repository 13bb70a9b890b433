"""`hybrid`: BM25, embeddings and dates over the turns as they were said. It needs no LLM."""

from datetime import datetime

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.options import Options, steps_left, switched_off
from pytest_memops._systems.reference.embedding import Embedder
from pytest_memops._systems.reference.index import SIGNALS, Dialogue, best_first
from pytest_memops._systems.reference.notes import Encoder, Note
from pytest_memops._systems.reference.turns import split_long_turns


class Hybrid:
    @staticmethod
    def check_setup(options: Options, llm: LLMConfig | None) -> None:
        steps_left(options, SIGNALS)
        Embedder.check_setup(options, llm)

    def __init__(self, scope: Scope) -> None:
        self._signals = steps_left(scope.options, SIGNALS)
        self._encoder = Encoder(Embedder(scope.options, scope.llm))
        self.erase()

    def erase(self) -> None:
        self._sessions: list[list[Note]] = []
        self._dialogue: Dialogue | None = None
        self._latest: datetime | None = None

    def add(self, session: Session) -> None:
        self._sessions.append(self._encoder.quote(split_long_turns(session.turns), session))
        self._latest = session.at or self._latest
        self._dialogue = None

    def search(self, query: Query) -> list[Recall]:
        self._dialogue = self._dialogue or Dialogue(self._sessions, self._signals)
        encoded = self._encoder.encode_query(query.text, query.at or self._latest)
        scores = self._dialogue.scores(encoded)
        return list(self._dialogue.excerpts(best_first(scores), scores, query).values())

    def dump(self) -> list[Recall]:
        return [note.as_recall() for notes in self._sessions for note in notes]

    def describe(self) -> dict[str, str]:
        return {
            "embedder": self._encoder.embedder.name,
            **switched_off(self._signals, SIGNALS),
            "cannot": "forget on request",
        }
