"""The agents under fixtures/, on their real packages. `make adapters` installs and names those."""

import json
import os
from pathlib import Path

import pytest

from builders import rows
from scripted_server import ScriptedServer, embeddings, failure, tool_call

FIXTURES = Path(__file__).parents[2] / "fixtures"
EXAMPLES = {"langgraph": "langgraph_agent.py", "openai-agents": "openai_agent.py"}
EXAMPLE = EXAMPLES.get(os.environ.get("MEMOPS_ADAPTER"))

HIDES_FAILURES = """
class Assistant(Assistant):
    async def chat(self, message):
        try:
            reply = super().chat(message)
            return reply if isinstance(reply, str) else await reply
        except Exception:
            return "Sorry, something went wrong."
"""


def assistant(request):
    """A model that saves statements, and answers questions from its prompt and its tools alone."""
    tools = [tool.get("function", tool)["name"] for tool in request.body["tools"]]
    messages = request.body.get("messages") or request.body["input"]
    said = [each["content"] for each in messages if each.get("role") == "user"][-1]
    last = messages[-1]
    if "?" not in said:
        if last.get("role") != "user":
            return "Noted."
        if "save_note" in tools:
            return tool_call(request, "save_note", note=said)
        return tool_call(request, "manage_memory", content=said)
    if "search_memory" not in tools:
        known = request.body["instructions"].splitlines()[1:]
    elif last["role"] == "user":
        return tool_call(request, "search_memory", query=said)
    else:
        known = [memory["value"]["content"] for memory in json.loads(last["content"] or "[]")]
    return " ".join(known) or "I don't know."


@pytest.fixture
def model(monkeypatch):
    with ScriptedServer(assistant, embed=lambda request: embeddings(request, 1536)) as server:
        monkeypatch.delenv("OPENAI_API_BASE", raising=False)  # LangChain would prefer it
        monkeypatch.setenv("OPENAI_BASE_URL", f"{server.url}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", "sk-the-users-own-key")
        # A user who has tracing on. Any trace would come to this server.
        monkeypatch.setenv("LANGSMITH_ENDPOINT", server.url)
        monkeypatch.setenv("LANGSMITH_TRACING", "true")
        yield server
    routes = {request.path.rpartition("/")[2] for request in server.requests}
    assert routes <= {"completions", "responses", "embeddings"}


@pytest.fixture
def source():
    if not EXAMPLE:
        pytest.skip("`make adapters` runs this")
    return (FIXTURES / EXAMPLE).read_text(encoding="utf-8")


@pytest.fixture
def run(source, project, model):
    def run(source, *arguments):
        project.write("conftest.py", source)
        return project.pytester.runpytest_subprocess("--memory-system=agent", *arguments)

    return run


def with_thread_as_user(source):
    before, method = source.split("def chat")
    assert "self.user_id" in method
    return f"{before}def chat{method.replace('self.user_id', 'message.conversation')}"


@pytest.mark.parametrize("name", EXAMPLES.values())
def test_an_example_is_short(name):
    assert len((FIXTURES / name).read_text(encoding="utf-8").splitlines()) < 40


def test_it_is_scored_and_counted_and_a_second_run_is_free(project, model, run, source):
    suite = project.suite(rows(3))
    result = run(source, suite)
    assert (result.ret, project.overall()["correct"]) == (0, 3)
    assert "llm in add" in result.stdout.str()
    made = len(model.requests)
    costs = project.report()["runs"][0]["cost"]
    assert sum(costs[stage]["calls"] for stage in costs if " in " in stage) == made
    assert not [verdict["notes"] for verdict in project.verdicts() if verdict.get("notes")]

    assert (run(source, suite).ret, project.overall()["correct"]) == (0, 3)
    assert len(model.requests) == made


def test_a_hidden_outage_is_exit_10(project, model, run, source):
    def down_for_questions(request):
        return failure(503, retry_after_ms=1) if "?" in request.prompt else assistant(request)

    model.script = down_for_questions
    assert run(source + HIDES_FAILURES, project.suite(rows(2))).ret == 10
    assert "answered 503" in project.report()["problems"][0]


def test_the_thread_id_as_the_user_id_trips_the_gate(project, run, source):
    gated = project.suite(rows(8)), "--memory-baseline=baseline.json"
    assert run(source, *gated, "--memory-update-baseline").ret == 0
    assert run(with_thread_as_user(source), *gated).ret == 1
    assert (project.overall()["correct"], project.overall()["errors"]) == (0, 0)


def test_it_passes_the_checks_unless_the_thread_id_is_the_user_id(run, source):
    chosen = "--memory-check", "-k", "found or isolated or starts-empty"
    run(source, *chosen).assert_outcomes(passed=3)
    result = run(with_thread_as_user(source), *chosen)
    assert result.ret == 1
    result.stdout.fnmatch_lines(["FAILED*found*"])
