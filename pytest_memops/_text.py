"""Words, stems and tokens, counted the same way everywhere."""

import math
import re
import threading
import unicodedata

import Stemmer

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
_WORD = re.compile(rf"[^\W_{_UNSPACED}]+|[{_UNSPACED}]")
_ASCII_WORDS = {code: chr(code).lower() if chr(code).isalnum() else " " for code in range(128)}
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|[\n\u2028\u3002]")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")

_STOP_WORDS = """
    a about after again all also am an and any are as at be because been before being both but by
    can could d did do does doing don down each for from had has have having he her here hers him
    his how i if in into is it its just ll m many me more most much my myself of off on or other
    our ours out over re really s she should so some such t than that the their them then there
    these they this those to too up us ve very was we were what when where which while who whom
    why will with would you your yours
"""
_IGNORED = frozenset(_STOP_WORDS.split())


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.stemmer = Stemmer.Stemmer("english")  # not safe to share between threads


_per_thread = _PerThread()


def count_tokens(text: str) -> int:
    return math.ceil(len(text) / CHARS_PER_TOKEN)


def words(text: str) -> list[str]:
    if text.isascii():  # the same result, four times as fast
        return text.translate(_ASCII_WORDS).split()
    return _WORD.findall(unicodedata.normalize("NFKC", text).casefold())


def stems(text: str) -> list[str]:
    """The stems of the words that carry meaning."""
    kept = [word for word in words(text) if word not in _IGNORED]
    return list(_per_thread.stemmer.stemWords(kept))


def sentences(text: str) -> list[str]:
    return [part for part in map(str.strip, _SENTENCE_END.split(text)) if part]


def plain(text: str) -> str:
    """Only the words, each between spaces, so that `in` finds whole words in any styling."""
    return f" {' '.join(words(text)) or text.strip()} "


def printable(text: str) -> str:
    return _CONTROL.sub(" ", text)


def one_line(text: str, limit: int = 400) -> str:
    """Someone else's text, made safe to print: short, and with no control characters."""
    line = " ".join(printable(text).split())
    return line if len(line) <= limit else f"{line[: limit - 3]}..."


def encodable(text: str) -> str:
    """Without lone surrogates, which a model can emit and no file or request can hold."""
    return text if text.isascii() else text.encode(errors="replace").decode()


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def some_of(names: list[str], limit: int = 5) -> str:
    rest = f" and {len(names) - limit:,} more" if len(names) > limit else ""
    return ", ".join(one_line(name, 80) for name in names[:limit]) + rest
