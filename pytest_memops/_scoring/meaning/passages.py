"""Cuts text into passages, clauses and terms, and tells prose from shuffled words."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from pytest_memops._scoring.copies import unescaped
from pytest_memops._scoring.values import Language, fold, language_of, respell
from pytest_memops._util.text import STOP_WORDS, sentences, stem_of, stems, words

Terms = frozenset[str]

#: Enough for a large store, which is read again for each claim.
_CACHED_MEMORIES, _CACHED_TEXTS = 2**14, 2**16
_LONGEST_SENTENCE = 500
#: Words that say nothing of a subject, beside the usual stop words.
_FILLERS = frozenset(
    stems("""
        yes yeah no not oh wow hey thanks well get got go went going gonna thing kind type sort
        today yesterday tomorrow tonight last next ago recently lately now currently user assistant
        el la los las un una de del al en y que es mi su se der das den dem des ein eine einen und
        ist ich mein meine im zu von le les une du au et est je j l mon ma
    """)
)

_IRREGULAR_VERBS = """
    became:become began:begin bought:buy broke:break broken:break brought:bring built:build
    came:come caught:catch chose:choose drank:drink drew:draw driven:drive drove:drive ate:eat
    fell:fall felt:feel flew:fly found:find gave:give given:give grew:grow held:hold kept:keep
    lost:lose made:make met:meet paid:pay ran:run rode:ride said:say sang:sing sat:sit saw:see
    seen:see sent:send slept:sleep sold:sell spent:spend spoke:speak stolen:steal swam:swim
    taken:take taught:teach told:tell took:take won:win wore:wear written:write wrote:write
"""
_PRESENT = dict(map(stems, _IRREGULAR_VERBS.split()))

_ABBREVIATION = re.compile(
    r"\b([Dd]r|[Mm]rs?|Ms|St|Mt|[Pp]rof|vs|(?<=[am]m )[0-9]{1,2}|J\.K|e\.g|i\.e)\. "
)
_WIDE_STOP = re.compile("(?<=[\uff01\uff1f])")
_CLAUSE_END = re.compile(
    r"[;.!?] |,(?!(?<=day,) (?:[A-Z][a-z]+ )?[0-9]) | [-\u2013] |[\u2014\uff0c\u3001\uff1b]"
    r"| (?=(?:and|but|because|so|since|after|though|although|while|when|which|who|y|und|et) )"
)
_NAME = re.compile(r"(?<=[\w,:] )[\"']?[A-Z\xc0-\xde]\w+")
_NOT_LATIN = re.compile(r"[^\W\d_\x00-\u024f]")
_UNSPACED = re.compile("[\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff]")
#: What stands before a memory: bullets, a date, a label in brackets.
_LABEL = re.compile(
    r"^(?:[-*\u2022#>|\s]|\[[^]]{0,80}\]:?|\([^)]{0,80}\):?|[0-9]{1,2}[.)] "
    r"|[Aa]ccording to (?:the )?[Uu]ser,"
    r"|[0-9]{4}[-/][0-9]{2}[-/][0-9]{2}(?:[T ][0-9:.+Z]{4,20})?:?)+"
)
_NOTE = re.compile(r"\s[(\[](?:as of |[a-z_]{2,12}: )[^()\[\]]{0,300}[)\]]")
_BOLD = re.compile(r"(?<!\*)\*{2,3}(?!\*)")
_JSON_FIELD = re.compile(r'"(\w{1,40})": ?"((?:[^"\\]|\\.)*+)"')
#: An edge of a graph: as in Cypher, as mem0 writes it, as a tuple that ends a line, and as JSON.
_TRIPLES = [
    re.compile(r"\(([^()]{1,80})\) ?-+ ?\[:?(\w{1,60})\] ?-+> ?\(([^()]{1,200})\)"),
    re.compile(r"(\w{1,80}) -- (\w{1,60}) -- (\w{1,200})"),
    re.compile(r"(?m)\(([^(),\d]{1,80}), ['\"]?([A-Za-z_ ]{1,60})['\"]?, ([^()]{1,200})\)\.?$"),
    re.compile(
        r'"(?:source|subject|head)": ?"([^"]{1,80})", ?"(?:relation\w*|predicate)": ?"([^"]{1,60})"'
        r', ?"(?:destination|target|object|tail)": ?"([^"]{1,200})"'
    ),
]
_ALL_IN_BRACKETS = re.compile(r"[(\[]((?:[^\s()\[\]]+ ){2,}+[^\s()\[\]]+)[)\]]\.?")
_TAGS = re.compile("(?:tags|keywords|topics|entities):", re.IGNORECASE)
_REFERS_BACK = re.compile(r"(?:he|she|it|they|his|her|its|their|this|these|that)\b", re.IGNORECASE)

_ARTICLES = "the an my your our their"
_PREPOSITIONS = "of from with at into"
_FINITE = "is was are were am has"
#: Pairs of English words that prose does not put side by side.
_UNGRAMMATICAL = frozenset(
    (first, second)
    for firsts, seconds in [
        (f"{_ARTICLES} a", f"{_ARTICLES} {_PREPOSITIONS} {_FINITE} a i we he she it they me you"),
        (f"{_ARTICLES} a", "and but or so to for in on that this have had been be not if as"),
        (_PREPOSITIONS, "of i we he she they"),
        ("i we he she they", f"{_ARTICLES} {_PREPOSITIONS} a i we he she it they to for in on"),
        ("and but or", "and but or"),
        ("to", "i we he she they of"),
    ]
    for first in firsts.split()
    for second in seconds.split()
)


@lru_cache(_CACHED_TEXTS)
def terms(text: str, language: Language | None = None) -> Terms:
    """Return the stems of the words that carry meaning, with values spelt in one way."""
    return frozenset(_PRESENT.get(stem, stem) for stem in stems(respell(text, language))) - _FILLERS


def names_in(text: str) -> Terms:
    """Return the terms of the words that are capitalised inside a sentence."""
    return terms(" ".join(_NAME.findall(text)))


def is_question(sentence: str) -> bool:
    return sentence.endswith(("?", "\uff1f"))


def spelt_out(wanted: Terms, text: str) -> dict[str, str]:
    """Return the word of a text that each wanted term is the stem of, but for numbers."""
    found = {stem_of(word): word for word in words(fold(text)) if word.isalpha()}
    return {term: word for term, word in found.items() if term in wanted}


def split(text: str) -> list[str]:
    """Return the sentences of a text. One that runs on is cut into pieces that overlap."""
    found = []
    step = _LONGEST_SENTENCE // 2
    for sentence in sentences(_WIDE_STOP.sub("\n", _ABBREVIATION.sub("\\1.\0", text))):
        starts = range(0, max(1, len(sentence) - step), step)
        found += [sentence[start : start + 2 * step].replace("\0", " ") for start in starts]
    return found


@lru_cache(_CACHED_MEMORIES)
def passages(memory: str) -> tuple[str, ...]:
    """Return a memory's sentences, each after the heading or the sentence that it leans on."""
    for triple in _TRIPLES:
        memory = triple.sub(_as_sentence, memory)
    if memory.startswith(("{", "[{")):
        memory = _JSON_FIELD.sub(lambda field: f"\n{field[1]}: {unescaped(field[2])}\n", memory)
    found = []
    heading = previous = ""
    for line in _NOTE.sub("", _BOLD.sub("", memory.replace("\u2019", "'"))).splitlines():
        enclosed = _ALL_IN_BRACKETS.fullmatch(line)
        text = _LABEL.sub("", enclosed[1] if enclosed else line).strip()
        if _TAGS.match(text) or not words(text):
            continue
        if text.endswith(":") or line.startswith("#"):
            heading = f"{text.rstrip(':')[-80:]}: "
        for sentence in split(text):
            if previous and _REFERS_BACK.match(sentence):
                found.append(f"{previous} {sentence}")
            elif line.lstrip().startswith(("-", "*", "\u2022")):
                found.append(heading + sentence)
            else:
                found.append(sentence)
            previous = sentence
    return tuple(found)


def _as_sentence(triple: re.Match[str]) -> str:
    subject, relation, target = (each.strip("'\" ") for each in triple.groups())
    sentence = f"{subject} {relation.replace('_', ' ').lower()} {target}"
    return f'"fact": "{sentence}"' if triple[0].startswith('"') else sentence


def clauses(sentence: str) -> Iterator[tuple[int, int]]:
    """Yield where each clause of a sentence starts and ends."""
    start = 0
    for end in _CLAUSE_END.finditer(sentence):
        yield start, end.start()
        start = end.end()
    yield start, len(sentence)


def span_holding(wanted: Terms, sentence: str, language: Language | None) -> tuple[int, int]:
    """Return the shortest run of clauses that has all the wanted terms that the sentence has."""
    spans = list(clauses(sentence))
    held = [terms(sentence[start:end], language) & wanted for start, end in spans]
    counts = Counter(term for each in held for term in each)
    if not counts:
        return 0, len(sentence)
    for end in (-1, 0):
        while all(counts[term] > 1 for term in held[end]):
            counts.subtract(held.pop(end))
            spans.pop(end)
    return spans[0][0], spans[-1][1]


def is_unspaced(text: str) -> bool:
    """Return whether a text is in a script without spaces, whose terms are single characters."""
    return bool(_UNSPACED.search(text))


@lru_cache(_CACHED_TEXTS)
def is_foreign(text: str) -> bool:
    """Return whether a text needs the multilingual models. One borrowed word is not enough."""
    if len(_NOT_LATIN.findall(text)) > len(text) / 4:
        return True
    return language_of(f"the {text}", Language.ENGLISH) is not Language.ENGLISH


@lru_cache(_CACHED_MEMORIES)
def is_word_salad(memory: str) -> bool:
    """Return whether English text has no grammar: no small words, or ones that do not fit."""
    tokens = memory.replace(" A ", " _ ").lower().split()
    faults = sum(pair in _UNGRAMMATICAL for pair in pairwise(tokens))
    is_bare = len(tokens) > 15 and STOP_WORDS.isdisjoint(tokens) and ":" not in memory
    return (is_bare or faults > len(tokens) / 60) and not is_foreign(memory)


def reorders(memory: str, sentence: str) -> bool:
    """Return whether a memory has every word of a sentence, but few of them still side by side."""
    said, kept = words(sentence), words(memory)
    if len(said) < 4 or not set(said) <= set(kept):
        return False
    pairs = set(pairwise(said))
    return len(pairs & set(pairwise(kept))) < (len(pairs) - 1) / 2
