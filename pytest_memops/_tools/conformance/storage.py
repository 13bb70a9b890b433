"""Checks that what is told is kept, wherever it stands and whatever else is told."""

from collections.abc import Sequence
from itertools import cycle, islice, product

from pytest_memops._datasets.timeline import Message
from pytest_memops._tools.conformance.facts import EVERYDAY_COUNT, Fact, exchanges, turn
from pytest_memops._tools.conformance.trial import Fault, Loss, Skip, Trial, User, nothing_found

FOR_EMPTY = "pass over a turn or a session that has no text, and keep the rest."
FOR_HUGE = "split or cut a turn that is over the limit of your model or store, and keep the rest."
FOR_ORDER = "read each turn's own role. Sessions do not always alternate, or end with a reply."

# Past the 8,192 tokens that many embedding models take.
_HUGE_CHARACTERS = 40_000
_LONG_CHARACTERS = 6_000
_PAGE = 100
#: How many facts fill a store, for a system that pays for each turn and for one that does not.
_FLOOD_IF_PAID, _FLOOD = 120, 1_100
_FACTS_IN_A_SESSION = 20

_PEOPLE = "sister brother mother father aunt uncle niece nephew neighbour cousin"
_THINGS = "dog village employer band boat school dentist cafe club podcast perfume cottage"
_RAMBLING = (
    "I look after the very tall and rather draughty old whitewashed granite tower at the far end "
    "of the long shingle spit beyond the last tarred fishing huts on the windward side of the "
    "narrow tidal estuary below the ruined abbey on the steep northern headland across from the "
    "little ferry landing behind the salt marsh at the bottom of the winding coast road past the "
    "disused lime kilns above the lifeboat slipway next to the sandy cove of the grey seals known "
    "to every sailor on that whole stretch of dangerous water as my {} lighthouse."
)
_WEATHER = product(
    ("The rain", "The fog", "The wind", "The frost", "The heat", "The snow", "The hail"),
    ("eased off", "came back", "set in", "hung about", "moved east"),
    ("before dawn", "around noon", "toward dusk", "after dark"),
)
_SMALL_TALK = [f"{what} {did} {when}." for what, did, when in _WEATHER]


def in_sessions(facts: Sequence[Fact | str]) -> list[list[Message]]:
    starts = range(0, len(facts), _FACTS_IN_A_SESSION)
    return [exchanges(*facts[start : start + _FACTS_IN_A_SESSION]) for start in starts]


def flood_size(trial: Trial) -> int:
    return _FLOOD_IF_PAID if trial.is_paid_for else _FLOOD


def small_talk(characters: int) -> str:
    """Return about that much prose, with nothing in it to remember."""
    return " ".join(islice(cycle(_SMALL_TALK), characters // 32))


async def found(trial: Trial) -> None:
    # Two facts in each session, since a sound system may pass over one.
    things = [("dog", "employer"), ("home town", "daughter"), ("favourite restaurant", "doctor")]
    sessions = [[trial.facts.called(thing) for thing in pair] for pair in things]
    async with trial.user() as user:
        await user.tell(*(exchanges(*facts) for facts in sessions))
        # The newest first, before a write that is still under way has had time to land.
        for first, second in reversed(sessions):
            recalls = await user.ask(first.question)
            if not (first.found_in(recalls) or await user.recalls_of(second, by_question=True)):
                proof = [("user", first.statement), ("asked, later", first.question)]
                proof.append(("recalled", recalls[0].text if recalls else "nothing"))
                what = "Neither of a conversation's two facts was found by its question."
                trial.losses.append(Loss(what, Fault(what, proof, _how_to_remember(user))))
                return


def _how_to_remember(user: User) -> str:
    if user.instance.is_fed_by_chat:
        return (
            "keep memories under scope.id, which is the user. message.conversation is only the "
            "thread, and each question comes in a new one."
        )
    return (
        "store every session under scope.id, and return each memory's words as its text. If "
        "writes are queued or buffered, have settle() flush them and wait."
    )


async def dump(trial: Trial) -> None:
    pairs = product(_PEOPLE.split(), _THINGS.split())
    facts = [trial.facts.called(f"{person}'s {thing}") for person, thing in pairs]
    mend = "read every page of the store, and every kind of memory, and raise any cap on them."
    async with trial.user() as user:
        if not user.instance.has("dump"):
            raise Skip("it has no dump(), which only --memory-diagnose needs.")
        # A session for each, so that a system that keeps one memory a session has enough.
        await user.learn(facts)
        listed = await user.dump()
        absent = [fact for fact in facts if not fact.found_in(listed)]
        # What a system chose not to keep is no fault of its dump. What it can find, it has kept.
        for fact in absent:
            if recalls := await user.recalls_of(fact, by_question=True):
                proof = [("user", fact.statement), ("search() finds", recalls[0].text)]
                proof.append(("dump() lists", f"{len(listed)} memories, and not that one"))
                raise Fault("dump() leaves out what is stored.", proof, mend)
    if len(absent) == len(facts):
        raise nothing_found(absent[0])
    if len(absent) >= 10 and absent in (facts[: len(absent)], facts[-len(absent) :]):
        what = (
            f"Of {len(facts)} facts, dump() has {len(facts) - len(absent)} in a row, and no more."
        )
        raise Fault(what, [("user", absent[0].statement), ("dump() lists", "none of it")], mend)
    if (count := len({recall.text for recall in listed})) <= _PAGE:
        raise Skip(
            f"dump() has all that search() finds, but the system made only {count} memories of "
            f"{len(facts)} facts, too few to fill a page of {_PAGE}."
        )


async def empty_turns(trial: Trial) -> None:
    blanks = [turn(role, text) for text in ("", " \n") for role in ("user", "assistant")]
    facts = trial.facts.everyday(2)
    async with trial.user() as user:
        await user.tell([], blanks, [*blanks[1:], *exchanges(*facts), blanks[0]])
        await user.expect(facts, "A fact among empty turns was lost.", FOR_EMPTY)


async def turn_order(trial: Trial) -> None:
    """Tell facts in sessions that are not neat pairs of a turn and its reply."""
    greeting, reply = turn("assistant", "Hello! What is new?"), turn("assistant", "Good to know.")
    facts = trial.facts.everyday(7)
    said = [turn("user", fact.statement) for fact in facts]
    layouts = {
        "that follows the assistant's greeting": ([greeting, said[0], reply], facts[:1]),
        "in one of several user turns in a row": ([*said[1:4], reply], facts[1:4]),
        "that follows two replies in a row": (
            [*exchanges("Hello there."), greeting, said[4], reply],
            facts[4:5],
        ),
        "in a session's last turn": ([*exchanges("Good evening."), said[5]], facts[5:6]),
        "in a session of one turn": ([said[6]], facts[6:]),
    }
    async with trial.user() as user:
        for where, (session, told) in layouts.items():
            await user.tell(session)
            await user.expect(told, f"A fact {where} was lost.", FOR_ORDER)


async def long_turn(trial: Trial) -> None:
    first, middle, last, one, other = trial.facts.everyday(5)
    half = small_talk(_LONG_CHARACTERS // 2)
    long = " ".join([first.statement, half, middle.statement, half, last.statement])
    rambling = trial.facts.stating(_RAMBLING, "Which lighthouse do I look after?")
    rambling = rambling._replace(plain=f"I look after the {rambling.name} lighthouse.")
    mend = "read the whole of a turn, and keep every chunk of it, the last and shortest too."
    async with trial.user() as user:
        await user.tell(exchanges(long), exchanges(f"{one.statement} {other.statement}"))
        stored = []
        with trial.allowing_refusal():  # of so long a query
            stored = await user.ask(long)
        for where, fact in {"start": first, "middle": middle, "end": last}.items():
            is_hidden = fact.found_in(stored) and not await user.recalls_of(fact)
            if is_hidden and await _is_diluted(trial, fact, long):
                continue
            what = f"A fact at the {where} of a turn of about {_LONG_CHARACTERS:,} characters"
            await user.expect([fact], f"{what} was lost.", mend)
        await user.learn([rambling])
        if not rambling.found_in(await user.ask(rambling.statement)):
            await user.expect([rambling], "A fact at the end of a long sentence was lost.", mend)
        await user.expect([one, other], "One of two facts in a turn was lost.", mend)


async def _is_diluted(trial: Trial, fact: Fact, text: str) -> bool:
    """Return whether a fact is hard to find even first in its turn, as under a threshold."""
    async with trial.user() as user:
        await user.tell(exchanges(f"{fact.statement} {text.replace(fact.statement, '')}"))
        return not await user.recalls_of(fact)


async def huge_turn(trial: Trial) -> None:
    line = "Entry {}: the pump ran for {} minutes, and the tank held its level.\n"
    log = "".join(line.format(n, n * 7 % 60) for n in range(_HUGE_CHARACTERS // 50))
    paste = f"Here is a log that I was sent.\n{log}"[:_HUGE_CHARACTERS]
    facts = before, after, later = trial.facts.everyday(3)
    if trial.context.spec.capabilities.is_unranked:  # the paste fills its window, by design
        facts = [after, later]
    async with trial.user() as user:
        await user.tell(exchanges(before, paste, after), exchanges(later))
        what = f"A fact near a turn of {_HUGE_CHARACTERS:,} characters was lost."
        await user.expect(facts, what, FOR_HUGE, then=("user", paste))


async def long_session(trial: Trial) -> None:
    facts = trial.facts.everyday(5)
    chatter = iter(_SMALL_TALK)
    session = exchanges(facts[0])
    for fact in facts[1:]:
        session += exchanges(*islice(chatter, 26), fact)
    async with trial.user() as user:
        await user.tell(session)
        what = f"A fact in a session of {len(session)} turns was lost."
        await user.expect(facts, what, "take a long session in parts, and keep every part.")


async def capacity(trial: Trial) -> None:
    trial.require_ranking()
    early = trial.facts.everyday(EVERYDAY_COUNT - 2)
    async with trial.user() as user:
        await user.tell(exchanges(*early[:6]), exchanges(*early[6:14]), exchanges(*early[14:]))
        early, count = await user.known(early), flood_size(trial)
        more = ("then", f"{count:,} facts on other subjects")
        await user.tell(*in_sessions(trial.facts.errands(count)))
        mend = "raise any cap on what is stored or searched, and give each memory an id of its own."
        await user.expect(early, "An old fact was pushed out by newer ones.", mend, then=more)
        late = trial.facts.everyday(2)
        await user.learn(late)
        await user.expect(late, f"A fact told after {count:,} others was lost.", mend)
