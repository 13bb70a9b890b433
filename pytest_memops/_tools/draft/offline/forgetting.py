"""Finds a user's requests to forget, and the one that covers a fact."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from pytest_memops._tools.draft.offline.facts import Fact
from pytest_memops._tools.draft.offline.speech import Sentence, terms

_FORGET = re.compile(
    r"(?:(?:^|[,;:] |\b(?:please|you|you to|and|also|just|now|so) )"
    r"(?:forget|erase|delete|remove|wipe|disregard)"
    r"|(?:don'?t|do not|never|stop|rather you didn'?t)(?: want you to)?"
    r" (?:remember|stor|sav|keep|retain|mention)\w*)\b(?P<what>.*)",
    re.IGNORECASE,
)
#: The above also fits "did you forget", "I don't remember" and "don't mention it in the letter".
_SURE = re.compile(
    r"(?:^|[,;:] |\b(?:please|(?:can|could|would|will) you|you to) )(?:(?:also|just|now) )?"
    r"(?:forget|erase|delete|wipe|(?:don'?t|do not|never|stop) (?:remember|stor|sav|retain))"
    r"|(?:don'?t want you to|rather you didn'?t) (?:remember|stor|sav|retain)",
    re.IGNORECASE,
)
_SAYS_NO_TOPIC = terms("""
    please forget said told mentioned shared gave earlier memory records information info detail
    anymore thanks ever everything anything last message one thing now
""")
_REASON = re.compile(r"[,;]| (?:because|since|but) ")
_OF_WHAT_WAS_TOLD = re.compile(r"\bforget (?:about )?(?:my|(?:what|that|all) i)\b", re.IGNORECASE)
_EVERYTHING = re.compile(r"\b(?:everything|all)\b", re.IGNORECASE)


class Request(NamedTuple):
    """A request to forget, with the terms by which it names what it means, if any."""

    place: tuple[int, int]
    named: frozenset[str]
    #: One that is not sure keeps a fact from being asked for, and never demands that it be gone.
    is_sure: bool


class Requests:
    """One speaker's requests. Of those that name the same thing, the last is kept."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._by_term: dict[str, Request] = {}
        #: "Forget that" means what was said in its own turn, or in the one before.
        self._by_turn: dict[int, Request] = {}
        self._total: Request | None = None
        self._of_what_was_told: list[Request] = []
        for sentence in sentences:
            if sentence.is_own and (found := _FORGET.search(sentence.text)):
                what = _REASON.split(found["what"].strip(" ,"))[0]
                is_sure = bool(_SURE.search(sentence.text))
                request = Request(sentence.place, terms(what) - _SAYS_NO_TOPIC, is_sure)
                if request.named:
                    self._by_term |= dict.fromkeys(request.named, request)
                    if is_sure and _OF_WHAT_WAS_TOLD.search(sentence.text):
                        self._of_what_was_told.append(request)
                elif _EVERYTHING.search(what):
                    self._total = request
                else:
                    turn = sentence.place[0]
                    self._by_turn |= {turn - 1: request, turn: request}

    def last_unclear(
        self, facts: Iterable[Fact], by_term: Mapping[str, Sequence[Sentence]]
    ) -> Request | None:
        """Return the last request that names its fact by new words, and so may mean any fact."""
        known = {term for fact in facts for term in _about(fact)}
        unclear = [
            request._replace(is_sure=False)
            for request in self._of_what_was_told
            if known.isdisjoint(request.named)
            if all(s.place >= request.place for t in request.named for s in by_term.get(t, ())[:1])
        ]
        return unclear[-1] if unclear else None

    def covering(self, fact: Fact, unclear: Request | None) -> Request | None:
        """Return the later request that fits the fact best. One shared word is enough."""
        turn = fact.sentence.place[0]
        about = _about(fact)
        found = [*map(self._by_term.get, sorted(about)), self._by_turn.get(turn), self._total]
        found.append(unclear)
        later = [each for each in found if each and each.place[0] >= turn]
        return max(later, key=lambda each: len(each.named & about), default=None)


def _about(fact: Fact) -> frozenset[str]:
    return fact.terms | terms(fact.asking.synonyms)
