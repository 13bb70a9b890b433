"""A server of OpenAI's and Anthropic's APIs on 127.0.0.1, whose replies a test scripts."""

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

from pytest_memops._llm import callers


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
        return self.path.partition("?")[0].endswith("/embeddings")

    @property
    def inputs(self):
        texts = self.body["input"]
        return [texts] if isinstance(texts, str) else texts

    @property
    def prompt(self):
        given = [self.body.get(name) for name in ("system", "instructions", "messages", "input")]
        return _text([each for each in given if each])

    def tag(self, name):
        return "\n".join(re.findall(rf"<{name}\b[^>]*>\n(.*?)\n</{name}>", self.prompt, re.DOTALL))


def _text(content):
    if isinstance(content, list):
        return "\n".join(map(_text, content))
    if isinstance(content, dict):
        return _text(content.get("content") or content.get("text") or content.get("output"))
    return content or ""


@dataclass
class Response:
    status: int
    body: object
    headers: dict = field(default_factory=dict)


def completion(text, finish_reason="stop", usage=None):
    choice = {"message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    usage = usage or {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
    return Response(200, {"model": "scripted", "choices": [choice], "usage": usage})


def events(*bodies, end=""):
    """A stream. An event is named by its `type`, if it has one."""
    names = [f"event: {body['type']}\n" if "type" in body else "" for body in bodies]
    lines = [
        f"{name}data: {json.dumps(body)}\n\n" for name, body in zip(names, bodies, strict=True)
    ]
    return Response(200, "".join([*lines, end]).encode(), {"Content-Type": "text/event-stream"})


def said(request, text):
    """The text as the reply of the API that was called, streamed if that was asked for."""
    route = request.path.partition("?")[0].rpartition("/")[2]
    make = {"responses": _as_response, "messages": _as_message}.get(route, _as_completion)
    whole, stream = make(request, text, [text[: len(text) // 2], text[len(text) // 2 :]])
    return stream if request.body.get("stream") else whole


def _as_completion(request, text, pieces):
    whole = completion(text)
    deltas = [{"role": "assistant", "content": piece} for piece in pieces]
    chunks = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
    last = {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}
    return whole, events(*chunks, last | {"usage": whole.body["usage"]}, end="data: [DONE]\n\n")


def _as_response(request, text, pieces):
    part = {"type": "output_text", "text": text, "annotations": []}
    item = {"type": "message", "id": f"msg_{request.number}", "role": "assistant"}
    item |= {"status": "completed", "content": [part]}
    usage = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
    usage["input_tokens_details"] = {"cached_tokens": 0}
    usage["output_tokens_details"] = {"reasoning_tokens": 0}
    begun = {"id": f"resp_{request.number}", "object": "response", "created_at": 0, "output": []}
    begun |= {"model": "scripted", "status": "in_progress"}
    whole = begun | {"status": "completed", "output": [item], "usage": usage}
    place = {"item_id": item["id"], "output_index": 0, "content_index": 0}
    return Response(200, whole), events(
        {"type": "response.created", "response": begun},
        {"type": "response.output_item.added", "output_index": 0, "item": item | {"content": []}},
        {"type": "response.content_part.added", **place, "part": part | {"text": ""}},
        *({"type": "response.output_text.delta", **place, "delta": piece} for piece in pieces),
        {"type": "response.completed", "response": whole},
    )


def _as_message(request, text, pieces):
    begun = {"type": "message", "id": f"msg_{request.number}", "role": "assistant", "content": []}
    begun |= {"model": "scripted", "usage": {"input_tokens": 100, "output_tokens": 1}}
    whole = begun | {"content": [{"type": "text", "text": text}], "stop_reason": "end_turn"}
    whole["usage"] = {"input_tokens": 100, "output_tokens": 10}
    deltas = [{"type": "text_delta", "text": piece} for piece in pieces]
    ending = {"delta": {"stop_reason": "end_turn"}, "usage": {"output_tokens": 10}}
    return Response(200, whole), events(
        {"type": "message_start", "message": begun},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "text", "text": ""}},
        *({"type": "content_block_delta", "index": 0, "delta": delta} for delta in deltas),
        {"type": "content_block_stop", "index": 0},
        {"type": "message_delta", **ending},
        {"type": "message_stop"},
    )


def tool_call(request, name, **arguments):
    """A call of a tool, as the whole reply of the Chat Completions or the Responses API."""
    response, call_id = said(request, ""), f"call_{request.number}"
    function = {"name": name, "arguments": json.dumps(arguments)}
    if "choices" in response.body:
        (choice,) = response.body["choices"]
        choice["message"]["tool_calls"] = [
            {"id": call_id, "type": "function", "function": function}
        ]
        choice["finish_reason"] = "tool_calls"
    else:
        response.body["output"] = [{"type": "function_call", "call_id": call_id, **function}]
    return response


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
        keys = (self.headers[name] for name in ("api-key", "x-api-key", "Authorization"))
        key = next(filter(None, keys), "").removeprefix("Bearer ")
        response = self.server.respond(self.path, key, body, self.headers)
        is_json = not isinstance(response.body, bytes)
        payload = json.dumps(response.body).encode() if is_json else response.body
        self.send_response(response.status)
        kind = "application/json" if is_json else "text/html"
        headers = {"Content-Type": kind, "Content-Length": len(payload), **response.headers}
        self.close_connection |= int(headers["Content-Length"]) > len(payload)  # it breaks off
        for name, value in headers.items():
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

    def process_request_thread(self, request, address):
        with callers.outside():  # or a run in this process would take the reply for its system's
            super().process_request_thread(request, address)

    def respond(self, path, key, body, headers=None):
        with self._lock:
            request = Request(len(self.requests) + 1, path, key, body, time.monotonic(), headers)
            self.requests.append(request)
            self.in_flight += 1
            self.peak = max(self.peak, self.in_flight)
        try:
            time.sleep(self.latency)
            response = (self.embed if request.is_embedding else self.script)(request)
            return said(request, response) if isinstance(response, str) else response
        finally:
            with self._lock:
                self.in_flight -= 1
