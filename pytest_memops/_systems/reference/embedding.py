"""Texts as unit vectors, from a local model or the endpoint's. Each is computed only once.

The cache holds hashes and vectors but no text. `--memory-no-cache` and requests to forget do not
touch it. One core embeds about 12,000 characters a second.
"""

import os
import threading
from collections.abc import Sequence
from functools import cache, cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pytest_memops._core.protocol import LLMConfig
from pytest_memops._systems.options import Options, choice
from pytest_memops._systems.reference.llm import connect
from pytest_memops._util.blob_cache import BlobCache
from pytest_memops._util.environment import project_cache
from pytest_memops._util.text import encodable, one_line

Vector = NDArray[np.float32]

_BATCH = 64
#: Only this many characters of a text are embedded, which every model's window can hold.
_LONGEST = 1000
#: Half the size on disk. A fresh vector is rounded too, so the cache cannot change a result.
_STORED = np.dtype("<f2")

_WEIGHTS = "onnx/model.onnx"
_MODEL_FILES = (_WEIGHTS, "config.json", "tokenizer.json", "tokenizer_config.json")
_DIMENSIONS = 384
_loading = threading.Lock()

_store_in = cache(BlobCache)


class Embedder:
    """Embeds texts with the model that the options choose, through a cache on disk."""

    @staticmethod
    def check_setup(options: Options, llm: LLMConfig | None) -> None:
        if _endpoint(options, llm):
            return
        if find_spec("fastembed") is None:
            raise ValueError(
                "needs embeddings. Run `pip install fastembed`, or set EMBEDDING_MODEL and "
                "--memory-llm to use your endpoint's."
            )
        _folder()

    def __init__(self, options: Options, llm: LLMConfig | None) -> None:
        endpoint = _endpoint(options, llm)
        self._model = RemoteModel(endpoint) if endpoint else LocalModel()
        self._store = _store_in(project_cache() / "embeddings-v3.sqlite")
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


def unit_mean(vectors: Sequence[Vector]) -> Vector:
    return _unit(np.sum(vectors, axis=0))


def _unit(vector: Vector) -> Vector:
    return vector / (float(np.linalg.norm(vector)) or 1)


def _endpoint(options: Options, llm: LLMConfig | None) -> LLMConfig | None:
    wanted = choice(options, "embedder", "auto", "local") == "auto"
    return llm if wanted and llm and llm.embedding_model else None


class LocalModel:
    """A small ONNX model on this machine, loaded once for all the instances of a process."""

    name = identity = "Xenova/all-MiniLM-L6-v2"

    def compute(self, texts: Sequence[str]) -> list[Vector]:
        with _loading:
            model = _model()
        # Unpadded, a text's vector cannot depend on its neighbours. On a CPU it is no slower.
        return list(model.embed(texts, batch_size=1))


@cache
def _folder() -> Path:
    """Return the model's folder in the Hugging Face cache, and download any missing file."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    name = LocalModel.name
    try:
        paths = [try_to_load_from_cache(name, file) for file in _MODEL_FILES]
        if not all(isinstance(path, str) for path in paths):
            paths = [hf_hub_download(name, file) for file in _MODEL_FILES]
    except Exception as error:
        raise ValueError(
            f"cannot download {name} (90 MB) from Hugging Face: {one_line(str(error), 200)} "
            "Run once with a network, or point HF_HOME at a cache that holds it."
        ) from error
    return Path(str(paths[-1])).parent


@cache
def _model() -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")
    folder, name = str(_folder()), LocalModel.name
    from fastembed import TextEmbedding
    from fastembed.common.model_description import ModelSource, PoolingType

    if all(known["model"] != name for known in TextEmbedding.list_supported_models()):
        TextEmbedding.add_custom_model(
            name,
            PoolingType.MEAN,
            normalization=True,
            sources=ModelSource(hf=name),
            dim=_DIMENSIONS,
            model_file=_WEIGHTS,
        )
    # Instances already run side by side, each on a thread of its own.
    return TextEmbedding(name, cache_dir=folder, specific_model_path=folder, threads=1)


class RemoteModel:
    """The embedding model of an OpenAI-compatible endpoint."""

    def __init__(self, llm: LLMConfig) -> None:
        self._client = connect(llm)
        self.name = str(llm.embedding_model)

    @cached_property
    def identity(self) -> str:
        """The model's name and a sample of its output, since two models can share a name."""
        (sample,) = self.compute(["Which model is this?"])
        # Only its peaks, since a hosted model's last digits vary from call to call.
        return f"{self.name} {len(sample)} {sample.argmin()} {sample.argmax()}"

    def compute(self, texts: Sequence[str]) -> list[Vector]:
        reply = self._client.embeddings.create(
            model=self.name, input=list(texts), encoding_format="float"
        )
        in_order = sorted(reply.data, key=lambda each: each.index)
        vectors = np.array([each.embedding for each in in_order], dtype=np.float32)
        if len(vectors) != len(texts) or not vectors.size or not np.isfinite(vectors).all():
            raise ValueError(f"{self.name} did not give one vector of numbers for each text.")
        return list(vectors)
