"""The rules of English that the sound systems use in place of a model."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from functools import cache

import Stemmer
from dateutil.relativedelta import relativedelta


def _words(text: str) -> list[str]:
    return text.split()


_STOP_WORDS = frozenset(
    _words("""a about all am an and any are as at be been but by can could d did do does for from
    had has have he her him his how i if in is it its ll m me my of on or our re s she so that the
    their them there they this to us ve was we were what when where which who why will with would
    you your user assistant said asked""")
)
_PLEASANTRIES = frozenset(
    _words("""afternoon again alright bye cheers cool course day evening fine glad good goodbye got
    great haha hello help hey hi lovely lot morning much nice night noted oh ok okay perfect please
    problem right see soon sorry sounds sure thank thanks understood very welcome well wow""")
)
_SENTENCE_END = re.compile(
    r"(?<!\b[DM]r\.)(?<!\b(?:Ms|St|No)\.)(?<!\bMrs\.)(?<!\b[A-Z]\.)(?<=[.!?])\s+(?![a-z])|\s*\n\s*"
)


def sentences(text: str) -> list[str]:
    """Return the sentences and lines of a text. A quotation stays in one piece."""
    found: list[str] = []
    for part in filter(None, _SENTENCE_END.split(text.strip())):
        if found and found[-1].count('"') % 2:
            found[-1] += f" {part}"
        else:
            found.append(part)
    return found


@cache
def terms(text: str) -> tuple[str, ...]:
    """Return the stems that a text is searched by. Each Chinese or Japanese sign is one."""
    words = re.findall(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+", text.casefold())
    return tuple(_stem(word) for word in words if word not in _STOP_WORDS)


@cache
def _stem(word: str) -> str:
    return Stemmer.Stemmer("english").stemWord(word)  # a stemmer cannot be shared by threads


def is_small_talk(sentence: str) -> bool:
    words = set(re.findall(r"\w+", sentence.casefold()))
    return bool(words & _PLEASANTRIES) and words <= _PLEASANTRIES | {"a", "it", "so", "you"}


# Updates and requests to forget

_SLOTS = {
    "home": r"\bI(?: now| have|'ve)?(?: just)? (?:live in|moved to) [A-Z]",
    "employer": r"\bI(?: now)? work (?:at|for) [A-Z]",
}
_ATTRIBUTE = re.compile(
    r"\b[Mm]y (?:new )?(favou?rite \w+|(?:[\w']+ ){0,2}(?:address|code|dose|number|rent|salary))"
    r" is (?!not\b)"
)
_FORGET = re.compile(
    r"(?:^|[,;:] (?:so |and )?|\b(?:please|pls),? |\b(?:can|could|would|will) you "
    r"|\b(?:want|like|need) you to )(?:just )?(?:forget|(?:don't|do not) remember|stop remembering"
    r"|(?:delete|drop|erase|remove|wipe)(?=.*\b(?:memory|your (?:notes|records)|I (?:said|told))))"
    r"\b(?P<topic>.*)",
    re.IGNORECASE,
)
_REQUEST_TERMS = frozenset(
    terms("""please told tell mentioned earlier everything anything ever entirely completely memory
    altogether whole notes records just now thing forget keep want don't not longer more""")
)


def slot(said: str) -> str | None:
    """Return the one-valued attribute of the speaker that a text sets, such as their home."""
    if found := _ATTRIBUTE.search(said):
        return found[1].casefold()
    return next((name for name, pattern in _SLOTS.items() if re.search(pattern, said)), None)


def names(sentence: str) -> set[str]:
    """Return the terms of a sentence's names and numbers."""
    return set(terms(" ".join(re.findall(r"(?<= )[A-Z\d]\w+", sentence))))


def forget_request(sentence: str) -> set[str] | None:
    """Return the terms of what a sentence asks to have forgotten, or None if it does not ask."""
    if found := _FORGET.search(sentence):
        topic = re.split(r"(?i);|,? (?:because|since|and don't) |, (?:I|it|s?he)\b", found["topic"])
        return set(terms(topic[0])) - _REQUEST_TERMS
    return None


# The third person

_AGREEING = {"am": "is", "are": "is", "have": "has", "do": "does", "were": "was"}
_AGREEING |= {"don't": "doesn't", "haven't": "hasn't", "aren't": "isn't", "weren't": "wasn't"}
_CONTRACTIONS = {"m": "am", "re": "are", "ve": "have", "ll": "will"}
_MODALS = frozenset(_words("can cannot could did may might must ought shall should will would"))
_PAST = frozenset(
    _words("""ate became been began bent bit blew bought broke brought built burnt came caught chose
    cut dealt done drank drew drove dug fed fell felt flew forgot fought found froze gave gone got
    grew had heard held hid hit hung hurt kept knew laid learnt led left lent let lit lost made
    meant met paid put quit ran rang read rode said sang sat saw seen sent set shook shot shut slept
    sold spent split spoke stood stuck swam swore taught thought threw told took tore understood was
    went woke won wore wrote""")
)
_ADVERBS = (
    r"(?:(?:also|already|always|almost|even|ever|first|just|never|now|often|once|sometimes|still"
    r"|no longer|(?!(?:app|re|rep|supp|f)ly\b)\w+ly) )*"
)
_AUXILIARY = "|".join([*_AGREEING, *_MODALS, "was"])
_BEFORE_CLAUSE = re.compile(
    r"(?:^|[,;:]|\b(?:after|and|as|because|before|but|how|if|once|or|so|than|that|unless|until|what"
    r"|when|where|whether|which|while))\s*$",
    re.IGNORECASE,
)
_BEFORE_QUESTION = re.compile(r"(?:^|[,;:]|\b(?:and|but|or|so|how|wh\w+)(?: \w+)?)\s*$", re.I)


def third_person(sentence: str, speaker: str, listener: str) -> str:
    """Return a sentence with names for "I" and "you". Quotations stay as they are."""
    parts = re.split(r'("[^"]*")', sentence.replace("\N{RIGHT SINGLE QUOTATION MARK}", "'"))
    for index in range(0, len(parts), 2):
        text = re.sub(r"(?<!\S)i(?=[ '])", "I", parts[index])
        text = _subject(_subject(text, "I", speaker), "[Yy]ou", listener)
        for pronoun, name in {
            "[Mm]y|[Oo]ur|ours|(?:(?<=of )|(?<=is )|(?<=was ))mine": f"{speaker}'s",
            "[Mm]e": speaker,
            "[Yy]ours?": f"{listener}'s",
            "[Mm]yself|[Yy]ourself|ourselves": "themselves",
            "[Ww]e're": f"{speaker} and others are",
            "[Ww]e've": f"{speaker} and others have",
            "[Ww]e'll": f"{speaker} and others will",
            "[Ww]e|us": f"{speaker} and others",
        }.items():
            text = re.sub(rf"(?<![\w@./-])(?:{pronoun})(?![\w@/-])", name, text)
        parts[index] = text
    return capitalised("".join(parts))


def capitalised(text: str) -> str:
    return re.sub(r"^(?:the|on|in|is|does|has|was)\b", lambda word: word[0].capitalize(), text)


def _subject(text: str, pronoun: str, name: str) -> str:
    """Return the text with a name for the pronoun, and its verb in agreement."""

    def replace(found: re.Match[str]) -> str:
        before, lead = text[: found.start()], found["lead"] or ""
        adverbs, verb = found["adverbs"] or "", found["verb"] or ""
        rest = f" {adverbs}{verb}" if verb else ""
        if found["short"] == "d":
            is_past = _is_past(verb) or verb == "better"
            return f"{lead}{name} {'had' if is_past else 'would'}{rest}"
        if found["short"]:
            return f"{lead}{name} {_agreeing(_CONTRACTIONS[found['short']])}{rest}"
        if lead and "?" in text and _BEFORE_QUESTION.search(before):
            return f"{_AGREEING.get(lead.strip().lower(), lead.strip())} {name}{rest}"
        is_subject = pronoun == "I" or verb in _AGREEING or _BEFORE_CLAUSE.search(before + lead)
        if not verb or not is_subject or re.search(r"(?:[A-Z]\w+|[Mm]y \w+) and $", before):
            return f"{lead}{name}{rest}"
        return f"{lead}{name} {adverbs}{_agreeing(verb)}"

    return re.sub(
        rf"(?P<lead>\b(?i:{_AUXILIARY}) )?(?<![\w-])(?<![Tt]hank ){pronoun}"
        rf"(?:'(?P<short>m|re|ve|ll|d))?(?![\w/-])"
        rf"(?: (?P<adverbs>{_ADVERBS})(?!(?:I|you)\b)(?P<verb>[a-z']+)\b)?",
        replace,
        text,
    )


def _is_past(verb: str) -> bool:
    return verb in _PAST or (verb.endswith("ed") and not verb.endswith("eed")) or verb == "agreed"


def _agreeing(verb: str) -> str:
    """Return a verb as it goes with "he" or "she"."""
    if verb in _AGREEING:
        return _AGREEING[verb]
    if verb in _MODALS or verb in _STOP_WORDS or _is_past(verb) or verb.endswith("n't"):
        return verb
    if re.search(r"[^aeiou]y$", verb):
        return f"{verb[:-1]}ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")


# Relative dates

_WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
_NUMBERS = _words("a two three four five six seven eight nine ten")
_DAYS_AHEAD = {"the day before yesterday": -2, "the day after tomorrow": 2, "yesterday": -1}
_DAYS_AHEAD |= {"last night": -1, "today": 0, "tonight": 0, "tomorrow": 1}
_RELATIVE = re.compile(
    r"(?P<lead>\b(?:the|my|our|his|her|their|its|by|for|from|of|on|since|than|until|to) |'s )?\b"
    rf"(?P<phrase>{'|'.join(_DAYS_AHEAD)}|last (?:{'|'.join(_WEEKDAYS)}|month|year)"
    rf"|(?<![-.,])(?:\d{{1,3}}|{'|'.join(_NUMBERS)}) (?:day|week)s? ago)\b"
    r"(?: (?P<part>morning|afternoon|evening|night)\b)?(?P<noun>(?='s| is\b| was\b))?",
    re.IGNORECASE,
)


def resolve_dates(sentence: str, today: date, spell: Callable[[date], str]) -> str:
    """Return a sentence with dates for phrases such as "last Friday". Unclear ones stay."""

    def replace(found: re.Match[str]) -> str:
        phrase, lead = found["phrase"].lower(), found["lead"] or ""
        is_preposition = re.fullmatch(r"(?i)(?:by|for|from|of|on|since|than|until|to) ", lead)
        if lead and not is_preposition:
            return found[0]  # as in "the last Friday of May"
        preposition, part = "on ", found["part"]
        if phrase == "last year":
            preposition, when = "in ", str(today.year - 1)
        elif phrase == "last month":
            preposition, when = "in ", f"{today - relativedelta(months=1):%B %Y}"
        else:
            when = spell(today + timedelta(_days_ahead(phrase, today)))
        if phrase.endswith("night"):
            part = "night"
        if part:
            when = f"the {part} of {when}"
        if lead or found["noun"] is not None:
            return lead + when
        return preposition + when

    return capitalised(_RELATIVE.sub(replace, sentence))


def _days_ahead(phrase: str, today: date) -> int:
    if phrase in _DAYS_AHEAD:
        return _DAYS_AHEAD[phrase]
    first, second, *_ = phrase.split()
    if first == "last":
        return -((today.weekday() - _WEEKDAYS.index(second)) % 7 or 7)
    count = int(first) if first.isdigit() else _NUMBERS.index(first) + 1
    return -count * (7 if second.startswith("week") else 1)
