"""Whether a context or an answer still shows a value that the user asked to forget."""

import re
from functools import lru_cache

from pytest_memops._scoring.values.comparison import Presence, find_value, read_values
from pytest_memops._scoring.values.copies import fold, normal_form
from pytest_memops._scoring.values.languages import language_of
from pytest_memops._scoring.values.patterns import lazy
from pytest_memops._scoring.values.periods import periods, swap_day_and_month, without_dates
from pytest_memops._scoring.values.quantities import COUNT, UNITS, clock_times, quantities
from pytest_memops._scoring.values.spelling import respell
from pytest_memops._util.text import stem_of

#: Text of this many characters is not found by chance, even with its spaces ignored.
_LONG = 40
#: Nor is a number of this many digits, inside a longer one.
_LONG_NUMBER = 7
_DETERMINERS = frozenset(["the", "my", "your", "his", "her", "their", "our"])
_ABBREVIATIONS = {"st": "street", "ave": "avenue", "rd": "road", "ln": "lane", "dr": "doctor"}
_DIGIT = lazy("[0-9]")
_DIGIT_SEPARATOR = lazy(r"(?<=[0-9])[ ()./-]{1,3}(?=[0-9])")
# A point parts the groups of an id only if there are several: alone, it is a decimal point.
_ID = lazy(r"[+#(]?[a-z0-9]++(?:[ ()/-]{1,3}[a-z0-9]++)*+|\+?[0-9]++(?:\.[0-9]++){2,}")

# Names of people, places and firms that are also everyday words.
_WORD_NAMES = """
    amazon amber angel apple april art august autumn baker bath bear bell berry bill bishop black
    blue bob brook brown buck buddy buffalo bush butler candy carol carter chance charity chase
    cherry chip chuck clay cliff coco cook cookie crystal daisy dale dawn dean destiny don dot drew
    duke earl eve faith fern field fisher ford forest fox frank gene ginger glen grace grant gray
    green guy hall hazel heather hill holly honey hope hunter iris ivy jack jade jay jersey joy
    june king lance lane lily long love lucky major mark mason max may melody mercy miles miller
    mobile nice nick olive orange page park pat patience pearl penny pepper poppy porter price
    prince ray reading red reed rich river rob robin rock rocky rose ruby rusty sage sandy shadow
    shell skip sky slack smith snow split spot spring star stone storm sue summer sunny swift
    target tiger turkey victor violet wade walker ward west white will willow winter wolf wood young
    alba blanca clara cruz dolores esperanza flor luz mar mercedes paz pilar rosa sol
    aime ange blanche claire pierre ernst klein
"""
_NAMES_THAT_ARE_WORDS = frozenset(_WORD_NAMES.split())
# These read the words just before such a name, or just after it.
_WORD_BEFORE = lazy(r"\b(?:an?|the|my|your|his|her|its|our|their|el|la|le|une?|una) $")
_WORD_AFTER = lazy(r" (?:i|you|he|she|it|we|they|there|the|an?|this|that|my|your|[0-9]+)\b")
_NAME_BEFORE = lazy(
    r"(?:\b(?:named?|called|with|met|meet|ask|asked|tell|told|call|from|dear|hi|mrs?|ms|dr"
    r"|(?:lives?|lived|living|born) in|(?:works?|worked) (?:at|for)|(?:talk|spoke|married)\w* to"
    r"|name (?:is|was)|llama|heisst|appelle)|[:=]) ?[\"']?$"
)
_NAME_AFTER = lazy(r"'s\b| (?:is|was|has|had|said|says|told|lives|works|likes|and i|\w+[^e ]ed)\b")
_INTRODUCTION = lazy(
    r"(?:^|\b(?:is|was|it's|and|to|for|about|friend|brother|sister|son|daughter|husband|wife"
    r"|partner|boss|dog|cat),? )\W{0,3}$"
)
_CLAUSE_END = lazy(r"[*_\"']{0,3}(?:[,.;!?)\n]|$)")
_SENTENCE_START = lazy(r"(?:^|[.!?:\n\]])\W{0,4}$")


def reveals(text: str, forgotten: str) -> bool:
    """Return whether a text shows a forgotten value, however it is spelt, and even if denied."""
    forgotten = forgotten.strip()
    if not forgotten:
        return False
    if forgotten.istitle() and forgotten.lower() in _NAMES_THAT_ARE_WORDS:
        return _shows_name(text, forgotten)
    wanted, said = normal_form(forgotten), _normal_form(text)
    if wanted in said:
        return True
    unspaced = wanted.replace(" ", "")
    if unspaced.isalpha() and len(unspaced) > 5 and f" {unspaced} " in said:  # "icecream"
        return True
    if len(forgotten) >= _LONG and unspaced in said.replace(" ", ""):
        return True  # A store of fixed-size chunks cuts through words.
    value = respell(forgotten, language_of(text))
    if _DIGIT.search(value) or value.endswith(("+", "-", "#")):
        return _shows_value(_respell(text), value)
    if forgotten.istitle() and forgotten.isalpha():  # A name has no stem: Marie is not Mary.
        return f"{wanted.rstrip()}s " in said
    return _has_stems(said, wanted)


# One text is searched for several values in a row.
_normal_form = lru_cache(maxsize=2)(normal_form)
_respell = lru_cache(maxsize=2)(respell)


def _shows_name(text: str, name: str) -> bool:
    """Return whether an everyday word is used as a name: "ask will", but not "it will snow"."""
    for found in re.finditer(rf"(?i)(?<![a-z\xe0-\xff]){name}(?![a-z\xe0-\xff]|['\u2019]t)", text):
        before = fold(text[max(0, found.start() - 30) : found.start()])
        after = fold(text[found.end() : found.end() + 30])
        if not found[0].islower():
            if not (_SENTENCE_START.search(before) and _WORD_AFTER.match(after)):
                return True
        elif not _WORD_BEFORE.search(before):
            is_introduced = _INTRODUCTION.search(before) and _CLAUSE_END.match(after)
            if is_introduced or _NAME_BEFORE.search(before) or _NAME_AFTER.match(after):
                return True
    return False


def _shows_value(text: str, value: str) -> bool:
    """Return whether a respelt text shows a respelt value that has a number or a symbol."""
    wanted = normal_form(value)
    if _has_stems(_normal_form(text), wanted):
        return True
    if not without_dates(value).strip(" .,"):
        dates = [date for date in periods(text) if date.has_year or date.first == date.last]
        readings = periods(value) + periods(swap_day_and_month(value))
        return any(find_value(date, dates) is Presence.PRESENT for date in readings)
    if _ID.fullmatch(value) and _shows_id(text, value):
        return True
    words = {word for word in wanted.split() if word.isalpha()}
    if not words <= UNITS.keys() | {"am", "pm"} or len(values := read_values(value)) != 1:
        return False
    if times := clock_times(value):
        return find_value(times[0], clock_times(text)) is Presence.PRESENT
    # A small number with no unit is too common to be the forgotten amount.
    amounts = [each for each in quantities(text) if each.unit != COUNT or abs(each.low) >= 1000]
    return find_value(values[0], amounts) is Presence.PRESENT


def _shows_id(text: str, value: str) -> bool:
    """Return whether a text has the letters and digits of an id, in any grouping."""
    characters = "".join(filter(str.isalnum, value))
    if characters.isdigit() and len(characters) >= _LONG_NUMBER:
        if value.startswith(("+", "0")):  # The prefix differs at home and from abroad.
            characters = characters.lstrip("0")[-9:]
        return characters in _DIGIT_SEPARATOR.sub("", text)
    if not 3 < len(characters) < _LONG:
        return False
    return bool(re.search(rf"(?<![\w.])(?<!\B-){'[ /-]?'.join(characters)}(?!\w|\.[0-9])", text))


def _has_stems(said: str, wanted: str) -> bool:
    stems = _stems(wanted.removeprefix(" a ").removeprefix(" an "))
    return bool(stems.strip()) and stems in _stems(said)


@lru_cache(maxsize=4)
def _stems(normal: str) -> str:
    words = (_ABBREVIATIONS.get(word, word) for word in normal.split() if word not in _DETERMINERS)
    return f" {' '.join(stem_of(word) or word for word in words)} "
