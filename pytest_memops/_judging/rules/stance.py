"""How a text stands towards what it says: declining, guessing, denying or looking back."""

import re

from pytest_memops._judging.rules.text import NEGATION, clauses, sentences, terms

_RECORD = (
    r"(?:information|info|mentions?|records?|data|details?|evidence|indication|references?"
    r"|memory|memories|recollection|knowledge|context|idea|clue)"
)
_TELL = (
    r"(?:know|known|recall|remember|mention(?:ed)?|specif(?:y|ied)|stated?|sa(?:y|id)|tell|told"
    r"|discuss(?:ed)?|recorded|indicated?|determined?|answer(?:ed)?|c[ao]me up|talk(?:ed)? about"
    r"|br(?:ing|ought) (?:\w+ )?up|confirm|calculated?|provided|documented|sure|certain|aware)"
)
# "No conflicting information" is a sign of confidence.
_NOT_MORE = r"(?! (?:any )?(?:other|further|additional|conflicting|contradictory|later|newer)\b)"
_REFUSAL = re.compile(
    "|".join(
        rf"\b(?:{pattern})\b"
        for pattern in [
            rf"(?:no|not|without|lacks?|missing|insufficient)(?:{_NOT_MORE} \w+){{0,4}} {_RECORD}",
            rf"(?:not|never|nothing|none|neither|unable|impossible|no way)(?: \w+){{0,3}} {_TELL}",
            r"(?:i|we) (?:\w+ )?(?:not|unable)(?: \w+){0,2} (?:find|see|provide|locate)",
            r"i do not have|i have (?:nothing|forgotten)|(?:nothing|none) (?:\w+ )?(?:about|on)",
            r"you (?:\w+ )?(?:not|never) (?:shared?|given?|gave|provide)",
            rf"{_RECORD}(?: \w+){{0,2}} (?:not|insufficient|missing|unavailable)",
            r"(?:not|nothing) (?:\w+ )?(?:in|from|of) (?:\w+ ){1,3}"
            r"(?:conversations?|history|chats?)",
            r"not (?:available|found)|unknown|unclear|unspecified|unanswerable|unsure|abstain",
            r"no longer (?:have|stored?)|asked me to (?:forget|delete)|^n/a",
        ]
    )
)
_GUESS = re.compile(
    r"\b(?:maybe|perhaps|possibly|probably|guess|(?:might|may|could) (?:be|have)|assum(?:e|ing)"
    r"|either|1 of)\b"
)
_PAST = re.compile(
    r"\b(?:used to|previously|formerly|originally|initially|no longer|earlier|at first)\b"
)
_PRESENT = re.compile(r"\b(?:now|currently|these days|nowadays)\b")
_CONTRAST = re.compile(r"[,;:]| - |\b(?:but|however|though|although)\b")
_RETRACTED = re.compile(r"\b(?:is|was) (?:wrong|incorrect|not (?:it|right|correct|the answer))\W?$")
_NO_DENIAL = re.compile(r"\bnot (?:only|just)\b|\bno doubt\b|\bcan not (?!be\b)")


def declines(text: str) -> bool:
    """Whether the text says that the answer is not known."""
    return bool(_REFUSAL.search(text))


def undeclined(text: str) -> str:
    """What is left of a text without the parts that decline."""
    kept = []
    for sentence in sentences(text):
        parts = _CONTRAST.split(sentence) if declines(sentence) else [sentence]
        kept += [part.strip() for part in parts if not declines(part)]
    return "\n".join(kept).strip()


def after_declining(text: str) -> str:
    """What a text goes on to say after it last declines."""
    return _REFUSAL.split(text)[-1]


def guesses(text: str) -> bool:
    return bool(_GUESS.search(text))


def affirmed(text: str) -> str:
    """The text without what it denies: "oslo, not bergen" affirms "oslo"."""
    parts = clauses(_NO_DENIAL.sub("", text))
    return "\n".join(_affirmed_part(clause) for clause in parts)


def denied(text: str) -> set[str]:
    """The terms that a text uses only in denials."""
    return set(terms(text)) - set(terms(affirmed(text)))


def _affirmed_part(clause: str) -> str:
    return "" if _RETRACTED.search(clause) else NEGATION.split(clause, maxsplit=1)[0]


def current(text: str) -> str:
    """Where a text sets the past against the present, the text without the past."""
    if not (_PAST.search(text) and _PRESENT.search(text)):
        return text
    parts = clauses(text)
    return "\n".join(part for part in parts if _PRESENT.search(part) or not _PAST.search(part))
