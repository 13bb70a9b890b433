"""The embedding model of an OpenAI-compatible endpoint."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pytest_memops._core.protocol import LLMConfig
from pytest_memops._systems.reference.llm import connect


class RemoteModel:
    def __init__(self, llm: LLMConfig) -> None:
        self._client = connect(llm)
        self.name = str(llm.embedding_model)

    @cached_property
    def identity(self) -> str:
        """Two servers can give one name to different models, so a sample tells them apart."""
        (sample,) = self.compute(["Which model is this?"])
        # Only its peaks, since a hosted model's last digits vary from call to call.
        return f"{self.name} {len(sample)} {sample.argmin()} {sample.argmax()}"

    def compute(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        reply = self._client.embeddings.create(
            model=self.name, input=list(texts), encoding_format="float"
        )
        in_order = sorted(reply.data, key=lambda each: each.index)
        vectors = np.array([each.embedding for each in in_order], dtype=np.float32)
        if len(vectors) != len(texts) or not vectors.size or not np.isfinite(vectors).all():
            raise ValueError(f"{self.name} did not give one vector of numbers for each text.")
        return list(vectors)
