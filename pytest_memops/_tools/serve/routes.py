"""What each request asks of a system."""

import asyncio
import math
from dataclasses import replace
from http import HTTPStatus
from typing import Annotated, Any, SupportsFloat

from msgspec import Meta, Struct, convert

from pytest_memops._core.protocol import Factory, LLMConfig, Query, Recall, Session
from pytest_memops._systems.http.wire import OPTIONAL_METHODS, ROUTES, VERSION
from pytest_memops._systems.instance import Instance, SystemSpec
from pytest_memops._systems.registry import check_setup
from pytest_memops._tools.serve.tenants import RefusalError, Tenants

Message = dict[str, Any]

_METHODS = ("add", "search", *OPTIONAL_METHODS)
_NAMES = ("hello", "open", *_METHODS, "renew", "close")


class _Models(Struct):
    model: str
    embedding_model: str | None = None


class _Hello(Struct):
    options: dict[str, str] = {}
    llm: _Models | None = None


class _InScope(Struct):
    # Systems put it in paths and in the names of tables.
    scope: Annotated[str, Meta(pattern=r"\A[A-Za-z0-9]{1,64}\Z")]


class _Open(_InScope):
    options: dict[str, str] = {}
    llm: LLMConfig | None = None


class _Add(Struct):
    session: Session


class _Ask(Struct):
    query: Query


def stand_in(model: str, embedding_model: str | None) -> LLMConfig:
    """For `check_setup`, which asks only which models there are."""
    return LLMConfig("http://relay.invalid/v1", "none", model, embedding_model)


class Routes:
    def __init__(self, name: str, factory: Factory, tenants: Tenants) -> None:
        self._name, self._factory, self._tenants = name, factory, tenants

    async def reply(self, path: str, body: Message) -> Message:
        route = path.removeprefix(ROUTES)
        if route not in _NAMES:
            known = ", ".join(_NAMES)
            raise RefusalError(HTTPStatus.NOT_FOUND, f"the routes are {ROUTES} and one of {known}.")
        if route == "hello":
            return await self._hello(convert(body, _Hello))
        if route == "open":
            return await self._open(convert(body, _Open))
        scope = convert(body, _InScope).scope
        if route == "renew":
            self._tenants.renew(scope)
        elif route == "close":
            await self._tenants.close(scope)
        else:
            async with self._tenants.using(scope) as instance:
                return await _call(instance, route, body)
        return {}

    async def _hello(self, hello: _Hello) -> Message:
        llm = stand_in(hello.llm.model, hello.llm.embedding_model) if hello.llm else None
        await asyncio.to_thread(check_setup, self._name, hello.options, llm)
        return {"protocol": VERSION}

    async def _open(self, asked: _Open) -> Message:
        spec = SystemSpec(self._name, self._factory, asked.options, asked.llm)
        instance = await self._tenants.open(asked.scope, spec)
        methods = [name for name in OPTIONAL_METHODS if instance.has(name)]
        return {"methods": methods, "lease": self._tenants.lease}


async def _call(instance: Instance, method: str, body: Message) -> Message:
    if not instance.has(method):
        raise RefusalError(HTTPStatus.NOT_FOUND, f"the system has no {method}().")
    match method:
        case "search":
            return _listed(await instance.search(convert(body, _Ask).query))
        case "dump":
            return _listed(await instance.dump())
        case "answer":
            return {"answer": await instance.answer(convert(body, _Ask).query)}
        case "describe":
            return {"description": await instance.describe()}
        case "settle":
            await instance.settle()
        case "add":
            await instance.add(convert(body, _Add).session)
    return {}


def _listed(recalls: list[Recall]) -> Message:
    return {"recalls": [replace(recall, score=_number(recall.score)) for recall in recalls]}


def _number(score: object) -> float | None:
    """JSON holds neither numpy's floats nor NaN."""
    return float(score) if isinstance(score, SupportsFloat) and math.isfinite(score) else None
