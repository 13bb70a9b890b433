"""Whom a passage is about, and whether it states a thing or only entertains it."""

import re
from collections.abc import Iterable
from itertools import takewhile

from pytest_memops._scoring.meaning.claims import Claim, Need
from pytest_memops._scoring.meaning.lexicon import DOUBT, FUTURE, PERSON, PLAN, RELATIONS, WISH
from pytest_memops._scoring.meaning.passages import (
    clauses,
    is_foreign,
    is_question,
    is_unspaced,
    names_in,
    span_holding,
    terms,
)
from pytest_memops._scoring.values import dates_in, fold
from pytest_memops._util.text import MONTHS, WEEKDAYS, words

#: Stands for the speaker, in text that `mark_speaker` gives.
SPEAKER = "\0"
_FIRST_PERSON = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in [
        (r"\b(?:i'm|i am|we're|we are)\b", "\0 is"),
        (r"\b(?:i|we)(?:'ve| have)\b", "\0 has"),
        (r"\b(?:i|we) don't\b", "\0 doesn't"),
        (r"\b(?:i|we)'d\b", "\0 would"),
        (r"\b(?:i|we)'ll\b", "\0 will"),
        (r"\b(?:my|our)\b", "\0's"),
        (r"\b(?:i|me|we|myself)\b", "\0"),
    ]
]
SECOND_PERSON = re.compile(r"\b[Yy]ou(r)?\b(?!')")
_THIRD_PERSON = re.compile(r"(?:\w+ )?(?:he|she|his|her)\b")
USER = re.compile(
    r"\b(?:(?:the )?user|(?:[ea]l |la )?usuari[oa]|(?:de[rmn] |die )?(?:be)?nutzer(?:in|s)?"
    r"|(?:l')?utilisat(?:eur|rice))\b|用户|ユーザー",
    re.IGNORECASE,
)
VERB = re.compile(
    r"(?:[a-z]+[^\Wsu']s|[a-z]+ed|is|has|was|had|did|went|got|took|made|bought|never)\b(?!')"
)
CONJUNCTION = re.compile("^(?:and|but|while|so|because|after|when|though|although) ")
_MONTH = "(?:{})".format("|".join(f"{month}|{month[:3]}" for month in (*MONTHS, "Sept")))
_DAY = r"[0-3]?[0-9](?:-[0-3]?[0-9])?(?:st|nd|rd|th)?\b"
_WEEKDAY = "(?:{})".format("|".join(f"{day}|{day[:3]}" for day in WEEKDAYS))
_DATE = re.compile(
    r"(?:\b(?i:on|in|as of|around|before|by|since|during) )?(?:the (?:\w+ )?(?:of|before) )?"
    rf"\b(?:{_WEEKDAY}[.,]? (?:the )?)?"
    rf"(?:(?:{_DAY} (?:of )?{_MONTH}|{_MONTH}\.? {_DAY})\b(?:\.?,? [0-9]{{4}})?"
    rf"|{_MONTH},? [0-9]{{4}}|[0-9]{{1,2}}(?:[/.-][0-9]{{1,2}}[/.-]|-{_MONTH}-)[0-9]{{4}}"
    r"|[0-9]{4}[/.-][0-9]{2}[/.-][0-9]{2}(?:T[0-9:.+-]{5,21}Z?)?|(?<=in )20[0-9]{2})\b"
    rf"(?: \({_WEEKDAY}\))?[,:]?"
)
#: What stands before a statement: marks, "User: " or "User said that".
_PREFACE = re.compile(
    r"^[^\w\0]*(?:\0: |\0 (?:also |then )?(?:said|says|mentioned|mentions|shared|noted|stated"
    r"|reported|explained|revealed) (?:that |(?=his |her |their |s?he |they |\0))(s?he |they )?)?"
)
_LABEL = re.compile(r"^(?:[^:]{1,40}: )+")
_SUBJECT_WORDS, _SUBJECT_CHARACTERS = 5, 10
_ENDS_SUBJECT = re.compile(
    r" (?:is|was|are|were|has|have|had|and|with|to|for|in|on|at|by|from|con|mit|avec) |[,:;(]"
)
_NOUN_PHRASE = re.compile(r"(?:\0's|the|his|her|their|an?) (\w+(?: \w+)?)")
_ASKS = re.compile(r"(?:do|does|did|is|are|was|were|has|have|can|will) |\xbf")
#: Where a wish or a question ends. In "wants toys for her cat Miso", the cat is a fact.
_ENDS_HEDGE = re.compile(
    r"[.!] |[;\u3002]|, (?=and |the user|s?he |they )"
    r"| (?:but|because|so|since|after|as|though|although|while|which|who|pero|aber|mais) "
    r"| and (?=\w+(?:s|ed)\b)|\b(?:for|with|about|of|to|on) (?=his |her |their |my |the user's )"
)


def undated(text: str) -> str:
    """Return English text without its dates."""
    return " ".join(_DATE.sub("", text).split()).replace(" .", ".") or text


def without_speaker(text: str, claim: Claim) -> str:
    """Return text without the speaker, whom any two memories have in common."""
    return " ".join(re.sub("\0(?:'s)?", "", mark_speaker(text, claim)).split()) or text


def is_fragment(statement: str, claim: Claim) -> bool:
    """Return whether a statement leaves its speaker out, as "Yes, two." does."""
    return SPEAKER not in mark_speaker(statement, claim)


def in_third_person(text: str, claim: Claim) -> str:
    """Return English text with one name for the speaker, who is the subject if there is none."""
    if is_foreign(text):
        return text
    text = mark_speaker(text, claim)
    if SPEAKER not in text and _opens_with_verb(fold(text), claim):
        text = f"{SPEAKER} {text[0].lower()}{text[1:]}"
    if len(claim.others) == 1:
        listener = _name(claim.others[0])
        text = SECOND_PERSON.sub(lambda you: f"{listener}'s" if you[1] else listener, text)
    return text.replace(SPEAKER, _name(claim.speaker))


def from_its_subject(passage: str, place: int, claim: Claim) -> str:
    """Return a passage from the last clause, up to a place in it, that begins a fact of its own."""
    speakers = tuple(map(fold, (claim.speaker, f"the {claim.speaker}", *claim.others)))
    starts = [start for start, _ in clauses(passage) if start <= place]
    for start in reversed(starts):
        before, rest = passage[:start], CONJUNCTION.sub("", passage[start:])
        if before.endswith("; ") or (fold(rest).startswith(speakers) and len(before.split()) > 3):
            return rest
        is_joined = passage.startswith("and ", start) and _subject(passage, claim) == SPEAKER
        if is_joined and (before.endswith(", ") or _is_finite(fold(rest))):
            return rest
    return passage


def is_about_another(passage: str, need: Need) -> bool:
    """Return whether a passage gives the statement to someone that the evidence does not."""
    claim = need.claim
    subject, question = _subject(passage, claim), fold(claim.question)
    known = _relations(fold(f"{need.parsed.text} {claim.gold} {question}"))
    is_stranger = any(not _relations("".join(word)) & known for word in PERSON.findall(subject))
    if is_stranger and not _may_be_meant(passage, need):
        return True
    owner = _relations(_subject(need.statement, claim)) & _relations(question)
    names = names_in(f"{claim.said} {claim.question}") - need.answer
    if owner and not owner & _relations(fold(passage)) and not names & terms(passage):
        return True
    if claim.speaker == "assistant" or SPEAKER in mark_speaker(passage, claim):
        return False
    other = other_speaker(subject, claim.others)
    return bool(other) and (other not in question or fold(claim.speaker) in question)


def opens_with_listener(passage: str, need: Need) -> bool:
    """Return whether another speaker is the subject of what the speaker said of themself."""
    claim = need.claim
    other = other_speaker(_subject(passage, claim), claim.others)
    if not other or claim.speaker == "assistant" or other in fold(claim.question):
        return False
    return not re.search("\0's| and \0", mark_speaker(passage, claim))


def new_subject(passage: str, need: Need) -> list[str]:
    """Return the words of a subject that the claim has not, as "lodger" in "User's lodger ..."."""
    subject = _NOUN_PHRASE.match(_subject(passage, need.claim))
    if not subject or _relations(subject[0]) or _may_be_meant(passage, need):
        return []
    known = terms(need.claim.said) | need.parsed.asked | need.said
    return list(takewhile(lambda word: terms(word) - known, words(subject[1])))


def is_doubted(passage: str, need: Need) -> bool:
    """Return whether a passage makes a guess or a question of what the evidence states."""
    if _is_tentative(need):
        return False
    scope = _scope(passage, need)
    is_asked = is_question(scope) or (is_question(passage) and _ASKS.match(scope))
    return bool(is_asked or DOUBT.search(scope))


def is_wished(passage: str, need: Need) -> bool:
    """Return whether a passage seems to make a wish or a plan of what the evidence states."""
    if _is_tentative(need):
        return False
    scope = _scope(passage, need)
    if WISH.search(scope):
        return True
    said = fold(f"{need.sentence} {need.claim.question}")
    return bool(PLAN.search(scope)) and not FUTURE.search(said) and not dates_in(need.statement)


def mark_speaker(text: str, claim: Claim) -> str:
    """Return text with one mark for the speaker, in place of "I", "the user" or the name."""
    text = text.replace(SPEAKER, " ")
    for pattern, replacement in _FIRST_PERSON:
        text = pattern.sub(replacement, text)
    if claim.speaker != "assistant":
        text = USER.sub(SPEAKER, text)
    if claim.speaker:
        text = re.sub(rf"\b(?i:(?:the )?{re.escape(claim.speaker)})\b", SPEAKER, text)
    return _PREFACE.sub(lambda preface: f"{SPEAKER} " if preface[1] else "", text)


def _name(speaker: str) -> str:
    return f"the {speaker}" if speaker in ("user", "assistant") else speaker


def _opens_with_verb(text: str, claim: Claim) -> bool:
    """Return whether folded text lacks a subject, as "lives in Ghent" does."""
    if PERSON.match(text) or text.startswith(tuple(map(fold, claim.others))):
        return False
    return bool(VERB.match(text))


def _is_finite(clause: str) -> bool:
    """Return whether a clause opens with a verb. A plural alone, as in "and pears", is none."""
    return bool(VERB.match(clause)) and len(clause.split()) > 2


def _subject(text: str, claim: Claim) -> str:
    """Return the folded words that open a sentence, or only the mark if it is the speaker's."""
    text = undated(text)
    if label := _LABEL.match(text):
        subject = _subject(text[label.end() :], claim)
        # In "Sister: lives in Graz", the label is the subject.
        is_person = PERSON.search(fold(label[0])) or other_speaker(fold(label[0]), claim.others)
        if not is_person or mark_speaker(text[label.end() :], claim).startswith(SPEAKER):
            return subject
    marked = fold(mark_speaker(text, claim))
    if re.match("\0(?!'s|的|の)", marked):
        return SPEAKER
    if _opens_with_verb(marked, claim) and not is_foreign(text):
        return SPEAKER
    opening = " ".join(marked.split()[:_SUBJECT_WORDS])
    if is_unspaced(opening):
        return opening[:_SUBJECT_CHARACTERS]
    return _ENDS_SUBJECT.split(f" {opening} ")[0].strip()


def other_speaker(subject: str, others: Iterable[str]) -> str:
    """Return the folded name of the other speaker that a subject names, if it names one."""
    names = map(fold, others)
    return next((name for name in names if re.search(rf"\b{re.escape(name)}\b", subject)), "")


def _relations(text: str) -> set[int]:
    """Return the kinds of people, such as sisters or colleagues, that folded text mentions."""
    return {row for word in PERSON.findall(text) for row in RELATIONS["".join(word)]}


def _may_be_meant(passage: str, need: Need) -> bool:
    """Return whether a new subject may be the evidence's "she" or "Imogen", or act on its "me"."""
    claim = need.claim
    if _THIRD_PERSON.match(fold(need.statement)):
        return True
    if need.parsed.is_foreign:
        return False
    names = names_in(passage) & terms(_subject(passage, claim))
    if names & (terms(claim.said) | need.parsed.asked) - _objects(need):
        return True
    return SPEAKER in mark_speaker(_LABEL.sub("", passage, 1), claim)[1:].replace(
        f"of {SPEAKER}", ""
    )


def _objects(need: Need) -> frozenset[str]:
    """Return the terms that follow "I" in a statement, which therefore name no other subject."""
    _, _, predicate = mark_speaker(need.statement, need.claim).partition(f"{SPEAKER} ")
    return terms(predicate)


def _is_tentative(need: Need) -> bool:
    """Return whether the evidence is itself a guess, a wish, a plan or a question."""
    before, statement, _ = need.sentence.partition(need.statement)
    said = fold(before + statement)
    return is_question(said) or any(marks.search(said) for marks in (DOUBT, WISH, PLAN))


def _scope(passage: str, need: Need) -> str:
    """Return the folded part of a passage in which a hedge would bear on the answer."""
    wanted = need.answer or need.said
    part = max(_ENDS_HEDGE.split(passage), key=lambda part: len(terms(part) & wanted))
    if not terms(part) & wanted:
        return fold(part.partition(" and ")[0])
    return fold(part[: span_holding(wanted, part, None)[1]])
