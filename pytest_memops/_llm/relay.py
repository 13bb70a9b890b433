"""The loopback server behind `Scope.llm`. Systems get a token for it, and never the real key."""

import re
import secrets
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from functools import cache
from http import HTTPStatus

from pytest_memops._core.protocol import LLMConfig
from pytest_memops._core.results import Call, Stage
from pytest_memops._llm.chat import RefusedError, Relayed
from pytest_memops._llm.client_thread import ClientThread
from pytest_memops._llm.replies import GENERATING, Reply
from pytest_memops._util import json_server
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.files import fingerprint
from pytest_memops._util.json_server import JsonRequest, JsonResponse, JsonServer
from pytest_memops._util.secrets import RELAY_TOKEN

_STAGES: dict[tuple[bool, bool], Stage] = {
    (False, False): "llm in add",
    (False, True): "embedding in add",
    (True, False): "llm in search",
    (True, True): "embedding in search",
}
#: What a request asks, as opposed to how. Asking the same again, in any way, is a retry.
_CONTENT_KEYS = ("messages", "input", "prompt", "query")
_FLAWS = "blank, cut off, or not the JSON that it asked for"
_OUTPUT_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
#: A limit this low is meant to cut the reply off, as after a yes or a no.
_FEW_TOKENS = 16

# No segment can start with a dot, so no route leads out from under the endpoint's base URL.
_ROUTE = re.compile(r"/v1/+(\w[\w.-]*(?:/\w[\w.-]*)*)/?(\?[\w=&.%-]*)?", re.ASCII)


class RelaySession:
    """One system instance's use of the relay: its token, its calls and their failures."""

    def __init__(
        self,
        client: ClientThread,
        config: LLMConfig,
        find_active: Callable[["RelaySession"], "RelaySession"],
    ) -> None:
        self._client = client
        self._active_session = find_active
        self._lock = threading.Lock()
        self._draws = Counter[str]()
        #: By content: the request while it is under way, and then its error if it failed.
        self._unanswered: dict[str, JsonRequest | QuestionError] = {}
        self._calls: list[Call] = []
        self._latest: Relayed | None = None
        self._usable_replies: set[bool] = set()
        self.config = config
        self.notes: set[str] = set()
        self.is_searching = False
        self.is_open = True

    def take_calls(self) -> list[Call]:
        with self._lock:
            calls, self._calls = self._calls, []
        return calls

    def fail(self, cause: str) -> None:
        self._unanswered[cause] = QuestionError(cause)

    def check(self) -> None:
        """Raise if the system has gone on without a reply, whether or not it said so."""
        for state in list(self._unanswered.values()):
            if isinstance(state, RunHalted):
                raise RunHalted(str(state))
            if isinstance(state, QuestionError):
                raise QuestionError(f"a call that the system made to its model failed: {state}")
            if self.is_open and state.is_abandoned:
                raise QuestionError(
                    "the system gave up waiting for its model. Raise its own timeout, or lower "
                    "--memory-concurrency."
                )
            if self.is_searching:
                self.notes.add("It was searched with a call to its model under way. See settle()")
        if self.is_searching and self._usable_replies == {False}:
            raise QuestionError(f"every reply of the system's model was {_FLAWS}.")

    async def discard_latest_reply(self) -> None:
        """Remove the latest reply from the cache, or a system that raised on it always would."""
        if self._latest:
            await self._client.discard(self._latest)

    def respond(self, incoming: JsonRequest, route: str, query: str) -> JsonResponse:
        content = fingerprint([route, *map(incoming.body.get, _CONTENT_KEYS)])
        is_inference = any(key in incoming.body for key in _CONTENT_KEYS)
        calls: list[Call] = []
        if is_inference:
            self._unanswered[content] = incoming
        try:
            response = self._forward(self._request(incoming, route, query), calls)
        except QuestionError as error:
            if is_inference:
                self._active_session(self)._unanswered[content] = error
            response = _error_response(error)
        else:
            if not incoming.is_abandoned:
                self._unanswered.pop(content, None)
        if is_inference:
            active = self._active_session(self)
            with active._lock:
                active._calls += calls
        return response

    def _request(self, incoming: JsonRequest, route: str, query: str) -> Relayed:
        is_embedding = route == "embeddings"
        stage, model = _STAGES[self.is_searching, is_embedding], str(incoming.body.get("model"))
        body = incoming.body if incoming.method == "POST" else None
        request = Relayed(stage, model, route, body, query)
        if is_embedding:
            return request
        # A system that asks again did not like the reply, or wants another sample.
        with self._lock:
            self._draws[key := fingerprint(incoming.body)] += 1
            self._latest = replace(request, draw=self._draws[key])
            return self._latest

    def _forward(self, request: Relayed, calls: list[Call]) -> JsonResponse:
        reply = self._client.forward(request, calls)
        settings = self._client.settings
        if request.body and request.route in GENERATING:
            self._usable_replies.add(is_usable := _is_usable(request, reply))
            if not is_usable:
                self.notes.add(f"A reply of its model was {_FLAWS}")
        if settings.max_cost is not None and request.body and request.model not in settings.prices:
            self.notes.add(f"--memory-max-cost has no price for its calls to {request.model}")
        if request.body and request.body.get("stream"):
            return JsonResponse(200, reply.text, {"Content-Type": "text/event-stream"})
        return JsonResponse(200, reply.text)


def _is_usable(request: Relayed, reply: Reply) -> bool:
    limits = map((request.body or {}).get, _OUTPUT_LIMITS)
    is_meant = any(isinstance(limit, int) and limit <= _FEW_TOKENS for limit in limits)
    is_cut = reply.finish_reason == "length" and not is_meant
    return not (reply.is_blank or reply.is_malformed or is_cut)


def _error_response(error: QuestionError) -> JsonResponse:
    response = JsonResponse.error(HTTPStatus.BAD_GATEWAY, str(error))
    if isinstance(error, RefusedError):
        response = JsonResponse(error.status, error.body)
    # The relay has done the retrying, and OpenAI's SDKs obey this.
    return replace(response, headers={"x-should-retry": "false"})


class Relay:
    """The server that passes systems' calls on to the endpoint, and counts them by session."""

    def __init__(self) -> None:
        self._sessions: dict[str, RelaySession] = {}
        self._server = JsonServer(
            (json_server.LOOPBACK, 0), self._sessions.__contains__, self._respond, self._refused
        )
        serve = self._server.serve_forever
        threading.Thread(target=serve, name="memops-relay", daemon=True).start()

    def open_session(self, client: ClientThread, offered: LLMConfig) -> RelaySession:
        json_server.bypass_proxies()
        token = RELAY_TOKEN + secrets.token_hex(16)
        url = f"http://{json_server.LOOPBACK}:{self._server.server_port}/v1"
        config = replace(offered, base_url=url, api_key=token)
        self._sessions[token] = RelaySession(client, config, self._active_session)
        return self._sessions[token]

    def _respond(self, incoming: JsonRequest) -> JsonResponse:
        session = self._active_session(self._sessions[incoming.token])
        if not session.is_open:
            return JsonResponse.error(HTTPStatus.GONE, "no history is being tested.")
        if not (route := _ROUTE.fullmatch(incoming.path)):
            cause = "only routes under /v1/ are relayed."
            if incoming.body:
                self._refused(incoming.token, cause)
            return JsonResponse.error(HTTPStatus.NOT_FOUND, cause)
        return session.respond(incoming, route[1], route[2] or "")

    def _refused(self, token: str, cause: str) -> None:
        if token in self._sessions:
            self._active_session(self._sessions[token]).fail(f"the relay refused it: {cause}")
            return
        # It may be any program's, so it cannot be allowed to end a run.
        for session in list(self._sessions.values()):
            session.notes.add("The relay refused a call that lacked the key in Scope.llm")

    def _active_session(self, session: RelaySession) -> RelaySession:
        """Return the session or, once it is closed, the newest open one.

        A token outlives its instance, since a system may keep one client for all of them.
        """
        if session.is_open:
            return session
        others = reversed(list(self._sessions.values()))
        return next((other for other in others if other.is_open), session)


shared_relay = cache(Relay)
