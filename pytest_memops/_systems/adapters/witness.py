"""Sees the errors that a system catches and goes on from."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class Witness:
    def __init__(self) -> None:
        self._errors: list[Exception] = []

    def watch(self, owner: object, *methods: str) -> None:
        for name in methods:
            setattr(owner, name, self._watched(getattr(owner, name)))

    @contextmanager
    def raising(self) -> Iterator[None]:
        """Raises the first error that a watched method met, on whichever thread."""
        self._errors.clear()
        yield
        if self._errors:
            raise self._errors[0]

    def _watched(self, method: Any) -> Any:
        def watched(*arguments: object, **keywords: object) -> object:
            try:
                return method(*arguments, **keywords)
            except Exception as error:
                self._errors.append(error)
                raise

        return watched
