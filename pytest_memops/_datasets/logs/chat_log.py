"""Tells a chat log from a dataset, and reads the log of one user."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from pytest_memops._core.model import Case
from pytest_memops._datasets.casefile.reader import is_case_file
from pytest_memops._datasets.formats import FORMATS, third_party
from pytest_memops._datasets.formats.base import Dataset
from pytest_memops._datasets.logs.files import LogFile, is_zip, log_files, require_readable
from pytest_memops._datasets.logs.formats import EntryReader
from pytest_memops._datasets.logs.histories import Log
from pytest_memops._datasets.logs.messages import Entry
from pytest_memops._datasets.table import is_table
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown

#: A first record with one of these is a log's, whatever else it has.
KEYS = {"role", "messages", "mapping", "chat_messages", "resourceSpans", "resourceLogs"}

#: A log may open with records of other events.
_RECORDS_TRIED = 100


def is_chat_log(path: Path) -> bool:
    require_readable(path)
    if not path.exists() or is_dataset(path):
        return False
    files = (file for file in log_files(path) if file.path == path or not is_dataset(file.path))
    return is_zip(path) or any(map(_has_messages, files))


def is_dataset(path: Path) -> bool:
    """Return whether a format claims the path. Only its header can tell what a table is."""
    if is_table(path) or not path.exists():
        return False
    if path.suffix.lower() in (".yaml", ".yml") and path.is_file():
        return True
    if path.is_dir():
        listed = (file for each in FORMATS for file in each.files_in(path))
        if any(map(is_case_file, path.rglob("*"))) or not all(map(is_table, listed)):
            return True
    dataset = Dataset(path, cache_folder=Path())  # recognising caches nothing
    with suppress(InputError):
        first = dataset.first
        # LoCoMo is known by its `conversation`, which a log may have too.
        if first.keys() & KEYS or ("conversation" in first and "qa" not in first):
            return False
        if any(each.recognises(dataset) for each in FORMATS):
            return True
    return third_party.read(path) is not None


def _has_messages(file: LogFile) -> bool:
    records = (record for _, record in islice(file.records(), _RECORDS_TRIED))
    try:
        return any(e.messages for each in records for e in EntryReader().entries(each, Entry()))
    except (ValueError, RecursionError):  # a bad message, which reading it will name
        return True


def read(path: Path) -> Case:
    """Return the history in a log of one user, as it was said."""
    case, *others = islice(Log(path, redacts=False).cases(), 2)
    if others:
        raise InputError(
            f"{shown(path)}: has several users. `memops convert` makes a case of each."
        )
    return case
