"""A judge's decision on one answer, and how it is read from a model's reply."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel, ValidationError

from pytest_memops._errors import QuestionError
from pytest_memops._text import one_line

_EMPHASIS = "*_`\"'#>([\u201c\u2018 \t\r\n"
_AFTER_THE_LABEL = "*_`\"')].,:;!-\u201d\u2019\u2013\u2014 \t\r\n"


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


class _JsonReply(BaseModel):
    label: str


def read_verdict(reply: str, labels: Labels) -> Verdict:
    """The first word decides. Searching for one would find "correct" in "INCORRECT"."""
    text = reply.lstrip(_EMPHASIS)
    if labels != Labels():
        # Published prompts that have their own labels often ask for {"label": ...}.
        with suppress(ValidationError):
            text = _JsonReply.model_validate_json(text.removeprefix("json").rstrip("`")).label
    for label in sorted(labels, key=len, reverse=True):
        if match := re.match(rf"{re.escape(label)}(?![^\W_]|[-/'\u2019][^\W_])", text, re.I):
            reason = text[match.end() :].lstrip(_AFTER_THE_LABEL).strip()
            return Verdict(label == labels.right, reason or f'The judge said only "{label}".')
    raise QuestionError(
        f'the judge\'s reply starts with neither "{labels.right}" nor "{labels.wrong}": '
        f"{one_line(reply, 200)}"
    )
