"""Multiple choice, which needs no judge: a reply must settle on exactly one option, the gold."""

import re
from collections.abc import Iterator, Mapping
from enum import IntEnum
from string import ascii_lowercase
from typing import NamedTuple

from pytest_memops._core.model import Question
from pytest_memops._core.protocol import Judgement
from pytest_memops._util.text import plain, words

_FINAL = re.compile(r"(?:<(?:final_)?answer>|\\boxed\{)([^<}]*)", re.IGNORECASE)
_EMPHASIS = str.maketrans("\u2019", "'", '*_`"')
# A bare letter counts only where it cannot be a word, such as the article in "a trip".
_LETTER = r"(?:[b-hB-H]|(?<=\S )A|[aA](?! (?!or\b|and\b|is\b|because\b)\w))\b(?![-'.]\w)"
_LETTERS = rf"{_LETTER}(?:\s?(?:,|/|or|and|, or|, and)\s?{_LETTER}){{0,7}}"
_NAMINGS = (
    re.compile(r"(?<!\w)[(\[]([a-zA-Z])[)\]]"),
    re.compile(rf"^ ?({_LETTERS})(?:[).:!,]| - | ?$)", re.MULTILINE),
    re.compile(
        r"\b(?i:options?|choices?|letter|answer|choose|pick|select|go with)"
        rf"(?i: is| would be)?:?\s{{1,3}}({_LETTERS})"
    ),
)
_CAPITAL = re.compile(rf"(?<![\w'.-])(?=[A-H])({_LETTER})")
_ONE_LETTER = re.compile(r"\b[a-zA-Z]\b")

#: How many characters before a mention can say what is thought of it.
_REACH = 80
_NOUN = r"(?:(?:the )?(?:option|choice|letter|answer)s? )?"
_CHOOSE = r"(?:choos|chos|pick|select|go|recommend|suggest|say|prefer|opt|settl)(?:e|ed|ing)?"
_BETWEEN = (
    rf"(?:{_CHOOSE}|be|been|have|is|it|it's|that|that's|think|believe|to|with|for|the|right|correct"
    r"|best|answer|option|choice|either|possibly|really|ever|would|could|can|i|i'd|we)"
)
_REJECTED_BEFORE = re.compile(
    rf"(?:n't|\b(?:not|cannot|never|no way|doubt)(?: {_BETWEEN}){{0,6}}|n't(?: {_BETWEEN}){{1,6}}"
    r"|\b(?:neither|nor|than|instead of|over|unlike|except|(?:anything|all) but"
    r"|rul(?:e|es|ed|ing) out|(?:eliminat|exclud|reject|avoid|discard|dismiss)(?:e|es|s|ed|ing)?"
    rf"|(?:wrong|incorrect) (?:answer|option|choice)(?: is|:))) {_NOUN}$",
    re.IGNORECASE,
)
_IS = r"(?:is|are|was|seems?|looks?|sounds?|would be|must be|can be)(?: (?:\w+ly|also|just))?"
_GOOD = r"(?:the |my )?(?:best|better|right|correct|answer|choice|pick|most \w+)"
_REJECTED_AFTER = re.compile(
    rf"\)? ?(?:[-:?] )?(?:{_IS} )?(?:wrong|incorrect|false|unlikely|impossible|unsuitable|ruled out"
    r"|eliminated|excluded|(?:out|no|nope)(?= ?(?:[.,;!\n]|$)))\b"
    r"|\)? (?:is|are|was|does|do|would|could|can|ca|wo|will)(?: \w+ly)?(?: ?not|n't)(?: be| seem)?"
    rf"(?: (?:{_GOOD}|it|true|a (?:good|fit|match)|suitable|fit|work|apply|match|suit|make sense)\b"
    r"|(?= ?(?:[.,;!\n]|$)))",
    re.IGNORECASE,
)
_PICKED_BEFORE = re.compile(
    rf"(?:(?:^|[.,;:!\n] ?|\b(?:i|we|so|but)(?:'\w+)? (?:(?:would|will|am|still|\w+ly) ){{0,2}})"
    rf"{_CHOOSE}(?: with| for| on)?"
    r"|\b(?:answer|choice|pick|(?:best|right|correct) (?:option|one|fit|match))"
    rf"(?: is| would be| must be|:)|\b(?:must|has to) be|\bleaves|\bleaving):?\s{{1,3}}{_NOUN}$",
    re.IGNORECASE,
)
_PICKED_AFTER = re.compile(
    rf"\)? (?:{_IS} {_GOOD}|(?:fits|suits|matches|works)(?: \w+){{0,2}} (?:best|better)"
    r"|it is|wins)\b",
    re.IGNORECASE,
)
_CONCEDED_AFTER = re.compile(
    rf"\)? {_IS} (?:a )?(?:close|tempting|plausible|possible|appealing|reasonable)\b", re.IGNORECASE
)
_SECOND_THOUGHT = re.compile(
    r"\b(?:actually|wait|final(?:ly)?|on (?:second thoughts?|reflection)|correction|i mean)\b",
    re.IGNORECASE,
)
_LISTED = re.compile(
    r"\)?[ ,]{0,2}(?:(?P<word>/|or|nor|and)|(?<=, )|(?<=,)) ?(?:(?:maybe|perhaps|possibly|else) )?"
    rf"{_NOUN}|\)?[.,]? (?:or )?(?:maybe|perhaps|possibly) {_NOUN}|\)?\. or {_NOUN}",
    re.IGNORECASE,
)
_SAME_OPTION = re.compile(r"[ ).:,(-]{0,4}")
_STARTS_A_CLAUSE = re.compile(r"\)? (?:is|are|was|seems?|does|would|can)", re.IGNORECASE)


class _Form(IntEnum):
    """How an option is named, from the plainest."""

    LETTER = 0
    TEXT = 1
    CAPITAL = 2


class _Mention(NamedTuple):
    start: int
    end: int
    form: _Form
    letters: set[str]


def chosen(question: Question, answer: str) -> list[str]:
    """Return the letters that a reply picks outright; else those it names and does not reject."""
    said = (_FINAL.findall(answer) or [answer])[-1].translate(_EMPHASIS).strip()
    options = dict(zip(ascii_lowercase, question.options, strict=False))
    named: dict[str, _Form] = {}
    picked, rejected, conceded = set[str](), set[str](), set[str]()
    previous_end = 0
    for mention in _lists(said, _mentions(said, options)):
        before = _before(said, mention)
        if _REJECTED_BEFORE.search(before) or _REJECTED_AFTER.match(said, mention.end):
            rejected |= mention.letters
            picked -= mention.letters
        elif _PICKED_BEFORE.search(before) or _PICKED_AFTER.match(said, mention.end):
            if _SECOND_THOUGHT.search(said, previous_end, mention.start):
                picked.clear()
            picked |= mention.letters
        elif _CONCEDED_AFTER.match(said, mention.end):
            conceded |= mention.letters
        for letter in mention.letters:
            named[letter] = min(mention.form, named.get(letter, mention.form))
        previous_end = mention.end
    left = named.keys() - rejected
    plainest = min((named[letter] for letter in left), default=None)
    left = {letter for letter in left if named[letter] is plainest}
    return sorted(picked or left - conceded or left)


def _before(said: str, mention: _Mention) -> str:
    return said[max(mention.start - _REACH, 0) : mention.start]


def _mentions(said: str, options: Mapping[str, str]) -> list[_Mention]:
    """Return each place that names an option, in order. "Plan B" does not name option (b)."""
    found = [*_spelt_out(said, options)]
    for form, patterns in ((_Form.LETTER, _NAMINGS), (_Form.CAPITAL, [_CAPITAL])):
        for match in (match for pattern in patterns for match in pattern.finditer(said)):
            for letter in _ONE_LETTER.finditer(said, *match.span(1)):
                span = match.span() if match[0][0] in "([" else letter.span()
                if letter[0].lower() in options:
                    found.append(_Mention(*span, form, {letter[0].lower()}))
    apart: list[_Mention] = []
    for mention in sorted(found, key=lambda each: (each.start, -each.end, each.form)):
        if not apart or mention.start >= apart[-1].end:
            apart.append(mention)
    return apart


def _spelt_out(said: str, options: Mapping[str, str]) -> Iterator[_Mention]:
    whole = plain(said)
    for letter, text in options.items():
        if plain(text) not in whole:
            continue
        spelling = r"[\W_]*+".join(map(re.escape, words(text))) or re.escape(text)
        spans = [m.span() for m in re.finditer(rf"(?i)(?<![a-z0-9]){spelling}(?![a-z0-9])", said)]
        alike = {other for other in options if plain(options[other]) == plain(text)}
        # Folding can change a spelling, as from ß to ss. It is then named, but at no known place.
        for span in spans or [(len(said), len(said))]:
            yield _Mention(*span, _Form.TEXT, {letter, *alike})


def _lists(said: str, mentions: list[_Mention]) -> list[_Mention]:
    """Join the mentions of which one thing is said, as in "not (a) or (b)" and "(c) Chess"."""
    joined = mentions[:1]
    for index, mention in enumerate(mentions[1:], 1):
        last = joined[-1]
        gap = said[last.end : mention.start]
        is_same = mention.letters <= last.letters and _SAME_OPTION.fullmatch(gap)
        if is_same or _continues(said, last, mention, mentions[index + 1 : index + 2]):
            form = min(last.form, mention.form)
            joined[-1] = _Mention(last.start, mention.end, form, last.letters | mention.letters)
        else:
            joined.append(mention)
    return joined


def _continues(said: str, last: _Mention, mention: _Mention, following: list[_Mention]) -> bool:
    link = _LISTED.fullmatch(said, last.end, mention.start)
    if not link or mention.form > last.form:
        return False
    before = _before(said, last)
    is_rejected = _REJECTED_BEFORE.search(before)
    if (is_rejected or _PICKED_BEFORE.search(before)) and _STARTS_A_CLAUSE.match(said, mention.end):
        return False
    if is_rejected and not link["word"]:  # "not (a), (c)" ends there; "not (a), (b) or (c)" goes on
        return any(_LISTED.fullmatch(said, mention.end, each.start) for each in following)
    return True


def judge_choice(question: Question, answer: str) -> Judgement:
    letters = chosen(question, answer)
    texts = {question.options[ascii_lowercase.index(letter)] for letter in letters}
    choice = " and ".join(f"({letter})" for letter in letters) or "no option"
    gold = ascii_lowercase[question.options.index(question.gold)]
    return Judgement(texts == {question.gold}, f"It chose {choice}. The gold is ({gold}).")
