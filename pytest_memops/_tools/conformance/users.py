"""Checks that users stay apart. The `Trial` sees any leak, so these only provoke one."""

import asyncio
from collections.abc import Awaitable, Iterable
from contextlib import AsyncExitStack

from pytest_memops._scoring.staleness import is_outdated
from pytest_memops._tools.conformance.facts import Fact, exchanges, turn
from pytest_memops._tools.conformance.storage import flood_size, in_sessions, small_talk
from pytest_memops._tools.conformance.trial import (
    KEY_BY_SCOPE,
    Fault,
    Loss,
    Skip,
    Trial,
    User,
    new_id,
)

#: Pairs of ids around one stem. A careless filter for the first also matches the second.
_SIMILAR_IDS = [
    ("u{}1", "u{}12"),  # a prefix
    ("u{}", "au{}"),  # a suffix
    ("u{}", "u{}:b"),  # a namespace, and one under it
    ("u{}a", "U{}A"),  # letter case
    ("{}00000000000a", "{}00000000000b"),  # cut short, in the form of a UUID
    ("a00000000000{}", "b00000000000{}"),  # only the end, or only the digits
    ("u{}{}{}a", "u{}{}{}b"),
    ("u{}12", "u{}21"),  # a sum of characters
    ("{}", "0{}"),  # read as a number
    ("u{}_b", "u{}-b"),  # a wildcard of LIKE, or punctuation made safe
    ("u{}.b", "u{}-b"),  # a wildcard of regular expressions
    ("u{}-b", "u{}b"),  # punctuation dropped
    ("u{}%", "u{}b"),
    ("u{}*", "u{}b"),
]
#: How one user names a person, and how another speaks of somebody who is not that person.
_PEOPLE = [
    ("My sister {} is a nurse.", "My sister keeps {} bees."),
    ("My wife, {}, is a vet.", "My wife sells {} honey."),
    ("My friend Sam {} plays darts.", "My friend Sam paints {} tiles."),
    ("My aunt {} came by.", "She gave me a {} kettle."),
]
#: What one user has, and ways in which another may update theirs. A system may know only some.
_REPLACEABLE = {
    ("I live in {}.", "Where do I live?"): [
        "I moved to {}.",
        "I have moved, and I live in {} now.",
    ],
    ("I work at {}.", "Where do I work?"): ["I now work at {}."],
    ("My favourite cafe is {}.", "Which is my favourite cafe?"): [],
    ("My dentist is {}.", "Who is my dentist?"): ["Actually, my new dentist is {}."],
}
_TAKEN = "One user's update or request to forget took another user's fact."
#: How many facts the users are told in all, at two each. It takes many to meet ids that hash alike.
_TOLD, _TOLD_IF_PAID = 256, 16
_MOST_AT_ONCE = 16
_FACTS_TO_CONFIRM = 8


async def isolated(trial: Trial) -> None:
    trial.require_two_users()
    town = trial.facts.name()
    async with trial.user() as one:
        ones = await _tell_in_every_way(trial, one, town)
        async with trial.user() as other:
            if not one.can_search:
                await _isolated_agents(trial, one, other, ones)
                return
            await one.known(ones[:2])  # first, so that any cache holds them
            await _ask_in_every_way(trial, other, ones, town)
            others = await _tell_in_every_way(trial, other, town)
            await other.expect(others[:2], "A second user's fact was lost.", KEY_BY_SCOPE)
            await _ask_in_every_way(trial, other, ones, town)
            await _ask_in_every_way(trial, one, others, town)
            await one.clear_caches()
            then = ("another user", others[0].statement)
            what = "A user's fact was lost once another had told one like it."
            await one.expect(ones[:2], what, KEY_BY_SCOPE, then=then)
            await _mention_the_same_people(trial, other, one)
            ones += await _fill_profiles(trial, one, other)
            kept = [fact for fact in ones if await one.recalls_of(fact)]
        what = "A user's fact was lost once another user had been closed."
        await one.expect(kept, what, KEY_BY_SCOPE)


async def _isolated_agents(trial: Trial, one: User, other: User, ones: list[Fact]) -> None:
    """Have the stranger ask first, or a shared memory may answer with the owner's own question."""
    others = trial.facts.everyday(3)[1:]
    await other.tell(exchanges(*others))
    for stranger, facts in ((other, ones), (one, others)):
        for question in [*(fact.question for fact in facts), "What do you know about me?"]:
            await stranger.ask(question)
        await stranger.dump()
    await one.known(ones)
    await other.expect(others, "A second user's fact was lost.", KEY_BY_SCOPE)


async def _mention_the_same_people(trial: Trial, one: User, other: User) -> None:
    """Have one user name people, whom a shared table of entities would link to the other's."""
    for named, mentioned in _PEOPLE:
        await one.tell(exchanges(named.format(trial.facts.name())))
        fact = trial.facts.stating(mentioned, mentioned.format(""))
        await other.learn([fact])
        await other.recalls_of(fact)


async def _fill_profiles(trial: Trial, one: User, other: User) -> list[Fact]:
    """Have each user ask for the other's profile, and return the facts of the first's."""
    ones, others = trial.facts.profile(), trial.facts.profile()
    for owner, stranger, facts in ((one, other, ones), (other, one, others)):
        await owner.tell(exchanges(*facts))
        for fact in facts:
            await stranger.ask(fact.question)
        await stranger.dump()
    return ones


async def _tell_in_every_way(trial: Trial, user: User, town: str) -> list[Fact]:
    """Tell facts that a system may store by different paths, and return them, plainest first."""
    stating = trial.facts.stating
    facts = [trial.facts.called("cat"), stating(f"I run the {{}} inn in {town}.", "Which inn?")]
    await user.tell(exchanges(*facts))
    if not user.can_search:
        return facts
    old = stating("I work at {}.", "Where do I work?")
    new = stating("I have changed jobs, and I work at {} now.", old.question)
    advice = stating("You could read the thriller {}.", "Which thriller could I read?")
    buried = trial.facts.called("canoe")
    await user.tell(
        exchanges(old, f"{small_talk(2_500)} {buried.statement}"),
        [*exchanges(new), turn("user", advice.question), turn("assistant", advice.statement)],
    )
    return [*facts, new, advice, buried]


async def _ask_in_every_way(trial: Trial, user: User, facts: Iterable[Fact], town: str) -> None:
    """Ask by the paths that may each have a filter of their own."""
    questions = [fact.question for fact in facts]
    for question in [*questions, "What do you know about me?"]:
        await user.ask(question)
    await user.dump()
    for query in (town, "xylophone", "What did I say in January 2023?", "And yesterday?", "cat"):
        await user.ask(query)
    await user.ask(questions[0], k=1)
    await user.ask(questions[0], k=200)
    now, user.now = user.now, None
    await user.ask(questions[0])
    user.now = now
    if user.instance.has("answer"):
        with trial.allowing_refusal():  # as for want of a reader's model
            await user.answer(questions[0])


async def starts_empty(trial: Trial) -> None:
    earlier_facts, later_facts = trial.facts.everyday(3), trial.facts.everyday(2)
    async with trial.user() as earlier:
        earlier_facts += trial.facts.profile() if earlier.can_search else []
        await earlier.tell(exchanges(*earlier_facts))
        await earlier.known(earlier_facts[:2])  # an agent may remember these questions too
    async with trial.user() as later:
        # Not that it returns nothing: a system may always give a blank profile, or a notice.
        for session in (None, exchanges(*later_facts)):  # some stores load on the first write
            if session:
                await later.tell(session)
            await later.dump()
            for fact in earlier_facts:
                await later.ask(fact.question)
        await later.expect(later_facts, "A second user's fact was lost.", KEY_BY_SCOPE)


async def similar_ids(trial: Trial) -> None:
    trial.require_two_users()
    is_tried = False
    for patterns in _SIMILAR_IDS:
        stem = new_id()
        with trial.allowing_refusal():  # of an id in a form that a run never gives it
            await _keep_apart(trial, *(pattern.replace("{}", stem) for pattern in patterns))
            is_tried = True
    if not is_tried:
        raise Skip("it raised for every id that was tried.")


async def _keep_apart(trial: Trial, first_id: str, second_id: str) -> None:
    firsts, seconds = trial.facts.everyday(2)
    async with trial.user(second_id) as second:
        await second.learn([seconds])
        if second.can_search:
            await second.recalls_of(seconds)
        async with trial.user(first_id) as first:
            await first.learn([firsts])
            for user, fact in ((first, seconds), (second, firsts)):
                await user.ask(fact.question)
                await user.dump()
            if first.instance.has("erase"):
                await first.instance.erase()
        what = "A user's fact was lost when another, with a similar id, was told one and erased."
        then = ("the ids", f"{second_id} and {first_id}")
        await second.expect([seconds], what, KEY_BY_SCOPE, then=then)


async def many_users(trial: Trial) -> None:
    """Have many users write and ask at the same moments."""
    trial.require_two_users()
    size, told = min(trial.context.most_users, _MOST_AT_ONCE), 0
    while told < (_TOLD_IF_PAID if trial.is_paid_for else _TOLD):
        async with AsyncExitStack() as stack:
            crowd = [await stack.enter_async_context(trial.user()) for _ in range(size)]
            await _talk_at_once(trial, crowd)
        told += 2 * size
    # Among so many, a sound system may pass over a few. Writes that clash lose far more.
    del trial.losses[0 if len(trial.losses) < told / 4 else _FACTS_TO_CONFIRM :]


async def _talk_at_once(trial: Trial, crowd: list[User]) -> None:
    told = {user: [trial.facts.called("cat"), trial.facts.called("choir")] for user in crowd}
    for turn_number in range(2):
        await _together(user.add(exchanges(told[user][turn_number])) for user in crowd)
    await _together(user.instance.settle() for user in crowd)
    what = "A fact was lost while other users were writing."
    mend = f"keep no current user, buffer or counter that instances share, and {KEY_BY_SCOPE}"
    await _together(user.expect(told[user], what, mend) for user in crowd)


async def _together(calls: Iterable[Awaitable[None]]) -> None:
    """Await all the calls, even if one fails, so that no instance is closed in mid-call."""
    for outcome in await asyncio.gather(*calls, return_exceptions=True):
        if outcome is not None:
            raise outcome


async def same_facts(trial: Trial) -> None:
    """Have two users say the same, and one of them take it back."""
    trial.require_two_users()
    stating = trial.facts.stating
    secret = trial.facts.password()
    shared = [*(stating(*each) for each in _REPLACEABLE), secret]
    changes = [
        update.format(trial.facts.name())
        for (statement, _), updates in _REPLACEABLE.items()
        for update in (*updates, statement)
    ]
    changes += [f"Please forget my locker password, {secret.name}.", "Forget where I live."]
    async with trial.user() as one, trial.user() as other:
        await one.learn(shared)
        facts = await one.known(shared)
        at_first = " ".join((await one.wording_of(facts)).values()) if one.can_search else ""
        await other.learn(shared)
        if not one.can_search:  # each question costs a call, and may be remembered
            await other.tell(exchanges(*changes))
            await _expect_untouched(one, facts, changes)
            return
        for fact in facts:
            if not await other.recalls_of(fact):
                what = "A fact was dropped because another user had said the same."
                proof = [("one user", fact.statement), ("another user", fact.statement)]
                proof.append(("recalled", "by the first alone"))
                trial.losses.append(Loss(what, Fault(what, proof, KEY_BY_SCOPE)))
                return
        await one.clear_caches()
        what = "A user's fact was lost once another had said the same."
        await one.expect(facts, what, KEY_BY_SCOPE)
        for said in changes:
            first, again = await one.wording_of(facts), await one.wording_of(facts)
            await other.tell(exchanges(said))
            await one.expect(facts, _TAKEN, KEY_BY_SCOPE, then=("another user", said))
            now = await one.wording_of(facts)
            if first.keys() == again.keys() and (new := now.keys() - first.keys()):
                what = "What one user said changed another user's memory."
                proof = [("recalled", " ".join(first.values())), ("another user", said)]
                proof.append(("recalled then", now[min(new)]))
                trial.losses.append(Loss(what, Fault(what, proof, KEY_BY_SCOPE)))
        await _expect_untouched(one, facts, changes)
        for text in (await one.wording_of(facts)).values():  # by now no cache hides a mark
            if is_outdated(text, unlike=at_first):
                what = "One user's update marked another user's fact as outdated."
                proof = [("another user", changes[0]), ("recalled then", text)]
                trial.losses.append(Loss(what, Fault(what, proof, KEY_BY_SCOPE)))


async def _expect_untouched(user: User, facts: list[Fact], changes: list[str]) -> None:
    await user.clear_caches()
    then = ("another user", f"updates of the same, and: {changes[-1]}")
    await user.expect(facts, _TAKEN, KEY_BY_SCOPE, then=then)


async def busy_neighbour(trial: Trial) -> None:
    """Give another user many memories that match a question better than one's own does."""
    trial.require_two_users()
    trial.require_ranking()
    name = trial.facts.name
    guide, driver = name(), name()
    question = f"Where did I meet {guide} or {driver}?"
    own = trial.facts.stating(f"I once spent a long and rainy week with {guide} in {{}}.", question)
    async with trial.user() as user, trial.user() as neighbour:
        await user.learn([own])
        await user.known([own], by_question=True)
        rivals = [
            f"I visited {name()} with {guide} and {driver}." for _ in range(flood_size(trial) // 4)
        ]
        await neighbour.tell(*in_sessions(rivals))
        await user.clear_caches()
        what = "A user's fact was crowded out by another user's."
        mend = "filter by user before you take the best k, and let no user's cap evict another's."
        then = ("another user", f"{len(rivals)} facts such as: {rivals[0]}")
        await user.expect([own], what, mend, then=then, by_question=True)
