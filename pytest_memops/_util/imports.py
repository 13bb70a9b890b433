"""Importing where a plain import would be slow, or would find the wrong module."""

import gc
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def quick_imports() -> Iterator[None]:
    """Modules never become garbage, so the collector need not scan them, now or at exit."""
    was_enabled, modules = gc.isenabled(), len(sys.modules)
    gc.disable()
    try:
        yield
    finally:
        if len(sys.modules) > modules:
            gc.freeze()
        if was_enabled:
            gc.enable()


@contextmanager
def standard_library_first() -> Iterator[None]:
    sys.path.insert(0, sysconfig.get_path("stdlib"))
    try:
        yield
    finally:
        del sys.path[0]
