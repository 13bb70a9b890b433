"""Relays the calls of a system's own model clients, by wrapping their HTTP library's `send`.

The user's client still sends each request itself, so its address, key, proxy, certificates and
retries stay its own, whenever it was built.
"""

import json
import os
import re
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from datetime import timedelta
from functools import partial, wraps
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from pytest_memops._llm.callers import Caller, find_caller, outside
from pytest_memops._llm.chat import CONTENT_KEYS, RefusedError
from pytest_memops._llm.patches import Patches
from pytest_memops._llm.replies import (
    Reply,
    fault_of,
    is_withheld,
    json_in,
    read_relayed,
    retry_after,
)
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.secrets import RELAY_TOKEN, add_secrets, is_secret_name
from pytest_memops._util.text import one_line, without_lone_surrogates

#: OpenAI's and Anthropic's SDKs use the second, and their older releases the first.
_LIBRARIES = ("httpx", "httpx2")
_ROUTE = re.compile(r"/(chat/completions|completions|responses|embeddings|messages)/?$")
#: What else a vendor does for an agent. It is not counted, but an outage costs as many answers.
_SERVICE = re.compile(r"/(conversations|vector_stores|moderations|count_tokens|input_tokens)(/|$)")
_SERVICE_ROUTE = "service"
_VENDOR = re.compile(r"OpenAI/|Anthropic/")
_OUTAGE_STATUSES = (401, 402, 403, 408, 429)
#: Hosts that serve a model and no more. Any other may be a proxy that remembers each user.
_PLAIN_HOST = re.compile(
    r"(.+\.)?(openai\.com|anthropic\.com|openrouter\.ai"
    r"|(openai|cognitiveservices|ai)\.azure\.com|(aiplatform|generativelanguage)\.googleapis\.com)"
)
#: Headers that cannot change a reply.
_INCIDENTAL_HEADER = re.compile(
    r"accept.*|connection|content-length|host|user-agent|x-stainless-.*|x-datadog-.*"
    r"|.*(trace|b3|request-id|correlation-id|idempotency).*|baggage"
)
# The SDKs wait this long before a first retry, then twice as long, or as long as they are told.
_FIRST_WAIT, _LONGEST_WAIT, _LONGEST_TOLD_WAIT = 0.5, 8, 120
_SLACK_SECONDS = 1

_patches = Patches()
_storing = threading.Lock()


def start() -> None:
    """Wrap the libraries that are imported, and the others once they are."""
    if _finder not in sys.meta_path:
        sys.meta_path.insert(0, _finder)
    for name in _LIBRARIES:
        if hasattr(library := sys.modules.get(name), "AsyncClient"):
            _wrap(library)


def stop() -> None:
    if _finder in sys.meta_path:
        sys.meta_path.remove(_finder)
    _patches.undo()


def _wrap(library: Any) -> None:
    _patches.wrap(library.Client, "send", partial(_relaying, library))
    _patches.wrap(library.AsyncClient, "send", partial(_relaying_async, library))


def _relaying(library: Any, send: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(send)
    def relayed_send(client: Any, request: Any, **options: Any) -> Any:
        if not (exchange := _Exchange.of(library, request)):
            return send(client, request, **options)
        with exchange.under_way() as ready:
            if ready:
                return ready
            response = send(client, request, **options)
            try:
                response.read()
            except Exception as error:  # noqa: BLE001 - raised when the system reads it
                response.close()
                return exchange.broken(response, error, _raising)
            return exchange.answered(response)

    return relayed_send


def _relaying_async(library: Any, send: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(send)
    async def relayed_send(client: Any, request: Any, **options: Any) -> Any:
        if not (exchange := _Exchange.of(library, request)):
            return await send(client, request, **options)
        with exchange.under_way() as ready:
            if ready:
                return ready
            response = await send(client, request, **options)
            try:
                await response.aread()
            except Exception as error:  # noqa: BLE001 - raised when the system reads it
                await response.aclose()
                return exchange.broken(response, error, _raising_async)
            except BaseException:
                await response.aclose()
                raise
            return exchange.answered(response)

    return relayed_send


class _Exchange:
    """One try at a model call, which the system's own client sends."""

    def __init__(
        self, library: Any, request: Any, caller: Caller, route: str, body: dict[str, Any]
    ) -> None:
        self._library, self._request = library, request
        self._account = caller.session.account
        self._host = request.url.netloc.decode()
        retries = request.headers.get("x-stainless-retry-count", "")
        self._retries = int(retries) if retries.isdecimal() else 0
        may_remember = not _PLAIN_HOST.fullmatch(request.url.host)
        destination = _destination(request, may_remember=may_remember)
        add_secrets({"api_key": str(body.get("api_key", ""))})  # some gateways take it there
        self._call = caller.session.begin(
            caller, destination, route, body, is_resent=self._retries > 0, may_remember=may_remember
        )
        self._started = time.perf_counter()

    @classmethod
    def of(cls, library: Any, request: Any) -> "_Exchange | None":
        """Return the exchange, if this is a system's call to a model and not to `Scope.llm`."""
        caller = find_caller()
        if not (caller and caller.session.account.settings.use_relay):
            return None
        if any(RELAY_TOKEN in value for value in request.headers.values()):
            return None
        try:
            asked = _route_and_body(request)
        except (ValueError, library.RequestNotRead):
            return None
        with _never_hidden(caller):
            return cls(library, request, caller, *asked) if asked else None

    @contextmanager
    def under_way(self) -> Iterator[Any]:
        """Yield the response if there is one without sending: from the cache, or the cap's."""
        request, account = self._call.request, self._account
        with _never_hidden(self._call.caller):
            if cached := account.cache.find(request):
                self._call.count([request.as_cache_hit(cached.input_tokens, cached.output_tokens)])
                yield self._replayed(cached)
                return
            estimate = request.as_call(request.estimated_tokens, 0, account.settings.prices)
        with ExitStack() as stack:
            try:
                stack.enter_context(account.cap.reserve(estimate))
            except RunHalted as halt:
                self._call.fail(halt)
                refusal = {"error": {"message": str(halt)}}
                yield self._response(402, {"x-should-retry": "false"}, json=refusal)
                return
            try:
                with outside():  # or a wrapper below this one would count it again
                    yield None
            except Exception as error:
                self._fail(f"gave no reply: {type(error).__name__}: {error}")
                raise
            except BaseException:
                self._cancelled()
                raise

    def answered(self, response: Any) -> Any:
        """Record the response, which has been read, and return the one for the system."""
        text = without_lone_surrogates(response.text.encode()).decode()
        request, cache = self._call.request, self._account.cache
        is_outage = response.is_server_error or response.status_code in _OUTAGE_STATUSES
        if request.route == _SERVICE_ROUTE and not is_outage:
            self._call.forget()
            return response
        if not response.is_success:
            self._fail(f"answered {response.status_code}: {_explanation(text)}", response)
            return response
        try:
            reply = read_relayed(request, text)
        except ValueError:
            self._fail(f"sent something other than a reply to {request.route}: {text}")
            return response
        self._bill(reply)
        if is_withheld(reply):
            self._fail(f"gave no whole reply (finish_reason: {reply.finish_reason})")
            return response
        if fault := fault_of(reply):
            self._fail(fault)
            return response
        # Only a real transport says this. A mock's reply must not pass for the address's own.
        if "http_version" in response.extensions:
            # Of two histories that asked the same at once, both go on as the next run will.
            with _storing:
                if earlier := cache.find(request):
                    return self._replayed(earlier)
                cache.keep(request, reply)
        self._call.succeed(reply)
        return response

    def broken(self, response: Any, error: Exception, raising: Callable[[Exception], Any]) -> Any:
        """Record that a stream broke, and return one that breaks when the system reads it."""
        self._fail(f"failed in mid-reply ({type(error).__name__}: {error})", response)
        return self._response(response.status_code, response.headers, content=raising(error))

    def _replayed(self, reply: Reply) -> Any:
        self._call.succeed(reply)
        headers = {"content-type": self._call.request.content_type}
        return self._response(200, headers, content=reply.text.encode())

    def _response(self, status: int, headers: Any, **body: Any) -> Any:
        response = self._library.Response(status, headers=headers, request=self._request, **body)
        response.elapsed = timedelta(seconds=time.perf_counter() - self._started)
        return response

    def _bill(self, reply: Reply) -> None:
        prices = self._account.settings.prices
        call = self._call.request.as_call(reply.input_tokens, reply.output_tokens, prices)
        call.seconds = time.perf_counter() - self._started
        self._account.cap.spend(call)
        self._call.count([call])

    def _cancelled(self) -> None:
        if self._call.caller.session.is_closing:
            self._call.forget()
        else:
            self._fail("had not replied when the system gave up waiting")

    def _fail(self, what: str, response: Any = None) -> None:
        message = one_line(f"{self._host} {what}", 300).rstrip(".: ") + "."
        error = QuestionError(message)
        wait = min(_FIRST_WAIT * (1 << min(self._retries, 16)), _LONGEST_WAIT)
        if response is not None:
            wait = max(wait, min(retry_after(response.headers), _LONGEST_TOLD_WAIT))
            error = RefusedError(message, response.status_code, "")
        self._call.fail(error, retry_within=wait + _SLACK_SECONDS)


@contextmanager
def _never_hidden(caller: Caller) -> Iterator[None]:
    """Record a fault of ours, which the system would take for its model's and may hide."""
    try:
        yield
    except Exception as error:
        for session in caller.suspects:
            session.fail(f"the relay raised {type(error).__name__}: {error}")
        raise


def _route_and_body(request: Any) -> tuple[str, dict[str, Any]] | None:
    """Return what is asked, or None if it is nothing that the relay knows."""
    if _SERVICE.search(request.url.path) and _VENDOR.search(request.headers.get("user-agent", "")):
        asked = [request.method, request.url.path, request.content.decode()]
        return _SERVICE_ROUTE, {"query": asked}
    route = _ROUTE.search(request.url.path)
    if not route or request.method != "POST":
        return None
    body = json.loads(request.content)
    if not (isinstance(body, dict) and any(key in body for key in CONTENT_KEYS)):
        return None
    if route[1] == "messages" and "model" not in body:
        return None  # a memory service's, which is not told a model
    return route[1], body


def _destination(request: Any, *, may_remember: bool) -> list[object]:
    """Return what decides the reply besides the body, and make secrets of the keys in it."""
    url = request.url
    headers = [
        each for each in request.headers.items() if not _INCIDENTAL_HEADER.fullmatch(each[0])
    ]
    given = [*url.params.multi_items(), *headers]
    add_secrets(dict(given))
    deciding = [(name, value) for name, value in given if not is_secret_name(name)]
    if may_remember:  # a key that is not the whole application's may say whose memory is meant
        shared = set(map(os.environ.get, os.environ))  # another thread may delete one meanwhile
        keys = [(name, value) for name, value in given if is_secret_name(name)]
        deciding += [key for key in keys if key[1].removeprefix("Bearer ") not in shared]
    return [url.scheme, url.netloc.decode(), url.path, sorted(deciding)]


def _explanation(body: str) -> object:
    error = (json_in(body) or {}).get("error")
    return error.get("message", error) if isinstance(error, dict) else body


def _raising(error: Exception) -> Iterator[bytes]:
    yield b""
    raise error


async def _raising_async(error: Exception) -> AsyncIterator[bytes]:
    yield b""
    raise error


class _Finder(MetaPathFinder):
    """Has a library wrapped as it is imported. To import it here would slow every run."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in _LIBRARIES:
            return None
        for finder in sys.meta_path:
            is_other = finder is not self and hasattr(finder, "find_spec")
            if is_other and (spec := finder.find_spec(name, path, target)):
                spec.loader = spec.loader and _WrappingLoader(spec.loader)
                return spec
        return None


@dataclass
class _WrappingLoader(Loader):
    loader: Loader

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        return self.loader.create_module(spec)

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.loader is self:
            module.__spec__.loader = module.__loader__ = self.loader
        self.loader.exec_module(module)
        if _finder in sys.meta_path:
            _wrap(module)


_finder = _Finder()
