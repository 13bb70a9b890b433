"""Strategies that damage valid input. MEMOPS_FUZZ=N draws N fresh examples for each test."""

import copy
import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

import seeded  # noqa: F401 - its profile is the parent of the settings here

_DEEPER = os.environ.get("MEMOPS_FUZZ")

fuzzed = settings(
    max_examples=int(_DEEPER or 40),
    derandomize=not _DEEPER,
    suppress_health_check=list(HealthCheck),
)

ODD_DATES = [
    "0001-01-01",
    "0001-01-01 00:00+23:59",
    "9999-12-31 23:59",
    "9999-12-31 23:59-23:59",
    "2024-03-02 09:30+99:99",
    "2024-03-02 09:30+02:00",
    "2024-02-30",
    "2024-03-02 24:00",
    "03/04/2024",
    "2 March 2024 9:30 EST",
    "\u0662\u0660\u0662\u0664-\u0660\u0663-\u0660\u0662",
    "1e400",
    "Unknown",
]
ODD_TEXTS = [
    *("", " ", "\n", "\0", "\x1b[2J", "\ud800", "\ufeff", "\u2028", "\u00b2", "\u0130", "?", "-1"),
    *("0", "nan", "true", "null", "[]", "{}", "(a)", "(z) ", "choice", "checklist", "../x", "a/b"),
    *("9" * 5000, "a" * 5000, "\n".join("ab" * 20), "[" * 300, "'\\ud800'", "['\\ud800', 'b']"),
]
ODD_NUMBERS = [0, -1, 1, 2, 5, 27, 0.5, 2**63, -(2**63), 10**30, 10**400, 1e308, -1e308]
SCALARS = st.one_of(
    st.sampled_from([None, True, False, float("nan"), float("inf")]),
    st.sampled_from(ODD_NUMBERS),
    st.sampled_from(ODD_TEXTS),
    st.sampled_from(ODD_DATES),
    st.text(max_size=8),
)
VALUES = st.one_of(
    SCALARS,
    SCALARS,
    st.lists(SCALARS, max_size=2),
    st.dictionaries(st.sampled_from(ODD_TEXTS), SCALARS, max_size=2),
)


def _slots(value):
    """Each container in the value, once with each of its keys."""
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _slots(value[key])


@st.composite
def mutants(draw, valid):
    """The value with a few of its parts replaced, dropped, moved, repeated or renamed."""
    root = [copy.deepcopy(valid)]
    for _ in range(draw(st.sampled_from([1, 1, 2, 3]))):
        if not (slots := list(_slots(root[0]))):
            break
        parent, key = slots[draw(st.integers(0, len(slots) - 1))]
        match draw(st.sampled_from(["replace", "replace", "drop", "borrow", "wrap", "repeat"])):
            case "replace":
                parent[key] = copy.deepcopy(draw(VALUES))
            case "drop":
                del parent[key]
            case "borrow":
                other, its_key = slots[draw(st.integers(0, len(slots) - 1))]
                parent[key] = copy.deepcopy(other[its_key])
            case "wrap":
                parent[key] = [parent[key]]
            case "repeat" if isinstance(parent, list):
                parent.append(copy.deepcopy(parent[key]))
            case "repeat":
                parent[draw(st.sampled_from(ODD_TEXTS))] = parent.pop(key)
    return root[0]


_SPLICES = [
    *(bytes([byte]) for byte in b"\0\xff\n\r\t \"',:[]{}#&*!|>-?%\\"),
    *(b"", b"\xef\xbb\xbf", b"\xed\xa0\x80", b"\\ud800", b"\\U00110000", b"\n---\n", b"1e999"),
]


@st.composite
def damaged(draw, content):
    """The bytes cut short, or with something spliced in."""
    at = draw(st.integers(0, len(content)))
    if draw(st.integers(0, 3)) == 0:
        return content[:at]
    return content[:at] + draw(st.sampled_from(_SPLICES)) + content[at + draw(st.integers(0, 3)) :]


def phrases(pieces, most=12):
    """Random characters alone would never get past a parser's first pattern."""
    parts = st.lists(st.sampled_from(pieces) | st.text(max_size=2), max_size=most)
    return st.builds(str.join, st.sampled_from(["", " ", " "]), parts)
