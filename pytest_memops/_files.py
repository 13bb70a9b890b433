"""Reading and writing files so that a failure is named and loses nothing."""

import hashlib
import json
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pytest_memops._errors import InputError
from pytest_memops._limits import FILE_MB

_LOCK_WAIT_SECONDS = 300


def read_text(path: Path, limit_mb: int = FILE_MB) -> str:
    try:
        if path.stat().st_size > limit_mb * 2**20:
            raise InputError(f"{shown(path)}: is over the limit of {limit_mb} MB.")
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise InputError(f"{shown(path)}: {error.strerror}.") from None
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise InputError(f"{shown(path)}:{line}: is not UTF-8. Save the file as UTF-8.") from None


def write_atomically(path: Path, text: str) -> None:
    with replacing(path) as partial:
        partial.write_text(text, encoding="utf-8", newline="\n")


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Where to make a file or folder, so that readers see the old one or the new one, whole."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        yield partial
        partial.replace(path)
    finally:
        if partial.is_dir():
            shutil.rmtree(partial)
        partial.unlink(missing_ok=True)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes the processes that would change a file take turns. A killed one holds up nobody."""
    from filelock import FileLock  # 25 ms, which a worker need not pay

    path = path.resolve()
    lock = path.with_name(f".{path.name}.lock")
    with FileLock(lock, timeout=_LOCK_WAIT_SECONDS):
        try:
            yield
        finally:
            # Safe while it is held: filelock starts again if what it has locked was unlinked.
            with suppress(OSError):
                lock.unlink()


def require_unused(out: Path) -> None:
    if out.exists() and not (out.is_dir() and not any(out.iterdir())):
        raise InputError(f"{out} exists already. Name a new one with --out.")


def shown(path: Path) -> str:
    """The path as its user would type it from here."""
    return str(path).removeprefix(f"{Path.cwd()}{os.sep}")


def fingerprint(content: object) -> str:
    canonical = json.dumps(content, sort_keys=True, default=str)
    return hashlib.sha256(canonical.encode()).hexdigest()[:32]
