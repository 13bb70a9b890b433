"""Questions, checks and the fixtures, on any test's loop and beside any async plugin."""

import pytest

from builders import rows

#: An async system that only works on the loop and the thread that made it, one call at a time.
BOUND = """
import asyncio, sqlite3

class Bound(Notebook):
    def __init__(self, scope, loop=None):
        super().__init__(scope)
        self.loop, self.db = loop or asyncio.get_running_loop(), sqlite3.connect(":memory:")
        self.is_busy = False

    async def add(self, session):
        assert asyncio.get_running_loop() is self.loop and not self.is_busy
        self.is_busy = True
        await asyncio.sleep(0.005)
        self.is_busy = False
        self.db.execute("SELECT 1")
        super().add(session)

    async def close(self):
        self.db.close()
"""
PLAIN = BOUND + "\nMine = Bound\n"
ON_A_FIXTURES_LOOP = (
    BOUND
    + """
import functools, pytest_asyncio

@pytest_asyncio.fixture(scope="session", loop_scope="session")
async def mine():
    return functools.partial(Bound, loop=asyncio.get_running_loop())
"""
)
AWAITING = """
import asyncio, pytest

{mark}
async def test_it(memory, memory_judge):
    bo = memory.user("bo")
    told = memory.tell_async("I keep bees."), memory.tell_async("I row."), bo.tell_async("I ski.")
    await asyncio.gather(*told)
    assert len(await memory.search_async("What do I do?")) == 2
    answer = await bo.ask_async("Do I ski?")
    assert await memory_judge.judge_async(answer, question="What do I do?", gold="ski")
"""


@pytest.mark.parametrize(
    ("system", "mark", "options"),
    [
        (ON_A_FIXTURES_LOOP, "@pytest.mark.asyncio", []),
        (ON_A_FIXTURES_LOOP, "@pytest.mark.asyncio(loop_scope='session')", []),
        (ON_A_FIXTURES_LOOP, "", ["--asyncio-mode=auto"]),
        (ON_A_FIXTURES_LOOP, "@pytest.mark.anyio", ["-p", "anyio"]),
        (ON_A_FIXTURES_LOOP, "@pytest.mark.anyio", ["-p", "asyncio"]),
        (ON_A_FIXTURES_LOOP, "", ["-o", "anyio_mode=auto"]),
        (PLAIN, "@pytest.mark.anyio", ["-p", "no:asyncio"]),
        (PLAIN, "", ["-p", "no:asyncio", "-o", "anyio_mode=auto"]),
    ],
    ids=[
        "function",
        "session",
        "auto",
        "anyio-first",
        "anyio-last",
        "anyio-auto",
        "off",
        "off-anyio-auto",
    ],
)
def test_a_loop_bound_system_works_in_tests_questions_and_checks(project, system, mark, options):
    project.system(system)
    project.write("test_mine.py", AWAITING.format(mark=mark))
    options = "--memory-system=mine", *options
    project.run(*options, project.suite(rows(2))).assert_outcomes(passed=3)
    assert [run["system"] for run in project.report()["runs"]] == ["mine"]
    project.run(*options, "--memory-check", "conformance::mine[found]").assert_outcomes(passed=1)


def test_a_sync_call_on_the_sessions_loop_works_unless_the_system_needs_that_loop(project):
    project.system(PLAIN)
    project.write(
        "test_mine.py",
        "import pytest\n"
        "@pytest.mark.asyncio(loop_scope='session')\n"
        "async def test_it(memory, memory_judge):\n"
        "    memory.user('bo').tell('I ski.')\n"
        "    assert memory_judge(memory.user('bo').ask('Do I ski?'), question='?', gold='ski')\n",
    )
    result = project.run("test_mine.py", "--memory-system=notebook,mine")
    result.assert_outcomes(passed=1, failed=1)
    result.stdout.fnmatch_lines(["*test_it[[]mine[]]*", "*await memory.tell_async*"])


def test_the_tests_own_loop_goes_on_during_a_call_and_can_cancel_it(project):
    project.system(
        """
        import asyncio

        class Mine(Notebook):
            async def add(self, session):
                await asyncio.Event().wait()
        """
    )
    project.write(
        "test_mine.py",
        "import asyncio, pytest\n"
        "@pytest.mark.asyncio\n"
        "async def test_it(memory):\n"
        "    with pytest.raises(TimeoutError):\n"
        "        await asyncio.wait_for(memory.tell_async('I ski.'), 0.02)\n",
    )
    project.run("test_mine.py", "--memory-system=mine").assert_outcomes(passed=1)


@pytest.mark.parametrize(
    ("options", "mend"),
    [([], "Declare it with @pytest_asyncio.fixture"), (["-p", "no:asyncio"], "Switch that on")],
)
def test_an_async_fixture_that_nothing_would_run_on_our_loop_gets_one_line(project, options, mend):
    project.system(
        """
        @pytest.fixture(scope="session")
        async def pool(): ...

        @pytest.fixture(scope="session")
        def mine(pool):
            return Notebook
        """
    )
    message = project.refuses("--memory-system=mine", project.suite(rows(1)), *options)
    assert 'the fixture "pool" is async' in message
    assert mend in message
