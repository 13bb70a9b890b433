"""Words, stems and tokens, counted the same way everywhere."""

import html
import math
import re
import threading
import unicodedata
from collections.abc import Callable
from itertools import pairwise
from typing import TypeVar

import Stemmer

from pytest_memops._util.secrets import scrub

_Value = TypeVar("_Value")

CHARS_PER_TOKEN = 4
# Spelt out because strftime follows the locale.
MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")

# Scripts written without spaces are matched a character at a time.
_UNSPACED = "\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff"
_UNSPACED_LETTER = re.compile(f"[{_UNSPACED}]")
_MARK_BEYOND_ASCII = re.compile(rf"[^\x00-\x7f\w{_UNSPACED}]")
#: For UTF-8: ASCII is lowered, its marks become spaces, and all else is left alone.
_ASCII_TO_WORDS = bytes(
    ord(chr(code).lower()) if chr(code).isalnum() else ord(" ") for code in range(128)
) + bytes(range(128, 256))
_RUN = "[^.!?\n\u2028\u3002]*+"
_SENTENCE = re.compile(rf"{_RUN}(?:[.!?](?!\s){_RUN})*+[.!?]?")
_ELEMENT = re.compile(r"\s*<(\w+)[ >].*</\1>\s*", re.DOTALL)
_WRAP_WIDTHS = range(30, 133)
#: A bullet, a heading, or a number in a list.
_OPENS_A_LINE = re.compile(r"\s*(?:[-*\u2022#]+ |\d{1,2}[.)] )")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")
#: In JSON: an escaped backslash, a pair of surrogates, or half of one.
_ESCAPE = re.compile(rb"\\(?:\\|u(?i:d[89ab]\w\w\\ud[c-f]\w\w|(?P<half>d[89a-f][0-9a-f]{2})))")

_STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being both but by
    can could d did do does doing don down each for from had has have having he her here hers him
    his how i if in into is it its just ll m many me more most much my myself of off on or other
    our ours out over re really s she should so some such t than that the their them then there
    these they this those to too up us ve very was we were what when where which while who whom
    why will with would you your yours
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())


class WordMemo(dict[str, _Value]):
    """What a function gives for each word, shared by all threads.

    A plain dict is twice as fast as lru_cache, and looking words up is most of what `rag` does.
    """

    _MOST_KEPT = 200_000

    def __init__(self, function: Callable[[str], _Value]) -> None:
        self._function = function
        self._lock = threading.Lock()

    def __missing__(self, word: str) -> _Value:
        with self._lock:
            if len(self) >= self._MOST_KEPT:
                self.clear()
            value = self[word] = self._function(word)
        return value


_stemmer = Stemmer.Stemmer("english", maxCacheSize=0)
#: The stem of a word, or nothing for a stop word.
stem_of = WordMemo[str](
    lambda word: "" if word in STOP_WORDS else _stemmer.stemWord(word)
).__getitem__


def count_tokens(text: str) -> int:
    return math.ceil(len(text) / CHARS_PER_TOKEN)


def words(text: str) -> list[str]:
    """Return the runs of letters and digits. One regex would take four times as long."""
    if not text.isascii():
        text = " ".join(line if line.isascii() else _spaced(line) for line in text.split("\n"))
    return text.encode().translate(_ASCII_TO_WORDS).decode().split()


def _spaced(text: str) -> str:
    text = _MARK_BEYOND_ASCII.sub(" ", unicodedata.normalize("NFKC", text).casefold())
    return _UNSPACED_LETTER.sub(r" \g<0> ", text)


def stems(text: str) -> list[str]:
    """Return the stems of the words that carry meaning."""
    return list(filter(None, map(stem_of, words(text))))


def sentences(text: str) -> list[str]:
    return [part for part in map(str.strip, _SENTENCE.findall(text)) if part]


def unescaped_element(text: str) -> str:
    """Return an XML element with its entities spelt out, and any other text as it is."""
    return html.unescape(text) if "&" in text and _ELEMENT.fullmatch(text) else text


def unwrapped(text: str) -> str:
    """Return text without the line breaks that wrapping it to a fixed width has put in."""
    first, *rest = lines = text.splitlines() or [text]
    if not rest or (width := max(map(len, lines))) not in _WRAP_WIDTHS:
        return text
    breaks = [(a, b, _is_soft(a, b, width)) for a, b in pairwise(lines)]
    # The longest line of any text is full, so one break must also be plainly inside a sentence.
    if not any(is_soft and _runs_on(before, after) for before, after, is_soft in breaks):
        return text
    return first + "".join(
        f" {after.strip()}" if is_soft else f"\n{after}" for _, after, is_soft in breaks
    )


def _is_soft(before: str, after: str, width: int) -> bool:
    """Return whether a line had no room for the next one's first word."""
    if not (before.strip() and after.strip()) or _OPENS_A_LINE.match(after):
        return False
    return len(before) + 1 + len(after.split()[0]) > width


def _runs_on(before: str, after: str) -> bool:
    """Return whether a sentence goes on. Notes with no full stop may each have a line."""
    last = before.split()[-1]
    if last.rstrip("\"')").endswith((".", "!", "?", ":")) or after.split()[0].endswith(":"):
        return False
    is_cut = last in STOP_WORDS or last.endswith(",") or after.lstrip()[0].islower()
    return is_cut or after.rstrip("\"') ").endswith((".", "!", "?"))


def plain(text: str) -> str:
    """Return only the words, each between spaces, so that `in` finds whole words in any styling."""
    return f" {' '.join(words(text)) or text.strip()} "


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def one_line(text: str, limit: int = 400) -> str:
    """Return someone else's text made safe to print: short, and with no control characters."""
    line = " ".join(printable(text).split())
    if len(line) <= limit:
        return line
    return f"{scrub(line)[: limit - 3]}..."  # half a URL no longer shows that it holds a password


def encodable(text: str) -> str:
    """Return the text without lone surrogates, which a model can emit and no file can hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def without_lone_surrogates(json: bytes) -> bytes:
    """Return JSON of the same length, with the replacement character for each half of a pair."""
    return _ESCAPE.sub(lambda escape: rb"\ufffd" if escape["half"] else escape[0], json)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: list[str], limit: int = 5) -> str:
    rest = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(one_line(name, 80) for name in names[:limit]) + rest


def natural_order(name: str) -> str:
    """Return a key by which `run-9` sorts before `run-10`."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name)
