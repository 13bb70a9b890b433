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
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.files import fingerprint
from pytest_memops._util.json_server import (
    LOOPBACK,
    JsonRequest,
    JsonResponse,
    JsonServer,
    bypass_proxies,
)
from pytest_memops._util.secrets import RELAY_TOKEN

_STAGES: dict[tuple[bool, bool], Stage] = {
    (False, False): "llm in add",
    (False, True): "embedding in add",
    (True, False): "llm in search",
    (True, True): "embedding in search",
}
#: What a request asks, as opposed to how. Asking the same again, in any way, is a retry.
_SUBSTANCE = ("messages", "input", "prompt", "query")
_FLAWS = "blank, cut off, or not the JSON that it asked for"
_OUTPUT_LIMITS = ("max_tokens", "max_completion_tokens", "max_output_tokens")
#: A limit this low is meant to cut the reply off, as after a yes or a no.
_FEW_TOKENS = 16


class RelaySession:
    def __init__(
        self,
        service: ClientThread,
        config: LLMConfig,
        heir: Callable[["RelaySession"], "RelaySession"],
    ) -> None:
        self._service = service
        self._heir = heir
        self._lock = threading.Lock()
        self._draws = Counter[str]()
        #: By substance: the request while it is under way, and then its error if it failed.
        self._unanswered: dict[str, JsonRequest | QuestionError] = {}
        self._calls: list[Call] = []
        self._latest: Relayed | None = None
        self._soundness: set[bool] = set()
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
        """Raises if the system has gone on without a reply, whether or not it said so."""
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
        if self.is_searching and self._soundness == {False}:
            raise QuestionError(f"every reply of the system's model was {_FLAWS}.")

    async def discard_latest_reply(self) -> None:
        """A system that raised may have choked on it, and would again on every later run."""
        if self._latest:
            await self._service.discard(self._latest)

    def respond(self, incoming: JsonRequest, route: str, query: str) -> JsonResponse:
        substance = fingerprint([route, *map(incoming.body.get, _SUBSTANCE)])
        is_inference = any(key in incoming.body for key in _SUBSTANCE)
        calls: list[Call] = []
        if is_inference:
            self._unanswered[substance] = incoming
        try:
            outgoing = self._forward(self._request(incoming, route, query), calls)
        except QuestionError as error:
            if is_inference:
                self._heir(self)._unanswered[substance] = error
            outgoing = _passed_on(error)
        else:
            if not incoming.is_abandoned:
                self._unanswered.pop(substance, None)
        heir = self._heir(self)
        with heir._lock:
            heir._calls += calls if is_inference else []
        return outgoing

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
        reply = self._service.forward(request, calls)
        settings = self._service.settings
        if request.body and request.route in GENERATING:
            self._soundness.add(is_sound := _is_sound(request, reply))
            self.notes |= set() if is_sound else {f"A reply of its model was {_FLAWS}"}
        if settings.max_cost is not None and request.body and request.model not in settings.prices:
            self.notes.add(f"--memory-max-cost has no price for its calls to {request.model}")
        is_stream = request.body and request.body.get("stream")
        return JsonResponse(
            200, reply.text, {"Content-Type": "text/event-stream"} if is_stream else {}
        )


def _is_sound(request: Relayed, reply: Reply) -> bool:
    limits = map((request.body or {}).get, _OUTPUT_LIMITS)
    is_meant = any(isinstance(limit, int) and limit <= _FEW_TOKENS for limit in limits)
    is_cut = reply.finish_reason == "length" and not is_meant
    return not (reply.is_blank or reply.is_malformed or is_cut)


def _passed_on(error: QuestionError) -> JsonResponse:
    outgoing = JsonResponse.error(HTTPStatus.BAD_GATEWAY, str(error))
    if isinstance(error, RefusedError):
        outgoing = JsonResponse(error.status, error.body)
    # The relay has done the retrying, and OpenAI's SDKs obey this.
    return replace(outgoing, headers={"x-should-retry": "false"})


# No segment can start with a dot, so no route leads out from under the endpoint's base URL.
_ROUTE = re.compile(r"/v1/+(\w[\w.-]*(?:/\w[\w.-]*)*)/?(\?[\w=&.%-]*)?", re.ASCII)


class Relay:
    """A token outlives its instance, since a system may keep one client for all of them."""

    def __init__(self) -> None:
        self._sessions: dict[str, RelaySession] = {}
        self._server = JsonServer(
            (LOOPBACK, 0), self._sessions.__contains__, self._respond, self._refused
        )
        threading.Thread(
            target=self._server.serve_forever, name="memops-relay", daemon=True
        ).start()

    def open_session(self, service: ClientThread, offered: LLMConfig) -> RelaySession:
        bypass_proxies()
        token = RELAY_TOKEN + secrets.token_hex(16)
        url = f"http://{LOOPBACK}:{self._server.server_port}/v1"
        config = replace(offered, base_url=url, api_key=token)
        self._sessions[token] = RelaySession(service, config, self._heir)
        return self._sessions[token]

    def _respond(self, incoming: JsonRequest) -> JsonResponse:
        session = self._heir(self._sessions[incoming.token])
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
            self._heir(self._sessions[token]).fail(f"the relay refused it: {cause}")
            return
        # It may be any program's, so it cannot be allowed to end a run.
        for session in list(self._sessions.values()):
            session.notes.add("The relay refused a call that lacked the key in Scope.llm")

    def _heir(self, session: RelaySession) -> RelaySession:
        """Who answers for the tap's calls: itself or, once it is closed, the newest open one."""
        others = () if session.is_open else reversed(list(self._sessions.values()))
        return next((other for other in others if other.is_open), session)


@cache
def shared_relay() -> Relay:
    return Relay()
