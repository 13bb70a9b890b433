"""The text of each option, from the places that can give it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from pytest_memops._core.settings import OPTIONS
from pytest_memops._util.errors import InputError


@dataclass(frozen=True)
class Layer:
    """The options that one place gives. A flag that is set has one entry, whatever its text."""

    entries: Mapping[str, Sequence[str]]
    #: What its paths are relative to.
    folder: Path
    #: It is a command line, `addopts` or a call's keywords, and so outranks the environment.
    is_option: bool = True
    #: It was given for this run alone, and does not stand in a file.
    is_typed: bool = True


@dataclass(frozen=True)
class Sources:
    """The layers, weakest first, and the environment, which ranks between ini and options."""

    layers: Sequence[Layer]
    environment: Mapping[str, str]

    def __post_init__(self) -> None:
        for layer in self.layers:
            for name, entries in layer.entries.items():
                if "" in entries:  # as from an unset shell variable: it must not switch a gate off
                    raise InputError(f"{OPTIONS[name].flag}= has no value.")

    def giving(self, name: str) -> list[Layer]:
        return [layer for layer in self.layers if layer.entries.get(name)]

    def is_set(self, name: str) -> bool:
        """Return whether any layer gives it. The environment does not count."""
        return bool(self.giving(name))

    def is_option(self, name: str) -> bool:
        return any(layer.is_option for layer in self.giving(name))

    def is_typed(self, name: str) -> bool:
        return any(layer.is_typed for layer in self.giving(name))

    def ini_entries(self, name: str) -> list[str]:
        layers = (layer for layer in self.giving(name) if not layer.is_option)
        return [entry for layer in layers for entry in layer.entries[name]]

    def option_entries(self, name: str) -> list[str]:
        layers = (layer for layer in self.giving(name) if layer.is_option)
        return [entry for layer in layers for entry in layer.entries[name]]

    def entries(self, name: str) -> list[str]:
        """Return the entries of a repeatable option. Those of options replace those of ini."""
        return self.option_entries(name) or self.ini_entries(name)

    def text(self, name: str) -> str | None:
        """Return the value of an option that takes one."""
        variable = OPTIONS[name].variable
        if variable and variable in self.environment and not self.is_option(name):
            return self.environment[variable]
        return next(reversed(self.entries(name)), None)

    def locate(self, name: str, path: str) -> Path:
        """Return the absolute form of a path that the option gave."""
        return Path(os.path.normpath(self.giving(name)[-1].folder / Path(path).expanduser()))

    def path(self, name: str) -> Path | None:
        text = self.text(name)
        return None if text is None else self.locate(name, text)
