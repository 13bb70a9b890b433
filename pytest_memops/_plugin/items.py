"""A suite as a pytest module: one test for each system, parametrized by question."""

import re
from collections.abc import Awaitable, Callable, Hashable, Sequence
from dataclasses import dataclass
from types import ModuleType
from typing import Any, cast

import pytest

from pytest_memops._core.model import Ability, Question, Suite, SuiteQuestion
from pytest_memops._core.protocol import Factory
from pytest_memops._core.settings import SYSTEM_READER
from pytest_memops._engine.config import RunConfig, configuration_of
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._systems.registry import (
    check_factory,
    check_setup,
    installed,
    is_url,
    load_factory,
)
from pytest_memops._util.errors import InputError, did_you_mean

_IS_QUESTION = ":+:"
_IDENTIFIER = re.compile(r"[\w:+\-.\[\]\\/]+")


def tags(ability: Ability) -> set[str]:
    return {_IS_QUESTION, _tag(ability)}


def exact(expression: str) -> str:
    return _IDENTIFIER.sub(_swap, expression)


def _tag(ability: Ability) -> str:
    return f":+{ability}+:"


def _swap(identifier: re.Match[str]) -> str:
    word = identifier[0]
    name = word.lower().replace("_", "-")
    if name not in list(Ability):
        return word
    return f"({_tag(Ability(name))} or {word} and not {_IS_QUESTION})"


_ARGUMENT = "memory_question"
_SCOPES = ("session", "package", "module")


@dataclass(frozen=True)
class Assignment:
    """What makes an item a memory question."""

    system: str
    #: The system's name and, for a parametrized fixture, its parameter.
    label: str
    ask: SuiteQuestion
    is_fixture: bool
    #: Equal for two items only if pytest is sure to give both the same factory.
    factory_identity: Hashable
    #: A fixture is set up and torn down around this one item.
    has_own_fixture: bool


ASSIGNMENT = pytest.StashKey[Assignment]()
Body = Callable[[pytest.FixtureRequest], Awaitable[None]]


def fixture_definitions(name: str, node: pytest.Collector | pytest.Item) -> Sequence[Any]:
    # pytest has no public way to ask, before setup, what a name resolves to.
    return node.session._fixturemanager.getfixturedefs(name, node) or ()


def resolves_to_fixture(system: str, node: pytest.Collector | pytest.Item) -> bool:
    """False if it is a URL or an installed system instead."""
    if definitions := fixture_definitions(system, node):
        if (scope := definitions[-1].scope) not in _SCOPES:
            raise InputError(
                f'the fixture "{system}" has {scope} scope, but one factory serves many '
                'questions. Declare it with @pytest.fixture(scope="session").'
            )
        return True
    if system in installed() or is_url(system):
        return False
    raise InputError(
        f'there is no memory system "{system}".{did_you_mean(system, installed())} Name one of '
        f"{', '.join(sorted(installed()))}, a URL that starts with http://, or a fixture in a "
        "conftest.py at or above the cases."
    )


class Resolver:
    """Says whether a name is a fixture, and lets any other system refuse the run, once."""

    def __init__(self, config: pytest.Config, configuration: RunConfig) -> None:
        self._configuration = configuration
        self._needs_no_server = config.option.collectonly or configuration.sources.is_set("dry-run")
        self._ready: set[str] = set()

    def is_fixture(self, system: str, node: pytest.Collector | pytest.Item) -> bool:
        if self._configuration.answers:
            return False
        if resolves_to_fixture(system, node):
            return True
        if system not in self._ready and not (is_url(system) and self._needs_no_server):
            self._check(system)
            self._ready.add(system)
        return False

    def _check(self, system: str) -> None:
        settings, environment = self._configuration.settings, self._configuration.environment
        must_answer = settings.reader == SYSTEM_READER
        check_factory(system, load_factory(system, environment), must_answer=must_answer)
        check_setup(system, settings.options_for(system), self._configuration.llm, environment)


def factory_of(
    system: str, request: pytest.FixtureRequest, *, must_answer: bool = False
) -> Factory:
    if resolves_to_fixture(system, request.node):
        factory = request.getfixturevalue(system)
    else:
        factory = load_factory(system, configuration_of(request.config).environment)
    check_factory(system, factory, must_answer=must_answer)
    return cast(Factory, factory)


def spec_of(request: pytest.FixtureRequest, configuration: RunConfig) -> SystemSpec:
    """The system that the requesting question is put to."""
    assignment = request.node.stash[ASSIGNMENT]
    must_answer = configuration.settings.reader == SYSTEM_READER
    factory = factory_of(assignment.system, request, must_answer=must_answer)
    return configuration.spec(assignment.system, assignment.label, factory)


def as_test(function: Callable[..., Awaitable[None]], system: str, *, is_fixture: bool) -> object:
    """An async test on the session's loop, which sets up the system's fixture if there is one."""
    vars(function)["__test__"] = True  # whatever python_functions says
    test = pytest.mark.asyncio(loop_scope="session")(function)
    return pytest.mark.usefixtures(system)(test) if is_fixture else test


def _parameter_id(question: Question) -> str:
    return f"{question.ability}-{question.id}"


class SuiteModule(pytest.Module):
    def __init__(self, *, suite: Suite, systems: dict[str, bool], body: Body, **node: Any) -> None:
        """`systems` says of each whether it is a fixture."""
        super().__init__(**node)
        self._suite = suite
        self._systems = systems
        self._body = body

    def _getobj(self) -> ModuleType:
        module = ModuleType("memory_suite")
        if self._suite.cases:  # a shard or a sample may take nothing from a file
            for system, is_fixture in self._systems.items():
                setattr(module, system, self._test_function(system, is_fixture))
        return module

    def collect(self) -> Sequence[pytest.Item | pytest.Collector]:
        items = list(super().collect())
        for item in items:
            assert isinstance(item, pytest.Function)
            assignment = item.stash[ASSIGNMENT] = self._assignment(item)
            item.extra_keyword_matches |= tags(assignment.ask.question.ability)
        return items

    def _test_function(self, system: str, is_fixture: bool) -> object:
        questions = [
            pytest.param(
                SuiteQuestion(self._suite.name, case, question),
                id=_parameter_id(question),
                marks=getattr(pytest.mark, question.ability.value),
            )
            for case, question in self._suite.questions()
        ]

        @pytest.mark.parametrize(_ARGUMENT, questions)
        async def test(request: pytest.FixtureRequest, memory_question: SuiteQuestion) -> None:
            await self._body(request)

        return as_test(test, system, is_fixture=is_fixture)

    def _assignment(self, item: pytest.Function) -> Assignment:
        system, spec = item.originalname, item.callspec
        ask = spec.params[_ARGUMENT]
        assert isinstance(ask, SuiteQuestion)
        own_id = _parameter_id(ask.question)
        as_shown = own_id if spec.id.endswith(own_id) else own_id.encode("unicode_escape").decode()
        parameter = spec.id.removesuffix(as_shown).removesuffix("-") if len(spec.params) > 1 else ""
        label = f"{system}[{parameter}]" if parameter else system
        definitions = tuple(d for n in item.fixturenames for d in fixture_definitions(n, self))
        own = fixture_definitions(system, self)
        scopes = {definition.scope for definition in definitions}
        # Work must not be started ahead into a module whose fixtures are not yet set up.
        ends_with_module = "module" in scopes or (own and own[-1].scope != "session")
        identity = label, definitions, self if ends_with_module else None
        # Outside a class, class scope lasts for one item.
        has_own_fixture = not scopes.isdisjoint({"function", "class"})
        return Assignment(system, label, ask, self._systems[system], identity, has_own_fixture)
