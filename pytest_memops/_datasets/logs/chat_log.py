"""Tells a chat log from a dataset, and reads the log of one user."""

from contextlib import suppress
from itertools import islice
from pathlib import Path

from pytest_memops._core.model import Case
from pytest_memops._datasets.casefile.reader import is_case_file
from pytest_memops._datasets.formats import FORMATS, third_party
from pytest_memops._datasets.formats.base import Dataset
from pytest_memops._datasets.logs.files import LogFile, is_zip, log_files
from pytest_memops._datasets.logs.formats import EntryReader
from pytest_memops._datasets.logs.histories import Log
from pytest_memops._datasets.logs.messages import Entry
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown

#: A first record with one of these is a log's, whatever else it has.
KEYS = {"role", "messages", "mapping", "chat_messages", "resourceSpans", "resourceLogs"}

#: A log may open with records of other events.
_RECORDS_TRIED = 100


def is_chat_log(path: Path) -> bool:
    if not path.exists() or (path.is_dir() and any(map(is_case_file, path.rglob("*")))):
        return False
    if _is_dataset(path):
        return False
    return is_zip(path) or any(
        not _is_dataset(f.path) and _has_messages(f) for f in log_files(path)
    )


def _is_dataset(path: Path) -> bool:
    dataset = Dataset(path, cache_folder=Path())  # recognising caches nothing
    with suppress(InputError):
        if dataset.first.keys() & KEYS or isinstance(dataset.first.get("conversation"), str | list):
            return False
        for each in FORMATS:
            if each.recognises(dataset) or (path.is_dir() and any(each.files_in(path))):
                return "object" not in dataset.first  # a response of OpenAI's has a `conversation`
    return path.exists() and third_party.read(path) is not None


def _has_messages(file: LogFile) -> bool:
    records = (record for _, record in islice(file.records(), _RECORDS_TRIED))
    try:
        return any(e.messages for each in records for e in EntryReader().entries(each, Entry()))
    except ValueError:  # a bad message, which reading it will name
        return True


def read(path: Path) -> Case:
    """Return the history in a log of one user, as it was said."""
    case, *others = islice(Log(path, redacts=False).cases(), 2)
    if others:
        raise InputError(
            f"{shown(path)}: has several users. `memops convert` makes a case of each."
        )
    return case
