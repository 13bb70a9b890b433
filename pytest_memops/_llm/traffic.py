"""Notices a system's code using the network, or calling a model in a way that is not relayed."""

import os
import re
import socket
import ssl
import sys
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import PurePath
from typing import Any

from pytest_memops._llm import callers
from pytest_memops._llm.patches import Patches
from pytest_memops._util.secrets import RELAY_TOKEN

#: A connection that was opened earlier raises no audit event, so these are wrapped too.
_SENDERS = (
    (socket.socket, "send"),
    (socket.socket, "sendall"),
    (ssl.SSLSocket, "send"),
    (ssl.SSLObject, "write"),
)
_STARTS_PROCESS = {"subprocess.Popen", "os.system", "os.posix_spawn", "os.spawn", "os.fork"}
#: What Python itself runs to learn about the machine, as the SDKs have it do for a header.
_ASKS_ABOUT_MACHINE = ("platform", "ctypes.util", "uuid")

_HEAD_BYTES = 4096
_MODEL_REQUEST = re.compile(
    rb"POST \S*?(/completions|/responses|/embeddings|/v1/messages"
    rb"|/threads/[^\s/]+/runs|:\w*(?:[gG]enerateContent|[eE]mbedContents?|[pP]redict)"
    rb"|/converse(?:-stream)?|/model/[^\s/]+/invoke[\w-]*"
    rb"|/(?:chat|generate|embed|rerank)(?=(?s:.*?)(?:ollama|:11434|cohere)))/?[? ]"
)
_HOST = re.compile(rb"\r\nhost: *([\w.:\[\]-]+)", re.IGNORECASE)
_UNSEEN = "not counted or cached, and a failure that it hides is scored as a wrong answer"

_patches = Patches()
#: The connections on which a server in this process replies, such as a test's stand-in for a model.
_serving = weakref.WeakSet[object]()


def start() -> None:
    _add_audit_hook()
    for owner, name in _SENDERS:
        _patches.wrap(owner, name, _noticing)


def stop() -> None:
    _patches.undo()


@cache
def _add_audit_hook() -> None:
    """Add the hook, once. Python cannot remove it, so it does nothing while no system is open."""
    sys.addaudithook(_on_event)


def _on_event(event: str, arguments: tuple[Any, ...]) -> None:
    if event == "socket.connect":
        if callers.watched and not sys._getframe(1).f_code.co_name.endswith("socketpair"):
            _record()
    elif event in _STARTS_PROCESS and callers.watched:
        _on_process(event, arguments)


def _on_process(event: str, arguments: tuple[Any, ...]) -> None:
    frame: Any = sys._getframe(2)
    if event == "os.posix_spawn" and frame.f_globals.get("__name__") == "subprocess":
        return  # it had an event of its own
    while frame:
        if frame.f_globals.get("__name__") in _ASKS_ABOUT_MACHINE:
            return
        frame = frame.f_back
    program = ""
    if event == "subprocess.Popen" and arguments[0]:
        program = f" ({PurePath(os.fsdecode(arguments[0])).name})"
    _record(f"It started a process{program}. If that calls a model, the calls are {_UNSEEN}")


def _noticing(send: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(send)
    def noticed_send(connection: object, data: Any, *args: Any, **options: Any) -> Any:
        with suppress(TypeError):  # `send` says what is wrong with the data
            if len(data) > 1:  # a single byte wakes an event loop
                _on_data(connection, bytes(memoryview(data)[:_HEAD_BYTES]))
        return send(connection, data, *args, **options)

    return noticed_send


def _on_data(connection: object, head: bytes) -> None:
    if head.startswith(b"HTTP/1."):
        _serving.add(connection)
    if connection in _serving:
        return
    if _MODEL_REQUEST.match(head) and RELAY_TOKEN.encode() not in head:
        host = found[1].decode() if (found := _HOST.search(head)) else "some host"
        note = f"It calls a model at {host} past the relay, so those calls are {_UNSEEN}"
        _record(note, is_model=True)
    else:
        _record()


def _record(note: str | None = None, *, is_model: bool = False) -> None:
    if not (caller := callers.find_caller()):
        return
    for session in (caller.session,) if caller.method else caller.suspects:
        session.used_network = True
        session.used_llm |= is_model
        if note and session.account.settings.use_relay:
            session.notes.add(note)
