"""Opens versioned JSON files, and words pydantic's errors as a place and a cause."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.limits import JSON_DEPTH
from pytest_memops._util.text import one_line

Stored = TypeVar("Stored", bound=BaseModel)
Location = Sequence[str | int]

TOO_DEEP = f"is nested more than {JSON_DEPTH} deep"
#: Our wording for pydantic's types of error. The blanks come from the error's context.
_PLAINER = {
    "value_error": "{error}",
    "json_invalid": f"is broken JSON, or {TOO_DEEP} ({{error}})",
    "missing": "is missing",
    "extra_forbidden": "is not a known key",
    "model_type": "should be a mapping of keys to values",
    "string_too_short": "is empty",
    "too_short": "is empty",
    "string_too_long": "is over the limit of {max_length:,} characters",
    "too_long": "is over the limit of {max_length:,} items",
}


def read_stored(path: Path, model: type[Stored], kind: str) -> Stored:
    try:
        return model.model_validate_json(read_text(path))
    except ValidationError as error:
        for problem in error.errors():
            if problem["loc"] == ("format",) and type(problem["input"]) is int:
                raise InputError(
                    f"{shown(path)}: is a {kind} of format {problem['input']}, which this release "
                    "does not read. Upgrade pytest-memops."
                ) from None
        raise InputError(f"{shown(path)}: is not a {kind}: {describe(error)}") from None


def first_problem(error: ValidationError) -> tuple[Location, str]:
    # A misspelt key also shows as a missing one, and the misspelling is the better clue.
    problem = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    cause = _PLAINER.get(problem["type"], "").format(**problem.get("ctx", {})) or problem["msg"]
    return problem["loc"], one_line(cause.removeprefix("Input "))


def describe(error: ValidationError) -> str:
    location, cause = first_problem(error)
    return f"{dotted(location)} {cause}.".lstrip()


def dotted(location: Location) -> str:
    parts = (f"[{part}]" if isinstance(part, int) else f".{part}" for part in location)
    return one_line("".join(parts).removeprefix("."))
