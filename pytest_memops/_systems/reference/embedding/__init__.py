"""Texts as unit vectors, from a local model or the endpoint's. Each is computed only once."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from pytest_memops._core.protocol import LLMConfig
from pytest_memops._systems.options import Options, choice
from pytest_memops._systems.reference.embedding.local import LocalModel
from pytest_memops._systems.reference.embedding.remote import RemoteModel
from pytest_memops._systems.reference.embedding.store import VectorStore
from pytest_memops._util.environment import project_cache
from pytest_memops._util.text import encodable

Vector = NDArray[np.float32]

_BATCH = 64
#: Only this many characters of a text are embedded, which every model's window can hold.
_LONGEST = 1000
#: Half the size on disk. A fresh vector is rounded too, so the cache cannot change a result.
_STORED = np.dtype("<f2")

_store_in = cache(VectorStore)


class Embedder:
    @staticmethod
    def check_setup(options: Options, llm: LLMConfig | None) -> None:
        if _endpoint(options, llm) is None:
            LocalModel.check()

    def __init__(self, options: Options, llm: LLMConfig | None) -> None:
        endpoint = _endpoint(options, llm)
        self._model = RemoteModel(endpoint) if endpoint else LocalModel()
        self._store = _store_in(project_cache())
        self.name = self._model.name

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        texts = [encodable(text[:_LONGEST]) for text in texts]
        known = self._store.get(self._model.identity, texts)
        missing = [text for text in dict.fromkeys(texts) if text not in known]
        for start in range(0, len(missing), _BATCH):
            batch = missing[start : start + _BATCH]
            vectors = (_unit(each).astype(_STORED) for each in self._model.compute(batch))
            fresh = {text: vector.tobytes() for text, vector in zip(batch, vectors, strict=True)}
            self._store.put(self._model.identity, fresh)
            known |= fresh
        return [np.frombuffer(known[text], _STORED).astype(np.float32) for text in texts]


def blend(vectors: Sequence[Vector]) -> Vector:
    """Their mean, as a unit vector."""
    return _unit(np.sum(vectors, axis=0))


def _unit(vector: Vector) -> Vector:
    return vector / (float(np.linalg.norm(vector)) or 1)


def _endpoint(options: Options, llm: LLMConfig | None) -> LLMConfig | None:
    wanted = choice(options, "embedder", "auto", "local") == "auto"
    return llm if wanted and llm and llm.embedding_model else None
