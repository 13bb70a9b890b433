"""Puts one user's entries in order: each message once, and a session for each thread and day."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, time, timedelta
from itertools import groupby, pairwise

from pytest_memops._datasets.logs.messages import Entry, Message, Omitted
from pytest_memops._util.errors import InputError

#: The same request within this time is a retry, or a step of a loop with tools.
_RETRY = timedelta(minutes=10)
#: So many messages in a row are no coincidence, even if what precedes them was summarised.
_SURE_RUN = 4
#: How many of a text's latest occurrences are tried, which keeps the search linear.
_TRIED = 20


def sessions_of(
    entries: Sequence[Entry], omitted: Counter[str], *, is_newest_first: bool
) -> list[list[Message]]:
    """Return the sessions in order of time. `is_newest_first` is said of the log as a whole."""
    if not any(entry.at for entry in entries):  # then only its file tells a message's session
        entries = [_in_its_files_thread(entry) for entry in entries]
    entries = [*_without_copies(entries, omitted)]
    threads = defaultdict[tuple[bool, object], list[Entry]](list)
    for thread, entry in _threaded(_whole_calls(_in_one_zone(entries))):
        threads[entry.kind == "message", thread].append(entry)
    sessions: list[list[Message]] = []
    undated = None
    # Threads that share a time keep the order that they get here.
    falls = _falls(listed[0] for listed in threads.values())
    step = -1 if falls > 0 or (falls == 0 and is_newest_first) else 1
    for (is_loose, _), listed in [*threads.items()][::step]:
        ordered = _in_order(listed, is_newest_first=is_newest_first)
        messages = [m._replace(at=e.at) for e in ordered for m in e.messages]
        if not is_loose:
            said = len(messages)
            messages = _Transcript(ordered).messages
            omitted[Omitted.REPEAT] += said - len(messages)
        if not ordered[0].at:
            undated = ordered[0]
        sessions += ([*day] for _, day in groupby(messages, lambda m: m.at and m.at.date()))
    if undated and any(session[0].at for session in sessions):
        raise InputError(f"{undated.place}has no date, but others do. Date all or none.")
    return sorted(sessions, key=lambda session: session[0].at or 0)


def _without_copies(entries: Iterable[Entry], omitted: Counter[str]) -> Iterator[Entry]:
    """Yield the entries without the timed messages of an earlier file, as when exports overlap."""
    files: dict[Entry, str] = {}
    for entry in entries:
        is_timed = entry.kind == "message" and entry.at and entry.at.time() != time.min
        if is_timed and files.setdefault(entry._replace(file=""), entry.file) != entry.file:
            omitted[Omitted.REPEAT] += len(entry.messages)
        else:
            yield entry


def _in_its_files_thread(entry: Entry) -> Entry:
    return entry._replace(thread=entry.thread or entry.file) if entry.kind == "message" else entry


def _in_one_zone(entries: Sequence[Entry]) -> Sequence[Entry]:
    """Return entries whose times can be compared: beside zoned ones, the others are in UTC."""
    times = [e.at for e in entries] + [m.at for e in entries for m in e.messages]
    if len({at.tzinfo is None for at in times if at}) < 2:
        return entries

    def zoned(at: datetime | None) -> datetime | None:
        return at and at.replace(tzinfo=at.tzinfo or UTC)

    return [
        e._replace(at=zoned(e.at), messages=tuple(m._replace(at=zoned(m.at)) for m in e.messages))
        for e in entries
    ]


def _whole_calls(entries: Sequence[Entry]) -> Iterator[Entry]:
    """Yield the entries with each span's events joined, and each trace's thread shared out."""
    threads = {entry.trace: entry.thread for entry in entries if entry.trace and entry.thread}
    joined = defaultdict[object, list[Entry]](list)
    for number, entry in enumerate(entries):
        joined[entry.span or number].append(entry)
    for first, *others in joined.values():
        if messages := tuple(m for piece in (first, *others) for m in piece.messages):
            thread = first.thread or threads.get(first.trace, "")
            yield first._replace(messages=messages, thread=thread)


def _threaded(entries: Iterable[Entry]) -> Iterator[tuple[object, Entry]]:
    """Yield each entry's thread. A conversation with no id is its own, unless it extends one."""
    unnamed = []
    for entry in entries:
        if entry.kind == "conversation":
            singles = [Entry(messages=(each,), at=each.at) for each in entry.messages]
            messages = tuple(e.messages[0] for e in _in_order(singles, is_newest_first=False))
            entry = entry._replace(messages=messages, at=messages[0].at or entry.at)
        if entry.kind == "conversation" and not entry.thread:
            unnamed.append(entry)
        else:
            yield entry.thread, entry
    thread_of: dict[int, int] = {}
    ends: dict[int, int] = {}
    for number, entry in sorted(enumerate(unnamed), key=lambda each: len(each[1].messages)):
        thread_of[number], start = number, 0
        for message in entry.messages:
            thread_of[number] = ends.get(start, thread_of[number])
            start = hash((start, message))
        ends[start] = thread_of[number]
    yield from ((thread_of[number], entry) for number, entry in enumerate(unnamed))


def _in_order(entries: list[Entry], *, is_newest_first: bool) -> list[Entry]:
    """Return the entries by time. One with no date takes that of the one before it."""
    if _runs_backwards(entries, is_newest_first=is_newest_first):
        entries = entries[::-1]
    at = next((entry.at for entry in entries if entry.at), None)
    dated = []
    for entry in entries:
        at = entry.at or at
        dated.append(entry._replace(at=at))
    return sorted(dated, key=lambda entry: entry.at or 0)


def _runs_backwards(entries: list[Entry], *, is_newest_first: bool) -> bool:
    """Return whether entries that share a time are listed newest first, as sorting cannot tell."""
    falls, votes = _falls(entries), 0
    for _, group in groupby(entries, lambda entry: entry.at):
        tied = [entry.messages for entry in group]
        votes += _follows(tied[0], tied[-1]) - _follows(tied[-1], tied[0])
    if falls:
        return falls > 0 and votes >= 0
    return votes > 0 and (is_newest_first or entries[0].kind != "message")


def _falls(entries: Iterable[Entry]) -> int:
    """Return how many more times the dates fall than they rise."""
    times = [entry.at for entry in entries if entry.at]
    return sum((after < before) - (after > before) for before, after in pairwise(times))


def _follows(later: Sequence[Message], earlier: Sequence[Message]) -> bool:
    """Return whether the first looks like a reply to the second, or like its continuation."""
    if len(later) == len(earlier) == 1:
        return (earlier[0].role, later[0].role) == ("user", "assistant")
    return len(later) > len(earlier) and later[: len(earlier)] == earlier


@dataclass(frozen=True, slots=True, eq=False)
class _Node:
    """A message, dated, and the one before it in the call that brought it."""

    message: Message
    parent: "_Node | None"


class _Transcript:
    """The messages of a thread's entries, without those that an entry repeats as its context."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.messages: list[Message] = []
        self._nodes = defaultdict[Message, list[_Node]](list)
        self._last: _Node | None = None
        self._last_asked: _Node | None = None
        for entry in entries:
            self._add(entry)

    def _add(self, entry: Entry) -> None:
        listed = entry.messages
        asked = max((n for n, each in enumerate(listed) if each.role == "user"), default=0)
        known, parent = self._overlap(entry, asked)
        # In a log of requests, a reply first shows in the next one, but belongs to its question.
        at = parent.message.at if parent else entry.at
        parent = parent or self._last
        for message in listed[known:]:
            if message.role == "user" and not (at and entry.at and at > entry.at):
                at = entry.at
            at = message.at or at
            parent = self._last = _Node(message._replace(at=at), parent)
            self._nodes[message].append(parent)
            self.messages.append(parent.message)
            if message.role == "user":
                self._last_asked = parent

    def _overlap(self, entry: Entry, asked: int) -> tuple[int, _Node | None]:
        """Return how many of the entry's messages are known, and the last of those."""
        for end in reversed(range(len(entry.messages))):
            message = entry.messages[end]
            if end >= asked and not (message.at or self._is_retry(entry, asked)):
                continue
            for node in reversed(self._nodes.get(message, [])[-_TRIED:]):
                if _leads_to(entry.messages, end, node):
                    return end + 1, node
        return 0, None

    def _is_retry(self, entry: Entry, asked: int) -> bool:
        last = self._last_asked and self._last_asked.message
        if not last or last.text != entry.messages[asked].text:
            return False
        return not (entry.at and last.at) or entry.at - last.at <= _RETRY


def _leads_to(messages: Sequence[Message], end: int, node: _Node | None) -> bool:
    """Return whether the messages up to `end` are those that lead to the node."""
    for index in range(end, max(end - _SURE_RUN, -1), -1):
        if not node or node.message.role != messages[index].role:
            return False
        # An app may add retrieved text to the newest message, and leave it off afterwards.
        if messages[index].text not in node.message.text:
            return False
        node = node.parent
    return True
