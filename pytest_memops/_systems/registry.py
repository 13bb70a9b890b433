"""Systems that are installed as entry points. The built-ins come through the same door."""

from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import cast

from pytest_memops._errors import InputError
from pytest_memops._protocol import Factory, LLMConfig

CONTROLS = frozenset({"long-context", "no-context", "oracle"})


@cache
def installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group="pytest_memops.systems")}


def is_built_in(name: str) -> bool:
    return name in installed() and installed()[name].module.startswith("pytest_memops.")


def load_factory(name: str) -> Factory:
    try:
        return cast(Factory, installed()[name].load())
    except Exception as error:
        raise InputError(f'the memory system "{name}" cannot be loaded: {error}') from error


def check_setup(name: str, options: Mapping[str, str], llm: LLMConfig | None) -> None:
    """Lets a system of ours refuse a missing package, model or option before anything runs."""
    if is_built_in(name) and (check := getattr(load_factory(name), "check_setup", None)):
        try:
            check(options, llm)
        except ValueError as error:
            raise InputError(f"{name}: {error}") from None


def check_factory(name: str, factory: object, *, must_answer: bool) -> None:
    """As far as can be told without calling it."""
    if not callable(factory):
        raise InputError(
            f'the memory system "{name}" is a {type(factory).__name__} object, but it should be '
            "a factory, called once for each history. Return the class, not an instance."
        )
    is_system_class = isinstance(factory, type) and hasattr(factory, "search")
    if must_answer and is_system_class and not hasattr(factory, "answer"):
        raise InputError(f'--memory-reader=system: "{name}" has no answer() method.')
