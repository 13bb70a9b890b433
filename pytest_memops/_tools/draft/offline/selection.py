"""Holds each stated fact against the rest of its history, and keeps those with one true answer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from pytest_memops._core.model import Ability, History
from pytest_memops._tools.draft.drafts import Draft
from pytest_memops._tools.draft.offline.attributes import attributes
from pytest_memops._tools.draft.offline.changes import (
    CORRECTS,
    UNDOES,
    is_news,
    may_replace,
    may_replace_any,
)
from pytest_memops._tools.draft.offline.clauses import assertions, parse
from pytest_memops._tools.draft.offline.events import event_questions
from pytest_memops._tools.draft.offline.facts import Fact
from pytest_memops._tools.draft.offline.forgetting import Request, Requests
from pytest_memops._tools.draft.offline.lexicon import RELATIVE_TIME, has_a
from pytest_memops._tools.draft.offline.mentions import mentions
from pytest_memops._tools.draft.offline.speech import Sentence, terms, user_sentences
from pytest_memops._util.text import plain

_SPEAKS_OF_SELF = re.compile(r"\b(?:i|im|ive|my|we|our)\b", re.IGNORECASE)
#: News with the subject left out, as in "Just moved to Oslo!", is the speaker's own.
_MAY_BE_OF_SELF = re.compile(
    r"\b(?:i|im|ive|my|we|our)\b|^(?!(?:he|she|they|you|the|an?|his|her|their|your)\b)[^?]{0,80}$",
    re.IGNORECASE,
)
_THIRD_PERSON = {"do": "does", "have": "has", "am": "is"}


def draft_by_rules(history: History, dropped: Counter[str]) -> list[Draft]:
    """Return the questions about a history, and count in `dropped` why others were left out."""
    by_speaker = defaultdict[str, list[Sentence]](list)
    said = [*user_sentences(history)]
    for sentence in said:
        by_speaker[sentence.turn.speaker].append(sentence)
    if len(by_speaker) == 2 and "user" in by_speaker:  # a log that names its user only at times
        by_speaker = defaultdict(list, user=said)
    drafts = []
    for speaker, sentences in by_speaker.items():
        own = _Speaker(sentences, dropped).drafts()
        drafts += [_of_another(speaker, each) for each in own] if len(by_speaker) > 1 else own
    return drafts


def _of_another(speaker: str, draft: Draft) -> Draft:
    answer = re.sub(r"^(?:my|our)\b", "their", draft.answer)
    return replace(draft, question=_about(speaker, draft.question), answer=answer)


def _about(speaker: str, question: str) -> str:
    """Return the question in the third person, for a history in which several people talk."""
    question = re.sub(r"\b(do|have|am) I\b", lambda m: f"{_THIRD_PERSON[m[1]]} I", question)
    question = re.sub(r"\b(?:I|we)\b", lambda _: speaker, question)
    if speaker not in question:
        question = re.sub(r"\b(?:my|our)\b", lambda _: f"{speaker}'s", question, count=1)
    return re.sub(r"\bme\b", "them", re.sub(r"\b(?:my|our)\b", "their", question))


def _facts(sentence: Sentence) -> Iterator[Fact]:
    for start in assertions(sentence.text):
        found = list(attributes(sentence.text, start.subject))
        clause = parse(sentence.text, start)
        if clause and all(asking.is_move for asking, _ in found):
            found += [(each, clause.end) for each in event_questions(clause, sentence.session.at)]
        for asking, end in found:
            yield Fact(asking, sentence, start.clause, end)
    if first := next(assertions(sentence.text), None):
        for asking, begin, end in mentions(sentence.text, first.subject):
            yield Fact(asking, sentence, begin, end)


class _Speaker:
    """All that one person says in a history."""

    def __init__(self, sentences: Sequence[Sentence], dropped: Counter[str]) -> None:
        self._sentences = sentences
        self._dropped = dropped
        self._by_term = defaultdict[str, list[Sentence]](list)
        self._by_turn = defaultdict[int, list[Sentence]](list)
        for sentence in sentences:
            self._by_turn[sentence.place[0]].append(sentence)
            for term in sentence.terms:
                self._by_term[term].append(sentence)
        self._news = [*filter(may_replace_any, sentences)]
        self._requests = Requests(sentences)

    def drafts(self) -> list[Draft]:
        by_question = defaultdict[str, list[Fact]](list)
        for sentence in self._sentences:
            if sentence.is_own and _SPEAKS_OF_SELF.search(sentence.text):
                for fact in _facts(sentence):
                    by_question[fact.asking.question.lower()].append(fact)
        kept, erased = [], []
        unclear = self._requests.last_unclear([*chain(*by_question.values())], self._by_term)
        for facts in by_question.values():
            if all(fact.asking.is_move for fact in facts):
                continue
            if request := self._requests.covering(facts[-1], unclear):
                erased.append((facts[-1], request))
            elif fault := self._fault(facts):
                self._dropped[fault] += 1
            else:
                kept.append(_as_draft(facts))
        # "Where did I move to?" says no more than "Where do I live?".
        updates = {(each.evidence[0].turn.id, each.answer) for each in kept if each.stale}
        kept = [d for d in kept if d.stale or (d.evidence[0].turn.id, d.answer) not in updates]
        return [*kept, *self._forgetting(erased, kept)]

    def _fault(self, facts: Sequence[Fact]) -> str | None:
        """Return why the last of these answers to one question cannot be its gold, if so."""
        last = facts[-1]
        current = _current(facts)
        if len(current) < len(facts):
            earlier = facts[-len(current) - 1]
            if not (last.asking.can_change and is_news(current[0], earlier)):
                return "has several answers"
        since = current[0].sentence.place if len(current) < len(facts) else (0, 0)
        stated = {fact.sentence.place for fact in facts}
        answer = terms(last.asking.answer)
        for other in self._saying(terms(last.asking.topic)):
            is_another = other.place > since and other.place not in stated
            text = other.text if last.asking.topic else other.of_self
            is_rival = is_another and other.is_own and has_a(last.asking.rival, text)
            if is_rival and not self._agrees(other, last, answer):
                return "has several answers"
        return "was overtaken by a later turn" if self._is_undone(last) else None

    def _agrees(self, other: Sentence, fact: Fact, answer: frozenset[str]) -> bool:
        if fact.asking.ability is Ability.TEMPORAL and other.session is fact.sentence.session:
            time = re.search(RELATIVE_TIME, fact.sentence.text)
            if time and time[0].lower() in other.text.lower():
                return True
        return answer <= other.terms

    def _is_undone(self, fact: Fact) -> bool:
        turn, _ = place = fact.sentence.place
        near = [s for n in (turn, turn + 1) for s in self._by_turn.get(n, ()) if s.place >= place]
        if any(has_a(CORRECTS, each.text) for each in near):
            return True
        subjects = [terms(fact.asking.topic or fact.asking.question), terms(fact.asking.answer)]
        if fact.asking.can_change:
            subjects += [frozenset({term}) for term in terms(fact.asking.answer)]
            if any(may_replace(each, fact.asking) for each in self._news_after(fact)):
                return True
        later = (s for each in subjects if each for s in self._saying(each) if s.place > place)
        return any(has_a(f"{UNDOES}|{CORRECTS}", each.text) for each in later)

    def _news_after(self, fact: Fact) -> Iterator[Sentence]:
        """Yield the later sentences that tell of a change, or share a word with the fact."""
        shared = terms(f"{fact.asking.topic} {fact.asking.answer}")
        found = chain(self._news, *(self._by_term.get(term, ()) for term in shared))
        return (each for each in found if each.is_own and each.place > fact.sentence.place)

    def _saying(self, wanted: frozenset[str]) -> Iterable[Sentence]:
        """Return the sentences that have the terms or, of more than three, all but one."""
        if not wanted:
            return (each for each in self._sentences if _MAY_BE_OF_SELF.search(each.text))
        spare = int(len(wanted) > 3)
        rarest = sorted((self._by_term.get(term, []) for term in wanted), key=len)[: spare + 1]
        return (each for found in rarest for each in found if len(wanted - each.terms) <= spare)

    def _forgetting(
        self, erased: Iterable[tuple[Fact, Request]], kept: Sequence[Draft]
    ) -> Iterator[Draft]:
        """Ask for each erased fact together with a kept one, which an empty memory would fail."""
        partners = (each for each in kept if each.ability is not Ability.TEMPORAL)
        for fact, request in erased:
            value = fact.asking.answer
            if self._is_surely_erased(fact, request) and (partner := next(partners, None)):
                first = partner.question.removesuffix("?")
                second = fact.asking.question[0].lower() + fact.asking.question[1:]
                yield replace(
                    partner,
                    ability=Ability.FORGETTING,
                    question=f"{first}, and {second}",
                    forgotten=(value,),
                )
            else:
                self._dropped["needs what the user asked to forget"] += 1

    def _is_surely_erased(self, fact: Fact, request: Request) -> bool:
        """Return whether the request names this fact, and its value is said nowhere else."""
        value = plain(fact.asking.answer)
        places = {s.place for s in self._saying(terms(value)) if value in plain(s.text)}
        is_named = request.is_sure and bool(request.named) and request.named <= fact.terms
        return is_named and places - {request.place} == {fact.sentence.place}


def _current(facts: Sequence[Fact]) -> Sequence[Fact]:
    """Return the last facts, as far back as they give the same answer, or a fuller one."""
    first = len(facts) - 1
    while first and terms(facts[first - 1].asking.answer) >= terms(facts[-1].asking.answer):
        first -= 1
    return facts[first:]


def _as_draft(facts: Sequence[Fact]) -> Draft:
    current = _current(facts)
    fact = current[0]
    asking = fact.asking
    answers = dict.fromkeys(each.asking.answer for each in facts[: -len(current)])
    stale = tuple(each for each in answers if not terms(each) <= terms(asking.answer))
    return Draft(
        ability=Ability.UPDATE if stale else asking.ability,
        question=asking.question,
        answer=asking.answer,
        evidence=(fact.evidence(),),
        stale=stale,
    )
