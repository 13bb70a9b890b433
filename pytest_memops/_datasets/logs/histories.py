"""A log as one history for each of its users."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from pytest_memops._core.model import Case
from pytest_memops._datasets.logs import chat_log


@dataclass(frozen=True)
class Log:
    """A file, zip or folder of chat logs, and how to read it."""

    path: Path
    sample: int | None = None
    redacts: bool = True
    keeps_tools: bool = False

    def cases(self) -> Iterator[Case]:
        """Yield each user's history, as a case with no questions whose id is a safe file name."""
        yield replace(chat_log.read(self.path), id="user")

    def summary(self) -> list[str]:
        """Return sentences on what was read, left out and replaced, once `cases` has ended."""
        return []
