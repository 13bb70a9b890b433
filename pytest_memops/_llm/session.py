"""The account of one instance's model calls: what they cost, and which of them failed."""

import asyncio
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any

from pytest_memops._core.protocol import LLMConfig
from pytest_memops._core.results import Call, Stage
from pytest_memops._core.settings import Settings
from pytest_memops._llm import callers, interception, traffic
from pytest_memops._llm.cache import ReplyCache, cache_key, is_repeatable
from pytest_memops._llm.callers import Caller, Job, MethodCall
from pytest_memops._llm.chat import CONTENT_KEYS, RefusedError, Relayed
from pytest_memops._llm.limits import Cap
from pytest_memops._llm.placeholders import ANY_SCOPE, without_scope, without_stamps
from pytest_memops._llm.replies import GENERATING, Reply, is_usable
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.files import fingerprint

_STAGES: dict[tuple[bool, bool], Stage] = {
    (False, False): "llm in add",
    (False, True): "embedding in add",
    (True, False): "llm in search",
    (True, True): "embedding in search",
}
#: These cannot change a reply, and frameworks derive them from ids that are new in each run.
_INCIDENTAL_FIELDS = ("prompt_cache_key", "safety_identifier")
_FLAWS = "blank, cut off, or not the JSON that it asked for"
_POLL_SECONDS = 0.02

_lock = threading.RLock()


@dataclass(frozen=True)
class Account:
    """What the sessions of one run share."""

    settings: Settings
    cap: Cap
    cache: ReplyCache
    #: How often each request was made by code that cannot be traced to a session.
    draws: Counter[str] = field(default_factory=Counter)


class RelaySession:
    """One system instance's model calls, whether made to `Scope.llm` or by a client of its own."""

    def __init__(self, account: Account, *, is_in_a_test: bool = False) -> None:
        self.account = account
        #: An ordinary test runs between its methods, so a call made then is the test's.
        self.is_in_a_test = is_in_a_test
        #: What the system is given as `Scope.llm`.
        self.config: LLMConfig | None = None
        self.notes: set[str] = set()
        self.is_open = True
        self.is_searching = False
        #: Its `close` may cancel calls under way, and no result rests on those.
        self.is_closing = False
        self.used_llm = False
        self.used_network = False
        self._scope_id = ""
        self._opened = datetime.now(UTC)
        self._method: MethodCall | None = None
        self._calls: list[Call] = []
        self._draws = Counter[str]()
        self._latest: Relayed | None = None
        #: The cache keys of replies that a later request may refer to by id.
        self._responses: list[str] = []
        #: A digest of what earlier methods wrote under the scope's id, and what this one has.
        self._written_before = ""
        self._written: set[str] = set()
        self._usable_replies: set[bool] = set()
        self._refusal: str | None = None
        #: The calls that are under way or have failed, each by its first try.
        self._unanswered: dict[ModelCall, ModelCall] = {}

    @property
    def is_busy(self) -> bool:
        return bool(self._method and self._method.is_running)

    def watch(self, scope_id: str) -> None:
        """Follow what the instance's code sends, until `close`."""
        self._scope_id = scope_id
        with _lock:
            callers.watched.append(self)
            callers.start()
            traffic.start()
            if self.account.settings.use_relay:
                interception.start()

    def close(self) -> None:
        with _lock:
            self.is_open = False
            if self in callers.watched:
                callers.watched.remove(self)
                if not callers.watched:
                    interception.stop()
                    traffic.stop()
                    callers.stop()

    @contextmanager
    def method_call(self, on_job: Callable[[Job], None]) -> Iterator[MethodCall]:
        """Mark the time in which one of the system's methods runs."""
        if self._written:
            written, self._written = self._written, set()
            self._written_before = fingerprint([self._written_before, sorted(written)])
        self._method = method = MethodCall(self, on_job)
        try:
            with method.running_here():
                yield method
        finally:
            method.is_running = False

    def begin(
        self,
        caller: Caller,
        destination: object,
        route: str,
        body: Mapping[str, Any] | None,
        *,
        query: str = "",
        is_resent: bool = False,
        may_remember: bool = False,
    ) -> "ModelCall":
        """Return a call that is under way.

        `destination` is all else that decides its reply. `is_resent` marks an SDK's own retry,
        and `may_remember` an endpoint that could itself be the memory.
        """
        stage = _STAGES[self.is_searching, route == "embeddings"]
        request = Relayed(stage, str((body or {}).get("model")), route, body, query)
        if body and is_repeatable(route, body):
            place = [destination, route + query]
            request = self._identified(request, place, caller, may_remember=may_remember)
        draws = self._draws if caller.method or caller.is_certain else self.account.draws
        if route != "embeddings" and request.identity:
            # A system that asks again did not like the reply, or wants another sample.
            with _lock:
                draws[request.identity] += 1
                self._latest = request = replace(request, draw=draws[request.identity])
        if route == "responses" and request.identity:
            self._responses.append(request.key)
        return ModelCall(request, caller, draws, is_resent=is_resent)

    def take_calls(self) -> list[Call]:
        with _lock:
            calls, self._calls = self._calls, []
        return calls

    def fail(self, cause: str) -> None:
        self._refusal = self._refusal or cause

    def check(self) -> None:
        """Raise if the system has gone on without a reply, whether or not it said so."""
        if self._refusal:
            raise _failed(self._refusal)
        for call in list(self._unanswered.values()):
            if isinstance(call.error, RunHalted):
                raise RunHalted(str(call.error))
            if call.may_be_mended or not call.concerns(self):
                continue
            if call.error:
                raise _failed(str(call.error), is_shared=not call.caller.is_traced)
            if self.is_open and call.is_abandoned():
                raise QuestionError(
                    "the system gave up waiting for its model. Raise its own timeout, or lower "
                    "--memory-concurrency."
                )
            if self.is_searching and call.caller.suspects == (self,):
                self.notes.add("It was searched with a call to its model under way. See settle()")
        if self.is_searching and self._usable_replies == {False}:
            raise QuestionError(f"every reply of the system's model was {_FLAWS}.")

    async def wait_for_retries(self) -> None:
        """Wait until each call that has failed in the background is mended, or given up."""
        deadline = time.monotonic() + self.account.settings.timeout
        for key in list(self._unanswered):
            while (call := self._unanswered.get(key)) and call.may_be_mended:
                if time.monotonic() > deadline:
                    self.fail(str(call.error))
                    return
                await asyncio.sleep(_POLL_SECONDS)

    def discard_latest_reply(self) -> None:
        """Remove the latest reply from the cache, or a system that raised on it always would."""
        if self._latest:
            for draw in range(self._latest.draw + 1):
                self.account.cache.discard(replace(self._latest, draw=draw).key)

    def discard_responses(self) -> None:
        """Remove from the cache the replies whose ids the server may have forgotten."""
        for key in self._responses:
            self.account.cache.discard(key)

    def _identified(
        self, request: Relayed, destination: object, caller: Caller, *, may_remember: bool
    ) -> Relayed:
        """Return the request with its place in the cache."""
        sent = request.body or {}
        body = {name: value for name, value in sent.items() if name not in _INCIDENTAL_FIELDS}
        if request.route in GENERATING:  # a vector would depend on each character
            since = min(each._opened for each in caller.suspects)
            body, stamps = without_stamps(body, since)
            request = replace(request, placeholders=stamps)
        for session in (self, *(each for each in caller.suspects if each is not self)):
            if general := without_scope(body, session._scope_id, may_remember=may_remember):
                # Two users who ask the same share a reply only if they have said the same.
                identity = cache_key(destination, general, session._written_before)
                if not session.is_searching:
                    session._written.add(identity)
                placeholders = {**request.placeholders, session._scope_id: ANY_SCOPE}
                return replace(request, identity=identity, placeholders=placeholders)
        return replace(request, identity=cache_key(destination, body))


class ModelCall:
    """One request of a system, held until it is answered by each session that may have made it."""

    def __init__(
        self, request: Relayed, caller: Caller, draws: Counter[str], *, is_resent: bool
    ) -> None:
        self.request = request
        self.caller = caller
        self.error: QuestionError | None = None
        #: Says whether the sender has stopped waiting.
        self.is_abandoned: Callable[[], bool] = lambda: False
        self._draws = draws
        self._is_under_way = True
        self._retry_due = 0.0
        self._methods_at_failure: list[MethodCall] = []
        content = [(request.body or {}).get(key) for key in CONTENT_KEYS]
        self._is_inference = any(each is not None for each in content)
        # Asking the same again, in any way, is a retry.
        self._content = fingerprint([request.route, content])
        self._first_try = self
        #: An earlier failure that this call mends only if its task turns out to serve one history.
        self._doubt: QuestionError | None = None
        self._is_answered = False
        if self._is_inference:
            self._enter(is_resent)

    @property
    def may_be_mended(self) -> bool:
        """Whether it has failed in the background, where its sender may be trying again."""
        if self.error is None or self._is_under_way:
            return self.error is not None
        if self.caller.is_certain or self.caller.has_ended:
            return False
        if time.monotonic() < self._retry_due:
            return True
        return any(method.is_running for method in self._methods_at_failure)

    def concerns(self, session: RelaySession) -> bool:
        """Return whether a session that holds this call has to answer for it."""
        if not self.caller.is_traced:
            return True
        return session is self.caller.session and not self._is_answered

    def count(self, calls: Sequence[Call]) -> None:
        """Add what it cost to its session or, if that has closed meanwhile, to an open one."""
        if self._is_inference:
            with _lock:
                heirs = (self.caller.session, *reversed(callers.watched))
                next((each for each in heirs if each.is_open), heirs[0])._calls += calls

    def succeed(self, reply: Reply) -> None:
        request, session = self.request, self.caller.session
        if self._doubt:
            self._is_answered = True
            self._hold(self._doubt, retry_within=0)
        elif not self.is_abandoned():
            self.forget()
        if request.body and request.route in GENERATING:
            if not (usable := is_usable(request, reply)):
                session.notes.add(f"A reply of its model was {_FLAWS}")
            if usable or self.caller.method or self.caller.is_traced:
                session._usable_replies.add(usable)
        settings = session.account.settings
        if settings.max_cost is not None and request.body and request.model not in settings.prices:
            session.notes.add(f"--memory-max-cost has no price for its calls to {request.model}")
        if session.account.cache.is_broken:
            session.notes.add("The cache cannot be written, so the next run pays again")

    def fail(self, error: QuestionError, retry_within: float = 0) -> None:
        """Record the failure, which stands unless the same is asked again and answered."""
        if self.request.draw:
            with _lock:
                self._draws[str(self.request.identity)] -= 1  # a retry is the same draw
        if self._is_inference:
            self._hold(error, retry_within)
        is_refused = isinstance(error, RefusedError) and error.status in (400, 404)
        if is_refused and self.request.route == "responses":  # it may name a cached reply's id
            for session in self.caller.suspects:
                session.discard_responses()

    def forget(self) -> None:
        with _lock:
            for session in self.caller.suspects:
                session._unanswered.pop(self._first_try, None)

    def _hold(self, error: QuestionError, retry_within: float) -> None:
        self._retry_due = time.monotonic() + retry_within
        methods = [each._method for each in self.caller.suspects]
        self._methods_at_failure = [method for method in methods if method]
        self.error, self._is_under_way = error, False

    def _enter(self, is_resent: bool) -> None:
        """Have each suspect hold this call, in place of the one that it tries again."""
        with _lock:
            held = (call for each in self.caller.suspects for call in each._unanswered.values())
            earlier = next((call for call in held if self._repeats(call, is_resent)), None)
            if earlier:
                self._first_try, self._doubt = earlier._first_try, earlier._doubt
                self.error = earlier.error
                if not (is_resent or earlier.caller.is_traced):
                    self._doubt = earlier.error
                for session in earlier.caller.suspects:
                    if session not in self.caller.suspects:
                        session._unanswered.pop(self._first_try, None)
            for session in self.caller.suspects:
                session.used_llm = session.used_network = True
                session._unanswered[self._first_try] = self

    def _repeats(self, earlier: "ModelCall", is_resent: bool) -> bool:
        """Return whether this may be another try at an earlier call, and not another history's."""
        is_over = not earlier._is_under_way or earlier.is_abandoned()
        if earlier._content != self._content or not is_over:
            return False
        if earlier.caller.worker is self.caller.worker and self.caller.worker:
            return is_resent or earlier.caller.session is self.caller.session
        return earlier.caller.is_traced and earlier.caller.session is self.caller.session


def _failed(cause: str, *, is_shared: bool = False) -> QuestionError:
    if is_shared:
        return QuestionError(f"a model call that may have been for this history failed: {cause}")
    return QuestionError(f"a call that the system made to its model failed: {cause}")
