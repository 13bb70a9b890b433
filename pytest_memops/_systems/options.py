"""Reads a system's `--memory-option` values. An unknown key may be meant for another system."""

import math
from collections.abc import Mapping, Sequence
from difflib import get_close_matches

from pytest_memops._util.errors import did_you_mean
from pytest_memops._util.text import one_line

Options = Mapping[str, str]


def choice(options: Options, key: str, *allowed: str) -> str:
    """Return the option's value, which is by default the first of those allowed."""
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


def steps_left(options: Options, steps: Sequence[str]) -> frozenset[str]:
    """Return the steps that `without` leaves on. A misspelt step is an error."""
    for key in options:
        if key in steps or (key != "without" and get_close_matches(key, ["without"], cutoff=0.8)):
            raise ValueError(f"{one_line(key)}: to switch steps off, write without=STEP,STEP.")
    off = options.get("without", "").lower().replace(",", " ").split()
    for name in off:
        if name not in steps:
            hint = did_you_mean(name, steps) or f" Its steps are {', '.join(steps)}."
            raise ValueError(f'without: it has no step called "{one_line(name)}".{hint}')
    if {"bm25", "dense"} <= set(off):
        raise ValueError("without: it needs bm25 or dense to search with.")
    return frozenset(steps).difference(off)


def switched_off(on: frozenset[str], steps: Sequence[str]) -> dict[str, str]:
    """Return the entry of `describe()` that lists the steps that are off, if any are."""
    off = [step for step in steps if step not in on]
    return {"without": ", ".join(off)} if off else {}
