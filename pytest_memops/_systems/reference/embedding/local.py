"""A small ONNX model on this machine, loaded once for all the instances of a process."""

import os
import threading
from collections.abc import Sequence
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pytest_memops._util.text import one_line

_WEIGHTS = "onnx/model.onnx"
_FILES = (_WEIGHTS, "config.json", "tokenizer.json", "tokenizer_config.json")
_DIMENSIONS = 384
_loading = threading.Lock()


class LocalModel:
    name = identity = "Xenova/all-MiniLM-L6-v2"

    @staticmethod
    def check() -> None:
        if find_spec("fastembed") is None:
            raise ValueError(
                "needs embeddings. Run `pip install fastembed`, or set EMBEDDING_MODEL and "
                "--memory-llm to use your endpoint's."
            )
        _folder()

    def compute(self, texts: Sequence[str]) -> list[NDArray[np.float32]]:
        with _loading:
            model = _model()
        # Unpadded, a text's vector cannot depend on its neighbours. On a CPU it is no slower.
        return list(model.embed(texts, batch_size=1))


@cache
def _folder() -> Path:
    """The model's place in the Hugging Face cache. Only a missing file is asked of the hub."""
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    name = LocalModel.name
    try:
        paths = [try_to_load_from_cache(name, file) for file in _FILES]
        if not all(isinstance(path, str) for path in paths):
            paths = [hf_hub_download(name, file) for file in _FILES]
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
