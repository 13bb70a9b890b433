"""Gets a model's reply: from the cache, or else throttled, capped and retried."""

import asyncio
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from typing import NoReturn
from weakref import WeakValueDictionary

from tenacity import AsyncRetrying, RetryCallState, wait_exponential, wait_random

from pytest_memops._core.results import Call, Stage
from pytest_memops._core.settings import Settings
from pytest_memops._llm.cache import ReplyCache, cache_key
from pytest_memops._llm.chat import Parsed, RefusedError, Relayed, Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.limits import Cap, Throttle
from pytest_memops._llm.replies import Reply, is_withheld
from pytest_memops._llm.transport import AttemptError, FailureKind, Transport
from pytest_memops._util.errors import QuestionError, RunHalted

_ATTEMPTS = {
    FailureKind.RATE_LIMIT: 14,
    FailureKind.UNAVAILABLE: 10,
    FailureKind.FAILED: 5,
    FailureKind.TIMEOUT: 2,
}
# An endpoint that has never answered is more likely a wrong address than a passing outage.
_ATTEMPTS_BEFORE_ANY_REPLY = 5
_LONGEST_WAIT = 120
_FAILURES_IN_A_ROW = 8
_BACK_OFF = wait_exponential(multiplier=0.25, max=8) + wait_random(0, 0.25)


class Client:
    """The calls to one endpoint, which share a cache, a throttle and a spending cap."""

    def __init__(self, endpoint: Endpoint, settings: Settings, cap: Cap | None = None) -> None:
        self._endpoint = endpoint
        self._settings = settings
        self._cap = cap or Cap(settings)
        self._cache = ReplyCache(settings)
        self._transport = Transport(endpoint, settings.timeout)
        self._throttle = Throttle(settings.concurrency)
        self._policy = RetryPolicy(endpoint)
        self._under_way = WeakValueDictionary[str, asyncio.Lock]()
        self._fixed_temperature: set[str] = set()

    @property
    def cache_is_broken(self) -> bool:
        return self._cache.is_broken

    async def ask(
        self, request: Request, parse: Callable[[str], Parsed], calls: list[Call]
    ) -> Parsed:
        key = cache_key(self._endpoint.base_url, request.model, request.messages, request.draw)
        async with self._turn_for(key):
            if cached := self._cache.get(key):
                calls.append(Call(stage=request.stage, cached=True))
                return parse(cached.text)
            reply = await self._fetch(request, calls)
            # What was cut off may be thinking that never reached its closing marker.
            if not reply.text or reply.finish_reason in ("length", "content_filter"):
                self._policy.failed(request.stage, _no_whole_reply(request, reply))
            try:
                parsed = parse(reply.text)
            except QuestionError as error:
                self._policy.failed(request.stage, str(error))
            self._policy.succeeded(request.stage)
            self._cache.put(key, reply)
            return parsed

    async def forward(self, request: Relayed, calls: list[Call]) -> Reply:
        """Return the reply to a memory system's own request, and add its cost to `calls`."""
        async with self._turn_for(request.key) if request.identity else nullcontext():
            if cached := self._cache.find(request):
                calls.append(request.as_cache_hit(cached.input_tokens, cached.output_tokens))
                return cached
            reply = await self._fetch(request, calls)
            if is_withheld(reply):
                self._policy.failed(request.stage, _no_whole_reply(request, reply))
            self._policy.succeeded(request.stage)
            self._cache.keep(request, reply)
            return reply

    async def close(self) -> None:
        await self._transport.close()

    async def finish_calls_in_flight(self) -> None:
        """Wait for the calls under way, so that what is paid for reaches the cache."""
        await self._throttle.idle()

    def _turn_for(self, key: str) -> AbstractAsyncContextManager[None]:
        """Return a lock, so that a request already under way is waited for, not paid for again."""
        if not self._cache.is_on:
            return nullcontext()
        return self._under_way.setdefault(key, asyncio.Lock())

    async def _fetch(self, request: Request | Relayed, calls: list[Call]) -> Reply:
        replies_at_start = self._policy.replies
        retrying = AsyncRetrying(retry=self._policy.should_retry, wait=_wait_before_retry)
        try:
            reply: Reply = await retrying(self._attempt, request, calls)
        except AttemptError as error:
            self._policy.give_up(request, error, replies_at_start)
        return reply

    async def _attempt(self, request: Request | Relayed, calls: list[Call]) -> Reply:
        prices = self._settings.prices
        async with self._throttle.slot() as slow_down:
            started = time.perf_counter()
            try:
                with self._cap.reserve(request.as_call(request.estimated_tokens, 0, prices)):
                    reply = await self._send(request)
            except RunHalted as halt:
                self._policy.halt(str(halt))
            except AttemptError as error:
                if error.kind is FailureKind.RATE_LIMIT:
                    slow_down()
                if error.reply:
                    self._bill(request, error.reply, started, calls)
                raise
            self._bill(request, reply, started, calls)
            self._policy.replies += 1
            return reply

    def _bill(
        self, request: Request | Relayed, reply: Reply, started: float, calls: list[Call]
    ) -> None:
        call = request.as_call(reply.input_tokens, reply.output_tokens, self._settings.prices)
        call.seconds = time.perf_counter() - started
        self._cap.spend(call)
        calls.append(call)

    async def _send(self, request: Request | Relayed) -> Reply:
        """Send the request, and at once again if another key or no temperature may mend it."""
        while True:
            key = self._policy.next_key()
            is_ours = isinstance(request, Request)
            with_temperature = is_ours and request.model not in self._fixed_temperature
            try:
                if isinstance(request, Relayed):
                    return await self._transport.forward(request, key)
                return await self._transport.send(request, key, with_temperature=with_temperature)
            except AttemptError as error:
                if error.kind is FailureKind.BAD_KEY:
                    self._policy.retire(key, error)
                elif error.kind is FailureKind.NO_TEMPERATURE and with_temperature:
                    self._fixed_temperature.add(request.model)
                else:
                    raise


class RetryPolicy:
    """Decides whether a failed call is tried again, fails alone, or ends the run."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.replies = 0
        self.halted: str | None = None
        self._keys = deque(endpoint.keys)
        self._key_advice = endpoint.key_advice
        self._failures_in_a_row = Counter[str]()

    def halt(self, cause: str) -> NoReturn:
        self.halted = self.halted or cause
        raise RunHalted(self.halted)

    def next_key(self) -> str:
        if self.halted:
            raise RunHalted(self.halted)
        self._keys.rotate(-1)
        return self._keys[-1]

    def retire(self, key: str, error: AttemptError) -> None:
        if key in self._keys:
            self._keys.remove(key)
        if not self._keys:
            self.halt(f"{error}. {self._key_advice}")

    def succeeded(self, stage: Stage) -> None:
        self._failures_in_a_row[stage] = 0

    def failed(self, stage: Stage, cause: str) -> NoReturn:
        """Raise QuestionError, or RunHalted if the stage has failed too often in a row."""
        self._failures_in_a_row[stage] += 1
        if self._failures_in_a_row[stage] >= _FAILURES_IN_A_ROW:
            self.halt(
                f"{_FAILURES_IN_A_ROW} calls in a row to the {stage} failed. The last: {cause}"
            )
        raise QuestionError(cause)

    def should_retry(self, state: RetryCallState) -> bool:
        error = _error_of(state)
        if error is None or error.retry_after > _LONGEST_WAIT:
            return False
        if error.kind is FailureKind.UNAVAILABLE and not self.replies:
            return state.attempt_number < _ATTEMPTS_BEFORE_ANY_REPLY
        return state.attempt_number < _ATTEMPTS.get(error.kind, 1)

    def give_up(
        self, request: Request | Relayed, error: AttemptError, replies_at_start: int
    ) -> NoReturn:
        if isinstance(request, Relayed) and error.answer and error.kind not in _ATTEMPTS:
            raise RefusedError(f"{error}.", *error.answer)
        if error.kind is FailureKind.TOO_LONG:
            raise QuestionError(f"{error}. Lower --memory-context or --memory-window.")
        if error.kind is FailureKind.PROMPT_CUT:
            raise QuestionError(
                f"{error}. Raise the server's context window (for Ollama, OLLAMA_CONTEXT_LENGTH), "
                "or lower --memory-context or --memory-window."
            )
        if error.kind is FailureKind.NOT_FOUND:
            self.halt(f'{error}. Check the base URL and the model name "{request.model}".')
        if error.retry_after > _LONGEST_WAIT:
            self.halt(f"{error}. It asks for a wait of {error.retry_after:.0f} s.")
        # One slow prompt can time out alone, so that is no sign of a dead endpoint.
        is_outage = error.kind in (FailureKind.UNAVAILABLE, FailureKind.RATE_LIMIT)
        if is_outage and self.replies == replies_at_start:
            self.halt(f"{error}. No call got through while it was retried.")
        self.failed(request.stage, f"{error}.")


def _no_whole_reply(request: Request | Relayed, reply: Reply) -> str:
    return f"{request.model} gave no whole reply (finish_reason: {reply.finish_reason})."


def _wait_before_retry(state: RetryCallState) -> float:
    error = _error_of(state)
    return max(_BACK_OFF(state), error.retry_after if error else 0)


def _error_of(state: RetryCallState) -> AttemptError | None:
    error = state.outcome.exception() if state.outcome else None
    return error if isinstance(error, AttemptError) else None
