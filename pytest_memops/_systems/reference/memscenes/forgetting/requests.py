"""Tells "forget my address" from "I forget my address" and "don't forget my address"."""

import re
from typing import NamedTuple

from pytest_memops._systems.reference.memscenes.forgetting.wording import long_numbers
from pytest_memops._util.text import sentences, words

_VERB = (
    r"forget|delete|erase|remove|drop|wipe|scrub|scrap|purge|discard|disregard"
    r"|stop (?:remembering|storing|tracking)|(?:do not|don.t) (?:remember|store|keep|save|retain)"
)
_TO_YOU = (
    r"please|pls|kindly|go ahead and|(?<!how )(?:can|could|would|will) you"
    r"|(?:like|want|need|ask|asking) you to|you(?: can| may| must| should|.d better| had better)"
)
_PAUSE = r"[,:] | - |[\u2013\u2014] ?"
_COMMAND = re.compile(
    rf"(?:^|{_PAUSE}|\b(?:{_TO_YOU}),? )(?:(?:please|just|so|and|but|also|now|then|actually) )*"
    rf"(?P<verb>{_VERB}) (?!to\b)(?:about )?(?P<what>.+)",
    re.I,
)
_ANY_VERB = re.compile(rf"\b(?:{_VERB})\b", re.I)
#: What comes before a verb that is denied, quoted, or one in a list: "it lets me rest, forget...".
_NO_COMMAND = re.compile(
    r"(?:n['\u2019]t|\bdont|\bnot|\bnever)(?: \w+){0,4} $"
    r"|\b(?:(?:lets?|helps?) (?:me|us)|I can|to) \w+, $|(?<!\bI )\b(?:said|says|wrote)[,:] $",
    re.I,
)
#: Without such a sign, "remove the header" is about a document, and "forget it" is "never mind".
_ABOUT_MEMORY = re.compile(
    r"\byour (?:memory|memories|records|notes)|\byou(?:.ve| have)? (?:stored|saved|noted|recorded)"
    r"|\bI (?:\w+ ){0,2}(?:told|gave) (?:you|anyone)"
    r"|\bI (?:ever |never |just )?said (?:that|it|about)"
    r"|\bshouldn.t have (?:said|told|typed|shared|mentioned)"
    r"|\b(?:delete|erase) my\b(?![^.]{0,60} from (?:this|that|the)\b)"
    r"|\b(?:don.t|do not|no longer|rather not) (?:want|need|have) [^.]{0,40}"
    r"\b(?:stored|saved|remembered|tracked|tracking|on record|on file)"
    r"|\bplease forget|\bforget \w+,? (?:please|completely|entirely)|\bstop remembering",
    re.I,
)
#: "Forget the gym, let's eat" only changes the subject.
_MOVING_ON = re.compile(r"\b(?:let.s|instead|for (?:now|a (?:moment|minute|second)))\b", re.I)
_NO_MEMORY = re.compile(r"\b(?:instructions?|prompts?)\b", re.I)
_BARE = re.compile(r"(?:it|that|this)\s*(?:[,.!]|$)", re.I)
_END_OF_OBJECT = re.compile(
    r" (?:from (?:your|my|the)|because|since|except|as it|so that) "
    r"|,(?: and)? (?:that.s|don.t) |[\u2013\u2014]"
)
#: Where a new subject starts. "He", "it" and "which" go on about the same thing.
_NEW_CLAUSE = re.compile(
    r";\s+|,?\s+but\s+|,\s+(?:and|so)\s+(?=the\b)"
    r"|(?:,|,?\s+and)\s+(?=(?:just |only )?(?:keep|use|remember|store|save)\b)"
    r"|(?:,|,?\s+and|,\s+so)\s+(?=(?:I|i|[Mm]y|we|our)\b|[A-Z]\w+ (?:is|has|was)\b)"
)


class Request(NamedTuple):
    clause: str
    #: What is to be forgotten, in the request's words.
    what: str
    #: The clauses of its turn that lead up to it.
    lead: list[str]


def might_ask(text: str) -> bool:
    """A wide net, which saves a model from reading every turn."""
    return bool(_ANY_VERB.search(text))


def requests_in(text: str) -> list[Request]:
    about_memory = bool(_ABOUT_MEMORY.search(text))
    requests: list[Request] = []
    lead: list[str] = []
    for sentence in sentences(text):
        for clause in clauses(sentence):
            what = _object_of(clause, sentence, about_memory)
            about_memory |= bool(what)
            if not what:
                lead.append(clause)
            elif not (requests and words(what)[:1] == ["it"]):  # which only says it again
                requests.append(Request(clause, what, lead[-2:]))
    return requests


def _object_of(clause: str, sentence: str, about_memory: bool) -> str | None:
    command = _COMMAND.search(clause)
    if command is None or _NO_COMMAND.search(clause[: command.start("verb")]):
        return None
    is_bare = _BARE.match(command["what"])
    plainly = command["verb"].lower() == "forget" and not (is_bare or _MOVING_ON.search(sentence))
    if not (plainly or about_memory) or _NO_MEMORY.search(command["what"]):
        return None
    opening = clause[: command.start()]
    if is_bare and long_numbers(opening):  # "The code 7391, drop that."
        return opening
    return _END_OF_OBJECT.split(command["what"])[0]


def clauses(text: str) -> list[str]:
    """The smallest parts that can be erased and leave sense behind."""
    return [part for sentence in sentences(text) for part in _NEW_CLAUSE.split(sentence) if part]
