"""A judge's decision on one answer, and how it is read from a model's reply."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from pytest_memops._errors import QuestionError
from pytest_memops._text import one_line

_EMPHASIS = "*_`\"'#>([\u201c\u2018 \t\r\n"
_AFTER_THE_LABEL = "*_`\"')].,:;!-\u201d\u2019\u2013\u2014 \t\r\n"

#: After a first word, what makes that word part of a sentence: "Wrong unit aside", "Correct?"
_RUNS_ON = re.compile(
    r"\?| +(?!(?:it|its|the|this|that|they|he|she|i|because|since|as|reason|explanation)\b)[a-z]"
)
# Published prompts that have their own labels often ask for {"label": ...}, after the reasoning.
_JSON_LABEL = re.compile(
    r"""[{,]\s{0,20}["']?(?:label|verdict)["']?\s{0,20}:\s{0,20}["']?([^"',}\n]{1,100})["']?"""
    r"(?=\s{0,20}[,}])",
    re.IGNORECASE,
)
_LEADS_TO_A_LABEL = re.compile(
    r"[.!]\s|\n|\b(?:label|verdict|grade|judge?ment|result|final answer)\W{0,2}(?::| is\b)",
    re.IGNORECASE,
)
_CLOSING_CHARACTERS = 200


@dataclass(frozen=True)
class Verdict:
    """True in a condition when the answer is correct."""

    correct: bool
    reason: str
    unsure: bool = False

    def __bool__(self) -> bool:
        return self.correct


class Labels(NamedTuple):
    right: str = "yes"
    wrong: str = "no"


def read_verdict(reply: str, labels: Labels) -> Verdict:
    """Return the label that a reply gives. The same word in its prose ("No doubt") is no label."""
    opening, is_firm = _opening(reply, labels)
    stated = {name.strip().casefold() for name in _JSON_LABEL.findall(reply)}
    if not stated and labels != Labels():  # our own prompts ask for the label first
        stated = _closing(reply, labels)
    if opening is not None and not stated:
        return opening
    if opening is not None and is_firm:
        stated.add((labels.right if opening else labels.wrong).casefold())
    if len(stated) > 1:
        raise QuestionError(f"the judge's reply gives more than one label: {one_line(reply, 200)}")
    for label in labels:
        if label.casefold() in stated:
            return Verdict(label == labels.right, reply.strip())
    raise QuestionError(
        f'the judge\'s reply starts with neither "{labels.right}" nor "{labels.wrong}": '
        f"{one_line(reply, 200)}"
    )


def _opening(reply: str, labels: Labels) -> tuple[Verdict | None, bool]:
    """Return the verdict that it starts with, and whether that is spelt as the prompt asks."""
    text = reply.lstrip(_EMPHASIS)
    for label in sorted(labels, key=len, reverse=True):
        match = re.match(rf"{re.escape(label)}(?![^\W_]|[-/'\u2019][^\W_])", text, re.IGNORECASE)
        if not match:
            continue
        is_shouted = len(label) > 1 and match[0].isupper()
        if not is_shouted and _RUNS_ON.match(text, match.end()):
            break
        reason = text[match.end() :].lstrip(_AFTER_THE_LABEL).strip()
        verdict = Verdict(label == labels.right, reason or f'The judge said only "{label}".')
        return verdict, match[0] == label or labels == Labels()
    return None, False


def _closing(reply: str, labels: Labels) -> set[str]:
    """Return the label that is its last sentence or line, or that ends it as in "Label: WRONG"."""
    end = reply.rstrip(_AFTER_THE_LABEL)[-_CLOSING_CHARACTERS:]
    last = _LEADS_TO_A_LABEL.split(end)[1:][-1:]
    return {each.lstrip(_EMPHASIS).casefold() for each in last} & {*map(str.casefold, labels)}
