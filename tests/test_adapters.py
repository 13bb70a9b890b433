"""The makers' real packages, on a scripted model. `make adapters` names those other than mem0."""

import json
import os
from importlib.metadata import version

import pytest

from builders import conversation, row, rows, turn
from scripted_extraction import extractor, step_of
from scripted_server import failure

#: Its system, options and package, and the steps whose unreadable replies it would hide.
ADAPTERS = {
    "mem0": ("mem0", [], "mem0ai", ["mem0"]),
    "memos": ("memos", [], "MemoryOS", ["memos"]),
    "memos-tree": ("memos", ["--memory-option=store=tree"], "MemoryOS", ["memos"]),
    "memoryos": ("memoryos", [], "memoryos-pro", ["themes", "knowledge"]),
    "everos": ("everos", [], "everos", ["episode", "facts"]),
}
NAME = os.environ.get("MEMOPS_ADAPTER", "mem0")
SYSTEM, OPTIONS, PACKAGE, FRAGILE_STEPS = ADAPTERS[NAME]


@pytest.fixture
def run(project, server, monkeypatch):
    server.script = extractor
    monkeypatch.setenv("EMBEDDING_MODEL", "words")
    if NAME == "mem0":
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    chosen = f"--memory-system={SYSTEM}", "--memory-llm=copyist", *OPTIONS
    return lambda *arguments: project.pytester.runpytest_subprocess(*chosen, *arguments)


def chats(server):
    return [request for request in server.requests if not request.is_embedding]


def long_history():
    """Enough on one theme for MemoryOS to distil knowledge from it."""
    turns = [turn(f"Locker q opens with wqw, I said {n} times.", n == 0) for n in range(6)]
    return [row("q", sessions={"2023/05/07 (Sun) 10:00": turns})]


def test_longmemeval_from_ingestion_to_a_report(project, run, data):
    # Whole haystacks take the heavier systems many minutes, so they get the evidence sessions.
    file = "s_sample.json" if NAME == "mem0" else "oracle_sample.json"
    suite = f"--memory-suite={data / 'longmemeval' / file}"
    assert run(suite, "--memory-sample=4", "--memory-diagnose", "-n", "2").ret == 0
    (report,) = project.report()["runs"]
    assert (report["overall"]["errors"], len(project.verdicts())) == (0, 4)
    assert report["metrics"]["formation"] == report["metrics"]["management"] == 1
    assert report["overall"]["correct"] >= 1
    markdown = (project.path / "reports/latest/report.md").read_text(encoding="utf-8")
    assert version(PACKAGE) in markdown


def test_awkward_sessions_keep_their_words_dates_and_speakers(project, run, server, monkeypatch):
    monkeypatch.setenv("OPENROUTER_API_KEY", "unused")
    monkeypatch.setenv("OPENROUTER_API_BASE", f"{server.url}/elsewhere")
    project.write("test_mine.py", AWKWARD)
    run("test_mine.py").assert_outcomes(passed=1)
    assert {request.model for request in chats(server)} == {"copyist"}
    assert not [request for request in server.requests if "elsewhere" in request.path]
    assert not [request for request in server.requests if "dimensions" in request.body]
    if NAME != "memoryos":  # which shows its model dates only when it distils knowledge
        assert any("2019-04-02" in each.prompt for each in chats(server) if "Tuba" in each.prompt)
    assert not {".memos", ".mem0"} & {path.name for path in project.path.iterdir()}


AWKWARD = """
from datetime import datetime

def test_it(memory):
    memory.tell(("assistant", "Welcome back to the pottery class."), "Hello.", at="2019-03-01")
    memory.tell(("system", "The caller is a beekeeper."), " ", at="2019-03-02")
    memory.tell("My cat is called Tuba.", ("assistant", "A fine name."), at="2019-04-02 09:30")
    memory.tell("Filler goes here. " * 2500 + "The safe opens with quince.", at="2019-05-01")
    memory.tell("我的自行车是绿色的。", at="2019-06-01")
    stored = "\\n".join(map(str, memory.dump()))
    for word in ("pottery", "beekeeper", "Tuba", "quince", "绿色"):
        assert word in stored
    best = memory.search("What is my cat called?")[0]
    assert ("Tuba" in best.text, best.at) == (True, datetime(2019, 4, 2, 9, 30))
"""


def test_both_people_in_a_conversation_are_heard_by_name(project, run, server):
    texts = ["I play the oboe.", "I row on Sundays.", "My locker opens with quince."]
    qa = [
        {
            "question": "Who does row on Sundays?",
            "answer": "Bo",
            "evidence": ["D1:2"],
            "category": 4,
        },
        {
            "question": "What opens my locker?",
            "answer": "quince",
            "evidence": ["D1:3"],
            "category": 4,
        },
    ]
    suite = project.suite([conversation("c", texts, qa)])
    assert run(suite).ret == 0
    assert set(project.outcomes().values()) == {"correct"}
    assert any("Bo: I row on Sundays." in request.prompt for request in chats(server))
    server.requests.clear()
    assert run(suite).ret == 0
    assert chats(server) == [], "a second run should be served from the cache"


@pytest.mark.parametrize("route", ["script", "embed"] if NAME != "memoryos" else ["script"])
def test_a_failing_server_gives_no_score(project, run, server, route):
    working = getattr(server, route)

    def fail_on_the_evidence(request):
        return failure(400) if "wq0w" in json.dumps(request.body) else working(request)

    setattr(server, route, fail_on_the_evidence)
    assert run(project.suite(rows(2))).ret == 10
    assert project.outcomes() == {"q0": "error", "q1": "correct"}


@pytest.mark.parametrize("step", FRAGILE_STEPS)
def test_unreadable_replies_give_no_score(project, run, server, step):
    server.script = lambda request: "Sorry!" if step_of(request) == step else extractor(request)
    assert run(project.suite(long_history())).ret == 10
    assert project.outcomes() == {"q": "error"}


def test_one_unreadable_reply_is_drawn_again(project, run, server):
    bad = ['{"note": "Sorry!"}']
    server.script = lambda request: (
        bad.pop() if bad and step_of(request) == FRAGILE_STEPS[0] else extractor(request)
    )
    assert run(project.suite(long_history())).ret == 0
    assert (bad, project.outcomes()) == ([], {"q": "correct"})
