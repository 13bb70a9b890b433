"""The file of filler sessions that case files share, and where a case's own stand among them."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from functools import lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from pytest_memops._core.protocol import Session
from pytest_memops._datasets.casefile.schema import FillerEntry, RunEntry
from pytest_memops._datasets.fields import ChatTurn
from pytest_memops._datasets.records import RecordLocation, read_records
from pytest_memops._datasets.timeline import Message, make_session
from pytest_memops._util.errors import InputError, did_you_mean
from pytest_memops._util.files import fingerprint, shown
from pytest_memops._util.limits import FILLER_SESSIONS
from pytest_memops._util.validation import Location

ErrorAt = Callable[[Location, str], InputError]

_FORMAT = 1
_MORNING = 8 * 60
MINUTES_A_DAY = 15 * 60


def minutes_between(since: datetime, until: datetime) -> int:
    return _waking_minute(_in_same_zone(since, until)) - _waking_minute(since)


def later(at: datetime, minutes: int) -> datetime:
    day, minute = divmod(max(_waking_minute(at) + minutes, MINUTES_A_DAY), MINUTES_A_DAY)
    midnight = datetime.fromordinal(min(day, datetime.max.toordinal())).replace(tzinfo=at.tzinfo)
    return midnight + timedelta(minutes=_MORNING + minute)


def spread(since: datetime, until: datetime, count: int) -> list[datetime]:
    """Return dates at even steps over the waking hours, with a step to spare at each end."""
    span = minutes_between(since, until)
    steps = (later(since, span * n // (count + 1)) for n in range(1, count + 1))
    return [min(max(at, since), until) for at in steps]


def _waking_minute(at: datetime) -> int:
    minute = min(max(at.hour * 60 + at.minute - _MORNING, 0), MINUTES_A_DAY)
    return at.toordinal() * MINUTES_A_DAY + minute


def _in_same_zone(model: datetime, at: datetime) -> datetime:
    with suppress(OverflowError):  # on the calendar's first or last day
        if model.tzinfo:
            return at.astimezone(model.tzinfo)
    return at


class _Header(BaseModel):
    format: int
    holds: Literal["filler"]


class _Session(BaseModel):
    turns: Annotated[list[ChatTurn], Field(min_length=1)]


class _FillerFile:
    def __init__(self, path: Path) -> None:
        records = read_records(path)
        if (header := next(records, None)) is None:
            raise InputError(f"{shown(path)}: is empty.")
        if (version := header.parse(_Header).format) != _FORMAT:
            raise header.error(
                f"format {version} is not one that this release reads. Upgrade pytest-memops."
            )
        self._locations: list[RecordLocation] = []
        digests = []
        for record in records:
            digests.append(fingerprint(record.parse(_Session).model_dump_json()))
            self._locations.append(record.location())
        self.digest = fingerprint(digests)

    def __len__(self) -> int:
        return len(self._locations)

    def session(self, number: int) -> list[Message]:
        return [turn.as_message() for turn in self._locations[number - 1].parse(_Session).turns]


@lru_cache(maxsize=16)
def _read_once(path: Path, state: object) -> _FillerFile:
    """Return a filler file, which is read again only when its `state` changes."""
    return _FillerFile(path)


def write(path: Path, sessions: Iterable[Sequence[Message]]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        print(json.dumps({"format": _FORMAT, "holds": "filler"}), file=file)
        for session in sessions:
            turns = [{"role": each.role, "content": each.content} for each in session]
            print(json.dumps({"turns": turns}), file=file)


class Filler:
    """A case's filler, kept as ranges of numbers so that it costs nothing until it is loaded."""

    def __init__(
        self,
        entry: FillerEntry,
        folder: Path | None,
        own: Sequence[Session],
        places: Mapping[str, int],
        error: ErrorAt,
    ) -> None:
        """Check the runs. `places` has the index in `own` of each session that has an id."""
        path = _locate(entry.file, folder, error)
        stat = path.stat()
        self._file = _read_once(path, (stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns))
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
            if session:
                whole.append(session)
        return tuple(whole)

    def _read(self, place: int) -> Iterator[tuple[datetime | None, list[Message]]]:
        if run := self._runs.get(place):
            dates = spread(run.since, run.until, run.size) if run.since and run.until else None
            for index, number in enumerate(chain.from_iterable(run.ranges)):
                yield dates[index] if dates else None, self._file.session(number)

    def _place(self, run: RunEntry, own: Sequence[Session], places: Mapping[str, int]) -> str:
        """Record where a run stands, and return what is wrong with it, if anything."""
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


def _locate(name: str, folder: Path | None, error: ErrorAt) -> Path:
    if folder is None:
        raise error(("filler",), "filler: only a *.memory.yaml file can refer to another file.")
    with suppress(OSError, ValueError, RuntimeError):  # a name that is too long, has a NUL or loops
        path = (folder / name).resolve()
        if path.is_relative_to(folder.resolve()) and path.is_file():
            return path
    cause = f'filler: "{name}" is not a file in this one\'s folder. Keep the two together.'
    raise error(("filler", "file"), cause)
