"""What real endpoints send back in place of a plain, whole answer."""

import json

import pytest
from tenacity import wait_none

from builders import CHAT, row, rows, turn
from cloud_services import KEY, MemOSCloud
from scripted_server import Response, ScriptedServer, completion, failure, faithful

pytestmark = pytest.mark.usefixtures("_short_waits")

RAG, READER, RULES = "--memory-system=rag", "--memory-reader=m", "--memory-judge=rules"
DOUBT = "No doubt it names a town"


def parts(thinking, answer):
    thought = {"type": "thinking", "thinking": [{"type": "text", "text": thinking}]}
    return [thought, {"type": "text", "text": answer}]


@pytest.mark.parametrize(
    "thinking",
    [
        f"{DOUBT}...</think>",
        f'{DOUBT}, 6" wide, or "Oslo.</think>',
        f"[THINK]{DOUBT}[/THINK]",
        f"{DOUBT}[/THINK]\n",
        f"<think>{DOUBT}</think> <think>Or not</think>",
        f"\ufeff<thought>{DOUBT}</thought>",
        f"<seed:think>{DOUBT}</seed:think>",
        f"\u25c1think\u25b7{DOUBT}\u25c1/think\u25b7",
        f"<|channel|>analysis<|message|>{DOUBT}<|end|><|start|>assistant<|channel|>final<|message|>",
        None,
    ],
)
def test_only_what_follows_the_thinking_is_read(project, server, thinking):
    def script(request):
        answer = "Yes" if "<response>" in request.prompt else "wq0w"
        return completion(thinking + answer if thinking else parts(DOUBT, answer))

    server.script = script
    project.run(RAG, READER, project.suite(rows(1)))
    (verdict,) = project.verdicts()
    assert (verdict["outcome"], verdict["answer"]) == ("correct", "wq0w")


@pytest.mark.parametrize(
    "reply",
    [
        completion("[THINK]It is wq0w, or"),
        completion("<think>Hm.</think>\n<think>It is wq0w, or"),
        completion("It is wq0w, or</think>"),
        completion(parts("It is wq0w", "")),
    ],
)
def test_thinking_without_an_answer_is_no_answer(project, server, reply):
    server.script = lambda request: reply
    project.run(RAG, READER, RULES, project.suite(rows(1)))
    assert project.outcomes() == {"q0": "error"}


@pytest.mark.parametrize("reason", ["length", "MAX_TOKENS", "model_length", "sensitive"])
def test_a_judge_that_is_cut_off_in_mid_thought_gives_no_verdict(project, server, reason):
    server.script = lambda r: completion(DOUBT, reason) if "<response>" in r.prompt else "wq0w"
    project.run(RAG, READER, project.suite(rows(1)))
    assert project.outcomes() == {"q0": "error"}


@pytest.mark.parametrize(
    "verdict", ['No, it says "fine.</think>Yes" and no more.', "No, <think> a </think> Yes is all."]
)
def test_a_marker_that_the_judge_quotes_is_only_text(project, server, verdict):
    server.script = lambda request: verdict
    project.run(RAG, READER, project.suite(rows(1)))
    assert project.outcomes() == {"q0": "wrong"}


@pytest.mark.parametrize(
    "reason", ["error", "abort", "insufficient_system_resource", "network_error", "CANCELLED"]
)
def test_half_an_answer_is_retried_and_never_scored_or_cached(project, server, reason):
    arguments = RAG, READER, RULES, project.suite(rows(1))
    server.script = lambda request: completion("It opens with", reason)
    assert project.run(*arguments).ret == 10
    assert reason in project.report()["problems"][0]

    server.requests.clear()
    server.script = lambda r: completion("It opens with", reason) if r.number == 1 else "wq0w"
    project.run(*arguments)
    assert project.outcomes() == {"q0": "correct"}
    assert project.report()["runs"][0]["cost"]["reader"]["input_tokens"] == 200


def test_a_server_s_own_word_for_a_normal_end_is_accepted(project, server):
    server.script = lambda request: completion(faithful(request), "eos")
    project.run(RAG, READER, project.suite(rows(1))).assert_outcomes(passed=1)


PROSE = "We walked along the river and talked about the garden. " * 1500


def ask_with(project, filler):
    said = [turn("Locker q opens with wqw.", True), turn(filler)]
    suite = project.suite([row("q", sessions={"2023/05/07 (Sun) 10:00": said})])
    return project.run("--memory-system=long-context", READER, RULES, suite)


@pytest.mark.parametrize(
    ("filler", "read"),
    [
        (PROSE, 4096),
        (PROSE, 2050),
        (PROSE, 8191),
        (PROSE, 5000),
        ("我们沿着河边散步。" * 6000, 4096),
    ],
    ids=["window", "half", "one-less", "odd", "chinese"],
)
def test_a_prompt_that_the_server_cut_is_an_error(project, server, filler, read):
    server.script = lambda request: completion("I don't know.", usage={"prompt_tokens": read})
    assert ask_with(project, filler).ret == 10
    assert "cut the prompt to its context window" in project.report()["problems"][0]
    assert len(server.requests) == 1

    server.script = lambda request: "wqw"
    ask_with(project, filler)
    assert project.outcomes() == {"q": "correct"}


@pytest.mark.parametrize(
    ("filler", "usage"),
    [
        (PROSE, {"prompt_tokens": 0}),
        (PROSE, {"prompt_tokens": 10}),
        (PROSE, {"prompt_tokens": 1000}),
        (PROSE, {"prompt_tokens": 16384}),
        (PROSE, {"prompt_tokens": 2048, "prompt_tokens_details": {"cached_tokens": 15000}}),
        (PROSE, {"input_tokens": 2048, "cache_read_input_tokens": 15000}),
        (f"a{' ' * 40_000}{'=' * 20_000}{'x' * 20_000}", {"prompt_tokens": 2048}),
    ],
    ids=["zero", "ten", "thousand", "thrifty", "cached", "cached-apart", "repeats"],
)
def test_a_low_count_that_proves_no_cut_is_accepted(project, server, filler, usage):
    server.script = lambda request: completion("wqw", usage=usage)
    ask_with(project, filler)
    assert project.outcomes() == {"q": "correct"}


@pytest.fixture
def relay(project):
    """Runs a system that posts the body to the route, and goes on whatever comes back."""

    def relay(route, body, *arguments):
        project.system(f"""{CHAT}
class Mine(Notebook):
    def add(self, session):
        try:
            client(self.scope).post({route!r}, body={{"model": "m", **{body!r}}}, cast_to=str)
        except openai.OpenAIError:
            pass
        super().add(session)
""")
        suite = project.suite([row("q", sessions={"2023/05/07": [turn("It is wqw.", True)]})])
        return project.run("--memory-system=mine", "--memory-llm=m", suite, *arguments)

    return relay


def stream(*events):
    lines = [each if isinstance(each, str) else f"data: {json.dumps(each)}" for each in events]
    return Response(200, "".join(f"{line}\n\n" for line in lines).encode())


def delta(content, finish_reason=None):
    return {"choices": [{"delta": {"content": content}, "finish_reason": finish_reason}]}


ASK, INPUT = {"messages": [{"role": "user", "content": "Hi"}]}, {"input": "Hi"}
STREAM, DONE = {"stream": True}, "data: [DONE]"
FAILED = {"object": "response", "status": "failed", "error": {"message": "lost"}, "output": []}
NOTED = {
    "object": "response",
    "status": "completed",
    "error": None,
    "output": [{"type": "message", "content": [{"type": "output_text", "text": "Noted."}]}],
}
UNFINISHED = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}


@pytest.mark.parametrize(
    ("route", "body", "reply"),
    [
        ("responses", INPUT, Response(200, FAILED)),
        ("responses", INPUT, Response(200, UNFINISHED)),
        ("responses", INPUT | STREAM, stream({"type": "response.failed", "response": FAILED})),
        ("responses", INPUT | STREAM, stream({"type": "error", "message": "lost"}, DONE)),
        ("chat/completions", ASK, completion("No", "abort")),
        ("chat/completions", ASK | STREAM, stream(delta("No"), delta("", "error"), DONE)),
        ("chat/completions", ASK | STREAM, stream(delta("No"), "event: error\ndata: lost", DONE)),
        ("chat/completions", ASK | STREAM, stream(delta("No"))),
        ("rerank", {"query": "Hi"}, Response(200, {"error": "lost"})),
        ("responses", {"input": PROSE}, Response(200, NOTED | {"usage": {"input_tokens": 4096}})),
    ],
)
def test_a_relayed_call_that_fails_behind_200_is_a_failure(
    project, server, relay, route, body, reply
):
    server.script = lambda request: reply
    assert relay(route, body).ret == 10
    assert project.outcomes() == {"q": "error"}
    sent = len(server.requests)
    relay(route, body)
    assert len(server.requests) == 2 * sent, "nothing was cached"


THOUGHT = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 5000}
USED = {"usage": {"input_tokens": 100, "output_tokens": 4900}}
MESSAGE_EVENTS = (
    {"type": "message_start", "message": {"content": [], "usage": {"input_tokens": 100}}},
    {"type": "content_block_delta", "delta": {"type": "text_delta", "text": "Noted."}},
    {"type": "message_delta", "delta": {}, "usage": {"output_tokens": 4900}},
    {"type": "message_stop"},
)


@pytest.mark.parametrize(
    ("route", "body", "reply"),
    [
        ("chat/completions", ASK, completion("Noted.", usage=THOUGHT)),
        ("chat/completions", ASK | STREAM, stream({"usage": THOUGHT}, delta("Noted.", "stop"))),
        (
            "responses",
            INPUT | STREAM,
            stream({"type": "response.completed", "response": NOTED | USED}),
        ),
        ("messages", ASK | STREAM, stream(*MESSAGE_EVENTS)),
    ],
)
def test_every_token_of_a_relayed_call_is_counted(project, server, relay, route, body, reply):
    server.script = lambda request: reply
    assert relay(route, body).ret == 0
    cost = project.report()["runs"][0]["cost"]["llm in add"]
    assert (cost["input_tokens"], cost["output_tokens"]) == (100, 4900)


@pytest.mark.parametrize("reason", ["stop", "error"])
def test_thinking_and_failed_replies_count_toward_the_cap(project, server, reason):
    server.script = lambda request: completion("Yes", reason, THOUGHT)
    assert project.run(RAG, READER, project.suite(rows(1)), "--memory-max-tokens=4000").ret == 10
    assert len(server.requests) == 1


def test_the_query_of_an_azure_url_is_kept(project, server, relay, monkeypatch):
    target = "/openai/deployments/m/chat/completions?api-version=2024-10-21"
    monkeypatch.setenv("LLM_BASE_URL", server.url + target)
    relay("chat/completions?seed=1", ASK, READER, RULES)
    assert [request.path for request in server.requests] == [
        target.replace("?", "?seed=1&"),
        target,
    ]
    assert server.requests[0].headers["api-key"] == "sk-secret-1234"


@pytest.mark.parametrize(
    "message", ["API key not valid. Please pass a valid API key.", "API key expired."]
)
def test_a_key_that_is_refused_with_400_is_dropped(project, server, monkeypatch, message):
    monkeypatch.setenv("LLM_API_KEY", "dead-1,live-1")
    refusal = Response(400, [{"error": {"message": message, "status": "INVALID_ARGUMENT"}}])
    server.script = lambda request: refusal if request.key == "dead-1" else faithful(request)
    project.run(RAG, READER, project.suite(rows(1))).assert_outcomes(passed=1)
    assert [request.key for request in server.requests] == ["dead-1", "live-1", "live-1"]


@pytest.mark.parametrize(
    "refusal",
    [
        failure(402, retry_after=0.01),
        Response(402, {"error": {"metadata": {"limit_source": "openrouter_in_flight_budget"}}}),
        failure(429, "Rate limit reached. Reduce the prompt length, or try again later."),
    ],
)
def test_a_refusal_that_passes_by_itself_is_retried(project, server, refusal):
    server.script = lambda request: refusal if request.number == 1 else faithful(request)
    project.run(RAG, READER, project.suite(rows(1))).assert_outcomes(passed=1)


@pytest.mark.parametrize(
    "refusal",
    [
        failure(429, "Request too large for m on tokens per min: Limit 30000, Requested 31538."),
        failure(402, "Over the in-flight budget.", "weight_exceeds_budget"),
    ],
)
def test_a_request_over_the_whole_allowance_fails_alone_and_at_once(project, server, refusal):
    server.script = lambda request: refusal if "q0" in request.prompt else faithful(request)
    project.run(RAG, READER, RULES, project.suite(rows(2)))
    assert project.outcomes() == {"q0": "error", "q1": "correct"}
    assert len(server.requests) == 2


@pytest.fixture
def cloud(monkeypatch):
    monkeypatch.setattr("pytest_memops._systems.adapters.api_client._POLL_SECONDS", 0.001)
    monkeypatch.setattr("pytest_memops._systems.adapters.api_client._BACK_OFF", wait_none())
    with ScriptedServer(MemOSCloud()) as server:
        monkeypatch.setenv("MEMOS_BASE_URL", f"{server.url}/api/openmem/v1")
        monkeypatch.setenv("MEMOS_API_KEY", KEY)
        yield server


@pytest.mark.parametrize("status", [200, 403])
def test_a_write_that_memos_throttles_is_sent_again(project, cloud, status):
    service, throttled = cloud.script, Response(status, {"code": 40309, "message": "slow down"})
    cloud.script = lambda request: throttled if request.number < 8 else service(request)
    project.run("--memory-system=memos-cloud", project.suite(rows(1)))
    assert project.outcomes() == {"q0": "correct"}


@pytest.mark.parametrize(
    ("options", "floor", "outcome"),
    [([], "0.45", "correct"), (["--memory-option=relativity=0.99"], "0.99", "wrong")],
)
def test_the_relativity_floor_can_be_set_and_is_reported(project, cloud, options, floor, outcome):
    project.run("--memory-system=memos-cloud", project.suite(rows(1)), *options)
    assert project.outcomes() == {"q0": outcome}
    assert f'"relativity": "{floor}:' in json.dumps(project.report())
