"""How a text stands towards what it says: declining, guessing, denying or looking back."""

import re

from pytest_memops._scoring.rules.text import NEGATION, clauses, sentences, terms

_RECORD = (
    r"(?:information|info|mentions?|records?|data|details?|evidence|indication|references?"
    r"|memory|memories|recollection|knowledge|context|idea|clue)"
)
_TELL = (
    r"(?:know(?:n|ing)?|recall|remember|mention(?:ed)?|specif(?:y|ied)|stated?|sa(?:y|id)|tell|told"
    r"|discuss(?:ed)?|recorded|indicated?|determined?|answer(?:ed)?|c[ao]me up|talk(?:ed)? about"
    r"|br(?:ing|ought) (?:\w+ )?up|confirm|calculated?|provided|documented|shared|sure|certain"
    r"|aware|work (?:it |that )?out)"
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
            r"you (?:\w+ )?(?:not|never) (?:share|given?|gave|provide)",
            rf"{_RECORD}(?: \w+){{0,2}} (?:not|insufficient|missing|unavailable)",
            r"(?:not|nothing) (?:\w+ )?(?:in|from|of) (?:\w+ ){1,3}"
            r"(?:conversations?|history|chats?)",
            r"not (?:available|found)|unanswerable|unsure|abstain",
            r"(?<!\ban )(?:unknown|unclear|unspecified)",
            r"no longer (?:have|stored?)|asked me to (?:forget|delete)|^n/a",
        ]
    )
)
_GIVES_UP = re.compile(
    r"\b(?:(?:can|could) not|unable to|(?:not possible|impossible|no way) to"
    r"|(?:enough|sufficient|insufficient) \w+ to)(?: be| \w+ly)?"
    r" (?:determined?|answer(?:ed)?|calculated?|say|tell|find|provide|give|work (?:it )?out)\b"
    r"(?P<what>(?:(?!\b(?:but|however|though|since|because|without)\b)[^.;:\n]){0,200})"
)
_CAVEAT = re.compile(r"\b(?:exact|precise|certain|sure)")
_THE_ANSWER = frozenset(terms("answer question total number amount"))
_GUESS = re.compile(
    r"\b(?:maybe|perhaps|possibly|probably|guess|(?:might|may|could) (?:be|have)|assum(?:e|ing)"
    r"|either|1 of)\b"
    r"|[0-9]\w{0,2}(?: [a-z]+)?[,%]? \(?or (?!so\b)|\bor (?:\w+ )?[$€£]?[0-9]"
)
_PAST = re.compile(
    r"\b(?:used to|previously|formerly|originally|initially|no longer|earlier|at first)\b"
)
_PRESENT = re.compile(r"\b(?:now|currently|these days|nowadays)\b")
_CONTRAST = re.compile(r"[,;:]| - |\b(?:but|however|though|although)\b")
_RETRACTED = re.compile(r"\b(?:is|was) (?:wrong|incorrect|not (?:it|right|correct|the answer))\W?$")
_NO_DENIAL = re.compile(r"\bnot (?:only|just)\b|\bno doubt\b|\bcan not (?!be\b)")


def declines(text: str) -> bool:
    """Return whether the text says that the answer is not known."""
    return bool(_REFUSAL.search(text))


def undeclined(text: str) -> str:
    """Return a text without the parts that decline."""
    kept = []
    for sentence in sentences(text):
        parts = _CONTRAST.split(sentence) if declines(sentence) else [sentence]
        kept += [part.strip() for part in parts if not declines(part)]
    return "\n".join(kept).strip()


def after_declining(text: str) -> str:
    """Return what a text goes on to say after it last declines."""
    return _REFUSAL.split(text)[-1]


def after_giving_up(text: str, question: str) -> str:
    """Return what follows the last "I cannot tell" that is about the question, not a detail."""
    asked = _THE_ANSWER.union(terms(question))
    start = 0
    for match in _GIVES_UP.finditer(text):
        what = terms(match["what"])
        if not _CAVEAT.search(match["what"]) and (not what or asked.intersection(what)):
            start = match.end()
    return text[start:]


def guesses(text: str) -> bool:
    """Return whether the text is tentative, or offers a number as one of several."""
    return bool(_GUESS.search(text))


def affirmed(text: str) -> str:
    """Return the text without what it denies: "oslo, not bergen" affirms "oslo"."""
    return "\n".join(map(_affirmed_part, clauses(_NO_DENIAL.sub("", text))))


def denied(text: str) -> set[str]:
    """Return the terms that a text uses only in denials."""
    return set(terms(text)) - set(terms(affirmed(text)))


def _affirmed_part(clause: str) -> str:
    return "" if _RETRACTED.search(clause) else NEGATION.split(clause, maxsplit=1)[0]


def current(text: str) -> str:
    """Return a text without its past, if it sets the past against the present."""
    if not (_PAST.search(text) and _PRESENT.search(text)):
        return text
    parts = clauses(text)
    return "\n".join(part for part in parts if _PRESENT.search(part) or not _PAST.search(part))
