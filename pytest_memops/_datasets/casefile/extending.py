"""Adds questions to the text of a case file, and keeps all else as its author wrote it."""

from itertools import count
from pathlib import Path
from typing import Any

from pytest_memops._core.model import Case
from pytest_memops._datasets.casefile.reader import is_exact, sessions_as_listed
from pytest_memops._datasets.casefile.rewriting import dumped, parse, rewritten_file, value_of
from pytest_memops._datasets.casefile.writer import as_content, as_yaml, file_stem
from pytest_memops._datasets.casefile.yaml_text import YamlText


def extended_text(path: Path, case: Case) -> str:
    """Return the file's text with the questions that `case` has after the file's own."""
    source = YamlText(path)
    content: Any = source.value
    if "filler" in content:  # the copy would not find its file, so it is written out
        return as_yaml(case, content.get("description", ""), exact=True)
    turns = {
        turn.id: entry
        for session, listed in zip(sessions_as_listed(source), content["sessions"], strict=True)
        for turn, entry in zip(session.turns, listed["turns"], strict=True)
    }
    taken = {entry.get("id") for entry in turns.values()}

    def named(turn_id: str) -> str:
        names = (f"{turn_id}-{n}" if n > 1 else turn_id for n in count(1))
        return str(turns[turn_id].setdefault("id", next(n for n in names if n not in taken)))

    own = content.get("questions") or []
    written = as_content(case, "", exact=is_exact(content))["questions"]
    assert isinstance(written, list)
    added: Any = value_of(parse("".join(dumped(written[len(own) :], 0))))
    for question in (each for each in added if "evidence" in each):
        question["evidence"] = [
            named(each) if isinstance(each, str) else each | {"turn": named(each["turn"])}
            for each in question["evidence"]
        ]
    if added:
        content["questions"] = [*own, *added]
    if file_stem(case.id) != case.id:  # its questions' ids start with its name
        content.setdefault("name", case.id)
    return rewritten_file(path.read_bytes().decode(), content)
