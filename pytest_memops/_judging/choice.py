"""Multiple choice, which needs no judge: a reply must name exactly one option, the gold."""

import re
from collections.abc import Mapping
from string import ascii_lowercase

from pytest_memops._judging.verdict import Verdict
from pytest_memops._model import Question
from pytest_memops._text import plain

_FINAL = re.compile(r"(?:<(?:final_)?answer>|\\boxed\{)([^<}]*)", re.IGNORECASE)
_EMPHASIS = str.maketrans("", "", '*_`"')
# A bare letter counts only where it cannot be a word, such as the article in "a trip".
_LETTER = r"(?:[b-hB-H]|(?<=\S )A|[aA](?! (?!or\b|and\b|is\b|because\b)\w))\b(?![-'\u2019.]\w)"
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
_DENIED = re.compile(r"\bnot (?:option )?\(?([a-z])\b(?! \w)", re.IGNORECASE)


def chosen(question: Question, answer: str) -> list[str]:
    """The letters that it names plainly; else the options that it spells out; else any capital."""
    said = (_FINAL.findall(answer) or [answer])[-1].translate(_EMPHASIS).strip()
    options = dict(zip(ascii_lowercase, question.options, strict=False))

    def letters(*patterns: re.Pattern[str]) -> set[str]:
        found = " ".join(each for pattern in patterns for each in pattern.findall(said))
        return set(re.findall(r"\b[a-z]\b", found.lower())) & options.keys()

    named = letters(*_NAMINGS) or _spelt_out(options, said) or letters(_CAPITAL)
    return [] if named == letters(_DENIED) else sorted(named)


def _spelt_out(options: Mapping[str, str], said: str) -> set[str]:
    said = plain(said)
    spelt = {letter: plain(text) for letter, text in options.items() if plain(text) in said}
    return {
        letter
        for letter, text in spelt.items()
        if not any(text in longer and text != longer for longer in spelt.values())
    }


def judge_choice(question: Question, answer: str) -> Verdict:
    letters = chosen(question, answer)
    texts = {question.options[ascii_lowercase.index(letter)] for letter in letters}
    choice = " and ".join(f"({letter})" for letter in letters) or "no option"
    gold = ascii_lowercase[question.options.index(question.gold)]
    return Verdict(texts == {question.gold}, f"It chose {choice}. The gold is ({gold}).")
