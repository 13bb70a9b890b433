"""The local models' CPU time and memory. On Linux, `taskset -c 0` holds it to one core."""

import resource
import subprocess
import sys
import tempfile
import time

from pytest_memops._scoring.models import embed, entailment, hub

BATCH = 24
#: Each is one token in every model.
WORDS = ("the", "old", "man", "and", "his", "dog", "will", "go", "to", "work")


def cpu_seconds(model: hub.Model, tokens: int, numbers: range, cache: str) -> float:
    filler = " ".join(WORDS[n % len(WORDS)] for n in range(tokens - 5))
    options = {"multilingual": model.multilingual, "environment": {"MEMOPS_CACHE_DIR": cache}}
    start = time.process_time()
    if model in (hub.ENGLISH_NLI, hub.MULTILINGUAL_NLI):
        entailment([(filler, f"day {number}") for number in numbers], **options)
    else:
        embed([f"{filler} on day {number}" for number in numbers], **options)
    return time.process_time() - start


def measure(model: hub.Model) -> None:
    with tempfile.TemporaryDirectory() as cache:
        print(f"{model.name}: first call {cpu_seconds(model, 10, range(1), cache):.1f} s")
        for tokens in (30, 100):
            alone = sum(cpu_seconds(model, tokens, range(n, n + 1), cache) for n in range(4)) / 4
            batched = cpu_seconds(model, tokens, range(4, 4 + BATCH), cache) / BATCH
            print(
                f"  {tokens} tokens: {batched * 1000:.0f} ms batched, {alone * 1000:.0f} ms alone"
            )
    print(f"  peak {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        for index in sys.argv[1:]:
            measure(hub.MODELS[int(index)])
    else:
        for index in range(len(hub.MODELS)):
            subprocess.run([sys.executable, __file__, str(index)], check=True)
