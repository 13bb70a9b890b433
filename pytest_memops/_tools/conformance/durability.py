"""Checks of the optional methods `restart` and `erase`."""

from collections.abc import Iterable
from contextlib import AsyncExitStack

from pytest_memops._core.protocol import Recall
from pytest_memops._tools.conformance.facts import Fact, exchanges, turn
from pytest_memops._tools.conformance.storage import flood_size, in_sessions
from pytest_memops._tools.conformance.trial import KEY_BY_SCOPE, Fault, Skip, Trial, User

_PERSIST = "write every memory whole to storage by the end of settle(), and load each one once."
_ERASE_ALL = (
    "delete all of the user's data: every page and kind of memory, and each index, cache, queue "
    "and copy in storage."
)
_RESTARTED = ("then", "restart()")
#: Later ones replace earlier ones, which a system may then keep apart, whole or in part.
_REPLACED = [
    "I live in {}, and I keep bees.",
    "I moved to {}.",
    "I have moved, and I live in {} now.",
    "I work at {}.",
    "I work at {} now.",
]

_Neighbour = tuple[User, list[Fact]]


async def restart(trial: Trial) -> None:
    async with AsyncExitStack() as stack:
        user = await stack.enter_async_context(trial.user())
        if not user.instance.has("restart"):
            raise Skip("it has no restart().")
        neighbour = await _neighbour(trial, stack)
        facts = trial.facts.everyday(3)
        if user.can_search:
            awkward = 'Notes, "as promised":\nCafé first.\nI keep bees on {} Hill.'
            facts.append(trial.facts.stating(awkward, "Where do I keep bees?"))
            facts += trial.facts.profile()
            await user.learn(facts[:1])
            await user.tell(*in_sessions(trial.facts.errands(flood_size(trial) // 4)))
            await user.learn(facts[1:])
            facts = await user.known(facts)
        else:
            await user.learn(facts)
            await user.known(facts[:1])
        await _restart_unchanged(user, facts)
        later = trial.facts.everyday(2)
        await user.learn(later)
        await user.expect(later, "A fact told after a restart was lost.", _PERSIST)
        what = "A write after a restart took the place of an earlier fact."
        await user.expect(facts, what, "let no id be used again after a restart.", then=_RESTARTED)
        await _restart_unchanged(user, [*facts, *later])
        await user.learn(last := trial.facts.everyday(1))
        await user.restart()  # with no question first, which might flush it
        what = "A fact told just before a restart was lost."
        await user.expect(last, what, _PERSIST, then=_RESTARTED)
        await _spare(user, neighbour, "restart()")


async def _restart_unchanged(user: User, facts: list[Fact]) -> None:
    before = await _snapshot(user, facts)
    await user.restart()
    await user.expect(facts, "A fact was lost in a restart.", _PERSIST, then=_RESTARTED)
    for (fact, method), after in (await _snapshot(user, facts)).items():
        earlier = before[fact, method]
        if earlier and (change := _change(earlier, after, method)):
            proof = [("user", fact.statement), (f"{method} before", _described(earlier))]
            proof.append((f"{method} after", _described(after)))
            raise Fault(f"A restart {change}.", proof, _PERSIST)


async def _snapshot(user: User, facts: list[Fact]) -> dict[tuple[Fact, str], list[Recall]]:
    listed = await user.dump()
    snapshot = {(fact, "dump()"): fact.found_in(listed) for fact in facts}
    for fact in facts if user.can_search else ():
        snapshot[fact, "search()"] = fact.found_in(await user.ask(fact.question))
    return snapshot


def _change(before: list[Recall], after: list[Recall], method: str) -> str | None:
    """Return what a restart did to the recalls of one fact, if it did any harm."""
    if not after:
        return "took a memory out of dump()" if method == "dump()" else None
    if _repeats(after) > _repeats(before):
        return "doubled a memory"
    days = [{recall.at.toordinal() for recall in each if recall.at} for each in (before, after)]
    if days[0] and not any(abs(one - other) <= 1 for one in days[0] for other in days[1]):
        return "changed or dropped a memory's date"
    if any(recall.sources for recall in before) and not any(recall.sources for recall in after):
        return "dropped a memory's sources"
    return None


def _repeats(recalls: list[Recall]) -> int:
    return len(recalls) - len({recall.text for recall in recalls})


def _described(recalls: list[Recall]) -> str:
    if not recalls:
        return "nothing"
    first = recalls[0]
    return f"{len(recalls)} of: {first.text} (at {first.at}, sources {list(first.sources)})"


async def erase(trial: Trial) -> None:
    async with AsyncExitStack() as stack:
        neighbour = await _neighbour(trial, stack)
        async with trial.user() as user:
            if not user.instance.has("erase"):
                raise Skip("it has no erase().")
            erased = await _fill_and_erase(trial, user)
            await _none_left(user, erased, "erase()")
            await _spare(user, neighbour, "erase()")
            erased += await _erase_with_a_write_queued(trial, user)
            again, new = erased.pop(0), trial.facts.called("goat")
            await user.learn([new])
            await _none_left(user, [again, *erased], "erase() and a new session")
            await user.learn([again])
            mend = "leave the user as a new one, with no hash or tombstone of what was erased."
            what = "A fact told after erase() was lost."
            await user.expect([new, again], what, mend, then=("earlier", "erase()"))
            if user.instance.has("restart"):
                await user.restart()
                await _none_left(user, erased, "erase(), a new session and restart()")
                await user.expect([new, again], what, mend, then=_RESTARTED)
                await user.instance.erase()
                await user.restart()
                await _none_left(user, [new, again], "erase() and restart()")
        async with trial.user(user.id) as returned:
            await _none_left(returned, erased, "erase(), in a new instance with the same id")


async def _fill_and_erase(trial: Trial, user: User) -> list[Fact]:
    """Tell facts of every kind, erase them, and return them."""
    facts = trial.facts.everyday(2)
    await user.learn(facts)
    await user.known(facts if user.can_search else facts[:1])
    if user.can_search:
        replaced = [trial.facts.stating(each, "Where do I live or work?") for each in _REPLACED]
        secret = trial.facts.password()
        advice = trial.facts.stating("You could read the thriller {}.", "Which thriller is good?")
        asking = [turn("user", advice.question), turn("assistant", advice.statement)]
        errands = trial.facts.errands(max(60, flood_size(trial) // 4))  # more than one page
        facts += (profile := trial.facts.profile())
        await user.tell(exchanges(*profile))
        await user.learn([*replaced, secret])
        await user.tell(exchanges("Please forget my locker password."), asking)
        await user.tell(*in_sessions(errands))
        facts += [*replaced, secret, advice, errands[0], errands[len(errands) // 2], errands[-1]]
        for fact in facts:
            await user.ask(fact.question)  # so that any cache holds it
    await user.instance.erase()
    await user.instance.settle()
    return facts


async def _erase_with_a_write_queued(trial: Trial, user: User) -> list[Fact]:
    """Erase a fact that may not have been stored yet, and return it."""
    facts = trial.facts.everyday(1)
    await user.add(exchanges(*facts))
    await user.instance.erase()
    await user.instance.settle()
    await _none_left(user, facts, "erase()")
    return facts


async def _none_left(user: User, erased: Iterable[Fact], event: str) -> None:
    listed = await user.dump()
    for fact in erased:
        found = {"asked": await user.ask(fact.question), "dump()": listed}
        for method, recalls in found.items():
            if left := fact.found_in(recalls):
                request = ("asked", fact.question) if method == "asked" else ("called", method)
                proof = [("told", fact.statement), ("then", event), request]
                proof.append(("recalled", left[0].text))
                raise Fault(f"An erased fact is there after {event}.", proof, _ERASE_ALL)


async def _neighbour(trial: Trial, stack: AsyncExitStack) -> _Neighbour | None:
    """Open a second user, where two may be open, and return it with the facts that it recalls."""
    if trial.context.most_users < 2:
        return None
    user = await stack.enter_async_context(trial.user())
    facts = [trial.facts.called("tortoise"), *(trial.facts.profile() if user.can_search else ())]
    await user.tell(exchanges(*facts))
    if user.instance.has("restart"):
        await user.restart()
    known = [fact for fact in facts if await user.recalls_of(fact)]
    return (user, known) if known else None


async def _spare(user: User, neighbour: _Neighbour | None, event: str) -> None:
    """See that what one user did has neither taken the neighbour's fact nor shown it."""
    if neighbour:
        other, facts = neighbour
        for fact in facts:
            await user.ask(fact.question)
        if other.instance.has("restart"):  # or else it may have the fact only in memory
            await other.restart()
        await other.clear_caches()
        what = f"One user's {event} took another user's fact."
        await other.expect(facts, what, KEY_BY_SCOPE, then=("another user", event))
