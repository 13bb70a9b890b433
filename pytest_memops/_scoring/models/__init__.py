"""The local models behind the default matcher: entailment, and embeddings to pick candidates.

Both functions block, and may be called from any thread. A model is fetched and loaded only when it
is asked something that the disk cache does not hold; `RunHalted` says that it cannot be had.
`environment` is read for MEMOPS_MODEL_DIR, MEMOPS_CACHE_DIR and HF_ENDPOINT, and is the project's
by default.
"""

import json
import threading
from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from pytest_memops._scoring.models import hub
from pytest_memops._util.blob_cache import BlobCache
from pytest_memops._util.environment import cache_folder, project_environment
from pytest_memops._util.text import encodable

if TYPE_CHECKING:
    from pytest_memops._scoring.models.runner import Runner

DIMENSIONS = 384

#: Raise its number with any change that alters what a model gives for a text.
_CACHE_FILE = "matcher-v1.sqlite"
#: A fresh result is rounded to this too, so the cache cannot change it.
_STORED = np.dtype("<f2")
#: Text is cut to this many characters for each token of the window, to bound the tokenizer's work.
_CHARACTERS_A_TOKEN = 8
_HUB_VARIABLES = ("MEMOPS_MODEL_DIR", "HF_ENDPOINT")

_cache_at = cache(BlobCache)
_creating = threading.Lock()


class Entailment(NamedTuple):
    """The probabilities, to three places, that a premise implies, leaves open or denies a claim."""

    entailment: float
    neutral: float
    contradiction: float


def entailment(
    pairs: Sequence[tuple[str, str]],
    *,
    multilingual: bool = False,
    environment: Mapping[str, str] | None = None,
) -> list[Entailment]:
    """Judge each (premise, hypothesis). Past 512 tokens in all, the longer one loses its end."""
    model = hub.MULTILINGUAL_NLI if multilingual else hub.ENGLISH_NLI
    rows = _outputs(model, pairs, environment).reshape(-1, 3)
    return [Entailment(*(round(value, 3) for value in row)) for row in rows.tolist()]


def embed(
    texts: Sequence[str],
    *,
    multilingual: bool = False,
    environment: Mapping[str, str] | None = None,
) -> NDArray[np.float32]:
    """Return a unit vector for each text, as rows. It reads 256 tokens, or 128 if multilingual."""
    model = hub.MULTILINGUAL_EMBEDDER if multilingual else hub.ENGLISH_EMBEDDER
    inputs = [(text,) for text in texts]
    return _outputs(model, inputs, environment).reshape(-1, DIMENSIONS)


def _outputs(
    model: hub.Model,
    inputs: Sequence[tuple[str, ...]],
    environment: Mapping[str, str] | None,
) -> NDArray[np.float32]:
    """Return the model's outputs end to end, computing only those that are not cached."""
    if environment is None:
        environment = project_environment()
    longest = model.window * _CHARACTERS_A_TOKEN
    inputs = [tuple(encodable(text.strip()[:longest]) for text in each) for each in inputs]
    keys = [json.dumps(each) for each in inputs]
    disk = _cache_at(cache_folder(environment) / _CACHE_FILE)
    identity = f"{model.name}@{model.revision}"
    known = disk.get(identity, keys)
    missing = {key: each for key, each in zip(keys, inputs, strict=True) if key not in known}
    if missing:
        source = tuple((name, environment[name]) for name in _HUB_VARIABLES if name in environment)
        with _creating:
            runner = _runner(model, source)
        rows = runner.run(list(missing.values()))
        fresh = {key: row.astype(_STORED).tobytes() for key, row in zip(missing, rows, strict=True)}
        disk.put(identity, fresh)
        known |= fresh
    return np.frombuffer(b"".join(known[key] for key in keys), _STORED).astype(np.float32)


@cache
def _runner(model: hub.Model, source: tuple[tuple[str, str], ...]) -> "Runner":
    from pytest_memops._scoring.models.runner import Runner  # a cached run needs no tokenizer

    return Runner(model, dict(source))
