"""Runs one stage's work side by side: each piece is retried, then dropped and counted."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel
from tqdm.asyncio import tqdm_asyncio

from pytest_memops._tools.generate.script import RejectedError
from pytest_memops._util.errors import RunHalted
from pytest_memops._util.text import one_line

Item = TypeVar("Item", bound=BaseModel)
#: Makes one draft, given the faults of those before it.
Attempt = Callable[[Sequence[str]], Awaitable[Item]]

_ATTEMPTS = 3
#: A writer that fails this many pieces before it manages one is not worth paying any further.
_HOPELESS = 8


class Drafts(BaseModel, Generic[Item]):
    """What a stage leaves in its file."""

    format: Literal[1]
    #: A digest of all that the stage was given.
    made_from: str
    written_by: str
    #: How many drafts had each fault.
    rejected: dict[str, int]
    #: What was given up, each with its last fault.
    dropped: dict[str, str]
    items: dict[str, Item]


class Drafting(Generic[Item]):
    def __init__(self, stage: str, concurrency: int) -> None:
        self._stage = stage
        self._slots = asyncio.Semaphore(concurrency)
        self._halt: RunHalted | None = None
        self.rejected = Counter[str]()
        self.dropped: dict[str, str] = {}
        self.items: dict[str, Item] = {}

    async def run(self, work: Mapping[str, Attempt[Item]], *, needs_one: bool) -> None:
        """After a halt, calls in flight still finish, so that they reach the cache."""
        pieces = (self._piece(*each) for each in work.items())
        await tqdm_asyncio.gather(*pieces, desc=self._stage, disable=None, leave=False)
        if self._halt or (needs_one and not self.items):
            raise self._halt or self._hopeless()

    async def _piece(self, key: str, attempt: Attempt[Item]) -> None:
        faults: list[str] = []
        async with self._slots:
            while not self._halt and len(faults) < _ATTEMPTS:
                try:
                    self.items[key] = await attempt(faults)
                    return
                except RejectedError as error:
                    self.rejected[error.fault] += 1
                    faults.append(one_line(str(error)))
                except RunHalted as halt:
                    self._halt = halt
            if not self._halt:
                self.dropped[key] = faults[-1]
                if len(self.dropped) >= _HOPELESS and not self.items:
                    self._halt = self._hopeless()

    def _hopeless(self) -> RunHalted:
        last = [*self.dropped.values()][-1]
        return RunHalted(
            f"every draft of the {self._stage} was rejected ({last}). "
            f"Try another model, with --model={self._stage}=MODEL."
        )
