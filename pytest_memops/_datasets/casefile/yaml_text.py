"""YAML in which every value stays the text that was typed, and remembers its line."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml
from yaml.reader import ReaderError

from pytest_memops._datasets.casefile.yaml_quoting import LOADER, UnclearTextError, with_quotes
from pytest_memops._util.errors import InputError
from pytest_memops._util.files import read_text, shown
from pytest_memops._util.limits import CASE_FILE_MB, YAML_DEPTH
from pytest_memops._util.text import one_line
from pytest_memops._util.validation import Location

_TOO_DEEP = f"is nested more than {YAML_DEPTH} deep."
# The parser reads ahead within a line, so it can reach a limit of its own before we reach ours.
_MANY_BRACKETS = re.compile(rf"(?:[\[{{][^][{{}}]*+){{{YAML_DEPTH + 1}}}")


class YamlText:
    """A YAML file's value, built from parser events, since loaders let a repeated key win."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: dict[tuple[str | int, ...], int] = {}
        text = read_text(path, CASE_FILE_MB)
        try:
            self._events: Iterator[yaml.Event] = yaml.parse(with_quotes(text), Loader=LOADER)
            self.value = self._document()
        except UnclearTextError as error:
            raise InputError(f"{shown(path)}:{error.line}: {error}") from None
        except yaml.MarkedYAMLError as error:
            line = error.problem_mark.line + 1 if error.problem_mark else 1
            raise InputError(f"{shown(path)}:{line}: {_explain(error, text, line)}") from None
        except ReaderError as error:
            line = text.count("\n", 0, text.find(chr(error.character))) + 1
            cause = f'has a control character. Write it as "\\u{error.character:04x}", in quotes.'
            raise InputError(f"{shown(path)}:{line}: {cause}") from None

    def error(self, location: Location, cause: str, subject: str = "") -> InputError:
        """Return an error at that place, or at the nearest one above it that exists."""
        places = (tuple(location[:length]) for length in range(len(location), -1, -1))
        line = next((self._lines[place] for place in places if place in self._lines), 1)
        return InputError(f"{shown(self._path)}:{line}: {one_line(f'{subject} {cause}')}")

    def _document(self) -> object:
        documents = [
            self._node(next(self._events), ())
            for event in self._events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
        documents = [document for document in documents if document]
        if not documents:
            raise self.error((), "is empty.")
        if len(documents) > 1:
            raise self.error((), "holds several documents. Give each its own file.")
        return documents[0]

    def _node(self, event: yaml.Event, place: tuple[str | int, ...]) -> object:
        self._lines.setdefault(place, _line(event))
        if len(place) > YAML_DEPTH:
            raise self.error(place, _TOO_DEEP)
        if isinstance(event, yaml.AliasEvent) or _has_anchor_or_tag(event):
            raise self.error(place, "text that starts with *, & or ! must be in quotes.")
        if isinstance(event, yaml.ScalarEvent):
            return event.value
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._node(item, (*place, n)) for n, item in enumerate(self._children())]
        return self._mapping(place, is_flow=bool(getattr(event, "flow_style", False)))

    def _mapping(self, place: tuple[str | int, ...], *, is_flow: bool) -> dict[str, object]:
        mapping: dict[str, object] = {}
        for event in self._children():
            if not isinstance(event, yaml.ScalarEvent):
                raise self.error(place, "a key must be plain text.")
            key = event.value.lower()
            self._lines[*place, key] = _line(event)
            if key in mapping:
                raise self.error((*place, key), f'"{key}" is given twice. Is a "- " missing?')
            value = next(self._events)
            if is_flow and _has_no_colon(event, value):
                cause = f'a comma cuts off "{event.value}". In braces, quote text that holds one.'
                raise self.error((*place, key), cause)
            mapping[key] = self._node(value, (*place, key))
        return mapping

    def _children(self) -> Iterator[yaml.Event]:
        while not isinstance(event := next(self._events), yaml.CollectionEndEvent):
            yield event


def _explain(error: yaml.MarkedYAMLError, text: str, line: int) -> str:
    """Return the cause and likeliest mend of bad syntax, which may show a line after its cause."""
    near = text.split("\n", line)[max(line - 2, 0) : line]
    if any(map(_MANY_BRACKETS.search, near)):
        return _TOO_DEEP
    if any(each.startswith("```") for each in near):
        return f"{error.problem}. Delete the ``` line, which is Markdown."
    if any(":\xa0" in each or each.lstrip(" -").startswith("\xa0") for each in near):
        return f"{error.problem}. Replace the no-break spaces here with plain ones."
    return f'{error.problem}. Indent with spaces, and quote text that holds ": ".'


def _line(event: yaml.Event) -> int:
    return event.start_mark.line + 1 if event.start_mark else 1


def _has_no_colon(key: yaml.Event, value: yaml.Event) -> bool:
    """Return whether a key stands alone, as `world` does in `{user: Hello, world}`."""
    return bool(key.end_mark and value.end_mark and key.end_mark.index == value.end_mark.index)


def _has_anchor_or_tag(event: yaml.Event) -> bool:
    return bool(getattr(event, "anchor", None) or getattr(event, "tag", None))
