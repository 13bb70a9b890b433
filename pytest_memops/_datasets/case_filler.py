"""Where a case file's own sessions stand among the filler that it refers to."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime
from itertools import chain, pairwise
from pathlib import Path

from pytest_memops._datasets import filler_file
from pytest_memops._datasets.case_schema import FillerEntry, RunEntry
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._datasets.waking import spread
from pytest_memops._errors import InputError, did_you_mean
from pytest_memops._limits import FILLER_SESSIONS
from pytest_memops._protocol import Session
from pytest_memops._validation import Location

Complaint = Callable[[Location, str], InputError]


class Filler:
    """Holds only ranges of numbers, so that a long history costs nothing until it is loaded."""

    def __init__(
        self,
        entry: FillerEntry,
        folder: Path | None,
        own: Sequence[Session],
        places: Mapping[str, int],
        error: Complaint,
    ) -> None:
        """`places` has the index in `own` of each session that the file gives an id."""
        self._file = filler_file.read(_locate(entry.file, folder, error))
        self.digest = self._file.digest
        self._runs: dict[int, RunEntry] = {}
        for index, run in enumerate(entry.runs):
            if cause := self._place(run, own, places):
                raise error(("filler", "runs", index), f"filler: {cause}")
        if sum(run.size for run in entry.runs) > FILLER_SESSIONS:
            raise error(("filler",), f"filler: is over the limit of {FILLER_SESSIONS:,} sessions.")
        #: The own sessions, under the numbers that they have in the whole history.
        self.own: dict[int, Session] = {}
        number = 0
        for place, session in enumerate(own):
            number += 1 + (self._runs[place].size if place in self._runs else 0)
            messages = [Message(turn.role, turn.speaker, turn.content) for turn in session.turns]
            self.own[number] = make_session(number, session.at, messages)

    def sessions(self) -> tuple[Session, ...]:
        whole: list[Session] = []
        for place, session in enumerate([*self.own.values(), None]):
            for at, messages in self._read(place):
                whole.append(make_session(len(whole) + 1, at, messages))
            whole += [session] if session else []
        return tuple(whole)

    def _read(self, place: int) -> Iterator[tuple[datetime | None, list[Message]]]:
        if run := self._runs.get(place):
            dates = spread(run.since, run.until, run.size) if run.since and run.until else None
            for index, number in enumerate(chain.from_iterable(run.ranges)):
                yield dates[index] if dates else None, self._file.session(number)

    def _place(self, run: RunEntry, own: Sequence[Session], places: Mapping[str, int]) -> str:
        """Returns what is wrong with the run, if anything."""
        if run.before and run.before not in places:
            return f'"{run.before}" is not a session id.{did_you_mean(run.before, places)}'
        place = places[run.before] if run.before else len(own)
        if self._runs.setdefault(place, run) is not run:
            return "two runs stand in one place. Join them."
        if not all(0 < each.start < each.stop <= len(self._file) + 1 for each in run.ranges):
            return f"take should count upwards, within the file's sessions 1-{len(self._file)}."
        if not all(session.at for session in own):
            return "has dates, and a session has none." if run.since or run.until else ""
        dates = [each.at for each in own[max(place - 1, 0) : place + 1]]
        dates[min(place, 1) : min(place, 1)] = [run.since, run.until]
        if not _ascend(dates):
            return 'needs "since" and "until", in order, between the sessions on either side.'
        return ""


def _ascend(dates: Sequence[datetime | None]) -> bool:
    return all(
        one and other and (one.tzinfo is None) == (other.tzinfo is None) and one <= other
        for one, other in pairwise(dates)
    )


def _locate(name: str, folder: Path | None, error: Complaint) -> Path:
    if folder is None:
        raise error(("filler",), "filler: only a *.memory.yaml file can refer to another file.")
    try:
        path = (folder / name).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return path
    except (OSError, ValueError, RuntimeError):  # a name that is too long, has a NUL or loops
        pass
    cause = f'filler: "{name}" is not a file in this one\'s folder. Keep the two together.'
    raise error(("filler", "file"), cause)
