"""Each key goes to the address that it is meant for, and to no other."""

import pytest
from starlette.responses import PlainTextResponse
from starlette.testclient import TestClient

from builders import rows
from cloud_services import KEY, MemOSCloud
from pytest_memops._llm.endpoint import find_endpoint
from pytest_memops._plugin import distribution
from pytest_memops._systems.adapters import everos_host
from pytest_memops._util.errors import InputError
from scripted_server import ScriptedServer, failure

ELSEWHERE = "http://127.0.0.1:9/v1"


@pytest.fixture
def run(project, server, monkeypatch):
    """Runs one question with these variables and files, in which URL is the server's."""
    monkeypatch.delenv("LLM_BASE_URL")
    monkeypatch.delenv("LLM_API_KEY")

    def run(shell, files=None, *arguments):
        for name, value in (each.split("=", 1) for each in shell.split()):
            monkeypatch.setenv(name, value.replace("URL", server.url))
        for name, text in (files or {}).items():
            project.write(name, text.replace("=URL", f"={server.url}").replace("; ", "\n"))
        suite = project.suite(rows(1))
        return project.run("--memory-system=rag", "--memory-reader=m", suite, *arguments)

    return run


def keys_sent(server):
    return {request.key for request in server.requests}


@pytest.mark.parametrize(
    ("shell", "key"),
    [
        ("OPENAI_BASE_URL=URL OPENAI_API_KEY=own-1 MEMTENSOR_API_KEY=other-1", "own-1"),
        ("OPENAI_BASE_URL=URL ANTHROPIC_API_KEY=other-1", "none"),
        ("LLM_BASE_URL=URL OPENAI_API_KEY=other-1", "none"),
        (f"LLM_BASE_URL=URL OPENAI_BASE_URL={ELSEWHERE} OPENAI_API_KEY=other-1", "none"),
        ("LLM_BASE_URL=URL OPENAI_API_KEY=other-1 API_KEY=own-1", "own-1"),
        ("LLM_BASE_URL=URL ANTHROPIC_BASE_URL=URL ANTHROPIC_API_KEY=own-1", "own-1"),
        ("OPENAI_BASE_URL=URL LLM_API_KEY=own-1", "own-1"),
    ],
)
def test_a_vendor_s_key_goes_only_to_the_url_in_its_own_variable(run, server, shell, key):
    assert run(shell).ret == 0
    assert keys_sent(server) == {key}


@pytest.mark.parametrize(
    ("shell", "files", "key"),
    [
        ("LLM_API_KEY=other-1", {".env": "LLM_BASE_URL=URL; LLM_API_KEY=own-1"}, "own-1"),
        ("LLM_API_KEY=other-1", {".env": "OPENAI_BASE_URL=URL; OPENAI_API_KEY=own-1"}, "own-1"),
        ("LLM_API_KEY=other-1", {".env": "LLM_BASE_URL=URL", "api.md": "own-1"}, "own-1"),
        # As after load_dotenv() in a conftest
        (
            "OPENAI_BASE_URL=URL OPENAI_API_KEY=other-1",
            {".env": "OPENAI_BASE_URL=URL; OPENAI_API_KEY=own-1"},
            "own-1",
        ),
        ("LLM_BASE_URL=URL", {".env": f"LLM_BASE_URL={ELSEWHERE}; LLM_API_KEY=other-1"}, "none"),
        ("LLM_BASE_URL=URL LLM_API_KEY=own-1", {".env": "LLM_API_KEY=other-1"}, "own-1"),
        ("LLM_API_KEY=own-1", {".env": "LLM_BASE_URL=URL; API_KEY=the-apps-1"}, "own-1"),
        ("LLM_API_KEY=own-1", {".env": "LLM_BASE_URL=URL", "api.md": "Routes; key: <k>"}, "own-1"),
    ],
)
def test_a_url_takes_the_key_that_stands_beside_it(run, server, shell, files, key):
    assert run(shell, files).ret == 0
    assert keys_sent(server) == {key}


@pytest.mark.parametrize(
    ("text", "keys"),
    [
        ("export HF_TOKEN=other-1", {"none"}),
        ("own-1; export HF_TOKEN=other-1; GITHUB_TOKEN=$(gh auth token)", {"own-1"}),
        ("export SOME_KEY=own-1; export STRIPE_KEY=other-1; hf_other1", {"own-1"}),
        ("export TEAM_KEY=own-1; WANDB_API_KEY=other-1; SECRET_KEY=other-2", {"own-1"}),
        ("export OPENAI_API_KEY=other-1; export GROQ_KEY=other-2; MAX_TOKENS=4000", {"none"}),
        ("export OPENAI_BASE_URL=URL; export OPENAI_API_KEY=own-1", {"own-1"}),
    ],
)
def test_other_tokens_in_a_key_file_are_never_sent(run, server, text, keys):
    assert run("LLM_BASE_URL=URL", {"api.md": text}).ret == 0
    assert keys_sent(server) == keys


@pytest.mark.parametrize(
    ("url", "key"),
    [
        ("https://api.openai.com/v1", "openai-1"),
        ("https://api.anthropic.com/v1", "anthropic-1"),
        ("https://api.together.xyz/v1", "together-1"),
        ("https://api.openai.com.example/v1", "none"),
        ("https://notopenai.com/v1", "none"),
    ],
)
def test_a_vendor_s_key_is_chosen_for_its_own_host(tmp_path, url, key):
    (tmp_path / "key.md").write_text("export TOGETHER_API_KEY=together-1")
    keys = {"OPENAI_API_KEY": "openai-1", "ANTHROPIC_API_KEY": "anthropic-1"}
    assert find_endpoint({"LLM_BASE_URL": url, **keys}, tmp_path).keys == (key,)


@pytest.mark.parametrize(("variable", "is_sent"), [("LLM", False), ("OPENAI", True)])
def test_openai_s_headers_go_only_where_its_key_may(run, server, variable, is_sent):
    ambient = "OPENAI_ORGANIZATION=org-1 OPENAI_ORG_ID=org-2 OPENAI_PROJECT_ID=project-1"
    run(f"{variable}_BASE_URL=URL {ambient} OPENAI_CUSTOM_HEADERS=X-Gateway-Key:other-1")
    headers = server.requests[0].headers
    assert headers["OpenAI-Organization"] == ("org-1" if is_sent else None)
    assert ("OpenAI-Project" in headers) == is_sent
    assert is_sent or "X-Gateway-Key" not in headers


def test_the_header_and_a_401_name_the_variable_in_use(project, run, server):
    server.script = lambda request: failure(401)
    result = run("", {".env": "OPENAI_BASE_URL=URL; OPENAI_API_KEY=own-1"})
    result.stdout.fnmatch_lines(["memops: calls go to 127.0.0.1:* from OPENAI_API_KEY in .env"])
    assert "check the key in OPENAI_API_KEY in .env" in project.report()["problems"][0]


def test_a_401_without_a_key_names_the_variable_to_set(project, run, server):
    server.script = lambda request: failure(401)
    assert run("LLM_BASE_URL=URL OPENAI_API_KEY=other-1").ret == 10
    problem = project.report()["problems"][0]
    assert "set LLM_API_KEY" in problem
    assert "another address: OPENAI_API_KEY" in problem


def test_a_worker_uses_the_controller_s_key(run, server):
    files = {".env": "LLM_BASE_URL=URL; LLM_API_KEY=own-1"}
    assert run("LLM_API_KEY=other-1", files, "-n1").ret == 0
    assert keys_sent(server) == {"own-1"}


def test_no_key_is_sent_in_clear_to_a_worker_on_another_machine():
    check = distribution.refuse_secrets_in_clear
    check(["socket=127.0.0.1:8888//chdir=/srv", "ssh=host.example", "2*popen"], ["LLM_API_KEY"])
    check(["socket=host.example:8888"], [])
    with pytest.raises(InputError, match="LLM_API_KEY over the network"):
        check(["chdir=/srv//socket=host.example:8888"], ["LLM_API_KEY"])


def test_score_gives_a_third_party_no_key_of_openai_s(project, server, memops, monkeypatch):
    monkeypatch.delenv("LLM_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", "other-1")
    project.suite(rows(1))
    project.write_lines("answers.jsonl", [{"question_id": "q0", "hypothesis": "wq0w"}])
    assert memops("score", "m", "answers.jsonl", "suite.json")[0] == 0
    assert keys_sent(server) == {"none"}


@pytest.mark.parametrize(
    ("shell_key", "dotenv", "key_file"),
    [
        ("other-1", f"MEMOS_API_KEY={KEY}", ""),
        ("other-1", "", KEY),
        ("", "", f"export HF_TOKEN=other-1\nexport MEMOS_API_KEY={KEY}"),
    ],
)
def test_a_cloud_adapter_pairs_its_key_too(project, monkeypatch, shell_key, dotenv, key_file):
    monkeypatch.setattr("pytest_memops._systems.adapters.api_client._POLL_SECONDS", 0.001)
    monkeypatch.setenv("MEMOS_API_KEY", shell_key)
    with ScriptedServer(MemOSCloud()) as cloud:
        project.write(".env", f"MEMOS_BASE_URL={cloud.url}/api/openmem/v1\n{dotenv}")
        project.write("memos_api.md", key_file)
        project.run("--memory-system=memos-cloud", project.suite(rows(1)))
    assert keys_sent(cloud) == {f"Token {KEY}"}


def test_the_local_everos_server_answers_only_its_own_run():
    client = TestClient(everos_host.require_token(PlainTextResponse("memories"), "ours"))
    assert client.get("/").status_code == 401
    assert client.get("/", headers={"Authorization": "Bearer theirs"}).status_code == 401
    assert client.get("/", headers={"Authorization": "Bearer ours"}).text == "memories"
