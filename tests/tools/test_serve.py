"""`memops serve`: what it offers, what it refuses, and what it leaves behind."""

import re
import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from builders import rows
from pytest_memops import Query, Scope
from pytest_memops._systems.http.client import RemoteFactory
from pytest_memops._util.json_server import JsonRequest
from serving import MEMOPS, scripted, served, started

MINE = """
import asyncio, numpy, openai

class Mine(Notebook):
    def __init__(self, scope):
        asyncio.get_running_loop()
        self.scope, self.notes = scope, []

    async def add(self, session):
        if "fail" in self.scope.options:
            raise KeyError("no room")
        super().add(session)

    async def search(self, query):
        scores = numpy.float32(0.5), float("nan")
        return [Recall(note.text, score=score) for note, score in zip(self.notes, scores)]

    def answer(self, query):
        llm = self.scope.llm
        with openai.OpenAI(base_url=llm.base_url, api_key=llm.api_key) as client:
            messages = [{"role": "user", "content": query.text}]
            reply = client.chat.completions.create(model=llm.model, messages=messages)
        return reply.choices[0].message.content
"""

LOGGED = """
from pathlib import Path

class Logged:
    def __init__(self, scope):
        self.scope = scope
        Path(f"{scope.id}.open").write_text(str(scope.path))

    def add(self, session): ...

    def search(self, query):
        return ["found"]

    def close(self):
        Path(f"{self.scope.id}.closed").touch()
"""


def post(process, route, **message):
    return httpx.post(f"{process.url}/v1/{route}", json=message, trust_env=False)


def test_your_own_system_with_its_model_and_its_errors(project, server):
    project.system(MINE)
    server.script = lambda request: "wq0w"
    with served("conftest:Mine") as process:
        arguments = f"--memory-system={process.url}", project.suite(rows(1))
        answering = "--memory-reader=system", "--memory-llm=m"
        project.run(*arguments, *answering).assert_outcomes(passed=1)
        assert project.report()["runs"][0]["cost"]["llm in search"]["calls"] == 1
        assert project.run(*arguments, "--memory-option=fail=1").ret == 10
    assert re.search(r"KeyError: 'no room' \(conftest.py:\d+\)", project.verdicts()[0]["reason"])


def test_a_served_system_reaches_the_relay_through_no_proxy(project, server, monkeypatch):
    project.system(MINE)
    with scripted() as proxy, monkeypatch.context() as only_there:
        only_there.setenv("http_proxy", proxy.url)
        only_there.setenv("no_proxy", "example.invalid")
        with served("conftest:Mine") as process:
            only_there.undo()
            arguments = f"--memory-system={process.url}", project.suite(rows(1))
            assert project.run(*arguments, "--memory-reader=system", "--memory-llm=m").ret == 0
    assert (len(server.requests), proxy.requests) == (1, [])


def test_a_built_in_refuses_a_bad_option_before_the_run(project):
    with served("bm25") as process:
        refusal = project.refuses(f"--memory-system={process.url}", "--memory-option=granularity=x")
    assert 'granularity is "session" or "turn"' in refusal


def test_bad_requests_are_refused_and_stopping_closes_what_is_open(project):
    project.write("lib/logged.py", LOGGED)
    with served("lib/logged.py:Logged") as process:
        assert post(process, "open", scope="a1").json() == {"methods": [], "lease": 300}
        replies = [
            post(process, "open", scope="a1"),
            post(process, "open", scope="../a"),
            post(process, "search", scope="b2", query={"text": "q"}),
            post(process, "search", scope="a1", query={}),
            post(process, "dump", scope="a1"),
            post(process, "reset", scope="a1"),
        ]
        assert [reply.status_code for reply in replies] == [409, 400, 404, 400, 404, 404]
        folder = Path((project.path / "a1.open").read_text())
        assert folder.is_dir()
    assert process.returncode == 0
    assert (project.path / "a1.closed").exists()
    assert not folder.exists()


def test_a_dead_clients_instance_is_closed_and_an_idle_clients_is_kept(project):
    project.write("logged.py", LOGGED)
    short_lease = (
        f"import pytest_memops._tools.serve.server as s; s._LEASE_SECONDS = 2; {MEMOPS[-1]}"
    )
    with started(*MEMOPS[:-1], short_lease, "serve", "logged:Logged", "--port=0") as process:
        idle = RemoteFactory(process.url, None)(Scope("idle", project.path))
        post(process, "open", scope="dead")
        for _ in range(300):
            if (project.path / "dead.closed").exists():
                break
            time.sleep(0.1)
        assert post(process, "search", scope="dead", query={"text": "q"}).status_code == 404
        assert [recall.text for recall in idle.search(Query("q"))] == ["found"]
        idle.close()


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["rga"], 'Did you mean "rag"?'),
        (["oracle"], "is a control"),
        (["absent.py:Mine"], "absent.py: there is no such file"),
        (["absent:Mine"], "No module named 'absent'"),
        (["own.py:Recal"], 'Did you mean "Recall"?'),
        (["own.py:notebook"], "is a fixture"),
        (["own:os"], "should be a factory"),
        (["json.py:Mine"], "Rename the file"),
        # Were the host let through, the unknown name would still stop it from listening.
        (["rga", "--host=192.0.2.1"], "Set MEMOPS_SERVER_TOKEN"),
    ],
)
def test_refusals(project, memops, arguments, reason):
    for name in ("own.py", "json.py"):
        project.write(name, (project.path / "conftest.py").read_bytes())
    status, output = memops("serve", *arguments)
    assert status == 4
    assert reason in output


def test_a_built_in_that_cannot_work_is_refused_at_the_start(memops, monkeypatch):
    def check_setup(options, llm):
        raise ValueError("a package is missing.")

    monkeypatch.setattr("pytest_memops._systems.builtin.bm25.Bm25.check_setup", check_setup)
    assert memops("serve", "bm25") == (4, "ERROR: bm25: a package is missing.\n")


def test_a_port_in_use():
    with scripted() as other:
        command = [*MEMOPS, "serve", "rag", f"--port={other.server_port}"]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    assert result.returncode == 4
    assert "Choose another --port" in result.stderr


def test_it_imports_no_package_that_a_system_is_likely_to_pin():
    code = "import sys, pytest_memops._cli.serve; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"httpx", "numpy", "openai", "pydantic", "pytest", "yaml"} & set(imported)


def test_a_waiting_client_is_told_from_a_gone_one_among_a_thousand_open_files():
    fcntl, resource = pytest.importorskip("fcntl"), pytest.importorskip("resource")
    past_select = 1024
    if 0 <= resource.getrlimit(resource.RLIMIT_NOFILE)[0] <= past_select:
        pytest.skip("this process cannot open that many")
    client, low = socket.socketpair()
    with low, socket.socket(fileno=fcntl.fcntl(low, fcntl.F_DUPFD, past_select)) as high:
        request = JsonRequest("POST", "/", "", {}, high)
        with client:
            assert not request.is_abandoned
        assert request.is_abandoned
