"""A model client that a system builds itself is relayed, with no change to the system's code."""

import asyncio
import json
import re
import socket
import subprocess
import sys
import textwrap
import threading
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from urllib.request import urlopen

import anthropic
import httpx
import httpx2
import openai
import pytest

from builders import rows
from pytest_memops import evaluate
from scripted_server import Response, ScriptedServer, completion, events, failure, said

KEY = "sk-the-users-own-key"

AGENT = """
    import openai, pytest

    client = openai.OpenAI()

    class Agent:
        def __init__(self, scope):
            self.said = []

        def chat(self, message):
            self.said.append({"role": "user", "content": message.text})
            try:
                reply = client.chat.completions.create(model="small", messages=self.said)
            except Exception:
                return "Sorry, something went wrong."
            return reply.choices[0].message.content

    @pytest.fixture(scope="session")
    def agent():
        return Agent
"""


def recite(request):
    return " ".join(line for line in request.prompt.splitlines() if "opens with" in line) or "Oh."


@pytest.fixture(autouse=True)
def _no_certificates(monkeypatch):
    """Each new client would read them all, which takes longer than its calls."""
    monkeypatch.setattr("ssl.SSLContext.load_verify_locations", lambda *args, **options: None)


@pytest.fixture
def model(monkeypatch):
    """The server that the environment names to both vendors' clients."""
    with ScriptedServer(recite) as server:
        for vendor, path in ("OPENAI", "/v1"), ("ANTHROPIC", ""):
            monkeypatch.setenv(f"{vendor}_BASE_URL", server.url + path)
            monkeypatch.setenv(f"{vendor}_API_KEY", KEY)
        yield server


@pytest.fixture
def _at_the_vendor(monkeypatch):
    monkeypatch.setattr("pytest_memops._llm.interception._PLAIN_HOST", re.compile("127.0.0.1"))


@pytest.fixture
def client(model):
    with openai.OpenAI(max_retries=0) as client:
        yield client


@pytest.fixture
def score(tmp_path, monkeypatch):
    """Evaluates an agent, on histories of two messages and a question each."""
    monkeypatch.chdir(tmp_path)

    def score(agent, histories=1, **options):
        (tmp_path / "suite.json").write_text(json.dumps(rows(histories)))
        return evaluate(agent, suite="suite.json", **options)

    return score


def agent(ask):
    """An agent that gives `ask` all that it was told, and hides any failure."""

    class Agent:
        def __init__(self, scope):
            self.scope, self.said = scope, []

        def chat(self, message):
            self.said.append(message.text)
            try:
                return ask("\n".join(self.said), self.scope)
            except Exception:  # noqa: BLE001
                return "Sorry."

    return Agent


def async_agent(ask):
    class Agent(agent(ask)):
        async def chat(self, message):
            self.said.append(message.text)
            try:
                return await ask("\n".join(self.said), self.scope)
            except Exception:  # noqa: BLE001
                return "Sorry."

    return Agent


def asking(text):
    return {"model": "small", "messages": [{"role": "user", "content": text}]}


def chat(client, text, scope=None, **more):
    return client.chat.completions.create(**asking(text), **more).choices[0].message.content


def chat_streamed(client, text, scope):
    stream = client.chat.completions.create(**asking(text), stream=True)
    return "".join(chunk.choices[0].delta.content or "" for chunk in stream)


def respond(client, text, scope, **more):
    return client.responses.create(model="small", input=text, **more).output_text


def respond_streamed(client, text, scope):
    with client.responses.stream(model="small", input=text) as stream:
        return stream.get_final_response().output_text


def embed(client, text, scope):
    assert len(client.embeddings.create(model="small", input=text).data[0].embedding) == 256
    return text


def message(client, text, scope):
    return client.messages.create(**asking(text), max_tokens=99).content[0].text


def message_streamed(client, text, scope):
    with client.messages.stream(**asking(text), max_tokens=99) as stream:
        return stream.get_final_text()


def outcomes(report):
    return [verdict.outcome for verdict in report.verdicts]


def spent(report, figure):
    costs = report.runs[0].cost
    return sum(getattr(costs[stage], figure) for stage in costs if " in " in stage)


@pytest.mark.parametrize("workers", [[], ["-n", "2"]], ids=["alone", "xdist"])
def test_an_agent_is_scored_as_it_is(project, model, workers):
    project.write("conftest.py", textwrap.dedent(AGENT))
    arguments = "--memory-system=agent", project.suite(rows(2))
    result = project.run(*arguments, *workers)
    assert result.ret == 0
    assert project.overall()["correct"] == 2
    assert "llm in add" in result.stdout.str()
    costs = project.report()["runs"][0]["cost"]
    made = len(model.requests)
    assert costs["llm in add"]["calls"] + costs["llm in search"]["calls"] == made
    assert {request.key for request in model.requests} == {KEY}

    model.script = lambda request: failure(503, retry_after_ms=1)
    assert project.run(*arguments).ret == 0
    assert len(model.requests) == made

    result = project.run(*arguments, *workers, "--memory-no-cache")
    assert result.ret == 10
    assert "answered 503" in project.report()["problems"][0]
    assert result.stdout.str().count("ERROR at call") == 1
    assert result.outlines[-2] == "INVALID: no result for 2 questions."
    result.assert_outcomes(errors=2)


def test_a_late_dotenv_decides_where_calls_go(project, monkeypatch):
    for name in "OPENAI_BASE_URL", "OPENAI_API_KEY":
        monkeypatch.setenv(name, "")  # so that what load_dotenv sets is undone
        monkeypatch.delenv(name)
    late = (
        "import dotenv, os\ndotenv.load_dotenv('app.env')\nassert os.environ['OPENAI_BASE_URL']\n"
    )
    with ScriptedServer(recite) as own:
        late += f"assert os.environ['OPENAI_BASE_URL'] == '{own.url}'\n"
        project.write("app.env", f"OPENAI_BASE_URL={own.url}\nOPENAI_API_KEY={KEY}\n")
        project.write("conftest.py", late + textwrap.dedent(AGENT))
        assert project.run("--memory-system=agent", project.suite(rows(1))).ret == 0
    assert [request.key for request in own.requests] == [KEY] * 3
    assert project.report()["runs"][0]["cost"]["llm in add"]["calls"] == 2


@pytest.mark.usefixtures("_cold_start")
def test_a_library_that_a_method_imports_is_relayed_and_none_is_imported_for_it(project, model):
    project.system("""
        import sys

        class Mine(Notebook):
            def add(self, session):
                log("httpx2" in sys.modules)
                import httpx2
                body = {"model": "small", "input": session.turns[0].content}
                httpx2.post(os.environ["OPENAI_BASE_URL"] + "/embeddings", json=body)
                super().add(session)
    """)
    suite = project.suite(rows(1))
    assert project.pytester.runpytest_subprocess("--memory-system=mine", suite).ret == 0
    assert project.events()[1] == "False"
    assert project.report()["runs"][0]["cost"]["embedding in add"]["calls"] == 2


@pytest.mark.parametrize(
    ("make", "ask"),
    [
        *((openai.OpenAI, ask) for ask in (chat, chat_streamed, respond, respond_streamed, embed)),
        (anthropic.Anthropic, message),
        (anthropic.Anthropic, message_streamed),
    ],
)
def test_each_api_is_counted_cached_and_never_fails_unseen(model, score, make, ask):
    with make(max_retries=0) as client:
        system = agent(partial(ask, client))
        first, second = (score(system, price="small=1e6/0") for _ in range(2))
        assert outcomes(first) == outcomes(second) == ["correct"]
        assert len(model.requests) == spent(first, "calls") == spent(second, "cache_hits") == 3
        assert (
            spent(first, "money") == spent(first, "input_tokens") == (30 if ask is embed else 300)
        )
        assert all(each.verdicts[0].used_llm for each in (first, second))

        model.script = model.embed = lambda request: failure(500)
        assert score(system, no_cache=True).status == "invalid"


def test_an_async_client_is_relayed(model, score):
    async def ask(text, scope):
        async with openai.AsyncOpenAI(max_retries=0) as client:
            stream = await client.chat.completions.create(**asking(text), stream=True)
            return "".join([chunk.choices[0].delta.content or "" async for chunk in stream])

    assert outcomes(score(async_agent(ask))) == outcomes(score(async_agent(ask))) == ["correct"]
    assert len(model.requests) == 3
    model.script = breaks_off
    assert outcomes(score(async_agent(ask), no_cache=True)) == ["error"]


def test_a_request_goes_out_as_its_client_made_it(model, score):
    azure = {"azure_endpoint": model.url, "api_version": "1", "api_key": "azure-key-1234"}
    with openai.AzureOpenAI(**azure, default_headers={"X-Team": "blue"}) as client:
        assert spent(score(agent(partial(chat, client))), "calls") == 3
        chat(client, model.requests[0].prompt)
    relayed, direct = model.requests[0], model.requests[-1]
    assert relayed.path == "/openai/deployments/small/chat/completions?api-version=1"
    assert (relayed.headers.items(), relayed.body) == (direct.headers.items(), direct.body)


def breaks_off(request):
    whole = said(request, "Noted.")
    return Response(200, whole.body[:40], whole.headers | {"Content-Length": 999})


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        (lambda request: failure(401, "bad key"), "answered 401: bad key"),
        (lambda request: failure(429), "answered 429"),
        (lambda request: Response(200, b"<html>Sign in</html>"), "something other than"),
        (lambda request: events({"error": {"message": "overloaded"}}), "overloaded"),
        (lambda request: events({"choices": [{"delta": {"content": "No"}}]}), "broke off"),
        (breaks_off, "failed in mid-reply"),
    ],
)
def test_a_hidden_failure_is_an_error_and_is_not_cached(model, client, score, script, cause):
    system, model.script = agent(partial(chat_streamed, client)), script
    assert cause in score(system).problems[0]
    model.script = recite
    assert outcomes(score(system)) == ["correct"]
    assert len(model.requests) == 4


@pytest.mark.parametrize("step", ["interception._destination", "cache.ReplyCache.find"])
def test_a_fault_of_the_relay_is_no_wrong_answer(client, score, monkeypatch, step):
    monkeypatch.setattr(f"pytest_memops._llm.{step}", lambda *args, **options: 1 / 0)
    assert "the relay raised ZeroDivisionError" in score(agent(partial(chat, client))).problems[0]


def test_a_server_that_is_down_or_slow_is_an_error(model, client, score):
    with ScriptedServer() as gone:
        down = client.with_options(base_url=gone.url)
    assert "ConnectError" in score(agent(partial(chat, down))).problems[0]
    model.latency = 0.5
    hasty = client.with_options(timeout=0.02)
    assert "Timeout" in score(agent(partial(chat, hasty))).problems[0]


def test_a_call_that_the_agent_stops_waiting_for_is_an_error(model, score):
    async def ask(text, scope):
        async with openai.AsyncOpenAI() as client:
            model.script = lambda request: (loop.call_soon_threadsafe(call.cancel), "Late.")[1]
            loop = asyncio.get_running_loop()
            call = asyncio.create_task(client.chat.completions.create(**asking(text)))
            await asyncio.wait([call])
        return "Sorry."

    assert "gave up waiting" in score(async_agent(ask)).problems[0]


@pytest.mark.parametrize(("status", "outcome"), [(503, "error"), (404, "wrong")])
def test_an_outage_of_a_vendors_service_is_an_error(model, client, score, status, outcome):
    model.script = lambda request: failure(status)
    with anthropic.Anthropic(max_retries=0) as other:
        for ask in (
            lambda text, scope: client.vector_stores.search("vs_1", query=text),
            lambda text, scope: client.moderations.create(input=text),
            lambda text, scope: other.messages.count_tokens(**asking(text)),
        ):
            assert outcomes(score(agent(ask))) == [outcome]


def test_a_cut_reply_is_not_cached(model, client, score):
    model.script = lambda r: completion("Oh", "length") if r.number == 3 else recite(r)
    system = agent(partial(chat, client))
    assert [outcomes(score(system)) for _ in range(2)] == [["wrong"], ["correct"]]


@pytest.fixture(params=["method", "pool", "queue", "task"])
def route(request, model):
    """An agent whose calls are made in each way, and whether they can be traced to a history."""
    client, pool = openai.OpenAI(max_retries=1), ThreadPoolExecutor(2)
    loop_bound = {}

    async def call(text):
        async with openai.AsyncOpenAI(max_retries=1) as client:
            return (await client.chat.completions.create(**asking(text))).choices[0].message.content

    async def work(queue):
        while True:
            text, answer = await queue.get()
            try:
                answer.set_result(await call(text))
            except openai.APIError as error:
                answer.set_exception(error)

    async def by_queue(text, scope):
        loop = asyncio.get_running_loop()
        if loop not in loop_bound:
            loop_bound[loop] = (queue := asyncio.Queue()), asyncio.create_task(work(queue))
        loop_bound[loop][0].put_nowait((text, answer := loop.create_future()))
        return await answer

    with client, pool:
        yield {
            "method": (agent(partial(chat, client)), True),
            "task": (async_agent(lambda text, scope: asyncio.create_task(call(text))), True),
            "pool": (agent(lambda text, scope: pool.submit(chat, client, text).result()), False),
            "queue": (async_agent(by_queue), False),
        }[request.param]


def test_a_failure_that_the_sdk_mends_is_no_outage(model, score, route):
    def script(request):
        is_first_try = request.headers["x-stainless-retry-count"] == "0"
        if is_first_try and "q1" in request.prompt:
            return failure(503, retry_after_ms=30)
        return recite(request)

    model.script = script
    assert outcomes(score(route[0], 2)) == ["correct"] * 2
    assert spent(score(route[0], 2), "calls") == 0


def test_a_failure_spoils_each_history_that_could_have_made_it(model, score, route, monkeypatch):
    monkeypatch.setattr("pytest_memops._llm.interception._SLACK_SECONDS", 0)
    system, is_traced = route
    model.script = lambda request: failure(400) if request.number == 1 else recite(request)
    model.latency = 0.05
    report = score(system, 2)
    assert sorted(outcomes(report)) == ["correct" if is_traced else "error", "error"]
    assert spent(report, "calls") == len(model.requests) - 1


def test_an_agents_own_retry_mends_a_failure_in_its_own_task(model, score):
    async def call(text):
        async with openai.AsyncOpenAI(max_retries=0) as client:
            with suppress(openai.APIError):
                await client.chat.completions.create(**asking(text))
            return (await client.chat.completions.create(**asking(text))).choices[0].message.content

    def script(request):
        is_new = [each.prompt for each in model.requests].count(request.prompt) == 1
        return failure(500) if is_new and "Locker" in request.prompt else recite(request)

    model.script = script
    system = async_agent(lambda text, scope: asyncio.create_task(call(text)))
    assert outcomes(score(system, 2)) == ["correct"] * 2


def test_histories_that_ask_the_same_at_once_go_on_as_the_next_run_will(model, client, score):
    both = threading.Barrier(2, timeout=10)
    model.script = lambda r: f"Reply {r.number}." if r.number > 2 else f"Reply {both.wait()}."

    class Agent:
        def __init__(self, scope):
            self.text = ""

        def chat(self, message):
            self.text += message.text
            self.text += chat(client, self.text)
            return self.text

    score(Agent, 2)
    assert spent(score(Agent, 2), "calls") == 0


@pytest.mark.usefixtures("_at_the_vendor")
def test_the_scopes_id_does_not_defeat_the_cache(model, client, score):
    def ask(text, scope):
        reply = chat(client, f"{scope.id}\n{text}", user=scope.id, metadata={"of": scope.id})
        assert reply.startswith(scope.id)
        return reply

    model.script = lambda request: request.prompt
    assert outcomes(score(agent(ask))) == outcomes(score(agent(ask))) == ["correct"]
    assert len(model.requests) == 3


def test_a_reply_that_streams_the_id_in_pieces_is_not_replayed(model, client, score):
    model.script = lambda request: request.prompt
    system = agent(lambda text, scope: chat_streamed(client, scope.id, scope))
    assert score(system).verdicts[0].answer != score(system).verdicts[0].answer
    assert len(model.requests) == 6


@pytest.mark.usefixtures("_at_the_vendor")
def test_users_who_said_different_things_share_no_reply(model, client, score):
    def ask(text, scope):
        latest = text.splitlines()[-1]
        return chat(client, "What opens it?" if "?" in latest else latest, user=scope.id)

    def remembering(request):
        own = [each for each in model.requests if each.body["user"] == request.body["user"]]
        return " ".join(each.prompt for each in own)

    model.script = remembering
    assert outcomes(score(agent(ask), 2, concurrency=1)) == ["correct"] * 2


@pytest.mark.parametrize(
    "naming",
    [
        lambda user: {"user": user},
        lambda user: {"metadata": {"user_id": user}},
        lambda user: {"extra_headers": {"X-Session-Key": user}},
        lambda user: {"extra_headers": {"Authorization": f"Bearer sk-{user}"}},
    ],
)
def test_an_endpoint_that_is_the_memory_is_tested_in_every_run(model, client, score, naming):
    def ask(text, scope):
        latest = text.splitlines()[-1]
        return chat(client, "What opens it?" if "?" in latest else latest, **naming(scope.id))

    def user(request):
        return re.search(r"[0-9a-f]{32}", f"{request.body} {request.headers}")[0]

    model.script = lambda r: " ".join(one.prompt for one in model.requests if user(one) == user(r))
    assert outcomes(score(agent(ask), 2, concurrency=1)) == ["correct"] * 2
    model.script = lambda request: "I forget."
    assert outcomes(score(agent(ask), 2)) == ["wrong"] * 2


def test_a_new_key_in_the_environment_keeps_the_cache(model, score, monkeypatch):
    for key in KEY, "sk-the-users-next-key":
        monkeypatch.setenv("OPENAI_API_KEY", key)
        with openai.OpenAI() as client:
            assert outcomes(score(agent(partial(chat, client)))) == ["correct"]
    assert len(model.requests) == 3


def test_a_frameworks_ids_and_times_do_not_defeat_the_cache(model, client, score):
    def ask(text, scope):
        prompt = f"{uuid.uuid4()} {datetime.now(UTC).isoformat()} {datetime.now()} {text}"
        reply = chat(client, prompt, prompt_cache_key=uuid.uuid4().hex)
        assert reply == prompt
        return reply

    model.script = lambda request: request.prompt
    assert outcomes(score(agent(ask))) == outcomes(score(agent(ask))) == ["correct"]
    assert len(model.requests) == 3


ONE, OTHER = "0b7a11c2-5d3e-4f60-8a71-92b3c4d5e6f7", "f1e2d3c4-b5a6-4978-9a0b-1c2d3e4f5a6b"


@pytest.mark.parametrize(
    ("first", "second", "reply"),
    [
        (f"{ONE} {ONE}", f"{ONE} {OTHER}", "They are the same."),
        (ONE, OTHER, f"It ends in {ONE[-4:]}."),
        (ONE, OTHER, ONE.upper()),
        ("2023-05-07 10:00:00", "2023-05-07 22:00:00", "That is in the morning."),
        (*([{"type": "image_url", "image_url": {"url": each}}] for each in (ONE, OTHER)), "A cat."),
    ],
)
def test_an_id_or_a_time_that_may_matter_shares_no_reply(
    model, client, score, first, second, reply
):
    model.script = lambda request: reply
    for content in first, second:
        report = score(agent(lambda text, scope, content=content: chat(client, content)))
        assert spent(report, "calls") == 3


@pytest.mark.parametrize(
    "more",
    [
        lambda scope: {"conversation": "conv_1"},
        lambda scope: {"tools": [{"type": "file_search", "vector_store_ids": ["vs_1"]}]},
        lambda scope: {"prompt": {"id": "pmpt_1"}},
        lambda scope: {"extra_headers": {"X-User": scope.id}},
        lambda scope: {"extra_body": {"user_id": scope.id}},
    ],
)
def test_a_call_that_rests_on_the_servers_state_is_always_sent(client, score, more):
    system = agent(lambda text, scope: respond(client, text, scope, **more(scope)))
    assert [spent(score(system), "calls") for _ in range(2)] == [3, 3]


def test_a_chain_of_responses_is_replayed_until_the_server_forgets_it(model, client, score):
    def chained(last_words):
        class Agent:
            def __init__(self, scope):
                self.last = openai.omit

            def chat(self, message):
                text = message.text.replace("?", last_words)
                reply = client.responses.create(
                    model="m", input=text, previous_response_id=self.last
                )
                self.last = reply.id
                return reply.output_text

        return Agent

    assert [spent(score(chained("?")), "calls") for _ in range(2)] == [3, 0]
    model.script = lambda r: (
        failure(400) if r.body.get("previous_response_id") == "resp_2" else "Oh"
    )
    assert [score(chained("!")).status == "invalid" for _ in range(2)] == [True, False]


def test_another_address_or_a_mock_shares_no_reply(model, client, score):
    mock = httpx.MockTransport(lambda request: httpx.Response(200, json=completion("No.").body))
    with httpx.Client(transport=mock) as mocked:
        url = f"{model.url}/v1/chat/completions"
        post = agent(lambda text, scope: mocked.post(url, json=asking(text)).text)
        assert [spent(score(post), "calls") for _ in range(2)] == [3, 3]
    for path in "/v1", "/v2":
        system = agent(partial(chat, client.with_options(base_url=model.url + path)))
        assert spent(score(system), "calls") == 3


def test_the_cap_stops_the_run(model, client, score):
    report = score(agent(partial(chat, client)), 3, max_tokens=250, concurrency=1)
    assert "max-tokens=250 was reached" in " ".join(report.problems)
    assert len(model.requests) <= 3


def test_a_key_typed_into_a_client_reaches_no_file(model, client, score, tmp_path):
    def script(request):
        return failure(401, request.key) if "?" in request.prompt else request.key

    model.script, key = script, "typed-into-the-code-1234"
    system = agent(partial(chat, client.with_options(api_key=key)))
    assert "401: [key]" in score(system, report="report").problems[0]
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert not [path for path in files if key.encode() in path.read_bytes()]


def test_our_own_calls_and_a_users_judge_are_not_the_systems(model, client, score):
    class Notes:
        def __init__(self, scope):
            self.client = openai.OpenAI(base_url=scope.llm.base_url, api_key=scope.llm.api_key)
            self.notes, self.close = [], self.client.close

        def add(self, session):
            self.notes.append(chat(self.client, session.turns[0].content))

        def search(self, query):
            return self.notes

    async def judge(*arguments, **keywords):
        return bool(chat(client, "Is it right?"))

    report = score(Notes, 3, reader="small", judge=judge, no_cache=True)
    assert (spent(report, "calls"), report.runs[0].cost["reader"].calls) == (6, 3)
    assert len(model.requests) == 12
    assert "past the relay" not in repr(report)


def test_the_fixture_is_relayed_and_a_tests_own_calls_are_not(project, model):
    project.write("conftest.py", textwrap.dedent(AGENT))
    tests = """
        from concurrent.futures import ThreadPoolExecutor
        from conftest import client

        def own():
            client.chat.completions.create(model="own", messages=[{"content": "Hi"}])

        def test_it(memory):
            memory.tell("It opens with plum.")
            own()
            with ThreadPoolExecutor() as pool:
                pool.submit(own).result()
            assert "plum" in memory.ask("What opens it?")
    """
    project.write("test_mine.py", textwrap.dedent(tests))
    for _ in range(2):
        project.run(
            "--memory-system=agent", "--memory-reader=system", "test_mine.py"
        ).assert_outcomes(passed=1)
    assert sorted(request.model for request in model.requests) == ["own"] * 4 + ["small"] * 2

    model.script = lambda request: failure(400)
    result = project.run(
        "--memory-system=agent", "--memory-reader=system", "test_mine.py", "--memory-no-cache"
    )
    assert "a call that the system made to its model failed" in result.stdout.str()


@pytest.mark.parametrize("start", ["Thread(target=work).start()", "pool.submit(work)"])
def test_the_fixtures_background_work_is_relayed_between_its_methods(project, model, start):
    project.system(f"""
        from concurrent.futures import ThreadPoolExecutor
        from contextlib import suppress
        from threading import Event, Thread
        import openai

        client, pool = openai.OpenAI(max_retries=0), ThreadPoolExecutor(1)
        go, done = Event(), Event()

        def call(model):
            with suppress(openai.APIError):
                client.chat.completions.create(model=model, messages=[{{"content": model}}])

        def work():
            go.wait(10)
            call("systems")
            done.set()

        class Mine(Notebook):
            def add(self, session):
                {start}
    """)
    tests = """
        from conftest import call, done, go, pool

        def test_it(memory):
            memory.tell("It opens with plum.")
            go.set()
            done.wait(10)
            pool.submit(call, "tests").result()
            memory.search("What opens it?")
    """
    project.write("test_mine.py", textwrap.dedent(tests))
    for failing, outcome in ("systems", "failed"), ("tests", "passed"):
        model.script = lambda r, failing=failing: failure(400) if r.model == failing else "Oh."
        result = project.run("--memory-system=mine", "test_mine.py", "--memory-no-cache")
        assert result.parseoutcomes().get(outcome) == 1
        assert ("to its model failed" in result.stdout.str()) == (failing == "systems")


def test_all_is_undone_at_the_end(client, score):
    def state():
        classes = httpx.Client, httpx2.Client, httpx2.AsyncClient, socket.socket
        starters = threading.Thread.start, ThreadPoolExecutor.submit
        return [each.send for each in classes], starters, list(sys.meta_path)

    before, during = state(), []
    score(agent(lambda text, scope: during.append(state()) or text))
    assert during[0] != before == state()


def test_without_the_relay_calls_are_only_noticed(model, client, score):
    chat(client, "This opens the connection.")
    for _ in range(2):
        report = score(agent(partial(chat, client)), no_relay=True)
    assert (spent(report, "calls"), len(model.requests)) == (0, 7)
    assert report.verdicts[0].used_llm
    assert report.verdicts[0].used_network


def test_a_model_reached_in_another_way_is_noted(model, client, score):
    def by_urllib(text, scope):
        body = json.dumps(asking(text)).encode()
        with urlopen(f"{model.url}/v1/chat/completions", body) as response:
            return response.read().decode()

    def by_another_api(text, scope):
        return httpx.post(f"{model.url}/v1beta/models/m:generateContent", json=asking(text)).text

    for ask in by_urllib, by_another_api:
        (verdict,) = score(agent(ask)).verdicts
        assert verdict.used_llm
        assert f"model at {model.url.removeprefix('http://')} past the relay" in verdict.notes[0]


def test_a_connection_or_a_process_is_noticed_and_an_event_loop_is_not(model, score):
    def used(act):
        (verdict,) = score(agent(lambda text, scope: (act(), text)[1])).verdicts
        assert (verdict.outcome, verdict.used_llm) == ("correct", False)
        return verdict.used_network, " ".join(verdict.notes)

    assert used(lambda: asyncio.run(asyncio.to_thread(int))) == (False, "")
    address = model.server_address
    assert used(lambda: socket.create_connection(address).close()) == (True, "")
    with socket.create_connection(address) as opened_earlier:
        assert used(lambda: opened_earlier.sendall(b"GET")) == (True, "")
    is_noticed, note = used(lambda: subprocess.run([sys.executable, "-S", "-c", ""], check=True))
    assert is_noticed
    assert "It started a process (python" in note
