"""The loopback server behind `Scope.llm`. Systems get a token for it, and never the real key."""

import re
import secrets
import threading
from dataclasses import dataclass, replace
from functools import cache
from http import HTTPStatus

from pytest_memops._core.protocol import LLMConfig
from pytest_memops._core.results import Call
from pytest_memops._llm.callers import Caller
from pytest_memops._llm.chat import RefusedError
from pytest_memops._llm.client_thread import ClientThread
from pytest_memops._llm.session import RelaySession
from pytest_memops._util import json_server
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.json_server import JsonRequest, JsonResponse, JsonServer
from pytest_memops._util.secrets import RELAY_TOKEN

# No segment can start with a dot, so no route leads out from under the endpoint's base URL.
_ROUTE = re.compile(r"/v1/+(\w[\w.-]*(?:/\w[\w.-]*)*)/?(\?[\w=&.%-]*)?", re.ASCII)


@dataclass(frozen=True)
class _Grant:
    """What a token stands for."""

    session: RelaySession
    client: ClientThread
    base_url: str


def _error_response(error: QuestionError) -> JsonResponse:
    response = JsonResponse.error(HTTPStatus.BAD_GATEWAY, str(error))
    if isinstance(error, RefusedError):
        response = JsonResponse(error.status, error.body)
    # The relay has done the retrying, and OpenAI's SDKs obey this.
    return replace(response, headers={"x-should-retry": "false"})


class Relay:
    """The server that passes systems' calls on to the endpoint, and counts them by session."""

    def __init__(self) -> None:
        self._grants: dict[str, _Grant] = {}
        self._server = JsonServer(
            (json_server.LOOPBACK, 0), self._grants.__contains__, self._respond, self._refused
        )
        serve = self._server.serve_forever
        threading.Thread(target=serve, name="memops-relay", daemon=True).start()

    def admit(self, session: RelaySession, client: ClientThread, offered: LLMConfig) -> LLMConfig:
        """Return the `Scope.llm` through which the session's instance reaches the offered model."""
        json_server.bypass_proxies()
        token = RELAY_TOKEN + secrets.token_hex(16)
        self._grants[token] = _Grant(session, client, offered.base_url)
        url = f"http://{json_server.LOOPBACK}:{self._server.server_port}/v1"
        return replace(offered, base_url=url, api_key=token)

    def _respond(self, incoming: JsonRequest) -> JsonResponse:
        grant = self._active_grant(incoming.token)
        if not grant.session.is_open:
            return JsonResponse.error(HTTPStatus.GONE, "no history is being tested.")
        if not (route := _ROUTE.fullmatch(incoming.path)):
            cause = "only routes under /v1/ are relayed."
            if incoming.body:
                self._refused(incoming.token, cause)
            return JsonResponse.error(HTTPStatus.NOT_FOUND, cause)
        return self._forward(grant, incoming, route[1], route[2] or "")

    def _forward(
        self, grant: _Grant, incoming: JsonRequest, route: str, query: str
    ) -> JsonResponse:
        session, body = grant.session, incoming.body if incoming.method == "POST" else None
        caller = Caller(session, (session,))
        call = session.begin(caller, grant.base_url, route, body, query=query)
        call.is_abandoned = lambda: incoming.is_abandoned
        calls: list[Call] = []
        try:
            reply = grant.client.forward(call.request, calls)
        except QuestionError as error:
            call.fail(error)
            if body and not session.is_open:  # its client may be serving the next instance
                self._active_grant(incoming.token).session.fail(str(error))
            return _error_response(error)
        finally:
            call.count(calls)
        call.succeed(reply)
        return JsonResponse(200, reply.text, {"Content-Type": call.request.content_type})

    def _refused(self, token: str, cause: str) -> None:
        if token in self._grants:
            self._active_grant(token).session.fail(f"the relay refused it: {cause}")
            return
        # It may be any program's, so it cannot be allowed to end a run.
        for grant in list(self._grants.values()):
            grant.session.notes.add("The relay refused a call that lacked the key in Scope.llm")

    def _active_grant(self, token: str) -> _Grant:
        """Return the token's grant or, once its session is closed, the newest open one's.

        A token outlives its instance, since a system may keep one client for all of them.
        """
        grant = self._grants[token]
        if grant.session.is_open:
            return grant
        others = reversed(list(self._grants.values()))
        return next((other for other in others if other.session.is_open), grant)


shared_relay = cache(Relay)
