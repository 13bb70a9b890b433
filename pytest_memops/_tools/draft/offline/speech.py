"""Picks out the sentences in which users speak for themselves, and in earnest."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from pytest_memops._core.model import History
from pytest_memops._core.protocol import Session, Turn
from pytest_memops._tools.draft.offline.lexicon import BEING, PAST, any_of
from pytest_memops._util.text import stems, words

#: People seldom type more than this. They paste it.
_LONGEST_TURN, _MOST_LINES = 1200, 8
_LONGEST_SENTENCE = 400

_TEXT = any_of("""
    text e-?mail letter message essay paragraph passage sentences? article post story review bio
    draft transcript script poem lyrics speech note excerpt dialogue quote caption
""")
_ROLE_PLAY = re.compile(
    r"\b(?:role[- ]?play(?!ing games)|pretend|in character|let'?s play|act (?:as|like)"
    r"|play(?:ing)? the (?:role|part)|you(?: are|'re| will be|'ll be) (?:now )?(?:my|playing)\b"
    r"|you are now|(?:imagine|suppose) (?:that )?(?:you|we)|i(?:'ll| will) (?:be (?:the|your)|play)"
    r"|my character|first[- ]person|text adventure|mock interview)",
    re.IGNORECASE,
)
_END_OF_PLAY = re.compile(
    r"\b(?:out of character|back to (?:reality|real life)|in real life"
    r"|(?:stop|end|enough|done)(?: \w+){0,2} (?:role[- ]?play|pretend|game))",
    re.IGNORECASE,
)
_PASTED = re.compile(
    r"\b(?:re-?write|rephrase|reword|paraphrase|translate|proof-?read|summari[sz]e|the following"
    rf"|(?:edit|correct|improve|fix|check|polish|shorten|continue|(?:reply|respond) to) this"
    rf"|(?:this|here(?:'s| is) (?:an?|the|my)) (?:\w+ ){{0,2}}{_TEXT}|grammar|forwarded|pasted?"
    rf"|(?:write|draft|compose) (?:me )?an? (?:\w+ ){{0,2}}(?:story|poem|song|scene|monologue)"
    r"|(?:kidding|joking|jk)\b)|^\W*(?:dear \w|subject:|from:)|```",
    re.IGNORECASE | re.MULTILINE,
)
_PASTE_FOLLOWS = re.compile(
    r"(?::\s*\Z|\bi(?:'ll| will|'m going to| am going to) (?:paste|send you|give you|provide))",
    re.IGNORECASE,
)
#: From here to the end of the turn, the words are someone else's or only supposed.
_NOT_IN_EARNEST = re.compile(
    r"\b(?:imagine|suppos(?:e|ing)|hypothetical|what if|let'?s (?:say|assume)|assum(?:e|ing)"
    r"|for (?:example|instance)|scenario|(?:dreamt|dreamed|a dream)|wrote|writes|reads"
    r"|in (?:my|the|this) (?:novel|story|game|dream|screenplay|campaign))\b|(?:^|(?<=[.!?] ))say\b"
    r"|:\s(?=\W*(?:i|my|we|hi|hello)\b)|:\n",
    re.IGNORECASE,
)
#: Quotation marks around more than a title, or around someone's "I", and quoted lines.
_QUOTATION = re.compile(
    r"""(?:"(?=[^"]{61}|[^"]{0,60}\b(?:I|[Mm]y|[Ww]e)\b)[^"]*+"?|(?P<title>"[^"]*+")"""
    r"""|(?<!\w)'(?=\w)(?:[^']|'(?=\w)){1,400}+'|«[^«»]*+»|^[ \t]*+>.*)""",
    re.MULTILINE,
)
_SENTENCE = re.compile(
    r"(?:\b(?:Dr|Mr|Mrs|Ms|Prof|St|Mt)\.|[^.!?\n]|[.!?](?=[^\s.!?]))++[.!?]*+",
)
_OF_ANOTHER = re.compile(rf"\b(?:[Mm]y {BEING}|(?i:he|she|they)\b).*?(?=\b(?:I|i|[Ww]e)\b|$)")
#: Each stands for one character, so that places in the text stay as they were.
_PLAIN_MARKS = str.maketrans("\u2018\u2019\u201c\u201d\u2013\u2014\xa0\r", "''\"\";; \n")

_ENGLISH = re.compile(r"the|i|my|and|is|you|to|of|it|for|what|can|have|with|this|that|how|please")
_LEAST_ENGLISH = 0.08


@dataclass(frozen=True)
class Sentence:
    """A sentence of a user's turn. `text` has plain quotation marks and dashes."""

    session: Session
    turn: Turn
    #: Counts the turns of the history's users, and the characters of this turn.
    place: tuple[int, int]
    text: str
    is_own: bool

    @cached_property
    def terms(self) -> frozenset[str]:
        return terms(self.text)

    @cached_property
    def of_self(self) -> str:
        """The text without what it tells of other people."""
        return _OF_ANOTHER.sub("", self.text)

    def as_typed(self, start: int, end: int) -> str:
        return self.turn.content[self.place[1] :][start:end]


def terms(text: str) -> frozenset[str]:
    """Return the stems of a text, in which "bought" and "buy" are one."""
    return frozenset(stems(" ".join(PAST.get(word, word) for word in words(text))))


def is_english(history: History) -> bool:
    turns = (turn for session in history.sessions for turn in session.turns)
    said = [word for turn in turns if turn.role == "user" for word in words(turn.content)]
    return len([*filter(_ENGLISH.fullmatch, said)]) >= _LEAST_ENGLISH * len(said)


def user_sentences(history: History) -> Iterator[Sentence]:
    """Yield all that users say, in order."""
    number = 0
    for session in history.sessions:
        is_playing = is_announced = False
        for turn in (each for each in session.turns if each.role == "user"):
            number += 1
            text = turn.content.translate(_PLAIN_MARKS)
            if _END_OF_PLAY.search(text):
                is_playing = False
            elif _ROLE_PLAY.search(text):
                is_playing = True
            own = "" if is_playing or is_announced else _own_words(text)
            is_announced = bool(_PASTE_FOLLOWS.search(text))
            for found in _SENTENCE.finditer(text):
                said = found[0].strip()[:_LONGEST_SENTENCE]
                start = found.end() - len(found[0].lstrip())
                is_own = own.startswith(said, start) and len(said) < _LONGEST_SENTENCE
                yield Sentence(session, turn, (number, start), said, is_own)


def _own_words(text: str) -> str:
    """Return the turn with others' words blanked out, and cut where it stops being in earnest."""
    if len(text) > _LONGEST_TURN or text.count("\n") > _MOST_LINES or _PASTED.search(text):
        return ""
    if cue := _NOT_IN_EARNEST.search(text):
        text = text[: cue.start()]
    return _QUOTATION.sub(lambda found: found["title"] or " " * len(found[0]), text)
