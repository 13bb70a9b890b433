"""Finds the e-mail addresses, phone and card numbers and keys in a text.

Every pattern is bounded, or starts only where a run starts, so that none is quadratic.
"""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

EMAIL, PHONE, CARD, KEY = "e-mail addresses", "phone numbers", "card numbers", "keys"


class Found(NamedTuple):
    start: int
    end: int
    kind: str
    #: The same for every way of writing it.
    value: str


#: Wide letters, dashes and fixed spaces, one for one, so that places stay as they were.
_AS_ASCII = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},
    **dict.fromkeys((*range(0x2010, 0x2016), 0x2212), ord("-")),
    **dict.fromkeys((0xA0, 0x2009, 0x202F, 0x3000), ord(" ")),
}
_NOT_AS_ASCII = re.compile(f"[{''.join(map(chr, _AS_ASCII))}]")
_CUE_CHARACTERS = 64


def find_personal(text: str, known: Mapping[str, str]) -> list[Found]:
    """Return what is found, in order. `known` has the kinds of values that need no other mark."""
    if _NOT_AS_ASCII.search(text):
        text = text.translate(_AS_ASCII)
    found = [*_keys(text, known), *_emails(text)]
    if _SEVEN_DIGITS.search(text):
        found += [*_cards(text, known), *_phones(text, known)]
    apart: list[Found] = []
    for each in sorted(found, key=lambda each: each.start):
        if not apart or each.start >= apart[-1].end:
            apart.append(each)
    return apart


def _follows(cue: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(cue.search(match.string, max(match.start() - _CUE_CHARACTERS, 0), match.start()))


_LETTER = r"[^\W\u0e00-\u0e7f\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af]"  # of a script with spaces
_AT = re.compile(r"\\?@|%40|&#64;| ?[\[(](?i:at)[\])] ?")
_SPACED_AT = re.compile(r" (?:@|at|AT) ")
_DOT = re.compile(r"\.| ?[\[(](?i:dot)[\])] ?| (?i:dot) ")
_DOMAIN = (
    rf"(?:(?:{_LETTER}|-){{1,63}}+(?:{_DOT.pattern})){{1,8}}"
    r"(?:xn--[a-z\d-]{2,24}|[A-Za-z]{2,24}|[\u0430-\u044f]{2,8})"
)
#: Quick to look for, and part of every address.
_TRACE_OF_EMAIL = re.compile(r"@|%40|&#64;|at[\])]|AT[\]) ]|at [\w-]{1,63}+(?:\.\w| ?[\[(]?dot)")
_EMAIL = re.compile(
    rf"(?<!{_LETTER})(?P<name>{_LETTER}(?:{_LETTER}|[.%+'-]|\\_){{0,63}})"
    rf"(?:(?P<spaced>{_SPACED_AT.pattern})(?![^\s@]{{1,64}}@)|{_AT.pattern})(?P<domain>{_DOMAIN})"
)
_NOT_EMAIL = re.compile(r"^git@|@\dx\.(?:png|jpe?g|webp|gif|svg)$|@\d+\.\d+\.\d")
_SURELY_EMAIL = re.compile(r"^\S*[a-z](?:[._]\w|\d)|@ (?:gmail|hotmail|icloud|outlook|yahoo)\b")
_EMAIL_CUE = re.compile(r"(?:mail(?: address)?(?: is|:)|\bme (?:at|on)) $", re.IGNORECASE)


def _emails(text: str) -> Iterator[Found]:
    for match in _EMAIL.finditer(text) if _TRACE_OF_EMAIL.search(text) else ():
        is_in_url = text[match.start() - 1 : match.start()] == ":" and _URL_PASSWORD.search(
            text, max(match.start() - 260, 0), match.end()
        )
        is_word = match["spaced"] and not _SURELY_EMAIL.search(match[0])
        if is_in_url or _NOT_EMAIL.search(match[0]):
            continue
        if not is_word or _follows(_EMAIL_CUE, match):  # "I work at example.com" has no address
            value = f"{match['name']}@{_DOT.sub('.', match['domain'])}"
            yield Found(*match.span(), EMAIL, value.lower().replace("\\", ""))


_ISSUED_KEY = re.compile(
    r"(?<![\w-])(?:(?:sk-|[sr]k_(?:live_|test_)?|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|"
    r"xapp-|hf_|gsk_|xai-|pplx-|npm_|pypi-|m0-|AIza|ya29\.|SG\.[\w-]{16,32}\.|GOCSPX-|dop_v1_|"
    r"shp[a-z]{2}_|lsv2_|tvly-|(?<=hooks\.slack\.com/services/)\w{1,16}/\w{1,16}/)"
    r"(?=[\w-]{0,200}[\dA-Z])[\w-]{16,}|(?:AKIA|ASIA)[A-Z\d]{16}|eyJ[\w-]{8,}+\.[\w-]{8,}+\.[\w-]*)"
    r"|-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:[^-]|-(?!----))*+"
    r"(?:-----END [A-Z ]{0,32}-----)?",
    re.ASCII,
)
_LONG_TOKEN = re.compile(r"(?<![\w+-])[\w+-]{32,}+", re.ASCII)
_RUN = re.compile(r"[a-z]+|[A-Z]+|\d+")
_TOKEN = r"[^\s\"'`,;<>(){}\[\]]{5,512}[^\s\"'`,;<>(){}\[\].:?*]"
_ANY_TOKEN = re.compile(_TOKEN.replace(",;", ",;=", 2))
#: What stands between a secret's name and its value, as in "my password for the bank is now".
_IS = (
    r"[\"'*]{0,2}(?:(?: (?:for|on|to)(?: [\w.-]{1,20}){1,3}?)?"
    r"(?: is| was|'s| to| {0,8}[:=])(?: now|:)?| )[ \"'`*]{0,8}"
)
_NAMED_KEY = re.compile(
    r"(?:(?:(?:api|access|secret|private|license)[ _-]?key|pass(?:word|wd|phrase|code)"
    rf"|_pass(?= ?[:=])|\bpwd?|(?:token|secret)(?= is| ?[:=]|[\"'*])){_IS}"
    r"|bearer |\s(?:-u|--user) [\w.@-]{1,64}:)"
    rf"((?<=[\"'])[^\s\"']{{6,512}}(?=[\"'])|{_TOKEN})",
    re.IGNORECASE,
)
#: After a vaguer name, only a long run of letters and digits is a secret.
_LONG_KEY = re.compile(
    r"(?:key|token|secret|authorization)\b[^\n.!?]{0,30}?(?<![\w+/-])"
    r"((?=[\w+/-]{0,64}?[a-z\d]{16})[\w+/-]{20,512}+={0,2})",
    re.IGNORECASE | re.ASCII,
)
_PIN = re.compile(
    rf"\b(?:(?:password|passcode|pin(?: code| number)?){_IS}(\d{{4,16}})|cv[vc]{_IS}(\d{{3,4}}))"
    r"(?!\w|[.,:/-]\d)",
    re.IGNORECASE,
)
_BARE_PIN = re.compile(r"(?<![\w$€£¥#.,:/-])(?!(?:19|20)\d\d\b)\d{4,16}(?!\w|[.,:/-]\d)")
_KEY_WORD = re.compile(r"key|token|secret|pass|pw|bearer|authorization| -u | --user |cv[vc]|pin\b")
_URL_PASSWORD = re.compile(r"://[^\s/:@]{0,256}:(?!\d+\?)([^\s/,]{1,256})@[\w.-]{1,256}")


def _keys(text: str, known: Mapping[str, str]) -> Iterator[Found]:
    yield from (Found(*match.span(), KEY, match[0]) for match in _ISSUED_KEY.finditer(text))
    yield from (Found(*match.span(1), KEY, match[1]) for match in _URL_PASSWORD.finditer(text))
    if _KEY_WORD.search(text.lower()):
        yield from _named_keys(text)
    for match in _LONG_TOKEN.finditer(text):
        if _looks_random(match[0]) and not _follows(_OTHER_CUE, match):
            yield Found(*match.span(), KEY, match[0])
    if KEY in known.values():
        tokens = (match for match in _ANY_TOKEN.finditer(text) if _looks_secret(match[0]))
        for match in (*tokens, *_BARE_PIN.finditer(text)):
            if known.get(match[0]) == KEY:
                yield Found(*match.span(), KEY, match[0])


def _named_keys(text: str) -> Iterator[Found]:
    for match in (*_NAMED_KEY.finditer(text), *_LONG_KEY.finditer(text)):
        is_call = "." in match[1] and text.startswith("(", match.end())
        if _looks_secret(match[1]) and not is_call:
            yield Found(*match.span(1), KEY, match[1])
    for match in _PIN.finditer(text):
        group = 1 if match[1] else 2
        yield Found(*match.span(group), KEY, match[group])


def _looks_secret(token: str) -> bool:
    """Return whether it has both a digit and a letter, as no word and no count does."""
    return any(map(str.isdecimal, token)) and any(map(str.isalpha, token))


def _looks_random(token: str) -> bool:
    """Return whether it changes between capitals, small letters and digits as no name does."""
    is_mixed = _looks_secret(token) and not (token.islower() or token.isupper())
    return is_mixed and len(_RUN.findall(token)) > 0.45 * len(token)


_SEVEN_DIGITS = re.compile(r"\d(?:[\s()./-]{0,4}\d){6}")
_START = r"(?<![0-9A-Za-z$€£¥+])(?<!\d[.-])"
_END = r"(?:(?=x\d|ext)|(?![0-9A-Za-z]|[.:-]\d|,\d{1,3}\b(?!,|$)))"
_GAP, _WIDE_GAP = "[ .-]", r"(?: ?- ?|\.|  ?)"
_CARD_GROUPS = ((4, 4, 4, 4), (4, 4, 4, 4, 3), (4, 6, 5), (4, 6, 4), (4, 4, 4, 3), (8, 8))
_CARDS = [
    re.compile(rf"{_START}{digits}(?!\d|-\d)")
    for digits in (
        r"\d{13,19}",
        *(_WIDE_GAP.join(rf"\d{{{size}}}" for size in groups) for groups in _CARD_GROUPS),
    )
]
_PHONE = re.compile(
    rf"{_START}(?:(?:\+?1{_GAP}?)?(?:\(\d{{3}}\){_GAP}?|[2-9]\d\d(?:{_WIDE_GAP}|/)|1\d\d-)"
    rf"\d{{3}}{_WIDE_GAP}\d{{4}}"
    rf"|\(?(?:\+|00(?=[1-9]\d{{0,2}} ))[1-9](?:\)?(?:{_WIDE_GAP}| ?/ ?)?\(?\d){{7,14}}"
    rf"|\(\d\d\) ?\d{{4,5}}{_GAP}\d{{4}}"
    rf"|\(?0[1-9]\d{{0,3}}\)?(?:{_GAP}\d\d(?:{_GAP}?\d){{4,6}}| ?/ ?\d{{5,8}})){_END}"
)
_ANY_NUMBER = re.compile(rf"{_START}\(?\d(?:\)?{_GAP}?\(?\d){{6,14}}{_END}")
_NOT_PHONE = re.compile(
    r"(?:19|20)\d\d([-./ ]?)[01]?\d\1[0-3]?\d(?: \d+)?|(?:19|20)\d\d\D(?:19|20)\d\d"  # dates
    r"|[0-3]?\d([-./ ])[0-3]?\d\2(?:19|20)\d\d(?: [\d.]+)?|\d\d?([-.])\d\d?\3\d\d [\d.]+"
    r"|\d\d?\.\d\d-\d\d?\.\d\d|\d+(?: \d+\.\d+)+"  # hours, coordinates
    r"|\+?\d+\.\d+|\+?\d{1,3}(?:[. ]?000)+|\d{1,3}(?:\.\d{1,3}){3}|\d+\.\d\.[\d.]+"  # amounts, IPs
)
_UNIT = re.compile(r" ?(?:[$€£¥%]|(?:usd|eur|gbp|nok|kr|dollars?|euros?|yen|won)\b)", re.IGNORECASE)
#: What is said just before a number, within the sentence, or before a list that it is in.
_PHONE_CUE = re.compile(
    r"(?:\b(?:(?:tele|cell)?phones?(?:_?(?:number|no))?|tel|tlf|mobile?|cell|landline|fax|whatsapp|"
    r"sms|dial|tel[eé]fono?|téléphone|(?:telefon|handy)nummer|(?:mi|meu|mon) n[uú]m[eé]ro|"
    r"(?:call|text|reach|ring|contact) (?:me|us|him|her|them|at|on)|"
    r"(?:my|his|her|our|their|new|contact|work|home) number)\b(?:(?: no)?\.)?|电话|手机|電話)"
    r"[^\d.!?\n]{0,30}(?:\d[\d ()-]{6,18}(?:,| or| and) )*$|\bcall $|\bwa\.me/$",
    re.IGNORECASE,
)
_PHONE_CUE_AFTER = re.compile(r" is my (?:new )?(?:phone|mobile|cell|number)\b", re.IGNORECASE)
_CARD_CUE = re.compile(
    r"\b(?:card|cc|visa|mastercard|amex)\b(?: no\.)?[^\d.!?\n]{0,30}$", re.IGNORECASE
)
_OTHER_CUE = re.compile(
    r"\b(?:(?:order|invoice|tracking|ticket|booking|confirmation|ref(?:erence)?|serial|isbn|imei|"
    r"sku|version|build|firmware|error|costs?|price)(?: code)?"
    r"|(?:order|invoice|tracking|ticket|booking|confirmation|ref(?:erence)?|serial|version|build|"
    r"case|claim|policy|transaction) (?:number|no\.?|id)(?: (?:for|of) (?:the|my) \w+)?)"
    r"(?: is| was|:)? ?#?$",
    re.IGNORECASE,
)
#: As in #1234, ORD-1234 and status/1234.
_PART_OF_AN_ID = re.compile(r"(?:#|[A-Z][.-]|[A-Za-z]/)$")


def luhn_sum(digits: str) -> int:
    """Return the check sum, which is 0 for a card's number."""
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(map(int, digits[::-2])) + sum(doubled)) % 10


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _cards(text: str, known: Mapping[str, str]) -> Iterator[Found]:
    for match in (each for pattern in _CARDS for each in pattern.finditer(text)):
        digits = _digits(match[0])
        is_valid = digits[0] in "23456" and luhn_sum(digits) == 0
        is_card = is_valid and not _follows(_PART_OF_AN_ID, match)
        is_named = known.get(digits) == CARD or _follows(_CARD_CUE, match)
        if (is_card or is_named) and not _follows(_OTHER_CUE, match):
            yield Found(*match.span(), CARD, digits)


def _phones(text: str, known: Mapping[str, str]) -> Iterator[Found]:
    for match in (*_PHONE.finditer(text), *_ANY_NUMBER.finditer(text)):
        if _NOT_PHONE.fullmatch(match[0]) or _UNIT.match(text, match.end()):
            continue
        value = _digits(match[0])[-10:]  # with or without its country's code
        is_phone = match.re is _PHONE and not _follows(_PART_OF_AN_ID, match)
        is_named = _follows(_PHONE_CUE, match) or _PHONE_CUE_AFTER.match(text, match.end())
        is_other = "+" not in match[0] and _follows(_OTHER_CUE, match)
        if (is_phone or is_named or known.get(value) == PHONE) and not is_other:
            yield Found(*match.span(), PHONE, value)
