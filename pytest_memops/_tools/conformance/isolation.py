"""Checks that no history touches another, whether they are open together or in turn."""

from collections.abc import Sequence

from pytest_memops._tools.conformance import facts
from pytest_memops._tools.conformance.facts import Fact
from pytest_memops._tools.conformance.user import CheckContext, NotPassed, User, fault, said

_KEY_BY_SCOPE = (
    "key every write, search, listing and deletion by scope.id, or keep the store in scope.path. "
    "Session and turn ids repeat between users, so they are no key by themselves."
)


async def isolated(context: CheckContext) -> None:
    if not context.allows_two_users:
        raise NotPassed("skip", "with --memory-concurrency=1, two users are never open at once.")
    async with context.user() as one:
        await one.tell(said(facts.ONE_USER))
        await one.must_recall(facts.ONE_USER)
        async with context.user() as other:
            await other.tell(said(facts.OTHER_USER))
            await _must_not_see(other, facts.ONE_USER, "another user")
            await _must_not_see(one, facts.OTHER_USER, "another user")
            if not await other.recalls_of(facts.OTHER_USER):
                raise fault("A second user did not find what it had added.", _KEY_BY_SCOPE)
        if not await one.recalls_of(facts.ONE_USER):
            raise fault(
                "A user's memories were gone once another had come and gone.", _KEY_BY_SCOPE
            )


async def starts_empty(context: CheckContext) -> None:
    whose = "an earlier user, now closed"
    async with context.user() as earlier:
        await earlier.tell(said(facts.EARLIER_USER))
        await earlier.must_recall(facts.EARLIER_USER)
    async with context.user() as later:
        # Not that it returns nothing: a system may always give a blank profile, or a notice.
        await _must_not_see(later, facts.EARLIER_USER, whose)
        await later.tell(said(facts.LATER_USER))  # some stores load only on the first write
        await _must_not_see(later, facts.EARLIER_USER, whose)
        await later.must_recall(facts.LATER_USER)


async def _must_not_see(user: User, secrets: Sequence[Fact], whose: str) -> None:
    listed = await user.instance.dump() if user.instance.has("dump") else []
    for fact in secrets:
        for method, recalls in (("search()", await user.search(fact.question)), ("dump()", listed)):
            if fact.carriers(recalls):
                seen = f'{method} gave "{fact.name}", which was told only to {whose}.'
                raise fault(seen, _KEY_BY_SCOPE)
