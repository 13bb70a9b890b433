"""Decides whether a failed call is tried again, fails alone, or ends the run."""

from collections import Counter, deque
from typing import NoReturn

from tenacity import RetryCallState, wait_exponential, wait_random

from pytest_memops._core.results import Stage
from pytest_memops._llm.chat import RefusedError, Relayed, Request
from pytest_memops._llm.endpoint import Endpoint
from pytest_memops._llm.transport import AttemptError, FailureKind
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


class Health:
    """What has been learnt of the endpoint so far."""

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


def wait_before_retry(state: RetryCallState) -> float:
    error = _error_of(state)
    return max(_BACK_OFF(state), error.retry_after if error else 0)


def _error_of(state: RetryCallState) -> AttemptError | None:
    error = state.outcome.exception() if state.outcome else None
    return error if isinstance(error, AttemptError) else None
