"""Tallies. An errored question is counted, and never scored."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Annotated, Self

from pydantic import BaseModel, Field

from pytest_memops._core.results import Result
from pytest_memops._metrics.statistics import interval

Count = Annotated[int, Field(ge=0, le=2**53)]
_Part = Annotated[float, Field(ge=0, le=1)]


class Tally(BaseModel):
    """The counts of some questions' outcomes, with their score and its interval."""

    correct: Count
    scored: Count
    skipped: Count
    errors: Count
    accuracy: _Part | None
    interval: tuple[_Part, _Part] | None
    context_tokens: float | None = None

    @classmethod
    def of(cls, results: Sequence[Result]) -> Self:
        outcomes = Counter(result.outcome for result in results)
        scored = [result for result in results if result.scored]
        # The questions that happened to come before a stop are no sample of the rest.
        has_score = bool(scored) and not any(result.missing for result in results)
        histories = sorted(
            (sum(result.outcome == "correct" for result in group), len(group))
            for group in grouped(scored, lambda result: result.history).values()
        )
        return cls(
            correct=outcomes["correct"],
            scored=len(scored),
            skipped=outcomes["skipped"],
            errors=outcomes["error"],
            accuracy=outcomes["correct"] / len(scored) if has_score else None,
            interval=interval(histories) if has_score else None,
            context_tokens=mean_of([result.context_tokens for result in scored]),
        )


def grouped(results: Sequence[Result], key: Callable[[Result], str]) -> dict[str, list[Result]]:
    groups = defaultdict(list)
    for result in results:
        groups[key(result)].append(result)
    return dict(sorted(groups.items()))


def mean_of(values: Sequence[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None
