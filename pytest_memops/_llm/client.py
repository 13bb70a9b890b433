"""Gets a model's reply: from the cache, or else throttled, capped and retried."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

from tenacity import AsyncRetrying

from pytest_memops._core.results import Call
from pytest_memops._core.settings import Settings
from pytest_memops._llm.chat import Parsed, Relayed, Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.health import Health, wait_before_retry
from pytest_memops._llm.limits import Cap, Throttle
from pytest_memops._llm.replies import Reply
from pytest_memops._llm.transport import AttemptError, FailureKind, Transport
from pytest_memops._util.cache import Cache
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.files import fingerprint
from pytest_memops._util.secrets import scrub

#: The routes on which a request changes nothing at the endpoint.
_REPEATABLE = ("chat/completions", "completions", "embeddings", "rerank", "responses")
#: Raised when replies are read or vetted differently, so that none outlives a mended fault.
_CACHE_VERSION = 2


class Client:
    def __init__(self, endpoint: Endpoint, settings: Settings, cap: Cap | None = None) -> None:
        self._endpoint = endpoint
        self._settings = settings
        self._cap = cap or Cap(settings)
        self._cache = Cache(settings.cache_folder / "replies", Reply)
        self._transport = Transport(endpoint, settings.timeout)
        self._throttle = Throttle(settings.concurrency)
        self._health = Health(endpoint)
        self._under_way = WeakValueDictionary[str, asyncio.Lock]()
        self._fixed_temperature: set[str] = set()
        self.cache_is_broken = False

    async def ask(
        self, request: Request, parse: Callable[[str], Parsed], calls: list[Call]
    ) -> Parsed:
        async with self._entry(request.model, request.messages, request.draw) as (cached, store):
            if cached:
                calls.append(Call(stage=request.stage, cached=True))
                return parse(cached.text)
            reply = await self._fetch(request, calls)
            parsed = self._parsed(request, reply, parse)
            store(reply)
            return parsed

    async def forward(self, request: Relayed, calls: list[Call]) -> Reply:
        async with self._entry(request.route + request.query, request.body, request.draw) as (
            cached,
            store,
        ):
            if cached:
                # With its tokens, so that what writing takes does not depend on the cache.
                call = request.as_call(cached.input_tokens, cached.output_tokens, {})
                calls.append(replace(call, cached=True))
                return cached
            reply = await self._fetch(request, calls)
            if reply.is_blank and reply.finish_reason in ("length", "content_filter"):
                self._health.failed(request.stage, _no_whole_reply(request, reply))
            self._health.succeeded(request.stage)
            if request.route in _REPEATABLE and not (reply.is_blank or reply.is_malformed):
                store(reply)
            return reply

    async def discard(self, request: Relayed) -> None:
        """Takes out of the cache this draw of the request, and those before it."""
        for draw in range(request.draw + 1) if self._settings.use_cache else ():
            self._cache.discard(self._key(request.route + request.query, request.body, draw))

    async def close(self) -> None:
        await self._transport.close()

    async def finish_calls_in_flight(self) -> None:
        """They are paid for, so they may as well reach the cache."""
        await self._throttle.idle()

    def _key(self, *request: object) -> str:
        return fingerprint([_CACHE_VERSION, self._endpoint.base_url, *request])

    @asynccontextmanager
    async def _entry(
        self, *request: object
    ) -> AsyncIterator[tuple[Reply | None, Callable[[Reply], None]]]:
        """The cached reply, if there is one, and the means to store one."""
        key = self._key(*request)

        def store(reply: Reply) -> None:
            # Scrubbed, it could get another verdict on the next run.
            if scrub(reply.text) == reply.text:
                self.cache_is_broken |= not self._cache.put(key, reply)

        if not self._settings.use_cache:
            yield None, lambda reply: None
            return
        # A request that is already under way is waited for, not paid for again.
        async with self._under_way.setdefault(key, asyncio.Lock()):
            yield self._cache.get(key), store

    async def _fetch(self, request: Request | Relayed, calls: list[Call]) -> Reply:
        replies_at_start = self._health.replies
        retrying = AsyncRetrying(retry=self._health.should_retry, wait=wait_before_retry)
        try:
            reply: Reply = await retrying(self._attempt, request, calls)
        except AttemptError as error:
            self._health.give_up(request, error, replies_at_start)
        return reply

    def _parsed(self, request: Request, reply: Reply, parse: Callable[[str], Parsed]) -> Parsed:
        # What was cut off may be thinking that never reached its closing marker.
        if not reply.text or reply.finish_reason in ("length", "content_filter"):
            self._health.failed(request.stage, _no_whole_reply(request, reply))
        try:
            parsed = parse(reply.text)
        except QuestionError as error:
            self._health.failed(request.stage, str(error))
        self._health.succeeded(request.stage)
        return parsed

    async def _attempt(self, request: Request | Relayed, calls: list[Call]) -> Reply:
        prices = self._settings.prices
        async with self._throttle.slot() as slow_down:
            started = time.perf_counter()
            try:
                with self._cap.reserve(request.as_call(request.estimated_tokens, 0, prices)):
                    reply = await self._send(request)
            except RunHalted as halt:
                self._health.halt(str(halt))
            except AttemptError as error:
                if error.kind is FailureKind.RATE_LIMIT:
                    slow_down()
                if error.reply:
                    self._bill(request, error.reply, started, calls)
                raise
            self._bill(request, reply, started, calls)
            self._health.replies += 1
            return reply

    def _bill(
        self, request: Request | Relayed, reply: Reply, started: float, calls: list[Call]
    ) -> None:
        call = request.as_call(reply.input_tokens, reply.output_tokens, self._settings.prices)
        call.seconds = time.perf_counter() - started
        self._cap.spend(call)
        calls.append(call)

    async def _send(self, request: Request | Relayed) -> Reply:
        """Goes straight round again for what the next request can mend: the key, or a parameter."""
        while True:
            key = self._health.next_key()
            is_ours = isinstance(request, Request)
            with_temperature = is_ours and request.model not in self._fixed_temperature
            try:
                if isinstance(request, Relayed):
                    return await self._transport.forward(request, key)
                return await self._transport.send(request, key, with_temperature=with_temperature)
            except AttemptError as error:
                if error.kind is FailureKind.BAD_KEY:
                    self._health.retire(key, error)
                elif error.kind is FailureKind.NO_TEMPERATURE and with_temperature:
                    self._fixed_temperature.add(request.model)
                else:
                    raise


def _no_whole_reply(request: Request | Relayed, reply: Reply) -> str:
    return f"{request.model} gave no whole reply (finish_reason: {reply.finish_reason})."
