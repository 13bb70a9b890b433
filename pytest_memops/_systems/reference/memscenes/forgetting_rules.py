"""Works out, with no LLM, which words a request to forget takes with it.

In order: the names and numbers in a clause, what counts as a request, where the thing was said, and
all that is erased with it.

The rules miss a request that shares neither words nor much meaning with its statement, and a value
that is spread over several sentences. A vague request can take the wrong sentence.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from pytest_memops._core.protocol import Session, Turn
from pytest_memops._systems.reference.embedding import Embedder
from pytest_memops._systems.reference.periods import MONTH_NAMES, WEEKDAY_NAMES
from pytest_memops._util.text import plain, sentences, stems, words

#: Words of a request that say nothing of what it is about.
_FILLER = frozenset(
    stems(
        "please thing stuff business idea information detail fact figure said say told tell "
        "mentioned gave shared earlier ever existed entirely completely altogether whole "
        "everything anything go ahead one stored now thanks not no shouldn"
    )
)
_NAME = r"\b[A-Z][^\W\d_]+(?:[ -][A-Z][^\W\d_]+)*"
_NUMBER = re.compile(r"\b\w*\d(?:[.,-]?\w)*")
_YEAR = re.compile(r"(?:19|20)\d\d")
_ITEM = rf"(?:{_NAME}|\b\w+)"
_LIST = re.compile(rf"(?:{_ITEM}, ){{0,9}}{_ITEM},? and {_ITEM}(?=[.!]?$)")
_PLACES = {"first": 0, "second": 1, "third": 2, "last": -1}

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
#: Only the turns that have one are shown to a model.
VERB_OF_ERASING = re.compile(rf"\b(?:{_VERB})\b", re.I)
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

#: The least `_similarity` at which a sentence may be the one meant, and at which it clearly is.
_LIKELY, _CLEAR = 0.35, 0.5
#: What the user's latest turn gains when the request points back, as "that number" does.
_RECENCY = 0.3
#: What the request's own session gains. People mostly regret a thing soon after they say it.
_SAME_SESSION = 0.25
_A_NUMBER = re.compile(r"(?:that|this) (?:number|code)\b", re.I)
_POINTS_BACK = re.compile(r"(?:it|that|this|those)\b|.*\bjust\b", re.I)
_LEANS_ON_LEAD = re.compile(r"(?:it|that|this|those|his|her|their)\b", re.I)

_A_PERSON = re.compile(r"(?:him|her|them)\W*$", re.I)


def terms(text: str) -> frozenset[str]:
    return frozenset(stems(text)) - _FILLER


def names(text: str) -> list[str]:
    """Return the names in the text. A capital that only starts the sentence makes none."""
    found = (match[0] for match in re.finditer(_NAME, text) if match.start() or " " in match[0])
    return [
        name for name in found if terms(name) and name.lower() not in MONTH_NAMES + WEEKDAY_NAMES
    ]


def long_numbers(text: str) -> list[str]:
    """Return the numbers of four digits or more, other than years."""
    found = (each for each in _NUMBER.findall(text) if not _YEAR.fullmatch(each))
    return [each for each in found if sum(map(str.isdigit, each)) >= 4]


def values_named(what: str) -> list[str]:
    """Return the values named outright: both in "Priya, and 7391", none in "Priya's salary"."""
    parts = re.split(r", | and ", what)
    alone = [name for part in parts for name in names(f" {part}") if terms(part) == terms(name)]
    return alone + long_numbers(what)


def items_meant(clause: str, what: str) -> list[str]:
    """Return the items that a request picks out of the list that ends a clause."""
    if not (found := _LIST.search(clause)):
        return []
    items = re.split(r",? and |, ", found[0])
    places = [_PLACES[word] % len(items) for word in words(what) if word in _PLACES]
    meant = [item for n, item in enumerate(items) if n in places or terms(item) & terms(what)]
    return meant if len(meant) < len(items) else []


def holds(text: str, values: Iterable[str]) -> bool:
    return any(plain(value) in plain(text) for value in values)


class Request(NamedTuple):
    """A request to forget: "forget my address", but not "I forget my address"."""

    clause: str
    #: What is to be forgotten, in the request's words.
    what: str
    #: The clauses of its turn that lead up to it.
    lead: list[str]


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
    """Return the smallest parts of the text that can be erased and leave sense behind."""
    return [part for sentence in sentences(text) for part in _NEW_CLAUSE.split(sentence) if part]


class Clause(NamedTuple):
    """A clause of the history, and where it stands to the request."""

    #: Counted from the request's turn, so earlier ones are below 0.
    turn: int
    in_same_session: bool
    by_user: bool
    sentence: str
    text: str
    terms: frozenset[str]

    def restates(self, what: str) -> bool:
        """Return whether it has all the terms of `what`, which must be more than one."""
        wanted = terms(what)
        return len(wanted) > 1 and wanted <= self.terms


def described(request: Request, told: list[Clause], embedder: Embedder) -> list[Clause]:
    """Return the clauses that state what a request only describes, as "my salary" does."""
    wanted = terms(request.what)
    earlier = [clause for clause in told if clause.turn < 0]
    if not wanted and told and told[-1].turn == 0 and _is_news(told[-1], earlier):
        return told[-1:]  # "My PIN is 4417. Forget that."
    if any(clause.restates(request.what) for clause in earlier):
        return [clause for clause in told if clause.restates(request.what)]
    # The request's own turn mostly describes the thing, but it may be where it was said.
    just_said = [c for c in told if c.turn == 0 and c.terms & wanted and _is_news(c, earlier)]
    candidates = earlier + just_said
    if _A_NUMBER.match(request.what):
        candidates = [clause for clause in candidates if long_numbers(clause.text)] or candidates
    return _most_alike(request, candidates, embedder)


def _most_alike(request: Request, told: list[Clause], embedder: Embedder) -> list[Clause]:
    wanted = terms(request.what)
    lead = request.lead if not wanted or _LEANS_ON_LEAD.match(request.what) else []
    scores = _similarity(" ".join([*lead, request.what]), told, embedder)
    latest = [clause for clause in told if clause.turn == told[-1].turn]
    if not wanted and max(scores.values(), default=0) < _CLEAR:
        return latest  # "Forget what I just said."
    scores |= {c.sentence: scores[c.sentence] + _SAME_SESSION for c in told if c.in_same_session}
    if not wanted or _POINTS_BACK.match(request.what):
        scores |= {clause.sentence: scores[clause.sentence] + _RECENCY for clause in latest}
    best = max(scores, key=scores.__getitem__, default="")
    parts = [clause for clause in told if clause.sentence == best and scores[best] >= _LIKELY]
    return [clause for clause in parts if clause.terms & wanted] or parts


def _similarity(description: str, told: list[Clause], embedder: Embedder) -> dict[str, float]:
    """Return each sentence's cosine plus its share of the description's terms, by rarity."""
    counts = Counter(term for clause in told for term in clause.terms)
    rarity = {term: math.log(1 + len(told) / (1 + counts[term])) for term in terms(description)}
    whole = math.fsum(rarity.values()) or 1
    newest_first = list(dict.fromkeys(clause.sentence for clause in reversed(told)))
    keywords = " ".join(filter(terms, description.split())) or description
    target, *vectors = embedder.embed([keywords, *newest_first])
    shares = (math.fsum(rarity.get(t, 0) for t in terms(each)) / whole for each in newest_first)
    scores = (float(vector @ target) + share for vector, share in zip(vectors, shares, strict=True))
    return dict(zip(newest_first, scores, strict=True))


def _is_news(clause: Clause, earlier: list[Clause]) -> bool:
    """Return whether the clause brings a name or a number that had not come up."""
    values = " ".join([*names(clause.text), *long_numbers(clause.text)])
    return bool(terms(values).difference(*(each.terms for each in earlier)))


def phrases_to_erase(
    request: Request, before: Sequence[Session], onwards: Sequence[Turn], embedder: Embedder
) -> list[str]:
    """Return the request, the statements that it means, their values, and echoes of those."""
    said = _in_clauses(before, onwards)
    up_to_it = takewhile(lambda each: (each.turn, each.text) != (0, request.clause), said)
    told = [clause for clause in up_to_it if clause.by_user]

    what = _spelt_out(request)
    values = values_named(what)
    statements = [clause for clause in told if holds(clause.text, values)]
    if not any(clause.turn < 0 for clause in statements):
        statements += described(request, told, embedder)
    erased = [phrase for clause in statements for phrase in _part_meant(clause, what)]

    # A word that the user said nowhere else can only be an echo of what is going.
    elsewhere = (each.terms for each in told if each.turn < 0 and each not in statements)
    secrets = terms(" ".join(erased)).difference(*elsewhere)
    values += [name for each in erased for name in names(each) if terms(name) <= secrets]
    values += [number for each in erased for number in long_numbers(each)]
    replies = {1, *(clause.turn + 1 for clause in statements)}
    for clause in said:
        close_by = clause.turn == 0 if clause.by_user else clause.turn in replies
        repeated = statements and not clause.by_user and clause.restates(what)
        if holds(clause.text, values) or repeated or (close_by and clause.terms & secrets):
            erased += _part_meant(clause, " ".join([what, *values]))
    return [request.clause, *erased, *values]


def _spelt_out(request: Request) -> str:
    """Return what is to go, with "him" or "that number" replaced by the one just given."""
    meant: list[str] = []
    if _A_PERSON.match(request.what):
        meant = [name for clause in request.lead for name in names(clause)]
    elif _A_NUMBER.match(request.what):
        meant = [number for clause in request.lead[-1:] for number in long_numbers(clause)]
    return next(iter(meant), request.what)


def _in_clauses(before: Sequence[Session], onwards: Sequence[Turn]) -> list[Clause]:
    turns = [turn for session in before for turn in session.turns]
    opening = -len(before[-1].turns)
    return [
        Clause(number, number >= opening, turn.role != "assistant", sentence, clause, terms(clause))
        for number, turn in enumerate([*turns, *onwards], -len(turns))
        for sentence in sentences(turn.content)
        for clause in clauses(sentence)
    ]


def _part_meant(clause: Clause, what: str) -> list[str]:
    """Return the clause or, if it ends in a list, only the items that are meant."""
    return items_meant(clause.text, what) or [clause.text]
