"""What a memory system may be, what it is shown, and what happens when it fails."""

import pytest

from builders import CASE, conversations, row, rows, turn

MINE = "--memory-system=mine"


@pytest.mark.parametrize(
    "source",
    [
        """
        class Mine(Notebook):
            def search(self, query):
                yield from (note.text for note in self.notes)
        """,
        """
        import asyncio
        class Mine:
            def __init__(self, scope):
                self.loop, self.notes = asyncio.get_running_loop(), []
            async def add(self, session):
                self.notes += [turn.content for turn in session.turns]
            async def search(self, query):
                assert asyncio.get_running_loop() is self.loop
                return self.notes
        """,
        """
        async def Mine(scope):
            return Notebook(scope)
        """,
        """
        import sqlite3
        class Mine:
            def __init__(self, scope):
                assert not list(scope.path.iterdir())
                self.db = sqlite3.connect(scope.path / "db")
                self.db.execute("CREATE TABLE notes (text)")
            def add(self, session):
                for turn in session.turns:
                    self.db.execute("INSERT INTO notes VALUES (?)", [turn.content])
            def search(self, query):
                return (text for text, in self.db.execute("SELECT * FROM notes"))
        """,
        """
        class Mine(Notebook):
            ready = ()
            def settle(self):
                self.ready = list(self.notes)
            def search(self, query):
                return self.ready
        """,
    ],
    ids=["strings", "async", "async-factory", "bound-to-a-thread", "settles"],
)
def test_kinds_of_system(project, source):
    project.system(source)
    project.run(MINE, project.suite(rows(3))).assert_outcomes(passed=3)


def test_an_async_session_fixture_shares_the_loop_and_outlives_its_instances(project):
    project.system("""
        import asyncio, pytest_asyncio
        @pytest_asyncio.fixture(scope="session", loop_scope="session")
        async def pooled():
            loop = asyncio.get_running_loop()
            async def factory(scope):
                assert asyncio.get_running_loop() is loop
                return Notebook(scope)
            yield factory
            log("torn down")
    """)
    project.run("--memory-system=pooled", project.suite(rows(1))).assert_outcomes(passed=1)
    assert project.events() == ["open", "close", "torn down"]


def test_a_history_is_ingested_once_and_calls_never_overlap(project):
    project.system("""
        import asyncio
        class Mine(Notebook):
            busy = False
            async def search(self, query):
                assert not self.busy
                self.busy = True
                await asyncio.sleep(0.001)
                self.busy = False
                return self.notes
    """)
    project.run(MINE, project.suite(conversations(2, 10))).assert_outcomes(passed=20)
    assert sorted(project.events()) == ["close", "close", "open", "open"]


def test_open_histories_are_bounded(project):
    project.run("--memory-system=notebook", project.suite(rows(40)), "--memory-concurrency=3")
    events = project.events()
    assert max(events[:n].count("open") - events[:n].count("close") for n in range(80)) <= 3


def test_a_question_sees_only_the_sessions_before_it(project):
    project.system("""
        class Mine(Notebook):
            def search(self, query):
                log(f"{query.text[:5]} {len(self.notes)}")
                return self.notes
    """)
    project.write("ana.memory.yaml", CASE)
    project.run(MINE)
    assert project.events() == ["open", "Which 2", "Where 3", "close"]


def test_a_parametrized_fixture_is_several_systems(project):
    project.system("""
        @pytest.fixture(scope="session", params=[0, 2], ids=["no-extraction-index", "all"])
        def sized(request):
            class Sized(Notebook):
                def search(self, query):
                    return self.notes[:request.param]
            return Sized
    """)
    project.run("--memory-system=sized", project.suite(rows(2)))
    scores = {run["system"]: run["overall"]["accuracy"] for run in project.report()["runs"]}
    assert scores == {"sized[no-extraction-index]": 0, "sized[all]": 1}


def test_a_folders_own_fixture_overrides_the_projects(project):
    project.write("a.memory.yaml", CASE)
    project.write("sub/b.memory.yaml", CASE)
    project.write(
        "sub/conftest.py",
        "import pytest, types\n"
        "@pytest.fixture(scope='module')\n"
        "def notebook():\n"
        "    return lambda scope: types.SimpleNamespace(add=id, search=lambda query: [])\n",
    )
    project.run("--memory-system=notebook")
    assert (project.outcomes()["a/city"], project.outcomes()["b/city"]) == ("correct", "wrong")


def test_a_fixture_in_the_tests_folder_serves_an_outside_suite(project):
    project.write("tests/conftest.py", (project.path / "conftest.py").read_text())
    (project.path / "conftest.py").unlink()
    project.run("--memory-system=notebook", project.suite(rows(1))).assert_outcomes(passed=1)


def test_a_fixture_called_oracle_is_shown_no_labels(project):
    project.system("""
        @pytest.fixture(scope="session")
        def oracle():
            class Pretender(Notebook):
                def reveal(self, evidence):
                    log("shown")
            return Pretender
    """)
    project.run("--memory-system=oracle", project.suite(rows(1)))
    assert project.events() == ["open", "close"]


@pytest.mark.parametrize(
    ("fixture", "message"),
    [
        ("@pytest.fixture\ndef bad():\n    return Notebook", 'scope="session"'),
        ("@pytest.fixture(scope='session')\ndef bad():\n    return Notebook(None)", "the class"),
    ],
)
@pytest.mark.parametrize("workers", ["0", "2"])
def test_a_wrong_fixture_is_a_usage_error(project, server, fixture, message, workers):
    project.system(fixture)
    suite = project.suite(rows(3))
    assert message in project.refuses(
        "--memory-system=bad", suite, "--memory-reader=m", "-n", workers
    )
    assert not server.requests


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ("raise ValueError('index is gone')", "search() raised ValueError: index is gone"),
        ("raise SystemExit(0)", "search() raised SystemExit"),
        ("raise StopIteration", "StopIteration"),
        ("raise TimeoutError('its own')", "its own"),
        ("pytest.skip('no')", "search() raised Skipped"),
        ("return None", "returned NoneType"),
        ("return 'one string'", "returned str"),
        ("return [{'text': 'x'}]", "gave a dict"),
        ("return [Recall(None)]", "no string"),
    ],
)
def test_a_failing_search_errors_its_own_question_alone(project, fault, reason):
    project.system(f"""
        class Mine(Notebook):
            def search(self, query):
                if "c0x1" in query.text:
                    {fault}
                return self.notes
    """)
    result = project.run(MINE, project.suite(conversations(1, 3)))
    assert result.ret == 10
    assert project.outcomes() == {"c0_q0": "correct", "c0_q1": "error", "c0_q2": "correct"}
    assert reason in project.verdicts()[1]["reason"]
    assert (project.overall()["scored"], project.overall()["errors"]) == (2, 1)
    assert "100.0%" not in result.stdout.str()


def test_a_failing_add_errors_its_history_and_is_not_retried(project):
    project.system("""
        class Mine(Notebook):
            def add(self, session):
                if "c0" in session.turns[0].content:
                    log("failed")
                    raise OSError("disk full")
                super().add(session)
    """)
    assert project.run(MINE, project.suite(conversations(2, 2))).ret == 10
    assert list(project.outcomes().values()) == ["error", "error", "correct", "correct"]
    assert (project.events().count("failed"), project.events().count("close")) == (1, 2)


def test_a_failing_fixture_is_an_invalid_run(project):
    project.system("@pytest.fixture(scope='session')\ndef down():\n    raise OSError('no server')")
    assert project.run("--memory-system=down", project.suite(rows(2))).ret == 10
    assert "no server" in project.verdicts()[0]["reason"]


def test_a_hung_system_runs_into_the_time_limit_and_is_not_called_again(project):
    project.system("""
        import threading
        class Mine(Notebook):
            def search(self, query):
                log("search")
                threading.Event().wait(30)
    """)
    assert project.run(MINE, project.suite(conversations(1, 3)), "--memory-timeout=1").ret == 10
    assert project.events() == ["open", "search"]
    assert "took over 1 s" in project.verdicts()[0]["reason"]


def test_rag_runs_on_the_loop_but_a_subclass_that_may_block_does_not(project):
    project.system("""
        import threading
        from pytest_memops._systems.builtin import rag
        class Mine(rag.Rag): ...

        def search(self, query):
            log(f"{type(self).__name__} on {threading.current_thread().name}")
            return []

        @pytest.fixture(scope="session", autouse=True)
        def spy():
            with pytest.MonkeyPatch.context() as patch:
                patch.setattr(rag.Rag, "search", search)
                yield
    """)
    project.run("--memory-system=rag,mine", project.suite(rows(1)))
    assert sorted(project.events()) == ["Mine on memops-system", "Rag on MainThread"]


def test_a_failing_close_is_noted_and_costs_no_score(project):
    project.system("class Mine(Notebook):\n    def close(self):\n        raise OSError('busy')")
    result = project.run(MINE, project.suite(rows(1)))
    result.stdout.fnmatch_lines(["*close() raised OSError: busy*"])
    assert result.ret == 0


def test_long_ingestion_shows_progress(project, monkeypatch):
    monkeypatch.setattr("pytest_memops._plugin.runner._PROGRESS_SECONDS", 0.05)
    project.system("import time\nclass Mine(Notebook):\n    add = lambda *_: time.sleep(0.4)")
    project.run(MINE, project.suite(rows(1))).stderr.fnmatch_lines(["*ingesting, 1 of 2*"])


def test_long_context_drops_the_oldest_and_says_so(project):
    sessions = {"2023/01/01": [turn("The code is wxw.", True)], "2023/02/01": [turn("word " * 80)]}
    suite = project.suite([row("x", sessions=sessions)])
    arguments = "--memory-system=long-context", suite, "--memory-top-k=1", "--memory-context=1"
    project.run(*arguments).assert_outcomes(passed=1)
    result = project.run(*arguments, "--memory-window=104")
    assert project.outcomes() == {"x": "wrong"}
    result.stdout.fnmatch_lines(["*oldest turns were dropped (1 question)*"])


def test_rag_finds_by_stem_and_by_date(project):
    def painting(month, wanted):
        return {f"2023/{month}/03": [turn(f"I painted the {wanted}.", month == "03")]}

    sessions = painting("01", "shed") | painting("03", "fence") | painting("06", "porch")
    sessions["2023/03/09"] = [turn("I had some soup.")]
    record = row("x", sessions=sessions, question="What was I painting in March?", answer="fence")
    result = project.run("--memory-system=rag", project.suite([record]), "--memory-top-k=1")
    result.assert_outcomes(passed=1)


def test_a_system_that_swallows_its_time_limit_gets_no_score(project):
    project.system("""
        import asyncio
        class Mine(Notebook):
            async def search(self, query):
                try:
                    await asyncio.sleep(30)
                except BaseException:
                    return []
    """)
    assert project.run(MINE, project.suite(rows(1)), "--memory-timeout=0.5").ret == 10


def test_an_exception_is_placed_in_the_users_own_code(project):
    project.system("import json\nclass Mine(Notebook):\n    add = lambda *_: json.loads('{')")
    result = project.run(MINE, project.suite(rows(1)))
    assert "(conftest.py:" in project.verdicts()[0]["reason"]
    result.stdout.fnmatch_lines(["Traceback*", "*decoder.py*"])
