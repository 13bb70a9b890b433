"""Finds the questions that a machine drafted, and nobody has yet reviewed."""

from functools import lru_cache
from pathlib import Path

from pydantic import BaseModel, ValidationError

from pytest_memops._datasets.casefile.reader import is_case_file
from pytest_memops._datasets.casefile.yaml_text import YamlText
from pytest_memops._ui.root import Root
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text
from pytest_memops._util.limits import CASE_FILE_MB
from pytest_memops._util.validation import describe


class _Question(BaseModel):
    id: str
    draft: bool = False


class _Case(BaseModel):
    questions: list[_Question] = []


def drafts_under(root: Root, path: str) -> dict[str, object]:
    """Return the drafts of a case file or of a folder, and why any file could not be read."""
    top = root.locate(path)
    files = (file for _, files in root.folders() for file in files if is_case_file(file))
    drafts, errors = list[dict[str, str]](), []
    for file in (file for file in files if file.is_relative_to(top)):
        name, stat = root.name_of(file), file.stat()
        try:
            ids = _drafted(file, (stat.st_mtime_ns, stat.st_size))
            drafts += [{"path": name, "id": each} for each in ids]
        except ValidationError as error:
            errors.append(f"{name}: {describe(error)}")
        except InputError as error:
            errors.append(str(error))
    return {"drafts": drafts, "errors": errors}


@lru_cache(maxsize=16_384)
def _drafted(file: Path, version: object) -> tuple[str, ...]:
    """Return the ids of a file's drafts. `version` only tells a changed file from a cached one."""
    if "draft" not in read_text(file, CASE_FILE_MB).lower():
        return ()
    questions = _Case.model_validate(YamlText(file).value).questions
    return tuple(question.id for question in questions if question.draft)
