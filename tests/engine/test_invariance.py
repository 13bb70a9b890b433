"""A verdict depends on the suite and the system, and not on how the run was arranged."""

import shutil
import time
import zlib

import pytest
from hypothesis import Phase, example, settings
from hypothesis import strategies as st

from scripted_server import faithful
from seeded import given

SIZE = "--questions=42"
SHUFFLED = """
import random

def pytest_collection_modifyitems(items):
    if "ORDER" in os.environ:
        random.Random(os.environ["ORDER"]).shuffle(items)
"""


def moving_house(times):
    """Each question is right only at its own point in the stream, before the next move."""
    said = [{"user": f"I live in Town{n}.", "id": f"t{n}"} for n in range(times)]
    asked = {"ability": "update", "question": "Where do I live?"}
    return {
        "format": 1,
        "sessions": [{"id": f"s{n}", "turns": [turn]} for n, turn in enumerate(said)],
        "questions": [
            asked | {"id": f"q{n}", "answer": f"Town{n}", "evidence": f"t{n}", "after": f"s{n}"}
            for n in range(times)
        ],
    }


def unevenly(request):
    """So that replies overtake one another."""
    time.sleep(zlib.crc32(request.prompt.encode()) % 4 / 400)
    return faithful(request)


def without_timings(report):
    return [run | {"cost": None} for run in report["runs"]], report["gates"], report["status"]


@pytest.mark.usefixtures("_cold_start")  # so that each worker has a hash seed of its own
@pytest.mark.parametrize("mode", [[], ["--memory-reader=m"]], ids=["evidence", "answer"])
def test_order_concurrency_workers_and_shards_change_nothing(project, server, memops, mode):
    project.system(SHUFFLED)
    server.script = unevenly
    run = "--memory-system=rag", "--memory-suite=suite", "--memory-top-k=2", "--memory-no-cache"
    run += (project.suite(moving_house(5), "moves.memory.yaml"),)
    run += (*mode, "--memory-sample=14", "--memory-min=overall=0.5")

    # Each example is several runs of pytest, so there are few, and none is shrunk.
    @settings(max_examples=2, phases=[Phase.explicit, Phase.generate])
    @example(seed=7, concurrency=5, workers=2, shards=0)
    @given(
        seed=st.integers(0, 999),
        concurrency=st.integers(2, 32),
        workers=st.just(0),
        shards=st.integers(2, 3),
    )
    def check(seed, concurrency, workers, shards):
        shutil.rmtree("suite", ignore_errors=True)
        assert memops("generate", "--offline", "--out=suite", f"--seed={seed}", SIZE)[0] == 0
        project.run(*run, "--memory-concurrency=1", "--memory-report=plain")
        assert {"correct", "wrong"} <= {each["outcome"] for each in project.verdicts("plain")}
        assert len({each["history"] for each in project.verdicts("plain")}) > 1

        arranged = *run, f"--memory-concurrency={concurrency}", f"-n{workers}"
        shutil.rmtree("reports", ignore_errors=True)
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ORDER", str(seed))
            for n in range(1, shards + 1):
                project.run(*arranged, f"--memory-shard={n}/{shards}", f"--memory-report=s{n}")
            if shards:
                memops("merge", *(f"s{n}" for n in range(shards, 0, -1)))
            else:
                project.run(*arranged)
        assert project.verdicts() == project.verdicts("plain")
        assert without_timings(project.report()) == without_timings(project.report("plain"))

    check()
