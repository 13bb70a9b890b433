"""Opens the versioned JSON files that this package writes."""

from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from pytest_memops._errors import InputError
from pytest_memops._files import read_text, shown
from pytest_memops._limits import FILE_MB
from pytest_memops._validation import describe

Stored = TypeVar("Stored", bound=BaseModel)


def read_stored(path: Path, model: type[Stored], kind: str) -> Stored:
    try:
        return model.model_validate_json(read_text(path, FILE_MB))
    except ValidationError as error:
        for problem in error.errors():
            if problem["loc"] == ("format",) and type(problem["input"]) is int:
                raise InputError(
                    f"{shown(path)}: is a {kind} of format {problem['input']}, which this release "
                    "does not read. Upgrade pytest-memops."
                ) from None
        raise InputError(f"{shown(path)}: is not a {kind}: {describe(error)}") from None
