"""One plain spelling for any text, and the sentences, clauses and terms in it."""

import re

import Stemmer

from pytest_memops._scoring.values import NEGATIONS, Language
from pytest_memops._scoring.values.comparison import SYMBOL
from pytest_memops._scoring.values.quantities import UNITS
from pytest_memops._scoring.values.spelling import respell_from
from pytest_memops._util.text import MONTHS

_FILLER_WORDS = """
    a about after again all also am an and another any approximately are around as at be because
    been before being both but by called can could did do does during each either etc for from had
    has have he her here hers herself him himself his how i if in into is it its itself just like
    likely me might mine my myself named not of on onto or other our really she should since so
    some something such than that the their theirs them themselves then there these they this those
    through titled to too up us user very was we were what when where which while who whom whose
    why will with would you your yours yourself
"""
_FILLERS = frozenset(_FILLER_WORDS.split())

# What a stemmer cannot join: irregular forms, spellings, and words for the same relative.
_VARIANT_PAIRS = """
    ate:eat began:begin bought:buy broke:break broken:break brought:bring built:build came:come
    chose:choose drew:draw drove:drive felt:feel flew:fly found:find gave:give given:give got:get
    gone:go went:go grew:grow held:hold kept:keep led:lead lost:lose made:make met:meet paid:pay
    ran:run rode:ride sang:sing saw:see seen:see sent:send sold:sell spent:spend taught:teach
    taken:take took:take told:tell won:win wore:wear wrote:write written:write
    children:child kid:child kids:child men:man women:woman mom:mother mum:mother dad:father
    grandma:grandmother grandpa:grandfather bicycle:bike film:movie films:movie
    grey:gray colour:color favourite:favorite centre:center theatre:theater
    st:street ave:avenue dr:doctor mt:mount
"""
_VARIANTS = dict(pair.split(":") for pair in _VARIANT_PAIRS.split())

_VALUE_WORDS = frozenset([*UNITS, *map(str.lower, MONTHS), "am", "pm"])
_WORD = re.compile(rf"(?:(?<![^\s($€£])-)?[0-9]+(?:\.[0-9]+)?|{SYMBOL}|[^\W0-9_]+")
_ORDINAL_SUFFIX = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b")
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"')]? |\n")
_CLAUSE_END = re.compile(
    r"[,;()]|:(?![0-9])| - |\b(?:but|however|though|although|because|since|so|while|and)\b"
)
NEGATION = NEGATIONS[Language.ENGLISH]


def plain(text: str) -> str:
    """Return a text in lower case, with no accents, markup, contractions or number words."""
    return respell_from(text, Language.ENGLISH)


def without_values(text: str) -> str:
    """Return the words of a plain text that are no number, unit or part of a date."""
    return " ".join(word for word in words(text) if word.isalpha() and word not in _VALUE_WORDS)


def sentences(text: str) -> list[str]:
    return [part.strip() for part in _SENTENCE_END.split(text) if part.strip()]


def clauses(text: str) -> list[str]:
    parts = (part for sentence in sentences(text) for part in _CLAUSE_END.split(sentence))
    return [part.strip() for part in parts if part.strip()]


def words(text: str) -> list[str]:
    return _WORD.findall(_ORDINAL_SUFFIX.sub("", text))


def terms(text: str) -> list[str]:
    """Return the stems of the words that carry meaning, in order."""
    kept = [_VARIANTS.get(word, word) for word in words(text) if word not in _FILLERS]
    # A stemmer holds state, so threads cannot share one.
    return list(Stemmer.Stemmer("english", 0).stemWords(kept))


def quotes(text: str, phrase: str) -> bool:
    """Return whether the text has the phrase's words, whole and in a row."""
    run = " ".join(words(phrase))
    return bool(run) and f" {run} " in f" {' '.join(words(text))} "
