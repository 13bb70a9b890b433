"""Saving changes only the lines of what was edited, and keeps every comment."""

import difflib

import pytest
from hypothesis import strategies as st

from pytest_memops._datasets import starter_folder
from pytest_memops._datasets.casefile.rewriting import (
    comments_in,
    parse,
    rewritten,
    rewritten_file,
    value_of,
)
from seeded import given

BY_HAND = """\
# c1 about the file
format: 1

Sessions:   # c2
- at: 2024-03-02   # c3
  turns:
    # c4 about Rome
    - user: "I live at # 10,
        in Rome."
      id: 010
    - {assistant: no}  # c5

    # c6 about Oslo
    - id: oslo  # c7
      user: |  # c8
        We have moved.
        # not a comment
questions:
  -
    id: city
    answer: Oslo  # c9
    stale: [Rome,  # c10
      Roma]
    checks: {later: [key]}
# c11 at the end
"""


def edited(edit, text=BY_HAND):
    document = value_of(parse(text))
    edit(document)
    result = rewritten(text, document)
    assert value_of(parse(result)) == document
    return result


def diff(edit, text=BY_HAND):
    lines = difflib.unified_diff(text.splitlines(), edited(edit, text).splitlines(), n=0)
    return [line for line in list(lines)[2:] if not line.startswith("@@")]


def turns(document):
    return document["sessions"][0]["turns"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("last", ["", "\n", "\r\n\r\n"])
def test_a_file_keeps_the_end_of_each_line(mark, last):
    source = f"{mark}a: x\r\nb:   y\ndraft: true\nc: z\r\nd: w{last}"
    kept = {"a": "x", "b": "y", "c": "z", "d": "w"}
    assert rewritten_file(source, kept) == source.replace("draft: true\n", "")


def test_only_comments_are_taken_for_comments():
    assert [each.split()[1] for each in comments_in(BY_HAND)] == [f"c{n}" for n in range(1, 12)]


@pytest.mark.parametrize(
    ("edit", "changes"),
    [
        (lambda d: None, []),
        (
            lambda d: d["questions"][0].update(answer="12:30"),
            ["-    answer: Oslo  # c9", "+    answer: '12:30'  # c9"],
        ),
        (
            lambda d: turns(d)[2].pop("id"),
            [
                "-    - id: oslo  # c7",
                "-      user: |  # c8",
                "+      # c7",
                "+    - user: |  # c8",
            ],
        ),
        (lambda d: turns(d).pop(1), ["-    - {assistant: no}  # c5", "+    # c5"]),
        (lambda d: turns(d)[0].update(speaker="Ana"), ["+      speaker: Ana"]),
        (lambda d: turns(d).insert(1, {"user": "a: b"}), ["+    - user: 'a: b'"]),
        (lambda d: d["questions"][0].update(at="spring"), ["+    at: spring"]),
    ],
)
def test_an_edit_touches_only_its_own_lines(edit, changes):
    assert diff(edit) == changes


def test_a_comment_stays_with_its_turn_when_that_is_edited_and_others_go():
    def edit(document):
        del turns(document)[:2]
        turns(document)[0]["user"] = "We have moved again."

    assert "# c6 about Oslo\n    - id: oslo  # c7\n" in edited(edit)


def test_a_long_file_keeps_its_layout():
    text = (starter_folder() / "ines.memory.yaml").read_text(encoding="utf-8")
    assert diff(lambda d: turns(d)[1].update(id="t1"), text) == ["+        id: t1"]


def test_json_keeps_its_comments_too():
    assert edited(lambda d: d.update(b="2"), '{"a": "1"} # why') == "# why\na: '1'\nb: '2'\n"


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for child in value.values() if isinstance(value, dict) else value:
            yield from containers(child)


TEXTS = st.text(st.sampled_from([*"ab #:-'\"\n\t|é🙂\x85\u2028\x00"]), max_size=200)


@given(st.lists(st.tuples(st.integers(0, 99), st.integers(0, 9), st.none() | TEXTS), max_size=6))
def test_any_edits_give_the_new_value_and_the_old_comments(steps):
    def edit(document):
        for which, where, text in steps:
            found = list(containers(document))
            container = found[which % len(found)]
            keys = [*container] if isinstance(container, dict) else range(len(container))
            if keys and text is None:
                del container[keys[where % len(keys)]]
            elif isinstance(container, list):
                container.insert(where, {"user": text or ""})
            else:
                container[[*keys, "new"][where % (len(keys) + 1)]] = text or ""

    assert sorted(comments_in(edited(edit))) == sorted(comments_in(BY_HAND))
