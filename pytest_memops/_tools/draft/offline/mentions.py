"""Questions about what a sentence takes for granted, as "my cat Luna" does."""

import re
from collections.abc import Iterator

from pytest_memops._tools.draft.offline.facts import Asking, changeable
from pytest_memops._tools.draft.offline.lexicon import (
    BEING,
    DATE,
    MAKES,
    NAME,
    NATIONALITY,
    NUMBER,
    ONE_OF_MANY,
    PRAISE,
    PREPOSITION,
    PRODUCT,
    UNIT,
    WORD,
    any_of,
    has_a,
)

_NAMED = re.compile(
    rf"\b(?:(?i:my|our) (?P<being>{BEING})(?:,| named| called| is named| is called)?"
    rf"|(?:have|adopted|got) an? (?:{WORD} ){{0,2}}?(?P<pet>{WORD}) (?:named|called))"
    rf" (?P<value>(?!{NATIONALITY}|{DATE})(?=[A-Z]){NAME})"
)
#: In "I gave my dog Benadryl" and "we might call our son Max", nobody has that name.
_GIVING = re.compile(
    r"\b(?:nam|call|g[ia]v|buy|bought|g[eo]t|fee?d|teach|taught|show|sen[dt])\w* $"
)
_MAKE = re.compile(
    rf"\b[Mm]y (?:new )?(?!{NATIONALITY}|\S+'s )(?P<make>{NAME})"
    rf" (?P<kind>(?:(?=[a-z]){WORD} )?(?=[a-z]){PRODUCT})(?! (?!\w+(?:ed|s)\b){WORD})"
)
_MODEL = re.compile(
    rf"\b(?:[Mm]y|I(?:'m| am)? (?:have|own|use|using) an?) (?:(?=[a-z]){WORD} )??"
    rf"(?P<model>(?:\d{{4}} )?(?={'|'.join(MAKES.values())}){NAME})(?! {PRODUCT})"
)
_REFERENCE = re.compile(
    rf"\b[Mm]y (?P<thing>{any_of('order ticket booking invoice account case claim policy')})"
    rf"(?: number)? \(?(?P<value>#?[A-Z-]*\d[\w-]{{2,}}+)(?! {UNIT})"
)
_APPOSITION = re.compile(
    rf"\b[Mm]y (?:new )?(?P<kind>(?:(?!old )(?=[a-z]){WORD} )?{PRODUCT}), (?:an?|the)"
    rf" (?P<make>{NAME})(?=[,.!]| that| which)"
)
_WORK = any_of("album app band blog book channel documentary game novel painting playlist podcast")
_TITLED = re.compile(
    rf"\b(?:an?|this) (?:{PRAISE} )*(?P<kind>(?:(?=[a-z]){WORD} ){{0,2}}{_WORK})"
    rf" (?:called|titled) (?P<title>{NAME})"
)
_TRIP = re.compile(
    rf"\b[Mm]y (?:recent )?(?P<trip>(?:solo |family |road |business )?(?:trip|vacation) to"
    rf" (?P<place>{NAME})) (?:back )?in (?P<date>{DATE})"
)


def mentions(sentence: str, start: int) -> Iterator[tuple[Asking, int, int]]:
    """Yield what can be asked of the mentions after `start`, each with its start and end."""
    for found in _NAMED.finditer(sentence, start):
        is_given = "," not in found[0] and _GIVING.search(sentence, 0, found.start())
        if not is_given and (asking := _of_name(found)):
            yield asking, *found.span()
    for found in (*_MAKE.finditer(sentence, start), *_APPOSITION.finditer(sentence, start)):
        kind = found["kind"]
        noun = kind.split()[-1]
        rival = rf"(?:my|new|an?) (?:new |old )?{NAME} {noun}|{noun}s\b|(?:other|second) {noun}"
        yield changeable(f"Which {kind} do I have?", found["make"], kind, rival), *found.span()
    for found in _MODEL.finditer(sentence, start):
        model = found["model"].removesuffix("'s")
        for kind, makes in MAKES.items():
            if has_a(makes, model) and " " in model:
                rival = rf"(?:my|new|drive an?) (?:\w+ )?{makes}|new {kind}"
                yield changeable(f"Which {kind} do I have?", model, "", rival), *found.span()
    for found in _REFERENCE.finditer(sentence, start):
        thing = found["thing"].lower()
        asking = changeable(f"What is my {thing} number?", found["value"], thing, r"#?\d{3}")
        yield asking, *found.span()
    for found in _TITLED.finditer(sentence, start):
        kind, noun = found["kind"], found["kind"].split()[-1]
        question = f"What is the {kind} that I mentioned called?"
        rival = rf"{noun},? (?:called |titled |is )?{NAME}|{noun}s\b"
        yield (
            Asking(question=question, answer=found["title"].strip('",.'), topic=kind, rival=rival),
            *found.span(),
        )
    for found in _TRIP.finditer(sentence, start):
        question = f"When was my {found['trip']}?"
        asking = Asking(question=question, answer=found["date"], topic=found["place"], rival=DATE)
        yield asking, *found.span()


def _of_name(found: re.Match[str]) -> Asking | None:
    being = found["being"] or found["pet"]
    if has_a(rf"{ONE_OF_MANY}|{PRAISE}|{NUMBER}|{PREPOSITION}", being):
        return None
    return name_question(being, found["value"].removesuffix("'s"))


def name_question(being: str, name: str) -> Asking:
    rival = rf"{re.escape(being)}(?:s\b|,? (?:named |called |is )?{NAME})"
    return changeable(f"What is my {being}'s name?", name, being, rival)
