"""The cache, outages and cost."""

import random
import socket
import threading

import pytest

from builders import conversation, rows
from scripted_server import Response, completion, failure, faithful

RAG, READER = "--memory-system=rag", "--memory-reader=m"

pytestmark = pytest.mark.usefixtures("_short_waits")


@pytest.fixture
def run(project, server):
    return lambda count, *more: project.run(RAG, READER, project.suite(rows(count)), *more)


def test_a_repeated_run_makes_no_call_unless_asked_to(project, server, run):
    run(5)
    first = project.verdicts()
    run(5)
    assert (len(server.requests), project.verdicts()) == (10, first)
    judge = project.report()["runs"][0]["cost"]["judge"]
    assert (judge["calls"], judge["cache_hits"], judge["input_tokens"]) == (0, 5, 0)
    run(5, "--memory-no-cache")
    assert len(server.requests) == 20


def test_the_cache_tells_models_and_endpoints_apart(server, run, monkeypatch):
    run(1)
    run(1, "--memory-judge=other")
    monkeypatch.setenv("LLM_BASE_URL", f"{server.url}/elsewhere")
    run(1)
    assert len(server.requests) == 5


def test_identical_requests_in_one_run_are_paid_once(project, server):
    server.latency = 0.1
    qa = [{"question": "Where?", "answer": "Leeds", "category": 4}] * 3
    project.run(RAG, READER, project.suite([conversation("c", ["In Leeds."], qa)]))
    assert (len(server.requests), project.overall()["correct"]) == (2, 3)


@pytest.mark.parametrize("bad", ["Perhaps.", failure(400), completion("", "length")])
def test_a_failure_or_an_unreadable_verdict_is_not_cached(server, run, bad):
    server.script = lambda request: bad if request.number == 2 else faithful(request)
    assert (run(1).ret, run(1).ret, len(server.requests)) == (10, 0, 3)


def test_a_corrupt_cache_is_a_miss(server, run, tmp_path):
    run(1)
    for entry in (tmp_path / "cache").rglob("*.json"):
        entry.write_bytes(entry.read_bytes()[:20])
    assert (run(1).ret, len(server.requests)) == (0, 4)


def test_a_cache_that_cannot_be_written_is_said_and_stops_nothing(run, tmp_path):
    (tmp_path / "cache").write_text("a file")
    result = run(1)
    result.stdout.fnmatch_lines(["*cache cannot be written*"])
    assert result.ret == 0


def test_one_call_in_five_failing_changes_no_verdict(project, server, run):
    run(60, "--memory-no-cache")
    clean, draw = project.verdicts(), random.Random(0)
    server.requests.clear()
    server.script = lambda r: (
        failure(draw.choice([429, 500])) if draw.random() < 0.2 else faithful(r)
    )
    assert run(60).ret == 0
    assert project.verdicts() == clean
    assert len(server.requests) > 130


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failure(429, "No credit", "insufficient_quota"), "insufficient_quota"),
        (failure(429, Retry_After=3600), "a wait of 3600 s"),
        (failure(404, "No such model"), 'the model name "m"'),
        (failure(403, "Region blocked"), "Region blocked"),
        (completion("Let me see. The", "length"), "finish_reason: length"),
        (completion("Correct."), "calls in a row to the judge"),
        (failure(503), "No call got through"),
        (Response(200, b"<html>Sign in</html>"), "other than a chat completion"),
    ],
)
def test_an_outage_stops_the_run_and_is_named(project, server, run, reply, cause):
    server.script = lambda request: reply
    assert run(200, "--memory-concurrency=2").ret == 10
    assert cause in " ".join(project.report()["problems"])
    assert len(server.requests) < 60


def test_a_dead_endpoint_stops_the_run(project, monkeypatch):
    with socket.socket() as never_listening:
        never_listening.bind(("127.0.0.1", 0))
        monkeypatch.setenv("LLM_BASE_URL", f"http://127.0.0.1:{never_listening.getsockname()[1]}")
        suite = project.suite(rows(50))
        result = project.pytester.runpytest_subprocess(RAG, READER, suite, "-Werror")
    assert (result.ret, result.parseoutcomes()) == (10, {"errors": 1})
    assert "cannot be reached" in project.report()["problems"][0]


def test_a_call_that_never_returns_is_an_error_of_its_own_question(project, server, run):
    released = threading.Event()
    server.script = lambda r: released.wait(30) and "late" if "q1" in r.prompt else faithful(r)
    run(3, "--memory-timeout=1")
    released.set()
    assert project.outcomes() == {"q0": "correct", "q1": "error", "q2": "correct"}


def test_cost_is_reported_by_stage(project, run):
    run(4, "--memory-price=m=2/10")
    cost = project.report()["runs"][0]["cost"]
    assert {stage: each["calls"] for stage, each in cost.items()} == {
        "add": 8,
        "search": 4,
        "reader": 4,
        "judge": 4,
    }
    assert (cost["reader"]["input_tokens"], cost["reader"]["output_tokens"]) == (400, 40)
    assert cost["reader"]["money"] == pytest.approx((400 * 2 + 40 * 10) / 1e6)
    assert 0 < cost["reader"]["p50_seconds"] <= cost["reader"]["p95_seconds"]


@pytest.mark.parametrize(
    "cap", [["--memory-max-tokens=2000"], ["--memory-max-cost=2", "--memory-price=m=1000/1000"]]
)
def test_a_cap_stops_the_run_and_nothing_paid_for_is_lost(project, server, run, cap):
    server.latency = 0.05
    assert run(30, "--memory-concurrency=4", *cap).ret == 10
    assert 0 < len(server.requests) * 110 <= 2000
    assert "the cap" in project.report()["problems"][0]
    assert (run(30).ret, len(server.requests)) == (0, 60)


def test_a_dry_run_estimates_and_runs_nothing(project, server):
    arguments = "--memory-system=notebook", READER, project.suite(rows(7))
    result = project.run(*arguments, "--memory-dry-run", "-n2")
    assert (result.ret, server.requests, project.events()) == (0, [], [])
    (line,) = [line.split() for line in result.outlines if line.startswith("notebook")][:1]
    project.run(*arguments)
    sent = sum(len(r.prompt) / 4 for r in server.requests if "<response>" not in r.prompt)
    assert line[1:3] == ["reader", "7"]
    assert int(line[3].replace(",", "")) == pytest.approx(sent, rel=0.05)
