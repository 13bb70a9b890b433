"""Pydantic's findings, said as a place and a cause."""

from collections.abc import Sequence

from pydantic import ValidationError

from pytest_memops._limits import JSON_DEPTH
from pytest_memops._text import one_line

Location = Sequence[str | int]

TOO_DEEP = f"is nested more than {JSON_DEPTH} deep"

_PLAINER = {
    "missing": "is missing",
    "extra_forbidden": "is not a known key",
    "model_type": "should be a mapping of keys to values",
    "string_too_short": "is empty",
    "too_short": "is empty",
    "string_too_long": "is over the limit of {max_length:,} characters",
    "too_long": "is over the limit of {max_length:,} items",
}


def first_problem(error: ValidationError) -> tuple[Location, str]:
    # A misspelt key also shows as a missing one, and the misspelling is the better clue.
    problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    if problem["type"] == "json_invalid" and "recursion limit" in problem["msg"]:
        return problem["loc"], TOO_DEEP
    cause = _PLAINER.get(problem["type"], "").format(**problem.get("ctx", {})) or problem["msg"]
    return problem["loc"], one_line(cause.removeprefix("Value error, ").removeprefix("Input "))


def describe(error: ValidationError) -> str:
    location, cause = first_problem(error)
    return f"{dotted(location)} {cause}.".lstrip()


def dotted(location: Location) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return one_line("".join(parts).removeprefix("."))
