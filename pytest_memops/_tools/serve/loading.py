"""Finds the factory that `memops serve` is told to offer."""

import importlib
import sys
from operator import attrgetter
from pathlib import Path
from types import ModuleType
from typing import cast

from pytest_memops._core.protocol import Factory
from pytest_memops._systems import registry
from pytest_memops._tools.serve.server import placeholder_llm
from pytest_memops._util.errors import InputError, did_you_mean


def find_factory(name: str) -> Factory:
    if registry.capabilities_by_name(name).is_control:
        raise InputError(
            f'"{name}" is a control, and would not be treated as one behind a URL. '
            f"Use --memory-system={name}."
        )
    if registry.is_url(name):
        raise InputError("a URL is served already. Give it to pytest, as --memory-system=URL.")
    if name in registry.installed():
        factory = registry.load_factory(name)
        # For a missing package. Each run brings its own options and models, checked then.
        registry.check_setup(name, {}, placeholder_llm("model", "embedding-model"))
    elif ":" in name:
        factory = _own_factory(*name.rsplit(":", 1))
    else:
        names = sorted(registry.installed())
        raise InputError(
            f'there is no installed system "{name}".{did_you_mean(name, names)} Name one of '
            f"{', '.join(names)}, or your own factory as module:attribute or file.py:attribute."
        )
    registry.check_factory(name, factory, must_answer=False)
    return factory


def _own_factory(place: str, attribute: str) -> Factory:
    module = _imported(place)
    try:
        factory = attrgetter(attribute)(module)
    except AttributeError:
        hint = did_you_mean(attribute, vars(module))
        raise InputError(f'{place} has no "{attribute}".{hint}') from None
    if type(factory).__module__.startswith("_pytest."):
        raise InputError(
            f'{place}: "{attribute}" is a fixture, which only pytest can call. '
            "Name the class or function that it returns."
        )
    return cast(Factory, factory)


def _imported(place: str) -> ModuleType:
    """Import a module or file as `python` would, so that it can import its neighbours."""
    file, folder, name = None, Path.cwd(), place
    if place.endswith(".py"):
        file = Path(place).expanduser().absolute()
        if not file.is_file():
            raise InputError(f"{place}: there is no such file.")
        folder, name = file.parent, file.stem
    sys.path.insert(0, str(folder))
    try:
        module = importlib.import_module(name)
    except Exception as error:
        raise InputError(f"{place} cannot be imported: {type(error).__name__}: {error}") from error
    if file and getattr(module, "__file__", None) != str(file):
        raise InputError(f'{place}: another module is called "{file.stem}". Rename the file.')
    return module
