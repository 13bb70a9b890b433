"""`--memory-check` through pytest: its table, its exit status, and a gate beside it."""

import pytest

from builders import CASE
from pytest_memops._tools.conformance.checks import CHECKS
from scripted_server import failure
from serving import node_example, served

CHECK = "--memory-check"
MINE = "--memory-system=mine"

SOUND = """
import re

def words(text):
    return set(re.findall(r"\\w+", text.lower()))

class Sound:
    def __init__(self, scope):
        self.notes = []

    def add(self, session):
        self.notes += [Recall(turn.content, at=session.at) for turn in session.turns]

    def search(self, query):
        ranked = sorted(self.notes, key=lambda note: -len(words(note.text) & words(query.text)))
        return ranked[: query.k]

    def dump(self):
        return self.notes
"""


def table(result):
    """By system, the cells of the checks that ran and did not pass."""
    lines = [line for line in result.outlines if line.startswith("| ")]
    (_, *systems), *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    assert [row[0] for row in rows] == list(CHECKS)
    return {
        system: {row[0]: row[column] for row in rows if row[column] not in ("pass", "not run")}
        for column, system in enumerate(systems, 1)
    }


def subclass(project, body):
    lines = [line.removeprefix(" " * 8) for line in body.splitlines()]
    project.system(SOUND + "\nclass Mine(Sound):\n" + "".join(f"    {line}\n" for line in lines))


def test_a_failure_names_the_fault_and_shows_the_turns(project):
    subclass(project, "def __init__(self, scope, shared=[]): self.notes = shared")
    result = project.run(MINE, CHECK, "conformance::mine[starts-empty]")
    assert (result.ret, table(result)) == (1, {"mine": {"starts-empty": "FAIL"}})
    result.stdout.fnmatch_lines(
        [
            "One user was given another's memory.",
            "  told only to that user: *",
            "  recalled: *",
            "To mend it: key every *",
        ]
    )


def test_a_system_that_finds_nothing_fails_once_and_proves_nothing_else(project):
    result = project.run("--memory-system=no-context", CHECK, "-k", "found or isolated or negation")
    cells = {"found": "FAIL", "isolated": "skip", "negation": "skip"}
    assert (result.ret, table(result)) == (1, {"no-context": cells})


def test_the_built_ins_pass(project):
    result = project.run(CHECK, "--memory-system=rag,bm25,long-context,no-context")
    assert result.ret == 0
    assert {cell for cells in table(result).values() for cell in cells.values()} == {"skip"}


def test_fixtures_and_urls_side_by_side_on_workers(project):
    project.system(
        SOUND
        + """
@pytest.fixture(scope="session", params=["all", "first-page", "broken"])
def sized(request):
    size = {"all": None, "first-page": 20}[request.param]
    return type("Sized", (Sound,), {"dump": lambda self: self.notes[:size]})
"""
    )
    with served("rag") as python, node_example() as node:
        systems = [f"--memory-system={name}" for name in (node.url, "sized", python.url)]
        result = project.run(*systems, CHECK, "-n2", "-k", "dump or similar-ids or odd-text")
    assert list(table(result).items()) == [
        (node.url, {}),
        ("sized[all]", {}),
        ("sized[broken]", dict.fromkeys(["similar-ids", "odd-text", "dump"], "error")),
        ("sized[first-page]", {"dump": "FAIL"}),
        (python.url, {}),
    ]


def test_one_check_by_its_id_and_every_instance_is_closed(project):
    result = project.run("--memory-system=notebook", CHECK, "conformance::notebook[isolated]")
    result.assert_outcomes(passed=1)
    assert project.events() == ["open", "open", "close", "close"]


def test_a_system_that_allows_one_instance_gets_only_one(project):
    options = "--memory-concurrency=1", "-n2", "-k", "not capacity and not dump"
    result = project.run("--memory-system=notebook", CHECK, *options)
    assert table(result)["notebook"]["isolated"] == "skip"
    assert set(project.events()[::2]) == {"open"}


def test_a_model_that_is_down_is_an_outage_even_if_the_system_hides_it(project, server):
    server.script = lambda request: failure(400)
    subclass(
        project,
        """
        def __init__(self, scope): self.notes, self.llm = [], scope.llm
        def settle(self):
            import httpx
            body = {"model": self.llm.model, "messages": [{"role": "user", "content": "hi"}]}
            key = {"Authorization": f"Bearer {self.llm.api_key}"}
            url = f"{self.llm.base_url}/chat/completions"
            httpx.post(url, json=body, headers=key, trust_env=False)
        """,
    )
    result = project.run(MINE, CHECK, "--memory-llm=m")
    assert (result.ret, result.stdout.str().count("scripted failure")) == (10, 1)
    assert result.outlines[-2] == f"INVALID: {len(CHECKS)} checks met an outage."
    assert len(result.outlines) < len(CHECKS)
    assert len(server.requests) == 1


@pytest.mark.parametrize(
    ("body", "floor", "workers", "status"),
    [
        ("pass", 0.1, 0, 0),
        ("def search(self, query): return self.notes", 0.1, 0, 1),
        ("def search(self, query): return self.notes", 0.1, 2, 1),
        ("def add(self, s): 'live' in str(s) or super().add(s)", 1, 0, 1),
    ],
)
def test_with_a_typed_gate_one_run_checks_and_asks(project, body, floor, workers, status):
    project.write("ana.memory.yaml", CASE)
    subclass(project, body)
    gate, chosen = f"--memory-min=overall={floor}", "top-k or not conformance"
    result = project.run(MINE, CHECK, gate, f"-n{workers}", "-k", chosen)
    assert result.ret == status
    assert table(result)["mine"] == ({"top-k": "FAIL"} if "search" in body else {})
    assert project.report()["status"] == ("regressed" if floor == 1 else "passed")
    assert "No question was asked" not in result.stdout.str()
    word = "REGRESSED" if floor == 1 else "FAILED" if status else "PASSED"
    assert [*filter(None, result.outlines)][-2].startswith(f"{word}: 1 gate")


def test_checks_that_are_interrupted_have_not_passed(project):
    project.system("def pytest_runtest_logfinish():\n    pytest.exit('stop')")
    result = project.run("--memory-system=rag", CHECK)
    result.stdout.fnmatch_lines(["INTERRUPTED: 1 check passed."])


def test_standing_gates_and_the_last_report_are_left_alone(project):
    project.write("ana.memory.yaml", CASE)
    project.ini("memory_system = rag", "memory_max = overall=0")
    assert project.run().ret == 1
    before = project.report()
    result = project.run(CHECK, "-k", "found")
    assert result.parseoutcomes() == {"passed": 1, "deselected": len(CHECKS) - 1}
    result.stdout.fnmatch_lines(["*no gate was run*"])
    assert project.report() == before
    project.ini("memory_system = rag", "memory_max = overall=0", "memory_check = true")
    assert "would keep the gates from ever running" in project.refuses()


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ("--memory-shard=1/2", "cannot go with --memory-shard"),
        ("--memory-system=rga", 'Did you mean "rag"?'),
        ("--memory-option=granularity=x", "bm25: granularity"),
    ],
)
def test_refusals(project, option, reason):
    assert reason in project.refuses("--memory-system=bm25", CHECK, option)
