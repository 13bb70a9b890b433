"""A case file that is read again comes from the cache, and is the same case."""

import os
import shutil
from dataclasses import replace

import pytest

from pytest_memops._datasets import starter_folder
from pytest_memops._datasets.casefile import cache, filler
from pytest_memops._datasets.casefile.cache import read_case_cached
from pytest_memops._datasets.casefile.reader import read_case
from pytest_memops._datasets.timeline import Message

CASE = """
format: 1
sessions:
  - id: one
    at: 2024-03-02 09:30:15.5+05:30
    facts: [{text: Ana lives in Oslo., importance: 0.5}]
    turns:
      - {id: oslo, user: "I live in Oslo.\\nIt is cold \\u2603.", speaker: Ana}
      - {id: pin, user: Forget my PIN 4417.}
operations:
  - {type: remember, target: city, new: Oslo, turn: oslo}
questions:
  - id: city
    ability: extraction
    question: Where do I live?
    answer: Oslo
    at: 2024-04-01 10:00Z
    after: one
    must_include: [Oslo]
    evidence:
      - {turn: oslo, quote: I live in Oslo., fact: Ana lives in Oslo.}
      - {turn: pin, needed: false}
"""


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "_SMALLEST_BYTES", 0)
    (path := tmp_path / "ana.memory.yaml").write_text(CASE)
    return path


def content(case):
    """`repr` also tells a tuple from a list, and one zone from another."""
    return repr((replace(case, load=None), case.load()))


def read(path):
    return content(read_case_cached(path, path.parent / "cache"))


def entries(path):
    return sorted(path.parent.glob("cache/cases/*"))


@pytest.mark.parametrize("source", [None, min(starter_folder().glob("*.memory.yaml"))])
def test_a_case_read_again_is_the_same_and_needs_no_yaml(path, source, monkeypatch):
    if source:
        shutil.copy(source, path)
    first = read(path)
    monkeypatch.delattr(cache, "YamlText")
    assert first == read(path) == content(read_case(path))


def test_an_edit_of_the_same_size_and_time_is_seen(path):
    read(path)
    before = path.stat()
    path.write_text(CASE.replace("Oslo", "Rome"))
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert read(path) == content(read_case(path))


def test_a_copy_under_another_name_is_another_case(path):
    read(path)
    copy = path.rename(path.with_name("bo.memory.yaml"))
    assert read(copy) == content(read_case(copy))


def test_another_release_does_not_use_the_entry(path, monkeypatch):
    read(path)
    monkeypatch.setattr(cache, "_code_digest", lambda: "another")
    read(path)
    assert len(entries(path)) == 2


@pytest.mark.parametrize(
    "damage",
    [lambda b: b.replace(b"Oslo", b"Rome"), lambda b: b.splitlines()[0], lambda b: b""],
    ids=["changed", "cut", "empty"],
)
def test_a_damaged_entry_is_a_miss_and_is_mended(path, damage):
    first = read(path)
    [entry] = entries(path)
    whole = entry.read_bytes()
    entry.write_bytes(damage(whole))
    assert read(path) == first
    assert entry.read_bytes() == whole


def test_a_cache_that_cannot_be_written_changes_nothing(path):
    (path.parent / "cache").write_text("a file is in the way")
    assert read(path) == content(read_case(path))


def test_a_file_with_a_secret_is_not_cached(path):
    path.write_text(CASE.replace("4417", "at postgres://ana:hunter2hunter2@db/x"))
    assert read(path) == content(read_case(path))
    assert entries(path) == []


def test_a_change_to_the_filler_is_seen(path):
    undated = "".join(line for line in CASE.splitlines(keepends=True) if " at: " not in line)
    path.write_text(undated + "filler: {file: f.jsonl, runs: [{take: '1'}]}\n")
    for said in ("It rains.", "It is snowing."):
        filler.write(path.with_name("f.jsonl"), [[Message("user", "user", said)]])
        assert said in read(path)


def test_the_entries_used_longest_ago_make_room(path, monkeypatch):
    read(path)
    [old] = entries(path)
    os.utime(old, (0, 0))
    monkeypatch.setattr(cache, "_FOLDER_BYTES", old.stat().st_size + 10)
    path.write_text(CASE.replace("Oslo", "Rome"))
    read(path)
    [kept] = entries(path)
    assert kept != old
