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
    def __init__(self, status: HTTPStatus, message: str) -> None:
        super().__init__(message)
        self.status = status


@dataclass
class _Tenant:
    instance: Instance
    heard_at: float = field(default_factory=time.monotonic)
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)


class Tenants:
    def __init__(self, lease: float) -> None:
        self.lease = lease
        self._by_scope: dict[str, _Tenant] = {}

    async def open(self, scope: str, spec: SystemSpec) -> Instance:
        if scope in self._by_scope:
            raise RefusalError(HTTPStatus.CONFLICT, f"the scope {scope} is open already.")
        self._by_scope[scope] = _Tenant(Instance(spec, _LONGEST_CALL_SECONDS))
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
        """Calls on one instance never overlap, whatever a client does."""
        async with self._find(scope).busy:
            tenant = self._find(scope)  # it may have closed meanwhile
            try:
                yield tenant.instance
            finally:
                tenant.heard_at = time.monotonic()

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
            for scope, tenant in self._by_scope.items()
            if tenant.heard_at < oldest and not tenant.busy.locked()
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

    def _find(self, scope: str) -> _Tenant:
        if scope not in self._by_scope:
            raise RefusalError(
                HTTPStatus.NOT_FOUND,
                f"the scope {scope} is not open. The server was restarted, or heard nothing of it "
                f"for {self.lease:g} s.",
            )
        return self._by_scope[scope]
