"""Tells from a later sentence that a fact may no longer hold.

People give news in fragments, which no rule here can parse. A question with an old answer marks a
right memory wrong, so any sign of a change is enough to drop it.
"""

import re

from pytest_memops._tools.draft.offline.facts import Asking, Fact
from pytest_memops._tools.draft.offline.lexicon import MAKES, NAME, NUMBER, YEAR, any_of, has_a
from pytest_memops._tools.draft.offline.speech import Sentence, terms

#: A statement with one of these replaces an earlier one. Without, the two may both hold.
_REPLACES = any_of("""
    now new changed updated switched moved relocated upgraded downgraded these_days currently
    actually correction turned started
""")
UNDOES = any_of(r"""
    no_longer any_?more used_to sold quit stopped left cancell?ed returned gave_(?:up|away) rid_of
    stolen changed switched replaced moved rescheduled postponed broke_up divorced died passed_away
    wrong mistake outdated isn't wasn't not_(?:my|in|at|an?) (?:gone|went|written|wrote)_off
    (?:taken|took)_over traded instead_of
""")
CORRECTS = any_of(r"""
    i_meant i_mean correction scratch_that typo my_mistake my_bad misspoke oops no,?_wait wait,?_no
    sorry,?_(?:it|that|i)\S* actually,?_(?:it|that|no|make)\S* not_true i_lied made_that_up
    (?:move|change|switch|reschedule|cancel)_(?:it|that)
""")
_NEWS = any_of(r"""
    (?<!right_)(?<!for_)(?<!while_)now(?=\s*(?:[.,!]|$)) these_days nowadays from_(?:now|today)
    for_good changed switched (?:up|down)graded traded (?:went|gone)_(?:up|down) (?:up|down)_to
    my_new
""")
_ANOTHER = rf"{any_of('new')}|{NUMBER} more"
#: Its subject is "it", so it may be about anything that was said before.
_NAMES_NO_TOPIC = re.compile(r"\W*(?:(?:actually|btw|oh|well|so),? )?(?:it|that)\b", re.IGNORECASE)
_ARRIVES = any_of("adopted another arrived birth born expecting had got new pregnant welcomed")
#: What is counted, and the word for one more of them.
_YOUNG = {
    any_of("kids children sons daughters boys girls"): any_of("baby son daughter boy girl twins"),
    any_of("dogs pets"): any_of("puppy pup"),
    any_of("cats pets"): any_of("kitten"),
}
_LONG_AGO = any_of("""
    (?:years?|decades?)_(?:ago|back) before as_a_(?:child|kid|student|teen) back_(?:in|then|when)
    when_(?:i|we)_(?:was|were) originally at_first
""")
#: People also move to these, and stay where they live.
_NOT_A_HOME = any_of(r"""
    accounting design engineering finance legal management marketing operations product research
    sales support department desk division job office position role shift team app backend cloud
    code codebase database framework hosting library migrat\w+ plan platform provider server stack
    subscription tier tool version android angular apple aws azure chrome discord docker django
    excel figma firefox github gitlab gmail go google ios java javascript jira kotlin kubernetes
    linux mac macos mongodb mysql notion outlook postgres\w* python react rust signal slack spotify
    teams typescript ubuntu vim vue windows wordpress zoom pro premium enterprise
""")


def is_news(fact: Fact, earlier: Fact) -> bool:
    """Return whether a fact is told as a change, of the same matter, since an earlier one."""
    text, said_at = fact.sentence.text, fact.sentence.session.at
    years = {int(year) for year in re.findall(rf"\b(?:in|since) (?:\w+ )?({YEAR})", text)}
    is_dated_earlier = bool(years) and (said_at is None or min(years) < said_at.year)
    if is_dated_earlier or has_a(_LONG_AGO, text) or not has_a(_REPLACES, fact.with_margins):
        return False
    if not fact.asking.is_move:
        return True
    origin = re.search(rf"\bfrom ({NAME})", text)
    if origin and not terms(origin[1]) & terms(earlier.asking.answer):
        return False
    told = re.sub(r"\bfor (?:\w+ ){0,2}(?:job|role|position)\b", "", text)  # a reason to move house
    return not has_a("|".join([_NOT_A_HOME, *MAKES.values()]), told)


def may_replace_any(sentence: Sentence) -> bool:
    """Return whether it is news that may concern a fact with which it shares no word."""
    text = sentence.text
    is_open = _NAMES_NO_TOPIC.match(text) or has_a("|".join(MAKES.values()), text)
    is_birth = has_a("|".join(_YOUNG.values()), text) and has_a(_ARRIVES, text)
    return is_birth or (bool(is_open) and has_a(_NEWS, text))


def may_replace(later: Sentence, asking: Asking) -> bool:
    """Return whether a sentence seems to give another answer, or to take this one back."""
    answer, text = asking.answer, later.text
    if re.search(rf"\bnot (?:an? |in |at )?{re.escape(answer)}\b", text, re.IGNORECASE):
        return True
    if terms(answer) <= later.terms or text.endswith("?"):
        return False
    topic = terms(asking.topic)
    if topic and re.search(rf"\bis (?:now )?my (?:new )?{re.escape(asking.topic)}\W*$", text):
        return True
    kind = _kind_of(answer)
    young = (each for counted, each in _YOUNG.items() if has_a(counted, asking.topic))
    if kind == NUMBER and any(has_a(each, text) for each in young) and has_a(_ARRIVES, text):
        return True
    if topic and topic <= later.terms and kind == NUMBER and has_a(_ANOTHER, text):
        return has_a(NUMBER, text)
    if not has_a(_NEWS, text):
        return False
    if kind in MAKES.values():
        return has_a(kind, text)
    if asking.topic and terms(asking.topic.split()[-1]) & later.terms:
        return not kind or has_a(kind, text.partition(" ")[2])
    return kind == NUMBER and bool(_NAMES_NO_TOPIC.match(text)) and _has_as_long(answer, text)


def _kind_of(answer: str) -> str:
    """Return a pattern that another answer of the same kind would match, if there is one."""
    return next((each for each in (*MAKES.values(), NUMBER, NAME) if has_a(each, answer)), "")


def _has_as_long(answer: str, text: str) -> bool:
    """Return whether the text has a number with as many digits as one in the answer."""
    lengths = [set(map(len, re.findall(r"\d+", each))) for each in (answer, text)]
    return not lengths[0].isdisjoint(lengths[1])
