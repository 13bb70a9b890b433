"""Replaces several files of a folder in one step, so that not even a kill can mix old and new.

For a moment each name is a link through one shared link, which a single rename turns from the old
files to the new. `settle` then makes plain files of them again.
"""

import shutil
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

_WORK = ".memops-swap"
_OLD, _NEW, _CURRENT = "old", "new", "current"

#: That of a file: whole or, if it may be large, in pieces.
Content = bytes | Iterable[bytes]


@contextmanager
def swapping(folder: Path, old: Sequence[str], new: Mapping[str, Content]) -> Iterator[None]:
    """Write `new` aside on entering, and swap it for `old` on leaving without an error.

    The caller holds the folder's lock.
    """
    settle(folder)
    try:
        (folder / _WORK / _NEW).mkdir(parents=True)
        for name, content in new.items():
            with (folder / _WORK / _NEW / name).open("wb") as file:
                file.writelines([content] if isinstance(content, bytes) else content)
        yield
        try:
            _link_old_files(folder, old)
        except OSError:  # a file system without links
            _swap_one_by_one(folder, old, list(new))
        else:
            for name in dict.fromkeys([*old, *new]):
                _point(folder, folder / name, Path(_WORK, _CURRENT, name))
            _point(folder, folder / _WORK / _CURRENT, Path(_NEW))
    finally:
        settle(folder)


def settle(folder: Path) -> None:
    """Clear up after a swap, however far it got, without changing what a reader sees."""
    if not (folder / _WORK).is_dir():
        return
    for path in list(folder.iterdir()):
        target = Path(_WORK, _CURRENT, path.name)
        if path.is_symlink() and path.readlink() == target:
            if path.exists():
                (folder / target).replace(path)
            else:
                path.unlink()
    shutil.rmtree(folder / _WORK)


def _link_old_files(folder: Path, names: Sequence[str]) -> None:
    work = folder / _WORK
    (work / _OLD).mkdir()
    for name in names:
        (work / _OLD / name).hardlink_to(folder / name)
    (work / _CURRENT).symlink_to(_OLD)
    _point(folder, work / _CURRENT, Path(_OLD))  # Windows can make such a link, but not replace it


def _point(folder: Path, link: Path, target: Path) -> None:
    aside = folder / _WORK / "link"
    aside.symlink_to(target)
    aside.replace(link)


def _swap_one_by_one(folder: Path, old: Sequence[str], new: Sequence[str]) -> None:
    """Swap without links. The last name goes first and comes last, as the sign of a whole set."""
    for name in reversed(old):
        (folder / name).unlink()
    for name in new:
        (folder / _WORK / _NEW / name).replace(folder / name)
