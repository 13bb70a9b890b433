"""Each piece that was written for speed, against the plain way to get the same result."""

import io
import json
import re
import unicodedata
from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from rank_bm25 import BM25Plus

from pytest_memops._datasets import records
from pytest_memops._datasets.formats import longmemeval
from pytest_memops._datasets.records import Record, read_records, scan_records
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import fingerprint, fingerprint_of_json
from pytest_memops._util.term_index import TermIndex, TermMemo, terms_of
from pytest_memops._util.text import _UNSPACED, WordMemo, sentences, stems, words

texts = st.lists(st.sampled_from(["cat", "Cats", "the", "ran", "b", "7"]), max_size=9).map(" ".join)
prose = st.text(
    st.sampled_from("aZ9_ .!?\n\t\u2028\u3002\xa0\xdf\u0301\u0e31\u65e5\ud800") | st.characters()
)
json_values = st.recursive(
    st.none() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=6,
)


@given(st.lists(texts, max_size=8), texts)
def test_bm25_scores_are_rank_bm25s_to_the_last_bit(documents, query):
    corpus, asked = [*map(stems, documents)], dict.fromkeys(stems(query))
    expected = BM25Plus(corpus, delta=0).get_scores(asked) if any(corpus) else [0] * len(corpus)
    assert list(TermIndex([*map(terms_of, documents)]).scores(terms_of(query))) == list(expected)


@given(prose)
def test_words_are_runs_of_letters_and_digits(text):
    word = rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]"
    assert words(text) == re.findall(word, unicodedata.normalize("NFKC", text).casefold())


@given(prose)
def test_a_sentence_ends_at_a_stop_and_a_space_or_with_its_line(text):
    parts = map(str.strip, re.split(r"(?<=[.!?])\s+|[\n\u2028\u3002]", text))
    assert sentences(text) == [part for part in parts if part]


def test_the_words_that_are_kept_are_bounded(monkeypatch):
    monkeypatch.setattr(WordMemo, "_MOST_KEPT", 2)
    known = WordMemo(str.upper)
    assert [known[word] for word in "abca"] == list("ABCA")
    assert len(known) == 2


@given(st.lists(prose | texts, max_size=8))
def test_remembered_terms_are_those_of_the_text_and_are_bounded(said):
    memo = TermMemo()
    memo._MOST_BYTES = 2 * memo._BYTES_AN_ENTRY
    assert [*map(memo.terms_of, said + said[::-1])] == [*map(terms_of, said + said[::-1])]
    assert len(memo._terms) <= 3


def split(folder, content, chunk):
    (path := folder / "x.json").write_bytes(content)
    with patch("pytest_memops._datasets.records._CHUNK", chunk):
        found = list(read_records(path))
    assert all(content[each.offset :].startswith(each.content) for each in found)
    return [json.loads(record.content) for record in found]


@given(st.lists(json_values, max_size=4), st.sampled_from([None, 0, 2]), st.integers(1, 40))
def test_records_are_split_where_json_splits_them(tmp_path_factory, values, indent, chunk):
    folder = tmp_path_factory.mktemp("records")
    as_array = json.dumps(values, indent=indent, ensure_ascii=bool(chunk % 2))
    assert split(folder, as_array.encode(), chunk) == values
    as_lines = "\r\n".join(map(json.dumps, [0, *values]))
    assert split(folder, as_lines.encode("utf-8-sig"), chunk) == [0, *values]


@given(st.lists(json_values, min_size=1, max_size=3), st.integers(1, 40), st.data())
def test_an_array_that_json_refuses_is_refused(tmp_path_factory, values, chunk, data):
    text = json.dumps(values)
    start = data.draw(st.integers(1, len(text)))
    end = data.draw(st.sampled_from([start, start + 1, len(text)]))
    broken = text[:start] + data.draw(st.sampled_from(["", ",", "]", " 1"])) + text[end:]
    try:
        json.loads(broken)
    except ValueError:
        with pytest.raises(InputError, match=r"x\.json:1: is not whole, valid JSON"):
            split(tmp_path_factory.mktemp("records"), broken.encode(), chunk)
    else:
        assume(False)


def scanned(content):
    try:
        return list(scan_records(Path("x.json"), io.BytesIO(content), lines_are_arrays=False))
    except InputError as error:
        return str(error)


@given(
    st.lists(st.dictionaries(st.text(max_size=2), json_values, max_size=2), min_size=2, max_size=5),
    st.sampled_from([None, 1]),
    st.sampled_from([7, 50, 4096]),
    st.sampled_from([b"", b"", b",", b" ", b"]", b"\xe9", b"\\ud800", b"NaN", b"\n"]),
    st.integers(1, 200),
)
def test_objects_are_skimmed_as_they_are_scanned(rows, indent, chunk, flaw, place):
    content = json.dumps(rows, indent=indent, ensure_ascii=False).encode()
    content = content[:place] + flaw + content[place:]
    with patch.object(records, "_CHUNK", chunk):
        skimmed = scanned(content)
        with patch.object(records._Scanner, "_flawless_objects", lambda _: ()):
            assert skimmed == scanned(content)


def test_msgspec_still_says_where_an_object_ends():
    assert records._object_and_comma(b'[ {"a": "}"} ,{}]', 1) == (2, b'{"a": "}"}', 14)


@pytest.mark.parametrize("chunk", [1, 16, 4096])
def test_bytes_that_are_not_utf8_are_placed_on_their_line(tmp_path, chunk):
    with pytest.raises(InputError, match=r"x\.json:52: is not UTF-8"):
        split(tmp_path, b"[\n" + '"\u00e9",\n'.encode() * 50 + b'"\xe9"]', chunk)


def test_a_fault_is_placed_on_its_line_however_much_was_read_before(tmp_path):
    with pytest.raises(InputError, match=r"x\.json:52: "):
        split(tmp_path, b"[\n" + b'{"a": 1},\n' * 50 + b'{"a": ?}]', 16)


turns = st.fixed_dictionaries(
    {"role": st.sampled_from(["user", "assistant"] * 4 + [" User", "bot"]), "content": st.text()},
    optional={"has_answer": st.sampled_from([True, False, None, True, "yes"]), "x": json_values},
)


@given(
    st.lists(st.lists(turns, max_size=2), min_size=1, max_size=2),
    st.sampled_from(["Oslo", 7, 1.50, 1e21, 10**30, None]),
    st.sampled_from(["2023/05/20 (Sat) 02:21", "2023-05-20 10:00:01.5+02:00", None]),
)
def test_a_clean_row_is_read_and_digested_as_any_other(sessions, answer, date):
    row = {"question_id": 1, "question_type": "Multi-Session", "question": "Q?", "answer": answer}
    row |= {"haystack_sessions": sessions, "haystack_dates": [date] * len(sessions)}
    record = Record(Path("x.json"), 1, 0, json.dumps(row).encode())
    try:
        plain = record.parse(longmemeval._Row)
    except InputError as error:
        with pytest.raises(InputError, match=re.escape(str(error))):
            longmemeval._entry(record)
    else:
        entry = longmemeval._entry(record)
        assert entry.question == plain.as_question()
        assert entry.digest == fingerprint(plain.model_dump_json())


@given(json_values | st.lists(st.text('}"\\\x7f\n\xe9\U0001f600a')))
def test_json_has_the_fingerprint_of_its_text(value):
    compact = msgspec.json.encode(value)
    assert fingerprint_of_json(compact) == fingerprint(compact.decode())
