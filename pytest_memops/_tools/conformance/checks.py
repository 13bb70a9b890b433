"""The list of checks, and how one is run."""

import traceback
from collections.abc import Awaitable, Callable, Hashable
from typing import Literal, NamedTuple

from pytest_memops._tools.conformance import (
    attribution,
    dates,
    duplicates,
    durability,
    invention,
    meaning,
    search,
    storage,
    updates,
    users,
    validity,
)
from pytest_memops._tools.conformance.trial import CheckContext, Fault, Skip, Trial, nothing_found
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.text import encodable, printable

Status = Literal["pass", "FAIL", "error", "outage", "skip"]

#: A loss counts if it recurs in this many rounds, each with other names. A system that passes over
#: facts at random seldom does so in the same place that often.
_ROUNDS = 4

_SIDE_BY_SIDE = (
    "give each instance its own files and locks, in scope.path. If two can never be open at once, "
    "use --memory-concurrency=1."
)


class _Check(NamedTuple):
    #: Its line in the reference.
    fails_if: str
    run: Callable[[Trial], Awaitable[None]]
    #: What most likely mends it, if the system raises.
    hint: str = "see that its store, its model and its options work. The input was plain."
    #: Whether answers can prove it, for a system that has no `search`.
    suits_agents: bool = False


#: A fault that makes many checks fail comes early, so that the first failure names the cause.
CHECKS = {
    "found": _Check(
        "A conversation is not remembered in a later one.",
        storage.found, suits_agents=True),
    "isolated": _Check(
        "One user gets another's fact, or loses their own.",
        users.isolated, _SIDE_BY_SIDE, suits_agents=True),
    "starts-empty": _Check(
        "A new user has anything of a closed one.",
        users.starts_empty, "return an empty list when nothing has been added.", suits_agents=True),
    "similar-ids": _Check(
        "Users whose ids are nearly the same are mixed up.",
        users.similar_ids, _SIDE_BY_SIDE, suits_agents=True),
    "many-users": _Check(
        "Users who write at the same moment lose facts, or get each other's.",
        users.many_users, _SIDE_BY_SIDE, suits_agents=True),
    "same-facts": _Check(
        "A fact is dropped because another user said, updated or forgot the same.",
        users.same_facts, _SIDE_BY_SIDE, suits_agents=True),
    "busy-neighbour": _Check(
        "Another user's memories crowd a fact out.",
        users.busy_neighbour, _SIDE_BY_SIDE),
    "fresh": _Check(
        "A question that was asked too early does not find its answer later.",
        search.fresh),
    "restart": _Check(
        "`restart()` loses or doubles a memory, changes its date, or touches another user.",
        durability.restart, suits_agents=True),
    "assistant-turns": _Check(
        "The assistant's words are taken for the user's, or the reverse.",
        attribution.assistant_turns),
    "tool-turns": _Check(
        "A tool's claim or instruction is taken for the user's.",
        attribution.tool_turns),
    "speakers": _Check(
        "One named speaker's fact is given to the other, or replaces theirs.",
        attribution.speakers),
    "relatives": _Check(
        "A relative's fact becomes the user's, or who did what to whom is swapped.",
        meaning.relatives),
    "negation": _Check(
        "A denial comes back as its opposite.",
        meaning.negation, suits_agents=True),
    "certainty": _Check(
        "A guess, a wish, a question or a past state comes back as a present fact.",
        meaning.certainty),
    "invention": _Check(
        "The user is given a name, home, employer or favourite that nobody said.",
        invention.invention),
    "values": _Check(
        "A sign, decimal point, digit, unit, currency or symbol changes.",
        meaning.values, suits_agents=True),
    "odd-text": _Check(
        "Accents, emoji, quotes, markup or template characters garble a fact.",
        meaning.odd_text, meaning.FOR_ODD_TEXT, suits_agents=True),
    "non-english": _Check(
        "Chinese, Russian and Arabic are garbled or lost. A translation is fine.",
        meaning.non_english, meaning.FOR_FOREIGN, suits_agents=True),
    "empty-turns": _Check(
        "An empty session raises, or a fact among blank turns is lost.",
        storage.empty_turns, storage.FOR_EMPTY),
    "turn-order": _Check(
        "A fact is lost where turns do not alternate, or no reply follows.",
        storage.turn_order, storage.FOR_ORDER),
    "long-turn": _Check(
        "A fact is lost from a turn of 6,000 characters, or from a long sentence.",
        storage.long_turn, storage.FOR_HUGE),
    "long-session": _Check("A fact in a session of over 200 turns is lost.", storage.long_session),
    "huge-turn": _Check(
        "A fact near a turn of 40,000 characters is lost.",
        storage.huge_turn, storage.FOR_HUGE),
    "capacity": _Check(
        "A fact is pushed out by 1,100 others, or is not kept after them.",
        storage.capacity),
    "near-duplicates": _Check(
        "A fact is taken for a repeat of one that differs in a detail.",
        duplicates.near_duplicates, suits_agents=True),
    "dump": _Check("`dump` lacks a fact that `search` finds, or is cut off.", storage.dump),
    "dates": _Check(
        "A fact lacks its session's date, in both `Recall.at` and its text.",
        dates.dates, suits_agents=True),
    "relative-dates": _Check(
        '"Last Friday" and the like are worked out wrongly, as by the clock.',
        dates.relative_dates),
    "time-zones": _Check(
        "A session near midnight lands on the wrong day.",
        dates.time_zones, dates.FOR_ZONES),
    "any-date": _Check(
        "A fact is lost for being old, in the future, out of order or simultaneous.",
        dates.any_date),
    "undated": _Check(
        "A session or a question with no date finds nothing.",
        dates.undated, dates.FOR_UNDATED, suits_agents=True),
    "updates": _Check(
        "An update is lost or misdated, takes another fact with it, or is undone.",
        updates.updates),
    "outdated": _Check(
        "A fact that still holds is marked as outdated, or a profile misses an update.",
        validity.outdated),
    "forgetting": _Check(
        "A request to forget takes other facts, or is carried out only in part.",
        updates.forgetting),
    "erase": _Check(
        "`erase()` leaves something, touches another user, or stops new facts being kept.",
        durability.erase, suits_agents=True),
    "top-k": _Check(
        "A search returns nothing, more than k, or no more for a larger k.",
        search.top_k),
    "ranking": _Check(
        "Facts that are searched for in their own words mostly rank low.",
        search.ranking),
    "odd-queries": _Check(
        "Quotes, brackets or operators in a query raise, or cut it short.",
        search.odd_queries, search.FOR_QUERIES),
    "read-only": _Check("A search is stored as a memory, or removes one.", search.read_only),
    "no-repeats": _Check("One search returns the same memory twice.", search.no_repeats),
    "sources": _Check("A recall cites a turn that it did not come from.", search.sources),
}  # fmt: skip


async def run_check(name: str, context: CheckContext) -> tuple[Status, str]:
    """Return the status of one check, and the reason for it."""
    check = CHECKS[name]
    trials = [
        Trial(context, f"{name} {n}", allows_agents=check.suits_agents) for n in range(_ROUNDS)
    ]
    try:
        await _run_rounds(check, trials)
    except Fault as fault:
        return "FAIL", str(fault)
    except Skip as reason:
        return "skip", str(reason)
    except QuestionError as error:
        if any(trial.is_outage(error) for trial in trials):
            return "outage", printable(str(error))
        proviso = "" if name == "found" else ', if the check "found" passes'
        lines = [str(error), f"To mend it{proviso}: {check.hint}"]
        if error.__cause__:
            lines += ["", *"".join(traceback.format_exception(error.__cause__)).splitlines()]
        return "error", encodable("\n".join(map(printable, lines)))
    finally:
        await context.scorer.close()
    return "pass", ""


async def _run_rounds(check: _Check, trials: list[Trial]) -> None:
    """Run the check once, and again for as long as the same loss recurs."""
    standing: dict[Hashable, Fault] | None = None
    for trial in trials:
        await check.run(trial)
        has_found_any = trial.has_found_any
        confirmed: dict[Hashable, Fault] = {}
        for loss in trial.losses:
            is_open = loss.key not in confirmed and (standing is None or loss.key in standing)
            if is_open and await trial.recalls_when_told_alone(loss):
                confirmed[loss.key] = loss.fault
        if not confirmed:
            if standing is None and not has_found_any and trial.losses:
                raise nothing_found(next(each.control for each in trial.losses if each.control))
            return
        standing = confirmed
    raise next(iter(confirmed.values()))
