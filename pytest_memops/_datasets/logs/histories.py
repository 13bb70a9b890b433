"""A log as one history for each of its users. Only one of them is in memory at a time."""

import re
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO

import msgspec

from pytest_memops._core.model import Case, History
from pytest_memops._datasets import timeline
from pytest_memops._datasets.logs.files import LogFile, log_files, require_readable
from pytest_memops._datasets.logs.formats import EntryReader
from pytest_memops._datasets.logs.messages import Entry, Message, Omitted, plain_key
from pytest_memops._datasets.logs.personal import find_personal
from pytest_memops._datasets.logs.question_sheet import QuestionSheet
from pytest_memops._datasets.logs.redaction import Redactor
from pytest_memops._datasets.logs.sessions import sessions_of
from pytest_memops._datasets.records import Record
from pytest_memops._datasets.table import Row
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import fingerprint, path_from, shown
from pytest_memops._util.limits import FILE_MB, TURN_CHARACTERS
from pytest_memops._util.text import counted, some_of
from pytest_memops._util.validation import TOO_DEEP

#: As `user_from`, it makes each file one user's.
BY_FILE = "file"

_PLAIN_ID = re.compile(r"(?!.*\d{7})[A-Za-z0-9][A-Za-z0-9_-]{0,23}")
_decode = msgspec.json.Decoder(Entry).decode


def case_name(user: str) -> str:
    """Return a file name that is the same in every run, and shows the id only if it is plain."""
    is_shown = _PLAIN_ID.fullmatch(user) and not find_personal(user, {})
    return f"{user.lower() if is_shown else 'user'}-{fingerprint(user)[:10]}"


def _located(entry: Entry, place: Record | Row) -> Entry:
    return entry._replace(file=str(place.path), place="" if entry.at else str(place.error("")))


class _Spool:
    """A log's entries in a temporary file, to be read back by user."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._end = 0
        self._offsets = defaultdict[str, "array[int]"](lambda: array("q"))
        self._unowned = defaultdict[tuple[str, str, bool], "array[int]"](lambda: array("q"))
        #: By id, trace and thread. The id may be that of the agent who replied.
        self._replies = defaultdict[tuple[str, str, str], "array[int]"](lambda: array("q"))
        #: The user of each trace and thread, or nobody if it has several.
        self._owners: dict[str, str] = {}
        self._falls = self._rises = 0
        self._latest: datetime | None = None

    @property
    def is_newest_first(self) -> bool:
        """Whether its dates fall far more often than in a log that is sorted by user."""
        return self._falls > 2 * self._rises

    @property
    def has_one_time(self) -> bool:
        return self._latest is not None and not (self._falls or self._rises)

    def add(self, entry: Entry) -> None:
        is_reply = all(message.role != "user" for message in entry.messages)
        if not entry.user:
            self._unowned[entry.trace, entry.thread, is_reply].append(self._end)
        elif is_reply and entry.messages:
            self._replies[entry.user, entry.trace, entry.thread].append(self._end)
        else:
            self._assign([self._end], entry.user, entry.trace, entry.thread)
        if entry.at:
            at = entry.at.replace(tzinfo=None)
            self._falls += at < (self._latest or at)
            self._rises += at > (self._latest or at)
            self._latest = at
        self._end += self._file.write(msgspec.json.encode(entry) + b"\n")

    def users(self, omitted: Counter[str]) -> list[str]:
        """Return the users, once each entry with no id has joined its trace's or thread's."""
        agents = self._assign_replies()
        has_ids = bool(self._offsets)
        only = min(self._offsets) if len(self._offsets) == 1 and len(agents) < 2 else ""
        for (trace, thread, is_reply), offsets in self._unowned.items():
            owner = self._owners.get(trace) or self._owners.get(thread, "")
            if is_reply and (trace, thread, False) not in self._unowned:
                owner = owner or only
            if owner or not has_ids:
                self._offsets[owner] += offsets
            else:
                omitted[Omitted.NO_USER] += sum(len(_decode(e).messages) for e in self._at(offsets))
        return [*self._offsets]

    def _assign(self, offsets: Iterable[int], user: str, *links: str) -> None:
        self._offsets[user].extend(offsets)
        for link in filter(None, links):
            if self._owners.setdefault(link, user) != user:
                self._owners[link] = ""

    def _assign_replies(self) -> set[str]:
        """Give users the replies that bear their ids, and return the ids that only ever reply."""
        speakers, agents = set(self._offsets), set()
        for (user, trace, thread), offsets in self._replies.items():
            is_only_id = (
                not speakers and (trace or thread) and (trace, thread, False) in self._unowned
            )
            if user in speakers or is_only_id:
                self._assign(offsets, user, trace, thread)
            else:
                agents.add(user)
                self._unowned[trace, thread, True] += offsets
        return agents

    def entries(self, user: str) -> list[Entry] | None:
        """Return a user's entries in the log's order, unless they are over the limit."""
        lines, size = [], 0
        for line in self._at(sorted(self._offsets[user])):
            if (size := size + len(line)) > FILE_MB * 2**20:
                return None
            lines.append(line)
        return [*map(_decode, lines)]

    def _at(self, offsets: Iterable[int]) -> Iterator[bytes]:
        for offset in offsets:
            self._file.seek(offset)
            yield self._file.readline()


@dataclass
class Log:
    """A file, zip or folder of chat logs, and how to read it."""

    path: Path
    sample: int | None = None
    redacts: bool = True
    keeps_tools: bool = False
    #: The key that holds a user's id, if it is not a usual one.
    user_from: str | None = None
    sheet: QuestionSheet | None = None

    _redactor: Redactor = field(default_factory=Redactor, init=False)
    _read: Counter[str] = field(default_factory=Counter, init=False)
    _omitted: Counter[str] = field(default_factory=Counter, init=False)
    _other_files: list[str] = field(default_factory=list, init=False)
    _users: list[str] = field(default_factory=list, init=False)
    _may_be_backwards: bool = field(default=False, init=False)
    _has_dates: bool = field(default=False, init=False)

    def cases(self) -> Iterator[Case]:
        """Yield each user's history, as a case whose id is a safe file name."""
        require_readable(self.path)
        with TemporaryFile() as scratch:
            spool = _Spool(scratch)
            for file in log_files(self.path):
                for entry in self._entries(file):
                    spool.add(entry)
            self._users = sorted(spool.users(self._omitted), key=fingerprint)
            if self.user_from and self._users == [""]:
                raise InputError(f"--user-from={self.user_from}: no record has that key.")
            if self.sheet:
                self.sheet.check_users(self._users)
            for user in self._users:
                if self._read["user"] != self.sample and (case := self._case(user, spool)):
                    yield case
        if not self._read["user"]:
            raise InputError(
                " ".join([f"{shown(self.path)}: holds no message.", *self._left_out()])
            )

    def summary(self) -> list[str]:
        """Return lines on what was read, left out and replaced, once `cases` has ended."""
        users, sessions, turns = (counted(self._read[n], n) for n in ("user", "session", "turn"))
        lines = [f"Read {turns} in {sessions} of {users}."]
        if self._users == [""]:
            lines.append(
                "The log names no user, so it is one history. If it has several, give the key of "
                f"their ids with --user-from=KEY, or --user-from={BY_FILE}."
            )
        if not self._has_dates:
            lines.append(
                'No date was found under a key such as "timestamp", so the log is taken to be '
                "oldest first."
            )
        if self._may_be_backwards:
            lines.append(
                "All messages have one time, so the log is taken to be oldest first. But a "
                "conversation opens with a reply: if the log is newest first, reverse it."
            )
        lines += self._left_out()
        if self.sheet:
            lines += self.sheet.summary()
        if not self.redacts:
            return [*lines, "Nothing was redacted."]
        replaced = ", ".join(f"{kind}: {n:,}" for kind, n in sorted(self._redactor.counts.items()))
        return [
            *lines,
            f"Replaced with stand-ins: {replaced or 'nothing was found'}.",
            "Names, street addresses, birthdays, account numbers, and numbers or keys in unusual "
            "forms are NOT caught. Read the files before you commit them.",
        ]

    def _left_out(self) -> list[str]:
        lines = [f"Left out {why}: {count:,}." for why, count in self._omitted.items() if count]
        if self._read["user"] == self.sample and (rest := len(self._users) - self.sample):
            lines.append(f"Left out users beyond the sample: {rest:,}.")
        if self._other_files:
            lines.append(f"Left out files that hold no chat log: {some_of(self._other_files)}.")
        return lines

    def _entries(self, file: LogFile) -> Iterator[Entry]:
        reader, outer = self._reader(file)
        records = Counter[bool]()
        for place, record in file.records():
            try:
                entries = [*reader.entries(record, outer)]
                records[any(entry.messages for entry in entries)] += 1
                entries = [e._replace(messages=(*self._said(e.messages),)) for e in entries]
            except ValueError as error:
                raise place.error(f"{error}.") from None
            except RecursionError:  # JSON that holds more of it as text
                raise place.error(f"{TOO_DEEP}.") from None
            for entry in entries:
                if entry.messages or (entry.trace and (entry.user or entry.thread)):
                    yield _located(entry, place)
        if records[True]:
            self._omitted[Omitted.NO_MESSAGE] += records[False]
        elif file.path != self.path:
            self._other_files.append(path_from(self.path, file.path))

    def _reader(self, file: LogFile) -> tuple[EntryReader, Entry]:
        """Return a file's reader, and an entry with the user that the file itself implies."""
        own = path_from(self.path, file.export or file.path)
        if self.user_from == BY_FILE:
            return EntryReader(()), Entry(user=own.rsplit(".", 1)[0] or self.path.stem)
        if self.user_from:
            return EntryReader((plain_key(self.user_from),)), Entry()
        if file.export and file.export != self.path:
            return EntryReader(), Entry(user=own)
        return EntryReader(), Entry()

    def _said(self, messages: Iterable[Message]) -> Iterator[Message]:
        for message in messages:
            if isinstance(message.role, Omitted):
                self._omitted[message.role] += 1
            elif not message.text.strip():
                self._omitted[Omitted.BLANK] += 1
            elif message.role == "tool" and not self.keeps_tools:
                self._omitted[Omitted.TOOL] += 1
            elif len(message.text) > TURN_CHARACTERS:
                raise ValueError(f"a message is over the limit of {TURN_CHARACTERS:,} characters")
            else:
                yield message

    def _case(self, user: str, spool: _Spool) -> Case | None:
        name = case_name(user or self.path.resolve().stem)
        if (entries := spool.entries(user)) is None:
            raise InputError(
                f"{shown(self.path)}: the messages of {name} are over the limit of {FILE_MB} MB. "
                "If they are several users', give the key of their ids with --user-from=KEY."
            )
        listed = sessions_of(entries, self._omitted, is_newest_first=spool.is_newest_first)
        if not listed:
            return None
        self._has_dates |= listed[0][0].at is not None
        ends = ((session[0].role, session[-1].role) for session in listed)
        self._may_be_backwards |= spool.has_one_time and ("assistant", "user") in ends
        self._read.update(user=1, session=len(listed), turn=sum(map(len, listed)))
        texts = [text for session in listed for m in session for text in (m.text, m.speaker)]
        if self.sheet:
            texts += self.sheet.texts(user)
        safe = self._redactor.redact(texts, name) if self.redacts else {t: t for t in texts}
        sessions = tuple(
            timeline.make_session(
                number,
                session[0].at and session[0].at.replace(microsecond=0),
                [
                    timeline.Message(m.role, safe[m.speaker] or m.role, safe[m.text])
                    for m in session
                ],
            )
            for number, session in enumerate(listed, 1)
        )
        history = History(sessions, {})
        case = Case(id=name, questions=(), load=lambda: history, digest="")
        return self.sheet.added_to(case, user, safe) if self.sheet else case
