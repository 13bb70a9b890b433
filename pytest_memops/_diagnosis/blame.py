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
_NEED_NO_EVIDENCE = (Ability.ABSTENTION, Ability.FORGETTING)


class _Loss(NamedTuple):
    stage: Blame
    proof: str
    approximate: bool = False


def diagnose(result: Result, in_context: Sequence[Finding], store: StoreView | None) -> None:
    """For a scored result. `store` is None for a system with no `dump()`."""
    trails = store.trails if store else [None] * len(in_context)
    # Evidence in the context was plainly stored, whatever a dump shows.
    losses = [
        _trace(f, trail) for f, trail in zip(in_context, trails, strict=True) if not f.carried
    ]
    checkable = bool(in_context or result.leaked) or result.ability in _NEED_NO_EVIDENCE
    result.diagnosis = Diagnosis(
        passed=_stages_passed(result, losses, store, has_evidence=bool(in_context))
        if checkable
        else {},
        forgotten_held=store.forgotten_held if store else None,
        stale_held=store.stale_held if store else None,
    )
    if result.outcome != "wrong":
        return
    losses += [_Loss("management", f'"{value}" was never forgotten.') for value in result.leaked]
    if checkable:
        losses.append(_Loss("application", "The context carried all that the answer needed."))
    else:
        losses.append(_Loss("unknown", "The question marks no evidence to follow."))
    first = min(losses, key=lambda loss: _EARLIEST_FIRST.index(loss.stage))
    result.blame, result.diagnosis.proof, result.diagnosis.approximate = first


def _trace(in_context: Finding, trail: Trail | None) -> _Loss:
    def loss(stage: Blame, what: str, verb: str, shown: Finding) -> _Loss:
        instead = f'"{one_line(shown.nearest[0], 200)}"' if shown.nearest else "nothing."
        proof = f'"{one_line(in_context.evidence, 200)}" {what}. {verb} instead: {instead}'
        return _Loss(stage, proof, approximate=trail is not None and not trail.is_exact)

    if trail is None:
        return loss(
            "unknown", "was lost, and without dump() no one can say where", "Retrieved", in_context
        )
    if trail.after_its_session is None or trail.when_asked is None:
        return loss("unknown", "was lost between two dumps", "Retrieved", in_context)
    if trail.when_asked.carried:
        return loss("retrieval", "is stored, but was not retrieved", "Retrieved", in_context)
    if trail.after_its_session.carried:
        return loss("management", "was stored, and later lost", "Stored", trail.when_asked)
    return loss("formation", "was never stored", "Stored", trail.after_its_session)


def _stages_passed(
    result: Result, losses: Sequence[_Loss], store: StoreView | None, *, has_evidence: bool
) -> dict[Phase, bool]:
    """Each stage that the evidence reached. With no dump, only successes could be placed."""
    lost_at = {loss.stage for loss in losses}
    passed: dict[Phase, bool] = {}
    if store and has_evidence and "unknown" not in lost_at:
        for stage in PHASES[:3]:
            passed[stage] = stage not in lost_at
            if not passed[stage]:
                break
    if store and store.forgotten_held is not None and passed.get("formation", not has_evidence):
        passed["management"] = passed.get("management", True) and not store.forgotten_held
    if result.answer is not None and not losses and not result.leaked:
        passed["application"] = result.outcome == "correct"
    return passed
