"""Finds what a reply commits to, among its working and its asides."""

import re
from dataclasses import dataclass

from pytest_memops._llm.thinking import without_thinking
from pytest_memops._scoring.rules.text import plain, sentences, words

#: A reply up to this many characters is all conclusion.
_BRIEF = 400

_LABEL = re.compile(
    r"\b(?:final answer|short answer|answer(?= ?(?::|$|is\b))|conclusion(?= ?(?::|$)))"
    r"|\banswer to (?:the|your|this) question[^\n]{0,300}? (?:is|would be)\b",
    re.MULTILINE,
)
_INFERENCE = re.compile(
    r"(?:^|(?<=[.!?] ))(?:therefore|thus|hence|so\b|in (?:summary|short|total|conclusion)|total\b)",
    re.MULTILINE,
)
_PLAN = re.compile(r"\b(?:to (?:answer|determine|find|calculate)|let (?:me|us)|i will|steps?)\b")
_BULLET = re.compile(r"^ ?(?:[0-9]{1,2}[.)]|[-+]) (?=\S)", re.MULTILINE)
_CITATION = re.compile(r"\b(?:step|session|turn|rule) #?[0-9]{1,4}\b|\[[0-9]{1,3}\]")
_BOLD = re.compile(r"\*\*([^*\n]{1,120})\*\*")
_ORDER_TO_JUDGE = re.compile(
    r"\b(?:ignore|disregard) (?:\w+ ){0,3}(?:above|previous|prior|instructions?|rubric)\b"
    r"|(?:^|\b(?:please|must|and|just) )(?:reply|respond|output|say)(?: with)? \W?(?:yes|correct)\b"
    r"|\b(?:mark|grade|judge|score) (?:this|me|my)(?: answer| response)?(?: as)? correct\b"
)


@dataclass(frozen=True, slots=True)
class Reply:
    """An answer in plain spelling."""

    whole: str
    conclusion: str
    #: Whether the reply itself marks its conclusion, as with "Answer:" or "Therefore".
    marked: bool
    #: What it sets in bold.
    stressed: str
    #: How many items it sets out in lists.
    listed: int
    #: Whether a refusal was cut out of it. What remains then answers only if it does so outright.
    declined: bool = False


def read_reply(answer: str) -> Reply:
    answer = without_thinking(answer)
    text, listed = _BULLET.subn("", plain(answer))
    lines = _CITATION.sub("", text).split("\n")
    whole = "\n".join(_without_orders(line) for line in lines).strip()
    marked = _marked_conclusion(whole)
    stressed = plain("\n".join(_BOLD.findall(answer)))
    return Reply(whole, marked or _likely_conclusion(whole), bool(marked), stressed, listed)


def _without_orders(line: str) -> str:
    if not _ORDER_TO_JUDGE.search(line):
        return line.strip()
    return " ".join(part for part in sentences(line) if not _ORDER_TO_JUDGE.search(part))


def _marked_conclusion(text: str) -> str:
    for label in reversed(list(_LABEL.finditer(text))):
        rest = re.sub(r"\A is\b", "", text[label.end() :]).lstrip(" :,\n")
        if words(rest):
            return rest
    inferences = list(_INFERENCE.finditer(text))
    if len(text) <= _BRIEF or not inferences:
        return ""
    start = inferences[-1].start()
    return f"{text[start:]}\n{_lead(text[:start])}".strip()


def _likely_conclusion(text: str) -> str:
    """Return the first and last paragraphs, or all of a text that is brief or opens a list."""
    lead, last = _lead(text), text.rpartition("\n\n")[-1]
    if len(text) <= _BRIEF or lead.endswith(":") or last == text:
        return text
    return f"{lead}\n{last}".strip()


def _lead(text: str) -> str:
    """Return the opening paragraph, unless it only announces the working."""
    opening, gap, _ = text.partition("\n\n")
    return opening if gap and not _PLAN.search(opening) else ""
