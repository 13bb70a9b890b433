"""Reading and writing files so that a failure is named and loses nothing."""

import errno
import hashlib
import json
import os
import shutil
import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from pytest_memops._util.errors import InputError
from pytest_memops._util.limits import FILE_MB

_LOCK_WAIT_SECONDS = 300
_STOP_SIGNALS = [s for s in signal.Signals if s.name in ("SIGINT", "SIGTERM", "SIGHUP")]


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
    """Yield where to make a file, so that readers see the old one or the new one, whole."""
    target = path.resolve()
    if target.exists() and not path.exists():  # as with missing/../old: the caller has not seen it
        raise FileExistsError(errno.EEXIST, f"it leads to {shown(target)}, which exists already")
    with _partial_of(target) as partial:
        yield partial
        partial.replace(target)


@contextmanager
def creating(path: Path) -> Iterator[Path]:
    """Yield where to make a new file or folder, which appears whole and replaces nothing."""
    with _partial_of(path.resolve()) as partial:
        yield partial
        if _is_taken(path):
            raise FileExistsError(errno.EEXIST, "exists already")
        partial.replace(path.resolve())


@contextmanager
def _partial_of(target: Path) -> Iterator[Path]:
    """Yield a temporary path. It is always the same, so a killed writer's is cleared up."""
    target.parent.mkdir(parents=True, exist_ok=True)
    partial = target.with_name(f".memops-{fingerprint(target.name)}.partial")
    with locked(partial):
        _remove(partial)
        try:
            yield partial
        finally:
            _remove(partial)


def _remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


def is_leftover(path: Path) -> bool:
    """Return whether this is a partial file or its lock, as a killed writer leaves behind."""
    return path.match(".*.partial") or path.match(".*.partial.lock")


@contextmanager
def signals_deferred() -> Iterator[None]:
    """Hold back Ctrl-C and requests to terminate until the block has ended."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    received: list[int] = []
    handlers = {
        number: signal.signal(number, lambda number, _: received.append(number))
        for number in _STOP_SIGNALS
        if signal.getsignal(number) is not None  # one that native code set could not be put back
    }
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for held_back in received:
            signal.raise_signal(held_back)


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Hold a file's lock, so that processes take turns. A killed one holds up nobody."""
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
    if _is_taken(out):
        raise InputError(f"{out} exists already. Name a new one with --out.")


def _is_taken(path: Path) -> bool:
    """Return whether anything but an empty folder is where the path leads, even by `..`."""
    place = path.parent.resolve() / path.name
    if place.resolve().is_dir():
        return any(place.resolve().iterdir())
    return os.path.lexists(place) or place.resolve().exists()


def shown(path: Path) -> str:
    """Return the path as its user would type it from here."""
    return str(path).removeprefix(f"{Path.cwd()}{os.sep}")


def path_from(root: Path, path: Path) -> str:
    return (path.relative_to(root) if path.is_relative_to(root) else path).as_posix()


def fingerprint(content: object) -> str:
    canonical = json.dumps(content, sort_keys=True, default=str)
    return _digest(canonical.encode())


def fingerprint_of_json(compact: bytes) -> str:
    """Return `fingerprint(compact.decode())` in half the time. It holds no line break or tab."""
    return _digest(b'"%b"' % b"}".join(map(_escaped, compact.split(b"}"))))


def _escaped(piece: bytes) -> bytes:
    if piece.isascii() and b"\x7f" not in piece:
        return piece.replace(b"\\", b"\\\\").replace(b'"', b'\\"')
    return json.dumps(piece.decode())[1:-1].encode()


def _digest(canonical: bytes) -> str:
    return hashlib.sha256(canonical).hexdigest()[:32]
