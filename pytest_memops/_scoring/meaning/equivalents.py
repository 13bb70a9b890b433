"""Other ways to write the same statement, each of which the models would take for a difference."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from pytest_memops._scoring.meaning.claims import Claim, Need
from pytest_memops._scoring.meaning.lexicon import PERSON
from pytest_memops._scoring.meaning.passages import clauses, is_foreign, passages
from pytest_memops._scoring.meaning.wording import (
    CONJUNCTION,
    SECOND_PERSON,
    SPEAKER,
    USER,
    VERB,
    mark_speaker,
    other_speaker,
    undated,
)
from pytest_memops._scoring.values import Presence, find_value, fold, negates, respell, values_in
from pytest_memops._scoring.values.quantities import UNITS
from pytest_memops._util.text import STOP_WORDS, stem_of, words

_ROLES = "caller client customer guest human learner member patient person player speaker student"
_ANY_ROLE = "|".join(_ROLES.split())
#: What a memory may have in place of "the user": a role, or at its start a name or an id.
_ROLE = re.compile(rf"\bthe ({_ANY_ROLE})\b|^({_ANY_ROLE})\b", re.IGNORECASE | re.MULTILINE)
_NAME = re.compile(r"(?:[A-Z][a-z]+(?: [A-Z][a-z]+)?|[A-Za-z][\w-]*[0-9][\w-]*)(?='s | [a-z]|: )")
_FEWEST_NAMED = 3

#: Words that come and go as a sentence changes its person.
_AGREEING = frozenset(["a", "am", "an", "are", "do", "does", "has", "have", "is", "the"])
_LABEL_WORDS = "conversation fact memory mentioned note noted on recorded remembered said that"
_FRAMING = frozenset(stem_of(word) or word for word in _LABEL_WORDS.split())

_THOUSANDS = re.compile(r"(?<=[0-9]),(?=[0-9]{3}\b)")
_SYMBOLS = {"EUR": "€", "GBP": "£", "INR": "₹", "JPY": "¥", "USD": "$"}
_CURRENCY_CODE = re.compile(rf"\b({'|'.join(_SYMBOLS)}) ?(?=[0-9])")


def alias_of_user(memories: Sequence[str], claim: Claim) -> re.Pattern[str] | None:
    """Return a pattern for what the memories usually call the user, if that is not "the user"."""
    if claim.speaker != "user":
        return None
    for alias in _usual_subjects(tuple(memories), claim.others):
        pattern = re.compile(rf"(?<!'s )(?<!\ba )\b(?:the )?{re.escape(alias)}\b", re.IGNORECASE)
        if not pattern.search(f"{claim.said} {claim.question}"):  # or it may mean somebody else
            return pattern
    return None


@lru_cache(maxsize=8)  # a context is searched once for each piece of evidence
def _usual_subjects(memories: tuple[str, ...], others: tuple[str, ...]) -> list[str]:
    """Return the role and the name that most memories are about, unless one says "the user"."""
    lines = [
        undated(each[0]) for m in memories for line in m.splitlines() if (each := passages(line))
    ]
    if any(map(USER.search, lines)):
        return []
    lines = [line for line in lines if not other_speaker(fold(line[:20]), others)]
    roles = Counter((one or other).lower() for m in memories for one, other in _ROLE.findall(m))
    names = Counter(found[0] for found in map(_NAME.match, lines) if found)
    usual = [role for role, count in roles.most_common(1) if count >= min(2, len(lines) / 3)]
    return usual + [
        name
        for name, count in names.most_common(1)
        if count >= max(_FEWEST_NAMED, len(lines) / 2) and _may_name_user(fold(name))
    ]


def _may_name_user(word: str) -> bool:
    return not (word in STOP_WORDS or PERSON.match(word) or VERB.match(word))


def unaddressed(passage: str, need: Need) -> str:
    """Return a passage with "the user" for "you", unless the user was the one to say "you"."""
    if need.claim.speaker != "user" or SECOND_PERSON.search(need.sentence):
        return passage
    return SECOND_PERSON.sub(lambda you: "the user's" if you[1] else "the user", passage)


def with_plain_amounts(text: str) -> str:
    """Return English text with one spelling of amounts, since the model takes two for a change."""
    if is_foreign(text):
        return text
    return _CURRENCY_CODE.sub(lambda code: _SYMBOLS[code[1]], _THOUSANDS.sub("", text))


def repeats(passage: str, need: Need) -> bool:
    """Return whether a passage is the statement, but for its person, labels and spelling."""
    wanted, given = (values_in(undated(t), need.parsed.language) for t in (need.statement, passage))
    if any(find_value(value, given) is not Presence.PRESENT for value in wanted):
        return False
    said, kept = (_bare_words(text, need) for text in (need.statement, passage))
    before, found, after = kept.partition(said)
    around = set(f"{before} {after}".split()) - _FRAMING
    own = set(_bare_words(need.sentence, need).split()) - set(said.split())
    return len(said.split()) > 2 and bool(found) and around <= own and not negates(" ".join(around))


def repeats_after_a_clause(passage: str, need: Need) -> bool:
    """Return whether the statement follows other clauses, whose bearing on it is unknown."""
    return any(repeats(CONJUNCTION.sub("", passage[at:]), need) for at, _ in clauses(passage))


def _bare_words(text: str, need: Need) -> str:
    """Return a text's words in order, without values, or those that a change of person alters."""
    marked = mark_speaker(undated(text), need.claim)
    marked = marked.replace(f"{SPEAKER}'s", "").replace("n't", " not")
    spelt = filter(str.isalpha, words(respell(marked, need.parsed.language)))
    kept = (word for word in spelt if word not in _AGREEING and word not in UNITS)
    return f" {' '.join(stem_of(word) or word for word in kept)} "
