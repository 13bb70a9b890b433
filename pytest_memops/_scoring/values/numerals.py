"""Rewrites numbers in words as digits."""

import re

from text_to_num import alpha2digit

from pytest_memops._scoring.values.patterns import lazy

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
_CARDINAL = lazy(
    rf"\b(?:{_SMALL}|a|[0-9]{{1,6}}(?:\.[0-9]{{1,6}})?)"
    rf"(?: {_SCALE}(?:(?: and)? {_SMALL})?){{1,6}}|\b{_SMALL}"
)
_ORDINAL = lazy(rf"\b(?:(twenty|thirty)[ -])?({'|'.join(_RANKS)})\b")
_IDIOMS = [
    (lazy(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=[0-9]),(?=(?:[0-9]{2},){0,3}[0-9]{3}(?![0-9]))", ""),
        (r"(?<=[0-9]) point (?=[0-9])", "."),
        (r"(?<=[$€£])([0-9]{1,4})k\b", r"\g<1>000"),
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

# text2num takes quadratic time over a run of number words, so it is given a piece at a time.
_PIECE = lazy(r"(?s).{1,300}(?:[.,;!?\n]|\Z)|.{1,300}\s|.{1,300}")
#: Alone, a number below this stays a word, since "un" and "ein" are also articles.
_LEAST_LONE_NUMBER = 1.5

_HAN_DIGITS = {
    character: value
    for value, characters in enumerate(["〇零", "一", "二两兩", *"三四五六七八九"])
    for character in characters
}
_HAN_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "萬": 10**4, "亿": 10**8, "億": 10**8}
_HAN_PART = lazy(r"[0-9]+(?:\.[0-9]+)?|.")
_HAN = "".join(_HAN_DIGITS | _HAN_SCALES)
_HAN_NUMBER = lazy(
    rf"(?<![0-9.])(?:[0-9]{{1,9}}(?:\.[0-9]{{1,4}})?(?=[十百千万萬亿億]))?[{_HAN}]"
    rf"(?:(?!千[克米])[{_HAN}]|(?<=[百千万萬亿億])[0-9]{{1,4}}){{0,20}}"
    rf"(?:[点點](?P<fraction>[{''.join(_HAN_DIGITS)}]{{1,4}})(?![十分刻]))?"
)
#: After a lone numeral, these show that it counts, and is not part of a word such as 四川.
_HAN_COUNTER = lazy(
    r"[个個只隻条本位辆张杯件次回匹人台冊枚つ岁歲歳年月日号天周週点點時时分秒度元円块米克升ヶかカ]"
    r"|小[时時]|星期|公[里斤]|千[克米]|毫|[美欧]元|キロ|です|[.。]?$"
)


def european_to_digits(text: str, language: str) -> str:
    """Turn the numbers of Spanish, German or French into digits. It needs their accents."""
    pieces = _PIECE.findall(text.encode(errors="replace").decode())
    return "".join(alpha2digit(piece, language, _LEAST_LONE_NUMBER) for piece in pieces)


def han_to_digits(text: str, *, is_chinese: bool) -> str:
    """Turn Chinese and Japanese "三千二百" into "3200", and "1.5万" into "15000"."""
    text = re.sub(r"(?<=[0-9]),(?=[0-9]{3})", "", text)
    return _HAN_NUMBER.sub(lambda number: _han_number(number, is_chinese), text)


def _han_number(match: re.Match[str], is_chinese: bool) -> str:
    whole, *_ = re.split("[点點]", match[0])
    is_weekday = match.string.endswith(("星期", "周", "週"), 0, match.start())
    counts = whole not in "万萬" and _HAN_COUNTER.match(match.string, match.end())
    is_unit = match.string.startswith(("百分之", "千克", "千米"), match.end() - 1)
    if is_unit or (len(match[0]) == 1 and (is_weekday or not counts)):
        return match[0]
    total = group = digits = 0.0
    for part in _HAN_PART.findall(whole):
        scale = _HAN_SCALES.get(part)
        if scale is None:
            digits = 10 * digits + float(_HAN_DIGITS.get(part, part))
        elif scale < 10**4:
            group, digits = group + (digits or 1) * scale, 0
        else:
            total, group, digits = total + (group + digits or 1) * scale, 0, 0
    if is_chinese and whole[-1] in _HAN_DIGITS and whole[-2:-1] in _HAN_SCALES:
        digits *= _HAN_SCALES[whole[-2]] / 10  # 三千二 is 3200 in Chinese, and 3002 in Japanese.
    fraction = "".join(str(_HAN_DIGITS[digit]) for digit in match["fraction"] or "")
    return f"{total + group + digits + float(f'0.{fraction}'):.15g}"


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
