"""The makers' real packages, on a scripted model. `make adapters` names those other than mem0."""

import json
import os
import subprocess
import sys
import time
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from urllib.parse import urlsplit

import pytest

from builders import conversation, row, rows, turn
from scripted_extraction import extractor, step_of
from scripted_server import failure
from serving import served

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
    file, count = ("s_sample.json", 2) if NAME == "mem0" else ("oracle_sample.json", 4)
    suite = f"--memory-suite={data / 'longmemeval' / file}"
    assert run(suite, f"--memory-sample={count}", "--memory-diagnose", "-n", "2").ret == 0
    (report,) = project.report()["runs"]
    assert (report["overall"]["errors"], len(project.verdicts())) == (0, count)
    assert report["metrics"]["formation"] == report["metrics"]["management"] == 1
    assert report["overall"]["correct"] >= 1
    markdown = (project.path / "reports/latest/report.md").read_text(encoding="utf-8")
    assert version(PACKAGE) in markdown


def test_it_passes_the_checks_of_plumbing(project, run, server):
    names = "found isolated starts-empty dates top-k dump empty-turns huge-turn non-english undated"
    with served(SYSTEM) as system:
        ids = [f"conformance::{system.url}[{check}]" for check in names.split()]
        options = f"--memory-system={system.url}", "--memory-llm=copyist", *OPTIONS
        result = project.run(*options, "--memory-check", *ids)
    result.assert_outcomes(passed=len(ids))
    assert result.ret == 0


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


if NAME == "mem0":

    def test_mem0_has_telemetry_off_takes_the_turns_asked_for_and_erases(project, run, server):
        project.write(
            "test_mine.py",
            "import os, sys\n"
            "def test_it(memory):\n"
            "    memory.tell('One.', 'Two.', 'Three.', 'Four.')\n"
            "    assert sorted(len(each.sources) for each in memory.dump()) == [1, 3, 3, 3]\n"
            "    assert sys.modules['mem0.memory.telemetry'].client_telemetry.posthog is None\n"
            "    assert 'MEM0_DIR' not in os.environ\n"
            "    memory.restart()\n"
            "    assert len(memory.dump()) == 4\n"
            "    memory.erase()\n"
            "    memory.restart()\n"
            "    assert memory.dump() == []\n"
            "    memory.tell('Five.')\n",
        )
        run("test_mine.py", "--memory-option=turns_per_add=3").assert_outcomes(passed=1)
        assert ["Four." in request.prompt for request in chats(server)] == [False, True, False]


if NAME == "memos":

    def test_importing_memos_leaves_the_process_as_it_was(project, run):
        project.ini("log_file = run.log")
        project.write(
            "test_mine.py",
            "import logging, os\n"
            "def test_it(memory):\n"
            "    logging.warning('still heard')\n"
            "    assert 'FROM_A_STRAY_FILE' not in os.environ\n",
        )
        stray = Path(sys.prefix, ".env")
        with stray.open("x") as file:
            file.write("FROM_A_STRAY_FILE=1")
        try:
            run("test_mine.py").assert_outcomes(passed=1)
        finally:
            stray.unlink()
        assert "still heard" in (project.path / "run.log").read_text()


if NAME == "memos-tree":

    def test_the_tree_ranks_both_kinds_of_memory_and_leaves_nothing(project, run):
        import psycopg2

        def schemas():
            with closing(psycopg2.connect(os.environ["MEMOS_POSTGRES_URL"])) as database:
                cursor = database.cursor()
                cursor.execute("SELECT nspname FROM pg_namespace")
                return set(cursor)

        before = schemas()
        advice = [turn(f"Try recipe {n}.", role="assistant") for n in range(30)]
        said = {"2023/05/07 (Sun) 10:00": [*advice, turn("Locker q opens with wqw.", True)]}
        assert run(project.suite([row("q", sessions=said)]), "--memory-top-k=1").ret == 0
        assert (project.outcomes(), schemas()) == ({"q": "correct"}, before)

    def test_a_database_that_refuses_is_named_without_its_password(run, monkeypatch):
        url = urlsplit(os.environ["MEMOS_POSTGRES_URL"])
        place = url.netloc.rpartition("@")[2]
        monkeypatch.setenv("MEMOS_POSTGRES_URL", f"postgresql://stranger:hush-42@{place}{url.path}")
        result = run()
        assert (result.ret, "MEMOS_POSTGRES_URL" in result.stderr.str()) == (4, True)
        assert "hush-42" not in result.stderr.str()


if NAME == "everos":

    def test_no_server_outlives_a_killed_run(project, run):
        project.write(
            "test_mine.py",
            "import os, subprocess\n"
            "def test_it(memory):\n"
            "    subprocess.run(['pgrep', '-P', str(os.getpid())], stdout=open('children', 'w'))\n"
            "    os.kill(os.getpid(), 9)\n",
        )
        assert run("test_mine.py").ret == -9
        (server,) = (project.path / "children").read_text().split()
        for _ in range(100):
            state = subprocess.run(["ps", "-o", "stat=", "-p", server], capture_output=True).stdout
            if state.strip()[:1] in (b"", b"Z"):
                return
            time.sleep(0.1)
        pytest.fail(f"process {server} is still running")
