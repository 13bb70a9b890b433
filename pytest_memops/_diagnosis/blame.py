"""Follows each piece of evidence back from the context, to the first stage that lost it."""

from collections.abc import Sequence
from typing import NamedTuple

from pytest_memops._diagnosis.store import StoreView, Trail
from pytest_memops._judging.evidence import Finding
from pytest_memops._model import Ability
from pytest_memops._results import PHASES, Blame, Diagnosis, Phase, Result
from pytest_memops._text import one_line

# What cannot be placed may have been lost at any stage, so it outranks all but the first.
_EARLIEST_FIRST: Sequence[Blame] = (
    "formation",
    "unknown",
    "management",
    "retrieval",
    "application",
)
NEED_NO_EVIDENCE = (Ability.ABSTENTION, Ability.FORGETTING)


class _Loss(NamedTuple):
    stage: Blame
    proof: str
    approximate: bool = False


def diagnose(
    result: Result, in_context: Sequence[Finding], store: StoreView | None, revealed: Sequence[str]
) -> None:
    """For a scored result. `store` is None for a system with no `dump()`.

    `revealed` are the forgotten values that the context or the answer holds.
    """
    trails = store.trails if store else [None] * len(in_context)
    # What reached the context was plainly stored, whatever a dump shows.
    losses = [
        _trace(f, trail) for f, trail in zip(in_context, trails, strict=True) if not f.carried
    ]
    forgotten_held = (bool(result.leaked) or store.forgotten_held) if store else None
    if forgotten_held or result.leaked:
        losses += [_Loss("management", f'"{value}" was never forgotten.') for value in revealed]
    checkable = bool(in_context or revealed) or result.ability in NEED_NO_EVIDENCE

    passed = _store_stages(store, losses, forgotten_held) if store else {}
    if checkable and result.answer is not None and not losses and all(passed.values()):
        passed["application"] = result.outcome == "correct"
    result.diagnosis = Diagnosis(
        passed=passed, forgotten_held=forgotten_held, stale_held=store.stale_held if store else None
    )
    if result.outcome != "wrong":
        return
    if checkable:
        losses.append(_Loss("application", "The context carried all that the answer needed."))
    else:
        losses.append(_Loss("unknown", "The question marks no evidence to follow."))
    first = min(losses, key=lambda loss: _EARLIEST_FIRST.index(loss.stage))
    result.blame, result.diagnosis.proof, result.diagnosis.approximate = first


def _trace(in_context: Finding, trail: Trail | None) -> _Loss:
    def loss(stage: Blame, what: str, shown: Finding) -> _Loss:
        verb = "Retrieved" if shown is in_context else "Stored"
        nearest = [f'"{one_line(shown.excerpt(text, 200))}"' for text in shown.nearest[:1]]
        instead = f"{verb} instead: {''.join(nearest) or 'nothing.'}"
        proof = f'"{one_line(in_context.evidence, 200)}" {what}. {instead}'
        return _Loss(stage, proof, approximate=trail is not None and not trail.is_exact)

    if trail is None:
        return loss("unknown", "was lost, and only dump() could show where", in_context)
    first, last = trail.after_its_session, trail.when_asked
    if first is None or last is None or (last.carried and not trail.last_is_exact):
        return loss("unknown", "was lost since the latest dump", in_context)
    if last.carried:
        return loss("retrieval", "is stored, but was not retrieved", in_context)
    if first.carried:
        return loss("management", "was stored, and later lost", last)
    if trail.first_is_exact:
        return loss("formation", "was never stored", first)
    return loss("formation", "was not there at the first dump after its session", first)


def _store_stages(
    store: StoreView, losses: Sequence[_Loss], forgotten_held: bool | None
) -> dict[Phase, bool]:
    """Each stage that the question reached. Without exact dumps only its successes would count."""
    if not store.trails:
        return {} if forgotten_held is None else {"management": not forgotten_held}
    if not all(trail.is_exact for trail in store.trails):
        return {}
    failed = {loss.stage for loss in losses} | ({"management"} if forgotten_held else set())
    passed: dict[Phase, bool] = {}
    for stage in PHASES[:3]:
        passed[stage] = stage not in failed
        if not passed[stage]:
            break
    return passed
