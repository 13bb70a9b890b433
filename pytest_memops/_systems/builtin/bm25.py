"""`bm25`: LongMemEval's own baseline, quirks included, so that its figures can be matched."""

from collections.abc import Mapping

import numpy as np
from rank_bm25 import BM25Okapi

from pytest_memops._core.protocol import LLMConfig, Query, Recall, Scope, Session
from pytest_memops._systems.capabilities import declares

GRANULARITIES = ("session", "turn")


@declares(only_computes=True)
class Bm25:
    @staticmethod
    def check_setup(options: Mapping[str, str], llm: LLMConfig | None) -> None:
        if (granularity := options.get("granularity", "session")) not in GRANULARITIES:
            raise ValueError(f'granularity is "session" or "turn", not "{granularity}".')

    def __init__(self, scope: Scope) -> None:
        self._granularity = scope.options.get("granularity", "session")
        self._documents: list[Recall] = []
        self._index: BM25Okapi | None = None

    def add(self, session: Session) -> None:
        turns = [turn for turn in session.turns if turn.role == "user"]
        if self._granularity == "session":
            text = " ".join(turn.content for turn in turns)
            self._documents.append(Recall(text, [session.id], session.at))
        else:
            self._documents += [Recall(turn.content, [turn.id], session.at) for turn in turns]
        self._index = None

    def search(self, query: Query) -> list[Recall]:
        if not self._documents:
            return []
        if self._index is None:
            self._index = BM25Okapi([document.text.split(" ") for document in self._documents])
        scores = self._index.get_scores(query.text.split(" "))
        # The official sort is unstable, which would make ties depend on the processor.
        ranking = np.argsort(scores, kind="stable")[::-1]
        return [self._documents[index] for index in ranking[: query.k]]

    def dump(self) -> list[Recall]:
        return list(self._documents)

    def erase(self) -> None:
        self._documents, self._index = [], None
