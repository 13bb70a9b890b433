"""Adds the quotes that a case file's author left out, where YAML would cut or change the text.

YAML takes `#4411` for a comment and `[12,500]` for two items, and says nothing. The case reader and
the editor both parse what `with_quotes` returns, which has the same lines as what was typed.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import yaml

from pytest_memops._util.limits import YAML_DEPTH
from pytest_memops._util.text import MONTHS

LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)

#: Their values are ids, dates and keywords, so `#` after one starts a comment, space or no space.
NOT_TEXT = frozenset(
    {"id", "turn", "evidence", "operations", "after", "before", "take", "file"}
    | {"at", "since", "until", "format", "exact", "needed", "needs_answer", "decoy", "importance"}
    | {"ability", "rubric", "f1", "type", "validity", "draft"}
)

# Most files have none of these, and need not be parsed twice.
_AT_RISK = re.compile(r"#(?![ \t])|[0-9tdh], ?[0-9]|\\u[dD]|:\\|[>|][0-9]")

# A line's text runs up to a `#` that has white space on both sides.
_TEXT = r"#(?![ \t])(?:[^ \t\n\x85\u2028\u2029]|[ \t]++(?!#[ \t]|$))*+"
_REST_OF_LINE = re.compile(rf"[ \t]++{_TEXT}", re.MULTILINE)
_WRAPPED_LINE = re.compile(rf"[ \t]*+\n(?P<indent> *+)(?=#\w)(?!#\w++:\s){_TEXT}", re.MULTILINE)
_OPENING = re.compile(rf":[ \t]++(?P<text>{_TEXT})\s*+", re.MULTILINE)
_HASH_IN_A_LINE = re.compile(r"\S[ \t]++#\S")
_HASH_IN_BRACKETS = re.compile(r"(?<!\S)#(?:[0-9]|\w[^\n]{0,200}[]}])")
_COMPARISON = re.compile(r"[>|][0-9](?=\s*\Z)")

_DIGITS_AND_COMMAS = re.compile(r"(?<![0-9])[0-9]++(?:,[0-9]++)++")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,2}(?:,[0-9]{2})+,[0-9]{3}")
_DECIMAL = re.compile(r"[0-9]+,[0-9]{1,2}")
_DAY_AND_YEAR = re.compile(
    rf"\b(?:{'|'.join(f'{name}|{name[:3]}' for name in MONTHS)})\.? [0-9]{{1,2}}(?:st|nd|rd|th)?"
    r"(?P<comma>,) ?(?:19|20)[0-9]{2}\b",
    re.IGNORECASE,
)

_SURROGATE = re.compile(r"\\u[dD](?=[89a-fA-F])")
_ESCAPE = re.compile(
    r"\\\\|(?P<surrogates>(?:\\u[dD][89a-fA-F][0-9a-fA-F]{2})++)"
    r"|(?<![^\s\"(])(?P<path>[C-F]:(?:\\[abefnrtv][a-z][\w.-]*+)++)"
)


class UnclearTextError(ValueError):
    """Text that has two readings, between which only its author can choose."""

    def __init__(self, text: str, index: int, cause: str) -> None:
        super().__init__(cause)
        self.line = text.count("\n", 0, index) + 1


class _Edit(NamedTuple):
    start: int
    end: int
    text: str


class _Scalar(NamedTuple):
    start: int
    end: int
    is_plain: bool


@dataclass
class _Collection:
    """A list or a mapping that the parser has opened and not yet closed."""

    is_mapping: bool
    is_flow: bool
    column: int
    #: The key that it stands under and, in a mapping, that of the entry being read.
    name: str
    key: str = ""
    children: int = 0
    items: list[_Scalar] = field(default_factory=list)

    @property
    def expects_key(self) -> bool:
        return self.is_mapping and self.children % 2 == 0

    @property
    def expects_text(self) -> bool:
        if not self.is_mapping:
            return self.name not in NOT_TEXT
        return not self.expects_key and (self.name == "facets" or self.key not in NOT_TEXT)


def with_quotes(text: str) -> str:
    """Return YAML that says all that was typed. Bad syntax is left for the parser to name."""
    text = text.lstrip("\ufeff")  # the parser does not count it
    if not _AT_RISK.search(text):
        return text
    pieces, done = [], 0
    for edit in sorted(_QuoteFinder(text).edits()):
        pieces += [text[done : edit.start], edit.text]
        done = edit.end
    return "".join([*pieces, text[done:]])


class _QuoteFinder:
    """Follows the parser through a text, to see what it leaves out and what it parts."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._open: list[_Collection] = []
        self._previous = _Scalar(0, 0, is_plain=False)
        self._is_converted = False

    def edits(self) -> Iterator[_Edit]:
        # The parser refuses the escapes in which JSON writes an emoji. These are as long.
        events = yaml.parse(_SURROGATE.sub(r"\\u0", self._text), Loader=LOADER)
        try:
            for event in events:
                yield from self._follow(event)
                if len(self._open) > YAML_DEPTH + 1:
                    return
        except yaml.MarkedYAMLError as error:
            start = max(self._previous.end - 1, 0)
            end = error.problem_mark.index if error.problem_mark else start
            if cut := _HASH_IN_A_LINE.search(self._text, start, end):
                raise self._cut_at(cut.end()) from None
        except yaml.YAMLError:
            return

    def _follow(self, event: yaml.Event) -> Iterator[_Edit]:
        assert event.start_mark
        assert event.end_mark
        is_plain = isinstance(event, yaml.ScalarEvent) and not event.style
        span = _Scalar(event.start_mark.index, event.end_mark.index, is_plain)
        parent = self._open[-1] if self._open else None
        if parent and parent.is_flow:
            self._check_gap(parent, span)
        if isinstance(event, yaml.CollectionStartEvent):
            is_mapping = isinstance(event, yaml.MappingStartEvent)
            name = (parent.key or parent.name) if parent else ""
            column = event.start_mark.column
            self._open.append(_Collection(is_mapping, bool(event.flow_style), column, name))
        elif isinstance(event, yaml.CollectionEndEvent):
            yield from self._joined_items(self._open.pop())
            if self._open:
                self._open[-1].children += 1
        elif parent and isinstance(event, yaml.ScalarEvent):
            yield from self._scalar(event, span, parent)
            parent.children += 1
        self._previous = span

    def _scalar(
        self, event: yaml.ScalarEvent, span: _Scalar, parent: _Collection
    ) -> Iterator[_Edit]:
        if parent.expects_key:
            parent.key = event.value.lower()
        elif parent.key == "exact":
            self._is_converted = event.value == "true"
        if event.style == '"':
            yield from self._escapes(span)
        if not parent.expects_text or event.anchor or event.tag:
            return
        if parent.is_flow:
            if not parent.is_mapping:
                parent.items.append(span)
        elif span.is_plain:
            yield from self._whole_text(span, parent)
        elif not event.value and (found := _COMPARISON.match(self._text, span.start, span.end)):
            yield self._quoted(*found.span())  # `>5` would open an empty block

    def _whole_text(self, span: _Scalar, parent: _Collection) -> Iterator[_Edit]:
        start, end = span.start, span.end
        if start < end and (opening := _OPENING.fullmatch(self._text, self._previous.end, start)):
            start = opening.start("text")
        if rest := _REST_OF_LINE.match(self._text, end):
            end = rest.end()
        while start < end and (line := _WRAPPED_LINE.match(self._text, end)):
            if len(line["indent"]) <= parent.column:
                break
            end = line.end()
        if (start, end) != (span.start, span.end):
            typed = self._text[start:end]
            yield self._quoted(end - len(typed.lstrip()), end)

    def _check_gap(self, parent: _Collection, span: _Scalar) -> None:
        """Refuse a `#` in brackets, where it may hide commas and further items."""
        start = self._previous.end
        is_text = (parent.key or parent.name) not in NOT_TEXT
        if is_text and self._previous.is_plain and _REST_OF_LINE.match(self._text, start):
            raise self._cut_at(start)
        if hidden := _HASH_IN_BRACKETS.search(self._text, start, span.start):
            raise self._cut_at(hidden.start())

    def _joined_items(self, collection: _Collection) -> Iterator[_Edit]:
        """Quote as one item those that a comma inside a number or a date has parted."""
        gaps = {a.end: self._text[a.end : b.start] for a, b in pairwise(collection.items)}
        is_spaced = any(gap != "," for gap in gaps.values())
        if not gaps or (collection.name == "options" and not is_spaced):  # one option is no choice
            return
        inner = {*self._inner_commas(collection.items, set(gaps), is_spaced=is_spaced)}
        start = None
        for item in collection.items:
            if item.end in inner and start is None:
                start = item.start
            elif item.end not in inner and start is not None:
                yield self._quoted(start, item.end)
                start = None

    def _inner_commas(
        self, items: list[_Scalar], between: set[int], *, is_spaced: bool
    ) -> Iterator[int]:
        start, end = items[0].start, items[-1].end
        for date in _DAY_AND_YEAR.finditer(self._text, start, end):
            yield date.start("comma")
        for number in _DIGITS_AND_COMMAS.finditer(self._text, start, end):
            commas = [number.start() + n for n, mark in enumerate(number[0]) if mark == ","]
            is_decimal = _DECIMAL.fullmatch(number[0])
            if _THOUSANDS.fullmatch(number[0]) or (is_decimal and is_spaced):
                yield from commas
            elif is_decimal and commas[0] in between:
                raise UnclearTextError(
                    self._text,
                    number.start(),
                    f"{number[0]} could be one number or two. Put the item in quotes, or a space "
                    "after the comma.",
                )

    def _escapes(self, span: _Scalar) -> Iterator[_Edit]:
        for escape in _ESCAPE.finditer(self._text, span.start, span.end):
            if halves := escape["surrogates"]:
                units = json.loads(f'"{halves}"').encode("utf-16", "surrogatepass")
                yield _Edit(*escape.span(), units.decode("utf-16", "replace"))
            # "C:\temp" is a path. After "C:" a line break is as likely, and a dataset has tabs.
            path = escape["path"] or ""
            if path.count("\\") > path.count("\\n") and not self._is_converted:
                yield _Edit(*escape.span(), path.replace("\\", "\\\\"))

    def _quoted(self, start: int, end: int) -> _Edit:
        return _Edit(start, end, "'{}'".format(self._text[start:end].replace("'", "''")))

    def _cut_at(self, index: int) -> UnclearTextError:
        cause = (
            '"#" would cut this text short. Put the text in quotes, or start a comment with "# ".'
        )
        return UnclearTextError(self._text, index, cause)
