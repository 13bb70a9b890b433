"""A system's own model calls: seen, shared with the run's, and never a score when they fail."""

import json
import textwrap

import pytest

from builders import CHAT, rows
from scripted_server import Response, completion, failure

pytestmark = pytest.mark.usefixtures("_short_waits")

HIDES_FAILURES = """
    class Mine(Notebook):
        def add(self, session):
            try:
                self.call(session.turns[0].content)
            except Exception as error:
                log(type(error).__name__)
            else:
                super().add(session)

        def call(self, text):
            chat(self.scope, text)
"""


@pytest.fixture
def run(project, server):
    server.script = lambda request: "Noted."

    def run(system, *arguments, questions=2):
        project.system(CHAT + textwrap.dedent(system))
        suite = project.suite(rows(questions))
        return project.run("--memory-system=mine", "--memory-llm=small", suite, *arguments)

    return run


def calling(body):
    return (
        textwrap.dedent(HIDES_FAILURES)
        + "\n    def call(self, text):\n"
        + textwrap.indent(textwrap.dedent(body), " " * 8)
    )


def cost(project):
    return project.report()["runs"][0]["cost"]


def test_calls_and_tokens_are_counted_by_stage_and_cached(project, server, run):
    system = """
        class Mine(Notebook):
            def add(self, session):
                chat(self.scope, session.turns[0].content)
                super().add(session)

            def search(self, query):
                client(self.scope).embeddings.create(model="vectors", input=query.text)
                return super().search(query)
    """
    arguments = "--memory-diagnose", "--memory-price=small=1e6/0"
    assert run(system, *arguments).ret == 0
    writing, searching = cost(project)["llm in add"], cost(project)["embedding in search"]
    assert (writing["calls"], writing["cache_hits"], writing["money"]) == (3, 1, 300)
    assert (searching["calls"], searching["input_tokens"]) == (2, 20)
    assert {request.key for request in server.requests} == {"sk-secret-1234"}
    assert project.report()["runs"][0]["metrics"]["write_tokens"] == 220

    assert run(system, *arguments, "--memory-max=write_tokens=200").ret == 1
    assert len(server.requests) == 5


def test_the_system_never_holds_the_real_key(project, run):
    run(calling("log(self.scope.llm.api_key)"))
    assert len({*project.events()} - {"open", "close"}) == 2
    assert "sk-secret-1234" not in project.events()


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (failure(500), "answered 500"),
        (failure(400, "no such parameter"), "no such parameter"),
        (failure(401), "No key is left"),
        (completion("", "length"), "no whole reply"),
        (Response(200, b"<html>Sign in</html>"), "something other than a chat completion"),
    ],
)
def test_a_failure_that_the_system_hides_is_an_error(project, server, run, reply, cause):
    server.script = lambda request: reply
    result = run(HIDES_FAILURES)
    assert result.ret == 10
    assert project.overall()["scored"] == 0
    assert cause in " ".join(project.report()["problems"])


def test_only_the_history_whose_call_failed_is_an_error(project, server, run):
    server.script = lambda request: failure(400) if "q1" in request.prompt else "Noted."
    run(HIDES_FAILURES)
    assert project.outcomes() == {"q0": "correct", "q1": "error"}


def test_a_passing_outage_is_retried_for_the_system(project, server, run):
    server.script = lambda request: failure(503) if request.number < 3 else "Noted."
    assert run(HIDES_FAILURES).ret == 0
    assert project.overall()["correct"] == 2


def test_a_system_may_mend_a_refused_request(project, server, run):
    server.script = lambda request: failure(400) if "seed" in request.body else "Noted."
    system = calling("""
        try:
            chat(self.scope, text, seed=1)
        except openai.BadRequestError:
            chat(self.scope, text)
    """)
    assert run(system).ret == 0


def test_a_call_that_the_system_gave_up_on_is_an_error(project, server, run):
    server.latency = 1
    system = calling("""
        sdk = client(self.scope, timeout=0.05, max_retries=0)
        sdk.embeddings.create(model="vectors", input=text)
    """)
    assert run(system, questions=1).ret == 10
    assert "gave up waiting" in project.report()["problems"][0]


def test_a_client_kept_from_an_earlier_history_is_still_watched(project, server, run):
    server.script = lambda request: failure(400) if "q2" in request.prompt else "Noted."
    system = calling("""
        Mine.first_scope = getattr(Mine, "first_scope", self.scope)
        chat(Mine.first_scope, text)
    """)
    run(system, "--memory-concurrency=1", questions=3)
    assert project.outcomes() == {"q0": "correct", "q1": "correct", "q2": "error"}


def test_an_async_system_may_block_on_its_call(run):
    system = """
        class Mine(Notebook):
            async def add(self, session):
                chat(self.scope, session.turns[0].content)
                super().add(session)
    """
    arguments = "--memory-reader=small", "--memory-judge=rules", "--memory-concurrency=1"
    assert run(system, *arguments).ret == 0


def test_the_limit_and_the_cap_are_the_runs_own(project, server, run):
    server.latency = 0.05
    system = calling("""
        from concurrent.futures import ThreadPoolExecutor
        with ThreadPoolExecutor(6) as pool:
            list(pool.map(lambda n: chat(self.scope, f"{text} {n}"), range(6)))
    """)
    assert run(system, "--memory-concurrency=2", "--memory-max-tokens=1000").ret == 10
    assert server.peak == 2
    assert len(server.requests) <= 11
    assert "--memory-max-tokens=1000 was reached" in project.report()["problems"][0]


def test_asking_again_draws_afresh_and_bad_json_is_not_cached(project, server, run):
    server.script = lambda request: "Sorry." if request.number == 1 else "{}"
    system = calling("""
        for _ in range(2 * ("Locker" in text)):
            log(chat(self.scope, text, response_format={"type": "json_object"}))
    """)
    assert "not the JSON that it asked for" in run(system, questions=1).stdout.str()
    run(system, questions=1)
    assert [each for each in project.events() if each not in ("open", "close")] == [
        "Sorry.",
        *["{}"] * 3,
    ]
    assert len(server.requests) == 3


def test_a_reply_that_made_the_system_raise_is_not_served_again(server, run):
    system = """
        class Mine(Notebook):
            def add(self, session):
                assert "Noted." in [chat(self.scope, session.turns[0].content) for _ in range(2)]
    """
    server.script = lambda request: "What?" if "Locker" in request.prompt else "Noted."
    assert run(system, questions=1).ret == 10
    server.script = lambda request: "Noted."
    assert run(system, questions=1).ret == 0
    assert len(server.requests) == 6


@pytest.mark.parametrize("reply", [completion(""), completion("Sure, here", "length")])
def test_a_history_with_no_sound_reply_is_an_error(project, server, run, reply):
    server.script = lambda request: reply
    assert run(HIDES_FAILURES).ret == 10
    assert "every reply of the system's model was blank" in project.report()["problems"][0]


def test_a_call_that_the_relay_refuses_is_a_failed_call(project, run):
    system = calling("""
        sdk = client(self.scope).with_options(base_url=self.scope.llm.base_url.removesuffix("/v1"))
        sdk.embeddings.create(model="vectors", input=text)
    """)
    assert run(system).ret == 10
    assert "the relay refused it" in project.report()["problems"][0]


def test_a_query_string_is_passed_on(server, run):
    system = calling("""
        sdk = client(self.scope, default_query={"api-version": "1"})
        sdk.chat.completions.create(model="small", messages=[{"role": "user", "content": text}])
    """)
    assert run(system).ret == 0
    assert {request.path for request in server.requests} == {"/v1/chat/completions?api-version=1"}


def test_a_call_that_fails_as_the_system_closes_is_not_lost(project, server, run):
    server.script = lambda request: failure(400)
    system = """
        class Mine(Notebook):
            def close(self):
                with contextlib.suppress(Exception):
                    chat(self.scope, "Sum it all up.")
        import contextlib
    """
    assert run(system, questions=1).ret == 10


def test_a_stream_is_passed_on(project, server, run):
    chunks = [{"choices": [{"index": 0, "delta": {"content": word}}]} for word in ("No", "ted")]
    events = "".join(f"data: {each}\n\n" for each in (*map(json.dumps, chunks), "[DONE]"))
    server.script = lambda request: Response(200, events.encode())
    system = calling("""
        stream = client(self.scope).chat.completions.create(
            model="small", messages=[{"role": "user", "content": text}], stream=True
        )
        log("".join(chunk.choices[0].delta.content for chunk in stream))
    """)
    assert run(system, questions=1).ret == 0
    assert project.events().count("Noted") == 2


def test_only_this_run_and_this_endpoint_are_served(project, server, run):
    system = calling("""
        from http.client import HTTPConnection
        llm = self.scope.llm
        for path in "/v1/embeddings", "/v1/../x", "/x":
            key = "guess" if path == "/v1/embeddings" else llm.api_key
            connection = HTTPConnection(llm.base_url.split("/")[2])
            connection.request("POST", path, headers={"Authorization": f"Bearer {key}"})
            log(connection.getresponse().status)
            connection.close()
    """)
    run(system, questions=1)
    assert project.events()[1:4] == ["401", "404", "404"]
    assert not server.requests


def test_what_a_system_says_of_itself_is_recorded(project, run):
    result = run("""
        class Mine(Notebook):
            def describe(self):
                return {"version": 2, "dates": "not kept"}
    """)
    assert project.report()["runs"][0]["about"] == {"version": "2", "dates": "not kept"}
    assert "mine: version: 2; dates: not kept." in result.stdout.str()
