"""Gets a model's reply: from the cache, or else throttled, capped and retried."""

import asyncio
import time
from collections.abc import Callable
from weakref import WeakValueDictionary

from tenacity import AsyncRetrying

from pytest_memops._cache import Cache
from pytest_memops._errors import QuestionError, RunHalted
from pytest_memops._files import fingerprint
from pytest_memops._llm.cap import Cap
from pytest_memops._llm.chat import Parsed, Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.health import Health, wait_before_retry
from pytest_memops._llm.throttle import Throttle
from pytest_memops._llm.transport import AttemptError, Reply, Transport, Trouble
from pytest_memops._results import Call
from pytest_memops._settings import Settings


class Client:
    def __init__(self, endpoint: Endpoint, settings: Settings, cap: Cap | None = None) -> None:
        self._endpoint = endpoint
        self._settings = settings
        self._cap = cap or Cap(settings)
        self._cache = Cache(settings.cache_folder / "replies", Reply)
        self._transport = Transport(endpoint, settings.timeout)
        self._throttle = Throttle(settings.concurrency)
        self._health = Health(endpoint.keys)
        self._under_way = WeakValueDictionary[str, asyncio.Lock]()
        self._fixed_temperature: set[str] = set()
        self.cache_is_broken = False

    async def ask(
        self, request: Request, parse: Callable[[str], Parsed], calls: list[Call]
    ) -> Parsed:
        if not self._settings.use_cache:
            return self._parsed(request, await self._fetch(request, calls), parse)
        key = fingerprint([self._endpoint.base_url, request.model, request.messages, request.draw])
        # A request that is already under way is waited for, not paid for again.
        async with self._under_way.setdefault(key, asyncio.Lock()):
            if reply := self._cache.get(key):
                calls.append(Call(stage=request.stage, cached=True))
                return parse(reply.text)
            reply = await self._fetch(request, calls)
            parsed = self._parsed(request, reply, parse)
            self.cache_is_broken |= not self._cache.put(key, reply)
            return parsed

    async def close(self) -> None:
        await self._transport.close()

    async def finish_calls_in_flight(self) -> None:
        """They are paid for, so they may as well reach the cache."""
        await self._throttle.idle()

    async def _fetch(self, request: Request, calls: list[Call]) -> Reply:
        replies_at_start = self._health.replies
        retrying = AsyncRetrying(retry=self._health.should_retry, wait=wait_before_retry)
        try:
            reply: Reply = await retrying(self._attempt, request, calls)
        except AttemptError as error:
            self._health.give_up(request, error, replies_at_start)
        return reply

    def _parsed(self, request: Request, reply: Reply, parse: Callable[[str], Parsed]) -> Parsed:
        # A verdict is in its first word, but an answer that was cut off may have been right.
        is_cut = reply.finish_reason == "length" and request.stage == "reader"
        if not reply.text or is_cut or reply.finish_reason == "content_filter":
            cause = f"{request.model} gave no whole reply (finish_reason: {reply.finish_reason})."
            self._health.failed(request.stage, cause)
        try:
            parsed = parse(reply.text)
        except QuestionError as error:
            self._health.failed(request.stage, str(error))
        self._health.succeeded(request.stage)
        return parsed

    async def _attempt(self, request: Request, calls: list[Call]) -> Reply:
        prices = self._settings.prices
        async with self._throttle.slot() as slow_down:
            started = time.perf_counter()
            try:
                with self._cap.reserve(request.as_call(request.estimated_tokens, 0, prices)):
                    reply = await self._send(request)
            except RunHalted as halt:
                self._health.halt(str(halt))
            except AttemptError as error:
                if error.trouble is Trouble.RATE_LIMIT:
                    slow_down()
                raise
            call = request.as_call(reply.input_tokens, reply.output_tokens, prices)
            call.seconds = time.perf_counter() - started
            self._cap.spend(call)
            self._health.replies += 1
            calls.append(call)
            return reply

    async def _send(self, request: Request) -> Reply:
        """Goes straight round again for what the next request can mend: the key, or a parameter."""
        while True:
            key = self._health.next_key()
            with_temperature = request.model not in self._fixed_temperature
            try:
                return await self._transport.send(request, key, with_temperature=with_temperature)
            except AttemptError as error:
                if error.trouble is Trouble.BAD_KEY:
                    self._health.retire(key, error)
                elif error.trouble is Trouble.NO_TEMPERATURE and with_temperature:
                    self._fixed_temperature.add(request.model)
                else:
                    raise
