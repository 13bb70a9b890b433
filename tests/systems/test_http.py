"""Systems at a URL: the client, against real servers and against scripted ones."""

import json
import re
import socket
import threading

import pytest

from builders import CASE, mixed_rows, rows
from pytest_memops._util.json_server import JsonResponse
from serving import node_example, scripted, served

TOKEN = "MEMOPS_SERVER_TOKEN"


@pytest.fixture(scope="module")
def rag():
    with served("rag") as process:
        yield process.url


def system(url):
    return f"--memory-system={url}"


def routes(server):
    return [request.path for request in server.requests]


def test_a_served_system_gets_the_verdicts_that_it_gets_in_process(project, rag):
    both = system(rag), "--memory-system=rag"
    assert project.run(*both, "--memory-diagnose", "--memory-sample=24").ret == 0
    remote, local = (
        [
            {**v, "system": "", "used_network": None}
            for v in project.verdicts()
            if v["system"] == name
        ]
        for name in (rag, "rag")
    )
    assert remote == local
    assert {"correct", "wrong"} <= {verdict["outcome"] for verdict in remote}


@pytest.mark.parametrize("source", ["suite", "ana.memory.yaml"])
def test_an_id_with_a_url_can_be_given_back(project, rag, source):
    project.write("ana.memory.yaml", CASE)
    arguments = [system(rag), *([project.suite(rows(2))] if source == "suite" else [])]
    ids = [line for line in project.run(*arguments, "--co", "-q").outlines if "::" in line]
    assert ids[0].startswith(f"{source}::{rag}[")
    project.run(*arguments, ids[0]).assert_outcomes(passed=1)


def test_a_url_can_be_selected_and_gated_by_name(project, rag):
    arguments = system(rag), "--memory-system=no-context", project.suite(mixed_rows(2))
    project.run(*arguments, "-k", f"{rag} and temporal").assert_outcomes(passed=2, deselected=6)
    assert project.run(*arguments, f"--memory-min={rag}:overall=1").ret == 0
    assert project.run(*arguments, f"--memory-max={rag}:overall=0.5").ret == 1


def test_workers_shards_and_a_baseline(project, rag, memops):
    arguments = system(rag), project.suite(rows(6)), "--memory-baseline=b.json"
    assert project.run(*arguments, "-n2", "--memory-update-baseline").ret == 0
    for n in (1, 2):
        assert project.run(*arguments, f"--memory-shard={n}/2", f"--memory-report=s{n}").ret == 0
    assert memops("merge", "s1", "s2", "--report=reports/latest")[0] == 0
    assert (project.overall()["correct"], project.gates()["overall"]) == (6, "held")


def test_a_failure_can_be_shrunk(project, rag, memops):
    assert memops("shrink", "q0", system(rag), project.suite(rows(1)), "--memory-context=2")[0] == 0
    assert "wq0w" in (project.path / "q0.memory.yaml").read_text()


def test_the_memory_fixture_with_a_token_from_dotenv(project):
    project.write(".env", f"\ufeff{TOKEN}=open-sesame-1\r\n")
    project.write(
        "test_mine.py",
        "def test(memory):\n"
        "    memory.tell('I keep bees 🐝.', at='2024-03-02T09:30+02:00')\n"
        "    (found,) = memory.search('bees')\n"
        "    assert (found.text, found.sources) == ('user: I keep bees 🐝.', ('s1t1',))\n"
        "    assert found.at.isoformat() == '2024-03-02T09:30:00+02:00'\n",
    )
    with served("rag") as process:
        project.run("test_mine.py", system(process.url)).assert_outcomes(passed=1)


def test_the_node_example(project, monkeypatch):
    monkeypatch.setenv(TOKEN, "open-sesame-1")
    with node_example() as process:
        arguments = system(process.url), project.suite(rows(3)), "--memory-top-k=1"
        project.run(*arguments, "--memory-diagnose").assert_outcomes(passed=3)
        monkeypatch.setenv(TOKEN, "another")
        assert f"{TOKEN} is not the server's token" in project.refuses(*arguments)


def test_what_a_server_is_sent(project, server):
    opened = {"methods": ["settle", "answer", "describe", "yet-unknown"]}
    replies = {"answer": {"answer": "wq0w"}, "describe": {"description": {"version": "7.7"}}}
    with scripted(open=opened, **replies) as remote:
        url = f"{remote.url}/under/here/"
        options = f"--memory-option={url}:colour=a:b=c", "--memory-llm=m", "--memory-reader=system"
        project.run(system(url), project.suite(rows(1)), *options).assert_outcomes(passed=1)
    sent = {
        request.path.removeprefix("/under/here/v1/"): request.body for request in remote.requests
    }
    assert sorted(sent) == [
        "add",
        "answer",
        "close",
        "describe",
        "hello",
        "open",
        "search",
        "settle",
    ]
    assert sent["open"]["options"] == sent["hello"]["options"] == {"colour": "a:b=c"}
    assert sent["open"]["llm"]["model"] == sent["hello"]["llm"]["model"] == "m"
    assert "sk-secret" not in json.dumps(sent)
    assert sent["add"]["session"]["at"] == "2023-05-07T10:00:00"
    assert "7.7" in json.dumps(project.report())


def test_optional_methods_that_a_server_lacks_are_not_asked_for(project):
    with scripted(search={"recalls": ["Locker q0 opens with wq0w."]}) as remote:
        result = project.run(system(remote.url), project.suite(rows(1)), "--memory-diagnose")
    result.assert_outcomes(passed=1)
    assert routes(remote) == [
        f"/v1/{r}" for r in ("hello", "open", "add", "add", "search", "close")
    ]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (JsonResponse(200, "<html>Sign in</html>"), "should reply with a JSON object, not: <html>"),
        (JsonResponse(200, ""), "should reply with a JSON object"),
        ([], "should reply with a JSON object"),
        ({"results": []}, "missing required field `recalls`"),
        ({"recalls": None}, "Expected `array`, got `null`"),
        ({"recalls": [{"memory": "m"}]}, "missing required field `text`"),
        ({"recalls": [{"text": "m", "at": 1700000000}]}, "`$.recalls[0].at`"),
        ({"recalls": [], "error": "index is down"}, "answered 200: index is down"),
        (JsonResponse.error(500, "index is down"), "answered 500: index is down"),
        (JsonResponse(307, "", {"Location": "/v1/dump"}), "answered 307"),
    ],
)
def test_a_bad_reply_is_an_error_and_never_a_score(project, reply, reason):
    with scripted(search=reply) as remote:
        assert project.run(system(remote.url), project.suite(rows(1))).ret == 10
    (verdict,) = project.verdicts()
    assert verdict["outcome"] == "error"
    assert reason in verdict["reason"]


def hang_up(request):
    request.connection.shutdown(socket.SHUT_RDWR)
    return {}


@pytest.mark.parametrize("reply", [JsonResponse.error(503, "busy"), hang_up])
def test_a_failed_add_is_not_sent_again_and_its_scope_is_closed(project, reply):
    with scripted(add=reply) as remote:
        assert project.run(system(remote.url), project.suite(rows(1))).ret == 10
    assert routes(remote) == ["/v1/hello", "/v1/open", "/v1/add", "/v1/close"]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        ({"protocol": 2}, "speaks protocol 2, not 1"),
        ({"status": "ok"}, "missing required field `protocol`"),
        (JsonResponse(404, "Not Found"), "/v1/hello answered 404"),
        (JsonResponse(401, ""), f"{TOKEN} should hold the server's token"),
    ],
)
def test_a_server_of_something_else_is_refused_before_the_run(project, reply, reason):
    with scripted(hello=reply) as remote:
        assert reason in project.refuses(system(remote.url), project.suite(rows(1)))


def test_an_unreachable_server_is_refused_unless_nothing_is_to_run(project):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unheard.getsockname()[1]}"
        arguments = system(url), project.suite(rows(1))
        assert f"{url} cannot be reached" in project.refuses(*arguments)
        assert project.run(*arguments, "-n2").ret == 4
        assert [project.run(*arguments, flag).ret for flag in ("--co", "--memory-dry-run")] == [
            0,
            0,
        ]
    assert not (project.path / "reports").exists()


@pytest.mark.parametrize(
    "url",
    [
        "http://me:hunter2@127.0.0.1:{}",
        "http://me:1,hunter2@127.0.0.1:{}",
        "http://127.0.0.1:{}/?key=hunter2",
        "http://127.0.0.1:{}#hunter2",
        "ftp://127.0.0.1:{}/hunter2",
        "http://127.0.0.1:{}00/hunter2",
    ],
)
def test_a_url_that_cannot_be_a_name_is_refused_and_not_repeated(project, url):
    with scripted() as remote:
        result = project.run(system(url.format(remote.url.rpartition(":")[2])))
    assert (result.ret, remote.requests) == (4, [])
    assert re.search("--memory-system: a URL", result.stderr.str())
    assert "hunter2" not in result.stdout.str() + result.stderr.str()


def test_an_address_that_cannot_exist(project):
    assert "Invalid IPv4 address" in project.refuses(system("http://127.0.0.999"))


def test_a_call_that_hangs_is_timed_out(project):
    released = threading.Event()
    with scripted(search=lambda request: released.wait() and {"recalls": []}) as remote:
        result = project.run(system(remote.url), project.suite(rows(1)), "--memory-timeout=2")
        released.set()
    assert result.ret == 10
    assert "Raise --memory-timeout" in project.verdicts()[0]["reason"]


def test_the_token_is_sent_but_never_shown(project, monkeypatch):
    monkeypatch.setenv(TOKEN, "open-sesame-1")
    with scripted(search=lambda request: JsonResponse.error(500, f"bad {request.token}")) as remote:
        result = project.run(
            system(remote.url), project.suite(rows(1)), "-l", "--junitxml=reports/x"
        )
    written = [file.read_text() for file in project.path.glob("reports/**/*") if file.is_file()]
    assert "bad [key]" in project.verdicts()[0]["reason"]
    assert "open-sesame" not in "".join([*written, result.stdout.str()])


def test_loopback_goes_through_no_proxy(project, rag, monkeypatch):
    with scripted() as proxy:
        for name in ("http_proxy", "HTTP_PROXY", "ALL_PROXY"):
            monkeypatch.setenv(name, proxy.url)
        for name in ("no_proxy", "NO_PROXY"):
            monkeypatch.delenv(name, raising=False)
        project.run(system(rag), project.suite(rows(1))).assert_outcomes(passed=1)
    assert proxy.requests == []
