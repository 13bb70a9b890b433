"""Work that waits for a model, against a scripted server with a fixed latency."""

import json
import math
import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import inputs
from bench import OTHERS, Bench, Cost, Figure, environment

from scripted_server import ScriptedServer, faithful

QUESTIONS, CONCURRENCY = 500, 64


class _Rival(NamedTuple):
    script: str
    #: What it takes for a pass.
    reply: str
    #: Options that make it faster than it is shipped. The targets are not set against these.
    tuning: tuple[str, ...] = ()


_DEEPEVAL = _Rival("judge_with_deepeval.py", json.dumps({"score": 10, "reason": "Same."}))
_RIVALS = {
    "inspect-ai": _Rival("judge_with_inspect.py", "GRADE: C"),
    "deepeval": _DEEPEVAL,
    "tuned deepeval": _DEEPEVAL._replace(tuning=("--one-client",)),
}


def reader_and_judge(bench: Bench) -> Iterator[Figure]:
    suite = bench.build(inputs.own_histories, QUESTIONS)
    alone, shared = bench.medians(*(partial(_answer, bench, suite, n) for n in (0, 2)))
    yield _against_ideal(alone, "short histories", 1.2)
    yield _against_ideal(shared, "the same with -n 2")


def long_histories(bench: Bench) -> Iterator[Figure]:
    suite = bench.build(inputs.haystacks, 277)
    jobs = (partial(_answer, bench, suite, n, must_fill=False) for n in (0, 2))
    alone, shared = bench.medians(*jobs)
    yield _against_ideal(alone, "the 277 MB file")
    yield _against_ideal(shared, "the same with -n 2")
    yield _against_ideal(min(alone, shared), "the better of the two", 1.3)


def _answer(bench: Bench, suite: Path, workers: int, *, must_fill: bool = True) -> Cost:
    with ScriptedServer(_numbered, latency=1) as server:
        options = "--memory-reader=m", f"--memory-concurrency={CONCURRENCY}", f"-n{workers}"
        cost = bench.ask(suite, QUESTIONS, *options, **_endpoint(server))
    assert len(server.requests) == 2 * QUESTIONS
    # On long histories `rag` may not ask fast enough to fill every place.
    assert server.peak == CONCURRENCY or (not must_fill and server.peak < CONCURRENCY)
    return cost


def _against_ideal(cost: Cost, label: str, target: float | None = None) -> Figure:
    ideal = math.ceil(2 * QUESTIONS / CONCURRENCY)
    return Figure(cost.seconds / ideal, f"times the ideal {ideal} s: {label}", target)


def judging(bench: Bench) -> Iterator[Figure]:
    rivals = environment("rivals", "inspect-ai", "deepeval", "openai")
    reference = bench.data / "longmemeval/reference_500.json"

    def run(name: str, concurrency: int) -> Cost:
        folder = bench.folder()
        answers = shutil.copy(bench.data / "longmemeval/runs/mentedb.jsonl", folder)
        if rival := _RIVALS.get(name):
            command = rivals, OTHERS / rival.script, answers, reference, concurrency, *rival.tuning
        else:
            command = bench.memops, "score", "m", answers, reference, f"--concurrency={concurrency}"
        with ScriptedServer(lambda _: rival.reply if rival else "Yes.", latency=0.2) as server:
            cost = bench.run(folder, *command, **_endpoint(server))
        assert len(server.requests) == QUESTIONS
        assert server.peak <= concurrency
        assert "Accuracy: 1.0" in (folder / "output.txt").read_text()
        return cost

    for concurrency in (16, CONCURRENCY):
        jobs = (partial(run, name, concurrency) for name in ("memops", *_RIVALS))
        ours, *theirs = bench.medians(*jobs)
        for (name, rival), other in zip(_RIVALS.items(), theirs, strict=True):
            time, cpu = (None, None) if rival.tuning else (1, 1 / 3)
            at = f"at concurrency {concurrency}"
            both = f"{ours.seconds:.1f} s against {other.seconds:.1f}"
            yield Figure(ours.seconds / other.seconds, f"of {name}'s time {at} ({both})", time)
            both = f"{ours.cpu:.1f} s against {other.cpu:.1f}"
            yield Figure(ours.cpu / other.cpu, f"of {name}'s CPU {at} ({both})", cpu)


def _numbered(request) -> str:
    """The reader's answers all differ, as a model's would, so that each needs its own verdict."""
    return faithful(request) if "<response>" in request.prompt else f"Answer {request.number}."


def _endpoint(server: ScriptedServer) -> dict[str, str]:
    return {"LLM_BASE_URL": f"{server.url}/v1", "LLM_API_KEY": "scripted"}
