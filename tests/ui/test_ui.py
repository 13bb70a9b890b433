"""The server of `memops ui`, without a browser."""

import json
import os
import socket
import time

import httpx
import pytest
from fastapi.testclient import TestClient

from builders import CASE, conversations, row, rows
from pytest_memops._datasets import starter_folder
from pytest_memops._ui.app import make_app
from pytest_memops._ui.root import Root
from ui_server import serving

ANA = "cases/ana.memory.yaml"


@pytest.fixture
def client(project):
    project.write(ANA, CASE)
    app = make_app(Root(project.path.resolve()), "sesame")
    with TestClient(app, "http://127.0.0.1:8765") as client:
        client.get("/?token=sesame")
        yield client


def get(client, route, **parameters):
    return client.get(f"/api/{route}", params=parameters).json()


def finished(client):
    while (run := get(client, "run")["run"])["running"]:
        time.sleep(0.05)
    return run


def test_a_file_opens_at_its_page_under_the_folder_that_it_was_named_from(project):
    project.write(ANA, CASE)
    with serving(project.path, ANA) as url:
        assert url.startswith("http://127.0.0.1:")
        assert httpx.URL(url).params["path"] == ANA
        assert "main.js" in httpx.get(url, trust_env=False).text


def test_every_route_refuses_whoever_lacks_the_printed_token(project):
    project.write(ANA, CASE)
    pages = ["/", "/main.js", "/shared/base.css", "/report?path=reports/latest", "/nowhere"]
    calls = ["/api/files", f"/api/case?path={ANA}", "/api/run"]
    with serving(project.path) as url, httpx.Client(trust_env=False) as stranger:
        stranger.base_url = url.partition("?")[0]
        for guess in ({}, {"token": ""}, {"token": "0" * 48}, {"token": "é"}):
            for route in (*pages, *calls):
                address = httpx.URL(route).copy_merge_params(guess)
                response = stranger.get(address, headers={"Sec-Fetch-Dest": "document"})
                assert (response.status_code, "token" in response.text) == (403, True)
        for method, route in (("PUT", "case"), ("POST", "run"), ("DELETE", "run")):
            assert stranger.request(method, f"/api/{route}", json={"path": ANA}).status_code == 403
        assert not stranger.cookies


def test_the_token_is_good_for_its_own_server_as_a_cookie_or_a_header(project):
    with (
        serving(project.path) as first,
        serving(project.path) as second,
        httpx.Client(trust_env=False) as user,
    ):
        routes = [httpx.URL(url).join("/api/files") for url in (first, second)]
        header = {"Authorization": f"token {httpx.URL(first).params.get('token')}"}
        assert [user.get(route, headers=header).status_code for route in routes] == [200, 403]
        assert all("HttpOnly" in user.get(url).headers["set-cookie"] for url in (first, second))
        assert [user.get(route).status_code for route in routes] == [200, 200]


def test_a_run_is_not_given_the_token(client, project):
    project.system("import sys\nlog((sys.orig_argv, dict(os.environ)))")
    client.post("/api/run?token=sesame", json={"path": ANA, "system": "notebook"})
    assert finished(client)["report"]
    assert "--memory-system=notebook" in project.events()[0]
    assert "sesame" not in project.events()[0]


def test_the_command_says_what_is_wrong(memops, monkeypatch):
    assert memops("ui", "nowhere") == (4, "ERROR: nowhere: no such file or folder.\n")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        status, said = memops("ui", f"--port={taken.getsockname()[1]}")
    assert (status, "Choose another" in said) == (4, True)
    monkeypatch.setattr("pytest_memops._cli.ui.find_spec", lambda name: None)
    assert "pip install fastapi uvicorn" in memops("ui")[1]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "example.test:8765"},
        {"Host": "127.0.0.1.example.test"},
        {"Origin": "http://127.0.0.1:9"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_other_hosts_and_origins_are_refused(client, headers):
    assert client.get("/api/files", headers=headers).status_code == 403
    assert client.post("/api/run", headers=headers, json={"path": ANA}).status_code == 403
    assert get(client, "run")["run"] is None


def test_nothing_outside_the_root_is_read_or_written(client, project, tmp_path):
    outside = tmp_path / "bo.memory.yaml"
    outside.write_text(CASE, encoding="utf-8")
    (project.path / "link").symlink_to(tmp_path)
    (project.path / "cases/bo.memory.yaml").symlink_to(outside)
    draft = get(client, "case", path=ANA)
    draft["document"]["name"] = "changed"
    relative = os.path.relpath(outside, project.path)
    for path in (str(outside), relative, "link/bo.memory.yaml", "cases/bo.memory.yaml", "a\0"):
        for response in (
            *(client.get(f"/api/{r}", params={"path": path}) for r in ("case", "suite")),
            client.get("/report", params={"path": path}),
            client.put("/api/case", json={**draft, "path": path}),
            client.post("/api/run", json={"path": path}),
        ):
            assert "is outside" in response.json()["error"]
    assert "is a link out" in get(client, "suite", path="cases")["error"]
    assert get(client, "files")["folders"][0]["cases"] == ["ana.memory.yaml"]
    assert "ends in" in client.put("/api/case", json={**draft, "path": "conftest.py"}).text
    assert outside.read_text(encoding="utf-8") == CASE


def test_datasets_are_shown_a_history_at_a_time(client, project):
    project.write("data/long.json", rows(3))
    project.write("data/locomo.json", conversations(2, 4))
    project.write(".venv/x.json", "{}")
    assert [each["path"] for each in get(client, "files")["folders"]] == ["cases", "data"]
    assert len(get(client, "suite", path="data/locomo.json")["histories"][1]["questions"]) == 4
    assert "weather" not in str(get(client, "suite", path="data/long.json"))
    history = get(client, "history", path="data/long.json", number=2)
    (evidence,) = history["questions"][0]["evidence"]
    assert evidence["turn"] == history["sessions"][1]["turns"][0]["id"]
    project.write("data/long.json", [row("new")])
    assert get(client, "suite", path="data/long.json")["histories"][0]["questions"] == ["new"]
    bundled = list(starter_folder().glob("*.memory.yaml"))
    assert len(get(client, "suite", path="starter")["histories"]) == len(bundled) > 0


def test_saving_keeps_the_way_that_the_file_was_saved(client, project):
    before = ("\ufeff# Mine\n" + CASE).replace("\n", "\r\n")
    file = project.write(ANA, before)
    file.chmod(0o600)
    draft = get(client, "case", path=ANA)
    draft["document"]["questions"][0]["answer"] = "Bergen"
    assert client.put("/api/case", json=draft).json()["problem"] is None
    assert file.read_bytes().decode() == before.replace("answer: Oslo", "answer: Bergen")
    assert file.stat().st_mode & 0o777 == 0o600


def test_a_compiled_case_can_be_saved_beside_its_filler(client, project, memops):
    memops("compile", project.write("ana.memory.yaml", CASE), "--sessions=5", "--out=long")
    draft = client.get("/api/case", params={"path": "long/ana.memory.yaml"}).json()
    assert client.put("/api/case", json=draft).json()["problem"] is None


def test_saving_refuses_to_overwrite(client, project):
    draft = get(client, "case", path=ANA)
    file = project.write(ANA, CASE + "# meanwhile\n")
    assert "was changed since" in client.put("/api/case", json=draft).json()["error"]
    assert "exists already" in client.put("/api/case", json={**draft, "stored": None}).text
    assert file.read_text(encoding="utf-8").endswith("meanwhile\n")
    client.put("/api/case", json={**draft, "path": "new/bo.memory.yaml", "stored": None})
    assert (project.path / "new/bo.memory.yaml").read_text(encoding="utf-8") == CASE


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (["questions", 1, "evidence"], "osl", 'evidence "osl" is not a turn id. Did you mean'),
        (["sessions", 1, "at"], "soon", 'at "soon" is not a date'),
        (["sessions", 0, "turns", 1, "assistant"], "", "this turn is empty"),
        (["questions", 0, "answer"], None, 'needs an "answer"'),
        (["questions", 0, "question"], None, "question is missing"),
        (["sessions"], [], "sessions is empty"),
    ],
)
def test_a_fault_is_placed_and_not_saved(client, project, place, value, message):
    draft = get(client, "case", path=ANA)
    entry = draft["document"]
    for step in place[:-1]:
        entry = entry[step]
    entry[place[-1]] = value
    if value is None:
        del entry[place[-1]]
    problem = client.put("/api/case", json=draft).json()["problem"]
    assert problem["place"] == place
    assert problem["message"].startswith(message)
    assert (project.path / ANA).read_text(encoding="utf-8") == CASE


@pytest.mark.parametrize("text", ["a: [", "- a", "sessions: x", "", b"a: \xff"])
def test_a_file_that_the_editor_cannot_hold_is_named(client, project, text):
    project.write(ANA, text)
    assert get(client, "case", path=ANA)["error"].startswith(ANA)


def test_a_pasted_transcript(client):
    text = "User: Hi.\r\nNote: two lines\r\nASSISTANT : no"
    turns = [{"user": "Hi.\nNote: two lines"}, {"assistant": "no"}]
    assert client.post("/api/pasted", json={"text": text}).json() == [{"turns": turns}]
    assert "Start each turn" in client.post("/api/pasted", json={"text": "Hi."}).json()["error"]


@pytest.mark.parametrize("joint", ["[{},\n{}]", "{}\n{}", "[{}, {}]\n[]"])
def test_pasted_messages(client, joint):
    said = ({"role": role, "content": "010", "at": "2024-03-02"} for role in ("user", "assistant"))
    turns = [{"user": "010"}, {"assistant": "010"}]
    sessions = client.post("/api/pasted", json={"text": joint.format(*map(json.dumps, said))})
    assert sessions.json() == [{"at": "2024-03-02", "turns": turns}]
    refusal = client.post("/api/pasted", json={"text": '[{"role": "cat"}]'}).json()["error"]
    assert refusal.startswith("The log: holds no message")


@pytest.mark.parametrize("addopts", ["-qq", "-n2"])
def test_a_run_asks_only_the_suite_in_view_with_gates_off(client, project, addopts):
    project.ini("memory_system = notebook", "memory_baseline = absent.json", f"addopts = {addopts}")
    project.write("cases/bo.memory.yaml", CASE)
    project.write("test_other.py", "raise SystemExit")
    client.post("/api/run", json={"path": ANA})
    run = finished(client)
    assert run["progress"] == [2, 2]
    assert run["report"]["runs"] == [
        {"label": "notebook on ana", "score": "100.0% evidence found (2/2)"}
    ]
    page = client.get("/report", params={"path": run["report"]["path"]})
    assert page.headers["content-security-policy"].startswith("sandbox")


def test_a_run_that_cannot_start_says_why(client):
    for order in ({"system": "http://127.0.0.1:9"}, {"reader": "m -p x"}, {"sample": "-1"}):
        assert "should be" in client.post("/api/run", json={"path": ANA, **order}).json()["error"]
    client.post("/api/run", json={"path": ANA, "system": "rga"})
    assert finished(client)["error"].startswith('there is no memory system "rga"')


def test_a_usage_error_of_a_worker_is_passed_on_without_secrets(client, project, monkeypatch):
    monkeypatch.setenv("MY_API_KEY", "sk-hush-12345678")
    project.ini("addopts = -n1")
    project.system("""
        def pytest_collection_modifyitems():
            raise pytest.UsageError("refused " + os.environ["MY_API_KEY"])
    """)
    client.post("/api/run", json={"path": ANA, "system": "notebook"})
    run = finished(client)
    assert (run["error"].split()[0], run["report"]) == ("refused", None)
    assert "hush" not in run["error"]


def test_a_pytest_that_fails_before_its_plugins_start_leaves_its_log(client, project):
    project.system("import absent_module")
    client.post("/api/run", json={"path": ANA, "system": "notebook"})
    run = finished(client)
    assert (run["error"], run["report"], "absent_module" in run["log"]) == (None, None, True)


def test_one_run_at_a_time_which_can_be_stopped(client, project):
    project.system("""
        import asyncio

        class Mine(Notebook):
            async def search(self, query):
                log("asked")
                await asyncio.sleep(600)

        def pytest_sessionfinish():
            log("wound up")
    """)
    order = {"path": ANA, "system": "mine"}
    client.post("/api/run", json=order)
    while "asked" not in project.events() and get(client, "run")["run"]["running"]:
        time.sleep(0.05)
    assert get(client, "run")["run"]["progress"] == [0, 2]
    assert "still running" in client.post("/api/run", json=order).json()["error"]
    client.delete("/api/run")
    assert finished(client)["stopped"]
    assert project.events()[-1] == "wound up"


def test_a_report_from_before_there_was_a_page_still_opens(client, project):
    project.run("--memory-system=notebook")
    (project.path / "reports/latest/report.html").unlink()
    project.write("coverage/report.json", {"lines": 3})
    assert [each["path"] for each in get(client, "reports")] == ["reports/latest"]
    assert "notebook" in client.get("/report?path=reports/latest").text
