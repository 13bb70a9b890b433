"""Drives one instance of a system, sync or async, and turns its every failure into an error."""

import asyncio
import inspect
import shutil
import sysconfig
import tempfile
import threading
import traceback
import uuid
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping, Sized
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import nullcontext, suppress
from contextvars import copy_context
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from queue import SimpleQueue
from types import NoneType
from typing import TYPE_CHECKING, Any

from pytest_memops._core.protocol import (
    Factory,
    LLMConfig,
    Message,
    Query,
    Recall,
    Reply,
    Scope,
    Session,
)
from pytest_memops._llm import callers
from pytest_memops._systems import watchdog
from pytest_memops._systems.background import TaskWatch, ThreadWatch
from pytest_memops._systems.capabilities import Capabilities, capabilities_of, maker_of
from pytest_memops._util.errors import QuestionError, RunHalted
from pytest_memops._util.files import shown
from pytest_memops._util.limits import DUMP_RECALLS, RECALL_CHARACTERS, SEARCH_RECALLS
from pytest_memops._util.secrets import add_secrets, scrub
from pytest_memops._util.text import encodable

if TYPE_CHECKING:
    from pytest_memops._llm.session import RelaySession  # `memops serve` runs without these

_FEEDING = "chat(), being fed the history,"


class InstanceThread:
    """A thread that one instance has to itself, as SQLite and others require.

    Unlike an executor's it is a daemon, so a hung system cannot keep the process alive.
    """

    def __init__(self) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]] | None] = SimpleQueue()
        run = copy_context().run  # so that it sees the context variables that fixtures have set
        threading.Thread(target=run, args=[self._work], name="memops-system", daemon=True).start()

    def submit(self, job: Callable[[], Any]) -> Future[Any]:
        future: Future[Any] = Future()
        self._jobs.put((job, future))
        return future

    def stop(self) -> None:
        self._jobs.put(None)

    def _work(self) -> None:
        for job, future in iter(self._jobs.get, None):
            if future.set_running_or_notify_cancel():
                try:
                    future.set_result(job())
                except BaseException as error:  # noqa: BLE001 - handed to whoever waits
                    future.set_exception(error)


@dataclass(frozen=True)
class SystemSpec:
    """A system under test, and what each of its instances is given."""

    name: str
    factory: Factory
    options: Mapping[str, str] = field(default_factory=dict)
    llm: LLMConfig | None = None
    threads: ThreadWatch = field(default_factory=ThreadWatch)

    @cached_property
    def capabilities(self) -> Capabilities:
        return capabilities_of(self.factory)

    @cached_property
    def is_sure_to_search(self) -> bool:
        """Whether its class has `add` and `search`. Of any other, only an instance can tell."""
        maker = maker_of(self.factory)
        return isinstance(maker, type) and hasattr(maker, "add") and hasattr(maker, "search")

    def check_threads(self) -> None:
        """Raise if a thread has died, since what is found may then lack its work."""
        if not self.capabilities.only_computes and (error := self.threads.failure):
            raise QuestionError(f"a background thread died of {_summary(error)}") from error


@dataclass(frozen=True)
class OwnAnswer:
    """A system's `Reply`, checked. Its `recalls` are None if it did not say what it drew on."""

    text: str
    recalls: list[Recall] | None


class Instance:
    """One instance of a system. Its owner awaits one call at a time, so its calls never overlap.

    With no `relay`, the system gets the spec's `llm` itself, and its calls go unseen.
    """

    def __init__(
        self, spec: SystemSpec, timeout: float, relay: "RelaySession | None" = None
    ) -> None:
        self._spec = spec
        self._timeout = timeout
        self._relay = relay
        self._thread = None if spec.capabilities.only_computes else InstanceThread()
        self._tasks = TaskWatch()
        self._folder: Path | None = None
        self._hung_in: str | None = None
        self.conversations = 0
        self.scope_id = ""
        self.system: Any = None

    @property
    def can_search(self) -> bool:
        return self.has("search")

    @property
    def is_fed_by_chat(self) -> bool:
        return not self.has("add")

    async def open(self, scope_id: str | None = None, folder: Path | None = None) -> None:
        """Make the system. A `folder` that is given stays when the instance is closed."""
        spec, self.scope_id = self._spec, scope_id or uuid.uuid4().hex
        if folder is None:
            folder = self._folder = new_folder()
        add_secrets(spec.options)
        if self._relay and not spec.capabilities.only_computes:
            self._relay.watch(self.scope_id)
        llm = self._relay.config if self._relay else spec.llm
        scope = Scope(self.scope_id, folder, dict(spec.options), llm)
        # A class with async methods may need the running loop in its constructor.
        maker = maker_of(spec.factory)
        feed = getattr(maker, "add", None) or getattr(maker, "chat", None)
        on_loop = inspect.iscoroutinefunction(feed)
        self.system = await self._call("the factory", spec.factory, scope, on_loop=on_loop)
        if not (self.has("chat") or (self.has("add") and (self.can_search or self.has("answer")))):
            lacks = "search()" if self.has("add") else "add()"
            raise QuestionError(
                f"the factory returned a {type(self.system).__name__}, which has no {lacks}. "
                "A system has add and search, or add and answer, or chat."
            )

    async def add(self, session: Session) -> None:
        """Store the session. With no `add`, send the user's side of it as one conversation."""
        if not self.is_fed_by_chat:
            await self._call("add()", self.system.add, session)
            return
        conversation = self.new_conversation()
        for turn in session.turns:
            if turn.role == "user":
                message = Message(turn.content, conversation, session.at, turn.speaker)
                await self._call(_FEEDING, self.system.chat, message)

    def new_conversation(self) -> str:
        """Return an id that no other user has, since frameworks key their threads by it alone."""
        self.conversations += 1
        return f"{self.scope_id}-{self.conversations}"

    async def settle(self) -> None:
        if self.has("settle"):
            await self._call("settle()", self.system.settle)

    async def search(self, query: Query) -> list[Recall]:
        return _recalls("search()", await self._fetch("search", query))

    async def dump(self) -> list[Recall]:
        return _recalls("dump()", await self._fetch("dump"))

    async def answer(self, query: Query) -> str:
        return (await self.reply(query)).text

    async def reply(self, query: Query) -> OwnAnswer:
        """Return the system's own answer. With no `answer`, ask it in a new conversation."""
        if self.has("chat") and not self.has("answer"):
            return await self.chat(Message(query.text, self.new_conversation(), query.at))
        return _own_answer("answer()", await self._fetch("answer", query))

    async def chat(self, message: Message) -> OwnAnswer:
        return _own_answer("chat()", await self._fetch("chat", message))

    async def restart(self) -> None:
        await self._call("restart()", self._method("restart"))

    async def erase(self) -> None:
        await self._call("erase()", self._method("erase"))

    async def describe(self) -> dict[str, str]:
        """Return what the system says of itself, unless its `describe` does some other job."""
        with suppress(QuestionError):
            about = await self._run("describe()", self._method("describe"))
            if isinstance(about, Mapping):
                return {_shown(key): _shown(value) for key, value in about.items()}
        return {}

    async def close(self) -> None:
        """Close the system and free what it had. A second call does nothing more."""
        close = self.system.close if self.has("close") and not self._hung_in else None
        self.system = None
        if self._relay:
            self._relay.is_closing = True
        try:
            if close:
                await self._run("close()", close)
            if self._relay and self._relay.is_open and not self._hung_in:
                await self._relay.wait_for_retries()
        finally:
            if self._relay:
                self._relay.close()
            if self._thread:
                self._thread.stop()
            if self._folder:
                shutil.rmtree(self._folder, ignore_errors=True)

    def has(self, name: str) -> bool:
        return callable(getattr(self.system, name, None))

    async def _fetch(self, method: str, *args: object) -> object:
        """Return what the method gives, unless work that it rests on has died."""
        returned = await self._call(f"{method}()", self._method(method), *args)
        self._spec.check_threads()
        if error := self._tasks.failure:
            raise QuestionError(f"a background task died of {_summary(error)}") from error
        return returned

    def _method(self, name: str) -> Any:
        if not self.has(name):
            kind = type(self.system).__name__
            raise QuestionError(f"the factory returned a {kind}, which has no {name}().")
        return getattr(self.system, name)

    async def _call(
        self, name: str, function: Callable[..., Any], *args: object, on_loop: bool = False
    ) -> Any:
        if self._relay is None:
            return await self._run(name, function, *args, on_loop=on_loop)
        self._relay.is_searching = name in ("search()", "answer()", "chat()")
        self._relay.check()
        try:
            returned = await self._run(name, function, *args, on_loop=on_loop)
        except QuestionError:
            if not self._hung_in:
                await self._relay.wait_for_retries()
                self._relay.check()  # the cause, of which the system's own error is the effect
                self._relay.discard_latest_reply()
            raise
        await self._relay.wait_for_retries()
        self._relay.check()
        return returned

    async def _run(
        self, name: str, function: Callable[..., Any], *args: object, on_loop: bool = False
    ) -> Any:
        if self._hung_in:
            raise QuestionError(f"not asked, since {self._hung_in} never returned.")
        limit = asyncio.timeout(self._timeout)
        call = watchdog.begin(name, self._timeout)
        try:
            async with limit:
                returned = await self._invoke(name, function, args, on_loop)
            if limit.expired():  # the system swallowed its cancellation
                raise TimeoutError
            return returned
        except BaseException as error:
            if limit.expired():
                self._abandon(name)
                raise QuestionError(
                    f"{name} took over {self._timeout:g} s. Raise --memory-timeout if it needs to."
                ) from None
            task = asyncio.current_task(call.loop)
            # Outside its task, this coroutine is being closed: the GeneratorExit is Python's own.
            is_stopped = task is None or task is not call.task or task.cancelling()
            if is_stopped or isinstance(error, KeyboardInterrupt):
                self._abandon(name)  # it may still be running
                raise
            if isinstance(error, _EndlessError):
                raise
            raise QuestionError(f"{name} raised {_summary(error)}") from error
        finally:
            watchdog.end(call)

    async def _invoke(
        self, name: str, function: Callable[..., Any], args: tuple[object, ...], on_loop: bool
    ) -> Any:
        if not self._thread:
            return await _finished(name, function(*args))
        method_call = (
            self._relay.method_call(self._tasks.follower()) if self._relay else nullcontext()
        )
        with self._tasks.following(), method_call as method:
            if on_loop or inspect.iscoroutinefunction(function):
                return await _finished(name, function(*args))

            def job() -> Any:
                with method.running_here() if method else nullcontext():
                    return _run_to_end(name, function, *args)

            return await _finished(name, await asyncio.wrap_future(self._thread.submit(job)))

    def _abandon(self, name: str) -> None:
        self._hung_in = name
        watchdog.has_abandoned_a_call.set()
        # It may hang in `asyncio.to_thread`, and a loop that closes waits for its executor.
        with suppress(RuntimeError):  # the loop has closed already
            asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor())


class UserFunction:
    """The user's own judge or matcher. A sync one runs on a thread of its own, call by call."""

    def __init__(self, name: str, function: Callable[..., object], timeout: float) -> None:
        self._name, self._function, self._timeout = name, function, timeout
        self._thread: InstanceThread | None = None
        self._turn = asyncio.Lock()

    async def call(self, *arguments: object, **keywords: object) -> object:
        with callers.outside():  # what it asks a model is not the system's doing
            return await self._call(*arguments, **keywords)

    async def _call(self, *arguments: object, **keywords: object) -> object:
        self._thread = self._thread or InstanceThread()
        work = partial(_run_to_end, self._name, partial(self._function, *arguments, **keywords))
        try:
            async with self._turn, asyncio.timeout(self._timeout):  # the wait is not its time
                returned = await asyncio.wrap_future(self._thread.submit(work))
            async with asyncio.timeout(self._timeout):
                return await _finished(self._name, returned)
        except TimeoutError:
            raise RunHalted(f"{self._name} took over {self._timeout:g} s.") from None
        except Exception as error:
            raise QuestionError(f"{self._name} raised {_summary(error)}") from error

    def as_bool(self, returned: object) -> bool:
        """Return its decision. Anything else is an error, since "no" would count as true."""
        if returned not in (True, False):
            raise QuestionError(f"{self._name} returned {returned!r:.80}, not True or False.")
        return bool(returned)

    def close(self) -> None:
        thread, self._thread = self._thread, None
        if thread:
            thread.stop()


def new_folder() -> Path:
    try:
        return Path(tempfile.mkdtemp(prefix="memops-"))
    except OSError as error:
        raise QuestionError(
            f"the system's folder cannot be made: {error.strerror}. Make room, or set TMPDIR."
        ) from None


class _EndlessError(QuestionError):
    pass


class _Gathered(list[object]):
    """The items of a generator, refused once they are more than any memory would give."""

    def __init__(self, call: str) -> None:
        self._call = call
        self._most = DUMP_RECALLS if call == "dump()" else SEARCH_RECALLS
        self._characters = 0

    def take(self, item: object) -> None:
        text = getattr(item, "text", item)
        self._characters += len(text) if isinstance(text, str) else 0
        if len(self) >= self._most or self._characters > RECALL_CHARACTERS:
            raise _EndlessError(
                f"{self._call} had not ended after {len(self):,} items. Make it stop sooner."
            )
        self.append(item)


def _run_to_end(call: str, function: Callable[..., Any], *args: object) -> Any:
    """Call the function and read its result: a cursor must be read on the thread that made it."""
    try:
        return _read(call, function(*args))
    except (StopIteration, GeneratorExit) as error:
        raise RuntimeError(type(error).__name__) from error  # a future cannot carry it


def _read(call: str, returned: Any) -> Any:
    """Return a lazy result as a list, and any other as it is."""
    gives_recalls = call in ("search()", "dump()") and isinstance(returned, Iterable)
    is_lazy = isinstance(returned, Iterator) or (gives_recalls and not isinstance(returned, Sized))
    if not is_lazy or inspect.isawaitable(returned):
        return returned
    items = _Gathered(call)
    for item in returned:
        items.take(item)
    return items


async def _finished(call: str, returned: Any) -> Any:
    if inspect.isawaitable(returned):
        returned = await returned
    if not isinstance(returned, AsyncIterator):
        return _read(call, returned)
    items = _Gathered(call)
    async for item in returned:
        items.take(item)
    return items


def _shown(value: object) -> str:
    """Return the value as scrubbed text. Under `memops serve`, only we know its secrets."""
    return scrub(encodable(str(value)))


def _summary(error: BaseException) -> str:
    frames = traceback.extract_tb(error.__traceback__)
    ours = __file__, str(Path(__file__).with_name("http"))
    libraries = (*map(sysconfig.get_path, ("stdlib", "purelib")), *ours)
    frame = next((f for f in reversed(frames) if not f.filename.startswith(libraries)), frames[-1])
    place = f"{shown(Path(frame.filename))}:{frame.lineno}"
    return encodable(f"{type(error).__name__}: {error} ({place})")


def _own_answer(call: str, returned: object) -> OwnAnswer:
    if isinstance(returned, _Gathered) and all(isinstance(part, str) for part in returned):
        returned = "".join(map(str, returned))  # a streamed reply
    text, recalls = returned, None
    if isinstance(returned, Reply):
        text, recalls = returned.text, returned.recalls
    if not isinstance(text, str):
        raise QuestionError(f"{call} returned {type(text).__name__}, not a string or a Reply.")
    return OwnAnswer(encodable(text), None if recalls is None else _recalls(call, recalls))


def _recalls(call: str, returned: object) -> list[Recall]:
    if isinstance(returned, str | bytes | Mapping) or not isinstance(returned, Iterable):
        kind = type(returned).__name__
        raise QuestionError(f"{call} returned {kind}, not a list of Recalls or strings.")
    return [_checked(call, Recall(each) if isinstance(each, str) else each) for each in returned]


def _checked(call: str, recall: object) -> Recall:
    if not isinstance(recall, Recall):
        raise QuestionError(f"{call} gave a {type(recall).__name__}, not a Recall or a string.")
    if not isinstance(recall.text, str) or not isinstance(recall.at, (datetime, NoneType)):
        raise QuestionError(f"{call} gave a Recall whose text is no string, or at no datetime.")
    sources = [recall.sources] if isinstance(recall.sources, str) else recall.sources or ()
    return Recall(encodable(recall.text), tuple(map(str, sources)), recall.at, recall.score)
