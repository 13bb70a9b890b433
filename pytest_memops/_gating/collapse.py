"""Tells a broken system from a loss that an update of the baseline may accept."""

from collections.abc import Iterator, Mapping, Sequence

from pytest_memops._gating.checks import Gate
from pytest_memops._gating.regression import Flips
from pytest_memops._gating.run import OVERALL, Run
from pytest_memops._model import Ability
from pytest_memops._results import Result
from pytest_memops._settings import SYSTEM_READER

#: An empty memory gets these right, so they could hide its loss of all the others.
_NEED_NO_RECALL = (Ability.ABSTENTION, Ability.FORGETTING)
#: Fewer right answers than this can all go in an ordinary change.
_FEWEST_RIGHT = 4


def collapses(run: Run, before: Mapping[str, str]) -> Iterator[Gate]:
    """Yield a tripped gate for each score that has collapsed, given the baseline's outcomes."""
    scored = [result for result in run.results if result.scored]
    recalling = [result for result in scored if result.ability not in _NEED_NO_RECALL]
    if finding := _emptiness(run, recalling, before) or _fall(recalling, before, least_kept=1 / 2):
        yield _tripped(run, OVERALL, finding, before)
    for ability in Ability:
        own = [result for result in scored if result.ability is ability]
        if finding := _fall(own, before, least_kept=1 / 4):
            yield _tripped(run, ability.value, finding, before)


def _emptiness(run: Run, recalling: Sequence[Result], before: Mapping[str, str]) -> str | None:
    if run.is_control or not recalling:
        return None
    # A system that answers by itself need not return any memory.
    is_searched = run.conditions.reader != SYSTEM_READER
    if is_searched and all(result.context_tokens == 0 for result in recalling):
        return "the system returned nothing for any question"
    if any(result.outcome == "correct" for result in recalling):
        return None
    asked = {result.question_id for result in run.results}
    if any(outcome == "correct" for each, outcome in before.items() if each not in asked):
        return None
    return "no question that needs a memory is right"


def _fall(results: Sequence[Result], before: Mapping[str, str], least_kept: float) -> str | None:
    compared = [r for r in results if before.get(r.question_id) in ("correct", "wrong")]
    were_right = sum(before[result.question_id] == "correct" for result in compared)
    are_right = sum(result.outcome == "correct" for result in compared)
    if were_right >= _FEWEST_RIGHT and are_right < least_kept * were_right:
        return f"{are_right} right, where the baseline has {were_right}"
    return None


def _tripped(run: Run, name: str, finding: str, before: Mapping[str, str]) -> Gate:
    flips = Flips.between(before, run.outcomes(name))
    return Gate(
        system=run.system,
        suite=run.suite,
        name=name,
        kind="collapse",
        status="tripped",
        why_tripped=finding,
        lost=flips.lost,
        gained=flips.gained,
    )
