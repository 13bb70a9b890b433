import pytest

from builders import CASE, rows

RAG = "--memory-system=rag"
LOGGING = """
    class Mine(Notebook):
        def search(self, query):
            llm = self.scope.llm and (self.scope.llm.model, self.scope.llm.embedding_model)
            log((query.k, query.budget, self.scope.options, llm))
            return []
"""


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--memory-system=rga"], 'no memory system "rga". Did you mean "rag"?'),
        ([RAG, "--memory-suite=suit.json"], 'no such file or folder. Did you mean "suite.json"?'),
        ([RAG, "--memory-reader=gpt"], "Set LLM_BASE_URL"),
        ([RAG, "--memory-reader=system"], "has no answer() method"),
        ([RAG, "--memory-top-k=0"], "should be a whole number"),
        ([RAG, "--memory-concurrency=many"], "should be a whole number"),
        ([RAG, "--memory-votes=2"], "should be odd"),
        ([RAG, "--memory-shard=5/4"], "write it as 1/4"),
        ([RAG, "--memory-option=fast"], "KEY=VALUE"),
        ([RAG, "--memory-option=rga:a=b"], 'Did you mean "rag"?'),
        ([RAG, "--memory-baseline="], "has no value"),
        ([RAG, "--memory-report=suite.json"], "a file is in the way"),
        ([RAG, "--memory-answers=suite.json"], "cannot go with --memory-system"),
        ([RAG, "-n2", "--dist=each"], "once for each worker"),
        (["--memory-min=overall=0.5"], "needs a system"),
        (["--memory-suite=suite.json"], "needs a system"),
    ],
)
def test_a_bad_option_gets_one_message(project, arguments, message):
    project.suite(rows(1))
    assert message in project.refuses(*arguments)


def test_every_option_has_an_ini_twin_that_the_command_line_beats(project):
    project.system(LOGGING)
    project.suite(rows(1))
    project.ini(
        "memory_system = mine",
        "memory_suite = suite.json",
        "memory_top_k = 3",
        "memory_context = 50",
        "memory_option =\n  mine:a=ini\n  b=ini\n  other:c=ini",
    )
    project.run("--memory-top-k=7", "--memory-option=a=x=1")
    assert "(7, 50, {'b': 'ini', 'a': 'x=1'}, None)" in project.events()


@pytest.mark.skipif(pytest.version_tuple < (9, 2), reason="needs numbers in [tool.pytest]")
def test_native_toml_values_work(project):
    project.suite(rows(1))
    project.write(
        "pyproject.toml",
        '[tool.pytest]\nmemory_system = ["rag"]\nmemory_suite = ["suite.json"]\n'
        "memory_top_k = 5\nmemory_strict = true\n",
    )
    project.run().assert_outcomes(passed=1)
    assert project.report()["runs"][0]["conditions"]["k"] == 5


def test_the_environment_beats_ini_and_dotenv_fills_its_gaps(project, server, monkeypatch):
    project.system(LOGGING)
    project.ini("memory_llm = from-ini")
    project.write(".env", "\ufeffLLM_MODEL=from-file\r\nexport EMBEDDING_MODEL='small'\r\n")
    monkeypatch.setenv("LLM_MODEL", "from-environment")
    project.run("--memory-system=mine", project.suite(rows(1)))
    assert "(20, 4000, {}, ('from-environment', 'small'))" in project.events()


def test_no_variable_turns_the_reader_on(project, server, monkeypatch):
    monkeypatch.setenv("LLM_MODEL", "m")
    monkeypatch.setenv("JUDGE_MODEL", "m")
    project.run(RAG, project.suite(rows(1)))
    assert project.report()["runs"][0]["mode"] == "evidence"
    assert not server.requests


def test_paths_in_ini_are_relative_to_it(project, monkeypatch):
    project.suite(rows(1))
    project.ini("memory_suite = suite.json", "memory_report = out")
    monkeypatch.chdir(project.pytester.mkdir("deeper"))
    project.run(RAG).assert_outcomes(passed=1)
    assert project.report("out")["status"] == "passed"


def test_a_spaced_path_that_moves_the_root_is_caught(project, monkeypatch):
    project.write("data/x.json", rows(1))
    project.write("data/pytest.ini", "[pytest]")
    project.write("app/pytest.ini", "[pytest]\nmemory_min = overall=1")
    monkeypatch.chdir(project.path / "app")
    message = project.refuses(RAG, "--memory-suite", "../data/x.json")
    assert "Type --memory-suite=../data/x.json" in message


def test_a_spaced_path_inside_the_project_is_fine(project):
    project.ini()
    project.write("cases/ana.memory.yaml", CASE)
    project.run(RAG, "--memory-suite", "cases").assert_outcomes(passed=2)


def test_suites_with_one_file_name_stay_apart(project):
    project.run(RAG, project.suite(rows(1), "a/x.json"), project.suite(rows(2), "b/x.json"))
    runs = project.report()["runs"]
    assert {run["suite"]: run["overall"]["scored"] for run in runs} == {
        "a/x.json": 1,
        "b/x.json": 2,
    }


def test_an_option_that_is_a_key_reaches_no_report(project):
    project.system("Notebook.search = lambda self, query: {}[self.scope.options['api_key']]")
    option = "--memory-option=api_key=hunter-22"
    assert project.run("--memory-system=notebook", project.suite(rows(1)), option).ret == 10
    assert "[key]" in project.verdicts()[0]["reason"]
    assert not [p for p in project.path.glob("reports/latest/*") if b"hunter-22" in p.read_bytes()]
