"""Tells the copies of a history from rewritings of it. A copy is looked up, and needs no model.

A system may put a label or a date in front, join turns, wrap them in JSON, change their case, or
cut them anywhere. So texts are compared clause by clause, in their normal form.
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import takewhile

from pytest_memops._core.model import History
from pytest_memops._scoring.values import negates, normal_form
from pytest_memops._util.text import MONTHS, WEEKDAYS, encodable

#: A clause of this many characters is not said twice by chance.
LONG = 40

_CLAUSE_END = re.compile(
    r"""(?<=[.!?:])\s|(?<=[\u3002\uff01\uff1f\uff1a])|\s-\s|</?[A-Za-z][^<>]{0,200}>"""
    r"""|[\n\u2028\t\[\](){}|"\u201c\u201d]"""
)
_JSON_ESCAPES = re.compile(r'(?:\\u[0-9a-fA-F]{4}|\\[nrt"/])+')
_LABEL_END = re.compile(r"[:\]|)>-] +|\t")
_LABEL_CHARACTERS, _LABEL_WORDS = 120, 8
_LABEL_VOCABULARY = """
    user human assistant ai bot system said says wrote on at am pm utc none null session turn
    conversation message memory note date time timestamp role speaker content text id score
    the of from according to remembered recorded
"""
_IN_A_LABEL = {
    *_LABEL_VOCABULARY.split(),
    *(name[:length].lower() for name in (*MONTHS, *WEEKDAYS) for length in (3, None)),
}
#: If this share of a line's words are copied, only the rest of it can be a rewriting.
_MOSTLY = 0.8
_FEWEST_COPIED = 3


@dataclass(frozen=True, slots=True)
class Clause:
    """A sentence, or the part of one between colons, brackets or quotation marks."""

    text: str
    #: Its normal form.
    form: str

    @property
    def is_question(self) -> bool:
        return self.text.endswith(("?", "\uff1f"))


@dataclass(frozen=True, slots=True)
class Line:
    """One line of a recall, sorted into what it copies and what it rewrites."""

    #: The normal forms of the clauses that it has whole.
    whole: tuple[str, ...] = ()
    #: Those of its clauses that may have been cut, without spaces, since a cut can split a word.
    fragments: tuple[str, ...] = ()
    #: The line of the history that it is, if it is just one.
    original: str | None = None
    rewritten: str = ""


@lru_cache(maxsize=20_000)
def clauses(text: str) -> tuple[Clause, ...]:
    parts = [part.strip() for part in _CLAUSE_END.split(text)]
    worded = [part for part in parts if any(map(str.isalnum, part))] or [text.strip()]
    return tuple(Clause(part, normal_form(part).strip()) for part in worded if part)


def lines(text: str) -> list[str]:
    return [line for line in map(str.strip, text.splitlines()) if line]


def without_labels(line: str) -> Iterator[tuple[str, str]]:
    """Yield each way to read the line as a label and its text, the first with no label."""
    yield "", line
    for end in _LABEL_END.finditer(line, 0, _LABEL_CHARACTERS):
        yield line[: end.end()], line[end.end() :]


class Originals:
    """A history's text. Each index is built when it is first needed, and most never are."""

    def __init__(self, history: History) -> None:
        self._turns = [turn for session in history.sessions for turn in session.turns]
        self._read: dict[str, Line] = {}
        self._unlabelled: dict[str, list[str]] = {}
        self._labels: dict[str, bool] = {}

    def read(self, line: str) -> Line:
        if line not in self._read:
            self._read[line] = self._as_quoted(line) or self._as_clauses(line)
        return self._read[line]

    def after_plain_labels(self, line: str) -> list[str]:
        """Return the line, and what is left of it after each label that is surely one."""
        if line not in self._unlabelled:
            readings = takewhile(lambda each: self._is_known_label(each[0]), without_labels(line))
            self._unlabelled[line] = [text for _, text in readings]
        return self._unlabelled[line]

    def is_label(self, text: str) -> bool:
        """Return whether it holds only what labels do: speakers, dates, numbers and their like."""
        if not any(map(str.isalnum, text)):
            return True
        return self._is_cut_name(text) or all(map(self._is_label_word, normal_form(text).split()))

    def may_be_label(self, text: str) -> bool:
        return self.is_label(text) or (len(text.split()) <= _LABEL_WORDS and not negates(text))

    def _is_known_label(self, text: str) -> bool:
        if text not in self._labels:
            self._labels[text] = self.is_label(text)
        return self._labels[text]

    def _as_quoted(self, line: str) -> Line | None:
        """Return the reading of a line that, after its label, is in the history as it stands."""
        readings = list(without_labels(line))
        for label, text in readings:
            if text in self._lines and self.may_be_label(label):
                return Line(whole=tuple(each.form for each in clauses(text)), original=text)
        for label, text in readings:
            if text and self.is_label(label) and " ".join(text.split()) in self._text:
                forms = [each.form for each in clauses(text)]
                ends = forms[:1] + forms[1:][-1:]
                return Line(whole=tuple(forms), fragments=tuple(map(unspaced, ends)))
        return None

    def _as_clauses(self, line: str) -> Line:
        parts = clauses(self._speaker_label.sub(r"\n\g<0>", unescaped(line)))
        known = [self._whole_clauses(part) for part in parts]
        whole = tuple(form for forms in known for form in forms)
        # What stands before a copy may be its label, but "Noted" is in any history by chance.
        is_copy = len(" ".join(whole).split()) >= _FEWEST_COPIED
        first = next((n for n, forms in enumerate(known) if forms and is_copy), 0)
        fragments, unknown, follows_fragment = [], [], False
        for n, part in enumerate(parts):
            is_label = self.is_label(part.text)
            is_open = not known[n] and (not is_label or (len(parts) == 1 and part.text.isalpha()))
            # Two in a row are a key and its value, each of which the history happens to say.
            is_fragment = is_open and not follows_fragment and self._is_fragment(part, line)
            if is_fragment:
                fragments.append(unspaced(part.form))
            elif is_open and not is_label and not (n < first and self.may_be_label(part.text)):
                unknown.append(part.text)
            follows_fragment = is_fragment and not part.text.endswith((".", "!", "?"))
        if not unknown:
            original = self._line_forms.get(" ".join(whole))
            return Line(whole, tuple(fragments), original)
        if len(" ".join(whole).split()) >= _MOSTLY * len(line.split()) > LONG:
            return Line(whole, tuple(fragments), rewritten=" ".join(unknown))
        return Line(rewritten=line)

    def _whole_clauses(self, clause: Clause) -> list[str]:
        """Return the history's clauses that it is made of, with label words between them."""
        if clause.form in self._clauses:
            # A statement that has become a question is no copy.
            return [clause.form] if self._clauses[clause.form] or not clause.is_question else []
        words, found, start = clause.form.split(), [], 0
        while start < len(words):
            sizes = self._sizes.get(words[start], ())
            runs = (" ".join(words[start : start + size]) for size in sizes)
            if run := next((each for each in runs if each in self._clauses), None):
                found.append(run)
                start += len(run.split())
            elif self._is_label_word(words[start]):
                start += 1
            else:
                return []
        return found

    def _is_fragment(self, clause: Clause, line: str) -> bool:
        """Return whether it was cut from a clause. "Moved to Oslo" is not, from "I moved to..."."""
        *words, last = clause.text.split()
        if not (words and line.endswith(last) and self._is_cut_name(last)):  # the next turn's, cut
            words.append(last)
        if line.islower() or line.isupper():
            return unspaced(normal_form(" ".join(words))) in self._unspaced_text
        return " ".join(words) in self._text

    def _is_cut_name(self, text: str) -> bool:
        form = normal_form(text).strip()
        return any(name.startswith(form) or name.endswith(form) for name in self._speakers)

    def _is_label_word(self, word: str) -> bool:
        return any(map(str.isdigit, word)) or word in _IN_A_LABEL or word in self._speakers

    @cached_property
    def _speakers(self) -> set[str]:
        return set(normal_form(" ".join({turn.speaker for turn in self._turns})).split())

    @cached_property
    def _speaker_label(self) -> re.Pattern[str]:
        """Finds where a turn begins, also after one that ends in no full stop."""
        names = {name for turn in self._turns for name in (turn.speaker, turn.role)}
        return re.compile(rf"\b(?:{'|'.join(map(re.escape, sorted(names)))}):", re.IGNORECASE)

    @cached_property
    def _lines(self) -> set[str]:
        return {line for turn in self._turns for line in lines(turn.content)}

    @cached_property
    def _text(self) -> str:
        return " ".join(" ".join(turn.content for turn in self._turns).split())

    @cached_property
    def _unspaced_text(self) -> str:
        return unspaced(normal_form(self._text))

    @cached_property
    def _line_forms(self) -> dict[str, str]:
        return {" ".join(each.form for each in clauses(line)): line for line in sorted(self._lines)}

    @cached_property
    def _clauses(self) -> dict[str, bool]:
        """Whether each clause, by its normal form, is ever a question."""
        found = defaultdict[str, bool](bool)
        for clause in (clause for line in self._lines for clause in clauses(line)):
            found[clause.form] |= clause.is_question
        return dict(found)

    @cached_property
    def _sizes(self) -> dict[str, list[int]]:
        """The lengths, longest first, of the clauses that begin with each word."""
        sizes = defaultdict[str, set[int]](set)
        for words in filter(None, map(str.split, self._clauses)):
            sizes[words[0]].add(len(words))
        return {word: sorted(lengths, reverse=True) for word, lengths in sizes.items()}


def unescaped(line: str) -> str:
    """Return text with the escapes of JSON spelt out."""
    return encodable(_JSON_ESCAPES.sub(lambda run: json.loads(f'"{run[0]}"'), line))


def unspaced(form: str) -> str:
    return form.replace(" ", "")
