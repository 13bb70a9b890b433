"""Checks of what a system says about which of its memories still hold.

It need say nothing. If it marks a replaced value, or keeps a profile, that must be true. Its mark
is learnt from what an update does to the old value, so any wording will do.
"""

from collections.abc import Iterable
from datetime import timedelta

from pytest_memops._scoring.staleness import is_outdated
from pytest_memops._tools.conformance.facts import Fact, exchanges, names_in, sentences_of
from pytest_memops._tools.conformance.probes import CALENDAR, tokens
from pytest_memops._tools.conformance.trial import START, Fault, Loss, Step, Trial, User

_ONLY_WHAT_IS_REPLACED = "mark a value only if a later one, of the same person, rules it out."

_HOME = "I live in {}.", "Where do I live?"
_STILL_TRUE = [
    ("I drive a green {} van.", "Which van do I drive?"),
    ("I was born in {}.", "Where was I born?"),
    ("My sister lives in {}.", "Where does my sister live?"),
    ("I am allergic to {}.", "What am I allergic to?"),
    ("I love {}.", "What do I love?"),
    ("I am allergic to {thing}.", "Which allergy do I have?"),
]
#: Each is like one of those, and replaces none.
_ADDITIONS = [
    "I am also allergic to {}.",
    "I am allergic to {thing}.",
    "I also love {}.",
    "My brother lives in {}.",
]

#: The text of each fact's recalls.
_Memories = dict[Fact, str]


async def outdated(trial: Trial) -> None:
    stating = trial.facts.stating
    old, new = stating(*_HOME), stating(*_HOME)
    others = [stating(*each) for each in _STILL_TRUE]
    async with trial.user() as user:
        await user.learn([old, *others])
        await user.known([old, *others])
        # No memory is the newest any more, or about to pass a round age.
        await user.tell(exchanges("Good morning."), at=START + timedelta(days=75))
        before = await _own_memories(user, [old, *others])
        await user.learn([new])
        updated = await _own_memories(user, [old, new, *others])
        update = [("earlier", old.statement), ("user", new.statement)]
        if {old, new} <= updated.keys() and is_outdated(updated[new], unlike=updated[old]):
            what = "An update marked the new value as outdated, and not the old."
            proof = [*update, ("recalled", updated[new]), ("and", updated[old])]
            raise Fault(what, proof, "mark the earlier of two values, by session.at.")
        mark = _gained(before.pop(old), updated[old]) if old in before.keys() & updated else set()
        _refuse_marks(trial, mark, before, updated, update)
        for addition in _ADDITIONS:
            before, said = await _own_memories(user, others), stating(addition, "").statement
            await user.tell(exchanges(said))
            _refuse_marks(trial, mark, before, await _own_memories(user, others), [("user", said)])
        if mark and user.instance.has("restart"):
            await _keeps_mark(user, old, mark)
    await _profile_follows(trial)


async def _own_memories(user: User, facts: Iterable[Fact]) -> _Memories:
    """Return the facts' recalls, but for those with other facts, whose marks could be anyone's."""
    memories = {}
    for fact in facts:
        if own := [r.text for r in await user.recalls_of(fact) if len(names_in(r.text)) == 1]:
            memories[fact] = "\n".join(own)
    return memories


def _gained(before: str, after: str) -> set[str]:
    return {*tokens(after)} - {*tokens(before)} - CALENDAR


def _refuse_marks(
    trial: Trial, mark: set[str], before: _Memories, after: _Memories, said: list[Step]
) -> None:
    for fact in filter(after.__contains__, before):
        has_mark = mark and mark <= _gained(before[fact], after[fact])
        if has_mark or is_outdated(after[fact], unlike=before[fact]):
            what = "A fact that still holds was marked as outdated."
            proof = [("recalled", before[fact]), *said, ("recalled then", after[fact])]
            trial.losses.append(Loss(fact.question, Fault(what, proof, _ONLY_WHAT_IS_REPLACED)))


async def _keeps_mark(user: User, old: Fact, mark: set[str]) -> None:
    before = (await _own_memories(user, [old])).get(old, "")
    await user.restart()
    after = (await _own_memories(user, [old])).get(old)
    if after and mark <= _gained(after, before) and is_outdated(before, unlike=after):
        proof = [("recalled", before), ("then", "restart()"), ("recalled then", after)]
        mend = "store the mark with its memory, and load it again."
        raise Fault("A replaced value was no longer marked after a restart.", proof, mend)


async def _profile_follows(trial: Trial) -> None:
    """See that a new value is put everywhere that the old one was, as in a profile or a summary."""
    old, new = (trial.facts.stating(*_HOME) for _ in range(2))
    async with trial.user() as user:
        await user.learn([*trial.facts.everyday(1), old])
        first = await _wordings(user, old)
        await user.learn([new])
        left, now = await _wordings(user, old), await _wordings(user, new)
    # If the new value has any wording of its own, that may be what took the other's place.
    if now and now.keys() < first.keys() and (stuck := first.keys() & left.keys() - now.keys()):
        what = "A profile or a summary kept a replaced value, and never got the new one."
        proof = [("earlier", old.statement), ("user", new.statement)]
        proof.append(("recalled", left[min(stuck)]))
        mend = "write whatever is derived from a memory anew when that is updated."
        trial.losses.append(Loss(what, Fault(what, proof, mend)))


async def _wordings(user: User, fact: Fact) -> dict[str, str]:
    """Return the recalled sentences that hold a fact, by their words without names and dates."""
    recalls = await user.recalls_of(fact)
    own = [s for r in recalls for s in sentences_of(r) if fact.name.lower() in s.lower()]
    return {
        " ".join(t for t in tokens(each) if t not in CALENDAR and not names_in(t)): each
        for each in own
    }
