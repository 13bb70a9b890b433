"""Questions about what someone is or has: a home, a job, a name, an order number."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pytest_memops._tools.draft.offline.clauses import END
from pytest_memops._tools.draft.offline.facts import Asking, changeable
from pytest_memops._tools.draft.offline.lexicon import (
    ADVERB,
    BEING,
    CLOCK,
    DATE,
    LENGTH,
    MONEY,
    NAME,
    NATIONALITY,
    NOUN_PHRASE,
    NOUNS,
    OCCUPATION,
    ONE_OF_MANY,
    PRAISE,
    PRODUCT,
    ROUGHLY,
    VAGUE,
    WEEKDAY,
    WORD,
    any_of,
    has_a,
    is_a,
)
from pytest_memops._tools.draft.offline.mentions import name_question

_ADVERBS = rf"(?: {ADVERB})*"
_WHO = rf"(?P<who>(?i:i|we)|(?i:my|our) (?!{ONE_OF_MANY}){BEING})(?:,? [A-Z][a-z]+,?)?{_ADVERBS}"
_IS = rf"(?:'?m|'re|'s| am| are| is){_ADVERBS}"
_HAS = rf"(?:'?ve|'s| have| has)?{_ADVERBS}"
_NOT_A_TOWN = any_of("town fear hope peace denial poverty pain bed work home [a-z]+ing")
#: A name, or one that is typed with no capital.
_PLACE = (
    rf"(?:(?:the )?{NAME}(?:, {NAME}(?=[.!,]|$))?"
    rf"|(?!{VAGUE}|{_NOT_A_TOWN}){WORD}(?=[.!,]|$| now| and| last))"
)
_JOB = rf"an? (?!{PRAISE}|huge|bad|terrible|former|aspiring)(?:{WORD} ){{0,3}}{OCCUPATION}"
_LIST = rf"{NOUNS}(?:(?:, {NOUNS})*,? and {NOUNS}(?=[.!,]|$))?"
_ENDS_VALUE = re.compile(rf"{END.pattern}|,| (?!{WORD}|or\b|of\b)")


class _Attribute(NamedTuple):
    """`statement` follows the subject, and `rival` marks any other sentence on the matter."""

    statement: str
    question: str
    rival: str
    synonyms: str = ""
    can_change: bool = True
    is_move: bool = False


_NOW = "(?:now|these_days|for_good)"
_LEAVES_A_JOB = """
    new_(?:career|job|role) (?:chang|switch)ed_(?:career|job)s? career_change quit resigned laid_off
    fired retired my_notice
"""
_HOME = (
    "Where {do} {who} live?",
    any_of(rf"""
        lives?_in living_in moved relocat(?:ed|ing) (?:\w+'(?:m|re)|am|are|is)_moving since_the_move
        (?:new|bought_an?)_(?:address|apartment|flat|home|house) is_home settl(?:ed|ing)_in\w*
        based_(?:in|out_of) in_\w+_{_NOW}
    """),
    "address city home location town",
)
_EMPLOYER = (
    "Where {do} {who} work?",
    any_of(rf"""
        work(?:s|ing)?_(?:at|for) job_at is_my_employer (?:at|with)_\w+_{_NOW} {_LEAVES_A_JOB}
        (?:joined|start(?:ed|ing)?_at|first_day_at)_(?-i:[A-Z])\w*
    """),
    "company employer job workplace",
)
_ROLE = (
    "What {do} {who} do for a living?",
    any_of(rf"work(?:s|ing)?_as (?:job|role)_as promoted became retrained {_LEAVES_A_JOB}"),
    "job occupation profession work",
)
_CAR = ("What {do} {who} drive?", any_of("drives?_an? new_car sold traded"), "car")
_ALLERGY = ("What {be} {who} allergic to?", any_of(r"allerg\w+"), "allergy health medical")
_LANGUAGE = any_of("arabic cantonese hebrew hindi latin mandarin portuguese swahili welsh")
_ATTRIBUTES = [
    _Attribute(rf"(?: lives?|{_IS} (?:living|based)) in (?P<value>{_PLACE})", *_HOME),
    _Attribute(
        rf"{_HAS} (?:moved|relocated)(?: from {NAME})?(?: back)? to (?P<value>{_PLACE})",
        *_HOME,
        is_move=True,
    ),
    _Attribute(
        rf"(?:(?: works?|{_IS} working)(?: remotely| \w+-time)?(?: as {_JOB})? (?:at|for)"
        rf"|{_IS} {_JOB} at) (?P<value>(?:the )?{NAME})",
        *_EMPLOYER,
    ),
    _Attribute(
        rf"{_HAS} (?:started|got|took|switched to)(?: working| a(?: new)? job)(?: as {_JOB})?"
        rf" (?:at|for|with) (?P<value>{NAME})",
        *_EMPLOYER,
    ),
    _Attribute(rf"(?: works?|{_IS} working)(?: at {NAME})? as (?P<value>an? {NOUNS})", *_ROLE),
    _Attribute(rf"{_IS} (?P<value>{_JOB})", *_ROLE),
    _Attribute(rf" drives? (?P<value>an? {NOUNS})", *_CAR),
    _Attribute(
        rf"(?:{_IS}| turned) (?P<value>\d\d?)(?: years old|(?=[.!,]|$| and\b| now\b))",
        "How old {be} {who}?",
        any_of("years_old turned turning"),
        "age",
    ),
    _Attribute(
        rf"{_IS}(?: \w+ly)? allergic to (?P<value>{_LIST})",
        *_ALLERGY,
        can_change=False,
    ),
    _Attribute(
        rf" ha(?:ve|s) an? (?:severe |mild )?(?P<value>{WORD}) allergy", *_ALLERGY, can_change=False
    ),
    _Attribute(
        rf"{_IS} (?:learning|studying) (?:to speak )?(?P<value>{NATIONALITY}|{_LANGUAGE})",
        "Which language {be} {who} learning?",
        rf"(?:learn|study)\w* (?:{NATIONALITY}|{_LANGUAGE})",
        can_change=False,
    ),
    _Attribute(
        rf"{_IS} married to (?P<value>{NAME})",
        "Who {be} {who} married to?",
        any_of("divorced? separated"),
        "husband spouse wife",
    ),
    _Attribute(
        rf"{_IS} planning (?:a|my)(?: {WORD})?? (?:trip|vacation|holiday) to (?P<value>{NAME})",
        "Where {be} {who} planning a trip to?",
        rf"planning .{{0,30}}{any_of('trip vacation holiday')}",
        "travel",
        can_change=False,
    ),
    _Attribute(
        rf"{_IS} (?:an? )?(?P<value>{any_of('vegan vegetarian pescatarian gluten-free')})",
        "What diet {do} {who} follow?",
        any_of("eat(?:s|ing)?_(?:meat|fish) i'm_vegan i'm_vegetarian went_vegan"),
    ),
    _Attribute(
        rf"(?:{_IS}| comes?) from (?P<value>{_PLACE})",
        "Where {be} {who} from?",
        any_of("i'm_from originally_from"),
        can_change=False,
    ),
    _Attribute(
        rf" grew up in (?P<value>{_PLACE})",
        "Where did {who} grow up?",
        any_of("grew_up"),
        can_change=False,
    ),
    _Attribute(
        rf" was born (?:in|on) (?P<value>{DATE})",
        "When was {who} born?",
        rf"born \w+ {DATE}",
        can_change=False,
    ),
    _Attribute(
        rf" was born in (?!{DATE})(?P<value>{_PLACE})",
        "Where was {who} born?",
        rf"born in (?!{DATE})",
        can_change=False,
    ),
    _Attribute(
        rf"(?: majored in|{_IS} majoring in| (?:have|has) a degree in) (?P<value>{_LIST})",
        "What subject did {who} take for a degree?",
        any_of("degree_in majored majoring"),
        can_change=False,
    ),
    _Attribute(
        rf" speaks? (?:fluent )?(?P<value>(?={NAME}){_LIST})",
        "Which languages {do} {who} speak?",
        any_of("speaks? fluent"),
        can_change=False,
    ),
    _Attribute(
        rf" plays? the (?P<value>{any_of('piano guitar violin cello drums flute bass saxophone')})",
        "Which instrument {do} {who} play?",
        any_of("play(?:s|ing)?_the"),
        can_change=False,
    ),
    _Attribute(
        rf"(?:{_IS} on|{_HAS} (?:upgraded|downgraded|switched) to|{_IS} subscribed to)"
        rf" the (?P<value>{WORD}|Plus)(?: plan| tier)",
        "Which plan {be} {who} on?",
        any_of("(?:up|down)graded cancell?ed"),
    ),
]
_STATEMENTS = [(re.compile(_WHO + each.statement), each) for each in _ATTRIBUTES]

#: After any other "my ... is", a plain word is an opinion or a state, and no value.
_HAS_PLAIN_VALUE = (
    r"(?:favou?rite|preferred|go-to) .+|(?:.+ )?(?:\w*name|job title|major|hobby|blood type)"
)
_OPINION = rf"{VAGUE}|{PRAISE}|{any_of(r'[a-z]{3,}ed wrong incorrect invalid missing different')}"
_PERSON = rf"{OCCUPATION}|{any_of('admin agent author character contact instructor rep singer')}"
_NUMBERED = any_of("account booking card case claim invoice order phone policy ticket")
_PROPERTY = rf"(?:my|our|My|Our) (?:new |current )?(?P<name>(?:go-to )?{NOUNS})"
#: A number, a phone number or an id: anything with a digit, unless it counts things.
_CODE = (
    r"[#+(]?(?:[^\W\d]++[-./@](?=\w))*+[^\W\d]*+\d(?:[\w()-]|[./@ ](?=[\d(])|,(?=\d)|[./@](?=\w))*+"
    r"(?! [a-z]{3,}s\b)"
)
_EMAIL = r"[\w.+-]++@[\w-]++(?:\.[\w-]++)++"
_WHEN = rf"(?:{DATE}|{WEEKDAY}|{CLOCK})(?: at {CLOCK})?"
_VALUE = (
    rf"(?:(?:on |at |in )?(?P<time>{_WHEN})(?![-\w]| {WORD})|(?:in|at) (?P<place>{NAME})"
    rf"|(?P<exact>{_EMAIL}|{ROUGHLY}{MONEY}|{ROUGHLY}{_CODE}(?: {NOUNS})?)"
    rf"|(?:called |named )?(?P<proper>(?:an? |the )?(?:\d+ )?{NAME})(?! {WORD})"
    rf"|(?:called|named) (?P<label>{WORD})|(?P<common>{NOUN_PHRASE}))"
)
_PROPERTIES = [
    re.compile(rf"{_PROPERTY}(?: is|(?: has)? changed to)(?: {ADVERB}| definitely)* {_VALUE}"),
    re.compile(rf"(?i:i|we){_HAS} (?:changed|updated|switched) {_PROPERTY} to {_VALUE}"),
]
_TENURE = re.compile(
    rf"(?i:i)(?:'?ve| have) been (?P<role>an? {NOUNS}(?: at {NAME})?|married|vegan|vegetarian)"
    rf" (?P<value>since {DATE}|for {LENGTH})"
)
_DOSE = re.compile(rf"(?i:i){_ADVERBS} take (?P<value>[\d.]+ ?(?:mg|mcg|IU)) of (?P<drug>{WORD})")
_KIND_PREFERRED = re.compile(
    rf"(?i:i){_ADVERBS} prefer (?:an? |the )?(?P<value>{WORD}) (?P<kind>(?!{VAGUE}){WORD})"
)


def attributes(sentence: str, start: int) -> Iterator[tuple[Asking, int]]:
    """Yield what can be asked of the clause that starts there, and where each value ends."""
    for pattern, attribute in _STATEMENTS:
        if (found := pattern.match(sentence, start)) and _ENDS_VALUE.match(sentence, found.end()):
            yield _of_attribute(attribute, found), found.end()
    for pattern in _PROPERTIES:
        found = pattern.match(sentence, start)
        if found and _ends_property(sentence, found.end()) and (asking := _of_property(found)):
            yield asking, found.end()
    if found := _TENURE.match(sentence, start):
        role = found["role"]
        question = f"How long have I been {role}?"
        asking = Asking(question=question, answer=found["value"], topic=role, rival=LENGTH)
        yield asking, found.end()
    if found := _DOSE.match(sentence, start):
        drug = found["drug"]
        yield changeable(f"How much {drug} do I take?", found["value"], drug, r"\d"), found.end()
    found = _KIND_PREFERRED.match(sentence, start)
    if found and END.match(sentence, found.end()) and not found["value"].endswith("ing"):
        question = f"What kind of {found['kind']} do I prefer?"
        topic = f"prefer {found['kind']}"
        yield changeable(question, found["value"], topic, ""), found.end()


def _ends_property(sentence: str, end: int) -> bool:
    return bool(END.match(sentence, end) or re.match(r" (?:now|and)\b|,", sentence[end:]))


def _of_attribute(attribute: _Attribute, found: re.Match[str]) -> Asking:
    who, do, be, topic = "I", "do", "am", ""
    if " " in found["who"]:
        topic = found["who"].split(" ", 1)[1]
        who, do, be = f"my {topic}", "does", "is"
    return Asking(
        question=attribute.question.format(who=who, do=do, be=be),
        answer=found["value"],
        topic=topic,
        rival=attribute.rival,
        synonyms=attribute.synonyms,
        can_change=attribute.can_change,
        is_move=attribute.is_move,
    )


def _of_property(found: re.Match[str]) -> Asking | None:
    """Return the question for "my ... is ...", unless that gives an opinion and no value."""
    assert found.lastgroup
    name, kind, value = found["name"], found.lastgroup, found[found.lastgroup]
    head = name.split()[-1]
    if is_a(VAGUE, head) or has_a(any_of("old previous former question guess concern"), name):
        return None
    if is_a(any_of("budget deadline goal group price rating score total"), name):  # of what?
        return None
    if has_a(f"{BEING} {NAME}", name):  # as in "my dog Max is a beagle"
        return None
    if is_a(BEING, name):
        if kind != "proper" or not is_a(NAME, value) or is_a(NATIONALITY, value):
            return None
        return name_question(name, value)
    if kind == "common" and (not is_a(_HAS_PLAIN_VALUE, name) or has_a(_OPINION, value)):
        return None
    topic = name.removesuffix("'s name")
    rival = rf"(?<!'s ){re.escape(head)} (?:is|was|to|changed)\b"
    return changeable(_property_question(name, kind, value), value, topic, rival)


def _property_question(name: str, kind: str, value: str) -> str:
    head = name.split()[-1]
    if kind == "place":
        return f"Where is my {name}?"
    if kind == "time" and not value.isdecimal():
        return f"When is my {name}?"
    if kind == "label":
        return f"What is my {name} called?"
    if kind == "proper" and is_a(_PERSON, head):
        return f"Who is my {name}?"
    if kind == "proper" and is_a(PRODUCT, head):
        return f"Which {name} do I have?"
    if is_a(_NUMBERED, head) and is_a(_CODE, value):
        return f"What is my {name} number?"
    return f"What is my {name}?"
