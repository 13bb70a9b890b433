"""An OpenAI-compatible server on 127.0.0.1 whose replies a test scripts."""

import base64
import json
import math
import re
import struct
import threading
import time
import zlib
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Request:
    number: int
    path: str
    key: str
    body: dict
    at: float
    headers: object = None

    @property
    def model(self):
        return self.body["model"]

    @property
    def is_embedding(self):
        return self.path.endswith("/embeddings")

    @property
    def inputs(self):
        texts = self.body["input"]
        return [texts] if isinstance(texts, str) else texts

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    def tag(self, name):
        return "\n".join(re.findall(rf"<{name}\b[^>]*>\n(.*?)\n</{name}>", self.prompt, re.DOTALL))


@dataclass
class Response:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def completion(text, finish_reason="stop", usage=None):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = usage or {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return Response(200, {"model": "scripted", "choices": [choice], "usage": usage})


def failure(status, message="scripted failure", code=None, **headers):
    headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
    return Response(status, {"error": {"message": message, "code": code}}, headers)


def bag_of_words(text, dimensions=256):
    """A unit vector, so that texts which share words are close."""
    vector = [0.0] * dimensions
    for word in set(re.findall(r"\w+", text.lower())) or {""}:
        vector[zlib.crc32(word.encode()) % dimensions] += 1
    length = math.hypot(*vector)
    return [value / length for value in vector]


def embeddings(request, dimensions=256):
    vectors = [
        bag_of_words(t, request.body.get("dimensions") or dimensions) for t in request.inputs
    ]
    if request.body.get("encoding_format") == "base64":
        vectors = [base64.b64encode(struct.pack(f"<{len(v)}f", *v)).decode() for v in vectors]
    data = [{"object": "embedding", "index": i, "embedding": v} for i, v in enumerate(vectors)]
    usage = {"prompt_tokens": 10 * len(data), "total_tokens": 10 * len(data)}
    return Response(200, {"object": "list", "model": request.model, "data": data, "usage": usage})


def faithful(request):
    """As a reader it repeats the memories. As a judge it looks for the gold in the response."""
    if "<response>" not in request.prompt:
        return request.tag("memory") or "I don't know."
    found = request.tag("gold").lower() in request.tag("response").lower()
    return "Yes, it has the gold." if found else "No, the gold is absent."


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        key = self.headers["Authorization"].removeprefix("Bearer ")
        response = self.server.respond(self.path, key, body, self.headers)
        is_json = not isinstance(response.body, bytes)
        payload = json.dumps(response.body).encode() if is_json else response.body
        self.send_response(response.status)
        self.send_header("Content-Type", "application/json" if is_json else "text/html")
        for name, value in {"Content-Length": len(payload), **response.headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def handle(self):
        with suppress(ConnectionError, json.JSONDecodeError):  # a client that was stopped
            super().handle()

    def log_message(self, *args):
        pass


class ScriptedServer(ThreadingHTTPServer):
    """`embed` replies to requests for embeddings, and `script` to all others."""

    request_queue_size = 256

    def __init__(self, script=faithful, latency=0.0, embed=embeddings):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.latency, self.embed = script, latency, embed
        self.requests = []
        self.in_flight = self.peak = 0
        self._lock = threading.Lock()
        self.url = f"http://127.0.0.1:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    def respond(self, path, key, body, headers=None):
        with self._lock:
            request = Request(len(self.requests) + 1, path, key, body, time.monotonic(), headers)
            self.requests.append(request)
            self.in_flight += 1
            self.peak = max(self.peak, self.in_flight)
        try:
            time.sleep(self.latency)
            response = (self.embed if request.is_embedding else self.script)(request)
            return completion(response) if isinstance(response, str) else response
        finally:
            with self._lock:
                self.in_flight -= 1
