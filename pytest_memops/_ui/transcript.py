"""Reads conversations as people type or copy them: turns after labels, under lines with dates.

Where turns start with names, the first is the user's. A date that could be two days is refused.
"""

import re
from collections import Counter
from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from pytest_memops._datasets.fields import parse_date
from pytest_memops._datasets.timeline import Message
from pytest_memops._util.errors import InputError

#: Labels that always start a turn.
_ROLES = {
    **dict.fromkeys(("user", "human", "me"), "user"),
    **dict.fromkeys(("assistant", "ai", "bot", "chatbot", "chatgpt", "claude"), "assistant"),
    "system": "system",
    "tool": "tool",
}
#: Labels that also occur within turns, and so count only for a side that has no other.
_LIKELY_ROLES = {
    **dict.fromkeys(("you", "customer", "client", "q", "question", "u", "prompt"), "user"),
    **dict.fromkeys(("agent", "support", "model", "a", "answer", "response"), "assistant"),
    **dict.fromkeys(("gpt", "gemini", "copilot"), "assistant"),
}
_NO_SPEAKERS = {"note", "ps", "nb", "edit", "example", "tip", "title", "subject", "topic"}
_RELATIVE_DAYS = ("today", "yesterday")
#: Labels and dates are looked for only this far into a line.
_HEAD = 120
_MARKS = " \t#*_=~>|•·:,()[]<-\u2013\u2014"

_MONTH = (
    r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[a-z]*ber|[a-z]?uary|ch|il|[eyt]|ust)?"
)
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
_TIME = (
    r"\d\d?(?::\d\d(?::\d\d(?:\.\d+)?)?(?: ?[ap]m)?| ?[ap]m)(?: ?(?:Z|UTC|GMT)\b)?(?:[+-][\d:]+)?"
)
_DATE = (
    r"(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?日?|(?:19|20)\d\d[01]\d[0-3]\d"
    r"|\d\d?[-/.]\d\d?[-/.]\d{4}|\d\d?/\d\d?/\d\d|\d\d[-.]\d\d[-.]\d\d"
    rf"|{_DAY}[ -](?:of )?[^\W\d]{{3,9}}[.,]?[ -]\d{{4}}|{_DAY} (?:of )?{_MONTH}\b"
    rf"|{_MONTH}\.? (?:\d{{4}}|{_DAY}(?:,? \d{{4}})?))(?!\d)"
)
_WEEKDAY = r"\(?(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]*day|s|rs?)?\b[.,)]*"
_WHEN = re.compile(
    rf"(?<!\w)(?:{_TIME},? (?:on )?)?(?:{_WEEKDAY} )?{_DATE}"
    rf"(?:,? {_WEEKDAY})?(?:(?:T|,? (?:at |- )?){_TIME})?",
    re.IGNORECASE,
)
_STAMP = re.compile(rf"[\[(]?(?:(?P<date>{_WHEN.pattern})|{_TIME})[\])]?", re.IGNORECASE)
_HEADING = re.compile(r"(?:session|conversation|chat|date|day|call)\b ?#?\d{0,3}\b", re.IGNORECASE)
_NAME = r"(?P<name>[^\W\d_][^\W_]*(?:[ .'-]{1,2}[^\W_]+){0,2}?)"
_BULLET = r"(?:\d{1,4}[.)] )?[ #*_>•|:\u2013\u2014-]*"
#: As in "Ana:", "**Ana:**", "Ana (mobile):", "Ana said:" and "<ana>".
_LABELS = (
    re.compile(
        rf"{_BULLET}(?P<bold>(?<=\*\*)|(?<=__))?{_NAME}(?: said)?[*_]* *(?:\([^()]*\) *)?"
        r"(?:\uff1a|:(?!//))(?(bold)(?:\*\*|__)?)"
    ),
    re.compile(rf"{_BULLET}[\[<]{_NAME}[\]>](?!\():?"),
)
#: As in "### User".
_ROLE_ALONE = re.compile(rf"[ #*_]*(?=[A-Z])(?P<name>(?i:{'|'.join(_ROLES)}))[ *_]*$")

Conversation = tuple[datetime | None, list[Message]]


class _Line(NamedTuple):
    number: int
    text: str
    #: What may be a speaker's name, the text after it, and the date beside it.
    name: str = ""
    said: str = ""
    stamp: str = ""

    @property
    def label(self) -> str:
        return self.name.lower()

    @property
    def is_blank(self) -> bool:
        """It is empty, or only a rule."""
        return not self.text.strip(" \t\xa0-=_*\u2013\u2014")


def read_transcript(text: str) -> list[Conversation]:
    """Return the conversations of a text whose lines end in line feeds."""
    lines = _lines(text)
    roles = _roles(lines)
    starts = [n for n, line in enumerate(lines) if line.label in roles]
    if not starts:
        raise InputError('Start each turn with "User:" or "Assistant:", or paste messages as JSON.')
    headers = [line for line in lines[: starts[0]] if not line.is_blank]
    if len(stray := [line for line in headers if not _is_header(line)]) > 1:  # one is a title
        raise InputError(f'Line {stray[1].number} is in no turn. Start each turn with "User:".')
    conversations: list[Conversation] = []
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        first, rest = lines[start], lines[start + 1 : end]
        at = _date_of(first, headers)
        current = conversations[-1][0] if conversations else None
        if headers or not conversations or (at and (not current or at.date() != current.date())):
            conversations.append((at, []))
        headers = _take_headers(first, rest) if end < len(lines) else []
        role = roles[first.label]
        speaker = role if first.label in _ROLES | _LIKELY_ROLES else first.name
        said = "\n".join([first.said, *(line.text for line in rest)]).strip()
        conversations[-1][1].append(Message(role, speaker, said))
    return conversations


def _lines(text: str) -> list[_Line]:
    texts = text.split("\n")
    fences = [n for n, each in enumerate(texts) if each.lstrip().startswith("```")]
    if fences and (fences[0], fences[-1]) == (0, len(texts) - 1):  # around the whole paste
        texts[0] = texts[-1] = ""
        fences = fences[1:-1]
    code = {n for a, b in zip(fences[::2], fences[1::2], strict=False) for n in range(a, b)}
    return [_Line(n + 1, t) if n in code else _labelled(n + 1, t) for n, t in enumerate(texts)]


def _labelled(number: int, text: str) -> _Line:
    """Return the line, with its label if it starts as a turn may."""
    head, date = re.sub(r"\s", " ", text[:_HEAD]), ""
    stamp = _STAMP.search(head)
    if stamp and not re.search(":|\uff1a", head[: stamp.start()]):
        head = head[: stamp.start()] + " " * len(stamp[0]) + head[stamp.end() :]
        date = stamp["date"] or ""
    for shape in (*_LABELS, _ROLE_ALONE):
        if (found := shape.match(head)) and _may_be_a_name(found["name"]):
            return _Line(number, text, found["name"], text[found.end() :], date)
    return _Line(number, text)


def _may_be_a_name(name: str) -> bool:
    is_phrase = " " in name and any(word.islower() for word in name.split())
    return not (is_phrase or _HEADING.match(name))


def _roles(lines: Sequence[_Line]) -> dict[str, str]:
    """Return the role of each label that is a speaker's, unlike the "Note:" within a turn."""
    counts = Counter(line.label for line in lines if line.label)
    roles = {label: _ROLES[label] for label in counts if label in _ROLES}
    others = [label for label in counts if label not in roles and label not in _NO_SPEAKERS]
    is_among_people = not roles
    for side in ("user", "assistant"):
        if side not in roles.values() and others:
            likely = [label for label in others if _LIKELY_ROLES.get(label) == side]
            names = [label for label in others if label not in _LIKELY_ROLES]
            chosen = (likely or names or others)[0]
            roles[chosen] = side
            others.remove(chosen)
    if is_among_people:
        roles |= {n: "user" for n in others if counts[n] > 1 and n not in _LIKELY_ROLES}
    return roles


def _take_headers(first: _Line, rest: list[_Line]) -> list[_Line]:
    """Remove from the end of a turn, and return, the lines that head the next conversation."""
    filled = [first._replace(text=first.said), *(line for line in rest if not line.is_blank)]
    headers: list[_Line] = []
    while len(filled) > 1:
        line, above = filled[-1], filled[-2]
        is_title = bool(headers) and line.text.startswith("#")
        # A turn may well be a date, or introduce one.
        is_introduced = above.text.rstrip().endswith(":") and above.number + 1 == line.number
        if above.is_blank or is_introduced or not (is_title or _is_header(line)):
            break
        headers.insert(0, filled.pop())
        if sum(bool(_WHEN.search(each.text[:_HEAD])) for each in headers) > 1:
            filled.append(headers.pop(0))
            break
    del rest[filled[-1].number - first.number :]
    return headers


def _is_header(line: _Line) -> bool:
    """Return whether the line is a date or a heading, and not a sentence that holds a date."""
    text = " ".join(line.text.split())
    bare = text.strip(_MARKS)
    if len(text) > _HEAD:
        return False
    if not (date := _WHEN.search(bare)):
        is_numbered = bool(_HEADING.fullmatch(bare)) and bare[-1].isdigit()
        return is_numbered or bare.lower() in _RELATIVE_DAYS
    if text.startswith(("- ", "* ", "• ")):
        return False
    before, after = bare[: date.start()].strip(_MARKS), bare[date.end() :]
    is_set_off = not after.strip(f"{_MARKS}.") or after.lstrip()[0] in _MARKS or after.isupper()
    is_marked = text.startswith(("#", "--", "=="))
    return is_marked or (
        is_set_off and (before.lower() in ("", "on") or bool(_HEADING.match(before)))
    )


def _date_of(first: _Line, headers: Sequence[_Line]) -> datetime | None:
    """Return the date that stands beside a turn's label, or else above it."""
    written = [(first.number, first.stamp)]
    for line in reversed(headers):
        text = " ".join(line.text[:_HEAD].split())
        if date := _WHEN.search(text):
            written.append((line.number, date[0]))
        elif text.strip(_MARKS).lower() in _RELATIVE_DAYS:
            written.append((line.number, text))
    for number, text in written:
        if text:
            try:
                return parse_date(re.sub("[年月]", "-", text).replace("日", ""))
            except ValueError as error:
                raise InputError(f"Line {number}: {error}.") from None
    return None
