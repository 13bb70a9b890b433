"""One plain spelling for any text, and the sentences, clauses and terms in it."""

import re
import unicodedata

import Stemmer

from pytest_memops._scoring.rules.numerals import to_digits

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

_PUNCTUATION = str.maketrans(
    "\u2018\u2019\u201c\u201d\u2010\u2011\u2013\u2212\u2044\u2022\u2028\t\r", "''\"\"----/-\n  "
)
_REWRITES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"[*`\\]|(?<![^\W_])_|_(?![^\W_])|^#+", ""),
        (r"\u2014", " - "),
        (r" {2,}", " "),
        (r"\bcan(?:'t|not)\b", "can not"),
        (r"\bwon't\b", "will not"),
        (r"n't\b", " not"),
        (r"\b(do|does|did)nt\b", r"\1 not"),
        (r"(?<=\w)'(?:s|d|ll|m|re|ve)\b", ""),
        (r"(?<![a-z])([a-z])\.([a-z])\b\.?", r"\1\2"),
        (r"\b(dr|mr|mrs|ms|st|mt|vs)\.", r"\1"),
    ]
]
_NON_ASCII = re.compile(r"[^\x00-\x7f]")
_WORD = re.compile(r"[0-9]+(?:\.[0-9]+)?|[^\W0-9_]+(?:\+\+|#)?")
_ORDINAL_SUFFIX = re.compile(r"(?<=[0-9])(?:st|nd|rd|th)\b")
_SENTENCE_END = re.compile(r"(?<=[.!?])[\"')]? |\n")
_CLAUSE_END = re.compile(
    r"[,;()]|:(?![0-9])| - |\b(?:but|however|though|although|because|since|so|while|and)\b"
)
NEGATION = re.compile(r"\b(?:not|no|never|neither|nor|none|nothing|rather than|instead of)\b")


def plain(text: str) -> str:
    """Return a text in lower case, with no accents, markup, contractions or number words."""
    # A character at a time, since normalising a long run of accents at once is quadratic.
    text = _NON_ASCII.sub(_unaccented, text).casefold().translate(_PUNCTUATION)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return to_digits(text).strip()


def _unaccented(match: re.Match[str]) -> str:
    parts = unicodedata.normalize("NFKD", match[0].replace("\u00bd", " 1/2"))
    if len(parts) > 4:  # One ligature unfolds into a whole phrase.
        return match[0]
    return "".join(part for part in parts if not unicodedata.combining(part))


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
