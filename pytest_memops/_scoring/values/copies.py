"""A normal form for telling whether one text is a copy of another."""

import re
import unicodedata

from pytest_memops._scoring.values.patterns import HAN, KANA, lazy
from pytest_memops._util.text import WordMemo, encodable

# Bounded, since normalising a long run of accents at once is quadratic.
_BEYOND_ASCII = lazy("[^\x00-\x7f][^\x00-\x7f]{0,30}[\u3099\u309a\uff9e\uff9f]?")
_PUNCTUATION = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2010\u2011\u2012\u2013\u2212\u301c\u2044\u2022\u2028\u266f",
    "''\"\"------/-\n#",
) | dict.fromkeys([*range(0x300, 0x370), 0xAD, *range(0x200B, 0x200E), 0x2060, 0xFEFF])
_UNSPACED = lazy(f"[\u0e00-\u0e7f{KANA}{HAN}]")
_THIN_SEPARATOR = lazy("[\u00a0\u2009\u202f](?<=[0-9].)(?=[0-9]{3}(?![0-9]))")

#: The marks that can be part of a value. Where one is, a byte that UTF-8 never uses stands for it.
_MARKS, _STAND_INS = b".-+#/:<>", bytes(range(0xF8, 0x100))
_SPACED_DASH = b"\xf7"
_PROTECT = bytes.maketrans(_MARKS + b",", _STAND_INS + _STAND_INS[:1])
_TO_WORDS = (
    bytes(code if chr(code).isalnum() or chr(code) in "$%" else ord(" ") for code in range(0x80))
    + bytes(range(0x80, 0xF8))
    + _MARKS
)
# It opens with one set of characters, which lets the search skip the rest of the text.
_MARK_IN_A_VALUE = lazy(
    rb"""(?x) [-.,'+\#/:<>] (?<![a-z][.,':/]) (?:
        (?<=[0-9].) (?:
            (?P<thousands> (?<![^0-9]0.) (?=[0-9]{3}(?![0-9]))
                (?: (?<=[,']) | (?<=\.[0-9]{3}\.)                     # 3,200 but not 1.125 mg
                | (?<=\.) (?=...(?:[.,][0-9]|\ *(?:kr\b|eur|\xe2\x82\xac))) ))
            | (?<=[-.,/:]) (?=[0-9])
            | (?<=\+) )
        | (?<=[0-9]\ -) \ (?=[0-9])                                   # 1 - 5
        | (?<=-) (?<![\w-]-) (?=\.?[0-9]|\$|\ (?:\xe2\x82|\xc2[\xa3\xa5]))  # -18, -$5
        | (?<=[\s-]\.) (?=[0-9])                                      # .5
        | (?<=[<>]) (?<!\w.) (?<!\n>)         (?==?\ ?[0-9])          # <5
        | (?<=[a-z]\+) \+? (?![a-z])                                  # A+, C++
        | (?:(?<=\b[a-z][-\#])|(?<=\bab-)) (?<!'..) (?![\w-])         # A-, C#
    )"""
)


def fold(text: str) -> str:
    """Return a text in lower case, with no accents, full-width forms or typographic marks."""
    if text.isascii():
        return text.lower()
    return _BEYOND_ASCII.sub(lambda run: _folded(run[0]), _THIN_SEPARATOR.sub("", text)).lower()


def _folded(run: str) -> str:
    parts = unicodedata.normalize("NFKD", run.replace("\u00bd", " 1/2")).casefold()
    return unicodedata.normalize("NFC", parts.translate(_PUNCTUATION))


def normal_form(text: str) -> str:
    """Return a text's words and values, each between spaces, so that `in` finds a copy.

    Case, accents, markup, spacing and thousands separators are dropped. Signs, decimal points,
    ranges and symbols stay. In a script without spaces, each character is a word.
    """
    spaced = text
    if not text.isascii():
        spaced = _BEYOND_ASCII.sub(_spaced_run, _THIN_SEPARATOR.sub("", text))
    marked = _MARK_IN_A_VALUE.sub(_protected, f"\n{spaced}".encode().lower())
    words = marked.replace(b"$", b" $ ").replace(b"%", b" % ").translate(_TO_WORDS).split()
    # A spaced range has lost the space after its dash, and here loses the one before.
    joined = b" ".join(words).replace(b" " + _SPACED_DASH, b"-").decode()
    return f" {joined or encodable(text.strip())} "


def _protected(mark: re.Match[bytes]) -> bytes:
    if mark["thousands"] is not None:
        return b""
    if mark[0] == b"- ":
        return _SPACED_DASH
    if mark[0] in b"<>":
        return mark[0].translate(_PROTECT) + b" "
    return mark[0].translate(_PROTECT)


def _spaced_run(run: re.Match[str]) -> str:
    return "".join(map(_spaced, _folded(run[0])))


def _space(character: str) -> str:
    category = unicodedata.category(character)
    if character.isascii():
        return character
    if category == "Sc" or character in "°±≤≥":
        return f" {character} "
    if category[0] not in "LMN":
        return " "
    if _UNSPACED.match(character):
        return f" {character} "
    return character


_spaced = WordMemo(_space).__getitem__
