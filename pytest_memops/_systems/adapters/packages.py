"""Finds the makers' packages, imports them without side effects, and sees the errors they hide."""

import os
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import PackageNotFoundError, version
from typing import Any

_importing = threading.Lock()


def require(package: str, oldest: str, install: str) -> None:
    """Raise unless the distribution is installed. Unrelated products share its import name."""
    try:
        found = version(package)
    except PackageNotFoundError:
        raise ValueError(f"{package} is not installed. Run: {install}") from None
    if _numbers(found) < _numbers(oldest):
        raise ValueError(f"{package} is at {found}, but {oldest} is needed. Run: {install}")


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def release(package: str) -> str:
    return f"{package} {version(package)}"


@contextmanager
def contained_import(install: str, **variables: str) -> Iterator[None]:
    """Set the variables that a package reads as it loads, for that long only."""
    with _importing, warnings.catch_warnings(action="ignore"):
        before = {name: os.environ.get(name) for name in variables}
        os.environ.update(variables)
        try:
            yield
        except ImportError as error:
            raise ValueError(f"it cannot be imported ({error}). Run: {install}") from error
        finally:
            for name, value in before.items():
                if value is None:
                    del os.environ[name]
                else:
                    os.environ[name] = value


class ErrorRecorder:
    """Records the errors of chosen methods, which a system would catch and go on from."""

    def __init__(self) -> None:
        self._errors: list[Exception] = []

    def watch(self, owner: object, *methods: str) -> None:
        for name in methods:
            setattr(owner, name, self._watched(getattr(owner, name)))

    @contextmanager
    def reraising(self) -> Iterator[None]:
        """Raise, after the block, the first error that a watched method met on any thread."""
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
