"""The list of checks, and how one is run."""

import traceback
from collections.abc import Awaitable, Callable, Hashable
from typing import Literal, NamedTuple

from pytest_memops._tools.conformance import (
    attribution,
    dates,
    durability,
    meaning,
    search,
    storage,
    updates,
    users,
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
    run: Callable[[Trial], Awaitable[None]]
    #: What most likely mends it, if the system raises.
    hint: str = "see that its store, its model and its options work. The input was plain."
    #: Whether answers can prove it, for a system that has no `search`.
    suits_agents: bool = False


CHECKS = {
    "found": _Check(storage.found, suits_agents=True),
    "isolated": _Check(users.isolated, _SIDE_BY_SIDE, suits_agents=True),
    "starts-empty": _Check(
        users.starts_empty, "return an empty list when nothing has been added.", suits_agents=True
    ),
    "similar-ids": _Check(users.similar_ids, _SIDE_BY_SIDE, suits_agents=True),
    "many-users": _Check(users.many_users, _SIDE_BY_SIDE, suits_agents=True),
    "same-facts": _Check(users.same_facts, _SIDE_BY_SIDE),
    "busy-neighbour": _Check(users.busy_neighbour, _SIDE_BY_SIDE),
    "assistant-turns": _Check(attribution.assistant_turns),
    "tool-turns": _Check(attribution.tool_turns),
    "speakers": _Check(attribution.speakers),
    "relatives": _Check(meaning.relatives),
    "negation": _Check(meaning.negation),
    "certainty": _Check(meaning.certainty),
    "values": _Check(meaning.values),
    "odd-text": _Check(meaning.odd_text, meaning.FOR_ODD_TEXT),
    "non-english": _Check(meaning.non_english, meaning.FOR_FOREIGN),
    "empty-turns": _Check(storage.empty_turns, storage.FOR_EMPTY),
    "turn-order": _Check(storage.turn_order, storage.FOR_ORDER),
    "long-turn": _Check(storage.long_turn, storage.FOR_HUGE),
    "huge-turn": _Check(storage.huge_turn, storage.FOR_HUGE),
    "long-session": _Check(storage.long_session),
    "capacity": _Check(storage.capacity),
    "near-duplicates": _Check(storage.near_duplicates),
    "dump": _Check(storage.dump),
    "dates": _Check(dates.dates),
    "relative-dates": _Check(dates.relative_dates),
    "time-zones": _Check(dates.time_zones, dates.FOR_ZONES),
    "any-date": _Check(dates.any_date),
    "undated": _Check(dates.undated, dates.FOR_UNDATED, suits_agents=True),
    "updates": _Check(updates.updates),
    "forgetting": _Check(updates.forgetting),
    "restart": _Check(durability.restart, suits_agents=True),
    "erase": _Check(durability.erase, suits_agents=True),
    "top-k": _Check(search.top_k),
    "ranking": _Check(search.ranking),
    "odd-queries": _Check(search.odd_queries, search.FOR_QUERIES),
    "fresh": _Check(search.fresh),
    "read-only": _Check(search.read_only),
    "no-repeats": _Check(search.no_repeats),
    "sources": _Check(search.sources),
}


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
