"""Runs a model for many threads at once: loads it, batches their inputs, and uses the cores."""

import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cached_property
from queue import SimpleQueue

from threadpoolctl import ThreadpoolController
from tokenizers import Tokenizer

from pytest_memops._scoring.models import hub
from pytest_memops._scoring.models.networks import Array, Network, Tokens, load_network

#: A text, or a pair of texts.
Input = tuple[str, ...]

#: Each batch pays to read all the weights, which takes as long as about 30 tokens do.
_BATCH_TOKENS = 1024
_MOST_THREADS = 8
#: One model computes at a time, on all the cores.
_computing = threading.Lock()


class Runner:
    """One model, which is loaded when it is first given work."""

    def __init__(self, model: hub.Model, environment: Mapping[str, str]) -> None:
        self._model = model
        self._environment = environment
        self._waiting: SimpleQueue[tuple[Sequence[Input], Future[dict[Input, Array]]]]
        self._waiting = SimpleQueue()

    def run(self, inputs: Sequence[Input]) -> list[Array]:
        """Return a row for each input. Whoever gets the lock serves all who are waiting for it."""
        outputs: Future[dict[Input, Array]] = Future()
        self._waiting.put((inputs, outputs))
        with _computing:
            if not outputs.done():
                self._serve_waiting()
        return [outputs.result()[each] for each in inputs]

    def _serve_waiting(self) -> None:
        requests = [self._waiting.get() for _ in range(self._waiting.qsize())]
        distinct = list(dict.fromkeys(each for inputs, _ in requests for each in inputs))
        try:
            rows = dict(zip(distinct, self._compute(distinct), strict=True))
        except BaseException as error:
            for _, outputs in requests:
                outputs.set_exception(error)
            raise
        for _, outputs in requests:
            outputs.set_result(rows)

    def _compute(self, inputs: Sequence[Input]) -> list[Array]:
        tokenizer, network, libraries = self._loaded
        sequences = [_tokens(tokenizer, *each) for each in inputs]
        threads = _threads()
        # BLAS's own threads spin while they wait, which is ruinous on a busy machine.
        with libraries.limit(limits=1, user_api="blas"), ThreadPoolExecutor(threads) as pool:
            return [row for rows in pool.map(network, _batches(sequences, threads)) for row in rows]

    @cached_property
    def _loaded(self) -> tuple[Tokenizer, Network, ThreadpoolController]:
        folder = hub.locate(self._model, self._environment)
        tokenizer = Tokenizer.from_file(str(folder / hub.TOKENIZER))
        tokenizer.no_padding()
        tokenizer.enable_truncation(self._model.window)
        libraries = ThreadpoolController()
        with libraries.limit(limits=1, user_api="blas"):
            return tokenizer, load_network(folder), libraries


def _tokens(tokenizer: Tokenizer, text: str, second: str | None = None) -> Tokens:
    return tokenizer.encode(text, second).ids


def _batches(sequences: Sequence[Tokens], threads: int) -> Iterator[list[Tokens]]:
    """Cut the sequences, in order, into batches of even size that keep each thread busy."""
    limit = min(_BATCH_TOKENS, sum(map(len, sequences)) / threads)
    batch: list[Tokens] = []
    size = 0
    for tokens in sequences:
        if batch and size + len(tokens) / 2 > limit:
            yield batch
            batch, size = [], 0
        batch.append(tokens)
        size += len(tokens)
    yield batch


def _threads() -> int:
    cores = os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = len(os.sched_getaffinity(0))
    return min(cores, _MOST_THREADS)
