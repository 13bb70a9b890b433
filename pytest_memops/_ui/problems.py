"""Puts a draft through the real case reader, and finds the place of its complaint."""

import re
from pathlib import Path

from pydantic import BaseModel

from pytest_memops._datasets.casefile import reader as case_file
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._ui.root import Root
from pytest_memops._ui.yaml_parts import place_of
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import shown

_LINE = re.compile(r":(\d+): ")
_DOTTED = re.compile(r"(\w+\[\d+\]\.?)+(\w*) ")
_QUESTION = re.compile(r'^question "[^"]*": ')
_NEEDED_KEY = re.compile(r'needs an? "(\w+)"')


class Problem(BaseModel):
    #: The keys and indices that lead to it.
    place: list[str | int]
    #: It is shown in place, so it does not name the place.
    message: str


def problem_in(text: str, folder: Path, root: Root) -> Problem | None:
    """`folder` is where it will be saved, beside any filler that it refers to."""
    with root.scratch_file("draft.memory.yaml", text) as file:
        try:
            case_file.resolve(YamlText(file), "draft", folder)
        except InputError as error:
            return _placed(str(error).removeprefix(shown(file)), text)
    return None


def _placed(said: str, text: str) -> Problem:
    if not (line := _LINE.match(said)):
        return Problem(place=[], message=said.removeprefix(": "))
    message = said[line.end() :]
    if not (dotted := _DOTTED.match(message)):
        return Problem(place=place_of(text, int(line[1])), message=_QUESTION.sub("", message))
    # A key that is missing has no line of its own.
    steps = re.findall(r"\w+", dotted[0]) + _NEEDED_KEY.findall(message)
    return Problem(
        place=[int(step) if step.isdecimal() else step for step in steps],
        message=f"{dotted[2]} {message[dotted.end() :]}".strip(),
    )
