"""The wording that ships with the package. In it, `[a|b]` is a choice and `{name}` a blank."""

import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import yaml

_CHOICE = re.compile(r"\[([^]]*)\]")


@cache
def load_templates(name: str) -> Any:
    return yaml.load((Path(__file__).parent / name).read_bytes(), yaml.BaseLoader)


def fill(template: str, random: Random, blanks: Mapping[str, str]) -> str:
    chosen = _CHOICE.sub(lambda choice: random.choice(choice[1].split("|")), template)
    text = chosen.format_map(blanks)
    return text[:1].upper() + text[1:]
