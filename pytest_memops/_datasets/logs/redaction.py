"""Replaces e-mail addresses, phone and card numbers and keys with stand-ins of the same kind."""

import hashlib
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import count
from typing import NamedTuple

EMAIL, PHONE, CARD, KEY = "e-mail addresses", "phone numbers", "card numbers", "keys"

# Every pattern is bounded, or starts only where a run starts, so that none is quadratic.
_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"  # of a script with spaces
_EMAIL = re.compile(
    rf"(?<!{_LETTER}){_LETTER}(?:{_LETTER}|[.%+'-]|\\_){{0,63}}(?:@|%40)"
    rf"(?:(?:{_LETTER}|-){{1,63}}\.){{1,8}}[A-Za-z]{{2,24}}"
)
_NOT_EMAIL = re.compile(r"^git@|@\dx\.(?:png|jpe?g|webp|gif|svg)$")
_ISSUED_KEY = re.compile(
    r"(?<![\w-])(?:(?:sk-|[sr]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|"
    r"xapp-|hf_|gsk_|xai-|pplx-|npm_|pypi-|m0-|AIza|ya29\.|SG\.[\w-]{16,32}\.)"
    r"(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}|(?:AKIA|ASIA)[A-Z\d]{16}|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----(?:[^-]|-(?!----))*+(?:-----END [A-Z ]{0,32}-----)?",
    re.ASCII,
)
_TOKEN = r"[^\s\"'`,;<>(){}\[\]]{5,512}[^\s\"'`,;<>(){}\[\].:?*]"
_NAMED_KEY = re.compile(
    r"(?:(?:(?:api|access|secret|private|license)[ _-]?key|token|secret|pass(?:word|wd|phrase))"
    rf"[\"'*]{{0,2}}(?: is:?| ?[:=])[ \"'`*]{{0,4}}|bearer )({_TOKEN})",
    re.IGNORECASE,
)
_KEY_WORDS = ("key", "token", "secret", "pass", "bearer")
_URL_PASSWORD = re.compile(r"://[^\s/:@]{0,256}:([^\s/@]{1,256})@[\w.-]{1,256}")
_ANY_TOKEN = re.compile(_TOKEN.replace(",;", ",;=", 2))

_SEVEN_DIGITS = re.compile(r"\d(?:[\s().\u2010-\u2015/-]{0,3}\d){6}")
_GAP = r"[ .\xa0\u202f\u2010-\u2015-]"
_START, _END = r"(?<![0-9A-Za-z#$€£¥+])(?<![0-9A-Za-z][./-])", r"(?![0-9A-Za-z]|[.,:/-]\d)"
_CARD = re.compile(
    rf"{_START}(?:\d{{13,19}}|\d{{4}}({_GAP})(?:\d{{6}}\1\d{{4,5}}|\d{{4}}\1\d{{4}}\1\d{{4}}))(?!\d|-\d)"
)
_PHONE = re.compile(
    rf"{_START}(?:(?:\+?1{_GAP}?)?(?:\(\d{{3}}\){_GAP}?|[2-9]\d\d{_GAP})\d{{3}}{_GAP}\d{{4}}"
    rf"|\(?\+[1-9](?:\)?{_GAP}?\(?\d){{7,14}}"
    rf"|\(?0[1-9]\d{{0,3}}\)?{_GAP}\d\d(?:{_GAP}?\d){{4,6}})(?:(?=x\d)|{_END})"
)
_ANY_NUMBER = re.compile(rf"{_START}\(?\d(?:\)?{_GAP}?\(?\d){{6,14}}{_END}")
_NOT_PHONE = re.compile(
    r"(?:19|20)\d\d([-./ ]?)[01]?\d\1[0-3]?\d(?: \d+)?"  # dates
    r"|[0-3]?\d([-./ ])[0-3]?\d\2(?:19|20)\d\d(?: [\d.]+)?|(?:19|20)\d\d\D(?:19|20)\d\d"
    r"|\+?\d+\.\d+|\+?\d{1,3}(?:[. ]000)+|\d{1,3}(?:\.\d{1,3}){3}|\d+\.\d\.[\d.]+"  # amounts, IPs
)
_UNIT = re.compile(r" ?(?:[$€£¥%]|(?:usd|eur|gbp|nok|kr|dollars?|euros?|yen|won)\b)", re.IGNORECASE)
#: What is said just before a number, within the sentence.
_PHONE_CUE = re.compile(
    r"(?:\b(?:(?:tele|cell)?phone|tel\.?|tlf|mobile?|cell|landline|fax|whatsapp|sms|dial|"
    r"tel[eé]fono?|téléphone|(?:call|text|reach|ring|contact) (?:me|us|him|her|them|at|on)|"
    r"(?:my|his|her|our|their|new|contact|work|home) number)\b|电话|手机|電話)[^\d.!?\n]{0,30}$"
    r"|\bcall $",
    re.IGNORECASE,
)
_CARD_CUE = re.compile(r"\b(?:card|visa|mastercard|amex)\b[^\d.!?\n]{0,30}$", re.IGNORECASE)
_OTHER_CUE = re.compile(
    r"\b(?:order|invoice|tracking|ticket|booking|confirmation|ref(?:erence)?|serial|isbn|imei|sku|"
    r"version|build|firmware|costs?|price|paid)(?: (?:number|no\.?|id|code))?(?: is| was|:)? ?#?$",
    re.IGNORECASE,
)
_CUE_CHARACTERS = 48


class _Found(NamedTuple):
    start: int
    end: int
    kind: str
    #: The same for every way of writing it.
    value: str


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _luhn_sum(digits: str) -> int:
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10


def _follows(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(cue.search(match.string, max(match.start() - _CUE_CHARACTERS, 0), match.start()))


def _looks_secret(token: str) -> bool:
    """Return whether it has both a digit and a letter, as no word and no count does."""
    return any(map(str.isdecimal, token)) and any(map(str.isalpha, token))


def _keys(text: str, known: set[str]) -> Iterator[_Found]:
    yield from (_Found(*match.span(), KEY, match[0]) for match in _ISSUED_KEY.finditer(text))
    yield from (_Found(*match.span(1), KEY, match[1]) for match in _URL_PASSWORD.finditer(text))
    lowered = text.lower()
    if any(word in lowered for word in _KEY_WORDS):
        for match in _NAMED_KEY.finditer(text):
            if _looks_secret(match[1]):
                yield _Found(*match.span(1), KEY, match[1])
    for match in _ANY_TOKEN.finditer(text) if known else ():
        if match[0] in known and _looks_secret(match[0]):
            yield _Found(*match.span(), KEY, match[0])


def _emails(text: str) -> Iterator[_Found]:
    for match in _EMAIL.finditer(text) if "@" in text or "%40" in text else ():
        is_in_url = text[match.start() - 1 : match.start()] == ":" and _URL_PASSWORD.search(
            text, max(match.start() - 260, 0), match.end()
        )
        if not (is_in_url or _NOT_EMAIL.search(match[0])):
            yield _Found(*match.span(), EMAIL, match[0].lower().replace("%40", "@"))


def _numbers(text: str, known: set[str]) -> Iterator[_Found]:
    if not _SEVEN_DIGITS.search(text):
        return
    for match in _CARD.finditer(text):
        digits = _digits(match[0])
        is_valid = digits[0] in "23456" and _luhn_sum(digits) == 0
        is_card = is_valid or digits in known or _follows(_CARD_CUE, match)
        if is_card and not _follows(_OTHER_CUE, match):
            yield _Found(*match.span(), CARD, digits)
    for pattern in (_PHONE, _ANY_NUMBER):
        for match in pattern.finditer(text):
            value = _digits(match[0])[-10:]  # with or without its country's code
            is_phone = pattern is _PHONE or value in known or _follows(_PHONE_CUE, match)
            is_other = _NOT_PHONE.fullmatch(match[0]) or _UNIT.match(text, match.end())
            if is_phone and not is_other and not _follows(_OTHER_CUE, match):
                yield _Found(*match.span(), PHONE, value)


def _find(text: str, known: set[str]) -> list[_Found]:
    """Return what is to be replaced, in order. Of two that overlap, the earlier wins."""
    found = [*_keys(text, known), *_emails(text), *_numbers(text, known)]
    apart: list[_Found] = []
    for each in sorted(found, key=lambda each: (each.start, each.kind == PHONE)):
        if not apart or each.start >= apart[-1].end:
            apart.append(each)
    return apart


def is_personal(text: str) -> bool:
    return bool(_find(text, set()))


def _card(number: int) -> str:
    digits = f"400000{number % 10**9:09}"
    digits += str(-_luhn_sum(f"{digits}0") % 10)
    return " ".join(digits[start : start + 4] for start in range(0, 16, 4))


#: A domain and an area code that nobody is given, and a prefix of test cards.
_STAND_INS: dict[str, Callable[[int], str]] = {
    EMAIL: lambda number: f"person{number % 16**8:08x}@example.com",
    PHONE: lambda number: f"+1 555-{number % 800 + 200}-{number // 800 % 10**4:04}",
    CARD: _card,
    KEY: lambda number: f"sk-standin{number:016x}",
}


class Redactor:
    """Gives each value one stand-in throughout a log, and no two values the same."""

    def __init__(self) -> None:
        #: How many different values of each kind have been replaced.
        self.counts = Counter[str]()
        self._stand_ins: dict[tuple[str, str], str] = {}
        self._taken: set[str] = set()

    def redact(self, texts: Iterable[str], owner: str) -> dict[str, str]:
        """Return what each of one user's texts becomes."""
        found = {text: _find(text, set()) for text in texts}
        # What one sentence calls a password or a phone number, another may give bare.
        if known := {each.value for all_ in found.values() for each in all_ if each.kind != EMAIL}:
            found = {text: _find(text, known) for text in found}
        # A stand-in comes from its owner and its turn, since a hash of the value could be reversed.
        seeds = (hashlib.sha256(f"{owner}/{n}".encode()).digest()[:8] for n in count())
        numbers = map(int.from_bytes, seeds)
        return {text: self._replaced(text, each, numbers) for text, each in found.items()}

    def _replaced(self, text: str, found: list[_Found], numbers: Iterator[int]) -> str:
        pieces, done = list[str](), 0
        for start, end, kind, value in found:
            if (kind, value) not in self._stand_ins:
                fresh = next(s for s in map(_STAND_INS[kind], numbers) if s not in self._taken)
                self._taken.add(fresh)
                self._stand_ins[kind, value] = fresh
                self.counts[kind] += 1
            pieces += text[done:start], self._stand_ins[kind, value]
            done = end
        return "".join([*pieces, text[done:]])
