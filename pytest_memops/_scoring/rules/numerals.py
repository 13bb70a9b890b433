"""Rewrites English numbers as digits, so that other rules meet one spelling."""

import re

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth "
    "fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_VALUES = {word: n for n, word in enumerate(_BELOW_TWENTY.split())} | {
    word: 10 * n for n, word in enumerate(_TENS.split(), start=2)
}
_RANKS = {word: n for n, word in enumerate(_ORDINALS.split(), start=1)} | {"thirtieth": 30}
_SCALES = {"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9}

_DIGIT = "|".join(_BELOW_TWENTY.split()[1:10])
_SMALL = rf"(?:(?:{'|'.join(_TENS.split())})[ -](?:{_DIGIT})|{'|'.join(_VALUES)})\b"
_SCALE = rf"(?:{'|'.join(_SCALES)})\b"
_CARDINAL = re.compile(
    rf"\b(?:{_SMALL}|a|[0-9]{{1,6}}(?:\.[0-9]{{1,6}})?)"
    rf"(?: {_SCALE}(?:(?: and)? {_SMALL})?){{1,6}}|\b{_SMALL}"
)
_ORDINAL = re.compile(rf"\b(?:(twenty|thirty)[ -])?({'|'.join(_RANKS)})\b")
_IDIOMS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=[0-9]),(?=[0-9]{3}(?![0-9]))", ""),
        (r"(?<=[0-9]) point (?=[0-9])", "."),
        (r"(?<=\$)([0-9]{1,4})k\b", r"\g<1>000"),
        (r"(?<!at )\bonce(?= a | per | every | or |[.,]|$)", "1 time"),
        (r"\bhalf a dozen\b", "6"),
        (r"\ba dozen\b", "12"),
        (r"\btwice\b", "2 times"),
        (r"\bthrice\b", "3 times"),
        (r"\bhalf an? (?=hour|day|week|month|year|mile)", "0.5 "),
        (r"\ban? (?=(?:hour|day|week|month|year|decade) and a half)", "1 "),
        (r"(?<=[0-9])( [a-z]{1,9})? and a half\b", r".5\1"),
        (r"(?<=[0-9]) 1/2\b", ".5"),
    ]
]


def to_digits(text: str) -> str:
    """Turn lower-case "two hundred and five" into "205", and "twenty-first" into "21st"."""
    text = _CARDINAL.sub(_cardinal, _ORDINAL.sub(_ordinal, text))
    for idiom, replacement in _IDIOMS:
        text = idiom.sub(replacement, text)
    return text


def _ordinal(match: re.Match[str]) -> str:
    tens, rank = match.groups()
    if not tens and rank in ("first", "second"):  # Far more often an adverb and a unit.
        return rank
    return f"{_VALUES.get(tens, 0) + _RANKS[rank]}{rank[-2:]}"  # "first" ends as "1st" does.


def _cardinal(match: re.Match[str]) -> str:
    total = group = 0.0
    for word in match[0].replace("-", " ").replace(" and ", " ").split():
        if (scale := _SCALES.get(word)) is None:
            group += float({"a": 1, **_VALUES}.get(word, word))
        elif scale < 1000:
            group *= scale
        else:
            total, group = total + group * scale, 0
    return f"{total + group:.15g}"
