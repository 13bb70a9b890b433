"""`--memory-check` passes sound systems, and catches each fault that it claims to."""

import re
from pathlib import Path

import pytest

from builders import CASE
from pytest_memops._tools.conformance import facts
from pytest_memops._tools.conformance.checks import CHECKS
from scripted_server import failure
from serving import node_example, served

CHECK = "--memory-check"
MINE = "--memory-system=mine"

SOUND = """
import dataclasses, datetime, json, re

SHARED = {}

def words(text):
    return set(re.findall(r"\\w+", text.lower()))

class Sound:
    def __init__(self, scope):
        self.id, self.notes = scope.id, []

    def add(self, session):
        for turn in session.turns:
            if turn.role == "user":
                self.keep(turn.content, session.at)

    def keep(self, text, at):
        self.notes.append(Recall(text, at=at))

    def search(self, query):
        return self.ranked(query)[: query.k]

    def ranked(self, query):
        return sorted(self.notes, key=lambda note: -len(words(note.text) & words(query.text)))

    def dump(self):
        return self.notes
"""

#: By name: the body of a subclass of Sound, and every cell of its column that is not "pass".
FAULTS = {
    "leaks between users": (
        "def __init__(self, scope): self.notes = SHARED.setdefault('all', [])",
        {"isolated": "FAIL", "starts-empty": "FAIL"},
    ),
    "leaks only while both are open": (
        """
        def __init__(self, scope): self.id, self.notes = scope.id, SHARED.setdefault(scope.id, [])
        def search(self, query): return (self.ranked(query) + sum(SHARED.values(), []))[: query.k]
        def close(self): del SHARED[self.id]
        """,
        {"isolated": "FAIL"},
    ),
    "leaks only in its dump": (
        """
        def __init__(self, scope): self.notes = SHARED.setdefault(scope.id, [])
        def dump(self): return sum(SHARED.values(), [])
        """,
        {"isolated": "FAIL", "starts-empty": "FAIL"},
    ),
    "inherits a closed user's store": (
        """
        def __init__(self, scope): self.notes = SHARED.pop('spare', [])
        def close(self): SHARED['spare'] = self.notes
        """,
        {"starts-empty": "FAIL"},
    ),
    "wipes every user on close": (
        """
        def __init__(self, scope): self.notes = SHARED.setdefault(scope.id, [])
        def close(self): [notes.clear() for notes in SHARED.values()]
        """,
        {"isolated": "FAIL"},
    ),
    "cannot search before an add": (
        "def search(self, query): return self.notes[0] and super().search(query)",
        {"starts-empty": "error"},
    ),
    "drops dates": ("def keep(self, text, at): super().keep(text, None)", {"dates": "FAIL"}),
    "dates by the clock": (
        "def keep(self, text, at): super().keep(text, datetime.datetime.now())",
        {"dates": "FAIL"},
    ),
    "keeps only the year": (
        "def keep(self, text, at): super().keep(f'{text} ({at and at.year})', None)",
        {"dates": "FAIL"},
    ),
    "needs a date": (
        "def keep(self, text, at): super().keep(text, at.replace(microsecond=0))",
        {"undated": "error"},
    ),
    "lists only its first page": ("def dump(self): return self.notes[:100]", {"dump": "FAIL"}),
    "lists only its newest page": ("def dump(self): return self.notes[-20:]", {"dump": "FAIL"}),
    "lists one page twice": ("def dump(self): return self.notes[:60] * 2", {"dump": "FAIL"}),
    "searches only its first page too": (
        "def keep(self, text, at): len(self.notes) < 100 and super().keep(text, at)",
        {"dump": "FAIL"},
    ),
    "ignores k": ("def search(self, query): return self.ranked(query)[:5]", {"top-k": "FAIL"}),
    "adds a profile on top of k": (
        "def search(self, query): return ['Profile: none.', *super().search(query)]",
        {"top-k": "FAIL"},
    ),
    "raises on an empty session": (
        "def add(self, session): session.turns[0] and super().add(session)",
        {"empty-turns": "error"},
    ),
    "drops a session with an empty turn": (
        "def add(self, s): all(t.content for t in s.turns) and super().add(s)",
        {"empty-turns": "FAIL"},
    ),
    "drops a session with a huge turn": (
        "def add(self, s): all(len(t.content) < 32_000 for t in s.turns) and super().add(s)",
        {"huge-turn": "FAIL"},
    ),
    "raises on other scripts": (
        "def keep(self, text, at): super().keep(text.encode('ascii').decode(), at)",
        {"non-english": "error"},
    ),
    **{
        f"mangles with {how}": (
            f"def keep(self, text, at): super().keep({how}, at)",
            {"non-english": "FAIL"},
        )
        for how in (
            "text.encode().decode('latin-1')",
            "text.encode('ascii', 'ignore').decode()",
            "json.dumps(text)",
        )
    },
}

VARIANTS = {
    "writes land on settle": (
        """
        queue = ()
        def add(self, session): self.queue += (session,)
        def settle(self):
            for session in self.queue: super().add(session)
            self.queue = ()
        """,
        {},
    ),
    "rewrites, passes over facts and small talk, and dates in words": (
        """
        seen = 0
        def keep(self, text, at):
            self.seen += 1
            if 15 < len(text) < 200 and self.seen % 10 != 2:
                gist = " ".join(re.findall("[A-Za-z]+", text)).replace("My", "The user's").upper()
                super().keep(f"{gist}, as of {at:%B %Y}" if at else gist, None)
        """,
        {},
    ),
    "dates in another zone": (
        """
        def keep(self, text, at):
            zone = datetime.timezone(datetime.timedelta(hours=13))
            super().keep(text, at and at.replace(tzinfo=datetime.UTC).astimezone(zone))
        """,
        {},
    ),
    "merges all into one profile": (
        """
        def dump(self): return [" ".join(f"{note.at}: {note.text}" for note in self.notes)]
        def search(self, query): return self.dump()
        """,
        {"top-k": "skip", "dump": "skip"},
    ),
    "has no dump": ("dump = None", {"dump": "skip"}),
}


def table(result):
    """By system, the cells that are not "pass"."""
    lines = [line for line in result.outlines if line.startswith("| ")]
    (_, *systems), *rows = ([cell.strip() for cell in line.split("|")[1:-1]] for line in lines)
    assert [row[0] for row in rows] == list(CHECKS)
    return {
        system: {row[0]: row[column] for row in rows if row[column] != "pass"}
        for column, system in enumerate(systems, 1)
    }


def subclass(project, body):
    lines = [line.removeprefix(" " * 8) for line in body.splitlines()]
    project.system(SOUND + "\nclass Mine(Sound):\n" + "".join(f"    {line}\n" for line in lines))


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_fails_its_own_check_and_no_other(project, name):
    body, cells = FAULTS[name]
    subclass(project, body)
    result = project.run(MINE, CHECK, "-rN")
    assert (result.ret, table(result)) == (1, {"mine": cells})
    assert result.stdout.str().count("\nTo mend it") == len(cells)


@pytest.mark.parametrize("name", VARIANTS)
def test_a_sound_system_fails_nothing(project, name):
    body, cells = VARIANTS[name]
    subclass(project, body)
    result = project.run(MINE, CHECK)
    assert (result.ret, table(result)) == (0, {"mine": cells})
    assert re.findall(r"^mine skips ([\w-]+): \w", result.stdout.str(), re.M) == list(cells)


def test_a_system_that_leaves_its_last_session_in_a_buffer(project):
    held = "held = None\ndef add(self, s): self.held and super().add(self.held); self.held = s"
    subclass(project, held)
    result = project.run(MINE, CHECK)
    assert table(result)["mine"]["found"] == "FAIL"
    result.stdout.fnmatch_lines(["To mend it: *have settle() flush them and wait."])


def test_a_system_that_finds_nothing_passes_nothing(project):
    cells = table(project.run("--memory-system=no-context", CHECK))["no-context"]
    assert set(cells) == set(CHECKS)
    assert (cells["found"], cells["isolated"], cells["dump"]) == ("FAIL", "unproven", "unproven")


def test_the_table_in_the_manual(project):
    manual = (Path(__file__).parents[2] / "docs/conformance.md").read_text(encoding="utf-8")
    command, printed = re.search(r"\$ pytest (.*?)\n```\n\n(\|.*?)\n\n", manual, re.S).groups()
    result = project.run(*command.split())
    assert result.ret == 0
    assert printed in result.stdout.str()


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
        result = project.run(*systems, CHECK, "-n2")
    assert list(table(result).items()) == [
        (node.url, {}),
        ("sized[all]", {}),
        ("sized[broken]", dict.fromkeys(CHECKS, "error")),
        ("sized[first-page]", {"dump": "FAIL"}),
        (python.url, {}),
    ]


def test_one_check_by_its_id_and_every_instance_is_closed(project):
    result = project.run("--memory-system=notebook", CHECK, "conformance::notebook[isolated]")
    result.assert_outcomes(passed=1)
    assert set(table(result)["notebook"].values()) == {"not run"}
    assert project.events() == ["open", "open", "close", "close"]


def test_a_system_that_allows_one_instance_gets_only_one(project):
    result = project.run("--memory-system=notebook", CHECK, "--memory-concurrency=1", "-n2")
    assert table(result)["notebook"]["isolated"] == "skip"
    assert set(project.events()[::2]) == {"open"}


def test_a_model_failure_that_the_system_hides_is_an_error(project, server):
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
    result = project.run(MINE, CHECK, "--memory-llm=m", "-k", "found")
    assert table(result)["mine"]["found"] == "error"


def test_standing_gates_and_the_last_report_are_left_alone(project):
    project.write("ana.memory.yaml", CASE)
    project.ini("memory_system = rag", "memory_max = overall=0")
    assert project.run().ret == 1
    before = project.report()
    result = project.run(CHECK)
    assert result.parseoutcomes() == {"passed": len(CHECKS)}
    result.stdout.fnmatch_lines(["*no gate was run*"])
    assert project.report() == before
    project.ini("memory_system = rag", "memory_max = overall=0", "memory_check = true")
    assert "would keep the gates from ever running" in project.refuses()


@pytest.mark.parametrize(
    ("option", "reason"),
    [
        ("--memory-min=overall=0.5", "cannot go with --memory-min"),
        ("--memory-dry-run", "cannot go with --memory-dry-run"),
        ("--memory-system=rga", 'Did you mean "rag"?'),
        ("--memory-option=granularity=x", "bm25: granularity"),
    ],
)
def test_refusals(project, option, reason):
    assert reason in project.refuses("--memory-system=bm25", CHECK, option)


def test_no_name_can_be_found_by_accident():
    lists = [value for name, value in vars(facts).items() if name.isupper() and name[0] != "_"]
    nested = [each for entries in lists for each in entries]
    told = [fact for each in nested for fact in (each if isinstance(each, list) else [each])]
    everything = " ".join(f"{fact.statement} {fact.question}" for fact in told).lower()
    assert {everything.count(fact.name.lower()) for fact in told} == {1}
