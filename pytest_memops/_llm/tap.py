"""One instance's line to the relay: what it spent, and whether a call of its failed for good."""

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from http import HTTPStatus

from pytest_memops._errors import QuestionError, RunHalted
from pytest_memops._files import fingerprint
from pytest_memops._json_server import Incoming, Outgoing
from pytest_memops._llm.chat import RefusedError, Relayed
from pytest_memops._llm.replies import GENERATING, Reply
from pytest_memops._llm.service import Service
from pytest_memops._protocol import LLMConfig
from pytest_memops._results import Call, Stage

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


class Tap:
    def __init__(self, service: Service, config: LLMConfig, heir: Callable[["Tap"], "Tap"]) -> None:
        self._service = service
        self._heir = heir
        self._lock = threading.Lock()
        self._draws = Counter[str]()
        #: By substance: the request while it is under way, and then its error if it failed.
        self._unanswered: dict[str, Incoming | QuestionError] = {}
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

    def respond(self, incoming: Incoming, route: str, query: str) -> Outgoing:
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

    def _request(self, incoming: Incoming, route: str, query: str) -> Relayed:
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

    def _forward(self, request: Relayed, calls: list[Call]) -> Outgoing:
        reply = self._service.forward(request, calls)
        settings = self._service.settings
        if request.body and request.route in GENERATING:
            self._soundness.add(is_sound := _is_sound(request, reply))
            self.notes |= set() if is_sound else {f"A reply of its model was {_FLAWS}"}
        if settings.max_cost is not None and request.body and request.model not in settings.prices:
            self.notes.add(f"--memory-max-cost has no price for its calls to {request.model}")
        is_stream = request.body and request.body.get("stream")
        return Outgoing(200, reply.text, {"Content-Type": "text/event-stream"} if is_stream else {})


def _is_sound(request: Relayed, reply: Reply) -> bool:
    limits = map((request.body or {}).get, _OUTPUT_LIMITS)
    is_meant = any(isinstance(limit, int) and limit <= _FEW_TOKENS for limit in limits)
    is_cut = reply.finish_reason == "length" and not is_meant
    return not (reply.is_blank or reply.is_malformed or is_cut)


def _passed_on(error: QuestionError) -> Outgoing:
    outgoing = Outgoing.error(HTTPStatus.BAD_GATEWAY, str(error))
    if isinstance(error, RefusedError):
        outgoing = Outgoing(error.status, error.body)
    # The relay has done the retrying, and OpenAI's SDKs obey this.
    return replace(outgoing, headers={"x-should-retry": "false"})
