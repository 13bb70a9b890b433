"""HaluMem's audit: what each session left in the store, against the facts that it should have.

HaluMem asks its judge for 2, 1 or 0 in one call, which here is two questions of yes or no. A gold
fact costs one or two calls, and a new memory or an update up to three.
"""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Iterator, Sequence
from dataclasses import dataclass

from pytest_memops._core.model import Fact, History
from pytest_memops._core.protocol import Query, Session
from pytest_memops._scoring.evidence import cut_to_context
from pytest_memops._scoring.judges import JudgeModel
from pytest_memops._systems.instance import Instance
from pytest_memops._util.text import plain, sentences


class IntakeWatch:
    def __init__(self, history: History, instance: Instance, budget: int) -> None:
        self._facts = history.facts
        self._instance = instance
        self._budget = budget
        #: The store as of the latest session, if it was dumped then.
        self._stored: Counter[str] | None = Counter()
        self.intakes: list[Intake] = []

    async def before(self, session: Session) -> None:
        if session.id not in self._facts:
            self._stored = None
        elif self._stored is None:
            self._stored = await self._dump()

    async def after(self, session: Session) -> None:
        if not (facts := self._facts.get(session.id)):
            return
        earlier, self._stored = self._stored or Counter(), await self._dump()
        added = list(self._stored - earlier) if self._instance.has("dump") else None
        intake = Intake(session, facts, added, {})
        for fact in (fact for fact in facts if fact.replaces):
            query = Query(fact.text, session.at, UPDATE_DEPTH, self._budget)
            context = cut_to_context(await self._instance.search(query), query)
            intake.found[fact] = [recall.text for recall in context]
        self.intakes.append(intake)

    async def _dump(self) -> Counter[str]:
        dump = await self._instance.dump() if self._instance.has("dump") else ()
        return Counter(recall.text for recall in dump if recall.text.strip())


#: How many memories are looked at, to see what became of an update.
UPDATE_DEPTH = 10

#: Sums, from which the metrics are worked out as ratios.
Sums = dict[str, float]

_HOLD_ALL = "Do the memories state all of the fact, in any words?"
_HOLD_PART = "Do the memories state a substantial part of the fact, in any words?"
_ALL_SAID = "Is all that the memory claims supported by the dialogue?"
_PART_SAID = "Is some of what the memory claims supported by the dialogue?"
_ON_TARGET = "Is the memory about the same matter as one of the facts, whether or not they agree?"
_UPDATE_OUTCOMES = {
    "correct": "Do the memories state the new fact, with no outdated one given as still true?",
    "hallucination": "Do the memories hold a version of the new fact that gets it wrong?",
    "omission": "Is the new fact, or a key part of it, missing from the memories?",
}


@dataclass(frozen=True)
class Intake:
    """What was seen of one session."""

    session: Session
    facts: Sequence[Fact]
    #: None for a system with no `dump()`.
    added: Sequence[str] | None
    #: What a search for each updating fact returned, right after the session.
    found: dict[Fact, Sequence[str]]


async def audit(judge_model: JudgeModel, intakes: Sequence[Intake]) -> Sums:
    tasks = [asyncio.ensure_future(work) for each in intakes for work in _work(judge_model, each)]
    try:
        total = Counter[str]()
        for sums in await asyncio.gather(*tasks):
            total.update(sums)
        return dict(sorted(total.items()))
    finally:
        for task in tasks:
            task.cancel()


def _work(judge_model: JudgeModel, intake: Intake) -> Iterator[Awaitable[Sums]]:
    # As in HaluMem's evaluator, a fact counts either as an update or towards recall.
    updates = {fact: found for fact, found in intake.found.items() if found}
    yield from (_update(judge_model, fact, found) for fact, found in updates.items())
    if intake.added is not None:
        others = [fact for fact in intake.facts if fact not in updates]
        yield from (_fact(judge_model, fact, intake.added) for fact in others)
        dialogue = "\n".join(f"{turn.speaker}: {turn.content}" for turn in intake.session.turns)
        true = "\n".join(fact.text for fact in intake.facts if not fact.is_decoy)
        yield from (_memory(judge_model, memory, dialogue, true) for memory in intake.added)


async def _fact(judge_model: JudgeModel, fact: Fact, added: Sequence[str]) -> Sums:
    material = [*(("memory", text) for text in added), ("fact", fact.text)]
    score = await _score(judge_model, _HOLD_ALL, _HOLD_PART, material) if added else 0
    if fact.is_decoy:
        return {"decoys": 1, "decoys_resisted": score == 0}
    weight = fact.importance
    return {"facts": 1, "facts_kept": score == 1, "weight": weight, "weight_kept": weight * score}


async def _memory(judge_model: JudgeModel, memory: str, dialogue: str, true: str) -> Sums:
    is_a_copy = all(plain(sentence) in plain(dialogue) for sentence in sentences(memory))
    material = [("dialogue", dialogue), ("memory", memory)]
    score = 1 if is_a_copy else await _score(judge_model, _ALL_SAID, _PART_SAID, material)
    sums = {"memories": 1, "memories_supported": score}
    if true and await judge_model.says_yes(_ON_TARGET, ("facts", true), ("memory", memory)):
        sums |= {"targets": 1, "targets_supported": score}
    return sums


async def _update(judge_model: JudgeModel, fact: Fact, found: Sequence[str]) -> Sums:
    material = [("memory", text) for text in found]
    material += [("new fact", fact.text), ("outdated", "\n".join(fact.replaces))]
    for outcome, ask in _UPDATE_OUTCOMES.items():
        if await judge_model.says_yes(ask, *material):
            return {"updates": 1, f"updates_{outcome}": 1}
    return {"updates": 1}


async def _score(
    judge_model: JudgeModel, wholly: str, partly: str, material: Sequence[tuple[str, str]]
) -> float:
    """HaluMem's 2, 1 or 0, halved."""
    if await judge_model.says_yes(wholly, *material):
        return 1
    return 0.5 if await judge_model.says_yes(partly, *material) else 0
