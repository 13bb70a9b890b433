"""A system runs inside the fixtures that apply to it, and no way of its breaking is a score."""

import pytest

from builders import CASE, conversations, rows

MINE = "--memory-system=mine"

#: Keeps its notes wherever APP_DB points at the time of each call.
IN_APP_DB = """
    import pathlib

    def table(scope):
        folder = pathlib.Path(os.environ.get("APP_DB", "real"))
        folder.mkdir(exist_ok=True)
        return folder / scope.id

    class Mine(Notebook):
        def add(self, session):
            with table(self.scope).open("a") as file:
                file.writelines(turn.content + "\\n" for turn in session.turns)

        def search(self, query):
            log("search")
            return table(self.scope).read_text().splitlines()

        def close(self):
            table(self.scope).unlink()

    @pytest.fixture(autouse=True, scope="{scope}")
    def test_database(tmp_path_factory):
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("APP_DB", str(tmp_path_factory.mktemp("db")))
            log("up")
            yield
            log("down")
"""


@pytest.mark.parametrize(("scope", "workers"), [("function", 0), ("class", 0), ("function", 2)])
def test_every_call_is_inside_a_fixture_that_lasts_one_test(project, scope, workers):
    project.system(IN_APP_DB.format(scope=scope))
    result = project.run(MINE, project.suite(conversations(4, 15)), f"-n{workers}")
    assert (result.ret, project.overall()["correct"]) == (0, 60)
    assert not (project.path / "real").exists()
    assert not any("close()" in note for each in project.verdicts() for note in each["notes"])


def test_no_work_starts_ahead_into_the_next_modules_fixture(project):
    project.system(IN_APP_DB.format(scope="module"))
    for name in "abc":
        project.write(f"{name}.memory.yaml", CASE.replace("id: city", f"id: city-{name}"))
        path = project.path / f"{name}.memory.yaml"
        path.write_text(path.read_text().replace("id: earlier", f"id: earlier-{name}"))
    assert project.run(MINE).ret == 0
    assert project.events() == ["up", *["open", "search", "search", "down", "up"] * 3][:-1]


def test_a_history_whose_first_test_is_skipped_runs_inside_its_second(project):
    skipping = """
    @pytest.fixture(autouse=True)
    def a_skip(request):
        if request.node.name.endswith("_q0]"):
            pytest.skip("not today")
    """
    project.system(IN_APP_DB.format(scope="function") + skipping)
    project.run(MINE, project.suite(conversations(3, 2)))
    assert list(project.outcomes().values()) == ["skipped", "correct"] * 3
    assert not (project.path / "real").exists()


def test_readers_still_work_ahead_under_such_a_fixture(project, server):
    server.latency = 0.05
    project.system(IN_APP_DB.format(scope="function"))
    project.run(MINE, project.suite(conversations(1, 12)), "--memory-reader=m")
    assert project.overall()["correct"] == 12
    assert server.peak > 4


def test_a_sync_system_sees_a_context_variable_that_a_fixture_sets(project):
    project.system("""
        import contextvars
        tenant = contextvars.ContextVar("tenant", default="real")

        class Mine(Notebook):
            def add(self, session):
                log(tenant.get())

        @pytest.fixture(autouse=True)
        def test_tenant():
            token = tenant.set("test")
            yield
            tenant.reset(token)
    """)
    project.run(MINE, project.suite(rows(2)))
    assert set(project.events()) == {"open", "test", "close"}


DYING = {
    "thread": """
        import threading

        class Mine(Notebook):
            def add(self, session):
                self.indexer = threading.Thread(target=lambda: 1 / 0)
                self.indexer.start()

            def settle(self):
                self.indexer.join()
    """,
    "fixture's thread": """
        import threading

        class Mine(Notebook):
            def add(self, session):
                pass

        @pytest.fixture(scope="session", autouse=True)
        def shared_indexer():
            indexer = threading.Thread(target=lambda: 1 / 0)
            indexer.start()
            indexer.join()
    """,
    "task": """
        import asyncio

        class Mine(Notebook):
            async def add(self, session):
                self.indexer = asyncio.create_task(self.index())

            async def index(self):
                1 / 0

            async def settle(self):
                await asyncio.wait([self.indexer])
    """,
    "pool's task": """
        from concurrent.futures import ThreadPoolExecutor

        class Mine(Notebook):
            def add(self, session):
                with ThreadPoolExecutor() as pool:
                    pool.submit(lambda: 1 / 0)
    """,
    "loop's executor's task": """
        import asyncio

        class Mine(Notebook):
            async def add(self, session):
                self.indexer = asyncio.get_running_loop().run_in_executor(None, lambda: 1 / 0)

            async def settle(self):
                await asyncio.wait([self.indexer])
    """,
}


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("what", DYING)
def test_an_indexer_that_dies_makes_the_run_invalid(project, what):
    project.system(DYING[what])
    assert project.run(MINE, project.suite(rows(3))).ret == 10
    for verdict in project.verdicts():
        assert f"background {what.split()[-1]} died of ZeroDivisionError" in verdict["reason"]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_failure_that_is_handled_or_is_not_the_systems_changes_nothing(project):
    project.system("""
        import asyncio
        from concurrent.futures import ThreadPoolExecutor
        from contextlib import suppress

        class Mine(Notebook):
            attempts = ()

            async def add(self, session):
                self.attempts += (asyncio.create_task(self.index()),)
                await asyncio.sleep(0)
                super().add(session)

            async def index(self):
                1 / 0

            async def settle(self):
                await asyncio.gather(*self.attempts, return_exceptions=True)
                with suppress(ZeroDivisionError):
                    await asyncio.to_thread(lambda: 1 / 0)

            def search(self, query):
                with ThreadPoolExecutor() as pool:
                    tries = pool.map(lambda n: n / 0, range(3))
                with suppress(ZeroDivisionError):
                    list(tries)
                return super().search(query)
    """)
    project.write(
        "test_other.py",
        "import threading\ndef test_it():\n"
        "    thread = threading.Thread(target=lambda: 1 / 0); thread.start(); thread.join()\n",
    )
    result = project.run(MINE, project.suite(rows(8)))
    assert (result.ret, project.overall()["correct"]) == (0, 8)


@pytest.mark.parametrize("kind", ["def", "async def"])
@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("raise GeneratorExit", "GeneratorExit"),
        ("return itertools.repeat('again')", "had not ended after 100,000 items"),
        ("return (str(n) * 10**6 for n in itertools.count())", "had not ended"),
        ("return Endless()", "had not ended"),
        ("return endless()", "had not ended"),
    ],
)
def test_a_search_that_never_ends_or_exits_is_one_questions_error(project, kind, body, reason):
    project.system(f"""
        import itertools

        class Endless:
            def __iter__(self):
                return itertools.repeat("again")

        async def endless():
            while True:
                yield "again"

        class Mine(Notebook):
            {kind} search(self, query):
                if "c0x0" in query.text:
                    {body}
                return self.notes
    """)
    assert project.run(MINE, project.suite(conversations(1, 2))).ret == 10
    assert project.outcomes() == {"c0_q0": "error", "c0_q1": "correct"}
    assert reason in project.verdicts()[0]["reason"]
