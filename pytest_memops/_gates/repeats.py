"""Says when a history is to be ingested and asked again, to find out whether results vary."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from pytest_memops._core.results import Result
from pytest_memops._gates.noise import Pair, total_drop
from pytest_memops._gates.pairing import Pairing

#: The attempts after which a system is taken to be steady, and those that measure its noise.
_IF_STEADY, _IF_NOISY = 3, 8

#: One history's results, from one instance of the system.
Attempt = Sequence[Result]


@dataclass(frozen=True)
class RepeatPlan:
    """The repeats that the gates need, beside those that a user asks for."""

    is_update: bool = False
    #: By system and suite, for the runs that can be repeated at no cost.
    free_runs: Mapping[tuple[str, str], Pairing] = field(default_factory=dict)

    def covers(self, runs: Set[tuple[str, str]]) -> bool:
        """Return whether these runs, which share an instance, may need repeats."""
        return runs <= self.free_runs.keys()

    def needs_another(self, attempts: Sequence[Attempt], asked_for: int | None) -> bool:
        """Return whether a history is to be replayed, given its attempts so far."""
        first, latest = attempts[0], attempts[-1]
        if any(r.outcome == "error" for r in latest) or not any(r.scored for r in first):
            return False
        if asked_for is not None:
            return len(attempts) < asked_for
        if any(map(_may_have_cost, latest)) or not (self.is_update or self._has_lost(first)):
            return False
        # A context that varies shows noise long before a verdict does.
        varies = any(_as_seen(each) != _as_seen(first) for each in attempts[1:])
        pairing = self.free_runs[first[0].system, first[0].suite]
        was_noisy = not self.is_update and pairing.noise.unsteady > 0
        return len(attempts) < (_IF_NOISY if varies or was_noisy else _IF_STEADY)

    def _has_lost(self, attempt: Attempt) -> bool:
        """Return whether an ability has fewer right answers in this history than it had."""
        drops = defaultdict[tuple[str, str], list[Pair]](list)
        for result in attempt:
            pairing = self.free_runs[result.system, result.suite]
            drops[result.system, result.ability] += pairing.pairs([result])
        return any(total_drop(pairs) > 0 for pairs in drops.values())


def _may_have_cost(result: Result) -> bool:
    scored_by_model = any(call.stage in ("judge", "matcher") for call in result.calls)
    return result.used_llm or result.used_network or scored_by_model


def _as_seen(attempt: Attempt) -> list[object]:
    return [(result.outcome, result.packed_context, result.answer) for result in attempt]
