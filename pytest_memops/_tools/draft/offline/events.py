"""Questions about what someone did or does. Each asks for one phrase of a clause."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from itertools import chain, islice

from pytest_memops._core.model import Ability
from pytest_memops._tools.draft.offline.clauses import Clause, Phrase
from pytest_memops._tools.draft.offline.facts import Asking
from pytest_memops._tools.draft.offline.lexicon import (
    CLOCK,
    DATE,
    DETERMINER,
    GROUP,
    LENGTH,
    MONEY,
    NAME,
    NATIONALITY,
    NUMBER,
    OF_A_KIND,
    PET,
    PRAISE,
    PREPOSITION,
    PRESENT,
    RELATIVE,
    RELATIVE_TIME,
    ROUGHLY,
    UNIT,
    VAGUE,
    VENUE,
    WEEKDAY,
    WORD,
    any_of,
    has_a,
    is_a,
)
from pytest_memops._tools.draft.offline.speech import terms
from pytest_memops._util.text import MONTHS

_BUYING = {"buy", "get", "purchase", "order", "pick", "book", "rent"}
_OWNING = {"have", "own", "use", "drive", "ride", "wear"}
_MAKING = {"make", "bake", "cook", "build", "paint", "plant", "knit", "grill", "give", "receive"}
#: They say little by themselves.
_LIGHT = {"do", "get", "go", "have", "learn", "make", "play", "take", "try", "use", "watch", "work"}
#: Done once, so that a verb and a noun tell which time is meant.
_MILESTONES = {"adopt", "buy", "graduate", "join", "launch", "move", "retire", "sell", "start"}

_COMPANY = rf"(?:my|our) (?:{WORD} )?(?:{RELATIVE}|{GROUP})(?: {NAME}| from \w+)?"
_PLACE = rf"(?:the )?(?!\"|{DATE}|{NATIONALITY}(?! [A-Z])|\S+'s ){NAME}"
_COUNTED = re.compile(rf"(?P<count>{ROUGHLY}{NUMBER}) (?!{UNIT})(?P<things>[a-z -]+s(?: of .+)?)")
_BRANDED = re.compile(
    rf"(?:an? |my )?(?:{PRAISE} )*(?!{NATIONALITY}|Android|Windows|\")"
    rf"(?P<name>{NAME}) (?P<kind>[a-z]+(?: [a-z]+)?)"
)
_VENUE = rf"(?:an?|the|my) (?:{WORD} ){{0,3}}{VENUE}"
_NOT_A_KIND = any_of(r"few free short virtual weekly certified round-trip \S*(?:\d|-day)\S*")
_OF_A_KIND = re.compile(
    rf"(?:an? |some )?(?:(?:{PRAISE}|{_NOT_A_KIND}) )*+"
    rf"(?P<kind>(?!{NUMBER}){WORD}(?: {WORD}){{0,2}}) (?P<noun>(?=[a-z]){WORD})"
)
#: They hold, count or stand for a thing, and do not say what it is.
_CONTAINER = any_of("bag batch bottle box can copy gift jar pack pair piece present set")
#: People go there too often for one visit to be meant.
_ERRAND = rf"(?:the )?{any_of('(?:grocery_)?store supermarket gym mall office park work school')}"
_STUDIES = any_of(r"degree bachelor\S* master\S* phd course certific\w+ diploma major project")
_TIME = rf"{DATE}|{RELATIVE_TIME}|recently"
#: The phrases that answer a question by themselves, with its first words and other answers.
_ADVERBIALS = {
    "since": ("Since when", f"{DATE}|{LENGTH}"),
    "clock": ("At what time", CLOCK),
    "days": ("On which days", rf"{WEEKDAY}|\w+days"),
    "frequency": ("How often", any_of("once twice times every daily")),
}


def event_questions(clause: Clause, said_at: datetime | None) -> list[Asking]:
    """Return two questions at most: those with the most exact answers, and one on the time."""
    if any(map(_is_unclear, _nouns(clause))) or any(map(_is_infinitive, clause.phrases)):
        return []
    if has_a(f"of {NAME}", clause.object) and any(p.kind == "from" for p in clause.phrases):
        return []  # "a figure of Yoda from Star Wars" names no shop
    if clause.phrases and is_a(NAME, clause.object) and _goes_on_a_title(clause.phrases[0]):
        return []
    if clause.subject == "we" and clause.tense != "past":  # as often a firm, or people at large
        return []
    if clause.verb == "spend" and not has_a(f"{MONEY}|{LENGTH}", clause.object):
        return []
    if clause.tense == "present" and clause.verb in _MILESTONES:  # as in "I start on Monday"
        return []
    if clause.tense == "perfect" and clause.form == "got":
        clause = replace(clause, tense="present", verb="have")
    elif clause.tense == "perfect" and clause.verb in _MILESTONES:
        clause = replace(clause, tense="past")
    details = filter(None, chain(_amounts(clause), _names(clause), _things(clause)))
    times = list(islice(_times(clause, said_at), 1))
    return [*islice(details, 2 - len(times)), *times]


def _nouns(clause: Clause) -> list[str]:
    nouns = [each.value for each in clause.phrases if is_a(PREPOSITION, each.kind)]
    return [clause.object, *nouns] if clause.object else nouns


def _is_unclear(noun: str) -> bool:
    """Return whether a noun phrase names nothing that lasts, or seems to run on into a verb."""
    if noun.startswith(("another ", "a lot of ", "a bit of ", "the past ")):
        return True
    last = noun.split()[-1]
    is_vague = is_a(rf"{VAGUE}|{PRAISE}|{WEEKDAY}|\d+(?:st|nd|rd|th)", last) and not is_a(
        LENGTH, noun
    )
    return is_vague or is_a("[a-z]{2,}[^e]ed", last)


def _goes_on_a_title(phrase: Phrase) -> bool:
    """Return whether it may belong to the name before it, as in "Ticket to Ride"."""
    return phrase.kind in ("to", "in") and bool(re.match(rf"(?:the )?{NAME}", phrase.value))


def _is_infinitive(phrase: Phrase) -> bool:
    is_noun = re.match(rf"{DETERMINER}|{NAME}", phrase.value)
    return phrase.kind == "to" and (not is_noun or phrase.value in PRESENT)


def _amounts(clause: Clause) -> Iterator[Asking | None]:
    bare = replace(clause, object="")
    if clause.verb in ("spend", "pay", "raise", "save", "earn", "donate"):
        if is_a(ROUGHLY + MONEY, clause.object):
            yield _ask("How much", bare, clause.object, MONEY, least=2)
        elif is_a(LENGTH, clause.object):
            yield _ask("How long", bare, clause.object, LENGTH)
    if (counted := _COUNTED.fullmatch(clause.object)) and clause.tense != "progressive":
        things = counted["things"]
        rival = rf"(?:{NUMBER}|another|a new|one more)(?: {WORD})? {things.split()[0][:-1]}"
        least = 1 if clause.tense != "past" else 2
        yield _ask(f"How many {things}", bare, counted["count"], rival, things, least)
    for phrase in clause.phrases:
        rest = _without(clause, phrase)
        if phrase.kind == "price" and clause.verb in _BUYING and clause.tense == "past":
            paying = replace(rest, verb="pay", particle="for")
            yield _ask("How much", paying, phrase.value, MONEY)
        elif phrase.kind == "length" and clause.tense not in ("present", "progressive"):
            needs_object = clause.tense == "past" or clause.verb in _LIGHT
            yield _ask("How long", rest, phrase.value, LENGTH, least=int(needs_object))
        elif phrase.kind in _ADVERBIALS and _is_ongoing(clause, phrase):
            words, rival = _ADVERBIALS[phrase.kind]
            yield _ask(words, rest, phrase.value, rival, least=int(clause.verb in _OWNING))


def _is_ongoing(clause: Clause, phrase: Phrase) -> bool:
    return clause.tense != "past" and (clause.tense != "perfect" or phrase.kind == "since")


def _names(clause: Clause) -> Iterator[Asking | None]:
    bare = replace(clause, object="")
    for phrase in clause.phrases:
        rest = _without(clause, phrase)
        if phrase.kind == "called" and phrase is clause.phrases[0] and clause.object:
            kind = re.sub(rf"^(?:(?:{DETERMINER}|{PRAISE}) )*", "", clause.object)
            if clause.verb not in ("have", "meet") and not has_a(PET, kind):  # a title, not a name
                yield _ask(f"Which {kind}", replace(rest, object=""), phrase.value, NAME, kind)
        elif is_a(_PLACE, phrase.value) and _says_where(clause, phrase):
            rival = rf"(?:at|in|from) {_PLACE}"
            is_one_of_many = re.match("an? |some ", clause.object)
            yield _ask("Where", rest, phrase.value, rival, least=2 if is_one_of_many else 1)
        elif phrase.kind == "to" and is_a(_PLACE, phrase.value) and clause.verb == "move":
            yield _ask("Where", replace(rest, particle="to"), phrase.value, "to", "move", least=0)
        elif _says_who(clause, phrase):
            stranded = replace(rest, phrases=(*rest.phrases, Phrase("with", "", phrase.kind)))
            yield _ask("Who", stranded, phrase.value, f"{phrase.kind} {_COMPANY}", least=2)
    if (branded := _BRANDED.fullmatch(clause.object)) and clause.verb in _BUYING | _OWNING:
        kind, make = branded["kind"], branded["name"].removesuffix("'s")
        yield _ask(f"Which {kind}", bare, make, rf"{NAME} {kind}", kind)


def _says_who(clause: Clause, phrase: Phrase) -> bool:
    """Return whether people share in the event, and not only in a thing that the clause names."""
    is_company = phrase.kind in ("with", "from") and is_a(_COMPANY, phrase.value)
    is_direct = not any(each.kind in ("on", "about") for each in clause.phrases)
    return is_company and is_direct and clause.particle != "back" and " of " not in clause.object


def _is_part_of_place(clause: Clause, phrase: Phrase) -> bool:
    """Return whether a neighbour goes with it, as in "from a shop at the mall near my office"."""
    at = clause.phrases.index(phrase)
    before, after = clause.phrases[:at][-1:], clause.phrases[at + 1 :][:1]
    goes_on = any(p.kind == "near" or is_a(f"to {NAME}", p.text) for p in after)
    return goes_on or any(has_a(f"{VENUE}$", p.value) for p in before)


def _says_where(clause: Clause, phrase: Phrase) -> bool:
    """Return whether a name is the one place of the event: not a subject, nor an origin."""
    others = [each for each in clause.phrases if each is not phrase]
    places = ("at",) if phrase.kind == "at" else ("at", "in", "to")
    if clause.particle == "back" or any(each.kind in places for each in others):
        return False
    if _is_part_of_place(clause, phrase) or clause.verb in ("save", "spend", "lose"):
        return False
    if clause.tense == "perfect":  # "I have had good fish in Oslo" rules out no other place
        return False
    if phrase.kind not in ("at", "in"):
        return phrase.kind == "from" and clause.verb in _BUYING | {"adopt", "graduate"}
    return phrase.kind == "at" or not has_a(_STUDIES, " ".join(_nouns(clause)))


def _things(clause: Clause) -> Iterator[Asking | None]:
    """Ask for the object, if the rest of the clause tells of one occasion or one purpose."""
    bare = replace(clause, object="")
    is_named = is_a(NAME, clause.object)
    has_purpose = any(each.kind in ("for", "at", "from", "as") for each in clause.phrases)
    for phrase in clause.phrases:
        if _is_telling_venue(clause, phrase.value) and _says_where(clause, phrase):
            rival = rf"(?:at|in|from) (?:{_VENUE}|{_PLACE})"
            yield _ask("Where", _without(clause, phrase), phrase.value, rival, least=2)
    yield from _kinds(clause)
    if clause.verb == "use" and is_named and any(each.kind == "for" for each in clause.phrases):
        yield _ask("What", bare, clause.object, NAME, least=1 if clause.tense == "present" else 2)
    elif is_named and clause.verb in ("watch", "play", "see", "finish") and clause.phrases:
        yield _ask("What", bare, clause.object, NAME, least=2)
    elif is_named and "read" in f"{clause.verb} {clause.particle}":
        yield _ask("Which book", bare, clause.object, NAME, "read", least=0)
    elif clause.tense == "past" and clause.verb in _BUYING | _MAKING:
        is_new = re.match("an? ", clause.object) and not has_a(
            rf"{VAGUE}|{_CONTAINER}$", clause.object
        )
        if is_new and (has_purpose or clause.particle == "me"):
            yield _ask("What", bare, clause.object, rf"{clause.form}\b", least=2)


def _is_telling_venue(clause: Clause, place: str) -> bool:
    """Return whether it is a place, and more than "a new restaurant" or, of yarn, a yarn shop."""
    is_bare = is_a(rf"an? (?:(?:{PRAISE}|cozy|fancy) )*{VENUE}", place)
    return is_a(_VENUE, place) and not is_bare and terms(place).isdisjoint(terms(clause.object))


def _kinds(clause: Clause) -> Iterator[Asking | None]:
    """Ask what kind of class, say, it was, be that the object or in the first phrase."""
    thing, rest = clause.object, replace(clause, object="")
    if not thing and clause.phrases and clause.phrases[0].kind in ("to", "in", "for"):
        first, *others = clause.phrases
        particle = f"{clause.particle} {first.kind}".strip()
        thing, rest = first.value, replace(clause, particle=particle, phrases=tuple(others))
        if clause.verb == "meet":  # in a class, which it does not attend
            return
    if not (found := _OF_A_KIND.fullmatch(thing)):
        return
    kind, noun = found["kind"], found["noun"]
    is_described = " " in kind and clause.verb in _BUYING | _MAKING and thing == clause.object
    if is_described and not is_a(OF_A_KIND, noun):  # a power bank is no kind of bank
        kind, last = kind.rsplit(" ", 1)
        noun = f"{last} {noun}"
    if is_a(OF_A_KIND, noun) or is_described:
        rival = rf"{WORD} {re.escape(noun)}"
        # With nothing else to tell them apart, a class that was joined rivals one that was taken.
        about = f"{noun} {clause.verb}" if _nouns(rest) else noun
        yield _ask(f"What kind of {noun}", rest, kind, rival, about)


def _times(clause: Clause, said_at: datetime | None) -> Iterator[Asking]:
    # In "I sorted photos from my trip last May", May could be the time of either.
    has_source = any(each.text.startswith("from my ") for each in clause.phrases)
    is_buying = clause.verb in _BUYING and clause.particle != "back"
    is_arranged = clause.tense == "progressive" and clause.verb in ("fly", "go", "move", "attend")
    if not (clause.tense == "past" or is_arranged) or (has_source and not is_buying):
        return
    if sum(each.kind == "relative" for each in clause.phrases) > 1:  # "on Sunday last week"
        return
    if not clause.object and all(is_a(_ERRAND, each) for each in _nouns(clause) or [""]):
        return
    for phrase in sorted(clause.phrases, key=lambda each: each.kind != "date"):
        answer = phrase.value if phrase.kind == "date" else None
        if phrase.kind == "relative" and said_at and not is_arranged:
            answer = _placed(phrase.value, said_at)
        least = 1 if clause.verb in _MILESTONES or clause.object.startswith("a new ") else 2
        if answer and (asking := _ask("When", clause, answer, _TIME, least=least)):
            yield replace(asking, ability=Ability.TEMPORAL)


def _placed(time: str, said_at: datetime) -> str | None:
    """Return a time such as "last week" in words that hold on any day."""

    def day(at: datetime) -> str:
        return f"{at.day} {MONTHS[at.month - 1]} {at.year}"

    time = time.lower().removeprefix("earlier ")
    if time.startswith(("today", "this morning")):
        return day(said_at)
    if time.startswith(("yesterday", "last night")) and said_at.toordinal() > 1:
        return day(said_at - timedelta(days=1))
    if time == "last year":
        return str(said_at.year - 1)
    if time == "last month":
        return f"{MONTHS[said_at.month - 2]} {said_at.year - (said_at.month == 1)}"
    if (month := time.removeprefix("last ").title()) in MONTHS:
        return f"{month} {said_at.year - (MONTHS.index(month) + 1 >= said_at.month)}"
    if time.endswith(" ago"):
        return f"{time.removesuffix(' ago').capitalize()} before {day(said_at)}"
    if last := re.fullmatch(rf"(?:last|this past|on) (?:(week|weekend)|({WEEKDAY}))", time):
        return f"The {last[1] or last[2].title()} before {day(said_at)}"
    return None


def _without(clause: Clause, phrase: Phrase) -> Clause:
    return replace(clause, phrases=tuple(each for each in clause.phrases if each is not phrase))


def _ask(
    words: str, rest: Clause, answer: str, rival: str, about: str = "", least: int = 1
) -> Asking | None:
    """Return the question, if `rest` and `about` have `least` words that tell what it is about."""
    kept = [p for p in rest.phrases if is_a(PREPOSITION, p.kind) or p.kind == "called"]
    kept += [each for each in rest.phrases if each.text == "again" and rest.verb == "start"]
    told = " ".join(filter(None, [rest.particle, rest.object, *(each.text for each in kept)]))
    topic = re.sub(rf"\b{PRAISE}", "", f"{about} {rest.subject} {told}")
    telling = terms(topic) - terms(rest.particle if rest.object or rest.particle == "back" else "")
    if len(telling) + has_a(NAME, told) < least:
        return None
    is_state = rest.tense != "past"
    return Asking(
        question=" ".join(filter(None, [words, _inverted(rest), told])) + "?",
        answer=answer,
        topic=topic if len(terms(topic)) > 1 or about or rival == MONEY else f"{topic} {rest.form}",
        rival=rival,
        can_change=is_state and words != "How long" and rest.tense != "perfect",
    )


def _inverted(clause: Clause) -> str:
    """Return the subject and the verb in the order of a question."""
    do, have, be = ("do", "have", "am") if clause.subject == "I" else ("does", "has", "is")
    return {
        "past": f"did {clause.subject} {clause.verb}",
        "present": f"{do} {clause.subject} {clause.verb}",
        "perfect": f"{have} {clause.subject} {clause.form}",
        "progressive": f"{be} {clause.subject} {clause.form}",
        "perfect progressive": f"{have} {clause.subject} been {clause.form}",
    }[clause.tense]
