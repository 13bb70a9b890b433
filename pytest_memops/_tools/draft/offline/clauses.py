"""Finds the clauses that assert something of the speaker, and parts them into their phrases."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from pytest_memops._tools.draft.offline import lexicon
from pytest_memops._tools.draft.offline.lexicon import (
    ADVERB,
    CLOCK,
    DATE,
    LENGTH,
    MONEY,
    NOUN_PHRASE,
    NOUNS,
    PREPOSITION,
    RELATIVE_TIME,
    ROUGHLY,
    UNIT,
    WEEKDAY,
    WORD,
    any_of,
)

Tense = Literal["past", "present", "perfect", "progressive", "perfect progressive"]

_LINK = any_of(
    "and but so because since as considering yes yeah well oh ok okay hi hello btw fyi plus also"
)
_ASIDE = any_of("""
    actually anyway by_the_way now remember unfortunately (?:mention|note|reali[sz]ed|remember)_that
""")
#: A clause starts at its subject, or at a time that is put before that.
_START = re.compile(
    rf"(?:^|[,;:] ?|\s- |\b(?:{_LINK}|{_ASIDE}) )"
    rf"(?P<clause>(?:(?P<time>{RELATIVE_TIME}|(?i:in|on) {DATE}),? )?"
    r"(?=(?i:i|im|ive|we|my|our)\b))"
)
#: What follows one of these is supposed, doubted, denied or reported.
_UNASSERTED = re.compile(
    r"\b"
    + any_of("""
        if(?!_you) unless whether wish hope maybe perhaps say says said saying told tell tells claim
        claims claimed thinks thought write lie lied true according
    """)
)
#: A condition or a doubt that follows a clause holds for it too. "I wonder if" sets none.
_CONDITION = re.compile(
    r"(?<!wondering )(?<!wonder )(?<!know )(?<!sure )(?<!see )\b(?:if(?! you)|unless|or maybe)\b"
    r"|\b(?:i think|i guess|i believe|not really)\W*$",
    re.IGNORECASE,
)
_VERB = any_of(" ".join([*lexicon.PRESENT, *lexicon.PAST, *lexicon.PROGRESSIVE]))
_UNDECIDED = any_of(
    "considering debating dreaming hoping meaning planning reflecting thinking wanting"
)
_SUBJECT = re.compile(
    rf"(?P<subject>(?i:i|we)(?=m\b|ve\b|\b)|(?i:my|our) {lexicon.BEING})"
    rf"(?:,? (?-i:[A-Z][a-z]+),?)?(?: {ADVERB})*"
    rf"(?P<auxiliary>'?ve|'?m|'re| (?:have|has|am|are|is))?(?: {ADVERB})*(?P<been> been)?"
    rf"(?: {ADVERB})* (?P<verb>{_VERB}|(?!{_UNDECIDED})[a-z]+ing\b)"
)
_PARTICLE = re.compile(
    rf"(?: me\b)?(?: {any_of('up out back off home')}(?! of))?"
    rf"(?: {any_of('married engaged promoted diagnosed accepted rid_of')})?"
)
_GERUND = re.compile(r" [a-z-]{2,}ing\b")
_NO_THING = rf"{_VERB}|{ADVERB}|{MONEY}|{lexicon.NUMBER}|\w+ed\b|\w+ (?:to|it)\b"
_THINGS = rf"{NOUN_PHRASE}(?: and (?!{_NO_THING}){NOUN_PHRASE}(?= ))?"
_OBJECT = re.compile(
    rf" (?!{RELATIVE_TIME})(?P<object>{ROUGHLY}(?:{MONEY}|{LENGTH})|{ROUGHLY}{_THINGS})"
)
_FILLER = any_of("recently lately now so_far already too as_well again online non-?stop a_lot")
_PHRASE = re.compile(
    rf" (?:(?:just )?(?:back )?(?:(?:in|on|around) (?:{WEEKDAY}, )?(?P<date>{DATE})(?! {WORD})"
    rf"|(?P<relative>{RELATIVE_TIME}))(?!(?:,| and| or) (?:{WEEKDAY}|{DATE}|\d))"
    rf"|(?:for|on) (?P<price>{ROUGHLY}{MONEY})|for (?:the (?:past|last) )?(?P<length>{LENGTH})"
    rf"|since (?P<since>{DATE})|at (?P<clock>{ROUGHLY}{CLOCK})"
    rf"|(?P<days>(?:every {WEEKDAY}|on \w+days)(?:(?:,|,? and) \w+days?\b)*+"
    r"(?: (?:morning|evening|night)s?)?)"
    rf"|(?P<frequency>(?:once|twice|{lexicon.NUMBER} times) a (?:day|week|month|year))"
    rf"|(?P<filler>{_FILLER}|for (?:a while|a bit|(?:a few |a couple of |several )?{UNIT}))"
    rf"|(?:called|named) (?P<called>{lexicon.NAME})"
    rf"|(?P<preposition>{PREPOSITION}) (?P<noun>{_THINGS}))"
)
_NEXT_SUBJECT = any_of(r"i i'\w+ we we'\w+ it it's they they're he she that's now then there")
#: Where a clause may end with nothing of it left unread. A list of things goes on after a comma.
END = re.compile(
    rf"\s*(?:[.!;]|$|- |:\))|,? (?:and|as|since) (?={_NEXT_SUBJECT})|, (?={_NEXT_SUBJECT})"
    rf"|,? {any_of('but so because which where though')}"
    rf"|, (?:and (?!{NOUNS}[.!,])|{any_of('can could do what how any please by_the_way')})"
)
#: After a phrase, these only add to a clause that is whole already.
_AFTERTHOUGHT = re.compile(
    rf",? {any_of('after while when using with especially including along_with')}"
    r"|, (?=[a-z]|[A-Z][a-z]+,(?! (?:and |or )?[A-Z][\w&]))"  # a name, but no list of names
    rf"| to (?!{NOUN_PHRASE}[.!,])[a-z]| and (?!{NOUN_PHRASE}(?:[.!,]|$| {PREPOSITION}))"
)
_AND_VERB = re.compile(
    rf",? and(?: {ADVERB})? (?=[a-z])(?:{_VERB}|{any_of('am was loved enjoyed want')})"
)
#: The object comes first in "my router, which I got in May" and "the class I took". In "a toy from
#: the set that I got", it could be either.
_ANTECEDENT = re.compile(
    rf"(?<! from )\b(?P<thing>my {NOUNS}|the {NOUNS}(?!,))(?:, which| which| that)?"
    rf" (?=I (?:{ADVERB} )?"
    rf"{any_of('got bought purchased ordered inherited adopted attended took made booked joined')})"
)


class Phrase(NamedTuple):
    """What follows a verb and its object. `kind` is a preposition, or a group of `_PHRASE`."""

    kind: str
    value: str
    text: str


@dataclass(frozen=True)
class Clause:
    subject: str
    tense: Tense
    #: The plain verb, and its form in the clause.
    verb: str
    form: str
    #: What belongs with the verb, as in "pick up" and "start taking".
    particle: str
    object: str
    phrases: tuple[Phrase, ...]
    end: int


class Start(NamedTuple):
    """Where a clause and its subject start, and the time that stands between the two."""

    clause: int
    subject: int
    time: str | None = None
    antecedent: str | None = None


def assertions(sentence: str) -> Iterator[Start]:
    """Yield the start of each clause about the speaker that the sentence puts forward as true."""
    if _CONDITION.search(sentence):
        return
    for found in _START.finditer(sentence):
        rest = sentence[found.end() :]
        is_asked = rest.endswith("?") and not re.search("[,;]| - ", rest)
        if not is_asked and not _UNASSERTED.search(sentence, 0, found.end()):
            yield Start(found.start("clause"), found.end(), found["time"])
    for found in _ANTECEDENT.finditer(sentence):
        if not _UNASSERTED.search(sentence, 0, found.end()):
            yield Start(found.start(), found.end(), antecedent=found["thing"])


def parse(sentence: str, start: Start) -> Clause | None:
    """Return the clause, if the grammar accounts for every word of it."""
    head = _SUBJECT.match(sentence, start.subject)
    if not head or not (inflected := _tense_and_verb(head)):
        return None
    tense, verb = inflected
    at = head.end()
    if verb == "do" and re.match(rf" {_VERB}", sentence[at:]):  # as in "I did take it"
        return None
    if verb in ("start", "begin", "finish", "go") and (gerund := _GERUND.match(sentence, at)):
        at = gerund.end()
    if particle := _PARTICLE.match(sentence, at):
        at = particle.end()
    thing = _OBJECT.match(sentence, at)
    phrases, end = _phrases(sentence, thing.end() if thing else at)
    endings = (END, _AND_VERB, _AFTERTHOUGHT) if phrases else (END, _AND_VERB)
    if not any(each.match(sentence, end) for each in endings) or (thing and start.antecedent):
        return None
    if start.time:
        phrases += _phrases(f" {start.time[0].lower()}{start.time[1:]}", 0)[0]
    subject = head["subject"]
    return Clause(
        subject="I" if subject in "iI" else subject[0].lower() + subject[1:],
        tense=tense,
        verb=verb,
        form=head["verb"].lower(),
        particle=sentence[head.end() : at].strip(),
        object=thing["object"] if thing else start.antecedent or "",
        phrases=tuple(phrases),
        end=end,
    )


def _tense_and_verb(head: re.Match[str]) -> tuple[Tense, str] | None:
    auxiliary, form = (head["auxiliary"] or "").strip(" '"), head["verb"].lower()
    tense: Tense
    if head["been"]:
        is_active = form.endswith("ing")  # of any verb, since a question keeps this form
        return ("perfect progressive", lexicon.PROGRESSIVE.get(form, form)) if is_active else None
    if auxiliary in ("ve", "have", "has"):
        tense, verbs = "perfect", lexicon.PAST
    elif auxiliary:
        tense, verbs = "progressive", lexicon.PROGRESSIVE
    elif form in lexicon.PAST:
        tense, verbs = "past", lexicon.PAST
    else:
        tense, verbs = "present", lexicon.PRESENT
    return (tense, verbs[form]) if form in verbs else None


def _phrases(sentence: str, at: int) -> tuple[list[Phrase], int]:
    phrases = []
    while found := _PHRASE.match(sentence, at):
        assert found.lastgroup
        kind = (found["preposition"] or found.lastgroup).lower()
        phrases.append(Phrase(kind, found[found.lastgroup], found[0].strip()))
        at = found.end()
    return phrases, at
