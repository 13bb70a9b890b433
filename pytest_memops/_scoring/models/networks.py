"""The forward passes of BERT and DeBERTa-v3 in numpy, on weights as the hub stores them.

A batch is one matrix with a row for each token of each sequence. Attention runs on one sequence at
a time, so nothing is padded or masked, and no sequence can affect another.
"""

import json
import math
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pytest_memops._scoring.models.hub import CONFIG, WEIGHTS

Array = NDArray[np.float32]
Tokens = Sequence[int]

_TYPES = {"F16": "<f2", "F32": "<f4"}
_WORDS = "embeddings.word_embeddings.weight"


class _Weights:
    """A safetensors file: the header's length, a JSON header, and the tensors' bytes.

    Tensors in float32 are mapped, so workers share them. The table of words is most of the file and
    little of it is used, so its rows are read as they are needed.
    """

    def __init__(self, path: Path) -> None:
        self._path = path
        self._tensors: dict[str, Array] = {}
        with path.open("rb") as file:
            header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
            start = file.tell()
        mapped = np.asarray(np.memmap(path, mode="r"))
        for full_name, entry in header.items():
            if entry.get("dtype") not in _TYPES:
                continue
            name, dtype = full_name.removeprefix("deberta."), np.dtype(_TYPES[entry["dtype"]])
            shape, offset = entry["shape"], start + entry["data_offsets"][0]
            if name == _WORDS:
                self._words = (offset, dtype, shape[1] * dtype.itemsize)
            elif dtype == np.float32:
                self._tensors[name] = np.ndarray(shape, dtype, mapped, offset)
            else:
                stored = np.fromfile(path, dtype, math.prod(shape), offset=offset)
                self._tensors[name] = stored.reshape(shape).astype(np.float32)

    def __getitem__(self, name: str) -> Array:
        return self._tensors[name]

    def words(self, tokens: Tokens) -> Array:
        offset, dtype, row_size = self._words
        rows = bytearray()
        with self._path.open("rb", buffering=0) as file:
            for token in tokens:
                file.seek(offset + token * row_size)
                rows += file.read(row_size)
        return np.frombuffer(rows, dtype).reshape(len(tokens), -1).astype(np.float32)


class Network:
    """What the two architectures share: all but how they attend and what they return."""

    def __init__(self, config: dict[str, Any], weights: _Weights) -> None:
        self._config = config
        self._weights = weights
        self._layers = [f"encoder.layer.{n}" for n in range(self._config["num_hidden_layers"])]

    def __call__(self, batch: Sequence[Tokens]) -> Array:
        """Return one row for each sequence."""
        raise NotImplementedError

    def _words(self, batch: Sequence[Tokens]) -> Array:
        return self._weights.words([token for tokens in batch for token in tokens])

    def _linear(self, name: str, x: Array) -> Array:
        y = x @ self._weights[f"{name}.weight"].T
        y += self._weights[f"{name}.bias"]
        return y

    def _norm(self, name: str, x: Array) -> Array:
        y: Array = x - x.mean(axis=1, keepdims=True)
        y /= np.sqrt(np.square(y).mean(axis=1, keepdims=True) + self._config["layer_norm_eps"])
        y *= self._weights[f"{name}.LayerNorm.weight"]
        y += self._weights[f"{name}.LayerNorm.bias"]
        return y

    def _heads(self, name: str, x: Array) -> Array:
        """Project the rows, and return them by head: (heads, rows, width)."""
        heads = self._config["num_attention_heads"]
        return self._linear(name, x).reshape(len(x), heads, -1).swapaxes(0, 1)

    def _feed_forward(self, layer: str, x: Array, attended: Sequence[Array]) -> Array:
        """Finish a layer, given its input and what each sequence's heads attended to."""
        y = np.concatenate([heads.swapaxes(0, 1) for heads in attended]).reshape(x.shape)
        y = self._linear(f"{layer}.attention.output.dense", y)
        x = self._norm(f"{layer}.attention.output", x + y)
        y = _gelu(self._linear(f"{layer}.intermediate.dense", x))
        return self._norm(f"{layer}.output", x + self._linear(f"{layer}.output.dense", y))


class BertEmbedder(Network):
    """Gives the mean of a sequence's token vectors, as a unit vector."""

    def __call__(self, batch: Sequence[Tokens]) -> Array:
        spans = _spans(batch)
        positions = self._weights["embeddings.position_embeddings.weight"]
        x = self._words(batch) + np.concatenate([positions[: len(tokens)] for tokens in batch])
        x += self._weights["embeddings.token_type_embeddings.weight"][0]
        x = self._norm("embeddings", x)
        for layer in self._layers:
            q, k, v = (
                self._heads(f"{layer}.attention.self.{part}", x)
                for part in ("query", "key", "value")
            )
            q /= math.sqrt(q.shape[2])
            attended = [_softmax(_dot(q[:, span], k[:, span])) @ v[:, span] for span in spans]
            x = self._feed_forward(layer, x, attended)
        means: Array = np.stack([x[span].mean(axis=0) for span in spans])
        means /= np.linalg.norm(means, axis=1, keepdims=True)
        return means


class DebertaClassifier(Network):
    """Gives the probabilities of entailment, neutral and contradiction, in that order."""

    def __init__(self, config: dict[str, Any], weights: _Weights) -> None:
        super().__init__(config, weights)
        labels = self._config["label2id"]
        self._order = [labels[name] for name in ("entailment", "neutral", "contradiction")]
        self._buckets = _relative_buckets(
            self._config["max_position_embeddings"], self._config["position_buckets"]
        )
        distances = self._norm("encoder", self._weights["encoder.rel_embeddings.weight"])
        self._distances = {
            layer: (
                self._heads(f"{layer}.attention.self.query_proj", distances),
                self._heads(f"{layer}.attention.self.key_proj", distances),
            )
            for layer in self._layers
        }

    def __call__(self, batch: Sequence[Tokens]) -> Array:
        spans = query_spans = _spans(batch)
        x = self._norm("embeddings", self._words(batch))
        for layer in self._layers:
            k = self._heads(f"{layer}.attention.self.key_proj", x)
            v = self._heads(f"{layer}.attention.self.value_proj", x)
            if layer == self._layers[-1]:  # the classifier reads only each first token
                x = x[[span.start for span in spans]]
                query_spans = [slice(row, row + 1) for row in range(len(batch))]
            q = self._heads(f"{layer}.attention.self.query_proj", x)
            attended = [
                self._attention(layer, q[:, queries], k[:, span]) @ v[:, span]
                for queries, span in zip(query_spans, spans, strict=True)
            ]
            x = self._feed_forward(layer, x, attended)
        logits = self._linear("classifier", _gelu(self._linear("pooler.dense", x)))
        return _softmax(logits[:, self._order])

    def _attention(self, layer: str, q: Array, k: Array) -> Array:
        """Weigh one sequence's tokens by content, and by how far each is from the query."""
        (heads, queries, width), keys = q.shape, k.shape[1]
        buckets = self._buckets[:queries, :keys]
        used = slice(buckets.min(), buckets.max() + 1)
        columns, size = buckets - used.start, used.stop - used.start
        distance_q, distance_k = self._distances[layer]
        by_query = _dot(q, distance_k[:, used]).reshape(heads, -1)
        by_key = _dot(k, distance_q[:, used]).reshape(heads, -1)
        scores = _dot(q, k)
        scores += by_query.take(np.arange(queries)[:, None] * size + columns, axis=1)
        scores += by_key.take(np.arange(keys) * size + columns, axis=1)
        scores /= math.sqrt(3 * width)
        return _softmax(scores)


def load_network(folder: Path) -> Network:
    config = json.loads((folder / CONFIG).read_bytes())
    architecture = {"bert": BertEmbedder, "deberta-v2": DebertaClassifier}[config["model_type"]]
    return architecture(config, _Weights(folder / WEIGHTS))


def _relative_buckets(window: int, buckets: int) -> NDArray[np.intp]:
    """Return the row of the distance table for each pair of positions. Far ones share rows."""
    distance = np.subtract.outer(np.arange(window), np.arange(window))
    near = buckets // 2
    growth = np.log(np.maximum(abs(distance), near) / near) / np.log((window - 1) / near)
    far = np.sign(distance) * (np.ceil(growth * (near - 1)) + near)
    return np.where(abs(distance) <= near, distance, far).astype(np.intp) + buckets


def _spans(batch: Sequence[Tokens]) -> list[slice]:
    return [slice(*ends) for ends in pairwise(accumulate(map(len, batch), initial=0))]


def _dot(a: Array, b: Array) -> Array:
    return a @ b.swapaxes(1, 2)


def _softmax(x: Array) -> Array:
    x -= x.max(axis=-1, keepdims=True)
    np.maximum(x, -60, out=x)  # below this come subnormal numbers, which some CPUs are slow on
    np.exp(x, out=x)
    x /= x.sum(axis=-1, keepdims=True)
    return x


def _gelu(x: Array) -> Array:
    """Apply GELU in place. numpy has no erf, and this fit is within 0.00003 of it."""
    for start in range(0, len(x), 32):  # few enough rows to stay in the CPU's cache
        rows = x[start : start + 32]
        square = np.minimum(rows * rows, 50)
        rows *= 0.5 + 0.5 * np.tanh(rows * (0.7975078 + square * (0.0370056 - 3.51517e-4 * square)))
    return x
