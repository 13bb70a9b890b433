"""Servers of memory systems for the tests, each on a free port of 127.0.0.1."""

import json
import shutil
import subprocess
import sys
import threading
from contextlib import contextmanager
from pathlib import Path

import httpcore  # noqa: F401 - httpx loads it late, and pytester would unload it under httpx
import pytest

from pytest_memops._util.json_server import JsonResponse, JsonServer
from warm_server import MAIN

MEMOPS = [sys.executable, "-c", MAIN]
EXAMPLE = Path(__file__).parents[2] / "examples" / "server.mjs"


@contextmanager
def started(*command):
    """Yields the process, with the URL that it printed as `url`."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            process.url = process.stdout.readline().split()[-1]
            yield process
        finally:
            process.terminate()


def served(name):
    return started(sys.executable, "-c", MAIN, "serve", name, "--port=0")


def node_example():
    if not shutil.which("node"):
        pytest.skip("needs Node.js")
    return started("node", EXAMPLE, "0")


@contextmanager
def scripted(**replies):
    """A reply is a JSON value, an `Outgoing`, or a function of the request that gives one."""
    replies = {"hello": {"protocol": 1}, "search": {"recalls": []}, **replies}

    def respond(request):
        server.requests.append(request)
        reply = replies.get(request.path.rpartition("/")[2], {})
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, JsonResponse) else JsonResponse(200, json.dumps(reply))

    with JsonServer(("127.0.0.1", 0), lambda token: True, respond) as server:
        server.url, server.requests = f"http://127.0.0.1:{server.server_port}", []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
