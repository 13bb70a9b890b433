"""The instances that a server holds for its clients, each for as long as its lease is renewed."""

import asyncio
import sys
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from http import HTTPStatus

from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._util.errors import QuestionError

# The client has the real limit. This one only frees what a hung call would hold for ever.
_LONGEST_CALL_SECONDS = 24 * 3600


class RefusalError(Exception):
    """A request is refused, with this HTTP status."""

    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass
class _OpenScope:
    instance: Instance
    heard_at: float = field(default_factory=time.monotonic)
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)


class OpenScopes:
    """The open instances, by scope id."""

    def __init__(self, lease: float) -> None:
        self.lease = lease
        self._by_scope: dict[str, _OpenScope] = {}

    async def open(self, scope: str, spec: SystemSpec) -> Instance:
        if scope in self._by_scope:
            raise RefusalError(HTTPStatus.CONFLICT, f"the scope {scope} is open already.")
        self._by_scope[scope] = _OpenScope(Instance(spec, _LONGEST_CALL_SECONDS))
        try:
            async with self.using(scope) as instance:
                await instance.open(scope)
        except QuestionError:
            with suppress(QuestionError):
                await self.close(scope)
            raise
        return instance

    @asynccontextmanager
    async def using(self, scope: str) -> AsyncIterator[Instance]:
        """Yield the scope's instance under its lock, so that calls on it never overlap."""
        async with self._find(scope).busy:
            entry = self._find(scope)  # it may have closed meanwhile
            try:
                yield entry.instance
            finally:
                entry.heard_at = time.monotonic()

    def renew(self, scope: str) -> None:
        self._find(scope).heard_at = time.monotonic()

    async def close(self, scope: str) -> None:
        async with self.using(scope) as instance:
            del self._by_scope[scope]
            await instance.close()

    def abandoned(self) -> list[str]:
        oldest = time.monotonic() - self.lease
        return [
            scope
            for scope, entry in self._by_scope.items()
            if entry.heard_at < oldest and not entry.busy.locked()
        ]

    async def evict(self, scope: str) -> None:
        try:
            await self.close(scope)
        except QuestionError as error:
            print(f"memops: closing the scope {scope}, {error}", file=sys.stderr)
        except RefusalError:
            pass  # its client came first

    async def evict_all(self) -> None:
        await asyncio.gather(*map(self.evict, list(self._by_scope)))

    def _find(self, scope: str) -> _OpenScope:
        if scope not in self._by_scope:
            raise RefusalError(
                HTTPStatus.NOT_FOUND,
                f"the scope {scope} is not open. The server was restarted, or heard nothing of it "
                f"for {self.lease:g} s.",
            )
        return self._by_scope[scope]
