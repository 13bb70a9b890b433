"""`--memory-option`. An unknown key may be meant for another system, but a value is checked."""

import math
from collections.abc import Mapping

from pytest_memops._util.text import one_line

Options = Mapping[str, str]


def choice(options: Options, key: str, *allowed: str) -> str:
    """The first that is allowed is the default."""
    value = options.get(key, allowed[0]).lower()
    if value not in allowed:
        quoted = " or ".join(f'"{each}"' for each in allowed)
        raise ValueError(f'{key} is {quoted}, not "{one_line(value)}".')
    return value


def number(options: Options, key: str, default: float, most: float) -> float:
    try:
        value = float(options.get(key, default))
    except ValueError:
        value = math.nan
    if not 0 <= value <= most:
        raise ValueError(f'{key} is a number from 0 to {most:g}, not "{one_line(options[key])}".')
    return value
