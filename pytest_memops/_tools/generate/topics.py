"""Reads a `topics.md`: its list items or, if it has none, its lines of text."""

import re
from pathlib import Path

from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown

SHIPPED = Path(__file__).with_name("topics.md")

_BULLET = r"(?:[-*+\u2022]|\d+[.)])\s"
_ITEM = re.compile(rf"{_BULLET}(.+)")
_WRAP = re.compile(rf"\n[ \t]+(?!{_BULLET})(?=\S)")


def read_topics(path: Path) -> list[str]:
    text = _WRAP.sub(" ", read_text(path, limit_mb=1))
    lines = [" ".join(line.split()) for line in text.splitlines()]
    items = [item[1] for item in map(_ITEM.fullmatch, lines) if item]
    topics = items or [line for line in lines if re.search(r"\w", line) and line[0] != "#"]
    if not topics:
        raise InputError(f'{shown(path)}: holds no topic. Give each a line that starts with "- ".')
    return topics
