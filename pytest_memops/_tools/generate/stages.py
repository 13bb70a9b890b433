"""Has a model draft many pieces side by side, and asks again for those that are rejected."""

import asyncio
import json
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Generic, TypeVar

from pydantic import BaseModel, ValidationError
from tqdm.asyncio import tqdm_asyncio

from pytest_memops._core.results import Call
from pytest_memops._llm.chat import Chat, Message, Request, fenced
from pytest_memops._llm.replies import json_in
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import describe

Item = TypeVar("Item")
Shape = TypeVar("Shape", bound=BaseModel)
#: Makes one draft, given the faults of those before it.
Attempt = Callable[[Sequence[str]], Awaitable[Item]]

_ATTEMPTS = 3
#: A writer that fails this many pieces before it manages one is not worth paying any further.
_GIVE_UP_AFTER = 8


class RejectedError(Exception):
    """A draft is unfit. Its `fault` is counted, and its message goes back to the writer."""

    def __init__(self, fault: str, detail: str) -> None:
        super().__init__(f"{fault}: {detail}")
        self.fault = fault


class StageRunner(Generic[Item]):
    """Runs one stage's work side by side: each piece is retried, then dropped and counted."""

    def __init__(self, stage: str, concurrency: int, flag: str) -> None:
        """`flag` chooses this stage's model."""
        self._stage, self._flag = stage, flag
        self._slots = asyncio.Semaphore(concurrency)
        self._halt: RunHalted | None = None
        self.rejected = Counter[str]()
        self.dropped: dict[str, str] = {}
        self.items: dict[str, Item] = {}

    async def run(self, work: Mapping[str, Attempt[Item]], *, needs_one: bool) -> None:
        """Draft every piece. After a halt, calls in flight finish, and so reach the cache."""
        pieces = (self._draft_item(*each) for each in work.items())
        await tqdm_asyncio.gather(*pieces, desc=self._stage, disable=None, leave=False)
        if self._halt or (needs_one and not self.items):
            raise self._halt or self._give_up()

    async def _draft_item(self, key: str, attempt: Attempt[Item]) -> None:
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
                if len(self.dropped) >= _GIVE_UP_AFTER and not self.items:
                    self._halt = self._give_up()

    def _give_up(self) -> RunHalted:
        last = [*self.dropped.values()][-1]
        return RunHalted(
            f"every draft of the {self._stage} was rejected ({last}). "
            f"Try another model, with {self._flag}=MODEL."
        )


def task_messages(role: str, task: str, brief: object, faults: Sequence[str]) -> list[Message]:
    """Return a prompt in which the brief is JSON between tags, and so only data."""
    parts = [task, fenced("values", json.dumps(brief, ensure_ascii=False))]
    if faults:
        parts.append("Earlier drafts were refused. Avoid their faults:")
        parts.append(fenced("response", "\n".join(faults)))
    return [Message(role="system", content=role), Message(role="user", content="\n\n".join(parts))]


class ModelCaller:
    """Asks models for drafts, and keeps count of the calls. A useless reply is a rejection."""

    def __init__(self, chat: Chat) -> None:
        self._chat = chat
        self.calls: list[Call] = []

    async def draft(self, model: str, messages: list[Message], shape: type[Shape]) -> Shape:
        content = json_in(await self.ask(model, messages))
        if content is None:
            raise RejectedError("broken JSON", "the reply is not one whole JSON object")
        try:
            return shape.model_validate(content)
        except ValidationError as error:
            raise RejectedError("wrong shape", describe(error)) from None

    async def ask(self, model: str, messages: list[Message]) -> str:
        # Every reply is taken, and so cached: one that is then rejected was paid for too.
        request = Request("generator", model, messages)
        try:
            return await self._chat.ask(request, str, self.calls)
        except RunHalted:
            raise
        except QuestionError as error:
            raise RejectedError("no reply", str(error)) from None
