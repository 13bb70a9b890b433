"""Systems that hang, and workers that die."""

import textwrap

import pytest

from builders import rows

MINE = "--memory-system=mine"
GATED = "--memory-min=overall=0.1", "--memory-baseline=b.json", "--memory-update-baseline"

PREAMBLE = """
import asyncio, time
from concurrent.futures import ThreadPoolExecutor
from pytest_memops._systems import watchdog

watchdog.GRACE_SECONDS = 0.5

class Mine(Notebook):
"""
BLOCKS = "async def search(self, query):\n    log('search')\n    time.sleep(600)"
IGNORES = """\
async def add(self, session):
    try:
        await asyncio.sleep(600)
    finally:
        await asyncio.sleep(600)"""


@pytest.fixture
def hang(project):
    """In a process of its own, since the point is that it exits."""

    def run(method, *more):
        project.system(PREAMBLE + textwrap.indent(method, "    "))
        arguments = MINE, project.suite(rows(2)), "--memory-timeout=0.3", *GATED, *more
        result = project.pytester.runpytest_subprocess(*arguments, timeout=90)
        assert (result.ret, project.gates()) == (10, {"overall": "not-run"})
        assert not (project.path / "b.json").exists()
        return result

    return run


@pytest.mark.parametrize("workers", ["0", "1"])
def test_a_method_that_blocks_the_loop_ends_the_run_and_is_shown(project, hang, workers):
    result = hang(BLOCKS, "-n", workers, "--junitxml=junit.xml")
    cause = "search() took over 0.3 s, with the event loop blocked"
    assert {verdict["reason"].partition(". Make")[0] for verdict in project.verdicts()} == {cause}
    assert cause in (project.path / "junit.xml").read_text()
    result.stdout.fnmatch_lines(["*conftest.py*in search", "*time.sleep(600)", "INVALID*"])
    assert project.events().count("search") == 1


def test_a_method_that_outlives_its_cancellation_ends_the_run(project, hang):
    hang(IGNORES)
    assert "add() took over 0.3 s, and went on when" in project.report()["problems"][0]


@pytest.mark.parametrize(
    "method",
    [
        "async def add(self, _): await asyncio.to_thread(time.sleep, 600)",
        "def __init__(self, _): ThreadPoolExecutor().submit(time.sleep, 600).result()",
    ],
    ids=["to_thread", "executor"],
)
def test_a_hung_thread_of_the_systems_own_does_not_keep_the_process(project, hang, method):
    hang(method)
    assert "Raise --memory-timeout" in project.report()["problems"][0]


def test_a_hung_close_costs_no_score(project):
    project.system("import asyncio\nclass Mine(Notebook):\n    close = lambda _: asyncio.sleep(60)")
    result = project.run(MINE, project.suite(rows(1)), "--memory-timeout=1", *GATED)
    result.stdout.fnmatch_lines(["*close() took over 1 s*"])
    assert (result.ret, project.gates()) == (0, {"overall": "held"})


def test_a_question_that_kills_every_worker_is_tried_twice(project):
    project.system("""
        class Mine(Notebook):
            def close(self):
                if "q3" in repr(self.notes):
                    log("dying")
                    os.kill(os.getpid(), 9)
    """)
    result = project.run(MINE, project.suite(rows(4)), "-n1", "--memory-concurrency=1", *GATED)
    assert (result.ret, project.outcomes()["q3"]) == (10, "error")
    assert (project.events().count("dying"), (project.path / "b.json").exists()) == (2, False)


def test_workers_that_die_before_any_question_leave_no_stale_pass(project):
    suite = project.suite(rows(2))
    project.run("--memory-system=notebook", suite)
    project.system("def pytest_collection_modifyitems():\n    os._exit(0)")
    result = project.run("--memory-system=notebook", suite, "-n1", *GATED)
    assert (result.ret, project.report()["status"]) == (10, "invalid")
    result.stdout.fnmatch_lines(["No question was asked*"])
    assert project.report("reports/latest/last-valid")["status"] == "passed"
