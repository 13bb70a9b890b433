"""Finding the makers' packages, and importing them without side effects."""

import os
import re
import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import PackageNotFoundError, version

_importing = threading.Lock()


def require(package: str, oldest: str, install: str) -> None:
    """By distribution, since unrelated products share these import names."""
    try:
        found = version(package)
    except PackageNotFoundError:
        raise ValueError(f"{package} is not installed. Run: {install}") from None
    if _numbers(found) < _numbers(oldest):
        raise ValueError(f"{package} is at {found}, but {oldest} is needed. Run: {install}")


def release(package: str) -> str:
    return f"{package} {version(package)}"


@contextmanager
def contained_import(install: str, **variables: str) -> Iterator[None]:
    """Sets variables that a package reads as it loads, for that long only."""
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


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]
