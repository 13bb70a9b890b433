"""A ceiling on what a run may spend."""

from collections.abc import Iterator
from contextlib import contextmanager

from pytest_memops._errors import RunHalted
from pytest_memops._results import Call
from pytest_memops._settings import Settings


class Cap:
    """Prompts in flight count at their estimated size, so a burst cannot run far past it."""

    def __init__(self, settings: Settings, share: float = 1) -> None:
        self._settings = settings
        self.share = share
        self._tokens = 0
        self._money = 0.0

    @contextmanager
    def reserve(self, estimate: Call) -> Iterator[None]:
        self.spend(estimate)
        try:
            for option, limit, spent in (
                ("--memory-max-tokens", self._settings.max_tokens, self._tokens),
                ("--memory-max-cost", self._settings.max_cost, self._money),
            ):
                if limit is not None and spent > limit * self.share:
                    raise RunHalted(f"the cap {option}={limit} was reached.")
            yield
        finally:
            self.spend(estimate, times=-1)

    def spend(self, call: Call, times: int = 1) -> None:
        self._tokens += times * (call.input_tokens + call.output_tokens)
        self._money += times * (call.money or 0)
