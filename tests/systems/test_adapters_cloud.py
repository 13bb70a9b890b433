"""The cloud adapters, against stand-ins on 127.0.0.1."""

import pytest
from tenacity import wait_none

from builders import mixed_rows, row, rows, turn
from cloud_services import KEY, EverOSCloud, MemOSCloud
from scripted_server import Response, ScriptedServer, failure

CLOUDS = {
    "memos-cloud": (MemOSCloud, "MEMOS", "/api/openmem/v1", []),
    "everos": (EverOSCloud, "EVEROS", "", ["--memory-option=server=cloud"]),
}
only_memos = pytest.mark.parametrize("cloud", ["memos-cloud"], indirect=True)


@pytest.fixture(params=CLOUDS)
def cloud(request, project, monkeypatch):
    service, prefix, path, options = CLOUDS[request.param]
    monkeypatch.setattr("pytest_memops._systems.adapters.api_client._POLL_SECONDS", 0.001)
    monkeypatch.setattr("pytest_memops._systems.adapters.api_client._BACK_OFF", wait_none())
    with ScriptedServer(service()) as server:
        monkeypatch.setenv(f"{prefix}_BASE_URL", server.url + path)
        monkeypatch.setenv(f"{prefix}_API_KEY", KEY)
        server.service, server.prefix, server.name = server.script, prefix, request.param
        server.options = f"--memory-system={request.param}", *options
        server.run = lambda *arguments: project.run(*server.options, *arguments)
        yield server


def sent_to(cloud, route):
    return [request for request in cloud.requests if route in request.path]


def test_a_run_waits_for_its_writes_and_removes_only_them(project, cloud):
    cloud.service.stored["a real user"] = ["a real memory"]
    assert cloud.run(project.suite(mixed_rows(2)), "--memory-diagnose").ret == 0
    assert set(project.outcomes().values()) == {"correct"}
    metrics = project.report()["runs"][0]["metrics"]
    assert metrics["formation"] == metrics["session_recall_all@5"] == 1
    assert cloud.service.stored == {"a real user": ["a real memory"]}
    assert len({request.body["user_id"] for request in sent_to(cloud, "search")}) == 4


@only_memos
def test_a_worker_that_inherits_no_key_is_given_it(project, cloud):
    assert (
        cloud.run(project.suite(rows(1)), "--dist=load", "--tx=popen//env:MEMOS_API_KEY=").ret == 0
    )
    assert project.outcomes() == {"q0": "correct"}


def test_the_conformance_checks_pass(cloud):
    checks = ["found", "isolated", "starts-empty", "dates", "undated", "top-k", "huge-turn"]
    checks += ["non-english", "erase"]
    ids = [f"conformance::{cloud.name}[{check}]" for check in checks]
    cloud.run("--memory-check", *ids).assert_outcomes(passed=len(checks))


def test_every_page_and_kind_of_memory_is_listed(project, cloud):
    project.write(
        "test_mine.py",
        "def test_it(memory):\n"
        "    memory.tell(*(f'I prefer tea {n}.' for n in range(120)), 'I row.', at='2023-05-07')\n"
        "    assert len(set(map(str, memory.dump()))) == 121\n"
        "    assert 'I prefer tea 7.' in memory.search('tea 7')[0].text\n",
    )
    cloud.run("test_mine.py", "--memory-top-k=500").assert_outcomes(passed=1)


@pytest.mark.parametrize("route", ["add", "search"])
def test_a_failing_service_gives_no_score(project, cloud, route):
    cloud.script = lambda request: failure(500) if route in request.path else cloud.service(request)
    assert cloud.run(project.suite(rows(1))).ret == 10
    assert project.outcomes() == {"q0": "error"}
    assert len(sent_to(cloud, route)) == (1 if route == "add" else 6), "only reads are repeated"
    assert (bool(sent_to(cloud, "delete")), cloud.service.stored) == (True, {})


def test_a_throttled_write_is_sent_again(project, cloud):
    cloud.script = lambda request: failure(429) if request.number == 1 else cloud.service(request)
    assert cloud.run(project.suite(rows(1))).ret == 0
    assert project.outcomes() == {"q0": "correct"}


@pytest.mark.parametrize(
    ("cloud", "route", "reply"),
    [
        ("memos-cloud", "status", {"code": 0, "data": {"status": "failed"}}),
        ("memos-cloud", "status", {"code": 0, "data": {"status": "running"}}),
        ("memos-cloud", "search", {"code": 50000, "data": {"memory_detail_list": []}}),
        ("memos-cloud", "search", b"<h1>Sign in to the proxy</h1>"),
        ("everos", "flush", {"data": {"status": "no_extraction"}}),
        ("everos", "get", {"data": {"episodes": [], "total_count": 0}}),
    ],
    indirect=["cloud"],
)
def test_a_failure_behind_status_200_gives_no_score(project, cloud, monkeypatch, route, reply):
    monkeypatch.setattr("pytest_memops._systems.adapters.api_client._WAIT_LIMIT_SECONDS", 0.3)
    cloud.script = lambda r: Response(200, reply) if route in r.path else cloud.service(r)
    assert cloud.run(project.suite(rows(1))).ret == 10
    assert project.outcomes() == {"q0": "error"}


def test_a_key_that_the_service_repeats_is_shown_nowhere(project, cloud, monkeypatch):
    monkeypatch.setenv(f"{cloud.prefix}_API_KEY", "mk-mistaken-9")
    result = cloud.run(project.suite(rows(1)), "-v", "--junitxml=reports/junit.xml")
    files = [path for path in (project.path / "reports").rglob("*") if path.is_file()]
    shown = result.stdout.str() + "".join(path.read_text(encoding="utf-8") for path in files)
    assert (result.ret, "[key]" in shown, "mistaken" in shown) == (10, True, False)


def test_a_missing_key_is_refused(project, cloud, monkeypatch):
    monkeypatch.delenv(f"{cloud.prefix}_API_KEY")
    assert f"Set {cloud.prefix}_API_KEY" in project.refuses(*cloud.options)
    assert cloud.requests == []


@only_memos
@pytest.mark.parametrize(
    ("file", "content"),
    [("memos_api.md", f"\ufeff# MemOS\r\n\r\n`{KEY}`\r\n"), (".env", f"MEMOS_API_KEY={KEY}")],
)
def test_the_key_may_be_in_a_file_at_the_root(project, cloud, monkeypatch, file, content):
    monkeypatch.delenv("MEMOS_API_KEY")
    project.ini()
    project.write(file, content)
    suite = project.write("below/suite.json", rows(1))
    monkeypatch.chdir(suite.parent)
    assert cloud.run(f"--memory-suite={suite}").ret == 0


@only_memos
def test_memos_is_told_when_each_message_was_said(project, cloud):
    cloud.run(project.suite(rows(1)))
    times = [request.body["messages"][0]["chat_time"] for request in sent_to(cloud, "add")]
    assert times == ["2023-05-01 10:00:00", "2023-05-07 10:00:00"]


@pytest.mark.parametrize("cloud", ["everos"], indirect=True)
def test_a_date_that_everos_would_misread_is_an_error(project, cloud):
    old = row("q", sessions={"1999/05/07 (Fri) 10:00": [turn("Locker q opens with wqw.", True)]})
    result = cloud.run(project.suite([old]))
    assert (result.ret, "no date before" in result.stdout.str()) == (10, True)
