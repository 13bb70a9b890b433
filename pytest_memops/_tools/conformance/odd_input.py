"""Checks on input that real datasets hold, and that a system's own examples seldom do."""

import json
from collections.abc import Sequence

from pytest_memops._core.protocol import Recall
from pytest_memops._tools.conformance import facts
from pytest_memops._tools.conformance.facts import Fact
from pytest_memops._tools.conformance.user import CheckContext, User, exchanges, fault, said
from pytest_memops._util.text import one_line

FOR_EMPTY = "pass over a turn or a session that has no text, and keep the rest."
FOR_HUGE = "split or cut a turn that is over the limit of your model or store, and keep the rest."
FOR_FOREIGN = "store, send and return text as UTF-8, with no escaping left in it."
FOR_UNDATED = "allow for session.at and query.at being absent."

# Past the 8,192 tokens that many embedding models take.
_HUGE_CHARACTERS = 40_000


async def empty_turns(context: CheckContext) -> None:
    blanks = exchanges(["", " \n"], reply="")
    async with context.user() as user:
        await user.tell([], blanks, [*blanks[1:], *said(facts.AMONG_BLANKS), blanks[0]])
        await _kept(user, facts.AMONG_BLANKS, "among empty turns", FOR_EMPTY)


async def huge_turn(context: CheckContext) -> None:
    paste = exchanges([facts.long_paste(_HUGE_CHARACTERS)])
    before, after = facts.BESIDE_HUGE
    async with context.user() as user:
        await user.tell([*said([before]), *paste, *said([after])], said(facts.AFTER_HUGE))
        turn = f"a turn of {_HUGE_CHARACTERS:,} characters"
        await _kept(user, facts.BESIDE_HUGE, f"beside {turn}", FOR_HUGE)
        await _kept(user, facts.AFTER_HUGE, f"after {turn}", FOR_HUGE)


async def non_english(context: CheckContext) -> None:
    async with context.user() as user:
        await user.tell(said(facts.FOREIGN))
        recalls = await _kept(user, facts.FOREIGN, "in another language", FOR_FOREIGN)
    # A translation is sound, so only the known ways of mangling count.
    signs = [sign for fact in facts.FOREIGN for sign in _mangled(fact.statement)]
    for recall in recalls:
        if any(sign in recall.text for sign in signs):
            raise fault(f'Text came back mangled: "{one_line(recall.text)}"', FOR_FOREIGN)


async def undated(context: CheckContext) -> None:
    async with context.user(is_dated=False) as user:
        await user.tell(said(facts.UNDATED))
        await _kept(user, facts.UNDATED, "in a session with no date", FOR_UNDATED)


async def _kept(user: User, told: Sequence[Fact], how: str, mend: str) -> list[Recall]:
    if recalls := await user.recalls_of(told):
        return recalls
    seen = f'"{told[0].statement}" was added {how}, and neither it nor its neighbour was found.'
    raise fault(seen, f'{mend} If the check "found" fails too, start there.')


def _mangled(text: str) -> list[str]:
    return [
        text.encode("ascii", "ignore").decode().strip(),
        text.encode("ascii", "replace").decode(),
        text.encode().decode("ascii", "replace"),
        text.encode().decode("latin-1"),
        text.encode().decode("cp1252", "replace"),
        json.dumps(text).strip('"'),
    ]
