"""Wraps methods of other libraries' classes, and puts them back."""

from collections.abc import Callable
from typing import Any

_Method = Callable[..., Any]


class Patches:
    """The methods that are wrapped. Each is wrapped once, however often that is asked for."""

    def __init__(self) -> None:
        #: By class and name: the class's own method, unless it inherits it, and the wrapper.
        self._made: dict[tuple[type, str], tuple[_Method | None, _Method]] = {}

    def wrap(self, owner: type, name: str, make_wrapper: Callable[[_Method], _Method]) -> None:
        if (owner, name) not in self._made:
            wrapper = make_wrapper(getattr(owner, name))
            self._made[owner, name] = vars(owner).get(name), wrapper
            setattr(owner, name, wrapper)

    def undo(self) -> None:
        """Put the methods back, except one that other code has wrapped or replaced since."""
        while self._made:
            (owner, name), (original, wrapper) = self._made.popitem()
            if vars(owner).get(name) is not wrapper:
                continue
            if original:
                setattr(owner, name, original)
            else:
                delattr(owner, name)
