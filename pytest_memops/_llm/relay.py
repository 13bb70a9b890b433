"""The loopback server behind `Scope.llm`. Systems get a token for it, and never the real key."""

import re
import secrets
import threading
from dataclasses import replace
from functools import cache
from http import HTTPStatus

from pytest_memops._json_server import LOOPBACK, Incoming, JsonServer, Outgoing, bypass_proxies
from pytest_memops._llm.service import Service
from pytest_memops._llm.tap import Tap
from pytest_memops._protocol import LLMConfig
from pytest_memops._secrets import RELAY_TOKEN

# No segment can start with a dot, so no route leads out from under the endpoint's base URL.
_ROUTE = re.compile(r"/v1/+(\w[\w.-]*(?:/\w[\w.-]*)*)/?(\?[\w=&.%-]*)?", re.ASCII)


class Relay:
    """A token outlives its instance, since a system may keep one client for all of them."""

    def __init__(self) -> None:
        self._taps: dict[str, Tap] = {}
        self._server = JsonServer(
            (LOOPBACK, 0), self._taps.__contains__, self._respond, self._refused
        )
        threading.Thread(
            target=self._server.serve_forever, name="memops-relay", daemon=True
        ).start()

    def open_tap(self, service: Service, offered: LLMConfig) -> Tap:
        bypass_proxies()
        token = RELAY_TOKEN + secrets.token_hex(16)
        url = f"http://{LOOPBACK}:{self._server.server_port}/v1"
        config = replace(offered, base_url=url, api_key=token)
        self._taps[token] = Tap(service, config, self._heir)
        return self._taps[token]

    def _respond(self, incoming: Incoming) -> Outgoing:
        tap = self._heir(self._taps[incoming.token])
        if not tap.is_open:
            return Outgoing.error(HTTPStatus.GONE, "no history is being tested.")
        if not (route := _ROUTE.fullmatch(incoming.path)):
            cause = "only routes under /v1/ are relayed."
            if incoming.body:
                self._refused(incoming.token, cause)
            return Outgoing.error(HTTPStatus.NOT_FOUND, cause)
        return tap.respond(incoming, route[1], route[2] or "")

    def _refused(self, token: str, cause: str) -> None:
        if token in self._taps:
            self._heir(self._taps[token]).fail(f"the relay refused it: {cause}")
            return
        # It may be any program's, so it cannot be allowed to end a run.
        for tap in list(self._taps.values()):
            tap.notes.add("The relay refused a call that lacked the key in Scope.llm")

    def _heir(self, tap: Tap) -> Tap:
        """Who answers for the tap's calls: itself or, once it is closed, the newest open one."""
        others = () if tap.is_open else reversed(list(self._taps.values()))
        return next((other for other in others if other.is_open), tap)


@cache
def shared_relay() -> Relay:
    return Relay()
