"""Every check by name, and what running one comes to."""

import traceback
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from pytest_memops._tools.conformance import isolation, odd_input, recall
from pytest_memops._tools.conformance.user import CheckContext, NotPassed, Status
from pytest_memops._util.errors import QuestionError
from pytest_memops._util.text import encodable, printable


class _Check(NamedTuple):
    run: Callable[[CheckContext], Awaitable[None]]
    #: What most likely mends it, if the system raises.
    hint: str = "see that its store, its model and its options work. The input was plain."


CHECKS = {
    "found": _Check(recall.found),
    "isolated": _Check(
        isolation.isolated,
        "give each instance its own files and locks, in scope.path. If two can never be open at "
        "once, use --memory-concurrency=1.",
    ),
    "starts-empty": _Check(
        isolation.starts_empty, "return an empty list when nothing has been added yet."
    ),
    "dates": _Check(recall.dates),
    "top-k": _Check(recall.top_k),
    "dump": _Check(recall.dump),
    "empty-turns": _Check(odd_input.empty_turns, odd_input.FOR_EMPTY),
    "huge-turn": _Check(odd_input.huge_turn, odd_input.FOR_HUGE),
    "non-english": _Check(odd_input.non_english, odd_input.FOR_FOREIGN),
    "undated": _Check(odd_input.undated, odd_input.FOR_UNDATED),
}


async def run_check(name: str, context: CheckContext) -> tuple[Status, str]:
    check = CHECKS[name]
    try:
        await check.run(context)
    except NotPassed as ending:
        return ending.status, str(ending)
    except QuestionError as error:
        proviso = "" if name == "found" else ', if the check "found" passes'
        lines = [str(error), f"To mend it{proviso}: {check.hint}"]
        if error.__cause__:
            lines += ["", *"".join(traceback.format_exception(error.__cause__)).splitlines()]
        return "error", encodable("\n".join(map(printable, lines)))
    finally:
        await context.scorer.close()
    return "pass", ""
