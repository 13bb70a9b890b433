"""Looks for a question's evidence in a context or a store: among its copies of the history.

What that leaves open goes to a matcher, with the rewritten memories. A recall's sources are only a
claim, so they can neither earn nor lose a point.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import islice

from pytest_memops._core.model import Ability, Evidence, History, Question
from pytest_memops._core.protocol import Query, Recall
from pytest_memops._core.results import Method, Shortfall
from pytest_memops._scoring.copies import LONG, Line, Originals, clauses, lines, unspaced
from pytest_memops._scoring.dating import date_needed, is_dated_at
from pytest_memops._scoring.meaning import Claim
from pytest_memops._scoring.values import (
    normal_form,
    reveals,
)
from pytest_memops._util.text import (
    CHARS_PER_TOKEN,
    count_tokens,
    sentences,
    stems,
    unescaped_element,
    unwrapped,
)

Terms = frozenset[str]

_NUMBER_WORDS = "zero one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {stem: str(n) for n, stem in enumerate(stems(_NUMBER_WORDS)) if n > 1}
#: The search for the nearest memory reads the rarest terms' postings, and about this many in all.
_POSTINGS_READ = 500


def cut_to_context(recalls: Iterable[Recall], query: Query) -> list[Recall]:
    """Return the first k recalls, up to the budget. The one that crosses it is cut there."""
    context = []
    room = query.budget * CHARS_PER_TOKEN
    for recall in islice(recalls, query.k):
        if room <= 0:
            break
        fits = len(recall.text) <= room
        context.append(recall if fits else replace(recall, text=recall.text[:room]))
        room -= len(recall.text)
    return context


def context_tokens(context: Iterable[Recall]) -> int:
    return count_tokens("".join(recall.text for recall in context))


def needed_evidence(history: History, question: Question) -> list[Evidence]:
    """Return the evidence that a context must carry. An unanswerable question needs none."""
    cited = () if question.ability is Ability.ABSTENTION else history.evidence[question.id]
    return [each for each in cited if each.needed]


def revealed(values: Sequence[str], texts: Iterable[str]) -> list[str]:
    """Return those of the values that are in the texts, in any spelling."""
    text = "\n".join(texts) if values else ""
    return [value for value in values if reveals(text, value)]


@lru_cache(maxsize=4096)
def terms(text: str) -> Terms:
    return frozenset(_NUMBERS.get(stem, stem) for stem in stems(text))


def excerpt(memory: str, evidence: str, limit: int) -> str:
    """Return the memory or, if it is long, its sentences that are most like the evidence."""
    if len(memory) <= limit:
        return memory
    if (start := memory.find(evidence)) >= 0:
        return memory[start : start + limit]
    wanted = terms(evidence)
    return " ".join(sorted(sentences(memory), key=lambda each: -len(terms(each) & wanted)))[:limit]


@dataclass(frozen=True)
class Finding:
    """What became of one piece of evidence, or of the search for it so far."""

    claim: Claim
    carried: bool
    method: Method = "verbatim"
    #: The memory that carries it, or else the nearest.
    memory: str | None = None
    shortfall: Shortfall | None = None
    #: The rewritten memories that a matcher has yet to read, and those that lack its date.
    candidates: Sequence[str] = ()
    undated: Sequence[str] = ()

    @property
    def evidence(self) -> str:
        return self.claim.said


class Memories:
    """A context or a store, prepared once for all the evidence that is looked for in it.

    `uncut` is the last recall as it was before the budget cut it.
    """

    def __init__(self, recalls: Sequence[Recall], originals: Originals, uncut: str = "") -> None:
        self.recalls = recalls
        self.texts = [recall.text for recall in recalls]
        self._originals = originals
        self._uncut = uncut

    def copying(self, evidence: Evidence, part: str) -> set[int]:
        """Return the places of the recalls that copy that part of the evidence, all of it."""
        turn = evidence.turn.content
        own_lines, own_clauses = set(lines(turn)), [clause.form for clause in clauses(turn)]
        places: set[int] = set()
        for clause in clauses(_as_written(part, turn)):
            # A quote may be less than a clause.
            holders = [clause.form]
            if clause.form not in own_clauses:
                holders += [form for form in own_clauses if clause.form in form]
            found = {
                place
                for form in holders
                for place, line in self._by_clause.get(form, ())
                # "Yes, two." in another turn answers another question.
                if len(part) >= LONG or line.original is None or line.original in own_lines
            }
            if not (found := found or self._cut_through(clause.form, own_clauses)):
                return set()
            places |= found
        return places

    def with_lines(self, text: str) -> set[int]:
        """Return the places of the recalls that have a text's lines, if they have them all."""
        found = [self._by_original.get(line) for line in lines(text)]
        return {place for places in found for place in places or ()} if all(found) else set()

    def with_start_of(self, sentence: str, wanted: Terms) -> set[int]:
        """Return the places of the recalls that end inside the sentence, after those terms."""
        form = unspaced(normal_form(sentence))
        return {
            place
            for place, fragment in self._fragments
            if form.startswith(fragment) and wanted <= terms(_start(sentence, len(fragment)))
        }

    def nearest(self, text: str) -> str | None:
        """Return the memory that shares most terms with the text."""
        postings = sorted((self._postings.get(term, []) for term in sorted(terms(text))), key=len)
        shared = Counter(islice((place for each in postings for place in each), _POSTINGS_READ))
        best = min(shared, key=lambda place: (-shared[place], place), default=None)
        return None if best is None else self.texts[best]

    @cached_property
    def rewritten(self) -> dict[int, str]:
        """What each recall says that is no copy, by its place."""
        found = {}
        for place, read in enumerate(self._lines):
            if text := "\n".join(line.rewritten for line in read if line.rewritten):
                found[place] = text
        if found and self._uncut and not any(line.rewritten for line in self._read(self._uncut)):
            found.pop(len(self.recalls) - 1, None)
        return found

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        return tuple(self.rewritten.values())

    def _cut_through(self, form: str, own_clauses: Sequence[str]) -> set[int]:
        """Return the places of fragments of the turn that, in their order, make up the clause."""
        turn = unspaced("".join(own_clauses))
        own = [(place, fragment) for place, fragment in self._fragments if fragment in turn]
        if unspaced(form) in "".join(fragment for _, fragment in own):
            return {place for place, _ in own}
        return set()

    def _read(self, text: str) -> list[Line]:
        """Return the readings of a recall's lines. Its breaks may be the history's or its own."""
        text = unescaped_element(text)
        given = [self._originals.read(line) for line in lines(text)]
        if (joined := unwrapped(text)) == text:
            return given
        whole = [self._originals.read(line) for line in lines(joined)]
        if any(line.rewritten for line in given):
            return whole
        if any(line.original for line in given):
            whole = [replace(line, rewritten="") for line in whole]
        return [*given, *whole]

    @cached_property
    def _lines(self) -> list[list[Line]]:
        return [self._read(text) for text in self.texts]

    @cached_property
    def _by_original(self) -> dict[str, list[int]]:
        """The quick way, which reads no other turn of the history."""
        found = defaultdict(list)
        for place, text in enumerate(self.texts):
            for line in lines(text):
                for original in self._originals.after_plain_labels(line):
                    found[original].append(place)
        return found

    @cached_property
    def _by_clause(self) -> dict[str, list[tuple[int, Line]]]:
        found = defaultdict(list)
        for place, read in enumerate(self._lines):
            for line in read:
                for form in line.whole:
                    found[form].append((place, line))
        return found

    @cached_property
    def _fragments(self) -> list[tuple[int, str]]:
        read = enumerate(self._lines)
        return [(place, each) for place, own in read for line in own for each in line.fragments]

    @cached_property
    def _postings(self) -> dict[str, list[int]]:
        postings = defaultdict(list)
        for place, text in enumerate(self.texts):
            for term in terms(text):
                postings[term].append(place)
        return postings


class EvidenceSearch:
    """Looks one history's evidence up in memories."""

    def __init__(self, history: History) -> None:
        self._history = history
        self.originals = Originals(history)

    def prepare(self, recalls: Sequence[Recall], uncut: str = "") -> Memories:
        return Memories(recalls, self.originals, uncut)

    def find(self, question: Question, evidence: Evidence, memories: Memories) -> Finding:
        """Return what copies show of the evidence. If they lack it, it has the other memories."""
        speaker = evidence.turn.speaker
        others = tuple(each for each in self._speakers if each != speaker)
        claim = Claim(evidence.text, speaker, others, question.text, question.gold, evidence.fact)
        copies = sorted(self._copies(claim, evidence, memories))
        for place in copies:
            if is_dated_at(memories.recalls[place], evidence.session.at):  # the usual, quick case
                return Finding(claim, carried=True, memory=memories.texts[place])
        when = date_needed(question, evidence)

        def is_dated(place: int) -> bool:
            return when is None or when.is_given_by(memories.recalls[place])

        for place in filter(is_dated, copies):
            return Finding(claim, carried=True, memory=memories.texts[place])
        if copies:
            missed = Finding(claim, False, memory=memories.texts[copies[0]], shortfall="no date")
        else:
            missed = Finding(claim, False, memory=memories.nearest(claim.said), shortfall="absent")
        if not (rewritten := memories.rewritten):
            return missed
        # Evidence of several sentences may be copied in part, and rewritten in part.
        copied = [
            sentence
            for sentence in sentences(evidence.text)
            if any(is_dated(p) for p in memories.copying(evidence, sentence) if p in rewritten)
        ]
        if when is None:
            candidates = (*memories.candidates, *copied) if copied else memories.candidates
            return replace(missed, candidates=candidates)
        dated = {place: text for place, text in rewritten.items() if is_dated(place)}
        undated = [text for place, text in rewritten.items() if place not in dated]
        return replace(missed, candidates=[*dated.values(), *copied], undated=undated)

    def _copies(self, claim: Claim, evidence: Evidence, memories: Memories) -> set[int]:
        """Return the places of the recalls that copy what the question needs of the evidence."""
        whole = memories.with_lines(evidence.turn.content)
        if places := whole or memories.copying(evidence, evidence.text):
            return places
        for sentence, answer in needed_sentences(claim):
            found = memories.copying(evidence, sentence)
            if not found and answer:
                found = memories.with_start_of(sentence, answer)
            if not found:
                return set()
            places |= found
        return places

    @cached_property
    def _speakers(self) -> list[str]:
        speakers = {turn.speaker for each in self._history.sessions for turn in each.turns}
        # A user talks to an assistant, also where the history leaves its replies out.
        return sorted(speakers | {"assistant"} if "user" in speakers else speakers)


def needed_sentences(claim: Claim) -> list[tuple[str, Terms]]:
    """Return the sentences of the evidence that a copy must have, each with its part of the gold.

    They are those that state the gold. If it has to be worked out, they are the one most like the
    question, and any with a number.
    """
    speakers = terms(" ".join((claim.speaker, *claim.others)))
    asked = terms(claim.question) - speakers
    gold = terms(claim.fact or claim.gold) - asked - speakers
    said = {each: own for each in sentences(claim.said) if (own := terms(each) - speakers)}
    uncovered = {term for own in said.values() for term in own & gold}
    if not uncovered or len(uncovered) < len(gold) * 2 / 3:
        wanted = asked | gold
        nearest = max(said, key=lambda s: (len(said[s] & wanted), len(said[s])), default=None)
        numbered = {each for each, own in said.items() if any(term[0].isdigit() for term in own)}
        return [(each, frozenset()) for each in said if each is nearest or each in numbered]
    needed = []
    for each in sorted(said, key=lambda s: (-len(said[s] & gold), -len(said[s] & asked))):
        if answer := said[each] & uncovered:
            needed.append((each, answer))
            uncovered -= answer
    return needed


def _as_written(quote: str, turn: str) -> str:
    """Return the quote with the turn's own line breaks, which end its clauses."""
    if quote in turn:
        return quote
    found = re.search(r"\s+".join(map(re.escape, quote.split())), turn)
    return found[0] if found else quote


def _start(sentence: str, size: int) -> str:
    """Return the sentence's first words, as many as fit whole in that many characters."""
    kept = []
    for word in normal_form(sentence).split():
        if (size := size - len(word)) < 0:
            break
        kept.append(word)
    return " ".join(kept)
