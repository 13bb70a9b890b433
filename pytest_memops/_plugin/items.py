"""A suite as a pytest module: one test for each system, parametrized by question."""

import inspect
import re
from collections.abc import Awaitable, Callable, Coroutine, Hashable, Sequence
from contextvars import copy_context
from dataclasses import dataclass
from functools import wraps
from types import ModuleType
from typing import Any

import pytest

from pytest_memops._core.model import Ability, Suite, SuiteQuestion
from pytest_memops._core.parsing import RULES_JUDGE
from pytest_memops._core.protocol import Factory
from pytest_memops._core.settings import VERBATIM_MATCHER
from pytest_memops._engine.config import RunConfig
from pytest_memops._engine.manifest import NamedSystem
from pytest_memops._engine.scheduler import Ask
from pytest_memops._plugin.config import run_config
from pytest_memops._plugin.loops import claim_fixture, session_runner
from pytest_memops._scoring.scorer import Scorer
from pytest_memops._systems.instance import SystemSpec
from pytest_memops._systems.registry import check_factory, is_url, load_factory
from pytest_memops._util.errors import InputError

_IS_QUESTION = ":+:"
_TAGS = {ability: f":+{ability}+:" for ability in Ability}
_IDENTIFIER = re.compile(r"[\w:+\-.\[\]\\/]+")
_ARGUMENT = "memory_question"
_SCOPES = ("session", "package", "module")


@dataclass(frozen=True, slots=True)
class Assignment:
    """What makes an item a memory question."""

    system: NamedSystem
    ask: Ask
    #: Equal for two items only if pytest is sure to give both the same fixtures.
    fixtures_identity: Hashable
    #: A fixture is set up and torn down around this one item.
    has_own_fixture: bool

    @property
    def asked(self) -> SuiteQuestion:
        return self.ask.asked


ASSIGNMENT = pytest.StashKey[Assignment]()
Body = Callable[[pytest.FixtureRequest], Awaitable[None]]
Node = pytest.Collector | pytest.Item


def fixture_definitions(name: str, node: Node) -> Sequence[Any]:
    # pytest has no public way to ask, before setup, what a name resolves to.
    return node.session._fixturemanager.getfixturedefs(name, node) or ()


def is_fixture(name: str, node: Node) -> bool:
    """Return whether the name is a fixture there. It must outlast a single test."""
    definitions = fixture_definitions(name, node)
    if definitions and (scope := definitions[-1].scope) not in _SCOPES:
        raise InputError(
            f'the fixture "{name}" has {scope} scope, but it serves many questions. '
            'Declare it with @pytest.fixture(scope="session").'
        )
    return bool(definitions)


def _require_session_loop(name: str, node: Node) -> None:
    """Refuse a fixture that is async, or needs one, if it would be set up on another's loop."""
    needed = [name]
    for each in needed:
        for definition in fixture_definitions(each, node)[-1:]:
            needed += [argument for argument in definition.argnames if argument not in needed]
            function = definition.func
            if inspect.iscoroutinefunction(function) or inspect.isasyncgenfunction(function):
                claim_fixture(each, definition, node.config)


def scorer_names(config: RunConfig) -> dict[str, str]:
    """Return, by role, the judge's and the matcher's name if it could be a fixture's."""
    judge = config.settings.judge.removeprefix(f"{RULES_JUDGE}+")
    names = {"matcher": config.settings.matcher or ""}
    if config.sources.text("judge") and judge != RULES_JUDGE:
        names["judge"] = judge
    return {
        role: name
        for role, name in names.items()
        if name.isidentifier() and name != VERBATIM_MATCHER
    }


class Resolver:
    """Finds the fixtures that a system's tests need, and lets any other system refuse the run."""

    def __init__(self, config: pytest.Config) -> None:
        self._run = run_config(config)
        self._needs_no_server = config.option.collectonly or self._run.sources.is_set("dry-run")
        self._checked: set[str] = set()

    def fixtures(self, system: str, node: Node) -> list[str]:
        """Return those of the system, the judge and the matcher that are fixtures there."""
        found = []
        for role, name in scorer_names(self._run).items():
            if is_fixture(name, node):
                _require_session_loop(name, node)
                self._run.mark_own(role)
                found.append(name)
        if self._run.answers:
            return found
        if is_fixture(system, node):
            _require_session_loop(system, node)
            return [system, *found]
        if system not in self._checked and not (is_url(system) and self._needs_no_server):
            self._run.checked_factory(system)
            self._checked.add(system)
        return found


def factory_of(system: str, request: pytest.FixtureRequest) -> Factory:
    if not is_fixture(system, request.node):
        return load_factory(system, run_config(request.config).environment)
    factory: Factory = request.getfixturevalue(system)
    check_factory(system, factory, must_answer=False)
    return factory


def spec_of(request: pytest.FixtureRequest) -> SystemSpec:
    """Return the system that the requesting question is put to."""
    config, system = run_config(request.config), request.node.stash[ASSIGNMENT].system
    factory = config.checked_factory(system.name, factory_of(system.name, request))
    return config.system_spec(system.name, system.label, factory)


def scorer_of(request: pytest.FixtureRequest, concurrency: int) -> Scorer:
    """Return a scorer, with the judge and the matcher from their fixtures if they have any."""
    config, own = run_config(request.config), {}
    for role, name in scorer_names(config).items():
        if is_fixture(name, request.node):
            config.mark_own(role)
            own[role] = request.getfixturevalue(name)
            if not callable(own[role]):
                kind = type(own[role]).__name__
                raise InputError(
                    f'the fixture "{name}" gives a {kind}, but it should give a function.'
                )
        elif role in config.settings.own:
            raise InputError(f'the fixture "{name}" is not in a conftest.py above every case.')
    return config.scorer(concurrency, **own)


def as_test(function: Callable[..., Coroutine[Any, Any, None]], fixtures: Sequence[str]) -> object:
    """Return a test that sets up the fixtures, and runs the function on the session's loop.

    It is sync, so it needs no async plugin, and none in auto mode takes it for its own.
    """

    @wraps(function)
    def test(request: pytest.FixtureRequest, **arguments: object) -> None:
        runner = session_runner(request)
        runner.run(function(request, **arguments), context=copy_context())

    vars(test)["__test__"] = True  # whatever python_functions says
    return pytest.mark.usefixtures(*fixtures)(test) if fixtures else test


def _parameter_id(ask: Ask) -> str:
    question = ask.asked.question
    return "-".join(filter(None, [question.ability, question.id, ask.size.name]))


class SuiteModule(pytest.Module):
    """A suite's questions. `systems` gives the fixtures that each system's test needs."""

    def __init__(
        self, *, suite: Suite, systems: dict[str, list[str]], body: Body, **node: Any
    ) -> None:
        super().__init__(**node)
        self._suite = suite
        self._systems = systems
        self._body = body
        self._shared: dict[Hashable, Any] = {}  # equal values are kept once, for 20,000 items

    def _getobj(self) -> ModuleType:
        module = ModuleType("memory_suite")
        if self._suite.cases:  # a shard or a sample may take nothing from a file
            for system, fixtures in self._systems.items():
                setattr(module, system, self._test_function(fixtures))
        return module

    def collect(self) -> Sequence[pytest.Item | pytest.Collector]:
        items = list(super().collect())
        for item in items:
            assert isinstance(item, pytest.Function)
            assignment = item.stash[ASSIGNMENT] = self._assignment(item)
            item.extra_keyword_matches |= {_IS_QUESTION, _TAGS[assignment.asked.question.ability]}
        return items

    def _test_function(self, fixtures: list[str]) -> object:
        asks = (
            Ask(SuiteQuestion(self._suite.name, case, question), size)
            for case, question in self._suite.questions()
            for size in run_config(self.config).sizes
        )
        marks = {ability: [getattr(pytest.mark, ability.value)] for ability in Ability}
        questions = [
            pytest.param(ask, id=_parameter_id(ask), marks=marks[ask.asked.question.ability])
            for ask in asks
        ]

        @pytest.mark.parametrize(_ARGUMENT, questions)
        async def test(request: pytest.FixtureRequest, memory_question: Ask) -> None:
            await self._body(request)

        return as_test(test, fixtures)

    def _assignment(self, item: pytest.Function) -> Assignment:
        system, spec = item.originalname, item.callspec
        ask = spec.params[_ARGUMENT]
        assert isinstance(ask, Ask)
        own_id = _parameter_id(ask)
        as_shown = own_id if spec.id.endswith(own_id) else own_id.encode("unicode_escape").decode()
        parameter = spec.id.removesuffix(as_shown).removesuffix("-") if len(spec.params) > 1 else ""
        label = f"{system}[{parameter}]" if parameter else system
        definitions = tuple(d for n in item.fixturenames for d in fixture_definitions(n, self))
        needed = [fixture_definitions(name, self)[-1].scope for name in self._systems[system]]
        scopes = {definition.scope for definition in definitions}
        # Work must not be started ahead into a module whose fixtures are not yet set up.
        ends_with_module = "module" in scopes or "package" in needed
        identity = label, definitions, self if ends_with_module else None
        named = NamedSystem(system, label, is_own=system in self._systems[system])
        # Outside a class, class scope lasts for one item.
        has_own_fixture = not scopes.isdisjoint({"function", "class"})
        named, identity = self._shared.setdefault((named, identity), (named, identity))
        return Assignment(named, ask, identity, has_own_fixture)


def with_exact_abilities(expression: str) -> str:
    """Return a `-k` expression in which an ability's name selects exactly that ability.

    `-k` matches substrings of every name above an item, so `-k update` would also take a question
    called `A02_update_q3`. For questions, the word is swapped for a tag that nothing else holds.
    """

    def swap(word: re.Match[str]) -> str:
        name = word[0].lower().replace("_", "-")
        if name not in list(Ability):
            return word[0]
        return f"({_TAGS[Ability(name)]} or {word[0]} and not {_IS_QUESTION})"

    return _IDENTIFIER.sub(swap, expression)
