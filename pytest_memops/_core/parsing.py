"""Option values as text, turned into settings. The plugin and the commands share these."""

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pytest_memops._util.errors import InputError
from pytest_memops._util.secrets import add_secrets

RULES_JUDGE = "rules"


class Price(NamedTuple):
    """Money for a million tokens."""

    input: float
    output: float

    def of(self, input_tokens: int, output_tokens: int) -> float:
        return (input_tokens * self.input + output_tokens * self.output) / 1e6


def _is_count(typed: str) -> bool:
    return typed.isdecimal() and len(typed) < 16


def whole_number(option: str, typed: str) -> int:
    if not (_is_count(typed) and int(typed) > 0):
        raise InputError(f"{option}={typed}: should be a whole number, 1 or more.")
    return int(typed)


def whole_numbers(option: str, typed: str) -> list[int]:
    numbers = typed.replace(",", " ").split()
    # "4,000" is one number as people write it, and must not pass for 4 and 0.
    is_grouped = len(numbers) > 1 and any(each.startswith("0") for each in numbers)
    if not numbers or is_grouped or not all(_is_count(each) and int(each) for each in numbers):
        raise InputError(
            f"{option}={typed}: should be a whole number, 1 or more, with no thousands separator, "
            "or a list such as 5,10,20."
        )
    return list(dict.fromkeys(map(int, numbers)))


def first_number(option: str, typed: str) -> int:
    return whole_numbers(option, typed)[0]


def amount(option: str, typed: str) -> float:
    with suppress(ValueError):
        if math.isfinite(value := float(typed)) and value >= 0:
            return value
    raise InputError(f"{option}={typed}: should be a number such as 2.5.")


def seconds(option: str, typed: str) -> float:
    if (value := amount(option, typed)) == 0:
        raise InputError(f"{option}={typed}: should be more than 0.")
    return value


def share(option: str, typed: str) -> float:
    if (value := amount(option, typed)) > 1:
        raise InputError(f"{option}={typed}: should be a share from 0 to 1, such as 0.1.")
    return value


def votes(option: str, typed: str) -> int:
    if (number := whole_number(option, typed)) % 2 == 0:
        raise InputError(f"{option}={typed}: should be odd, so that there is always a majority.")
    return number


def delays(option: str, typed: str) -> tuple[int, ...]:
    numbers = typed.replace(",", " ").split()
    if not numbers or not all(map(_is_count, numbers)):
        raise InputError(f"{option}={typed}: should be numbers of sessions, such as 0,5,20.")
    return tuple(sorted(set(map(int, numbers))))


def shard(option: str, typed: str) -> tuple[int, int]:
    number, _, count = typed.partition("/")
    if not (_is_count(number) and _is_count(count) and 1 <= int(number) <= int(count)):
        raise InputError(f"{option}={typed}: write it as 1/4, 2/4, 3/4 or 4/4.")
    return int(number), int(count)


def judge(option: str, typed: str) -> str:
    if typed in (f"{RULES_JUDGE}+", "none", "system", "extractive"):
        raise InputError(f"{option}={typed}: should be a model, rules or rules+MODEL.")
    return typed


def prices(option: str, entries: Iterable[str]) -> dict[str, Price]:
    found = {}
    for entry in entries:
        model, _, both = entry.rpartition("=")
        if not model or both.count("/") != 1:
            raise InputError(f"{option}={entry}: write it as MODEL=IN/OUT, such as small=0.15/0.6.")
        found[model.strip()] = Price(*(amount(option, price) for price in both.split("/")))
    return found


def system_option(option: str, typed: str) -> tuple[tuple[str | None, str], str]:
    target, equals, value = typed.partition("=")
    system, _, key = (part.strip() for part in target.rpartition(":"))
    if not equals or not key:
        start = re.split(r"\W", typed, maxsplit=1)[0][:7]  # the rest may be a secret
        shown = typed if start == typed else f"{start}..."
        raise InputError(f"{option}={shown}: write it as KEY=VALUE or SYSTEM:KEY=VALUE.")
    add_secrets({key: value})
    return (system or None, key), value.strip()


def judge_prompts(entries: Iterable[str], locate: Callable[[str], Path]) -> dict[str | None, Path]:
    """Return each file by its rubric, or by None if it is for all."""
    parts = (entry.rpartition("=") for entry in entries)
    return {rubric.strip() or None: locate(file.strip()) for rubric, _, file in parts}
